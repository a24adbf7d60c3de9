package obo

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

// places is a set of the parts of a document in which a tag may stand.
type places uint8

const (
	inHeader places = 1 << iota
	inTerm
	inTypedef
	inInstance
)

var stanzaKinds = map[string]places{"Term": inTerm, "Typedef": inTypedef, "Instance": inInstance}

var placeNames = map[places]string{inHeader: "the header", inTerm: "a [Term]", inTypedef: "a [Typedef]", inInstance: "an [Instance]"}

// tagPlaces holds the tags of OBO 1.2 and 1.4.
var tagPlaces = func() map[string]places {
	all := map[string]places{}
	for where, names := range map[places]string{
		inHeader: `format-version data-version version date saved-by auto-generated-by import typeref subsetdef synonymtypedef idspace
			default-namespace default-relationship-id-prefix namespace-id-rule id-mapping remark ontology owl-axioms property_value
			logical-definition-view-relation relax-unique-identifier-assumption-for-namespace relax-unique-label-assumption-for-namespace`,
		inTerm | inTypedef | inInstance: `id name namespace is_anonymous alt_id def comment subset synonym exact_synonym narrow_synonym
			broad_synonym related_synonym xref xref_analog xref_unknown xref_unk builtin property_value relationship is_obsolete replaced_by
			consider use_term created_by creation_date`,
		inTerm | inTypedef: `is_a intersection_of union_of equivalent_to disjoint_from`,
		inTypedef: `domain range inverse_of transitive_over holds_over_chain equivalent_to_chain disjoint_over is_anti_symmetric is_cyclic
			is_reflexive is_symmetric is_asymmetric is_transitive is_functional is_inverse_functional is_metadata_tag is_class_level
			expand_assertion_to expand_expression_to`,
		inInstance: `instance_of`,
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] |= where
		}
	}
	return all
}()

// logicalQualifiers change the axiom of their clause.
var logicalQualifiers = []string{"gci_relation", "gci_filler", "cardinality", "minCardinality", "maxCardinality", "all_some", "all_only"}

// maxWarned keeps a file that is not OBO at all from giving a warning for each line.
const maxWarned = 100

// checkTag warns of a tag that OBO does not have at this place. Such a tag is allowed, but it may be a misspelt link.
func (r *reader) checkTag(c *clause) {
	if tagPlaces[c.tag]&r.place != 0 || r.warned[c.tag] || len(r.warned) >= maxWarned {
		return
	}
	r.warned[c.tag] = true
	message := fmt.Sprintf("%s:%d: %q is no tag of %s in OBO, so it is read as a mere annotation", r.File, c.line, c.tag, placeNames[r.place])
	known := slices.DeleteFunc(slices.Collect(maps.Keys(tagPlaces)), func(tag string) bool { return tagPlaces[tag]&r.place == 0 })
	if near := owl.NearestNames(c.tag, known); near != nil {
		message += fmt.Sprintf("; is %q meant?", near[0])
	}
	r.Builder.Warn(message)
}

// checkQualifier warns of a name that is close to a logical qualifier's. Any other name is in order.
func (r *reader) checkQualifier(q qualifier) {
	if _, met := r.properties[q.name]; met || tags[q.name] != "" {
		return
	}
	if near := owl.NearestNames(q.name, logicalQualifiers); near != nil && len(q.name) >= len(near[0])-2 {
		r.Builder.Warn(fmt.Sprintf("%s:%d: the qualifier %q is read as a mere annotation; is %q meant?", r.File, q.line, q.name, near[0]))
	}
}
