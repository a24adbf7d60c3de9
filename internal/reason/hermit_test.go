package reason

import (
	"bufio"
	"fmt"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/testenv"
)

// Each ontology is tested for consistency, and so are a few of its answers' denials.
func TestAgreesWithHermiT(t *testing.T) {
	peer := testenv.Java(t, []string{testenv.HermiT(t)}, "testdata/Ask.java")
	in, err := peer.StdinPipe()
	check(t, err)
	out, err := peer.StdoutPipe()
	check(t, err)
	check(t, peer.Start())
	answers, tally := bufio.NewScanner(out), map[string]int{}
	compare := func(seed uint64, o *owl.Ontology, consistent bool) {
		fmt.Fprintf(in, "Ontology(%s)\n", strings.ReplaceAll(show(o), "\n", " "))
		if !answers.Scan() {
			t.Fatal("HermiT has stopped")
		}
		switch tally[answers.Text()]++; {
		case answers.Text() != fmt.Sprint(!consistent):
		case countermodels(o, 6)(nil) == consistent:
			tally["overruled by the reference"]++
			t.Logf("seed %d: the reference sides against HermiT's consistent: %v, for\n%s", seed, !consistent, brief(show(o)))
		default:
			t.Errorf("seed %d: HermiT says consistent: %v, for\n%s", seed, !consistent, brief(show(o)))
		}
	}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g := newGenerator(seed, 4+int(seed%2)*6)
		o := g.ontology()
		if seed%4 == 3 {
			o = g.terminology()
		}
		r, questions := askAll(t, g, o)
		compare(seed, o, r != nil)
		g.Shuffle(len(questions), func(i, j int) { questions[i], questions[j] = questions[j], questions[i] })
		left := map[bool]int{true: 3, false: 4}
		for _, q := range questions {
			a, ok := q.axiom.(owl.ClassAssertion)
			if inclusion, is := q.axiom.(owl.SubClassOf); is && inclusion.Sub != inclusion.Super {
				a, ok = owl.ClassAssertion{Class: owl.ObjectUnionOf{not(inclusion.Sub), inclusion.Super}, Individual: "_:any"}, true
			}
			if ok && left[q.entailed] > 0 {
				left[q.entailed]--
				compare(seed, o.With(owl.ClassAssertion{Class: not(a.Class), Individual: a.Individual}), !q.entailed)
			}
		}
	}
	if t.Logf("HermiT's answers: %v", tally); min(tally["true"], tally["false"]) < int(*seeds) {
		t.Error("HermiT has refused too many of the questions")
	}
}
