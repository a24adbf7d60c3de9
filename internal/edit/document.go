package edit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
)

// A document is the text of one file of an ontology.
type document struct {
	owl.Document
	ctx context.Context
	o   *owl.Ontology
	// mark is the byte order mark, if there is one. It is no part of text.
	mark, text string
	newline    string
	starts     []int // of the lines
	// outermost holds the statements of a syntax that can have several on a line.
	outermost []span
}

func openDocument(ctx context.Context, o *owl.Ontology, id owl.DocumentID, patches map[string]*Patch) (*document, error) {
	d := &document{Document: o.Documents[id], ctx: ctx, o: o, newline: "\n", starts: []int{0}}
	if patches[d.Path] == nil {
		raw, err := os.ReadFile(d.Path)
		if err != nil {
			return nil, err
		}
		if text, _, err := source.ReadText(ctx, d.Path); err != nil || text != strings.TrimPrefix(string(raw), "\ufeff") {
			return nil, cmp.Or(err, errors.New("changes are written only into plain text in UTF-8: unpack or convert the file first"))
		}
		if bytes.ContainsRune(raw, '\r') && !bytes.ContainsRune(raw, '\n') {
			return nil, errors.New("changes are written only into files whose lines end in LF or CR LF, and these end in CR: convert the file first")
		}
		patches[d.Path] = &Patch{d.Path, string(raw), string(raw)}
	}
	whole := patches[d.Path].New
	d.text = strings.TrimPrefix(whole, "\ufeff")
	d.mark = whole[:len(whole)-len(d.text)]
	for line := range strings.Lines(d.text) {
		d.starts = append(d.starts, d.starts[len(d.starts)-1]+len(line))
	}
	if first, _, _ := strings.Cut(d.text, "\n"); strings.HasSuffix(first, "\r") {
		d.newline = "\r\n"
	}
	return d, nil
}

func (d *document) prefixes() (all []rdf.Prefix) {
	for _, name := range slices.Sorted(maps.Keys(d.Prefixes)) {
		all = append(all, rdf.Prefix{Name: name, IRI: string(d.Prefixes[name])})
	}
	return all
}

// A span is a part of the text.
type span struct{ from, to int }

// A splice puts a text in the place of a span. Its lines end in "\n".
type splice struct {
	span
	text string
}

func insert(at int, text string) splice { return splice{span{at, at}, text} }

func (d *document) of(s span) string { return d.text[s.from:s.to] }

func (d *document) lineStart(at int) int { return strings.LastIndexByte(d.text[:at], '\n') + 1 }

// nextLine returns the start of the line after the one with an offset.
func (d *document) nextLine(at int) int {
	if n := strings.IndexByte(d.text[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(d.text)
}

// indent returns the white space that starts the line with an offset, and whether nothing else stands before the offset.
func (d *document) indent(at int) (space string, first bool) {
	before := d.text[d.lineStart(at):at]
	rest := strings.TrimLeft(before, " \t")
	return before[:len(before)-len(rest)], rest == ""
}

// endsLine reports whether only white space or a comment follows an offset.
func (d *document) endsLine(at int) bool {
	rest := strings.TrimSpace(d.text[at:d.nextLine(at)])
	return rest == "" || rest[0] == '#' || strings.HasPrefix(rest, "<!--") && strings.Index(rest, "-->") == len(rest)-len("-->")
}

// deleting removes a span, and its lines if nothing else is on them.
func (d *document) deleting(s span) splice {
	if _, first := d.indent(s.from); first && strings.TrimSpace(d.text[s.to:d.nextLine(s.to)]) == "" {
		return splice{span: span{d.lineStart(s.from), d.nextLine(s.to)}}
	}
	return splice{span: span{s.from, len(d.text) - len(strings.TrimLeft(d.text[s.to:], " \t"))}}
}

// after puts a text after an item, on a line of its own if there can be one, and indented like the item.
func (d *document) after(item span, text string) splice {
	n, isOutermost := slices.BinarySearchFunc(d.outermost, item, func(a, b span) int { return a.from - b.from })
	for ; isOutermost && n < len(d.outermost) && !d.endsLine(item.to); n++ {
		item = d.outermost[n]
	}
	if !d.endsLine(item.to) {
		return insert(item.to, " "+text)
	}
	space, _ := d.indent(item.from)
	return d.lines(d.nextLine(item.to), space+text)
}

// before is like after.
func (d *document) before(item span, text string) splice {
	space, first := d.indent(item.from)
	if n, isOutermost := slices.BinarySearchFunc(d.outermost, item, func(a, b span) int { return a.from - b.from }); !first && isOutermost && n > 0 {
		return d.after(item, text)
	} else if !first {
		return insert(item.from, text+" ")
	}
	return d.lines(d.lineStart(item.from), space+text)
}

// lines inserts whole lines at the start of a line, or at the end of the text.
func (d *document) lines(at int, text string) splice {
	if at > 0 && d.text[at-1] != '\n' {
		return insert(at, "\n"+text)
	}
	return insert(at, text+"\n")
}

// spliced applies splices. Those at one place keep their order, and removed spans may overlap.
func (d *document) spliced(splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var text strings.Builder
	done := 0
	for _, s := range splices {
		text.WriteString(d.text[done:max(done, s.from)])
		text.WriteString(strings.ReplaceAll(s.text, "\n", d.newline))
		done = max(done, s.to)
	}
	return text.String() + d.text[done:]
}

// place returns how many items go before a new one: its place if they are sorted, and else all.
func place[T any](items []T, key func(T) string, new string) int {
	descents := 0
	for i := 1; i < len(items); i++ {
		if key(items[i]) < key(items[i-1]) {
			descents++
		}
	}
	const tolerated = 20 // one item in this many may be out of order
	if descents*tolerated > len(items) {
		return len(items)
	}
	at, _ := slices.BinarySearchFunc(items, new, func(item T, new string) int { return cmp.Compare(key(item), new) })
	return at
}
