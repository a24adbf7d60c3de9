package parents

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// nonsense returns the nth word of a language that nobody speaks.
func nonsense(n int) string { return fmt.Sprintf("z%c%ck", 'a'+n/20, 'a'+n%20) }

// lattice returns the lines of an ontology in which each pair of a kind and a site is below those of their parents.
// The pairs are named after their parts, or else related to them. Some links are left out, and returned apart.
func lattice(named bool) (lines []string, missing [][2]string) {
	const kinds, sites = 7, 15
	pair := func(k, s int) string { return fmt.Sprintf("p%dx%d", k, s) }
	for k := range kinds {
		lines = append(lines, fmt.Sprintf(`:k%d rdfs:label %q ; rdfs:subClassOf :k%d .`, k, nonsense(k), (k-1)/2))
	}
	for s := range sites {
		lines = append(lines, fmt.Sprintf(`:s%d rdfs:label %q ; rdfs:subClassOf :s%d .`, s, nonsense(10+s), (s-1)/2))
		for k := range kinds {
			label := nonsense(k) + " na " + nonsense(10+s)
			if !named {
				label = nonsense(30 + s*kinds + k)
				const some = ":%s rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :%s ; owl:someValuesFrom :%c%d ] ."
				lines = append(lines, fmt.Sprintf(some, pair(k, s), "kind", 'k', k), fmt.Sprintf(some, pair(k, s), "site", 's', s))
			}
			lines = append(lines, fmt.Sprintf(":%s rdfs:label %q .", pair(k, s), label))
			for n, parent := range []string{pair((k-1)/2, s), pair(k, (s-1)/2)} {
				if k >= 3 && s >= 7 && (k+2*s+5*n)%13 == 0 {
					missing = append(missing, [2]string{pair(k, s), parent})
				} else {
					lines = append(lines, fmt.Sprintf(":%s rdfs:subClassOf :%s .", pair(k, s), parent))
				}
			}
		}
	}
	return lines, missing
}

func inputOf(w learntest.World) *proposal.Input {
	return proposal.NewInput(w.Ontology, proposal.Settings{}, func(context.Context) (*reason.Reasoner, error) { return w.Reasoner, nil })
}

// suggest takes a model along the shared path.
func suggest(t *testing.T, m *Model, request proposal.Request) (all []Suggestion) {
	p := Proposer
	p.Train = func(context.Context, *proposal.Input) (proposal.Model, error) { return m, nil }
	for _, c := range learntest.Must(m.in.List(t.Context(), &p, request))(t) {
		l, _ := Stated(m.in.Ontology, c.Axiom())
		all = append(all, Suggestion{l, c.Confidence, owl.ClassID(c.Ref)})
	}
	return all
}

func trained(t *testing.T, lines []string) (learntest.World, *Model) {
	t.Helper()
	w := learntest.Know(t, strings.Join(lines, "\n"))
	return w, learntest.Must(newModel(t.Context(), inputOf(w)))(t)
}

func TestLearnsPatternsOfAnyLanguageOrOfRelationsAlone(t *testing.T) {
	for named, reason := range map[bool]string{true: "the two names differ as", false: "and the parent has"} {
		lines, missing := lattice(named)
		w, m := trained(t, lines)
		found := suggest(t, m, proposal.Request{})[:len(missing)]
		evidence := learntest.Must(m.explain(t.Context(), found, false))(t)
		for _, names := range missing {
			at := slices.IndexFunc(found, func(s Suggestion) bool { return s.Link == Link{w.Class(names[0]), w.Class(names[1])} })
			if at < 0 {
				t.Errorf("named %v: %v is not among the first %d", named, names, len(found))
			} else if first := evidence[at].Signs[0]; !strings.Contains(first.Condition.Text(owl.Text), reason) || first.Members == 0 || first.Members > first.Such {
				t.Errorf("%v has the reason %+v", names, first)
			}
		}
	}
}

func TestTheHeadOfALabelIsAParentEvenWhereAllSuchLinksAreMissing(t *testing.T) {
	lines, _ := lattice(true)
	lines = append(lines, `:assay rdfs:label "assay" . :imaging rdfs:label "imaging assay" ; rdfs:subClassOf :assay .
		:growth rdfs:label "growth assay" ; rdfs:subClassOf :assay .
		:compound rdfs:label "imaging assay control" ; rdfs:subClassOf :growth .`)
	const family = 8
	for i := range family {
		lines = append(lines, fmt.Sprintf(`:m%d rdfs:label "imaging assay measuring growth of %s" ; rdfs:subClassOf :growth .`, i, nonsense(200+i)))
	}
	w, m := trained(t, lines)
	found := slices.DeleteFunc(suggest(t, m, proposal.Request{MinConfidence: leastHead - 0.01}), func(s Suggestion) bool { return s.Parent != w.Class("imaging") })
	if len(found) != family || slices.ContainsFunc(found, func(s Suggestion) bool { return s.Class == w.Class("compound") }) {
		t.Errorf("got %v", found)
	}
}

