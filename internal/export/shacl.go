package export

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/syntax/turtle"
)

const shaclNamespace = "http://www.w3.org/ns/shacl#"

// A shaper writes axioms as shapes of SHACL Core, whose violations are the facts that an axiom would add or contradict.
type shaper struct {
	*rdf.Graph
	wording owl.Wording
	// unnamed is set once a class or datatype turns out to be an expression.
	unnamed bool
}

// A pair is a SHACL predicate, by its local name, with its object.
type pair struct {
	name   string
	object rdf.Term
}

func writeShapes(w io.Writer, statements []owl.Statement, about *owl.Ontology) error {
	s, render := &shaper{Graph: rdf.NewGraph(), wording: about.Wording}, display.Renderer(about)
	for _, statement := range statements {
		targets, constraints := s.shape(statement.Axiom)
		if targets == nil || s.unnamed {
			return fmt.Errorf("SHACL has no shape for %s", render(statement.Axiom))
		}
		class := "NodeShape"
		if constraints[0].name == "path" {
			class = "PropertyShape"
		}
		shape := s.NewBlank()
		s.Add(shape, rdf.Type, s.Named(shaclNamespace+class), 0)
		s.describe(shape, slices.Concat(targets, constraints, []pair{{"message", s.literal(owl.String(render(statement.Axiom)))}}))
		for _, note := range statement.Annotations {
			s.Add(shape, s.Named(string(note.Property)), s.literal(note.Value.Literal), 0)
		}
	}
	s.Prefixes = append(slices.DeleteFunc(prefixes(about), func(p rdf.Prefix) bool { return p.Name == "sh" }), rdf.Prefix{Name: "sh", IRI: shaclNamespace})
	return turtle.Write(w, s.Graph)
}

func (s *shaper) literal(l owl.Literal) rdf.Term {
	return s.Typed([]byte(l.Text), s.Named(string(l.Datatype)))
}

func (s *shaper) describe(node rdf.Term, pairs []pair) rdf.Term {
	for _, p := range pairs {
		s.Add(node, s.Named(shaclNamespace+p.name), p.object, 0)
	}
	return node
}

func (s *shaper) node(pairs ...pair) rdf.Term { return s.describe(s.NewBlank(), pairs) }

func (s *shaper) list(items ...rdf.Term) rdf.Term {
	if len(items) == 0 {
		return rdf.Nil
	}
	cell := s.NewBlank()
	s.Add(cell, rdf.First, items[0], 0)
	s.Add(cell, rdf.Rest, s.list(items[1:]...), 0)
	return cell
}

