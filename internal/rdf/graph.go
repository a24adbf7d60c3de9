// Package rdf holds triples as integers over a table of interned terms.
package rdf

import (
	"bytes"
	"hash/maphash"
	"slices"
	"unsafe"
)

// Term is an IRI, blank node or literal of one Graph.
type Term uint32

// Kind tells the sorts of term apart.
type Kind uint8

// The kinds of term.
const (
	IRI Kind = iota + 1
	Blank
	Literal
	languageTag
)

// Triple is a statement with the line that made it.
type Triple struct {
	S, P, O Term
	Line    uint32
}

// Prefix is a namespace that a document abbreviates.
type Prefix struct{ Name, IRI string }

// Graph is a list of triples from one or more documents. Repeated triples are kept.
type Graph struct {
	Triples  []Triple
	Prefixes []Prefix
	// Quoting holds the lines that say something about a statement, as RDF 1.2 allows. OWL has no axiom for that.
	Quoting []int

	kinds []Kind
	terms []term
	slots []slot // open addressing, at most half full
	arena []byte
	seed  maphash.Seed
	scope Term
}

type term struct {
	text string
	with Term // a literal's datatype or language tag; a blank node's document
}

type slot struct {
	hash uint32
	term Term
}

// NewGraph returns a graph that holds only the built-in terms.
func NewGraph() *Graph {
	g := &Graph{kinds: make([]Kind, 1, 1024), terms: make([]term, 1, 1024), slots: make([]slot, 4096), seed: maphash.MakeSeed()}
	for _, iri := range vocabulary[1:] {
		g.Named(iri)
	}
	return g
}

// NewDocument starts a new scope of blank node labels.
func (g *Graph) NewDocument() { g.scope++ }

// Add appends a triple.
func (g *Graph) Add(s, p, o Term, line int) {
	if len(g.Triples) == cap(g.Triples) {
		g.Triples = slices.Grow(g.Triples, max(1024, len(g.Triples)))
	}
	g.Triples = append(g.Triples, Triple{s, p, o, uint32(line)})
}

// IRI returns the term of an absolute IRI. Like the other constructors, it copies the text.
func (g *Graph) IRI(iri []byte) Term { return g.intern(IRI, iri, None) }

// Named is IRI for a string.
func (g *Graph) Named(iri string) Term { return g.intern(IRI, readOnly(iri), None) }

// Find returns the term of an IRI, or None if the graph has not met it.
func (g *Graph) Find(iri []byte) Term {
	s, _ := g.probe(IRI, iri, None)
	return s.term
}

// Blank returns the blank node that has this label in the current document.
func (g *Graph) Blank(label []byte) Term { return g.intern(Blank, label, g.scope) }

// NewBlank returns a blank node without a label.
func (g *Graph) NewBlank() Term { return g.push(Blank, term{with: g.scope}) }

// Typed returns a literal with a datatype.
func (g *Graph) Typed(text []byte, datatype Term) Term { return g.intern(Literal, text, datatype) }

// Tagged returns a literal with a language tag, which is kept in lower case, or an xsd:string if the tag is empty.
func (g *Graph) Tagged(text, language []byte) Term {
	if len(language) == 0 {
		return g.Typed(text, XSDString)
	}
	if slices.ContainsFunc(language, func(c byte) bool { return 'A' <= c && c <= 'Z' }) {
		language = bytes.ToLower(language)
	}
	return g.intern(Literal, text, g.intern(languageTag, language, None))
}

// Terms returns a number above that of every term.
func (g *Graph) Terms() int { return len(g.terms) }

// Kind returns the sort of a term.
func (g *Graph) Kind(t Term) Kind { return g.kinds[t] }

// Text returns the IRI, the blank node's label (which may be empty) or the literal's lexical form.
func (g *Graph) Text(t Term) string { return g.terms[t].text }

// Datatype returns a literal's datatype.
func (g *Graph) Datatype(t Term) Term {
	if with := g.terms[t].with; g.kinds[with] == IRI {
		return with
	}
	return LangString
}

// Language returns a literal's language tag, or "".
func (g *Graph) Language(t Term) string {
	if with := g.terms[t].with; g.kinds[with] == languageTag {
		return g.terms[with].text
	}
	return ""
}

func (g *Graph) probe(kind Kind, text []byte, with Term) (*slot, uint32) {
	hash := uint32(maphash.Bytes(g.seed, text)) + uint32(with)*0x9e3779b1
	mask := uint32(len(g.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		s := &g.slots[i]
		if s.term == None {
			return s, hash
		}
		if s.hash == hash {
			if t := &g.terms[s.term]; t.with == with && t.text == string(text) && g.kinds[s.term] == kind {
				return s, hash
			}
		}
	}
}

func (g *Graph) intern(kind Kind, text []byte, with Term) Term {
	s, hash := g.probe(kind, text, with)
	if s.term != None {
		return s.term
	}
	t := g.push(kind, term{g.keep(text), with})
	*s = slot{hash, t}
	if 2*len(g.terms) > len(g.slots) {
		g.rehash()
	}
	return t
}

func (g *Graph) push(kind Kind, t term) Term {
	if len(g.terms) == cap(g.terms) {
		g.terms = slices.Grow(g.terms, len(g.terms))
	}
	g.kinds, g.terms = append(g.kinds, kind), append(g.terms, t)
	return Term(len(g.terms) - 1)
}

func (g *Graph) rehash() {
	old := g.slots
	g.slots = make([]slot, 2*len(old))
	mask := uint32(len(g.slots) - 1)
	for _, s := range old {
		if s.term == None {
			continue
		}
		i := s.hash & mask
		for g.slots[i].term != None {
			i = (i + 1) & mask
		}
		g.slots[i] = s
	}
}

// keep copies text into a block that is only ever appended to, so its strings never change.
func (g *Graph) keep(text []byte) string {
	if len(text) == 0 {
		return ""
	}
	if len(text) > cap(g.arena)-len(g.arena) {
		g.arena = make([]byte, 0, max(len(text), min(2*cap(g.arena), 1<<20), 16<<10))
	}
	start := len(g.arena)
	g.arena = append(g.arena, text...)
	return unsafe.String(&g.arena[start], len(text))
}

func readOnly(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
