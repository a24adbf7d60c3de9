package types

import (
	"slices"

	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/sparse"
)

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
		fold := s.fold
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
		if shared, weights := l.sharedBy(input, c); shared != nil && weights[s.fold] > 0 {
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
	if odd, lift := s.conflicting(v, c); lift < seldom {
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
