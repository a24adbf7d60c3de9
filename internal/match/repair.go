package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/hierarchy"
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

// disjointness returns the quick test of pairs, on the stated parents and the terms that the ontologies share.
func (m *matcher) disjointness() *hierarchy.Disjointness[termID] {
	children := make([][]termID, len(m.terms))
	for i, t := range m.terms {
		for _, p := range t.parents {
			children[p] = append(children[p], termID(i))
		}
	}
	for _, p := range m.shared {
		children[p.a], children[p.b] = append(children[p.a], p.b), append(children[p.b], p.a)
	}
	return hierarchy.NewDisjointness(children, m.disjoint)
}

// repair drops the selected pairs that make a class of the merged class and property axioms empty: of each explanation,
// the weakest. The confirmed pairs count as axioms.
func (m *matcher) repair(ctx context.Context) error {
	schema, canClash := m.mergedSchema()
	if !canClash {
		return nil
	}
	var confirmed []owl.Axiom
	var selected []*candidate
	var claims []admit.Claim
	for _, c := range m.strongestFirst(func(c *candidate) bool { return c.chosen() && m.terms[c.a].Kind != owl.IndividualKind }) {
		if same := Axiom(m.terms[c.a].Kind, m.terms[c.a].IRI, m.terms[c.b].IRI); c.status == Confirmed {
			confirmed = append(confirmed, same)
		} else {
			selected, claims = append(selected, c), append(claims, admit.Claim{Axiom: same})
		}
	}
	base, err := m.withConfirmed(ctx, schema, confirmed)
	if base == nil {
		return err
	}
	conflicts, err := (&admit.Checker{Base: base, Options: m.options.Reasoner, Merging: true}).Conflicts(ctx, claims)
	for n, conflict := range conflicts {
		m.drop(selected[n], owl.EntityOf(cmp.Or(conflict.Class, owl.Thing)))
	}
	if m.result.Undecided = errors.Is(err, reason.ErrUndecided); m.result.Undecided {
		return nil
	}
	return err
}

func (m *matcher) drop(c *candidate, emptied owl.Entity) {
	c.status, m.empties[c.pair] = Dropped, emptied
}

// withConfirmed returns the reasoner for the schema and the confirmed pairs, and notes the classes that these make empty.
// It is nil if they leave no model, since nothing can then be repaired.
func (m *matcher) withConfirmed(ctx context.Context, schema *owl.Ontology, confirmed []owl.Axiom) (*reason.Reasoner, error) {
	merged := schema.With(confirmed...)
	isPair := func(id owl.AxiomID) bool { return int(id) >= len(schema.Axioms) }
	r, err := reason.New(ctx, merged, m.options.Reasoner)
	if contradiction, ok := errors.AsType[*reason.ContradictionError](err); ok {
		explanations, err := contradiction.Reasoner.ExplainClashes(ctx)
		if slices.ContainsFunc(explanations, func(e reason.Explanation) bool { return !slices.ContainsFunc(e, isPair) }) {
			return nil, ErrContradiction
		}
		m.result.Empty = []owl.Class{owl.Thing}
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("repairing the correspondences: %w", err)
	} else if confirmed == nil {
		return r, nil
	}
	e, err := r.Emptiness(ctx)
	if err != nil {
		return nil, err
	}
	for _, root := range e.RootCauses {
		if slices.ContainsFunc(root.Explanation, isPair) {
			m.result.Empty = append(m.result.Empty, merged.Classes.At(root.Class))
		}
	}
	return r, nil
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
