package match

import "slices"

// A guard keeps the merged hierarchy free of terms that lie below two disjoint classes. That is the
// cause of most empty classes, and costs far less to find than a call of the reasoner for each pair.
type guard struct {
	below [][]termID // by term: its children and partners
	// marks holds, by term and sorted, the disjoint classes that it lies below.
	marks [][]mark
	// broken marks the terms that clash in their own ontology, and which no pair is blamed for.
	broken []bool
}

// A mark stands for one member of a set of disjoint classes.
type mark struct{ set, member int32 }

func newGuard(u *union, shared []pair) *guard {
	n := len(u.terms)
	g := &guard{make([][]termID, n), make([][]mark, n), make([]bool, n)}
	for i, t := range u.terms {
		for _, p := range t.parents {
			g.below[p] = append(g.below[p], termID(i))
		}
	}
	for _, p := range shared {
		g.link(p)
	}
	for set, members := range u.disjoint {
		for member, t := range members {
			g.spread(t, mark{int32(set), int32(member)}, func(t termID, clash bool) bool {
				g.broken[t] = g.broken[t] || clash
				return true
			})
		}
	}
	return g
}

func (g *guard) link(p pair) {
	g.below[p.a], g.below[p.b] = append(g.below[p.a], p.b), append(g.below[p.b], p.a)
}

func (g *guard) place(t termID, set int32) (int, bool) {
	return slices.BinarySearchFunc(g.marks[t], set, func(m mark, set int32) int { return int(m.set - set) })
}

// spread gives a mark to all terms at or below one. It tells visit of each that gains the mark or has
// another of the same set, and stops once that returns false.
func (g *guard) spread(from termID, m mark, visit func(t termID, clash bool) bool) bool {
	for todo := []termID{from}; len(todo) > 0; {
		t := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		at, found := g.place(t, m.set)
		if !found {
			g.marks[t], todo = slices.Insert(g.marks[t], at, m), append(todo, g.below[t]...)
		}
		if (!found || g.marks[t][at] != m) && !visit(t, found) {
			return false
		}
	}
	return true
}

// admit merges a pair, unless that makes a term clash, which it then returns.
func (g *guard) admit(p pair) (clashing termID, ok bool) {
	type gain struct {
		term termID
		set  int32
	}
	var gains []gain
	pass := func(from, to termID) bool {
		for _, m := range slices.Clone(g.marks[from]) {
			if !g.spread(to, m, func(t termID, clash bool) bool {
				if clashing = t; !clash {
					gains = append(gains, gain{t, m.set})
				}
				return !clash || g.broken[t]
			}) {
				return false
			}
		}
		return true
	}
	if pass(p.a, p.b) && pass(p.b, p.a) {
		g.link(p)
		return 0, true
	}
	for _, x := range gains {
		at, _ := g.place(x.term, x.set)
		g.marks[x.term] = slices.Delete(g.marks[x.term], at, at+1)
	}
	return clashing, false
}
