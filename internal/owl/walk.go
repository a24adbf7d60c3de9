package owl

// An Object is an axiom or a part of one.
type Object interface {
	// Walk passes the object to v, token by token, in the order of the functional syntax.
	Walk(v Visitor)
}

// A Visitor receives the tokens of the functional syntax.
type Visitor interface {
	// Open starts a bracket. The keyword is empty for the two lists of HasKey.
	Open(keyword string)
	Close()
	Entity(Entity)
	// IRI receives what is no entity: a facet, or the subject or value of an annotation.
	IRI(IRI)
	Literal(Literal)
	Cardinality(int)
}

// Entities calls visit for each entity that x mentions, anonymous individuals included, with repeats.
func Entities(x Object, visit func(Entity)) { x.Walk(entityVisitor(visit)) }

type entityVisitor func(Entity)

func (entityVisitor) Open(string)       {}
func (entityVisitor) Close()            {}
func (f entityVisitor) Entity(e Entity) { f(e) }
func (entityVisitor) IRI(IRI)           {}
func (entityVisitor) Literal(Literal)   {}
func (entityVisitor) Cardinality(int)   {}

type cardinality int

func bracket(v Visitor, keyword string, parts ...Object) { list(v, keyword, parts) }

func list[T Object](v Visitor, keyword string, parts []T) {
	v.Open(keyword)
	each(v, parts)
	v.Close()
}

func each[T Object](v Visitor, parts []T) {
	for _, part := range parts {
		part.Walk(v)
	}
}

func (x cardinality) Walk(v Visitor)        { v.Cardinality(int(x)) }
func (x IRI) Walk(v Visitor)                { v.IRI(x) }
func (x Literal) Walk(v Visitor)            { v.Literal(x) }
func (x Class) Walk(v Visitor)              { v.Entity(Entity{ClassKind, IRI(x)}) }
func (x Datatype) Walk(v Visitor)           { v.Entity(Entity{DatatypeKind, IRI(x)}) }
func (x ObjectProperty) Walk(v Visitor)     { v.Entity(Entity{ObjectPropertyKind, IRI(x)}) }
func (x DataProperty) Walk(v Visitor)       { v.Entity(Entity{DataPropertyKind, IRI(x)}) }
func (x AnnotationProperty) Walk(v Visitor) { v.Entity(Entity{AnnotationPropertyKind, IRI(x)}) }
func (x Individual) Walk(v Visitor)         { v.Entity(Entity{IndividualKind, IRI(x)}) }

func (x ObjectPropertyExpression) Walk(v Visitor) {
	if x.Inverse {
		bracket(v, "ObjectInverseOf", x.Property)
	} else {
		x.Property.Walk(v)
	}
}

func (x AnnotationValue) Walk(v Visitor) {
	if x.IRI != "" {
		v.IRI(x.IRI)
	} else {
		v.Literal(x.Literal)
	}
}

func (x Annotation) Walk(v Visitor) {
	v.Open("Annotation")
	each(v, x.Annotations)
	x.Property.Walk(v)
	x.Value.Walk(v)
	v.Close()
}

func (x FacetRestriction) Walk(v Visitor) {
	v.IRI(x.Facet)
	v.Literal(x.Value)
}

func (x ObjectIntersectionOf) Walk(v Visitor) { list(v, "ObjectIntersectionOf", x) }
func (x ObjectUnionOf) Walk(v Visitor)        { list(v, "ObjectUnionOf", x) }
func (x ObjectOneOf) Walk(v Visitor)          { list(v, "ObjectOneOf", x) }
func (x ObjectComplementOf) Walk(v Visitor)   { bracket(v, "ObjectComplementOf", x.Operand) }
func (x ObjectSomeValuesFrom) Walk(v Visitor) {
	bracket(v, "ObjectSomeValuesFrom", x.Property, x.Filler)
}
func (x ObjectAllValuesFrom) Walk(v Visitor) { bracket(v, "ObjectAllValuesFrom", x.Property, x.Filler) }
func (x ObjectHasValue) Walk(v Visitor)      { bracket(v, "ObjectHasValue", x.Property, x.Value) }
func (x ObjectHasSelf) Walk(v Visitor)       { bracket(v, "ObjectHasSelf", x.Property) }
func (x ObjectMinCardinality) Walk(v Visitor) {
	bracket(v, "ObjectMinCardinality", cardinality(x.N), x.Property, x.Filler)
}

func (x ObjectMaxCardinality) Walk(v Visitor) {
	bracket(v, "ObjectMaxCardinality", cardinality(x.N), x.Property, x.Filler)
}

func (x ObjectExactCardinality) Walk(v Visitor) {
	bracket(v, "ObjectExactCardinality", cardinality(x.N), x.Property, x.Filler)
}

func (x DataSomeValuesFrom) Walk(v Visitor) { bracket(v, "DataSomeValuesFrom", x.Property, x.Filler) }
func (x DataAllValuesFrom) Walk(v Visitor)  { bracket(v, "DataAllValuesFrom", x.Property, x.Filler) }
func (x DataHasValue) Walk(v Visitor)       { bracket(v, "DataHasValue", x.Property, x.Value) }
func (x DataMinCardinality) Walk(v Visitor) {
	bracket(v, "DataMinCardinality", cardinality(x.N), x.Property, x.Filler)
}

func (x DataMaxCardinality) Walk(v Visitor) {
	bracket(v, "DataMaxCardinality", cardinality(x.N), x.Property, x.Filler)
}

