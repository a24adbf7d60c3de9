package suspect

import (
	"fmt"
	"math"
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

func suspects(t *testing.T, lines []string, options Options) (learntest.World, *Model, []Suspect) {
	t.Helper()
	w := learntest.Know(t, strings.Join(lines, "\n"))
	m := learntest.Must(Train(t.Context(), w.Reasoner, options))(t)
	return w, m, learntest.Must(m.Suspects(t.Context(), Filter{MinConfidence: 0.05}))(t)
}

const disjoint = ":drives rdfs:domain :Driver . :Driver owl:disjointWith :Vehicle , :Depot ."

func TestFindsWrongTypesWithAndWithoutClashes(t *testing.T) {
	for _, axioms := range []string{"", disjoint} {
		w, m, found := suspects(t, fleet(map[string]string{"x3": "Van", "x107": "Depot", "x109": "Vehicle"}, axioms), Options{})
		want := map[owl.IndividualID]owl.ClassID{w.Individual("x3"): w.Class("Driver"), w.Individual("x107"): w.Class("Van")}
		if len(found) != len(want) {
			t.Fatalf("%q: found %+v", axioms, found) // x109 is typed coarsely, which is not wrongly
		}
		signs := learntest.Must(m.Signs(t.Context(), found, 2))(t)
		for i, s := range found {
			if class, ok := want[s.Individual]; !ok || s.Instead != class {
				t.Errorf("%q: found %+v", axioms, s)
			}
			if clashes := axioms != "" && s.Individual == w.Individual("x3"); clashes != (len(s.Opponents) > 0) {
				t.Errorf("%q: %+v has the wrong opponents", axioms, s)
			}
			if first := signs[i][0]; first.Feature == nil || first.Stated > 1 || first.Instead < 30 {
				t.Errorf("%q: the sign is %+v", axioms, first)
			}
		}
	}
}

func TestCleanDataAndConfirmedTypesGiveNothing(t *testing.T) {
	for _, lines := range [][]string{fleet(nil, disjoint), {learntest.Kin(1, 150)}, {":A a owl:Class ."}, {":a a :A ."}, {":a :r :b ."}} {
		if _, _, found := suspects(t, lines, Options{}); len(found) > 0 {
			t.Errorf("found %+v", found)
		}
	}
	lines := fleet(map[string]string{"x3": "Van"}, disjoint)
	_, _, found := suspects(t, lines, Options{})
	if _, _, found = suspects(t, lines, Options{Right: []owl.TypeFact{found[0].TypeFact}}); len(found) > 0 {
		t.Errorf("found %+v", found)
	}
}

func TestBlamesTheLinkWhereTheTypeFits(t *testing.T) {
	for _, quick := range []bool{false, true} {
		w, m, found := suspects(t, fleet(nil, disjoint, ":x101 :drives :x102 ."), Options{Quick: quick})
		blames := learntest.Must(m.Blame(t.Context()))(t)
		if len(found) > 0 && found[0].Confidence >= 0.5 || len(blames) != 2 {
			t.Fatalf("found %+v, blamed %v", found, blames)
		}
		for id, b := range blames {
			if _, link := w.Reasoner.Given().Statement(id).Axiom.(owl.ObjectPropertyAssertion); link != (b.Chance > 0.5) {
				t.Errorf("quick %v: %v has %v", quick, w.Reasoner.Given().Statement(id), b.Chance)
			}
		}
	}
}

func TestResultIsTheSameForAnyOrderAndThreadCount(t *testing.T) {
	lines := fleet(map[string]string{"x3": "Van", "x107": "Depot"}, disjoint)
	_, _, want := suspects(t, lines, Options{})
	slices.Reverse(lines)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, _, got := suspects(t, lines, Options{})
	for i := range min(len(got), len(want)) {
		got[i].Origin = want[i].Origin
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestConditionAgreesWithEnumeration(t *testing.T) {
	clash := reason.Clash{
		Assertions: []owl.AxiomID{0, 1, 2}, Related: []owl.AxiomID{3, 4, 5},
		Disputes: []reason.Dispute{{Assertion: 0, Rivals: []owl.AxiomID{3}}, {Assertion: 1, Rivals: []owl.AxiomID{4, 5}}},
	}
	for seed := range uint64(50) {
		random, priors := rand.New(rand.NewPCG(seed, 0)), map[owl.AxiomID]float64{}
		for id := range owl.AxiomID(6) {
			priors[id] = math.Pow(random.Float64(), 3)
		}
		total, wrong := 0.0, make([]float64, len(priors))
		for world := range 1 << len(priors) { // a bit for each assertion that is wrong
			if world&0b000111 == 0 || world&0b001001 == 0 || world&0b110010 == 0 {
				continue
			}
			chance := 1.0
			for id, p := range priors {
				chance *= math.Abs(p - float64(1-world>>id&1))
			}
			total += chance
			for id := range wrong {
				wrong[id] += chance * float64(world>>id&1)
			}
		}
		for id, b := range condition(clash, priors) {
			if want := wrong[id] / total; math.Abs(b.Chance-want) > 1e-9 {
				t.Errorf("seed %d: assertion %d has %v, want %v", seed, id, b.Chance, want)
			}
		}
	}
}
