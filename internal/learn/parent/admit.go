package parent

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// admit drops, from ranked suggestions, the less confident ones of those that together make a cycle, an empty
// class or a contradiction. A graph finds most of them, and in a plain ontology all.
func admit(ctx context.Context, r *reason.Reasoner, options reason.Options, ranked []Suggestion) ([]Suggestion, error) {
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	o := r.Ontology()
	g := newGuard(o, h)
	var kept []Suggestion
	for _, s := range ranked {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if g.add(s.Link) {
			kept = append(kept, s)
		}
	}
	const patience = 40 // rounds of mending, after which each round also halves the list
	for round, trusted := 0, plain(o); len(kept) > 0 && !trusted; round++ {
		t := trial{o: o, before: h, blamed: make([]bool, len(kept))}
		if trusted, err = t.run(ctx, kept, options); err != nil {
			return nil, err
		}
		size := len(kept)
		kept = t.spared(kept)
		if !trusted && (len(kept) == size || round >= patience) {
			kept = kept[:len(kept)/2]
		}
	}
	return kept, nil
}

// plain reports whether a link can have no consequence but by way of other links and of disjoint named classes.
func plain(o *owl.Ontology) bool {
	named := func(x owl.ClassExpression) bool {
		class, _ := x.(owl.Class)
		return o.Classes.Has(class)
	}
	return o.Len() == len(o.Axioms) && !slices.ContainsFunc(o.Axioms, func(s owl.Statement) bool {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			if some, ok := a.Super.(owl.ObjectSomeValuesFrom); ok {
				a.Super = some.Filler
			}
			return !named(a.Sub) || !named(a.Super) && owl.Text(a.Super) != owl.Text(owl.Thing)
		case owl.DisjointClasses:
			return slices.ContainsFunc(a, func(x owl.ClassExpression) bool { return !named(x) })
		case owl.ObjectPropertyCharacteristic:
			return a.Characteristic != owl.Transitive
		case owl.SubObjectPropertyOf, owl.SubPropertyChainOf, owl.InverseObjectProperties:
			return false
		}
		return true
	})
}

// A trial asks the reasoner about the ontology with some suggestions, and blames the last one in each explanation.
type trial struct {
	o      *owl.Ontology
	before *reason.Hierarchy
	blamed []bool
}

func (t *trial) blame(e reason.Explanation) {
	last := -1
	for _, id := range e {
		if at := int(id) - len(t.o.Axioms); at < len(t.blamed) {
			last = max(last, at)
		}
	}
	if last >= 0 {
		t.blamed[last] = true
	}
}

func (t *trial) spared(all []Suggestion) (rest []Suggestion) {
	for i, s := range all {
		if !t.blamed[i] {
			rest = append(rest, s)
		}
	}
	return rest
}

// run reports whether the suggestions are proved harmless.
func (t *trial) run(ctx context.Context, suggestions []Suggestion, options reason.Options) (bool, error) {
	links := make([]Link, len(suggestions))
	for i, s := range suggestions {
		links[i] = s.Link
	}
	options.Strict = true
	r, err := reason.New(ctx, with(t.o, links), options)
	if refusal := new(reason.ContradictionError); errors.As(err, &refusal) {
		explanations, err := refusal.Reasoner.ExplainClashes(ctx)
		for _, e := range explanations {
			t.blame(e)
		}
		return false, err
	} else if err != nil || r.Consistent() != reason.Yes {
		return false, err
	}
	after, err := r.Hierarchy(ctx)
	if err != nil {
		return false, err
	}
	var joined []Link
	for c := range owl.ClassID(t.o.Classes.Len()) {
		if after.Undecided(c) && !t.before.Undecided(c) {
			return false, nil
		}
		if after.Empty(c) && !t.before.Empty(c) {
			return false, t.blameEmptiness(ctx, r)
		}
		same := after.Equivalents(c)
		if at := slices.IndexFunc(same, func(d owl.ClassID) bool { return !t.before.Subsumes(d, c) }); at >= 0 {
			joined = append(joined, Link{c, same[at]})
		}
	}
	for _, l := range joined {
		e, _, err := r.ExplainSubClass(ctx, t.o.Classes.At(l.Class), t.o.Classes.At(l.Parent))
		if err != nil && !errors.Is(err, reason.ErrUndecided) {
			return false, err
		}
		t.blame(e)
	}
	return joined == nil, nil
}

func (t *trial) blameEmptiness(ctx context.Context, r *reason.Reasoner) error {
	e, err := r.Emptiness(ctx)
	if err != nil {
		return err
	}
	for _, cause := range e.RootCauses {
		t.blame(cause.Explanation)
	}
	return nil
}
