package reason

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// A repairer sets aside the assertions of the conflicts: the minimal sets that contradict the class axioms.
//
// Taking out disjoint conflicts leaves a consistent rest. But a conflict that shares an assertion with one of them
// would leave its other assertions behind, to prove false things. So the rest is tested again with all but one
// assertion of each known conflict put back, for each choice of that one, until no new assertion turns up.
type repairer struct {
	*minimiser
	aside     bitset.Set[owl.AxiomID] // the assertions of the known conflicts
	dropped   bitset.Set[owl.AxiomID] // those of them that the present test leaves out
	conflicts [][]owl.AxiomID
	clashes   []Clash
	clashOf   map[owl.AxiomID]int
}

// Finding every assertion of every conflict is NP-hard. These settings trade rare, far-reaching conflicts for time.
const (
	// nearBudget is how many assertions the first search around an individual reads.
	nearBudget = 256
	// nearRepeats is how often that search is repeated, before the individual's neighbours are searched in turn.
	nearRepeats = 4
	// sweepChunk is how many neighbours are tested together. More saves time where conflicts are few.
	sweepChunk = 32
	// maxChoices bounds the assertions of one conflict that are left out in turn, and maxPasses the repeats of that.
	maxChoices, maxPasses = 6, 6
	// Overlapping conflicts that lie near no one individual are looked for until farRatio times the ontology's
	// assertions, and farFloor more, have been tested.
	farRatio, farFloor = 100, 5_000_000
)

func (r *Reasoner) repair(ctx, limit context.Context) (err error) {
	p := &repairer{minimiser: newMinimiser(limit, r.given, r.givenRules), aside: bitset.New[owl.AxiomID](r.given.Len()), clashOf: map[owl.AxiomID]int{}}
	r.opaque = p.checkLiterals()
	p.dropped = p.aside.Clone()
	if r.checked, err = p.resolve(ctx, false); err != nil {
		return err
	}
	repaired := len(p.clashes) > 0 && r.checked.outcome != tableau.Clash
	if repaired {
		if err := p.findOverlapping(ctx); err != nil {
			return err
		}
	}
	for n := range p.clashes {
		slices.Sort(p.clashes[n].Related)
		p.weigh(&p.clashes[n])
	}
	r.clashes, r.aside = p.clashes, slices.Collect(p.aside.All())
	r.rest = r.given.Without(r.aside)
	if !repaired {
		return ctx.Err()
	}
	unfinished := limit.Err() != nil && len(p.conflicts) > 0
	if r.checked, err = checkWith(ctx, limit, r.rest, nil); err == nil && unfinished {
		r.checked.outcome = tableau.Clash // what is left may still rest on a conflict
	}
	return err
}

// checkLiterals sets the ill-typed values aside, and returns those of an unknown datatype.
func (p *repairer) checkLiterals() (opaque []owl.AxiomID) {
	faults := map[owl.LiteralID]error{}
	for id, l := range p.o.Literals {
		if l.Datatype != owl.XSDString && l.Language == "" {
			if _, err := datatype.Parse(l); err != nil {
				faults[owl.LiteralID(id)] = err
			}
		}
	}
	for n := 0; n < len(p.o.Values) && len(faults) > 0; n++ {
		id := p.o.ValueID(n)
		if err := faults[p.o.Values[n].Value]; errors.Is(err, datatype.ErrIllTyped) {
			p.clashes = append(p.clashes, Clash{Assertions: []owl.AxiomID{id}, IllTyped: true})
			p.aside.Add(id)
		} else if err != nil {
			opaque = append(opaque, id)
		}
	}
	return opaque
}

// facts returns the assertions that are not dropped, for the rules of the whole ontology.
func (p *repairer) facts() *abox.Facts {
	if len(p.clashes) == 0 {
		return abox.Whole(p.rules, p.o)
	}
	f := abox.Whole(p.rules, p.o.Filter(func(id owl.AxiomID) bool { return !p.dropped.Has(id) }))
	f.Assertions = make([]*rules.Assertion, len(p.rules.Assertions))
	for id, a := range p.rules.Assertions {
		if !p.dropped.Has(owl.AxiomID(id)) {
			f.Assertions[id] = a
		}
	}
	return f
}

// resolve drops conflicts until what is left is consistent, or none can be found. With bounded, it also gives up on
// the far-reaching ones once they have had their share of work.
func (p *repairer) resolve(ctx context.Context, bounded bool) (*checkedABox, error) {
	for round := 0; ; round++ {
		checked, err := checkABox(ctx, p.limit, p.rules, p.facts())
		if err != nil || checked.outcome != tableau.Clash {
			return checked, err
		}
		if p.gaveUp = false; p.assertionsClash(nil) {
			p.clashes = append(p.clashes, Clash{})
			return checked, nil
		}
		p.tested += p.o.Len()
		spent, before := bounded && p.tested > farFloor+farRatio*p.o.Len(), p.dropped.Len()
		tested := p.tested
		if !p.searchNear(checked.suspects) || round > 0 {
			p.sweep(checked)
		}
		if p.tested = tested; spent && round > 0 {
			return checked, nil
		}
		if !spent && p.dropped.Len() == before {
			p.searchFar(checked.suspects)
		}
		if p.dropped.Len() == before {
			return checked, nil
		}
	}
}

