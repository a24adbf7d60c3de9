package parents

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/text"
)

// A term is a class's id.
type term = hierarchy.Term

// A token is a stemmed word, or two that follow each other in a label. The words come first.
type token = int32

// A key stands for words in any order. It is the sum of theirs, so that adding a word is an addition.
type key uint64

// Bounds on what is read about one term.
const (
	maxLabelBytes      = 1024
	maxNameWords       = 24
	maxDefinitionWords = 60
	maxSynonyms        = 12
	maxHomonyms        = 4
)

// A writing is what is written about a term.
type writing struct {
	label      []token
	bag        []token // the label, sorted
	key        key
	exact      [][]token // synonyms
	loose      [][]token // broader, narrower and related ones
	definition []token
	mentions   []mention
	// reordered says that another label has the same words in another order, so that the key is not the name.
	reordered bool
	grams     []uint32 // the label's runs of three letters, sorted
}

// A lexicon holds all that does not depend on the links.
type lexicon struct {
	texts      []writing
	words      int
	vocabulary *text.Vocabulary[token]
	keys       []key     // by word
	idf        []float32 // by token
	// named lists the terms with a label or exact synonym of these words, labels first.
	named map[key][]term
	// hasName says, by the top bits of a key, whether some name has them. It spares the map the many keys of no name.
	hasName []bool
	// openings indexes how the definitions begin, which is mostly with a broader term.
	names, definitions, openings index
	minimalPairs                 []minimalPair
	derived                      map[token]derivation
}

// spell returns the first words of a text.
func (l *lexicon) spell(written string, limit int) []token {
	words := text.Split(written)
	return slice.Map(words[:min(len(words), limit)], l.vocabulary.Add)
}

func (l *lexicon) read(namer *text.Namer, iri owl.IRI, label string) (t writing) {
	names := namer.Names(iri)
	if label == "" && len(names) > 0 {
		label = names[0].Text
	}
	t.label, t.grams = l.spell(label, maxNameWords), text.Trigrams(nil, strings.ToLower(label[:min(len(label), maxLabelBytes)]), false)
	t.bag = slices.Sorted(slices.Values(t.label))
	for _, name := range names {
		synonyms := &t.exact
		if name.Scope == text.LooseSynonym {
			synonyms = &t.loose
		}
		if words := l.spell(name.Text, maxNameWords); len(words) > 0 && len(*synonyms) < maxSynonyms && name.Text != label {
			*synonyms = append(*synonyms, words)
		}
	}
	t.definition = l.spell(namer.Definition(iri), maxDefinitionWords)
	return t
}

func newLexicon(ctx context.Context, o *owl.Ontology, live []term) (*lexicon, error) {
	l := &lexicon{texts: make([]writing, o.Classes.Len()), named: map[key][]term{}, hasName: make([]bool, 1<<(64-ignoredBits))}
	l.vocabulary = text.NewVocabulary[token](text.Root)
	namer := text.NewNamer(o)
	for _, t := range live {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		iri := owl.IRI(o.Classes.At(owl.ClassID(t)))
		l.texts[t] = l.read(namer, iri, o.Label(iri))
	}
	l.derived = l.derivations()
	l.words = len(l.vocabulary.Stems)
	for word := range l.words {
		l.keys = append(l.keys, key(fit.Chance(1, word)*(1<<53))<<11^key(fit.Chance(2, word)*(1<<53)))
	}
	name := func(words []token, t term) {
		if k := l.keyOf(words); k != 0 && len(l.named[k]) < maxHomonyms && !slices.Contains(l.named[k], t) {
			l.named[k], l.hasName[k>>ignoredBits] = append(l.named[k], t), true
		}
	}
	for _, t := range live {
		l.texts[t].key = l.keyOf(l.texts[t].label)
		name(l.texts[t].label, t)
	}
	for _, t := range live {
		own := &l.texts[t]
		own.reordered = slices.ContainsFunc(l.named[own.key], func(other term) bool { return !slices.Equal(l.texts[other].label, own.label) })
	}
	for _, t := range live {
		for _, synonym := range l.texts[t].exact {
			name(synonym, t)
		}
	}
	if err := parallel.For(ctx, len(live), func(i int) { l.texts[live[i]].mentions = l.findMentions(live[i]) }); err != nil {
		return nil, err
	}
	steps := []func([]term){l.buildIndexes, l.findMinimalPairs}
	return l, parallel.For(ctx, len(steps), func(i int) { steps[i](live) })
}

