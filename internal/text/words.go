// Package text reads the names and definitions of terms, and splits them into words.
package text

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/ontokern/ontokern/internal/slice"
)

// maxWords bounds what is read of one text, so that an essay costs no more than a definition.
const maxWords = 64

type script uint8

const (
	separator script = iota
	lower            // also letters without case
	upper
	digit
	unspaced // of a script that puts no space between words
	sign     // a word of its own, as in "CD4+" and "5'"
)

func scriptOf(r rune) script {
	switch {
	case r > 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar), r == 'ー':
		return unspaced
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r), unicode.IsMark(r):
		return lower
	case unicode.IsDigit(r):
		return digit
	case r == '+':
		return sign
	}
	return separator
}

// Split returns the words of a name in lower case and without accents. Words end at punctuation, at
// changes of case and between letters and digits. Scripts without spaces give overlapping pairs of characters.
func Split(name string) []string {
	if strings.IndexFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) >= 0 {
		name = norm.NFC.String(strings.Map(withoutAccent, norm.NFKD.String(name)))
	}
	runes := []rune(possessives.Replace(name))
	var words []string
	for start := 0; start < len(runes) && len(words) < maxWords; {
		end := wordEnd(runes, start)
		switch kind := scriptOf(runes[start]); {
		case kind == unspaced && end-start > 1:
			for i := start; i+1 < end; i++ {
				words = append(words, string(runes[i:i+2]))
			}
		case kind != separator:
			words = append(words, fold(string(runes[start:end])))
		}
		start = end
	}
	return words[:min(len(words), maxWords)]
}

var possessives = strings.NewReplacer("'s ", " ", "’s ", " ", "'s_", " ", "_s_", " ")

func withoutAccent(r rune) rune {
	if r >= 0x300 && r <= 0x36f {
		return -1
	}
	return r
}

func fold(word string) string {
	if strings.IndexFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) < 0 {
		return strings.ToLower(word)
	}
	return cases.Fold().String(word)
}

func wordEnd(runes []rune, start int) int {
	at := func(i int) script {
		if i < len(runes) {
			return scriptOf(runes[i])
		}
		return separator
	}
	kind, end := at(start), start+1
	if kind == upper && at(end) == lower {
		kind = lower
	}
	for kind != sign && end < len(runes) && at(end) == kind {
		end++
	}
	switch {
	case kind == upper && at(end) == lower && runes[end] == 's' && at(end+1) != lower: // "RNAs"
		end++
	case kind == upper && at(end) == lower: // "MRIScan"
		end--
	case kind == digit && at(end+2) != lower && slices.Contains([]string{"st", "nd", "rd", "th"}, string(runes[end:min(end+2, len(runes))])):
		end += 2
	}
	return end
}

// Letters yields the runs of letters of a text, in lower case. A run also ends where a capital follows a small letter.
// Unlike [Split] it drops digits and keeps accents. Stored models hold such words, so these rules cannot change.
func Letters(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, last := -1, ' '
		for i, r := range text {
			part := unicode.IsLetter(r) || start >= 0 && unicode.IsMark(r)
			if start >= 0 && (!part || unicode.IsLower(last) && unicode.IsUpper(r)) {
				if !yield(strings.ToLower(text[start:i])) {
					return
				}
				start = -1
			}
			if part && start < 0 {
				start = i
			}
			last = r
		}
		if start >= 0 {
			yield(strings.ToLower(text[start:]))
		}
	}
}

// IsSerial reports whether the end of an IRI is a number or code, such as C0001, GO_0008150 or a UUID, and so no name.
func IsSerial(local string) bool {
	digits, letters, longest, numbers := 0, 0, 0, 0
	for _, word := range Split(local) {
		if n := len([]rune(word)); n >= 3 && word[0] == '0' {
			return true
		} else if IsNumber(word) {
			digits, longest, numbers = digits+n, max(longest, n), numbers+1
		} else {
			letters += n
		}
	}
	return letters == 0 || digits > 0 && (letters == 1 || longest >= 3 && letters <= 2*digits || numbers > 3 && letters <= 2*digits)
}

// IsNumber reports whether a word starts with a digit.
func IsNumber(word string) bool { return word != "" && word[0] >= '0' && word[0] <= '9' }

// numerals holds the ways to write the first numbers in English.
var numerals = func() map[string]string {
	all := map[string]string{}
	for _, row := range []string{
		"first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth",
		"one two three four five six seven eight nine ten eleven twelve thirteen",
		"i ii iii iv v vi vii viii ix x xi xii xiii",
	} {
		for i, word := range strings.Fields(row) {
			all[word] = strconv.Itoa(i + 1)
		}
	}
	return all
}()

// number returns a word that counts, such as "02", "2nd", "second" or "II", in digits.
func number(word string) (string, bool) {
	if IsNumber(word) {
		word = strings.TrimRight(word, "stndrh")
		return strings.TrimLeft(word[:len(word)-1], "0") + word[len(word)-1:], true
	}
	digits, ok := numerals[word]
	return digits, ok
}

// Singular returns a word without a plural's ending, and a number in digits. Words that it makes equal mean the same.
func Singular(word string) string {
	if digits, ok := number(word); ok {
		return digits
	}
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
	}
	switch {
	case len(word) <= 3 || ends("ss", "us", "is"):
		return word
	case ends("ies") && len(word) > 4:
		return word[:len(word)-3] + "y"
	case ends("sses", "ches", "shes", "xes"):
		return word[:len(word)-2]
	}
	return strings.TrimSuffix(word, "s")
}

// Root returns what a word shares with its relatives, such as "review" for "reviewers", by Porter's rules.
func Root(word string) string { return english.Stem(Singular(word), false) }

// Trigrams appends the runs of three bytes within each word, and returns them sorted and without repeats. If padded, a
// space counts before and after each word, so that its start and end weigh more and a short word has runs too.
func Trigrams(grams []uint32, words string, padded bool) []uint32 {
	for word := range strings.SplitSeq(words, " ") {
		gram := uint32(' ')
		for i := range len(word) {
			if gram = (gram<<8 | uint32(word[i])) & 0xffffff; i > 1 || i == 1 && padded {
				grams = append(grams, gram)
			}
		}
		if padded && word != "" {
			grams = append(grams, (gram<<8|' ')&0xffffff)
		}
	}
	return slice.Set(grams)
}
