package rdf

import (
	"fmt"
	"strings"
)

// A Layout arranges a graph for writing. A blank node without a label is nested where it is
// used, unless it is used twice; such nodes must not form a cycle.
type Layout struct {
	*Graph
	// Roots are the subjects that are not nested, in the order of their first triples.
	Roots []Term
	about [][]Triple
	uses  []int
}

// NewLayout arranges g.
func NewLayout(g *Graph) *Layout {
	l := &Layout{Graph: g, about: make([][]Triple, g.Terms()), uses: make([]int, g.Terms())}
	seen := make(map[Triple]bool, len(g.Triples))
	var subjects []Term
	for _, t := range g.Triples {
		if seen[t] {
			continue
		}
		if seen[t] = true; l.about[t.S] == nil {
			subjects = append(subjects, t.S)
		}
		l.about[t.S] = append(l.about[t.S], t)
		l.uses[t.O]++
	}
	for _, s := range subjects {
		if !l.Nested(s) {
			l.Roots = append(l.Roots, s)
		}
	}
	return l
}

// About returns the triples with a subject.
func (l *Layout) About(subject Term) []Triple { return l.about[subject] }

func (l *Layout) unlabelled(t Term) bool { return l.Kind(t) == Blank && l.Text(t) == "" }

// Nested reports whether a node is written at its one use.
func (l *Layout) Nested(t Term) bool { return l.unlabelled(t) && l.uses[t] == 1 }

// Label returns what to call a blank node, or "" if nothing refers to it. Labels must not start with "_n".
func (l *Layout) Label(t Term) string {
	if l.unlabelled(t) && l.uses[t] > 1 {
		return fmt.Sprintf("_n%d", t)
	}
	return l.Text(t)
}

// List returns the items of a list whose cells are all nested.
func (l *Layout) List(cell Term) (items []Term, ok bool) {
	for cell != Nil {
		about := l.about[cell]
		if !l.Nested(cell) || len(about) != 2 || about[0].P != First || about[1].P != Rest {
			return nil, false
		}
		items, cell = append(items, about[0].O), about[1].O
	}
	return items, true
}

// Abbreviate splits an IRI into one of the prefixes and a local name that valid accepts.
func Abbreviate(prefixes []Prefix, iri string, valid func(local string) bool) (prefix Prefix, local string, ok bool) {
	for _, p := range prefixes {
		if rest, found := strings.CutPrefix(iri, p.IRI); found && len(p.IRI) > len(prefix.IRI) && valid(rest) {
			prefix, local, ok = p, rest, true
		}
	}
	return prefix, local, ok
}
