package mapping

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"math"
	"time"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/alignment"
	"github.com/ontokern/ontokern/internal/syntax/sssom"
)

var sssomTypes = map[owl.Kind]string{
	owl.ClassKind: "owl class", owl.ObjectPropertyKind: "owl object property",
	owl.DataPropertyKind: "owl data property", owl.IndividualKind: "owl named individual",
}

// concepts returns the SKOS concepts of all the ontologies.
func (b Between) concepts() map[owl.IRI]bool {
	all := map[owl.IRI]bool{}
	for _, o := range b.Ontologies {
		maps.Copy(all, hierarchy.Concepts(o))
	}
	return all
}

// WriteSSSOM writes SSSOM/TSV. A pair from a file keeps what that says about it. Otherwise an accepted pair is manual
// curation, and a rejected one is that too, and negated.
func (b Between) WriteSSSOM(w io.Writer, pairs []Pair, metadata sssom.Metadata) error {
	mappings, concepts, prefixes := make([]sssom.Mapping, len(pairs)), b.concepts(), map[string]owl.IRI{}
	for i, p := range pairs {
		m := sssom.Mapping{
			Subject: sssom.End{ID: p.Source, Label: b.Entity(p.Source).Label}, Object: sssom.End{ID: p.Target, Label: b.Entity(p.Target).Label},
			Predicate: owl.IRI(cmp.Or(p.Predicate, ExactMatch)), Negated: p.Standing == Rejected, Confidence: p.Confidence, Comment: p.Reason,
			Slots: b.describe(p, concepts),
		}
		switch {
		case p.Stated != nil && p.Stated.justification != "":
			m.Justification = p.Stated.justification
		case p.Standing == Rejected: // a confidence would be read as that of the negation
			m.Justification, m.Confidence = sssom.ManualCuration, math.NaN()
		case p.Standing == Accepted:
			m.Justification = sssom.ManualCuration
		case p.Stated == nil:
			m.Justification = sssom.CompositeMatching
		}
		if !p.Decided.IsZero() {
			m.Slots["mapping_date"] = []string{p.Decided.Format(time.DateOnly)}
		}
		if p.Stated == nil {
			m.Slots["mapping_tool"] = []string{"ontokern"}
		} else {
			maps.Copy(m.Slots, p.Stated.slots)
			for prefix, namespace := range p.Stated.prefixes {
				prefixes[prefix] = owl.IRI(namespace)
			}
		}
		mappings[i] = m
	}
	for _, d := range b.documents() {
		for prefix, namespace := range d.Prefixes {
			prefixes[prefix] = cmp.Or(prefixes[prefix], namespace)
		}
	}
	return sssom.Write(w, mappings, metadata, prefixes)
}

// describe says what the terms of a pair are, and where they come from.
func (b Between) describe(p Pair, concepts map[owl.IRI]bool) sssom.Slots {
	slots := sssom.Slots{}
	end := func(name string, term owl.IRI, o *owl.Ontology, kind owl.Kind) {
		if slots[name+"_type"] = []string{sssomTypes[kind]}; kind == owl.IndividualKind && concepts[term] {
			slots[name+"_type"] = []string{"skos concept"}
		}
		iri, version := identity(o)
		slots[name+"_source"], slots[name+"_source_version"] = []string{string(iri)}, []string{version}
	}
	if source, target, kind, ok := b.Homes(p.Source, p.Target); ok {
		end("subject", p.Source, b.Ontologies[source], kind)
		end("object", p.Target, b.Ontologies[target], kind)
	}
	return slots
}

func (b Between) documents() (all []owl.Document) {
	for _, o := range b.Ontologies {
		all = append(all, o.Documents...)
	}
	return all
}