// drop records a conflict, and leaves part of it out of the present test: its new assertions, or else one. Those that
// are known or about hubs stay, since they may be in many more.
func (p *repairer) drop(conflict []owl.AxiomID) (fresh bool) {
	recorded := p.record(conflict)
	out := slices.DeleteFunc(slices.Clone(recorded), func(id owl.AxiomID) bool { return p.reach(id) > hubDegree })
	if len(out) == 0 {
		out = append(out, slices.MinFunc(conflict, func(a, b owl.AxiomID) int { return p.reach(a) - p.reach(b) }))
	}
	for _, id := range out {
		p.dropped.Add(id)
	}
	return recorded != nil
}

// searchNear drops the conflicts close to each suspect, and reports whether it found some and saw no sign of more.
func (p *repairer) searchNear(suspects []owl.IndividualID) (done bool) {
	found, misses, busy := 0, 0, false
	for _, i := range suspects {
		repeats := 0
		for ; repeats < nearRepeats; repeats++ {
			conflict, ok := p.minimal(nil, p.assertionsNear(p.dropped.Has, i), nearBudget, p.assertionsClash)
			if !ok {
				break
			}
			p.drop(conflict)
		}
		// Many suspects only suffer from a conflict that is dropped by now. Then checking afresh is cheaper.
		if found, busy = found+repeats, busy || repeats == nearRepeats; repeats == 0 {
			if misses++; p.gaveUp || misses > p.o.Len()/nearBudget+64*(1+found) {
				break
			}
		}
	}
	return found > 0 && !busy
}

// sweep searches around each neighbour of the suspects, and of those proved equal to one. That finds the many
// conflicts that meet in one hub in linear time, where a search from the hub would read all its links for each.
func (p *repairer) sweep(checked *checkedABox) {
	suspect, centres := bitset.New[owl.IndividualID](p.rules.Individuals), bitset.New[owl.IndividualID](p.rules.Individuals)
	for _, i := range checked.suspects {
		suspect.Add(checked.Same.Find(i))
	}
	for n := range checked.Same {
		i := owl.IndividualID(n)
		if label := checked.Label[i]; label != nil && slices.ContainsFunc(p.rules.Joining, func(a rules.Atom) bool { return label.Has(a.Literal()) }) {
			centres.Add(i) // keys and rules join individuals that no link does
		}
		if suspect.Has(checked.Same.Find(i)) {
			centres.Add(i)
			for _, id := range p.about(i) {
				if l, ok := p.link(id); ok && !p.dropped.Has(id) {
					centres.Add(l.Subject)
					centres.Add(l.Object)
				}
			}
		}
	}
	for chunk := range slices.Chunk(slices.Collect(centres.All()), sweepChunk) {
		p.sweepChunk(chunk)
	}
}

func (p *repairer) sweepChunk(centres []owl.IndividualID) {
	for p.limit.Err() == nil {
		ids := p.surroundings(p.dropped.Has, centres)
		if len(ids) == 0 || !p.assertionsClash(ids) {
			return
		}
		if len(centres) > 1 {
			p.sweepChunk(centres[:len(centres)/2])
			p.sweepChunk(centres[len(centres)/2:])
			return
		}
		p.gaveUp = false
		conflict := p.shrink(nil, ids, p.assertionsClash)
		if p.gaveUp {
			return
		}
		p.drop(conflict)
	}
}

// searchFar widens the search around the suspects until it finds a conflict.
func (p *repairer) searchFar(suspects []owl.IndividualID) {
	for budget := 16 * nearBudget; !p.gaveUp; budget *= 16 {
		if budget > p.o.Len() {
			budget, suspects = 0, suspects[:1]
		}
		found, misses := 0, 0
		for _, i := range suspects {
			if conflict, ok := p.minimal(nil, p.assertionsNear(p.dropped.Has, i), budget, p.assertionsClash); ok {
				if found++; !p.drop(conflict) { // there may be countless more of known assertions alone
					for _, id := range conflict {
						p.dropped.Add(id)
					}
				}
			} else if misses++; p.gaveUp || misses*budget > p.o.Len()+64*nearBudget*(1+found) {
				break
			}
		}
		if found > 0 || budget == 0 {
			return
		}
	}
}

// findOverlapping sets aside the conflicts that share assertions with the known ones.
func (p *repairer) findOverlapping(ctx context.Context) error {
	p.tested = 0
	for pass, known := 0, 0; pass < maxPasses && known < len(p.conflicts); pass++ {
		known = len(p.conflicts)
		choices := min(maxChoices, len(slices.MaxFunc(p.conflicts, func(a, b []owl.AxiomID) int { return len(a) - len(b) })))
		for choice := 0; choice < choices && choices > 1 && p.limit.Err() == nil; choice++ {
			p.dropOneOfEach(choice)
			if _, err := p.resolve(ctx, true); err != nil {
				return err
			}
		}
	}
	return nil
}

// dropOneOfEach puts the known conflicts back but for one assertion of each. Choice 0 takes the one that is
// least shared, or least likely to be.
func (p *repairer) dropOneOfEach(choice int) {
	shares := map[owl.AxiomID]int{}
	p.dropped = p.aside.Clone()
	for _, conflict := range p.conflicts {
		for _, id := range conflict {
			shares[id]++
			p.dropped.Remove(id)
		}
	}
	for _, conflict := range p.conflicts {
		if slices.ContainsFunc(conflict, p.dropped.Has) {
			continue
		}
		ordered := slices.SortedStableFunc(slices.Values(conflict), func(a, b owl.AxiomID) int {
			return cmp.Or(shares[a]-shares[b], p.reach(a)-p.reach(b))
		})
		p.dropped.Add(ordered[max(choice%len(ordered), choice*(len(ordered)-1)/(maxChoices-1))])
	}
}
