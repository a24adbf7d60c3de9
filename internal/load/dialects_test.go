package load_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
)

func TestWhatIsSaidAboutStatementsGivesNoAxiom(t *testing.T) {
	for _, extension := range []string{"trig", "nq", "rdf"} {
		o := open(t, offline, "../syntax/testdata/quoted."+extension)
		want := []string{`DataPropertyAssertion(text r "x"@ar)`, "ObjectPropertyAssertion(p a b)", "ObjectPropertyAssertion(p a c)"}
		if same(t, extension, short(statements(o)), want); !strings.Contains(strings.Join(o.Warnings, " "), "RDF 1.2") {
			t.Errorf("%s: warnings %q", extension, o.Warnings)
		}
	}
}

func TestOBOSlipsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"Import: x\n":                                        `input:2: "Import" is no tag of the header in OBO, so it is read as a mere annotation; is "import" meant?`,
		"[Instance]\nid: X:1\nis_a: X:2\n":                   `input:4: "is_a" is no tag of an [Instance]`,
		"[Typedef]\nid: r\nis_transitve: true\n":             `is "is_transitive" meant?`,
		"[Term]\nid: X:1\nis_a: X:2 {gci_relaton=\"r\"}\n":   `is "gci_relation" meant?`,
		"[Term]\nid: X:1\nis_a: X:2 {source=\"r\", all=1}\n": "",
	} {
		if got := strings.Join(parse(t, "format-version: 1.2\n"+text).Warnings, ""); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOBOIDsAreNamesAndComeBack(t *testing.T) {
	for _, id := range []string{"GO:1", "SEA_MAP:2", "X:a_b", "A_B:c_d", "NCIT:C12"} {
		o := parse(t, "[Term]\nid: "+id+"\nrelationship: part_of X:0\n[Typedef]\nid: part_of\nname: is within\nxref: BFO:0000050\n")
		e, err := o.Resolve(id, owl.ClassKind)
		if back, _ := e.IRI.OBOID(); err != nil || back != id {
			t.Errorf("%s came back as %s: %v", id, back, err)
		}
		if e, err := o.Resolve("part_of", owl.ObjectPropertyKind); e.IRI != owl.OBO+"BFO_0000050" {
			t.Errorf("part_of is %s: %v", e.IRI, err)
		}
	}
}

func TestOBOGraphsEdgesInAnyOrder(t *testing.T) {
	edges := []map[string]string{}
	for _, e := range []string{"a type C", "a p b", "b p c", "c p D", "D is_a C", "E p a", "q subPropertyOf note", "a q z"} {
		f := strings.Fields(e)
		edges = append(edges, map[string]string{"sub": f[0], "pred": f[1], "obj": f[2]})
	}
	rapid.Check(t, func(r *rapid.T) {
		shuffled, _ := json.Marshal(rapid.Permutation(edges).Draw(r, "edges"))
		o := parse(t, `{"graphs": [{"edges": `+string(shuffled)+`, "nodes": [{"id": "note", "type": "PROPERTY", "propertyType": "ANNOTATION"}]}]}`)
		same(t, "edges", short(statements(o)), []string{"ClassAssertion(C a)", "ClassAssertion(ObjectSomeValuesFrom(p D) c)",
			"ObjectPropertyAssertion(p a b)", "ObjectPropertyAssertion(p b c)", "SubClassOf(D C)", "SubClassOf(E ObjectHasValue(p a))"})
	})
}

func TestAContextThatIncludesItselfIsRefused(t *testing.T) {
	dir := files(t, "a.jsonld", `{"@context": "c.jsonld", "@id": "x:a"}`, "c.jsonld", `{"@context": ["c.jsonld"]}`)
	_, err := load.Files(t.Context(), []string{filepath.Join(dir, "a.jsonld")}, offline)
	refused(t, err, "a.jsonld", "includes itself")
}

func zipped(pairs ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		member, _ := archive.Create(pair[0]) // a buffer takes all
		_, _ = member.Write([]byte(pair[1]))
	}
	archive.Close()
	return out.Bytes()
}

const triple = "<a:a> a <a:A> .\n"

func TestZipArchives(t *testing.T) {
	whole := zipped("x/", "", "x/a.ttl", triple, "__MACOSX/x/._a.ttl", "?", "x/README.txt", "?", "x/.DS_Store", "?")
	if o := parse(t, string(whole)); o.Len() != 1 {
		t.Errorf("%d axioms", o.Len())
	}
	for want, content := range map[string][]byte{
		`"a.ttl", "b.ttl"`: zipped("a.ttl", triple, "b.ttl", triple), "spreadsheet": zipped("[Content_Types].xml", ""),
		"cut off": whole[:len(whole)-30], "holds another": zipped("a.zip", string(whole)),
	} {
		_, err := load.Reader(t.Context(), "input", bytes.NewReader(content), offline)
		refused(t, err, "input", want)
	}
}
