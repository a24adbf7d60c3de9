package load_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/obo"
	"github.com/ontokern/ontokern/internal/testenv"
)

// These check what is read from each case. The answers that follow are the reasoner's to check.

var longIRI = regexp.MustCompile(`<[^<>]*[/#]([^<>]*)>`)

// short spells statements with local names.
func short(all []owl.Statement) []string {
	lines := texts(all)
	for i, line := range lines {
		lines[i] = longIRI.ReplaceAllString(line, "$1")
	}
	slices.Sort(lines)
	return lines
}

func TestCasesHaveTheirAxioms(t *testing.T) {
	for path, wanted := range map[string][]string{
		"anonymous-subclass/input.owl": {"SubClassOf(ObjectSomeValuesFrom(hasPart Motor) ObjectSomeValuesFrom(needs Energy))"},
		"blank-individuals/input.ttl":  {"ClassAssertion(Glass _:x)", "ClassAssertion(Heavy _:x)"},
		"catalog-import/input.ttl":     {"ObjectPropertyAssertion(tows tug1 barge1)"},
		"nested-entities/input.owl":    {"DisjointClasses(Carbonate Silicate)", `AnnotationAssertion(label Quartz "quartz & kin, see http://example.org/minerals/2")`},
		"obo-conditional-link/input.obo": {"SubClassOf(ObjectIntersectionOf(EX_3 ObjectSomeValuesFrom(BFO_0000050 EX_6)) EX_4)",
			"SubClassOf(ObjectIntersectionOf(EX_3 ObjectSomeValuesFrom(BFO_0000050 EX_6)) ObjectSomeValuesFrom(BFO_0000050 EX_7))",
			`SubClassOf(EX_4 EX_3) Annotation(source "EXREF:1")`, "not SubClassOf(EX_3 EX_4)", "not SubClassOf(EX_3 ObjectSomeValuesFrom(BFO_0000050 EX_7))"},
		"obo-punctuation/input.obo": {`AnnotationAssertion(label EX_1 "label")`, `AnnotationAssertion(label EX_2 "stop! sign")`,
			`AnnotationAssertion(label EX_3 "set {a, b} marker")`, `AnnotationAssertion(label EX_4 "ring-{2-oxo}-tag")`,
			`AnnotationAssertion(hasExactSynonym EX_3 "pair! {a, b}")`, "SubClassOf(EX_2 EX_1)", "SubClassOf(EX_4 EX_1)",
			`SubClassOf(EX_3 EX_1) Annotation(source "see ! and } here")`},
		"punning/input.ttl":             {"ClassAssertion(Cello cello7)", "ObjectPropertyDomain(bow Instrument)", "ObjectPropertyAssertion(bow fiddle3 stick1)"},
		"undeclared-property/input.ttl": {"ObjectPropertyDomain(teaches Teacher)"},
	} {
		o := open(t, load.Options{}, testenv.Case(t, path))
		got := short(append(statements(o), notes(o)...))
		for _, want := range wanted {
			if axiom, absent := strings.CutPrefix(want, "not "); slices.Contains(got, axiom) == absent || o.Unread != nil {
				t.Errorf("%s: want %s, and nothing unread, in\n%s", path, want, strings.Join(got, "\n"))
			}
		}
	}
}

func TestCasesWithSeveralFormsAgree(t *testing.T) {
	for name, forms := range map[string][]string{
		"byte-order-mark":     {"input.ttl", "same.owl", "same.ofn"},
		"statement-order":     {"input.ttl", "ordered.ttl", "reversed.ttl"},
		"undeclared-property": {"input.ttl", "declared.ttl"},
		"xml-encodings":       {"input.owl", "utf16.owl", "utf8-alias.owl"},
	} {
		want := open(t, load.Options{}, testenv.Case(t, name+"/"+forms[0]))
		for _, form := range forms {
			o := open(t, load.Options{}, testenv.Case(t, name+"/"+form))
			same(t, name+"/"+form, texts(append(statements(o), notes(o)...)), texts(append(statements(want), notes(want)...)))
			if o.Unread != nil || o.Len() == 0 {
				t.Errorf("%s/%s: %d axioms, unread %v", name, form, o.Len(), o.Unread)
			}
		}
	}
}

func refused(tb testing.TB, err error, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			tb.Errorf("want an error with %q, got %.300v", part, err)
		}
	}
}

func TestCaseDetails(t *testing.T) {
	get := func(path string) *owl.Ontology { return open(t, offline, testenv.Case(t, path)) }
	if o := get("blank-individuals/input.ttl"); o.NamedIndividuals != 3 || o.Individuals.Len() < 6 {
		t.Errorf("individuals: %v", o.Individuals.All())
	}
	if o := get("xml-encodings/input.owl"); o.Label(owl.IRI(o.Classes.At(0))) != "crêpe sucrée" || owl.IRI(o.Classes.At(1)).LocalName() != "Pâtisserie" {
		t.Errorf("classes: %v", o.Classes.All())
	}
	if o := get("xsd-date/input.ttl"); o.Unread != nil || !slices.ContainsFunc(o.Literals, func(l owl.Literal) bool { return l.Datatype == owl.XSD+"date" }) {
		t.Errorf("literals %v, unread %v", o.Literals, o.Unread)
	}
	for path, want := range map[string]string{"undeclared-property/input.ttl": "http://example.org/school#teaches", "missing-import/input.ttl": "unknown answers could change"} {
		if o := get(path); len(o.Warnings) != 1 || !strings.Contains(o.Warnings[0], want) {
			t.Errorf("%s: warnings %q", path, o.Warnings)
		}
	}
	bare := get("obo-punctuation/bare-brace.obo")
	if _, err := bare.Resolve("'ring-{2-oxo}-tag'", owl.ClassKind); err != nil {
		t.Error(err)
	}
	all := get("obo-punctuation/input.obo").Notes("http://example.org/EX_2")
	definition := all[slices.IndexFunc(all, func(n owl.Note) bool { return n.Property == obo.Definition })]
	if refs := definition.Annotations; definition.Value.Literal.Text != `Reads "Halt!" in {red} [sic]; stored under C:\signs.` ||
		len(refs) != 2 || refs[0].Value.Literal.Text != "EXREF:a,b" || refs[1].Value.Literal.Text != "EXREF:2" {
		t.Errorf("definition: %v", definition)
	}
	_, err := load.Files(t.Context(), []string{testenv.Case(t, "xml-encodings/mislabelled.owl")}, offline)
	refused(t, err, "mislabelled.owl:7:", "invalid UTF-8")
	_, err = load.Files(t.Context(), []string{testenv.Case(t, "missing-import/input.ttl")}, load.Options{})
	refused(t, err, "input.ttl", "http://example.org/orchard/botany")
}
