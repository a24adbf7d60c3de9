package manchester

import (
	"github.com/ontokern/ontokern/internal/owl"
)

// sections maps each heading of a frame to the reader of one item of its list.
type sections map[string]func() owl.Axiom

func (d *Document) frame() {
	start := d.next()
	if start.kind != heading || headings[start.text] != frameHeading || start.text == "Prefix" || start.text == "Ontology" || start.text == "Import" {
		d.Expected(start.at, `"," or a heading that belongs here, such as "Class:"`)
	}
	line := d.Line(start.at)
	notes := d.annotations()
	if start.text == "Rule" {
		d.sink.Add(d.rule(), notes, line)
		return
	}
	kind, ok := frameKinds[start.text]
	if !ok {
		d.sink.Add(d.naryAxiom(start.text), notes, line)
		return
	}
	var subject owl.IRI
	if d.isName() && d.standsAlone() {
		before := d.lexer
		if subject = d.entity(kind).IRI; !subject.Blank() {
			d.sink.Add(owl.Declaration{Entity: owl.Entity{Kind: kind, IRI: subject}}, notes, line)
		}
		d.lexer = before
	}
	for items := d.sections(kind); d.kind == heading && headings[d.text] == sectionHeading; {
		section := d.next()
		if items[section.text] == nil && (section.text != "Annotations" || subject == "") {
			d.Fail(section.at, "%s: does not belong in this %s: frame", section.text, start.text)
		}
		for more := true; more; more = d.accept(",") {
			notes, line := d.annotations(), d.Line(d.at)
			if section.text != "Annotations" {
				d.sink.Add(items[section.text](), notes, line)
				continue
			}
			a := d.annotation(nil)
			d.sink.Add(owl.AnnotationAssertion{Property: a.Property, Subject: subject, Value: a.Value}, notes, line)
		}
	}
}

func (d *Document) naryAxiom(heading string) owl.Axiom {
	p := &d.parser
	switch heading {
	case "EquivalentClasses":
		return owl.EquivalentClasses(separated(p, p.description, ","))
	case "DisjointClasses":
		return owl.DisjointClasses(separated(p, p.description, ","))
	case "SameIndividual":
		return owl.SameIndividual(separated(p, p.individual, ","))
	case "DifferentIndividuals":
		return owl.DifferentIndividuals(separated(p, p.individual, ","))
	}
	switch data := d.atDataProperty(); {
	case data && heading == "EquivalentProperties":
		return owl.EquivalentDataProperties(separated(p, p.dataProperty, ","))
	case data:
		return owl.DisjointDataProperties(separated(p, p.dataProperty, ","))
	case heading == "EquivalentProperties":
		return owl.EquivalentObjectProperties(separated(p, p.objectProperty, ","))
	}
	return owl.DisjointObjectProperties(separated(p, p.objectProperty, ","))
}

func (d *Document) atDataProperty() bool {
	e, err := d.Resolve(d.text, owl.ObjectPropertyKind, owl.DataPropertyKind)
	return err == nil && d.isName() && e.Kind == owl.DataPropertyKind
}

// sections reads the subject of a frame and returns the readers of its sections.
func (d *Document) sections(kind owl.Kind) sections {
	switch kind {
	case owl.ClassKind:
		return d.classSections(d.description())
	case owl.ObjectPropertyKind:
		return d.objectPropertySections(d.objectProperty())
	case owl.DataPropertyKind:
		return d.dataPropertySections(d.dataProperty())
	case owl.IndividualKind:
		return d.individualSections(d.individual())
	case owl.DatatypeKind:
		datatype := owl.Datatype(d.entity(kind).IRI)
		return sections{"EquivalentTo": func() owl.Axiom { return owl.DatatypeDefinition{Datatype: datatype, Range: d.dataRange()} }}
	}
	p := d.annotationProperty()
	return sections{
		"SubPropertyOf": func() owl.Axiom { return owl.SubAnnotationPropertyOf{Sub: p, Super: d.annotationProperty()} },
		"Domain":        func() owl.Axiom { return owl.AnnotationPropertyDomain{Property: p, Domain: d.iri()} },
		"Range":         func() owl.Axiom { return owl.AnnotationPropertyRange{Property: p, Range: d.iri()} },
	}
}

