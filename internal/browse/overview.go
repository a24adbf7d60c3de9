package browse

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
)

// An Overview tells what an ontology holds, and what is wrong with it. Each list has its first 200 rows.
type Overview struct {
	Documents []check.Document `json:"documents"`
	Counts    check.Counts     `json:"counts"`
	Profiles  []string         `json:"profiles"`
	// Consistent is null where that is not proved either way.
	Consistent *bool `json:"consistent"`
	// Undecided counts the answers that the reasoner left open.
	Undecided int                 `json:"undecided"`
	Clashes   display.Part[Clash] `json:"clashes"`
	// Empty explains the empty classes that are not empty merely because another one is. Unsatisfiable lists all.
	Empty         display.Part[check.EmptyClass] `json:"empty"`
	Unsatisfiable display.Part[display.Entity]   `json:"unsatisfiable"`
	// Unused has the first statement for each cause.
	Unused []UnusedCount `json:"unused"`
}

// A Clash is a contradiction with the individuals that it is about. Number counts from 1.
type Clash struct {
	check.Clash
	Number      int              `json:"number"`
	Individuals []display.Entity `json:"individuals"`
}

// An UnusedCount counts the statements that take no part in reasoning for one cause.
type UnusedCount struct {
	Cause string        `json:"cause"`
	Count int           `json:"count"`
	First display.Axiom `json:"first"`
}

type report struct {
	*check.Report
	clashes []Clash
	// clashesOf holds the places of the clashes by individual, and by the text of each assertion.
	clashesOf map[string][]int
}

func newReport(ctx context.Context, in *proposal.Input) (*report, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	checked, err := check.Of(ctx, r, check.Options{Blame: propose.Blame(in)})
	if err != nil {
		return nil, err
	}
	rep := &report{Report: checked, clashesOf: map[string][]int{}}
	for n, c := range checked.Clashes {
		clash := Clash{c, n + 1, []display.Entity{}}
		note := func(key string) (fresh bool) {
			if known := rep.clashesOf[key]; len(known) > 0 && known[len(known)-1] == n {
				return false
			}
			rep.clashesOf[key] = append(rep.clashesOf[key], n)
			return true
		}
		for _, shown := range slices.Concat(c.Assertions, c.Related) {
			note(shown.OWL)
			axioms, _ := proposal.Parse(shown.OWL)
			for _, a := range axioms {
				owl.Entities(a, func(e owl.Entity) {
					if e.Kind == owl.IndividualKind && !e.IRI.Blank() && note(string(e.IRI)) && len(clash.Individuals) < few.Limit {
						clash.Individuals = append(clash.Individuals, display.EntityOf(in.Ontology, e.IRI))
					}
				})
			}
		}
		rep.clashes = append(rep.clashes, clash)
	}
	return rep, nil
}

// about returns the clashes of an individual or an assertion.
func (r *report) about(key string) []Clash {
	return display.PartOf(r.clashesOf[key], few, func(n int) Clash { return r.clashes[n] }).Rows
}

// Overview tells what was read and what contradicts.
func (b *Browser) Overview() (*Overview, error) {
	p, unproved := b.proved()
	r, err := b.report()
	if err := cmp.Or(unproved, err); err != nil {
		return nil, err
	}
	o := &Overview{
		Documents: r.Documents, Counts: r.Counts, Profiles: r.Profiles, Consistent: r.Consistent,
		Clashes: display.PartOf(r.clashes, display.FirstRows, itself), Empty: display.PartOf(r.RootCauses, display.FirstRows, itself),
		Unsatisfiable: display.PartOf(r.Unsatisfiable, display.FirstRows, func(iri string) display.Entity { return b.entity(owl.IRI(iri)) }),
		Unused:        display.PartOf(r.Unused, display.FirstRows, func(u check.Unused) UnusedCount { return UnusedCount{u.Cause, len(u.Places), u.Places[0]} }).Rows,
	}
	for u := range owl.IndividualID(b.o.NamedIndividuals) {
		for c := owl.ClassID(0); p.types.Undecided(u) && int(c) < len(p.members); c++ {
			if p.types.UndecidedIn(u, c) {
				o.Undecided++
			}
		}
	}
	return o, nil
}

// Clashes lists the contradictions.
func (b *Browser) Clashes(within display.Range) (part display.Part[Clash], err error) {
	r, err := b.report()
	if err != nil {
		return part, err
	}
	return display.PartOf(r.clashes, within, itself), nil
}
