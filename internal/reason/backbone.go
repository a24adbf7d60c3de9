package reason

import (
	"context"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason/graph"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// A probe is a literal that may or may not be possible for an individual, by its place in a backbone's list.
type (
	probe  int32
	probes = bitset.Set[probe]
)

// A backbone, as in SAT solving, is what holds in all models. It finds, for some literals and all individuals, where
// the ontology refutes them. Every model on the way clears each probe that holds in it.
type backbone struct {
	*checkedABox
	limit    context.Context
	literals []rules.Literal
	classes  []graph.Result
	probeOf  []probe // by literal, or −1
	// A model shows some probes to be possible by what it lacks: those in negated, by their literal in shownBy.
	negated probes
	shownBy []rules.Literal

	mutex sync.Mutex
	// rows holds the state of each individual that was not merged away. A kind shares one row until
	// its members are looked at one by one.
	rows []*row
}

// A row holds the probes that are refuted, and those that are neither refuted nor cleared yet.
type row struct{ refuted, open probes }

func (r *row) clone() *row { return &row{r.refuted.Clone(), r.open.Clone()} }

func (r *row) refute(p probe) {
	r.refuted.Add(p)
	r.open.Remove(p)
}

// columns answers one question for each pair of literals: the first says yes and the second no.
func (w *checkedABox) columns(ctx, limit context.Context, pairs [][2]rules.Literal, progress parallel.Progress) ([]Column, error) {
	b := &backbone{checkedABox: w, limit: limit, probeOf: slices.Repeat([]probe{-1}, 2*len(w.Rules.Atoms)), rows: make([]*row, w.Individuals)}
	for _, pair := range pairs {
		for _, l := range pair {
			if b.probeOf[l] < 0 {
				b.probeOf[l], b.literals = probe(len(b.literals)), append(b.literals, l)
			}
		}
	}
	b.negated, b.shownBy = bitset.New[probe](len(b.literals)), slices.Clone(b.literals)
	for _, lazy := range w.Rules.Lazy {
		if says, shows := w.Rules.Negation(lazy.Class); b.probeOf[says] >= 0 {
			b.shownBy[b.probeOf[says]] = shows
		}
	}
	for p, l := range b.shownBy {
		if l.Negated() {
			b.negated.Add(probe(p))
		}
	}
	if len(pairs) > 1 && pairs[0][0] != pairs[0][1] { // it clears classes, and for one it would cost more than it saves
		var err error
		if b.classes, err = w.consequences(ctx, limit); err != nil {
			return nil, err
		}
	}
	byLabel := b.settleLabels(ctx)
	tick := progress.Counter(len(b.kinds) + len(b.literals))
	b.settleKinds(byLabel, tick)
	if w.outcome == tableau.Found {
		b.settleIndividuals(tick)
	}
	return b.transpose(pairs), ctx.Err()
}

// settleLabels refutes the probes that clash with a label at once.
func (b *backbone) settleLabels(ctx context.Context) map[*rules.Label]*row {
	late, release := deadline.Late(ctx)
	defer release()
	rows := map[*rules.Label]*row{}
	var labels []*rules.Label
	for _, k := range b.kinds {
		if label := b.Label[k.members[0]]; rows[label] == nil {
			rows[label], labels = &row{bitset.New[probe](len(b.literals)), bitset.Full[probe](len(b.literals))}, append(labels, label)
		}
	}
	_ = parallel.Workers(late, len(labels), func() func(int) { // what is not reached stays open
		scratch := rules.NewLabels(b.Rules)
		return func(n int) {
			r := rows[labels[n]]
			scratch.Refuted(labels[n], b.literals, func(p int) { r.refute(probe(p)) })
			for _, l := range labels[n].Literals {
				if p := b.probeOf[l]; p >= 0 {
					r.open.Remove(p)
				}
			}
		}
	})
	return rows
}

// settleKinds tries each probe on one isolated member of each kind.
func (b *backbone) settleKinds(byLabel map[*rules.Label]*row, tick func()) {
	for _, k := range b.kinds {
		for _, i := range k.members {
			b.rows[i] = byLabel[b.Label[i]]
		}
	}
	_ = parallel.Workers(b.limit, len(b.kinds), func() func(int) { // what is not reached stays open
		t := tableau.New(b.limit, b.ABox, nil)
		return func(n int) {
			defer tick()
			k := b.kinds[n]
			first := k.members[0]
			if k.outcome != tableau.Found || b.rows[first].open.Empty() || t.Isolate(first) != tableau.Found {
				return
			}
			alone := b.rows[first].clone()
			b.readModel(t, first, alone)
			b.clearByUnion(t, first, alone)
			for p := range alone.open.All() {
				if !alone.open.Has(p) {
					continue
				}
				outcome := t.Try(b.literals[p])
				if outcome == tableau.GaveUp {
					break
				} else if outcome == tableau.Found {
					b.readModel(t, first, alone)
				} else if outcome == tableau.Clash {
					alone.refute(p)
				}
			}
			// A member that others depend on shares the proofs, but not the models.
			inComponent := &row{alone.refuted, b.rows[first].open.Clone()}
			inComponent.open.AndNot(alone.refuted)
			for _, i := range k.members {
				if b.rows[i] = alone; b.outcome != tableau.Found || b.components.Holds(i) {
					b.rows[i] = inComponent
				}
			}
		}
	})
}

// readModel clears the probes that hold of an individual in a model, and refutes those that it disproves.
func (b *backbone) readModel(t *tableau.Tableau, i owl.IndividualID, r *row) {
	for l, level := range t.Literals(i) {
		if p := b.probeOf[l]; p >= 0 {
			r.open.Remove(p)
		}
		if p := b.probeOf[l.Not()]; p >= 0 && level == 0 {
			r.refute(p)
		}
	}
	if r.open.Meets(b.negated) {
		negations := r.open.Clone()
		negations.And(b.negated)
		for p := range negations.All() {
			if t.Has(i, b.shownBy[p]) {
				r.open.Remove(p)
			}
		}
	}
}

// A batch is the individuals that are asked to have a probe in one model. A larger one shares the cost of a model among
// more of them. But where their assumptions conflict, most of it is asked for in vain and comes again.
const (
	// firstBatch is the size to start with. It is also what a batch that has shrunk may grow back to.
	firstBatch = 256
	// batchPerSettled is the next size for each individual that the last batch settled: a batch shrinks once fewer
	// than a quarter of it succeed.
	batchPerSettled = 4
)

// nextBatch also makes a batch as large as the number of other individuals that the last model had to cover, so that
// these never cost more than the batch itself.
func nextBatch(size, settled, covered int) int {
	return max(min(batchPerSettled*settled, max(firstBatch, size)), covered-size)
}

// settleIndividuals takes the probes that are left one at a time, for many individuals at once.
func (b *backbone) settleIndividuals(tick func()) {
	var unsettled []owl.IndividualID
	for i, r := range b.rows {
		if r != nil && !r.open.Empty() {
			b.rows[i], unsettled = r.clone(), append(unsettled, owl.IndividualID(i))
		}
	}
	if len(unsettled) == 0 {
		return
	}
	_ = parallel.Workers(b.limit, len(b.literals), func() func(int) {
		t := tableau.New(b.limit, b.ABox, b.components)
		return func(p int) {
			b.settleProbe(t, probe(p), unsettled)
			tick()
		}
	})
}

// settleProbe asks for a batch of individuals to have the probe. The first is always settled. Those
// that conflict with the others come again.
func (b *backbone) settleProbe(t *tableau.Tableau, p probe, unsettled []owl.IndividualID) {
	var assumptions []rules.Membership
	for size := firstBatch; b.limit.Err() == nil; {
		b.mutex.Lock()
		assumptions = slices.DeleteFunc(assumptions, func(w rules.Membership) bool { return !b.rows[w.Individual].open.Has(p) })
		for ; len(assumptions) < size && len(unsettled) > 0; unsettled = unsettled[1:] {
			if b.rows[unsettled[0]].open.Has(p) {
				assumptions = append(assumptions, rules.Membership{Individual: unsettled[0], Literal: b.literals[p]})
			}
		}
		b.mutex.Unlock()
		if len(assumptions) == 0 {
			return
		}
		batch := assumptions[:min(size, len(assumptions))]
		if t.Solve(nil, batch, false) != tableau.Found {
			if size = 1; len(batch) == 1 { // it stays open, and so undecided
				assumptions = assumptions[1:]
			}
			continue
		}
		covered, settled := 0, 0
		b.mutex.Lock()
		for i := range t.Covered() {
			if covered++; !b.rows[i].open.Empty() {
				b.readModel(t, i, b.rows[i])
			}
		}
		for _, w := range batch {
			r := b.rows[w.Individual]
			if r.open.Has(p) && t.Refutes(w.Individual, w.Literal) {
				r.refute(p)
			}
			if !r.open.Has(p) {
				settled++
			}
		}
		b.mutex.Unlock()
		size = nextBatch(len(batch), settled, covered)
	}
}

// transpose turns the rows into columns. Columns without members share one empty set.
func (b *backbone) transpose(pairs [][2]rules.Literal) []Column {
	individuals := int(b.Rules.Anyone)
	none := bitset.New[owl.IndividualID](individuals)
	refuted, open := make([]Individuals, len(b.literals)), make([]Individuals, len(b.literals))
	spread := func(from probes, to []Individuals, i owl.IndividualID) {
		for p := range from.All() {
			if to[p] == nil {
				to[p] = none.Clone()
			}
			to[p].Add(i)
		}
	}
	for i := range owl.IndividualID(individuals) {
		spread(b.rows[b.Same[i]].refuted, refuted, i)
		spread(b.rows[b.Same[i]].open, open, i)
	}
	orNone := func(s Individuals) Individuals {
		if s == nil {
			return none
		}
		return s
	}
	columns := make([]Column, len(pairs))
	for n, pair := range pairs {
		in, out := b.probeOf[pair[0]], b.probeOf[pair[1]]
		c := Column{Yes: orNone(refuted[out]), No: orNone(refuted[in]), Undecided: none}
		if open[in] != nil || open[out] != nil {
			c.Undecided = orNone(open[in]).Clone()
			c.Undecided.Or(orNone(open[out]))
			c.Undecided.AndNot(c.Yes)
			c.Undecided.AndNot(c.No)
		}
		columns[n] = c
	}
	return columns
}
