package hierarchy

import (
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// A skosRole says what a property of SKOS tells about its subject and object.
type skosRole uint8

const (
	broader skosRole = iota + 1
	narrower
	related
	subjectOnly
	objectOnly
)

var skosRoles = map[owl.IRI]skosRole{
	owl.SKOS + "broader": broader, owl.SKOS + "broaderTransitive": broader, owl.SKOS + "narrower": narrower, owl.SKOS + "narrowerTransitive": narrower,
	owl.SKOS + "related": related, owl.SKOS + "inScheme": subjectOnly, owl.SKOS + "topConceptOf": subjectOnly, owl.SKOS + "hasTopConcept": objectOnly,
}

// skosLinks visits the statements with those properties or their stated subproperties, be they read as links or as annotations.
func skosLinks(o *owl.Ontology, visit func(role skosRole, subject, object owl.IRI)) {
	roles := maps.Clone(skosRoles)
	for known := 0; known < len(roles); {
		known = len(roles)
		for _, s := range o.Axioms {
			if a, ok := s.Axiom.(owl.SubObjectPropertyOf); ok && !a.Sub.Inverse && !a.Super.Inverse {
				if sub, role := owl.IRI(a.Sub.Property), roles[owl.IRI(a.Super.Property)]; role != 0 && roles[sub] == 0 {
					roles[sub] = role
				}
			}
		}
	}
	byID := make([]skosRole, o.ObjectProperties.Len())
	for id, p := range o.ObjectProperties.All() {
		byID[id] = roles[owl.IRI(p)]
	}
	for _, f := range o.Links {
		if role := byID[f.Property]; role != 0 {
			visit(role, owl.IRI(o.Individuals.At(f.Subject)), owl.IRI(o.Individuals.At(f.Object)))
		}
	}
	if !slices.ContainsFunc(o.AnnotationProperties.All(), func(p owl.AnnotationProperty) bool { return roles[owl.IRI(p)] != 0 }) {
		return
	}
	for _, subject := range o.NoteSubjects() {
		for _, n := range o.Notes(subject) {
			if role := roles[owl.IRI(n.Property)]; role != 0 && n.Value.IRI != "" {
				visit(role, subject, n.Value.IRI)
			}
		}
	}
}

// Concepts returns the SKOS concepts of an ontology: what is stated to be one, or is used as one.
func Concepts(o *owl.Ontology) map[owl.IRI]bool {
	classes := map[owl.Class]bool{owl.SKOS + "Concept": true}
	for known := 0; known < len(classes); {
		known = len(classes)
		for _, s := range o.Axioms {
			link, _ := s.Axiom.(owl.SubClassOf)
			sub, named := link.Sub.(owl.Class)
			if super, _ := link.Super.(owl.Class); named && classes[super] {
				classes[sub] = true
			}
		}
	}
	concepts := map[owl.IRI]bool{}
	for _, f := range o.Types {
		if classes[o.Classes.At(f.Class)] {
			concepts[owl.IRI(o.Individuals.At(f.Individual))] = true
		}
	}
	skosLinks(o, func(role skosRole, subject, object owl.IRI) {
		if role != objectOnly {
			concepts[subject] = true
		}
		if role != subjectOnly {
			concepts[object] = true
		}
	})
	maps.DeleteFunc(concepts, func(iri owl.IRI, _ bool) bool { return iri.Blank() })
	return concepts
}

// ConceptsAsClasses returns an ontology whose classes are the SKOS concepts of another, each below its broader ones,
// so that they can be terms of a [Graph]. It is nil if no concept has a broader one.
func ConceptsAsClasses(o *owl.Ontology) *owl.Ontology {
	b, linked := owl.Builder{Documents: o.Documents}, false
	skosLinks(o, func(role skosRole, subject, object owl.IRI) {
		if role == narrower {
			subject, object = object, subject
		}
		if (role == broader || role == narrower) && !subject.Blank() && !object.Blank() {
			b.Add(owl.Statement{Axiom: owl.SubClassOf{Sub: owl.Class(subject), Super: owl.Class(object)}})
			linked = true
		}
	})
	if !linked {
		return nil
	}
	for concept := range Concepts(o) {
		b.Class(owl.Class(concept))
		b.AddNotes(concept, slices.Clone(o.Notes(concept))...)
	}
	return b.Build()
}
