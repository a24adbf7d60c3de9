package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/testenv"
)

const wildlife = "http://example.org/wildlife#"

func wildlifeFile(tb testing.TB) string {
	return filepath.Join(testenv.Root(tb), "examples", "wildlife.ttl")
}

// decide presses a key, and waits until the page has taken the outcome in.
func (b *browser) decide(keys, said string) {
	b.t.Helper()
	b.value("said.textContent = ''")
	b.press(keys)
	b.see("#said", said)
	b.await("/saving/.test(document.querySelector('.rows')?.textContent)", "false")
	b.settle()
}

func (b *browser) filter(text, first string) {
	b.t.Helper()
	b.press("f")
	b.value("document.activeElement.select()")
	b.press(text + enter)
	b.await("new URLSearchParams(location.hash.split('?')[1]).get('text')", text)
	b.see(".rows .current", first)
	b.settle()
}

// restart stops a server, and starts another at the same address.
func (s *server) restart() *server {
	s.kill()
	return serve(s.tb, append(s.arguments, "--listen", must(url.Parse(s.url)).Host)...)
}

func reviewByKeyboard(t *testing.T, b *browser) {
	file := zooWith(t, "")
	s := serve(t, file)
	b.open(s.url)
	b.see("nav", "Types")
	b.press("2")
	b.see(".rows .current", "is a")

	b.filter("fossa ", "fossa is a Mammal")
	b.see(".signs", "are Mammal")
	b.decide("ru", "Undone and saved: fossa is a Mammal")
	b.decide("a", "Accepted and saved: fossa is a Mammal")

	b.filter("reptile", "is a Reptile")
	b.press("*")
	b.see(".actions", "Accept 2")
	b.decide("a", "Accepted and saved: 2 proposals")

	b.filter("bird", "is a Bird")
	skipped, rejected := b.value("document.querySelector('#row-0 b').textContent"), b.value("document.querySelector('#row-1 b').textContent")
	b.decide("sr", "Rejected and saved: "+rejected)
	b.see("#row-0", "skipped")

	s.kill()
	b.press("ka")
	b.see("#said", "Not confirmed")
	b.see("#row-0", "not confirmed")
	contains(t, b.value("document.body.innerText"), "!Not saved")

	s = serve(t, file)
	b.open(s.url + "#/types?verdict=accepted")
	for _, row := range []string{"fossa is a Mammal", "gharial is a Reptile", "tuatara is a Reptile"} {
		b.see(".rows [data-verdict=accepted]", row)
	}
	b.see("button[value=rejected]", "Rejected1")
	b.click("nav a", "Export", 1)
	b.see("main", "3 accepted types")
	b.click("main button", "Turtle", 1)
	export := b.downloaded("additions.ttl")

	contains(t, string(must(os.ReadFile(export))), "!unreviewedGuess")
	proved := func(individual, class string) string { return zoo + individual + "\t" + zoo + class + "\tyes" }
	contains(t, run(t, "types", file), "!"+proved("fossa", "Mammal"))
	contains(t, run(t, "types", file, export), proved("fossa", "Mammal"), proved("gharial", "Reptile"), proved("tuatara", "Reptile"),
		"!"+proved(skipped, "Bird"), "!"+proved(rejected, "Bird"))
	contains(t, run(t, "suggest", file), "read 4 decisions from", zoo+skipped+"\t"+zoo+"Bird", "!"+zoo+rejected+"\t"+zoo+"Bird", "!"+zoo+"fossa\t"+zoo+"Mammal")
}

func tabsFollowEachOther(t *testing.T, b *browser) {
	s := serve(t, zooWith(t, ""))
	address := s.url + "#/types?text=okapi+mammal"
	b.open(address)
	b.see(".current", "okapi")
	otherTab := b.newTab(address)
	b.see(".current", "okapi")
	b.decide("a", "Accepted and saved")
	otherTab()
	b.see(".current[data-verdict=accepted]", "okapi")
	b.decide("r", "Rejected and saved")
	b.decide("u", "Undone and saved")
	b.see(".current[data-verdict=accepted]", "okapi")

	// The other tab's undo is about a decision that has been replaced since.
	otherTab()
	b.decide("u", "Refused")
	b.see(".callout", "has changed since")
	contains(t, s.text("exports/additions.ofn"), "okapi")
}

// withSuspect starts the decisions with an open row: the lion is no Mammal, but something else.
func withSuspect(t *testing.T, instead string) string {
	file := zooWith(t, "")
	write(t, ontokern.DecisionsPath(file), "# ontokern decisions, version 1\n"+
		strings.Join([]string{"open", "suspects", "", "", zoo + "lion", zoo + "Mammal", zoo + instead, "0.9", "odd", "2026-01-01T00:00:00Z\n"}, "\t"))
	return file
}

