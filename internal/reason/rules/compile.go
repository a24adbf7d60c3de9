package rules

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/slice"
)

type compiler struct {
	*Rules
	o   *owl.Ontology
	err error // why the axiom in hand cannot be used at all
	// outside is why it may be used only in part, and demands is what it says.
	outside error
	demands []demand

	concepts    []*conceptNode
	conceptOf   map[shape]concept
	necessaries map[concept]concept
	counted     map[concept]Atom
	atomOf      map[Definition]Atom
	automata    map[Definition]Atom
	nominals    map[owl.IndividualID]Atom

	groups      int32
	definitions map[owl.Class]*definition
	lazyAxioms  map[owl.AxiomID]bool

	top, bottom, hub    Role
	usesTop, usesBottom bool
	complex             bitset.Set[Role]
	irregular           []chain
	chains              [][]chain // by role: those that imply it or a sub-role

	datatypes      datatype.Definitions
	ranges         []*datatype.Range
	rangeSources   []owl.DataRange
	unknown        map[concept]unknownRange
	unknownOf      map[string]concept
	rangeOf        map[string]rangeID
	boundRanges    []rangeID
	ruleProperties []owl.DataPropertyID
	valueTests     []valueTest
}

// ErrRedefined is the cause for leaving out a datatype definition.
var ErrRedefined = errors.New("a second definition of a datatype")

// A ProbeError says which class expression given to Compile is not OWL 2 DL, and why.
type ProbeError struct {
	Probe int
	Cause error
}

func (e *ProbeError) Error() string {
	return "the class expression is not OWL 2 DL: " + e.Cause.Error()
}

// Compile translates the ontology's Axioms, and makes a probe for each class expression. It fails if
// a probe is not OWL 2 DL; an axiom that is not goes to Unused, after what is sound of it was used.
func Compile(o *owl.Ontology, probes ...owl.ClassExpression) (*Rules, error) {
	c := newCompiler(o)
	c.dropIdleChains(probes)
	c.leaveOutIrregular()
	c.findDefinitions()
	for id, s := range o.Axioms {
		if c.lazyAxioms[owl.AxiomID(id)] {
			continue
		}
		if owl.IsAssertion(s.Axiom) {
			c.Assertions[id] = c.assertion(s.Axiom)
		} else if x := c.axiom(s.Axiom); c.err == nil {
			c.require(nil, x)
			c.demand(everyone, x)
		}
		c.leaveOutIfFailed(owl.AxiomID(id))
	}
	for n, probe := range probes {
		x := c.concept(probe)
		if err := cmp.Or(c.err, c.inexact(x)); err != nil {
			return nil, &ProbeError{n, err}
		}
		c.Probes = append(c.Probes, c.holds(x))
	}
	c.builtinProperties()
	if err := c.finishData(); err != nil {
		return nil, err
	}
	c.index()
	slices.SortStableFunc(c.Unused, func(a, b Unused) int { return cmp.Compare(a.Axiom, b.Axiom) })
	return c.Rules, nil
}

// newCompiler has read the datatypes and the inclusions of roles.
func newCompiler(o *owl.Ontology) *compiler {
	classes := o.Classes.Len()
	c := &compiler{
		Rules: &Rules{
			Classes: classes, Atoms: make([]Definition, classes+1), Effects: make([]Effects, classes+1),
			Individuals: o.Individuals.Len() + 2, Anyone: owl.IndividualID(o.Individuals.Len()),
			Assertions: make([]*Assertion, len(o.Axioms)),
		},
		o: o, conceptOf: map[shape]concept{}, necessaries: map[concept]concept{}, counted: map[concept]Atom{},
		atomOf: map[Definition]Atom{}, automata: map[Definition]Atom{}, nominals: map[owl.IndividualID]Atom{},
		datatypes: datatype.Definitions{}, rangeOf: map[string]rangeID{}, unknown: map[concept]unknownRange{}, unknownOf: map[string]concept{},
	}
	c.atomic(Top)
	_, _ = c.dataRange(owl.RDFSLiteral)
	c.defineDatatypes()
	c.compileRoles()
	return c
}

