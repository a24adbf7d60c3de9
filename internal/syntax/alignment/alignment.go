// Package alignment reads and writes level 0 of the Alignment format, the RDF/XML of the Ontology Alignment Evaluation Initiative.
package alignment

import (
	"bufio"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

// namespace is written with and without a closing "#".
const namespace = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment"

// A Cell is one correspondence.
type Cell struct {
	Entity1, Entity2 owl.IRI
	Relation         string  // such as "=", "<" or ">"
	Measure          float64 // NaN if there is none
	Line             int
}

// Read returns the cells of a document. An entity may be an attribute, text or one named EDOAL element.
func Read(ctx context.Context, name string, r io.Reader) (cells []Cell, err error) {
	defer source.Catch(&err)
	s := xmlscan.New(source.NewWindow(ctx, name, r))
	s.Root()
	base, _ := s.Attr(xmlscan.XML, "base")
	base, found := s.Namespace(base), false
	for token := xmlscan.Start; token != xmlscan.EOF; token = s.Next() {
		if token != xmlscan.Start {
			continue
		}
		if found = found || is(s, "Alignment"); is(s, "Cell") {
			cells = append(cells, readCell(s, base))
		}
	}
	if !found {
		return nil, source.Errorf(name, 0, 0, "no Alignment element of the namespace %s", namespace)
	}
	return cells, nil
}

func is(s *xmlscan.Scanner, local string) bool {
	space := strings.TrimRight(s.Name.Space, "#/")
	return s.Name.Local == local && (space == namespace || space == "")
}

func readCell(s *xmlscan.Scanner, base string) Cell {
	c := Cell{Relation: "=", Measure: math.NaN(), Line: s.Line()}
	for s.NextTag() == xmlscan.Start {
		switch {
		case is(s, "entity1"):
			c.Entity1 = readEntity(s, base)
		case is(s, "entity2"):
			c.Entity2 = readEntity(s, base)
		case is(s, "relation"):
			c.Relation, _ = readValue(s)
		case is(s, "measure"):
			text, _ := readValue(s)
			var err error
			if c.Measure, err = strconv.ParseFloat(text, 64); err != nil || math.IsNaN(c.Measure) {
				s.Fail("the measure %s is no number", source.Excerpt(text))
			}
		default:
			readValue(s)
		}
	}
	if c.Entity1 == "" || c.Entity2 == "" {
		s.Fail("a Cell needs an entity1 and an entity2")
	}
	return c
}

func readEntity(s *xmlscan.Scanner, base string) owl.IRI {
	iri, elements := readValue(s)
	if elements > 1 {
		s.Fail("an entity is an expression; only named entities are read")
	}
	if base != "" && iri != "" && !rdf.IsAbsolute(iri) {
		iri = rdf.Resolve(base, iri)
	}
	return owl.IRI(iri)
}

// readValue reads to the end of the current element, and returns the resource that it names or else its text, and how many elements it holds.
func readValue(s *xmlscan.Scanner) (value string, elements int) {
	var text []byte
	for token, open := xmlscan.Start, 0; ; token = s.Next() {
		switch token {
		case xmlscan.Start:
			open, elements = open+1, elements+1
			for _, a := range s.Attrs {
				if a.Name.Local == "resource" || a.Name.Local == "about" {
					value = string(a.Value)
				}
			}
		case xmlscan.Text:
			text = append(text, s.Text...)
		case xmlscan.End, xmlscan.EOF:
			if open--; open > 0 {
				continue
			}
			if value == "" {
				value = string(text)
			}
			return strings.TrimSpace(value), elements - 1
		}
	}
}

// Write writes the alignment of two ontologies. An ontology without an IRI is left out.
func Write(w io.Writer, ontologies [2]owl.IRI, cells []Cell) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<?xml version="1.0" encoding="utf-8"?>
<rdf:RDF xmlns="%s#" xmlns:rdf="%s">
<Alignment>
  <xml>yes</xml>
  <level>0</level>
  <type>**</type>
`, namespace, owl.RDF)
	for i, iri := range ontologies {
		if iri != "" {
			fmt.Fprintf(out, "  <onto%d><Ontology rdf:about=\"%s\"/></onto%[1]d>\n", i+1, escaped(iri))
		}
	}
	for _, c := range cells {
		if math.IsNaN(c.Measure) {
			c.Measure = 1
		}
		fmt.Fprintf(out, `  <map><Cell>
    <entity1 rdf:resource="%s"/>
    <entity2 rdf:resource="%s"/>
    <relation>%s</relation>
    <measure rdf:datatype="%s">%.9g</measure>
  </Cell></map>
`, escaped(c.Entity1), escaped(c.Entity2), escaped(c.Relation), owl.XSDFloat, c.Measure)
	}
	fmt.Fprint(out, "</Alignment>\n</rdf:RDF>\n")
	return out.Flush()
}

func escaped[T ~string](text T) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text))
	return b.String()
}
