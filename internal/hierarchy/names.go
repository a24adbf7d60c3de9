package hierarchy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// maxReplacements ends a chain of replacements that runs in a circle.
const maxReplacements = 50

// ErrObsolete is wrapped by the error about a term that is obsolete and has no single replacement.
var ErrObsolete = errors.New("obsolete")

func (g *Graph) notes(t Term, property owl.AnnotationProperty) (values []string) {
	for _, n := range g.ontology.Notes(g.IRI(t)) {
		if n.Property == property {
			values = append(values, string(n.Value.IRI)+n.Value.Literal.Text)
		}
	}
	return values
}

// Namespace returns a term's OBO namespace, or "".
func (g *Graph) Namespace(t Term) string {
	if names := g.notes(t, obo.Namespace); len(names) > 0 {
		return names[0]
	}
	return ""
}

// ID returns the CURIE of an OBO term, and the IRI of any other.
func (g *Graph) ID(t Term) string {
	iri := g.IRI(t)
	id, isOBO := iri.OBOID()
	if ids := g.notes(t, obo.ID); len(ids) == 1 && ids[0] != id && strings.Contains(ids[0], ":") &&
		(!isOBO || slices.Contains(g.ontology.Expansions(ids[0]), iri)) {
		return ids[0] // as the file has it
	}
	if isOBO {
		return id
	}
	return string(iri)
}

func (g *Graph) indexAlternates() {
	g.alternates = map[string]Term{}
	for t := range Term(g.Len()) {
		for _, id := range g.notes(t, obo.AlternativeID) {
			for _, name := range append(g.ontology.Expansions(id), owl.IRI(id)) {
				if other, taken := g.alternates[string(name)]; !taken || g.obsolete[other] {
					g.alternates[string(name)] = t
				}
			}
		}
	}
}

// Find returns the live term that a name means, through alternative ids and replacements.
// The error is a [*owl.NameError] without the nearest names, or wraps [ErrObsolete].
func (g *Graph) Find(name string) (Term, error) {
	t, err := g.named(name)
	if err != nil {
		return 0, err
	}
	for step := 0; g.obsolete[t]; step++ {
		replacements := g.notes(t, obo.ReplacedBy)
		if len(replacements) == 1 {
			t, err = g.named(replacements[0])
		}
		if len(replacements) != 1 || err != nil || step > maxReplacements {
			return 0, fmt.Errorf("%s is %w, and no one term replaces it", name, ErrObsolete)
		}
	}
	return t, nil
}

func (g *Graph) named(name string) (Term, error) {
	e, err := g.ontology.Find(name, owl.ClassKind)
	id, ok := g.ontology.Classes.ID(owl.Class(e.IRI))
	if t, alternate := g.alternates[name]; alternate && (!ok || g.obsolete[id]) {
		return t, nil
	}
	if err == nil && !ok { // owl:Thing
		err = &owl.NameError{Name: name, Kinds: []owl.Kind{owl.ClassKind}}
	}
	return Term(id), err
}
