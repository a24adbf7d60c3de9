// Package proof turns what the reasoner proves into the rows of the commands classify, types and query.
package proof

import (
	"context"
	"io"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Basis says where a result comes from.
type Basis string

// The bases of a subsumption.
const (
	Stated   Basis = "stated"
	Inferred Basis = "inferred"
)

// Notice receives what the user should know but that is no result.
type Notice func(format string, args ...any)

// A Subsumption says that every member of Class is one of Parent.
type Subsumption struct {
	Class, Parent display.Entity
	Basis         Basis
}

// A Classification is the proved class hierarchy.
type Classification struct {
	// Parents lists each class's direct superclasses but owl:Thing. An empty class has the one parent owl:Nothing.
	Parents []Subsumption
	// Equivalents lists each pair of classes with the same members once, and each class that equals owl:Thing.
	Equivalents []Subsumption
	// Undecided lists the classes that may have further superclasses.
	Undecided []display.Entity

	o *owl.Ontology
}

// Classify proves the hierarchy, and lists it for the classes that listed accepts.
func Classify(ctx context.Context, r *reason.Reasoner, listed func(owl.IRI) bool, notice Notice) (*Classification, error) {
	o := r.Ontology()
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	result, stated := &Classification{o: o}, o.Inclusions()
	row := func(c, parent owl.Class, both bool) Subsumption {
		basis := Inferred
		if stated[[2]owl.Class{c, parent}] && (!both || stated[[2]owl.Class{parent, c}]) {
			basis = Stated
		}
		return Subsumption{display.EntityOf(o, owl.IRI(c)), display.EntityOf(o, owl.IRI(parent)), basis}
	}
	var empty []string
	for n, class := range o.Classes.All() {
		c := owl.ClassID(n)
		if !listed(owl.IRI(class)) {
			continue
		}
		if h.Empty(c) {
			result.Parents = append(result.Parents, row(class, owl.Nothing, false))
			empty = append(empty, display.Class(o, c).String())
			continue
		}
		for _, parent := range h.Parents(c) {
			result.Parents = append(result.Parents, row(class, o.Classes.At(parent), false))
		}
		for _, other := range h.Equivalents(c) {
			if other > c || !listed(owl.IRI(o.Classes.At(other))) {
				result.Equivalents = append(result.Equivalents, row(class, o.Classes.At(other), true))
			}
		}
		if h.Undecided(c) {
			result.Undecided = append(result.Undecided, display.Class(o, c))
		}
	}
	if len(empty) > 0 {
		notice("%s can have no member (SubClassOf owl:Nothing); 'ontokern check' explains: %s", display.Plural(len(empty), "class"), display.FirstFew(empty))
	}
	for _, c := range h.Universal() {
		if listed(owl.IRI(o.Classes.At(c))) {
			result.Equivalents = append(result.Equivalents, row(o.Classes.At(c), owl.Thing, true))
		}
	}
	return result, nil
}

// Err wraps [reason.ErrUndecided] if some class is undecided.
func (c *Classification) Err() error { return reason.StayedUndecided(len(c.Undecided), "class") }

// WriteAxioms writes the subsumptions and equivalences that no axiom states.
func (c *Classification) WriteAxioms(w io.Writer, syntax export.Format) error {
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
	return export.Write(w, syntax, statements, c.o)
}
