package ontokern

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/alignment"
	"github.com/ontokern/ontokern/internal/syntax/sssom"
)

// MappingMetadata describes an SSSOM mapping set. The zero value leaves the licence unspecified.
type MappingMetadata = sssom.Metadata

// ReadMappingMetadata reads a YAML file with slots of an SSSOM mapping set, such as license and creator_id.
func ReadMappingMetadata(ctx context.Context, path string) (MappingMetadata, error) {
	content, name, err := readText(ctx, path)
	if err != nil {
		return MappingMetadata{}, err
	}
	return sssom.ParseMetadata(content, name)
}

var sssomTypes = map[owl.Kind]string{
	owl.ClassKind: "owl class", owl.ObjectPropertyKind: "owl object property",
	owl.DataPropertyKind: "owl data property", owl.IndividualKind: "owl named individual",
}

// WriteSSSOM writes SSSOM/TSV. Accepted correspondences are manual curation, and rejected ones are that too, and negated.
func (a *Alignment) WriteSSSOM(w io.Writer, metadata MappingMetadata) error {
	var mappings []sssom.Mapping
	for _, c := range slices.Concat(a.Correspondences, a.Rejected) {
		m := sssom.Mapping{
			Subject: sssom.End{ID: owl.IRI(c.Source.IRI), Label: c.Source.Label}, Object: sssom.End{ID: owl.IRI(c.Target.IRI), Label: c.Target.Label},
			Predicate: owl.IRI(cmp.Or(c.Predicate, ExactMatch)), Confidence: c.Confidence, Comment: c.Reason,
		}
		switch {
		case c.Standing == MatchRejected: // a confidence would be read as that of the negation
			m.Justification, m.Negated, m.Confidence = sssom.ManualCuration, true, math.NaN()
		case c.Standing == MatchAccepted:
			m.Justification = sssom.ManualCuration
		case c.Reason != "":
			m.Justification = sssom.CompositeMatching
		}
		if source, target, kind, ok := a.homes(c.link()); ok {
			m.Subject.Type, m.Object.Type = sssomTypes[kind], sssomTypes[kind]
			m.Subject.Source, m.Subject.Version = a.ontologies[source].identity()
			m.Object.Source, m.Object.Version = a.ontologies[target].identity()
		}
		mappings = append(mappings, m)
	}
	prefixes := map[string]owl.IRI{}
	for _, d := range a.documents() {
		for prefix, namespace := range d.Prefixes {
			prefixes[prefix] = cmp.Or(prefixes[prefix], namespace)
		}
	}
	return sssom.Write(w, mappings, metadata, prefixes)
}

func (a *Alignment) documents() (all []owl.Document) {
	for _, o := range a.ontologies {
		all = append(all, o.model.Documents...)
	}
	return all
}

// identity returns the IRI of the first file, and its version IRI or else its owl:versionInfo.
func (o *Ontology) identity() (iri owl.IRI, version string) {
	for _, d := range o.model.Documents {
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

// WriteAlignment writes the Alignment format, which holds two ontologies, has no rejected pairs and
// does not tell close matches from exact ones.
func (a *Alignment) WriteAlignment(w io.Writer) error {
	if len(a.ontologies) != 2 {
		return errors.New("the Alignment format holds two ontologies; write SSSOM for more")
	}
	var cells []alignment.Cell
	for _, c := range a.Correspondences {
		relation := map[Predicate]string{broadMatch: "<", narrowMatch: ">"}[c.Predicate]
		if c.Predicate.equates() {
			relation = "="
		}
		link := c.link()
		cells = append(cells, alignment.Cell{Entity1: link[0], Entity2: link[1], Relation: cmp.Or(relation, "?"), Measure: c.Confidence})
	}
	first, _ := a.ontologies[0].identity()
	second, _ := a.ontologies[1].identity()
	return alignment.Write(w, [2]owl.IRI{first, second}, cells)
}

// WriteAxioms writes an equivalence for each exact match, and an annotation for any other. All but the
// accepted ones carry the mark of an unreviewed guess.
func (a *Alignment) WriteAxioms(w io.Writer, syntax Syntax) error {
	var statements []owl.Statement
	for _, c := range a.Correspondences {
		link := c.link()
		var axiom owl.Axiom = owl.AnnotationAssertion{
			Property: owl.AnnotationProperty(cmp.Or(c.Predicate, ExactMatch)), Subject: link[0], Value: owl.AnnotationValue{IRI: link[1]},
		}
		if _, _, kind, ok := a.homes(link); ok && c.Predicate.equates() && c.Predicate != CloseMatch {
			axiom = match.Axiom(kind, link[0], link[1])
		}
		if c.Standing == MatchAccepted {
			statements = append(statements, export.Reviewed(axiom, c.Confidence, c.Reason))
		} else {
			statements = append(statements, export.Guess(axiom, c.Confidence, c.Reason))
		}
	}
	about := owl.Builder{Documents: a.documents()}
	return export.Write(w, syntax, statements, about.Build())
}