// path returns the path along one property expression, or along several in turn.
func (s *shaper) path(steps ...owl.ObjectPropertyExpression) rdf.Term {
	terms := make([]rdf.Term, len(steps))
	for i, p := range steps {
		if terms[i] = s.Named(string(p.Property)); p.Inverse {
			terms[i] = s.node(pair{"inversePath", terms[i]})
		}
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return s.list(terms...)
}

func (s *shaper) subjectsOf(p owl.ObjectPropertyExpression) []pair {
	if p.Inverse {
		return []pair{{"targetObjectsOf", s.Named(string(p.Property))}}
	}
	return []pair{{"targetSubjectsOf", s.Named(string(p.Property))}}
}

// anyOf returns the path along any of some predicates.
func (s *shaper) anyOf(predicates []owl.IRI) rdf.Term {
	terms := slice.Map(predicates, func(p owl.IRI) rdf.Term { return s.Named(string(p)) })
	if len(terms) == 1 {
		return terms[0]
	}
	return s.node(pair{"alternativePath", s.list(terms...)})
}

func predicatesOf(p *owl.Predicates, standard owl.IRI) []owl.IRI {
	if p == nil {
		return []owl.IRI{standard}
	}
	all := slices.AppendSeq([]owl.IRI{standard, p.Usual}, maps.Values(p.ByClass))
	for _, stated := range p.Exceptions {
		all = append(all, stated...)
	}
	return slice.Set(all)
}

func (s *shaper) reworded() bool { return s.wording.Type != nil || s.wording.SubClassOf != nil }

// member returns the constraint to be in a class. sh:class knows only rdf:type and rdfs:subClassOf.
func (s *shaper) member(x owl.ClassExpression) pair {
	class, named := x.(owl.Class)
	if s.unnamed = s.unnamed || !named; !s.reworded() {
		return pair{"class", s.Named(string(class))}
	}
	upwards := s.node(pair{"zeroOrMorePath", s.anyOf(predicatesOf(s.wording.SubClassOf, owl.RDFS+"subClassOf"))})
	path := s.list(s.anyOf(predicatesOf(s.wording.Type, owl.RDF+"type")), upwards)
	return pair{"property", s.node(pair{"path", path}, pair{"hasValue", s.Named(string(class))})}
}

// ofMembers returns the shape that puts a constraint on the members of a class.
func (s *shaper) ofMembers(x owl.ClassExpression, constraint pair) (targets, constraints []pair) {
	member := s.member(x)
	if !s.reworded() {
		return []pair{{"targetClass", member.object}}, []pair{constraint}
	}
	for _, p := range predicatesOf(s.wording.Type, owl.RDF+"type") {
		targets = append(targets, pair{"targetSubjectsOf", s.Named(string(p))})
	}
	return targets, []pair{{"or", s.list(s.node(pair{"not", s.node(member)}), s.node(constraint))}}
}

// inclusion says that a path leads nowhere else than a property does: the two together equal the property.
func (s *shaper) inclusion(super owl.ObjectPropertyExpression, steps ...owl.ObjectPropertyExpression) (targets, constraints []pair) {
	if super.Inverse {
		super, steps = super.Inverted(), slices.Clone(steps)
		slices.Reverse(steps)
		for i := range steps {
			steps[i] = steps[i].Inverted()
		}
	}
	either := s.node(pair{"alternativePath", s.list(s.path(steps...), s.path(super))})
	return s.subjectsOf(steps[0]), []pair{{"path", either}, {"equals", s.path(super)}}
}

func (s *shaper) equality(p, q owl.ObjectPropertyExpression) (targets, constraints []pair) {
	if p.Inverse {
		p, q = p.Inverted(), q.Inverted()
	}
	return append(s.subjectsOf(p), s.subjectsOf(q)...), []pair{{"path", s.path(q)}, {"equals", s.path(p)}}
}

func (s *shaper) single(p owl.ObjectPropertyExpression) (targets, constraints []pair) {
	return s.subjectsOf(p), []pair{{"path", s.path(p)}, {"maxCount", s.literal(owl.Literal{Text: "1", Datatype: owl.XSDInteger})}}
}

// shape returns no targets for an axiom that has none.
func (s *shaper) shape(axiom owl.Axiom) (targets, constraints []pair) {
	step := func(p owl.DataProperty) owl.ObjectPropertyExpression { return owl.ObjectProperty(p).Forward() }
	switch a := axiom.(type) {
	case owl.SubClassOf:
		return s.ofMembers(a.Sub, s.member(a.Super))
	case owl.DisjointClasses:
		if len(a) == 2 {
			return s.ofMembers(a[0], pair{"not", s.node(s.member(a[1]))})
		}
	case owl.ObjectPropertyDomain:
		return s.subjectsOf(a.Property), []pair{s.member(a.Domain)}
	case owl.ObjectPropertyRange:
		return s.subjectsOf(a.Property.Inverted()), []pair{s.member(a.Range)}
	case owl.DataPropertyDomain:
		return s.subjectsOf(step(a.Property)), []pair{s.member(a.Domain)}
	case owl.DataPropertyRange:
		if datatype, named := a.Range.(owl.Datatype); named {
			return s.subjectsOf(step(a.Property)), []pair{{"path", s.path(step(a.Property))}, {"datatype", s.Named(string(datatype))}}
		}
	case owl.FunctionalDataProperty:
		return s.single(step(a.Property))
	case owl.SubObjectPropertyOf:
		return s.inclusion(a.Super, a.Sub)
	case owl.SubPropertyChainOf:
		return s.inclusion(a.Super, a.Chain...)
	case owl.InverseObjectProperties:
		return s.equality(a.First, a.Second.Inverted())
	case owl.EquivalentObjectProperties:
		if len(a) == 2 {
			return s.equality(a[0], a[1])
		}
	case owl.ObjectPropertyCharacteristic:
		switch a.Characteristic {
		case owl.Functional:
			return s.single(a.Property)
		case owl.InverseFunctional:
			return s.single(a.Property.Inverted())
		case owl.Symmetric:
			return s.equality(a.Property, a.Property.Inverted())
		case owl.Transitive:
			return s.inclusion(a.Property, a.Property, a.Property)
		}
	}
	return nil, nil
}