func (c *compiler) defineDatatypes() {
	for id, s := range c.o.Axioms {
		if a, ok := s.Axiom.(owl.DatatypeDefinition); ok {
			if c.datatypes[a.Datatype] == nil && !a.Datatype.Standard() {
				c.datatypes[a.Datatype] = a.Range
			} else {
				c.Unused = append(c.Unused, Unused{Axiom: owl.AxiomID(id), Cause: ErrRedefined})
			}
		}
	}
}

func (c *compiler) builtinProperties() {
	if c.usesTop {
		c.require(nil, c.atLeast(1, c.hub, c.nominal(c.Anyone+1)))
	}
	if c.usesBottom {
		c.imply(Top, c.all(c.bottom, Bottom))
		c.require(nil, c.dataAtLeast(1, owl.BottomDataProperty, owl.RDFSLiteral).not())
	}
}

// axiom returns a concept that a class or property axiom makes true of every element, and records
// what no concept can say.
func (c *compiler) axiom(a owl.Axiom) concept {
	switch a := a.(type) {
	case owl.SubClassOf:
		if c.namedInclusion(a) {
			return thing
		}
		return c.inclusion(c.concept(a.Sub), c.concept(a.Super))
	case owl.EquivalentClasses:
		return c.equivalence(slice.Map(a, c.concept)...)
	case owl.DisjointClasses:
		return c.disjointness(slice.Map(a, c.concept))
	case owl.DisjointUnion:
		parts := slice.Map(a.Operands, c.concept)
		return c.and(c.equivalence(c.concept(a.Class), c.or(parts...)), c.disjointness(parts))
	case owl.ObjectPropertyDomain:
		return c.everywhere(c.role(a.Property).Inverse(), c.concept(a.Domain))
	case owl.ObjectPropertyRange:
		return c.everywhere(c.role(a.Property), c.concept(a.Range))
	case owl.ObjectPropertyCharacteristic:
		return c.characteristic(a.Characteristic, c.role(a.Property))
	case owl.DisjointObjectProperties:
		roles := slice.Map(slice.Map(a, c.role), c.simple)
		eachPair(roles, c.disjointRoles)
	case owl.DisjointDataProperties:
		eachPair(slice.Map(a, c.property), func(p, q owl.DataPropertyID) {
			if c.err == nil {
				disjointBelow(c.Properties.Supers, c.Properties.Disjoint, p, q)
			}
		})
	case owl.DataPropertyDomain:
		return c.inclusion(c.dataAtLeast(1, a.Property, owl.RDFSLiteral), c.concept(a.Domain))
	case owl.DataPropertyRange:
		return c.concept(owl.DataAllValuesFrom{Property: a.Property, Filler: a.Range})
	case owl.FunctionalDataProperty:
		return c.dataAtLeast(2, a.Property, owl.RDFSLiteral).not()
	case owl.DLSafeRule:
		c.safeRule(a)
	case owl.HasKey:
		return c.key(a)
	}
	return thing
}

// namedInclusion is a short cut for the axiom that large ontologies consist of.
func (c *compiler) namedInclusion(a owl.SubClassOf) bool {
	sub, _ := a.Sub.(owl.Class)
	super, _ := a.Super.(owl.Class)
	subID, subNamed := c.o.Classes.ID(sub)
	superID, superNamed := c.o.Classes.ID(super)
	if subNamed && superNamed {
		c.imply(ClassAtom(subID), ClassAtom(superID).Literal())
	}
	return subNamed && superNamed
}

func (c *compiler) inclusion(sub, super concept) concept { return c.or(sub.not(), super) }

func (c *compiler) equivalence(xs ...concept) concept {
	parts := make([]concept, len(xs))
	for i, x := range xs {
		parts[i] = c.inclusion(x, xs[(i+1)%len(xs)])
	}
	return c.and(parts...)
}

// everywhere states a range as it stands, ⊤ → ∀r.x, which ends up filed under the role.
func (c *compiler) everywhere(r Role, x concept) concept {
	if c.err == nil {
		c.imply(Top, c.everyTarget(r, c.holds(x)))
		c.demand(everyone, c.only(r, x))
	}
	return thing
}

