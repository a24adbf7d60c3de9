package syntax_test

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/ntriples"
	"github.com/ontokern/ontokern/internal/syntax/rdfxml"
	"github.com/ontokern/ontokern/internal/syntax/turtle"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
	"github.com/ontokern/ontokern/internal/testenv"
)

func window(text string) *source.Window {
	return source.NewWindow(context.Background(), "input", strings.NewReader(text))
}

func readTriples(syntax, text, base string) (g *rdf.Graph, err error) {
	switch g = rdf.NewGraph(); syntax {
	case "xml":
		err = rdfxml.Read(xmlscan.New(window(text)), g, rdfxml.Options{Base: base})
	case "turtle", "trig":
		_, err = turtle.Read(window(text), g, turtle.Options{Base: base, Graphs: syntax == "trig"})
	default:
		_, err = ntriples.Read(window(text), g, ntriples.Options{Quads: syntax == "n-quads"})
	}
	return g, err
}

func contents(tb testing.TB, path ...string) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// canonical spells the set of triples, with each blank node named after its surroundings.
func canonical(g *rdf.Graph) []string {
	colours := map[rdf.Term]string{}
	spell := func(t rdf.Term) string {
		switch g.Kind(t) {
		case rdf.Blank:
			return "_:" + colours[t]
		case rdf.Literal:
			return fmt.Sprintf("%q@%s^^%s", g.Text(t), g.Language(t), g.Text(g.Datatype(t)))
		}
		return "<" + g.Text(t) + ">"
	}
	distinct := map[[3]rdf.Term]bool{}
	for _, t := range g.Triples {
		distinct[[3]rdf.Term{t.S, t.P, t.O}] = true
	}
	var lines []string
	for range 12 {
		lines = nil
		around := map[rdf.Term][]string{}
		for t := range distinct {
			line := spell(t[0]) + " " + spell(t[1]) + " " + spell(t[2])
			lines, around[t[0]] = append(lines, line), append(around[t[0]], "from "+line)
			around[t[2]] = append(around[t[2]], "to "+line)
		}
		for t, context := range around {
			slices.Sort(context)
			h := fnv.New64a()
			fmt.Fprint(h, context)
			colours[t] = fmt.Sprint(h.Sum64())
		}
	}
	slices.Sort(lines)
	return lines
}

func TestW3CSuite(t *testing.T) {
	dir := testenv.Data(t, "suites/rdf")
	rows := strings.Split(strings.TrimSpace(contents(t, dir, "manifest.tsv")), "\n")[1:]
	for _, row := range rows {
		fields := strings.Split(row, "\t")
		syntax, expect, input, triples, base := fields[0], fields[1], fields[2], fields[3], fields[4]
		g, err := readTriples(syntax, contents(t, dir, input), base)
		if fault, ok := errors.AsType[*source.Error](err); (expect == "reject") != (ok && fault.Line > 0 && fault.Column > 0) {
			t.Errorf("%s: want %s, got the error %v", input, expect, err)
		}
		if expect != "triples" || err != nil {
			continue
		}
		want, err := readTriples("n-triples", contents(t, dir, triples), "")
		if err != nil || !slices.Equal(canonical(g), canonical(want)) {
			t.Errorf("%s (%v):\n got %v\nwant %v", input, err, canonical(g), canonical(want))
		}
	}
	t.Logf("%d tests", len(rows))
}

// A token that spans lines must read the same wherever the window happens to end.
func TestTokensAcrossWindows(t *testing.T) {
	long := strings.Repeat("a line\n", 50_000)
	for syntax, wrap := range map[string]func(pad string) string{
		"turtle": func(pad string) string { return "#" + pad + "\n<a:s>\n<a:p>\n\"\"\"" + long + "\"\"\"\n^^\n<a:t> ." },
		"xml": func(pad string) string {
			return "<!--" + pad + "\n-->\n<!DOCTYPE d [\n<!ENTITY e\n'a:'>\n]>\n<r:Description\nxmlns:r='" + rdf.RDF +
				"'\nxmlns='&e;'\nr:about\n=\n'a:s'\n><p\nr:datatype='&e;t'>" + strings.ReplaceAll(long, "\n", "\r\n") + "</p\n></r:Description\n>"
		},
	} {
		for pad := 128<<10 - 200; pad < 128<<10+8; pad += 3 {
			g, err := readTriples(syntax, wrap(strings.Repeat("x", pad)), "a:")
			if err != nil || len(g.Triples) != 1 {
				t.Fatalf("%s after %d bytes: %v", syntax, pad, err)
			}
			if o := g.Triples[0].O; g.Text(o) != long || g.Text(g.Datatype(o)) != "a:t" || g.Text(g.Triples[0].S) != "a:s" {
				t.Fatalf("%s after %d bytes: the triple differs", syntax, pad)
			}
		}
	}
}
