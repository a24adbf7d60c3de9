// Package rdfxml reads and writes RDF/XML.
package rdfxml

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

// Options say how a document is read.
type Options struct {
	// Base resolves relative IRIs until the document sets its own.
	Base string
	// Tolerate, if set, is told the line of each rdf:ID that is repeated or starts with a digit, and of each blank
	// node whose name starts with a digit or "_:", and reading goes on. The W3C forbids them, but their meaning is
	// plain and editors have written them.
	Tolerate func(line int)
}

// Read adds the triples of a document to g.
func Read(s *xmlscan.Scanner, g *rdf.Graph, options Options) (err error) {
	defer source.Catch(&err)
	p := parser{Scanner: s, tolerate: options.Tolerate, g: g, meanings: make([]meaning, 1), ids: map[rdf.Term]bool{}}
	top := scope{base: options.Base}
	p.Root()
	g.Prefixes = append(g.Prefixes, s.Prefixes...)
	if p.meaning(p.Name, top).role == rootName {
		for outer := p.scope(top); p.NextTag() == xmlscan.Start; {
			p.node(outer)
		}
	} else {
		p.node(top)
	}
	p.NextTag()
	return nil
}

type parser struct {
	*xmlscan.Scanner
	tolerate   func(line int)
	g          *rdf.Graph
	meanings   []meaning // by Name.Memo
	ids        map[rdf.Term]bool
	text, name []byte // scratch
}

// scope is what an element inherits.
type scope struct {
	base     string
	language []byte
}

// role is the part that a name plays in the grammar.
type role uint8

const (
	plainName role = iota
	ignoredName
	rootName
	description
	listItem
	about
	id
	nodeID
	resource
	datatype
	parseType
	reifier
	withdrawn
)

var roles = map[string]role{
	"RDF": rootName, "Description": description, "li": listItem, "about": about, "ID": id, "nodeID": nodeID,
	"resource": resource, "datatype": datatype, "parseType": parseType,
	"aboutEach": withdrawn, "aboutEachPrefix": withdrawn, "bagID": withdrawn,
	"version": ignoredName, "annotation": reifier, "annotationNodeID": reifier, // of RDF 1.2
}

// textDirections is the namespace of the attributes with which RDF 1.2 says that text runs from right to left.
const textDirections = "http://www.w3.org/2005/11/its"

type meaning struct {
	term rdf.Term
	role role
}

func (p *parser) meaning(name *xmlscan.Name, in scope) meaning {
	if name.Memo != 0 {
		return p.meanings[name.Memo]
	}
	var m meaning
	space := name.Space
	if space == "" && name != p.Name && strings.Contains(" ID about resource parseType type ", " "+name.Local+" ") {
		space = rdf.RDF // section 6.1.4 keeps these five without a namespace
	}
	switch {
	case space == xmlscan.XML, space == "" && strings.HasPrefix(strings.ToLower(name.Local), "xml"),
		(space == "http://www.w3.org/2001/XMLSchema-instance" || space == textDirections) && name != p.Name:
		m.role = ignoredName
	case space == "":
		p.Fail("%s has no namespace, which RDF/XML requires", name)
	case space == rdf.RDF:
		m.role = roles[name.Local]
	}
	if m.role == plainName {
		m.term = p.g.Resolve(in.base, []byte(space+name.Local))
	}
	name.Memo = uint32(len(p.meanings))
	p.meanings = append(p.meanings, m)
	return m
}

func (p *parser) scope(in scope) scope {
	for _, a := range p.Attrs {
		switch {
		case a.Name.Prefix != "xml":
		case a.Name.Local == "base":
			in.base = p.Namespace(rdf.Resolve(in.base, string(a.Value)))
		case a.Name.Local == "lang" && !bytes.Equal(in.language, a.Value):
			in.language = bytes.Clone(a.Value)
		}
	}
	return in
}

// node reads a node element, from its start tag through its end tag.
func (p *parser) node(in scope) rdf.Term {
	in = p.scope(in)
	class := p.meaning(p.Name, in)
	if class.role != plainName && class.role != description {
		p.Fail("<%s> cannot stand for a resource", p.Name)
	}
	subject, described := rdf.None, false
	for _, a := range p.Attrs {
		switch role := p.meaning(a.Name, in).role; role {
		case about, id, nodeID:
			if subject != rdf.None {
				p.Fail("<%s> may have only one of rdf:about, rdf:ID and rdf:nodeID", p.Name)
			}
			subject = p.reference(role, a, in)
		case plainName:
			described = true
		case ignoredName:
		default:
			p.Fail("%s is not allowed on <%s>, which stands for a resource", a.Name, p.Name)
		}
	}
	if subject == rdf.None {
		subject = p.g.NewBlank()
	}
	if class.role == plainName {
		p.g.Add(subject, rdf.Type, class.term, p.Line())
	}
	if described {
		p.propertyAttributes(subject, in)
	}
	p.properties(subject, in)
	return subject
}

