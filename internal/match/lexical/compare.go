package lexical

import (
	"math/bits"
	"slices"

	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/text"
)

// A Context holds the words that a term's place implies, such as those of its parents. It is sorted.
type Context []Word

// A Comparison says how two names agree.
type Comparison struct {
	// Similarity is the share of the weight of both names that is paired off, from 0 to 1.
	Similarity float64
	// Same says that the names have the same words, and Reordered that they stand in another order.
	Same, Reordered bool
	// Both says that each name has a word that the other lacks, and Marks that each has such a number or letter.
	Both, Marks bool
	// Head says that the head of a name, the word that tells what kind of thing it names, is unpaired.
	Head bool
	// Separating is how surely the most telling leftover word sets terms apart in their own ontologies, from 0 to 1.
	Separating float64
	// Narrower says for each name that it is the other with such a word added. Negated says that the word is "non".
	Narrower [2]bool
	Negated  bool
	// Heads holds the head of each name if that is unpaired, and else a word that no name has.
	Heads [2]Word
	// Implied is the part of Similarity that is owed to the contexts.
	Implied float64
}

// abbreviated is the similarity of a word to those whose initials it is.
const abbreviated = 0.9

// A side is one name of a comparison, with a bit for each word that is not yet paired.
type side struct {
	*name
	open uint64
}

func (s *side) isOpen(i int) bool { return s.open>>i&1 != 0 }

// Compare pairs off the words of two names. A word of one that the other's context has weighs less if it is left over.
func (l *Lexicon) Compare(a, b NameID, aroundA, aroundB Context) Comparison {
	x, y := side{name: &l.names[a]}, side{name: &l.names[b]}
	if len(x.words) == 0 || len(y.words) == 0 {
		return Comparison{Heads: [2]Word{noWord, noWord}}
	}
	if x.key == y.key {
		return Comparison{Similarity: 1, Same: true, Heads: [2]Word{noWord, noWord}, Reordered: !slices.Equal(x.words, y.words)}
	}
	x.open, y.open = 1<<len(x.words)-1, 1<<len(y.words)-1
	var paired, total float32
	pair := func(i, j int, similarity float32) {
		weight := l.words[x.words[i]].weight + l.words[y.words[j]].weight
		paired, total = paired+similarity*weight, total+weight
		x.open, y.open = x.open&^(1<<i), y.open&^(1<<j)
	}
	for i, w := range x.words {
		if j := y.find(w); j >= 0 {
			pair(i, j, 1)
		}
	}
	for i, w := range x.words {
		for _, other := range l.words[w].alike {
			if !x.isOpen(i) {
				break
			}
			if j := y.find(other.word); j >= 0 {
				pair(i, j, other.similarity)
			}
		}
	}
	initials := l.pairInitials(&x, &y, paired > 0) + l.pairInitials(&y, &x, paired > 0)
	paired, total = paired+abbreviated*initials, total+initials

	c := Comparison{Both: x.open != 0 && y.open != 0, Heads: [2]Word{noWord, noWord}}
	plain := total
	leave := func(n int, s side, around Context) (marked bool) {
		for i, id := range s.words {
			if !s.isOpen(i) {
				continue
			}
			weight := l.words[id].weight * (1 - l.words[id].optional)
			plain += weight
			switch {
			case l.isMark(id):
				marked = true
			case sparse.Has(around, id):
				weight *= implied
			case id == s.head:
				c.Head, c.Heads[n] = true, id
			}
			if separates := float64(l.words[id].separates); !sparse.Has(around, id) {
				c.Separating = max(c.Separating, separates)
				c.Narrower[n] = c.Narrower[n] || !c.Both && id != s.head && separates > narrowing
			}
			c.Negated = c.Negated || l.words[id].text == "non"
			total += weight
		}
		return marked
	}
	markedX, markedY := leave(0, x, aroundB), leave(1, y, aroundA)
	c.Marks, c.Similarity, c.Implied = markedX && markedY, float64(paired/total), float64(paired/total-paired/plain)
	return c
}

// narrowing is the least that a word must separate terms to make a name narrower.
const narrowing = 0.7

// implied is what remains of the weight of an unpaired word that the other term's context has.
const implied = 0.5

func (s *side) find(w Word) int {
	for open := s.open; open != 0; open &= open - 1 {
		if j := bits.TrailingZeros64(open); s.words[j] == w {
			return j
		}
	}
	return -1
}

// pairInitials pairs each open word of short with a run of open words of long whose initials it is,
// and returns the weight of both. One or two letters fit by chance, unless other words agree too.
func (l *Lexicon) pairInitials(short, long *side, supported bool) (weight float32) {
	for i, id := range short.words {
		letters := l.words[id].text
		if !short.isOpen(i) || len(letters) > bits.OnesCount64(long.open) || text.IsNumber(letters) || len(letters) < 3 && !supported {
			continue
		}
		for start := 0; start+len(letters) <= len(long.words); start++ {
			n, sum := 0, l.words[id].weight
			for ; n < len(letters) && long.isOpen(start+n) && l.words[long.words[start+n]].text[0] == letters[n]; n++ {
				sum += l.words[long.words[start+n]].weight
			}
			if n == len(letters) {
				weight += sum
				short.open, long.open = short.open&^(1<<i), long.open&^((1<<n-1)<<start)
				break
			}
		}
	}
	return weight
}
