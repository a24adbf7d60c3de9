package feature

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
)

// Options say which features to grow.
type Options struct {
	// OwnTypes makes an individual's classes its features. Without it, they have no part in its vector,
	// not even by a path that leads back to it, so that they can be predicted from the vector.
	OwnTypes bool
	// NeighbourWords adds the words of the individuals that one links to.
	NeighbourWords bool
	// MinSupport is how many of the sample must have a feature; 3 by default.
	MinSupport int
	// FarDegree, unless 0, is the number of links above which an individual gets no features from beyond its
	// neighbours. One with many links has evidence enough, and would have thousands of such features.
	FarDegree int
	// Sparing keeps, of what lies beyond the neighbours, only their properties and what most of a property's
	// fillers have in common. It suits large graphs.
	Sparing bool
}

// An ID numbers the features of a space, the simplest first.
type ID = int32

// A Space is a committee of grown features. Goroutines may share it.
type Space struct {
	graph   *Graph
	options Options

	recipes    []recipe // by term
	terms      map[recipe]term
	words      []Word
	wordTerms  map[Word]term
	thing      term
	thresholds []owl.Literal
	data       sparse.Rows[term]
	growing    bool

	features []term // by ID
	ids      []ID   // by term; −1 for one that is only a part

	hubs []atomic.Pointer[[]relayed] // the summaries of nodes with many links
}

// newSpace returns a space that is ready to grow.
func newSpace(g *Graph, options Options) *Space {
	s := &Space{graph: g, options: options, terms: map[recipe]term{}, wordTerms: map[Word]term{}, growing: true}
	s.hubs = make([]atomic.Pointer[[]relayed], g.Len())
	for c := range owl.ClassID(g.Ontology.Classes.Len()) {
		s.term(recipeOf(classTerm, c, c))
	}
	s.thing = s.term(recipeOf(thingTerm, term(0), term(0)))
	return s
}

// Grow finds the features that enough of a sample of individuals have.
func Grow(ctx context.Context, g *Graph, sample []owl.IndividualID, options Options) (*Space, error) {
	options.MinSupport = cmp.Or(options.MinSupport, 3)
	s := newSpace(g, options)
	s.indexData(s.cuts())

	var support []int32
	w := s.NewWalker()
	for _, u := range sample {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		found := w.terms(g.Node(u))
		support = append(support, make([]int32, len(s.recipes)-len(support))...)
		for _, t := range found {
			support[t]++
		}
	}
	s.freeze(support)
	return s, nil
}

// freeze numbers the terms with enough support, and forgets those that are not even a part of one.
func (s *Space) freeze(support []int32) {
	needed, sizes := make([]bool, len(s.recipes)), make([]uint8, len(s.recipes))
	for t, n := range support {
		if int(n) < s.options.MinSupport {
			continue
		}
		s.features, sizes[t] = append(s.features, term(t)), uint8(s.size(term(t)))
		for kind, part := someTerm, int32(t); kind >= someTerm; {
			needed[part] = true
			kind, _, part = s.recipes[part].parts()
		}
	}
	slices.SortStableFunc(s.features, func(a, b term) int { return cmp.Compare(sizes[a], sizes[b]) })
	s.ids = slices.Repeat([]ID{-1}, len(s.recipes))
	for id, t := range s.features {
		s.ids[t] = ID(id)
	}
	s.terms = map[recipe]term{}
	for t, r := range s.recipes {
		if needed[t] {
			s.terms[r] = term(t)
		}
	}
	maps.DeleteFunc(s.wordTerms, func(_ Word, t term) bool { return !needed[t] })
	s.growing = false
	clear(s.hubs)
}

// term returns the term of a recipe. Once the space has grown, it is noTerm for a new one.
func (s *Space) term(r recipe) term {
	t, ok := s.terms[r]
	if ok {
		return t
	}
	if !s.growing {
		return noTerm
	}
	t = term(len(s.recipes))
	s.terms[r], s.recipes = t, append(s.recipes, r)
	return t
}

func (s *Space) wordTerm(w Word) term {
	t, ok := s.wordTerms[w]
	if ok {
		return t
	}
	if !s.growing {
		return noTerm
	}
	w.Text = strings.Clone(w.Text)
	t = s.term(recipeOf(wordTerm, int32(len(s.words)), term(0)))
	s.wordTerms[w], s.words = t, append(s.words, w)
	return t
}

// Vectors returns the features of each of some individuals, ascending.
func (s *Space) Vectors(ctx context.Context, individuals []owl.IndividualID) ([][]ID, error) {
	vectors := make([][]ID, len(individuals))
	return vectors, parallel.Workers(ctx, len(individuals), func() func(int) {
		w := s.NewWalker()
		var scratch []ID
		return func(i int) {
			scratch = w.Vector(individuals[i], scratch[:0])
			vectors[i] = slices.Clone(scratch)
		}
	})
}

// Len returns the number of features.
func (s *Space) Len() int { return len(s.features) }

// Feature spells a feature out.
func (s *Space) Feature(id ID) Feature { return s.describe(s.features[id]) }

// Size measures how hard a feature is to read: 1 for a class, 4 for "r some C", 7 for a word or two steps.
func (s *Space) Size(id ID) int { return s.size(s.features[id]) }