func (x DataExactCardinality) Walk(v Visitor) {
	bracket(v, "DataExactCardinality", cardinality(x.N), x.Property, x.Filler)
}

func (x DataIntersectionOf) Walk(v Visitor) { list(v, "DataIntersectionOf", x) }
func (x DataUnionOf) Walk(v Visitor)        { list(v, "DataUnionOf", x) }
func (x DataOneOf) Walk(v Visitor)          { list(v, "DataOneOf", x) }
func (x DataComplementOf) Walk(v Visitor)   { bracket(v, "DataComplementOf", x.Operand) }
func (x DatatypeRestriction) Walk(v Visitor) {
	v.Open("DatatypeRestriction")
	x.Datatype.Walk(v)
	each(v, x.Facets)
	v.Close()
}

func (x Declaration) Walk(v Visitor) {
	v.Open("Declaration")
	v.Open(x.Entity.Kind.Keyword())
	v.Entity(x.Entity)
	v.Close()
	v.Close()
}

func (x SubClassOf) Walk(v Visitor)        { bracket(v, "SubClassOf", x.Sub, x.Super) }
func (x EquivalentClasses) Walk(v Visitor) { list(v, "EquivalentClasses", x) }
func (x DisjointClasses) Walk(v Visitor)   { list(v, "DisjointClasses", x) }
func (x DisjointUnion) Walk(v Visitor) {
	v.Open("DisjointUnion")
	x.Class.Walk(v)
	each(v, x.Operands)
	v.Close()
}
func (x SubObjectPropertyOf) Walk(v Visitor) { bracket(v, "SubObjectPropertyOf", x.Sub, x.Super) }
func (x SubPropertyChainOf) Walk(v Visitor) {
	v.Open("SubObjectPropertyOf")
	list(v, "ObjectPropertyChain", x.Chain)
	x.Super.Walk(v)
	v.Close()
}

func (x EquivalentObjectProperties) Walk(v Visitor) { list(v, "EquivalentObjectProperties", x) }
func (x DisjointObjectProperties) Walk(v Visitor)   { list(v, "DisjointObjectProperties", x) }
func (x InverseObjectProperties) Walk(v Visitor) {
	bracket(v, "InverseObjectProperties", x.First, x.Second)
}
func (x ObjectPropertyDomain) Walk(v Visitor) {
	bracket(v, "ObjectPropertyDomain", x.Property, x.Domain)
}
func (x ObjectPropertyRange) Walk(v Visitor) { bracket(v, "ObjectPropertyRange", x.Property, x.Range) }
func (x ObjectPropertyCharacteristic) Walk(v Visitor) {
	bracket(v, x.Characteristic.String()+"ObjectProperty", x.Property)
}

func (x SubDataPropertyOf) Walk(v Visitor)        { bracket(v, "SubDataPropertyOf", x.Sub, x.Super) }
func (x EquivalentDataProperties) Walk(v Visitor) { list(v, "EquivalentDataProperties", x) }
func (x DisjointDataProperties) Walk(v Visitor)   { list(v, "DisjointDataProperties", x) }
func (x DataPropertyDomain) Walk(v Visitor)       { bracket(v, "DataPropertyDomain", x.Property, x.Domain) }
func (x DataPropertyRange) Walk(v Visitor)        { bracket(v, "DataPropertyRange", x.Property, x.Range) }
func (x FunctionalDataProperty) Walk(v Visitor)   { bracket(v, "FunctionalDataProperty", x.Property) }
func (x DatatypeDefinition) Walk(v Visitor)       { bracket(v, "DatatypeDefinition", x.Datatype, x.Range) }
func (x HasKey) Walk(v Visitor) {
	v.Open("HasKey")
	x.Class.Walk(v)
	list(v, "", x.ObjectProperties)
	list(v, "", x.DataProperties)
	v.Close()
}

func (x SameIndividual) Walk(v Visitor)       { list(v, "SameIndividual", x) }
func (x DifferentIndividuals) Walk(v Visitor) { list(v, "DifferentIndividuals", x) }
func (x ClassAssertion) Walk(v Visitor)       { bracket(v, "ClassAssertion", x.Class, x.Individual) }
func (x ObjectPropertyAssertion) Walk(v Visitor) {
	bracket(v, "ObjectPropertyAssertion", x.Property, x.Subject, x.Object)
}

func (x NegativeObjectPropertyAssertion) Walk(v Visitor) {
	bracket(v, "NegativeObjectPropertyAssertion", x.Property, x.Subject, x.Object)
}

func (x DataPropertyAssertion) Walk(v Visitor) {
	bracket(v, "DataPropertyAssertion", x.Property, x.Subject, x.Value)
}

func (x NegativeDataPropertyAssertion) Walk(v Visitor) {
	bracket(v, "NegativeDataPropertyAssertion", x.Property, x.Subject, x.Value)
}

func (x AnnotationAssertion) Walk(v Visitor) {
	bracket(v, "AnnotationAssertion", x.Property, x.Subject, x.Value)
}
func (x SubAnnotationPropertyOf) Walk(v Visitor) {
	bracket(v, "SubAnnotationPropertyOf", x.Sub, x.Super)
}
func (x AnnotationPropertyDomain) Walk(v Visitor) {
	bracket(v, "AnnotationPropertyDomain", x.Property, x.Domain)
}
func (x AnnotationPropertyRange) Walk(v Visitor) {
	bracket(v, "AnnotationPropertyRange", x.Property, x.Range)
}
