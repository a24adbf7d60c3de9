package load_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
)

func fault(tb testing.TB, r io.Reader) error {
	_, err := load.Reader(tb.Context(), "f", r, offline)
	return err
}

const rdfRoot = `<rdf:RDF xmlns:rdf="` + owl.RDF + `" xmlns="x:/">`

func TestFaultsHaveAPlaceAndACause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "f: the file is empty",
		"<!DOCTYPE html>\n<html><p>":          "f:2:1: this is a web page",
		"gene\tterm\n":                        "f:1:1: expected a subject",
		"@\x00p\x00":                          "not text in UTF-8",
		prefixes + "\n:é :p ex:b .":           `f:2:7: the prefix "ex:" is not declared`,
		prefixes + "\n:a :p :b\n:c :p :d .":   `f:3:1: expected "."`,
		rdfRoot + "\n<A>\n</B>":               "f:3:1: expected </A>",
		rdfRoot + "\n<A p='a & b'/>":          `f:2:9: a bare "&"`,
		"Ontology(\nSubClassOf(<a:A>))":       "f:2:1: SubClassOf lacks a class expression",
		"Ontology(\nSubclassOf(<a:A> <a:B>))": "f:2:1: expected an axiom",
		"Prefix: : <a:>\nClass: A\n  SubClassOf: B and\nClass: B":                              "f:4:1: expected a class expression",
		oboHeader + "[Term]\nid: X:1\ndef: no quotes":                                          "f:5:6: expected text between two quotes",
		oboHeader + "[Term]\nid: X:1\nname: a\n\nid: X:2":                                      "f:7:4: a second id",
		"{\"graphs\": [{\n\"nodes\": [{\"id\": \"X:1\"},\n {\"id\": oops}]}]}":                 "f:3:9: invalid character",
		`{"name": "plain JSON"}`:                                                               "@context",
		"<Ontology xmlns='" + owl.OWL + "'>\n<SubClassOf>\n<Datatype IRI='a:A'/></SubClassOf>": "f:3: expected a class expression",
		`<?xml version="1.0" encoding="klingon"?><a/>`:                                         `unknown encoding "klingon"`,
	} {
		refused(t, fault(t, strings.NewReader(text)), want)
	}
}

func gzipped(text string) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.Bytes()
}

func zstandard(text string) []byte {
	w, _ := zstd.NewWriter(nil)
	return w.EncodeAll([]byte(text), nil)
}