func undoRestoresTheWholeDecision(t *testing.T, b *browser) {
	s := serve(t, withSuspect(t, "Bird"), "--match", wildlifeFile(t))
	b.open(s.url + "#/suspects?text=lion")
	b.see(".current", "lion is not a Mammal but a Bird")
	b.decide("a", "Accepted and saved")
	s = s.restart()
	s.text("queues/suspects")
	b.reload()
	b.see(".current[data-verdict=accepted]", "but a Bird")
	b.decide("d", "Accepted and saved")
	contains(t, s.text("exports/additions.ofn"), "!lion")

	// What is accepted again is what the row shows.
	b.decide("a", "Accepted and saved: lion is not a Mammal.")
	contains(t, s.text("exports/additions.ofn"), "!lion")
	b.decide("u", "Undone and saved: lion is not a Mammal but a Bird")
	contains(t, s.text("exports/additions.ofn"), ":Bird :lion")

	b.open(s.url + "#/matches?text=plant")
	b.see(".current", "Plant matches")
	b.press("pp")
	b.see(".verdict", "is narrower than")
	b.decide("a", "Accepted and saved: Plant is narrower than")
	b.decide("r", "Rejected and saved")
	b.decide("u", "Undone and saved: Plant is narrower than")
	contains(t, s.text("exports/matches.sssom.tsv"), "skos:broadMatch", "mapping_date", "!\t0.9")
}

func oneRowForOneClick(t *testing.T, b *browser) {
	s := serve(t, withSuspect(t, "Plant"))
	b.open(s.url + "#/types")
	b.settle()
	b.click(".actions button", "Accept", 2)
	b.see("#said", "Accepted and saved")
	b.settle()
	if rows := s.proposals("types?verdict=accepted"); len(rows) != 1 {
		t.Errorf("a double click accepted %d rows", len(rows))
	}

	// A lion eats, so it is an animal and no plant.
	b.open(s.url + "#/suspects")
	b.see(".current", "lion is not a Mammal but a Plant")
	b.decide("a", "Refused")
	b.see(".callout", "Only remove")
	b.see(".current", "lion")
	b.click(".actions button", "Only remove", 1)
	b.see("#said", "Accepted and saved: lion is not a Mammal.")
}

func countsAreThoseOfTheLists(t *testing.T, b *browser) {
	file := zooWith(t, ":a1 a owl:NamedIndividual . :a2 a owl:NamedIndividual .")
	decided(t, file, "open types a1 Animal", "open types a2 Mammal")
	s := serve(t, file)
	b.open(s.url + "#/types")
	b.see("select option", "Animal (")
	n := b.value(`[...document.querySelector('select').options].find(o => o.text.startsWith('Animal')).text.match(/\d+/)[0]`)
	b.choose("select", "Animal")
	b.await("document.querySelector('button[value=open]').textContent", "Open"+n)
	b.settle()
	b.press("*") // the menu has the focus
	b.see(".actions", "Accept "+n+" ")
	b.decide("a", "Accepted and saved: "+n+" proposals")
	b.click("button[value=open]", "Open", 1)
	b.see(".empty", "No row")
	b.click("button", "Undo", 1)
	b.see("#said", "Undone and saved: "+n+" proposals")
	b.await("document.querySelectorAll('.rows li').length", n)
}

func rivalMatches(t *testing.T, b *browser) {
	folder := t.TempDir()
	head := "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
	twins := write(t, filepath.Join(folder, "twins.ttl"), head+`<http://t/1> a owl:Class ; rdfs:label "Aviary" . <http://t/2> a owl:Class ; rdfs:label "Aviary" .
		<http://t/3> a owl:Class ; rdfs:label "Paddock" . <http://t/4> a owl:Class ; rdfs:label "Ticket office" .`)
	file := zooWith(t, "")
	s := serve(t, file, "--match", twins, "--min-confidence", "0.01")
	b.open(s.url + "#/matches?text=aviary")
	b.see("#row-0", "first choice")
	b.see("#row-1[data-rival=runner-up]", "Aviary matches Aviary")
	b.settle()
	b.press("*")
	b.see(".actions", "Accept 2")
	b.decide("a", "Refused")
	b.see("#row-1.current", "refused")
	b.click("button", "second exact match", 1)
	b.see("#row-1[data-verdict=accepted]", "Aviary")

	b.click("a", "Unmatched terms", 1)
	b.click(".pairs a", "Ticket office", 1)
	b.see(".tag", "class of twins.ttl")

	// The decisions about one mapping are not those of another.
	s.kill()
	s = serve(t, file, "--match", wildlifeFile(t))
	s.text("queues/matches")
	contains(t, s.text("queues/matches?verdict=stale")+s.text("queues/matches?verdict=accepted"), "!Aviary")
	contains(t, serve(t, file, "--match", twins).text("queues/matches?verdict=accepted"), `"total":2`)
}

