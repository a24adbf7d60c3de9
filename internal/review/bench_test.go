package review

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
)

// everyone proposes ten classes for each individual.
type everyone struct{ *owl.Ontology }

func (o everyone) Score(_ context.Context, request proposal.Request) (*proposal.Scores, error) {
	scores := &proposal.Scores{Explain: func(_ context.Context, listed []proposal.Candidate, _ bool) ([]proposal.Evidence, error) {
		return make([]proposal.Evidence, len(listed)), nil
	}}
	for u, individual := range o.Individuals.All() {
		for k := 0; k < 10 && request.Subject(owl.IRI(individual)); k++ {
			a := owl.ClassAssertion{Individual: individual, Class: o.Classes.At(owl.ClassID(1 + (u+97*k)%999))}
			scores.Candidates = append(scores.Candidates, proposal.Candidate{Change: proposal.Adding(a), Confidence: fit.Chance(0, 10*u+k)})
		}
	}
	return scores, nil
}

// BenchmarkAMillionProposals times what the page asks of a queue.
func BenchmarkAMillionProposals(b *testing.B) {
	class := func(c int) owl.Class { return owl.Class(fmt.Sprintf("http://x/C%03d", c)) }
	var builder owl.Builder
	for c := 1; c < 1000; c++ {
		builder.Add(owl.Statement{Axiom: owl.SubClassOf{Sub: class(c), Super: class((c - 1) / 10)}})
	}
	for u := range 100_000 {
		builder.Add(owl.Statement{Axiom: owl.ClassAssertion{Class: class(0), Individual: owl.Individual(fmt.Sprint("http://x/i", u))}})
	}
	o, kind := builder.Build(), *propose.Kinds[0]
	kind.Train = func(context.Context, *proposal.Input) (proposal.Model, error) { return everyone{o}, nil }
	defer func(kinds []*proposal.Proposer) { propose.Kinds = kinds }(propose.Kinds)
	propose.Kinds = []*proposal.Proposer{&kind}
	base, _ := reason.New(b.Context(), o, reason.Options{})
	in := proposal.NewInput(o, proposal.Settings{}, func(context.Context) (*reason.Reasoner, error) { return base, nil })
	r, err := New(b.Context(), in, Options{Decisions: filepath.Join(b.TempDir(), "d.tsv")})
	list := func(f Filter) *Page {
		f.Limit = 100
		page, err := r.Proposals(kind.Kind, f)
		if err != nil {
			b.Fatal(err)
		}
		return page
	}
	for err == nil && r.Status().Queues[0].Round == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	b.Logf("%d proposals", list(Filter{}).Total)
	for _, c := range []struct {
		name string
		Filter
	}{
		{"first", Filter{}}, {"last", Filter{Range: display.Range{Offset: 999_900}}}, {"class", Filter{Class: string(class(3))}},
		{"branch", Filter{Branch: string(class(3))}}, {"text", Filter{Text: "i77 c01"}}, {"sorted", Filter{Order: ByName}},
	} {
		b.Run(c.name, func(b *testing.B) {
			list(c.Filter)
			for b.Loop() {
				list(c.Filter)
			}
		})
	}
	b.Run("accept", func(b *testing.B) {
		for b.Loop() {
			if _, err := r.Decide(b.Context(), Choice{Verdict: decision.Accepted, Proposals: []proposal.Key{list(Filter{}).Rows[0].Key()}}); err != nil {
				b.Fatal(err)
			}
			r.Status()
		}
	})
}
