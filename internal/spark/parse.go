package spark

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/ntriples"
)

const (
	// batchBytes is how much text is parsed at once. It trades memory for fewer and larger blocks.
	batchBytes = 16 << 20
	// endRate is how many statements there are for each whose ends the driver may use to choose the buckets.
	endRate = 64
	// endHashes is the number of keys that those ends can have.
	endHashes = 1 << 32
	// notUTF8 is what the query puts in the place of a line that Spark would change.
	notUTF8 = "\x01"
)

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

// A split is a run of lines of one file, which one task reads in their order.
type split struct {
	name   string // the number of the input, the split's first byte and the file, with spaces between
	lines  int    // before text
	text   []byte
	failed bool
}

// parse reads rows of a split's name and a line. It writes their statements as blocks, with each term spelled in one
// way, and what the driver must know of them.
func (t *task) parse(ctx context.Context) error {
	var s split
	for more := true; more; {
		more = t.in.Scan()
		name, line, _ := bytes.Cut(t.in.Bytes(), []byte{'\t'})
		over := string(name) != s.name
		if over || len(s.text) >= batchBytes {
			if err := t.parseBatch(ctx, &s); err != nil {
				return err
			}
			s.lines, s.text = s.lines+bytes.Count(s.text, []byte{'\n'}), s.text[:0]
		}
		if over {
			if s.lines > 0 {
				t.emit(linesKind, s.lines, s.name)
			}
			s = split{name: string(name), text: s.text}
		}
		s.text = append(append(s.text, line...), '\n')
	}
	return nil
}

func (t *task) parseBatch(ctx context.Context, s *split) error {
	if s.failed || len(s.text) == 0 {
		return nil
	}
	fail := func(line int, cause error) {
		if s.failed {
			return
		}
		text := bytes.SplitN(s.text, []byte{'\n'}, line+1)[line-1]
		message := fmt.Sprintf("%s, in the line %.200q", strings.Join(strings.Fields(cause.Error()), " "), text)
		if string(text) == notUTF8 {
			message = "invalid UTF-8: save the file as UTF-8"
		}
		t.emit(faultKind, s.lines+line, s.name+cellSeparator+message)
		s.failed = true
	}
	parsed, file := rdf.NewGraph(), strings.SplitN(s.name+"  ", " ", 4)[2]
	options := ntriples.Options{Quads: true, Skip: func(fault *source.Error) { fail(fault.Line, fault.Cause) }}
	if _, err := ntriples.Read(source.NewWindow(ctx, file, bytes.NewReader(s.text)), parsed, options); err != nil || s.failed {
		return err
	}
	blanks := fmt.Sprintf("_:f%.8x-", sha256.Sum256([]byte(file))) // each file has its own
	g, hashes := &graph{terms: make([]string, parsed.Terms())}, make([]uint64, parsed.Terms())
	for _, triple := range parsed.Triples {
		for _, u := range [...]rdf.Term{triple.S, triple.P, triple.O} {
			if g.terms[u] != "" {
				continue
			}
			var err error
			if parsed.Kind(u) == rdf.Blank {
				g.terms[u] = blanks + parsed.Text(u)
			} else if g.terms[u], err = ntriples.SpellTerm(parsed, u, ""); err != nil {
				fail(int(triple.Line), err)
				return nil
			}
			hashes[u] = hash(g.terms[u])
		}
		g.statements = append(g.statements, statement{term(triple.S), term(triple.P), term(triple.O), roleOf(parsed, triple)})
	}
	t.emit(countKind, len(g.statements), "-")
	assertions := t.takeSchema(g)
	for _, s := range assertions {
		if h := statementHash(hashes[s.s], hashes[s.p], hashes[s.o]); h%endRate == 0 {
			if t.emit(endKind, int(h/endHashes), g.terms[s.s]); s.role == linkRole {
				t.emit(endKind, int(h/endHashes), g.terms[s.o])
			}
		}
	}
	(&packer{graph: g}).pack(assertions, func(block string) { t.emit(parsedKind, int(hash(block)/endHashes), block) })
	return nil
}

// takeSchema writes the axioms, a declaration of each class in use, and the terms whose labels, values and links
// belong with them. It returns the other statements.
func (t *task) takeSchema(g *graph) (assertions []statement) {
	listed, declared := make([]bool, len(g.terms)), make([]bool, len(g.terms))
	list := func(u term) {
		if !listed[u] && g.terms[u][0] != '"' {
			t.emit(termKind, 0, g.terms[u])
		}
		listed[u] = true
	}
	for _, s := range g.statements {
		switch s.role {
		case importRole:
			t.emit(importKind, 0, g.terms[s.o])
			continue
		case schemaRole:
			t.emit(schemaKind, 0, g.line(s))
			list(s.s)
			list(s.o)
			continue
		case typeRole:
			if !declared[s.o] && g.terms[s.o][0] == '<' {
				t.emit(schemaKind, 0, g.terms[s.o]+" "+g.terms[s.p]+" <"+rdf.OWL+"Class> .")
			}
			declared[s.o] = true
			list(s.o)
		default:
			list(s.p)
		}
		assertions = append(assertions, s)
	}
	return assertions
}
