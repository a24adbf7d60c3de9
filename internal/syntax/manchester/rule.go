package manchester

import (
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

// rule reads "atom, atom -> atom", as OWLAPI writes it.
func (d *Document) rule() (rule owl.DLSafeRule) {
	if !d.is("-") {
		rule.Body = separated(&d.parser, d.ruleAtom, ",", "^")
	}
	if !d.accept("-") || !d.accept(">") {
		d.Expected(d.at, `"," or "->"`)
	}
	if d.kind != end && d.kind != heading {
		rule.Head = separated(&d.parser, d.ruleAtom, ",", "^")
	}
	return rule
}

func (d *Document) ruleAtom() (atom owl.RuleAtom) {
	name, ahead := d.token, d.lexer
	switch ahead.next(); {
	case d.is("inverse") || d.is("(") && d.bracketsInverse():
		atom.Predicate = d.objectProperty()
	case !d.isName() || !ahead.is("("):
		atom.Predicate = d.predicateExpression()
	default:
		d.next()
	}
	d.expect("(")
	atom.Arguments = separated(&d.parser, d.ruleTerm, ",")
	if d.expect(")"); atom.Predicate == nil {
		atom.Predicate = d.namedPredicate(name, atom.Arguments)
	}
	if !atom.WellFormed() {
		d.Fail(name.at, "the arguments of this atom do not fit its predicate")
	}
	return atom
}

func (d *Document) predicateExpression() owl.Object {
	ahead := d.lexer
	for ahead.accept("(") || ahead.accept("not") || ahead.accept("{") {
		ahead.Enter()
	}
	if iri, _ := d.expand(ahead.text); ahead.isLiteral() || d.isRuleDatatype(iri) {
		return d.dataPrimary()
	}
	return d.primary()
}

func (d *Document) isRuleDatatype(iri owl.IRI) bool {
	return owl.Datatype(iri).Standard() || d.known(owl.Entity{Kind: owl.DatatypeKind, IRI: iri})
}

// namedPredicate tells a predicate's kind from what is known of its name, and else from its arguments.
func (d *Document) namedPredicate(name token, arguments []owl.Term) owl.Object {
	switch strings.ToLower(name.text) {
	case "sameas":
		return owl.SameAs
	case "differentfrom":
		return owl.DifferentFrom
	}
	if local, ok := strings.CutPrefix(name.text, "swrlb:"); ok {
		return owl.BuiltIn(owl.SWRLB + local)
	}
	iri, err := d.expand(name.text)
	if err != nil {
		d.Fail(name.at, "%w", err)
	}
	_, toLiteral := arguments[len(arguments)-1].(owl.Literal)
	switch {
	case strings.HasPrefix(string(iri), owl.SWRLB) || len(arguments) > 2:
		return owl.BuiltIn(iri)
	case len(arguments) == 1 && d.isRuleDatatype(iri):
		return owl.Datatype(iri)
	case len(arguments) == 1:
		return owl.Class(iri)
	case toLiteral || d.known(owl.Entity{Kind: owl.DataPropertyKind, IRI: iri}):
		return owl.DataProperty(iri)
	}
	return owl.ObjectProperty(iri).Forward()
}

func (d *Document) ruleTerm() owl.Term {
	local, variable := strings.CutPrefix(d.text, "?")
	switch {
	case d.isLiteral():
		return d.literal()
	case !variable:
		return d.individual()
	}
	if d.next(); local == "" {
		return owl.Variable(d.iri())
	}
	return owl.Variable("urn:swrl:var#" + local)
}

func (n Namer) ruleAtom(a owl.RuleAtom) string {
	var predicate string
	switch p := a.Predicate.(type) {
	case owl.Class:
		predicate = n.class(p)
	case owl.ClassExpression:
		predicate = "(" + n.class(p) + ")"
	case owl.DataRange:
		predicate = n.dataRange(p)
	case owl.ObjectPropertyExpression:
		predicate = n.property(p)
	case owl.DataProperty:
		predicate = n.data(p)
	case owl.BuiltIn:
		predicate = owl.IRI(p).LocalName()
	case owl.Identity:
		predicate = map[owl.Identity]string{owl.SameAs: "SameAs", owl.DifferentFrom: "DifferentFrom"}[p]
	}
	return predicate + "(" + join(a.Arguments, func(t owl.Term) string {
		switch t := t.(type) {
		case owl.Individual:
			return n.individual(t)
		case owl.Literal:
			return n.literal(t)
		}
		return "?" + owl.IRI(t.(owl.Variable)).LocalName()
	}, ", ") + ")"
}
