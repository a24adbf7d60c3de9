package match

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

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

func parse(tb testing.TB, texts ...string) (inputs []Input) {
	tb.Helper()
	for _, text := range texts {
		o, err := load.Reader(tb.Context(), "input", strings.NewReader(text), load.Options{})
		if err != nil {
			tb.Fatal(err)
		}
		inputs = append(inputs, Input{Ontology: o})
	}
	return inputs
}

// turtle reads each text with the namespace a:, b: and so on as its default.
func turtle(tb testing.TB, texts ...string) []Input {
	tb.Helper()
	for i, text := range texts {
		texts[i] = fmt.Sprintf("@prefix : <http://%c#> . @prefix owl: <%s> . @prefix rdfs: <%s> . @prefix skos: <%s> . @prefix xsd: <%s> . @prefix oio: <%s> . @prefix xl: <%s> .\n%s",
			'a'+i, owl.OWL, owl.RDFS, owl.SKOS, owl.XSD, owl.OBOInOWL, "http://www.w3.org/2008/05/skos-xl#", text)
	}
	return parse(tb, texts...)
}

func run(tb testing.TB, inputs []Input, options Options) *Result {
	tb.Helper()
	r, err := Match(tb.Context(), inputs, options)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// summary writes "=" for an exact match, "~" for a close one and "!" for a dropped one.
func summary(r *Result) string {
	var rows []string
	for _, c := range r.Correspondences {
		sign := "="
		if c.Status == Dropped {
			sign = "!"
		} else if c.Predicate != Exact {
			sign = "~"
		}
		if c.Status != Rejected {
			rows = append(rows, c.Source.IRI.LocalName()+sign+c.Target.IRI.LocalName())
		}
	}
	slices.Sort(rows)
	return strings.Join(rows, " ")
}

func classes(names ...string) (text string) {
	for _, name := range names {
		text += ":" + name + " a owl:Class . "
	}
	return text
}

func TestSmallOntologies(t *testing.T) {
	for _, c := range []struct {
		name, a, b, want string
		options          Options
	}{
		{name: "scripts", a: `:A1 a owl:Class; rdfs:label "Сердце" . :A2 a owl:Class; rdfs:label "心脏瓣膜"@zh . :A3 a owl:Class; rdfs:label "Œdème aigu" .`,
			b:    `:B1 a owl:Class; rdfs:label "СЕРДЦЕ" . :B2 a owl:Class; skos:prefLabel "心脏瓣膜" . :B3 a owl:Class; rdfs:label "œdeme_aigu" . :B4 a owl:Class; rdfs:label "肝脏" .`,
			want: "A1=B1 A2=B2 A3=B3"},
		{name: "kinds of synonym", a: classes("Heart", "Liver", "Lung", "Skin", "Eye"),
			b: `:B1 a owl:Class; skos:altLabel "heart" . :B2 a owl:Class; oio:hasBroadSynonym "liver" . :B3 a owl:Class; oio:hasExactSynonym [ rdfs:label "lung" ] .
				:B4 a owl:Class; xl:prefLabel :l . :l a xl:Label; xl:literalForm "skin" . :P90 a owl:AnnotationProperty; rdfs:label "FULL_SYN" . :B5 a owl:Class; :P90 "eye" .`,
			want: "Eye=B5 Heart=B1 Liver~B2 Lung=B3 Skin=B4"},
		{name: "a narrow synonym beside a like label", a: `:A1 a owl:Class; rdfs:label "heart" .`,
			b: `:B1 a owl:Class; rdfs:label "heart"; oio:hasNarrowSynonym "hearts" .`, want: "A1=B1"},
		{name: "numbers", a: classes("SecondRib", "Type_1_diabetes"), b: classes("Rib_II", "Rib_3", "Type_2_diabetes"), want: "SecondRib=Rib_II"},
		{name: "obsolete terms", a: classes("Heart", "Lung"), b: `:Heart a owl:Class; owl:deprecated true . :Lung rdfs:subClassOf oio:ObsoleteClass .`},
		{name: "kinds stay apart", a: classes("Author") + ":paris a owl:NamedIndividual .", b: ":author a owl:ObjectProperty . :Paris a owl:NamedIndividual .", want: "paris=Paris"},
		{name: "homonyms by their places",
			a:    `:A1 rdfs:label "cortex"; rdfs:subClassOf :Brain . :A2 rdfs:label "cortex"; rdfs:subClassOf :Kidney .`,
			b:    `:B1 rdfs:label "cortex"; rdfs:subClassOf :Kidney . :B2 rdfs:label "cortex"; rdfs:subClassOf :Brain .`,
			want: "A1=B2 A2=B1 Brain=Brain Kidney=Kidney"},
		{name: "properties need like ends",
			a:    `:owns a owl:ObjectProperty; rdfs:domain :Person; rdfs:range :Car . :drives a owl:ObjectProperty; rdfs:domain :Person; rdfs:range :Car .`,
			b:    `:owns a owl:ObjectProperty; rdfs:domain :Firm; rdfs:range :Patent . :drives a owl:ObjectProperty; rdfs:domain :Person; rdfs:range :Car .`,
			want: "Car=Car Person=Person drives=drives"},
		{name: "repair of the hierarchy", a: `:Plant owl:disjointWith :Animal . :Coral rdfs:subClassOf :Plant .`,
			b: classes("Plant", "Animal") + `:B1 skos:altLabel "coral"; rdfs:subClassOf :Animal .`, want: "Animal=Animal Coral!B1 Plant=Plant"},
		{name: "no repair", a: `:Plant owl:disjointWith :Animal . :Coral rdfs:subClassOf :Plant .`, options: Options{NoRepair: true},
			b: classes("Plant", "Animal") + `:B1 skos:altLabel "coral"; rdfs:subClassOf :Animal .`, want: "Animal=Animal Coral=B1 Plant=Plant"},
		{name: "a class that was empty before", a: `:Heart a owl:Class . :Ghost rdfs:subClassOf owl:Nothing .`, b: classes("Heart", "Ghost"), want: "Ghost!Ghost Heart=Heart"},
		{name: "individuals of disjoint classes", a: `:City owl:disjointWith :Person . :paris a :City .`,
			b: classes("City") + `:B1 a :Person; skos:altLabel "Paris" .`, want: "City=City Person=Person paris!B1"},
		{name: "known pairs", a: classes("Buyer", "Bank"), b: classes("Customer", "Bank"), want: "Buyer=Customer",
			options: Options{Known: []Known{{A: "http://b#Customer", B: "http://a#Buyer"}, {A: "http://a#Bank", B: "http://b#Bank"}, {A: "http://a#Bank", B: "http://b#Bank", Rejected: true}}}},
		{name: "a shared term", a: classes("Lung") + "<http://x#Heart> a owl:Class .", b: classes("Heart", "Lung") + "<http://x#Heart> a owl:Class .", want: "Lung=Lung"},
		{name: "nothing to match", a: classes("C001"), b: "<http://b> a owl:Ontology ."},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := summary(run(t, turtle(t, c.a, c.b), c.options)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestThreeOntologies(t *testing.T) {
	inputs := turtle(t, classes("Heart", "Lung"), classes("heart", "liver"), classes("HEART", "LIVER", "LUNG"))
	for _, form := range []Form{Solve, Eigenvectors, NoGraph} {
		if got, want := summary(run(t, inputs, Options{Form: form})), "Heart=HEART Heart=heart Lung=LUNG heart=HEART liver=LIVER"; got != want {
			t.Errorf("%s: got %q, want %q", form, got, want)
		}
	}
}

func word(random *rand.Rand) string {
	letters := make([]byte, 8)
	for i := range letters {
		letters[i] = byte('a' + random.IntN(26))
	}
	return string(letters)
}

func TestPartnersAdaptToTheGrain(t *testing.T) {
	for _, c := range []struct {
		split    int
		partners Partners
		want     int
	}{{1, Adaptive, 100}, {30, Adaptive, 130}, {30, One, 100}, {1, Many, 101}} {
		random := rand.New(rand.NewPCG(1, 1))
		var coarse, fine string
		for i := range 100 {
			name, synonym := word(random), word(random)
			coarse += fmt.Sprintf(":A%d a owl:Class; rdfs:label %q; skos:altLabel %q .\n", i, name, synonym)
			if fine += classes(name); i < c.split {
				fine += classes(synonym)
			}
		}
		if got := len(run(t, turtle(t, coarse, fine), Options{Partners: c.partners}).Correspondences); got != c.want {
			t.Errorf("%d split terms, %s: %d pairs, want %d", c.split, c.partners, got, c.want)
		}
	}
}

func TestRejectionsLowerTheWeightOfWhatMisled(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var a, b string
	var known []Known
	for i := range 40 {
		name, same := word(random)+"_"+word(random)+"_"+word(random), word(random)
		a, b = a+classes(name, same), b+classes(word(random)+"_"+name, same)
		if i < 30 {
			known = append(known, Known{A: owl.IRI("http://a#" + same), B: owl.IRI("http://b#" + same)})
		}
	}
	inputs := turtle(t, a, b)
	before := run(t, inputs, Options{}).Correspondences
	for _, c := range before[40:70] {
		known = append(known, Known{A: c.Source.IRI, B: c.Target.IRI, Rejected: true})
	}
	if after := strings.Fields(summary(run(t, inputs, Options{Known: known}))); len(before) != 80 || len(after) != 40 {
		t.Errorf("%d pairs before and %d after, want 80 and 40", len(before), len(after))
	}
}

// The pairs that are kept make no class empty, on ontologies whose clashes need the reasoner.
func TestRepairLeavesNoEmptyClass(t *testing.T) {
	dropped := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 3))
		names := []string{"Ant", "Bee", "Cat", "Dog", "Elk", "Fox", "Gnu", "Hen"}
		ontology := func() string {
			text := classes(names...) + ":eats a owl:ObjectProperty . "
			for range 5 {
				p := random.Perm(len(names))
				text += fmt.Sprintf([]string{
					":%s rdfs:subClassOf :%s .", ":%s owl:disjointWith :%s .",
					":%s rdfs:subClassOf [ a owl:Restriction; owl:onProperty :eats; owl:someValuesFrom :%s ] .",
					":%s rdfs:subClassOf [ a owl:Restriction; owl:onProperty :eats; owl:allValuesFrom [ owl:complementOf :%s ] ] .",
				}[random.IntN(4)]+"\n", names[p[0]%3], names[3+p[1]%2])
			}
			return text
		}
		texts := []string{ontology(), ontology()}
		inputs := turtle(t, texts...)
		var kept []owl.Axiom
		for _, c := range run(t, inputs, Options{Threshold: 0.1}).Correspondences {
			if c.Status == Dropped {
				dropped++
			} else {
				kept = append(kept, Axiom(c.Source.Kind, c.Source.IRI, c.Target.IRI))
			}
		}
		merged := parse(t, texts[0]+texts[1])[0].Ontology
		if before, after := emptyClasses(t, merged), emptyClasses(t, merged.With(kept...)); before != after {
			t.Errorf("seed %d: %d empty classes became %d", seed, before, after)
		}
	}
	if dropped < 20 {
		t.Errorf("only %d pairs were dropped, so the test shows little", dropped)
	}
}

func emptyClasses(t *testing.T, o *owl.Ontology) int {
	r, err := reason.New(t.Context(), o, reason.Options{})
	if err != nil {
		t.Fatal(err)
	}
	e, err := r.Emptiness(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return e.Empty.Len()
}

func TestNeitherFileOrderNorThreadsChangeThePairs(t *testing.T) {
	inputs := readData(t, "mapping/anatomy/mouse.owl", "mapping/anatomy/human.owl")
	confidences := func(r *Result) map[link]float64 {
		all := map[link]float64{}
		for _, c := range r.Correspondences {
			all[link{min(c.Source.IRI, c.Target.IRI), max(c.Source.IRI, c.Target.IRI)}] = c.Confidence
		}
		return all
	}
	forward := confidences(run(t, inputs, Options{}))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	if backward := confidences(run(t, []Input{inputs[1], inputs[0]}, Options{})); len(forward) == 0 || !reflect.DeepEqual(forward, backward) {
		t.Errorf("%d pairs one way and %d the other, or other confidences", len(forward), len(backward))
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Match(ctx, turtle(t, classes("Heart"), classes("Heart")), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
