package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/slice"
)

// A SafeRule is a SWRL rule as a join over named individuals. Its terms are numbered, those for individuals apart from
// those for values.
type SafeRule struct {
	// Triggers holds, by individual term, a Ruled atom. A named individual has it if it is in the term's classes, and
	// has the properties that the body asks of the term.
	Triggers []Atom
	// Plans holds, by individual term, the steps that match the body once that term is bound.
	Plans [][]Step
	Head  []Step
	// Constants holds the value terms. Those of variables are nil.
	Constants []*datatype.Value
}

// An Operation is the kind of a step.
type Operation uint8

// In a body, a step binds the term Y if Binds is set, and tests it otherwise. In a head it makes itself true.
const (
	AnyIndividual Operation = iota // Y has its trigger
	TheNominal                     // Y is the individual of Nominal
	HasClass                       // X has Literal
	HasLink                        // Role leads from X to Y
	HasValue                       // the value Y is one of X's for Property
	IsSame
	IsDifferent
	HoldsBuiltIn // of the values Y and Operands
)

// A Step is one atom of a rule.
type Step struct {
	Operation
	X, Y     int
	Binds    bool
	Nominal  int32
	Literal  Literal
	Role     Role
	Property owl.DataPropertyID
	BuiltIn  datatype.BuiltIn
	Operands []int
}

// Causes for leaving out a rule.
var (
	ErrBuiltIn    = errors.New("SWRL rule with a built-in that is not supported")
	ErrUnsafeRule = errors.New("SWRL rule with a variable that its body gives no value, or with a test in its head")
	ErrRuleTerms  = errors.New("SWRL rule with an atom whose arguments do not fit it")
)

// A ruleCompiler numbers the terms of one rule.
type ruleCompiler struct {
	*compiler
	SafeRule
	individuals, values map[owl.Term]int
	conditions          [][]concept // by individual term
}

func (c *compiler) safeRule(rule owl.DLSafeRule) {
	r := &ruleCompiler{compiler: c, individuals: map[owl.Term]int{}, values: map[owl.Term]int{}}
	if slices.ContainsFunc(slices.Concat(rule.Body, rule.Head), func(a owl.RuleAtom) bool { return !a.WellFormed() }) {
		c.fail(ErrRuleTerms)
		return
	}
	var body []Step
	for _, a := range rule.Body {
		body = append(body, r.bodyAtom(a)...)
	}
	var head []func() Step // they wait, since a rule that fails must leave no trace
	for _, a := range rule.Head {
		head = append(head, r.headAtom(a))
	}
	if len(r.conditions) == 0 { // it needs some individual to be tried on
		r.individualTerm(owl.Variable(""))
	}
	for term, n := range r.individuals {
		if i, constant := term.(owl.Individual); constant {
			body = append(body, Step{Operation: TheNominal, Y: n, Nominal: c.Atoms[c.node(c.nominal(c.individual(i))).atom].N})
		}
	}
	slices.SortStableFunc(body, func(a, b Step) int { return a.Y - b.Y })
	for start := 0; start < len(r.conditions) && c.err == nil; start++ {
		r.Plans = append(r.Plans, r.plan(slices.Clone(body), start))
	}
	if c.err != nil {
		return
	}
	for _, step := range head {
		r.Head = append(r.Head, step())
	}
	for _, condition := range r.conditions {
		trigger := c.fresh()
		c.Atoms[trigger] = Definition{Kind: Ruled, N: int32(len(c.SafeRules))}
		r.Triggers, c.Joining = append(r.Triggers, trigger), append(c.Joining, trigger)
		x := c.inclusion(c.and(append(condition, c.named())...), c.atomic(trigger))
		c.require(nil, x)
		c.demand(everyone, x)
	}
	c.SafeRules = append(c.SafeRules, r.SafeRule)
}

// named returns the concept of the named individuals.
func (c *compiler) named() concept {
	if c.Named == Top {
		c.Named = c.fresh()
	}
	return c.atomic(c.Named)
}

func (r *ruleCompiler) individualTerm(t owl.Term) int {
	n, ok := r.individuals[t]
	if !ok {
		n = len(r.conditions)
		r.individuals[t], r.conditions = n, append(r.conditions, nil)
		if i, constant := t.(owl.Individual); constant {
			r.conditions[n] = []concept{r.nominal(r.individual(i))}
		}
	}
	if _, both := r.values[t]; both {
		r.fail(ErrRuleTerms)
	}
	return n
}

func (r *ruleCompiler) valueTerm(t owl.Term) int {
	n, ok := r.values[t]
	if !ok {
		n = len(r.Constants)
		r.values[t], r.Constants = n, append(r.Constants, nil)
	}
	if _, both := r.individuals[t]; both {
		r.fail(ErrRuleTerms)
	} else if l, constant := t.(owl.Literal); constant {
		v, err := datatype.Parse(l)
		if r.Constants[n] = &v; err != nil {
			r.fail(fmt.Errorf("%w: %s", err, owl.Text(l)))
		}
	}
	return n
}

