package suspect

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// Options steer [Train].
type Options struct {
	Seed uint64
	// Right holds types that a reviewer has confirmed.
	Right []owl.TypeFact
	// Quick trains no machines, and judges by counts and by what the links prove.
	Quick    bool
	Progress learn.Progress
}

// A Model judges the class assertions of one ontology, those in clashes included. Goroutines may share it.
type Model struct {
	options   Options
	reasoner  *reason.Reasoner
	given     *owl.Ontology
	hierarchy *reason.Hierarchy
	graph     *feature.Graph
	untyped   *reason.Derived // what follows without any stated type
	machines  *suggest.Model
	// guessed have an unreviewed guess for a type. muted are those and the doubtful, and teach nothing.
	guessed, muted feature.Individuals
	right          map[membership]bool
	census
	weights clues
	strays  strays
}

type membership struct {
	individual owl.IndividualID
	class      owl.ClassID
}

// Train learns from all assertions that the reasoner was given. It succeeds also where there is nothing to learn.
func Train(ctx context.Context, r *reason.Reasoner, options Options) (m *Model, err error) {
	m = &Model{options: options, reasoner: r, given: r.Given(), right: map[membership]bool{}, weights: priorWeights, strays: strays{0.02, 0.005}}
	for _, f := range options.Right {
		m.right[membership{f.Individual, f.Class}] = true
	}
	if m.hierarchy, err = r.Hierarchy(ctx); err != nil {
		return nil, err
	}
	k, err := m.know(ctx)
	if err != nil {
		return nil, err
	}
	// A model that trains on wrong types learns to expect some, so it trains again without the doubtful.
	const maxPasses = 3
	for pass := 1; ; pass++ {
		if err := m.learn(ctx, *k); err != nil || pass == maxPasses || options.Quick {
			return m, err
		}
		doubtful, err := m.doubtful(ctx)
		if settled := doubtful.Len() <= m.muted.Len()*21/20; err != nil || settled {
			return m, err
		}
		m.muted = doubtful
	}
}

func (m *Model) learn(ctx context.Context, k learn.Knowledge) (err error) {
	m.takeCensus()
	if k.Guessed = m.muted; !m.options.Quick {
		if m.machines, err = suggest.Train(ctx, &k, suggest.Options{Seed: m.options.Seed, Progress: m.options.Progress}); err != nil {
			return err
		}
	}
	return m.fit(ctx)
}

// doubtful returns the individuals that should teach nothing, or none if they are too few to matter, or too many.
func (m *Model) doubtful(ctx context.Context) (feature.Individuals, error) {
	const leastRate, leastChance = 0.002, 0.1
	doubtful := m.guessed.Clone()
	if m.strays.uniform+m.strays.frequent < leastRate {
		return doubtful, nil
	}
	suspects, err := m.Suspects(ctx, Filter{MinConfidence: leastChance, Progress: m.options.Progress})
	for _, s := range suspects {
		doubtful.Add(s.Individual)
		doubtful.Add(m.graph.Node(s.Individual))
	}
	if 4*doubtful.Len() > len(m.typed) { // the rest would be no fair sample
		return m.guessed, err
	}
	return doubtful, err
}

