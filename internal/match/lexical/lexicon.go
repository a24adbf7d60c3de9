// Package lexical compares names word by word, and finds the names that are most like a given one.
//
// A name is a bag of words in the singular, each weighted by its rarity. Two names are as alike as the share of
// their weight that can be paired off. Which words may stand for each other, and which may be left out,
// is learned from names that are known to mean the same and names that are known not to.
package lexical

import (
	"context"
	"hash/fnv"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/text"
)

// maxWords bounds a name, since comparing two takes the product of their lengths.
const maxWords = 48

// A Role says what a name stands for, which decides the words that carry no meaning.
type Role uint8

// The roles.
const (
	Noun Role = iota
	Verb
)

func (r Role) skips(word string) bool {
	if r == Verb { // "of" tells a property from its inverse
		return slices.Contains([]string{"the", "a", "an", "has", "have", "is", "are", "was", "been"}, word)
	}
	return text.IsFiller(word)
}

// endsHead reports whether the head of a noun phrase stands before the word.
func endsHead(word string) bool {
	return slices.Contains([]string{"of", "for", "in", "to", "with", "by", "from", "on", "at"}, word)
}

// A Word is a stem of a [Lexicon].
type Word int32

// A NameID is a place in the entries of a [Lexicon].
type NameID int32

// An Entry is one name of a term.
type Entry struct {
	Text string
	Role Role
	// Term and Source number what the name stands for, and the ontology that it is in. Different
	// terms of one source are taken to mean different things.
	Term, Source int32
}

type name struct {
	words        []Word
	head         Word
	key          uint64 // the sum of its words' hashes, which ignores their order
	signature    uint64 // one bit for each word
	weight       float32
	term, source int32
}

type word struct {
	text   string
	hash   uint64
	weight float32
	names  []NameID // that have it
	// alike are the words that may stand for it, and optional is the chance that leaving it out changes no meaning.
	alike    []alike
	optional float32
	// separates is the chance that leaving it out gives another term.
	separates float32
}

type alike struct {
	word       Word
	similarity float32
}

func (w *word) bit() uint64 { return 1 << (w.hash >> 58) }

// A Lexicon holds the names of all the ontologies that are matched.
type Lexicon struct {
	names    []name
	words    []word
	byKey    map[uint64][]NameID
	spelling map[[2]Word]float32
}

// New splits, stems and weighs the names. Words are alike only once [Lexicon.Learn] has been called.
func New(ctx context.Context, entries []Entry) (*Lexicon, error) {
	split := make([][]string, len(entries))
	if err := parallel.For(ctx, len(entries), func(i int) { split[i] = text.Split(entries[i].Text) }); err != nil {
		return nil, err
	}
	l := &Lexicon{names: make([]name, len(entries)), byKey: make(map[uint64][]NameID, len(entries))}
	parts := compounds(split)
	vocabulary := text.NewVocabulary[Word](text.Singular)
	intern := func(spelling string) Word {
		id := vocabulary.Add(spelling)
		if stem := vocabulary.Stems[id]; int(id) == len(l.words) {
			l.words = append(l.words, word{text: stem, hash: hash(stem)})
		}
		return id
	}
	for i, e := range entries {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		n := name{term: e.Term, source: e.Source, head: -1, words: make([]Word, 0, len(split[i]))}
		headed := false
		for _, text := range split[i] {
			headed = headed || len(n.words) > 0 && endsHead(text)
			if e.Role.skips(text) && len(split[i]) > 1 {
				continue
			}
			if two, ok := parts[text]; ok {
				n.words, text = append(n.words, intern(two[0])), two[1]
			}
			if n.words = append(n.words, intern(text)); !headed && !l.isMark(intern(text)) {
				n.head = intern(text)
			}
		}
		n.words = n.words[:min(len(n.words), maxWords)]
		l.add(NameID(i), n)
	}
	l.weigh()
	l.spelling = l.spellings()
	return l, ctx.Err()
}

func (l *Lexicon) add(id NameID, n name) {
	for i, w := range n.words {
		n.key += l.words[w].hash
		n.signature |= l.words[w].bit()
		if !slices.Contains(n.words[:i], w) {
			l.words[w].names = append(l.words[w].names, id)
		}
	}
	if l.names[id] = n; len(n.words) > 0 {
		l.byKey[n.key] = append(l.byKey[n.key], id)
	}
}

// weigh gives each word the weight ln(1 + terms / terms that have it).
func (l *Lexicon) weigh() {
	terms := 0
	for i, n := range l.names {
		if i == 0 || n.term != l.names[i-1].term {
			terms++
		}
	}
	for i := range l.words {
		w, have := &l.words[i], 0
		for k, id := range w.names {
			if k == 0 || l.names[id].term != l.names[w.names[k-1]].term {
				have++
			}
		}
		w.weight = float32(math.Log1p(float64(terms) / float64(max(1, have))))
		for _, id := range w.names {
			l.names[id].weight += w.weight
		}
	}
}

// compounds finds the words that some name writes as two, such as "forelimb" and "fore limb".
func compounds(names [][]string) map[string][2]string {
	known := map[string]bool{}
	for _, words := range names {
		for _, w := range words {
			known[w] = true
		}
	}
	parts := map[string][2]string{}
	for _, words := range names {
		for i := 1; i < len(words); i++ {
			a, b := words[i-1], words[i]
			if len(b) < 3 || text.IsNumber(a) || text.IsNumber(b) || a == "a" || endsHead(a) || !known[a+b] {
				continue
			}
			if old, ok := parts[a+b]; !ok || a < old[0] {
				parts[a+b] = [2]string{a, b}
			}
		}
	}
	return parts
}

func hash(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	x := h.Sum64() // FNV alone is too linear for sums of hashes to differ
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	return (x ^ x>>29) * 0xbf58476d1ce4e5b9
}

// isMark reports whether a word only tells the members of a series apart, as a number or a letter does.
func (l *Lexicon) isMark(w Word) bool {
	return len(l.words[w].text) == 1 || text.IsNumber(l.words[w].text)
}

// Words returns the words of a name, which the caller must not change.
func (l *Lexicon) Words(id NameID) []Word { return l.names[id].words }

// Same returns the names with the same words as a given one, in any order, itself included.
func (l *Lexicon) Same(id NameID) []NameID { return l.byKey[l.names[id].key] }
