package parents

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A gapKind is a way in which a term comes to lack a parent.
type gapKind uint8

const (
	intact     gapKind = iota // the term lacks nothing
	second                    // it has another parent
	coarse                    // it stands under the parent's parents
	misplaced                 // it stands under a sibling of the parent
	isolated                  // it is new, and has neither parents nor children
	unattached                // it is new, and has no relations either
)

// A gap is a term's loss of a parent, or of all of them.
type gap struct {
	kind gapKind
	term term
	// instead holds the parents that take the place of the lost one.
	instead []term
	// answers are the parents that close the gap, sorted.
	answers []term
	// silent marks a gap that is made, but is no example.
	silent bool
}

// How many gaps are made. More give steadier networks, and take longer.
const (
	wantedSecond, wantedOther, wantedNew = 7000, 3000, 6000
	// Replaced parents are as many as the lost ones, so that neither kind dominates, but at least fewestOther.
	fewestOther = 1000
	// One example in unusedEvery is added for a parent that has lost all its children.
	unusedEvery = 3
	// maxRounds bounds the time, since each round counts all statistics again.
	maxRounds = 16
	// roundShare is the share of the terms that have a gap at once. More would blur the patterns of the rest.
	roundShare = 0.07
	// minGaps is the fewest that anything is learned from.
	minGaps = 12
	// misplacedShare is the share of the wrong parents that are siblings of the right one, not its parents.
	misplacedShare = 0.25
)

// gapOf returns the gap of some kind in a link, if the hierarchy allows one.
func (c *corpus) gapOf(kind gapKind, t, p term, seed fit.Seed) (gap, bool) {
	g, grandparents := gap{kind: kind, term: t, answers: []term{p}}, c.proved.Parents[p]
	switch kind {
	case coarse:
		g.instead = grandparents
	case misplaced:
		for _, grandparent := range grandparents {
			g.instead = append(g.instead, spread(c.proved.Children[grandparent], maxSiblings)...)
		}
		// Only leaves move, and never under a leaf, so that no round closes a cycle.
		g.instead = slices.DeleteFunc(g.instead, func(s term) bool {
			return s == t || c.proved.Below(t, s) || c.proved.Below(s, p) || len(c.proved.Children[s]) == 0
		})
		if g.instead = fit.Sample(seed.At(int(t)), g.instead, 1); len(c.proved.Children[t]) > 0 {
			return g, false
		}
	default:
		return g, len(c.proved.Parents[t]) > 1
	}
	return g, len(g.instead) > 0
}

// planGaps chooses the gaps in the links of existing terms, by round. A term has at most one in a round.
func (c *corpus) planGaps(user uint64) (rounds [][]gap) {
	var lost, replaced []gap
	seed := fit.SeedFor(user, "kinds of gap")
	for _, t := range c.live {
		for _, p := range c.stated[t] {
			if g, ok := c.gapOf(second, t, p, seed); ok {
				lost = append(lost, g)
			}
			g, ok := gap{}, false
			if fit.Chance(seed, t) < misplacedShare {
				g, ok = c.gapOf(misplaced, t, p, seed)
			}
			if !ok {
				g, ok = c.gapOf(coarse, t, p, seed)
			}
			if ok {
				replaced = append(replaced, g)
			}
		}
	}
	lost = fit.Sample(fit.SeedFor(user, "second parents"), lost, wantedSecond)
	gaps := slices.Concat(lost, fit.Sample(fit.SeedFor(user, "replaced parents"), replaced, min(wantedOther, max(fewestOther, len(lost)))))
	if len(gaps) < minGaps {
		return nil
	}
	count := c.roundsFor(len(gaps))
	rounds, next, turns := make([][]gap, count), map[term]int{}, map[term]int{}
	for i, at := range fit.Shuffled(fit.SeedFor(user, "rounds"), len(gaps)) {
		g := gaps[at]
		if turns[g.term]++; turns[g.term] == 1 {
			next[g.term] = i
		}
		if turns[g.term] <= count {
			rounds[next[g.term]%count] = append(rounds[next[g.term]%count], g)
			next[g.term]++
		}
	}
	return append(rounds, c.planUnusedParents(user, len(gaps)/unusedEvery)...)
}

