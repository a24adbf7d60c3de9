// Package hierarchy holds graphs of terms. A [Taxonomy] is any such graph with its ancestors, and a [Graph] is the one
// that an ontology states, as the measures of semantic similarity read it.
//
// In a Graph a term is a named class. It is linked to its stated superclasses, and to B where it is stated to be
// below "r some B" for a chosen relation r. It may have cycles. Obsolete terms have no links.
package hierarchy

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Term is a class's id.
type Term = int32

// A Link leads up from a term.
type Link struct {
	Parent Term
	IsA    bool // or else one of the chosen relations
	// Weight is how much of a term's meaning the link passes up in Wang's measure.
	Weight float64
}

// The weights that Wang et al. (2007) give to is_a and to part_of.
const (
	isAWeight   = 0.8
	otherWeight = 0.6
)

// Options choose the links.
type Options struct {
	// Relations are followed besides is_a.
	Relations []owl.ObjectProperty
	// IsAWeight and Weights replace the usual weights where they are not 0.
	IsAWeight float64
	Weights   map[owl.ObjectProperty]float64
	// Inferred, unless nil, gives further superclasses of a term.
	Inferred func(owl.ClassID) []owl.ClassID
}

// A Graph never changes, so goroutines may share it.
type Graph struct {
	ontology   *owl.Ontology
	options    Options
	obsolete   []bool
	parents    [][]Link
	ancestors  [][]Term
	branch     sparse.Partition[Term]
	alternates map[string]Term
}

// PartOf returns the properties that mean part_of: BFO's, and any with that name.
func PartOf(o *owl.Ontology) []owl.ObjectProperty {
	plain := strings.NewReplacer("_", "", " ", "", "-", "")
	return slices.DeleteFunc(slices.Clone(o.ObjectProperties.All()), func(p owl.ObjectProperty) bool {
		name := strings.TrimPrefix(strings.ToLower(plain.Replace(o.Display(owl.IRI(p)))), "is")
		return p != owl.OBO+"BFO_0000050" && name != "partof"
	})
}

// New builds the graph of an ontology.
func New(ctx context.Context, o *owl.Ontology, options Options) (*Graph, error) {
	n := o.Classes.Len()
	g := &Graph{ontology: o, options: options, obsolete: make([]bool, n), parents: make([][]Link, n)}
	for t := range g.obsolete {
		g.obsolete[t] = o.Obsolete(g.IRI(Term(t)))
	}
	for _, s := range o.Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			g.addBelow(a.Sub, a.Super, options.Relations)
		case owl.EquivalentClasses:
			for _, sub := range a {
				for _, super := range a {
					g.addBelow(sub, super, options.Relations)
				}
			}
		case owl.DisjointUnion:
			g.addBelow(owl.ObjectUnionOf(a.Operands), a.Class, nil)
		}
	}
	for t := 0; t < n && options.Inferred != nil; t++ {
		for _, parent := range options.Inferred(owl.ClassID(t)) {
			g.link(o.Classes.At(owl.ClassID(t)), o.Classes.At(parent), "")
		}
	}
	g.findBranches()
	g.indexAlternates()
	return g, g.findAncestors(ctx)
}

func (g *Graph) addBelow(sub, super owl.ClassExpression, relations []owl.ObjectProperty) {
	if operands, ok := sub.(owl.ObjectUnionOf); ok {
		for _, operand := range operands {
			g.addBelow(operand, super, relations)
		}
	}
	child, ok := sub.(owl.Class)
	if !ok {
		return // a link that holds only under a condition
	}
	switch super := super.(type) {
	case owl.Class:
		g.link(child, super, "")
	case owl.ObjectIntersectionOf:
		for _, operand := range super {
			g.addBelow(child, operand, relations)
		}
	case owl.ObjectSomeValuesFrom:
		if whole, ok := super.Filler.(owl.Class); ok && !super.Property.Inverse && slices.Contains(relations, super.Property.Property) {
			g.link(child, whole, super.Property.Property)
		}
	}
}

