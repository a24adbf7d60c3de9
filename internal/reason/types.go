package reason

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// Types holds the proved classes of each individual: the yes cells of the table, at a cost that follows their number.
type Types struct {
	same    []owl.IndividualID
	classes [][]owl.ClassID // by individual that was not merged away; like ones share a list
	// open holds the individuals with an undecided class. It is any class for the unmodelled ones, and for the others
	// one that lists them in undecided.
	open, unmodelled Individuals
	undecided        map[owl.ClassID]Individuals
}

// Of returns the classes that an individual is proved to be in, sorted. The caller must not change the slice.
func (t *Types) Of(i owl.IndividualID) []owl.ClassID { return t.classes[t.same[i]] }

// Has reports whether an individual is proved to be in a class.
func (t *Types) Has(i owl.IndividualID, c owl.ClassID) bool { return sparse.Has(t.Of(i), c) }

// Undecided reports whether an individual may have further classes, for all that was found within the limits.
func (t *Types) Undecided(i owl.IndividualID) bool { return t.open.Has(t.same[i]) }

// UndecidedIn reports whether an individual may be in a class, for all that was found within the limits.
func (t *Types) UndecidedIn(i owl.IndividualID, c owl.ClassID) bool {
	undecided, some := t.undecided[c]
	return !t.Has(i, c) && (t.unmodelled.Has(t.same[i]) || some && undecided.Has(t.same[i]))
}

// Types realises the ontology. A class of an individual holds in every model, so one model gives the candidates.
func (r *Reasoner) Types(ctx context.Context) (*Types, error) {
	return r.types.Get(func() (*Types, error) {
		limit, release := r.limited(ctx)
		defer release()
		w := r.checked
		all := bitset.Full[owl.IndividualID](w.Individuals)
		types := &Types{w.Same, make([][]owl.ClassID, w.Individuals), all, all, map[owl.ClassID]Individuals{}}
		if w.outcome == tableau.Clash {
			return types, nil
		}
		var pairs [][2]rules.Literal
		candidates := slices.Collect(w.readTypes(limit, types).All())
		types.unmodelled = slices.Clone(types.open)
		for _, c := range candidates {
			negation, _ := w.Rules.Negation(c)
			pairs = append(pairs, [2]rules.Literal{negation, negation})
		}
		if len(pairs) == 0 {
			return types, ctx.Err()
		}
		columns, err := w.columns(ctx, limit, pairs, r.options.Progress)
		for n, column := range columns {
			for i := range column.Yes.All() {
				if at, found := slices.BinarySearch(types.classes[i], candidates[n]); !found && w.Same[i] == i {
					types.classes[i] = slices.Insert(slices.Clip(types.classes[i]), at, candidates[n])
				}
			}
			types.open.Or(column.Undecided)
			types.undecided[candidates[n]] = column.Undecided
		}
		return types, err
	})
}

// readTypes fills in the classes that one model of each individual proves, and returns those that it leaves in doubt
// for some individual.
func (w *checkedABox) readTypes(limit context.Context, types *Types) bitset.Set[owl.ClassID] {
	doubts, modelled := make([][]owl.ClassID, len(w.kinds)), make([]bool, len(w.kinds))
	proved := slice.Map(w.kinds, func(k kind) []owl.ClassID { return w.Rules.AppendClasses(nil, w.Label[k.members[0]].Literals) })
	_ = parallel.Workers(limit, len(w.kinds), func() func(int) {
		t := tableau.New(limit, w.ABox, nil)
		return func(n int) {
			if first := w.kinds[n].members[0]; w.kinds[n].outcome == tableau.Found && t.Isolate(first) == tableau.Found {
				proved[n], doubts[n] = w.classesIn(t, first, proved[n])
				modelled[n] = w.outcome == tableau.Found
			}
		}
	})
	candidates := bitset.New[owl.ClassID](w.Rules.Classes)
	doubt := func(classes []owl.ClassID) {
		for _, c := range classes {
			candidates.Add(c)
		}
	}
	var joint []owl.IndividualID
	for n, k := range w.kinds {
		doubt(doubts[n])
		for _, i := range k.members {
			if types.classes[i] = proved[n]; modelled[n] && !w.components.Holds(i) {
				types.open.Remove(i)
			} else {
				joint = append(joint, i)
			}
		}
	}
	if len(joint) == 0 || w.outcome != tableau.Found {
		return candidates
	}
	if t := tableau.New(limit, w.ABox, w.components); t.Solve(joint, nil, false) == tableau.Found {
		for _, i := range joint {
			var doubts []owl.ClassID
			types.classes[i], doubts = w.classesIn(t, i, types.classes[i])
			types.open.Remove(i)
			doubt(doubts)
		}
	}
	return candidates
}

// classesIn adds to known the classes that a model proves of an individual, and returns the others that it does not refute.
func (w *checkedABox) classesIn(t *tableau.Tableau, i owl.IndividualID, known []owl.ClassID) (proved, doubts []owl.ClassID) {
	proved = slices.Clip(known)
	consider := func(l rules.Literal, level int) {
		if c, ok := w.Rules.Class(l.Atom()); ok && !l.Negated() && level == 0 {
			proved = append(proved, c)
		} else if ok && !l.Negated() {
			doubts = append(doubts, c)
		}
		doubts = append(doubts, w.Rules.LazyWith(l)...)
	}
	for l, level := range t.Literals(i) {
		consider(l, level)
	}
	for n, label := 0, w.Label[i].Literals; n < len(label) && w.Rules.Lazy != nil; n++ {
		doubts = append(doubts, w.Rules.LazyWith(label[n])...)
	}
	if len(proved) > len(known) {
		proved = slice.Set(proved)
	}
	return proved, slices.DeleteFunc(doubts, func(c owl.ClassID) bool {
		says, _ := w.Rules.Negation(c)
		return sparse.Has(proved, c) || t.Has(i, says)
	})
}

// Excluded reports, for each of some class assertions, whether the ontology proves its negation. What is not settled
// within the limits counts as not proved. The cost follows the number of assertions, and not that of the classes.
func (r *Reasoner) Excluded(ctx context.Context, facts []owl.TypeFact) ([]bool, error) {
	w, excluded := r.checked, make([]bool, len(facts))
	if w.outcome != tableau.Found {
		return excluded, nil
	}
	limit, release := r.limited(ctx)
	defer release()
	_ = parallel.Workers(limit, len(facts), func() func(int) {
		t, labels := tableau.New(limit, w.ABox, w.components), rules.NewLabels(w.Rules)
		return func(n int) {
			m := rules.Membership{Individual: facts[n].Individual, Literal: rules.ClassAtom(facts[n].Class).Literal()}
			labels.Refuted(w.Label[w.Same[m.Individual]], []rules.Literal{m.Literal}, func(int) { excluded[n] = true })
			excluded[n] = excluded[n] || t.Solve(nil, []rules.Membership{m}, true) == tableau.Found && !t.Has(m.Individual, m.Literal)
		}
	})
	return excluded, ctx.Err()
}
