// Package compare ranks and embeds terms, annotated entities, SKOS concepts and individuals. It finds the items that a
// user names, and gives them the measures of package similarity.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/similarity"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/table"
)

// An Input is an ontology with what can be derived from it on demand.
type Input struct {
	Ontology *owl.Ontology
	Seed     uint64
	Noticef  func(format string, args ...any)
	Progress func(stage string) func(done, total int)
	Reasoner func(context.Context) (*reason.Reasoner, error)
	Kernel   func(context.Context, committee.Options) (*committee.Choice, error)
}

// ErrUnknownName marks a name in a list that fits nothing, which Options.SkipUnknown would leave out.
var ErrUnknownName = errors.New("unknown name in a list")

type unknownName struct{ error }

func (unknownName) Is(target error) bool { return target == ErrUnknownName }
func (e unknownName) Unwrap() error      { return e.error }

// An Item is a term, an annotated entity, an individual or a list of terms.
type Item struct {
	// ID is the CURIE of an OBO term, the DB:ID of an entity, the name of a list, or else an IRI.
	ID    string
	Label string
	// IRI is empty for an annotated entity and for a list.
	IRI string
}

// A Likeness says how alike two items are.
type Likeness struct {
	A, B Item
	// Similarity is NaN for a pair with an item that cannot be compared, such as a gene without annotations.
	Similarity float64
	// Reason names what they share.
	Reason string

	s    *Similarity
	a, b similarity.Item
}

// Distance returns s(a, a) + s(b, b) − 2·s(a, b): for a kernel or a learned metric, the squared Euclidean distance.
func (l Likeness) Distance() float64 {
	if math.IsNaN(l.Similarity) {
		return l.Similarity
	}
	return squaredDistance(l.s.measure.Pair(l.a, l.a), l.s.measure.Pair(l.b, l.b), l.Similarity)
}

func squaredDistance(aa, bb, ab float64) float64 {
	if d := aa + bb - 2*ab; math.Abs(d) > 1e-12*(aa+bb) {
		return d
	}
	return 0 // rounding
}

// A space numbers the items that can be compared with one another.
type space interface {
	// find's error wraps errNoTerms or hierarchy.ErrObsolete for an item that is known but cannot be compared.
	find(name string) (similarity.Item, error)
	// explain adds the nearest names to an error of find.
	explain(name string, err error) error
	// candidates returns, in order, the items of a kind or, without one, those to rank for the given queries.
	candidates(kind ItemKind, queries []similarity.Item) []similarity.Item
	item(similarity.Item) Item
	measure(name Measure, combine similarity.Combination) (similarity.Measure, error)
	// classic is the measure that a score is set beside.
	classic() Measure
	reason(a, b similarity.Item) string
	// same returns, for each item, the one that stands for all that no measure can tell from it. It may be nil.
	same() []similarity.Item
	// links returns the edges of the graph that some items lie in, or nil.
	links(items []similarity.Item) [][2]similarity.Item
	// groups returns the name of each item's top-level class.
	groups(items []similarity.Item) []string
}

// A Similarity is a measure, ready for the items that were chosen. It serves one goroutine at a time.
type Similarity struct {
	in        Input
	options   Options
	space     space
	measure   similarity.Measure
	undecided int // answers of the reasoner that count as unknown

	queries, targets []similarity.Item
	pairs            [][2]similarity.Item // of options.Pairs or options.Expert
	examples, tests  labelling
}

// absent stands for a name in a list that was left out.
const absent similarity.Item = -1

// New prepares the comparison of terms, annotated entities or individuals, and learns from labels if there are any.
func New(ctx context.Context, in Input, options Options) (_ *Similarity, err error) {
	options.Measure = cmp.Or(options.Measure, Kernel)
	if err := options.validate(); err != nil {
		return nil, err
	}
	view, individuals := chooseView(in.Ontology, options)
	if view != in.Ontology {
		in.Ontology, options.Inferred = view, false // the reasoner proves nothing about broader concepts
	}
	s := &Similarity{in: in, options: options}
	if individuals {
		s.space, s.undecided, err = newIndividualSpace(ctx, in, options)
	} else {
		var terms *termSpace
		if terms, s.queries, err = newTermSpace(ctx, in, options); err == nil {
			s.space, s.undecided = terms, terms.undecided
		}
	}
	if err != nil {
		return nil, err
	}
	if err := s.chooseItems(); err != nil {
		return nil, err
	}
	if s.measure, err = s.space.measure(options.Measure, options.Combine); err != nil {
		return nil, err
	}
	if options.learns() {
		err = s.learn(ctx)
	}
	return s, err
}

