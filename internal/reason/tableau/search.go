package tableau

import (
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// The agenda has a queue for each kind of work, most urgent first. Roots come last, so that one
// individual is finished before the next is begun, and a clash undoes little else.
type queueID uint8

const (
	limitQueue queueID = iota
	dataQueue
	choiceQueue
	mergeQueue
	successorQueue
	nameQueue // choices between many names wait until all who face them are there to be counted
	ruleQueue
	rootQueue
	includeQueue
	queueCount
)

// A task is about an atom, a clause or a family of data properties at a node, or about an individual to include.
type task struct {
	queue queueID
	node  nodeID
	what  int32
}

type queue struct {
	tasks []task
	head  int32
}

func (q *queue) push(k task) {
	if last := len(q.tasks) - 1; last <= int(q.head) || q.tasks[last] != k {
		q.tasks = append(q.tasks, k)
	}
}

func (t *Tableau) schedule(n *node, k task) {
	if n.opened {
		t.queues[k.queue].push(k)
	} else {
		n.waiting = append(n.waiting, k)
		t.log(gotTask, n)
	}
}

// touch draws a root into the model, with the individuals whose models depend on it.
func (t *Tableau) touch(n *node) {
	if n.touched || !n.root() {
		return
	}
	n.touched, t.complete = true, false
	t.log(wasTouched, n)
	t.queues[rootQueue].push(task{queue: rootQueue, node: n.id})
	if n.individual >= 0 && t.components.of != nil {
		t.include(t.components.of[n.individual])
	}
}

// An Outcome says how a search ended.
type Outcome uint8

// The outcomes.
const (
	Found     Outcome = iota // a model
	Clash                    // there is no model
	Dependent                // no model was found that leaves the other individuals alone
	GaveUp                   // the context ended, or the search or its model outgrew a limit
)

// Limits of one search.
const (
	maxNodes     = 4 << 20
	maxVariables = 32 << 20
	// After so many conflicts an isolated individual is better tried among the others.
	maxIsolatedConflicts = 300
	// maxWork bounds the work that one search may waste, at some seconds, and workPerFact adds to it for a large
	// model. Each search that gives up halves the bound of the next, down to minWork, so that many hard questions
	// take little longer than one.
	maxWork, minWork, workPerFact = 200_000_000, 1_000_000, 100
)

func (t *Tableau) exhausted() bool {
	t.gaveUp = t.gaveUp || len(t.nodes) > t.abox.Individuals+t.maxNodes || len(t.variables) > maxVariables
	return t.gaveUp
}

// outOfSteps counts a step, and gives the search up if its time or its bound on work has run out.
func (t *Tableau) outOfSteps() bool {
	if t.steps++; t.steps&0xFF == 0 && !t.gaveUp {
		if t.gaveUp = t.undone > t.maxWork+workPerFact*len(t.trail); t.gaveUp {
			t.maxWork = max(minWork, t.maxWork/2)
		}
		t.gaveUp = t.gaveUp || t.ctx.Err() != nil
	}
	return t.gaveUp
}

// search runs until the model is complete.
func (t *Tableau) search() Outcome {
	for t.conflicts, t.undone, t.countPause, t.countMisses = 0, 0, 0, 0; ; {
		t.propagate()
		if t.outOfSteps() || t.exhausted() {
			return GaveUp
		}
		if !t.failed {
			if !t.step() {
				t.complete = true
				return Found
			}
			continue
		}
		level := t.conflictLevel()
		t.conflicts++
		switch {
		case level == 0:
			return Clash
		case t.isolated != nil && (level == 1 || t.conflicts > maxIsolatedConflicts):
			return Dependent
		}
		t.resolve(level)
	}
}

// step does the most urgent piece of work, and reports whether there was any.
func (t *Tableau) step() bool {
	if len(t.assumptions) > 0 && t.assume(t.assumptions[0]) || t.eager && t.assumeNext() {
		return true
	}
	for id := range includeQueue {
		if t.work(&t.queues[id]) {
			return true
		}
	}
	switch {
	case t.assumeNext() || t.work(&t.queues[includeQueue]):
		return true
	case t.complete:
		return false
	case len(t.effect) > 0:
		t.fail(t.effect...)
		return true
	}
	return t.recheckCache() || t.unblock() || t.isolated == nil && (t.applyKeys() || t.applyRules())
}

// assume assumes an assumption that is still open.
func (t *Tableau) assume(assumption fact) bool {
	v := t.variable(assumption)
	if v.value != 0 || t.isFalse(assumption) {
		return false
	}
	if n := t.nodes[v.x]; n.state == merged {
		n, _ = t.find(n, nil)
		return t.assume(t.member(n, t.literalOf(assumption)))
	}
	t.decide(assumption)
	return true
}

func (t *Tableau) assumeNext() bool {
	for ; int(t.nextAssumption) < len(t.assumptions); t.nextAssumption++ {
		if t.assume(t.assumptions[t.nextAssumption]) {
			return true
		}
	}
	return false
}

// work takes tasks from a queue until one changes something. A task that makes a decision stays at
// the head, so that it is looked at again when the decision is undone.
func (t *Tableau) work(q *queue) bool {
	for int(q.head) < len(q.tasks) {
		trail, changes := len(t.trail), len(t.changes)
		k := q.tasks[q.head]
		if n := t.nodes[k.node]; n.state != active || t.perform(n, k) {
			q.head++
		}
		if t.failed || t.gaveUp || len(t.trail) > trail || len(t.changes) > changes {
			return true
		}
	}
	return false
}

// perform works on a task, and reports whether it is finished.
func (t *Tableau) perform(n *node, k task) (done bool) {
	switch k.queue {
	case limitQueue, mergeQueue:
		return t.checkLimit(n, rules.Atom(k.what), k.queue == mergeQueue)
	case dataQueue:
		return t.checkData(n, t.rules.Families[k.what])
	case choiceQueue, nameQueue:
		clause := &t.rules.Clauses[k.what]
		if t.exceedsNames(clause) {
			return false
		}
		t.because, _ = t.body(n, clause, t.because[:0])
		if best := t.narrow(n, clause); best >= 0 {
			t.decide(t.member(n, best.Literal()))
			return false
		}
	case successorQueue:
		return t.findSuccessor(n, k)
	case ruleQueue:
		t.applyRuleAt(n, rules.Atom(k.what))
	case rootQueue:
		if t.assume(n.assumption) {
			return false
		}
		t.open(n)
	case includeQueue:
		t.touch(t.nodeOf(owl.IndividualID(k.what)))
	}
	return true
}

// findSuccessor meets an AtLeast atom by a neighbour that is there, by the class graph, or by a new node.
func (t *Tableau) findSuccessor(n *node, k task) (done bool) {
	a := rules.Atom(k.what)
	if t.satisfied(n, a) {
		return true
	}
	if t.cacheable(a) {
		if possible, done := t.useCache(n, a); possible {
			if done {
				t.cached = append(t.cached, cachedSuccessor{n.id, a, n.hash})
				t.log(gotCache, n)
			}
			return done
		}
	}
	if !t.finite && t.seemsBlocked(n) {
		t.postpone(k)
	} else {
		t.generate(n, a)
	}
	return true
}

func (t *Tableau) postpone(k task) {
	t.postponed = append(t.postponed, k)
	t.log(gotPostponed, t.nodes[k.node])
}