func (p *parser) reference(role role, a xmlscan.Attr, in scope) rdf.Term {
	if label, prefixed := bytes.CutPrefix(a.Value, []byte("_:")); prefixed && p.tolerate != nil && role != id && role != datatype && lex.IsNCName("_"+string(label)) && len(label) > 0 {
		p.tolerate(p.Line())
		return p.g.Blank(label)
	}
	if role != id && role != nodeID {
		return p.g.Resolve(in.base, a.Value)
	}
	tolerant, valid := p.tolerate != nil, lex.IsNCName(string(a.Value))
	if !valid && (!tolerant || len(a.Value) == 0 || !lex.IsDigit(a.Value[0]) || !lex.IsNCName("_"+string(a.Value))) {
		p.Fail("%s=%s is not an XML name", a.Name, strconv.Quote(string(a.Value)))
	}
	if role == nodeID {
		if !valid {
			p.tolerate(p.Line())
		}
		return p.g.Blank(a.Value)
	}
	p.name = append(append(p.name[:0], '#'), a.Value...)
	term := p.g.Resolve(in.base, p.name)
	if tolerant && (p.ids[term] || !valid) {
		p.tolerate(p.Line())
	} else if p.ids[term] {
		p.Fail(`rdf:ID=%q is given twice: write rdf:about="#%s"`, a.Value, a.Value)
	}
	p.ids[term] = true
	return term
}

func (p *parser) propertyAttributes(subject rdf.Term, in scope) {
	for _, a := range p.Attrs {
		if m := p.meaning(a.Name, in); m.term == rdf.Type {
			p.g.Add(subject, rdf.Type, p.g.Resolve(in.base, a.Value), p.Line())
		} else if m.role == plainName {
			p.g.Add(subject, m.term, p.g.Tagged(a.Value, in.language), p.Line())
		}
	}
}

func (p *parser) properties(subject rdf.Term, in scope) {
	for items := 0; p.NextTag() == xmlscan.Start; {
		m := p.meaning(p.Name, in)
		if m.role == listItem {
			items++
			m.term = p.g.Named(rdf.RDF + "_" + strconv.Itoa(items))
		} else if m.role != plainName {
			p.Fail("<%s> cannot stand for a property", p.Name)
		}
		p.property(subject, m.term, p.scope(in))
	}
}

// property reads a property element, from its start tag through its end tag.
func (p *parser) property(subject, predicate rdf.Term, in scope) {
	var object, statement, literalType rdf.Term
	var parse []byte
	parsed, described, line := false, false, p.Line()
	for _, a := range p.Attrs {
		switch role := p.meaning(a.Name, in).role; role {
		case resource, nodeID:
			if object != rdf.None {
				p.Fail("<%s> may have only one of rdf:resource and rdf:nodeID", p.Name)
			}
			object = p.reference(role, a, in)
		case id:
			statement = p.reference(role, a, in)
		case datatype:
			literalType = p.reference(role, a, in)
		case parseType:
			parse, parsed = a.Value, true
		case reifier:
			p.g.Quoting = append(p.g.Quoting, line)
		case plainName:
			described = true
		case ignoredName:
		default:
			p.Fail("%s is not allowed on <%s>, which stands for a property", a.Name, p.Name)
		}
	}
	switch empty := object != rdf.None || described; {
	case parsed && (empty || literalType != rdf.None), empty && literalType != rdf.None:
		p.Fail("the attributes of <%s> give it two kinds of value", p.Name)
	case empty:
		if object == rdf.None {
			object = p.g.NewBlank()
		}
		if described {
			p.propertyAttributes(object, in)
		}
		if name := p.Name; p.NextTag() != xmlscan.End {
			p.Fail("<%s> has its value in attributes, so it must be empty", name)
		}
	case !parsed:
		object = p.content(literalType, in)
	case string(parse) == "Resource":
		object = p.g.NewBlank()
		p.properties(object, in)
	case string(parse) == "Collection":
		object = p.collection(in)
	case string(parse) == "Triple":
		p.g.Quoting = append(p.g.Quoting, line)
		p.xmlLiteral(nil, nil)
		return
	default:
		object = p.g.Typed(p.xmlLiteral(nil, nil), rdf.XMLLiteral)
	}
	p.g.Add(subject, predicate, object, line)
	if statement != rdf.None {
		p.g.Add(statement, rdf.Type, rdf.RDFStatement, line)
		p.g.Add(statement, rdf.RDFSubject, subject, line)
		p.g.Add(statement, rdf.RDFPredicate, predicate, line)
		p.g.Add(statement, rdf.RDFObject, object, line)
	}
}

// content reads the text or the one node element inside a property element.
func (p *parser) content(literalType rdf.Term, in scope) rdf.Term {
	name := p.Name
	p.text = p.text[:0]
	for {
		switch p.Next() {
		case xmlscan.Text:
			if p.text = append(p.text, p.Text...); len(p.text) > source.MaxToken {
				p.Fail("a literal is longer than the limit of %d MiB", source.MaxToken>>20)
			}
		case xmlscan.End:
			if literalType != rdf.None {
				return p.g.Typed(p.text, literalType)
			}
			return p.g.Tagged(p.text, in.language)
		case xmlscan.Start:
			if literalType != rdf.None || !xmlscan.IsSpace(p.text) {
				p.Fail(`<%s> mixes text and elements: escape them, or add rdf:parseType="Literal"`, name)
			}
			object := p.node(in)
			if p.NextTag() != xmlscan.End {
				p.Fail(`<%s> holds a second element: repeat it, or add rdf:parseType="Collection"`, name)
			}
			return object
		}
	}
}

func (p *parser) collection(in scope) rdf.Term {
	head, last := rdf.Nil, rdf.None
	for p.NextTag() == xmlscan.Start {
		cell, line := p.g.NewBlank(), p.Line()
		if last == rdf.None {
			head = cell
		} else {
			p.g.Add(last, rdf.Rest, cell, line)
		}
		p.g.Add(cell, rdf.First, p.node(in), line)
		last = cell
	}
	if last != rdf.None {
		p.g.Add(last, rdf.Rest, rdf.Nil, p.Line())
	}
	return head
}
