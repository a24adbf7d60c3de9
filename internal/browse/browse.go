// Package browse answers what the review page asks about an ontology, beside the queues: its classes and individuals,
// its contradictions, search, queries and the map.
package browse

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/evaluate"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/review"
)

// A Browser shows one ontology of a review. Work that takes long starts when it is first asked for, and the call
// returns [review.ErrNotReady] until it is done. Goroutines may share it.
type Browser struct {
	// Second shows the second ontology of a mapping, or is nil.
	Second *Browser

	review   *review.Review
	o        *owl.Ontology
	isSecond bool

	proved   func() (*proved, error)
	report   func() (*report, error)
	quality  map[proposal.Kind]func() ([]*evaluate.Report, error)
	alike    map[display.EntityKind]func() (*lockedSimilarity, error)
	maps     map[display.EntityKind]func() ([]ontokern.Point, error)
	names    func() []searchEntry
	usage    func() map[owl.IRI][]owl.AxiomID
	asked    atomic.Pointer[answered]
	suggests atomic.Pointer[suggestedCounts]
}

// proved is what the reasoner has settled.
type proved struct {
	reasoner  *reason.Reasoner
	types     *reason.Types
	members   [][]owl.IndividualID // the named ones, by class
	hierarchy *reason.Hierarchy
	children  map[owl.ClassID][]owl.ClassID // the top classes are under noClass
}

const noClass owl.ClassID = -1

// New returns the browser of a review of an ontology. second is nil unless a mapping is reviewed.
func New(r *review.Review, first, second *ontokern.Ontology) *Browser {
	b := newBrowser(r, first, r.Given)
	if second != nil {
		b.Second = newBrowser(r, second, r.Given.Other)
		b.Second.isSecond = true
	}
	for _, p := range propose.Kinds {
		// A kind of wrong statements is tested with fewer of them than one of missing statements, as real data have.
		options := evaluate.Options{Fraction: map[bool]float64{false: 0.2, true: 0.05}[p.Removes], MinConfidence: r.Status().MinConfidence}
		b.quality[p.Kind] = review.Background(r, "quality", func(ctx context.Context, in *proposal.Input) ([]*evaluate.Report, error) {
			return evaluate.Damaged(ctx, in, p, options)
		})
	}
	return b
}

func newBrowser(r *review.Review, ontology *ontokern.Ontology, in *proposal.Input) *Browser {
	b := &Browser{
		review: r, o: in.Ontology, quality: map[proposal.Kind]func() ([]*evaluate.Report, error){},
		alike: map[display.EntityKind]func() (*lockedSimilarity, error){}, maps: map[display.EntityKind]func() ([]ontokern.Point, error){},
	}
	b.names, b.usage = sync.OnceValue(b.indexNames), sync.OnceValue(b.indexAxioms)
	b.proved = review.Background(r, "proofs", func(ctx context.Context, _ *proposal.Input) (*proved, error) { return prove(ctx, in) })
	b.report = review.Background(r, "check", func(ctx context.Context, _ *proposal.Input) (*report, error) { return newReport(ctx, in) })
	for kind, items := range map[display.EntityKind]ontokern.ItemKind{display.ClassKind: ontokern.TermItems, display.IndividualKind: ontokern.IndividualItems} {
		options := ontokern.SimilarOptions{Items: items}
		b.alike[kind] = review.Background(r, "similarity", func(ctx context.Context, _ *proposal.Input) (*lockedSimilarity, error) {
			s, err := ontology.Similar(ctx, options)
			return &lockedSimilarity{Similarity: s}, err
		})
		b.maps[kind] = review.Background(r, "map", func(ctx context.Context, _ *proposal.Input) ([]ontokern.Point, error) {
			return layOut(ctx, ontology, in, options)
		})
	}
	return b
}

