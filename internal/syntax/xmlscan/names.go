package xmlscan

import (
	"strings"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// XML is the namespace of xml:base and xml:lang.
const XML = "http://www.w3.org/XML/1998/namespace"

// Name is a resolved name. Repeated uses share one value.
type Name struct {
	Prefix, Space, Local string
	// Memo is the caller's, to remember what the name means to it.
	Memo uint32
	text string
}

// String returns the name as it was written.
func (n *Name) String() string { return n.text }

// qname is a name as written, with what it last resolved to.
type qname struct {
	text, prefix, local string
	binding             *binding
	resolved            *Name
	lastTag             int
}

type binding struct{ space string }

type shadow struct {
	binding *binding
	space   string
}

func (s *Scanner) binding(prefix string) *binding {
	if s.prefixes[prefix] == nil {
		s.prefixes[prefix] = &binding{}
	}
	return s.prefixes[prefix]
}

func (s *Scanner) qname(start, end int) *qname {
	if q := s.names[string(s.w.Buf[start:end])]; q != nil {
		return q
	}
	text := string(s.w.Buf[start:end])
	prefix, local, prefixed := strings.Cut(text, ":")
	if !prefixed {
		prefix, local = "", text
	}
	if !lex.IsNCName(local) || prefixed && !lex.IsNCName(prefix) {
		s.failAt(start, "expected an XML name, found %s", source.Excerpt(s.w.Buf[start:]))
	}
	s.names[text] = &qname{text: text, prefix: prefix, local: local, binding: s.binding(prefix)}
	return s.names[text]
}

func (s *Scanner) resolve(q *qname, attribute bool) *Name {
	space := q.binding.space
	if q.prefix == "" && attribute {
		space = ""
	} else if q.prefix != "" && space == "" {
		s.Fail("the prefix %q of %s is not declared", q.prefix, q.text)
	}
	if q.resolved == nil || q.resolved.Space != space {
		q.resolved = &Name{Prefix: q.prefix, Space: space, Local: q.local, text: q.text}
	}
	return q.resolved
}

func (s *Scanner) push(name *qname) {
	if len(s.open) == 0 && s.rooted {
		s.Fail("a second root element, <%s>", name.text)
	} else if len(s.open) >= source.MaxElements {
		s.Fail("nested deeper than the limit of %d", source.MaxElements)
	}
	s.tags++
	shadowed, others := len(s.shadowed), s.raw[:0]
	for _, a := range s.raw {
		if a.name.lastTag == s.tags {
			s.Fail("the attribute %s is given twice", a.name.text)
		}
		switch a.name.lastTag = s.tags; {
		case a.name.prefix == "xmlns":
			s.declare(a.name.local, string(a.value))
		case a.name.text == "xmlns":
			s.declare("", string(a.value))
		default:
			others = append(others, a)
		}
	}
	s.Attrs = s.Attrs[:0]
	for _, a := range others {
		s.Attrs = append(s.Attrs, Attr{s.resolve(a.name, true), a.value})
	}
	s.Name, s.rooted = s.resolve(name, false), true
	s.open = append(s.open, element{s.Name, shadowed})
}

func (s *Scanner) declare(prefix, space string) {
	b := s.binding(prefix)
	s.shadowed = append(s.shadowed, shadow{b, b.space})
	b.space = s.Namespace(space)
	if !s.rooted {
		s.Prefixes = append(s.Prefixes, rdf.Prefix{Name: prefix, IRI: space})
	}
}

func (s *Scanner) pop() Token {
	top := s.open[len(s.open)-1]
	for _, old := range s.shadowed[top.shadowed:] {
		old.binding.space = old.space
	}
	s.Name, s.open, s.shadowed = top.name, s.open[:len(s.open)-1], s.shadowed[:top.shadowed]
	return End
}

// Attr returns the value of the current element's attribute with this namespace and local name.
func (s *Scanner) Attr(space, local string) (value string, ok bool) {
	for _, a := range s.Attrs {
		if a.Name.Local == local && a.Name.Space == space {
			return string(a.Value), true
		}
	}
	return "", false
}

// Namespace returns the IRI of a prefix or base, unless it is past the limit.
func (s *Scanner) Namespace(iri string) string {
	if len(iri) > source.MaxNamespace {
		s.Fail("%w", source.ErrNamespace)
	}
	return iri
}

// Depth returns the number of open elements.
func (s *Scanner) Depth() int { return len(s.open) }
