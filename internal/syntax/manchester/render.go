package manchester

import (
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// A Namer says how to write an entity.
type Namer func(owl.Entity) string

// IRIs writes <IRI>, so that an expression parses back against any ontology that has its entities.
func IRIs(e owl.Entity) string {
	if short := builtinName(e); short != "" {
		return short
	}
	return "<" + string(e.IRI) + ">"
}

func builtinName(e owl.Entity) string {
	if e.IRI.Blank() {
		return string(e.IRI)
	}
	if e.IRI.Builtin() || e.Kind == owl.DatatypeKind && owl.Datatype(e.IRI).Standard() {
		for prefix, namespace := range map[string]string{"owl:": owl.OWL, "xsd:": owl.XSD, "rdfs:": owl.RDFS, "rdf:": owl.RDF} {
			if local, ok := strings.CutPrefix(string(e.IRI), namespace); ok {
				return prefix + local
			}
		}
	}
	return ""
}

// Labels writes each entity's label or else its short name. Where that would mean something else too
// it writes the IRI, so the text parses back against o.
func Labels(o *owl.Ontology) Namer {
	return func(e owl.Entity) string {
		if short := builtinName(e); short != "" {
			return short
		}
		display, kinds := o.Display(e.IRI), []owl.Kind{e.Kind}
		if e.Kind == owl.ObjectPropertyKind || e.Kind == owl.DataPropertyKind {
			kinds = []owl.Kind{owl.ObjectPropertyKind, owl.DataPropertyKind}
		}
		// Indexing a million individuals by name would cost more than all that is written.
		if !o.Has(e) || e.Kind == owl.IndividualKind && o.Individuals.Len() > 100_000 {
			return Quote(display)
		}
		id, _ := e.IRI.OBOID()
		for _, candidate := range []string{Quote(display), quoted(display), id, Quote(e.IRI.LocalName())} {
			if candidate == "" {
				continue
			}
			if found, err := o.Resolve(candidate, kinds...); err == nil && found.IRI == e.IRI {
				return candidate
			}
		}
		return IRIs(e)
	}
}

var (
	labelEscaper = strings.NewReplacer(`\`, `\\`, `'`, `\'`)
	textEscaper  = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// Quote puts a label in single quotes, unless it reads as one name without them.
func Quote(label string) string {
	_, literal := bareLiteral(label)
	if label == "" || literal || keywords[label] || lex.Span(wordBytes, label, 0) < len(label) || strings.ContainsAny(label, `'\#‘`+noBreakSpace) {
		return quoted(label)
	}
	return label
}

func quoted(label string) string { return "'" + labelEscaper.Replace(label) + "'" }

// Class writes a class expression on one line.
func Class(c owl.ClassExpression, name Namer) string { return name.class(c) }

// Property writes an object property or its inverse.
func Property(p owl.ObjectPropertyExpression, name Namer) string { return name.property(p) }

func (n Namer) of(kind owl.Kind, iri owl.IRI) string { return n(owl.Entity{Kind: kind, IRI: iri}) }
func (n Namer) individual(i owl.Individual) string   { return n.of(owl.IndividualKind, owl.IRI(i)) }
func (n Namer) data(p owl.DataProperty) string       { return n.of(owl.DataPropertyKind, owl.IRI(p)) }
func (n Namer) datatype(d owl.Datatype) string       { return n.of(owl.DatatypeKind, owl.IRI(d)) }

func (n Namer) property(p owl.ObjectPropertyExpression) string {
	if p.Inverse {
		return "inverse " + n.property(p.Inverted())
	}
	return n.of(owl.ObjectPropertyKind, owl.IRI(p.Property))
}

func join[T owl.Object](items []T, write func(T) string, separator string) string {
	return strings.Join(slice.Map(items, write), separator)
}

// operand brackets all but names and enumerations, as Protégé does, although precedence needs fewer.
func (n Namer) operand(c owl.ClassExpression) string {
	switch c.(type) {
	case owl.Class, owl.ObjectOneOf:
		return n.class(c)
	}
	return "(" + n.class(c) + ")"
}

func (n Namer) class(c owl.ClassExpression) string {
	objects := func(p owl.ObjectPropertyExpression, keyword string, count int, filler owl.ClassExpression) string {
		text := n.property(p) + keyword + strconv.Itoa(count)
		if filler == owl.Thing {
			return text
		}
		return text + " " + n.operand(filler)
	}
	values := func(p owl.DataProperty, keyword string, count int, filler owl.DataRange) string {
		text := n.data(p) + keyword + strconv.Itoa(count)
		if filler == owl.RDFSLiteral {
			return text
		}
		return text + " " + n.dataOperand(filler)
	}
	switch c := c.(type) {
	case owl.Class:
		return n.of(owl.ClassKind, owl.IRI(c))
	case owl.ObjectIntersectionOf:
		return join(c, n.operand, " and ")
	case owl.ObjectUnionOf:
		return join(c, n.operand, " or ")
	case owl.ObjectOneOf:
		return "{" + join(c, n.individual, ", ") + "}"
	case owl.ObjectComplementOf:
		return "not " + n.operand(c.Operand)
	case owl.ObjectSomeValuesFrom:
		return n.property(c.Property) + " some " + n.operand(c.Filler)
	case owl.ObjectAllValuesFrom:
		return n.property(c.Property) + " only " + n.operand(c.Filler)
	case owl.ObjectHasValue:
		return n.property(c.Property) + " value " + n.individual(c.Value)
	case owl.ObjectHasSelf:
		return n.property(c.Property) + " Self"
	case owl.ObjectMinCardinality:
		return objects(c.Property, " min ", c.N, c.Filler)
	case owl.ObjectMaxCardinality:
		return objects(c.Property, " max ", c.N, c.Filler)
	case owl.ObjectExactCardinality:
		return objects(c.Property, " exactly ", c.N, c.Filler)
	case owl.DataSomeValuesFrom:
		return n.data(c.Property) + " some " + n.dataOperand(c.Filler)
	case owl.DataAllValuesFrom:
		return n.data(c.Property) + " only " + n.dataOperand(c.Filler)
	case owl.DataHasValue:
		return n.data(c.Property) + " value " + n.literal(c.Value)
	case owl.DataMinCardinality:
		return values(c.Property, " min ", c.N, c.Filler)
	case owl.DataMaxCardinality:
		return values(c.Property, " max ", c.N, c.Filler)
	case owl.DataExactCardinality:
		return values(c.Property, " exactly ", c.N, c.Filler)
	}
	return owl.Text(c)
}

func (n Namer) dataOperand(r owl.DataRange) string {
	switch r.(type) {
	case owl.Datatype, owl.DataOneOf, owl.DatatypeRestriction:
		return n.dataRange(r)
	}
	return "(" + n.dataRange(r) + ")"
}

func (n Namer) dataRange(r owl.DataRange) string {
	switch r := r.(type) {
	case owl.Datatype:
		return n.datatype(r)
	case owl.DataIntersectionOf:
		return join(r, n.dataOperand, " and ")
	case owl.DataUnionOf:
		return join(r, n.dataOperand, " or ")
	case owl.DataOneOf:
		return "{" + join(r, n.literal, ", ") + "}"
	case owl.DataComplementOf:
		return "not " + n.dataOperand(r.Operand)
	case owl.DatatypeRestriction:
		return n.datatype(r.Datatype) + "[" + join(r.Facets, func(f owl.FacetRestriction) string { return n.facet(r.Datatype, f) }, ", ") + "]"
	}
	return owl.Text(r)
}

func (n Namer) facet(of owl.Datatype, f owl.FacetRestriction) string {
	keyword := f.Facet.LocalName()
	for symbol, facet := range comparisons {
		if facet == f.Facet {
			keyword = symbol
		}
	}
	if !isFloating(of) {
		return keyword + " " + n.literal(f.Value)
	}
	if bare, ok := bareLiteral(f.Value.Text); ok && bare.Text == f.Value.Text && f.Value.Datatype == of {
		return keyword + " " + f.Value.Text
	}
	return keyword + " " + n.quotedLiteral(f.Value)
}

func (n Namer) literal(l owl.Literal) string {
	for _, word := range []string{l.Text, l.Text + "f"} {
		if bare, ok := bareLiteral(word); ok && bare == l {
			return word
		}
	}
	return n.quotedLiteral(l)
}

func (n Namer) quotedLiteral(l owl.Literal) string {
	text := `"` + textEscaper.Replace(l.Text) + `"`
	switch {
	case l.Language != "":
		return text + "@" + l.Language
	case l.Datatype == owl.XSDString:
		return text
	}
	return text + "^^" + Namer(IRIs).datatype(l.Datatype)
}
