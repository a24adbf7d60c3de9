package parents

import (
	"cmp"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/sparse"
)

// An entry is a token of a vector, or a term in a token's postings, or a term with its score.
type entry struct {
	id     int32
	weight float32
}

type vector []entry

func (v vector) with(tokens []token, weight float32) vector {
	for _, t := range tokens {
		v = append(v, entry{t, weight})
	}
	return v
}

func heaviestFirst(a, b entry) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.id, b.id))
}

// An index finds the terms whose TF-IDF vectors are nearest to a query.
type index struct {
	vectors  []vector // by term: of length 1, the rarest token first
	postings []vector // by token: the heaviest first
	idf      []float32
}

func newIndex(vectors []vector, tokens, documents int) index {
	x := index{vectors, make([]vector, tokens), make([]float32, tokens)}
	frequency := make([]int, tokens)
	for t, v := range vectors {
		slices.SortFunc(v, func(a, b entry) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(b.weight, a.weight)) })
		vectors[t] = slices.CompactFunc(v, func(a, b entry) bool { return a.id == b.id })
		for _, e := range vectors[t] {
			frequency[e.id]++
		}
	}
	for id, n := range frequency {
		x.idf[id] = float32(math.Log(float64(documents+2) / float64(n+1)))
	}
	packed := slices.Concat(vectors...) // in one block, which is faster to read
	for t := range vectors {
		vectors[t], packed = packed[:len(vectors[t]):len(vectors[t])], packed[len(vectors[t]):]
	}
	for t, v := range vectors {
		var square float32
		for i, e := range v {
			v[i].weight *= x.idf[e.id]
			square += v[i].weight * v[i].weight
		}
		for i, e := range v {
			v[i].weight /= float32(math.Sqrt(float64(square)))
			x.postings[e.id] = append(x.postings[e.id], entry{term(t), v[i].weight})
		}
		slices.SortStableFunc(v, func(a, b entry) int { return frequency[a.id] - frequency[b.id] })
	}
	for _, list := range x.postings {
		slices.SortFunc(list, heaviestFirst)
	}
	return x
}

// A query compares one vector with those of an index.
type query struct {
	*index
	vector  vector
	weights []float32 // by token
	sums    []float32 // by term
	touched []term
	top     sparse.Top[term]
	best    vector
}

func (x *index) newQuery() *query {
	return &query{index: x, weights: make([]float32, len(x.postings)), sums: make([]float32, len(x.vectors))}
}

func (q *query) set(v vector) {
	for _, e := range q.vector {
		q.weights[e.id] = 0
	}
	q.vector = append(q.vector[:0], v...)
	for _, e := range v {
		q.weights[e.id] = e.weight
	}
}

// dot is the cosine with a term, for a query of length 1.
func (q *query) dot(t term) (sum float32) {
	for _, e := range q.vectors[t] {
		sum += e.weight * q.weights[e.id]
	}
	return sum
}

// Bounds on the postings that a search reads, which keep its cost apart from the size of the ontology.
const maxPostings, maxPostingsOfToken = 1500, 500

// nearest returns up to n terms that are wanted, best first. They are valid until the next call.
func (q *query) nearest(n int, wanted func(term) bool) vector {
	left := maxPostings
	for _, e := range q.vector {
		list := q.postings[e.id]
		list = list[:min(len(list), left, maxPostingsOfToken)]
		left -= len(list)
		for _, p := range list {
			if q.sums[p.id] == 0 {
				q.touched = append(q.touched, p.id)
			}
			q.sums[p.id] += e.weight * p.weight
		}
	}
	q.top.Reset(2 * n)
	for _, t := range q.touched {
		if wanted(t) {
			q.top.Offer(t, float64(q.sums[t]))
		}
		q.sums[t] = 0
	}
	q.touched, q.best = q.touched[:0], appendBest(q.best[:0], &q.top)
	for i, e := range q.best {
		q.best[i].weight = q.dot(e.id)
	}
	slices.SortFunc(q.best, heaviestFirst)
	return q.best[:min(n, len(q.best))]
}

// appendBest appends the entries that a selection has kept.
func appendBest(v vector, top *sparse.Top[term]) vector {
	for _, s := range top.Best() {
		v = append(v, entry{s.Item, float32(s.Score)})
	}
	return v
}
