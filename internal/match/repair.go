package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// Axiom returns the axiom that says that two entities of a kind are the same.
func Axiom(kind owl.Kind, a, b owl.IRI) owl.Axiom {
	switch kind {
	case owl.ObjectPropertyKind:
		return owl.EquivalentObjectProperties{owl.ObjectProperty(a).Forward(), owl.ObjectProperty(b).Forward()}
	case owl.DataPropertyKind:
		return owl.EquivalentDataProperties{owl.DataProperty(a), owl.DataProperty(b)}
	case owl.IndividualKind:
		return owl.SameIndividual{owl.Individual(a), owl.Individual(b)}
	}
	return owl.EquivalentClasses{owl.Class(a), owl.Class(b)}
}

// repair drops pairs until the reasoner finds no class of the merged class and property axioms that
// they make empty: of each explanation, the weakest.
func (m *matcher) repair(ctx context.Context) error {
	base, canClash := m.mergedSchema()
	if !canClash {
		return nil
	}
	for {
		pairs := m.strongestFirst(func(c *candidate) bool {
			return (c.status == Selected || c.status == Confirmed) && m.terms[c.a].Kind != owl.IndividualKind
		})
		axioms := make([]owl.Axiom, len(pairs))
		for i, c := range pairs {
			axioms[i] = Axiom(m.terms[c.a].Kind, m.terms[c.a].IRI, m.terms[c.b].IRI)
		}
		found, err := m.findEmpty(ctx, base.With(axioms...))
		if err != nil {
			return err
		}
		if !m.dropWeakest(found.causes, pairs, len(base.Axioms)) && !m.dropEmpty(found.empty, pairs) {
			return nil
		}
	}
}

func (m *matcher) drop(c *candidate, empty owl.IRI) {
	c.status, m.empties[c.pair] = Dropped, owl.Entity{Kind: owl.ClassKind, IRI: empty}
}

// dropWeakest breaks each explanation, in which the axioms of the pairs are numbered from first on.
func (m *matcher) dropWeakest(causes []cause, pairs []*candidate, first int) (dropped bool) {
	m.result.Empty = nil
	for _, cause := range causes {
		var blamed []*candidate
		for _, id := range cause.axioms {
			if int(id) >= first {
				blamed = append(blamed, pairs[int(id)-first])
			}
		}
		if len(blamed) == 0 || slices.ContainsFunc(blamed, func(c *candidate) bool { return c.status == Dropped }) {
			continue
		}
		if weakest := slices.MaxFunc(blamed, stronger); weakest.status == Confirmed {
			m.result.Empty = append(m.result.Empty, cause.class)
		} else {
			m.drop(weakest, owl.IRI(cause.class))
			dropped = true
		}
	}
	return dropped
}

// dropEmpty drops the pairs of classes that stay empty though no selected pair is to blame. One of
// the two is empty in its own ontology, and would pass that on.
func (m *matcher) dropEmpty(empty map[owl.Entity]bool, pairs []*candidate) (dropped bool) {
	for _, c := range pairs {
		if t := &m.terms[c.a]; c.status == Selected && empty[t.Entity] {
			m.drop(c, t.IRI)
			dropped = true
		}
	}
	return dropped
}

// A cause is an empty class with the axioms that make it so.
type cause struct {
	class  owl.Class
	axioms reason.Explanation
}

type emptiness struct {
	empty  map[owl.Entity]bool
	causes []cause
}

func (m *matcher) findEmpty(ctx context.Context, merged *owl.Ontology) (found emptiness, err error) {
	r, err := reason.New(ctx, merged, m.options.Reasoner)
	if contradiction, ok := errors.AsType[*reason.ContradictionError](err); ok {
		explanations, err := contradiction.Reasoner.ExplainClashes(ctx)
		for _, e := range explanations {
			if !slices.ContainsFunc(e, func(id owl.AxiomID) bool { return merged.Statement(id).Origin.Line == 0 }) {
				return found, ErrContradiction
			}
			found.causes = append(found.causes, cause{owl.Thing, e})
		}
		return found, err
	}
	if err != nil {
		return found, fmt.Errorf("repairing the correspondences: %w", err)
	}
	e, err := r.Emptiness(ctx)
	if err != nil {
		return found, err
	}
	m.result.Undecided, found.empty = e.Undecided.Len(), map[owl.Entity]bool{}
	for id := range e.Empty.All() {
		found.empty[owl.Entity{Kind: owl.ClassKind, IRI: owl.IRI(merged.Classes.At(id))}] = true
	}
	for _, root := range e.RootCauses {
		if root.Explanation == nil {
			m.result.Undecided++
		} else {
			found.causes = append(found.causes, cause{merged.Classes.At(root.Class), root.Explanation})
		}
	}
	return found, nil
}

// ErrContradiction refuses to repair ontologies that have no model even without correspondences.
var ErrContradiction = errors.New("the class axioms contradict each other without any correspondence; mend them, or match without repair")

// mergedSchema returns the class and property axioms of all inputs. It reports false if none says
// anything negative, since then no class can be empty.
func (m *matcher) mergedSchema() (*owl.Ontology, bool) {
	var negative negativeFinder
	var statements []owl.Statement
	for _, input := range m.inputs {
		for _, s := range input.Ontology.Axioms {
			if !owl.IsAssertion(s.Axiom) {
				s.Axiom.Walk(&negative)
				statements = append(statements, owl.Statement{Axiom: s.Axiom, Origin: owl.Origin{Line: 1}}) // a pair's axiom has no line
			}
		}
	}
	if !negative {
		return nil, false
	}
	var b owl.Builder
	for _, s := range statements {
		b.Add(s)
	}
	for _, t := range m.terms {
		if t.Kind != owl.IndividualKind {
			b.Mention(t.Entity)
		}
	}
	return b.Build(), true
}

// A negativeFinder becomes true at a construct that some interpretation with one element, in all classes, may violate.
type negativeFinder bool

func (f *negativeFinder) Open(keyword string) {
	for _, part := range [...]string{"Disjoint", "Complement", "Cardinality", "Irreflexive", "Asymmetric"} {
		*f = *f || negativeFinder(strings.Contains(keyword, part))
	}
}

func (f *negativeFinder) Entity(e owl.Entity) {
	*f = *f || negativeFinder(e.Kind == owl.DatatypeKind || e.IRI.Builtin() && e.IRI != owl.IRI(owl.Thing))
}

func (f *negativeFinder) Literal(owl.Literal) { *f = true }
func (*negativeFinder) Close()                {}
func (*negativeFinder) IRI(owl.IRI)           {}
func (*negativeFinder) Cardinality(int)       {}
