package owl

import (
	"cmp"
	"net/url"
	"strings"
)

// Subject returns the entity under which an editor would look for an axiom.
func Subject(axiom Axiom) (subject IRI) {
	switch a := axiom.(type) {
	case AnnotationAssertion:
		return a.Subject
	case ClassAssertion:
		return IRI(a.Individual)
	case ObjectPropertyAssertion:
		return IRI(a.Subject)
	case DataPropertyAssertion:
		return IRI(a.Subject)
	case EquivalentClasses:
		for _, x := range a {
			if class, named := x.(Class); named {
				return IRI(class)
			}
		}
	case SubPropertyChainOf:
		return IRI(a.Super.Property)
	}
	Entities(axiom, func(e Entity) { subject = cmp.Or(subject, e.IRI) })
	return subject
}

// Shape names an axiom in every reading of a file. Anonymous individuals are numbered anew at each reading, so they all have one name.
func Shape(a Axiom) string {
	if note, ok := a.(AnnotationAssertion); ok && (note.Subject.Blank() || note.Value.IRI.Blank()) {
		return string(note.Property)
	}
	text := Text(Canonical(a))
	Entities(a, func(e Entity) {
		if e.IRI.Blank() {
			text = strings.Replace(text, string(e.IRI), "[]", 1)
		}
	})
	return text
}

// Namespace returns the prefix of an OBO id, or else the IRI without its last part.
func (iri IRI) Namespace() string {
	if id, ok := iri.OBOID(); ok {
		prefix, _, _ := strings.Cut(id, ":")
		return prefix
	}
	return strings.TrimSuffix(string(iri), iri.LocalName())
}

// plainNames is the namespace of the names in a table of triples that are no IRIs.
const plainNames = "urn:ontokern:name/"

// PlainName returns the IRI for such a name.
func PlainName(name string) IRI { return IRI(plainNames + url.PathEscape(name)) }

// AsWritten returns the name that [PlainName] was given, and any other IRI as it is.
func (iri IRI) AsWritten() string {
	if escaped, ok := strings.CutPrefix(string(iri), plainNames); ok {
		if name, err := url.PathUnescape(escaped); err == nil {
			return name
		}
	}
	return string(iri)
}
