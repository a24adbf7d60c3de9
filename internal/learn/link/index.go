package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/reason"
)

// An Index holds the links between individuals, with those that follow by sub-properties and inverses.
type Index struct{ *graph }

// NewIndex indexes the reasoner's ontology. same gives each individual the one that stands for all its names.
func NewIndex(r *reason.Reasoner, same func(Node) Node) Index {
	s := newSchema(NewData(r.Ontology()), r)
	var links []Link
	for _, l := range s.Links {
		if _, between := s.ObjectRole(l.Role); between {
			for _, role := range s.implied[l.Role] {
				links = append(links, Link{same(l.From), role, same(l.To)}.Forward())
			}
		}
	}
	slices.SortFunc(links, func(a, b Link) int { return cmp.Or(a.question().compare(b.question()), cmp.Compare(a.To, b.To)) })
	return Index{newGraph(s.Data, slices.Compact(links))}
}

// To returns the nodes that a role leads to from one, sorted.
func (x Index) To(n Node, r Role) []Node { return x.to(n, r) }

// Sources returns the nodes that have a role.
func (x Index) Sources(r Role) []Node { return x.sources.Row(int(r)) }

// ShortPaths returns, by role, the paths of one or two steps between individuals that most often run beside its links.
func (x Index) ShortPaths(ctx context.Context, seed fit.Seed) ([][][]Role, error) {
	bodies, err := findBodies(ctx, x.graph, seed)
	paths := make([][][]Role, len(bodies))
	for role, own := range bodies {
		for _, rule := range own {
			if rule.n <= 2 && slices.Max(rule.roles()) < x.typeRole() {
				paths[role] = append(paths[role], rule.roles())
			}
		}
	}
	return paths, err
}
