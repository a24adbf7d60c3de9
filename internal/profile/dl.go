package profile

import (
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

// A visitor checks what a keyword, a name or a literal settles by itself: most of DL and all of EL.
type visitor struct {
	*checker
	open []bracket
}

type bracket struct {
	keyword string
	parts   int
}

func among(word, list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

const (
	outsideEL = "ObjectUnionOf ObjectComplementOf ObjectAllValuesFrom ObjectMinCardinality ObjectMaxCardinality ObjectExactCardinality " +
		"DataAllValuesFrom DataMinCardinality DataMaxCardinality DataExactCardinality ObjectInverseOf DisjointUnion " +
		"DisjointObjectProperties DisjointDataProperties InverseObjectProperties FunctionalObjectProperty " +
		"InverseFunctionalObjectProperty IrreflexiveObjectProperty SymmetricObjectProperty AsymmetricObjectProperty"
	outsideQL = "DisjointUnion ObjectPropertyChain FunctionalObjectProperty InverseFunctionalObjectProperty TransitiveObjectProperty " +
		"FunctionalDataProperty HasKey SameIndividual NegativeObjectPropertyAssertion NegativeDataPropertyAssertion DataOneOf"
	outsideRL  = "DisjointUnion ReflexiveObjectProperty DataOneOf"
	outsideAll = "DLSafeRule DataUnionOf DataComplementOf DatatypeRestriction"

	needSimple = "ObjectMinCardinality ObjectMaxCardinality ObjectExactCardinality ObjectHasSelf FunctionalObjectProperty " +
		"InverseFunctionalObjectProperty IrreflexiveObjectProperty AsymmetricObjectProperty DisjointObjectProperties"
	needNames = "SameIndividual DifferentIndividuals NegativeObjectPropertyAssertion NegativeDataPropertyAssertion ObjectOneOf ObjectHasValue"

	smallDatatypes = "Literal PlainLiteral langString XMLLiteral real rational decimal integer nonNegativeInteger string normalizedString " +
		"token Name NCName NMTOKEN hexBinary base64Binary anyURI dateTime dateTimeStamp"
	outsideMap = "date time duration gYear gYearMonth gMonth gMonthDay gDay"
)

func (v *visitor) Open(keyword string) {
	for p, outside := range [...]string{EL: outsideEL, QL: outsideQL, RL: outsideRL} {
		if keyword != "" && Profile(p) != DL && (among(keyword, outside) || among(keyword, outsideAll)) {
			v.violate(keyword, Profile(p))
		}
	}
	v.part()
	v.open = append(v.open, bracket{keyword: keyword})
}

func (v *visitor) Close() {
	top := v.open[len(v.open)-1]
	if v.open = v.open[:len(v.open)-1]; top.parts > 1 && strings.HasSuffix(top.keyword, "OneOf") {
		v.violate(top.keyword+" with several members", EL)
	}
}

// part counts an argument, and returns the bracket that has it, looking through ObjectInverseOf.
func (v *visitor) part() bracket {
	top := len(v.open) - 1
	if top < 0 {
		return bracket{}
	}
	if v.open[top].parts++; v.open[top].keyword == "ObjectInverseOf" {
		top--
	}
	return v.open[top]
}

func (v *visitor) IRI(owl.IRI)           {}
func (v *visitor) Cardinality(int)       {}
func (v *visitor) Literal(l owl.Literal) { v.part(); v.datatype(l.Datatype) }

func (v *visitor) Entity(e owl.Entity) {
	switch in := v.part(); {
	case e.Kind == owl.DatatypeKind:
		v.datatype(owl.Datatype(e.IRI))
	case e.Kind == owl.ObjectPropertyKind && v.composite[owl.ObjectProperty(e.IRI)] && among(in.keyword, needSimple):
		v.violate("property that is transitive or has a chain, in "+in.keyword, DL)
	case e.IRI == owl.IRI(owl.TopDataProperty) && (in.keyword != "SubDataPropertyOf" || in.parts != 2):
		v.violate("owl:topDataProperty other than as a superproperty", DL)
	case e.IRI.Builtin() && e.Kind != owl.ClassKind:
		v.violate("top or bottom property", RL)
	case e.IRI.Blank() && among(in.keyword, needNames):
		v.violate("anonymous individual in "+in.keyword, DL)
	case e.IRI.Blank():
		v.violate("anonymous individual", EL, QL)
	}
}

func (c *checker) datatype(d owl.Datatype) {
	if d == owl.XSDString || d == owl.XSDInteger || c.defined[d] {
		return
	}
	switch name := owl.IRI(d).LocalName(); {
	case !d.Standard() || among(name, outsideMap):
		c.violate("datatype outside the OWL 2 map: "+string(d), DL)
	case name == "real" || name == "rational":
		c.violate("datatype owl:"+name, RL)
	case !among(name, smallDatatypes):
		c.violate("datatype xsd:"+name, EL, QL)
	}
}

// A graph has edges between properties, or between datatypes.
type graph[T comparable] map[T][]T

// from returns the starts and all that they lead to.
func (g graph[T]) from(starts ...T) map[T]bool {
	reached := map[T]bool{}
	for todo := slices.Clone(starts); len(todo) > 0; {
		next := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; !reached[next] {
			reached[next] = true
			todo = append(todo, g[next]...)
		}
	}
	return reached
}

// properties finds the properties that are not simple, and checks the chains (section 11 of the structural specification).
func (c *checker) properties() {
	type property = owl.ObjectProperty
	above, ranges := graph[property]{}, map[property][]string{}
	composite := []property{owl.TopObjectProperty, owl.BottomObjectProperty}
	var chains []owl.Statement
	c.defined = map[owl.Datatype]bool{}
	below := func(p, q owl.ObjectPropertyExpression) { above[p.Property] = append(above[p.Property], q.Property) }
	for _, s := range c.o.Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubObjectPropertyOf:
			below(a.Sub, a.Super)
		case owl.EquivalentObjectProperties:
			for i := range a {
				below(a[i], a[(i+1)%len(a)])
			}
		case owl.InverseObjectProperties:
			below(a.First, a.Second)
			below(a.Second, a.First)
		case owl.ObjectPropertyCharacteristic:
			if a.Characteristic == owl.Transitive {
				composite = append(composite, a.Property.Property)
			}
		case owl.SubPropertyChainOf:
			if len(a.Chain) == 1 {
				below(a.Chain[0], a.Super)
			} else if a.Super.Property != owl.TopObjectProperty {
				composite, chains = append(composite, a.Super.Property), append(chains, s)
			}
		case owl.ObjectPropertyRange:
			ranges[a.Property.Property] = append(ranges[a.Property.Property], owl.Text(a.Range))
		case owl.DatatypeDefinition:
			c.defined[a.Datatype] = true
		}
	}
	c.composite = above.from(composite...)
	c.regular(chains, above)
	inherited := func(p property) (all []string) {
		for q := range above.from(p) {
			all = append(all, ranges[q]...)
		}
		return all
	}
	for _, s := range chains {
		a := s.Axiom.(owl.SubPropertyChainOf)
		last := inherited(a.Chain[len(a.Chain)-1].Property)
		if c.at = s.Origin; slices.ContainsFunc(inherited(a.Super.Property), func(r string) bool { return !slices.Contains(last, r) }) {
			c.violate("chain whose last property lacks a range of the whole", EL)
		}
	}
}

