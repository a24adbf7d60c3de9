package reason

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Hierarchy holds the proved subsumptions between named classes. An empty class is left out of it.
type Hierarchy struct {
	classes []place
	top     []owl.ClassID
}

type place struct {
	above            []owl.ClassID // sorted: the class, its equivalents and all its superclasses
	empty, undecided bool
}

// Empty reports whether c is proved to have no member.
func (h *Hierarchy) Empty(c owl.ClassID) bool { return h.classes[c].empty }

// Undecided reports whether c may be empty, or have further superclasses, for all that was found in time.
func (h *Hierarchy) Undecided(c owl.ClassID) bool { return h.classes[c].undecided }

// Universal returns the classes that are equivalent to owl:Thing.
func (h *Hierarchy) Universal() []owl.ClassID { return h.top }

// Subsumes reports whether every sub is proved to be a super.
func (h *Hierarchy) Subsumes(super, sub owl.ClassID) bool {
	return sparse.Has(h.classes[sub].above, super) || h.Empty(sub)
}

// Supers returns all strict superclasses of c, sorted.
func (h *Hierarchy) Supers(c owl.ClassID) []owl.ClassID {
	return slices.DeleteFunc(slices.Clone(h.classes[c].above), func(d owl.ClassID) bool { return h.Subsumes(c, d) })
}

// Equivalents returns the other classes with the same members as c, sorted.
func (h *Hierarchy) Equivalents(c owl.ClassID) []owl.ClassID {
	return slices.DeleteFunc(slices.Clone(h.classes[c].above), func(d owl.ClassID) bool { return d == c || !h.Subsumes(c, d) })
}

// Parents returns the direct superclasses of c, sorted.
func (h *Hierarchy) Parents(c owl.ClassID) []owl.ClassID { return h.MostSpecific(h.Supers(c)) }

// MostSpecific returns those of some classes that are no strict superclass of another of them.
func (h *Hierarchy) MostSpecific(classes []owl.ClassID) []owl.ClassID {
	deepestFirst := slices.SortedStableFunc(slices.Values(classes), func(c, d owl.ClassID) int {
		return len(h.classes[d].above) - len(h.classes[c].above)
	})
	var kept []owl.ClassID
	for _, c := range deepestFirst {
		if !slices.ContainsFunc(kept, func(k owl.ClassID) bool { return h.Subsumes(c, k) && !h.Subsumes(k, c) }) {
			kept = append(kept, c)
		}
	}
	slices.Sort(kept)
	return kept
}

// Hierarchy classifies the ontology.
func (r *Reasoner) Hierarchy(ctx context.Context) (*Hierarchy, error) {
	return r.hierarchy.Get(func() (*Hierarchy, error) {
		limit, release := r.limited(ctx)
		defer release()
		return r.checked.classify(ctx, limit, r.options.Progress)
	})
}

// HierarchyWith classifies the ontology with one more class, whose id it returns, that is defined as x. It fails if x
// is not OWL 2 DL.
func (r *Reasoner) HierarchyWith(ctx context.Context, x owl.ClassExpression) (*Hierarchy, owl.ClassID, error) {
	limit, release := r.limited(ctx)
	defer release()
	const name owl.Class = "_:query"
	o := r.rest.WithBlankClass(name).With(owl.EquivalentClasses{name, x})
	w, err := checkWith(ctx, limit, o, []owl.ClassExpression{x, not(x)})
	if err != nil {
		return nil, 0, err
	}
	h, err := w.classify(ctx, limit, r.options.Progress)
	return h, owl.ClassID(r.rest.Classes.Len()), err
}

func (w *checkedABox) classify(ctx, limit context.Context, progress parallel.Progress) (*Hierarchy, error) {
	results, err := w.consequences(ctx, limit)
	if err != nil {
		return nil, err
	}
	places := make([]place, len(results))
	var open []int
	for n, result := range results {
		if places[n] = (place{above: result.Supers, empty: result.Empty, undecided: !result.Complete}); !result.Complete && w.outcome == tableau.Found {
			open = append(open, n)
		}
	}
	tick, classes := progress.Counter(len(open)), w.Rules.Classes
	_ = parallel.Workers(limit, len(open), func() func(int) { // a class that is not reached stays undecided
		t := tableau.New(limit, w.ABox, w.components)
		return func(n int) {
			class := rules.Top
			if open[n] < classes {
				class = rules.ClassAtom(owl.ClassID(open[n]))
			}
			w.place(t, class, &places[open[n]])
			tick()
		}
	})
	return &Hierarchy{places[:classes], places[classes].above}, ctx.Err()
}

// place completes what is known to be above a class. A superclass holds in every model of a member,
// so the first model gives the candidates, and each later one drops some.
func (w *checkedABox) place(t *tableau.Tableau, class rules.Atom, p *place) {
	anyone := w.Rules.Anyone
	assumptions := []rules.Membership{{Individual: anyone, Literal: class.Literal()}}
	if t.Solve([]owl.IndividualID{anyone}, assumptions, true) != tableau.Found {
		return
	}
	if !t.Has(anyone, class.Literal()) {
		*p = place{empty: true}
		return
	}
	proved := bitset.New[owl.ClassID](w.Rules.Classes)
	for _, c := range slices.Concat(p.above, w.Rules.AppendClasses(nil, w.Label[w.Same[anyone]].Literals)) {
		proved.Add(c)
	}
	defer func() { p.above = slices.Collect(proved.All()) }()
	var candidates []owl.ClassID
	for l, level := range t.Literals(anyone) {
		if c, ok := w.Rules.Class(l.Atom()); ok && !l.Negated() {
			if candidates = append(candidates, c); level <= t.AssumptionLevel() {
				proved.Add(c)
			}
		}
	}
	for _, lazy := range w.Rules.Lazy {
		candidates = append(candidates, lazy.Class)
	}
	settled := func(c owl.ClassID) bool {
		says, shows := w.Rules.Negation(c)
		return proved.Has(c) || t.Has(anyone, says) || t.Has(anyone, shows)
	}
	for candidates = slices.DeleteFunc(candidates, settled); len(candidates) > 0; candidates = slices.DeleteFunc(candidates, settled) {
		assumptions = assumptions[:1]
		for n, c := range candidates {
			// A negated atom adds nothing to the model, so all of those are asked for at once.
			if negation, _ := w.Rules.Negation(c); n == 0 || negation.Negated() {
				assumptions = append(assumptions, rules.Membership{Individual: anyone, Literal: negation})
			}
		}
		if t.Solve([]owl.IndividualID{anyone}, assumptions, true) != tableau.Found {
			return
		}
		if !t.Has(anyone, assumptions[1].Literal) {
			proved.Add(candidates[0])
		}
	}
	p.undecided = false
}
