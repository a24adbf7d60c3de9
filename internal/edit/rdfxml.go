package edit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/rdfxml"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

// An element of RDF/XML stands for a node or for a property of one.
type element struct {
	span
	start, end span // its tags; the same if it is empty
	name       string
	// triple is what a property states, or what the name of a node does.
	triple   triple
	children []*element
}

type xmlEditor struct {
	*document
	root      *element
	nodes     []*element
	bySubject map[term]*element
	names     map[owl.IRI]string // of elements that use the root's prefixes
	step      string             // of the indentation
	removed   removal
	added     []splice
	fresh     map[term][]string // the properties of subjects that the file lacks
	order     []term
}

func newXMLEditor(d *document) (_ editor, err error) {
	defer source.Catch(&err)
	e := &xmlEditor{document: d, bySubject: map[term]*element{}, names: map[owl.IRI]string{}, step: "    ", removed: removal{}, fresh: map[term][]string{}}
	s := xmlscan.New(source.NewWindow(d.ctx, d.Path, strings.NewReader(d.text)))
	if s.Root(); s.Name.Space+s.Name.Local != rdf.RDF+"RDF" || d.Prefixes["rdf"] != rdf.RDF {
		return nil, errors.New("changes are written only into RDF/XML whose outermost element is rdf:RDF")
	}
	e.root = e.read(s, xmlScope{base: load.FileIRI(d.Path)}, false)
	for _, node := range slices.Backward(e.root.children) {
		if len(node.children) > 0 {
			outer, _ := d.indent(node.from)
			if inner, first := d.indent(node.children[0].from); first && len(inner) > len(outer) {
				e.step = inner[len(outer):]
			}
		}
	}
	return e, nil
}

type xmlScope struct {
	base, language string
	subject        term
}

// read reads the element whose start tag is the current token.
func (e *xmlEditor) read(s *xmlscan.Scanner, scope xmlScope, isNode bool) *element {
	el, iri := &element{}, owl.IRI(s.Name.Space+s.Name.Local)
	el.start.from, el.start.to = s.Span()
	el.name = e.text[el.start.from+1:][:strings.IndexAny(e.text[el.start.from+1:], " \t\r\n/>")]
	if prefix, _, _ := strings.Cut(strings.TrimSuffix(el.name, s.Name.Local), ":"); string(e.Prefixes[prefix]) == s.Name.Space {
		e.names[iri] = el.name
	}
	attributes := map[string]string{}
	for _, a := range s.Attrs {
		attributes[a.Name.Space+a.Name.Local] = string(a.Value)
	}
	if base, ok := attributes[xmlscan.XML+"base"]; ok {
		scope.base = rdf.Resolve(scope.base, base)
	}
	if language, ok := attributes[xmlscan.XML+"lang"]; ok {
		scope.language = language
	}
	var named term
	for name, prefix := range map[string]string{"about": "", "resource": "", "ID": "#"} {
		if ref, ok := attributes[rdf.RDF+name]; ok && isNode == (name != "resource") {
			named.iri = owl.IRI(rdf.Resolve(scope.base, prefix+ref))
		}
	}
	if el.triple = (triple{scope.subject, {iri: iri}, named}); isNode {
		el.triple, e.nodes = triple{named, {iri: owl.RDF + "type"}, {iri: iri}}, append(e.nodes, el)
	}
	if scope.subject = (term{}); isNode {
		scope.subject = named
	}
	parseType, text := attributes[rdf.RDF+"parseType"], ""
	for token := s.Next(); token != xmlscan.End; token = s.Next() {
		switch token {
		case xmlscan.Start:
			el.children = append(el.children, e.read(s, scope, !isNode && (parseType == "" || parseType == "Collection")))
		case xmlscan.Text:
			text += string(s.Text)
		}
	}
	el.end.from, el.end.to = s.Span()
	el.span = span{el.start.from, el.end.to}
	switch old := e.bySubject[named]; {
	case isNode && named.iri != "" && (old == nil || len(old.children) < len(el.children)):
		e.bySubject[named] = el
	case isNode || named.iri != "" || parseType != "":
	case len(el.children) > 0:
		el.triple[2] = el.children[0].triple[0]
	case attributes[rdf.RDF+"datatype"] != "":
		el.triple[2].literal = owl.NewLiteral(text, owl.Datatype(attributes[rdf.RDF+"datatype"]), "")
	default:
		el.triple[2].literal = owl.NewLiteral(text, owl.XSDString, scope.language)
	}
	return el
}

