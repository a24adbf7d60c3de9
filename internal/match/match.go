// Package match finds the terms of several ontologies that mean the same.
//
// Terms with the same name are the first anchors. They teach the lexicon which words are alike, and tie
// the ontologies' graphs into one, whose embedding says whether two terms stand in the same place. A
// logistic model weighs names against places. Pairs are then taken, most confident first, unless a term
// has its partner or a class of the merged ontology would become empty.
package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/match/lexical"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/svm"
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
}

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
	// Close marks a pair that rests on broad, narrow or related synonyms.
	Close      bool
	Confidence float64
	Reason     string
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
	// Strangers are the places in Known of the pairs that join no two terms of the inputs.
	Strangers []int
	// Empty lists the classes that confirmed pairs make empty, and Undecided counts those that the repair could not settle in time.
	Empty     []owl.Class
	Undecided int

	Threshold, GraphWeight, Slack float64
}

type matcher struct {
	*union
	options  Options
	order    []int // for each source, its place among the caller's inputs
	lexicon  *lexical.Lexicon
	owners   []termID // by name
	contexts []lexical.Context

	known      map[pair]Status
	shared     []pair
	candidates []candidate // in the order of their pairs
	partners   [][]termID  // by term: those of the latest anchors or selection
	weights    svm.Logistic
	empties    map[pair]owl.Entity // the class that each dropped pair would make empty
	result     Result
}

