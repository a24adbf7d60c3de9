package obo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

func (r *reader) stanza() {
	start, line := r.Pos, r.Line(r.Pos)
	kind, rest, closed := strings.Cut(r.Text[start+1:r.endOfLine()], "]")
	if rest = strings.TrimSpace(rest); !closed || rest != "" && rest[0] != '!' {
		r.Expected(start, "a stanza such as [Term]")
	}
	clauses := r.clauses()
	at := slices.IndexFunc(clauses, func(c clause) bool { return c.tag == "id" })
	if stanzaKinds[kind] == 0 {
		r.Unread("OBO stanza of an unknown kind", "["+kind+"]", line)
		return
	} else if at < 0 {
		r.Fail(start, "this [%s] has no id", kind)
	}
	idClause := clauses[at]
	id := idClause.id()
	if c := idClause.peek(); c != '!' && c != '{' {
		r.Fail(idClause.pos, `an id cannot hold a space: write "\W" for it, or "!" before a comment`)
	}
	for _, c := range clauses[at+1:] {
		if c.tag == "id" {
			r.Fail(c.pos, "a second id in one stanza: is a [%s] line missing?", kind)
		}
	}
	r.notes = r.notes[:0]
	subject := owl.Entity{Kind: owl.ClassKind, IRI: r.IRI(id)}
	r.place = stanzaKinds[kind]
	switch rel := r.relation(id); kind {
	case "Term":
		r.term(owl.Class(subject.IRI), clauses)
	case "Instance":
		subject.Kind = owl.IndividualKind
		r.instance(owl.Individual(subject.IRI), clauses)
	default:
		if rel.iri != subject.IRI {
			r.note(owl.TextNote(Shorthand, id), line)
		}
		if subject.Kind, subject.IRI = owl.ObjectPropertyKind, rel.iri; rel.metadata {
			subject.Kind = owl.AnnotationPropertyKind
		}
		r.typedef(rel, clauses)
	}
	if r.namespace != "" && !slices.ContainsFunc(clauses, func(c clause) bool { return c.tag == "namespace" }) {
		r.note(owl.TextNote(Namespace, r.namespace), line)
	}
	r.Add(owl.Declaration{Entity: subject}, nil, idClause.line)
	r.Builder.AddNotes(subject.IRI, slices.Clone(r.notes)...)
}

func (r *reader) note(a owl.Annotation, line int) {
	r.notes = append(r.notes, owl.Note{Annotation: a, Origin: r.At(line)})
}

func (r *reader) class(c *clause) owl.Class { return owl.Class(r.IRI(c.id())) }

func (r *reader) property(c *clause) owl.ObjectPropertyExpression {
	return owl.ObjectProperty(r.relation(c.id()).iri).Forward()
}

func (r *reader) term(class owl.Class, clauses []clause) {
	var intersection, union definition
	for i := range clauses {
		switch c := &clauses[i]; c.tag {
		case "is_a", "equivalent_to", "disjoint_from":
			other := r.class(c)
			qualifiers := c.finish()
			subject := r.conditional(class, qualifiers, c)
			var a owl.Axiom
			switch c.tag {
			case "is_a":
				a = owl.SubClassOf{Sub: subject, Super: other}
			case "equivalent_to":
				a = owl.EquivalentClasses{subject, other}
			default:
				a = owl.DisjointClasses{subject, other}
			}
			r.Add(a, r.qualified(nil, qualifiers), c.line)
		case "relationship":
			if ahead := *c; r.relation(ahead.id()).metadata {
				r.note(r.annotation(c), c.line)
				break
			}
			super, qualifiers := r.restriction(c)
			r.Add(owl.SubClassOf{Sub: r.conditional(class, qualifiers, c), Super: super}, r.qualified(nil, qualifiers), c.line)
		case "intersection_of":
			intersection.add(r, c)
		case "union_of":
			union.add(r, c)
		default:
			r.other(c)
		}
	}
	if d := r.Document(); len(intersection.operands) == 1 {
		if d.LoneOperands == nil {
			d.LoneOperands = map[int32]owl.IRI{}
		}
		d.LoneOperands[int32(intersection.line)] = owl.IRI(class)
	}
	if intersection.operands != nil {
		r.Add(owl.EquivalentClasses{class, owl.ObjectIntersectionOf(intersection.operands)}, intersection.notes, intersection.line)
	}
	if union.operands != nil {
		r.Add(owl.EquivalentClasses{class, owl.ObjectUnionOf(union.operands)}, union.notes, union.line)
	}
}

// A definition gathers a term's intersection_of or union_of clauses.
type definition struct {
	operands []owl.ClassExpression
	notes    []owl.Annotation
	line     int
}

func (d *definition) add(r *reader, c *clause) {
	if d.operands == nil {
		d.line = c.line
	}
	ahead := *c
	if ahead.id(); ahead.peek() == '!' || ahead.peek() == '{' {
		d.operands = append(d.operands, r.class(c))
		d.notes = append(d.notes, r.qualified(nil, c.finish())...)
		return
	}
	operand, qualifiers := r.restriction(c)
	d.operands, d.notes = append(d.operands, operand), append(d.notes, r.qualified(nil, qualifiers)...)
}

func find(qualifiers []qualifier, name string) string {
	for _, q := range qualifiers {
		if q.name == name {
			return q.value
		}
	}
	return ""
}

