package parent

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
)

// A Sign is one piece of evidence for a link, which a curator can check.
type Sign struct {
	Text string
	// Of Such cases like it, Hold have the link. Both are 0 for a sign that is no count.
	Such, Hold int
	strength   float32
}

// Signs returns the evidence for each suggestion, the strongest first: at least one sign, and at most limit.
// render writes classes and properties.
func (m *Model) Signs(ctx context.Context, suggestions []Suggestion, limit int, render func(owl.Object) string) ([][]Sign, error) {
	byTerm := make([][]int, len(m.view.termOf))
	for i, s := range suggestions {
		byTerm[m.view.termOf[s.Class]] = append(byTerm[m.view.termOf[s.Class]], i)
	}
	signs := make([][]Sign, len(suggestions))
	return signs, parallel.Workers(ctx, len(byTerm), func() func(int) {
		w := witness{finder: m.view.newFinder(), o: m.reasoner.Ontology(), render: render}
		return func(t int) {
			if byTerm[t] == nil {
				return
			}
			w.turnTo(term(t))
			w.near = w.byName.nearest(w.term, nearNames)
			for _, i := range byTerm[t] {
				s := suggestions[i]
				if s.Through != s.Parent {
					signs[i] = []Sign{{Text: "follows from the suggested parent " + w.name(term(s.Through))}}
				}
				own := w.testify(term(s.Through))
				signs[i] = append(signs[i], own[:min(len(own), limit-len(signs[i]))]...)
			}
		}
	})
}

// A witness finds the signs for the term in hand.
type witness struct {
	*finder
	o      *owl.Ontology
	render func(owl.Object) string
	near   vector
	signs  []Sign
}

func (w *witness) name(t term) string { return w.render(w.o.Classes.At(owl.ClassID(t))) }

func (w *witness) say(strength float32, hold, such int32, format string, args ...any) {
	w.signs = append(w.signs, Sign{fmt.Sprintf(format, args...), int(such), int(hold), strength})
}

// testify returns signs that are valid until the next call. Weak ones are left out beside strong ones.
func (w *witness) testify(c term) []Sign {
	w.signs = w.signs[:0]
	w.byRewrite(c)
	w.byBridge(c)
	w.byPhrase(c)
	w.byNeighbour(c)
	w.byTrait(c)
	if len(w.signs) == 0 {
		w.say(0, 0, 0, "its name and definition have a cosine of %.2f with the parent's, and its place one of %.2f",
			w.byDefinition.dot(c), w.kernel.Pair(w.term, c))
	}
	slices.SortStableFunc(w.signs, func(a, b Sign) int { return cmp.Compare(b.strength, a.strength) })
	least := w.signs[0].strength / 3
	return slices.DeleteFunc(w.signs, func(s Sign) bool { return s.strength < least })
}

func (w *witness) byRewrite(c term) {
	var best *rewrite
	for _, found := range w.rewritings[w.term] {
		if r := &w.rewrites[found.rewrite]; found.result == c && r.below > 0 && (best == nil || r.rate() > best.rate()) {
			best = r
		}
	}
	if best != nil {
		w.say(0.3+best.rate(), best.below, best.such-1, "like %s under %s (%d of %d pairs whose names differ so have the link)",
			w.name(best.example[0]), w.name(best.example[1]), best.below, best.such-1)
	}
}

func (w *witness) byBridge(c term) {
	var best crossing
	var counts record
	w.crossings(w.term, func(x crossing) {
		if r := w.bridges[x.bridge]; x.result == c && r.rate() > counts.rate() {
			best, counts = x, r
		}
	})
	if counts.below == 0 {
		return
	}
	fact := func(subject string, r role, object string) string {
		if r&1 != 0 {
			subject, object = object, subject
		}
		return subject + " " + w.render(w.o.ObjectProperties.At(owl.ObjectPropertyID(r>>1)).Forward()) + " " + object
	}
	text := fact("it", best.out, w.name(best.x)) + ", and " + fact("the parent", best.back^1, w.name(best.y))
	if best.rise != level {
		text = fact("it", best.out, w.name(best.x)) + ", and " + fact("the parent", best.back^1, "the broader "+w.name(best.y))
	}
	w.say(0.1+counts.rate(), counts.below, counts.such-1, "%s (%d of %d such pairs have the link)", text, counts.below, counts.such-1)
}

func (w *witness) byPhrase(c term) {
	contains := func(texts ...[]token) (found bool) {
		for _, words := range texts {
			w.phrases(words, func(t term, _, _ int) { found = found || t == c })
		}
		return found
	}
	switch own, theirs := &w.texts[w.term], w.texts[c].label; {
	case contains(own.label):
		w.say(0.7, 0, 0, "its name contains a name of the parent")
	case w.covered(theirs, ownLabel) == 1:
		w.say(0.6, 0, 0, "its name has every word of the parent's")
	case contains(own.exact...) || contains(own.loose...):
		w.say(0.55, 0, 0, "a synonym contains a name of the parent")
	case contains(own.definition):
		w.say(0.55, 0, 0, "its definition names the parent")
	case w.covered(theirs, ownLabel|ownSynonym|ownDefinition) == 1:
		w.say(0.35, 0, 0, "its names and definition have every word of the parent's name")
	}
}

func (w *witness) byNeighbour(c term) {
	best := entry{id: noTerm}
	for _, e := range w.near {
		if w.below(e.id, c) && e.weight > best.weight {
			best = e
		}
	}
	for _, child := range spread(w.children[c], maxKin) {
		if cosine := w.byName.dot(child); cosine > max(best.weight, 0.1) {
			best = entry{child, cosine}
		}
	}
	if best.id != noTerm {
		w.say(0.2+0.7*best.weight, 0, 0, "%s, with a like name, is under the parent", w.name(best.id))
	}
}

// byTrait names the word or ancestor whose other holders are most often below the candidate.
func (w *witness) byTrait(c term) {
	var best trait
	var hold, such int32
	for _, e := range w.telling[c] {
		if int(e.id) >= w.words && w.kindOf(e.id) != ancestorTrait || !has(w.traits[w.term], e.id) {
			continue
		}
		self := int32(flag(has(w.traits[c], e.id)))
		if n, all := int32(e.weight)-self, w.holders[e.id]-1-self; share(n, all+2) > share(hold, such+2) {
			best, hold, such = e.id, n, all
		}
	}
	switch strength := share(hold, such+2); {
	case hold == 0:
	case w.kindOf(best) == tokenTrait:
		w.say(strength, hold, such, "%d of %d other classes named with %q are under the parent", hold, such, w.spellings[best])
	default:
		w.say(strength, hold, such, "%d of %d other classes under %s are under the parent", hold, such, w.name(best-trait(len(w.idf))))
	}
}
