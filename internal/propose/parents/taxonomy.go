package parents

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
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

// A taxonomy is a graph of terms without cycles. Its lists are sorted.
type taxonomy struct {
	parents, children [][]term
	ancestors         [][]term // strict
}

func newTaxonomy(ctx context.Context, parents [][]term) (*taxonomy, error) {
	n := len(parents)
	g := &taxonomy{parents, make([][]term, n), make([][]term, n)}
	waiting := make([]int, n)
	var ready, all []term
	for t, own := range parents {
		for _, p := range own {
			g.children[p] = append(g.children[p], term(t))
		}
		if waiting[t] = len(own); len(own) == 0 {
			ready = append(ready, term(t))
		}
	}
	for i := 0; i < len(ready) && ctx.Err() == nil; i++ {
		t := ready[i]
		all = append(all[:0], parents[t]...)
		for _, p := range parents[t] {
			all = append(all, g.ancestors[p]...)
		}
		slices.Sort(all)
		g.ancestors[t] = slices.Clone(slices.Compact(all))
		for _, child := range g.children[t] {
			if waiting[child]--; waiting[child] == 0 {
				ready = append(ready, child)
			}
		}
	}
	return g, ctx.Err()
}

func has(set []term, t term) bool {
	_, found := slices.BinarySearch(set, t)
	return found
}

// below reports whether t is a strict subclass of super.
func (g *taxonomy) below(t, super term) bool { return has(g.ancestors[t], super) }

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
	edges  [][]edge
	proved *taxonomy
	// stated holds the direct links that an axiom states, which are those that can be hidden.
	stated [][]term
}

func newCorpus(ctx context.Context, o *owl.Ontology, h *reason.Hierarchy) (c *corpus, err error) {
	n := o.Classes.Len()
	c = &corpus{termOf: slices.Repeat([]term{noTerm}, n), edges: make([][]edge, n), stated: make([][]term, n)}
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
	if c.proved, err = newTaxonomy(ctx, parents); err != nil {
		return nil, err
	}
	c.readAxioms(o)
	c.lexicon, err = newLexicon(ctx, o, c.live)
	return c, err
}

func (c *corpus) readAxioms(o *owl.Ontology) {
	termOf := func(x owl.ClassExpression) term {
		class, _ := x.(owl.Class)
		if id, ok := o.Classes.ID(class); ok {
			return c.termOf[id]
		}
		return noTerm
	}
	var include func(t term, super owl.ClassExpression)
	include = func(t term, super owl.ClassExpression) {
		switch x := super.(type) {
		case owl.Class:
			if p := termOf(x); has(c.proved.parents[t], p) && !slices.Contains(c.stated[t], p) {
				c.stated[t] = append(c.stated[t], p)
			}
		case owl.ObjectIntersectionOf:
			for _, part := range x {
				include(t, part)
			}
		case owl.ObjectSomeValuesFrom:
			p, known := o.ObjectProperties.ID(x.Property.Property)
			e := edge{role(2 * p), termOf(x.Filler)}
			if known && !x.Property.Inverse && e.other != noTerm && !slices.Contains(c.edges[t], e) {
				c.edges[t] = append(c.edges[t], e)
				c.edges[e.other] = append(c.edges[e.other], edge{e.role + 1, t})
			}
		}
	}
	for _, s := range o.Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			if t := termOf(a.Sub); t != noTerm {
				include(t, a.Super)
			}
		case owl.EquivalentClasses:
			for _, x := range a {
				if t := termOf(x); t != noTerm {
					include(t, owl.ObjectIntersectionOf(a))
				}
			}
		}
	}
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
