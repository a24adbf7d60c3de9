package owl

import (
	"cmp"
	"slices"
)

type fact interface {
	TypeFact | LinkFact | ValueFact
	key() factKey
}

// sortFacts sorts by counting on the subject, and keeps the first stated of equal facts.
func sortFacts[F fact](facts []F, individuals int) []F {
	next := make([]int32, individuals+1)
	for _, f := range facts {
		next[f.key().a+1]++
	}
	for i := range individuals {
		next[i+1] += next[i]
	}
	out := make([]F, len(facts))
	for _, f := range facts {
		subject := f.key().a
		out[next[subject]] = f
		next[subject]++
	}
	start := int32(0)
	for _, end := range next[:individuals] {
		if end-start > 1 {
			slices.SortStableFunc(out[start:end], func(f, g F) int {
				x, y := f.key(), g.key()
				return cmp.Or(cmp.Compare(x.b, y.b), cmp.Compare(x.c, y.c))
			})
		}
		start = end
	}
	return slices.CompactFunc(out, func(f, g F) bool { return f.key() == g.key() })
}

// sortStatements merges the statements of one axiom. It is a guess only if all of them are.
func sortStatements(statements []Statement) []Statement {
	type keyed struct {
		text string
		*Statement
	}
	all := make([]keyed, len(statements))
	for i := range statements {
		all[i] = keyed{Text(statements[i].Axiom), &statements[i]}
	}
	slices.SortFunc(all, func(a, b keyed) int {
		if c := cmp.Compare(a.text, b.text); c != 0 {
			return c
		}
		return a.Origin.compare(b.Origin)
	})
	out := make([]Statement, 0, len(all))
	for i, s := range all {
		if i == 0 || s.text != all[i-1].text {
			out = append(out, Statement{s.Axiom, sortAnnotations(s.Annotations), s.Origin})
			continue
		}
		first := &out[len(out)-1]
		guess := first.IsGuess() && s.IsGuess()
		first.Annotations = sortAnnotations(slices.Concat(first.Annotations, s.Annotations))
		if !guess {
			first.Annotations = slices.DeleteFunc(first.Annotations, isGuessMark)
		}
	}
	return out
}

func sortAnnotations(annotations []Annotation) []Annotation {
	if len(annotations) < 2 {
		return annotations
	}
	out := slices.SortedStableFunc(slices.Values(annotations), Annotation.Compare)
	return slices.CompactFunc(out, func(a, b Annotation) bool { return a.Compare(b) == 0 && Text(a) == Text(b) })
}

func sortNotes(notes []Note) []Note {
	slices.SortStableFunc(notes, func(a, b Note) int { return a.Compare(b.Annotation) })
	out := notes[:1]
	for _, n := range notes[1:] {
		if last := &out[len(out)-1]; last.Compare(n.Annotation) == 0 {
			last.Annotations = sortAnnotations(slices.Concat(last.Annotations, n.Annotations))
		} else {
			out = append(out, n)
		}
	}
	return out
}