func (d *Document) classSections(c owl.ClassExpression) sections {
	return sections{
		"SubClassOf":   func() owl.Axiom { return owl.SubClassOf{Sub: c, Super: d.description()} },
		"SuperClassOf": func() owl.Axiom { return owl.SubClassOf{Sub: d.description(), Super: c} },
		"EquivalentTo": func() owl.Axiom { return owl.EquivalentClasses{c, d.description()} },
		"DisjointWith": func() owl.Axiom { return owl.DisjointClasses{c, d.description()} },
		"Individuals":  func() owl.Axiom { return owl.ClassAssertion{Class: c, Individual: d.individual()} },
		"DisjointUnionOf": func() owl.Axiom {
			class, named := c.(owl.Class)
			if !named {
				d.Fail(d.at, "only a named class can be a disjoint union")
			}
			return owl.DisjointUnion{Class: class, Operands: separated(&d.parser, d.description, ",")}
		},
		"HasKey": func() owl.Axiom {
			key := owl.HasKey{Class: c}
			for more := true; more; more = d.accept(",") || d.isName() || d.is("inverse") {
				if d.atDataProperty() {
					key.DataProperties = append(key.DataProperties, d.dataProperty())
				} else {
					key.ObjectProperties = append(key.ObjectProperties, d.objectProperty())
				}
			}
			return key
		},
	}
}

func (d *Document) objectPropertySections(p owl.ObjectPropertyExpression) sections {
	return sections{
		"Domain":          func() owl.Axiom { return owl.ObjectPropertyDomain{Property: p, Domain: d.description()} },
		"Range":           func() owl.Axiom { return owl.ObjectPropertyRange{Property: p, Range: d.description()} },
		"SubPropertyOf":   func() owl.Axiom { return owl.SubObjectPropertyOf{Sub: p, Super: d.objectProperty()} },
		"SuperPropertyOf": func() owl.Axiom { return owl.SubObjectPropertyOf{Sub: d.objectProperty(), Super: p} },
		"EquivalentTo":    func() owl.Axiom { return owl.EquivalentObjectProperties{p, d.objectProperty()} },
		"DisjointWith":    func() owl.Axiom { return owl.DisjointObjectProperties{p, d.objectProperty()} },
		"InverseOf":       func() owl.Axiom { return owl.InverseObjectProperties{First: p, Second: d.objectProperty()} },
		"SubPropertyChain": func() owl.Axiom {
			return owl.SubPropertyChainOf{Chain: separated(&d.parser, d.objectProperty, "o"), Super: p}
		},
		"Characteristics": func() owl.Axiom {
			for c := range owl.Transitive + 1 {
				if d.accept(c.String()) {
					return owl.ObjectPropertyCharacteristic{Characteristic: c, Property: p}
				}
			}
			d.Expected(d.at, "a characteristic, such as Transitive")
			return nil
		},
	}
}

func (d *Document) dataPropertySections(p owl.DataProperty) sections {
	return sections{
		"Domain":        func() owl.Axiom { return owl.DataPropertyDomain{Property: p, Domain: d.description()} },
		"Range":         func() owl.Axiom { return owl.DataPropertyRange{Property: p, Range: d.dataRange()} },
		"SubPropertyOf": func() owl.Axiom { return owl.SubDataPropertyOf{Sub: p, Super: d.dataProperty()} },
		"EquivalentTo":  func() owl.Axiom { return owl.EquivalentDataProperties{p, d.dataProperty()} },
		"DisjointWith":  func() owl.Axiom { return owl.DisjointDataProperties{p, d.dataProperty()} },
		"Characteristics": func() owl.Axiom {
			d.expect("Functional")
			return owl.FunctionalDataProperty{Property: p}
		},
	}
}

func (d *Document) individualSections(i owl.Individual) sections {
	return sections{
		"Types":         func() owl.Axiom { return owl.ClassAssertion{Class: d.description(), Individual: i} },
		"SameAs":        func() owl.Axiom { return owl.SameIndividual{i, d.individual()} },
		"DifferentFrom": func() owl.Axiom { return owl.DifferentIndividuals{i, d.individual()} },
		"Facts":         func() owl.Axiom { return d.fact(i) },
	}
}

func (d *Document) fact(subject owl.Individual) owl.Axiom {
	negative := d.accept("not")
	if negative && d.accept("(") {
		defer func() { d.accept(")") }()
	}
	value := d.lexer
	if value.next(); value.isLiteral() && (value.kind == text || d.atDataProperty() || !d.isIndividual(value.text)) {
		a := owl.DataPropertyAssertion{Property: d.dataProperty(), Subject: subject, Value: d.literal()}
		if negative {
			return owl.NegativeDataPropertyAssertion(a)
		}
		return a
	}
	a := owl.ObjectPropertyAssertion{Property: d.objectProperty(), Subject: subject, Object: d.individual()}
	if negative {
		return owl.NegativeObjectPropertyAssertion(a)
	}
	return a
}

func (d *Document) isIndividual(name string) bool {
	iri, _ := d.expand(name)
	return d.known(owl.Entity{Kind: owl.IndividualKind, IRI: iri})
}
