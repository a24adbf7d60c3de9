package reason

import (
	"context"
	"iter"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/sparse"
)

// Links holds the links that follow from some facts without search: by sub-properties, inverses, chains, fixed values
// and equality. Goroutines may share it.
type Links struct {
	facts *abox.ABox
	paths *rules.Rules
	names sparse.Rows[owl.IndividualID] // of each individual that others were merged into
	used  []bool                        // by property
}

// Links takes the same facts as [Reasoner.Derive]. It knows only of the properties that the given ontology has links
// of, and of those above them.
func (r *Reasoner) Links(ctx context.Context, facts *owl.Ontology) (*Links, error) {
	a, err := r.saturate(ctx, facts)
	if err != nil {
		return nil, err
	}
	l := &Links{facts: a, used: make([]bool, r.rest.ObjectProperties.Len())}
	var roles []rules.Role
	for _, f := range r.given.Links {
		if l.used[f.Property] {
			continue
		}
		for _, super := range r.Implied(f.Property) {
			role := super.Property().Forward()
			l.used[super.Property()], roles = true, append(roles, role, role.Inverse())
		}
	}
	l.paths = rules.CompilePaths(r.rest, roles...)
	l.names = sparse.Gather(a.Individuals, func(add func(owl.IndividualID, owl.IndividualID)) {
		for i := range owl.IndividualID(facts.Individuals.Len()) {
			add(a.Same[i], i)
		}
	})
	return l, nil
}

// Objects yields the individuals that a role leads to from one.
func (l *Links) Objects(from owl.IndividualID, role owl.Role) iter.Seq[owl.IndividualID] {
	return func(yield func(owl.IndividualID) bool) {
		if !l.used[role.Property()] {
			return
		}
		for to := range rules.Follow(l.paths, role, []owl.IndividualID{l.facts.Same[from]}, l.edges) {
			for _, name := range l.names.Row(int(to)) {
				if !yield(name) {
					return
				}
			}
		}
	}
}

func (l *Links) edges(from owl.IndividualID, role rules.Role) iter.Seq2[owl.IndividualID, struct{}] {
	return func(yield func(owl.IndividualID, struct{}) bool) {
		for _, e := range l.facts.Edges.Of(from) {
			if l.paths.Under(e.Role, role) && !yield(e.To, struct{}{}) {
				return
			}
		}
	}
}
