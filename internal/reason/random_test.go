package reason

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

var (
	seeds     = flag.Uint64("seeds", 400, "how many random ontologies each test draws")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first one")
)

// A question is an axiom, with whether the reasoner says that it follows.
type question struct {
	axiom    owl.Axiom
	entailed bool
}

// askAll asks the reasoner through each of its calls. The reasoner is nil for an inconsistent ontology.
func askAll(t *testing.T, g *generator, o *owl.Ontology) (*Reasoner, []question) {
	t.Helper()
	r, err := New(t.Context(), o, Options{Strict: true, Timeout: time.Minute})
	if refusal := new(ContradictionError); errors.As(err, &refusal) {
		return nil, nil
	}
	check(t, err)
	if len(r.Unused()) > 0 {
		t.Fatalf("left out %v of\n%s", r.Unused(), brief(show(o)))
	}
	table, err := r.Table(t.Context())
	check(t, err)
	expressions := []owl.ClassExpression{g.expression(1), g.expression(2)}
	queried, err := r.Query(t.Context(), expressions...)
	check(t, err)
	h, err := r.Hierarchy(t.Context())
	check(t, err)
	empty, err := r.Emptiness(t.Context())
	check(t, err)

	types, err := r.Types(t.Context())
	check(t, err)
	var cells []owl.TypeFact
	for i := range owl.IndividualID(o.Individuals.Len()) {
		for c := range owl.ClassID(len(table)) {
			cells = append(cells, owl.TypeFact{Individual: i, Class: c})
		}
	}
	excluded, err := r.Excluded(t.Context(), cells)
	check(t, err)
	for n, f := range cells {
		if i, column := f.Individual, table[f.Class]; types.Has(i, f.Class) != column.Yes.Has(i) || types.Undecided(i) || types.UndecidedIn(i, f.Class) || excluded[n] != column.No.Has(i) {
			t.Fatalf("the table has %s for %v, unlike the single answers, in\n%s", column.Answer(i), f, brief(show(o)))
		}
	}

	var questions []question
	for c, class := range o.Classes.All() {
		expressions = append(expressions, class)
		questions = append(questions, question{owl.SubClassOf{Sub: class, Super: owl.Nothing}, empty.Empty.Has(owl.ClassID(c))},
			question{owl.SubClassOf{Sub: owl.Thing, Super: class}, slices.Contains(h.Universal(), owl.ClassID(c))})
		for d, super := range o.Classes.All() {
			questions = append(questions, question{owl.SubClassOf{Sub: class, Super: super}, h.Subsumes(owl.ClassID(d), owl.ClassID(c))})
		}
	}
	for n, column := range slices.Concat(queried, table) {
		if !column.Undecided.Empty() {
			t.Fatalf("%s is undecided in\n%s", brief(owl.Text(expressions[n])), brief(show(o)))
		}
		for i, individual := range o.Individuals.All() {
			questions = append(questions, question{owl.ClassAssertion{Class: expressions[n], Individual: individual}, column.Yes.Has(owl.IndividualID(i))},
				question{owl.ClassAssertion{Class: not(expressions[n]), Individual: individual}, column.No.Has(owl.IndividualID(i))})
		}
	}
	return r, questions
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func entailmentQuestions(t *testing.T, g *generator, r *Reasoner) (questions []question) {
	var b owl.Builder
	for _, a := range []owl.Axiom{g.classAxiom(), g.propertyAxiom(), g.propertyAxiom(), g.assertion()} {
		b.Add(owl.Statement{Axiom: a})
	}
	conclusion := b.Build()
	answers, err := r.Entails(t.Context(), conclusion)
	check(t, err)
	for id, s := range conclusion.Logical() {
		// Nothing but a key's data values can stay undecided, and the reference has no names to spare for a key.
		if _, key := s.Axiom.(owl.HasKey); !key {
			questions = append(questions, question{s.Axiom, answers[id] == Yes})
		}
	}
	return questions
}

// What the reasoner proves must hold in every small model, and what it does not must fail in some
// model. That model is looked for in larger domains too, and a few ontologies have only huge ones.
func TestAgreesWithTheDirectSemantics(t *testing.T) {
	asked, proved, unconfirmed := 0, 0, 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g := newGenerator(seed, 4)
		o := g.ontology()
		r, questions := askAll(t, g, o)
		if questions = append([]question{{nil, r == nil}}, questions...); r != nil {
			questions = append(questions, entailmentQuestions(t, g, r)...)
		}
		small, large := countermodels(o, 4), countermodels(o, 4)
		size := 4
		for _, q := range questions {
			text := "false"
			if q.axiom != nil {
				text = brief(owl.Text(q.axiom))
			}
			found := small(q.axiom)
			if asked++; q.entailed {
				proved++
			}
			if q.entailed && found {
				t.Fatalf("seed %d: proved %s, which fails in a model of\n%s", seed, text, brief(show(o)))
			}
			for !q.entailed && !found && !large(q.axiom) && size < 6 {
				size += 2
				large = countermodels(o, size)
			}
			if !q.entailed && !found && !large(q.axiom) {
				unconfirmed++
				t.Logf("seed %d: did not prove %s, which holds in all small models of\n%s", seed, text, brief(show(o)))
				break
			}
		}
	}
	t.Logf("%d questions, %d proved", asked, proved)
	if unconfirmed > int(*seeds/50) || proved*20 < asked {
		t.Errorf("%d ontologies without the models that the reasoner claims; %d of %d questions proved", unconfirmed, proved, asked)
	}
}

