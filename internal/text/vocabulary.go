package text

// A Vocabulary numbers words from 0, so that the spellings with one stem share a number.
type Vocabulary[Word ~int32] struct {
	// Stems holds the stem of each word, and Shortest its shortest spelling.
	Stems, Shortest []string

	stem               func(string) string
	bySpelling, byStem map[string]Word
}

// NewVocabulary takes [Singular] where words with one number must mean the same, and [Root] where they need only be related.
func NewVocabulary[Word ~int32](stem func(string) string) *Vocabulary[Word] {
	return &Vocabulary[Word]{stem: stem, bySpelling: map[string]Word{}, byStem: map[string]Word{}}
}

// Add returns the number of a word that [Split] gave.
func (v *Vocabulary[Word]) Add(spelling string) Word {
	word, known := v.bySpelling[spelling]
	if known {
		return word
	}
	stem := v.stem(spelling)
	if word, known = v.byStem[stem]; !known {
		word = Word(len(v.Stems))
		v.byStem[stem], v.Stems, v.Shortest = word, append(v.Stems, stem), append(v.Shortest, spelling)
	} else if len(spelling) < len(v.Shortest[word]) {
		v.Shortest[word] = spelling
	}
	v.bySpelling[spelling] = word
	return word
}

// Find returns the number of a word, if one with its stem was added.
func (v *Vocabulary[Word]) Find(spelling string) (Word, bool) {
	word, known := v.byStem[v.stem(spelling)]
	return word, known
}

// IsFiller reports whether a word adds no meaning to a noun phrase: "apex of the heart" is "heart apex".
func IsFiller(word string) bool { return word == "the" || word == "of" }
