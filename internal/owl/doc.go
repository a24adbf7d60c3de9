// Package owl is the OWL 2 structural model, with the W3C's own names.
//
// Expressions and axioms name entities by IRI, so they mean the same in any ontology. Readers add them
// to a [Builder]. The [Ontology] that it builds gives every entity a dense id in IRI order, sorts the
// axioms, and keeps the plain assertions, which are most of a large file, as columns of ids. Whatever
// is computed from an Ontology is therefore independent of the order of statements.
package owl
