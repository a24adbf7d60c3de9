package obographs

import (
	"cmp"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// annotations gives a meta object the properties that the same clauses have in OBO.
func (r *reader) annotations(m meta) (notes []owl.Annotation) {
	if m.Definition != nil {
		notes = append(notes, r.annotation(obo.Definition, *m.Definition))
	}
	for _, text := range m.Comments {
		notes = append(notes, owl.TextNote(owl.Comment, text))
	}
	for _, subset := range m.Subsets {
		notes = append(notes, owl.Annotation{Property: obo.InSubset, Value: owl.AnnotationValue{IRI: r.iri(subset)}})
	}
	for _, v := range m.Xrefs {
		notes = append(notes, r.annotation(obo.Xref, v))
	}
	for _, v := range m.Synonyms {
		notes = append(notes, r.annotation(owl.AnnotationProperty(owl.OBOInOWL+owl.IRI(cmp.Or(v.Pred, "hasRelatedSynonym")).LocalName()), v))
	}
	for _, v := range m.BasicPropertyValues {
		// The format keeps no datatypes, so an IRI is known only by its look.
		a := r.annotation(owl.AnnotationProperty(r.iri(v.Pred)), v)
		if v.Val != "" && a.Property == obo.ReplacedBy || strings.HasPrefix(v.Val, owl.OBO) && !strings.Contains(v.Val, " ") {
			a.Value = owl.AnnotationValue{IRI: r.iri(v.Val)}
		}
		notes = append(notes, a)
	}
	if m.Deprecated {
		notes = append(notes, owl.Annotation{Property: owl.Deprecated, Value: owl.AnnotationValue{Literal: owl.Literal{Text: "true", Datatype: owl.XSDBoolean}}})
	}
	return notes
}

func (r *reader) annotation(p owl.AnnotationProperty, v propertyValue) owl.Annotation {
	a := owl.TextNote(p, v.Val)
	for _, x := range v.Xrefs {
		a.Annotations = append(a.Annotations, owl.TextNote(obo.Xref, x))
	}
	if v.SynonymType != "" {
		a.Annotations = append(a.Annotations, owl.Annotation{Property: obo.SynonymType, Value: owl.AnnotationValue{IRI: r.iri(v.SynonymType)}})
	}
	if v.Meta != nil {
		a.Annotations = append(a.Annotations, r.annotations(*v.Meta)...)
	}
	return a
}
