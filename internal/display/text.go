package display

import (
	"fmt"
	"strings"
	"sync"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// Renderer returns a function that writes axioms and their parts with labels, as a query takes them.
// Goroutines may share it.
func Renderer(o *owl.Ontology) func(owl.Object) string {
	labels := sync.OnceValue(func() manchester.Namer { return manchester.Labels(o) })
	var names sync.Map // finding a name that means nothing else is slow
	name := func(e owl.Entity) string {
		if text, ok := names.Load(e); ok {
			return text.(string)
		}
		text := manchester.Quote(o.Display(e.IRI)) // of another ontology, or an annotation property
		if e.IRI.Builtin() || e.Kind == owl.DatatypeKind || o.Has(e) {
			text = labels()(e)
		}
		names.Store(e, text)
		return text
	}
	return func(x owl.Object) string {
		switch x := x.(type) {
		case owl.ClassExpression:
			return manchester.Class(x, name)
		case owl.Axiom:
			return manchester.Axiom(x, name)
		case owl.ObjectPropertyExpression:
			return manchester.Property(x, name)
		case owl.ObjectProperty:
			return manchester.Property(x.Forward(), name)
		case owl.DataProperty:
			return name(owl.Entity{Kind: owl.DataPropertyKind, IRI: owl.IRI(x)})
		case owl.Individual:
			return name(owl.Entity{Kind: owl.IndividualKind, IRI: owl.IRI(x)})
		}
		return owl.Text(x)
	}
}

// Plural returns a count with its noun, such as "1 class" or "2 properties".
func Plural(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "sh"), strings.HasSuffix(noun, "ch"):
		noun += "es"
	case strings.HasSuffix(noun, "ty"), strings.HasSuffix(noun, "ry"), strings.HasSuffix(noun, "gy"):
		noun = noun[:len(noun)-1] + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// FirstFew lists the start of a long list.
func FirstFew(names []string) string {
	const shown = 10
	return SomeOf(names[:min(len(names), shown)], len(names))
}

// SomeOf lists some names, and counts the rest of a total.
func SomeOf(names []string, total int) string {
	if total > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), total-len(names))
	}
	return strings.Join(names, ", ")
}