// disjointness files a long list of classes as one group, since its pairs are quadratic.
func (c *compiler) disjointness(xs []concept) concept {
	var pairs []concept
	distinct := len(slices.Compact(slices.Sorted(slices.Values(xs)))) == len(xs)
	if len(xs) < 8 || c.outside != nil || !distinct || slices.ContainsFunc(xs, func(x concept) bool { return !c.recognisable(x) || x == thing }) {
		eachPair(xs, func(x, y concept) { pairs = append(pairs, c.and(x, y).not()) })
	} else if c.err == nil {
		c.groups++
		for _, a := range slice.Map(xs, c.recognise) {
			c.Effects[a].Groups = append(c.Effects[a].Groups, c.groups)
		}
	}
	return c.and(pairs...)
}

func eachPair[T ~int32](xs []T, visit func(T, T)) {
	for i, x := range xs {
		for _, y := range xs[:i] {
			visit(x, y)
		}
	}
}

func (c *compiler) disjointRoles(r, s Role) {
	if c.err == nil {
		disjointBelow(c.Supers, c.Disjoint, r, s)
		disjointBelow(c.Supers, c.Disjoint, r.Inverse(), s.Inverse())
		if c.complex.Has(r) || c.complex.Has(s) {
			c.demandDisjoint(r, s)
		}
	}
}

func (c *compiler) characteristic(k owl.Characteristic, r Role) concept {
	switch k {
	case owl.Functional:
		return c.atLeast(2, r, thing).not()
	case owl.InverseFunctional:
		return c.atLeast(2, r.Inverse(), thing).not()
	case owl.Reflexive: // any role may be reflexive: making a loop does not need a simple one
		return c.atomic(c.atom(Definition{Kind: Self, Role: r &^ 1}))
	case owl.Irreflexive:
		return c.self(r).not()
	case owl.Asymmetric:
		c.disjointRoles(c.simple(r), r.Inverse())
	}
	return thing
}

func (c *compiler) key(a owl.HasKey) concept {
	class, key := c.concept(a.Class), Key{Roles: slice.Map(slice.Map(a.ObjectProperties, c.role), c.simple), Properties: slice.Map(a.DataProperties, c.property)}
	if c.err != nil {
		return thing
	}
	key.Atom = c.atom(Definition{Kind: Keyed, N: int32(len(c.Keys))})
	c.Keys, c.Joining = append(c.Keys, key), append(c.Joining, key.Atom)
	if slices.ContainsFunc(key.Roles, c.complex.Has) {
		c.demandNoPair(key.Atom)
	}
	// Only an individual with a value for each property can meet another.
	condition := []concept{class, c.named()}
	for _, r := range key.Roles {
		condition = append(condition, c.atLeast(1, r, thing))
	}
	for _, p := range a.DataProperties {
		condition = append(condition, c.dataAtLeast(1, p, owl.RDFSLiteral))
	}
	return c.inclusion(c.and(condition...), c.atomic(key.Atom))
}

func (c *compiler) assertion(a owl.Axiom) *Assertion {
	var out Assertion
	member := func(i owl.Individual, x concept) {
		if id := c.individual(i); c.err == nil {
			out.Literals = append(out.Literals, Membership{id, c.holds(x)})
			c.demand(id, x)
		}
	}
	switch a := a.(type) {
	case owl.ClassAssertion:
		member(a.Individual, c.concept(a.Class))
	case owl.ObjectPropertyAssertion:
		member(a.Subject, c.concept(owl.ObjectHasValue{Property: a.Property, Value: a.Object}))
	case owl.NegativeObjectPropertyAssertion:
		mark := c.atomic(c.fresh())
		member(a.Subject, c.only(c.role(a.Property), mark.not()))
		member(a.Object, mark)
	case owl.DataPropertyAssertion:
		member(a.Subject, c.concept(owl.DataHasValue{Property: a.Property, Value: a.Value}))
	case owl.NegativeDataPropertyAssertion:
		member(a.Subject, c.concept(owl.DataHasValue{Property: a.Property, Value: a.Value}).not())
	case owl.SameIndividual:
		out.Same = slice.Map(a, c.individual)
	case owl.DifferentIndividuals:
		out.Different = slices.Sorted(slices.Values(slice.Map(a, c.individual)))
	}
	if c.err != nil {
		return &Assertion{}
	}
	return &out
}