// Match finds the correspondences between each two inputs. Their order decides only which term is the source.
func Match(ctx context.Context, inputs []Input, options Options) (*Result, error) {
	m := &matcher{options: options, order: canonicalOrder(inputs), weights: prior[:], empties: map[pair]owl.Entity{}}
	sorted := make([]Input, len(inputs))
	for source, i := range m.order {
		sorted[source] = inputs[i]
	}
	var err error
	if m.union, err = newUnion(ctx, sorted); err != nil {
		return nil, err
	}
	m.findShared()
	m.findKnown()
	steps := []func(context.Context) error{m.readNames, m.findCandidates, m.weighFirst, m.weighAgain, m.choose}
	for i, step := range steps {
		if options.Progress != nil {
			options.Progress(i, len(steps))
		}
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return m.report(ctx)
}

// canonicalOrder sorts the inputs by their terms, so that no tie is broken by the order of the files.
func canonicalOrder(inputs []Input) []int {
	order, terms := make([]int, len(inputs)), make([][]owl.IRI, len(inputs))
	for i, input := range inputs {
		order[i] = i
		for _, kind := range kinds {
			terms[i] = slices.AppendSeq(terms[i], input.Ontology.Entities(kind))
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return slices.Compare(terms[i], terms[j]) })
	return order
}

func (m *matcher) findShared() {
	for i := range m.terms {
		t := &m.terms[i]
		for _, ids := range m.ids[t.source+1:] {
			if other, ok := ids[t.Entity]; ok {
				m.shared = append(m.shared, pair{termID(i), other})
			}
		}
	}
	m.result.Shared = len(m.shared)
}

// findKnown looks the known pairs up. Of two verdicts on one pair, the later holds.
func (m *matcher) findKnown() {
	m.known = map[pair]Status{}
	for i, k := range m.options.Known {
		status, found := Confirmed, false
		if k.Rejected {
			status = Rejected
		}
		for _, a := range m.find(k.A) {
			for _, b := range m.find(k.B) {
				if x, y := &m.terms[a], &m.terms[b]; x.source != y.source && x.Kind == y.Kind {
					if found = true; k.A != k.B {
						m.known[pairOf(a, b)] = status
					}
				}
			}
		}
		if !found {
			m.result.Strangers = append(m.result.Strangers, i)
		}
	}
}

func (m *matcher) find(iri owl.IRI) (terms []termID) {
	for _, ids := range m.ids {
		for _, kind := range kinds {
			if id, ok := ids[owl.Entity{Kind: kind, IRI: iri}]; ok {
				terms = append(terms, id)
			}
		}
	}
	return terms
}

// A seat is a term's place for a partner from one other ontology.
type seat struct {
	term   termID
	source int32
}

func (m *matcher) seats(p pair) [2]seat {
	return [2]seat{{p.a, m.terms[p.b].source}, {p.b, m.terms[p.a].source}}
}

// seatTable holds a value for each seat.
type seatTable[T any] struct {
	values  []T
	sources int
}

func newSeatTable[T any](u *union) seatTable[T] {
	return seatTable[T]{make([]T, len(u.terms)*len(u.inputs)), len(u.inputs)}
}

func (t seatTable[T]) at(s seat) *T { return &t.values[int(s.term)*t.sources+int(s.source)] }

// findCandidates takes the namesakes as anchors, learns from them and searches the index.
func (m *matcher) findCandidates(ctx context.Context) error {
	var same []candidate
	for t := range m.terms {
		if t%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		same = m.namesakes(same, termID(t))
	}
	m.setCandidates(same)
	var anchors []pair
	leads := m.leads(func(c *candidate) float64 { return c.likeness })
	for i, c := range m.candidates {
		if c.status == Confirmed || c.status != Rejected && leads[i] > 0 {
			anchors = append(anchors, c.pair)
		}
	}
	m.setPartners(anchors)
	if err := m.learnWords(ctx, m.anchors()); err != nil {
		return err
	}
	found, err := m.search(ctx)
	m.setCandidates(found)
	return err
}

// setCandidates adds the known pairs to those found, and removes the pairs of a term that the other ontology has too.
func (m *matcher) setCandidates(found []candidate) {
	for p := range m.known {
		found = append(found, m.comparePair(p, LooseSynonym))
	}
	taken := newSeatTable[bool](m.union)
	for _, p := range m.shared {
		for _, s := range m.seats(p) {
			*taken.at(s) = true
		}
	}
	found = distinct(found)
	for i := range found {
		found[i].status = m.known[found[i].pair]
	}
	m.candidates = slices.DeleteFunc(found, func(c candidate) bool {
		s := m.seats(c.pair)
		return c.status == Candidate && (*taken.at(s[0]) || *taken.at(s[1]))
	})
}

func (m *matcher) setPartners(pairs []pair) {
	m.partners = make([][]termID, len(m.terms))
	for _, p := range slices.Concat(pairs, m.shared) {
		m.partners[p.a], m.partners[p.b] = append(m.partners[p.a], p.b), append(m.partners[p.b], p.a)
	}
}

func (m *matcher) anchors() (pairs []pair) {
	for a, partners := range m.partners {
		for _, b := range partners {
			if termID(a) < b {
				pairs = append(pairs, pair{termID(a), b})
			}
		}
	}
	slices.SortFunc(pairs, pair.compare)
	return pairs
}

// leads returns by how much each candidate beats the best other one for either of its seats.
func (m *matcher) leads(score func(*candidate) float64) []float64 {
	best := newSeatTable[[2]float64](m.union)
	for i := range m.candidates {
		if c := &m.candidates[i]; c.status != Rejected {
			for _, s := range m.seats(c.pair) {
				two, x := best.at(s), score(c)
				two[0], two[1] = max(two[0], x), max(two[1], min(two[0], x))
			}
		}
	}
	leads := make([]float64, len(m.candidates))
	for i := range m.candidates {
		c := &m.candidates[i]
		x, rival := score(c), 0.0
		for _, s := range m.seats(c.pair) {
			if two := best.at(s); two[0] == x && c.status != Rejected {
				rival = max(rival, two[1])
			} else {
				rival = max(rival, two[0])
			}
		}
		leads[i] = x - rival
	}
	return leads
}

// strongestFirst returns the candidates that pass a test: the confirmed ones, then by falling confidence.
func (m *matcher) strongestFirst(keep func(*candidate) bool) (sorted []*candidate) {
	for i := range m.candidates {
		if keep(&m.candidates[i]) {
			sorted = append(sorted, &m.candidates[i])
		}
	}
	slices.SortFunc(sorted, stronger)
	return sorted
}

func stronger(c, d *candidate) int {
	return cmp.Or(cmp.Compare(d.confidence(), c.confidence()), c.compare(d.pair))
}

func (c *candidate) confidence() float64 {
	if c.status == Confirmed {
		return 1
	}
	return svm.Expit(c.logOdds)
}
