package manchester

import "github.com/ontokern/ontokern/internal/owl"

// Axiom writes an axiom on one line, as Protégé's explanations do: "Cat SubClassOf Animal", "tom Type Cat".
func Axiom(a owl.Axiom, n Namer) string {
	note := func(p owl.AnnotationProperty) string { return n.of(owl.AnnotationPropertyKind, owl.IRI(p)) }
	plain := func(iri owl.IRI) string { return n.of(owl.IndividualKind, iri) }
	switch a := a.(type) {
	case owl.Declaration:
		return a.Entity.Kind.Keyword() + ": " + n(a.Entity)
	case owl.SubClassOf:
		return n.class(a.Sub) + " SubClassOf " + n.class(a.Super)
	case owl.EquivalentClasses:
		return relation(namedFirst(a), n.class, "EquivalentTo", "EquivalentClasses")
	case owl.DisjointClasses:
		return relation(namedFirst(a), n.class, "DisjointWith", "DisjointClasses")
	case owl.DisjointUnion:
		return n.class(a.Class) + " DisjointUnionOf " + join(a.Operands, n.class, ", ")
	case owl.SubObjectPropertyOf:
		return n.property(a.Sub) + " SubPropertyOf " + n.property(a.Super)
	case owl.SubPropertyChainOf:
		return join(a.Chain, n.property, " o ") + " SubPropertyOf " + n.property(a.Super)
	case owl.EquivalentObjectProperties:
		return relation(a, n.property, "EquivalentTo", "EquivalentProperties")
	case owl.DisjointObjectProperties:
		return relation(a, n.property, "DisjointWith", "DisjointProperties")
	case owl.InverseObjectProperties:
		return n.property(a.First) + " InverseOf " + n.property(a.Second)
	case owl.ObjectPropertyDomain:
		return n.property(a.Property) + " Domain " + n.class(a.Domain)
	case owl.ObjectPropertyRange:
		return n.property(a.Property) + " Range " + n.class(a.Range)
	case owl.ObjectPropertyCharacteristic:
		return a.Characteristic.String() + ": " + n.property(a.Property)
	case owl.SubDataPropertyOf:
		return n.data(a.Sub) + " SubPropertyOf " + n.data(a.Super)
	case owl.EquivalentDataProperties:
		return relation(a, n.data, "EquivalentTo", "EquivalentProperties")
	case owl.DisjointDataProperties:
		return relation(a, n.data, "DisjointWith", "DisjointProperties")
	case owl.DataPropertyDomain:
		return n.data(a.Property) + " Domain " + n.class(a.Domain)
	case owl.DataPropertyRange:
		return n.data(a.Property) + " Range " + n.dataRange(a.Range)
	case owl.FunctionalDataProperty:
		return "Functional: " + n.data(a.Property)
	case owl.DatatypeDefinition:
		return n.datatype(a.Datatype) + " EquivalentTo " + n.dataRange(a.Range)
	case owl.HasKey:
		objects, values := join(a.ObjectProperties, n.property, ", "), join(a.DataProperties, n.data, ", ")
		if objects != "" && values != "" {
			objects += ", "
		}
		return n.class(a.Class) + " HasKey " + objects + values
	case owl.DLSafeRule:
		return "Rule: " + join(a.Body, n.ruleAtom, ", ") + " -> " + join(a.Head, n.ruleAtom, ", ")
	case owl.SameIndividual:
		return relation(a, n.individual, "SameAs", "SameIndividual")
	case owl.DifferentIndividuals:
		return relation(a, n.individual, "DifferentFrom", "DifferentIndividuals")
	case owl.ClassAssertion:
		return n.individual(a.Individual) + " Type " + n.class(a.Class)
	case owl.ObjectPropertyAssertion:
		return n.individual(a.Subject) + " " + n.property(a.Property) + " " + n.individual(a.Object)
	case owl.NegativeObjectPropertyAssertion:
		return "not (" + Axiom(owl.ObjectPropertyAssertion(a), n) + ")"
	case owl.DataPropertyAssertion:
		return n.individual(a.Subject) + " " + n.data(a.Property) + " " + n.literal(a.Value)
	case owl.NegativeDataPropertyAssertion:
		return "not (" + Axiom(owl.DataPropertyAssertion(a), n) + ")"
	case owl.AnnotationAssertion:
		if a.Value.IRI != "" {
			return plain(a.Subject) + " " + note(a.Property) + " " + plain(a.Value.IRI)
		}
		return plain(a.Subject) + " " + note(a.Property) + " " + n.literal(a.Value.Literal)
	case owl.SubAnnotationPropertyOf:
		return note(a.Sub) + " SubPropertyOf " + note(a.Super)
	case owl.AnnotationPropertyDomain:
		return note(a.Property) + " Domain " + plain(a.Domain)
	case owl.AnnotationPropertyRange:
		return note(a.Property) + " Range " + plain(a.Range)
	}
	return owl.Text(a)
}

func relation[T owl.Object](items []T, write func(T) string, infix, heading string) string {
	if len(items) == 2 {
		return join(items, write, " "+infix+" ")
	}
	return heading + ": " + join(items, write, ", ")
}

// namedFirst puts a defined class before its definition.
func namedFirst(classes []owl.ClassExpression) []owl.ClassExpression {
	if len(classes) == 2 {
		if _, named := classes[0].(owl.Class); !named {
			if _, named := classes[1].(owl.Class); named {
				return []owl.ClassExpression{classes[1], classes[0]}
			}
		}
	}
	return classes
}