// Kinds, components and shared models only pay on many individuals, where the plain way is one fresh
// consistency test for each cell.
func TestTableAgreesWithOneTestACell(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g := newGenerator(seed, 16)
		o := g.ontology()
		_, questions := askAll(t, g, o)
		for _, q := range questions {
			if a, ok := q.axiom.(owl.ClassAssertion); ok && plainlyConsistent(t, o.With(owl.ClassAssertion{Class: not(a.Class), Individual: a.Individual})) == q.entailed {
				t.Fatalf("seed %d: %s entailed: %v, in\n%s", seed, brief(owl.Text(a)), q.entailed, brief(show(o)))
			}
		}
	}
}

func TestExplanationsAreMinimal(t *testing.T) {
	explained := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds/2; seed++ {
		g := newGenerator(seed, 4)
		o := g.ontology()
		r, questions := askAll(t, g, o)
		for _, q := range questions {
			var (
				explanation Explanation
				found       bool
				err         error
				denial      owl.Axiom
			)
			switch a := q.axiom.(type) {
			case owl.ClassAssertion:
				i, _ := o.Individuals.ID(a.Individual)
				explanation, found, err = r.ExplainMember(t.Context(), i, a.Class)
				denial = owl.ClassAssertion{Class: not(a.Class), Individual: a.Individual}
			case owl.SubClassOf:
				explanation, found, err = r.ExplainSubClass(t.Context(), a.Sub, a.Super)
				denial = owl.SubClassOf{Sub: owl.Thing, Super: some(owl.TopObjectProperty.Forward(), owl.ObjectIntersectionOf{a.Sub, not(a.Super)})}
			}
			if check(t, err); found != q.entailed {
				t.Fatalf("seed %d: %s is entailed: %v, but explained: %v", seed, brief(owl.Text(q.axiom)), q.entailed, found)
			}
			if found {
				explained++
				wantMinimalClash(t, o, explanation, denial)
			}
		}
	}
	if explained < int(*seeds) {
		t.Errorf("only %d explanations were tested", explained)
	}
}

func wantMinimalClash(t *testing.T, o *owl.Ontology, ids []owl.AxiomID, with ...owl.Axiom) {
	t.Helper()
	if plainlyConsistent(t, o.Only(ids).With(with...)) {
		t.Fatalf("these do not suffice:\n%s", brief(show(o.Only(ids).With(with...))))
	}
	for n := range ids {
		if rest := o.Only(slices.Delete(slices.Clone(ids), n, n+1)).With(with...); !plainlyConsistent(t, rest) {
			t.Fatalf("%s is not needed beside\n%s", brief(owl.Text(o.Statement(ids[n]).Axiom)), brief(show(rest)))
		}
	}
}

