// Package committee builds the kernels of the semantic-kernels paper on an ontology's individuals.
package committee

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Member is a feature of a committee, with the individuals that are in it and out of it.
type Member struct {
	Expression owl.ClassExpression
	In, Out    feature.Individuals
}

// Classes returns all named classes as expressions.
func Classes(o *owl.Ontology) []owl.ClassExpression {
	all := make([]owl.ClassExpression, o.Classes.Len())
	for c, class := range o.Classes.All() {
		all[c] = class
	}
	return all
}

// Entailed evaluates expressions by what the ontology proves. It also counts the cells that stayed undecided.
func Entailed(ctx context.Context, k *learn.Knowledge, expressions []owl.ClassExpression) (members []Member, undecided int, err error) {
	columns := make([]reason.Column, len(expressions))
	var asked []owl.ClassExpression
	var places []int
	for i, e := range expressions {
		class, _ := e.(owl.Class)
		if c, ok := k.Ontology.Classes.ID(class); ok && k.Table != nil {
			columns[i] = k.Table[c]
		} else {
			asked, places = append(asked, e), append(places, i)
		}
	}
	if len(asked) > 0 {
		answers, err := k.Reasoner.Query(ctx, asked...)
		if err != nil {
			return nil, 0, err
		}
		for i, column := range answers {
			columns[places[i]] = column
		}
	}
	for i, column := range columns {
		members, undecided = append(members, Member{expressions[i], column.Yes, column.No}), undecided+column.Undecided.Len()
	}
	return members, undecided, nil
}

// Stated evaluates expressions by look-up: an individual is in one or out of it if the ontology asserts the
// expression or its complement. It is also in one that its stated types, links and values spell out.
func Stated(k *learn.Knowledge, expressions []owl.ClassExpression) []Member {
	o := k.Ontology
	none := func() feature.Individuals { return bitset.New[owl.IndividualID](o.Individuals.Len()) }
	stated := sparse.Gather(o.Individuals.Len(), func(add func(owl.IndividualID, owl.ClassID)) {
		for _, f := range o.Types {
			add(f.Individual, f.Class)
		}
	})
	types := func(u owl.IndividualID) []owl.ClassID { return stated.Row(int(u)) }
	asserted := map[string][]owl.IndividualID{}
	for _, s := range o.Axioms {
		if a, ok := s.Axiom.(owl.ClassAssertion); ok {
			u, _ := o.Individuals.ID(a.Individual)
			asserted[owl.Text(a.Class)] = append(asserted[owl.Text(a.Class)], u)
		}
	}
	evaluator := feature.NewGraph(k.Reasoner, o, types, func(u owl.IndividualID) owl.IndividualID { return u }).NewEvaluator()
	find := func(e owl.ClassExpression) feature.Individuals {
		set := none()
		if feature.Monotone(e) {
			set.Or(evaluator.Extension(e))
		}
		for _, u := range asserted[owl.Text(owl.CanonicalClass(e))] {
			set.Add(u)
		}
		return set
	}
	members := make([]Member, len(expressions))
	for i, e := range expressions {
		var opposite owl.ClassExpression = owl.ObjectComplementOf{Operand: e}
		if not, ok := e.(owl.ObjectComplementOf); ok {
			opposite = not.Operand
		}
		members[i] = Member{e, find(e), find(opposite)}
	}
	return members
}

// Limits of a grown committee.
const (
	maxGrown  = 256
	maxSample = 5000
)

// Grown returns features that are grown from the data and evaluated by look-up, so that nobody is out of one.
// They are the simplest of those that split the individuals most evenly.
func Grown(ctx context.Context, k *learn.Knowledge, seed uint64) ([]Member, error) {
	sample := fit.Sample(fit.SeedFor(seed, "committee"), sparse.UpTo[owl.IndividualID](k.Graph.Len()), maxSample)
	space, err := feature.Grow(ctx, k.Graph, sample, feature.Options{})
	if err != nil {
		return nil, err
	}
	vectors, err := space.Vectors(ctx, sample)
	if err != nil {
		return nil, err
	}
	ids := slices.DeleteFunc(feature.Varied(vectors, space.Len()), func(id feature.ID) bool { return space.Feature(id).End == nil })
	var members []Member
	evaluator := k.Graph.NewEvaluator()
	for _, id := range space.Best(ids, vectors, maxGrown) {
		f := space.Feature(id)
		members = append(members, Member{Expression: f.Expression(), In: evaluator.Holders(f)})
	}
	return members, ctx.Err()
}
