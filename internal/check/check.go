// Package check judges an ontology as it was given: what was read, what contradicts, and what was left out.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// Options add tests to [Run].
type Options struct {
	// Reasoning may be Strict, which refuses axioms that cannot be used whole.
	Reasoning reason.Options
	// Entails holds axioms that must follow.
	Entails *owl.Ontology
	// Equivalences fails the check if two classes are equivalent and no equivalence axiom states it.
	Equivalences bool
	// AllowUnused accepts that consistency stays unproved only because of the report's Unchecked.
	AllowUnused bool
	// FailOn, unless empty, fails the check if a problem is of this level or a more severe one.
	FailOn Level
	Blame  Blame
}

// A Report is the verdict on an ontology as it was given. A nil answer is undecided, or was not asked for.
type Report struct {
	Contents
	Consistent *bool `json:"consistent"`
	// Unchecked lists the logical statements that leave Consistent open, although all others are consistent.
	Unchecked []display.Axiom `json:"unchecked,omitempty"`
	Clashes   []Clash         `json:"clashes"`
	// Unsatisfiable lists the IRIs of the classes that can have no member.
	Unsatisfiable []string `json:"unsatisfiable"`
	// RootCauses explains the empty classes that are not empty merely because another one is.
	RootCauses []EmptyClass `json:"root_causes"`
	// Equivalences lists the inferred equivalences of two classes, if they were asked for.
	Equivalences []Equivalence `json:"equivalences,omitempty"`
	Entails      *bool         `json:"entails"`
	// NotEntailed and Open are the axioms of Options.Entails that do not follow, or are undecided.
	NotEntailed []display.Axiom `json:"not_entailed,omitempty"`
	Open        []display.Axiom `json:"undecided_axioms,omitempty"`
	// UndecidedClasses counts the classes that may yet be empty, or equivalent to another.
	UndecidedClasses int       `json:"undecided_classes"`
	Problems         []Problem `json:"problems"`

	// Files lists what was read for the entailment test.
	Files []string `json:"-"`

	allowUnused bool
	failOn      Level
}

// An EmptyClass can have no member.
type EmptyClass struct {
	Class display.Entity  `json:"class"`
	Proof []display.Axiom `json:"proof"`
}

// An Equivalence of two classes, with the axioms that prove both directions.
type Equivalence struct {
	Classes [2]display.Entity `json:"classes"`
	Proof   []display.Axiom   `json:"proof"`
}

// Failed reports whether the check found a contradiction, an empty class, or a test that does not hold.
func (r *Report) Failed() bool {
	return r.Consistent != nil && !*r.Consistent || len(r.Unsatisfiable)+len(r.Equivalences) > 0 || r.Entails != nil && !*r.Entails ||
		len(r.Problems) > 0 && r.Problems[0].Level.Reaches(r.failOn)
}

// ErrUnchecked is wrapped by the error of a report that has Unchecked statements.
var ErrUnchecked = fmt.Errorf("consistency stayed %w", reason.ErrUndecided)

// Err wraps [reason.ErrUndecided] if some question stayed open.
func (r *Report) Err() error {
	open := r.UndecidedClasses + len(r.Open)
	if r.Consistent == nil && r.Unchecked == nil {
		open++
	}
	if open == 0 && r.Unchecked != nil && !r.allowUnused {
		return fmt.Errorf("%w, because %s could not be checked", ErrUnchecked, display.Plural(len(r.Unchecked), "logical statement"))
	}
	return reason.StayedUndecided(open, "question")
}

func verdict(answer reason.Answer) *bool {
	if answer == reason.Undecided {
		return nil
	}
	return new(answer == reason.Yes)
}

// Run finds every contradiction and every empty class, and explains them.
func Run(ctx context.Context, o *owl.Ontology, options Options) (*Report, error) {
	strict := options.Reasoning.Strict
	options.Reasoning.Strict = false
	r, err := reason.New(ctx, o, options.Reasoning)
	if refusal := new(reason.ContradictionError); errors.As(err, &refusal) {
		r = refusal.Reasoner
	} else if err != nil {
		return nil, err
	}
	if strict && r.Consistent() != reason.No && !r.UsesAll() {
		return nil, refuseUnused(r)
	}
	return Of(ctx, r, options)
}