func ownStatements(t *testing.T, b *browser) {
	s := serve(t, zooWith(t, ""), "--match", wildlifeFile(t))
	b.open(s.url + "#/individual?iri=" + url.QueryEscape(zoo+"okapi"))
	b.click("a", "Add a type", 1)
	b.await("document.activeElement.id", "object")
	b.press("preda" + enter)
	b.await("document.activeElement.textContent", "Add")
	b.decide(enter, "Accepted and saved: okapi is a Predator")

	b.open(s.url + "#/add?queue=matches")
	b.await("document.activeElement.id", "subject")
	b.press("Aviary" + tab + "Paddocks" + tab)
	b.choose("select[aria-label=Predicate]", "is related to")
	b.click("button", "Add", 1)
	b.see("#said", "Aviary is related to Paddocks")
	contains(t, s.text("exports/additions.ofn")+s.text("exports/matches.sssom.tsv"), "ClassAssertion(:Predator :okapi)", "relatedMatch")

	b.press(escape + "/sauropsida" + enter)
	b.see("h1", "Sauropsida")
	b.see(".guesses", "Reptile")
}

func longListsAndRounds(t *testing.T, b *browser) {
	var herd strings.Builder
	var reopened []string
	for i := range 250 {
		fmt.Fprintf(&herd, ":calf_%03d a :Animal .\n", i)
		reopened = append(reopened, fmt.Sprintf("open types calf_%03d Bird", i))
	}
	file := zooWith(t, herd.String())
	decided(t, file, reopened...)
	s := serve(t, file)
	b.open(s.url + "#/types?text=calf+bird&order=name")
	b.see(".current", "calf_000")
	b.settle()
	b.press(end + "kk")
	b.see(".pager", "201 to 250 of 250")
	b.see(".current", "calf_247")
	b.decide("r", "Rejected and saved")
	b.see(".current", "calf_248")
	b.see(".queue button", "Learn from 1 new decision")
	b.decide("u", "Undone and saved")
	b.see(".queue button", "Learn again")
	b.decide("r", "Rejected and saved")

	// The cursor stays on its row through a round and a reload.
	b.press("l")
	b.see(".pager", "of 249")
	b.see(".current", "calf_248")
	b.reload()
	b.see(".current", "calf_248")
	b.decide("u", "Undone and saved")
	b.see(".current[data-verdict=open]", "calf_247")

	// A round that ends while the curator works waits to be shown.
	b.press("j")
	b.see(".current", "calf_248")
	_, _, _ = s.send("POST", "api/learn?queue=types", "")
	b.see(".queue .primary", "Show the new round")
	b.filter("calf 007", "calf_007")
}

func aRequestReachesTheFile(t *testing.T, b *browser) {
	old := example(t, "lesions.obo")
	file := write(t, filepath.Join(t.TempDir(), "lesions.obo"), old)
	s := serve(t, file)
	s.text("queues/parents")
	b.open(s.url + "#/parents")
	b.click("a", "Place a new term", 1)
	b.await("document.activeElement.id", "name")
	b.press("open fracture of wing" + tab + "LESION:0101" + enter)
	b.see("li label", "fracture of wing")
	b.save("request")
	b.click("button", "Add the term", 1)
	b.see("#said", "Accepted and saved: open fracture of wing")
	b.open(s.url + "#/parents?verdict=accepted")
	b.see(".current", "open fracture of wing")
	b.press("l")
	b.settle()

	b.open(s.url + "#/export")
	b.click("button", "Show the patch", 1)
	b.see(".patch", "+id: LESION:0101")
	b.save("patch")
	if status, _, _ := s.send(http.MethodPost, "api/apply", `{"digest": "another"}`); status != http.StatusConflict || string(must(os.ReadFile(file))) != old {
		t.Errorf("a patch that was not shown gives %d", status)
	}
	b.click("button", "Apply to 1 file", 1)
	b.see(".note", "Changed")
	contains(t, string(must(os.ReadFile(file))), old+"\n[Term]\nid: LESION:0101\nname: open fracture of wing\nis_a: LESION:0026 ! fracture of wing\n")
	b.click("button", "Show the patch", 1)
	b.see(".note", "The files have all")
	contains(t, serve(t, file).text("exports/additions.ofn"), "!0101")
}
