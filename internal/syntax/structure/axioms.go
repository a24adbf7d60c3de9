package structure

import (
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

// KindOf returns the kind of entity that a keyword names.
func KindOf(keyword string) (owl.Kind, bool) {
	for kind := range owl.IndividualKind + 1 {
		if kind.Keyword() == keyword {
			return kind, true
		}
	}
	return 0, false
}

func (a *arguments) axiom() owl.Axiom {
	switch a.of.Keyword {
	case "Declaration":
		n := a.next("an entity")
		kind, ok := KindOf(n.Keyword)
		if !ok || n.Form != Name || n.IRI.Blank() {
			a.expected(n, "an entity")
		}
		return owl.Declaration{Entity: owl.Entity{Kind: kind, IRI: n.IRI}}
	case "SubClassOf":
		return owl.SubClassOf{Sub: a.class(), Super: a.class()}
	case "EquivalentClasses":
		return owl.EquivalentClasses(all(a, a.class))
	case "DisjointClasses":
		return owl.DisjointClasses(all(a, a.class))
	case "DisjointUnion":
		return owl.DisjointUnion{Class: owl.Class(a.entity(owl.ClassKind, "a named class")), Operands: all(a, a.class)}
	case "SubObjectPropertyOf":
		if a.at("ObjectPropertyChain") {
			chain := a.open(a.next(""))
			return owl.SubPropertyChainOf{Chain: all(&chain, chain.objectProperty), Super: a.objectProperty()}
		}
		return owl.SubObjectPropertyOf{Sub: a.objectProperty(), Super: a.objectProperty()}
	case "EquivalentObjectProperties":
		return owl.EquivalentObjectProperties(all(a, a.objectProperty))
	case "DisjointObjectProperties":
		return owl.DisjointObjectProperties(all(a, a.objectProperty))
	case "InverseObjectProperties":
		return owl.InverseObjectProperties{First: a.objectProperty(), Second: a.objectProperty()}
	case "ObjectPropertyDomain":
		return owl.ObjectPropertyDomain{Property: a.objectProperty(), Domain: a.class()}
	case "ObjectPropertyRange":
		return owl.ObjectPropertyRange{Property: a.objectProperty(), Range: a.class()}
	case "SubDataPropertyOf":
		return owl.SubDataPropertyOf{Sub: a.dataProperty(), Super: a.dataProperty()}
	case "EquivalentDataProperties":
		return owl.EquivalentDataProperties(all(a, a.dataProperty))
	case "DisjointDataProperties":
		return owl.DisjointDataProperties(all(a, a.dataProperty))
	case "DataPropertyDomain":
		return owl.DataPropertyDomain{Property: a.dataProperty(), Domain: a.class()}
	case "DataPropertyRange":
		return owl.DataPropertyRange{Property: a.dataProperty(), Range: a.dataRange()}
	case "FunctionalDataProperty":
		return owl.FunctionalDataProperty{Property: a.dataProperty()}
	case "DatatypeDefinition":
		return owl.DatatypeDefinition{Datatype: a.datatype(), Range: a.dataRange()}
	case "DLSafeRule":
		return owl.DLSafeRule{Body: a.atoms("Body"), Head: a.atoms("Head")}
	case "HasKey":
		return a.hasKey()
	case "SameIndividual":
		return owl.SameIndividual(all(a, a.individual))
	case "DifferentIndividuals":
		return owl.DifferentIndividuals(all(a, a.individual))
	case "ClassAssertion":
		return owl.ClassAssertion{Class: a.class(), Individual: a.individual()}
	case "ObjectPropertyAssertion":
		return owl.ObjectPropertyAssertion{Property: a.objectProperty(), Subject: a.individual(), Object: a.individual()}
	case "NegativeObjectPropertyAssertion":
		return owl.NegativeObjectPropertyAssertion{Property: a.objectProperty(), Subject: a.individual(), Object: a.individual()}
	case "DataPropertyAssertion":
		return owl.DataPropertyAssertion{Property: a.dataProperty(), Subject: a.individual(), Value: a.literal()}
	case "NegativeDataPropertyAssertion":
		return owl.NegativeDataPropertyAssertion{Property: a.dataProperty(), Subject: a.individual(), Value: a.literal()}
	case "AnnotationAssertion":
		return owl.AnnotationAssertion{Property: a.annotationProperty(), Subject: a.iri(), Value: a.value()}
	case "SubAnnotationPropertyOf":
		return owl.SubAnnotationPropertyOf{Sub: a.annotationProperty(), Super: a.annotationProperty()}
	case "AnnotationPropertyDomain":
		return owl.AnnotationPropertyDomain{Property: a.annotationProperty(), Domain: a.iri()}
	case "AnnotationPropertyRange":
		return owl.AnnotationPropertyRange{Property: a.annotationProperty(), Range: a.iri()}
	}
	if word, ok := strings.CutSuffix(a.of.Keyword, "ObjectProperty"); ok {
		for c := range owl.Transitive + 1 {
			if c.String() == word {
				return owl.ObjectPropertyCharacteristic{Characteristic: c, Property: a.objectProperty()}
			}
		}
	}
	a.expected(a.of, "an axiom")
	return nil
}

// hasKey reads two bare brackets in the functional syntax, and typed properties in OWL/XML.
func (a *arguments) hasKey() owl.Axiom {
	key := owl.HasKey{Class: a.class()}
	objects, values := *a, *a
	if a.at("") {
		objects, values = a.group(), a.group()
	} else {
		for len(a.rest) > 0 && !a.at("DataProperty") {
			a.next("")
		}
		objects.rest, values.rest, a.rest = objects.rest[:len(objects.rest)-len(a.rest)], a.rest, nil
	}
	for len(objects.rest) > 0 {
		key.ObjectProperties = append(key.ObjectProperties, objects.objectProperty())
	}
	for len(values.rest) > 0 {
		key.DataProperties = append(key.DataProperties, values.dataProperty())
	}
	return key
}

func (a *arguments) group() arguments {
	const what = "properties in brackets"
	n := a.next(what)
	if n.Form != Bracket || n.Keyword != "" {
		a.expected(n, what)
	}
	return a.open(n)
}
