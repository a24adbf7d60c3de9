package reason

import (
	"iter"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
)

// individualsOf visits the individuals that an assertion is about.
func (s *minimiser) individualsOf(id owl.AxiomID, visit func(owl.IndividualID)) {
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
func (s *minimiser) about(i owl.IndividualID) []owl.AxiomID {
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
func (s *minimiser) assertionsNear(skip func(owl.AxiomID) bool, starts ...owl.IndividualID) iter.Seq[owl.AxiomID] {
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
				s.neighboursBy(id, reach)
			}
		}
	}
}

func (s *minimiser) link(id owl.AxiomID) (owl.LinkFact, bool) {
	if id < s.o.LinkID(0) || id >= s.o.ValueID(0) {
		return owl.LinkFact{}, false
	}
	return s.o.Links[id-s.o.LinkID(0)], true
}

// reach estimates how many conflicts an assertion could be in: as many as the individual with the fewest has
// assertions, or a list of different individuals has members.
func (s *minimiser) reach(id owl.AxiomID) int {
	if id < s.o.TypeID(0) && len(s.rules.Assertions[id].Different) > longList {
		return hubDegree + len(s.rules.Assertions[id].Different)
	}
	least := math.MaxInt32
	s.individualsOf(id, func(i owl.IndividualID) { least = min(least, len(s.about(i))) })
	return least
}

// neighboursBy visits the individuals that an assertion leads to: those that it is about and, for a value that keys or
// rules compare, a few that have the same.
func (s *minimiser) neighboursBy(id owl.AxiomID, visit func(owl.IndividualID)) {
	if id < s.o.TypeID(0) && s.rules.Assertions[id].Different != nil { // a difference carries nothing along
		return
	}
	s.individualsOf(id, visit)
	compared := func(v owl.ValueFact) bool { return s.rules.Families[v.Property].Compared }
	if id < s.o.ValueID(0) || !compared(s.o.Values[id-s.o.ValueID(0)]) {
		return
	}
	if s.holders == nil {
		s.holders = map[owl.LiteralID][]owl.IndividualID{}
		for _, v := range s.o.Values {
			if compared(v) && len(s.holders[v.Value]) < surroundingLinks {
				s.holders[v.Value] = append(s.holders[v.Value], v.Subject)
			}
		}
	}
	for _, i := range s.holders[s.o.Values[id-s.o.ValueID(0)].Value] {
		visit(i)
	}
}

// A hub is an individual with more than hubDegree assertions. The surroundings of an individual take in about
// surroundingLinks links. Larger values reach longer conflicts, at more cost for each neighbour of a hub.
const hubDegree, surroundingLinks = 64, 24

// surroundings returns the assertions close to some individuals. The walk takes a hub's own types and values, and its
// links to other hubs, but does not go on to its many neighbours.
func (s *minimiser) surroundings(skip func(owl.AxiomID) bool, centres []owl.IndividualID) (ids []owl.AxiomID) {
	listed := map[owl.AxiomID]bool{}
	for _, centre := range centres {
		reached := []owl.IndividualID{centre}
		for next, links := 0, 0; next < len(reached); next++ {
			for _, id := range s.aboutWithoutLeaves(reached[next]) {
				_, isLink := s.link(id)
				if skip(id) || isLink && next > 0 && links >= surroundingLinks {
					continue
				}
				if !listed[id] {
					listed[id], ids = true, append(ids, id)
				}
				if isLink {
					links++
				}
				s.neighboursBy(id, func(i owl.IndividualID) {
					if (isLink || len(reached) < surroundingLinks) && !slices.Contains(reached, i) {
						reached = append(reached, i)
					}
				})
			}
		}
	}
	return ids
}

func (s *minimiser) aboutWithoutLeaves(i owl.IndividualID) []owl.AxiomID {
	isHub := func(i owl.IndividualID) bool { return len(s.about(i)) > hubDegree }
	if !isHub(i) {
		return s.about(i)
	}
	ids, ok := s.hubs[i]
	if !ok {
		ids = slices.DeleteFunc(slices.Clone(s.about(i)), func(id owl.AxiomID) bool {
			l, isLink := s.link(id)
			return isLink && (!isHub(l.Subject) || !isHub(l.Object))
		})
		ids = ids[:min(len(ids), 4*hubDegree)]
		s.hubs[i] = ids
	}
	return ids
}

// premises returns the parts of a class or property axiom that can each bring it into play.
func premises(a owl.Axiom) (parts []owl.Object) {
	switch a := a.(type) {
	case owl.SubClassOf:
		return []owl.Object{a.Sub}
	case owl.EquivalentClasses:
		for _, x := range a {
			parts = append(parts, x)
		}
		return parts
	}
	owl.Entities(a, func(e owl.Entity) { parts = append(parts, owl.Declaration{Entity: e}) })
	return parts
}

// A premise waits for the entities that it mentions.
type premise struct {
	axiom    owl.AxiomID
	entities int
}

func (s *minimiser) usable(id owl.AxiomID) bool {
	at, listed := slices.BinarySearchFunc(s.rules.Unused, id, func(u Unused, id owl.AxiomID) int { return int(u.Axiom - id) })
	return s.rules.Assertions[id] == nil && (!listed || s.rules.Unused[at].Partly)
}

func (s *minimiser) indexPremises() map[owl.Entity][]*premise {
	mentionedIn := map[owl.Entity][]*premise{}
	for id := range s.o.TypeID(0) {
		if !s.usable(id) {
			continue
		}
		for _, part := range premises(s.o.Axioms[id].Axiom) {
			p := &premise{axiom: id}
			owl.Entities(part, func(e owl.Entity) {
				p.entities++
				mentionedIn[e] = append(mentionedIn[e], p)
			})
		}
	}
	return mentionedIn
}

// classAxiomsNear yields the usable class and property axioms, breadth first from what the goal and
// some assertions mention. Those with a premise whose entities have all come up are taken first, then
// those where some have, then the rest.
func (s *minimiser) classAxiomsNear(assertions []owl.AxiomID) iter.Seq[owl.AxiomID] {
	return func(yield func(owl.AxiomID) bool) {
		var ready, partly []owl.AxiomID
		reached, listed, met := map[owl.Entity]bool{}, map[owl.AxiomID]bool{}, map[*premise]int{}
		reach := func(e owl.Entity) {
			if reached[e] {
				return
			}
			reached[e] = true
			for _, p := range s.mentionedIn()[e] {
				if met[p]++; met[p] == p.entities {
					ready = append(ready, p.axiom)
				} else {
					partly = append(partly, p.axiom)
				}
			}
		}
		reach(owl.Entity{Kind: owl.ClassKind, IRI: owl.IRI(owl.Thing)})
		for _, id := range assertions {
			owl.Entities(s.o.Statement(id).Axiom, reach)
		}
		if s.goal != nil {
			owl.Entities(s.goal, reach)
		}
		for rest := owl.AxiomID(0); len(ready)+len(partly) > 0 || rest < s.o.TypeID(0); {
			id := rest
			switch {
			case len(ready) > 0:
				id, ready = ready[0], ready[1:]
			case len(partly) > 0:
				id, partly = partly[0], partly[1:]
			default:
				rest++
			}
			if !listed[id] && s.usable(id) {
				if listed[id] = true; !yield(id) {
					return
				}
				owl.Entities(s.o.Axioms[id].Axiom, reach)
			}
		}
	}
}
