package ontokern

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/ontokern/ontokern/internal/evaluate"
	"github.com/ontokern/ontokern/internal/mapping"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/sssom"
)

// A Mapping is a correspondence as a file or a person states it. One without a Standing counts as confirmed.
type Mapping = mapping.Mapping

// MappingMetadata describes an SSSOM mapping set. The zero value leaves the licence unspecified.
type MappingMetadata = sssom.Metadata

// ReadMappings reads SSSOM/TSV, the Alignment format, LogMap's lines, or a list with the columns source and target.
func ReadMappings(ctx context.Context, path string) ([]Mapping, error) {
	return mapping.Read(ctx, path)
}

// ReadMappingMetadata reads a YAML file with slots of an SSSOM mapping set, such as license and creator_id.
func ReadMappingMetadata(ctx context.Context, path string) (MappingMetadata, error) {
	return mapping.ReadMetadata(ctx, path)
}

func between(ontologies []*Ontology) mapping.Between {
	b := mapping.Between{Noticef: ontologies[0].noticef}
	for _, o := range ontologies {
		b.Ontologies = append(b.Ontologies, o.model)
	}
	return b
}

func pairsOf(correspondences []Correspondence) []mapping.Pair {
	pairs := make([]mapping.Pair, len(correspondences))
	for i, c := range correspondences {
		pairs[i] = mapping.Pair{
			Source: owl.IRI(c.Source.IRI), Target: owl.IRI(c.Target.IRI), Predicate: c.Predicate,
			Standing: c.Standing, Confidence: c.Confidence, Reason: c.Reason, Stated: c.stated,
		}
	}
	return pairs
}

// NewAlignment returns the alignment that some mappings state, to score it or to write it in another format.
func NewAlignment(ontologies []*Ontology, mappings []Mapping) (*Alignment, error) {
	if len(ontologies) < 2 {
		return nil, errors.New("an alignment needs two ontologies or more")
	}
	a, b := &Alignment{ontologies: ontologies, Unmatched: make([][]Entity, len(ontologies))}, between(ontologies)
	pairs, err := b.Given(mappings)
	if err != nil {
		return nil, err
	}
	for _, p := range pairs {
		a.add(Correspondence{b.Entity(p.Source), p.Predicate, b.Entity(p.Target), p.Confidence, p.Reason, p.Standing, p.Stated})
	}
	a.Candidates = a.Correspondences
	return a, nil
}

// A MatchScore compares an alignment with a reference.
type MatchScore = evaluate.PairScore

// ScoredCandidates is the least [MatchOptions.Top] at which [Alignment.Score] has all the candidates that it counts.
const ScoredCandidates = 5

// Score compares the correspondences with a reference's equivalences, and the candidates too.
// A pair that the reference leaves open counts neither way.
func (a *Alignment) Score(reference []Mapping) (MatchScore, error) {
	found, ranked, expected, err := between(a.ontologies).Scored(pairsOf(a.Correspondences), pairsOf(a.Candidates), reference)
	return evaluate.Pairs(found, ranked, expected), err
}

// WriteSSSOM writes SSSOM/TSV. Accepted correspondences are manual curation, and rejected ones are that too, and negated.
func (a *Alignment) WriteSSSOM(w io.Writer, metadata MappingMetadata) error {
	return between(a.ontologies).WriteSSSOM(w, pairsOf(slices.Concat(a.Correspondences, a.Rejected)), metadata)
}

// WriteAlignment writes the Alignment format, which holds two ontologies and has no rejected pairs.
func (a *Alignment) WriteAlignment(w io.Writer) error {
	return between(a.ontologies).WriteAlignment(w, pairsOf(a.Correspondences))
}

// WriteAxioms writes an equivalence for each exact match, and an annotation for any other and between SKOS concepts.
// All but the accepted ones carry the mark of an unreviewed guess.
func (a *Alignment) WriteAxioms(w io.Writer, syntax Syntax) error {
	return between(a.ontologies).WriteAxioms(w, pairsOf(a.Correspondences), syntax)
}
