package web_test

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
)

// unnamed finds the controls that a screen reader could not name.
const unnamed = `[...document.querySelectorAll('a, button, input, select, canvas, [role=listbox]')]
	.filter(e => !e.textContent.trim() && !e.ariaLabel && !e.labels?.length).map(e => e.outerHTML)`

func page(kind, name string) string { return kind + "?iri=" + url.QueryEscape(zoo+name) }

// everyView checks that each view loads, fits a narrow window without scrolling sideways, and names its controls.
func everyView(t *testing.T, b *browser) {
	file := zooWith(t, `:otter a :Reptile . :zebra :eats :mice . :Herbivore <http://www.w3.org/2004/02/skos/core#definition> "Eats plants alone." .`)
	decided(t, file, "accepted types okapi Mammal", "rejected types okapi Bird", "accepted types dodo Bird")
	s := serve(t, file, "--min-confidence", "0.3", "--match", wildlifeFile(t))
	for _, view := range []struct{ name, route, keys, selector, text string }{
		{"overview", "", "", "main", "should be right"},
		{"types", "types", "", ".dossier", "Stated about"},
		{"refused", "types?verdict=rejected", "a", ".callout", "It contradicts an earlier decision."},
		{"stale", "types?verdict=stale", "", ".callout", "gone from the ontology"},
		{"suspects", "suspects?text=otter", "", ".dossier", "In a clash"},
		{"matches", "matches?text=animal", "", ".dossier", "subclasses"},
		{"add", "add", "", "form", "Individual"},
		{"individual", page("individual", "fur"), "", "dt", "← coveredBy"},
		{"class", page("class", "Herbivore"), "", ".definition", "Eats plants alone."},
		{"branch", page("class", "Animal"), "", ".guesses", "gharial is a Reptile"},
		{"query", "query?q=Bird+and+Predator", "", ".guesses", "shoebill"},
		{"fault", "query?q=eats+smoe+Plant", "", "mark", "smoe"},
		{"map", "map", "n", ".legend", "Mammal"},
		{"export", "export", "", "main", "1 accepted type"},
		{"search", "", "/aviary", ".options", "lagoon aviary"},
		{"keys", "", "?", "dialog[open]", "Undo"},
	} {
		b.open(s.url + "#/" + view.route)
		b.settle()
		b.press(view.keys)
		b.see(view.selector, view.text)
		if found := b.value(unnamed); found != "" {
			t.Errorf("%s: no name for %s", view.name, found)
		}
		for _, width := range []int{500, 1280} {
			b.resize(width, 900)
			b.await("[document.body, document.querySelector('main')].some(e => e.scrollWidth > innerWidth)", "false")
			b.save(fmt.Sprintf("%s-%d", view.name, width))
		}
	}
}

func withoutIndividuals(t *testing.T, b *browser) {
	s := serve(t, write(t, filepath.Join(t.TempDir(), "lesions.obo"), example(t, "lesions.obo")), "--min-confidence", "0.1")
	b.open(s.url)
	b.see("main", "consistent")
	contains(t, b.value("document.body.innerText"), "Suggested parents", "!Suspect", "!Types")
	b.press("2")
	b.see(".rows", "abscess of jaw")
	b.settle()
	b.press("bfracture of wing" + enter)
	b.await("document.querySelector('.rows').textContent.includes('abscess of jaw')", "false")
	b.see(".current", "fracture of wing LESION:0026")
	b.save("parents")
	b.filter("lesion:0026", "fracture of wing")
	b.press("/LESION:0026" + enter)
	b.see("h1", "fracture of wing LESION:0026")
}

func markupStaysText(t *testing.T, b *browser) {
	const markup = `<img src=x onerror=reportError(1)><u>`
	file := zooWith(t, "")
	write(t, file, strings.ReplaceAll(example(t, "zoo.ttl"), `rdfs:label "`, `rdfs:label "`+markup)+
		`:otter a :Reptile . :okapi rdfs:comment "`+markup+`" ; rdfs:seeAlso <javascript:reportError(1)> .`)
	s := serve(t, file)
	for _, view := range []struct{ route, keys, selector string }{
		{"", "", ".clash"}, {"types", "a", "#said"}, {"suspects", "", ".dossier"}, {"map", "n", ".tip"},
		{page("individual", "okapi"), "", ".facts"}, {page("class", "Bird"), "", "h1"},
		{"query?q=" + url.QueryEscape("'"+markup+"'"), "", "mark"}, {"query", "img", ".options"}, {"export", "/okapi", ".options"},
	} {
		b.open(s.url + "#/" + view.route)
		b.settle()
		b.press(view.keys)
		b.see(view.selector, markup)
		if found := b.value(`document.querySelectorAll('u, img:not(.brand img), a:not([href^="#/"])').length`); found != "0" {
			t.Errorf("%s: %s elements came from the ontology", view.route, found)
		}
	}
	b.see("#title", markup)
	// The policy stands behind the code, in the browsers that have trusted types.
	refused := `(() => { window.faults.push = () => {}; try { document.createElement('p').innerHTML = '<i>' } catch (e) { return e.name } })()`
	if b.name == "chromium" && b.value(refused) != "TypeError" {
		t.Error("the browser takes a string as markup")
	}
}

