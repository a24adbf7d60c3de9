package load_test

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/testenv"
)

const samples = "../syntax/testdata/"

// shop gives the syntax of each file of one small ontology, and the line of its SubClassOf axiom.
var shop = map[string]struct {
	syntax string
	line   int32
}{
	"ttl": {"Turtle", 9}, "trig": {"TriG", 6}, "nt": {"N-Triples", 5}, "nq": {"N-Quads", 5}, "rdf": {"RDF/XML", 7},
	"owx": {"OWL/XML", 5}, "ofn": {"functional syntax", 4}, "omn": {"Manchester syntax", 5}, "obo": {"OBO", 12},
	"jsonld": {"JSON-LD", 10}, "json": {"OBO Graphs JSON", 4},
}

func TestContentDecidesTheSyntax(t *testing.T) {
	want := logical(open(t, offline, samples+"shop.ofn"))
	for extension, sample := range shop {
		text := unpacked(t, samples+"shop."+extension)
		for _, text := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.TrimSpace(text)} {
			o := open(t, offline, filepath.Join(files(t, "any.owl", text), "any.owl"))
			same(t, extension, logical(o), want)
			d, subClass := o.Documents[0], o.Axioms[len(o.Axioms)-1]
			if d.Syntax != sample.syntax || d.IRI != owl.OBO+"shop.owl" || subClass.Origin.Line != sample.line || o.Label(owl.OBO+"SH_2") != "saddle" || o.Unread != nil {
				t.Errorf("%s: read as %s, named %s, with the axiom on line %d and unread %v", extension, d.Syntax, d.IRI, subClass.Origin.Line, o.Unread)
			}
		}
	}
}

func TestEveryConstructInManchester(t *testing.T) {
	got, want := open(t, offline, samples+"all.omn"), open(t, offline, samples+"all.ofn")
	same(t, "axioms", logical(got), logical(want))
	same(t, "annotations", texts(notes(got)), texts(notes(want)))
}

func write(tb testing.TB, format export.Format, o *owl.Ontology) string {
	tb.Helper()
	var out bytes.Buffer
	if err := export.Write(&out, format, slices.Concat(o.Schema, statements(o), notes(o)), o); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

var writable = map[string]export.Format{"ttl": export.Turtle, "rdf": export.RDFXML, "ofn": export.Functional}

func roundTrip(t *testing.T, path string, o *owl.Ontology) {
	t.Helper()
	for extension, format := range writable {
		back := parse(t, write(t, format, o))
		same(t, path+" as "+extension, logical(back), logical(o))
		same(t, path+"'s annotations as "+extension, texts(notes(back)), texts(notes(o)))
		if back.Unread != nil || back.Warnings != nil {
			t.Errorf("%s as %s: unread %v, warnings %v", path, extension, back.Unread, back.Warnings)
		}
	}
}

func TestEveryConstructIsWrittenAndReadBack(t *testing.T) {
	roundTrip(t, "all.ofn", open(t, offline, samples+"all.ofn"))
}

func TestFiveSyntaxesAgree(t *testing.T) {
	paths := glob(t, "suites/syntaxes/*.ofn")
	for _, path := range paths {
		want := open(t, offline, path)
		for _, extension := range []string{"omn", "owl", "owx", "ttl"} {
			other := strings.TrimSuffix(path, "ofn") + extension
			o := open(t, offline, other)
			if same(t, other, logical(o), logical(want)); o.Unread != nil {
				t.Errorf("%s: unread %v", other, o.Unread)
			}
		}
		roundTrip(t, path, want)
	}
	if len(paths) != 111 {
		t.Errorf("%d ontologies, want 111", len(paths))
	}
}

func TestConformanceFilesAreReadWhole(t *testing.T) {
	for _, path := range glob(t, "suites/owl2/*/premise.*") {
		premise := open(t, load.Options{}, path)
		unread := premise.Unread
		conclusions, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*conclusion.*"))
		for _, conclusion := range conclusions {
			unread = append(unread, open(t, load.Options{Declarations: premise}, conclusion).Unread...)
		}
		if unread != nil {
			t.Errorf("%s: unread %v", path, unread)
		}
	}
}

func TestRealOntologiesOpen(t *testing.T) {
	// aifb has owl:Datatype and monetary has owl:disjointObjectProperties, neither of which is OWL.
	unread := map[string]int{"aifb.ttl.gz": 1, "monetary.owl.gz": 1}
	for _, path := range glob(t, "abox/*/*.owl", "abox/*/*.owl.gz", "abox/*/*.ttl.gz", "similarity/*.obo.gz", "mapping/*/*.owl", "suites/obo/*.obo") {
		o := open(t, load.Options{}, path)
		if o.Classes.Len()+o.ObjectProperties.Len() == 0 || len(o.Unread) != unread[filepath.Base(path)] {
			t.Errorf("%s: %d classes, unread %v", path, o.Classes.Len(), o.Unread)
		}
		if filepath.Base(path) == "go-basic.obo.gz" {
			if live := len(slices.DeleteFunc(slices.Collect(o.Entities(owl.ClassKind)), o.Obsolete)); live != 44_733 {
				t.Errorf("GO has %d live terms", live)
			}
		}
	}
}

func TestPeersReadWhatIsWritten(t *testing.T) {
	o := open(t, offline, samples+"all.ofn")
	guess := export.Guess(owl.ClassAssertion{Class: owl.Class("http://example.org/all#B"), Individual: "http://example.org/all#c"}, 0.875, `=1+1 & "x" <b>`)
	b := &owl.Builder{Documents: o.Documents}
	for _, s := range append(statements(o), guess) {
		b.Add(s)
	}
	o = b.Build()
	dir := files(t, "out.ttl", write(t, export.Turtle, o), "out.rdf", write(t, export.RDFXML, o), "out.ofn", write(t, export.Functional, o))
	t.Run("rapper", func(t *testing.T) {
		for extension, syntax := range map[string]string{"ttl": "turtle", "rdf": "rdfxml"} {
			triples, err := exec.Command(testenv.Peer(t, "rapper"), "-q", "-i", syntax, filepath.Join(dir, "out."+extension)).Output()
			if err != nil {
				t.Fatalf("%s: %v", syntax, err)
			}
			same(t, syntax, logical(parse(t, string(triples))), logical(o))
		}
	})
	t.Run("OWLAPI", func(t *testing.T) {
		paths := testenv.Glob(t, dir, "*")
		for i, text := range owlapi(t, "axioms", paths...) {
			// OWLAPI writes a double in its own way.
			same(t, paths[i], logical(parse(t, strings.ReplaceAll(text, `"5.0"`, `"5"`))), logical(o))
		}
	})
}

func TestAxiomsAreThoseOfOWLAPI(t *testing.T) {
	so := filepath.Join(files(t, "so.obo", unpacked(t, testenv.Data(t, "similarity/so.obo.gz"))), "so.obo")
	paths := append(glob(t, "suites/obo/*.obo", "abox/wine/wine.owl", "abox/pizza/pizza.owl", "abox/travel/travel.owl", "abox/mdm/mdm.owl"), so)
	for i, text := range owlapi(t, "axioms", paths...) {
		same(t, paths[i], logical(open(t, offline, paths[i])), logical(parse(t, text)))
	}
}
