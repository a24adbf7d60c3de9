// Package sssom reads and writes mapping sets in SSSOM/TSV, version 1.0: a block of YAML behind "#",
// then a table whose identifiers are CURIEs.
package sssom

import "github.com/ontokern/ontokern/internal/owl"

const (
	namespace = "https://w3id.org/sssom/"
	semapv    = "https://w3id.org/semapv/vocab/"
)

// Justifications.
const (
	ManualCuration    owl.IRI = semapv + "ManualMappingCuration"
	CompositeMatching owl.IRI = semapv + "CompositeMatching"
	Unspecified       owl.IRI = semapv + "UnspecifiedMatching"
)

// builtin holds the prefixes that need no declaration, and may have no other.
var builtin = map[string]string{
	"owl": owl.OWL, "rdf": owl.RDF, "rdfs": owl.RDFS, "skos": owl.SKOS, "xsd": owl.XSD,
	"sssom": namespace, "semapv": semapv, "linkml": "https://w3id.org/linkml/",
}

// An End is the subject or the object of a mapping.
type End struct {
	ID    owl.IRI
	Label string
	// Type is a value such as "owl class", Source the IRI of the ontology and Version its version. They are only written.
	Type, Version string
	Source        owl.IRI
}

// A Mapping is one row.
type Mapping struct {
	Subject, Object          End
	Predicate, Justification owl.IRI
	Negated                  bool
	Confidence               float64 // NaN if there is none
	Comment                  string
	Line                     int
}
