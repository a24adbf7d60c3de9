package parents

import (
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
)

// A mention is the name of a term within the label or definition of another.
type mention struct {
	term     term
	from, to uint8
	// cue holds the words before and after it.
	cue     [2]token
	inLabel bool
	// whole says that no longer mention holds it.
	whole bool
	// literal says that it is the label, with its words in order.
	literal bool
}

func (l *lexicon) findMentions(t term) (all []mention) {
	for i, words := range [][]token{l.texts[t].label, l.texts[t].definition} {
		var found []mention
		l.phrases(words, func(other term, from, to int) {
			if other != t || i > 0 {
				found = append(found, mention{other, uint8(from), uint8(to), [2]token{wordAt(words, from-1), wordAt(words, to)}, i == 0, true, slices.Equal(words[from:to], l.texts[other].label)})
			}
		})
		for _, m := range found {
			m.whole = !slices.ContainsFunc(found, func(longer mention) bool {
				return longer.from <= m.from && longer.to >= m.to && longer.to-longer.from > m.to-m.from
			})
			if m.term != t {
				all = append(all, m)
			}
		}
	}
	return all
}

// A cue is the words around a mention, such as "a" and "that". Either may be left open.
type cue struct {
	before, after token
	inLabel       bool
}

const anyWord token = -2

// cues say how often a whole mention with each cue names an ancestor.
type cues map[cue]record

func (m mention) cues() [3]cue {
	return [3]cue{{m.cue[0], anyWord, m.inLabel}, {anyWord, m.cue[1], m.inLabel}, {m.cue[0], m.cue[1], m.inLabel}}
}

// maxCued bounds the terms on which cues are counted.
const maxCued = 8000

func (v *view) countCues() {
	v.cues = cues{}
	for _, t := range spread(v.live, maxCued) {
		for _, m := range v.texts[t].mentions {
			if !m.whole || len(v.Parents[t]) == 0 {
				continue
			}
			for _, c := range m.cues() {
				r := v.cues[c]
				r.add(v.Taxonomy, t, m.term)
				v.cues[c] = r
			}
		}
	}
}

// cueRate estimates how often a mention with these words around it names an ancestor. Counts for both words together
// are drawn towards the product of the rates for each.
func (v *view) cueRate(m mention) float32 {
	const prior = 3
	c := m.cues()
	before, after, both := v.cues[c[0]], v.cues[c[1]], v.cues[c[2]]
	apart := share(before.below, before.such+1) * share(after.below, after.such+1)
	return (float32(both.below) + prior*sqrt(apart)) / float32(both.such+prior)
}

// findMentioned makes candidates of the terms that are mentioned, and of those next to the likeliest genus in the label
// and in the definition.
func (f *finder) findMentioned() {
	own := &f.texts[f.term]
	// A synonym is a weaker sign than a label, and a mention counts half at this many words into a definition.
	const inexact, halfway = 0.8, 12
	var best [2]float32
	f.genus = [2]term{noTerm, noTerm}
	for _, m := range own.mentions {
		if !f.comparable(m.term) {
			continue
		}
		r, rate, place := f.row(m.term), f.cueRate(m)*(1+fit.Flag(m.whole))/2, int(fit.Flag(m.inLabel))
		r.raise(literalMention, fit.Flag(m.literal))
		if !m.literal {
			rate *= inexact
		}
		if m.inLabel {
			r[inLabel] = 1
			r.raise(endsLabel, fit.Flag(m.cue[1] == boundary))
			r.raise(wholeInLabel, fit.Flag(m.whole))
			r.raise(labelCue, rate)
			r.raise(headsLabel, fit.Flag(f.heads(m)))
		} else {
			r[inDefinition] = 1
			r.raise(earlyInDefinition, share(3, 3+int(m.from)))
			r.raise(wholeInDefinition, fit.Flag(m.whole))
			r.raise(definitionCue, rate)
			rate *= share(halfway, halfway+int(m.from))
		}
		if rate > best[place] {
			best[place], f.genus[place] = rate, m.term
		}
	}
	f.genusRate = best
	for _, genus := range f.genus {
		if genus != noTerm {
			for _, near := range slices.Concat(spread(f.Children[genus], maxSiblings), f.Parents[genus]) {
				f.row(near)
			}
		}
	}
	for _, synonym := range slices.Concat(own.exact, own.loose) {
		f.phrases(synonym, func(c term, from, to int) { f.row(c).raise(inSynonym, share(to-from, len(synonym))) })
	}
}

// heads reports whether a mention in the label is its head, which the rest only qualifies: "imaging assay" in "imaging
// assay measuring cell growth", but not "protocol" in "protocol testing objective". The last words of the ancestors' labels
// say which noun names the kind of thing that the term is.
func (f *finder) heads(m mention) (found bool) {
	const leastAfter = 3 // words: fewer mostly make a compound noun, as in "cell cycle checkpoint"
	last := func(t term) token { return wordAt(f.texts[t].label, len(f.texts[t].label)-1) }
	// A synonym of several words is often broader than its term, whatever its scope says. One of a single word is an abbreviation.
	if m.from > 0 || len(f.texts[f.term].label)-int(m.to) < leastAfter || !m.whole || !m.literal && m.to > 1 || last(m.term) == last(f.term) {
		return false
	}
	for _, a := range f.Ancestors[f.term] {
		homonym := f.texts[a].key == f.texts[m.term].key
		if homonym || last(a) == last(f.term) && !slices.Contains(f.texts[a].label, last(m.term)) {
			return false
		}
		found = found || last(a) == last(m.term)
	}
	return found
}

func (f *finder) compareGenus(c term, r *row) {
	for i, genus := range f.genus {
		switch at := definitionGenus + i*genusFeatures; {
		case genus == noTerm:
		case c == genus:
			r[at] = f.genusRate[i]
		case f.Below(c, genus):
			r[at+1] = f.genusRate[i]
		case f.Below(genus, c):
			r[at+2] = f.genusRate[i]
		default:
			r[at+3] = f.genusRate[i]
		}
	}
}