// planUnusedParents chooses some parents that all their children lose at once, as when a class was added and never
// filled. No sibling then shows the way.
func (c *corpus) planUnusedParents(user uint64, wanted int) (rounds [][]gap) {
	const mostChildren, examplesOfEach, mostRounds = 50, 3, 4
	seed, inRound, size := fit.SeedFor(user, "unused parents"), map[term]bool{}, int(2*roundShare*float64(len(c.live)))
	var round []gap
	for _, i := range fit.Shuffled(seed, len(c.live)) {
		p := c.live[i]
		children := c.proved.Children[p]
		if len(children) < 2 || len(children) > mostChildren || len(c.proved.Parents[p]) == 0 || inRound[p] ||
			slices.ContainsFunc(children, func(t term) bool { return inRound[t] }) {
			continue
		}
		inRound[p] = true
		for n, j := range fit.Shuffled(seed.At(i), len(children)) {
			g, _ := c.gapOf(coarse, children[j], p, seed)
			if len(c.proved.Parents[g.term]) > 1 {
				g, _ = c.gapOf(second, g.term, p, seed)
			}
			g.silent, inRound[g.term] = n >= examplesOfEach, true
			round = append(round, g)
		}
		if wanted -= min(len(children), examplesOfEach); len(round) >= size || wanted <= 0 {
			if rounds, round = append(rounds, round), nil; len(rounds) == mostRounds || wanted <= 0 {
				break
			}
			clear(inRound)
		}
	}
	return rounds
}

func (c *corpus) roundsFor(gaps int) int {
	return min(maxRounds, 1+int(float64(gaps)/(roundShare*float64(len(c.live)))))
}

// placeable returns the terms with a stated parent. Of a merged release, they are the ontology's own.
func (c *corpus) placeable() []term {
	const ownEvery = 10 // with fewer own terms than one in so many, the copied ones are needed as examples
	placed := slices.DeleteFunc(slices.Clone(c.live), func(t term) bool { return len(c.stated[t]) == 0 })
	if own := slices.DeleteFunc(slices.Clone(placed), func(t term) bool { return c.foreign[t] }); len(own) > len(placed)/ownEvery {
		return own
	}
	return placed
}

// longestRun bounds the terms that are taken to be added together. A small ontology gets shorter runs, to have about
// fewestRuns of them.
const longestRun, fewestRuns = 24, 100

// runs returns the placeable terms in runs of neighbouring IRIs. Editors add related terms together and number them in
// a row, so a term that is taken out alone would be too easy to place beside the others.
func (c *corpus) runs() [][]term {
	placed := c.placeable()
	return slices.Collect(slices.Chunk(placed, min(longestRun, 1+len(placed)/fewestRuns)))
}

// planNewTerms chooses the terms that are taken out and placed again, by round.
func (c *corpus) planNewTerms(user uint64) (rounds [][]gap) {
	const withRelations = 0.2 // the share that keep their relations; most requests come without any
	seed, runs := fit.SeedFor(user, "new terms"), c.runs()
	if len(runs) < minGaps {
		return nil
	}
	count := min(len(runs), wantedNew/len(runs[0]))
	rounds = make([][]gap, min(count, c.roundsFor(count*len(runs[0]))))
	for i, at := range fit.Shuffled(seed.At(1), len(runs))[:count] {
		for _, t := range runs[at] {
			g := gap{kind: unattached, term: t}
			if fit.Chance(seed, t) < withRelations {
				g.kind = isolated
			}
			rounds[i%len(rounds)] = append(rounds[i%len(rounds)], g)
		}
	}
	return rounds
}

// without returns the view with some gaps, of distinct terms. It sets the answers of the new ones.
func (c *corpus) without(ctx context.Context, gaps []gap) (*view, error) {
	parents, edges, kinds := slices.Clone(c.proved.Parents), slices.Clone(c.relations), make([]gapKind, len(c.termOf))
	for _, g := range gaps {
		kinds[g.term] = g.kind
	}
	// The children of a new term stand under the nearest terms above it that are not new.
	var settled func(above []term) []term
	settled = func(above []term) (kept []term) {
		for _, p := range above {
			if kinds[p] >= isolated {
				kept = append(kept, settled(c.proved.Parents[p])...)
			} else {
				kept = append(kept, p)
			}
		}
		return c.proved.Lowest(kept)
	}
	for i, g := range gaps {
		if g.kind < isolated {
			others := slices.DeleteFunc(slices.Clone(parents[g.term]), func(p term) bool { return sparse.Has(g.answers, p) })
			parents[g.term] = c.proved.Lowest(append(others, g.instead...))
			continue
		}
		parents[g.term], gaps[i].answers = nil, settled(c.proved.Parents[g.term])
		for _, child := range c.proved.Children[g.term] {
			if kinds[child] < isolated {
				parents[child] = settled(c.proved.Parents[child])
			}
		}
	}
	for t, own := range edges {
		hidden := func(e edge) bool {
			from, to := term(t), e.other
			if e.role&1 != 0 {
				from, to = to, from
			}
			return kinds[from] == unattached || kinds[to] >= isolated
		}
		if slices.ContainsFunc(own, hidden) {
			edges[t] = slices.DeleteFunc(slices.Clone(own), hidden)
		}
	}
	g, err := hierarchy.NewTaxonomy(ctx, parents)
	if err != nil {
		return nil, err
	}
	return newView(ctx, c, g, edges)
}