// identity returns the IRI of the first file, and its version IRI or else its owl:versionInfo.
func identity(o *owl.Ontology) (iri owl.IRI, version string) {
	for _, d := range o.Documents {
		if d.Imported || d.IRI.Blank() {
			continue
		}
		version = string(d.VersionIRI)
		for _, note := range d.Annotations {
			if note.Property == owl.OWL+"versionInfo" {
				version = cmp.Or(version, note.Value.Literal.Text)
			}
		}
		return d.IRI, version
	}
	return "", ""
}

// subsumptions holds the relations of the Alignment format from the source to the target, and the other way.
var subsumptions = map[Predicate][2]string{
	BroadMatch: {"<", ">"}, crossSpeciesBroad: {"<", ">"}, subClassOf: {"<", ">"}, subPropertyOf: {"<", ">"},
	NarrowMatch: {">", "<"}, crossSpeciesNarrow: {">", "<"}, unsureMatch: {"?", "?"},
}

// WriteAlignment writes the Alignment format, which holds two ontologies, has the term of the first one first, and does
// not tell close matches from exact ones. No pair may be a rejected one.
func (b Between) WriteAlignment(w io.Writer, pairs []Pair) error {
	if len(b.Ontologies) != 2 {
		return errors.New("the Alignment format holds two ontologies; write SSSOM for more")
	}
	var cells []alignment.Cell
	var lost []string
	for _, p := range pairs {
		link, relation := b.link(p), subsumptions[p.Predicate]
		if p.Predicate.pairsUp() {
			relation = [2]string{"=", "="}
		} else if link[0] != p.Source {
			relation[0] = relation[1]
		}
		if relation[0] == "" {
			lost = append(lost, b.Entity(p.Source).String()+" "+p.Predicate.String()+" "+b.Entity(p.Target).String())
		} else {
			cells = append(cells, alignment.Cell{Entity1: link[0], Entity2: link[1], Relation: relation[0], Measure: p.Confidence})
		}
	}
	if lost != nil {
		b.Noticef("not written, since the Alignment format has no such relation: %s", display.FirstFew(lost))
	}
	first, _ := identity(b.Ontologies[0])
	second, _ := identity(b.Ontologies[1])
	return alignment.Write(w, [2]owl.IRI{first, second}, cells)
}

// WriteAxioms writes the [Between.Axioms] of pairs that are not rejected. All but the accepted ones carry the mark of
// an unreviewed guess.
func (b Between) WriteAxioms(w io.Writer, pairs []Pair, format export.Format) error {
	statements := make([]owl.Statement, len(pairs))
	for i, axiom := range b.Axioms(pairs) {
		if p := pairs[i]; p.Standing == Accepted {
			statements[i] = export.Reviewed(axiom, p.Confidence, p.Reason)
		} else {
			statements[i] = export.Guess(axiom, p.Confidence, p.Reason)
		}
	}
	about := owl.Builder{Documents: b.documents()}
	return export.Write(w, format, statements, about.Build())
}

// Axioms returns an equivalence for each exact match, and an annotation for any other pair. Two SKOS concepts stay
// two things, since one would have two preferred labels in a language, which SKOS forbids.
func (b Between) Axioms(pairs []Pair) []owl.Axiom {
	axioms, concepts := make([]owl.Axiom, len(pairs)), b.concepts()
	for i, p := range pairs {
		axioms[i] = owl.AnnotationAssertion{
			Property: owl.AnnotationProperty(cmp.Or(p.Predicate, ExactMatch)), Subject: p.Source, Value: owl.AnnotationValue{IRI: p.Target},
		}
		_, _, kind, ok := b.Homes(p.Source, p.Target)
		if isConcept := kind == owl.IndividualKind && (concepts[p.Source] || concepts[p.Target]); ok && p.Predicate.identifies() && (!isConcept || p.Predicate == sameAs) {
			axioms[i] = match.Axiom(kind, p.Source, p.Target)
		} else if p.Predicate == subClassOf {
			axioms[i] = owl.SubClassOf{Sub: owl.Class(p.Source), Super: owl.Class(p.Target)}
		}
	}
	return axioms
}
