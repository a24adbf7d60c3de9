package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/match/lexical"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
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
	scope    Scope // of the less sure of the two names
	likeness float64
	evidence evidence
	logOdds  float64
	status   Status
}

const noNames lexical.NameID = -1

const (
	// Each name fetches hitsPerName names from the index, and each term keeps at least minCandidates terms of each other ontology.
	hitsPerName   = 16
	minCandidates = 8
	// maxNamesakes bounds the terms that are paired for having the very same name.
	maxNamesakes = 64
	// contextSteps is how far up the hierarchy a term's context reaches.
	contextSteps = 2
)

// trust is what remains of the similarity of two names, by the scope of each.
var trust = [...]float64{Label: 1, Synonym: 0.98, LooseSynonym: 0.95}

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
			m.owners = append(m.owners, termID(i))
		}
	}
	if m.lexicon, err = lexical.New(ctx, entries); err != nil {
		return err
	}
	m.contexts = make([]lexical.Context, len(m.terms))
	return parallel.For(ctx, len(m.terms), func(i int) {
		t := &m.terms[i]
		var words lexical.Context
		for _, other := range slices.Concat(m.ancestors(termID(i), contextSteps), t.uses[:min(len(t.uses), maxAncestors)]) {
			if near := &m.terms[other]; len(near.names) > 0 {
				words = append(words, m.lexicon.Words(near.firstName)...)
			}
		}
		slices.Sort(words)
		m.contexts[i] = slices.Clone(slices.Compact(words))
	})
}

func (m *matcher) name(id lexical.NameID) Name {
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
func (m *matcher) learnWords(ctx context.Context, anchors []pair) error {
	var groups [][]lexical.NameID
	anchored := make([]bool, len(m.terms))
	for _, p := range anchors {
		a, b := m.nameIDs(p.a), m.nameIDs(p.b)
		groups = append(groups, append(a[:min(len(a), 8)], b...))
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
		c.likeness *= 0.99
	}
	return c
}

// comparePair compares all names of two terms, down to a scope.
func (m *matcher) comparePair(p pair, loosest Scope) candidate {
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

// namesakes adds the candidates that have one of the names of t.
func (m *matcher) namesakes(found []candidate, t termID) []candidate {
	for _, x := range m.nameIDs(t) {
		same := m.lexicon.Same(x)
		if len(same) > maxNamesakes*len(m.inputs) {
			continue // the index supplies some
		}
		for _, y := range same {
			if m.owners[y] > t && m.canPair(t, m.owners[y]) {
				found = append(found, m.compareNames(x, y))
			}
		}
	}
	return found
}

// distinct keeps the best candidate of each pair, in the order of the pairs.
func distinct(candidates []candidate) []candidate {
	slices.SortFunc(candidates, func(c, d candidate) int {
		if order := c.compare(d.pair); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(d.likeness, c.likeness), cmp.Compare(c.nameA, d.nameA), cmp.Compare(c.nameB, d.nameB))
	})
	return slices.CompactFunc(candidates, func(c, d candidate) bool { return c.pair == d.pair })
}

// A shelf holds the terms of one kind in one ontology.
type shelf struct {
	source int32
	kind   owl.Kind
}

// search returns the pairs with the most similar names: for each term, some of each other ontology.
func (m *matcher) search(ctx context.Context) ([]candidate, error) {
	names := map[shelf][]lexical.NameID{}
	for id, t := range m.owners {
		if t := &m.terms[t]; t.matchable {
			names[shelf{t.source, t.Kind}] = append(names[shelf{t.source, t.Kind}], lexical.NameID(id))
		}
	}
	indexes := map[shelf]*lexical.Index{}
	for s, ids := range names {
		indexes[s] = m.lexicon.Index(ids)
	}
	keep := max(minCandidates, m.options.Top)
	found := make([][]candidate, len(m.terms))
	err := parallel.Workers(ctx, len(m.terms), func() func(int) {
		searchers := map[shelf]*lexical.Searcher{}
		for s, index := range indexes {
			searchers[s] = index.Searcher()
		}
		var near []candidate
		return func(i int) {
			t := &m.terms[i]
			for source := range int32(len(m.inputs)) {
				searcher := searchers[shelf{source, t.Kind}]
				if source == t.source || searcher == nil || !t.matchable {
					continue
				}
				near = near[:0]
				for _, x := range m.nameIDs(termID(i)) {
					for _, hit := range searcher.Nearest(x, keep+hitsPerName-minCandidates) {
						near = append(near, m.compareNames(x, hit.Name))
					}
				}
				near = distinct(near)
				slices.SortStableFunc(near, func(c, d candidate) int { return cmp.Compare(d.likeness, c.likeness) })
				found[i] = append(found[i], near[:min(len(near), keep)]...)
			}
			found[i] = m.namesakes(found[i], termID(i))
		}
	})
	return distinct(slices.Concat(found...)), err
}