// know puts back the facts that the reasoner set aside, since the links around a wrong type are the evidence
// against it. Such facts may have no model, so the table holds what needs no search.
func (m *Model) know(ctx context.Context) (*learn.Knowledge, error) {
	facts := *m.reasoner.Ontology()
	facts.Types, facts.Links, facts.Values = m.given.Types, m.given.Links, m.given.Values
	bare := facts
	bare.Types = nil
	var err error
	if m.untyped, err = m.reasoner.Derive(ctx, &bare); err != nil {
		return nil, err
	}
	derived, err := m.reasoner.Derive(ctx, &facts)
	if err != nil {
		return nil, err
	}
	n := facts.Individuals.Len()
	none := bitset.New[owl.IndividualID](n)
	table, members := make(reason.Table, facts.Classes.Len()), make([]feature.Individuals, facts.Classes.Len())
	for c := range table {
		members[c] = bitset.New[owl.IndividualID](n)
		table[c] = reason.Column{Yes: members[c], No: none, Undecided: none}
	}
	for u := range owl.IndividualID(n) {
		for _, c := range derived.Types(u) {
			members[c].Add(u)
		}
	}
	m.graph, m.guessed = feature.NewGraphOf(m.reasoner, &facts, members, derived.Same), none.Clone()
	for _, id := range m.given.Guesses() {
		if f, ok := m.typeFact(id); ok {
			m.guessed.Add(f.Individual)
		}
	}
	m.muted = m.guessed
	return &learn.Knowledge{Reasoner: m.reasoner, Ontology: &facts, Table: table, Graph: m.graph}, nil
}

func (m *Model) typeFact(id owl.AxiomID) (owl.TypeFact, bool) {
	if id < m.given.TypeID(0) || id >= m.given.LinkID(0) {
		return owl.TypeFact{}, false
	}
	return m.given.Types[id-m.given.TypeID(0)], true
}

// stated returns where an individual's types start among the given ones, and their classes.
func (m *Model) stated(u owl.IndividualID) (first int, classes []owl.ClassID) {
	first, _ = slices.BinarySearchFunc(m.given.Types, u, func(f owl.TypeFact, u owl.IndividualID) int { return cmp.Compare(f.Individual, u) })
	for i := first; i < len(m.given.Types) && m.given.Types[i].Individual == u; i++ {
		classes = append(classes, m.given.Types[i].Class)
	}
	return first, classes
}

// A census counts the stated types, but those of individuals that are muted.
type census struct {
	typed    []owl.IndividualID
	classes  []owl.ClassID   // those that are stated of anyone, ascending
	lineage  [][]owl.ClassID // by class in use: itself and all above it, ascending
	counts   []float64       // by class
	sizes    []float64       // by class: its members, stated or derived
	obsolete bitset.Set[owl.ClassID]
	total    float64
	// together counts those that are stated to be in both of two classes.
	together map[[2]owl.ClassID]float64
}

// maxCompany bounds the other types of an individual that are looked at.
const maxCompany = 24

func (m *Model) takeCensus() {
	n := m.given.Classes.Len()
	m.census = census{lineage: make([][]owl.ClassID, n), counts: make([]float64, n), together: map[[2]owl.ClassID]float64{}}
	m.obsolete = bitset.New[owl.ClassID](n)
	for c, members := range m.graph.Members {
		if m.sizes = append(m.sizes, float64(members.Len()-members.Common(m.muted))); m.given.Obsolete(owl.IRI(m.given.Classes.At(owl.ClassID(c)))) {
			m.obsolete.Add(owl.ClassID(c))
		}
	}
	for i := 0; i < len(m.given.Types); {
		u := m.given.Types[i].Individual
		_, own := m.stated(u)
		m.typed, i = append(m.typed, u), i+len(own)
		for _, c := range own {
			if m.lineage[c] == nil {
				m.classes = append(m.classes, c)
				m.lineage[c] = m.lineageOf(c)
			}
			if m.muted.Has(u) {
				continue
			}
			m.counts[c]++
			m.total++
			for _, d := range own[:min(len(own), maxCompany)] {
				m.together[[2]owl.ClassID{c, d}]++
			}
		}
	}
	slices.Sort(m.classes)
}

func (m *Model) lineageOf(c owl.ClassID) []owl.ClassID {
	if m.lineage[c] != nil {
		return m.lineage[c]
	}
	return slices.Sorted(slices.Values(slices.Concat(m.hierarchy.Supers(c), m.hierarchy.Equivalents(c), []owl.ClassID{c})))
}

func has(set []owl.ClassID, c owl.ClassID) bool {
	_, found := slices.BinarySearch(set, c)
	return found
}
