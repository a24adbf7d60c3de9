package parents

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// cells has a cell of each organ but the last, defined by its relation to the organ.
func cells(organs int) (lines []string) {
	lines = append(lines, `:cell rdfs:label "cell" ; rdfs:subClassOf :thing . :organ rdfs:label "organ" ; rdfs:subClassOf :thing .`)
	for i := range organs {
		lines = append(lines, fmt.Sprintf(`:o%d rdfs:label %q ; rdfs:subClassOf :organ .`, i, nonsense(i)))
		if i < organs-1 {
			lines = append(lines, fmt.Sprintf(`:c%d rdfs:label "%s cell" ; owl:equivalentClass
				[ owl:intersectionOf ( :cell [ a owl:Restriction ; owl:onProperty :in ; owl:someValuesFrom :o%[1]d ] ) ] .`, i, nonsense(i)))
		}
	}
	return lines
}

func TestARequestGetsTheRelationshipsAndTheDefinitionOfItsSiblings(t *testing.T) {
	w := learntest.Know(t, strings.Join(cells(40), "\n"))
	requests := []Request{{Name: nonsense(39) + " cell"}, {Name: "Cells of the " + nonsense(3)}, {Name: "cell of " + nonsense(39), ID: "urn:x"}}
	found := learntest.Must(Place(t.Context(), inputOf(w), requests, proposal.Request{Top: 1}))(t)
	var got []string
	for _, guess := range found[0].Guesses() {
		got = append(got, guess.Object.Label)
	}
	some := "in some " + nonsense(39)
	if text := strings.ReplaceAll(strings.Join(got, "; "), "'", ""); text != "cell; "+some+"; cell and ("+some+")" {
		t.Errorf("got %s", text)
	}
	if found[0].Existing != nil || found[1].Existing.Label != nonsense(3)+" cell" || found[2].Existing.IRI != found[0].Term.IRI {
		t.Errorf("the namesakes are %v, %v and %v", found[0].Existing, found[1].Existing, found[2].Existing)
	}
}

func TestARepeatedRequestPointsToTheFirstAndANameNeedsALetter(t *testing.T) {
	in := inputOf(learntest.Know(t, strings.Join(cells(40), "\n")))
	found := learntest.Must(Place(t.Context(), in, []Request{{Name: "red cell"}, {Name: "Red cell"}, {Name: "red cells"}}, proposal.Request{Top: 1}))(t)
	if got := found[2].Existing; got == nil || got.Label != "red cell" {
		t.Errorf("the third request repeats %v", got)
	}
	if _, err := Place(t.Context(), in, []Request{{Name: "---"}}, proposal.Request{}); err == nil || !strings.Contains(err.Error(), "needs a name") {
		t.Errorf("a ruled line as a request: %v", err)
	}
}

func TestAnOppositeIsNeverAParent(t *testing.T) {
	lines := []string{`:plain rdfs:label "classical monocyte" . :non rdfs:label "non-classical monocyte" .
		:all rdfs:label "CD99-positive cell" . :one rdfs:label "CD8-positive, CD99-negative naive cell" . :kin rdfs:label "CD99-positive naive cell" .
		:plain rdfs:subClassOf :cell . :non rdfs:subClassOf :cell . :all rdfs:subClassOf :cell . :one rdfs:subClassOf :cell . :kin rdfs:subClassOf :cell .`}
	for i := range 10 {
		for _, sign := range []string{"positive", "negative"} {
			lines = append(lines, fmt.Sprintf(`:%s%d rdfs:label "CD%[2]d-%[1]s cell" ; rdfs:subClassOf :cell .
				:young%[1]s%[2]d rdfs:label "young CD%[2]d-%[1]s cell" ; rdfs:subClassOf :%[1]s%[2]d .`, sign, 10+i))
		}
	}
	w, m := trained(t, lines)
	listed := map[[2]owl.ClassID]bool{}
	for _, s := range suggest(t, m, proposal.Request{Top: 32}) {
		listed[[2]owl.ClassID{s.Class, s.Parent}] = true
	}
	for link, want := range map[[2]string]bool{{"non", "plain"}: false, {"one", "all"}: false, {"kin", "all"}: true} {
		if listed[[2]owl.ClassID{w.Class(link[0]), w.Class(link[1])}] != want {
			t.Errorf("%v: want %v", link, want)
		}
	}
}
