package lexical

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/sparse"
)

// searchBudget bounds the entries of the index that one search reads, so its cost does not grow with the ontology.
const searchBudget = 400

// An Index finds names by their words.
type Index struct {
	lexicon  *Lexicon
	postings map[Word][]posting // lightest name first
}

// A posting repeats what a search needs of a name, so that it reads memory in order.
type posting struct {
	signature uint64
	name      NameID
	weight    float32
}

// Index returns an index of some names.
func (l *Lexicon) Index(names []NameID) *Index {
	x := &Index{lexicon: l, postings: map[Word][]posting{}}
	names = slices.Clone(names)
	slices.SortFunc(names, func(a, b NameID) int {
		return cmp.Or(cmp.Compare(l.names[a].weight, l.names[b].weight), cmp.Compare(a, b))
	})
	for _, id := range names {
		n := &l.names[id]
		for i, w := range n.words {
			if !slices.Contains(n.words[:i], w) {
				x.postings[w] = append(x.postings[w], posting{n.signature, id, n.weight})
			}
		}
	}
	return x
}

// A Searcher searches an index. It is for one goroutine.
type Searcher struct {
	*Index
	query []queryWord
	hits  sparse.Top[NameID]
}

// A queryWord is a word that is looked for, with a bit for itself and for each word that may stand for it.
type queryWord struct {
	word          Word
	weight        float32
	bit, standIns uint64
}

// Searcher returns a new searcher.
func (x *Index) Searcher() *Searcher { return &Searcher{Index: x} }

// Nearest returns up to k names that share the most weight with a given one, best first. It reads the
// lists of the rarest words, and tells from a name's signature which other words it has. The result is
// valid until the next call.
func (s *Searcher) Nearest(id NameID, k int) []sparse.Scored[NameID] {
	l, n := s.lexicon, &s.lexicon.names[id]
	s.query = s.query[:0]
	s.hits.Reset(k)
	for _, w := range n.words {
		q := queryWord{word: w, weight: l.words[w].weight, bit: l.words[w].bit()}
		for _, other := range l.words[w].alike[:min(3, len(l.words[w].alike))] {
			q.standIns |= l.words[other.word].bit()
		}
		s.query = append(s.query, q)
	}
	slices.SortFunc(s.query, func(a, b queryWord) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.word, b.word)) })
	budget := searchBudget
	read := func(w Word, most int) (whole bool) {
		list := s.postings[w]
		if most = min(most, budget); most == 0 {
			return false
		}
		if whole = len(list) <= most; !whole { // names of about the same weight are the likeliest
			at, _ := slices.BinarySearchFunc(list, n.weight, func(p posting, weight float32) int { return cmp.Compare(p.weight, weight) })
			list = list[max(0, min(at-most/2, len(list)-most)):][:most]
		}
		budget -= len(list)
		for _, p := range list {
			estimate := float64(s.shared(p.signature, p.weight) / (n.weight + p.weight))
			if estimate > s.hits.Bar() && !slices.ContainsFunc(s.hits.Best(), func(h sparse.Scored[NameID]) bool { return h.Item == p.name }) {
				s.hits.Offer(p.name, estimate)
			}
		}
		return whole
	}
	// Once a word's list is read, any further name with its bit has that by chance.
	for i, q := range s.query {
		if read(q.word, searchBudget/2) {
			s.query[i].bit = 0
		}
		whole := true
		for _, other := range l.words[q.word].alike {
			whole = read(other.word, searchBudget/8) && whole
		}
		if whole {
			s.query[i].standIns = 0
		}
	}
	return s.hits.Best()
}

func (s *Searcher) shared(signature uint64, most float32) (weight float32) {
	for _, q := range s.query {
		if signature&q.bit != 0 {
			weight += q.weight
		} else if signature&q.standIns != 0 {
			weight += 0.6 * q.weight
		}
	}
	return 2 * min(weight, most)
}
