package linkage

import (
	"cmp"
	"context"
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// Bounds on the search for candidates. Greater ones find pairs that share only commoner things, and take longer.
const (
	maxBlock       = 48 // the records with one key
	maxWordKeys    = 24 // of one record
	maxValueKeys   = 24
	combinedValues = 4   // the rarest of a record, of which each two make a key
	maxCandidates  = 6   // of one record
	leastOfBest    = 0.4 // the share of the best candidate's score that another needs
)

// A posting is a key with a record that has it.
type posting struct {
	key    uint64
	record record
}

func hashOf(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return h.Sum64()
}

// keys appends what a record may share with its partner: its values, pairs of them, and the words of the rare ones.
// A lone word is cut in halves, of which a typing error spares one.
func (t *table) keys(r record, keys []uint64) []uint64 {
	cells := slices.DeleteFunc(slices.Clone(t.cells.Row(int(r))), func(c cell) bool { return t.columns[c.column].kind == typeColumn })
	slices.SortStableFunc(cells, func(a, b cell) int { return cmp.Compare(t.holders(a.value), t.holders(b.value)) })
	words, combined := 0, make([]uint64, 0, combinedValues)
	for _, c := range cells[:min(len(cells), maxValueKeys)] {
		if t.holders(c.value) > 1 {
			own := uint64(c.value)
			if keys = append(keys, own); len(combined) < combinedValues && t.holders(c.value) > maxBlock/4 {
				for _, other := range combined {
					keys = append(keys, (min(own, other)+1)<<32|max(own, other))
				}
				combined = append(combined, own)
			}
		}
		const shortestCut = 6
		switch text := t.values[c.value].words; {
		case t.holders(c.value) > maxBlock:
		case strings.Contains(text, " "):
			for word := range strings.SplitSeq(text, " ") {
				if words++; words <= maxWordKeys && len(word) > 1 {
					keys = append(keys, hashOf(word))
				}
			}
		case len(text) >= shortestCut:
			keys = append(keys, hashOf(text), hashOf(text[:len(text)/2])+1, hashOf(text[len(text)/2:])+2)
		}
	}
	return slice.Set(keys)
}

// block returns for each record those that share the rarest keys with it, and the known pairs, sorted.
func (t *table) block(ctx context.Context, given verdicts) ([]candidate, error) {
	const shards = 256
	var postings [shards][]posting
	var keys []uint64
	for r := range record(t.len()) {
		if r%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		} else if t.pairable[r] {
			keys = t.keys(r, keys[:0])
			for _, key := range keys {
				postings[key%shards] = append(postings[key%shards], posting{key, r})
			}
		}
	}
	err := parallel.For(ctx, shards, func(i int) {
		slices.SortFunc(postings[i], func(a, b posting) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.record, b.record)) })
	})
	var blocks sparse.Rows[record]
	var members []record
	for i, list := range postings {
		for _, run := range slice.Runs(list, func(p posting) uint64 { return p.key }) {
			members = members[:0]
			for _, p := range run {
				members = append(members, p.record)
			}
			if n := len(members); n > 1 && n <= maxBlock && t.side(members[n-1])-t.side(members[0]) == len(t.graphs)-1 {
				blocks.Append(members...)
			}
		}
		postings[i] = nil
	}
	blocksOf := sparse.Gather(t.len(), func(add func(record, int32)) {
		for b := range blocks.Len() {
			for _, r := range blocks.Row(b) {
				add(r, int32(b))
			}
		}
	})
	found := make([][]record, t.len())
	err = cmp.Or(err, parallel.Workers(ctx, t.len(), func() func(int) {
		s := newTally(t.len())
		return func(i int) {
			for _, b := range blocksOf.Row(i) {
				weight := math.Log(1 + float64(t.len())/float64(len(blocks.Row(int(b)))))
				for _, other := range blocks.Row(int(b)) {
					if other != record(i) && (len(t.graphs) == 1 || t.side(other) != t.side(record(i))) {
						s.add(other, weight)
					}
				}
			}
			found[i] = s.best(maxCandidates, leastOfBest)
		}
	}))
	return pairsOf(found, given), err
}

// pairsOf returns the sorted pairs of each record with some others, and the given ones.
func pairsOf(found [][]record, given verdicts) (candidates []candidate) {
	for a, others := range found {
		for _, b := range others {
			if record(a) < b || !slices.Contains(found[b], record(a)) {
				candidates = append(candidates, candidate{a: min(record(a), b), b: max(record(a), b)})
			}
		}
	}
	for p := range given {
		candidates = append(candidates, candidate{a: p[0], b: p[1]})
	}
	slices.SortFunc(candidates, candidate.compare)
	return slices.Compact(candidates)
}

// A tally adds up scores for some records at a time.
type tally struct {
	sums    []float32
	touched []record
	top     sparse.Top[record]
}

func newTally(records int) *tally { return &tally{sums: make([]float32, records)} }

func (s *tally) add(r record, score float64) {
	if s.sums[r] == 0 {
		s.touched = append(s.touched, r)
	}
	s.sums[r] += float32(score)
}

// best returns up to n records with at least a share of the best score, and starts afresh.
func (s *tally) best(n int, share float64) (kept []record) {
	s.top.Reset(n)
	for _, r := range s.touched {
		s.top.Offer(r, float64(s.sums[r]))
		s.sums[r] = 0
	}
	s.touched = s.touched[:0]
	best := s.top.Best()
	for _, e := range best {
		if e.Score >= share*best[0].Score {
			kept = append(kept, e.Item)
		}
	}
	return kept
}
