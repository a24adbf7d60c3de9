package rules

import "github.com/ontokern/ontokern/internal/owl"

// A Lazy class abbreviates a definition that no Horn rule can recognise, such as one with ∀. Having
// every element choose whether it meets the definition would make models large, so the class is only
// unfolded: its atom implies the definition, and a second atom the negation. Where a model has
// neither, the class is false if Necessary is, and otherwise the model does not tell.
type Lazy struct {
	Class     owl.ClassID
	Negation  Atom
	Necessary Atom
}

// Negation returns a literal that says "not in the class", and one that shows as much wherever a model has it.
func (r *Rules) Negation(c owl.ClassID) (says, shows Literal) {
	if at, ok := r.lazyAt[c]; ok {
		return r.Lazy[at].Negation.Literal(), r.Lazy[at].Necessary.Literal().Not()
	}
	return ClassAtom(c).Literal().Not(), ClassAtom(c).Literal().Not()
}

// LazyWith returns the lazy classes that an element with a literal may be in: those of which it is the necessary condition.
func (r *Rules) LazyWith(l Literal) []owl.ClassID { return r.lazyWith[l] }

// A definition is the only axiom that says something of a class's members.
type definition struct {
	axiom            owl.AxiomID
	body             owl.ClassExpression
	visiting, cyclic bool
	concept          concept // of the class, once that is settled
}

// findDefinitions collects the classes that may be lazy.
func (c *compiler) findDefinitions() {
	c.definitions, c.lazyAxioms, c.lazyAt = map[owl.Class]*definition{}, map[owl.AxiomID]bool{}, map[owl.ClassID]int{}
	for id, s := range c.o.Axioms {
		if a, ok := s.Axiom.(owl.EquivalentClasses); ok && len(a) == 2 {
			for side, x := range a {
				if class, ok := x.(owl.Class); ok && c.o.Classes.Has(class) {
					c.definitions[class] = &definition{axiom: owl.AxiomID(id), body: a[1-side]}
					break
				}
			}
		}
	}
	for id := 0; id < len(c.o.Axioms) && len(c.definitions) > 0; id++ {
		var subjects []owl.ClassExpression
		switch a := c.o.Axioms[id].Axiom.(type) {
		case owl.SubClassOf:
			subjects = append(subjects, a.Sub)
		case owl.EquivalentClasses:
			subjects = a
		case owl.DisjointClasses:
			subjects = a
		case owl.DisjointUnion:
			subjects = append(subjects, a.Class)
			subjects = append(subjects, a.Operands...)
		}
		for _, x := range subjects {
			if class, ok := x.(owl.Class); ok && c.definitions[class] != nil && int(c.definitions[class].axiom) != id {
				delete(c.definitions, class)
			}
		}
	}
	for _, class := range c.o.Classes.All() {
		if c.definitions[class] != nil {
			c.class(class)
		}
	}
}

// class returns the concept of a named class.
func (c *compiler) class(name owl.Class) concept {
	id := idIn(c, c.o.Classes, name)
	d := c.definitions[name]
	switch {
	case d == nil:
		return c.atomic(ClassAtom(id))
	case d.visiting:
		d.cyclic = true
		return c.atomic(ClassAtom(id))
	case d.concept != thing:
		return d.concept
	}
	outerErr, outside := c.err, c.outside
	c.err, c.outside, d.visiting = nil, nil, true
	body := c.concept(d.body)
	if d.concept = c.atomic(ClassAtom(id)); c.err == nil && c.outside == nil && !d.cyclic && !c.recognisable(body) {
		d.concept = c.share(shape{form: defined, atom: ClassAtom(id), filler: body}, nil)
		c.holds(d.concept)
		c.lazyAxioms[d.axiom], c.lazyAt[id] = true, len(c.Lazy)
		c.Lazy = append(c.Lazy, Lazy{id, c.holds(d.concept.not()).Atom(), c.recognise(c.necessary(body))})
	}
	c.err, c.outside, d.visiting = outerErr, outside, false
	return d.concept
}
