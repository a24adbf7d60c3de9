package edit

import (
	"errors"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/rdfowl"
)

// A term is an IRI or a literal, or else empty.
type term struct {
	iri     owl.IRI
	literal owl.Literal
}

// A triple is one that is made of terms.
type triple [3]term

func termOf(g *rdf.Graph, t rdf.Term) term {
	switch g.Kind(t) {
	case rdf.IRI:
		return term{iri: owl.IRI(g.Text(t))}
	case rdf.Literal:
		return term{literal: owl.NewLiteral(g.Text(t), owl.Datatype(g.Text(g.Datatype(t))), g.Language(t))}
	}
	return term{}
}

func tripleOf(g *rdf.Graph, t rdf.Triple) triple {
	return triple{termOf(g, t.S), termOf(g, t.P), termOf(g, t.O)}
}

// encode returns the triples of an axiom in the document's own wording.
func (d *document) encode(a owl.Axiom) *rdf.Layout {
	g := rdfowl.Encode(export.Reworded([]owl.Statement{{Axiom: a}}, d.o.Wording))
	g.Prefixes = d.prefixes()
	return rdf.NewLayout(g)
}

// A removal is a set of triples to remove.
type removal map[triple]bool

func (r removal) add(d *document, s owl.Statement) error {
	l := d.encode(s.Axiom)
	for _, t := range l.Triples {
		own := tripleOf(l.Graph, t)
		if own[0] == (term{}) || own[2] == (term{}) {
			return errors.New("a statement to remove has a blank node: remove it with an editor")
		}
		if r[own] = true; t.P == rdf.SameAs || t.P == rdf.EquivalentClass || t.P == rdf.DisjointWith {
			r[triple{own[2], own[1], own[0]}] = true
		}
	}
	return nil
}

// annotates reports whether a node with some predicates and objects holds the annotations of a removed triple.
func (r removal) annotates(objects map[owl.IRI]term) bool {
	return r[triple{objects[owl.OWL+"annotatedSource"], objects[owl.OWL+"annotatedProperty"], objects[owl.OWL+"annotatedTarget"]}]
}
