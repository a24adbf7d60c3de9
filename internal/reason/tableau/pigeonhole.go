package tableau

import (
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// Search needs exponential time to see that 13 different things are not among 12 names. Counting them does not.

// Counting starts in a search with so many conflicts, for choices between so many names. Below that, search is quicker.
const minConflictsToCount, minNamesToCount = 16, 5

func (t *Tableau) scheduleChoice(n *node, id rules.ClauseID) {
	queue := choiceQueue
	if t.rules.Clauses[id].Capacity >= minNamesToCount {
		queue = nameQueue
	}
	t.schedule(n, task{queue, n.id, int32(id)})
}

// exceedsNames reports, as a conflict, that more different nodes face a choice than it has names for.
func (t *Tableau) exceedsNames(clause *rules.Clause) bool {
	if t.conflicts < minConflictsToCount || clause.Capacity < minNamesToCount {
		return false
	}
	if t.countPause--; t.countPause > 0 {
		return false
	}
	for i := 0; i < len(t.abox.Label) && t.isolated == nil; i++ {
		if label := t.abox.Label[i]; label != nil && label.Has(clause.Body[0].Literal()) {
			t.nodeOf(owl.IndividualID(i))
		}
	}
	var all []neighbour
	for _, n := range t.nodes[1:] {
		if _, ok := t.body(n, clause, t.because[:0]); ok && n.state == active && !t.isOther(n) {
			all = append(all, neighbour{node: n})
		}
	}
	size, _, _ := t.differing(all, int(clause.Capacity)+1, true)
	if size <= int(clause.Capacity) {
		t.countMisses++
		t.countPause = 1 << min(t.countMisses/2, 30)
		return false
	}
	because := t.because[:0]
	for _, m := range all[:size] {
		because, _ = t.body(m.node, clause, because)
	}
	t.fail(t.allDiffer(all[:size], because)...)
	t.countMisses = 0
	return true
}

// allDiffer appends why no two of some nodes are one.
func (t *Tableau) allDiffer(all []neighbour, because []fact) []fact {
	for i, m := range all {
		for _, other := range all[:i] {
			because, _ = t.distinct(m.node, other.node, because, true)
		}
	}
	return because
}

// distinct is differ, and with byLabels also sees that the labels of two nodes contradict each other.
func (t *Tableau) distinct(x, y *node, because []fact, byLabels bool) ([]fact, bool) {
	because, ok := t.differ(x, y, because)
	if ok || !byLabels {
		return because, ok
	}
	against := func(l rules.Literal) (fact, bool) {
		if g, ok := t.has(y, l.Not()); ok || l.Negated() {
			return g, ok
		}
		return t.excluder(y, l.Atom())
	}
	for _, l := range x.base.Literals {
		if g, ok := against(l); ok {
			return append(because, g), true
		}
	}
	for _, f := range x.label {
		if g, ok := against(t.literalOf(f)); ok {
			return append(because, f, g), true
		}
	}
	return because, false
}
