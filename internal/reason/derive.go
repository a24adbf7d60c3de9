package reason

import (
	"context"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// Derived holds the consequences of some facts that need no search. All of them are entailed, but
// not all that is entailed is among them. Goroutines may share it.
type Derived struct {
	same  []owl.IndividualID
	label []int32 // by individual: a place in types and excluded
	types [][]owl.ClassID
	// excluded is computed when it is first asked for.
	excluded []func() bitset.Set[owl.ClassID]
}

// Derive saturates other facts under the reasoner's axioms, in linear time. The ontology must be
// [Reasoner.Ontology] with the same Axioms, and links only of properties that it has links of. A fact that clashes has no effect.
func (r *Reasoner) Derive(ctx context.Context, facts *owl.Ontology) (*Derived, error) {
	compiled := r.checked.Rules
	a, err := r.saturate(ctx, facts)
	if err != nil {
		return nil, err
	}
	d := &Derived{same: a.Same, label: make([]int32, a.Individuals)}
	places := make([]int32, a.Labels.Len()) // plus one
	for i, same := range a.Same {
		label := a.Label[same]
		if places[label.ID] == 0 {
			d.types = append(d.types, compiled.AppendClasses(nil, label.Literals))
			d.excluded = append(d.excluded, onceExcluded(compiled, label))
			places[label.ID] = int32(len(d.types))
		}
		d.label[i] = places[label.ID] - 1
	}
	return d, nil
}

func (r *Reasoner) saturate(ctx context.Context, facts *owl.Ontology) (*abox.ABox, error) {
	if facts == r.rest {
		return r.checked.ABox, nil
	}
	return abox.Saturate(ctx, r.checked.Rules, rules.NewLabels(r.checked.Rules), abox.Whole(r.checked.Rules, facts))
}

// Types returns classes that an individual is in, sorted. The caller must not change the slice.
func (d *Derived) Types(i owl.IndividualID) []owl.ClassID { return d.types[d.label[i]] }

// Excludes reports whether an individual's types show that it is not in a class.
func (d *Derived) Excludes(i owl.IndividualID, c owl.ClassID) bool {
	return d.excluded[d.label[i]]().Has(c)
}

// Same returns the individual with the least id that is known to be the same as i.
func (d *Derived) Same(i owl.IndividualID) owl.IndividualID { return d.same[i] }

func onceExcluded(r *rules.Rules, label *rules.Label) func() bitset.Set[owl.ClassID] {
	return sync.OnceValue(func() bitset.Set[owl.ClassID] {
		literals, excluded := make([]rules.Literal, r.Classes), bitset.New[owl.ClassID](r.Classes)
		for c := range literals {
			literals[c] = rules.ClassAtom(owl.ClassID(c)).Literal()
		}
		rules.NewLabels(r).Refuted(label, literals, func(c int) { excluded.Add(owl.ClassID(c)) })
		return excluded
	})
}

// Implied returns the roles that every p-link is a link of, p included.
func (r *Reasoner) Implied(p owl.ObjectPropertyID) (roles []owl.Role) {
	for super := range r.checked.Rules.Supers[p.Forward()].All() {
		if int(super.Property()) < r.rest.ObjectProperties.Len() {
			roles = append(roles, super)
		}
	}
	return roles
}

// ImpliedData returns p and its super-properties.
func (r *Reasoner) ImpliedData(p owl.DataPropertyID) (properties []owl.DataPropertyID) {
	for super := range r.checked.Rules.Properties.Supers[p].All() {
		if int(super) < r.rest.DataProperties.Len() {
			properties = append(properties, super)
		}
	}
	return properties
}

// manyAssertions is the number from which Admit first tests all at once. Most often all fit, and showing that takes far
// less memory. Where they do not, the test was one saturation wasted.
const manyAssertions = 2560

// Admit goes through class assertions in order, and accepts each that is consistent with the ontology
// and with those accepted before it. If the time limit comes first, it accepts none.
func (r *Reasoner) Admit(ctx context.Context, ranked []owl.TypeFact) ([]bool, error) {
	admitted := make([]bool, len(ranked))
	if r.checked.outcome != tableau.Found || len(ranked) == 0 {
		return admitted, nil
	}
	limit, release := r.limited(ctx)
	defer release()
	if len(ranked) > manyAssertions {
		w, err := checkABox(ctx, limit, r.checked.Rules, abox.Whole(r.checked.Rules, r.rest.WithTypes(ranked)))
		if err != nil || w.outcome == tableau.Found {
			return slices.Repeat([]bool{true}, len(ranked)), err
		}
	}
	assumptions := make([]rules.Membership, len(ranked))
	for n, f := range ranked {
		assumptions[n] = rules.Membership{Individual: f.Individual, Literal: rules.ClassAtom(f.Class).Literal()}
	}
	if t := tableau.New(limit, r.checked.ABox, r.checked.components); t.Solve(nil, assumptions, true) == tableau.Found {
		for n, w := range assumptions {
			admitted[n] = t.Has(w.Individual, w.Literal)
		}
	}
	return admitted, ctx.Err()
}
