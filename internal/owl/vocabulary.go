package owl

import "strings"

// Namespaces.
const (
	OWL      = "http://www.w3.org/2002/07/owl#"
	RDF      = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	RDFS     = "http://www.w3.org/2000/01/rdf-schema#"
	XSD      = "http://www.w3.org/2001/XMLSchema#"
	SKOS     = "http://www.w3.org/2004/02/skos/core#"
	OBO      = "http://purl.obolibrary.org/obo/"
	OBOInOWL = "http://www.geneontology.org/formats/oboInOwl#"
	// Ontokern holds the annotations of a suggestion.
	Ontokern = "https://github.com/ontokern/ontokern/vocabulary#"
)

// Entities with a fixed meaning.
const (
	Thing                Class          = OWL + "Thing"
	Nothing              Class          = OWL + "Nothing"
	TopObjectProperty    ObjectProperty = OWL + "topObjectProperty"
	BottomObjectProperty ObjectProperty = OWL + "bottomObjectProperty"
	TopDataProperty      DataProperty   = OWL + "topDataProperty"
	BottomDataProperty   DataProperty   = OWL + "bottomDataProperty"

	RDFSLiteral     Datatype = RDFS + "Literal"
	RDFPlainLiteral Datatype = RDF + "PlainLiteral"
	RDFLangString   Datatype = RDF + "langString"
	RDFXMLLiteral   Datatype = RDF + "XMLLiteral"
	XSDString       Datatype = XSD + "string"
	XSDBoolean      Datatype = XSD + "boolean"
	XSDInteger      Datatype = XSD + "integer"
	XSDDecimal      Datatype = XSD + "decimal"
	XSDFloat        Datatype = XSD + "float"
	XSDDouble       Datatype = XSD + "double"

	Label      AnnotationProperty = RDFS + "label"
	Comment    AnnotationProperty = RDFS + "comment"
	Deprecated AnnotationProperty = OWL + "deprecated"
	PrefLabel  AnnotationProperty = SKOS + "prefLabel"

	// UnreviewedGuess, with the value true, marks an axiom that was suggested and not yet accepted.
	UnreviewedGuess AnnotationProperty = Ontokern + "unreviewedGuess"
	Confidence      AnnotationProperty = Ontokern + "confidence"
	Reason          AnnotationProperty = Ontokern + "reason"
)

// Builtin reports whether OWL fixes the meaning of a class or an object or data property.
func (i IRI) Builtin() bool {
	switch i {
	case IRI(Thing), IRI(Nothing), IRI(TopObjectProperty), IRI(BottomObjectProperty), IRI(TopDataProperty), IRI(BottomDataProperty):
		return true
	}
	return false
}

// isTrue reports whether the annotation gives property the value true.
func (a Annotation) isTrue(property AnnotationProperty) bool {
	return a.Property == property && (a.Value.Literal.Text == "true" || a.Value.Literal.Text == "1")
}

// Standard reports whether the W3C defines the datatype, in the OWL 2 datatype map or beside it.
func (d Datatype) Standard() bool {
	if name, ok := strings.CutPrefix(string(d), XSD); ok {
		return name != "" && strings.Contains(xsdNames, " "+name+" ")
	}
	switch d {
	case RDFSLiteral, RDFPlainLiteral, RDFLangString, RDFXMLLiteral, OWL + "real", OWL + "rational":
		return true
	}
	return false
}

const xsdNames = " string normalizedString token language Name NCName NMTOKEN boolean decimal integer long int short byte" +
	" nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger unsignedLong unsignedInt unsignedShort unsignedByte" +
	" float double hexBinary base64Binary anyURI dateTime dateTimeStamp date time duration gYear gYearMonth gMonth gMonthDay gDay "

// Reserved reports whether i is in one of the four namespaces that OWL keeps for itself.
func (i IRI) Reserved() bool {
	s := string(i)
	return strings.HasPrefix(s, OWL) || strings.HasPrefix(s, RDF) || strings.HasPrefix(s, RDFS) || strings.HasPrefix(s, XSD)
}
