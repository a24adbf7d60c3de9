package suggest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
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

func scoresOf(t *testing.T, w learntest.World, options Options) *Scores {
	return learntest.Must(learntest.Must(Train(t.Context(), w.Knowledge, options))(t).Score(t.Context(), nil))(t)
}

type filter struct {
	MinConfidence float64
	Implied       bool
	Classes       []owl.ClassID
}

func (f filter) of(s *Scores) []Suggestion {
	all := s.Candidates(f.MinConfidence, func(owl.IndividualID) bool { return true })
	return slices.DeleteFunc(slices.Clone(all), func(r Suggestion) bool {
		if f.Classes != nil || f.Implied {
			return !f.Implied && !slices.Contains(f.Classes, r.Class)
		}
		return slices.ContainsFunc(all, func(o Suggestion) bool { return o.Individual == r.Individual && s.strictlyAbove(r.Class, o.Class) })
	})
}

func listed(t *testing.T, w learntest.World, f filter) []Suggestion {
	return f.of(scoresOf(t, w, Options{}))
}

func TestPutsBackLostTypes(t *testing.T) {
	for instead, least := range map[string]float64{"": 0.9, "Pet": 0.8, "Animal": 0.55} {
		w := learntest.Know(t, pets(200, voice, every(instead)))
		got := listed(t, w, filter{MinConfidence: least})
		if len(got) != 40 {
			t.Errorf("%q: %d suggestions", instead, len(got))
		}
		for i := 0; i < 200; i += 5 {
			if !slices.ContainsFunc(got, func(s Suggestion) bool {
				return s.Individual == w.Individual(fmt.Sprint("i", i)) && s.Class == w.Class(kind(i))
			}) {
				t.Fatalf("%q: i%d is not suggested as a %s", instead, i, kind(i))
			}
		}
	}
}

func TestLearnsFromFewTypedIndividuals(t *testing.T) {
	w := learntest.Know(t, pets(300, voice, func(i int) string { return map[bool]string{true: kind(i)}[i < 30] }))
	if got := listed(t, w, filter{MinConfidence: 0.6}); len(got) != 270 {
		t.Errorf("%d suggestions", len(got))
	}
}

func TestLeavesAKindOfItsOwnAlone(t *testing.T) {
	// Rabbits are plain pets: they are typed no further, and are unlike cats and dogs.
	sound := func(i int) string { return map[bool]string{true: "nothing", false: voice(i)}[i%5 == 0] }
	if got := listed(t, learntest.Know(t, pets(200, sound, every("Pet"))), filter{MinConfidence: 0.5}); len(got) > 0 {
		t.Errorf("%d suggestions, such as %+v", len(got), got[0])
	}
}

func TestShuffledTypesGiveNothingConfident(t *testing.T) {
	silent := 0
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 0))
		text := pets(200, func(int) string { return fmt.Sprint(r.IntN(8)) }, every("Pet"))
		for i := range 600 {
			text += fmt.Sprintf(":i%d :knows :i%d .\n", i%200, r.IntN(200))
		}
		scores := scoresOf(t, learntest.Know(t, text), Options{})
		if got := (filter{MinConfidence: 0.8}).of(scores); len(got) > 0 {
			t.Errorf("seed %d: %+v", seed, got[0])
		}
		silent += len(scores.Silent())
	}
	if silent < 16 {
		t.Errorf("only %d of 20 classes are said to carry no signal", silent)
	}
}

func TestConfidenceIsCalibrated(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	w := learntest.Know(t, pets(3000, func(i int) string { return voice(i + r.IntN(4)/3) }, every(""))) // one in four is misheard
	for _, s := range listed(t, w, filter{MinConfidence: 0.5, Classes: []owl.ClassID{w.Class("Cat"), w.Class("Dog")}}) {
		if math.Abs(s.Confidence-0.75) > 0.06 {
			t.Fatalf("confidence %v", s.Confidence)
		}
	}
}

