package rdf

// The namespaces of the built-in vocabulary.
const (
	RDF  = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	RDFS = "http://www.w3.org/2000/01/rdf-schema#"
	XSD  = "http://www.w3.org/2001/XMLSchema#"
	OWL  = "http://www.w3.org/2002/07/owl#"
	SWRL = "http://www.w3.org/2003/11/swrl#"
)

// The built-in terms, which have the same number in every Graph. The mapping to OWL relies on their order
// from Members to RDFLangRange.
const (
	None Term = iota
	Type
	First
	Rest
	Nil
	RDFList
	RDFProperty
	RDFStatement
	RDFSubject
	RDFPredicate
	RDFObject
	XMLLiteral
	PlainLiteral
	LangString
	RDFSClass
	RDFSDatatype
	RDFSLiteral
	RDFSResource
	SubClassOf
	SubPropertyOf
	Domain
	Range
	Label
	Comment
	SeeAlso
	IsDefinedBy
	XSDString
	XSDBoolean
	XSDInteger
	XSDNonNegativeInteger
	XSDDecimal
	XSDDouble
	Ontology
	Imports
	VersionIRI
	OWLClass
	Restriction
	DataRange
	Thing
	Nothing
	NamedIndividual
	ObjectProperty
	DatatypeProperty
	AnnotationProperty
	OntologyProperty
	FunctionalProperty
	InverseFunctionalProperty
	TransitiveProperty
	SymmetricProperty
	AsymmetricProperty
	ReflexiveProperty
	IrreflexiveProperty
	DeprecatedClass
	DeprecatedProperty
	AllDifferent
	AllDisjointClasses
	AllDisjointProperties
	NegativePropertyAssertion
	Axiom
	Annotation
	EquivalentClass
	DisjointWith
	DisjointUnionOf
	HasKey
	EquivalentProperty
	PropertyDisjointWith
	PropertyChainAxiom
	InverseOf
	SameAs
	DifferentFrom
	Members
	DistinctMembers
	SourceIndividual
	AssertionProperty
	TargetIndividual
	TargetValue
	AnnotatedSource
	AnnotatedProperty
	AnnotatedTarget
	IntersectionOf
	UnionOf
	ComplementOf
	OneOf
	DatatypeComplementOf
	OnDatatype
	WithRestrictions
	OnProperty
	OnProperties
	OnClass
	OnDataRange
	SomeValuesFrom
	AllValuesFrom
	HasValue
	HasSelf
	MinCardinality
	MaxCardinality
	Cardinality
	MinQualifiedCardinality
	MaxQualifiedCardinality
	QualifiedCardinality
	XSDLength
	XSDMinLength
	XSDMaxLength
	XSDPattern
	XSDMinInclusive
	XSDMinExclusive
	XSDMaxInclusive
	XSDMaxExclusive
	XSDTotalDigits
	XSDFractionDigits
	RDFLangRange
	TopObjectProperty
	BottomObjectProperty
	TopDataProperty
	BottomDataProperty
	Deprecated
	VersionInfo
	PriorVersion
	BackwardCompatibleWith
	IncompatibleWith
	SWRLImp
	SWRLVariable
	// Builtins is the number of the first term that is not built in.
	Builtins
)

