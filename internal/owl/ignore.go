package owl

// WithoutAssertionsOf returns the ontology without the assertions that mention one of some classes and
// properties, or what the axioms make an inverse, equivalent or descendant of one.
func (o *Ontology) WithoutAssertionsOf(entities []Entity) *Ontology {
	below := o.statedBelow()
	gone := map[Entity]bool{}
	var remove func(Entity)
	remove = func(e Entity) {
		if !gone[e] {
			gone[e] = true
			for _, next := range below[e] {
				remove(next)
			}
		}
	}
	for _, e := range entities {
		remove(e)
	}
	return o.Filter(func(id AxiomID) bool {
		a, keep := o.Statement(id).Axiom, true
		if IsAssertion(a) {
			Entities(a, func(e Entity) { keep = keep && !gone[e] })
		}
		return keep
	})
}

// statedBelow maps each class and property to those that one axiom puts below it, beside it or inverse to it.
func (o *Ontology) statedBelow() map[Entity][]Entity {
	below := map[Entity][]Entity{}
	var subclass func(sub, super ClassExpression)
	subclass = func(sub, super ClassExpression) {
		if operands, ok := sub.(ObjectUnionOf); ok {
			for _, operand := range operands {
				subclass(operand, super)
			}
		} else if operands, ok := super.(ObjectIntersectionOf); ok {
			for _, operand := range operands {
				subclass(sub, operand)
			}
		}
		child, named := sub.(Class)
		if parent, ok := super.(Class); ok && named {
			key := Entity{ClassKind, IRI(parent)}
			below[key] = append(below[key], Entity{ClassKind, IRI(child)})
		}
	}
	subObject := func(sub, super ObjectPropertyExpression) {
		key := Entity{ObjectPropertyKind, IRI(super.Property)}
		below[key] = append(below[key], Entity{ObjectPropertyKind, IRI(sub.Property)})
	}
	subData := func(sub, super DataProperty) {
		key := Entity{DataPropertyKind, IRI(super)}
		below[key] = append(below[key], Entity{DataPropertyKind, IRI(sub)})
	}
	for _, s := range o.Axioms {
		switch a := s.Axiom.(type) {
		case SubClassOf:
			subclass(a.Sub, a.Super)
		case EquivalentClasses:
			eachPair(a, subclass)
		case DisjointUnion:
			subclass(ObjectUnionOf(a.Operands), a.Class)
		case SubObjectPropertyOf:
			subObject(a.Sub, a.Super)
		case EquivalentObjectProperties:
			eachPair(a, subObject)
		case InverseObjectProperties:
			eachPair([]ObjectPropertyExpression{a.First, a.Second}, subObject)
		case SubDataPropertyOf:
			subData(a.Sub, a.Super)
		case EquivalentDataProperties:
			eachPair(a, subData)
		}
	}
	return below
}

func eachPair[T Object](xs []T, visit func(a, b T)) {
	for _, a := range xs {
		for _, b := range xs {
			visit(a, b)
		}
	}
}
