package tableau

import (
	"context"
	"iter"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/graph"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A Tableau searches for models of one ABox. It serves one goroutine; several may share the ABox.
type Tableau struct {
	ctx        context.Context
	rules      *rules.Rules
	abox       *abox.ABox
	components *Components
	maxNodes   int
	uncached   bool // every successor gets a node
	graph      *graph.Graph
	maxWork    int
	finite     bool // no node is blocked, and none stands for several

	// What lasts until reset.
	nodes, pool   []*node
	individuals   []nodeID
	skolems       map[skolem]nodeID
	variables     []variable
	statements    map[statement]fact
	points        []abox.Value
	literalValues *abox.Points // the stated values, and those that rules compute
	pointIDs      map[abox.Value]int32
	arena         []fact
	arenaLimit    int
	bySignature   map[uint64]nodeID
	isolated      *node
	alone         fact // the assumption that nothing reaches past the isolated individual

	// The model in hand.
	trail, reasons []fact
	processed      int
	frames         []frame
	changes        []change
	queues         [queueCount]queue
	tree           []nodeID
	postponed      []task
	cached         []cachedSuccessor
	included       bitset.Set[component]
	effect         []fact // why the isolated individual is not alone
	assumptions    []fact
	nextAssumption int32
	eager          bool
	complete       bool
	failed         bool
	conflict       []fact
	gaveUp         bool
	steps          int

	// The search in hand.
	conflicts, undone       int // undone weighs the facts taken back, the learned clauses visited and the steps of joins
	countPause, countMisses int

	// Scratch space.
	because, learned, causes []fact
	core                     []rules.Literal
	atoms                    []rules.Atom
	literals                 []rules.Literal
	neighbours               []neighbour
	stamp                    uint32
	unblocked                map[uint64]nodeID
	data                     []datum
	bounds                   []datatype.Bound
	dataFacts                []datatype.Fact
}

// New returns a tableau for an ABox without clashes. Components are those of an earlier model that
// covered every dependent individual. They are nil in the search for that model.
func New(ctx context.Context, a *abox.ABox, components *Components) *Tableau {
	if components == nil {
		components = &Components{}
	}
	t := &Tableau{
		ctx: ctx, rules: a.Rules, abox: a, components: components, maxNodes: maxNodes, maxWork: maxWork,
		individuals: make([]nodeID, a.Individuals), included: bitset.New[component](len(components.members)),
	}
	t.reset()
	return t
}

// reset forgets all nodes and learned clauses.
func (t *Tableau) reset() {
	t.clear()
	for _, n := range t.nodes {
		if n.individual >= 0 {
			t.individuals[n.individual] = 0
		}
	}
	t.nodes, t.variables, t.points = t.nodes[:0], t.variables[:0], t.points[:0]
	t.skolems, t.statements, t.pointIDs = emptied(t.skolems), emptied(t.statements), emptied(t.pointIDs)
	t.bySignature, t.unblocked = emptied(t.bySignature), emptied(t.unblocked)
	t.arena, t.arenaLimit, t.isolated, t.gaveUp = append(t.arena[:0], 0), 1<<18, nil, false
	if t.rules.SafeRules != nil {
		t.literalValues = t.abox.Points.Extended()
	}
	t.newNode(t.rules.Universal).state = active
	t.variable(t.newVariable(statement{})).value = 1
}

// emptied keeps a small map's memory. A large one would make every later clearing slow.
func emptied[K comparable, V ~int32](m map[K]V) map[K]V {
	if m == nil || len(m) > 256 {
		return map[K]V{}
	}
	clear(m)
	return m
}

// clear drops the model in hand, and keeps what was learned.
func (t *Tableau) clear() {
	for _, assumption := range t.assumptions {
		t.nodes[t.variable(assumption).x].assumption = always
	}
	t.restore(&frame{})
	t.frames, t.assumptions, t.eager = t.frames[:0], t.assumptions[:0], false
}

// maxReusedVariables is the size from which starting afresh costs less than it saves.
const maxReusedVariables = 1 << 20

// Solve looks for a model that covers some individuals and meets as many assumptions as it finds room
// for. The first assumption is met unless the ontology refutes it. With inOrder so is each later one,
// unless the ontology and the assumptions met before it do.
func (t *Tableau) Solve(cover []owl.IndividualID, assumptions []rules.Membership, inOrder bool) Outcome {
	if t.clear(); t.isolated != nil || t.gaveUp || len(t.variables) > maxReusedVariables {
		t.reset()
	}
	t.eager = inOrder
	for _, assumption := range assumptions {
		n := t.nodeOf(assumption.Individual)
		f := t.member(n, assumption.Literal)
		if t.assumptions = append(t.assumptions, f); n.assumption == always && f > never {
			n.assumption = f
		}
	}
	for _, i := range cover {
		t.queues[includeQueue].push(task{queue: includeQueue, what: int32(i)})
	}
	return t.search()
}

// Isolate looks for a model of one individual that takes its neighbours' saturated labels as they are.
// Such a model fits whatever else the neighbours come to have, and it fits every individual of the
// same kind. So does whatever is proved on the way.
func (t *Tableau) Isolate(i owl.IndividualID) Outcome {
	t.reset()
	t.isolated, t.alone = t.nodeOf(i), t.newVariable(statement{})
	t.decide(t.alone)
	t.touch(t.isolated)
	return t.search()
}

func (t *Tableau) isOther(n *node) bool {
	return t.isolated != nil && n.individual >= 0 && n != t.isolated
}

// affectOther notes that some facts have an effect on another individual. That becomes a conflict only
// when nothing else is left to do, since a true clash says more.
func (t *Tableau) affectOther(because ...fact) {
	if len(t.effect) == 0 {
		t.effect, t.complete = append(append(t.effect, because...), t.alone), false
		t.log(gotEffect, t.isolated)
	}
}

// Try looks for a model like that of Isolate, which must have found one, in which the individual has l.
// It tries on top of the last such model first. Clash means that the ontology refutes l.
func (t *Tableau) Try(l rules.Literal) Outcome {
	if len(t.variables) > maxReusedVariables/16 && len(t.variables) > 8*len(t.trail) {
		t.Isolate(t.isolated.individual)
	}
	if len(t.assumptions) > 0 { // take back the last assumption
		if v := t.variable(t.assumptions[0]); t.isTrue(t.assumptions[0]) && v.level > 1 && v.reason == [2]int32{} {
			t.backtrack(int(v.level - 1))
		}
		t.assumptions = t.assumptions[:0]
	}
	outcome := t.search()
	assumption := t.member(t.isolated, l)
	t.assumptions = append(t.assumptions, assumption)
	if outcome == Found {
		outcome = t.search()
	}
	if outcome == Found && !t.isTrue(assumption) && t.variable(assumption).level > 1 {
		t.backtrack(1)
		outcome = t.search()
	}
	switch {
	case outcome == Dependent: // start the next try from a clean slate
		t.assumptions = t.assumptions[:0]
		t.Isolate(t.isolated.individual)
	case outcome != Found || t.isTrue(assumption):
		return outcome
	case t.variable(assumption).level == 0:
		return Clash
	}
	return Dependent
}

// Roles yields the role of each edge of a covered individual in the model, with repeats.
func (t *Tableau) Roles(i owl.IndividualID) iter.Seq[rules.Role] {
	return func(yield func(rules.Role) bool) {
		n, _ := t.find(t.nodeOf(i), t.because[:0])
		for _, e := range n.edges {
			if !yield(e.role) {
				return
			}
		}
		for _, e := range t.abox.Edges.Of(n.individual) {
			if !yield(e.Role) {
				return
			}
		}
	}
}

// Covered yields the individuals that the model covers.
func (t *Tableau) Covered() iter.Seq[owl.IndividualID] {
	return func(yield func(owl.IndividualID) bool) {
		for _, root := range t.queues[rootQueue].tasks {
			if i := t.nodes[root.node].individual; i >= 0 && !yield(i) {
				return
			}
		}
	}
}

// Has reports whether a covered individual has l in the model. An atom that was not derived is false.
func (t *Tableau) Has(i owl.IndividualID, l rules.Literal) bool {
	n, _ := t.find(t.nodeOf(i), t.because[:0])
	_, ok := t.has(n, l.Atom().Literal())
	return ok != l.Negated()
}

// Refutes reports whether the search so far proves that an individual cannot have l.
func (t *Tableau) Refutes(i owl.IndividualID, l rules.Literal) bool {
	n := t.nodeOf(i)
	for {
		if f := t.member(n, l); t.isFalse(f) && (t.variable(f).level == 0 || t.variable(f).fixed != 0) {
			return true
		}
		if n.state != merged || t.variable(n.equality).level > 0 {
			return false
		}
		n = t.nodes[n.into]
	}
}

// Literals yields what a covered individual has in the model beyond its saturated label, each with
// the number of decisions up to the last that it depends on. With 0 it is proved.
func (t *Tableau) Literals(i owl.IndividualID) iter.Seq2[rules.Literal, int] {
	return func(yield func(rules.Literal, int) bool) {
		n, level := t.nodeOf(i), int32(0)
		own := n.base
		for n.state == merged {
			n, level = t.nodes[n.into], max(level, t.variable(n.equality).level)
		}
		for _, l := range n.base.Literals {
			if n.base == own {
				break
			}
			if !yield(l, int(level)) {
				return
			}
		}
		for _, f := range n.label {
			if !yield(t.literalOf(f), int(max(level, t.variable(f).level))) {
				return
			}
		}
	}
}

// Involved yields the individuals nearest to the clash that ended the last search, the latest first.
func (t *Tableau) Involved() iter.Seq[owl.IndividualID] {
	return func(yield func(owl.IndividualID) bool) {
		visit := func(n *node) bool {
			for n.owner != 0 {
				n = t.nodes[n.owner]
			}
			return n.individual < 0 || yield(n.individual)
		}
		for _, f := range t.conflict {
			if v := t.variable(f); !visit(t.nodes[v.x]) || !visit(t.nodes[v.y]) {
				return
			}
		}
		if roots := &t.queues[rootQueue]; roots.head > 0 {
			visit(t.nodes[roots.tasks[roots.head-1].node])
		}
	}
}

// AssumptionLevel returns the number of decisions that the first assumption took: 1, or 0 if it is entailed.
func (t *Tableau) AssumptionLevel() int { return int(t.variable(t.assumptions[0]).level) }
