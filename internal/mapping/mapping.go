// Package mapping reads and writes files of pairs of terms: SSSOM, the Alignment format, LogMap's lines and plain
// lists. A guess never comes out of them as a confirmed pair.
package mapping

import (
	"slices"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/sssom"
	"github.com/ontokern/ontokern/internal/table"
)

// A Predicate is the IRI of the relation between the terms of a pair.
type Predicate string

// The predicates.
const (
	ExactMatch   = Predicate(match.Exact)
	CloseMatch   = Predicate(match.Close)
	BroadMatch   = Predicate(match.Broad)
	NarrowMatch  = Predicate(match.Narrow)
	relatedMatch = Predicate(match.Related)
	// unsureMatch is the relation of the Alignment format for a pair that a reference leaves open.
	unsureMatch Predicate = owl.Ontokern + "unsureMatch"

	equivalentClass    Predicate = owl.OWL + "equivalentClass"
	equivalentProperty Predicate = owl.OWL + "equivalentProperty"
	sameAs             Predicate = owl.OWL + "sameAs"
	subClassOf         Predicate = owl.RDFS + "subClassOf"
	subPropertyOf      Predicate = owl.RDFS + "subPropertyOf"

	// These join the counterparts in two species, which are not the same class.
	crossSpeciesExact  Predicate = sssom.SEMAPV + "crossSpeciesExactMatch"
	crossSpeciesClose  Predicate = sssom.SEMAPV + "crossSpeciesCloseMatch"
	crossSpeciesBroad  Predicate = sssom.SEMAPV + "crossSpeciesBroadMatch"
	crossSpeciesNarrow Predicate = sssom.SEMAPV + "crossSpeciesNarrowMatch"
)

var shortPredicates = strings.NewReplacer(owl.SKOS, "skos:", owl.OWL, "owl:", sssom.SEMAPV, "semapv:")

// String returns a predicate of SKOS, OWL or SEMAPV as a CURIE.
func (p Predicate) String() string { return shortPredicates.Replace(string(p)) }

// ExactPredicates are what an exact match can be written as, by their CURIEs.
var ExactPredicates = map[string]Predicate{
	"skos:exactMatch": ExactMatch, "skos:closeMatch": CloseMatch, "owl:equivalentClass": equivalentClass, "semapv:crossSpeciesExactMatch": crossSpeciesExact,
}

// For returns the predicate for a kind of term. That of OWL differs from kind to kind.
func (p Predicate) For(kind owl.Kind) Predicate {
	switch {
	case p != equivalentClass || kind == owl.ClassKind:
		return p
	case kind == owl.IndividualKind:
		return sameAs
	}
	return equivalentProperty
}

// pairsUp reports whether the predicate says what a matcher looks for: that two terms are each other's counterpart.
func (p Predicate) pairsUp() bool {
	return p.identifies() || p == CloseMatch || p == crossSpeciesExact || p == crossSpeciesClose
}

// identifies reports whether the predicate says that two terms are the same.
func (p Predicate) identifies() bool {
	return slices.Contains([]Predicate{"", ExactMatch, equivalentClass, equivalentProperty, sameAs}, p)
}

// A Standing says who stands behind a pair.
type Standing string

// The standings. A pair without one is listed with nothing said about it, which is how a user confirms it.
const (
	Proposed  Standing = "proposed"  // a guess that nobody has reviewed
	Candidate Standing = "candidate" // ranked, but not proposed
	Dropped   Standing = "dropped"   // it would make a class empty
	Accepted  Standing = "accepted"  // by a person
	Rejected  Standing = "rejected"  // by a person, or negated in a file
	// open is a row whose verdict is still to be filled in, and unmapped one that lacks a term.
	open     Standing = "without a verdict"
	unmapped Standing = "without a term on both sides"
)

// A Mapping is a pair as a file or a person states it.
type Mapping struct {
	Source, Target table.Name
	// Predicate is ExactMatch if it is empty.
	Predicate Predicate
	Standing  Standing
	// Stated is the rest of its row, if it comes from a file.
	Stated *Row
}

// A Row is what a file says about a pair, kept so that it can be written again.
type Row struct {
	confidence    float64 // NaN if there is none
	comment       string
	justification owl.IRI
	slots         sssom.Slots
	prefixes      map[string]string // of the file
}

// A Pair joins two terms by their IRIs.
type Pair struct {
	Source, Target owl.IRI
	Predicate      Predicate
	Standing       Standing
	Confidence     float64 // NaN if there is none
	Reason         string
	// Decided is when a person accepted or rejected it in a review.
	Decided time.Time
	// Stated is nil for a pair that ontokern found.
	Stated *Row
}
