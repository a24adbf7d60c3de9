package types

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/testenv"
)

const disjoint = ":drives rdfs:domain :Driver . :Driver owl:disjointWith :Vehicle , :Depot ."

func suspects(t *testing.T, lines []string) map[string]proposal.Proposal {
	t.Helper()
	return proposed(t, input(t, strings.Join(lines, "\n")), &Suspects, proposal.Request{MinConfidence: 0.4})
}

func TestFindsWrongTypesWithAndWithoutClashes(t *testing.T) {
	for _, axioms := range []string{"", disjoint} {
		// x109 is typed coarsely, which is not wrongly.
		found := suspects(t, fleet(map[string]string{"x3": "Van", "x107": "Depot", "x109": "Vehicle"}, axioms))
		for cell, class := range map[string]string{"x3 Van": "Driver", "x107 Depot": "Van"} {
			row := found[cell]
			if len(found) != 2 || row.Confidence < 0.8 || row.Instead == nil || local(row.Instead.IRI) != class || !strings.Contains(row.Reason, ": 0 of ") {
				t.Errorf("%q: %d rows, and for %s %+v", axioms, len(found), cell, row)
			}
			if clashes := axioms != "" && class == "Driver"; clashes != strings.HasPrefix(row.Reason, "clashes with") {
				t.Errorf("%q: the reason is %s", axioms, row.Reason)
			}
		}
	}
}

func TestCleanDataGiveNothing(t *testing.T) {
	unlinked := fleet(nil, ":y1 a :Driver . :y2 a :Van . :y3 a :Trailer .")
	for _, lines := range [][]string{fleet(nil, disjoint), unlinked, {learntest.Kin(1, 150)}, {":a a :A ."}} {
		if found := suspects(t, lines); len(found) > 0 {
			t.Errorf("found %+v", found)
		}
	}
}

func TestAConfirmedTypeShiftsTheBlame(t *testing.T) {
	for _, confirmed := range []bool{false, true} {
		in := input(t, strings.Join(fleet(map[string]string{"x3": "Van"}, disjoint), "\n"))
		if confirmed {
			in.Decided = []admit.Claim{{Axiom: stated("x3", "Van")}}
		}
		id, _ := in.Ontology.Finder()(stated("x3", "Van"))
		if chances := learntest.Must(Blame(t.Context(), in, learntest.Must(in.Reasoner(t.Context()))(t)))(t); len(chances) != 2 || chances[id] > 0.5 == confirmed {
			t.Errorf("confirmed %v: %v", confirmed, chances)
		}
	}
}

func TestBlamesTheLinkWhereTheTypeFits(t *testing.T) {
	in := input(t, strings.Join(fleet(nil, disjoint, ":x101 :drives :x102 ."), "\n"))
	chances := learntest.Must(Blame(t.Context(), in, learntest.Must(in.Reasoner(t.Context()))(t)))(t)
	for id, chance := range chances {
		if _, link := in.Ontology.Statement(id).Axiom.(owl.ObjectPropertyAssertion); link != (chance > 0.5) {
			t.Errorf("%v has %v", in.Ontology.Statement(id), chance)
		}
	}
	if len(chances) != 2 {
		t.Errorf("blamed %v", chances)
	}
}

