// Package linkage finds the individuals that are one thing, within one graph or across two.
//
// Values come first. Individuals that share rare words or values become candidates, and are compared property by
// property. The weight of each agreement is fitted to the graphs themselves, as in the model of Fellegi and Sunter.
// Across two graphs, the pairs found so far then match the properties and the neighbours, in turns. Last, the
// candidates of each individual compete, by belief propagation.
package linkage

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Graph is an ontology with the individuals that may get a partner. The others still count as neighbours.
type Graph struct {
	Ontology *owl.Ontology
	Pairable func(owl.IndividualID) bool
}

// A Pair holds an individual of the first graph and one of the second, or two of the only one.
type Pair struct{ A, B owl.IndividualID }

// A Match is a pair with the log odds that it is one thing.
type Match struct {
	Pair
	LogOdds float64
}

// A TermMatch is a class or a property of each graph. Of Such cases in which both could agree, Agree do.
type TermMatch struct {
	A, B        owl.Entity
	Agree, Such int
}

// A Result holds what was found. Goroutines may share it.
type Result struct {
	// Matches holds the probable pairs and their rivals, in the order of the pairs.
	Matches []Match
	// Terms holds the classes and properties that the pairs of two graphs show to correspond.
	Terms []TermMatch

	table   *table
	model   *valueModel
	links   sparse.Rows[edge]
	partner []record // of each record that probably has one in the other graph
}

// leastOdds is the least that is worth reporting.
const leastOdds = 0.01

// Under a time limit, rounds start only within these shares of the time that is left. The rest is for reporting.
const valuesShare, linksShare = 0.3, 0.5

// Duplicates finds the pairs within one graph. Known says for some whether they are one thing.
func Duplicates(ctx context.Context, g Graph, known map[Pair]bool, seed uint64) (*Result, error) {
	return link(ctx, []Graph{g}, known, seed, false)
}

// Align finds the pairs across two graphs. Without byLinks, only values and common neighbours count.
func Align(ctx context.Context, a, b Graph, known map[Pair]bool, seed uint64, byLinks bool) (*Result, error) {
	return link(ctx, []Graph{a, b}, known, seed, byLinks)
}

// A candidate is two records, the earlier first, with the odds for them before any competition and after it.
type candidate struct {
	a, b         record
	odds, belief float64
}

func (c candidate) compare(d candidate) int {
	return cmp.Or(cmp.Compare(c.a, d.a), cmp.Compare(c.b, d.b))
}

func (c candidate) chance() float64 { return c.belief / (1 + c.belief) }

// certain stands for the odds of a known pair.
const certain = 1e9

// verdicts say for some pairs of records whether they are one thing.
type verdicts map[[2]record]bool

func (v verdicts) override(c *candidate) {
	if same, known := v[[2]record{c.a, c.b}]; known && same {
		c.odds = certain
	} else if known {
		c.odds = 0
	}
}

func link(ctx context.Context, graphs []Graph, known map[Pair]bool, seed uint64, byLinks bool) (*Result, error) {
	t, err := newTable(ctx, graphs)
	if err != nil {
		return nil, err
	}
	given := verdicts{}
	for p, same := range known {
		a, b := record(p.A), t.offset()+record(p.B)
		given[[2]record{min(a, b), max(a, b)}] = same
	}
	for _, c := range t.shared {
		given[c] = true
	}
	r := &Result{table: t}
	candidates, err := t.block(ctx, given)
	if err != nil {
		return nil, err
	}
	// Properties are matched by the rare values that they share, and then again by the pairs that this gives.
	for turn := range graphs {
		t.alignFields(candidates, turn > 0)
		if r.model, err = fitValues(deadline.Share(ctx, valuesShare), t, candidates, given, fit.SeedFor(seed, "random pairs")); err != nil {
			return nil, err
		}
	}
	if byLinks {
		links, roles := t.edges()
		n := &neighbourhood{table: t, links: links, seen: make([]float32, roles), kept: make([]float32, roles)}
		r.links = links
		if candidates, r.Terms, err = propagate(deadline.Share(ctx, linksShare), n, r.model, candidates, given, fit.SeedFor(seed, "held-out pairs")); err != nil {
			return nil, err
		}
	}
	r.partner = partnersOf(candidates, t.len())
	for _, c := range candidates {
		if a, b := t.individual(c.a), t.individual(c.b); c.belief >= leastOdds && t.pairable[c.a] && t.pairable[c.b] {
			r.Matches = append(r.Matches, Match{Pair{a, b}, math.Log(c.belief)})
		}
	}
	if len(graphs) > 1 {
		r.Terms = slices.Concat(r.Terms, t.matchedFields(candidates), t.matchedClasses(r.partner))
	}
	return r, ctx.Err()
}

const nobody record = -1

func partnersOf(candidates []candidate, records int) []record {
	partner := slices.Repeat([]record{nobody}, records)
	for _, c := range candidates {
		if c.belief > 1 {
			partner[c.a], partner[c.b] = c.b, c.a
		}
	}
	return partner
}
