package diff

import (
	"slices"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

func (s *side) compareTerms(other *side) {
	for _, kind := range owl.TermKinds {
		for term := range s.Ontology.Entities(kind) {
			switch {
			case term.Blank():
			case !other.Ontology.Has(owl.Entity{Kind: kind, IRI: term}):
				s.add(Row{Kind: Term, Subject: s.entity(term)})
			case s.Ontology.Obsolete(term) && !other.Ontology.Obsolete(term):
				s.add(Row{Kind: Obsolete, Subject: s.entity(term)})
			}
		}
	}
}

func (s *side) addStatement(kind Kind, statement owl.Statement) display.Axiom {
	shown := display.Statement(s.Ontology, statement)
	s.add(Row{Kind: kind, Subject: s.entity(owl.Subject(statement.Axiom)), Object: display.Entity{IRI: shown.OWL, Label: shown.Text}, File: shown.File, Line: shown.Line})
	return shown
}

func anonymous(a owl.Axiom) (found bool) {
	owl.Entities(a, func(e owl.Entity) { found = found || e.IRI.Blank() })
	return found
}

// compareAxioms compares those with anonymous individuals by their shapes, since the names of these mean nothing.
func (s *side) compareAxioms(other *side) {
	find := other.Ontology.Finder()
	var shapes map[string]int
	for _, statement := range s.Ontology.Logical() {
		if anonymous(statement.Axiom) {
			if shapes == nil {
				shapes = map[string]int{}
				for _, theirs := range other.Ontology.Logical() {
					if anonymous(theirs.Axiom) {
						shapes[owl.Shape(theirs.Axiom)]++
					}
				}
			}
			if shapes[owl.Shape(statement.Axiom)]--; shapes[owl.Shape(statement.Axiom)] >= 0 {
				continue
			}
		} else if _, stated := find(statement.Axiom); stated {
			continue
		}
		shown := s.addStatement(Axiom, statement)
		s.changed[shown.OWL] = shown
	}
}

// compareAnnotations leaves out those of a term that came or went, of which that is news enough.
func (s *side) compareAnnotations(other *side) {
	for _, term := range s.Ontology.NoteSubjects() {
		theirs := other.Ontology.Notes(term)
		if term.Blank() || !slices.ContainsFunc(owl.TermKinds, func(kind owl.Kind) bool { return other.Ontology.Has(owl.Entity{Kind: kind, IRI: term}) }) {
			continue
		}
		for _, n := range s.Ontology.Notes(term) {
			same := func(m owl.Note) bool {
				return m.Property == n.Property && (m.Value == n.Value || m.Value.IRI.Blank() && n.Value.IRI.Blank())
			}
			if n.Property != obo.ID && !slices.ContainsFunc(theirs, same) {
				s.addStatement(Annotation, owl.Statement{Axiom: owl.AnnotationAssertion{Property: n.Property, Subject: term, Value: n.Value}, Origin: n.Origin})
			}
		}
	}
}

func (s *side) compareProblems(other *side) {
	key := func(p check.Problem) [3]string {
		if p.Code == check.DuplicateLabel { // either term may be named first
			p.Term, p.Other = min(p.Term, p.Other), max(p.Term, p.Other)
		}
		return [3]string{string(p.Code), p.Term, p.Other}
	}
	theirs := map[[3]string]bool{}
	for _, p := range other.problems {
		theirs[key(p)] = true
	}
	for _, p := range s.problems {
		if !theirs[key(p)] {
			code := display.Entity{IRI: string(p.Code), Label: string(p.Code)}
			s.add(Row{Kind: Problem, Subject: s.entity(owl.IRI(p.Term)), Object: code, Text: p.Message, Level: p.Level, File: p.File, Line: p.Line})
		}
	}
}
