package abox

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// An Edge leads to a neighbour. Each link has one at either end.
type Edge struct {
	To   owl.IndividualID
	Role rules.Role
}

// An ABox is a saturated set of facts. Individuals that are proved equal are merged into one of them,
// which alone has a label, edges, values and groups.
type ABox struct {
	*Facts
	Rules  *rules.Rules
	Labels *rules.Labels
	// Same holds the individual that each was merged into, or itself.
	Same   sparse.Partition[owl.IndividualID]
	Label  []*rules.Label
	Edges  Rows[Edge]  // sorted
	Data   Rows[Value] // sorted
	Groups Rows[int32] // the DifferentIndividuals axioms that each is in, sorted
	// Clashes lists individuals at which a contradiction arose. Their labels leave out what clashed.
	Clashes []owl.IndividualID

	// Points numbers the stated values.
	Points *Points

	values   []subjectValue
	derived  map[link]bool // links that no assertion states
	todo     []owl.IndividualID
	queued   bitset.Set[owl.IndividualID]
	clashed  bitset.Set[owl.IndividualID]
	reshaped bool // individuals were merged or linked since Edges was made
}

type link struct {
	from owl.IndividualID
	Edge
}

// maxRounds bounds the rebuilding of edges after merges. The tableau finds what is left.
const maxRounds = 12

// Saturate derives the labels. Equal labels come from the store, which may be used again.
func Saturate(ctx context.Context, r *rules.Rules, labels *rules.Labels, f *Facts) (*ABox, error) {
	a := &ABox{
		Facts: f, Rules: r, Labels: labels, Same: sparse.NewPartition[owl.IndividualID](f.Individuals),
		Label: make([]*rules.Label, f.Individuals), derived: map[link]bool{},
		queued: bitset.New[owl.IndividualID](f.Individuals), clashed: bitset.New[owl.IndividualID](f.Individuals),
	}
	for _, assertion := range f.Assertions {
		if assertion != nil {
			for _, i := range assertion.Same {
				a.Same.Join(assertion.Same[0], i)
			}
		}
	}
	for i := range a.Label {
		a.Label[i] = r.Universal
	}
	if r.Universal.Clash {
		a.clash(0)
	}
	a.reshape(a.statedLiterals())
	return a, a.run(ctx)
}

// Strengthen adds literals that were proved by other means, and saturates again.
func (a *ABox) Strengthen(ctx context.Context, proved []rules.Membership) error {
	for _, m := range proved {
		a.add(m.Individual, m.Literal)
	}
	return a.run(ctx)
}

func (a *ABox) run(ctx context.Context) error {
	for round := 0; ; round++ {
		if err := a.propagate(ctx); err != nil || round == maxRounds || len(a.Clashes) > 0 && round > 1 {
			return err
		}
		for i, label := range a.Label {
			if label != nil {
				a.findEdgesAndMerges(owl.IndividualID(i), label)
			}
		}
		if a.reshaped {
			a.reshape(nil)
		} else if len(a.todo) == 0 {
			return nil
		}
	}
}

func (a *ABox) statedLiterals() []rules.Membership {
	stated := a.readValues()
	for _, t := range a.Types {
		stated = append(stated, rules.Membership{Individual: t.Individual, Literal: rules.ClassAtom(t.Class).Literal()})
	}
	for _, assertion := range a.Assertions {
		if assertion != nil {
			stated = append(stated, assertion.Literals...)
		}
	}
	for n, i := range a.Nominals {
		stated = append(stated, rules.Membership{Individual: i, Literal: a.Rules.Nominals[n].Literal})
	}
	for i := range owl.IndividualID(a.Individuals) {
		if a.Rules.Joining != nil && int(a.Original(i)) < a.o.NamedIndividuals {
			stated = append(stated, rules.Membership{Individual: i, Literal: a.Rules.Named.Literal()})
		}
	}
	return stated
}

