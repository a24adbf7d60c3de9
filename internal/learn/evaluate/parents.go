package evaluate

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/parent"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// HideParents removes one stated link of some classes with several parents, and compares what is then suggested
// for all classes with those links. With options.Coarse any class can lose one, and the grandparents take its place.
func HideParents(ctx context.Context, whole *reason.Reasoner, options HideOptions) (*Recovery, error) {
	h, err := whole.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	o, hidden := whole.Ontology(), chooseLinks(whole.Ontology(), h, options)
	rest := o.Filter(func(id owl.AxiomID) bool {
		if id >= o.TypeID(0) {
			return true
		}
		l, ok := parent.Stated(o, o.Axioms[id].Axiom)
		return !ok || !hidden[l]
	})
	if options.Coarse {
		rest = rest.With(grandparents(o, h, hidden)...)
	}
	r, err := reason.New(ctx, rest, options.Reasoning)
	if err == nil {
		h, err = r.Hierarchy(ctx)
	}
	if err != nil {
		return nil, err
	}
	lacking := map[owl.ClassID]bool{}
	for l := range hidden {
		if !h.Subsumes(l.Parent, l.Class) {
			lacking[l.Class] = true
		}
	}
	switch {
	case len(lacking) == 0 && options.Coarse:
		return nil, errors.New("no class has a stated parent to hide")
	case len(lacking) == 0:
		return nil, errors.New("no class has several parents, of which one could be hidden; with --coarse any class can lose one")
	}
	model, err := parent.Train(ctx, r, parent.Options{Seed: options.Seed, Reasoning: options.Reasoning, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	const top = 5
	listed, err := model.Suggest(ctx, parent.Filter{MinConfidence: min(options.MinConfidence, 1.0/Bands), Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	ranked, err := model.Suggest(ctx, parent.Filter{Top: top, Subject: func(c owl.ClassID) bool { return lacking[c] }})
	if err != nil {
		return nil, err
	}
	recovery, ranks := newRecovery(len(lacking), 1, top), map[owl.ClassID]int{}
	for _, s := range listed {
		recovery.add(s.Confidence, hidden[s.Link], options.MinConfidence)
	}
	for _, s := range ranked {
		recovery.addRanked(ranks[s.Class], s.Confidence, hidden[s.Link])
		ranks[s.Class]++
	}
	return recovery, nil
}

func chooseLinks(o *owl.Ontology, h *reason.Hierarchy, options HideOptions) map[parent.Link]bool {
	byClass := make([][]parent.Link, o.Classes.Len())
	live := func(c owl.ClassID) bool { return !o.Obsolete(owl.IRI(o.Classes.At(c))) }
	for _, s := range o.Axioms {
		if l, ok := parent.Stated(o, s.Axiom); ok && !s.IsGuess() && live(l.Class) && live(l.Parent) {
			if parents := h.Parents(l.Class); slices.Contains(parents, l.Parent) && (options.Coarse || len(parents) > 1) {
				byClass[l.Class] = append(byClass[l.Class], l)
			}
		}
	}
	var links []parent.Link
	for c, own := range byClass {
		if own != nil {
			links = append(links, own[int(fit.Chance(fit.SeedFor(options.Seed, "damaged facts"), c)*float64(len(own)))])
		}
	}
	hidden := map[parent.Link]bool{}
	for _, l := range fit.Sample(fit.SeedFor(options.Seed, "damaged subjects"), links, int(math.Ceil(options.Fraction*float64(len(links))))) {
		hidden[l] = true
	}
	return hidden
}

func grandparents(o *owl.Ontology, h *reason.Hierarchy, hidden map[parent.Link]bool) (axioms []owl.Axiom) {
	for _, s := range o.Axioms {
		if l, ok := parent.Stated(o, s.Axiom); ok && hidden[l] {
			for _, p := range h.Parents(l.Parent) {
				axioms = append(axioms, parent.Link{Class: l.Class, Parent: p}.Axiom(o))
			}
		}
	}
	return axioms
}
