// Package rdfowl is the W3C's mapping between RDF graphs and OWL 2, in both directions.
//
// Reading takes three passes: declarations and the shape of blank nodes; the kinds of undeclared
// properties, from their use; then an axiom for each main triple. It accepts the OWL 1 forms too.
// A triple that gives no axiom is recorded as unread, with the cause.
package rdfowl

import (
	"context"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
)

// Options add to what the triples say.
type Options struct {
	// Known yields entities that other documents have typed.
	Known iter.Seq[owl.Entity]
}

// Map adds the axioms of all parts of g to their builder. Each part's declarations hold for all.
func Map(ctx context.Context, g *rdf.Graph, parts []Part, options Options) (err error) {
	if len(parts) == 0 {
		return nil
	}
	defer source.Catch(&err)
	m := &mapper{ctx: ctx, g: g, b: parts[0].Builder, parts: parts,
		flags: make([]flags, g.Terms()), ids: make([]int32, g.Terms()), shape: make([]int32, g.Terms()),
		links: make([]link, 1), predicates: map[rdf.Term]*predicate{}, classes: map[rdf.Term]owl.ClassID{},
		about: map[rdf.Term][]rdf.Triple{}, reified: map[reifiedKey][]rdf.Term{}, budget: expansionFloor + expansionRatio*len(g.Triples)}
	m.dropSHACL()
	m.declare(options.Known)
	m.each(m.survey)
	m.each(m.collectReified)
	if g.Find([]byte(rdf.SWRL+"head")) != rdf.None {
		m.ruleParts = map[rdf.Term]rulePart{}
		m.each(m.collectRulePart)
	}
	m.inferProperties()
	m.reserve()
	m.each(m.triple)
	m.each(m.leftover)
	m.warn()
	return nil
}

// Blank nodes may be shared, so a small graph can stand for a vast expression. All expressions
// together may have expansionFloor nodes, and expansionRatio for each triple.
const (
	expansionFloor = 1 << 20
	expansionRatio = 10
)

type mapper struct {
	ctx   context.Context
	g     *rdf.Graph
	b     *owl.Builder
	parts []Part
	part  *Part      // of the current triple
	at    rdf.Triple // the current triple

	flags []flags // by term
	ids   []int32 // by term: 1 + the builder's id of an individual or literal
	shape []int32 // by term: its first link
	links []link

	predicates map[rdf.Term]*predicate
	classes    map[rdf.Term]owl.ClassID
	about      map[rdf.Term][]rdf.Triple // the annotations of nodes that stand for axioms
	reified    map[reifiedKey][]rdf.Term // the nodes that annotate a triple
	ruleParts  map[rdf.Term]rulePart
	blanks     *blankNames

	fault                string // why the current axiom cannot be read
	depth, budget, steps int
}

// A link is a triple that gives its subject's shape, such as owl:onProperty or rdf:first.
type link struct {
	p, o rdf.Term
	next int32
}

func (m *mapper) each(visit func(rdf.Triple)) {
	for i := range m.parts {
		m.part = &m.parts[i]
		for j, t := range m.g.Triples[m.part.start:m.part.end] {
			if j%4096 == 0 && m.ctx.Err() != nil {
				source.Raise(m.ctx.Err())
			}
			m.at = t
			visit(t)
		}
	}
}

// one returns the object of node's shape triple p, or None. Two different objects are a fault.
func (m *mapper) one(node, p rdf.Term) rdf.Term {
	found := rdf.None
	for i := m.shape[node]; i != 0; i = m.links[i].next {
		m.spend(0)
		if l := m.links[i]; l.p == p {
			if found != rdf.None && found != l.o {
				m.fail("node with two values of " + m.show(p))
			}
			found = l.o
		}
	}
	return found
}

// spend counts the nodes of expressions, and far more cheaply the links looked at, against the budget.
func (m *mapper) spend(nodes int) {
	if m.steps++; m.steps%256 == 0 {
		nodes++
	}
	if m.budget -= nodes; m.budget < 0 {
		m.refuse("shared blank nodes expand past the limit of %d times the size of the input", expansionRatio)
	}
}

func (m *mapper) refuse(format string, args ...any) {
	source.Raise(source.Errorf(m.part.Document().Path, int(m.at.Line), 0, format, args...))
}

// fail notes why the current axiom cannot be read. Parsing goes on, so that its other nodes count as seen.
func (m *mapper) fail(cause string) {
	if m.fault == "" {
		m.fault = cause
	}
}

// add adds an axiom that was just parsed, or records the current triple as unread.
func (m *mapper) add(a owl.Axiom, annotations []owl.Annotation) {
	if m.fault != "" {
		m.unread(m.fault)
	} else {
		m.part.Add(a, annotations, int(m.at.Line))
	}
}

func (m *mapper) unread(cause string) {
	m.part.OutsideDL(cause, m.showTriple(m.at), int(m.at.Line))
	m.fault = ""
}

func (m *mapper) showTriple(t rdf.Triple) string {
	return fmt.Sprintf("%s %s %s", m.show(t.S), m.show(t.P), m.show(t.O))
}

var shortNames = strings.NewReplacer(rdf.OWL, "owl:", rdf.RDF, "rdf:", rdf.RDFS, "rdfs:", rdf.XSD, "xsd:", rdf.SWRL, "swrl:")

func (m *mapper) show(t rdf.Term) string {
	text := m.g.Text(t)
	switch m.g.Kind(t) {
	case rdf.Literal:
		return strconv.Quote(text)
	case rdf.Blank:
		if text == "" {
			return "[]"
		}
		return "_:" + text
	}
	if short := shortNames.Replace(text); short != text {
		return short
	}
	return "<" + text + ">"
}