func TestWhatIsLeftOfContradictoryDataIsConsistent(t *testing.T) {
	repaired := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		o := newGenerator(seed, 8).ontology()
		r, err := New(t.Context(), o, Options{})
		refusal := new(ContradictionError)
		if errors.As(err, &refusal) {
			r = refusal.Reasoner
		} else if check(t, err); !plainlyConsistent(t, r.Ontology()) {
			t.Fatalf("seed %d: the rest is inconsistent:\n%s", seed, brief(show(r.Ontology())))
		}
		explanations, err := r.ExplainClashes(t.Context())
		check(t, err)
		for _, explanation := range explanations {
			repaired++
			wantMinimalClash(t, o, explanation)
		}
	}
	if repaired < int(*seeds/10) {
		t.Errorf("only %d clashes were tested", repaired)
	}
}

func TestAdmitIsGreedy(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g := newGenerator(seed, 8)
		r, err := New(t.Context(), g.ontology(), Options{})
		if err != nil {
			continue
		}
		o, ranked := r.Ontology(), make([]owl.TypeFact, 8)
		for n := range ranked {
			ranked[n] = owl.TypeFact{Individual: owl.IndividualID(g.IntN(g.individuals)), Class: owl.ClassID(g.IntN(g.classes))}
		}
		admitted, err := r.Admit(t.Context(), ranked)
		check(t, err)
		for n := range ranked {
			if with := o.WithTypes(ranked[n : n+1]); plainlyConsistent(t, with) != admitted[n] {
				t.Fatalf("seed %d: fact %d admitted: %v, in\n%s", seed, n, admitted[n], brief(show(with)))
			} else if admitted[n] {
				o = with
			}
		}
	}
}

// plainlyConsistent builds one model of all individuals.
func plainlyConsistent(t *testing.T, o *owl.Ontology) bool {
	t.Helper()
	compiled, err := rules.Compile(o)
	check(t, err)
	a, err := abox.Saturate(t.Context(), compiled, rules.NewLabels(compiled), abox.Whole(compiled, o))
	check(t, err)
	if len(a.Clashes) > 0 {
		return false
	}
	limit, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	outcome := tableau.New(limit, a, nil).Uncached().Solve(a.Same, nil, false)
	if outcome == tableau.GaveUp {
		t.Fatalf("gave up on\n%s", brief(show(o)))
	}
	return outcome == tableau.Found
}

// Along a chain most axioms are found to be needed without a test, and those that only stand beside it must still go.
func TestExplanationsAlongAChainAreMinimal(t *testing.T) {
	const n = 60
	var classes, links strings.Builder
	for k := range n {
		fmt.Fprintf(&classes, "SubClassOf(:C%d ObjectSomeValuesFrom(:r :C%d)) SubClassOf(:C%[1]d :A) SubClassOf(:X%[1]d :C%[1]d)", k, k+1)
		fmt.Fprintf(&links, "ObjectPropertyAssertion(:r :a%d :a%d) ObjectPropertyAssertion(:r :a%[1]d :leaf%[1]d) ClassAssertion(:A :a%[1]d)", k, k+1)
	}
	goal := fmt.Sprintf("TransitiveObjectProperty(:r) EquivalentClasses(:D ObjectSomeValuesFrom(:r :C%d))", n)
	for _, chain := range []string{
		classes.String() + "ClassAssertion(:C0 :a0)",
		classes.String() + "ClassAssertion(:C0 :a0) SubClassOf(:C20 ObjectSomeValuesFrom(:r :X30))",
		links.String() + fmt.Sprintf("ClassAssertion(:C%d :a%[1]d)", n),
		links.String() + fmt.Sprintf("ClassAssertion(:C%d :a%[1]d) ObjectPropertyAssertion(:r :leaf20 :a30)", n),
	} {
		o := parse(t, goal+chain)
		r, err := New(t.Context(), o, Options{})
		check(t, err)
		i, _ := o.Individuals.ID(ex + "a0")
		explanation, found, err := r.ExplainMember(t.Context(), i, owl.Class(ex+"D"))
		if check(t, err); !found {
			t.Fatal("no explanation")
		}
		wantMinimalClash(t, o, explanation, owl.ClassAssertion{Class: not(owl.Class(ex + "D")), Individual: ex + "a0"})
	}
}
