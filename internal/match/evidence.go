package match

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/text"
)

// The kinds of evidence.
const (
	always       = iota
	byNames      // the likeness of the names
	byContext    // the part of it that is owed to words of the terms' neighbours
	byLead       // how far the likeness exceeds that of the best rival
	byInexact    // the names differ in some word
	bySynonym    // one of them is an exact synonym
	byLoose      // one is a broad, narrow or related synonym
	byContrast   // each name has a word that the other lacks
	byMarks      // the names have different numbers or letters
	byHead       // the head of a name is unpaired
	bySeparating // a leftover word sets terms apart in their own ontologies
	byOtherKind  // the unpaired head is a class that the other term is not under
	byOverlap    // few terms have a partner in the branch of one of the two
	byGraph      // the terms' nearness in the embedding, against that of anchors
	byParents    // some of the terms' parents are partners
	byIsProperty // equal names say less of properties
	byEnds       // the agreement of domains and ranges
	evidenceKinds
)

type evidence [evidenceKinds]float64

// prior holds the weights of the evidence in the log odds of a pair, from which the fit to an input starts. It makes
// names that agree in three fifths of their weight, and have no rival, an even bet.
var prior = evidence{
	always: -5.2, byNames: 7.5, byContext: 8, byLead: 3, byContrast: -0.2, byMarks: -2, byHead: -0.5, byOtherKind: -3, byOverlap: 1,
	byGraph: 2.5, byParents: 0.5, byIsProperty: -2.7, byEnds: 1.5,
}

const (
	// maxLead is the lead beyond which a rival is none.
	maxLead = 0.25
	// anchorConfidence makes a pair of the first round an anchor of the second. Less gives more anchors, and more wrong ones.
	anchorConfidence = 0.6
)

func (c *candidate) noteNames() {
	e := &c.evidence
	e[always], e[byNames], e[byContext] = 1, c.likeness, c.Implied
	e[byContrast], e[byMarks], e[byHead] = fit.Indicator(c.Both), fit.Indicator(c.Marks), fit.Indicator(c.Head)
	e[byInexact] = fit.Indicator(!c.Same)
	e[bySeparating], e[byLoose], e[bySynonym] = c.Separating, fit.Indicator(c.scope == text.LooseSynonym), fit.Indicator(c.scope == text.Synonym)
}

// weighFirst gives each candidate its evidence and log odds, under the present anchors.
func (m *matcher) weighFirst(ctx context.Context) error {
	e, err := m.embed(ctx, m.options.Form, m.anchors(), m.options.Seed)
	if err != nil {
		return err
	}
	typical, weight := m.judgeGraph(e)
	m.result.GraphWeight = weight
	leads, overlaps := m.leads(anyCandidate), m.overlaps()
	return parallel.For(ctx, len(m.candidates), func(i int) {
		c := &m.candidates[i]
		a, b := &m.terms[c.a], &m.terms[c.b]
		c.evidence = evidence{byLead: max(-maxLead, min(leads[i], maxLead)), byIsProperty: fit.Indicator(a.isProperty())}
		c.noteNames()
		if nearness, ok := e.nearness(c.pair); ok {
			c.evidence[byGraph] = weight * (nearness - typical)
		}
		if m.options.Form != NoGraph {
			c.evidence[byParents] = fit.Indicator(m.anyPartners(a.parents, b.parents))
		}
		if a.isProperty() {
			c.evidence[byEnds] = m.endsAgree(a, b)
		}
		if !c.Same || c.scope > text.Label {
			c.evidence[byOverlap] = min(*overlaps.at(m.slots(c.pair)[0]), *overlaps.at(m.slots(c.pair)[1]))
		}
		c.evidence[byOtherKind] = fit.Indicator(m.otherKind(c.a, c.Heads[0], c.b) || m.otherKind(c.b, c.Heads[1], c.a))
		c.logOdds = floats.Dot(m.weights, c.evidence[:])
	})
}

// weighAgain takes the confident pairs as further anchors, and then fits the weights.
func (m *matcher) weighAgain(ctx context.Context) error {
	anchors := slice.Map(m.oneToOne(anchorConfidence), func(c *candidate) pair { return c.pair })
	m.setPartners(anchors)
	if err := m.weighFirst(ctx); err != nil {
		return err
	}
	m.fitWeights()
	return nil
}

// judgeGraph returns the mean nearness of anchors, and the weight that the graph deserves: Somers' D
// of the anchors against their rivals, which is 0 where nearness tells them apart no better than chance.
func (m *matcher) judgeGraph(e embedding) (typical, weight float64) {
	if e.Rows == 0 {
		return 0, 0
	}
	// Small inputs start from so many assumed observations of a middling graph. More contests are steadier, and slower.
	const assumed, middling, maxContests = 10, 0.6, 100_000
	sum, placed := assumed*middling, float64(assumed)
	own := newSlotTable[float64](m.union)
	for _, p := range m.anchors() {
		if nearness, ok := e.nearness(p); ok {
			sum, placed = sum+nearness, placed+1
			for _, s := range m.slots(p) {
				*own.at(s) = nearness + 1 // 0 stands for no anchor
			}
		}
	}
	wins, contests := assumed*middling, float64(assumed)
	for i := 0; i < len(m.candidates); i += 1 + len(m.candidates)/maxContests {
		c := &m.candidates[i]
		nearness, ok := e.nearness(c.pair)
		for _, s := range m.slots(c.pair) {
			if anchor := *own.at(s); ok && anchor > 0 && !slices.Contains(m.partners[c.a], c.b) {
				wins, contests = wins+fit.Indicator(anchor > nearness+1)-fit.Indicator(anchor < nearness+1), contests+1
			}
		}
	}
	return sum / placed, max(0, wins/contests)
}

func (m *matcher) anyPartners(these, those []termID) bool {
	return slices.ContainsFunc(these, func(t termID) bool {
		return slices.ContainsFunc(m.partners[t], func(other termID) bool { return slices.Contains(those, other) })
	})
}

// endsAgree runs from 1, for properties whose domains are partners and whose ranges are too, to −1.
func (m *matcher) endsAgree(p, q *term) float64 {
	domains, ranges := m.classesAgree(p.ends[0], q.ends[0]), m.classesAgree(p.ends[1], q.ends[1])
	if p.Kind == owl.DataPropertyKind {
		return domains
	}
	return (domains + ranges) / 2
}

func (m *matcher) classesAgree(these, those []termID) float64 {
	above := func(classes []termID) (all []termID) {
		for _, c := range classes[:min(len(classes), maxAncestors)] {
			all = append(all, m.ancestors(c, maxAncestors)...)
		}
		return all
	}
	switch {
	case len(these) == 0 || len(those) == 0:
		return 0
	case m.anyPartners(these, those):
		return 2 / float64(max(len(these), len(those))+1)
	case m.anyPartners(above(these), those) || m.anyPartners(these, above(those)):
		return 0
	}
	return -1
}
