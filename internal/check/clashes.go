package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Clash is one contradiction. Two clashes can share an assertion, but each has two or more that no earlier one has.
type Clash struct {
	// Group is the same for clashes with the same class axioms. It counts from 1.
	Group int `json:"group"`
	// Assertions and Axioms together have no model, and have one without any of them.
	// The assertion that is likeliest to be wrong comes first.
	Assertions []display.Axiom `json:"assertions"`
	Axioms     []display.Axiom `json:"axioms"`
	// Related are further assertions, each of which makes a contradiction with some that are listed already.
	Related  []display.Axiom `json:"related,omitempty"`
	IllTyped bool            `json:"ill_typed,omitempty"`
}

// Blame returns the chance that each assertion of a reasoner's clashes is wrong, where there is a choice.
type Blame func(context.Context, *reason.Reasoner) (map[owl.AxiomID]float64, error)

// Clashes explains the contradictions, and puts those with the same class axioms together.
func Clashes(ctx context.Context, r *reason.Reasoner, blame Blame) ([]Clash, error) {
	var conflicts, related [][]owl.AxiomID
	var illTyped []bool
	for _, c := range r.Clashes() {
		overlapping := c.Overlapping()
		listed := slices.Sorted(slices.Values(slices.Concat(overlapping...)))
		conflicts = append(append(conflicts, c.Assertions), overlapping...)
		related = append(related, slices.DeleteFunc(slices.Clone(c.Related), func(id owl.AxiomID) bool { return sparse.Has(listed, id) }))
		related = append(related, make([][]owl.AxiomID, len(overlapping))...)
		illTyped = append(append(illTyped, c.IllTyped), make([]bool, len(overlapping))...)
	}
	explanations, err := r.ExplainConflicts(ctx, conflicts)
	if err != nil {
		return nil, err
	}
	limit, release := deadline.Limit(ctx)
	defer release()
	chances, err := blame(limit, r)
	if err != nil && (limit.Err() == nil || ctx.Err() != nil) { // past the time limit the clashes are listed without blame
		return nil, err
	}
	byBlame := func(ids []owl.AxiomID) []display.Axiom {
		ids = slices.SortedStableFunc(slices.Values(ids), func(a, b owl.AxiomID) int { return cmp.Compare(chances[b], chances[a]) })
		shown := make([]display.Axiom, len(ids))
		for n, s := range r.Statements(ids) {
			shown[n] = display.Statement(r.Given(), s)
			if chance, judged := chances[ids[n]]; judged {
				shown[n].Wrong = &chance
			}
		}
		return shown
	}
	clashes, groups := []Clash{}, map[string]int{}
	for n, explanation := range explanations {
		assertions, classAxioms := explanation[:len(conflicts[n])], explanation[len(conflicts[n]):]
		key := fmt.Sprint(illTyped[n], slices.Sorted(slices.Values(classAxioms)))
		if groups[key] == 0 {
			groups[key] = len(groups) + 1
		}
		clashes = append(clashes, Clash{groups[key], byBlame(assertions), display.Axioms(r.Given(), classAxioms), byBlame(related[n]), illTyped[n]})
	}
	slices.SortStableFunc(clashes, func(a, b Clash) int { return a.Group - b.Group })
	return clashes, nil
}
