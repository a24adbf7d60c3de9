package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestReviewByKeyboard(t *testing.T) {
	b, file := newBrowser(t), zooWith(t, "")
	s := serve(t, file)
	b.open(s.url)
	b.see("nav", "Types")
	b.press("2")
	b.see(".rows .current", "is a")
	filter := func(name, first string) {
		t.Helper()
		b.press("f")
		b.value("document.activeElement.select()")
		b.press(name + "\r")
		b.settle()
		b.see(".rows .current", first)
	}

	filter("fossa", "fossa is a Mammal")
	b.see(".dossier", "coveredBy value fur")
	b.press("ru")
	b.see("#said", "Undone and saved: fossa is a Mammal")
	b.press("a")
	b.see("#said", "Accepted and saved: fossa is a Mammal")

	filter("reptile", "is a Reptile")
	b.press("*")
	b.see(".actions", "Accept 2")
	b.press("a")
	b.see("#said", "Accepted and saved: 2 proposals")

	filter("bird", "is a Bird")
	skipped, rejected := b.value("document.querySelector('#row-0 b').textContent"), b.value("document.querySelector('#row-1 b').textContent")
	b.press("sr")
	b.see("#said", "Rejected and saved: "+rejected)
	b.see("#row-0", "skipped")

	s.kill()
	b.press("ka")
	b.see("#said", "Not confirmed: "+skipped)
	b.see("#row-0", "not saved")

	s = serve(t, file)
	b.open(s.url + "#/types?verdict=accepted")
	for _, row := range []string{"fossa is a Mammal", "gharial is a Reptile", "tuatara is a Reptile"} {
		b.see(".rows [data-verdict=accepted]", row)
	}
	b.see("button[value=rejected]", "Rejected1")
	b.press("7")
	b.see("main", "3 accepted types")
	b.press("\t\r")
	export := b.downloaded("additions.ttl")

	contains(t, string(must(os.ReadFile(export))), "!unreviewedGuess")
	proved := func(individual, class string) string { return zoo + individual + "\t" + zoo + class + "\tyes" }
	contains(t, run(t, "types", file), "!"+proved("fossa", "Mammal"))
	contains(t, run(t, "types", file, export), proved("fossa", "Mammal"), proved("gharial", "Reptile"), proved("tuatara", "Reptile"),
		"!"+proved(skipped, "Bird"), "!"+proved(rejected, "Bird"))
	contains(t, run(t, "suggest", file), "read 4 decisions from", zoo+skipped+"\t"+zoo+"Bird", "!"+zoo+rejected+"\t"+zoo+"Bird", "!"+zoo+"fossa\t"+zoo+"Mammal")
}

func TestLongListsGroupsAndRounds(t *testing.T) {
	var herd strings.Builder
	var rejected []string
	for i := range 250 {
		fmt.Fprintf(&herd, ":calf%d a :Animal .\n", i)
		rejected = append(rejected, fmt.Sprintf("rejected types calf%d Bird", i))
	}
	b, file := newBrowser(t), zooWith(t, herd.String())
	decided(t, file, rejected...)
	s := serve(t, file)
	b.open(s.url + "#/types?verdict=rejected")
	b.see(".current", "calf249")
	b.press("ojxx")
	b.see("#said", "Open again and saved")
	b.press("a")
	b.see("#said", "Accepted and saved: 2 proposals")
	b.await("the last row", func() bool {
		b.press(kb.End)
		return strings.HasPrefix(b.value("document.querySelector('.current').textContent"), "calf0 ")
	})
	if n := b.value("document.querySelectorAll('.rows li').length"); n != "250" {
		t.Errorf("the list has %s rows, want each of the 250 once", n)
	}
	b.press("*")
	b.see(".actions", "Accept 247")
	b.press("o")
	b.see("button[value=rejected]", "Rejected0")
	b.press("uu")
	b.see("button[value=rejected]", "Rejected249")

	// A round that ends while the curator works waits to be shown.
	b.settle()
	s.text("queues/parents")
	_, _, _ = s.send(http.MethodPost, "api/learn", "")
	b.see(".queue .primary", "Show the new round")
	b.see(".rows", "calf249")
	b.press("l")
	b.see("#row-0", "calf247")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img src=x onerror=console.error(1)><i>`
	text := strings.NewReplacer(`rdfs:label "`, `rdfs:label "`+markup).Replace(example(t, "zoo.ttl"))
	file := zooWith(t, "")
	write(t, file, text+`:otter a :Reptile . :okapi rdfs:comment "`+markup+`" ; rdfs:seeAlso <javascript:console.error(1)> .`)
	b, s := newBrowser(t), serve(t, file)
	b.open(s.url)
	for _, view := range []struct{ route, keys, selector string }{
		{"", "", ".clash"}, {"types", "a", "#said"}, {"suspects", "", ".dossier"}, {"map", "n", ".tip"},
		{"individual?iri=" + url.QueryEscape(zoo+"okapi"), "", ".facts"}, {"class?iri=" + url.QueryEscape(zoo+"Bird"), "", "h1"},
		{"query?q=" + url.QueryEscape("'"+markup+"'"), "", "mark"}, {"query", "img", ".options"}, {"export", "/okapi", ".options"},
	} {
		b.value("(document.querySelector('h1')?.remove(), location.hash = '#/" + view.route + "')")
		b.settle()
		b.press(view.keys)
		b.see(view.selector, markup)
		if found := b.value(`document.querySelectorAll('i, img:not(.brand img), a:not([href^="#/"])').length`); found != "0" {
			t.Errorf("%s: %s elements came from the ontology", view.route, found)
		}
	}
	b.see("#title", markup)
	// The policy stands behind the code.
	refused := `(() => { try { document.createElement('p').innerHTML = '<i>' } catch (e) { return e.name } })()`
	b.expect.Store(true)
	if got := b.value(refused); got != "TypeError" {
		t.Errorf("the browser takes a string as markup: %s", got)
	}
}

func TestExploreByKeyboardWithAToken(t *testing.T) {
	t.Setenv("ONTOKERN_TOKEN", "sesame")
	b, s := newBrowser(t), serve(t, zooWith(t, ""))
	b.open(s.url)
	b.see("#fault", "needs its token")
	b.open(s.printed)
	b.see("h1", "Zoo")
	contains(t, b.value("location.href"), "!sesame")

	b.press("/snow leo\r")
	b.see("h1", "snow leopard")
	b.do(chromedp.Focus("summary"))
	b.press("\r")
	b.see(".axioms", "'snow leopard' Type Mammal")

	b.press("5")
	b.see("h1", "Who is in a class?")
	for _, step := range [][2]string{{"liv", "livesIn"}, {"\tva", "value"}, {"\tlagoon", "'lagoon aviary'"}} {
		b.press(step[0])
		b.await(step[1], func() bool { return b.value("document.querySelector('.ask .options code')?.textContent") == step[1] })
	}
	b.press(kb.ArrowDown + "\r")
	b.await("the name", func() bool { return b.value("expression.value") == "livesIn value 'lagoon aviary' " })
	b.press("\r")
	b.see(".card summary", "shoebill")

	b.press(kb.Escape + kb.Escape + "6")
	b.see(".legend", "Mammal")
	b.press("+n")
	name := b.value("document.querySelector('.tip strong').textContent")
	b.press("\r")
	b.see("h1", name)
}
