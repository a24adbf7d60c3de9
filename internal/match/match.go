// Package match finds the terms of several ontologies that mean the same.
//
// Terms with the same name are the first anchors. They teach the lexicon which words are alike, and tie
// the ontologies' graphs into one, whose embedding says whether two terms stand in the same place. A
// logistic model weighs names against places. Pairs are then taken, most confident first, unless a term
// has its partner or a class of the merged ontology would become empty. Individuals with values or links
// are left to the package linkage.
package match

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/linkage"
	"github.com/ontokern/ontokern/internal/match/lexical"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/text"
)

// An Input is one of the ontologies.
type Input struct {
	Ontology *owl.Ontology
	// Matchable says which terms may get a partner; nil allows all. The others still inform the graph.
	Matchable func(owl.IRI) bool
}

// A Known pair was confirmed or rejected by a person. Its terms may stand in either order.
type Known struct {
	A, B     owl.IRI
	Rejected bool
	// Predicate is the relation that was judged, if it is not plain sameness. It leads from the earlier input's term.
	Predicate owl.IRI
}

// Relations are the predicates of terms that are related, and yet not each other's counterparts.
var Relations = []owl.IRI{Broad, Narrow, Related}

// Partners says how many partners a term may have in another ontology.
type Partners string

// The choices.
const (
	Adaptive Partners = "auto" // several, as far as the names show that the ontologies differ in grain
	One      Partners = "one"
	Many     Partners = "many"
)

// Options steer [Match]. The zero value adapts to the input.
type Options struct {
	Known []Known
	// Top asks for that many candidates for each term, in each later input.
	Top       int
	Form      Form
	Partners  Partners
	Threshold float64
	NoRepair  bool
	Seed      uint64
	Reasoner  reason.Options
	Progress  func(done, total int)
}

// A Status says what became of a pair.
type Status uint8

// The statuses.
const (
	Candidate Status = iota // ranked, but not selected
	Selected
	Confirmed // by a person
	Rejected  // by a person
	Dropped   // by the repair
)

// A Term is an entity of the input with that number.
type Term struct {
	Input int
	owl.Entity
}

// A Correspondence joins a term with one of a later input.
type Correspondence struct {
	Source, Target Term
	Status         Status
	// Predicate is that of the [Known] pair, if it has one, and else one of SKOS.
	Predicate  owl.IRI
	Confidence float64
	Evidence
}

// Evidence is what speaks for a correspondence, or against a dropped one.
type Evidence struct {
	// Emptied is the class that a dropped pair would make empty, owl:Thing if it would leave no model, or the individual
	// that it would put in disjoint classes.
	Emptied owl.Entity
	// Names are those of the source and the target that agree best, unless none do. SameWords says that they have the same.
	Names     [2]text.Name
	SameWords bool
	// Of Such members, values or links of matched individuals, Agree are shared by the two classes or properties.
	Agree, Such int
	// Values compare two individuals, by the properties of the input with the number ValuesOf.
	Values   []linkage.Comparison
	ValuesOf int
	// Neighbours are the first of the MatchedNeighbours, which are pairs that lie next to this one.
	Neighbours        [][2]Term
	MatchedNeighbours int
}

// A Result holds the correspondences, and the settings that the input led to.
type Result struct {
	// Correspondences holds all but the mere candidates, most confident first.
	Correspondences []Correspondence
	// Ranked holds the first Top candidates of each source in each later input, best first.
	Ranked    []Correspondence
	Unmatched []Term
	// Shared counts the terms that have the same IRI in two inputs. They are anchors, and need no correspondence.
	Shared int
	// Unplaced are the places in Known of the pairs that join no two terms of the inputs.
	Unplaced []int
	// Empty lists the classes that confirmed pairs make empty, and Undecided says that the repair could not settle all in time.
	Empty     []owl.Class
	Undecided bool

	Threshold, GraphWeight, Slack float64
}

type matcher struct {
	*union
	options       Options
	order         []int // for each source, its place among the caller's inputs
	lexicon       *lexical.Lexicon
	owners        []termID // by name
	abbreviations []bool   // by name
	contexts      []lexical.Context

	known            map[pair]Status
	verdicts         map[pair]Known // as they were given
	shared           []pair
	candidates       []candidate // in the order of their pairs
	partners         [][]termID  // by term: those of the latest anchors or selection
	namesakePartners [][]termID  // those of the first anchors
	weights          fit.Logistic
	empties          map[pair]owl.Entity // the class that each dropped pair would make empty
	result           Result

	linkages map[[2]int32]*linkage.Result // by their sources
	linked   []scoredPair
	shares   map[pair]linkage.TermMatch
}

// Match finds the correspondences between each two inputs. Their order decides only which term is the source.
func Match(ctx context.Context, inputs []Input, options Options) (*Result, error) {
	m, err := newMatcher(ctx, inputs, options)
	if err != nil {
		return nil, err
	}
	return m.run(ctx, m.linkIndividuals, m.readNames, m.findAnchors, m.learnWords, m.findCandidates, m.weighFirst, m.weighAgain, m.addLinked, m.choose)
}

func newMatcher(ctx context.Context, inputs []Input, options Options) (m *matcher, err error) {
	m = &matcher{options: options, order: canonicalOrder(inputs), weights: prior[:], empties: map[pair]owl.Entity{}}
	sorted := make([]Input, len(inputs))
	for source, i := range m.order {
		sorted[source] = inputs[i]
	}
	if m.union, err = newUnion(ctx, sorted); err != nil {
		return nil, err
	}
	m.findShared()
	m.findKnown()
	return m, nil
}

func (m *matcher) run(ctx context.Context, steps ...func(context.Context) error) (*Result, error) {
	for i, step := range steps {
		if m.options.Progress != nil {
			m.options.Progress(i, len(steps))
		}
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return m.report(ctx)
}

// canonicalOrder sorts the inputs by their terms, so that no tie is broken by the order of the files.
func canonicalOrder(inputs []Input) []int {
	terms := make([][]owl.IRI, len(inputs))
	for i, input := range inputs {
		for _, kind := range owl.TermKinds {
			terms[i] = slices.AppendSeq(terms[i], input.Ontology.Entities(kind))
		}
	}
	return sparse.Order(len(inputs), func(i, j int) int { return slices.Compare(terms[i], terms[j]) })
}
