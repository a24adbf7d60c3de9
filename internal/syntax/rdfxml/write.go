package rdfxml

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Write writes g, with those of its prefixes that it uses. One of them must be rdf.
func Write(out io.Writer, g *rdf.Graph) error {
	w := writer{Layout: rdf.NewLayout(g), names: map[rdf.Term]string{}, used: map[rdf.Prefix]bool{{Name: "rdf", IRI: rdf.RDF}: true}}
	w.prefixes = slices.DeleteFunc(slices.Clone(g.Prefixes), func(p rdf.Prefix) bool { return p.Name == "" })
	for _, s := range w.Roots {
		w.WriteString("\n")
		w.node(s, "  ")
	}
	w.WriteString("</rdf:RDF>\n")
	head := bytes.NewBufferString("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<rdf:RDF")
	for _, p := range w.prefixes {
		if w.used[p] {
			head.WriteString("\n   " + w.attribute("xmlns:"+p.Name, p.IRI))
		}
	}
	if head.WriteString(">\n"); w.err != nil {
		return w.err
	}
	_, err := io.Copy(out, io.MultiReader(head, &w.Buffer))
	return err
}

// Spell returns the element of a node, or else that of one of its triples, in lines that are indented by two spaces.
// It is for a document that declares the graph's prefixes, and in which some terms have element names already.
func Spell(l *rdf.Layout, names map[rdf.Term]string, t rdf.Triple) (string, error) {
	w := writer{Layout: l, names: maps.Clone(names), used: map[rdf.Prefix]bool{}}
	w.prefixes = slices.DeleteFunc(slices.Clone(l.Prefixes), func(p rdf.Prefix) bool { return p.Name == "" })
	declared := len(w.prefixes)
	if t.P == rdf.None {
		w.node(t.S, "")
	} else {
		w.property(t, "")
	}
	var declarations string
	for _, p := range w.prefixes[declared:] {
		declarations += w.attribute("xmlns:"+p.Name, p.IRI)
	}
	text := w.String()
	end := strings.IndexAny(text, " />")
	return text[:end] + declarations + text[end:], w.err
}

type writer struct {
	bytes.Buffer
	*rdf.Layout
	prefixes []rdf.Prefix
	used     map[rdf.Prefix]bool
	names    map[rdf.Term]string
	err      error
}

func (w *writer) node(s rdf.Term, indent string) {
	element, about := "rdf:Description", w.About(s)
	if len(about) > 0 && about[0].P == rdf.Type && about[0].O < rdf.Builtins {
		element, about = w.qname(about[0].O), about[1:]
	}
	w.WriteString(indent + "<" + element + w.reference(s, "rdf:about"))
	if len(about) == 0 {
		w.WriteString("/>\n")
		return
	}
	w.WriteString(">\n")
	for _, t := range about {
		w.property(t, indent+"  ")
	}
	w.WriteString(indent + "</" + element + ">\n")
}

func (w *writer) property(t rdf.Triple, indent string) {
	element := w.qname(t.P)
	w.WriteString(indent + "<" + element)
	switch items, list := w.List(t.O); {
	case w.Kind(t.O) == rdf.Literal:
		if language := w.Language(t.O); language != "" {
			w.WriteString(w.attribute("xml:lang", language))
		} else if datatype := w.Datatype(t.O); datatype != rdf.XSDString {
			w.WriteString(w.attribute("rdf:datatype", w.Text(datatype)))
		}
		w.WriteString(">" + textEscaper.Replace(w.checked(w.Text(t.O))))
	case !w.Nested(t.O):
		w.WriteString(w.reference(t.O, "rdf:resource") + "/>\n")
		return
	case list && !slices.ContainsFunc(items, func(item rdf.Term) bool { return w.Kind(item) == rdf.Literal }):
		w.WriteString(" rdf:parseType=\"Collection\">\n")
		for _, item := range items {
			if w.Nested(item) {
				w.node(item, indent+"  ")
			} else {
				w.WriteString(indent + "  <rdf:Description" + w.reference(item, "rdf:about") + "/>\n")
			}
		}
		w.WriteString(indent)
	default:
		w.WriteString(">\n")
		w.node(t.O, indent+"  ")
		w.WriteString(indent)
	}
	w.WriteString("</" + element + ">\n")
}

func (w *writer) reference(t rdf.Term, attribute string) string {
	if w.Kind(t) == rdf.IRI {
		return w.attribute(attribute, w.Text(t))
	} else if label := w.Label(t); label != "" {
		return w.attribute("rdf:nodeID", label)
	}
	return ""
}

func (w *writer) attribute(name, value string) string {
	return " " + name + `="` + attributeEscaper.Replace(w.checked(value)) + `"`
}

func (w *writer) checked(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && !lex.Space[r] || r == 0xFFFE || r == 0xFFFF }) {
		w.err = cmp.Or(w.err, fmt.Errorf("XML cannot hold a character of %q: write Turtle instead", text))
	}
	return text
}

// qname spells an IRI as an element's name, with a new prefix if none fits.
func (w *writer) qname(t rdf.Term) string {
	if name, ok := w.names[t]; ok {
		return name
	}
	iri := w.Text(t)
	prefix, local, ok := rdf.Abbreviate(w.prefixes, iri, lex.IsNCName)
	if !ok {
		start := strings.LastIndexFunc(iri, func(r rune) bool { return r < 0x80 && r != '.' && !lex.IsNameChar(r) }) + 1
		if local = strings.TrimLeftFunc(iri[start:], func(r rune) bool { return !lex.IsNameStart(r) }); !lex.IsNCName(local) {
			w.err = cmp.Or(w.err, fmt.Errorf("RDF/XML cannot name the property <%s>: write Turtle instead", iri))
		}
		prefix = rdf.Prefix{Name: fmt.Sprintf("ns.%d", len(w.prefixes)), IRI: strings.TrimSuffix(iri, local)}
		w.prefixes = append(w.prefixes, prefix)
	}
	w.used[prefix], w.names[t] = true, prefix.Name+":"+local
	return w.names[t]
}
