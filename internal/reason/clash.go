package reason

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// A Clash is one contradiction in the given ontology, with those that overlap it. No two share one of their Assertions.
type Clash struct {
	// Assertions is a minimal set that contradicts the class axioms. It is empty if those contradict each other.
	Assertions []owl.AxiomID
	// Related are the further assertions of the overlapping contradictions, sorted. They are set aside too.
	Related []owl.AxiomID
	// Disputes sorts Related by what they contradict.
	Disputes []Dispute
	// Agreement is the evidence for an assertion of several disputes. Of the links that are like its rivals, at the
	// individuals that it is about, it is the share that contradict nothing.
	Agreement map[owl.AxiomID]float64
	// IllTyped marks a single assertion whose literal is no value of its datatype.
	IllTyped bool
}

// A Dispute is a further minimal contradiction. Its Assertions are in earlier ones too, of its clash or of another,
// and its Rivals are not.
type Dispute struct{ Assertions, Rivals []owl.AxiomID }

// Overlapping lists the further contradictions that bring two or more related assertions, each as a minimal set.
func (c *Clash) Overlapping() (conflicts [][]owl.AxiomID) {
	for _, d := range c.Disputes {
		if len(d.Rivals) > 1 {
			conflicts = append(conflicts, slices.Sorted(slices.Values(slices.Concat(d.Assertions, d.Rivals))))
		}
	}
	return conflicts
}

// Opponents returns, for each assertion of the clash, those that it cannot hold with.
func (c *Clash) Opponents() map[owl.AxiomID][]owl.AxiomID {
	all := map[owl.AxiomID][]owl.AxiomID{}
	for _, id := range c.Assertions {
		all[id] = slices.DeleteFunc(slices.Clone(c.Assertions), func(other owl.AxiomID) bool { return other == id })
	}
	for _, d := range c.Disputes {
		for _, id := range d.Assertions {
			if _, own := all[id]; own {
				all[id] = append(all[id], d.Rivals...)
			}
		}
		for _, id := range d.Rivals {
			all[id] = slices.Clone(d.Assertions)
		}
	}
	return all
}

// A ContradictionError refuses contradictory input.
type ContradictionError struct {
	// Reasoner lists and explains the clashes. If class axioms contradict each other, it does no more.
	Reasoner *Reasoner
}

func (e *ContradictionError) Error() string { return "the ontology contradicts itself" }

// Clashes lists the independent contradictions.
func (r *Reasoner) Clashes() []Clash { return r.clashes }

// record files a minimal contradiction, sets its assertions aside, and returns those that were not set aside before.
func (p *repairer) record(conflict []owl.AxiomID) (fresh []owl.AxiomID) {
	var known []owl.AxiomID
	for _, id := range conflict {
		if p.aside.Has(id) {
			known = append(known, id)
		} else {
			fresh = append(fresh, id)
		}
	}
	at := len(p.clashes)
	switch {
	case known == nil:
		p.clashes = append(p.clashes, Clash{Assertions: conflict})
	case fresh == nil:
		return nil
	default:
		at = p.clashOf[slices.MinFunc(known, func(a, b owl.AxiomID) int { return p.clashOf[a] - p.clashOf[b] })]
		c := &p.clashes[at]
		c.Related, c.Disputes = append(c.Related, fresh...), append(c.Disputes, Dispute{known, fresh})
	}
	for _, id := range fresh {
		p.aside.Add(id)
		p.clashOf[id] = at
	}
	p.conflicts = append(p.conflicts, conflict)
	return fresh
}

// weigh fills in the clash's Agreement.
func (p *repairer) weigh(c *Clash) {
	disputes, properties := map[owl.AxiomID]int{}, map[owl.AxiomID]map[owl.ObjectPropertyID]bool{}
	for _, d := range c.Disputes {
		for _, disputed := range d.Assertions {
			if disputes[disputed]++; properties[disputed] == nil {
				properties[disputed] = map[owl.ObjectPropertyID]bool{}
			}
			for _, id := range d.Rivals {
				if l, ok := p.link(id); ok {
					properties[disputed][l.Property] = true
				}
			}
		}
	}
	c.Agreement = map[owl.AxiomID]float64{}
	for id, n := range disputes {
		if n == 1 {
			continue
		}
		var like, agreeing float64
		p.individualsOf(id, func(i owl.IndividualID) {
			for _, other := range p.about(i) {
				if l, ok := p.link(other); ok && properties[id][l.Property] {
					if like++; !p.aside.Has(other) {
						agreeing++
					}
				}
			}
		})
		c.Agreement[id] = agreeing / max(1, like)
	}
}
