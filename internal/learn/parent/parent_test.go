package parent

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

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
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

func train(t *testing.T, lines []string) (learntest.World, *Model) {
	t.Helper()
	w := learntest.Know(t, strings.Join(lines, "\n"))
	return w, learntest.Must(Train(t.Context(), w.Reasoner, Options{}))(t)
}

func TestLearnsPatternsOfAnyLanguageOrOfRelationsAlone(t *testing.T) {
	for named, reason := range map[bool]string{true: "whose names differ so", false: "such pairs have the link"} {
		lines, missing := lattice(named)
		w, m := train(t, lines)
		found := learntest.Must(m.Suggest(t.Context(), Filter{}))(t)[:len(missing)]
		signs := learntest.Must(m.Signs(t.Context(), found, 2, owl.Text))(t)
		for _, names := range missing {
			at := slices.IndexFunc(found, func(s Suggestion) bool { return s.Link == Link{w.Class(names[0]), w.Class(names[1])} })
			if at < 0 {
				t.Errorf("named %v: %v is not among the first %d", named, names, len(found))
			} else if first := signs[at][0]; !strings.Contains(first.Text, reason) || first.Hold == 0 || first.Hold > first.Such {
				t.Errorf("%v has the reason %+v", names, first)
			}
		}
	}
}

func TestResultIsTheSameForAnyOrderAndThreadCount(t *testing.T) {
	lines, _ := lattice(true)
	_, m := train(t, lines)
	want := learntest.Must(m.Suggest(t.Context(), Filter{Top: 3}))(t)
	slices.Reverse(lines)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, m = train(t, lines)
	if got := learntest.Must(m.Suggest(t.Context(), Filter{Top: 3}))(t); !slices.Equal(got, want) {
		t.Error("the suggestions differ")
	}
}

func TestGuessesTeachNothingAndRejectionsStand(t *testing.T) {
	lines, missing := lattice(true)
	_, plain := train(t, lines)
	guess := fmt.Sprintf(`:%[1]s rdfs:subClassOf :%[2]s . [] a owl:Axiom ; owl:annotatedSource :%[1]s ;
		owl:annotatedProperty rdfs:subClassOf ; owl:annotatedTarget :%[2]s ; ontokern:unreviewedGuess true .`, missing[0][0], missing[0][1])
	w := learntest.Know(t, strings.Join(append(lines, guess), "\n"))
	link := func(n int) Link { return Link{w.Class(missing[n][0]), w.Class(missing[n][1])} }
	m := learntest.Must(Train(t.Context(), w.Reasoner, Options{Rejected: []Link{link(1)}}))(t)
	if !reflect.DeepEqual(m.networks, plain.networks) {
		t.Error("the guess changed what was learned")
	}
	for _, s := range learntest.Must(m.Suggest(t.Context(), Filter{Implied: true}))(t) {
		if s.Link == link(0) || s.Link == link(1) {
			t.Errorf("%v is suggested again", s)
		}
	}
}

func TestNothingToLearnAndCancellation(t *testing.T) {
	for _, turtle := range []string{":a a :A .", ":A rdfs:subClassOf :B . :B rdfs:subClassOf :A , :C ."} {
		if _, err := Train(t.Context(), learntest.Know(t, turtle).Reasoner, Options{}); !errors.Is(err, ErrTooFewLinks) {
			t.Errorf("%s: %v", turtle, err)
		}
	}
	lines, _ := lattice(true)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := learntest.Know(t, strings.Join(lines, "\n")).Reasoner
	if _, err := Train(ctx, r, Options{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// harmless is the plain reference: it classifies the ontology afresh with some links.
func harmless(t *testing.T, w learntest.World, links []Suggestion) bool {
	o := w.Ontology
	for _, s := range links {
		o = o.With(s.Axiom(o))
	}
	r, err := reason.New(t.Context(), o, reason.Options{Strict: true})
	if err != nil {
		return false
	}
	before, after := learntest.Must(w.Reasoner.Hierarchy(t.Context()))(t), learntest.Must(r.Hierarchy(t.Context()))(t)
	for c := range owl.ClassID(o.Classes.Len()) {
		if after.Empty(c) != before.Empty(c) || !slices.Equal(after.Equivalents(c), before.Equivalents(c)) {
			return false
		}
	}
	return true
}

func TestAdmitAgreesWithTheReasoner(t *testing.T) {
	const classes = 14
	for seed := range uint64(60) {
		random, expressive := rand.New(rand.NewPCG(seed, 0)), seed%2 == 1
		pick := func() int { return random.IntN(classes) }
		turtle := ":c0 a owl:Class . :r a owl:ObjectProperty ."
		for c := 1; c < classes; c++ {
			turtle += fmt.Sprintf(":c%d rdfs:subClassOf :c%d .\n", c, random.IntN(c))
		}
		turtle += fmt.Sprintf(":c%d owl:disjointWith :c%d .\n", classes-1, classes-2)
		if expressive {
			turtle += fmt.Sprintf(`:d owl:equivalentClass [ owl:intersectionOf ( :c%d :c%d ) ] . :r rdfs:range :c%d . :u a :c%d , :c%d .
				:c%d rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :c%d ] .`, pick(), pick(), pick(), pick(), pick(), pick(), pick())
		}
		w := learntest.Know(t, turtle)
		h := learntest.Must(w.Reasoner.Hierarchy(t.Context()))(t)
		var ranked, greedy []Suggestion
		for n := range 30 {
			s := Suggestion{Link: Link{owl.ClassID(pick()), owl.ClassID(pick())}, Confidence: 1 / float64(n+1)}
			if !h.Subsumes(s.Parent, s.Class) && !h.Empty(s.Parent) {
				if ranked = append(ranked, s); harmless(t, w, append(slices.Clip(greedy), s)) {
					greedy = append(greedy, s)
				}
			}
		}
		got := learntest.Must(admit(t.Context(), w.Reasoner, reason.Options{}, ranked))(t)
		if !harmless(t, w, got) || 2*len(got) < len(greedy) || !expressive && !slices.Equal(got, greedy) {
			t.Errorf("seed %d: admitted %v, and one by one %v", seed, got, greedy)
		}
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
		if got := q.nearest(term(self), 5); !slices.Equal(got, all[:5]) {
			t.Fatalf("got %v, want %v", got, all[:5])
		}
	}
}
