package owl

import "slices"

// Union returns the entities, labels and logical axioms of some ontologies as one. It leaves out the axioms with an
// anonymous individual, since those of two ontologies may share a name.
func Union(ontologies ...*Ontology) *Ontology {
	var b Builder
	for _, o := range ontologies {
		first := DocumentID(len(b.Documents))
		b.Documents = append(b.Documents, o.Documents...)
		for _, s := range o.Logical() {
			anonymous := false
			Entities(s.Axiom, func(e Entity) { anonymous = anonymous || e.IRI.Blank() })
			if s.Origin.Document += first; !anonymous {
				b.Add(s)
			}
		}
		for _, kind := range TermKinds {
			for iri := range o.Entities(kind) {
				b.Mention(Entity{Kind: kind, IRI: iri})
				if label := o.Label(iri); label != "" {
					b.Add(Statement{Axiom: AnnotationAssertion{Property: Label, Subject: iri, Value: AnnotationValue{Literal: String(label)}}})
				}
			}
		}
	}
	return b.Build()
}

// Extended returns the whole ontology with more axioms of any kind. They may name new entities, so all ids change.
func (o *Ontology) Extended(axioms ...Axiom) *Ontology {
	b := Builder{Documents: o.Documents, unread: o.Unread, schema: slices.Clip(o.Schema)}
	for _, s := range o.Logical() {
		b.Add(s)
	}
	for _, kind := range []Kind{ClassKind, DatatypeKind, ObjectPropertyKind, DataPropertyKind, AnnotationPropertyKind, IndividualKind} {
		for iri := range o.Entities(kind) {
			b.Mention(Entity{Kind: kind, IRI: iri})
		}
	}
	for subject, notes := range o.notes {
		b.AddNotes(subject, slices.Clone(notes)...)
	}
	for _, a := range axioms {
		b.Add(Statement{Axiom: a})
	}
	next := b.Build()
	next.Consulted, next.Wording = o.Consulted, o.Wording
	return next
}
