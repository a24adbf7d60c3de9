package manchester

import (
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// A Resolver finds the entity that a name means, trying the kinds in order. The name is as typed,
// with any angle brackets or quotes. *owl.Ontology is one.
type Resolver interface {
	Resolve(name string, kinds ...owl.Kind) (owl.Entity, error)
}

// ParseClass parses a class expression. A fault is a *source.Error without a file, which has the
// column and wraps the resolver's error.
func ParseClass(expression string, names Resolver) (c owl.ClassExpression, err error) {
	defer source.Catch(&err)
	p := parser{lexer: lexer{Cursor: lex.Cursor{Text: expression}}, names: names}
	p.next()
	if c = p.description(); p.kind != end {
		p.Expected(p.at, `"and", "or" or the end (a label with spaces needs 'single quotes')`)
	}
	return c, nil
}

type parser struct {
	lexer
	names Resolver
	// isDatatype tells further datatypes than the standard ones, where a property's kind may be unknown.
	isDatatype func(name string) bool
}

func (p *parser) entity(kinds ...owl.Kind) owl.Entity {
	if !p.isName() {
		p.Expected(p.at, "the name of "+article(kinds[0]))
	}
	e, err := p.names.Resolve(p.text, kinds...)
	if err != nil {
		p.Fail(p.at, "%w", err)
	}
	p.next()
	return e
}

func article(kind owl.Kind) string {
	if kind == owl.ClassKind || kind == owl.DatatypeKind || kind == owl.DataPropertyKind {
		return "a " + kind.String()
	}
	return "an " + kind.String()
}

func (p *parser) individual() owl.Individual { return owl.Individual(p.entity(owl.IndividualKind).IRI) }

func (p *parser) dataProperty() owl.DataProperty {
	return owl.DataProperty(p.entity(owl.DataPropertyKind).IRI)
}

func (p *parser) objectProperty() owl.ObjectPropertyExpression {
	p.Enter()
	defer p.Leave()
	switch {
	case p.accept("inverse"):
		return p.objectProperty().Inverted()
	case p.accept("("):
		inner := p.objectProperty()
		p.expect(")")
		return inner
	}
	return owl.ObjectProperty(p.entity(owl.ObjectPropertyKind).IRI).Forward()
}

// separated parses one or more items with any of the separators between them.
func separated[T owl.Object](p *parser, item func() T, separators ...string) []T {
	items := []T{item()}
	for p.accept(separators[0]) || len(separators) > 1 && p.accept(separators[1]) {
		items = append(items, item())
	}
	return items
}

func (p *parser) description() owl.ClassExpression {
	operands := separated(p, p.conjunction, "or")
	if len(operands) == 1 {
		return operands[0]
	}
	return owl.ObjectUnionOf(operands)
}

func (p *parser) conjunction() owl.ClassExpression {
	operands := separated(p, p.primary, "and", "that")
	if len(operands) == 1 {
		return operands[0]
	}
	return owl.ObjectIntersectionOf(operands)
}

func (p *parser) primary() owl.ClassExpression {
	p.Enter()
	defer p.Leave()
	switch {
	case p.accept("not"):
		return owl.ObjectComplementOf{Operand: p.primary()}
	case p.is("inverse"), p.is("(") && p.bracketsInverse():
		return p.objectRestriction(p.objectProperty())
	case p.accept("("):
		inner := p.description()
		p.expect(")")
		return inner
	case p.accept("{"):
		members := separated(p, p.individual, ",")
		p.expect("}")
		return owl.ObjectOneOf(members)
	case !p.isName():
		p.Expected(p.at, "a class expression")
	}
	ahead := p.lexer
	if ahead.next(); !ahead.isQuantifier() && !p.onlyNamesAProperty() {
		return owl.Class(p.entity(owl.ClassKind).IRI)
	}
	if quantifier := ahead; ahead.next().kind == word && (quantifier.is("min") || quantifier.is("max") || quantifier.is("exactly")) {
		ahead.next()
	}
	property := p.property(ahead)
	if property.Kind == owl.DataPropertyKind {
		return p.dataRestriction(owl.DataProperty(property.IRI))
	}
	return p.objectRestriction(owl.ObjectProperty(property.IRI).Forward())
}

// onlyNamesAProperty reports whether the name is that of a property and of no class. Then the fault is in what follows.
func (p *parser) onlyNamesAProperty() bool {
	if _, err := p.names.Resolve(p.text, owl.ClassKind); err == nil {
		return false
	}
	_, err := p.names.Resolve(p.text, owl.ObjectPropertyKind, owl.DataPropertyKind)
	return err == nil
}

// bracketsInverse reports whether the bracket holds only an inverse property, as in "(inverse r) some C".
func (p *parser) bracketsInverse() bool {
	ahead := p.lexer
	if ahead.next(); !ahead.accept("inverse") {
		return false
	}
	if ahead.accept("(") {
		ahead.next()
	}
	ahead.next()
	return ahead.is(")")
}

// property reads a property's name. Where it could be of either kind, the filler decides.
func (p *parser) property(filler lexer) owl.Entity {
	for filler.accept("(") || filler.accept("not") || filler.accept("{") {
		filler.Enter()
	}
	iri := strings.TrimPrefix(filler.text, "<")
	if filler.isLiteral() || filler.isName() && (strings.HasPrefix(iri, "xsd:") || iri == "rdfs:Literal" ||
		owl.Datatype(strings.TrimSuffix(iri, ">")).Standard() || p.isDatatype != nil && p.isDatatype(filler.text)) {
		return p.entity(owl.DataPropertyKind, owl.ObjectPropertyKind)
	}
	return p.entity(owl.ObjectPropertyKind, owl.DataPropertyKind)
}

func (p *parser) objectRestriction(r owl.ObjectPropertyExpression) owl.ClassExpression {
	filler := func() owl.ClassExpression {
		if p.startsFiller() {
			return p.primary()
		}
		return owl.Thing
	}
	switch {
	case p.accept("some"):
		return owl.ObjectSomeValuesFrom{Property: r, Filler: p.primary()}
	case p.accept("only"):
		return owl.ObjectAllValuesFrom{Property: r, Filler: p.primary()}
	case p.accept("value"):
		return owl.ObjectHasValue{Property: r, Value: p.individual()}
	case p.accept("Self"), p.accept("self"):
		return owl.ObjectHasSelf{Property: r}
	case p.accept("min"):
		return owl.ObjectMinCardinality{N: p.cardinality(), Property: r, Filler: filler()}
	case p.accept("max"):
		return owl.ObjectMaxCardinality{N: p.cardinality(), Property: r, Filler: filler()}
	case !p.accept("exactly"):
		p.Expected(p.at, "some, only, value, Self, min, max or exactly")
	}
	return owl.ObjectExactCardinality{N: p.cardinality(), Property: r, Filler: filler()}
}

func (p *parser) dataRestriction(d owl.DataProperty) owl.ClassExpression {
	filler := func() owl.DataRange {
		if p.startsFiller() {
			return p.dataPrimary()
		}
		return owl.RDFSLiteral
	}
	switch {
	case p.accept("some"):
		return owl.DataSomeValuesFrom{Property: d, Filler: p.dataPrimary()}
	case p.accept("only"):
		return owl.DataAllValuesFrom{Property: d, Filler: p.dataPrimary()}
	case p.accept("value"):
		return owl.DataHasValue{Property: d, Value: p.literal()}
	case p.accept("min"):
		return owl.DataMinCardinality{N: p.cardinality(), Property: d, Filler: filler()}
	case p.accept("max"):
		return owl.DataMaxCardinality{N: p.cardinality(), Property: d, Filler: filler()}
	case !p.accept("exactly"):
		p.Expected(p.at, "some, only, value, min, max or exactly after a data property")
	}
	return owl.DataExactCardinality{N: p.cardinality(), Property: d, Filler: filler()}
}

func (p *parser) startsFiller() bool {
	return p.isName() || p.is("not") || p.is("inverse") || p.is("(") || p.is("{")
}

func (p *parser) cardinality() int {
	n, err := strconv.ParseUint(p.text, 10, 31)
	if err != nil || p.kind != word {
		p.Expected(p.at, "a whole number from 0 to 2147483647")
	}
	p.next()
	return int(n)
}

func (p *parser) dataRange() owl.DataRange {
	operands := separated(p, p.dataConjunction, "or")
	if len(operands) == 1 {
		return operands[0]
	}
	return owl.DataUnionOf(operands)
}

func (p *parser) dataConjunction() owl.DataRange {
	operands := separated(p, p.dataPrimary, "and")
	if len(operands) == 1 {
		return operands[0]
	}
	return owl.DataIntersectionOf(operands)
}

func (p *parser) dataPrimary() owl.DataRange {
	p.Enter()
	defer p.Leave()
	switch {
	case p.accept("not"):
		return owl.DataComplementOf{Operand: p.dataPrimary()}
	case p.accept("("):
		inner := p.dataRange()
		p.expect(")")
		return inner
	case p.accept("{"):
		values := separated(p, p.literal, ",")
		p.expect("}")
		return owl.DataOneOf(values)
	}
	datatype := owl.Datatype(p.entity(owl.DatatypeKind).IRI)
	if !p.accept("[") {
		return datatype
	}
	restrictions := separated(p, func() owl.FacetRestriction { return p.facet(datatype) }, ",")
	p.expect("]")
	return owl.DatatypeRestriction{Datatype: datatype, Facets: restrictions}
}

// comparisons are the facets that have a symbol. The others go by their local names.
var comparisons = map[string]owl.IRI{
	"<=": owl.XSD + "maxInclusive", "<": owl.XSD + "maxExclusive", ">=": owl.XSD + "minInclusive", ">": owl.XSD + "minExclusive",
}

func (p *parser) facet(of owl.Datatype) owl.FacetRestriction {
	facet, ok := comparisons[p.text]
	switch local := owl.IRI(strings.Trim(p.text, "<>")).LocalName(); {
	case ok && p.kind == symbol:
	case local == "langRange":
		facet = owl.RDF + "langRange"
	case strings.Contains(" length minLength maxLength pattern totalDigits fractionDigits minInclusive minExclusive maxInclusive maxExclusive ", " "+local+" ") && p.kind != text:
		facet = owl.XSD + owl.IRI(local)
	default:
		p.Expected(p.at, "a facet: <, <=, >, >=, length, minLength, maxLength, pattern or langRange")
	}
	p.next()
	bare := p.kind == word
	value := p.literal()
	if bare && isFloating(of) { // xsd:double[> 5] compares with a double, since no integer is one
		value.Datatype = of
	}
	return owl.FacetRestriction{Facet: facet, Value: value}
}

func isFloating(d owl.Datatype) bool { return d == owl.XSDFloat || d == owl.XSDDouble }

var number = lazy.Regexp(`^[+-]?(\d+(\.\d+)?|\.\d+)([eE][+-]?\d+)?[fF]?$`)

// bareLiteral returns the literal that a word spells, if any.
func bareLiteral(word string) (owl.Literal, bool) {
	switch {
	case word == "true" || word == "false":
		return owl.Literal{Text: word, Datatype: owl.XSDBoolean}, true
	case word == "" || word[0] > '9' || !number().MatchString(word):
		return owl.Literal{}, false
	case strings.ContainsAny(word, "fF"):
		return owl.Literal{Text: word[:len(word)-1], Datatype: owl.XSDFloat}, true
	case strings.ContainsAny(word, "eE"):
		return owl.Literal{Text: word, Datatype: owl.XSDDouble}, true
	case strings.Contains(word, "."):
		return owl.Literal{Text: word, Datatype: owl.XSDDecimal}, true
	}
	return owl.Literal{Text: word, Datatype: owl.XSDInteger}, true
}

func (l *lexer) isLiteral() bool {
	_, bare := bareLiteral(l.text)
	return l.kind == text || l.kind == word && bare
}

func (p *parser) literal() owl.Literal {
	if !p.isLiteral() {
		p.Expected(p.at, `a literal, such as 5, 2.5, true or "text"`)
	}
	switch t := p.next(); {
	case t.kind == word:
		value, _ := bareLiteral(t.text)
		return value
	case t.hasDatatype:
		return owl.NewLiteral(t.text, p.literalType(), "")
	default:
		return owl.NewLiteral(t.text, "", t.language)
	}
}

// literalType takes a full IRI as it is, since a datatype that only literals use is no entity of the ontology.
func (p *parser) literalType() owl.Datatype {
	if iri, full := strings.CutPrefix(p.text, "<"); full && p.kind == name && !p.document {
		p.next()
		return owl.Datatype(strings.TrimSuffix(iri, ">"))
	}
	return owl.Datatype(p.entity(owl.DatatypeKind).IRI)
}