func prove(ctx context.Context, in *proposal.Input) (p *proved, err error) {
	p = &proved{children: map[owl.ClassID][]owl.ClassID{}}
	if p.reasoner, err = in.Reasoner(ctx); err != nil {
		return nil, err
	} else if p.types, err = p.reasoner.Types(ctx); err != nil {
		return nil, err
	} else if p.hierarchy, err = p.reasoner.Hierarchy(ctx); err != nil {
		return nil, err
	}
	p.members = make([][]owl.IndividualID, in.Ontology.Classes.Len())
	for u := range owl.IndividualID(in.Ontology.NamedIndividuals) {
		for _, c := range p.types.Of(u) {
			p.members[c] = append(p.members[c], u)
		}
	}
	for c, class := range in.Ontology.Classes.All() {
		parents := p.hierarchy.Parents(owl.ClassID(c))
		if len(parents) == 0 && !in.Ontology.Obsolete(owl.IRI(class)) {
			parents = []owl.ClassID{noClass}
		}
		for _, parent := range parents {
			p.children[parent] = append(p.children[parent], owl.ClassID(c))
		}
	}
	return p, nil
}

// Title returns the ontology's own title, or else the name of its first file.
func (b *Browser) Title() string {
	first := b.o.Documents[0]
	for _, a := range first.Annotations {
		if name := owl.IRI(a.Property).LocalName(); (name == "label" || name == "title") && a.Value.Literal.Text != "" {
			return a.Value.Literal.Text
		}
	}
	if label := b.o.Label(first.IRI); label != "" {
		return label
	}
	return filepath.Base(first.Path)
}

// Quality is the first report on a queue, and then all of them, one for each way to damage the ontology.
type Quality struct {
	evaluate.Report
	Damages []*evaluate.Report `json:"damages"`
	// Expected is the share of the Open rows that are right, if each is as often as the rows of its band of confidence
	// were in the tests. It is null without open rows.
	Open     int      `json:"open"`
	Expected *float64 `json:"expected"`
}

// Quality measures a kind of proposal on the ontology.
func (b *Browser) Quality(kind proposal.Kind) (*Quality, error) {
	if _, err := b.review.Proposals(kind, review.Filter{Range: display.Range{Limit: 1}}); err != nil {
		return nil, err // the queue itself comes first
	}
	reports, err := b.quality[kind]()
	if err != nil {
		return nil, err
	}
	q, right := &Quality{Report: *reports[0], Damages: reports}, 0.0
	b.review.Open(func(p *proposal.Proposal) {
		if p.Queue != kind {
			return
		}
		hits, rows := p.Confidence, 1.0 // the row's own confidence counts as one test
		for _, report := range reports {
			for _, band := range report.Bands {
				if p.Confidence >= band.From && (p.Confidence < band.To || band.To == 1) {
					hits, rows = hits+float64(band.Right), rows+float64(band.Suggested)
				}
			}
		}
		q.Open, right = q.Open+1, right+hits/rows
	})
	if q.Open > 0 {
		q.Expected = new(right / float64(q.Open))
	}
	return q, nil
}

func (b *Browser) entity(iri owl.IRI) display.Entity { return display.EntityOf(b.o, iri) }

func (b *Browser) has(kind display.EntityKind, iri string) bool {
	return slices.ContainsFunc(owl.TermKinds, func(k owl.Kind) bool {
		return display.KindOf(k) == kind && b.o.Has(owl.Entity{Kind: k, IRI: owl.IRI(iri)})
	})
}

// kindOf takes an IRI for a class where it is several things, and for a property where it is nothing.
func (b *Browser) kindOf(iri string, preferred ...display.EntityKind) display.EntityKind {
	for _, kind := range append(preferred, display.ClassKind, display.IndividualKind) {
		if b.has(kind, iri) {
			return kind
		}
	}
	return display.PropertyKind
}

func notFound(kind display.EntityKind, iri string) error {
	return fmt.Errorf("the %s %s is %w", kind, iri, review.ErrNotFound)
}

func (b *Browser) classID(iri string) (owl.ClassID, error) {
	if c, ok := b.o.Classes.ID(owl.Class(iri)); ok {
		return c, nil
	}
	return 0, notFound(display.ClassKind, iri)
}

func itself[T any](row T) T { return row }
