package parents

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/text"
)

// A contrast is a word of one label that stands where another label has the second word, or has none (boundary).
type contrast [2]token

// A minimalPair is two terms whose labels differ in one contrast alone.
type minimalPair struct {
	terms [2]term
	contrast
}

// A derivation is a word as a prefix and another word, such as "un" and "branched".
type derivation struct{ prefix, base token }

func (l *lexicon) derivations() map[token]derivation {
	const longestPrefix, shortestBase = 5, 5
	derived := map[token]derivation{}
	for word, spelling := range slices.Clone(l.vocabulary.Shortest) {
		for n := 1; n <= longestPrefix && n+shortestBase <= len(spelling) && spelling[n] < utf8.RuneSelf && !text.IsNumber(spelling); n++ {
			if base, known := l.vocabulary.Find(spelling[n:]); known {
				if prefix := l.spell(spelling[:n], 1); len(prefix) > 0 {
					derived[token(word)] = derivation{prefix[0], base}
				}
				break
			}
		}
	}
	return derived
}

// bases returns the words that some words are derived from.
func (l *lexicon) bases(words []token) (bases []token) {
	for _, word := range words {
		if d, ok := l.derived[word]; ok {
			bases = append(bases, d.base)
		}
	}
	return bases
}

func (l *lexicon) findMinimalPairs(live []term) {
	// maxSeries bounds the labels that differ in one place and are compared. A longer series is one of names or numbers.
	const maxSeries = 8
	type blank struct {
		rest key
		word token
		term term
	}
	var blanks []blank
	for _, t := range live {
		own := &l.texts[t]
		pairWith := func(label key, word token) {
			for _, shorter := range l.named[label] {
				if l.texts[shorter].key == label {
					l.minimalPairs = append(l.minimalPairs, minimalPair{[2]term{t, shorter}, contrast{word, boundary}})
				}
			}
		}
		for _, word := range own.label {
			rest := own.key - l.keys[word]
			if rest != 0 {
				blanks = append(blanks, blank{rest, word, t})
				pairWith(rest, word)
			}
			if d, ok := l.derived[word]; ok {
				pairWith(rest+l.keys[d.base], d.prefix)
			}
		}
	}
	slices.SortFunc(blanks, func(a, b blank) int {
		return cmp.Or(cmp.Compare(a.rest, b.rest), cmp.Compare(a.word, b.word), cmp.Compare(a.term, b.term))
	})
	for _, series := range slice.Runs(blanks, func(b blank) key { return b.rest }) {
		for i, a := range series {
			for _, b := range series[max(0, i-maxSeries):min(len(series), i+maxSeries)] {
				if a.word != b.word {
					l.minimalPairs = append(l.minimalPairs, minimalPair{[2]term{a.term, b.term}, contrast{a.word, b.word}})
				}
			}
		}
	}
}

// countContrasts counts the minimal pairs of each contrast, and then the other links that cross it.
func (v *view) countContrasts() {
	v.contrasts = make(map[contrast]record, len(v.minimalPairs)/2)
	for _, p := range v.minimalPairs {
		if !v.Isolated(p.terms[0]) && !v.Isolated(p.terms[1]) {
			r := v.contrasts[p.contrast]
			r.add(v.Taxonomy, p.terms[0], p.terms[1])
			v.contrasts[p.contrast] = r
		}
	}
	for _, t := range v.live {
		for _, p := range v.Parents[t] {
			v.eachContrast(v.texts[t].label, v.texts[p].label, func(c contrast) {
				if r, known := v.contrasts[c]; known && r.direct == 0 {
					r.below++
					v.contrasts[c] = r
				}
			})
		}
	}
}

// eachContrast visits the words in which two labels differ beside a word that they share: "CD4-negative T cell"
// and "CD4-positive cell" in negative and positive, "non-classical monocyte" and "classical cell" in non and none.
func (l *lexicon) eachContrast(own, theirs []token, visit func(contrast)) {
	adjacent := func(a, b token) bool {
		for i, word := range own {
			if word == a && wordAt(own, i+1) == b {
				return true
			}
		}
		return false
	}
	for i, shared := range own {
		if d, ok := l.derived[shared]; ok && slices.Contains(theirs, d.base) && !slices.Contains(own, d.base) {
			visit(contrast{d.prefix, boundary})
		}
		for j, word := range theirs {
			if word != shared {
				continue
			}
			if a, b := wordAt(own, i+1), wordAt(theirs, j+1); a != boundary && b != boundary && !adjacent(shared, b) && !adjacent(b, wordAt(theirs, j+2)) {
				visit(contrast{a, b})
			}
			switch a, b := wordAt(own, i-1), wordAt(theirs, j-1); {
			case a == boundary || slices.Contains(theirs, a):
			case b != boundary && !slices.Contains(own, b):
				visit(contrast{a, b})
			case j+1 < len(theirs) || len(own) == 2:
				visit(contrast{a, boundary})
			}
		}
	}
}

// opposition returns the most minimal pairs behind a contrast of two terms that next to no link crosses.
func (v *view) opposition(t, c term) (pairs int32) {
	const rarely = 10
	v.eachContrast(v.texts[t].label, v.texts[c].label, func(x contrast) {
		if r := v.contrasts[x]; rarely*r.below <= r.such {
			pairs = max(pairs, r.such)
		}
	})
	return pairs
}

// minOpposed is the number of minimal pairs from which a contrast rules a parent out. Fewer would be chance.
const minOpposed = 6

// opposed reports whether a term's name says that it is not below a candidate.
func (v *view) opposed(t, c term) bool {
	negated := false
	v.eachContrast(v.texts[t].label, v.texts[c].label, func(x contrast) {
		negated = negated || x[1] == boundary && (v.vocabulary.Shortest[x[0]] == "non" || v.vocabulary.Shortest[x[0]] == "un")
	})
	return negated || v.opposition(t, c) >= minOpposed
}