// UndecidedAnswers counts the answers that the measure takes for unknown, though they stayed undecided.
func (s *Similarity) UndecidedAnswers() int { return s.undecided }

func (s *Similarity) chooseItems() (err error) {
	o := s.options
	to, errTo := s.findAll(o.To)
	among, errAmong := s.findAll(o.Among)
	paired, errPairs := s.findAll(flattenPairs(slices.Concat(o.Pairs, o.Expert)))
	var errExamples, errTests error
	s.examples, errExamples = s.findLabelled(o.Labels)
	s.tests, errTests = s.findLabelled(o.TestLabels)
	if err := cmp.Or(errTo, errAmong, errPairs, errExamples, errTests); err != nil {
		return err
	}
	for pair := range slices.Chunk(paired, 2) {
		s.pairs = append(s.pairs, [2]similarity.Item(pair))
		if o.Expert != nil && o.To == nil {
			to = append(to, pair[0])
		}
	}
	if o.Pairs != nil {
		s.targets = presentSet(paired)
		return nil
	}
	seen := map[similarity.Item]bool{absent: true}
	for _, item := range to {
		if !seen[item] {
			seen[item], s.queries = true, append(s.queries, item)
		}
	}
	switch {
	case o.Among != nil:
		s.targets = presentSet(among)
	case o.TestLabels != nil:
		s.targets = s.tests.items()
	case s.queries == nil:
		s.targets = s.space.candidates(o.Items, s.examples.items())
	default:
		s.targets = s.space.candidates(o.Items, s.queries)
	}
	if len(s.targets) == 0 {
		return errors.New("there is nothing to compare")
	}
	if s.queries == nil {
		s.queries = s.targets
	}
	return nil
}

func flattenPairs(pairs [][2]table.Name) (names []table.Name) {
	for _, pair := range pairs {
		names = append(names, pair[0], pair[1])
	}
	return names
}

func presentSet(items []similarity.Item) []similarity.Item {
	items = slices.Compact(slices.Sorted(slices.Values(items)))
	return slices.DeleteFunc(items, func(item similarity.Item) bool { return item == absent })
}

// findAll returns the item of each name. A name in a list is left out, with a notice, if its item cannot be compared.
func (s *Similarity) findAll(names []table.Name) ([]similarity.Item, error) {
	items, skipped := make([]similarity.Item, len(names)), map[string]bool{}
	var last error
	for i, name := range names {
		item, err := s.space.find(name.Text)
		switch {
		case err == nil:
			items[i] = item
		case name.File != "" && (s.options.SkipUnknown || incomparable(err)):
			items[i], skipped[name.Text], last = absent, true, name.Locate(err)
		case name.File != "":
			return nil, name.Locate(unknownName{s.space.explain(name.Text, err)})
		default:
			return nil, s.space.explain(name.Text, err)
		}
	}
	if last != nil && len(presentSet(items)) == 0 {
		return nil, fmt.Errorf("no name in the list can be compared: %w", last)
	}
	if last != nil {
		s.in.Noticef("%s: left out %s that cannot be compared: %s", names[0].File, display.Plural(len(skipped), "name"), display.FirstFew(slices.Sorted(maps.Keys(skipped))))
	}
	return items, nil
}

// reasonParts is how many shared terms or features a reason names.
const reasonParts = 3

func bothReason(shared []string) string {
	if len(shared) == 0 {
		return ""
	}
	return "both: " + strings.Join(shared, "; ")
}

