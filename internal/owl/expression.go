package owl

// An ObjectPropertyExpression is an object property or its inverse.
type ObjectPropertyExpression struct {
	Property ObjectProperty
	Inverse  bool
}

// Forward returns p as an expression.
func (p ObjectProperty) Forward() ObjectPropertyExpression {
	return ObjectPropertyExpression{Property: p}
}

// Inverted returns the inverse of p.
func (p ObjectPropertyExpression) Inverted() ObjectPropertyExpression {
	return ObjectPropertyExpression{p.Property, !p.Inverse}
}

// A ClassExpression is a [Class] or one of the types below, by value.
type ClassExpression interface {
	Object
	classExpression()
}

// The class expressions. An unqualified cardinality has the filler [Thing] or [RDFSLiteral], never nil.
type (
	ObjectIntersectionOf []ClassExpression
	ObjectUnionOf        []ClassExpression
	ObjectOneOf          []Individual
	ObjectComplementOf   struct{ Operand ClassExpression }
	ObjectSomeValuesFrom struct {
		Property ObjectPropertyExpression
		Filler   ClassExpression
	}
	ObjectAllValuesFrom struct {
		Property ObjectPropertyExpression
		Filler   ClassExpression
	}
	ObjectHasValue struct {
		Property ObjectPropertyExpression
		Value    Individual
	}
	ObjectHasSelf        struct{ Property ObjectPropertyExpression }
	ObjectMinCardinality struct {
		N        int
		Property ObjectPropertyExpression
		Filler   ClassExpression
	}
	ObjectMaxCardinality struct {
		N        int
		Property ObjectPropertyExpression
		Filler   ClassExpression
	}
	ObjectExactCardinality struct {
		N        int
		Property ObjectPropertyExpression
		Filler   ClassExpression
	}
	DataSomeValuesFrom struct {
		Property DataProperty
		Filler   DataRange
	}
	DataAllValuesFrom struct {
		Property DataProperty
		Filler   DataRange
	}
	DataHasValue struct {
		Property DataProperty
		Value    Literal
	}
	DataMinCardinality struct {
		N        int
		Property DataProperty
		Filler   DataRange
	}
	DataMaxCardinality struct {
		N        int
		Property DataProperty
		Filler   DataRange
	}
	DataExactCardinality struct {
		N        int
		Property DataProperty
		Filler   DataRange
	}
)

func (Class) classExpression()                  {}
func (ObjectIntersectionOf) classExpression()   {}
func (ObjectUnionOf) classExpression()          {}
func (ObjectOneOf) classExpression()            {}
func (ObjectComplementOf) classExpression()     {}
func (ObjectSomeValuesFrom) classExpression()   {}
func (ObjectAllValuesFrom) classExpression()    {}
func (ObjectHasValue) classExpression()         {}
func (ObjectHasSelf) classExpression()          {}
func (ObjectMinCardinality) classExpression()   {}
func (ObjectMaxCardinality) classExpression()   {}
func (ObjectExactCardinality) classExpression() {}
func (DataSomeValuesFrom) classExpression()     {}
func (DataAllValuesFrom) classExpression()      {}
func (DataHasValue) classExpression()           {}
func (DataMinCardinality) classExpression()     {}
func (DataMaxCardinality) classExpression()     {}
func (DataExactCardinality) classExpression()   {}

// A DataRange is a [Datatype] or one of the types below, by value.
type DataRange interface {
	Object
	dataRange()
}

// The data ranges.
type (
	DataIntersectionOf  []DataRange
	DataUnionOf         []DataRange
	DataOneOf           []Literal
	DataComplementOf    struct{ Operand DataRange }
	DatatypeRestriction struct {
		Datatype Datatype
		Facets   []FacetRestriction
	}
)

// A FacetRestriction narrows a datatype, as xsd:minInclusive 2 does.
type FacetRestriction struct {
	Facet IRI
	Value Literal
}

func (Datatype) dataRange()            {}
func (DataIntersectionOf) dataRange()  {}
func (DataUnionOf) dataRange()         {}
func (DataOneOf) dataRange()           {}
func (DataComplementOf) dataRange()    {}
func (DatatypeRestriction) dataRange() {}
