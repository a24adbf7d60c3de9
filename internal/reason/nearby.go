package reason

import (
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
)

// individualsOf visits the individuals that an assertion is about.
func (s *shrinker) individualsOf(id owl.AxiomID, visit func(owl.IndividualID)) {
	switch o := s.o; {
	case id < o.TypeID(0):
		if a := s.rules.Assertions[id]; a != nil {
			for _, m := range a.Literals {
				visit(m.Individual)
			}
			for _, i := range slices.Concat(a.Same, a.Different) {
				visit(i)
			}
		}
	case id < o.LinkID(0):
		visit(o.Types[id-o.TypeID(0)].Individual)
	case id < o.ValueID(0):
		visit(o.Links[id-o.LinkID(0)].Subject)
		visit(o.Links[id-o.LinkID(0)].Object)
	default:
		visit(o.Values[id-o.ValueID(0)].Subject)
	}
}

// about returns the assertions about an individual: its types first, since most proofs end in one.
func (s *shrinker) about(i owl.IndividualID) []owl.AxiomID {
	if s.incident == nil {
		o := s.o
		rows := abox.NewRows(s.rules.Individuals, func(add func(owl.IndividualID, owl.AxiomID)) {
			for _, span := range [][2]owl.AxiomID{{o.TypeID(0), o.LinkID(0)}, {0, o.TypeID(0)}, {o.LinkID(0), owl.AxiomID(o.Len())}} {
				for id := span[0]; id < span[1]; id++ {
					s.individualsOf(id, func(i owl.IndividualID) { add(i, id) })
				}
			}
		})
		s.incident = &rows
	}
	return s.incident.Of(i)
}

// assertionsNear yields each assertion that skip lets through, breadth first from some individuals.
// Those that no path reaches come last: nominals and keys can still join them in.
func (s *shrinker) assertionsNear(skip func(owl.AxiomID) bool, starts ...owl.IndividualID) iter.Seq[owl.AxiomID] {
	return func(yield func(owl.AxiomID) bool) {
		var todo []owl.IndividualID
		reached, listed := map[owl.IndividualID]bool{}, map[owl.AxiomID]bool{}
		reach := func(i owl.IndividualID) {
			if !reached[i] {
				reached[i], todo = true, append(todo, i)
			}
		}
		for _, i := range starts {
			reach(i)
		}
		for next := owl.IndividualID(0); ; todo = todo[1:] {
			for ; len(todo) == 0 && int(next) < s.rules.Individuals; next++ {
				reach(next)
			}
			if len(todo) == 0 {
				return
			}
			for _, id := range s.about(todo[0]) {
				if listed[id] || skip(id) {
					continue
				}
				if listed[id] = true; !yield(id) {
					return
				}
				if id >= s.o.TypeID(0) || s.rules.Assertions[id].Different == nil { // a difference carries nothing along
					s.individualsOf(id, reach)
				}
			}
		}
	}
}

// triggers visits the entities whose use can bring a class or property axiom into play.
func triggers(a owl.Axiom, visit func(owl.Entity)) {
	if inclusion, ok := a.(owl.SubClassOf); ok {
		if c, ok := inclusion.Sub.(owl.Class); ok {
			owl.Entities(c, visit)
			return
		}
	}
	owl.Entities(a, visit)
}

// classAxiomsNear yields the usable class and property axioms, breadth first from what the goal and
// some assertions mention.
func (s *shrinker) classAxiomsNear(assertions []owl.AxiomID) iter.Seq[owl.AxiomID] {
	usable := func(id owl.AxiomID) bool {
		_, unused := slices.BinarySearchFunc(s.rules.Unused, id, func(u Unused, id owl.AxiomID) int { return int(u.Axiom - id) })
		return s.rules.Assertions[id] == nil && !unused
	}
	if s.usedBy == nil {
		s.usedBy = map[owl.Entity][]owl.AxiomID{}
		for id := range s.o.TypeID(0) {
			if usable(id) {
				triggers(s.o.Axioms[id].Axiom, func(e owl.Entity) { s.usedBy[e] = append(s.usedBy[e], id) })
			}
		}
	}
	return func(yield func(owl.AxiomID) bool) {
		var todo []owl.Entity
		reached, listed := map[owl.Entity]bool{}, map[owl.AxiomID]bool{}
		reach := func(e owl.Entity) {
			if !reached[e] {
				reached[e], todo = true, append(todo, e)
			}
		}
		for _, id := range assertions {
			owl.Entities(s.o.Statement(id).Axiom, reach)
		}
		if s.goal != nil {
			owl.Entities(s.goal, reach)
		}
		for ; len(todo) > 0; todo = todo[1:] {
			for _, id := range s.usedBy[todo[0]] {
				if !listed[id] {
					if listed[id] = true; !yield(id) {
						return
					}
					owl.Entities(s.o.Axioms[id].Axiom, reach)
				}
			}
		}
		for id := range s.o.TypeID(0) {
			if !listed[id] && usable(id) && !yield(id) {
				return
			}
		}
	}
}
