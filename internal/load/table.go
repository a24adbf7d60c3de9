package load

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/ntriples"
)

var (
	csvName = regexp.MustCompile(`(?i)\.csv(\.\w+)?$`)
	// rdfLine matches a line of Turtle or N-Triples that has tabs between its terms.
	rdfLine = regexp.MustCompile(`(?i)^(@|#|prefix\s|base\s)|[>"\s][.;,{\[]\s*$|\s#|^[^\t]*:[^\t]*\t[^\t]+\t[^\t"\s]*:\S*[.;,]\s*$`)
	// titles holds what a header calls the subject, the property and the object.
	titles = [3][]string{
		{"subject", "head", "source", "s", "h", "from"}, {"predicate", "property", "relation", "p", "r"}, {"object", "tail", "target", "o", "t", "to"},
	}
)

// separatorOf returns what separates the cells of a table of triples, or 0 if the text is none.
func separatorOf(name string, head []byte) byte {
	first, _, _ := bytes.Cut(bytes.TrimLeft(head, "\r\n"), []byte("\n"))
	switch isCSV := csvName.MatchString(name); {
	case bytes.Count(first, []byte("\t")) == 2 && (isCSV || strings.HasSuffix(name, ".tsv") && first[len(first)-1] != '.' || !rdfLine.Match(first) && !bytes.Contains(head, []byte("@prefix"))):
		return '\t'
	case isCSV && bytes.Count(first, []byte(";")) == 2 && !bytes.Contains(first, []byte(",")):
		return ';'
	case isCSV:
		return ','
	}
	return 0
}

type tableReader struct {
	g        *rdf.Graph
	file     string
	order    []int // of the cells; nil until the first row
	terms    map[string]rdf.Term
	prefixes map[string]owl.IRI
}

// readTable reads three columns as triples.
func (l *loader) readTable(w *source.Window, separator byte) error {
	t := &tableReader{g: l.graph, file: w.Name, terms: map[string]rdf.Term{}, prefixes: syntax.StandardPrefixes()}
	t.prefixes["skos"], t.terms["a\t"] = owl.SKOS, rdf.Type
	if separator == '\t' {
		return w.Lines(func(line int, text []byte) error { return t.row(line, strings.Split(string(text), "\t")) })
	}
	text, err := w.Text()
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord, rows.TrimLeadingSpace = rune(separator), -1, true, true
	for err == nil {
		var cells []string
		if cells, err = rows.Read(); err == nil {
			line, _ := rows.FieldPos(0)
			err = t.row(line, cells)
		}
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return source.Errorf(w.Name, fault.Line, fault.Column, "%w", fault.Err)
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (t *tableReader) row(line int, cells []string) error {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	if strings.Join(cells, "") == "" {
		return nil
	} else if len(cells) != 3 || slices.Contains(cells, "") {
		return source.Errorf(t.file, line, 0, "a row of triples has a subject, a property and an object, and this has %q", source.Excerpt(strings.Join(cells, " | ")))
	}
	if t.order == nil {
		for _, names := range titles {
			t.order = append(t.order, slices.IndexFunc(cells, func(cell string) bool { return slices.Contains(names, strings.ToLower(strings.TrimPrefix(cell, "?"))) }))
		}
		if !slices.Contains(t.order, -1) {
			return nil
		}
		t.order = []int{0, 1, 2}
	}
	var terms [3]rdf.Term
	for i, at := range t.order {
		cell := cells[at]
		if i == 1 && cell == "a" {
			cell = "a\t"
		}
		if t.terms[cell] == rdf.None {
			t.terms[strings.Clone(cell)] = t.term(cell, line)
		}
		if terms[i] = t.terms[cell]; i < 2 && t.g.Kind(terms[i]) == rdf.Literal || i == 1 && t.g.Kind(terms[i]) == rdf.Blank {
			return source.Errorf(t.file, line, 0, "%s cannot be a subject or a property", source.Excerpt(cell))
		}
	}
	t.g.Add(terms[0], terms[1], terms[2], line)
	return nil
}

// term reads a cell as a term of N-Triples, an IRI or a standard CURIE. Any other is a plain name.
func (t *tableReader) term(cell string, line int) rdf.Term {
	prefix, local, _ := strings.Cut(cell, ":")
	if strings.ContainsRune(`<"`, rune(cell[0])) || prefix == "_" {
		if term, ok := ntriples.ParseTerm(t.g, cell); ok {
			return term
		}
	}
	if !strings.ContainsAny(cell, " <>\"{}|\\^`") {
		if namespace, known := t.prefixes[prefix]; known && local != "" {
			return t.g.Named(string(namespace) + local)
		} else if strings.HasPrefix(local, "//") && rdf.IsAbsolute(cell) || prefix == "urn" {
			return t.g.Named(cell)
		}
	}
	iri := owl.PlainName(cell)
	term := t.g.Named(string(iri))
	if iri.LocalName() != cell { // so that it can be typed and shown as it is written
		t.g.Add(term, t.g.Named(string(owl.Label)), t.g.Typed([]byte(cell), rdf.XSDString), line)
	}
	return term
}
