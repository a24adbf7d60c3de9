package ontokern

import (
	"context"
	"io"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
)

// A Basis says where a result comes from.
type Basis string

// The bases.
const (
	Stated    Basis = "stated"    // an axiom says it in so many words
	Inferred  Basis = "inferred"  // it follows from the axioms
	Proved    Basis = "proved"    // stated or inferred
	Suggested Basis = "suggested" // a learned guess
)

// A Subsumption says that every member of Class is one of Parent.
type Subsumption struct {
	Class, Parent Entity
	Basis         Basis
}

// A Classification is the proved class hierarchy.
type Classification struct {
	// Parents lists each class's direct superclasses but owl:Thing. An empty class has the one parent owl:Nothing.
	Parents []Subsumption
	// Equivalents lists each pair of classes with the same members once, and each class that equals owl:Thing.
	Equivalents []Subsumption
	// Undecided lists the classes that may have further superclasses.
	Undecided []Entity

	o *Ontology
}

// Classify proves the class hierarchy.
func (o *Ontology) Classify(ctx context.Context) (*Classification, error) {
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	result, stated := &Classification{o: o}, o.model.Inclusions()
	row := func(c, parent owl.Class, both bool) Subsumption {
		basis := Inferred
		if stated[[2]owl.Class{c, parent}] && (!both || stated[[2]owl.Class{parent, c}]) {
			basis = Stated
		}
		return Subsumption{o.entity(owl.IRI(c)), o.entity(owl.IRI(parent)), basis}
	}
	var empty []string
	for n, class := range o.model.Classes.All() {
		c := owl.ClassID(n)
		if h.Empty(c) {
			result.Parents = append(result.Parents, row(class, owl.Nothing, false))
			empty = append(empty, o.classEntity(c).String())
			continue
		}
		for _, parent := range h.Parents(c) {
			result.Parents = append(result.Parents, row(class, o.model.Classes.At(parent), false))
		}
		for _, other := range h.Equivalents(c) {
			if other > c {
				result.Equivalents = append(result.Equivalents, row(class, o.model.Classes.At(other), true))
			}
		}
		if h.Undecided(c) {
			result.Undecided = append(result.Undecided, o.classEntity(c))
		}
	}
	if len(empty) > 0 {
		o.noticef("%s can have no member (SubClassOf owl:Nothing); 'ontokern check' explains: %s", display.Plural(len(empty), "class"), display.FirstFew(empty))
	}
	for _, c := range h.Universal() {
		result.Equivalents = append(result.Equivalents, row(o.model.Classes.At(c), owl.Thing, true))
	}
	return result, nil
}

// Err wraps [ErrUndecided] if some class is undecided.
func (c *Classification) Err() error { return undecided(len(c.Undecided), "class") }

// WriteAxioms writes the subsumptions and equivalences that no axiom states.
func (c *Classification) WriteAxioms(w io.Writer, syntax Syntax) error {
	var statements []owl.Statement
	for _, s := range c.Parents {
		if s.Basis == Inferred {
			statements = append(statements, owl.Statement{Axiom: owl.SubClassOf{Sub: owl.Class(s.Class.IRI), Super: owl.Class(s.Parent.IRI)}})
		}
	}
	for _, s := range c.Equivalents {
		if s.Basis == Inferred {
			statements = append(statements, owl.Statement{Axiom: owl.EquivalentClasses{owl.Class(s.Class.IRI), owl.Class(s.Parent.IRI)}})
		}
	}
	return c.o.writeAxioms(w, syntax, statements)
}