// Of is [Run] for a reasoner that is there already.
func Of(ctx context.Context, r *reason.Reasoner, options Options) (report *Report, err error) {
	report = &Report{Contents: ContentsOf(r), Unsatisfiable: []string{}, RootCauses: []EmptyClass{}, allowUnused: options.AllowUnused}
	report.Problems, report.failOn = Problems(r.Given()), options.FailOn
	if err := report.testConsistency(ctx, r); err != nil {
		return nil, err
	}
	if report.Clashes, err = Clashes(ctx, r, options.Blame); err != nil {
		return nil, err
	}
	if options.Entails != nil {
		if err := report.testEntailment(ctx, r, options.Entails); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(r.Clashes(), func(c reason.Clash) bool { return len(c.Assertions) == 0 }) { // the class axioms have no model
		return report, nil
	}
	return report, checkClasses(ctx, r, report, options.Equivalences)
}

func (r *Report) testConsistency(ctx context.Context, reasoner *reason.Reasoner) error {
	if r.Consistent = verdict(reasoner.Consistent()); reasoner.Consistent() != reason.Yes {
		return nil
	}
	for _, u := range unread(reasoner.Given(), true) {
		r.Unchecked = append(r.Unchecked, u.Places...)
	}
	ids, err := reasoner.Unconfirmed(ctx)
	if r.Unchecked = append(r.Unchecked, display.Axioms(reasoner.Given(), ids)...); r.Unchecked != nil {
		r.Consistent = nil
	}
	return err
}

func (r *Report) testEntailment(ctx context.Context, reasoner *reason.Reasoner, conclusion *owl.Ontology) error {
	for _, d := range conclusion.Documents {
		r.Files = append(r.Files, d.Path)
	}
	if reasoner.Consistent() == reason.No { // a contradiction entails everything
		r.Entails = verdict(reason.Yes)
		return nil
	}
	answers, err := reasoner.Entails(ctx, conclusion)
	if err != nil {
		return err
	}
	var by [reason.Undecided + 1][]owl.AxiomID
	for id, answer := range answers {
		by[answer] = append(by[answer], owl.AxiomID(id))
	}
	r.NotEntailed, r.Open = display.Axioms(conclusion, by[reason.Unknown]), display.Axioms(conclusion, by[reason.Undecided])
	for _, u := range conclusion.Unread { // what was not understood may not follow
		r.Open = append(r.Open, unreadStatement(conclusion, u))
	}
	if len(r.NotEntailed) > 0 || len(r.Open) == 0 {
		r.Entails = new(len(r.NotEntailed) == 0)
	}
	return nil
}

func checkClasses(ctx context.Context, r *reason.Reasoner, report *Report, equivalences bool) error {
	o := r.Ontology()
	e, err := r.Emptiness(ctx)
	if err != nil {
		return err
	}
	for c := range e.Empty.All() {
		report.Unsatisfiable = append(report.Unsatisfiable, string(o.Classes.At(c)))
	}
	for _, root := range e.RootCauses {
		report.RootCauses = append(report.RootCauses, EmptyClass{display.Class(o, root.Class), display.Axioms(r.Ontology(), root.Explanation)})
	}
	if report.UndecidedClasses = e.Undecided.Len(); !equivalences {
		return nil
	}
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return err
	}
	for c := range owl.ClassID(o.Classes.Len()) {
		if h.Undecided(c) && !e.Undecided.Has(c) {
			report.UndecidedClasses++
		}
	}
	report.Equivalences, err = inferredEquivalences(ctx, r, h)
	return err
}

func inferredEquivalences(ctx context.Context, r *reason.Reasoner, h *reason.Hierarchy) (found []Equivalence, err error) {
	o := r.Ontology()
	stated := map[owl.Class][]owl.EquivalentClasses{}
	for _, s := range o.Axioms {
		a, _ := s.Axiom.(owl.EquivalentClasses)
		for _, x := range a {
			if class, named := x.(owl.Class); named {
				stated[class] = append(stated[class], a)
			}
		}
	}
	for c, class := range o.Classes.All() {
		for _, d := range h.Equivalents(owl.ClassID(c)) {
			other := o.Classes.At(d)
			if int(d) < c || slices.ContainsFunc(stated[class], func(a owl.EquivalentClasses) bool { return slices.Contains(a, owl.ClassExpression(other)) }) {
				continue
			}
			proof, _, err := r.ExplainSubClass(ctx, owl.ObjectUnionOf{class, other}, owl.ObjectIntersectionOf{class, other})
			if err != nil && !errors.Is(err, reason.ErrUndecided) {
				return nil, err
			}
			found = append(found, Equivalence{[2]display.Entity{display.EntityOf(o, owl.IRI(class)), display.Class(o, d)}, display.Axioms(r.Ontology(), proof)})
		}
	}
	return found, nil
}
