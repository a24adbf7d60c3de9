package spark

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/ntriples"
)

// A role is the part that a statement plays in a neighbourhood. The queries use these letters.
type role string

const (
	typeRole   role = "t"
	linkRole   role = "l"
	valueRole  role = "v"
	schemaRole role = "s"
	importRole role = "i"
	faultRole  role = "!" // a bad line: its file is the subject, its text the predicate and its fault the object
)

// maxLine bounds the memory that one row takes.
const maxLine = 64 << 20

func lines(r io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLine)
	return scanner
}

func builtIn(iri string) bool {
	return strings.HasPrefix(iri, rdf.RDF) || strings.HasPrefix(iri, rdf.RDFS) || strings.HasPrefix(iri, rdf.OWL) ||
		strings.HasPrefix(iri, rdf.XSD) || strings.HasPrefix(iri, rdf.SWRL)
}

func roleOf(g *rdf.Graph, t rdf.Triple) role {
	switch p, o := g.Text(t.P), g.Text(t.O); {
	case t.P == rdf.Type && g.Kind(t.O) != rdf.Literal:
		if o == rdf.OWL+"NamedIndividual" || o == rdf.OWL+"Thing" {
			return valueRole
		} else if builtIn(o) {
			return schemaRole
		}
		return typeRole
	case p == rdf.OWL+"imports":
		return importRole
	case p == rdf.OWL+"sameAs", p == rdf.OWL+"differentFrom":
		return linkRole
	case p == rdf.RDFS+"label", p == rdf.RDFS+"comment", p == rdf.RDFS+"seeAlso", p == rdf.RDFS+"isDefinedBy", p == rdf.RDF+"value", p == rdf.OWL+"deprecated":
		return valueRole
	case builtIn(p):
		return schemaRole
	case g.Kind(t.O) == rdf.Literal:
		return valueRole
	}
	return linkRole
}

// Parse is the worker that reads rows of a file's key, its name and one of its lines. It writes rows of a role and
// three terms, each spelled in one way, so that Spark can compare them as strings.
func Parse(ctx context.Context, in io.Reader, out io.Writer) error {
	const batchLines = 4096 // trades memory for fewer tables of terms
	rows, w := lines(in), bufio.NewWriter(out)
	var key, file string
	var batch []string
	for rows.Scan() {
		cells := strings.SplitN(rows.Text(), "\t", 3)
		if len(cells) < 3 {
			return errors.New("a row from Spark has too few cells")
		}
		if cells[0] != key || len(batch) == batchLines {
			if err := parseBatch(ctx, w, key, file, batch); err != nil {
				return err
			}
			key, file, batch = cells[0], cells[1], batch[:0]
		}
		batch = append(batch, cells[2])
	}
	return errors.Join(rows.Err(), parseBatch(ctx, w, key, file, batch), w.Flush())
}

func parseBatch(ctx context.Context, w io.Writer, key, file string, batch []string) error {
	g := rdf.NewGraph()
	skip := func(fault *source.Error) {
		line := batch[min(fault.Line, len(batch))-1]
		fmt.Fprintf(w, "%s\t%s\t%.200q\t%s\n", faultRole, file, line, strings.Join(strings.Fields(fault.Cause.Error()), " "))
	}
	text := source.NewWindow(ctx, file, strings.NewReader(strings.Join(batch, "\n")+"\n"))
	if _, err := ntriples.Read(text, g, ntriples.Options{Quads: true, Skip: skip}); err != nil {
		return err
	}
	for _, t := range g.Triples {
		line, err := ntriples.Spell(g, t, "")
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		terms := strings.SplitN(strings.TrimSuffix(line, " ."), " ", 3)
		for i, term := range []rdf.Term{t.S, t.P, t.O} {
			if g.Kind(term) == rdf.Blank { // each file has its own
				terms[i] = "_:f" + key + "-" + g.Text(term)
			}
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", roleOf(g, t), terms[0], terms[1], terms[2])
	}
	return nil
}
