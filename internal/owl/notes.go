package owl

import (
	"maps"
	"slices"
	"strings"
)

// A Note is an annotation assertion, filed under its subject. Its Annotations are the axiom's.
type Note struct {
	Annotation
	Origin Origin
}

// Notes returns the annotation assertions on a subject, sorted by property and value.
func (o *Ontology) Notes(subject IRI) []Note { return o.notes[subject] }

// NoteSubjects returns the subjects that have notes, sorted.
func (o *Ontology) NoteSubjects() []IRI { return slices.Sorted(maps.Keys(o.notes)) }

// Label returns the subject's rdfs:label or else its skos:prefLabel, in English or no language if
// there is a choice. It is empty if there is neither.
func (o *Ontology) Label(subject IRI) string {
	best, bestRank := "", 0
	for _, n := range o.notes[subject] {
		l := n.Value.Literal
		if n.Property != Label && n.Property != PrefLabel || l.Text == "" {
			continue
		}
		rank := 1
		if l.Language == "" || l.Language == "en" || strings.HasPrefix(l.Language, "en-") {
			rank += 2
		}
		if n.Property == Label {
			rank++
		}
		if rank > bestRank {
			best, bestRank = l.Text, rank
		}
	}
	return best
}

// Display returns what to call the subject before a person: its label, OBO id or local name.
func (o *Ontology) Display(subject IRI) string {
	if label := o.Label(subject); label != "" {
		return label
	}
	if id, ok := subject.OBOID(); ok {
		return id
	}
	return subject.LocalName()
}

// Obsolete reports whether the subject is marked owl:deprecated.
func (o *Ontology) Obsolete(subject IRI) bool {
	return slices.ContainsFunc(o.notes[subject], func(n Note) bool { return n.isTrue(Deprecated) })
}

// ImportedTerms returns the terms that an import defines, to which no change is proposed. A term is
// defined where it is declared, typed or given a parent; one that the user's own files give a type or
// parent is theirs, unless an import does so too.
func (o *Ontology) ImportedTerms() map[IRI]bool {
	if !slices.ContainsFunc(o.Documents, func(d Document) bool { return d.Imported }) {
		return nil
	}
	terms := map[IRI]bool{}
	mark := func(term IRI, at Origin) {
		if at.Line > 0 && o.Documents[at.Document].Imported {
			terms[term] = true
		}
	}
	defined := func(visit func(IRI, Origin)) {
		for _, f := range o.Types {
			visit(IRI(o.Individuals.At(f.Individual)), f.Origin)
		}
		for _, s := range o.Axioms {
			if a, ok := s.Axiom.(SubClassOf); ok {
				if c, ok := a.Sub.(Class); ok {
					visit(IRI(c), s.Origin)
				}
			}
		}
	}
	for _, s := range o.Schema {
		if d, ok := s.Axiom.(Declaration); ok {
			mark(d.Entity.IRI, s.Origin)
		}
	}
	defined(func(term IRI, _ Origin) { delete(terms, term) })
	defined(mark)
	return terms
}
