// Package sssom reads and writes mapping sets in SSSOM/TSV, versions 1.0 and 1.1: a block of YAML behind "#",
// then a table whose identifiers are CURIEs.
package sssom

import "github.com/ontokern/ontokern/internal/owl"

const (
	namespace = "https://w3id.org/sssom/"
	// SEMAPV is the vocabulary of justifications, and of predicates between species.
	SEMAPV = "https://w3id.org/semapv/vocab/"
)

// Justifications.
const (
	ManualCuration    owl.IRI = SEMAPV + "ManualMappingCuration"
	Review            owl.IRI = SEMAPV + "MappingReview"
	CompositeMatching owl.IRI = SEMAPV + "CompositeMatching"
	Unspecified       owl.IRI = SEMAPV + "UnspecifiedMatching"
)

// builtin holds the prefixes that need no declaration, and may have no other.
var builtin = map[string]string{
	"owl": owl.OWL, "rdf": owl.RDF, "rdfs": owl.RDFS, "skos": owl.SKOS, "xsd": owl.XSD,
	"sssom": namespace, "semapv": SEMAPV, "linkml": "https://w3id.org/linkml/",
}

// An End is the subject or the object of a mapping.
type End struct {
	ID    owl.IRI
	Label string
}

// A Mapping is one row.
type Mapping struct {
	Subject, Object          End
	Predicate, Justification owl.IRI
	Negated                  bool
	Confidence               float64 // NaN if there is none
	Comment                  string
	// Slots holds the row's other slots, and those that it takes from the set, with IRIs for CURIEs.
	Slots Slots
	Line  int
}

// Slots holds values by the name of their slot.
type Slots map[string][]string

// A Set is what a file holds.
type Set struct {
	// Mappings has an end without an ID where a row maps a literal, or says that no term was found.
	Mappings []Mapping
	Prefixes map[string]string
	// Bare says that the file tells nothing about its mappings but their terms and predicates.
	Bare bool
}

// rowSlots are the slots of a mapping that have no field of their own, in the order of the specification.
var rowSlots = []slot{
	{"author_id", curie, true}, {"author_label", text, true}, {"reviewer_id", curie, true}, {"reviewer_label", text, true},
	{"creator_id", curie, true}, {"creator_label", text, true}, {"license", uri, false},
	{"subject_type", text, false}, {"subject_source", curie, false}, {"subject_source_version", text, false},
	{"object_type", text, false}, {"object_source", curie, false}, {"object_source_version", text, false},
	{"mapping_provider", uri, false}, {"mapping_source", curie, false}, {"mapping_tool", text, false}, {"mapping_tool_version", text, false},
	{"mapping_date", date, false}, {"publication_date", date, false}, {"curation_rule", curie, true}, {"curation_rule_text", text, true},
	{"subject_match_field", curie, true}, {"object_match_field", curie, true}, {"match_string", text, true},
	{"subject_preprocessing", curie, true}, {"object_preprocessing", curie, true},
	{"similarity_score", fraction, false}, {"similarity_measure", text, false},
	{"see_also", uri, true}, {"issue_tracker_item", curie, false}, {"other", text, false},
}
