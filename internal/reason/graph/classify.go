package graph

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/slice"
)

// A Result holds what is known of one class.
type Result struct {
	// Supers are its proved superclasses, itself included, sorted.
	Supers []owl.ClassID
	Empty  bool
	// Satisfiable says that the class is shown to have a member, and Complete that Supers has all its superclasses.
	Satisfiable, Complete bool
	// Model holds the literals of a member, beyond the universal ones, in two parts. It is there only if the member's
	// successors involve no individual, and the member has no loop and no data restriction.
	Model [2][]rules.Literal
}

// A question is the work on one class.
type question struct {
	*Result
	literal    rules.Literal
	models     []*Node // the first is the class's own
	candidates []owl.ClassID
	tested     []owl.ClassID
	test       *Node
}

// Classify returns a result for each of some classes, where [rules.Top] stands for owl:Thing. Without a solver for
// the ABox it only saturates.
func (g *Graph) Classify(classes []rules.Atom, solve Solver) []Result {
	results, all := make([]Result, len(classes)), make([]question, len(classes))
	for n := 0; n < len(classes) && g.ctx.Err() == nil; n++ {
		g.context(contextKey{classes[n].Literal(), noRole})
	}
	g.saturate()
	universal := g.AppendClasses(nil, g.Universal.Literals)
	var open []*question
	for n, class := range classes {
		x := g.contexts[contextKey{class.Literal(), noRole}]
		if x == nil { // the time ran out
			x = &context{label: []rules.Literal{class.Literal()}}
		}
		if results[n] = (Result{Empty: x.clash, Complete: x.clash}); !x.clash {
			results[n].Supers = g.AppendClasses(slices.Clone(universal), x.label)
			slices.Sort(results[n].Supers)
		}
		if !x.clash && g.ctx.Err() == nil {
			all[n] = question{Result: &results[n], literal: x.literal, test: g.Ask(x.literal)}
			open = append(open, &all[n])
		}
	}
	if solve == nil {
		return results
	}
	asked := slices.Clone(open)
	for len(open) > 0 && !g.stopped {
		g.Solve()
		open = slices.DeleteFunc(open, func(q *question) bool { return !g.advance(q) })
	}
	g.Confirm(solve)
	for _, q := range asked {
		if q.Empty || q.models == nil {
			continue
		}
		own := q.models[0]
		q.Satisfiable = slices.ContainsFunc(q.models, g.Satisfied)
		q.Complete = len(q.candidates) == 0 && !slices.ContainsFunc(q.models, func(n *Node) bool { return !g.Satisfied(n) })
		if g.Independent(own) && !slices.ContainsFunc(slices.Concat(own.base.others, own.others), func(a rules.Atom) bool { return g.Atoms[a].Kind != rules.AtMost }) {
			q.Model = [2][]rules.Literal{own.base.label, own.label}
		}
	}
	return results
}

// advance reads the answer to a question's last test, and reports whether it has made another. The candidates are
// the classes of the first model. They are denied all at once, and after a refutation the most specific one alone.
func (g *Graph) advance(q *question) bool {
	test, negation := q.test, func(c owl.ClassID) rules.Literal { says, _ := g.Negation(c); return says }
	var next []owl.ClassID
	switch {
	case test.Refuted():
		blamed := slices.DeleteFunc(q.tested, func(c owl.ClassID) bool { return !slices.Contains(test.conflict, negation(c)) })
		if len(blamed) == 0 {
			*q.Result = Result{Empty: true, Complete: true}
			return false
		}
		if next = blamed[:1]; len(blamed) == 1 {
			q.Supers = g.AppendClasses(q.Supers, g.saturated(rules.ClassAtom(blamed[0]).Literal()).label)
			q.Supers, next = slice.Set(q.Supers), nil
		}
	case g.stopped:
		return false
	case q.models == nil:
		q.candidates = g.AppendClasses(nil, test.label)
		for _, literals := range [...][]rules.Literal{g.Universal.Literals, test.base.label, test.label} {
			for n := 0; n < len(literals) && g.Lazy != nil; n++ {
				q.candidates = append(q.candidates, g.LazyWith(literals[n])...)
			}
		}
		q.candidates = slice.Set(q.candidates)
		fallthrough
	default:
		if q.models = append(q.models, test); test.gaveUp {
			return false
		}
	}
	q.candidates = slices.DeleteFunc(q.candidates, func(c owl.ClassID) bool {
		says, shows := g.Negation(c)
		_, proved := slices.BinarySearch(q.Supers, c)
		return proved || !test.Refuted() && (g.Holds(test, says) || g.Holds(test, shows))
	})
	if len(q.candidates) == 0 {
		return false
	}
	if next == nil {
		next = q.candidates
		size := func(c owl.ClassID) int { return len(g.saturated(rules.ClassAtom(c).Literal()).label) }
		if plain := slices.DeleteFunc(slices.Clone(next), func(c owl.ClassID) bool { return !negation(c).Negated() }); test.Refuted() && len(plain) > 0 {
			next = []owl.ClassID{slices.MaxFunc(plain, func(c, d owl.ClassID) int { return size(c) - size(d) })}
		}
	}
	q.tested = slices.Clone(next)
	denials := slice.Map(next, negation)
	q.test = g.Ask(q.literal, denials...)
	return true
}
