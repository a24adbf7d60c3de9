package tableau

import (
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/splitmix"
)

// A fact is a variable or, if odd, its negation. Variable 0 is true.
type fact int32

const (
	always fact = 0
	never  fact = 1
)

func (f fact) not() fact     { return f ^ 1 }
func (f fact) negated() bool { return f&1 != 0 }

// sign is the value that makes f true.
func (f fact) sign() int8 { return 1 - 2*int8(f&1) }

type predicate uint8

const (
	switchFact predicate = iota // no statement about nodes
	memberFact                  // x has the atom what
	edgeFact                    // x has a what-edge to y
	equalFact                   // x is y
	valueFact                   // x has the data value points[what]
)

type statement struct {
	predicate predicate
	x, y      nodeID
	what      int32
}

type variable struct {
	statement
	value int8 // +1, −1, or 0 while open
	fixed int8 // the value that the ontology entails, once that is learned
	seen  bool
	// level is the last decision that the value depends on. A fact can be derived long after that.
	level    int32
	position int32    // on the trail
	reason   [2]int32 // a span of reasons
	watch    [2]clauseRef
}

// A frame is the state just before a decision.
type frame struct {
	trail, reasons, changes, assumption int32
	queues                              [queueCount][2]int32
	complete                            bool
}

func (t *Tableau) variable(f fact) *variable { return &t.variables[f>>1] }

func (t *Tableau) newVariable(s statement) fact {
	t.variables = append(t.variables, variable{statement: s})
	return fact(len(t.variables)-1) << 1
}

// factOf returns the variable of a statement that is not about an atom.
func (t *Tableau) factOf(s statement) fact {
	f, ok := t.statements[s]
	if !ok {
		f = t.newVariable(s)
		t.statements[s] = f
	}
	return f
}

// isTrue reports whether f is on the trail.
func (t *Tableau) isTrue(f fact) bool { return t.variable(f).value == f.sign() }

// isFalse reports whether the negation of f is on the trail, or is known to be entailed.
func (t *Tableau) isFalse(f fact) bool {
	v := t.variable(f)
	return v.value == -f.sign() || v.fixed == -f.sign()
}

// imply derives f from true facts, or records the conflict.
func (t *Tableau) imply(f fact, because ...fact) {
	if t.isTrue(f) || t.failed {
		return
	}
	if t.isFalse(f) {
		t.fail(because...)
		t.conflict = append(t.conflict, f.not())
		return
	}
	v := t.variable(f)
	v.reason[0] = int32(len(t.reasons))
	for _, cause := range because {
		if level := t.variable(cause).level; level > 0 && v.fixed == 0 {
			v.level = max(v.level, level)
			t.reasons = append(t.reasons, cause)
		}
	}
	v.reason[1] = int32(len(t.reasons))
	t.assign(f, v)
}

// fail records that some true facts cannot hold together.
func (t *Tableau) fail(because ...fact) {
	if !t.failed {
		t.failed, t.conflict = true, append(t.conflict[:0], because...)
	}
}

// decide assumes an open fact.
func (t *Tableau) decide(f fact) {
	v := t.variable(f)
	if v.fixed != 0 {
		t.imply(f)
		return
	}
	t.frames = append(t.frames, t.snapshot())
	v.level, v.reason = int32(len(t.frames)), [2]int32{}
	t.assign(f, v)
}

func (t *Tableau) snapshot() frame {
	s := frame{trail: int32(len(t.trail)), reasons: int32(len(t.reasons)), changes: int32(len(t.changes)), assumption: t.nextAssumption, complete: t.complete}
	for i := range t.queues {
		s.queues[i] = [2]int32{t.queues[i].head, int32(len(t.queues[i].tasks))}
	}
	return s
}

func (t *Tableau) assign(f fact, v *variable) {
	v.value, v.position, t.complete = f.sign(), int32(len(t.trail)), false
	t.trail = append(t.trail, f)
	if v.predicate == memberFact {
		n := t.nodes[v.x]
		n.label = append(n.label, f)
		if !f.negated() {
			n.hash += splitmix.Next(uint64(v.what))
			if kind := t.rules.Atoms[v.what].Kind; kind != rules.Plain {
				n.restrictions = append(n.restrictions, f)
			}
		}
	}
}

// backtrack undoes all decisions after the first level ones.
func (t *Tableau) backtrack(level int) {
	if level < len(t.frames) {
		t.restore(&t.frames[level])
		t.frames = t.frames[:level]
	}
}

// undoCost is about how many visits to a learned clause take as long as deriving one fact again.
const undoCost = 8

func (t *Tableau) restore(s *frame) {
	t.undone += undoCost * (len(t.trail) - int(s.trail))
	for i := len(t.trail) - 1; i >= int(s.trail); i-- {
		f := t.trail[i]
		v := t.variable(f)
		v.value, v.level = 0, 0
		if v.predicate == memberFact {
			n := t.nodes[v.x]
			n.label = n.label[:len(n.label)-1]
			if !f.negated() {
				n.hash -= splitmix.Next(uint64(v.what))
				if last := len(n.restrictions) - 1; last >= 0 && n.restrictions[last] == f {
					n.restrictions = n.restrictions[:last]
				}
			}
		}
	}
	for i := len(t.changes) - 1; i >= int(s.changes); i-- {
		t.undo(t.changes[i])
	}
	t.trail, t.reasons, t.changes = t.trail[:s.trail], t.reasons[:s.reasons], t.changes[:s.changes]
	t.processed, t.nextAssumption, t.complete, t.failed = len(t.trail), s.assumption, s.complete, false
	for i := range t.queues {
		q := &t.queues[i]
		q.head, q.tasks = s.queues[i][0], q.tasks[:s.queues[i][1]]
	}
}
