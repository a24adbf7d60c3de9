package proof

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Relation is how a class stands to a class expression.
type Relation string

// The relations. A class that is equivalent to the expression is listed among its subclasses and its superclasses too.
const (
	Subclass   Relation = "subclass"
	Superclass Relation = "superclass"
	Equivalent Relation = "equivalent"
)

// ClassOptions say which classes a query lists.
type ClassOptions struct {
	// Relations are those to list. The default is Subclass.
	Relations []Relation
	// Direct keeps only the nearest subclasses and superclasses.
	Direct bool
}

// A RelatedClass is proved to stand in a relation to the expression, or is undecided.
type RelatedClass struct {
	Class    display.Entity
	Answer   reason.Answer
	Relation Relation
}

// Classes is the answer to a query about classes.
type Classes struct {
	// Related holds the equivalent classes, the subclasses, the superclasses and the undecided classes, each by IRI.
	// Classes that can have no member are left out.
	Related   []RelatedClass
	undecided int
}

// Err wraps [reason.ErrUndecided] if some class may be missing.
func (c *Classes) Err() error { return reason.StayedUndecided(c.undecided, "class") }

// QueryClasses places a class expression in the hierarchy.
func QueryClasses(ctx context.Context, r *reason.Reasoner, x owl.ClassExpression, options ClassOptions, notice Notice) (*Classes, error) {
	h, query, err := r.HierarchyWith(ctx, x)
	if err != nil {
		return nil, err
	}
	if options.Relations == nil {
		options.Relations = []Relation{Subclass}
	}
	o, result := r.Ontology(), new(Classes)
	list := func(classes []owl.ClassID, answer reason.Answer, relation Relation) {
		for _, c := range classes {
			result.Related = append(result.Related, RelatedClass{display.Class(o, c), answer, relation})
		}
	}
	if h.Empty(query) {
		notice("the class expression can have no member")
		return result, nil
	}
	list(h.Equivalents(query), reason.Yes, Equivalent)
	var below, open []owl.ClassID
	for c := range query {
		if !h.Subsumes(query, c) && h.Undecided(c) && !slices.Equal(options.Relations, []Relation{Superclass}) {
			open = append(open, c)
		} else if h.Subsumes(query, c) && !h.Empty(c) && !h.Subsumes(c, query) && (!options.Direct || slices.Contains(h.Parents(c), query)) {
			below = append(below, c)
		}
	}
	if slices.Contains(options.Relations, Subclass) {
		list(below, reason.Yes, Subclass)
	}
	if slices.Contains(options.Relations, Superclass) {
		above := h.Supers(query)
		if options.Direct {
			above = h.Parents(query)
		}
		list(above, reason.Yes, Superclass)
	}
	list(open, reason.Undecided, Subclass)
	if result.undecided = len(open); h.Undecided(query) && !slices.Equal(options.Relations, []Relation{Subclass}) {
		result.undecided++
	}
	return result, nil
}
