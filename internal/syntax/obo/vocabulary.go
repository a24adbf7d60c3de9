package obo

import "github.com/ontokern/ontokern/internal/owl"

// The annotation properties that the official mapping gives to tags.
const (
	ID             owl.AnnotationProperty = owl.OBOInOWL + "id"
	Namespace      owl.AnnotationProperty = owl.OBOInOWL + "hasOBONamespace"
	AlternativeID  owl.AnnotationProperty = owl.OBOInOWL + "hasAlternativeId" // its value is the id, as text
	Definition     owl.AnnotationProperty = owl.OBO + "IAO_0000115"
	ReplacedBy     owl.AnnotationProperty = owl.OBO + "IAO_0100001" // its value is an IRI here, and text in older OWL files
	Xref           owl.AnnotationProperty = owl.OBOInOWL + "hasDbXref"
	InSubset       owl.AnnotationProperty = owl.OBOInOWL + "inSubset"
	Shorthand      owl.AnnotationProperty = owl.OBOInOWL + "shorthand" // a relation's id, such as part_of
	SynonymType    owl.AnnotationProperty = owl.OBOInOWL + "hasSynonymType"
	ExactSynonym   owl.AnnotationProperty = owl.OBOInOWL + "hasExactSynonym"
	NarrowSynonym  owl.AnnotationProperty = owl.OBOInOWL + "hasNarrowSynonym"
	BroadSynonym   owl.AnnotationProperty = owl.OBOInOWL + "hasBroadSynonym"
	RelatedSynonym owl.AnnotationProperty = owl.OBOInOWL + "hasRelatedSynonym"
)

// Our own annotations have plain names as qualifiers, since OWLAPI garbles an IRI there.
const (
	confidenceQualifier = "ontokern_confidence"
	reasonQualifier     = "ontokern_reason"
)

var qualifierNames = map[owl.AnnotationProperty]string{
	owl.UnreviewedGuess: owl.GuessQualifier, owl.Confidence: confidenceQualifier, owl.Reason: reasonQualifier,
}

// tags holds the tags whose property is not oboInOwl's of the same name.
var tags = map[string]owl.AnnotationProperty{
	"id": ID, "name": owl.Label, "comment": owl.Comment, "remark": owl.Comment, "namespace": Namespace, "alt_id": AlternativeID,
	"def": Definition, "replaced_by": ReplacedBy, "is_obsolete": owl.Deprecated, "subset": InSubset,
	"xref": Xref, "xref_analog": Xref, "xref_unknown": Xref, "xref_unk": Xref, "use_term": owl.OBOInOWL + "consider",
	"synonym": RelatedSynonym, "exact_synonym": ExactSynonym, "narrow_synonym": NarrowSynonym,
	"broad_synonym": BroadSynonym, "related_synonym": RelatedSynonym,
	"format-version": owl.OBOInOWL + "hasOBOFormatVersion", "is_anti_symmetric": owl.OBO + "IAO_0000427",
	"expand_expression_to": owl.OBO + "IAO_0000424", "expand_assertion_to": owl.OBO + "IAO_0000425",
	owl.GuessQualifier: owl.UnreviewedGuess, confidenceQualifier: owl.Confidence, reasonQualifier: owl.Reason,
}

var scopes = map[string]owl.AnnotationProperty{"EXACT": ExactSynonym, "NARROW": NarrowSynonym, "BROAD": BroadSynonym, "RELATED": RelatedSynonym}

var characteristics = map[string]owl.Characteristic{
	"is_transitive": owl.Transitive, "is_symmetric": owl.Symmetric, "is_asymmetric": owl.Asymmetric, "is_reflexive": owl.Reflexive,
	"is_functional": owl.Functional, "is_inverse_functional": owl.InverseFunctional,
}