// indented gives the lines of the writer the file's steps, and puts each after the first at a depth.
func (e *xmlEditor) indented(text, space string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		if rest := strings.TrimLeft(line, " "); i > 0 && strings.HasPrefix(rest, "<") && strings.HasSuffix(lines[i-1], ">") {
			lines[i] = space + strings.Repeat(e.step, (len(line)-len(rest))/2) + rest
		}
	}
	return strings.Join(lines, "\n")
}

func (e *xmlEditor) add(a owl.Axiom) error {
	l, names := e.encode(a), map[rdf.Term]string{}
	for iri, name := range e.names {
		names[l.Find([]byte(iri))] = name
	}
	for _, root := range l.Roots {
		subject := termOf(l.Graph, root)
		triples := l.About(root)
		if subject.iri == "" {
			triples = []rdf.Triple{{S: root}}
		}
		for _, t := range triples {
			text, err := rdfxml.Spell(l, names, t)
			if err != nil {
				return err
			}
			node := e.bySubject[subject]
			if node == nil || len(node.children) == 0 {
				if e.fresh[subject] == nil {
					e.order = append(e.order, subject)
				}
				e.fresh[subject] = append(e.fresh[subject], text)
				continue
			}
			last := node.children[len(node.children)-1]
			for _, child := range node.children {
				if child.triple[1] == termOf(l.Graph, t.P) {
					last = child
				}
			}
			space, _ := e.indent(last.from)
			e.added = append(e.added, e.after(last.span, e.indented(text, space)))
		}
	}
	return nil
}

func (e *xmlEditor) remove(s owl.Statement) error { return e.removed.add(e.document, s) }

func (e *xmlEditor) splices() []splice {
	splices := e.added
	// atTop puts a node after the outermost one that holds an offset, or else after all.
	atTop := func(within int, text string) {
		if len(e.root.children) == 0 {
			splices = append(splices, e.before(e.root.end, e.indented(text, "")))
			return
		}
		n, _ := slices.BinarySearchFunc(e.root.children, within, func(el *element, at int) int { return el.to - at })
		top := e.root.children[min(n, len(e.root.children)-1)]
		space, _ := e.indent(top.from)
		splices = append(splices, e.after(top.span, e.indented(text, space)))
	}
	var moving []span // what is to go from these waits for the next pass
	for _, node := range e.nodes {
		if slices.ContainsFunc(moving, func(s span) bool { return s.from <= node.from && node.to <= s.to }) {
			continue
		}
		objects := map[owl.IRI]term{}
		for _, p := range node.children {
			objects[p.triple[1].iri] = p.triple[2]
		}
		if e.removed.annotates(objects) {
			splices = append(splices, e.deleting(node.span))
			continue
		}
		if e.removed[node.triple] {
			for _, from := range slices.Compact([]int{node.start.from + len("<"), node.end.from + min(1, node.end.from-node.start.from) + len("<")}) {
				splices = append(splices, splice{span{from, from + len(node.name)}, "rdf:Description"})
			}
		}
		for _, p := range node.children {
			switch {
			case !e.removed[p.triple]:
			case len(p.children) == 0:
				splices = append(splices, e.deleting(p.span))
			default: // the node within stays, as a neighbour of this one's
				moved := p.children[0]
				splices, moving = append(splices, e.deleting(p.span)), append(moving, p.span)
				atTop(p.to, strings.ReplaceAll(e.of(moved.span), "\r\n", "\n"))
			}
		}
	}
	for _, subject := range e.order {
		text := strings.Join(e.fresh[subject], "")
		if subject.iri != "" {
			about := strings.NewReplacer("&", "&amp;").Replace(string(subject.iri)) // the writer refuses the other signs
			text = `<rdf:Description rdf:about="` + about + "\">\n  " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), ">\n", ">\n  ") + "\n</rdf:Description>"
		}
		atTop(cmp.Or(e.bySubject[subject], e.root).to, text)
	}
	return splices
}
