package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Guess is a link with the probability that it is missing.
type Guess struct {
	Link
	Confidence float64
	// Rule is the most confident one that fires, or has no cases.
	Rule Rule
}

// Questions returns those worth asking, from the subject, of the roles that are wanted.
func (m *Model) Questions(wanted func(Role) bool) []Question {
	return m.questions(func(r Role) bool { return !r.Backward() && wanted(r) })
}

// A Filter says which answers are wanted.
type Filter struct {
	MinConfidence float64
	// Top, unless 0, bounds the answers to each question.
	Top int
	// Allowed leaves out the links that cannot be stated.
	Allowed  func(Link) bool
	Progress parallel.Progress
}

// Answer returns the answers to each question that are neither stated nor follow without search, best first.
func (m *Model) Answer(ctx context.Context, questions []Question, filter Filter) ([][]Guess, error) {
	answers, order := make([][]Guess, len(questions)), make([]int, len(questions))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return questions[a].compare(questions[b]) })
	advance := filter.Progress.Counter(len(questions))
	return answers, parallel.Workers(ctx, len(questions), func() func(int) {
		s := m.newSearch()
		var list shortlist
		var pass fit.Pass
		var scores []float64
		return func(i int) {
			defer advance()
			q := questions[order[i]]
			if m.rankers == nil || m.usage[q.Role].links == 0 || deadline.Passed(ctx) {
				return
			}
			proved := m.proved(q)
			s.ask(q)
			s.summarise(func(n Node) bool { return sparse.Has(proved, n) })
			s.shortlist(&list, filter.Top)
			var guesses []Guess
			scores = m.score(scores, &pass, q, &list)
			for at, score := range scores {
				l := Link{q.From, q.Role, list.nodes[at]}
				if p := probability(m.calibration, score); p >= filter.MinConfidence && filter.Allowed(l) {
					guesses = append(guesses, Guess{l, p, s.found.at(l.To).best})
				}
			}
			slices.SortStableFunc(guesses, func(a, b Guess) int { return cmp.Compare(b.Confidence, a.Confidence) })
			if filter.Top > 0 && len(guesses) > filter.Top {
				guesses = slices.Clone(guesses[:filter.Top])
			}
			answers[order[i]] = guesses
		}
	})
}

// Answered reports whether a question has an answer that is stated or follows without search.
func (m *Model) Answered(q Question) bool {
	return len(m.to(q.From, q.Role)) > 0 || len(m.proved(q)) > 0
}

// Implied returns the roles that each link of one is a link of, itself included.
func (m *Model) Implied(r Role) []Role { return m.implied[r] }

// Rules returns the most confident rules that fire for a link, at most so many of each sort.
func (v *view) Rules(l Link, each int) (rules []Rule) {
	s := v.newSearch()
	s.trace = func(n Node, rule Rule) {
		if n == l.To && rule.Right > 0 {
			rules = append(rules, rule)
		}
	}
	s.ask(l.question())
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(b.merit(), a.merit()) })
	var taken [ruleSorts]int
	return slices.DeleteFunc(rules, func(r Rule) bool { taken[r.sort]++; return taken[r.sort] > each })
}

// A Reading is a rule in the ontology's terms.
type Reading struct {
	// Path, for a path rule, leads from the subject to the object.
	Path []Step
	// The other rules say that what meets a Condition is in a Class. About is the end of the link that meets it.
	About            owl.Individual
	Condition, Class owl.ClassExpression
	// Facts are the statements that make the rule fire.
	Facts []owl.Axiom
}

// A Step follows an object or data property, or rdf:type if that is nil.
type Step struct {
	Property owl.Object
	Inverse  bool
}

// Read returns a rule that fires for a link. It reports false for one about a data value, which OWL cannot say.
func (d *Data) Read(l Link, rule Rule) (r Reading, ok bool) {
	if rule.sort == byPath {
		path, at := make([]Link, rule.body.n), l.From
		for i, role := range rule.body.roles() {
			path[i], at = Link{at, role, rule.nodes[i]}, rule.nodes[i]
		}
		if l.Role.Backward() {
			slices.Reverse(path)
		}
		for _, step := range path {
			if l.Role.Backward() {
				step = step.Reversed()
			}
			r.Path, r.Facts = append(r.Path, Step{d.Property(step.Forward().Role), step.Role.Backward()}), append(r.Facts, d.Axiom(step))
		}
		return r, rule.Right > 0
	}
	if rule.sort == byObject {
		l = l.Reversed()
	}
	if l.From >= d.firstClass() || rule.Right == 0 {
		return r, false
	}
	met := Link{l.From, rule.body.steps[0], rule.nodes[0]}
	return Reading{nil, d.Individual(l.From), d.Class(met.Role, met.To), d.Class(l.Role, l.To), []owl.Axiom{d.Axiom(met)}}, true
}

// Uses returns how many of the links of a link's property have the end that was asked for, and how many there are.
func (g *graph) Uses(l Link) (uses, links int) {
	return len(g.to(l.To, l.Role.Inverse())), g.usage[l.Role].links
}
