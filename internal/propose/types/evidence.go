package types

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A claim is that an individual is in a class, or else against it.
type claim struct {
	individual owl.IndividualID
	class      owl.ClassID
	// against says that it is rather in the rival, unless that is noClass. stated says that the class is stated of it.
	against, stated bool
	rival           owl.ClassID
}

// signLimit is the number of signs in an explanation, or else in a reason of one line.
func signLimit(all bool) int {
	if all {
		return 6
	}
	return 2
}

// A signKey names a sign, which many claims may share. Its individual is that of a stated type, which the counts leave out.
type signKey struct {
	cue
	claim
}

// explain returns the signs for some claims. They are chosen on the examples, and counted on the whole ontology.
func (m *model) explain(ctx context.Context, claims []claim, all bool) ([]proposal.Evidence, error) {
	order, individuals := make([]int, len(claims)), make([]owl.IndividualID, len(claims))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(claims[a].individual, claims[b].individual) })
	for i, at := range order {
		individuals[i] = claims[at].individual
	}
	evidence := make([]proposal.Evidence, len(claims))
	type wanted struct {
		signKey
		claim int
	}
	keys, err := eachNode(ctx, m, "finding reasons", individuals, func(s *scorer, i int) (keys []wanted) {
		about := claims[order[i]]
		c := m.first[about.class]
		v := s.without(&s.subject, c)
		var cues []cue
		if about.against {
			cues = s.cuesAgainst(v, c, about.rival, all)
		} else {
			cues, evidence[order[i]].Signs = s.cues(v, c, noClass, all), s.hintSigns(c)
		}
		if len(cues)+len(evidence[order[i]].Signs) == 0 {
			cues = append(cues, cue{m.linear.constant(), false, noClass})
			if at := slices.IndexFunc(v.known, s.above[c].has); at >= 0 {
				cues[0].input = m.linear.typeInput(s.leaves(slices.DeleteFunc(slices.Clone(v.known), func(d owl.ClassID) bool { return !s.above[c].has(d) }))[0])
			}
		}
		if !about.stated {
			about.individual = 0
		}
		for _, cue := range cues {
			keys = append(keys, wanted{signKey{cue, about}, order[i]})
		}
		return keys
	})
	if err != nil {
		return nil, err
	}
	signs, byInput := map[signKey]*proposal.Sign{}, map[int][]signKey{}
	for _, key := range keys {
		if signs[key.signKey] == nil {
			signs[key.signKey], byInput[key.input] = &proposal.Sign{}, append(byInput[key.input], key.signKey)
		}
		evidence[key.claim].Signs = append(evidence[key.claim].Signs, signs[key.signKey])
	}
	for i, e := range evidence {
		evidence[i].Signs = slices.Clip(e.Signs[:min(len(e.Signs), signLimit(all))])
	}
	return evidence, m.count(ctx, byInput, signs)
}

// count fills in the signs of each input.
func (m *model) count(ctx context.Context, byInput map[int][]signKey, signs map[signKey]*proposal.Sign) error {
	o, e, inputs := m.graph.Ontology, m.graph.NewEvaluator(), slices.Sorted(maps.Keys(byInput))
	features := make([]feature.Feature, len(inputs))
	for i, input := range inputs {
		switch {
		case input < m.linear.features:
			features[i] = m.space.Feature(feature.ID(input))
		case input < m.linear.constant():
			features[i] = feature.Of(o.Classes.At(owl.ClassID(input - m.linear.features)))
		default:
			features[i] = feature.Of(owl.Thing)
		}
	}
	e.Expect(features)
	for i, f := range features {
		if err := ctx.Err(); err != nil {
			return err
		}
		holders := e.Holders(f)
		if f.Elsewhere && slices.Equal(holders, e.Extension(f.Expression())) {
			f.Elsewhere = false
		}
		for _, key := range byInput[inputs[i]] {
			such := holders
			if key.absent {
				such = e.Complement(such)
			}
			*signs[key] = m.sign(key, f, such)
		}
	}
	return nil
}

func (m *model) sign(key signKey, f feature.Feature, such feature.Individuals) proposal.Sign {
	const maxOthers = 2000 // beyond which those that could be members are not counted
	g, when := m.graph, condition{feature: f, absent: key.absent}
	// The parent is named only where it makes a difference.
	if key.among != noClass && 10*such.Common(g.Members(key.among)) < 9*such.Len() {
		such, when.among = such.Clone(), g.Ontology.Classes.At(key.among)
		such.And(g.Members(key.among))
	}
	within := func(set feature.Individuals) int {
		return such.Common(set) - int(fit.Flag(key.stated && such.Has(key.individual) && set.Has(key.individual)))
	}
	members := g.Members(key.class)
	sign := proposal.Sign{Condition: when, Such: within(such), Members: within(members), Class: g.Ontology.Classes.At(key.class)}
	if key.stated {
		sign.Cases = "others"
	}
	if f.End == owl.ClassExpression(owl.Thing) && f.Path == nil {
		sign.Condition, sign.Cases = nil, "individuals"
	}
	if key.against && key.rival != noClass {
		sign.Other, sign.Others = g.Ontology.Classes.At(key.rival), within(g.Members(key.rival))
	} else if !key.against && sign.Such-sign.Members <= maxOthers {
		for u := range such.All() {
			stated := m.stated.Row(int(g.Node(u)))
			open := len(stated) == 0 || len(m.above[key.class]) > 0 && slices.ContainsFunc(m.leaves(m.set(stated)), m.above[key.class].has)
			if open && !members.Has(u) && !m.fromLinks.Excludes(u, key.class) {
				sign.Possible++
			}
		}
	}
	return sign
}

// A condition is a feature, or its absence, among the members of a class unless that is empty.
type condition struct {
	feature feature.Feature
	absent  bool
	among   owl.Class
}

// Text implements [proposal.Condition].
func (c condition) Text(render func(owl.Object) string) string {
	text := c.feature.Stated(c.absent, render)
	switch {
	case c.among == "":
		return text
	case c.absent:
		return render(c.among) + " " + text
	}
	return render(c.among) + " and " + text
}

// addNeighbours adds the proved members and non-members that share most features with an individual, of a sample of each.
func (m *model) addNeighbours(ctx context.Context, e *proposal.Evidence, u owl.IndividualID, proved reason.Column) error {
	const shown, maxCompared = 3, 2000
	o, own := m.graph.Ontology, m.space.NewWalker().Vector(u, nil)
	nearest := func(set feature.Individuals) (found []proposal.Neighbour, err error) {
		named := slices.DeleteFunc(slices.Collect(set.All()), func(v owl.IndividualID) bool { return int(v) >= o.NamedIndividuals || m.graph.Node(v) != v })
		named = fit.Sample(fit.SeedFor(m.seed, "neighbours"), named, maxCompared)
		vectors, err := m.space.Vectors(ctx, named)
		var best sparse.Top[owl.IndividualID]
		best.Reset(shown)
		for i, vector := range vectors {
			size := len(vector)
			if shared := slices.DeleteFunc(vector, func(id feature.ID) bool { return !sparse.Has(own, id) }); len(shared) > 0 {
				best.Offer(named[i], float64(len(shared))/math.Sqrt(float64(len(own)*size)))
			}
		}
		for _, n := range best.Best() {
			found = append(found, proposal.Neighbour{Individual: display.Individual(o, n.Item), Similarity: n.Score})
		}
		return found, err
	}
	var err error
	if e.Members, err = nearest(proved.Yes); err == nil {
		e.NonMembers, err = nearest(proved.No)
	}
	return err
}
