package annotation

import (
	"slices"
	"strings"
)

// A Filter chooses rows. An empty list keeps all, and letter case does not matter.
type Filter struct {
	Evidence        []string // codes such as IDA, or ECO ids
	ExcludeEvidence []string
	Aspects         []string // letters such as P, or namespaces
	Relations       []string // such as enables, or ids of the Relation Ontology
}

// refuses returns why a row is dropped, or "". The namespace is that of its term.
func (f Filter) refuses(row Row, namespace string) string {
	switch {
	case row.Negated:
		return "negated"
	case has(f.ExcludeEvidence, row.Evidence, evidenceCodes):
		return "with evidence " + canonical(row.Evidence, evidenceCodes)
	case len(f.Evidence) > 0 && !has(f.Evidence, row.Evidence, evidenceCodes):
		return "with other evidence"
	case !f.KeepsAspect(row.Aspect) && !f.KeepsAspect(namespace):
		return "of another aspect"
	case len(f.Relations) > 0 && !slices.ContainsFunc(slices.Collect(qualifiers(row.Relations)), func(r string) bool { return has(f.Relations, r, relationNames) }):
		return "with another relation"
	}
	return ""
}

// KeepsAspect reports whether the filter keeps an aspect or namespace.
func (f Filter) KeepsAspect(aspect string) bool {
	return len(f.Aspects) == 0 || has(f.Aspects, aspect, aspectLetters)
}

func has(list []string, value string, synonyms map[string]string) bool {
	value = canonical(value, synonyms)
	return value != "" && slices.ContainsFunc(list, func(s string) bool { return canonical(s, synonyms) == value })
}

func canonical(s string, synonyms map[string]string) string {
	s = strings.ToUpper(strings.TrimSpace(s))
	if name, ok := synonyms[s]; ok {
		return name
	}
	return s
}

var aspectLetters = map[string]string{
	"BP": "P", "BIOLOGICAL_PROCESS": "P", "MF": "F", "MOLECULAR_FUNCTION": "F", "CC": "C", "CELLULAR_COMPONENT": "C",
	"PROCESS": "P", "FUNCTION": "F", "COMPONENT": "C",
}

// relationNames gives GAF's names for the relations of GPAD 2.
var relationNames = map[string]string{
	"RO:0002327": "ENABLES", "RO:0002326": "CONTRIBUTES_TO", "RO:0002331": "INVOLVED_IN", "RO:0001025": "LOCATED_IN",
	"BFO:0000050": "PART_OF", "RO:0002432": "IS_ACTIVE_IN", "RO:0002325": "COLOCALIZES_WITH",
	"RO:0002263": "ACTS_UPSTREAM_OF", "RO:0002264": "ACTS_UPSTREAM_OF_OR_WITHIN",
	"RO:0004034": "ACTS_UPSTREAM_OF_POSITIVE_EFFECT", "RO:0004035": "ACTS_UPSTREAM_OF_NEGATIVE_EFFECT",
	"RO:0004032": "ACTS_UPSTREAM_OF_OR_WITHIN_POSITIVE_EFFECT", "RO:0004033": "ACTS_UPSTREAM_OF_OR_WITHIN_NEGATIVE_EFFECT",
}

// evidenceCodes gives GAF's codes for the ECO ids of GPAD: the Evidence Ontology's defaults, and the kinds of IEA in use.
var evidenceCodes = map[string]string{
	"ECO:0000269": "EXP", "ECO:0000314": "IDA", "ECO:0000353": "IPI", "ECO:0000315": "IMP", "ECO:0000316": "IGI", "ECO:0000270": "IEP",
	"ECO:0006056": "HTP", "ECO:0007005": "HDA", "ECO:0007001": "HMP", "ECO:0007003": "HGI", "ECO:0007007": "HEP",
	"ECO:0000318": "IBA", "ECO:0000319": "IBD", "ECO:0000320": "IKR", "ECO:0000321": "IRD",
	"ECO:0000250": "ISS", "ECO:0000266": "ISO", "ECO:0000247": "ISA", "ECO:0000255": "ISM", "ECO:0000317": "IGC", "ECO:0000245": "RCA",
	"ECO:0000304": "TAS", "ECO:0000303": "NAS", "ECO:0000305": "IC", "ECO:0000307": "ND",
	"ECO:0000501": "IEA", "ECO:0007669": "IEA", "ECO:0000256": "IEA", "ECO:0007322": "IEA", "ECO:0000265": "IEA", "ECO:0000249": "IEA",
	"ECO:0000363": "IEA", "ECO:0000366": "IEA",
}
