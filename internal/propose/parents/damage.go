package parents

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

func corpusOf(ctx context.Context, in *proposal.Input) (*corpus, error) {
	h, err := in.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	return newCorpus(ctx, in.Ontology, h)
}

func (g gap) link(parent term) Link { return Link{owl.ClassID(g.term), owl.ClassID(parent)} }

// hiding makes one gap of a kind in some classes.
func hiding(kind gapKind) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		c, err := corpusOf(ctx, in)
		if err != nil {
			return nil, err
		}
		o, seed, find := in.Ontology, fit.SeedFor(in.Seed, "damaged facts"), in.Ontology.Finder()
		var gaps []gap
		for _, t := range c.placeable() {
			var own []gap
			for _, p := range c.stated[t] {
				g, possible := c.gapOf(kind, t, p, seed)
				if id, stated := find(g.link(p).Axiom(o)); possible && stated && !o.Statement(id).IsGuess() {
					own = append(own, g)
				}
			}
			gaps = append(gaps, fit.Sample(seed.At(int(t)), own, 1)...)
		}
		if gaps == nil {
			return nil, proposal.Lacking("no class has a stated parent that could be lost in this way")
		}
		var damage proposal.Change
		for _, g := range proposal.Sample(in, gaps, fraction) {
			damage.Remove = append(damage.Remove, g.link(g.answers[0]).Axiom(o))
			for _, p := range g.instead {
				damage.Add = append(damage.Add, g.link(p).Axiom(o))
			}
		}
		t := in.Damaged(damage)
		after, err := t.Input.Hierarchy(ctx)
		t.Answers = slices.DeleteFunc(t.Answers, func(c proposal.Change) bool {
			l, _ := Stated(o, c.Axiom())
			return err != nil || after.Subsumes(l.Parent, l.Class)
		})
		return t, err
	}
}

// unplacing removes every logical axiom about the leaves in some runs of terms.
func unplacing(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
	c, err := corpusOf(ctx, in)
	if err != nil {
		return nil, err
	}
	if len(c.placeable()) == 0 {
		return nil, proposal.Lacking("no class has a stated parent")
	}
	o, taken := in.Ontology, map[owl.IRI]bool{}
	test := &proposal.Test{Subject: func(term owl.IRI) bool { return taken[term] }}
	for _, t := range slices.Concat(proposal.Sample(in, c.runs(), fraction)...) {
		if len(c.proved.Children[t]) == 0 {
			taken[owl.IRI(o.Classes.At(owl.ClassID(t)))] = true
			for _, p := range c.proved.Parents[t] {
				test.Answers = append(test.Answers, proposal.Adding(gap{term: t}.link(p).Axiom(o)))
			}
		}
	}
	var removed []owl.Axiom
	for _, s := range o.Axioms {
		about := false
		if owl.Entities(s.Axiom, func(e owl.Entity) { about = about || taken[e.IRI] }); about {
			removed = append(removed, s.Axiom)
		}
	}
	test.Input = in.With(o.Apply(nil, removed))
	return test, nil
}

// compare takes as answers the direct parents that classes gained, where the earlier version has both classes. Any
// ancestor that a class gained is right.
func compare(ctx context.Context, earlier, later *proposal.Input) (*proposal.Test, error) {
	before, err := earlier.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	after, err := later.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	t := &proposal.Test{Input: earlier, Right: func(c proposal.Change) bool {
		l, ok := Stated(later.Ontology, c.Axiom())
		return ok && after.Subsumes(l.Parent, l.Class)
	}}
	changeable, foreign := earlier.Changeable(), foreignClasses(earlier.Ontology)
	for c, class := range later.Ontology.Classes.All() {
		for _, p := range after.Parents(owl.ClassID(c)) {
			a := Link{owl.ClassID(c), p}.Axiom(later.Ontology)
			if l, ok := Stated(earlier.Ontology, a); ok && !before.Subsumes(l.Parent, l.Class) && changeable(owl.IRI(class)) && (len(earlier.Only) > 0 || !foreign[l.Class]) {
				t.Answers = append(t.Answers, proposal.Adding(a))
			}
		}
	}
	return t, nil
}
