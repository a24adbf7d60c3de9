package tableau

// A clauseRef is a place in the arena of learned clauses. There a clause is its size, the next clause
// in the watch list of its first and of its second fact, and its facts. 0 is no clause.
type clauseRef int32

const clauseHeader = 3

func (t *Tableau) clause(c clauseRef) []fact {
	return t.arena[c+clauseHeader : int(c)+clauseHeader+int(t.arena[c])]
}

func (t *Tableau) watch(c clauseRef, slot clauseRef) {
	f := t.arena[c+clauseHeader+slot]
	head := &t.variable(f).watch[f&1]
	t.arena[c+1+slot], *head = fact(*head), c
}

func (t *Tableau) store(facts []fact) {
	c := clauseRef(len(t.arena))
	t.arena = append(append(t.arena, fact(len(facts)), 0, 0), facts...)
	t.watch(c, 0)
	t.watch(c, 1)
}

// visitWatchers looks at the learned clauses that watch a fact that became false.
func (t *Tableau) visitWatchers(lost fact) {
	link := &t.variable(lost).watch[lost&1]
	for *link != 0 && !t.failed {
		c := *link
		t.undone++
		facts, slot := t.clause(c), clauseRef(0)
		if facts[1] == lost {
			slot = 1
		}
		next := (*clauseRef)(&t.arena[c+1+slot])
		if other := facts[1-slot]; !t.isTrue(other) {
			spare := 2
			for spare < len(facts) && t.isFalse(facts[spare]) {
				spare++
			}
			if spare < len(facts) {
				facts[slot], facts[spare], *link = facts[spare], lost, *next
				t.watch(c, slot)
				continue
			}
			// A fact about a node that is not there now stays open; the watch catches it later.
			if t.isFalse(other) || t.present(t.variable(other)) {
				because := append(t.because[:0], lost.not())
				for _, f := range facts[2:] {
					because = append(because, f.not())
				}
				t.because = because
				t.imply(other, because...)
			}
		}
		link = next
	}
}

func (t *Tableau) present(v *variable) bool {
	return v.predicate == switchFact || t.nodes[v.x].state == active && t.nodes[v.y].state == active
}

// conflictLevel returns the last decision that the conflict depends on.
func (t *Tableau) conflictLevel() (level int32) {
	for _, f := range t.conflict {
		level = max(level, t.variable(f).level)
	}
	return level
}

// resolve learns from the conflict and undoes the decision at level, and no earlier one: those are
// mostly about other individuals. The clause holds the first unique implication point whose nodes
// outlast that, and otherwise only facts from before the decision.
func (t *Tableau) resolve(level int32) {
	start := t.frames[level-1].trail
	learned := append(t.learned[:0], never)
	later, atLevel := 0, 0
	mark := func(facts []fact) {
		for _, f := range facts {
			v := t.variable(f)
			if v.seen || v.level == 0 {
				continue
			}
			v.seen = true
			if v.position < start {
				learned = append(learned, f.not())
				continue
			}
			if later++; v.level == level {
				atLevel++
			}
		}
	}
	mark(t.conflict)
	for i := int32(len(t.trail) - 1); later > 0; i-- {
		f := t.trail[i]
		v := t.variable(f)
		if !v.seen {
			continue
		}
		v.seen = false
		if later--; v.level == level {
			if atLevel--; atLevel == 0 && (i == start || t.nodes[v.x].born < level && t.nodes[v.y].born < level) {
				learned[0] = f.not()
				continue
			}
		}
		mark(t.reasons[v.reason[0]:v.reason[1]])
	}
	t.learned = t.minimise(learned)
	t.backtrack(int(level - 1))
	t.assert(t.learned)
	t.thin()
}

// minimise drops the facts that the others imply directly, and clears the marks.
func (t *Tableau) minimise(learned []fact) []fact {
	size := len(learned)
	for i := size - 1; i > 0; i-- {
		v := t.variable(learned[i])
		implied := v.reason[0] < v.reason[1]
		for _, cause := range t.reasons[v.reason[0]:v.reason[1]] {
			implied = implied && t.variable(cause).seen
		}
		if implied {
			size--
			learned[i], learned[size] = learned[size], learned[i]
		}
	}
	for _, f := range learned[1:] {
		t.variable(f).seen = false
	}
	return learned[:size]
}

// assert keeps a clause of which only the first fact is open, and derives that.
func (t *Tableau) assert(learned []fact) {
	because := t.because[:0]
	for i := 1; i < len(learned); i++ {
		because = append(because, learned[i].not())
		if t.variable(learned[i]).position > t.variable(learned[1]).position {
			learned[1], learned[i] = learned[i], learned[1]
		}
	}
	if len(learned) == 1 {
		t.variable(learned[0]).fixed = learned[0].sign()
	} else {
		t.store(learned)
	}
	t.because = because
	t.imply(learned[0], because...)
}

// thin keeps the short and the recent clauses when there are too many.
func (t *Tableau) thin() {
	if len(t.arena) < t.arenaLimit {
		return
	}
	old := t.arena
	t.arena, t.arenaLimit = make([]fact, 1, len(old)), t.arenaLimit+t.arenaLimit/8
	for i := range t.variables {
		t.variables[i].watch = [2]clauseRef{}
	}
	for c := 1; c < len(old); c += clauseHeader + int(old[c]) {
		if size := int(old[c]); size <= 6 || c > len(old)*2/3 {
			t.store(old[c+clauseHeader:][:size])
		}
	}
	t.arenaLimit = max(t.arenaLimit, len(t.arena)*3/2)
}