// ignoredBits are those of a key that hasName leaves out. Fewer would filter better, and outgrow the cache.
const ignoredBits = 45

func (l *lexicon) termsNamed(k key) []term {
	if !l.hasName[k>>ignoredBits] {
		return nil
	}
	return l.named[k]
}

func (l *lexicon) keyOf(words []token) (k key) {
	for _, word := range words {
		k += l.keys[word]
	}
	return k
}

// What a pair of words, and a word of a synonym, count for beside a word of the label.
const pairWeight, synonymWeight = 0.6, 0.4

// The words of a definition that are its opening, and what each counts for beside the one before.
const openingWords, openingDecay = 12, 0.8

// boundary stands for the start or end of a text.
const boundary token = -1

func wordAt(words []token, i int) token {
	if i < 0 || i >= len(words) {
		return boundary
	}
	return words[i]
}

func (l *lexicon) buildIndexes(live []term) {
	n := len(l.texts)
	names, definitions, openings := make([]vector, n), make([]vector, n), make([]vector, n)
	var namePairs, openingPairs = map[[2]token]token{}, map[[2]token]token{}
	pairBefore := func(pairs map[[2]token]token, words []token, i int) token {
		pair := [2]token{wordAt(words, i-1), wordAt(words, i)}
		if pairs[pair] == 0 {
			pairs[pair] = token(l.words + len(pairs))
		}
		return pairs[pair]
	}
	for _, t := range live {
		own := &l.texts[t]
		names[t] = names[t].with(own.label, 1)
		for i := range own.label {
			names[t] = append(names[t], entry{pairBefore(namePairs, own.label, i+1), pairWeight})
		}
		names[t] = names[t].with(l.bases(own.label), synonymWeight)
		for _, synonym := range own.exact {
			names[t] = names[t].with(synonym, synonymWeight)
		}
		definitions[t] = definitions[t].with(own.label, 1).with(own.definition, 1)
		weight := float32(1)
		for i, word := range own.definition[:min(len(own.definition), openingWords)] {
			openings[t] = append(openings[t], entry{word, weight}, entry{pairBefore(openingPairs, own.definition, i+1), weight})
			weight *= openingDecay
		}
	}
	l.names = newIndex(names, l.words+len(namePairs), len(live))
	l.definitions = newIndex(definitions, l.words, len(live))
	l.openings = newIndex(openings, l.words+len(openingPairs), len(live))
	l.idf = l.names.idf
}

// weight returns how telling some words are together.
func (l *lexicon) weight(words []token) (sum float32) {
	for _, word := range words {
		sum += l.idf[word]
	}
	return sum
}

// phrases visits the terms whose name is a run of some words, with the run.
func (l *lexicon) phrases(words []token, visit func(t term, from, to int)) {
	const longest = 10
	for from := range words {
		var k key
		for to := from; to < min(len(words), from+longest); to++ {
			k += l.keys[words[to]]
			for _, t := range l.termsNamed(k) {
				visit(t, from, to+1)
			}
		}
	}
}

// difference appends the words that only one of two sorted bags has.
func difference(a, b, onlyA, onlyB []token) ([]token, []token) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			onlyA, a = append(onlyA, a[0]), a[1:]
		case a[0] > b[0]:
			onlyB, b = append(onlyB, b[0]), b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	return append(onlyA, a...), append(onlyB, b...)
}

func log1p[T int | int32 | float32](x T) float32 { return float32(math.Log(1 + float64(x))) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// share returns part/whole, and 0 of nothing.
func share[T int | int32 | float32](part, whole T) float32 {
	if whole == 0 {
		return 0
	}
	return float32(part) / float32(whole)
}
