// Package owlxml reads OWL/XML.
package owlxml

import (
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/structure"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

// Read gives a document to the sink.
func Read(s *xmlscan.Scanner, sink syntax.Sink) (err error) {
	defer source.Catch(&err)
	s.Root()
	header := sink.Document()
	header.Prefixes = syntax.StandardPrefixes()
	p := parser{Scanner: s, sink: sink, prefixes: header.Prefixes, iris: map[string]owl.IRI{}, curies: map[string]owl.IRI{}}
	base, based := s.Attr(xmlscan.XML, "base")
	p.base = s.Namespace(rdf.Resolve(sink.Base, base))
	if iri, ok := s.Attr("", "ontologyIRI"); ok {
		if header.IRI = owl.IRI(rdf.Resolve(p.base, iri)); !based {
			p.base = s.Namespace(string(header.IRI))
		}
	}
	if iri, ok := s.Attr("", "versionIRI"); ok {
		header.VersionIRI = owl.IRI(rdf.Resolve(p.base, iri))
	}
	reader := structure.Reader{Sink: sink, Fail: func(line int, cause error) {
		source.Raise(&source.Error{File: header.Path, Line: line, Cause: cause})
	}}
	var n structure.Node
	for s.NextTag() == xmlscan.Start {
		if s.Name.Local == "Prefix" {
			name, _ := s.Attr("", "name")
			iri, _ := s.Attr("", "IRI")
			p.prefixes[strings.TrimSuffix(name, ":")] = owl.IRI(s.Namespace(rdf.Resolve(p.base, iri)))
			p.content()
			continue
		}
		n.Reset(s.Line())
		p.node(&n)
		reader.Read(&n)
	}
	s.NextTag()
	return nil
}

type parser struct {
	*xmlscan.Scanner
	sink                   syntax.Sink
	base                   string
	prefixes, iris, curies map[string]owl.IRI
	text                   []byte
}

// node reads an element, from its start tag through its end tag.
func (p *parser) node(n *structure.Node) {
	if p.Depth() > source.MaxDepth {
		p.Fail("nested deeper than the limit of %d", source.MaxDepth)
	}
	switch n.Keyword = p.Name.Local; n.Keyword {
	case "Literal":
		language, _ := p.Attr(xmlscan.XML, "lang")
		var datatype owl.Datatype
		if iri, ok := p.Attr("", "datatypeIRI"); ok && iri != string(owl.RDFPlainLiteral) {
			datatype = owl.Datatype(p.iri([]byte(iri)))
		}
		n.Form, n.Literal = structure.Value, owl.NewLiteral(p.content(), datatype, language)
		return
	case "IRI":
		n.Form, n.Keyword, n.IRI = structure.Name, "", p.iri([]byte(strings.TrimSpace(p.content())))
		return
	case "AbbreviatedIRI":
		n.Form, n.Keyword, n.IRI = structure.Name, "", p.expand([]byte(strings.TrimSpace(p.content())))
		return
	case "Import":
		iri := n.Add(n.Line)
		iri.Form, iri.IRI = structure.Name, p.iri([]byte(strings.TrimSpace(p.content())))
		return
	}
	for _, a := range p.Attrs {
		switch a.Name.Local {
		case "IRI":
			n.Form, n.IRI = structure.Name, p.iri(a.Value)
		case "abbreviatedIRI":
			n.Form, n.IRI = structure.Name, p.expand(a.Value)
		case "nodeID":
			n.Form, n.Keyword, n.IRI = structure.Name, "", p.sink.Blank(strings.TrimPrefix(string(a.Value), "_:"))
		case "cardinality":
			number := n.Add(n.Line)
			number.Form, number.Literal.Text = structure.Number, strings.TrimSpace(string(a.Value))
		case "facet":
			facet := n.Add(n.Line)
			facet.Form, facet.IRI = structure.Name, p.iri(a.Value)
		}
	}
	for p.NextTag() == xmlscan.Start {
		if n.Form == structure.Name && n.Keyword != "BuiltInAtom" {
			p.Fail("<%s> stands inside a name, which must be empty", p.Name)
		}
		p.node(n.Add(p.Line()))
	}
}

func (p *parser) content() string {
	for p.text = p.text[:0]; ; {
		switch p.Next() {
		case xmlscan.End:
			return string(p.text)
		case xmlscan.Start:
			p.Fail("expected text, found <%s>", p.Name)
		case xmlscan.Text:
			if p.text = append(p.text, p.Text...); len(p.text) > source.MaxToken {
				p.Fail("a literal is longer than the limit of %d MiB", source.MaxToken>>20)
			}
		}
	}
}

// iri resolves a reference. OWLAPI, and so Protégé, shortens an IRI by cutting off the base,
// so a base that ends in "#" is joined to the rest.
func (p *parser) iri(ref []byte) owl.IRI {
	iri, ok := p.iris[string(ref)]
	if !ok {
		text := string(ref)
		if iri = owl.IRI(rdf.Resolve(p.base, text)); !rdf.IsAbsolute(text) && strings.HasSuffix(p.base, "#") && !strings.HasPrefix(text, "#") {
			iri = owl.IRI(p.base + text)
		}
		p.iris[text] = iri
	}
	return iri
}

func (p *parser) expand(curie []byte) owl.IRI {
	iri, ok := p.curies[string(curie)]
	if !ok {
		prefix, local, prefixed := strings.Cut(string(curie), ":")
		if !prefixed {
			prefix, local = "", prefix
		}
		namespace, ok := p.prefixes[prefix]
		if !ok {
			p.Fail("the prefix %q is not declared", prefix+":")
		}
		iri = namespace + owl.IRI(local)
		p.curies[string(curie)] = iri
	}
	return iri
}
