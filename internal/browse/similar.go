package browse

import (
	"context"
	"sync"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
)

type lockedSimilarity struct {
	sync.Mutex
	*ontokern.Similarity
}

// A Lookalike is a class or individual that resembles another.
type Lookalike struct {
	display.Entity
	Similarity float64 `json:"similarity"`
	Reason     string  `json:"reason"`
}

// Similar returns the eight classes or individuals that are most like the one with an IRI.
func (b *Browser) Similar(ctx context.Context, kind display.EntityKind, iri string) ([]Lookalike, error) {
	if !b.has(kind, iri) || b.alike[kind] == nil {
		return nil, notFound(kind, iri)
	}
	s, err := b.alike[kind]()
	if err != nil {
		return nil, err
	}
	s.Lock()
	defer s.Unlock()
	near, err := s.Around(ctx, iri, 8)
	return slice.Map(near, func(l ontokern.Likeness) Lookalike { return Lookalike{entityOf(l.B), l.Similarity, l.Reason} }), err
}

func entityOf(item ontokern.Item) display.Entity {
	return display.Entity{IRI: item.IRI, Label: item.Label}
}

// A Place is a class or individual on the map. Group names one large class that it is in or below.
type Place struct {
	display.Entity
	X     float32 `json:"x"`
	Y     float32 `json:"y"`
	Group string  `json:"group"`
	// Proposed says that it is the subject of an open proposal.
	Proposed bool `json:"proposed,omitempty"`
}

// Map lays classes or individuals out in the plane, so that those near each other are alike.
func (b *Browser) Map(kind display.EntityKind) ([]Place, error) {
	if b.maps[kind] == nil {
		return nil, notFound("map", string(kind))
	}
	points, err := b.maps[kind]()
	if err != nil {
		return nil, err
	}
	proposed := map[string]bool{}
	b.review.Open(func(p *proposal.Proposal) { proposed[p.Subject.IRI] = true })
	return slice.Map(points, func(p ontokern.Point) Place {
		return Place{entityOf(p.Item), float32(p.X), float32(p.Y), p.Group, proposed[p.IRI]}
	}), nil
}

// mapDimensions is the size of the embedding that the map is a picture of.
const mapDimensions = 32

func layOut(ctx context.Context, ontology *ontokern.Ontology, in *proposal.Input, options ontokern.SimilarOptions) ([]ontokern.Point, error) {
	s, err := ontology.Similar(ctx, options)
	if err != nil {
		return nil, err
	}
	e, err := s.Embed(ctx, mapDimensions)
	if err != nil {
		return nil, err
	}
	points, err := e.Map(ctx)
	if err != nil || options.Items != ontokern.TermItems {
		return points, err
	}
	return points, regroup(ctx, in, points)
}

// regroup names the largest class above each point that has at most half of all classes below it,
// since a few top classes often hold nearly everything.
func regroup(ctx context.Context, in *proposal.Input, points []ontokern.Point) error {
	h, err := in.Hierarchy(ctx)
	if err != nil {
		return err
	}
	sizes := make([]int, in.Ontology.Classes.Len())
	for c := range owl.ClassID(len(sizes)) {
		for _, super := range h.Supers(c) {
			sizes[super]++
		}
	}
	for i := range points {
		c, isClass := in.Ontology.Classes.ID(owl.Class(points[i].IRI))
		if !isClass {
			continue
		}
		for _, super := range h.Supers(c) {
			if sizes[super] > sizes[c] && 2*sizes[super] <= len(sizes) {
				c = super
			}
		}
		points[i].Group = display.Class(in.Ontology, c).String()
	}
	return nil
}
