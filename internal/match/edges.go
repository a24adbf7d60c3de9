package match

import "github.com/ontokern/ontokern/internal/owl"

// edges reads the axioms of one ontology into the union.
type edges struct {
	*union
	ids map[owl.Entity]termID
}

func (u *union) addEdges(o *owl.Ontology, ids map[owl.Entity]termID) {
	e := edges{u, ids}
	for _, s := range o.Axioms {
		e.axiom(s.Axiom)
	}
	for _, s := range o.Axioms {
		if a, ok := s.Axiom.(owl.InverseObjectProperties); ok {
			e.shareEnds(a)
		}
	}
	for _, f := range o.Types {
		e.below(o.Individuals.At(f.Individual), o.Classes.At(f.Class))
	}
	if !u.described {
		for _, f := range o.Links {
			e.use(o.Individuals.At(f.Subject), o.Individuals.At(f.Object))
		}
	}
	for entity := range ids { // a thesaurus may state its hierarchy in annotations
		for _, n := range o.Notes(entity.IRI) {
			if other, ok := ids[owl.Entity{Kind: entity.Kind, IRI: n.Value.IRI}]; ok && n.Property == owl.SKOS+"broader" {
				e.join(ids[entity], other, &u.terms[ids[entity]].uses)
			} else if ok && n.Property == owl.SKOS+"narrower" {
				e.join(other, ids[entity], &u.terms[other].uses)
			}
		}
	}
}

// mentions returns the terms in an expression.
func (e edges) mentions(x owl.Object) (terms []termID) {
	owl.Entities(x, func(entity owl.Entity) {
		if id, ok := e.ids[entity]; ok {
			terms = append(terms, id)
		}
	})
	return terms
}

// named returns the term that an expression is, if it is a plain name.
func (e edges) named(x owl.Object) (termID, bool) {
	id, ok := e.ids[owl.EntityOf(x)]
	return id, ok
}

func (e edges) join(from, to termID, list *[]termID) {
	if from != to {
		if *list = append(*list, to); e.described && (e.terms[from].Kind == owl.IndividualKind || e.terms[to].Kind == owl.IndividualKind) {
			return
		}
		e.terms[from].neighbours = append(e.terms[from].neighbours, to)
		e.terms[to].neighbours = append(e.terms[to].neighbours, from)
	}
}

// use joins a term with the classes and individuals of an expression. The properties are left out, since a few serve all terms.
func (e edges) use(subject, x owl.Object) {
	if from, ok := e.named(subject); ok {
		for _, to := range e.mentions(x) {
			if !e.terms[to].isProperty() {
				e.join(from, to, &e.terms[from].uses)
			}
		}
	}
}

func (t *term) isProperty() bool {
	return t.Kind == owl.ObjectPropertyKind || t.Kind == owl.DataPropertyKind
}

func (e edges) below(sub, super owl.Object) {
	if union, ok := sub.(owl.ObjectUnionOf); ok {
		for _, part := range union {
			e.below(part, super)
		}
	}
	from, ok := e.named(sub)
	if !ok {
		return
	}
	switch x := super.(type) {
	case owl.ObjectIntersectionOf:
		for _, part := range x {
			e.below(sub, part)
		}
	case owl.ObjectComplementOf:
		if other, ok := e.named(x.Operand); ok && e.terms[from].Kind == owl.ClassKind {
			e.disjoint = append(e.disjoint, []termID{from, other})
		}
	default:
		if to, ok := e.named(super); ok {
			e.join(from, to, &e.terms[from].parents)
		} else if class, _ := super.(owl.Class); class == owl.OBOInOWL+"ObsoleteClass" {
			e.terms[from].matchable = false
		} else {
			e.use(sub, super)
		}
	}
}

func (e edges) axiom(axiom owl.Axiom) {
	switch a := axiom.(type) {
	case owl.SubClassOf:
		e.below(a.Sub, a.Super)
	case owl.EquivalentClasses:
		for i, x := range a { // a ring of inclusions says the same as all pairs
			e.below(x, a[(i+1)%len(a)])
			if len(a) > 2 {
				e.below(a[(i+1)%len(a)], x)
			}
		}
	case owl.DisjointClasses:
		e.addDisjoint(a)
	case owl.DisjointUnion:
		e.below(owl.ObjectUnionOf(a.Operands), a.Class)
		e.addDisjoint(a.Operands)
	case owl.ClassAssertion:
		e.below(a.Individual, a.Class)
	case owl.SubObjectPropertyOf:
		e.below(a.Sub, a.Super)
	case owl.SubDataPropertyOf:
		e.below(a.Sub, a.Super)
	case owl.ObjectPropertyDomain:
		e.addEnd(a.Property, 0, a.Domain)
	case owl.ObjectPropertyRange:
		e.addEnd(a.Property, 1, a.Range)
	case owl.DataPropertyDomain:
		e.addEnd(a.Property, 0, a.Domain)
	}
}

func (e edges) addDisjoint(classes []owl.ClassExpression) {
	var set []termID
	for _, x := range classes {
		if id, ok := e.named(x); ok {
			set = append(set, id)
		}
	}
	e.disjoint = append(e.disjoint, set)
}

func (e edges) addEnd(property owl.Object, end int, class owl.ClassExpression) {
	p, ok := e.named(property)
	if !ok {
		return
	}
	e.use(property, class)
	for _, c := range e.mentions(class) {
		if e.terms[c].Kind == owl.ClassKind {
			e.terms[p].ends[end] = append(e.terms[p].ends[end], c)
		}
	}
}

// shareEnds gives a property without a domain the range of its inverse, and the other way round.
func (e edges) shareEnds(a owl.InverseObjectProperties) {
	p, okP := e.named(a.First)
	q, okQ := e.named(a.Second)
	for end := 0; okP && okQ && end < 2; end++ {
		if x, y := &e.terms[p].ends[end], &e.terms[q].ends[1-end]; *x == nil {
			*x = *y
		} else if *y == nil {
			*y = *x
		}
	}
}
