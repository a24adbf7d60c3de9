package ontokern

import (
	"context"
	"fmt"
	"sync"

	"github.com/ontokern/ontokern/internal/owl"
)

type lockedSimilarity struct {
	sync.Mutex
	*Similarity
}

// A Lookalike is a class or individual that resembles another, as [Ontology.Similar] finds by default.
type Lookalike struct {
	Entity
	Similarity float64 `json:"similarity"`
	Reason     string  `json:"reason"`
}

func (kind EntityKind) similarOptions() SimilarOptions {
	if kind == IndividualKind {
		return SimilarOptions{Items: IndividualItems}
	}
	return SimilarOptions{Items: TermItems}
}

// Similar returns the eight classes or individuals that are most like the one with an IRI. The first call for a kind
// starts to prepare the measure.
func (r *Review) Similar(ctx context.Context, kind EntityKind, iri string) ([]Lookalike, error) {
	if !r.o.has(kind, iri) {
		return nil, fmt.Errorf("the %s %s is %w", kind, iri, ErrNotFound)
	}
	s, err := r.alike[kind].demand(r, func(o *Ontology) (*lockedSimilarity, error) {
		s, err := o.Similar(r.ctx, kind.similarOptions())
		return &lockedSimilarity{Similarity: s}, err
	})
	if err != nil {
		return nil, err
	}
	s.Lock()
	defer s.Unlock()
	found := []Lookalike{}
	near, err := s.Around(ctx, iri, 8)
	for _, l := range near {
		found = append(found, Lookalike{itemEntity(l.B), l.Similarity, l.Reason})
	}
	return found, err
}

func itemEntity(item Item) Entity { return Entity{IRI: item.IRI, Label: item.Label} }

// A Place is a class or individual on the map. Group names a large class that it is in or below.
type Place struct {
	Entity
	X     float32 `json:"x"`
	Y     float32 `json:"y"`
	Group string  `json:"group"`
	// Proposed says that it is the subject of an open proposal.
	Proposed bool `json:"proposed,omitempty"`
}

// Map lays classes or individuals out as [Embedding.Map] does. The first call for a kind starts that work.
func (r *Review) Map(kind EntityKind) ([]Place, error) {
	if r.maps[kind] == nil {
		return nil, fmt.Errorf("a map of the kind %q is %w", kind, ErrNotFound)
	}
	points, err := r.maps[kind].demand(r, func(o *Ontology) ([]Point, error) {
		s, err := o.Similar(r.ctx, kind.similarOptions())
		if err != nil {
			return nil, err
		}
		e, err := s.Embed(r.ctx, 32)
		if err != nil {
			return nil, err
		}
		points, err := e.Map(r.ctx)
		if kind == ClassKind {
			r.regroup(points)
		}
		return points, err
	})
	if err != nil {
		return nil, err
	}
	proposed := map[string]bool{}
	for queue := range r.queues {
		for _, p := range r.undecidedIn(queue, r.ruling.Load()) {
			proposed[p.Subject.IRI] = true
		}
	}
	return partOf(points, Range{}, func(p Point) Place {
		e := itemEntity(p.Item)
		return Place{e, float32(p.X), float32(p.Y), p.Group, proposed[e.IRI]}
	}).Rows, nil
}

// regroup names the largest class above each point that has at most half of all classes below it,
// since a few top classes often hold nearly everything.
func (r *Review) regroup(points []Point) {
	p, _ := r.proved.result()
	sizes := make([]int, r.o.model.Classes.Len())
	for c := range owl.ClassID(len(sizes)) {
		for _, super := range p.hierarchy.Supers(c) {
			sizes[super]++
		}
	}
	for i := range points {
		c, _ := r.classID(points[i].IRI)
		for _, super := range p.hierarchy.Supers(c) {
			if sizes[super] > sizes[c] && 2*sizes[super] <= len(sizes) {
				c = super
			}
		}
		points[i].Group = r.o.classEntity(c).String()
	}
}
