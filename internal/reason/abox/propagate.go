package abox

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

func (a *ABox) enqueue(i owl.IndividualID) {
	if len(a.Label[i].Alls) > 0 && !a.queued.Has(i) {
		a.queued.Add(i)
		a.todo = append(a.todo, i)
	}
}

func (a *ABox) add(i owl.IndividualID, l rules.Literal) {
	before := a.Label[i]
	if before.Has(l) {
		return
	}
	after := a.Labels.Add(before, l)
	if after.Clash {
		a.clash(i)
		return
	}
	if a.Label[i] = after; len(after.Alls) > len(before.Alls) {
		a.enqueue(i)
	}
}

// propagate applies ∀r.C(a), r(a, b) ⟹ C(b) until nothing changes.
func (a *ABox) propagate(ctx context.Context) error {
	r := a.Rules
	for steps := 0; len(a.todo) > 0; steps++ {
		if steps&0xFFF == 0xFFF && ctx.Err() != nil {
			return ctx.Err()
		}
		i := a.todo[0]
		a.todo = a.todo[1:]
		a.queued.Remove(i)
		label := a.Label[i]
		if label == nil {
			continue
		}
		for _, e := range a.Edges.Of(i) {
			if r.Fillers[e.Role] == nil {
				continue
			}
			for _, atom := range label.Alls {
				if all := &r.Atoms[atom]; r.Under(e.Role, all.Role) {
					a.add(e.To, all.Filler)
				}
			}
		}
	}
	return ctx.Err()
}

// findEdgesAndMerges applies the rules that change the graph. Edges shows their effect after reshape.
func (a *ABox) findEdgesAndMerges(i owl.IndividualID, label *rules.Label) {
	r := a.Rules
	for _, atom := range label.Others {
		switch d := r.Atoms[atom]; d.Kind {
		case rules.Nominal:
			a.merge(i, a.Nominals[d.N])
		case rules.Self:
			a.link(i, d.Role, i)
		}
	}
	for _, atom := range label.AtLeasts {
		if n, ok := r.Value(r.Atoms[atom]); ok {
			a.link(i, r.Atoms[atom].Role, a.Same.Find(a.Nominals[n]))
		}
	}
	for _, atom := range label.AtMosts {
		a.applyAtMostOne(i, r.Atoms[atom])
	}
	var done []rules.Atom
	for _, e := range a.Edges.Of(i) {
		for _, atom := range r.Limits[e.Role] {
			if !slices.Contains(done, atom) {
				done = append(done, atom)
				a.applyAtMostOne(i, r.Atoms[atom])
			}
		}
	}
}

// applyAtMostOne merges the neighbours that ≤1 r.F counts. The one that remains is also the
// successor for each ∃s.C that would be counted.
func (a *ABox) applyAtMostOne(i owl.IndividualID, limit rules.Definition) {
	if limit.N != 1 {
		return
	}
	r, sole := a.Rules, owl.IndividualID(-1)
	for _, e := range a.Edges.Of(i) {
		if !r.Under(e.Role, limit.Role) || !a.Label[e.To].Has(limit.Filler) {
			continue
		}
		if sole < 0 {
			sole = e.To
		}
		a.merge(sole, e.To)
	}
	if sole < 0 {
		return
	}
	for _, atom := range a.Label[i].AtLeasts {
		if some := r.Atoms[atom]; r.Under(some.Role, limit.Role) && (limit.Filler == rules.Top.Literal() || limit.Filler == some.Filler) {
			a.add(sole, some.Filler)
			a.link(i, some.Role, sole)
		}
	}
}

func (a *ABox) merge(i, j owl.IndividualID) {
	if a.Same.Join(i, j) {
		a.reshaped = true
	}
}

func (a *ABox) link(from owl.IndividualID, role rules.Role, to owl.IndividualID) {
	if !slices.ContainsFunc(a.Between(from, to), func(e Edge) bool { return a.Rules.Under(e.Role, role) }) {
		a.derived[link{from, Edge{to, role}}], a.reshaped = true, true
	}
}
