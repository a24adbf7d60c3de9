package web_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/review"
)

func TestAKillLosesNoConfirmedDecision(t *testing.T) {
	var herd strings.Builder
	var proposed []string
	for i := range 400 {
		fmt.Fprintf(&herd, ":calf%d :coveredBy :fur .\n", i)
		proposed = append(proposed, fmt.Sprintf("open types calf%d Mammal", i))
	}
	file, confirmed := zooWith(t, herd.String()), map[ontokern.ProposalKey]ontokern.Verdict{}
	decided(t, file, proposed...)
	var next atomic.Int32
	for round := range 4 {
		s := serve(t, file)
		for _, verdict := range []ontokern.Verdict{ontokern.Accepted, ontokern.Rejected} {
			found := s.proposals("types?limit=1000&verdict=" + string(verdict))
			for key, want := range confirmed {
				if want == verdict && !slices.ContainsFunc(found, func(p review.Row) bool { return p.Key() == key }) {
					t.Fatalf("lost: %s %v", verdict, key)
				}
			}
		}
		if round == 3 {
			break
		}
		var clients sync.WaitGroup
		var mutex sync.Mutex
		enough := len(confirmed) + 25 + 7*round
		for client := range 4 {
			clients.Go(func() {
				for {
					calf := key("types", fmt.Sprint("calf", next.Add(1)), "Mammal")
					verdict := []ontokern.Verdict{ontokern.Accepted, ontokern.Accepted, ontokern.Accepted, ontokern.Rejected}[client]
					if status, _, _ := s.send(http.MethodPost, "api/decisions", choice(verdict, calf)); status != http.StatusOK {
						return
					}
					mutex.Lock()
					if confirmed[calf] = verdict; len(confirmed) == enough {
						s.kill() // while the other clients wait for their answers
					}
					mutex.Unlock()
				}
			})
		}
		if clients.Wait(); len(confirmed) < enough {
			t.Fatalf("only %d decisions were confirmed", len(confirmed))
		}
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for ", what)
		}
	}
}

func TestTwoServersShareTheDecisions(t *testing.T) {
	file := zooWith(t, "")
	decided(t, file, "open types okapi Bird")
	first, second := serve(t, file), serve(t, file)
	second.text("queues/types")
	first.decide("accepted", key("types", "okapi", "Mammal"))

	outcome := second.decide("accepted", key("types", "okapi", "Bird"), key("types", "turaco", "Bird"))
	if len(outcome.Saved) != 1 || len(outcome.Refused) != 1 {
		t.Fatalf("got %+v, want one saved and one refused", outcome)
	}
	c := outcome.Refused[0].Conflict
	if got := fmt.Sprint(c.Decisions[0].Subject, c.Decisions[0].Object, c.Axioms[0].Text); got != "okapi MammalDisjointClasses: Bird, Mammal, Reptile" {
		t.Errorf("the explanation is %s", got)
	}
	eventually(t, "the other's decision", func() bool { return len(first.proposals("types?verdict=accepted")) == 2 })

	path := ontokern.DecisionsPath(file)
	before := string(must(os.ReadFile(path)))
	if again := second.decide("accepted", key("types", "okapi", "Mammal")); len(again.Saved) != 1 || string(must(os.ReadFile(path))) != before {
		t.Errorf("the same verdict again gives %+v, or a further row", again)
	}

	first.decide("open", key("types", "okapi", "Mammal"))
	if outcome = second.decide("accepted", key("types", "okapi", "Bird")); len(outcome.Saved) != 1 {
		t.Errorf("after the undo: %+v", outcome)
	}
}

func TestAFileThatCannotBeWrittenConfirmsNothing(t *testing.T) {
	folder := t.TempDir()
	path, okapi := filepath.Join(folder, "d.tsv"), choice("accepted", key("types", "okapi", "Mammal"))
	s := serve(t, zooWith(t, ""), "--decisions", path)
	s.decide("accepted", key("types", "fossa", "Mammal"))

	write(t, path, string(must(os.ReadFile(path)))+"<<<<<<< HEAD\n")
	if status, answer, _ := s.send(http.MethodPost, "api/decisions", okapi); status != http.StatusConflict {
		t.Errorf("with a conflict in the file: %d %s", status, answer)
	}
	eventually(t, "the fault", func() bool { return strings.Contains(get[review.Status](s, "status").Fault, "d.tsv:4: a merge") })

	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	if status, answer, _ := s.send(http.MethodPost, "api/decisions", okapi); status != http.StatusInsufficientStorage {
		t.Errorf("without the folder: %d %s", status, answer)
	}
	contains(t, s.text("queues/types?verdict=accepted"), "fossa", "!okapi")
}