func TestACutOffFileIsAnError(t *testing.T) {
	whole := map[string]string{}
	for _, extension := range []string{"rdf", "owx", "ofn", "json", "jsonld"} {
		whole[extension] = strings.TrimSpace(unpacked(t, samples+"shop."+extension))
	}
	// The other syntaxes have no closing mark, so they can show only a cut within a statement.
	whole["ttl"] = "<a:a> <a:p> \"\"\"x\ny\"\"\"@en , ( <a:b> [ <a:q> true ] ) ; a <a:A> ."
	whole["gzip"], whole["zstd"] = string(gzipped(unpacked(t, samples+"shop.obo"))), string(zstandard(unpacked(t, samples+"shop.nt")))
	bzipped, err := os.ReadFile("testdata/shop.nt.bz2")
	if whole["bzip2"] = string(bzipped); err != nil {
		t.Fatal(err)
	}
	for name, text := range whole {
		if parse(t, text).Len() == 0 {
			t.Errorf("%s has no axioms", name)
		}
		for n := range len(text) {
			if fault(t, strings.NewReader(text[:n])) == nil {
				t.Errorf("%s reads without its last %d bytes", name, len(text)-n)
			}
		}
	}
	for _, text := range []string{oboHeader + "[Term]\nid: X:1\ndef: \"A cut", oboHeader + "[Term]\nid: X:1\nis_", oboHeader + "[Term]\nid: X:1\nis_a: X:", oboHeader + "[Ter",
		"Prefix: : <a:>\nClass: A SubClassOf: r some", "<a:a> <a:p> <a:b> .\n<a:a> <a:p> <a:c>"} {
		refused(t, fault(t, strings.NewReader(text)), "f:")
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func followed(start, forever string) io.Reader {
	return io.MultiReader(strings.NewReader(start), &endless{text: strings.Repeat(forever, 4096)})
}

func TestLimits(t *testing.T) {
	deep := func(start, level string) io.Reader { return strings.NewReader(start + strings.Repeat(level, 30_000)) }
	long := strings.Repeat("x", 2000)
	laughs, doubling, chain := `<!ENTITY e0 "ha">`, prefixes+":A rdfs:subClassOf _:n0 .", prefixes+":A rdfs:subClassOf _:n0 ."
	for i := range 40 {
		laughs += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;">`, i+1, i)
		doubling += fmt.Sprintf("_:n%d owl:unionOf (_:n%d _:n%[2]d) .\n", i, i+1)
	}
	for i := range 2100 {
		chain += fmt.Sprintf("_:n%d owl:complementOf _:n%d .\n", i, i+1)
	}
	for want, inputs := range map[string][]io.Reader{
		"nested deeper than the limit": {deep(prefixes, "[ :p "), deep(prefixes, "( "), deep(rdfRoot, "<A><p>"), deep("Ontology(", "A("),
			deep("Prefix: : <a:>\nClass: A SubClassOf: ", "not ("), deep("", `{"a": [`), deep("<Ontology xmlns='"+owl.OWL+"'>", "<A>"), strings.NewReader(chain)},
		"longer than the limit": {followed("<a:a> <a:p> \"", "x"), followed(prefixes+`:a :p """`, "line\n"), followed(rdfRoot+"<!--", "line\n"), followed(rdfRoot+"<A><p>", "line\n")},
		"expand past the limit": {strings.NewReader("<!DOCTYPE r [" + laughs + "]>" + rdfRoot + "<A p='&e40;'/>"),
			followed("<!DOCTYPE r ["+laughs+"]>"+rdfRoot, "<A rdf:value='&e18;'/>\n"), strings.NewReader(doubling)},
		"a namespace or base": {strings.NewReader("@prefix : <a:" + long + "> ."), strings.NewReader("<d xmlns='a:" + long + "'/>"), strings.NewReader("Prefix(:=<a:" + long + ">)"),
			strings.NewReader("Prefix: : <a:" + long + ">"), strings.NewReader(oboHeader + "idspace: X a:" + long)},
		"defined by itself": {strings.NewReader(`<!DOCTYPE r [<!ENTITY a "&b;"><!ENTITY b "&a;">]>` + rdfRoot + "<A p='&a;'/>")},
		"times its size":    {&endless{text: string(zstandard(strings.Repeat("#"+strings.Repeat(" ", 1023)+"\n", 8192)))}},
	} {
		for _, input := range inputs {
			refused(t, fault(t, input), want)
		}
	}
}

func TestReadingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	input := io.MultiReader(io.LimitReader(followed("", "<a:a> <a:p> <a:b> .\n"), 1_000_000), canceller(cancel), followed("", "# more\n"))
	if _, err := load.Reader(ctx, "f", input, offline); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

type canceller context.CancelFunc

func (c canceller) Read([]byte) (int, error) {
	c()
	return 0, io.EOF
}

func TestOneLongLineOfXMLOrJSON(t *testing.T) {
	padded := func(start, padding, end string) io.Reader {
		return io.MultiReader(io.LimitReader(followed(start, padding), int64(len(start)+65<<20)), strings.NewReader(end))
	}
	for _, input := range []io.Reader{padded(rdfRoot, "<!--"+strings.Repeat(" ", 1017)+"-->", "<A/></rdf:RDF>"), padded(`{"graphs": [`, " ", "]}")} {
		if err := fault(t, input); err != nil {
			t.Error(err)
		}
	}
}

func TestIDsThatEditorsWriteAreReadWithAWarning(t *testing.T) {
	o := parse(t, rdfRoot+`<A rdf:ID="1984"/><A rdf:ID="b"/><B rdf:ID="b"/></rdf:RDF>`)
	if got := outcome(o, true); got != "ClassAssertion(A 1984); ClassAssertion(A b); ClassAssertion(B b)" || len(o.Warnings) != 1 {
		t.Errorf("%s; warnings %q", got, o.Warnings)
	}
}
