package web_test

import (
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ontokern/ontokern/internal/testenv"
)

var screenshots = flag.String("screenshots", "", "save every view, wide and narrow, light and dark, in this `folder`")

// unnamed finds the controls that a screen reader could not name.
const unnamed = `[...document.querySelectorAll('a, button, input, select, canvas, [role=listbox]')]
	.filter(e => !e.textContent.trim() && !e.ariaLabel && !e.labels?.length).map(e => e.outerHTML)`

// TestEveryView checks that each view loads, fits a phone without scrolling sideways, and names its controls.
func TestEveryView(t *testing.T) {
	b, file := newBrowser(t), zooWith(t, ":otter a :Reptile . :zebra :eats :mice .")
	decided(t, file, "accepted types okapi Mammal", "rejected types okapi Bird", "accepted types dodo Bird")
	s := serve(t, file, "--min-confidence", "0.3", "--match", filepath.Join(testenv.Root(t), "examples", "wildlife.ttl"))
	for _, view := range []struct{ name, route, keys, selector, text string }{
		{"overview", "", "", ".clash", "DisjointClasses"},
		{"types", "types", "", ".dossier", "Nearest proved examples"},
		{"refused", "types?verdict=rejected", "a", ".callout", "It contradicts an earlier decision."},
		{"stale", "types?verdict=stale", "", ".callout", "gone from the ontology"},
		{"parents", "parents", "", "h1", "Suggested parents"},
		{"suspects", "suspects", "", ".dossier", "In a clash"},
		{"matches", "matches", "j", ".dossier", "subclasses"},
		{"individual", "individual?iri=" + url.QueryEscape(zoo+"fossa"), "", "details", "Predator"},
		{"class", "class?iri=" + url.QueryEscape(zoo+"Herbivore"), "", ".values", "giraffe"},
		{"query", "query?q=Bird+and+Predator", "", ".guesses", "shoebill"},
		{"completion", "query", "Bird and liv" + kb.ArrowDown, ".options", "livesIn"},
		{"fault", "query?q=Bird+and+eats+some+Pray", "", "mark", "Pray"},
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
		for _, size := range [][2]int64{{375, 800}, {1280, 760}} {
			b.do(chromedp.EmulateViewport(size[0], size[1]))
			if b.value("[document.body, document.querySelector('main')].some(e => e.scrollWidth > innerWidth)") == "true" {
				t.Errorf("%s is wider than %d pixels", view.name, size[0])
			}
			b.save(fmt.Sprintf("%s-%d", view.name, size[0]))
		}
	}
}

func (b *browser) save(name string) {
	if *screenshots == "" {
		return
	}
	for _, scheme := range []string{"dark", "light"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}))
		picture := must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))
		if err := os.WriteFile(filepath.Join(*screenshots, name+"-"+scheme+".png"), picture, 0o666); err != nil {
			b.t.Fatal(err)
		}
	}
}

func TestAnOntologyWithoutIndividuals(t *testing.T) {
	b, s := newBrowser(t), serve(t, write(t, filepath.Join(t.TempDir(), "signs.obo"), example(t, "signs.obo")))
	b.open(s.url)
	b.see(".tree", "digestive sign")
	b.settle()
	contains(t, b.value("document.body.innerText"), "Suggested parents", "cannot be measured", "!Suspect", "!Types")
	b.save("classes-overview")
	b.press("5")
	b.see("main", "0 accepted parents")
	b.press("4")
	b.see(".legend", "digestive sign")
	b.press("/SIGN:0005\r")
	b.see("h1", "bloating")
	b.see(".pairs", "diarrhoea")
}
