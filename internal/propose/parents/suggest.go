package parents

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/proposal"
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

const (
	// usualTop bounds the parents of a class where the filter does not.
	usualTop = 10
	// probable is the confidence from which a suggestion hides those that follow from it.
	probable = 0.5
)

func mostConfidentFirst(a, b Suggestion) int {
	return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(a.Class, b.Class), cmp.Compare(a.Parent, b.Parent))
}

// Score returns unproved links, each with its chance to be a direct parent that the class lacks.
func (m *Model) Score(ctx context.Context, request proposal.Request) (*proposal.Scores, error) {
	o := m.reasoner.Ontology()
	h, err := m.reasoner.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	named := map[owl.IRI]bool{}
	for _, name := range request.Classes {
		e, err := o.Resolve(name, owl.ClassKind)
		if err != nil {
			return nil, err
		} else if !o.Classes.Has(owl.Class(e.IRI)) || !request.Subject(e.IRI) {
			return nil, fmt.Errorf("no parent is proposed for %s: it is built in, obsolete, imported or not among the chosen terms", name)
		}
		named[e.IRI] = true
	}
	subjects := m.subjects(func(c owl.ClassID) bool {
		iri := owl.IRI(o.Classes.At(c))
		return (named[iri] || len(named) == 0 && (len(m.in.Only) > 0 || !m.view.foreign[c])) && request.Subject(iri)
	})
	if len(named)+len(m.in.Only) == 0 && slices.Contains(m.view.foreign, true) {
		m.once.Do(func() {
			m.in.Noticef("no parents are proposed for the terms that were copied from other OBO ontologies, unless they are chosen")
		})
	}
	found, err := m.score(ctx, h, subjects, request)
	candidates := func(all []Suggestion) (listed []proposal.Candidate) {
		for _, s := range all {
			listed = append(listed, proposal.Candidate{Change: proposal.Adding(s.Axiom(o)), Confidence: s.Confidence, Ref: int(s.Through)})
		}
		return listed
	}
	suggestions := func(listed []proposal.Candidate) (all []Suggestion) {
		for _, c := range listed {
			l, _ := Stated(o, c.Axiom())
			all = append(all, Suggestion{l, c.Confidence, owl.ClassID(c.Ref)})
		}
		return all
	}
	return &proposal.Scores{
		Candidates: candidates(found),
		Narrow: func(ctx context.Context, admitted []proposal.Candidate) ([]proposal.Candidate, error) {
			if request.Implied {
				return candidates(m.withImplied(h, suggestions(admitted))), nil
			}
			return candidates(m.mostSpecific(suggestions(admitted))), nil
		},
		Explain: func(ctx context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
			return m.explain(ctx, suggestions(listed), all)
		},
	}, err
}

// open reports whether a link is not proved, and does not close a cycle on its own.
func (m *Model) open(h *reason.Hierarchy, l Link) bool {
	return !h.Subsumes(l.Parent, l.Class) && !h.Subsumes(l.Class, l.Parent) && !h.Undecided(l.Class)
}

func (m *Model) score(ctx context.Context, h *reason.Hierarchy, subjects []owl.ClassID, request proposal.Request) ([]Suggestion, error) {
	limit := usualTop
	if request.Top > 0 {
		limit = request.Top + 2 // some may not be admitted
	}
	needed := slices.DeleteFunc([]bool{false, true}, func(isNew bool) bool {
		return !slices.ContainsFunc(subjects, func(c owl.ClassID) bool { return m.view.Isolated(m.view.termOf[c]) == isNew })
	})
	rankers, training := map[bool]*ranker{}, deadline.Share(ctx, trainingShare)
	for n, isNew := range needed {
		if n > 0 && rankers[false] != nil && deadline.Passed(training) {
			break
		}
		r, err := m.rankerOf(deadline.Share(training, 1/float64(len(needed)-n)), isNew)
		if err != nil {
			return nil, err
		}
		rankers[isNew] = r
	}
	if len(subjects) > 0 && rankers[false] == nil && rankers[true] == nil {
		return nil, errTooFewLinks
	}
	places := m.view.treeOrder()
	slices.SortFunc(subjects, func(a, b owl.ClassID) int { return places[m.view.termOf[a]] - places[m.view.termOf[b]] })
	scoring := deadline.Share(ctx, scoringShare)
	found, tick := make([][]Suggestion, len(subjects)), m.in.Stage("scoring").Counter(len(subjects))
	err := parallel.Workers(ctx, len(subjects), func() func(int) {
		f, p := m.view.newFinder(), &fit.Pass{}
		var own []Suggestion
		return func(i int) {
			t := m.view.termOf[subjects[i]]
			r := rankers[m.view.Isolated(t)]
			if tick(); r == nil || i >= alwaysDone && deadline.Passed(scoring) {
				return
			}
			s := f.shortlist(t, r.quick)
			own = own[:0]
			for j, confidence := range r.confidences(p, s) {
				if m.view.Isolated(t) {
					confidence *= m.lacksParent
				}
				l := Link{subjects[i], owl.ClassID(s.candidates[j])}
				if confidence >= request.MinConfidence && m.open(h, l) && !m.view.opposed(t, s.candidates[j]) {
					own = append(own, Suggestion{l, confidence, l.Parent})
				}
			}
			slices.SortFunc(own, mostConfidentFirst)
			found[i] = slices.Clone(own[:min(len(own), limit)])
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
		if t != noTerm && !done[t] && wanted(owl.ClassID(c)) {
			classes, done[t] = append(classes, owl.ClassID(c)), true
		}
	}
	return classes
}

// mostSpecific drops each link that follows from the probable ones of its class or of an ancestor.
func (m *Model) mostSpecific(found []Suggestion) []Suggestion {
	gained := map[term][]term{}
	for _, s := range found {
		if t := m.view.termOf[s.Class]; s.Confidence >= probable {
			gained[t] = append(gained[t], term(s.Parent))
		}
	}
	leadsTo := func(from, to term) bool { return from == to || m.view.Below(from, to) }
	return slices.DeleteFunc(found, func(s Suggestion) bool {
		t, parent := m.view.termOf[s.Class], term(s.Parent)
		return slices.ContainsFunc(gained[t], func(p term) bool { return m.view.Below(p, parent) }) ||
			slices.ContainsFunc(m.view.Ancestors[t], func(a term) bool {
				return slices.ContainsFunc(gained[a], func(p term) bool { return leadsTo(p, parent) })
			})
	})
}

// withImplied gives each unproved ancestor of a suggested parent the confidence of the best below it.
func (m *Model) withImplied(h *reason.Hierarchy, found []Suggestion) (all []Suggestion) {
	done := map[Link]bool{}
	for _, s := range found {
		if s.Confidence >= probable { // its own reason is the better one
			all, done[s.Link] = append(all, s), true
		}
	}
	for _, s := range found {
		for _, a := range append([]term{term(s.Parent)}, m.view.Ancestors[s.Parent]...) {
			if l := (Link{s.Class, owl.ClassID(a)}); !done[l] && m.open(h, l) {
				all, done[l] = append(all, Suggestion{l, s.Confidence, s.Parent}), true
			}
		}
	}
	slices.SortFunc(all, mostConfidentFirst)
	return all
}
