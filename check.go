package ontokern

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// CheckOptions add tests to [Ontology.Check].
type CheckOptions struct {
	// Entails names a file whose logical axioms must follow. It is read with the ontology's
	// declarations, and its anonymous individuals mean "some individual".
	Entails string
	// Equivalences fails the check if two classes are equivalent and no axiom states it.
	Equivalences bool
}

// A Report is the verdict on an ontology as it was given. A nil answer is undecided, or was not asked for.
type Report struct {
	Contents
	Consistent *bool   `json:"consistent"`
	Clashes    []Clash `json:"clashes"`
	// Unsatisfiable lists the IRIs of the classes that can have no member.
	Unsatisfiable []string `json:"unsatisfiable"`
	// RootCauses explains the empty classes that are not empty merely because another one is.
	RootCauses []EmptyClass `json:"root_causes"`
	// Equivalences lists the inferred equivalences of two classes, if they were asked for.
	Equivalences []Equivalence `json:"equivalences,omitempty"`
	Entails      *bool         `json:"entails"`
	// NotEntailed and Open are the axioms of CheckOptions.Entails that do not follow, or are undecided.
	NotEntailed []Axiom `json:"not_entailed,omitempty"`
	Open        []Axiom `json:"undecided_axioms,omitempty"`
	// UndecidedClasses counts the classes that may yet be empty, or equivalent to another.
	UndecidedClasses int `json:"undecided_classes"`

	// Files lists what was read for the entailment test.
	Files []string `json:"-"`
}

// A Clash is one contradiction. No two share an assertion.
type Clash struct {
	// Group is the same for clashes with the same class axioms. It counts from 1.
	Group int `json:"group"`
	// Assertions and Axioms together have no model, and have one without any of them.
	// The assertion that is likeliest to be wrong comes first.
	Assertions []Axiom `json:"assertions"`
	Axioms     []Axiom `json:"axioms"`
	// Related are further assertions that contradict one of the Assertions.
	Related  []Axiom `json:"related,omitempty"`
	IllTyped bool    `json:"ill_typed,omitempty"`
}

// An EmptyClass can have no member.
type EmptyClass struct {
	Class Entity  `json:"class"`
	Proof []Axiom `json:"proof"`
}

// An Equivalence of two classes, with the axioms that prove both directions.
type Equivalence struct {
	Classes [2]Entity `json:"classes"`
	Proof   []Axiom   `json:"proof"`
}

// Failed reports whether the check found a contradiction, an empty class, or a test that does not hold.
func (r *Report) Failed() bool {
	return r.Consistent != nil && !*r.Consistent || len(r.Unsatisfiable)+len(r.Equivalences) > 0 || r.Entails != nil && !*r.Entails
}

// Err wraps [ErrUndecided] if some question stayed open.
func (r *Report) Err() error {
	open := r.UndecidedClasses + len(r.Open)
	if r.Consistent == nil {
		open++
	}
	return undecided(open, "question")
}

func verdict(answer Answer) *bool {
	if answer == Undecided {
		return nil
	}
	return new(answer == Yes)
}

// Check tells what was read, finds every independent contradiction and every empty class, and explains them.
func (o *Ontology) Check(ctx context.Context, options CheckOptions) (*Report, error) {
	var conclusion *owl.Ontology
	if options.Entails != "" {
		reading := o.options.reading()
		reading.Declarations = o.model
		var err error
		if conclusion, err = load.Files(ctx, []string{options.Entails}, reading); err != nil {
			return nil, err
		}
	}
	r, err := o.newReasoner(ctx, false)
	refusal := new(reason.ContradictionError)
	hopeless := errors.As(err, &refusal)
	if hopeless {
		r = refusal.Reasoner
	} else if err != nil {
		return nil, err
	}
	report := &Report{Contents: o.contents(r), Consistent: verdict(r.Consistent()), Unsatisfiable: []string{}, RootCauses: []EmptyClass{}}
	if report.Clashes, err = o.clashes(ctx, r); err != nil {
		return nil, err
	}
	if conclusion != nil {
		if err := report.testEntailment(ctx, r, conclusion); err != nil {
			return nil, err
		}
	}
	if hopeless {
		return report, nil
	}
	return report, o.checkClasses(ctx, r, report, options.Equivalences)
}