// conditional narrows the subject of a link that holds only for its members with a gci_relation to a gci_filler.
func (r *reader) conditional(class owl.Class, qualifiers []qualifier, c *clause) owl.ClassExpression {
	relation, filler := find(qualifiers, "gci_relation"), find(qualifiers, "gci_filler")
	if relation == "" && filler == "" {
		return class
	} else if relation == "" || filler == "" {
		r.Fail(c.pos, "gci_relation and gci_filler must come together")
	}
	condition := owl.ObjectSomeValuesFrom{Property: owl.ObjectProperty(r.relation(relation).iri).Forward(), Filler: owl.Class(r.IRI(filler))}
	return owl.ObjectIntersectionOf{class, condition}
}

// restriction reads "relation term" with the qualifiers that change its quantifier.
func (r *reader) restriction(c *clause) (owl.ClassExpression, []qualifier) {
	rel := r.relation(c.id())
	p, filler := owl.ObjectProperty(rel.iri).Forward(), r.class(c)
	qualifiers := c.finish()
	count := func(name string) int {
		text := find(qualifiers, name)
		if text == "" {
			return -1
		}
		n, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			r.Fail(c.pos, "%s=%q is no whole number", name, text)
		}
		return int(n)
	}
	some, only := owl.ObjectSomeValuesFrom{Property: p, Filler: filler}, owl.ObjectAllValuesFrom{Property: p, Filler: filler}
	exact, least, most := count("cardinality"), count("minCardinality"), count("maxCardinality")
	atLeast, atMost := owl.ObjectMinCardinality{N: least, Property: p, Filler: filler}, owl.ObjectMaxCardinality{N: most, Property: p, Filler: filler}
	switch allOnly := find(qualifiers, "all_only") == "true"; {
	case exact > 0:
		return owl.ObjectExactCardinality{N: exact, Property: p, Filler: filler}, qualifiers
	case exact == 0 || most == 0:
		return owl.ObjectAllValuesFrom{Property: p, Filler: owl.ObjectComplementOf{Operand: filler}}, qualifiers
	case least >= 0 && most >= 0:
		return owl.ObjectIntersectionOf{atLeast, atMost}, qualifiers
	case least >= 0:
		return atLeast, qualifiers
	case most >= 0:
		return atMost, qualifiers
	case allOnly && find(qualifiers, "all_some") == "true":
		return owl.ObjectIntersectionOf{some, only}, qualifiers
	case allOnly:
		return only, qualifiers
	case rel.classLevel:
		return owl.ObjectHasValue{Property: p, Value: owl.Individual(filler)}, qualifiers
	}
	return some, qualifiers
}

func (r *reader) typedef(rel relation, clauses []clause) {
	for i := range clauses {
		c := &clauses[i]
		var a owl.Axiom
		if !rel.metadata {
			a = r.relationAxiom(owl.ObjectProperty(rel.iri).Forward(), c)
		} else if c.tag == "is_a" {
			a = owl.SubAnnotationPropertyOf{Sub: owl.AnnotationProperty(rel.iri), Super: owl.AnnotationProperty(r.relation(c.id()).iri)}
		}
		switch {
		case a != nil:
			r.Add(a, r.qualified(nil, c.finish()), c.line)
		case c.tag == "intersection_of", c.tag == "union_of":
			r.OutsideDL("intersection or union of relations, which OWL lacks", c.tag+": "+c.text(), c.line)
		default:
			r.other(c)
		}
	}
}

// relationAxiom returns the logical axiom of a Typedef's clause, or nil if it has none.
func (r *reader) relationAxiom(p owl.ObjectPropertyExpression, c *clause) owl.Axiom {
	switch c.tag {
	case "is_a":
		return owl.SubObjectPropertyOf{Sub: p, Super: r.property(c)}
	case "domain":
		return owl.ObjectPropertyDomain{Property: p, Domain: r.class(c)}
	case "range":
		if ahead := *c; !owl.Datatype(r.IRI(ahead.id())).Standard() {
			return owl.ObjectPropertyRange{Property: p, Range: r.class(c)}
		}
	case "inverse_of":
		return owl.InverseObjectProperties{First: p, Second: r.property(c)}
	case "equivalent_to":
		return owl.EquivalentObjectProperties{p, r.property(c)}
	case "disjoint_from":
		return owl.DisjointObjectProperties{p, r.property(c)}
	case "transitive_over":
		return owl.SubPropertyChainOf{Chain: []owl.ObjectPropertyExpression{p, r.property(c)}, Super: p}
	case "holds_over_chain", "equivalent_to_chain":
		return owl.SubPropertyChainOf{Chain: []owl.ObjectPropertyExpression{r.property(c), r.property(c)}, Super: p}
	}
	if characteristic, ok := characteristics[c.tag]; ok {
		if ahead := *c; ahead.boolean() {
			*c = ahead
			return owl.ObjectPropertyCharacteristic{Characteristic: characteristic, Property: p}
		}
	}
	return nil
}

func (r *reader) instance(i owl.Individual, clauses []clause) {
	for k := range clauses {
		c := &clauses[k]
		ahead := *c
		switch rel := r.relations[ahead.run(idBytes)]; {
		case c.tag == "instance_of":
			r.Add(owl.ClassAssertion{Class: r.class(c), Individual: i}, r.qualified(nil, c.finish()), c.line)
		case c.tag == "relationship" && !rel.metadata,
			c.tag == "property_value" && rel.iri != "" && !rel.metadata && ahead.peek() != '"':
			a := owl.ObjectPropertyAssertion{Property: r.property(c), Subject: i, Object: owl.Individual(r.IRI(c.id()))}
			r.Add(a, r.qualified(nil, c.finish()), c.line)
		default:
			r.other(c)
		}
	}
}
