package parents

import (
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Link says that Class is a subclass of Parent.
type Link struct{ Class, Parent owl.ClassID }

// Axiom returns the link as an axiom.
func (l Link) Axiom(o *owl.Ontology) owl.Axiom {
	return owl.SubClassOf{Sub: o.Classes.At(l.Class), Super: o.Classes.At(l.Parent)}
}

// Stated returns the link that an axiom states, if it states one.
func Stated(o *owl.Ontology, a owl.Axiom) (Link, bool) {
	class, parent, ok := o.Inclusion(a)
	return Link{class, parent}, ok
}

// A role is an object property p, as 2p, or its inverse, as 2p + 1.
type role int32

// An edge says that a term is below "role some other", or for an inverse that the other is below "p some term".
type edge struct {
	role  role
	other term
}

const noTerm term = -1

// A corpus is an ontology as terms. One term stands for all classes that are equivalent; obsolete and empty
// classes have none.
type corpus struct {
	*lexicon
	live   []term
	termOf []term // by class
	// relations holds the edges of each term, and foreign marks the terms that were copied from other ontologies.
	relations [][]edge
	foreign   []bool
	proved    *hierarchy.Taxonomy
	// stated holds the direct links that an axiom states, which are those that can be hidden.
	stated [][]term
}

func newCorpus(ctx context.Context, o *owl.Ontology, h *reason.Hierarchy) (c *corpus, err error) {
	n := o.Classes.Len()
	c = &corpus{termOf: slices.Repeat([]term{noTerm}, n), relations: make([][]edge, n), foreign: foreignClasses(o), stated: make([][]term, n)}
	for class := range owl.ClassID(n) {
		if c.termOf[class] == noTerm && !h.Empty(class) && !o.Obsolete(owl.IRI(o.Classes.At(class))) {
			c.live = append(c.live, term(class))
			for _, same := range append(h.Equivalents(class), class) {
				c.termOf[same] = term(class)
			}
		}
	}
	parents := make([][]term, n)
	for _, t := range c.live {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		supers := slices.DeleteFunc(h.Supers(owl.ClassID(t)), func(s owl.ClassID) bool { return c.termOf[s] != term(s) })
		for _, p := range h.MostSpecific(supers) {
			parents[t] = append(parents[t], term(p))
		}
	}
	if c.proved, err = hierarchy.NewTaxonomy(ctx, parents); err != nil {
		return nil, err
	}
	c.readAxioms(o)
	c.lexicon, err = newLexicon(ctx, o, c.live)
	return c, err
}

// termIn returns the term of a class expression, or noTerm.
func (c *corpus) termIn(o *owl.Ontology, x owl.ClassExpression) term {
	class, _ := x.(owl.Class)
	if id, ok := o.Classes.ID(class); ok {
		return c.termOf[id]
	}
	return noTerm
}

func (c *corpus) edgeOf(o *owl.Ontology, x owl.ClassExpression) (edge, bool) {
	some, _ := x.(owl.ObjectSomeValuesFrom)
	p, known := o.ObjectProperties.ID(some.Property.Property)
	e := edge{role(2 * p), c.termIn(o, some.Filler)}
	return e, known && !some.Property.Inverse && e.other != noTerm
}

func (e edge) expression(o *owl.Ontology) owl.ClassExpression {
	property := owl.ObjectPropertyExpression{Property: o.ObjectProperties.At(owl.ObjectPropertyID(e.role >> 1)), Inverse: e.role&1 != 0}
	return owl.ObjectSomeValuesFrom{Property: property, Filler: o.Classes.At(owl.ClassID(e.other))}
}

func (c *corpus) readAxioms(o *owl.Ontology) {
	var include func(t term, super owl.ClassExpression)
	include = func(t term, super owl.ClassExpression) {
		switch x := super.(type) {
		case owl.Class:
			if p := c.termIn(o, x); sparse.Has(c.proved.Parents[t], p) && !slices.Contains(c.stated[t], p) {
				c.stated[t] = append(c.stated[t], p)
			}
		case owl.ObjectIntersectionOf:
			for _, part := range x {
				include(t, part)
			}
		case owl.ObjectSomeValuesFrom:
			if e, ok := c.edgeOf(o, x); ok && !slices.Contains(c.relations[t], e) {
				c.relations[t] = append(c.relations[t], e)
				c.relations[e.other] = append(c.relations[e.other], edge{e.role + 1, t})
			}
		}
	}
	for _, s := range o.Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			if t := c.termIn(o, a.Sub); t != noTerm {
				include(t, a.Super)
			}
		case owl.EquivalentClasses:
			for _, x := range a {
				if t := c.termIn(o, x); t != noTerm {
					include(t, owl.ObjectIntersectionOf(a))
				}
			}
		}
	}
}

// foreignClasses marks the classes that a merged OBO release copied from other ontologies. A file is such a release
// if its ontology IRI names an OBO prefix that it uses. What another file declares is its own.
func foreignClasses(o *owl.Ontology) []bool {
	space := func(iri owl.IRI, ends string) string {
		local, inOBO := strings.CutPrefix(string(iri), owl.OBO)
		if end := strings.IndexAny(local+".", "_./-#"); inOBO && strings.Contains(ends, (local + ".")[end:][:1]) {
			return strings.ToUpper(local[:end])
		}
		return ""
	}
	used, own := map[string]bool{}, map[string]bool{"": true}
	for _, class := range o.Classes.All() {
		used[space(owl.IRI(class), "_")] = true
	}
	foreign, isRelease := make([]bool, o.Classes.Len()), make([]bool, len(o.Documents))
	for i, d := range o.Documents {
		if name := space(d.IRI, "./-"); name != "" && used[name] && !d.Imported {
			isRelease[i], own[name] = true, true
		}
	}
	for _, s := range o.Schema {
		if d, ok := s.Axiom.(owl.Declaration); ok && s.Origin.Line > 0 && isRelease[s.Origin.Document] {
			if c, isClass := o.Classes.ID(owl.Class(d.Entity.IRI)); isClass {
				foreign[c] = !own[space(d.Entity.IRI, "_")]
			}
		}
	}
	return foreign
}

// spread returns at most n of some items, evenly spaced.
func spread[T term | edge](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[i*len(items)/n]
	}
	return chosen
}