// binary translates an atom on a property or on identity.
func (r *ruleCompiler) binary(a owl.RuleAtom) (s Step) {
	if len(a.Arguments) != 2 {
		r.fail(ErrUnsafeRule)
		return s
	}
	s.X = r.individualTerm(a.Arguments[0])
	switch p := a.Predicate.(type) {
	case owl.DataProperty:
		s.Operation, s.Property, s.Y = HasValue, r.property(p), r.valueTerm(a.Arguments[1])
		r.ruleProperties = append(r.ruleProperties, s.Property)
	case owl.ObjectPropertyExpression:
		s.Operation, s.Role, s.Y = HasLink, r.role(p), r.individualTerm(a.Arguments[1])
	case owl.Identity:
		if s.Operation, s.Y = IsDifferent, r.individualTerm(a.Arguments[1]); p == owl.SameAs {
			s.Operation = IsSame
		}
	default:
		r.fail(ErrUnsafeRule)
	}
	return s
}

func (r *ruleCompiler) bodyAtom(a owl.RuleAtom) []Step {
	require := func(term int, x concept) { r.conditions[term] = append(r.conditions[term], x) }
	s := Step{Operation: HoldsBuiltIn}
	switch p := a.Predicate.(type) {
	case owl.ClassExpression:
		require(r.individualTerm(a.Arguments[0]), r.concept(p))
		return nil
	case owl.DataRange:
		values, err := datatype.Compile(p, r.datatypes)
		s.BuiltIn.Test = func(arguments []datatype.Value) bool { return values.Contains(&arguments[0]) }
		r.fail(err)
	case owl.BuiltIn:
		var known bool
		if s.BuiltIn, known = datatype.LookUpBuiltIn(p); !known {
			r.fail(fmt.Errorf("%w: <%s>", ErrBuiltIn, p))
		}
	default:
		if s = r.binary(a); s.Operation == HasLink {
			require(s.X, r.atLeast(1, s.Role, thing))
			require(s.Y, r.atLeast(1, s.Role.Inverse(), thing))
			r.followLater(s.Role, s.Role.Inverse())
		} else if s.Operation == HasValue {
			require(s.X, r.dataAtLeast(1, p.(owl.DataProperty), owl.RDFSLiteral))
		}
		return []Step{s}
	}
	s.Y, s.Operands = r.valueTerm(a.Arguments[0]), slice.Map(a.Arguments[1:], r.valueTerm)
	return []Step{s}
}

func (r *ruleCompiler) headAtom(a owl.RuleAtom) func() Step {
	if class, ok := a.Predicate.(owl.ClassExpression); ok {
		term, x := r.individualTerm(a.Arguments[0]), r.concept(class)
		r.fail(r.inexact(x))
		return func() Step { return Step{Operation: HasClass, X: term, Literal: r.holds(x)} }
	}
	s := r.binary(a)
	return func() Step { return s }
}

// plan orders the body: first any test whose terms are bound, then a step that binds one from another, and only then
// a scan of all individuals. Differences come last, since they may need a choice.
func (r *ruleCompiler) plan(left []Step, start int) (plan []Step) {
	individuals, values := make([]bool, len(r.conditions)), slice.Map(r.Constants, func(v *datatype.Value) bool { return v != nil })
	individuals[start] = true
	ready := func(s *Step) bool {
		if (s.Operation == HasLink || s.Operation == IsSame) && !individuals[s.X] {
			s.X, s.Y, s.Role = s.Y, s.X, s.Role.Inverse()
		}
		if s.Operation == HasValue || s.Operation == HoldsBuiltIn {
			s.Binds = !values[s.Y]
		} else {
			s.Binds = !individuals[s.Y]
		}
		switch s.Operation {
		case HoldsBuiltIn:
			return !slices.ContainsFunc(s.Operands, func(n int) bool { return !values[n] }) && (!s.Binds || s.BuiltIn.Results != nil)
		case IsDifferent:
			return false
		}
		return s.Operation == TheNominal || individuals[s.X]
	}
	for {
		best := -1
		for n := range left {
			if ready(&left[n]) && (best < 0 || left[best].Binds && !left[n].Binds) {
				best = n
			}
		}
		step := Step{Operation: AnyIndividual, Y: slices.Index(individuals, false), Binds: true}
		if best >= 0 {
			step = left[best]
			left = slices.Delete(left, best, best+1)
		} else if step.Y < 0 {
			break
		}
		if plan = append(plan, step); step.Operation == HasValue || step.Operation == HoldsBuiltIn {
			values[step.Y] = true
		} else {
			individuals[step.Y] = true
		}
	}
	if slices.Contains(values, false) {
		r.fail(ErrUnsafeRule)
	}
	return append(plan, left...)
}

// chainAsRule returns what a chain says of named individuals.
func chainAsRule(a owl.SubPropertyChainOf) (rule owl.DLSafeRule) {
	link := func(p owl.ObjectPropertyExpression, from, to int) owl.RuleAtom {
		return owl.RuleAtom{Predicate: p, Arguments: []owl.Term{owl.Variable(fmt.Sprint(from)), owl.Variable(fmt.Sprint(to))}}
	}
	for n, p := range a.Chain {
		rule.Body = append(rule.Body, link(p, n, n+1))
	}
	rule.Head = []owl.RuleAtom{link(a.Super, 0, len(a.Chain))}
	return rule
}