func TestDecisionsOutlastEdits(t *testing.T) {
	file := zooWith(t, "")
	decided(t, file, "accepted types fossa Mammal", "accepted types turaco Bird", "accepted types gharial Reptile", "accepted types takin Mammal", "rejected types tuatara Reptile")
	edited := strings.NewReplacer(":turaco a", ":lourie a", `"takin"`, `"gnu goat"`).Replace(example(t, "zoo.ttl"))
	write(t, file, edited+":fossa a :Mammal . :gharial a :Bird . :tuatara a :Reptile .")
	s := serve(t, file)
	var got []string
	for _, p := range slices.Concat(s.proposals("types?verdict=accepted"), s.proposals("types?verdict=stale")) {
		if p.Conflict != nil {
			got = append(got, fmt.Sprint(p.Subject, ": ", p.Conflict.Message))
		} else {
			got = append(got, fmt.Sprint(p.Subject, " merged: ", p.Merged))
		}
	}
	want := []string{
		"gnu goat merged: false", "fossa merged: true", "tuatara: The ontology proves it.",
		"gharial: It contradicts the ontology.", "turaco: One of its terms is gone from the ontology, or obsolete.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	contains(t, s.text("exports/additions.ofn"), "takin", "!gharial", "!turaco")
	contains(t, run(t, "suggest", file), "not used: 3 decisions")

	s.kill()
	write(t, file, example(t, "zoo.ttl"))
	s = serve(t, file)
	contains(t, s.text("queues/types?verdict=stale"), `"total":0`)
	contains(t, s.text("exports/additions.ofn"), "gharial", "turaco")
}

func TestDecisionsFeedTheNextRound(t *testing.T) {
	var fish strings.Builder
	var accepted []string
	fish.WriteString(":Fish a owl:Class ; rdfs:subClassOf :Animal . :slime a :Covering .\n")
	for i := range 12 {
		fmt.Fprintf(&fish, ":eel%d :coveredBy :slime .\n", i)
		if i < 10 {
			accepted = append(accepted, fmt.Sprintf("accepted types eel%d Fish", i))
		}
	}
	file := zooWith(t, fish.String())
	s := serve(t, file)
	contains(t, s.text("queues/types"), "!Fish")
	decided(t, file, accepted...)
	eventually(t, "a new round", func() bool {
		if len(s.proposals("types?verdict=accepted")) > 0 {
			_, _, _ = s.send(http.MethodPost, "api/learn", "")
		}
		return len(s.proposals("types?class="+zoo+"Fish")) == 2
	})
}

func TestSuspects(t *testing.T) {
	more := ":otter a :Reptile . :egret a :Mammal ; :coveredBy :feathers ; :legs 2 ; :livesIn :lagoonAviary ; :eats :fish .\n"
	for i := range 100 {
		more += fmt.Sprintf(":crane%d a :Bird ; :coveredBy :feathers ; :legs 2 ; :livesIn :lagoonAviary ; :eats :fish .\n", i)
		more += fmt.Sprintf(":deer%d a :Mammal ; :coveredBy :fur ; :legs 4 ; :livesIn :woodland ; :eats :grass .\n", i)
	}
	file := zooWith(t, more)
	s, egret, otter := serve(t, file), key("suspects", "egret", "Mammal"), key("suspects", "otter", "Reptile")
	removeOnly := func(key ontokern.ProposalKey) {
		_, _, _ = s.send(http.MethodPost, "api/decisions", strings.Replace(choice("accepted", key), "false", "true", 1))
	}
	s.decide("accepted", egret)
	removeOnly(otter)
	contains(t, s.text("exports/removals.ofn"), "ClassAssertion(:Mammal :egret)", "ClassAssertion(:Reptile :otter)", "!Declaration")
	contains(t, s.text("exports/additions.ofn"), "ClassAssertion(:Bird :egret)")
	contains(t, run(t, "suspect", file), "read 2 decisions", "!#egret", "!#otter")

	removeOnly(egret)
	contains(t, s.text("exports/additions.ofn"), "!egret")
	contains(t, s.text("exports/removals.ofn"), "egret")

	s.decide("rejected", egret)
	contains(t, s.text("exports/removals.ofn"), "!egret")
	contains(t, run(t, "suspect", file), "!egret")
	contains(t, run(t, "suspect", file, "--decisions="), "egret", "!decisions")
}

func TestMatches(t *testing.T) {
	file, other := zooWith(t, ""), wildlifeFile(t)
	pair := func(source, target string) ontokern.ProposalKey {
		return ontokern.ProposalKey{Queue: "matches", Subject: zoo + source, Object: wildlife + target}
	}
	decided(t, file)
	path := ontokern.DecisionsPath(file)
	write(t, path, fmt.Sprintf("%sopen\tmatches\t\t\t%sPrey\t%sPrey\t%s\t1\t\t2026-01-01T00:00:00Z\n", must(os.ReadFile(path)), zoo, wildlife, string(ontokern.ExactMatch)))
	s := serve(t, file, "--match", other)
	s.decide("accepted", pair("Animal", "Animals"))
	s.decide("rejected", pair("Mammal", "Mammals"))
	if outcome := s.decide("accepted", pair("Prey", "Prey")); len(outcome.Refused) != 1 || len(outcome.Refused[0].Conflict.Decisions) != 1 {
		t.Errorf("a match that empties a class: %+v", outcome)
	}
	for line := range strings.Lines(s.text("exports/matches.sssom.tsv")) {
		if strings.Contains(line, ":Mammals") {
			contains(t, line, "\tNot\t", "ManualMappingCuration")
		} else if strings.Contains(line, "Animals") {
			contains(t, line, "!\tNot\t", "ManualMappingCuration")
		}
	}
	contains(t, s.text("exports/matches.sssom.tsv"), "Mammals", "Animals", "!Prey")
	contains(t, s.text("exports/matches.ofn"), "EquivalentClasses", "!#Mammals", "!unreviewedGuess")
	contains(t, s.text("exports/matches.rdf"), wildlife+"Animals", "!Mammals")
	contains(t, run(t, "match", file, other), "read 2 decisions", wildlife+"Animals", "!"+wildlife+"Mammals")
}

// ailments has a term for each ailment of each organ, below both. The fractured ones from the tenth organ on lack a parent.
func ailments(tb testing.TB) string {
	var text strings.Builder
	class := func(name string, parents ...string) {
		fmt.Fprintf(&text, ":%s a owl:Class ; rdfs:label %q", strings.ReplaceAll(name, " ", "_"), name)
		for _, parent := range parents {
			fmt.Fprintf(&text, " ; rdfs:subClassOf :%s", strings.ReplaceAll(parent, " ", "_"))
		}
		text.WriteString(" .\n")
	}
	for i, organ := range strings.Fields("jaw rib tail wing hoof horn beak claw skull hip knee toe") {
		class(organ+" ailment", "ailment")
		for _, kind := range strings.Fields("cyst wound swelling bruise burn ulcer tumour fracture") {
			if class(kind, "ailment"); kind == "fracture" && i >= 9 {
				class(kind+" of "+organ, organ+" ailment")
			} else {
				class(kind+" of "+organ, organ+" ailment", kind)
			}
		}
	}
	return zooWith(tb, text.String())
}

func TestParents(t *testing.T) {
	file := ailments(t)
	decided(t, file, "open parents fracture fracture_of_hip")
	s := serve(t, file, "--min-confidence", "0.1")
	s.decide("accepted", key("parents", "fracture_of_hip", "fracture"))
	s.decide("rejected", key("parents", "fracture_of_knee", "fracture"))
	if outcome := s.decide("accepted", key("parents", "fracture", "fracture_of_hip")); len(outcome.Refused) != 1 {
		t.Errorf("a cycle: %+v", outcome)
	}
	contains(t, s.text("queues/parents/dossier?subject="+zoo+"fracture_of_toe&object="+zoo+"fracture"), "toe ailment", "fracture of jaw", `"signs":[{`)
	contains(t, s.text("queues/parents/quality"), `"precision":`)
	contains(t, s.text("exports/parents.obo"), "fracture_of_hip", "is_a:", "!fracture_of_knee", "!unreviewed")

	link := func(organ string) string { return zoo + "fracture_of_" + organ + "\t" + zoo + "fracture\t" }
	contains(t, run(t, "suggest", "--parents", "--min-confidence=0.1", file), "read 2 decisions", link("toe"), "!"+link("hip"), "!"+link("knee"))
	export := write(t, filepath.Join(t.TempDir(), "additions.owl"), s.text("exports/additions.owl"))
	contains(t, run(t, "classify", file, export), link("hip")+"stated", "!"+link("knee"))
}
