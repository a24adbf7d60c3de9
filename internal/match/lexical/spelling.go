package lexical

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/text"
)

const (
	minSpelling = 4  // shorter words that differ in a letter are different words
	maxSpelling = 40 // bytes
	// spellingWindow is how many words with the same start, or the same letters but one, each is compared with.
	spellingWindow = 8
	sameRoot       = 0.8 // the similarity of words with one stem by Porter's rules
)

func ordered(a, b Word) [2]Word { return [2]Word{min(a, b), max(a, b)} }

// spellings finds the pairs of words that differ in one letter or in their endings.
func (l *Lexicon) spellings() map[[2]Word]float32 {
	type form struct {
		text string
		word Word
	}
	var whole, cut, roots []form
	for id, w := range l.words {
		if utf8.RuneCountInString(w.text) < minSpelling || len(w.text) > maxSpelling || text.IsNumber(w.text) {
			continue
		}
		whole, cut = append(whole, form{w.text, Word(id)}), append(cut, form{w.text, Word(id)})
		roots = append(roots, form{text.Root(w.text), Word(id)})
		for i, r := range w.text {
			cut = append(cut, form{w.text[:i] + w.text[i+utf8.RuneLen(r):], Word(id)})
		}
	}
	found := map[[2]Word]float32{}
	scan := func(forms []form, similarity func(a, b form) float32) {
		slices.SortFunc(forms, func(a, b form) int { return cmp.Or(cmp.Compare(a.text, b.text), cmp.Compare(a.word, b.word)) })
		for i, a := range forms {
			for _, b := range forms[i+1 : min(len(forms), i+1+spellingWindow)] {
				if s, pair := similarity(a, b), ordered(a.word, b.word); s > 0 && a.word != b.word {
					found[pair] = max(found[pair], s)
				}
			}
		}
	}
	scan(whole, func(a, b form) float32 { return sameStart([]rune(a.text), []rune(b.text)) })
	scan(roots, func(a, b form) float32 {
		if a.text != b.text {
			return 0
		}
		return sameRoot
	})
	scan(cut, func(a, b form) float32 {
		if a.text != b.text {
			return 0
		}
		n := max(utf8.RuneCountInString(l.words[a.word].text), utf8.RuneCountInString(l.words[b.word].text))
		if n <= minSpelling {
			return 0
		}
		return 1 - 1/float32(n)
	})
	return found
}

// sameStart is the share of two words that their common start makes up, if the rest could be endings.
func sameStart(a, b []rune) float32 {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	if n < minSpelling || min(len(a), len(b))-n > 2 || max(len(a), len(b))-n > 4 {
		return 0
	}
	return 2 * float32(n) / float32(len(a)+len(b))
}
