package diff

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/slice"
)

// A side is one version, with what it has and the other lacks.
type side struct {
	*proposal.Input
	change   Change
	problems []check.Problem
	reasoner *reason.Reasoner
	// hierarchy and types are nil if the class axioms alone contradict each other.
	hierarchy *reason.Hierarchy
	types     *reason.Types

	changed     map[string]display.Axiom // by the functional syntax
	rows        []Row
	unexplained []inference
	undecided   int
}

// An inference is a row that waits for its proof.
type inference struct {
	row     int
	explain func() (reason.Explanation, bool, error)
}

func (s *side) add(row Row) {
	row.Change = s.change
	s.rows = append(s.rows, row)
}

func (s *side) entity(term owl.IRI) display.Entity { return display.EntityOf(s.Ontology, term) }

func (s *side) reason(ctx context.Context) (err error) {
	s.problems, s.changed = check.Problems(s.Ontology), map[string]display.Axiom{}
	options := s.Reasoning
	options.Strict = false // a contradiction is a result here
	s.reasoner, err = reason.New(ctx, s.Ontology, options)
	if refusal, ok := errors.AsType[*reason.ContradictionError](err); ok {
		s.reasoner = refusal.Reasoner
		return nil
	} else if err != nil {
		return err
	}
	if s.hierarchy, err = s.reasoner.Hierarchy(ctx); err == nil {
		s.types, err = s.reasoner.Types(ctx)
	}
	return err
}

func (s *side) compare(ctx context.Context, other *side) error {
	s.compareTerms(other)
	s.compareAxioms(other)
	s.compareAnnotations(other)
	s.compareProblems(other)
	if err := s.compareClashes(ctx); err != nil || s.hierarchy == nil || other.hierarchy == nil {
		return err
	}
	s.compareClasses(ctx, other)
	s.compareTypes(ctx, other)
	return parallel.Each(ctx, len(s.unexplained), nil, func(i int) error { return s.findCauses(s.unexplained[i]) })
}

// compareClashes lists those with a changed axiom. Any other is a contradiction in both versions.
func (s *side) compareClashes(ctx context.Context) error {
	clashes, err := check.Clashes(ctx, s.reasoner, func(context.Context, *reason.Reasoner) (map[owl.AxiomID]float64, error) {
		return nil, nil // the changed axioms are to blame
	})
	for _, c := range clashes {
		all := slices.Concat(c.Assertions, c.Axioms, c.Related)
		causes := slices.DeleteFunc(slices.Clone(all), func(a display.Axiom) bool { return s.changed[a.OWL].OWL == "" })
		if len(causes) == 0 {
			continue
		}
		row := Row{Kind: Clash, Causes: causes, File: causes[0].File, Line: causes[0].Line}
		if axioms, err := proposal.Parse(causes[0].OWL); err == nil && len(axioms) > 0 {
			row.Subject = s.entity(owl.Subject(axioms[0]))
		}
		texts := slice.Map(all[:len(all)-len(c.Related)], func(a display.Axiom) string { return a.Text })
		row.Text = "these cannot all hold: " + display.FirstFew(texts)
		s.add(row)
	}
	return err
}

// infer adds an inference, which is its own cause if it is a changed axiom.
func (s *side) infer(row Row, stated owl.Axiom, explain func() (reason.Explanation, bool, error)) {
	if itself, ok := s.changed[owl.Text(owl.Canonical(stated))]; ok {
		row.Causes, row.Stated, row.File, row.Line = []display.Axiom{itself}, true, itself.File, itself.Line
	} else {
		s.unexplained = append(s.unexplained, inference{len(s.rows), explain})
	}
	s.add(row)
}

// findCauses gives an inference the changed axioms of one proof. There is one at least, or the other version would have the proof.
func (s *side) findCauses(i inference) error {
	proof, _, err := i.explain()
	if err != nil && !errors.Is(err, reason.ErrUndecided) {
		return err
	}
	o, row := s.reasoner.Ontology(), &s.rows[i.row]
	for _, id := range proof {
		if cause, ok := s.changed[owl.Text(o.Statement(id).Axiom)]; ok {
			row.Causes = append(row.Causes, cause)
		}
	}
	if row.Causes != nil {
		row.File, row.Line = row.Causes[0].File, row.Causes[0].Line
	}
	return nil
}

func (s *side) compareClasses(ctx context.Context, other *side) {
	o, h := s.Ontology, s.hierarchy
	for i, class := range o.Classes.All() {
		c := owl.ClassID(i)
		theirs, known := other.Ontology.Classes.ID(class)
		if h.Undecided(c) {
			s.undecided++
		}
		if known && other.hierarchy.Undecided(theirs) {
			continue
		}
		entailed := func(sub, super owl.Class) bool {
			x, hasSub := other.Ontology.Classes.ID(sub)
			y, hasSuper := other.Ontology.Classes.ID(super)
			return hasSub && (other.hierarchy.Empty(x) || hasSuper && other.hierarchy.Subsumes(y, x))
		}
		infer := func(kind Kind, sub, super owl.Class, stated owl.Axiom, object display.Entity) {
			s.infer(Row{Kind: kind, Subject: s.entity(owl.IRI(class)), Object: object}, stated, func() (reason.Explanation, bool, error) {
				return s.reasoner.ExplainSubClass(ctx, sub, super)
			})
		}
		if h.Empty(c) {
			if !known || !other.hierarchy.Empty(theirs) {
				infer(Empty, class, owl.Nothing, owl.SubClassOf{Sub: class, Super: owl.Nothing}, display.Entity{})
			}
		} else {
			for _, d := range h.Equivalents(c) {
				sub, super := class, o.Classes.At(d)
				if entailed(sub, super) {
					sub, super = super, sub
				}
				if c < d && !entailed(sub, super) {
					infer(Equivalent, sub, super, owl.EquivalentClasses{sub, super}, display.Class(o, d))
				}
			}
			for _, p := range h.Parents(c) {
				if parent := o.Classes.At(p); !entailed(class, parent) {
					infer(Parent, class, parent, owl.SubClassOf{Sub: class, Super: parent}, display.Class(o, p))
				}
			}
		}
	}
}

// compareTypes leaves out an individual in a clash, whose types come and go with what is set aside.
func (s *side) compareTypes(ctx context.Context, other *side) {
	o, clashing := s.Ontology, map[owl.IRI]bool{}
	for _, r := range []*reason.Reasoner{s.reasoner, other.reasoner} {
		for _, id := range r.SetAside() {
			owl.Entities(r.Given().Statement(id).Axiom, func(e owl.Entity) { clashing[e.IRI] = true })
		}
	}
	for i := range owl.IndividualID(o.NamedIndividuals) {
		individual := o.Individuals.At(i)
		theirs, known := other.Ontology.Individuals.ID(individual)
		if s.types.Undecided(i) {
			s.undecided++
		}
		if clashing[owl.IRI(individual)] || known && other.types.Undecided(theirs) {
			continue
		}
		for _, c := range s.hierarchy.MostSpecific(slices.Clone(s.types.Of(i))) {
			class := o.Classes.At(c)
			if d, has := other.Ontology.Classes.ID(class); known && has && other.types.Has(theirs, d) {
				continue
			}
			row := Row{Kind: Type, Subject: s.entity(owl.IRI(individual)), Object: display.Class(o, c)}
			s.infer(row, owl.ClassAssertion{Class: class, Individual: individual}, func() (reason.Explanation, bool, error) {
				return s.reasoner.ExplainMember(ctx, i, class)
			})
		}
	}
}