func TestASecondRoundUsesSuggestedNeighbours(t *testing.T) {
	text := pets(200, voice, every("")) + ":Basket rdfs:subClassOf :Bed . :Kennel rdfs:subClassOf :Bed . :holds rdfs:domain :Bed .\n"
	// Only what sleeps in a bed tells its kind, and the sleeper in b0 is known by the bowl that it eats from.
	text = strings.ReplaceAll(text, `"miaow"`, `"miaow" ; :bowl [ :holdsFood [ a :Milk ] ]`)
	text = strings.ReplaceAll(strings.ReplaceAll(text, `"miaow"`, `"hm"`), `"woof"`, `"hm" ; :bowl [ :holdsFood [ a :Bone ] ]`)
	for i := range 200 {
		if i%5 != 0 {
			text += fmt.Sprintf(":b%d :holds :i%d ; a :%s .\n", i, i, [...]string{"Basket", "Kennel"}[i%2])
		}
	}
	w := learntest.Know(t, text+":b0 :holds :i0 .")
	if got := scoresOf(t, w, Options{}).Cell(w.Individual("b0"), w.Class("Basket")); !got.Helped || got.Confidence < 0.8 {
		t.Errorf("%+v", got)
	}
}

func TestDecisionsAreExamplesAndGuessesAreNot(t *testing.T) {
	text := pets(60, voice, func(int) string { return "" }) + ":Cat a owl:Class ."
	w := learntest.Know(t, text)
	var options Options
	for i := range 30 {
		options.Accepted = append(options.Accepted, owl.TypeFact{Individual: w.Individual(fmt.Sprint("i", i)), Class: w.Class(kind(i))})
		text += fmt.Sprintf(":i%d a :%s . [] a owl:Axiom ; owl:annotatedSource :i%[1]d ; owl:annotatedTarget :%[2]s ; ontokern:unreviewedGuess true ;"+
			" owl:annotatedProperty <%[3]stype> .\n", i, kind(i), owl.RDF)
	}
	options.Rejected = []owl.TypeFact{{Individual: w.Individual("i40"), Class: w.Class("Cat")}}
	kinds := filter{MinConfidence: 0.5, Classes: []owl.ClassID{w.Class("Cat"), w.Class("Dog")}}
	if got := kinds.of(scoresOf(t, w, options)); len(got) != 29 {
		t.Errorf("%d suggestions after decisions", len(got))
	}
	if got := listed(t, learntest.Know(t, text), kinds); len(got) > 0 {
		t.Errorf("%d suggestions from guesses", len(got))
	}
}

func TestPlausibilityIgnoresTheStatedType(t *testing.T) {
	w := learntest.Know(t, pets(100, voice, func(i int) string { return kind(i + i/99) })) // i99 barks, and is called a cat
	for _, p := range scoresOf(t, w, Options{}).NewScorer().Plausibilities(w.Individual("i99")) {
		if p.Class == w.Class("Cat") && p.Chance > 0.1 || p.Class == w.Class("Dog") && p.Chance < 0.8 {
			t.Errorf("%s: %+v", w.Ontology.Classes.At(p.Class), p)
		}
	}
}

func TestInquiryGuessesThroughAnExpression(t *testing.T) {
	w := learntest.Know(t, pets(200, voice, every(""))+":ann :owns :i0 . :bob :owns :i5 . :cy :owns :i2 .")
	for _, c := range []struct {
		expression, individual string
		member                 bool
	}{
		{"Cat", "i0", true}, {"Cat", "i5", false}, {"not Cat", "i5", true}, {"Cat or Dog", "i5", true}, {"Pet and not Dog", "i5", false},
		{"owns some Cat", "ann", true}, {"owns only Cat", "bob", false},
	} {
		q := learntest.Must(Inquire(t.Context(), w.Knowledge, w.Parse(c.expression), Options{}))(t)
		got := learntest.Must(q.Guesses(t.Context(), []owl.IndividualID{w.Individual(c.individual)}, 0.8, ReasonSigns))(t)
		if len(got) != 1 || got[0].Member != c.member || len(got[0].Grounds) == 0 || len(got[0].Grounds[0].Signs) == 0 {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestAClassWithoutMembersLearnsFromTheNamesOfOthers(t *testing.T) {
	for _, habit := range []bool{true, false} {
		text := ":West rdfs:subClassOf :Region . :theWest a :Region .\n"
		regions := []string{"North", "South", "East", "Centre", "Coast", "Isles"}
		for i, region := range regions {
			if !habit {
				i++
			}
			text += fmt.Sprintf(":%s rdfs:subClassOf :Region . :the%[1]s a :%s .\n", region, regions[i%len(regions)])
		}
		w := learntest.Know(t, text)
		if got := scoresOf(t, w, Options{}).Cell(w.Individual("theWest"), w.Class("West")); got.Confidence >= 0.5 != habit {
			t.Errorf("habit %v: %+v", habit, got)
		}
	}
}
