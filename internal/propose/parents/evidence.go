package parents

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/sparse"
)

// How many signs a reason of one line has, and an explanation.
const reasonSigns, explanationSigns = 2, 6

// explain returns at least one sign for each suggestion, the strongest first.
func (m *Model) explain(ctx context.Context, suggestions []Suggestion, all bool) ([]proposal.Evidence, error) {
	limit := reasonSigns
	if all {
		limit = explanationSigns
	}
	byTerm := make([][]int, len(m.view.termOf))
	for i, s := range suggestions {
		byTerm[m.view.termOf[s.Class]] = append(byTerm[m.view.termOf[s.Class]], i)
	}
	evidence := make([]proposal.Evidence, len(suggestions))
	return evidence, parallel.Workers(ctx, len(byTerm), func() func(int) {
		w := explainer{finder: m.view.newFinder(), o: m.reasoner.Ontology()}
		return func(t int) {
			if byTerm[t] == nil {
				return
			}
			w.turnTo(term(t))
			w.near = w.byName.nearest(nearNames, w.comparable)
			for _, i := range byTerm[t] {
				s, e := suggestions[i], &evidence[i]
				if s.Through != s.Parent {
					e.Signs = []*proposal.Sign{{Condition: proposal.Say("follows from the suggested parent %s", w.name(term(s.Through)))}}
				}
				for _, sign := range w.find(term(s.Through)) {
					if len(e.Signs) < limit {
						e.Signs = append(e.Signs, sign.Sign)
					}
				}
			}
		}
	})
}

// An explainer finds the signs for the term in hand.
type explainer struct {
	*finder
	o     *owl.Ontology
	near  vector
	signs []rankedSign
}

// A rankedSign has a strength, about from 0 to 1, which only orders the signs of a reason. It changes no confidence.
type rankedSign struct {
	*proposal.Sign
	strength float32
}

func (w *explainer) name(t term) owl.Class { return w.o.Classes.At(owl.ClassID(t)) }

func (w *explainer) say(strength float32, format string, objects ...owl.Object) {
	w.signs = append(w.signs, rankedSign{&proposal.Sign{Condition: proposal.Say(format, objects...)}, strength})
}

// count adds to the last sign how many other cases have such a link.
func (w *explainer) count(hold, such int32, cases, outcome string) {
	s := w.signs[len(w.signs)-1]
	s.Members, s.Such, s.Cases, s.Outcome = int(hold), int(such), cases, outcome
}

// find returns signs that are valid until the next call. Weak ones are left out beside strong ones.
func (w *explainer) find(c term) []rankedSign {
	w.signs = w.signs[:0]
	w.byRewrite(c)
	w.byPath(c)
	w.byPhrase(c)
	w.byNeighbour(c)
	w.byTrait(c)
	w.byOpeningWords(c)
	if len(w.signs) == 0 {
		w.say(0, "no single piece of evidence stands out, but its words and its ancestors are like the parent's")
	}
	slices.SortStableFunc(w.signs, func(a, b rankedSign) int { return cmp.Compare(b.strength, a.strength) })
	least := w.signs[0].strength / 3
	return slices.DeleteFunc(w.signs, func(s rankedSign) bool { return s.strength < least })
}

func (w *explainer) byRewrite(c term) {
	var best *rewrite
	for _, found := range w.rewritings[w.term] {
		if r := &w.rewrites[found.rewrite]; found.result == c && r.below > 0 && (best == nil || r.rate() > best.rate()) {
			best = r
		}
	}
	if best != nil {
		w.say(0.3+best.rate(), "the two names differ as %s and its parent %s do", w.name(best.example[0]), w.name(best.example[1]))
		w.count(best.below, best.such-1, "such pairs", "are subclass and superclass")
	}
}

func (w *explainer) byPath(c term) {
	var best pathInstance
	var counts record
	w.followPaths(w.term, func(x pathInstance) {
		if r := w.paths[x.path]; x.result == c && r.rate() > counts.rate() {
			best, counts = x, r
		}
	})
	if counts.below == 0 {
		return
	}
	format := "it has %s, and the parent has %s"
	if best.rise != level {
		format += ", which is broader"
	}
	w.say(0.1+counts.rate(), format, edge{best.out, best.x}.expression(w.o), edge{best.back ^ 1, best.y}.expression(w.o))
	w.count(counts.below, counts.such-1, "such pairs", "are subclass and superclass")
}

func (w *explainer) byPhrase(c term) {
	contains := func(texts ...[]token) (found bool) {
		for _, words := range texts {
			w.phrases(words, func(t term, _, _ int) { found = found || t == c })
		}
		return found
	}
	switch own, theirs := &w.texts[w.term], w.texts[c].label; {
	case slices.ContainsFunc(own.mentions, func(m mention) bool { return m.term == c && m.inLabel && w.heads(m) }):
		w.say(0.9, "its name is a name of the parent, with words after it that narrow it")
	case contains(own.label):
		w.say(0.7, "its name contains a name of the parent")
	case w.covered(theirs, ownLabel) == 1:
		w.say(0.6, "its name has every word of the parent's")
	case contains(own.exact...) || contains(own.loose...):
		w.say(0.55, "a synonym contains a name of the parent")
	case contains(own.definition):
		w.say(0.55, "its definition names the parent")
	case w.covered(theirs, ownLabel|ownSynonym|ownDefinition) == 1:
		w.say(0.35, "its names and definition have every word of the parent's name")
	}
}

func (w *explainer) byNeighbour(c term) {
	best := entry{id: noTerm}
	for _, e := range w.near {
		if w.Below(e.id, c) && e.weight > best.weight {
			best = e
		}
	}
	for _, child := range spread(w.Children[c], maxSiblings) {
		if cosine := w.byName.dot(child); cosine > max(best.weight, 0.1) {
			best = entry{child, cosine}
		}
	}
	if best.id != noTerm {
		w.say(0.2+0.7*best.weight, "%s has a similar name and is under the parent", w.name(best.id))
	}
}

func (w *explainer) byOpeningWords(c term) {
	best := entry{noTerm, 0.3}
	for _, child := range spread(w.Children[c], maxSiblings) {
		if cosine := w.byOpening.dot(child); cosine > best.weight {
			best = entry{child, cosine}
		}
	}
	if best.id != noTerm {
		w.say(0.6*best.weight, "its definition begins like that of %s, which is under the parent", w.name(best.id))
	}
}

// byTrait names the word or ancestor whose other holders are most often below the candidate.
func (w *explainer) byTrait(c term) {
	var best trait
	var hold, such int32
	for _, e := range w.telling[c] {
		if int(e.id) >= w.words && w.kindOf(e.id) != ancestorTrait || !sparse.Has(w.traits[w.term], e.id) {
			continue
		}
		if 2*int(w.holders[e.id]) > len(w.live) { // what most classes have says nothing of this one
			continue
		}
		self := int32(fit.Flag(sparse.Has(w.traits[c], e.id)))
		if n, all := int32(e.weight)-self, w.holders[e.id]-1-self; share(n, all+2) > share(hold, such+2) {
			best, hold, such = e.id, n, all
		}
	}
	switch strength := share(hold, such+2); {
	case hold == 0:
		return
	case w.kindOf(best) == tokenTrait:
		w.say(strength, "its name has the word %s", owl.String(w.vocabulary.Shortest[best]))
	default:
		w.say(strength, "it is under %s", w.name(best-trait(len(w.idf))))
	}
	w.count(hold, such, "other such classes", "are under the parent")
}