// reshape files everything under the merged individuals, and gives each what its edges demand.
func (a *ABox) reshape(stated []rules.Membership) {
	a.Same.Flatten()
	a.reshaped = false
	for i, label := range a.Label {
		if same := a.Same[i]; label != nil && int(same) != i {
			for _, l := range label.Literals {
				stated = append(stated, rules.Membership{Individual: same, Literal: l})
			}
			a.Label[i] = nil
		}
	}
	a.buildEdges()
	a.buildData()
	a.buildGroups()
	given := NewRows(a.Individuals, func(add func(owl.IndividualID, rules.Literal)) {
		for _, m := range stated {
			add(a.Same[m.Individual], m.Literal)
		}
	})
	// Adding all of an individual's literals in one step spares the labels on the way.
	var literals []rules.Literal
	for n, label := range a.Label {
		if label == nil {
			continue
		}
		i := owl.IndividualID(n)
		literals = a.edgeLiterals(i, append(literals[:0], given.Of(i)...))
		literals = slice.Set(literals)
		next := a.Labels.AddSorted(label, literals)
		if next.Clash {
			for _, l := range literals {
				a.add(i, l)
			}
			a.clash(i)
		} else {
			a.Label[i] = next
		}
		a.enqueue(i)
	}
}

// edgeLiterals appends the domains and loops that i's edges give it, and checks disjoint roles.
func (a *ABox) edgeLiterals(i owl.IndividualID, literals []rules.Literal) []rules.Literal {
	r, edges := a.Rules, a.Edges.Of(i)
	for n, e := range edges {
		for _, l := range r.Range[e.Role.Inverse()] {
			if len(literals) > 64 || !slices.Contains(literals, l) {
				literals = append(literals, l)
			}
		}
		if e.To == i {
			for _, self := range r.Loops[e.Role] {
				literals = append(literals, self.Literal())
			}
		}
		for m := n; r.Disjoint[e.Role] != nil && m < len(edges) && edges[m].To == e.To; m++ {
			if r.Disjoint[e.Role].Has(edges[m].Role) {
				a.clash(i)
			}
		}
	}
	return literals
}

func (a *ABox) buildEdges() {
	a.Edges = NewRows(a.Individuals, func(add func(owl.IndividualID, Edge)) {
		both := func(from owl.IndividualID, role rules.Role, to owl.IndividualID) {
			add(a.Same[from], Edge{a.Same[to], role})
			add(a.Same[to], Edge{a.Same[from], role.Inverse()})
		}
		for _, l := range a.Links {
			both(l.Subject, l.Property.Forward(), l.Object)
		}
		for l := range a.derived {
			both(l.from, l.Role, l.To)
		}
	})
	sparse.SortRows(&a.Edges.Rows, func(row []Edge) { slices.SortFunc(row, compareEdges) })
}

func compareEdges(e, f Edge) int {
	if e.To != f.To {
		return int(e.To - f.To)
	}
	return int(e.Role - f.Role)
}

// Between returns the edges from one individual to another.
func (a *ABox) Between(from, to owl.IndividualID) []Edge {
	edges := a.Edges.Of(from)
	first, _ := slices.BinarySearchFunc(edges, to, func(e Edge, to owl.IndividualID) int { return cmp.Compare(e.To, to) })
	end := first
	for end < len(edges) && edges[end].To == to {
		end++
	}
	return edges[first:end]
}

func (a *ABox) buildGroups() {
	a.Groups = NewRows(a.Individuals, func(add func(owl.IndividualID, int32)) {
		for group, assertion := range a.Assertions {
			if assertion != nil {
				for _, i := range assertion.Different {
					add(a.Same[i], int32(group))
				}
			}
		}
	})
	for i := range owl.IndividualID(a.Individuals) {
		groups := a.Groups.Of(i)
		for n := 1; n < len(groups); n++ {
			if groups[n] == groups[n-1] {
				a.clash(i)
			}
		}
	}
}

// Different reports whether two individuals are stated to differ.
func (a *ABox) Different(i, j owl.IndividualID) bool {
	few, many := a.Groups.Of(i), a.Groups.Of(j)
	if len(few) > len(many) {
		few, many = many, few
	}
	return slices.ContainsFunc(few, func(group int32) bool { return sparse.Has(many, group) })
}

func (a *ABox) clash(i owl.IndividualID) {
	if !a.clashed.Has(i) {
		a.clashed.Add(i)
		a.Clashes = append(a.Clashes, i)
	}
}

// Rows holds a list for each individual.
type Rows[T comparable] struct{ sparse.Rows[T] }

// NewRows is [sparse.Gather] by individual.
func NewRows[T comparable](individuals int, each func(add func(owl.IndividualID, T))) Rows[T] {
	return Rows[T]{sparse.Gather(individuals, each)}
}

// Of returns the list of one individual.
func (r *Rows[T]) Of(i owl.IndividualID) []T { return r.Row(int(i)) }