// Each calls visit with each of the pairs, named as given, or else with the top neighbours of each query, best first.
func (s *Similarity) Each(ctx context.Context, top int, visit func(Likeness) error) error {
	if s.options.Pairs == nil {
		return s.nearest(ctx, s.measure, top, func(query similarity.Item, near []similarity.Neighbour) error {
			for _, n := range near {
				if err := visit(s.likeness(query, n.Item, n.Similarity)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for i, pair := range s.pairs {
		l := Likeness{Similarity: math.NaN()}
		if pair[0] != absent && pair[1] != absent {
			l = s.likeness(pair[0], pair[1], s.measure.Pair(pair[0], pair[1]))
		}
		l.A.ID, l.B.ID = s.options.Pairs[i][0].Text, s.options.Pairs[i][1].Text
		if err := cmp.Or(ctx.Err(), visit(l)); err != nil {
			return err
		}
	}
	return nil
}

// Around returns the top candidates that are like the item with an IRI at all, best first. An item that cannot be
// compared has none.
func (s *Similarity) Around(ctx context.Context, iri string, top int) (found []Likeness, err error) {
	item, err := s.space.find("<" + iri + ">")
	if _, missing := errors.AsType[*owl.NameError](err); missing || incomparable(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	search := similarity.Search{Measure: s.measure, Queries: []similarity.Item{item}, Targets: s.targets, Top: top, Same: s.space.same()}
	err = similarity.Nearest(ctx, search, func(_ similarity.Item, near []similarity.Neighbour) error {
		for _, n := range near {
			if n.Similarity > 0 {
				found = append(found, s.likeness(item, n.Item, n.Similarity))
			}
		}
		return nil
	})
	return found, err
}

func (s *Similarity) likeness(a, b similarity.Item, value float64) Likeness {
	return Likeness{s.space.item(a), s.space.item(b), value, s.space.reason(a, b), s, a, b}
}

func (s *Similarity) nearest(ctx context.Context, m similarity.Measure, top int, visit func(similarity.Item, []similarity.Neighbour) error) error {
	if top < 1 {
		return errors.New("ask for at least one neighbour")
	}
	var done atomic.Int64
	report := s.in.Progress("ranking")
	search := similarity.Search{
		Measure: m, Queries: s.queries, Targets: s.targets, Top: top, Same: s.space.same(),
		Progress: func(queries int) { report(int(done.Add(int64(queries))), len(s.queries)) },
	}
	// Only individuals come in such numbers, and cells need a measure with a geometry.
	if search.Approximate = search.Same != nil && !s.options.Exact && search.Pairs() > similarity.ExactPairs; search.Approximate {
		s.in.Noticef("with so many individuals, each is compared only with those around it, which may miss a neighbour; an exact search compares all")
	}
	return similarity.Nearest(ctx, search, visit)
}

// Queries returns the items whose neighbours are found: the rows of the matrix.
func (s *Similarity) Queries() []Item { return s.items(s.queries) }

// Candidates returns the items among which they are found: the columns of the matrix.
func (s *Similarity) Candidates() []Item { return s.items(s.targets) }

func (s *Similarity) items(numbers []similarity.Item) []Item {
	return slice.Map(numbers, s.space.item)
}

// Matrix calls visit with each query's row of similarities, or of the distances that [Likeness.Distance] defines.
func (s *Similarity) Matrix(ctx context.Context, distances bool, visit func(query Item, row []float64) error) error {
	if s.options.Pairs != nil {
		return errors.New("a matrix compares the items of a list, not pairs")
	}
	const heldValues = 1 << 23
	var selves []float64
	for j := 0; distances && j < len(s.targets); j++ {
		selves = append(selves, s.measure.Pair(s.targets[j], s.targets[j]))
	}
	done := 0
	for queries := range slices.Chunk(s.queries, max(64, heldValues/len(s.targets))) {
		s.in.Progress("comparing")(done, len(s.queries))
		gram, err := similarity.Gram(ctx, s.measure, queries, s.targets)
		for i := 0; i < len(queries) && err == nil; i++ {
			row := gram.Row(i)
			if distances {
				own := s.measure.Pair(queries[i], queries[i])
				for j, self := range selves {
					row[j] = squaredDistance(own, self, row[j])
				}
			}
			err = cmp.Or(ctx.Err(), visit(s.space.item(queries[i]), row))
		}
		if done += len(queries); err != nil {
			return err
		}
	}
	return nil
}