func TestBlameAgreesWithEnumeration(t *testing.T) {
	type ids = []owl.AxiomID
	for name, disputes := range map[string][]reason.Dispute{
		"a rival for each of two":    {{Assertions: ids{0}, Rivals: ids{3}}, {Assertions: ids{1}, Rivals: ids{4, 5}}},
		"a link stated both ways":    {{Assertions: ids{0, 1}, Rivals: ids{3}}},
		"a rival with its own rival": {{Assertions: ids{1, 2}, Rivals: ids{3, 4}}, {Assertions: ids{4}, Rivals: ids{5}}},
	} {
		clash, masks := reason.Clash{Assertions: ids{0, 1, 2}, Disputes: disputes}, []int{0b111}
		for _, d := range disputes {
			mask := 0
			for _, id := range slices.Concat(d.Assertions, d.Rivals) {
				mask |= 1 << id
			}
			masks = append(masks, mask)
		}
		for seed := range uint64(50) {
			random, priors := rand.New(rand.NewPCG(seed, 0)), map[owl.AxiomID]float64{}
			for id := range owl.AxiomID(6) {
				priors[id] = math.Pow(random.Float64(), 3)
			}
			total, wrong := 0.0, make([]float64, len(priors))
			for world := range 1 << len(priors) { // a bit for each assertion that is wrong
				if slices.ContainsFunc(masks, func(mask int) bool { return world&mask == 0 }) {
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
			for id, chance := range givenClash(clash, priors) {
				if want := wrong[id] / total; math.Abs(chance-want) > 1e-9 {
					t.Errorf("%s, seed %d: assertion %d has %v, want %v", name, seed, id, chance, want)
				}
			}
		}
	}
}

func TestOneFaultExplainsALinkThatIsStatedBothWays(t *testing.T) {
	in := input(t, ":Cat rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :fights ; owl:allValuesFrom :Dog ] ; owl:disjointWith :Dog . "+
		":fights a owl:SymmetricProperty . :a a :Cat ; :fights :b . :b a :Cat ; :fights :a .")
	chances, sum := learntest.Must(Blame(t.Context(), in, learntest.Must(in.Reasoner(t.Context()))(t)))(t), 0.0
	for _, chance := range chances {
		sum += chance
	}
	if len(chances) != 4 || sum < 1 || sum > 1.05 {
		t.Errorf("the chances %v add up to %v", chances, sum)
	}
}

func TestALackOfPropertiesConvictsNoType(t *testing.T) {
	// Every other van has a depot and a driver, and the vans' few real mistakes make doubt cheap.
	found := suspects(t, fleet(map[string]string{"x3": "Van", "x5": "Depot", "x7": "Van"}, `:bare a :Van ; :colour "red" . :plain a :Driver ; :colour "red" .`))
	if got := slices.Sorted(maps.Keys(found)); !slices.Equal(got, []string{"x3 Van", "x5 Depot", "x7 Van"}) {
		t.Errorf("found %v", got)
	}
}

func doubted(t *testing.T, lines []string, cell string) float64 {
	t.Helper()
	return proposed(t, input(t, strings.Join(lines, "\n")), &Suspects, proposal.Request{})[cell].Confidence
}

func TestATypeThatIsStatedUnderSeveralNamesIsDoubtedLess(t *testing.T) {
	lines := fleet(map[string]string{"x3": "Van", "x5": "Van"}, ":x3 owl:sameAs :alias .")
	once, twice := doubted(t, lines, "x3 Van"), doubted(t, append(lines, ":alias a :Van ."), "x3 Van")
	if twice == 0 || twice >= once {
		t.Errorf("stated once it has %v, and twice %v", once, twice)
	}
}

func TestARareClassIsDoubtedWhereItsFewMembersAreUnlikeTheIndividual(t *testing.T) {
	var lines []string
	for i := range 150 {
		class := "Person"
		if i%30 == 7 {
			class = fmt.Sprint("Rare", i/30)
		}
		lines = append(lines, fmt.Sprintf(":p%d a :%s .", i, class))
		for k := 1; k <= 12; k++ {
			lines = append(lines, fmt.Sprintf(":p%d :knows :p%d .", i, (i+k*k)%150))
		}
	}
	for i := range 150 {
		lines = append(lines, fmt.Sprintf(":thing%d a :Rare%d ; :partOf :thing%d ; :mass %d .", i, i/2, i^1, i/2))
	}
	if found := suspects(t, lines); len(found) != 5 || found["p7 Rare0"].Confidence < 0.5 {
		t.Errorf("found %v", slices.Sorted(maps.Keys(found)))
	}
}

func TestFindsAWrongTypeBesideAllTheRightOnes(t *testing.T) {
	// Each is stated to be in the superclass too, so a mistake in its place takes nothing away.
	lines := fleet(nil, ":Driver rdfs:subClassOf :Person .")
	for i := range 80 {
		person, vehicle := "Person", "Vehicle"
		if i == 3 {
			person, vehicle = "Depot", "Person"
		}
		lines = append(lines, fmt.Sprintf(":x%d a :%s . :x%d a :%s .", i, person, 100+i, vehicle))
	}
	if got := slices.Sorted(maps.Keys(suspects(t, lines))); !slices.Equal(got, []string{"x103 Person", "x3 Depot"}) {
		t.Errorf("found %v", got)
	}
}

func TestAPropertyThatAllHaveConvictsNoType(t *testing.T) {
	// Most with a name alone are drivers, but every depot has a name too.
	lines := fleet(map[string]string{"x3": "Van", "x5": "Depot", "x7": "Van"}, `:bare a :Depot ; :name "" .`)
	for i := range 400 {
		lines = append(lines, fmt.Sprintf(`:y%d a :Driver ; :name "" . :x%d :name "" .`, i, 200+i%20))
	}
	if got := doubted(t, lines, "bare Depot"); got > 0.2 {
		t.Errorf("the bare depot has %v", got)
	}
}

func TestASmallClassConflictsThroughItsSuperclass(t *testing.T) {
	lines := fleet(nil, ":Driver rdfs:subClassOf :Person . :Trainee rdfs:subClassOf :Person . :x1 a :Trainee . :x2 a :Trainee . :x103 a :Trainee .")
	if got := slices.Sorted(maps.Keys(suspects(t, lines))); !slices.Equal(got, []string{"x103 Trainee"}) {
		t.Errorf("found %v", got)
	}
}

// The atoms of these molecules are of dozens of kinds that differ in little, so many right types look like mistakes.
func TestClassesThatOverlapRaiseFewAlarms(t *testing.T) {
	in := loaded(t, testenv.Data(t, "abox/carcinogenesis/carcinogenesis.owl.gz"))
	if found := proposed(t, in, &Suspects, proposal.Request{MinConfidence: 0.5}); len(found) > len(in.Ontology.Types)/4000 {
		t.Errorf("found %v", slices.Sorted(maps.Keys(found)))
	}
}
