package rdfowl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
)

// A use is the evidence on the kind of the properties that axioms tie together.
type use struct {
	parent   *use
	declared flags // of members
	schema   flags // what ranges, restrictions and characteristics call for
	facts    flags // what assertions on individuals call for
	logical  bool  // an axiom needs an object or data property, without telling which
}

func (u *use) root() *use {
	for u.parent != nil {
		if u.parent.parent != nil {
			u.parent = u.parent.parent
		}
		u = u.parent
	}
	return u
}

type inference struct {
	*mapper
	uses map[rdf.Term]*use
}

// inferProperties gives each undeclared property a kind. Axioms outweigh assertions, and assertions
// on classes, properties and ontologies count for nothing, since those are annotations.
func (m *mapper) inferProperties() {
	in := inference{m, map[rdf.Term]*use{}}
	m.each(in.observe)
	for p, u := range in.uses {
		if m.is(p, anyProperty) || m.g.Kind(p) != rdf.IRI || m.isReserved(p) || strings.HasPrefix(m.g.Text(p), rdf.SWRL) {
			continue
		}
		kind := isAnnotationProperty
		switch all := u.root(); {
		case all.declared&^isAnnotationProperty != 0:
			kind = all.declared &^ isAnnotationProperty
		case all.declared != 0:
		case all.schema != 0:
			kind = all.schema
		case !all.logical && isAnnotationVocabulary(m.g.Text(p)):
		case all.facts != 0:
			kind = all.facts
		case all.logical:
			kind = isObjectProperty
		}
		if m.flags[p] |= kind; kind == isObjectProperty && m.is(p, impliesObject) {
			continue
		}
		m.flags[p] |= inferred
	}
}

// isAnnotationVocabulary reports whether a property is by custom an annotation, and left undeclared.
func isAnnotationVocabulary(iri string) bool {
	if name, ok := strings.CutPrefix(iri, owl.SKOS); ok {
		return strings.HasSuffix(name, "Label") || strings.HasSuffix(strings.ToLower(name), "note") || name == "definition" || name == "example"
	}
	return strings.HasPrefix(iri, owl.OBOInOWL) || strings.HasPrefix(iri, owl.Ontokern) || iri == owl.OBO+"IAO_0000115"
}

func (in inference) of(p rdf.Term) *use {
	u := in.uses[p]
	if u == nil {
		u = &use{declared: in.flags[p] & anyProperty}
		in.uses[p] = u
	}
	return u.root()
}

func (in inference) join(p, q rdf.Term) {
	if u, v := in.of(p), in.of(q); u != v {
		u.parent = v
		v.declared, v.schema, v.facts, v.logical = v.declared|u.declared, v.schema|u.schema, v.facts|u.facts, v.logical || u.logical
	}
}

func (in inference) observe(t rdf.Triple) {
	if t.P >= rdf.Builtins {
		if !in.is(t.P, anyProperty) {
			if u := in.of(t.P); !in.isSchema(t.S) && !in.is(t.S, isAxiomNode|isRulePart) {
				u.facts |= in.kindForValue(t.O)
			}
		}
		return
	}
	switch t.P {
	case rdf.Type:
		if t.O == rdf.FunctionalProperty {
			in.of(t.S).logical = true
		} else if _, ok := characteristic(t.O); ok {
			in.of(t.S).schema |= isObjectProperty
		}
	case rdf.SubPropertyOf:
		in.join(t.S, t.O)
	case rdf.EquivalentProperty, rdf.PropertyDisjointWith:
		in.join(t.S, t.O)
		in.of(t.S).logical = true
	case rdf.InverseOf:
		in.of(t.S).schema |= isObjectProperty
		in.of(t.O).schema |= isObjectProperty
	case rdf.PropertyChainAxiom:
		for _, p := range append(in.peekList(t.O), t.S) {
			in.of(p).schema |= isObjectProperty
		}
	case rdf.HasKey:
		for _, p := range in.peekList(t.O) {
			in.of(p).logical = true
		}
	case rdf.Domain:
		u := in.of(t.S)
		u.logical = u.logical || t.O == rdf.RDFSResource || !in.isReserved(t.O)
	case rdf.Range:
		in.observeFiller(t.S, t.O)
	case rdf.OnProperty:
		in.observeRestriction(t.S, t.O)
	case rdf.AssertionProperty:
		in.of(t.O).schema |= in.kindForValue(max(in.peek(t.S, rdf.TargetIndividual), in.peek(t.S, rdf.TargetValue)))
	case rdf.AnnotatedProperty:
		if t.O >= rdf.Builtins {
			in.observe(rdf.Triple{S: in.peek(t.S, rdf.AnnotatedSource), P: t.O, O: in.peek(t.S, rdf.AnnotatedTarget)})
		}
	}
	if t.P == rdf.Type && t.O == rdf.AllDisjointProperties {
		members := in.peekList(in.peek(t.S, rdf.Members))
		for _, p := range members {
			in.join(p, members[0])
			in.of(p).logical = true
		}
	}
}

func (m *mapper) kindForValue(value rdf.Term) flags {
	if m.g.Kind(value) == rdf.Literal {
		return isDataProperty
	}
	return isObjectProperty
}

func (in inference) observeFiller(p, filler rdf.Term) {
	switch u := in.of(p); {
	case in.isDataRange(filler):
		u.schema |= isDataProperty
	case in.is(filler, isClass) || in.g.Kind(filler) == rdf.Blank:
		u.schema |= isObjectProperty
	case !in.isReserved(filler): // an undeclared class or datatype, which assertions can tell
		u.logical = true
	}
}

func (in inference) observeRestriction(node, p rdf.Term) {
	u := in.of(p)
	u.logical = true
	for i := in.shape[node]; i != 0; i = in.links[i].next {
		in.spend(0)
		switch l := in.links[i]; l.p {
		case rdf.SomeValuesFrom, rdf.AllValuesFrom:
			in.observeFiller(p, l.o)
		case rdf.HasValue:
			u.schema |= in.kindForValue(l.o)
		case rdf.OnClass, rdf.HasSelf:
			u.schema |= isObjectProperty
		case rdf.OnDataRange:
			u.schema |= isDataProperty
		}
	}
}

// warn names the properties that were given a logical meaning by their use.
func (m *mapper) warn() {
	for _, kind := range []owl.Kind{owl.ObjectPropertyKind, owl.DataPropertyKind} {
		var names []string
		for t, f := range m.flags {
			if f&inferred != 0 && f&(1<<kind) != 0 {
				names = append(names, m.g.Text(rdf.Term(t)))
			}
		}
		slices.Sort(names)
		if len(names) == 1 {
			m.b.Warn(fmt.Sprintf("1 undeclared %s was typed by its use: %s", kind, names[0]))
		} else if len(names) > 1 {
			m.b.Warn(fmt.Sprintf("%d undeclared %sies were typed by their use: %s", len(names), strings.TrimSuffix(kind.String(), "y"), display.FirstFew(names)))
		}
	}
}
