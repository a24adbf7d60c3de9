package lexical

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/parallel"
)

const (
	// maxAlike bounds the words that may stand for one word, and maxChecked the names that are searched for counterexamples.
	maxAlike   = 12
	maxChecked = 2000
	// maxSynonyms bounds the names of a group that are learned from, since each pair of them is.
	maxSynonyms = 16
	minAlike    = 0.3
)

const noWord Word = -1

// Learn finds which words may stand for each other, and which may be left out. Each group holds names
// that mean the same. An edit of one word counts for itself where it turns a name of a group into
// another, and against itself where it turns the name of a term into that of another term of the same source.
func (l *Lexicon) Learn(ctx context.Context, groups [][]NameID) error {
	support := map[[2]Word]float32{}
	var seen [][2]Word
	for _, group := range groups {
		if err := ctx.Err(); err != nil {
			return err
		}
		group, seen = group[:min(len(group), maxSynonyms)], seen[:0]
		for i, a := range group {
			for _, b := range group[:i] {
				if edit, ok := l.edit(a, b); ok && !slices.Contains(seen, edit) {
					seen = append(seen, edit)
					support[edit]++
				}
			}
		}
	}
	edits := slices.AppendSeq(slices.Collect(maps.Keys(support)), maps.Keys(l.spelling))
	slices.SortFunc(edits, func(a, b [2]Word) int { return slices.Compare(a[:], b[:]) })
	edits = slices.Compact(edits)
	chances := make([]float32, len(edits))
	err := parallel.For(ctx, len(edits), func(i int) {
		// The spelling is a prior that counts as one observation.
		pro, contra := support[edits[i]], l.counterexamples(edits[i])
		chances[i] = (pro + l.spelling[edits[i]]) / (pro + contra + 1)
	})
	err = cmp.Or(err, parallel.For(ctx, len(l.words), func(i int) {
		pro, contra := support[[2]Word{noWord, Word(i)}], l.counterexamples([2]Word{noWord, Word(i)})
		l.words[i].alike, l.words[i].optional, l.words[i].separates = nil, 0, contra/(pro+contra+1)
	}))
	for i, edit := range edits {
		a, b := edit[0], edit[1]
		switch {
		case a == noWord:
			l.words[b].optional = chances[i]
		case chances[i] >= minAlike:
			l.words[a].alike = append(l.words[a].alike, alike{b, chances[i]})
			l.words[b].alike = append(l.words[b].alike, alike{a, chances[i]})
		}
	}
	for i := range l.words {
		w := &l.words[i]
		slices.SortStableFunc(w.alike, func(a, b alike) int { return cmp.Compare(b.similarity, a.similarity) })
		w.alike = w.alike[:min(len(w.alike), maxAlike)]
	}
	return err
}

// edit returns the one word in which two names differ, with its counterpart or noWord.
func (l *Lexicon) edit(a, b NameID) ([2]Word, bool) {
	only := func(these, others []Word) (Word, bool) {
		found := noWord
		for _, w := range these {
			if !slices.Contains(others, w) {
				if found != noWord || l.isMark(w) {
					return noWord, false
				}
				found = w
			}
		}
		return found, true
	}
	x, okX := only(l.names[a].words, l.names[b].words)
	y, okY := only(l.names[b].words, l.names[a].words)
	return ordered(x, y), okX && okY && x != y
}

func (l *Lexicon) counterexamples(edit [2]Word) (count float32) {
	from, to := edit[1], edit[0]
	if to != noWord && len(l.words[to].names) < len(l.words[from].names) {
		from, to = to, from
	}
	change := -l.words[from].hash
	if to != noWord {
		change += l.words[to].hash
	}
	names, last := l.words[from].names, int32(-1)
	stride := 1 + len(names)/maxChecked
	for i := 0; i < len(names); i += stride {
		n := &l.names[names[i]]
		results := l.byKey[n.key+change]
		results = results[:min(len(results), maxSynonyms)]
		if n.term != last && slices.ContainsFunc(results, func(id NameID) bool { return l.names[id].source == n.source }) &&
			!slices.ContainsFunc(results, func(id NameID) bool { return l.names[id].term == n.term }) {
			count, last = count+float32(stride), n.term
		}
	}
	return count
}
