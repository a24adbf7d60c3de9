package obo

import (
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax"
)

// Identifiers maps the ids of one document to IRIs, by section 5.9 of the OBO 1.4 specification.
type Identifiers struct {
	local  owl.IRI // the namespace of ids without a prefix
	spaces map[string]owl.IRI
	iris   map[string]owl.IRI
}

// NewIdentifiers returns the mapping for a document without a header.
func NewIdentifiers() *Identifiers {
	spaces := syntax.StandardPrefixes()
	spaces["oboInOwl"] = owl.OBOInOWL
	return &Identifiers{local: owl.OBO + "TEMP#", spaces: spaces, iris: map[string]owl.IRI{}}
}

// IRI returns the IRI of an id.
func (m *Identifiers) IRI(id string) owl.IRI {
	iri, ok := m.iris[id]
	if ok {
		return iri
	}
	switch prefix, local, prefixed := strings.Cut(id, ":"); {
	case !prefixed:
		iri = m.local + owl.IRI(id)
	case strings.HasPrefix(local, "//") || prefix == "urn":
		iri = owl.IRI(id)
	case m.spaces[prefix] != "":
		iri = m.spaces[prefix] + owl.IRI(local)
	case strings.Contains(local, "_"):
		iri = owl.IRI(owl.OBO + prefix + "#_" + local)
	default:
		iri = owl.IRI(owl.OBO + prefix + "_" + local)
	}
	m.iris[id] = iri
	return iri
}