// regular checks that the order which the chains call for has no cycle, and does not go against the hierarchy.
func (c *checker) regular(chains []owl.Statement, above graph[owl.ObjectProperty]) {
	smaller := func(s owl.Statement) (super owl.ObjectProperty, chain []owl.ObjectPropertyExpression) {
		a := s.Axiom.(owl.SubPropertyChainOf)
		switch last := len(a.Chain) - 1; {
		case last == 1 && a.Chain[0] == a.Super && a.Chain[1] == a.Super:
			a.Chain = nil
		case a.Chain[0] == a.Super:
			a.Chain = a.Chain[1:]
		case a.Chain[last] == a.Super:
			a.Chain = a.Chain[:last]
		}
		return a.Super.Property, a.Chain
	}
	order := graph[owl.ObjectProperty]{}
	for _, s := range chains {
		super, chain := smaller(s)
		for _, p := range chain {
			order[p.Property] = append(order[p.Property], super)
		}
	}
	for _, s := range chains {
		super, chain := smaller(s)
		greater := order.from(super)
		for p := range order.from(super) {
			for q := range above.from(p) {
				greater[q] = true
			}
		}
		if c.at = s.Origin; slices.ContainsFunc(chain, func(p owl.ObjectPropertyExpression) bool { return greater[p.Property] }) {
			c.violate("property chains that are not regular", DL)
		}
	}
}

// definitions checks that each datatype is defined at most once, and not by itself.
func (c *checker) definitions() {
	uses := graph[owl.IRI]{}
	for _, s := range c.o.Axioms {
		a, ok := s.Axiom.(owl.DatatypeDefinition)
		if !ok {
			continue
		}
		name := owl.IRI(a.Datatype)
		if c.at = s.Origin; uses[name] != nil || name.Reserved() {
			c.violate("datatype with a second definition", DL)
		}
		uses[name] = []owl.IRI{}
		owl.Entities(a.Range, func(e owl.Entity) { uses[name] = append(uses[name], e.IRI) })
		if uses.from(uses[name]...)[name] {
			c.violate("datatype that is defined by itself", DL)
		}
	}
}
