package match

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/match/lexical"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/text"
)

// A pair holds two terms of different ontologies, with a < b.
type pair struct{ a, b termID }

func pairOf(a, b termID) pair { return pair{min(a, b), max(a, b)} }

func (p pair) compare(q pair) int { return cmp.Or(cmp.Compare(p.a, q.a), cmp.Compare(p.b, q.b)) }

// A candidate is a pair with what speaks for it.
type candidate struct {
	pair
	nameA, nameB lexical.NameID // the names that agree best, or noNames
	lexical.Comparison
	scope    text.Scope // of the less sure of the two names
	likeness float64
	evidence evidence
	logOdds  float64
	status   Status
}

const noNames lexical.NameID = -1

const (
	// Each term keeps at least minCandidates terms of each other ontology. Its first name fetches twice
	// as many names from the index, and each further one hitsPerSynonym.
	minCandidates  = 8
	hitsPerSynonym = 8
	// maxNamesakes bounds the terms that are paired for having the very same name.
	maxNamesakes = 64
	// contextSteps is how far up the hierarchy a term's context reaches.
	contextSteps = 2
)

// trust is what remains of the similarity of two names, by the scope of each.
var trust = [...]float64{text.Label: 1, text.Synonym: 0.98, text.LooseSynonym: 0.95}

// What remains of it for words in another order; and for a negation, or a synonym that is only an abbreviation.
const reordered, doubtful = 0.99, 0.5

func isAbbreviation(name string) bool {
	const longest, longestInLowerCase = 6, 3
	return len(name) <= longestInLowerCase || len(name) <= longest && strings.ContainsFunc(name[1:], func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) })
}

// readNames builds the lexicon, and each term's context.
func (m *matcher) readNames(ctx context.Context) (err error) {
	var entries []lexical.Entry
	for i := range m.terms {
		t, role := &m.terms[i], lexical.Noun
		if t.firstName = lexical.NameID(len(entries)); t.isProperty() {
			role = lexical.Verb
		}
		for _, n := range t.names {
			entries = append(entries, lexical.Entry{Text: n.Text, Role: role, Term: int32(i), Source: t.source})
			m.owners, m.abbreviations = append(m.owners, termID(i)), append(m.abbreviations, n.Text[0] < utf8.RuneSelf && isAbbreviation(n.Text))
		}
	}
	if m.lexicon, err = lexical.New(ctx, entries); err != nil {
		return err
	}
	m.contexts = make([]lexical.Context, len(m.terms))
	return parallel.For(ctx, len(m.terms), func(i int) {
		t := &m.terms[i]
		if len(t.names) == 0 {
			return
		}
		var words lexical.Context
		for _, other := range slices.Concat(m.ancestors(termID(i), contextSteps), t.uses[:min(len(t.uses), maxAncestors)]) {
			if near := &m.terms[other]; len(near.names) > 0 {
				words = append(words, m.lexicon.Words(near.firstName)...)
			}
		}
		m.contexts[i] = slices.Clone(slice.Set(words))
	})
}

func (m *matcher) name(id lexical.NameID) text.Name {
	t := &m.terms[m.owners[id]]
	return t.names[id-t.firstName]
}

func (m *matcher) nameIDs(t termID) []lexical.NameID {
	ids := make([]lexical.NameID, len(m.terms[t].names))
	for i := range ids {
		ids[i] = m.terms[t].firstName + lexical.NameID(i)
	}
	return ids
}

// learnWords teaches the lexicon that all names of a term, and of the two terms of an anchor, mean the same.
func (m *matcher) learnWords(ctx context.Context) error {
	const firstNames = 8 // of one end of an anchor; the lexicon reads only so many of a group, and the other end needs room
	var groups [][]lexical.NameID
	anchored := make([]bool, len(m.terms))
	for _, p := range m.anchors() {
		a, b := m.nameIDs(p.a), m.nameIDs(p.b)
		groups = append(groups, append(a[:min(len(a), firstNames)], b...))
		anchored[p.a], anchored[p.b] = true, true
	}
	for t := range m.terms {
		if !anchored[t] && len(m.terms[t].names) > 1 {
			groups = append(groups, m.nameIDs(termID(t)))
		}
	}
	return m.lexicon.Learn(ctx, groups)
}

func (m *matcher) compareNames(x, y lexical.NameID) candidate {
	x, y = min(x, y), max(x, y)
	c := candidate{pair: pair{m.owners[x], m.owners[y]}, nameA: x, nameB: y}
	c.Comparison = m.lexicon.Compare(x, y, m.contexts[c.a], m.contexts[c.b])
	scopeA, scopeB := m.name(x).Scope, m.name(y).Scope
	if c.scope, c.likeness = max(scopeA, scopeB), c.Similarity*trust[scopeA]*trust[scopeB]; c.Reordered {
		c.likeness *= reordered
	}
	if c.Negated || min(scopeA, scopeB) > text.Label && (m.abbreviations[x] || m.abbreviations[y]) {
		c.likeness *= doubtful
	}
	return c
}

