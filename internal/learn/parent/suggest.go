package parent

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Suggestion is a guess at a link.
type Suggestion struct {
	Link
	// Confidence is the chance that Through is a direct parent that the class lacks.
	Confidence float64
	// Through is Parent, or else the suggested parent that Parent is above.
	Through owl.ClassID
}

// A Filter says which suggestions are wanted.
type Filter struct {
	MinConfidence float64
	// Top, unless 0, bounds the suggestions for each class.
	Top int
	// Implied also lists the unproved superclasses of what is suggested.
	Implied bool
	// Subject, unless nil, chooses the classes to find parents for.
	Subject func(owl.ClassID) bool
	// Withheld, unless nil, is told how many suggestions did not fit with the more confident ones, if any.
	Withheld func(n int)
	Progress learn.Progress
}

const (
	// usualTop bounds the parents of a class where the filter does not.
	usualTop = 10
	// probable is the confidence from which a suggestion hides those that follow from it.
	probable = 0.5
)

func mostConfidentFirst(a, b Suggestion) int {
	return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(a.Class, b.Class), cmp.Compare(a.Parent, b.Parent))
}

// Suggest returns unproved links, most confident first. All together they make no class empty, no two classes
// equivalent, and no contradiction.
func (m *Model) Suggest(ctx context.Context, filter Filter) ([]Suggestion, error) {
	h, err := m.reasoner.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	scored, err := m.score(ctx, h, filter)
	if err != nil {
		return nil, err
	}
	found, err := admit(ctx, m.reasoner, m.options.Reasoning, scored)
	if err != nil {
		return nil, err
	}
	if n := len(scored) - len(found); n > 0 && filter.Withheld != nil {
		filter.Withheld(n)
	}
	if filter.Implied {
		found = m.withImplied(h, found)
	} else if found, err = m.mostSpecific(ctx, found); err != nil {
		return nil, err
	}
	counts := map[owl.ClassID]int{}
	return slices.DeleteFunc(found, func(s Suggestion) bool {
		counts[s.Class]++
		return filter.Top > 0 && counts[s.Class] > filter.Top
	}), nil
}

// open reports whether a link is neither proved nor refused, and does not close a cycle on its own.
func (m *Model) open(h *reason.Hierarchy, l Link) bool {
	return !h.Subsumes(l.Parent, l.Class) && !h.Subsumes(l.Class, l.Parent) && !h.Undecided(l.Class) && !m.rejected[l]
}

func (m *Model) score(ctx context.Context, h *reason.Hierarchy, filter Filter) ([]Suggestion, error) {
	subjects := m.subjects(filter.Subject)
	limit := usualTop
	if filter.Top > 0 {
		limit = filter.Top + 2 // some may not be admitted
	}
	found, tick := make([][]Suggestion, len(subjects)), filter.Progress.Counter(len(subjects))
	err := parallel.Workers(ctx, len(subjects), func() func(int) {
		f, p := m.view.newFinder(), &fit.Pass{}
		var own []Suggestion
		return func(i int) {
			s := f.shortlist(m.view.termOf[subjects[i]], m.quick)
			own = own[:0]
			for j, confidence := range m.confidences(p, s) {
				if l := (Link{subjects[i], owl.ClassID(s.candidates[j])}); confidence >= filter.MinConfidence && m.open(h, l) {
					own = append(own, Suggestion{l, confidence, l.Parent})
				}
			}
			slices.SortFunc(own, mostConfidentFirst)
			found[i] = slices.Clone(own[:min(len(own), limit)])
			tick()
		}
	})
	all := slices.Concat(found...)
	slices.SortFunc(all, mostConfidentFirst)
	return all, err
}

// subjects returns the first wanted class of each term.
func (m *Model) subjects(wanted func(owl.ClassID) bool) (classes []owl.ClassID) {
	done := make([]bool, len(m.view.termOf))
	for c, t := range m.view.termOf {
		if t != noTerm && !done[t] && (wanted == nil || wanted(owl.ClassID(c))) {
			classes, done[t] = append(classes, owl.ClassID(c)), true
		}
	}
	return classes
}

// mostSpecific drops what follows from other, probable suggestions.
func (m *Model) mostSpecific(ctx context.Context, found []Suggestion) ([]Suggestion, error) {
	parents := slices.Clone(m.view.parents)
	for _, s := range found {
		if t := m.view.termOf[s.Class]; s.Confidence >= probable {
			parents[t] = append(slices.Clip(parents[t]), term(s.Parent))
		}
	}
	g, err := newTaxonomy(ctx, parents)
	return slices.DeleteFunc(found, func(s Suggestion) bool {
		return slices.ContainsFunc(parents[m.view.termOf[s.Class]], func(p term) bool { return g.below(p, term(s.Parent)) })
	}), err
}

// withImplied gives each unproved ancestor of a suggested parent the confidence of the best below it.
func (m *Model) withImplied(h *reason.Hierarchy, found []Suggestion) (all []Suggestion) {
	done := map[Link]bool{}
	for _, s := range found {
		for _, a := range append([]term{term(s.Parent)}, m.view.ancestors[s.Parent]...) {
			if l := (Link{s.Class, owl.ClassID(a)}); !done[l] && m.open(h, l) {
				all, done[l] = append(all, Suggestion{l, s.Confidence, s.Parent}), true
			}
		}
	}
	return all
}

// Guess scores one link, as a parent or as an ancestor of one, if anything speaks for it.
func (m *Model) Guess(ctx context.Context, l Link) (best Suggestion, ok bool, err error) {
	h, err := m.reasoner.Hierarchy(ctx)
	if err != nil {
		return best, false, err
	}
	found, err := m.score(ctx, h, Filter{Top: listed, Subject: func(c owl.ClassID) bool { return c == l.Class }})
	for _, s := range found {
		if h.Subsumes(l.Parent, s.Parent) && (!ok || s.Parent == l.Parent && s.Confidence >= probable) {
			best, ok = Suggestion{l, s.Confidence, s.Parent}, true
		}
	}
	return best, ok, err
}