func exploreWithAToken(t *testing.T, b *browser) {
	t.Setenv("ONTOKERN_TOKEN", "sesame")
	s := serve(t, zooWith(t, ""))
	b.open(s.url)
	b.see("#fault", "needs its token")
	b.open(s.printed)
	b.see("h1", "Zoo")
	contains(t, b.value("location.href"), "!sesame")
	b.newTab(s.url + "#/" + page("individual", "lion"))
	b.see("h1", "lion")
}

func backAndReload(t *testing.T, b *browser) {
	var herd strings.Builder
	for i := range 200 {
		fmt.Fprintf(&herd, ":calf%03d a :Mammal .\n", i)
	}
	s := serve(t, zooWith(t, herd.String()))
	b.resize(700, 600)
	b.open(s.url + "#/" + page("class", "Mammal"))
	b.settle()
	b.click("summary .tag", "stated", 1)
	b.see(".inside", "Mammal SubClassOf Animal")
	b.click("button", "Show more", 1)
	b.see(".values", "calf110")
	b.click(".values a", "calf110", 0)
	b.value("new Promise(requestAnimationFrame)")
	scroll := b.value("Math.round(view.scrollTop)")
	b.click(".values a", "calf110", 1)
	b.see("h1", "calf110")
	for _, comeBack := range []func(){b.back, b.reload} {
		comeBack()
		b.see(".values", "calf110")
		b.see(".inside", "Mammal SubClassOf Animal")
		b.await("view.scrollTop > 0 && Math.abs(view.scrollTop - "+scroll+") < 3", "true")
	}

	b.open(s.url + "#/query?q=Bird")
	b.see(".card summary", "eagle")
	b.press(" and Predator" + enter)
	b.await("location.hash.endsWith('Predator')", "true")
	b.back()
	b.await("expression.value", "Bird")
}

func completion(t *testing.T, b *browser) {
	s := serve(t, zooWith(t, ""))
	b.open(s.url + "#/query")
	b.see("h1", "Who is in a class?")
	for _, step := range [][2]string{
		{"liv" + tab, "livesIn "}, // at once, before any list is there
		{"va" + tab, "livesIn value "},
		{"lagoon" + tab, "livesIn value 'lagoon aviary' "},
		{"and Birxx" + left + left + tab, "livesIn value 'lagoon aviary' and Bird "}, // in the middle of a word
	} {
		b.press(step[0])
		b.await("expression.value", step[1])
	}
	b.press(tab)
	b.await("document.activeElement.textContent", "Ask")
	b.press(enter)
	b.see(".card summary", "shoebill")
}

func theMap(t *testing.T, b *browser) {
	s := serve(t, zooWith(t, ""))
	b.open(s.url + "#/map")
	b.see(".legend", "Mammal")
	b.settle()
	b.press("fsnow leo" + enter)
	b.see(".tip", "snow leopard")
	b.press("+++")
	b.await("location.hash.includes('Leopard') && view.querySelector('.tip').textContent.includes('snow leopard')", "true")
	b.press("n")
	b.await("location.hash.includes('Leopard')", "false")
	b.await("view.querySelector('.tip').textContent.includes('snow leopard')", "false")
	const tip = "(t => t.textContent + t.style.left + t.style.top)(document.querySelector('.tip') ?? view)"
	before := b.value(tip)
	b.press(enter)
	b.see("main", "Show on the map")
	b.back()
	b.await(tip, before)
}

func clashesAndEmptyClasses(t *testing.T, b *browser) {
	s := serve(t, zooWith(t, ":otter a :Reptile . :Griffin rdfs:subClassOf :Bird , :Mammal . :Hatchling rdfs:subClassOf :Griffin ."))
	b.open(s.url)
	b.see("main", "inconsistent")
	b.see("summary", "Griffin can have no member")
	b.see(".card > .values", "Hatchling")
	b.settle()
	b.click(".clash a", "otter", 1)
	b.see("h1", "otter")
	b.settle()
	b.click(".clash a", "Clash 1", 1)
	b.see("h1", "Clashes")
	b.see(".clash", "otter Type Reptile")
}
