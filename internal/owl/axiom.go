package owl

// An Axiom is one of the types below, by value.
type Axiom interface {
	Object
	axiom()
}

// The axioms. SubPropertyChainOf is the W3C's SubObjectPropertyOf with a chain, and
// ObjectPropertyCharacteristic stands for its seven axioms on one object property.
type (
	Declaration struct{ Entity Entity }
	SubClassOf  struct {
		Sub   ClassExpression
		Super ClassExpression
	}
	EquivalentClasses []ClassExpression
	DisjointClasses   []ClassExpression
	DisjointUnion     struct {
		Class    Class
		Operands []ClassExpression
	}
	SubObjectPropertyOf struct {
		Sub   ObjectPropertyExpression
		Super ObjectPropertyExpression
	}
	SubPropertyChainOf struct {
		Chain []ObjectPropertyExpression
		Super ObjectPropertyExpression
	}
	EquivalentObjectProperties []ObjectPropertyExpression
	DisjointObjectProperties   []ObjectPropertyExpression
	InverseObjectProperties    struct {
		First  ObjectPropertyExpression
		Second ObjectPropertyExpression
	}
	ObjectPropertyDomain struct {
		Property ObjectPropertyExpression
		Domain   ClassExpression
	}
	ObjectPropertyRange struct {
		Property ObjectPropertyExpression
		Range    ClassExpression
	}
	ObjectPropertyCharacteristic struct {
		Characteristic Characteristic
		Property       ObjectPropertyExpression
	}
	SubDataPropertyOf struct {
		Sub   DataProperty
		Super DataProperty
	}
	EquivalentDataProperties []DataProperty
	DisjointDataProperties   []DataProperty
	DataPropertyDomain       struct {
		Property DataProperty
		Domain   ClassExpression
	}
	DataPropertyRange struct {
		Property DataProperty
		Range    DataRange
	}
	FunctionalDataProperty struct{ Property DataProperty }
	DatatypeDefinition     struct {
		Datatype Datatype
		Range    DataRange
	}
	HasKey struct {
		Class            ClassExpression
		ObjectProperties []ObjectPropertyExpression
		DataProperties   []DataProperty
	}
	SameIndividual       []Individual
	DifferentIndividuals []Individual
	ClassAssertion       struct {
		Class      ClassExpression
		Individual Individual
	}
	ObjectPropertyAssertion struct {
		Property ObjectPropertyExpression
		Subject  Individual
		Object   Individual
	}
	NegativeObjectPropertyAssertion struct {
		Property ObjectPropertyExpression
		Subject  Individual
		Object   Individual
	}
	DataPropertyAssertion struct {
		Property DataProperty
		Subject  Individual
		Value    Literal
	}
	NegativeDataPropertyAssertion struct {
		Property DataProperty
		Subject  Individual
		Value    Literal
	}
	AnnotationAssertion struct {
		Property AnnotationProperty
		Subject  IRI
		Value    AnnotationValue
	}
	SubAnnotationPropertyOf struct {
		Sub   AnnotationProperty
		Super AnnotationProperty
	}
	AnnotationPropertyDomain struct {
		Property AnnotationProperty
		Domain   IRI
	}
	AnnotationPropertyRange struct {
		Property AnnotationProperty
		Range    IRI
	}
)

// A Characteristic is something that an axiom can say of one object property.
type Characteristic uint8

// The characteristics.
const (
	Functional Characteristic = iota
	InverseFunctional
	Reflexive
	Irreflexive
	Symmetric
	Asymmetric
	Transitive
)

// String returns the W3C's word, which "ObjectProperty" follows in the axiom's name.
func (c Characteristic) String() string {
	return [...]string{"Functional", "InverseFunctional", "Reflexive", "Irreflexive", "Symmetric", "Asymmetric", "Transitive"}[c]
}

// IsLogical reports whether a has a meaning under the direct semantics.
func IsLogical(a Axiom) bool {
	switch a.(type) {
	case Declaration, AnnotationAssertion, SubAnnotationPropertyOf, AnnotationPropertyDomain, AnnotationPropertyRange:
		return false
	}
	return true
}

// IsAssertion reports whether a is about individuals, and so belongs to the ABox.
func IsAssertion(a Axiom) bool {
	switch a.(type) {
	case ClassAssertion, ObjectPropertyAssertion, DataPropertyAssertion, NegativeObjectPropertyAssertion,
		NegativeDataPropertyAssertion, SameIndividual, DifferentIndividuals:
		return true
	}
	return false
}

func (Declaration) axiom()                     {}
func (SubClassOf) axiom()                      {}
func (EquivalentClasses) axiom()               {}
func (DisjointClasses) axiom()                 {}
func (DisjointUnion) axiom()                   {}
func (SubObjectPropertyOf) axiom()             {}
func (SubPropertyChainOf) axiom()              {}
func (EquivalentObjectProperties) axiom()      {}
func (DisjointObjectProperties) axiom()        {}
func (InverseObjectProperties) axiom()         {}
func (ObjectPropertyDomain) axiom()            {}
func (ObjectPropertyRange) axiom()             {}
func (ObjectPropertyCharacteristic) axiom()    {}
func (SubDataPropertyOf) axiom()               {}
func (EquivalentDataProperties) axiom()        {}
func (DisjointDataProperties) axiom()          {}
func (DataPropertyDomain) axiom()              {}
func (DataPropertyRange) axiom()               {}
func (FunctionalDataProperty) axiom()          {}
func (DatatypeDefinition) axiom()              {}
func (HasKey) axiom()                          {}
func (SameIndividual) axiom()                  {}
func (DifferentIndividuals) axiom()            {}
func (ClassAssertion) axiom()                  {}
func (ObjectPropertyAssertion) axiom()         {}
func (NegativeObjectPropertyAssertion) axiom() {}
func (DataPropertyAssertion) axiom()           {}
func (NegativeDataPropertyAssertion) axiom()   {}
func (AnnotationAssertion) axiom()             {}
func (SubAnnotationPropertyOf) axiom()         {}
func (AnnotationPropertyDomain) axiom()        {}
func (AnnotationPropertyRange) axiom()         {}