// link takes no relation for is_a.
func (g *Graph) link(child, parent owl.Class, relation owl.ObjectProperty) {
	c, knownChild := g.ontology.Classes.ID(child)
	p, knownParent := g.ontology.Classes.ID(parent)
	if !knownChild || !knownParent || c == p || g.obsolete[c] || g.obsolete[p] {
		return
	}
	at, found := slices.BinarySearchFunc(g.parents[c], Term(p), func(l Link, t Term) int { return cmp.Compare(l.Parent, t) })
	if !found {
		g.parents[c] = slices.Insert(g.parents[c], at, Link{Parent: Term(p)})
	}
	l, weight := &g.parents[c][at], cmp.Or(g.options.Weights[relation], otherWeight)
	if relation == "" {
		l.IsA, weight = true, cmp.Or(g.options.IsAWeight, isAWeight)
	}
	l.Weight = max(l.Weight, weight)
}

func (g *Graph) findAncestors(ctx context.Context) error {
	up := make([][]Term, g.Len())
	for t, links := range g.parents {
		up[t] = append(make([]Term, 0, 1+len(links)), Term(t)) // the measures count a term among its own ancestors
		for _, l := range links {
			up[t] = append(up[t], l.Parent)
		}
	}
	taxonomy, err := NewTaxonomy(ctx, up)
	g.ancestors = taxonomy.Ancestors
	return err
}

// findBranches joins the terms of one namespace, and namespaces that is_a joins: a namespace that only a few terms have is no hierarchy.
func (g *Graph) findBranches() {
	g.branch = sparse.NewPartition[Term](g.Len())
	memberOf := map[string]Term{}
	for t := range Term(g.Len()) {
		namespace := g.Namespace(t)
		if other, ok := memberOf[namespace]; ok {
			g.branch.Join(t, other)
		}
		memberOf[namespace] = t
	}
	for t, links := range g.parents {
		for _, l := range links {
			// A superclass without a namespace, such as one from an upper ontology, joins nothing.
			if l.IsA && g.branch.Find(Term(t)) != g.branch.Find(l.Parent) && g.Namespace(l.Parent) != "" {
				g.branch.Join(Term(t), l.Parent)
			}
		}
	}
	g.branch.Flatten()
}

// Len returns the number of terms, obsolete ones included.
func (g *Graph) Len() int { return len(g.parents) }

// IRI returns a term's IRI.
func (g *Graph) IRI(t Term) owl.IRI { return owl.IRI(g.ontology.Classes.At(owl.ClassID(t))) }

// Live returns the terms that are not obsolete, in order.
func (g *Graph) Live() []Term {
	var live []Term
	for t, obsolete := range g.obsolete {
		if !obsolete {
			live = append(live, Term(t))
		}
	}
	return live
}

// Parents returns a term's links, by parent.
func (g *Graph) Parents(t Term) []Link { return g.parents[t] }

// Ancestors returns, in order, a term and all that its links lead to.
func (g *Graph) Ancestors(t Term) []Term { return g.ancestors[t] }

// Closure returns, in order, the ancestors of some terms.
func (g *Graph) Closure(terms []Term) []Term {
	if len(terms) == 1 {
		return g.ancestors[terms[0]]
	}
	var all []Term
	for _, t := range terms {
		all = append(all, g.ancestors[t]...)
	}
	return slices.Clone(slice.Set(all))
}

// Branch returns a term that stands for all of t's namespace, such as GO's biological_process.
func (g *Graph) Branch(t Term) Term { return g.branch[t] }

// TopLevel returns the ancestor by is_a that stands for a term on a map: a root if there are several, or else a
// child of the root. Where a term has several parents it follows the first.
func (g *Graph) TopLevel(terms []Term) []Term {
	roots, below := make([]Term, len(terms)), make([]Term, len(terms))
	for i, t := range terms {
		roots[i], below[i] = t, t
		for {
			at := slices.IndexFunc(g.parents[roots[i]], func(l Link) bool {
				return l.IsA && len(g.ancestors[l.Parent]) < len(g.ancestors[roots[i]])
			})
			if at < 0 {
				break
			}
			below[i], roots[i] = roots[i], g.parents[roots[i]][at].Parent
		}
	}
	if len(terms) > 0 && slices.Min(roots) == slices.Max(roots) {
		return below
	}
	return roots
}
