package parent

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A jury admits suggestions in batches that the reasoner proves harmless. Where a batch does harm, it tries those
// that are far from the harm together, and the others by halves. Its patience bounds the work: what is not proved
// harmless by then is left out.
type jury struct {
	o        *owl.Ontology
	before   *reason.Hierarchy
	options  reason.Options
	admitted []Suggestion
	patience int
	// mentions holds, by class, those that its own axioms name.
	mentions [][]owl.ClassID
}

const (
	firstBatch  = 8
	maxHalvings = 60
	// maxSiftings bounds the tries of a batch's remainder.
	maxSiftings = 8
)

func (j *jury) admit(ctx context.Context, ranked []Suggestion) ([]Suggestion, error) {
	j.listMentions()
	for size := firstBatch; len(ranked) > 0; {
		batch, before := ranked[:min(size, len(ranked))], len(j.admitted)
		if err := j.sift(ctx, batch, maxSiftings); err != nil {
			return nil, err
		}
		switch ranked = ranked[len(batch):]; {
		case 2*(len(j.admitted)-before) > len(batch):
			size *= 2
		case j.patience <= 0: // the rest is less likely still
			ranked = nil
		default:
			j.patience--
		}
	}
	slices.SortFunc(j.admitted, mostConfidentFirst)
	return j.admitted, nil
}

func (j *jury) sift(ctx context.Context, batch []Suggestion, siftings int) error {
	if len(batch) == 0 {
		return nil
	}
	harmless, harmed, err := j.try(ctx, batch)
	if harmless {
		j.admitted = append(j.admitted, batch...)
	}
	if harmless || err != nil || len(batch) == 1 {
		return err
	}
	near, far := j.split(batch, harmed)
	if len(near) == 0 || len(far) == 0 || siftings == 0 {
		return j.halve(ctx, batch)
	}
	if err := j.sift(ctx, far, siftings-1); err != nil {
		return err
	}
	return j.halve(ctx, near)
}

func (j *jury) halve(ctx context.Context, batch []Suggestion) error {
	if j.patience--; j.patience < 0 {
		return nil
	}
	if err := j.sift(ctx, batch[:len(batch)/2], 0); err != nil {
		return err
	}
	return j.sift(ctx, batch[len(batch)/2:], 0)
}

// try classifies the ontology with a batch and with what is admitted. It returns the classes that became empty,
// equivalent to another, or undecided.
func (j *jury) try(ctx context.Context, batch []Suggestion) (harmless bool, harmed []owl.ClassID, err error) {
	var axioms []owl.Axiom
	for _, s := range slices.Concat(j.admitted, batch) {
		axioms = append(axioms, s.Axiom(j.o))
	}
	r, err := reason.NewIfConsistent(ctx, j.o.With(axioms...), j.options)
	if r == nil {
		return false, nil, err
	}
	after, err := r.Hierarchy(ctx)
	if err != nil {
		return false, nil, err
	}
	for c := range owl.ClassID(j.o.Classes.Len()) {
		joined := slices.ContainsFunc(after.Equivalents(c), func(d owl.ClassID) bool { return !j.before.Subsumes(d, c) || !j.before.Subsumes(c, d) })
		if joined || after.Empty(c) && !j.before.Empty(c) || after.Undecided(c) && !j.before.Undecided(c) {
			harmed = append(harmed, c)
		}
	}
	return harmed == nil, harmed, nil
}

// split sets apart the suggestions for a harmed class, for one that its axioms name, or for one above those.
func (j *jury) split(batch []Suggestion, harmed []owl.ClassID) (near, far []Suggestion) {
	touched := bitset.New[owl.ClassID](j.o.Classes.Len())
	for _, c := range harmed {
		for _, d := range append(slices.Clip(j.mentions[c]), c) {
			for _, super := range append(j.before.Supers(d), d) {
				touched.Add(super)
			}
		}
	}
	for _, s := range batch {
		if touched.Has(s.Class) {
			near = append(near, s)
		} else {
			far = append(far, s)
		}
	}
	return near, far
}

func (j *jury) listMentions() {
	j.mentions = make([][]owl.ClassID, j.o.Classes.Len())
	note := func(subject owl.ClassExpression, a owl.Axiom) {
		class, _ := subject.(owl.Class)
		if c, ok := j.o.Classes.ID(class); ok {
			owl.Entities(a, func(e owl.Entity) {
				if d, ok := j.o.Classes.ID(owl.Class(e.IRI)); ok {
					j.mentions[c] = append(j.mentions[c], d)
				}
			})
		}
	}
	for _, s := range j.o.Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			note(a.Sub, a)
		case owl.EquivalentClasses:
			for _, x := range a {
				note(x, a)
			}
		}
	}
}
