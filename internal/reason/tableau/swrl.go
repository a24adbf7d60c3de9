package tableau

import (
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// Rules join the individuals that have their triggers, as keys do. A rule is tried around each such individual as it
// comes, which finds most conflicts early, and on all of them whenever the model is otherwise complete.

// joinCost is about how many visits to a learned clause take as long as one step of a join.
const joinCost = 4

// A join matches the body of one rule.
type join struct {
	*Tableau
	rule        *rules.SafeRule
	individuals []*node
	values      []datatype.Value
	causes      []fact
	candidates  map[rules.Atom][]*node
	// unsettled are pairs that the rule needs to differ, and that may yet be one.
	unsettled [][2]*node
}

func (t *Tableau) newJoin(rule *rules.SafeRule) *join {
	j := &join{Tableau: t, rule: rule, individuals: make([]*node, len(rule.Triggers)), values: make([]datatype.Value, len(rule.Constants))}
	for n, v := range rule.Constants {
		if v != nil {
			j.values[n] = *v
		}
	}
	return j
}

// applyRuleAt tries a rule with one term bound, unless that takes a scan of all individuals.
func (t *Tableau) applyRuleAt(n *node, trigger rules.Atom) {
	rule := &t.rules.SafeRules[t.rules.Atoms[trigger].N]
	term := slices.Index(rule.Triggers, trigger)
	if !slices.ContainsFunc(rule.Plans[term], func(s rules.Step) bool { return s.Operation == rules.AnyIndividual }) {
		t.newJoin(rule).reach(rules.Step{Y: term, Binds: true}, n, rule.Plans[term])
	}
}

// applyRules draws the conclusions that are missing, and reports whether it has changed anything. In the model two
// nodes are two things, so where a rule asks whether they differ, that must be assumed or refuted.
func (t *Tableau) applyRules() bool {
	before := len(t.trail)
	var unsettled [][2]*node
	for n := range t.rules.SafeRules {
		j := t.newJoin(&t.rules.SafeRules[n])
		j.match(append([]rules.Step{{Operation: rules.AnyIndividual, Binds: true}}, j.rule.Plans[0]...))
		unsettled = append(unsettled, j.unsettled...)
	}
	if len(t.trail) > before || t.failed || t.gaveUp {
		return true
	}
	for _, pair := range unsettled {
		if apart := t.equality(pair[0], pair[1]).not(); !t.failed && pair[0].state == active && pair[1].state == active && t.variable(apart).value == 0 {
			t.try(apart)
			t.propagate()
		}
	}
	return len(t.trail) > before || t.failed
}

// match goes through all ways to take the steps, and concludes the head for each.
func (j *join) match(steps []rules.Step) {
	if j.undone += joinCost; j.failed || j.outOfSteps() {
		return
	}
	if len(steps) == 0 {
		j.conclude()
		return
	}
	s, rest, given := steps[0], steps[1:], len(j.causes)
	defer func() { j.causes = j.causes[:given] }()
	x := j.individuals[s.X]
	switch s.Operation {
	case rules.AnyIndividual:
		for _, n := range j.withTrigger(j.rule.Triggers[s.Y]) {
			j.reach(s, n, rest)
		}
	case rules.TheNominal:
		var n *node
		n, j.causes = j.find(j.nodeOf(j.abox.Nominals[s.Nominal]), j.causes)
		j.reach(s, n, rest)
	case rules.IsSame:
		j.reach(s, x, rest)
	case rules.IsDifferent:
		var differ bool
		if y := j.individuals[s.Y]; x == y {
			return
		} else if j.causes, differ = j.differ(x, y, j.causes); !differ {
			j.unsettled = append(j.unsettled, [2]*node{x, y})
			return
		}
		j.match(rest)
	case rules.HasLink:
		j.matchLinks(s, rest)
	case rules.HasValue:
		for v, causes := range j.valuesOf(x, s.Property) {
			if j.causes = append(j.causes[:given], causes...); s.Binds || v.Identity == j.values[s.Y].Identity {
				j.values[s.Y] = v
				j.match(rest)
			}
		}
	case rules.HoldsBuiltIn:
		j.matchBuiltIn(s, rest)
	}
}

func (j *join) withTrigger(trigger rules.Atom) []*node {
	found, ok := j.candidates[trigger]
	if !ok {
		for _, root := range j.queues[rootQueue].tasks {
			n := j.nodes[root.node]
			if _, ok := j.has(n, trigger.Literal()); ok && n.state == active {
				found = append(found, n)
			}
		}
		if j.candidates == nil {
			j.candidates = map[rules.Atom][]*node{}
		}
		j.candidates[trigger] = found
	}
	return found
}

// reach goes on with a node for the step's term, if it fits.
func (j *join) reach(s rules.Step, n *node, rest []rules.Step) {
	if f, ok := j.has(n, j.rule.Triggers[s.Y].Literal()); ok && (s.Binds || j.individuals[s.Y] == n) {
		j.individuals[s.Y], j.causes = n, append(j.causes, f)
		j.match(rest)
		pop(&j.causes)
	}
}

func (j *join) matchLinks(s rules.Step, rest []rules.Step) {
	x, given := j.individuals[s.X], len(j.causes)
	switch simple := j.rules.Simple(s.Role); {
	case simple && !s.Binds:
		j.between(x, j.individuals[s.Y], func(role rules.Role, f fact) bool {
			if j.rules.Under(role, s.Role) {
				j.causes = append(j.causes, f)
				j.match(rest)
			}
			return len(j.causes) == given
		})
	case simple:
		for to, e := range j.edgesOf(x, s.Role) {
			j.causes = append(j.causes[:given], e.fact)
			j.reach(s, to, rest)
		}
	default:
		for to, path := range rules.Follow(j.rules, s.Role, []*node{x}, j.edgesOf) {
			j.causes = j.causes[:given]
			for e := range path {
				j.undone++
				j.causes = append(j.causes, e.fact)
			}
			j.reach(s, to, rest)
		}
	}
}

func (j *join) matchBuiltIn(s rules.Step, rest []rules.Step) {
	arguments := []datatype.Value{j.values[s.Y]}
	for _, n := range s.Operands {
		arguments = append(arguments, j.values[n])
	}
	if s.BuiltIn.Test != nil {
		if s.BuiltIn.Test(arguments) {
			j.match(rest)
		}
		return
	}
	for _, v := range s.BuiltIn.Results(arguments[1:]) {
		if j.gaveUp = j.gaveUp || v.Oversized(); s.Binds {
			j.values[s.Y] = v
		}
		if s.Binds || datatype.Equal(v, j.values[s.Y]) {
			j.match(rest)
		}
	}
}

// valuesOf yields the values that a node is known to have, with the facts that say so.
func (t *Tableau) valuesOf(n *node, p owl.DataPropertyID) iter.Seq2[datatype.Value, []fact] {
	return func(yield func(datatype.Value, []fact) bool) {
		family := t.rules.Families[p]
		for _, d := range slices.Clone(t.dataOf(n, family)) {
			v, property := d.bound.Sole, d.bound.Property
			if d.bound.Cells == nil && !d.fact.Denied {
				v, property = t.literalValues.At(family, d.fact.Point), d.fact.Property
			}
			if v != nil && t.rules.Properties.Supers[property].Has(p) {
				if _, causes := t.find(d.owner, []fact{d.cause}); !yield(*v, causes) {
					return
				}
			}
		}
	}
}

func (j *join) conclude() {
	if len(j.rule.Head) == 0 {
		j.fail(j.causes...)
	}
	for _, s := range j.rule.Head {
		switch x := j.individuals[s.X]; s.Operation {
		case rules.HasClass:
			j.give(x, s.Literal, j.causes...)
		case rules.HasLink:
			if y := j.individuals[s.Y]; !j.linked(x, s.Role, y) {
				j.link(x, s.Role, y, j.causes...)
			}
		case rules.IsSame:
			j.equate(x, j.individuals[s.Y], j.causes...)
		case rules.IsDifferent:
			if y := j.individuals[s.Y]; x == y {
				j.fail(j.causes...)
			} else {
				j.imply(j.equality(x, y).not(), j.causes...)
			}
		case rules.HasValue:
			family := j.rules.Families[s.Property]
			point := j.literalValues.Point(family, j.values[s.Y])
			j.imply(j.valueFact(x, point, s.Property), j.causes...)
			for a := range abox.ImpliedBy(j.rules, s.Property, point) {
				j.give(x, a.Literal(), j.causes...)
			}
		}
	}
}
