package ontokern

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/similarity"
)

// A Dossier is what a curator needs to judge a proposal.
type Dossier struct {
	Subject Description `json:"subject"`
	Object  Description `json:"object"`
	// Signs speak for a suggested type.
	Signs []Sign `json:"signs"`
	// Members and NonMembers of the class are proved, and share most features with the individual.
	Members    []Neighbour `json:"members"`
	NonMembers []Neighbour `json:"nonMembers"`
	// Siblings are the proved direct subclasses of a suggested parent.
	Siblings Part[Entity] `json:"siblings"`
	// Clashes are those that a suspect type takes part in.
	Clashes []Clash `json:"clashes"`
}

// Dossier gathers the evidence about a proposal.
func (r *Review) Dossier(ctx context.Context, key ProposalKey) (*Dossier, error) {
	p, err := r.proved.result()
	if err != nil {
		return nil, err
	}
	_, proposed := r.proposed(key)
	if _, decided := r.ruling.Load().places[key]; !proposed && !decided && !r.o.has(ClassKind, key.Object) {
		return nil, fmt.Errorf("the proposal about %s and %s is %w", key.Subject, key.Object, ErrNotFound)
	}
	few := Range{Limit: 24}
	d := &Dossier{Signs: []Sign{}, Members: []Neighbour{}, NonMembers: []Neighbour{}, Siblings: Part[Entity]{Rows: []Entity{}}, Clashes: []Clash{}}
	other, kind := r.o, IndividualKind
	if key.Queue == MatchQueue && r.options.Match != nil {
		other, kind = r.options.Match, r.o.kindOf(key.Subject)
	} else if c, err := r.classID(key.Object); err == nil && key.Queue == ParentQueue {
		kind, d.Siblings = ClassKind, partOf(r.sortedClasses(p.children[c]), few, itself)
	}
	if !r.o.has(kind, key.Subject) {
		kind = r.o.kindOf(key.Subject)
	}
	d.Subject, d.Object = r.o.describe(kind, key.Subject, p.reasoner.SetAside(), few), other.describe(other.kindOf(key.Object), key.Object, nil, few)
	if f, ok := r.o.typeFact(key.Subject, key.Object); ok && (key.Queue == TypeQueue || key.Queue == SuspectQueue) {
		return d, r.addTypeEvidence(ctx, d, p, key, f)
	}
	return d, nil
}

// kindOf takes an IRI for a class where it is several things, and for a property where it is nothing.
func (o *Ontology) kindOf(iri string) EntityKind {
	for _, kind := range []EntityKind{ClassKind, IndividualKind} {
		if o.has(kind, iri) {
			return kind
		}
	}
	return PropertyKind
}

func (r *Review) addTypeEvidence(ctx context.Context, d *Dossier, p *proved, key ProposalKey, f owl.TypeFact) error {
	const signs, neighbours = 4, 3
	stated := owl.Text(owl.ClassAssertion{Class: owl.Class(key.Object), Individual: owl.Individual(key.Subject)})
	for _, clash := range p.overview.Clashes.Rows {
		if slices.ContainsFunc(slices.Concat(clash.Assertions, clash.Related), func(a Axiom) bool { return a.OWL == stated }) {
			d.Clashes = append(d.Clashes, clash)
		}
	}
	last, err := r.queues[TypeQueue].result()
	if err != nil || last.scores == nil {
		return err
	}
	members, others := last.scores.Nearest(f.Individual, f.Class, neighbours)
	d.Members, d.NonMembers = r.o.neighbours(members), r.o.neighbours(others)
	if cell := last.scores.Cell(f.Individual, f.Class); key.Queue == TypeQueue && cell.Confidence > 0 {
		found, err := last.scores.Signs(ctx, []suggest.Suggestion{cell}, signs)
		if err != nil {
			return err
		}
		d.Signs = r.o.signs(f.Individual, found[0])
	}
	return nil
}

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
	item, err := s.space.find("<" + iri + ">")
	if incomparable(err) {
		return found, nil
	} else if err != nil {
		return nil, err
	}
	search := similarity.Search{Measure: s.measure, Queries: []similarity.Item{item}, Targets: s.targets, Top: 8, Same: s.space.same()}
	err = similarity.Nearest(ctx, search, func(_ similarity.Item, near []similarity.Neighbour) error {
		for _, n := range near {
			if n.Similarity > 0 {
				found = append(found, Lookalike{r.itemEntity(kind, s.space.item(n.Item)), n.Similarity, s.space.reason(item, n.Item)})
			}
		}
		return nil
	})
	return found, err
}

func (r *Review) itemEntity(kind EntityKind, item Item) Entity {
	if kind == ClassKind && !r.o.has(kind, item.ID) {
		if e, err := r.o.model.Find(item.ID, owl.ClassKind); err == nil {
			return r.o.entity(e.IRI)
		}
	}
	return Entity{item.ID, item.Label}
}

// A Place is a class or individual on the map. Group names its top class.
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
		return e.Map(r.ctx)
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
		e := r.itemEntity(kind, p.Item)
		return Place{e, float32(p.X), float32(p.Y), p.Group, proposed[e.IRI]}
	}).Rows, nil
}
