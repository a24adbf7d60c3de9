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

// A mark is a feature with its correlation with a class.
type mark = sparse.Scored[feature.ID]

// marks returns, by class, the features that go with it most and least. Only their absence can be a sign.
func (l *linear) marks() [][]mark {
	marks, all := make([][]mark, l.classes), l.holders[l.constant()].total()
	for input := range l.features {
		start, _ := l.outputs.Span(input)
		for k, c := range l.outputs.Row(input) {
			if c == l.realOutput() {
				continue
			}
			m := mark{Item: feature.ID(input), Score: correlation(l.shared[start+k].total(), l.holders[input].total(), l.holders[l.typeInput(owl.ClassID(c))].total(), all)}
			if marks[c] == nil {
				marks[c] = []mark{m, m}
			} else if m.Score > marks[c][0].Score {
				marks[c][0] = m
			} else if m.Score < marks[c][1].Score {
				marks[c][1] = m
			}
		}
	}
	return marks
}

// A cue is an input that an individual has or lacks. It is counted among the members of a class, or of any.
type cue struct {
	input  int
	absent bool
	among  owl.ClassID
}

// cues returns the subject's inputs that tell best that it is in a class, and not in another unless that is noClass.
// Unless all are wanted, it stops at one that leaves little doubt.
func (s *scorer) cues(v view, c, not owl.ClassID, all bool) (cues []cue) {
	const enough, perSize, forAbsence = 0.85, 0.02, 0.8
	l := s.linear
	type merited struct {
		cue
		merit, holders, members float64
	}
	size, everyone, among := l.holders[l.typeInput(c)].total(), l.holders[l.constant()].total(), noClass
	if at := slices.IndexFunc(v.leaves, s.above[c].has); at >= 0 {
		among = v.leaves[at]
	}
	var best sparse.Top[merited]
	best.Reset(4 * signLimit(all))
	// The individual's own fold is left out, so that it is no sign of itself.
	weigh := func(input int, absent bool, shared *tally) {
		fold := s.subject.fold
		m, plainness := merited{cue{input, absent, among}, 0, float64(l.holders[input][fold]), float64(shared[fold])}, 1.0
		if absent {
			m.holders, m.members, plainness = float64(l.all(fold))-m.holders, float64(l.size(c, fold))-m.members, forAbsence
		}
		if m.merit = plainness * m.members / (m.holders + 3); m.merit <= best.Bar() || m.members*everyone <= m.holders*size {
			return
		}
		if input < l.features {
			m.merit /= 1 + perSize*float64(s.space.Size(feature.ID(input)))
		} else {
			m.among = noClass
		}
		if not != noClass {
			if others, _ := l.sharedBy(input, not); others != nil && 2*float64(others[fold]) > m.members {
				return
			}
		}
		best.Offer(m, m.merit)
	}
	try := func(input int) {
		if shared, weights := l.sharedBy(input, c); shared != nil && weights[s.subject.fold] > 0 {
			weigh(input, false, shared)
		}
	}
	for _, id := range s.features {
		try(int(id))
	}
	for _, known := range v.known {
		try(l.typeInput(known))
	}
	if marks := s.marks()[c]; marks != nil && marks[1].Score < -0.5 && not == noClass && !s.has(marks[1].Item) {
		shared, _ := l.sharedBy(int(marks[1].Item), c)
		weigh(int(marks[1].Item), true, shared)
	}
	ranked := best.Best()
	for i, m := range ranked {
		first := ranked[0].Item
		if len(cues) == signLimit(all) || i > 0 && (m.Score < first.merit/2 || !all && first.members >= enough*first.holders) {
			break
		}
		// Inputs with the same counts mostly say the same thing again.
		if !slices.ContainsFunc(ranked[:i], func(o sparse.Scored[merited]) bool {
			return o.Item.holders == m.Item.holders && o.Item.members == m.Item.members
		}) {
			cues = append(cues, m.Item.cue)
		}
	}
	return cues
}

// cuesAgainst returns a known type that a class seldom goes with, the cues for its rival, and a mark that the subject lacks.
func (s *scorer) cuesAgainst(v view, c, rival owl.ClassID, all bool) (cues []cue) {
	const seldom = 0.25
	if odd, lift := s.oddType(v, c); lift < seldom {
		cues = append(cues, cue{s.linear.typeInput(odd), false, noClass})
	}
	if rival != noClass {
		for _, other := range s.cues(v, rival, c, all) {
			if other.among = noClass; !slices.Contains(cues, other) {
				cues = append(cues, other)
			}
		}
	}
	if marks := s.marks()[c]; marks != nil && marks[0].Score > 0.5 && !s.has(marks[0].Item) && (all || len(cues) == 0) {
		cues = append(cues, cue{int(marks[0].Item), true, noClass})
	}
	return cues
}

// hintSigns returns what the subject's name, and the schema, say for a class.
func (s *scorer) hintSigns(c owl.ClassID) (signs []*proposal.Sign) {
	o := s.graph.Ontology
	within := func(named owl.ClassID) bool { return named == c || s.above[named].has(c) }
	if at := slices.IndexFunc(s.named, within); at >= 0 {
		signs = append(signs, &proposal.Sign{Condition: proposal.Say("its name contains that of %s", o.Classes.At(s.named[at]))})
	}
	for _, i := range s.inclusions {
		if at := slices.IndexFunc(i.classes, func(meant owl.ClassID) bool { return s.related(meant, c) }); at >= 0 {
			signs = append(signs, &proposal.Sign{Condition: proposal.Say("the schema lists %s for %s", o.Classes.At(i.classes[at]), i.property)})
		}
	}
	return signs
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
		v, cues := s.without(&s.subject, c), []cue(nil)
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
		return such.Common(set) - int(indicator(key.stated && such.Has(key.individual) && set.Has(key.individual)))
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
			if !members.Has(u) && m.lossOf(view{leaves: m.leaves(m.set(m.stated.Row(int(g.Node(u)))))}, m.first[key.class]) != singleLoss && !m.fromLinks.Excludes(u, key.class) {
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
			if shared := slices.DeleteFunc(vector, func(id feature.ID) bool { return !hasFeature(own, id) }); len(shared) > 0 {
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

func hasFeature(vector []feature.ID, id feature.ID) bool {
	_, found := slices.BinarySearch(vector, id)
	return found
}
