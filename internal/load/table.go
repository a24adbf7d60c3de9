package load

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/ntriples"
)

var (
	tableName = lazy.Regexp(`\.(csv|tsv)(\.(gz|bz2|zst|xz|zip|txt))?$`)
	// statementLine matches a line of N-Triples, or a prefix of Turtle.
	statementLine = lazy.Regexp(`^(@prefix\s|[<_].*[>"\s]\.\s*$)`)
	// rdfLine matches a line of Turtle or N-Triples that has tabs between its terms.
	rdfLine = lazy.Regexp(`(?i)^(@|#|prefix\s|base\s)|[>"\s][.;,{\[]\s*$|\s#|^[^\t]*:[^\t]*\t[^\t]+\t[^\t"\s]*:\S*[.;,]\s*$`)
	// titles holds what a header calls the subject, the property and the object.
	titles = [3][]string{
		{"subject", "head", "source", "s", "h", "from"}, {"predicate", "property", "relation", "p", "r"}, {"object", "tail", "target", "o", "t", "to"},
	}
)

// A dialect is how a table of triples is written.
type dialect struct {
	separator rune
	quoted    bool // quotation marks enclose cells, as in CSV; otherwise they make literals
}

// dialectOf goes by the first line that has three cells. Only in a file that is named as a table may others precede it.
func dialectOf(name string, head []byte) (_ dialect, isTable bool) {
	ending := tableName().FindStringSubmatch(strings.ToLower(name))
	for raw := range bytes.FieldsFuncSeq(head, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line := string(raw)
		tabs := dialect{'\t', strings.HasPrefix(line, `"`)} // a subject is no literal
		cells := filled(strings.Split(line, "\t"))
		switch {
		case ending == nil:
			return tabs, cells == 3 && !rdfLine().MatchString(line) && !bytes.Contains(head, []byte("@prefix"))
		case ending[1] == "tsv" && statementLine().MatchString(line):
			return tabs, false
		case cells >= 3:
			return tabs, true
		case strings.HasPrefix(line, "# "):
			continue
		}
		for _, separator := range ";," {
			if cells, err := csvRows(line, separator).Read(); err == nil && filled(cells) >= 3 {
				return dialect{separator, true}, true
			}
		}
	}
	if ending != nil && ending[1] == "csv" {
		return dialect{',', true}, true
	}
	return dialect{separator: '\t'}, ending != nil
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

func csvRows(text string, separator rune) *csv.Reader {
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord, rows.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return rows
}

// A header says where a table's cells are.
type header struct {
	titles []string // none if the table starts with a triple
	order  [3]int   // of the subject, the property and the object
}

type tableReader struct {
	*loader
	file     string
	started  bool  // a row of three cells has been met
	title    error // the fault of a shorter row before that, unless a header follows it
	terms    map[string]rdf.Term
	prefixes map[string]owl.IRI
}

// readTable reads three columns as triples.
func (l *loader) readTable(w *source.Window, d dialect) (err error) {
	t := &tableReader{loader: l, file: w.Name, terms: map[string]rdf.Term{}, prefixes: syntax.StandardPrefixes()}
	t.prefixes["skos"], t.terms["a\t"] = owl.SKOS, rdf.Type
	if l.sharedScope == 0 || l.header.titles == nil { // the first part's header holds for the others
		l.header = header{order: [3]int{0, 1, 2}}
	}
	if !d.quoted {
		err = w.Lines(func(line int, text []byte) error { return t.row(line, strings.Split(string(text), "\t")) })
		return cmp.Or(t.title, err)
	}
	text, err := w.Text()
	for rows := csvRows(source.UnixLines(text), d.separator); err == nil; {
		var cells []string
		if cells, err = rows.Read(); err == nil {
			line, _ := rows.FieldPos(0)
			err = t.row(line, cells)
		}
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return source.Errorf(w.Name, fault.Line, fault.Column, "%w", fault.Err)
	} else if errors.Is(err, io.EOF) {
		return t.title
	}
	return err
}

// readHeader reports whether a row is a header.
func (t *tableReader) readHeader(line int, cells []string) bool {
	h := header{titles: slices.Clone(cells)}
	for i, names := range titles {
		h.order[i] = slices.IndexFunc(cells, func(cell string) bool { return slices.Contains(names, strings.ToLower(strings.TrimPrefix(cell, "?"))) })
	}
	if slices.Contains(h.order[:], -1) {
		return false
	}
	for i, title := range cells {
		if title != "" && !slices.Contains(h.order[:], i) && !slices.Equal(cells, t.header.titles) {
			t.builder.Warn(fmt.Sprintf("%s:%d: the column %s is not used; every row is read as a true statement", t.file, line, source.Excerpt(title)))
		}
	}
	t.header, t.title = h, nil
	return true
}

func (t *tableReader) row(line int, cells []string) error {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	fault := func() error {
		return source.Errorf(t.file, line, 0, "a row of triples has a subject, a property and an object, and this has %s", source.Excerpt(strings.Join(cells, " | ")))
	}
	switch short := filled(cells) < 3; {
	case len(cells) == 0, short && (strings.HasPrefix(cells[0], "# ") || strings.HasPrefix(cells[0], "sep=")):
		return nil
	case short && !t.started:
		t.title = cmp.Or(t.title, fault())
		return nil
	case !t.started:
		if t.started = true; t.readHeader(line, cells) || t.title != nil {
			return t.title
		}
	case slices.Equal(cells, t.header.titles): // of a file that was appended
		return nil
	}
	if len(cells) > max(3, len(t.header.titles)) || slices.ContainsFunc(t.header.order[:], func(at int) bool { return at >= len(cells) || cells[at] == "" }) {
		return fault()
	}
	var terms [3]rdf.Term
	for i, at := range t.header.order {
		cell := cells[at]
		if i == 1 && cell == "a" {
			cell = "a\t"
		}
		if t.terms[cell] == rdf.None {
			t.terms[strings.Clone(cell)] = t.term(cell, line)
		}
		if terms[i] = t.terms[cell]; i < 2 && t.graph.Kind(terms[i]) == rdf.Literal || i == 1 && t.graph.Kind(terms[i]) == rdf.Blank {
			return source.Errorf(t.file, line, 0, "%s cannot be a subject or a property", source.Excerpt(cell))
		}
	}
	t.graph.Add(terms[0], terms[1], terms[2], line)
	return nil
}

// term reads a cell as a term of N-Triples, an IRI or a standard CURIE. Any other is a plain name.
func (t *tableReader) term(cell string, line int) rdf.Term {
	if len(cell) > 3 && strings.HasPrefix(cell, `"""`) && strings.HasSuffix(cell, `"`) { // a literal as a spreadsheet saves it
		cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
	}
	prefix, local, _ := strings.Cut(cell, ":")
	if strings.ContainsRune(`<"`, rune(cell[0])) || prefix == "_" {
		if term, ok := ntriples.ParseTerm(t.graph, cell); ok {
			return term
		}
	}
	if !strings.ContainsAny(cell, " <>\"{}|\\^`") {
		if namespace, known := t.prefixes[prefix]; known && local != "" {
			return t.graph.Named(string(namespace) + local)
		} else if strings.HasPrefix(local, "//") && rdf.IsAbsolute(cell) || prefix == "urn" {
			return t.graph.Named(cell)
		}
	}
	iri := owl.PlainName(cell)
	term := t.graph.Named(string(iri))
	if iri.LocalName() != cell { // so that it can be typed and shown as it is written
		t.graph.Add(term, t.graph.Named(string(owl.Label)), t.graph.Typed([]byte(cell), rdf.XSDString), line)
	}
	return term
}