// clashes explains the contradictions, and puts those with the same class axioms together.
func (o *Ontology) clashes(ctx context.Context, r *reason.Reasoner) ([]Clash, error) {
	explanations, err := r.ExplainClashes(ctx)
	if err != nil {
		return nil, err
	}
	blames, err := o.blame(ctx, r)
	if err != nil {
		return nil, err
	}
	clashes, groups := []Clash{}, map[string]int{}
	for n, c := range r.Clashes() {
		assertions, classAxioms := explanations[n][:len(c.Assertions)], explanations[n][len(c.Assertions):]
		key := fmt.Sprint(c.IllTyped, slices.Sorted(slices.Values(classAxioms)))
		if groups[key] == 0 {
			groups[key] = len(groups) + 1
		}
		clashes = append(clashes, Clash{groups[key], o.byBlame(assertions, blames), display.Axioms(o.model, classAxioms), o.byBlame(c.Related, blames), c.IllTyped})
	}
	slices.SortStableFunc(clashes, func(a, b Clash) int { return a.Group - b.Group })
	return clashes, nil
}

func (r *Report) testEntailment(ctx context.Context, reasoner *reason.Reasoner, conclusion *owl.Ontology) error {
	for _, d := range conclusion.Documents {
		r.Files = append(r.Files, d.Path)
	}
	if reasoner.Consistent() == No { // a contradiction entails everything
		r.Entails = verdict(Yes)
		return nil
	}
	answers, err := reasoner.Entails(ctx, conclusion)
	if err != nil {
		return err
	}
	var by [Undecided + 1][]owl.AxiomID
	for id, answer := range answers {
		by[answer] = append(by[answer], owl.AxiomID(id))
	}
	r.NotEntailed, r.Open = display.Axioms(conclusion, by[Unknown]), display.Axioms(conclusion, by[Undecided])
	for _, u := range conclusion.Unread { // what was not understood may not follow
		r.Open = append(r.Open, unreadStatement(conclusion, u))
	}
	if len(r.NotEntailed) > 0 || len(r.Open) == 0 {
		r.Entails = new(len(r.NotEntailed) == 0)
	}
	return nil
}

func (o *Ontology) checkClasses(ctx context.Context, r *reason.Reasoner, report *Report, equivalences bool) error {
	e, err := r.Emptiness(ctx)
	if err != nil {
		return err
	}
	for c := range e.Empty.All() {
		report.Unsatisfiable = append(report.Unsatisfiable, string(o.model.Classes.At(c)))
	}
	for _, root := range e.RootCauses {
		report.RootCauses = append(report.RootCauses, EmptyClass{o.classEntity(root.Class), display.Axioms(r.Ontology(), root.Explanation)})
	}
	if report.UndecidedClasses = e.Undecided.Len(); !equivalences {
		return nil
	}
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return err
	}
	for c := range owl.ClassID(o.model.Classes.Len()) {
		if h.Undecided(c) && !e.Undecided.Has(c) {
			report.UndecidedClasses++
		}
	}
	report.Equivalences, err = o.inferredEquivalences(ctx, r, h)
	return err
}

func (o *Ontology) inferredEquivalences(ctx context.Context, r *reason.Reasoner, h *reason.Hierarchy) (found []Equivalence, err error) {
	stated := statedInclusions(o.model)
	for c, class := range o.model.Classes.All() {
		for _, d := range h.Equivalents(owl.ClassID(c)) {
			other := o.model.Classes.At(d)
			if int(d) < c || stated[[2]owl.Class{class, other}] && stated[[2]owl.Class{other, class}] {
				continue
			}
			proof, _, err := r.ExplainSubClass(ctx, owl.ObjectUnionOf{class, other}, owl.ObjectIntersectionOf{class, other})
			if err != nil && !errors.Is(err, reason.ErrUndecided) {
				return nil, err
			}
			found = append(found, Equivalence{[2]Entity{o.entity(owl.IRI(class)), o.classEntity(d)}, display.Axioms(r.Ontology(), proof)})
		}
	}
	return found, nil
}