var vocabulary = [Builtins]string{
	XSDLength:                 XSD + "length",
	XSDMinLength:              XSD + "minLength",
	XSDMaxLength:              XSD + "maxLength",
	XSDPattern:                XSD + "pattern",
	XSDMinInclusive:           XSD + "minInclusive",
	XSDMinExclusive:           XSD + "minExclusive",
	XSDMaxInclusive:           XSD + "maxInclusive",
	XSDMaxExclusive:           XSD + "maxExclusive",
	XSDTotalDigits:            XSD + "totalDigits",
	XSDFractionDigits:         XSD + "fractionDigits",
	RDFLangRange:              RDF + "langRange",
	Type:                      RDF + "type",
	First:                     RDF + "first",
	Rest:                      RDF + "rest",
	Nil:                       RDF + "nil",
	RDFList:                   RDF + "List",
	RDFProperty:               RDF + "Property",
	RDFStatement:              RDF + "Statement",
	RDFSubject:                RDF + "subject",
	RDFPredicate:              RDF + "predicate",
	RDFObject:                 RDF + "object",
	XMLLiteral:                RDF + "XMLLiteral",
	PlainLiteral:              RDF + "PlainLiteral",
	LangString:                RDF + "langString",
	RDFSClass:                 RDFS + "Class",
	RDFSDatatype:              RDFS + "Datatype",
	RDFSLiteral:               RDFS + "Literal",
	RDFSResource:              RDFS + "Resource",
	SubClassOf:                RDFS + "subClassOf",
	SubPropertyOf:             RDFS + "subPropertyOf",
	Domain:                    RDFS + "domain",
	Range:                     RDFS + "range",
	Label:                     RDFS + "label",
	Comment:                   RDFS + "comment",
	SeeAlso:                   RDFS + "seeAlso",
	IsDefinedBy:               RDFS + "isDefinedBy",
	XSDString:                 XSD + "string",
	XSDBoolean:                XSD + "boolean",
	XSDInteger:                XSD + "integer",
	XSDNonNegativeInteger:     XSD + "nonNegativeInteger",
	XSDDecimal:                XSD + "decimal",
	XSDDouble:                 XSD + "double",
	Ontology:                  OWL + "Ontology",
	Imports:                   OWL + "imports",
	VersionIRI:                OWL + "versionIRI",
	OWLClass:                  OWL + "Class",
	Restriction:               OWL + "Restriction",
	DataRange:                 OWL + "DataRange",
	Thing:                     OWL + "Thing",
	Nothing:                   OWL + "Nothing",
	NamedIndividual:           OWL + "NamedIndividual",
	ObjectProperty:            OWL + "ObjectProperty",
	DatatypeProperty:          OWL + "DatatypeProperty",
	AnnotationProperty:        OWL + "AnnotationProperty",
	OntologyProperty:          OWL + "OntologyProperty",
	FunctionalProperty:        OWL + "FunctionalProperty",
	InverseFunctionalProperty: OWL + "InverseFunctionalProperty",
	TransitiveProperty:        OWL + "TransitiveProperty",
	SymmetricProperty:         OWL + "SymmetricProperty",
	AsymmetricProperty:        OWL + "AsymmetricProperty",
	ReflexiveProperty:         OWL + "ReflexiveProperty",
	IrreflexiveProperty:       OWL + "IrreflexiveProperty",
	DeprecatedClass:           OWL + "DeprecatedClass",
	DeprecatedProperty:        OWL + "DeprecatedProperty",
	AllDifferent:              OWL + "AllDifferent",
	AllDisjointClasses:        OWL + "AllDisjointClasses",
	AllDisjointProperties:     OWL + "AllDisjointProperties",
	NegativePropertyAssertion: OWL + "NegativePropertyAssertion",
	Axiom:                     OWL + "Axiom",
	Annotation:                OWL + "Annotation",
	EquivalentClass:           OWL + "equivalentClass",
	DisjointWith:              OWL + "disjointWith",
	DisjointUnionOf:           OWL + "disjointUnionOf",
	HasKey:                    OWL + "hasKey",
	EquivalentProperty:        OWL + "equivalentProperty",
	PropertyDisjointWith:      OWL + "propertyDisjointWith",
	PropertyChainAxiom:        OWL + "propertyChainAxiom",
	InverseOf:                 OWL + "inverseOf",
	SameAs:                    OWL + "sameAs",
	DifferentFrom:             OWL + "differentFrom",
	Members:                   OWL + "members",
	DistinctMembers:           OWL + "distinctMembers",
	SourceIndividual:          OWL + "sourceIndividual",
	AssertionProperty:         OWL + "assertionProperty",
	TargetIndividual:          OWL + "targetIndividual",
	TargetValue:               OWL + "targetValue",
	AnnotatedSource:           OWL + "annotatedSource",
	AnnotatedProperty:         OWL + "annotatedProperty",
	AnnotatedTarget:           OWL + "annotatedTarget",
	IntersectionOf:            OWL + "intersectionOf",
	UnionOf:                   OWL + "unionOf",
	ComplementOf:              OWL + "complementOf",
	OneOf:                     OWL + "oneOf",
	DatatypeComplementOf:      OWL + "datatypeComplementOf",
	OnDatatype:                OWL + "onDatatype",
	WithRestrictions:          OWL + "withRestrictions",
	OnProperty:                OWL + "onProperty",
	OnProperties:              OWL + "onProperties",
	OnClass:                   OWL + "onClass",
	OnDataRange:               OWL + "onDataRange",
	SomeValuesFrom:            OWL + "someValuesFrom",
	AllValuesFrom:             OWL + "allValuesFrom",
	HasValue:                  OWL + "hasValue",
	HasSelf:                   OWL + "hasSelf",
	MinCardinality:            OWL + "minCardinality",
	MaxCardinality:            OWL + "maxCardinality",
	Cardinality:               OWL + "cardinality",
	MinQualifiedCardinality:   OWL + "minQualifiedCardinality",
	MaxQualifiedCardinality:   OWL + "maxQualifiedCardinality",
	QualifiedCardinality:      OWL + "qualifiedCardinality",
	TopObjectProperty:         OWL + "topObjectProperty",
	BottomObjectProperty:      OWL + "bottomObjectProperty",
	TopDataProperty:           OWL + "topDataProperty",
	BottomDataProperty:        OWL + "bottomDataProperty",
	Deprecated:                OWL + "deprecated",
	VersionInfo:               OWL + "versionInfo",
	PriorVersion:              OWL + "priorVersion",
	BackwardCompatibleWith:    OWL + "backwardCompatibleWith",
	IncompatibleWith:          OWL + "incompatibleWith",
	SWRLImp:                   SWRL + "Imp",
	SWRLVariable:              SWRL + "Variable",
}
