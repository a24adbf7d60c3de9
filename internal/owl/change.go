package owl

import (
	"cmp"
	"slices"
)

// facts holds plain assertions by ids, and the other axioms as they are.
type facts struct {
	types  []TypeFact
	links  []LinkFact
	values []ValueFact
	others []Axiom
}

// sort puts an axiom among the facts of its column, if the ontology has ids for all its parts.
func (o *Ontology) sort(a Axiom, into *facts) {
	switch a := a.(type) {
	case ClassAssertion:
		if f, ok := o.TypeFact(a); ok {
			into.types = append(into.types, f)
			return
		}
	case ObjectPropertyAssertion:
		if f, ok := o.LinkFact(a); ok {
			into.links = append(into.links, f)
			return
		}
	case DataPropertyAssertion:
		subject, hasSubject := o.Individuals.ID(a.Subject)
		property, hasProperty := o.DataProperties.ID(a.Property)
		if value, hasValue := slices.BinarySearchFunc(o.Literals, a.Value, Literal.Compare); hasSubject && hasProperty && hasValue {
			into.values = append(into.values, ValueFact{Subject: subject, Property: property, Value: LiteralID(value)})
			return
		}
	}
	into.others = append(into.others, a)
}

// TypeFact returns an axiom by ids, if it puts an individual of the ontology in one of its named classes.
func (o *Ontology) TypeFact(a Axiom) (f TypeFact, ok bool) {
	assertion, _ := a.(ClassAssertion)
	class, _ := assertion.Class.(Class)
	if f.Class, ok = o.Classes.ID(class); ok {
		f.Individual, ok = o.Individuals.ID(assertion.Individual)
	}
	return f, ok
}

// LinkFact returns an axiom by ids, if it links two individuals of the ontology by one of its properties.
func (o *Ontology) LinkFact(a Axiom) (LinkFact, bool) {
	link, _ := a.(ObjectPropertyAssertion)
	if link.Property.Inverse {
		link.Subject, link.Object = link.Object, link.Subject
	}
	subject, hasSubject := o.Individuals.ID(link.Subject)
	property, hasProperty := o.ObjectProperties.ID(link.Property.Property)
	object, hasObject := o.Individuals.ID(link.Object)
	return LinkFact{Subject: subject, Property: property, Object: object}, hasSubject && hasProperty && hasObject
}

// Inclusion returns the classes of an axiom that puts one named class of the ontology below another.
func (o *Ontology) Inclusion(a Axiom) (sub, super ClassID, ok bool) {
	axiom, _ := a.(SubClassOf)
	subClass, _ := axiom.Sub.(Class)
	superClass, _ := axiom.Super.(Class)
	if sub, ok = o.Classes.ID(subClass); ok {
		super, ok = o.Classes.ID(superClass)
	}
	return sub, super, ok
}

// Finder returns a function that finds a logical axiom among those of the ontology. It serves one goroutine.
func (o *Ontology) Finder() func(Axiom) (AxiomID, bool) {
	var byText map[string]AxiomID
	return func(a Axiom) (AxiomID, bool) {
		var f facts
		switch o.sort(a, &f); {
		case f.types != nil:
			at, found := findFact(o.Types, f.types[0])
			return o.TypeID(at), found
		case f.links != nil:
			at, found := findFact(o.Links, f.links[0])
			return o.LinkID(at), found
		case f.values != nil:
			at, found := findFact(o.Values, f.values[0])
			return o.ValueID(at), found
		}
		if byText == nil {
			byText = make(map[string]AxiomID, len(o.Axioms))
			for id, s := range slices.Backward(o.Axioms) {
				byText[Text(s.Axiom)] = AxiomID(id)
			}
		}
		id, found := byText[Text(Canonical(a))]
		return id, found
	}
}

func findFact[F fact](column []F, f F) (int, bool) {
	return slices.BinarySearchFunc(column, f.key(), func(g F, y factKey) int {
		x := g.key()
		return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b), cmp.Compare(x.c, y.c))
	})
}

// Apply returns the ontology without some logical axioms and with others. Entities keep their ids, and an added
// axiom has no origin. Axioms that are not logical have no effect.
func (o *Ontology) Apply(add, remove []Axiom) *Ontology {
	var removed []AxiomID
	find := o.Finder()
	for _, a := range remove {
		if id, stated := find(a); stated {
			removed = append(removed, id)
		}
	}
	var f facts
	for _, a := range add {
		if IsLogical(a) {
			o.sort(a, &f)
		}
	}
	if removed == nil && len(f.types)+len(f.links)+len(f.values)+len(f.others) == 0 {
		return o
	}
	next := o.Without(removed).With(f.others...)
	next.Types = merged(next.Types, f.types, o.Individuals.Len())
	next.Links = merged(next.Links, f.links, o.Individuals.Len())
	next.Values = merged(next.Values, f.values, o.Individuals.Len())
	return next
}

func merged[F fact](column, more []F, individuals int) []F {
	if len(more) == 0 {
		return column
	}
	return sortFacts(slices.Concat(column, more), individuals)
}

// Negation returns the assertion that holds just if another does not, or nil where OWL has none.
func Negation(a Axiom) Axiom {
	switch a := a.(type) {
	case ClassAssertion:
		return ClassAssertion{ObjectComplementOf{a.Class}, a.Individual}
	case ObjectPropertyAssertion:
		return NegativeObjectPropertyAssertion(a)
	case DataPropertyAssertion:
		return NegativeDataPropertyAssertion(a)
	case SameIndividual:
		if len(a) == 2 {
			return DifferentIndividuals(a)
		}
	}
	return nil
}

// Inclusions returns the pairs of class and superclass that one axiom states, also as a conjunct.
func (o *Ontology) Inclusions() map[[2]Class]bool {
	stated := make(map[[2]Class]bool, len(o.Axioms))
	var include func(sub, super ClassExpression)
	include = func(sub, super ClassExpression) {
		c, named := sub.(Class)
		switch super := super.(type) {
		case Class:
			stated[[2]Class{c, super}] = named
		case ObjectIntersectionOf:
			for _, part := range super {
				include(sub, part)
			}
		}
	}
	for _, s := range o.Axioms {
		switch a := s.Axiom.(type) {
		case SubClassOf:
			include(a.Sub, a.Super)
		case EquivalentClasses:
			for _, x := range a {
				for _, y := range a {
					include(x, y)
				}
			}
		}
	}
	return stated
}
