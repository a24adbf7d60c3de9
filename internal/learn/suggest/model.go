package suggest

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
)

// Options steer [Train].
type Options struct {
	Seed uint64
	// Accepted and Rejected are a reviewer's decisions. They become examples, and are not suggested again.
	Accepted, Rejected []owl.TypeFact
	Progress           learn.Progress
}

// A Model scores the cells of one ontology. Goroutines may share it.
type Model struct {
	*learn.Knowledge
	options   Options
	hierarchy *reason.Hierarchy
	untyped   *reason.Derived // what follows once all stated types are hidden

	sizes    []int               // of the classes
	stated   feature.Individuals // the nodes with a stated type
	teachers feature.Individuals // the nodes that may be examples

	targets   []*target // one for each set of equivalent classes with members or namesakes, parents first
	byClass   []*target
	namesakes namesakes
	space     *feature.Space
	vectors   map[owl.IndividualID][]feature.ID // of the examples
}

// Train learns every class that has enough members.
func Train(ctx context.Context, k *learn.Knowledge, options Options) (*Model, error) {
	m, err := prepare(ctx, k, options)
	if err != nil {
		return nil, err
	}
	return m, m.learn(ctx, nil)
}

func prepare(ctx context.Context, k *learn.Knowledge, options Options) (m *Model, err error) {
	m = &Model{Knowledge: k, options: options}
	o := k.Ontology
	if m.hierarchy, err = k.Reasoner.Hierarchy(ctx); err != nil {
		return nil, err
	}
	hidden := o.Filter(func(id owl.AxiomID) bool { return id < o.TypeID(0) || id >= o.LinkID(0) })
	if m.untyped, err = k.Reasoner.Derive(ctx, hidden); err != nil {
		return nil, err
	}
	m.stated, m.teachers = bitset.New[owl.IndividualID](k.Graph.Len()), bitset.New[owl.IndividualID](k.Graph.Len())
	for _, facts := range [][]owl.TypeFact{o.Types, options.Accepted} {
		for _, f := range facts {
			m.stated.Add(k.Graph.Node(f.Individual))
		}
	}
	for u := range owl.IndividualID(k.Graph.Len()) {
		if k.Graph.Node(u) == u && !k.Guessed.Has(u) {
			m.teachers.Add(u)
		}
	}
	m.sizes = make([]int, len(k.Table))
	for c, column := range k.Table {
		m.sizes[c] = column.Yes.Len()
	}
	if err := m.findNamesakes(ctx); err != nil {
		return nil, err
	}
	m.listTargets(m.decided())
	return m, nil
}

// decided returns the table with the reviewer's decisions in its unknown cells.
func (m *Model) decided() reason.Table {
	table, copied := slices.Clone(m.Table), map[owl.ClassID]bool{}
	enter := func(u owl.IndividualID, c owl.ClassID, accepted bool) {
		column := &table[c]
		if !copied[c] {
			column.Yes, column.No, copied[c] = column.Yes.Clone(), column.No.Clone(), true
		}
		for _, name := range m.Graph.Names(u) {
			switch {
			case column.Answer(name) != reason.Unknown:
			case accepted:
				column.Yes.Add(name)
			default:
				column.No.Add(name)
			}
		}
	}
	for _, f := range m.options.Accepted {
		for _, c := range slices.Concat([]owl.ClassID{f.Class}, m.hierarchy.Equivalents(f.Class), m.hierarchy.Supers(f.Class)) {
			enter(f.Individual, c, true)
		}
	}
	for _, f := range m.options.Rejected {
		for _, c := range slices.Concat([]owl.ClassID{f.Class}, m.hierarchy.Equivalents(f.Class)) {
			enter(f.Individual, c, false)
		}
	}
	return table
}

func (m *Model) listTargets(table reason.Table) {
	m.byClass = make([]*target, len(table))
	named := bitset.New[owl.ClassID](len(table))
	for _, classes := range m.namesakes.classes {
		for _, c := range classes {
			named.Add(c)
		}
	}
	for c := range named.Clone().All() {
		for _, super := range m.hierarchy.Supers(c) {
			named.Add(super)
		}
	}
	for c := range owl.ClassID(len(table)) {
		if m.byClass[c] == nil && (named.Has(c) || !table[c].Yes.Empty()) {
			t := &target{class: c, expression: m.Ontology.Classes.At(c), Column: table[c]}
			m.targets, m.byClass[c] = append(m.targets, t), t
			for _, same := range m.hierarchy.Equivalents(c) {
				m.byClass[same] = t
			}
		}
	}
	for _, t := range m.targets {
		t.parents, t.ancestors = m.targetsOf(m.hierarchy.Parents(t.class)), m.targetsOf(m.hierarchy.Supers(t.class))
	}
	slices.SortStableFunc(m.targets, func(a, b *target) int { return cmp.Compare(len(a.ancestors), len(b.ancestors)) })
}

func (m *Model) targetsOf(classes []owl.ClassID) (targets []*target) {
	for _, c := range classes {
		if t := m.byClass[c]; t != nil && !slices.Contains(targets, t) {
			targets = append(targets, t)
		}
	}
	return targets
}

// learn draws examples, grows features on them, and fits and calibrates a machine for each class, and
// for some further targets.
func (m *Model) learn(ctx context.Context, expressions []*target) error {
	targets := slices.Concat(m.targets, expressions)
	err := parallel.For(ctx, len(targets), func(i int) {
		m.survey(targets[i])
		m.draw(targets[i])
	})
	if err != nil {
		return err
	}
	if err := m.describeExamples(ctx, targets); err != nil {
		return err
	}
	err = parallel.Each(ctx, len(targets), m.options.Progress, func(i int) error { return m.fit(ctx, targets[i]) })
	if err != nil {
		return err
	}
	m.countNamesakes()
	m.calibrate(m.targets)
	m.calibrate(expressions)
	return nil
}

// maxGrowers bounds the individuals that features are grown from, apart from the members of small classes.
const maxGrowers = 20000

func (m *Model) describeExamples(ctx context.Context, targets []*target) (err error) {
	drawn, growers := bitset.New[owl.IndividualID](m.Graph.Len()), bitset.New[owl.IndividualID](m.Graph.Len())
	for _, t := range targets {
		for _, e := range t.examples {
			drawn.Add(e.node)
			if e.standing == member && t.size < 100 {
				growers.Add(e.node)
			}
		}
	}
	nodes := slices.Collect(drawn.All())
	for _, u := range nodes {
		if fit.Chance(fit.Seed(m.options.Seed+2), u)*float64(len(nodes)) < maxGrowers {
			growers.Add(u)
		}
	}
	if m.space, err = feature.Grow(ctx, m.Graph, slices.Collect(growers.All()), feature.Options{}); err != nil {
		return err
	}
	vectors, err := m.space.Vectors(ctx, nodes)
	m.vectors = make(map[owl.IndividualID][]feature.ID, len(nodes))
	for i, u := range nodes {
		m.vectors[u] = vectors[i]
	}
	return err
}
