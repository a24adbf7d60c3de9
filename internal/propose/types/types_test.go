package types

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

const schema = `:Cat rdfs:subClassOf :Pet . :Dog rdfs:subClassOf :Pet ; owl:disjointWith :Cat . :Pet rdfs:subClassOf :Animal .
:says rdfs:domain :Animal ; a owl:DatatypeProperty .
`

// pets writes cats and dogs i0, i1, …, of which the even ones are cats. sound and stated say what each one
// says, and what type it is given, if any.
func pets(n int, sound, stated func(i int) string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, ":i%d :says %q .\n", i, sound(i))
		if class := stated(i); class != "" {
			fmt.Fprintf(&text, ":i%d a :%s .\n", i, class)
		}
	}
	return schema + text.String()
}

func kind(i int) string  { return [...]string{"Cat", "Dog"}[i%2] }
func voice(i int) string { return [...]string{"miaow", "woof"}[i%2] }

// every gives each fifth individual another type in place of its kind.
func every(instead string) func(int) string {
	return func(i int) string {
		if i%5 == 0 {
			return instead
		}
		return kind(i)
	}
}

// fleet returns the lines of an ontology of drivers, vans and depots, in which some have other types than their own.
func fleet(types map[string]string, further ...string) (lines []string) {
	state := func(name, class, rest string) {
		if wrong, ok := types[name]; ok {
			class = wrong
		}
		lines = append(lines, fmt.Sprintf(":%s a :%s %s .", name, class, rest))
	}
	for i := range 80 {
		state(fmt.Sprint("x", i), "Driver", fmt.Sprintf("; :drives :x%d ; :age %d", 100+i, 20+i))
		state(fmt.Sprint("x", 100+i), "Van", fmt.Sprintf("; :keptAt :x%d", 200+i%20))
	}
	for i := range 20 {
		state(fmt.Sprint("x", 200+i), "Depot", "")
	}
	return append(append(lines, ":Van rdfs:subClassOf :Vehicle ."), further...)
}

func input(t *testing.T, turtle string) *proposal.Input {
	w := learntest.Know(t, turtle)
	return proposal.NewInput(w.Reasoner.Given(), proposal.Settings{}, func(context.Context) (*reason.Reasoner, error) { return w.Reasoner, nil })
}

func loaded(t testing.TB, path string) *proposal.Input {
	o := learntest.Must(load.Files(t.Context(), []string{path}, load.Options{}))(t)
	return proposal.NewInput(o, proposal.Settings{}, func(ctx context.Context) (*reason.Reasoner, error) { return reason.New(ctx, o, reason.Options{}) })
}

func local(iri string) string { return owl.IRI(iri).LocalName() }

// proposed returns the rows of a kind by "individual class".
func proposed(t *testing.T, in *proposal.Input, p *proposal.Proposer, request proposal.Request) map[string]proposal.Proposal {
	t.Helper()
	rows := map[string]proposal.Proposal{}
	for _, row := range learntest.Must(in.Propose(t.Context(), p, request))(t) {
		if rows[local(row.Subject.IRI)+" "+local(row.Object.IRI)] = row; row.Reason == "" {
			t.Errorf("%+v has no reason", row)
		}
	}
	return rows
}

func suggested(t *testing.T, turtle string, least float64) map[string]proposal.Proposal {
	t.Helper()
	return proposed(t, input(t, turtle), &Proposer, proposal.Request{MinConfidence: least})
}

func stated(individual, class string) owl.Axiom {
	return owl.ClassAssertion{Class: owl.Class("http://x/" + class), Individual: owl.Individual("http://x/" + individual)}
}

func TestResultIsTheSameForAnyOrderAndThreadCount(t *testing.T) {
	lines := fleet(map[string]string{"x3": "Van", "x107": "Depot", "x109": "Vehicle"}, disjoint, ":new :drives :x100 .")
	results := func() (rows []string) {
		in := input(t, strings.Join(lines, "\n"))
		for _, p := range []*proposal.Proposer{&Proposer, &Suspects} {
			for _, row := range learntest.Must(in.Propose(t.Context(), p, proposal.Request{MinConfidence: 0.01}))(t) {
				rows = append(rows, fmt.Sprint(row.Key(), row.Confidence, row.Reason))
			}
		}
		return rows
	}
	want := results()
	slices.Reverse(lines)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if got := results(); len(got) < 3 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