func TestANegatedWordRulesAParentOut(t *testing.T) {
	lines, _ := lattice(true)
	w, m := trained(t, append(lines, `:plain rdfs:label "branched" ; rdfs:subClassOf :k0 . :un rdfs:label "unbranched" ; rdfs:subClassOf :k0 .
		:non rdfs:label "non-branched" ; rdfs:subClassOf :k0 . :very rdfs:label "very branched" ; rdfs:subClassOf :k0 .`))
	for name, want := range map[string]bool{"un": true, "non": true, "very": false} {
		if got := m.view.opposed(term(w.Class(name)), term(w.Class("plain"))); got != want {
			t.Errorf("%s is opposed: %v", name, got)
		}
	}
}

func TestWhenTheTimeIsUpOneFoldStillGivesRows(t *testing.T) {
	lines, missing := lattice(true)
	w, m := trained(t, lines)
	ctx, cancel := deadline.After(t.Context(), time.Hour)
	defer cancel()
	request := proposal.Request{Top: 1, Subject: func(owl.IRI) bool { return true }}
	found := learntest.Must(m.Score(deadline.Share(ctx, 0), request))(t).Candidates
	if r := learntest.Must(m.rankerOf(ctx, false))(t); len(r.trees) != 1 || !deadline.Cut(ctx) {
		t.Errorf("%d folds were trained, and the run counts as cut: %v", len(r.trees), deadline.Cut(ctx))
	}
	first, _ := Stated(w.Ontology, found[0].Axiom())
	if !slices.ContainsFunc(missing, func(names [2]string) bool { return first == Link{w.Class(names[0]), w.Class(names[1])} }) {
		t.Errorf("the first row %v is no missing link", found[0].Axiom())
	}
}

func TestResultIsTheSameForAnyOrderAndThreadCount(t *testing.T) {
	lines, _ := lattice(true)
	_, m := trained(t, lines)
	want := suggest(t, m, proposal.Request{Top: 3})
	slices.Reverse(lines)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, m = trained(t, lines)
	if got := suggest(t, m, proposal.Request{Top: 3}); !slices.Equal(got, want) {
		t.Error("the suggestions differ")
	}
}

func TestGuessesAreNoExamplesAndRejectionsStand(t *testing.T) {
	lines, missing := lattice(true)
	_, plain := trained(t, lines)
	guess := fmt.Sprintf(`:%[1]s rdfs:subClassOf :%[2]s . [] a owl:Axiom ; owl:annotatedSource :%[1]s ;
		owl:annotatedProperty rdfs:subClassOf ; owl:annotatedTarget :%[2]s ; ontokern:unreviewedGuess true .`, missing[0][0], missing[0][1])
	w := learntest.Know(t, strings.Join(append(lines, guess), "\n"))
	link := func(n int) Link { return Link{w.Class(missing[n][0]), w.Class(missing[n][1])} }
	in := inputOf(w)
	in.Decided = []admit.Claim{{Axiom: link(1).Axiom(w.Ontology), Denied: true}}
	m := learntest.Must(newModel(t.Context(), in))(t)
	if !reflect.DeepEqual(learntest.Must(m.rankerOf(t.Context(), false))(t), learntest.Must(plain.rankerOf(t.Context(), false))(t)) {
		t.Error("the guess changed what was learned")
	}
	for _, s := range suggest(t, m, proposal.Request{Implied: true}) {
		if s.Link == link(0) || s.Link == link(1) {
			t.Errorf("%v is suggested again", s)
		}
	}
}

func TestNothingToLearnAndCancellation(t *testing.T) {
	for _, turtle := range []string{":a a :A .", ":A rdfs:subClassOf :B . :B rdfs:subClassOf :A , :C ."} {
		if _, err := newModel(t.Context(), inputOf(learntest.Know(t, turtle))); !errors.Is(err, proposal.ErrNotApplicable) {
			t.Errorf("%s: %v", turtle, err)
		}
	}
	lines, _ := lattice(true)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	in := inputOf(learntest.Know(t, strings.Join(lines, "\n")))
	in.Progress = func(string, int, int) { cancel() }
	if _, err := in.List(ctx, &Proposer, proposal.Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestIndexFindsWhatAFullScanDoes(t *testing.T) {
	random, vectors := rand.New(rand.NewPCG(1, 1)), make([]vector, 300)
	for i := range vectors {
		for range 5 {
			vectors[i] = append(vectors[i], entry{random.Int32N(60), 1 + random.Float32()})
		}
	}
	x := newIndex(vectors, 60, len(vectors))
	q := x.newQuery()
	for self, v := range vectors {
		q.set(v)
		var all vector
		for other := range term(len(vectors)) {
			if int(other) != self {
				all = append(all, entry{other, q.dot(other)})
			}
		}
		slices.SortFunc(all, heaviestFirst)
		if got := q.nearest(5, func(t term) bool { return int(t) != self }); !slices.Equal(got, all[:5]) {
			t.Fatalf("got %v, want %v", got, all[:5])
		}
	}
}
