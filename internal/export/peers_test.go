package export_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/testenv"
)

const hardReason = `a 5" pipe, {braced} ! \ and \" é`

var hardLinks = []owl.SubClassOf{
	{Sub: owl.Class(owl.OBO + "GO_1"), Super: owl.Class(owl.OBO + "SEA_MAP_2")},
	{Sub: owl.Class("http://example.org/zoo#Cat"), Super: owl.Class("http://example.org/zoo#Pet")},
}

// saved writes hardLinks as guesses to a file.
func saved(t *testing.T, format export.Format, name string) string {
	about := read(t, `@prefix zoo: <http://example.org/zoo#> . zoo:Cat <`+string(owl.Label)+`> "a \"cat\" \\" .`)
	path := filepath.Join(t.TempDir(), name)
	text := write(t, format, about, export.Guess(hardLinks[0], 0.5, hardReason), export.Guess(hardLinks[1], 0.5, hardReason))
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// parts runs a peer, and splits its output at NUL.
func parts(t *testing.T, peer *exec.Cmd) []string {
	var stderr strings.Builder
	peer.Stderr = &stderr
	out, err := peer.Output()
	if err != nil {
		t.Fatalf("%v\n%.3000s", err, &stderr)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

func java(t *testing.T, arguments ...string) []string {
	jars := append(testenv.OWLAPI(), "/usr/share/java/opencsv.jar", "/usr/share/java/commons-lang3.jar")
	return parts(t, testenv.Java(t, jars, append([]string{"testdata/Peers.java"}, arguments...)...))
}

func wantGuesses(t *testing.T, text string, links []owl.SubClassOf) {
	t.Helper()
	o := read(t, text)
	for _, link := range links {
		at := slices.IndexFunc(o.Axioms, func(s owl.Statement) bool { return s.Axiom == owl.Axiom(link) })
		if at < 0 || !o.Axioms[at].IsGuess() || !slices.ContainsFunc(o.Axioms[at].Annotations, func(a owl.Annotation) bool { return a.Value.Literal.Text == hardReason }) {
			t.Errorf("%v is not a guess with its reason in\n%s", link, text)
		}
	}
}

func TestAGuessStaysOneThroughOWLAPI(t *testing.T) {
	t.Parallel()
	results := java(t, "convert", saved(t, export.OBO, "a.obo"), saved(t, export.Turtle, "a.ttl"), saved(t, export.RDFXML, "a.owl"), saved(t, export.Functional, "a.ofn"))
	if len(results) != 8 {
		t.Fatalf("%d results", len(results))
	}
	for pair := range slices.Chunk(results, 2) {
		wantGuesses(t, pair[0], hardLinks)
		wantGuesses(t, pair[1], hardLinks[:1]) // OWLAPI's OBO keeps only OBO ids
	}
	// As when Turtle is merged into an OBO file, and that is released as OWL.
	merged := filepath.Join(t.TempDir(), "merged.obo")
	if err := os.WriteFile(merged, []byte(strings.Replace(results[3], "ontology: \n", "ontology: x\n", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	wantGuesses(t, java(t, "convert", merged)[0], hardLinks[:1])
}

func TestAGuessStaysOneThroughPronto(t *testing.T) {
	t.Parallel()
	// pronto drops qualifiers, so its parser fastobo writes the file again.
	const script = `import sys, fastobo, pronto
print(*sorted(f"{t.id} {p.id}" for t in pronto.Ontology(sys.argv[1]).terms() for p in t.superclasses(1, False)), sep=";", end="\0")
sys.stdout.flush(); sys.stdout.buffer.write(str(fastobo.load(sys.argv[1])).encode())`
	got := parts(t, exec.CommandContext(t.Context(), testenv.Python(t, "pronto"), "-c", script, saved(t, export.OBO, "a.obo")))
	if want := "GO:1 SEA_MAP:2;http://example.org/zoo#Cat http://example.org/zoo#Pet"; got[0] != want {
		t.Errorf("pronto read %s, want %s", got[0], want)
	}
	wantGuesses(t, got[1], hardLinks)
}

func TestATemplateIsReadWholeByOpenCSV(t *testing.T) {
	t.Parallel()
	var want []string
	for i, link := range hardLinks {
		want = append(want, strings.Join([]string{string(link.Sub.(owl.Class)), []string{"", `a "cat" \`}[i], "owl:Class", owl.Text(link.Super), "0.5", hardReason, "true", ""}, "\x01"))
	}
	if got := java(t, "template", saved(t, export.ROBOT, "a.robot.tsv")); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