// comparePair compares all names of two terms, down to a scope.
func (m *matcher) comparePair(p pair, loosest text.Scope) candidate {
	best := candidate{pair: p, nameA: noNames, nameB: noNames}
	for _, x := range m.nameIDs(p.a) {
		for _, y := range m.nameIDs(p.b) {
			if c := m.compareNames(x, y); c.scope <= loosest && c.likeness > best.likeness {
				best = c
			}
		}
	}
	return best
}

func (m *matcher) canPair(a, b termID) bool {
	x, y := &m.terms[a], &m.terms[b]
	return x.source != y.source && x.Kind == y.Kind && x.matchable && y.matchable
}

// A finding is the little that is kept of a candidate while there are many repeats of it.
type finding struct {
	pair
	nameA, nameB lexical.NameID
	likeness     float64
}

func (c candidate) finding() finding { return finding{c.pair, c.nameA, c.nameB, c.likeness} }

// namesakes adds the later terms that have one of the names of t.
func (m *matcher) namesakes(found []finding, t termID) []finding {
	for _, x := range m.nameIDs(t) {
		same := m.lexicon.Same(x)
		if len(same) > maxNamesakes*len(m.inputs) {
			continue // the index supplies some
		}
		for _, y := range same {
			if m.owners[y] > t && m.canPair(t, m.owners[y]) {
				found = append(found, m.compareNames(x, y).finding())
			}
		}
	}
	return found
}

// distinct keeps the best finding of each pair, in the order of the pairs.
func distinct(findings []finding) []finding {
	slices.SortFunc(findings, func(c, d finding) int {
		if c.pair != d.pair {
			return c.compare(d.pair)
		}
		return cmp.Or(cmp.Compare(d.likeness, c.likeness), cmp.Compare(c.nameA, d.nameA), cmp.Compare(c.nameB, d.nameB))
	})
	return slices.CompactFunc(findings, func(c, d finding) bool { return c.pair == d.pair })
}

// A group holds the terms of one kind in one ontology.
type group struct {
	source int32
	kind   owl.Kind
}

// search returns the pairs with the most similar names: for each term, some of each other ontology.
func (m *matcher) search(ctx context.Context) ([]finding, error) {
	names := map[group][]lexical.NameID{}
	for id, t := range m.owners {
		if t := &m.terms[t]; t.matchable {
			names[group{t.source, t.Kind}] = append(names[group{t.source, t.Kind}], lexical.NameID(id))
		}
	}
	indexes := map[group]*lexical.Index{}
	for s, ids := range names {
		indexes[s] = m.lexicon.Index(ids)
	}
	keep := max(minCandidates, m.options.Top)
	found := make([][]finding, len(m.terms))
	err := parallel.Workers(ctx, len(m.terms), func() func(int) {
		searchers := map[group]*lexical.Searcher{}
		for s, index := range indexes {
			searchers[s] = index.Searcher()
		}
		var near []finding
		return func(i int) {
			t := &m.terms[i]
			for source := range int32(len(m.inputs)) {
				searcher := searchers[group{source, t.Kind}]
				if source == t.source || searcher == nil || !t.matchable {
					continue
				}
				near = near[:0]
				hits := 2 * keep
				for _, x := range m.nameIDs(termID(i)) {
					for _, hit := range searcher.Nearest(x, hits) {
						near = append(near, m.compareNames(x, hit.Item).finding())
					}
					hits = hitsPerSynonym
				}
				near = distinct(near)
				slices.SortStableFunc(near, func(c, d finding) int { return cmp.Compare(d.likeness, c.likeness) })
				found[i] = append(found[i], near[:min(len(near), keep)]...)
			}
			found[i] = m.namesakes(found[i], termID(i))
		}
	})
	return slices.Concat(found...), err
}

func (m *matcher) findCandidates(ctx context.Context) error {
	found, err := m.search(ctx)
	if err == nil {
		m.setCandidates(found)
	}
	return err
}

// setCandidates adds the known pairs to those found, and removes the pairs of a term that the other ontology has too.
func (m *matcher) setCandidates(found []finding) {
	for p := range m.known {
		found = append(found, m.comparePair(p, text.LooseSynonym).finding())
	}
	for p := range m.shares {
		found = append(found, m.comparePair(p, text.LooseSynonym).finding())
	}
	taken := newSlotTable[bool](m.union)
	for _, p := range m.shared {
		for _, s := range m.slots(p) {
			*taken.at(s) = true
		}
	}
	found = distinct(found)
	m.candidates = make([]candidate, 0, len(found))
	for _, f := range found {
		c := candidate{pair: f.pair, nameA: noNames, nameB: noNames}
		if f.nameA != noNames {
			c = m.compareNames(f.nameA, f.nameB)
		}
		s := m.slots(f.pair)
		if c.status = m.known[f.pair]; c.status != Candidate || !*taken.at(s[0]) && !*taken.at(s[1]) {
			m.candidates = append(m.candidates, c)
		}
	}
}
