package ontokern

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Predicate is the IRI of the relation between the terms of a correspondence.
type Predicate string

// The predicates that [Match] gives.
const (
	ExactMatch Predicate = owl.SKOS + "exactMatch"
	CloseMatch Predicate = owl.SKOS + "closeMatch" // rests on broad, narrow or related synonyms
)

// String returns a predicate of SKOS as a CURIE.
func (p Predicate) String() string { return strings.Replace(string(p), owl.SKOS, "skos:", 1) }

// A Standing says who stands behind a correspondence.
type Standing string

// The standings.
const (
	MatchProposed  Standing = "proposed"  // a guess that nobody has reviewed
	MatchCandidate Standing = "candidate" // ranked, but not proposed
	MatchDropped   Standing = "dropped"   // it would make a class empty
	MatchAccepted  Standing = "accepted"  // by a person
	MatchRejected  Standing = "rejected"  // by a person
)

// A Correspondence says that terms of two ontologies mean the same.
type Correspondence struct {
	Source     Entity    `json:"source"`
	Predicate  Predicate `json:"predicate"`
	Target     Entity    `json:"target"`
	Confidence float64   `json:"confidence"`
	Reason     string    `json:"reason"`
	Standing   Standing  `json:"standing"`
}

// A GraphForm is a way to embed the joint graph of the ontologies.
type GraphForm = match.Form

// The graph forms.
const (
	GraphSolve        GraphForm = match.Solve
	GraphEigenvectors GraphForm = match.Eigenvectors // the paper's
	GraphNone         GraphForm = match.NoGraph
)

// Partners says how many partners a term may have in another ontology.
type Partners = match.Partners

// The choices of partners.
const (
	AdaptivePartners Partners = match.Adaptive
	OnePartner       Partners = match.One
	ManyPartners     Partners = match.Many
)

// MatchOptions steer [Match]. The zero value adapts to the input.
type MatchOptions struct {
	// Known are pairs that a person has confirmed or, where negated, rejected. Of two on one pair, the later holds.
	Known []Mapping
	// Top is how many candidates [Alignment.Candidates] holds for each source, in each other ontology.
	Top      int
	Graph    GraphForm
	Partners Partners
	// Threshold is the least confidence of a correspondence; 0 chooses the one with the best expected F1.
	Threshold float64
	NoRepair  bool
}

// An Alignment holds the correspondences between some ontologies. A source is in an earlier ontology than its target.
type Alignment struct {
	// Correspondences are those accepted or proposed, most confident first.
	Correspondences []Correspondence
	// Rejected are those that a person has rejected, and Dropped those that would make a class empty.
	Rejected, Dropped []Correspondence
	// Candidates are the best targets of each source, best first, whatever their standing.
	Candidates []Correspondence
	// Unmatched holds, for each ontology, the terms without a partner.
	Unmatched [][]Entity
	// Threshold and GraphWeight are what the input led to, and Several says whether it allowed several partners.
	Threshold, GraphWeight float64
	Several                bool

	ontologies []*Ontology
	undecided  int
}

// Match finds the classes, properties and individuals of two or more ontologies that mean the same.
// The seed, time limit, notices and progress are those of the first.
func Match(ctx context.Context, ontologies []*Ontology, options MatchOptions) (*Alignment, error) {
	switch {
	case len(ontologies) < 2:
		return nil, errors.New("matching needs two ontologies or more")
	case options.Top < 0:
		return nil, errors.New("the number of candidates cannot be negative")
	case !(options.Threshold >= 0 && options.Threshold <= 1):
		return nil, errors.New("the least confidence must be from 0 to 1")
	case !slices.Contains([]GraphForm{"", GraphSolve, GraphEigenvectors, GraphNone}, options.Graph):
		return nil, fmt.Errorf("%q is no graph form", options.Graph)
	case !slices.Contains([]Partners{"", AdaptivePartners, OnePartner, ManyPartners}, options.Partners):
		return nil, fmt.Errorf("%q is no choice of partners", options.Partners)
	}
	a, first := &Alignment{ontologies: ontologies, Unmatched: make([][]Entity, len(ontologies))}, ontologies[0]
	known, err := a.resolve(options.Known, "known")
	if err != nil {
		return nil, err
	}
	settings := match.Options{
		Top: options.Top, Form: options.Graph, Partners: options.Partners, Threshold: options.Threshold, NoRepair: options.NoRepair,
		Seed: first.options.Seed, Reasoner: reason.Options{Timeout: first.options.Timeout}, Progress: first.progress("matching"),
	}
	guesses := 0
	for _, k := range known {
		if k.Guess {
			guesses++
		} else if k.Predicate.equates() {
			settings.Known = append(settings.Known, match.Known{A: k.link[0], B: k.link[1], Rejected: k.Negated})
		}
	}
	if guesses > 0 {
		first.noticef("not taken as confirmed: %s that ontokern proposed; to confirm one, set its justification to semapv:ManualMappingCuration", display.Plural(guesses, "pair"))
	}
	inputs := make([]match.Input, len(ontologies))
	for i, o := range ontologies {
		inputs[i] = match.Input{Ontology: o.model, Matchable: o.matchable()}
	}
	result, err := match.Match(ctx, inputs, settings)
	if err != nil {
		return nil, err
	}
	a.fill(result)
	if n := len(result.Strangers); n > 0 {
		k := settings.Known[result.Strangers[0]]
		first.noticef("not used: %s that join no two live terms of one kind, first %s and %s", display.Plural(n, "known pair"), k.A, k.B)
	}
	if result.Shared > 0 {
		first.noticef("not listed: %s with the same IRI in two ontologies", display.Plural(result.Shared, "term"))
	}
	for _, class := range result.Empty {
		first.noticef("the confirmed pairs make '%s' empty", a.entity(owl.IRI(class)))
	}
	return a, nil
}

// matchable is changeable, except that --only leaves alone an ontology in which it chooses nothing.
func (o *Ontology) matchable() func(owl.IRI) bool {
	chosen := o.changeable()
	for _, kind := range matchedKinds {
		for iri := range o.model.Entities(kind) {
			if chosen(iri) {
				return chosen
			}
		}
	}
	return (&Ontology{model: o.model}).changeable()
}

var matchedKinds = []owl.Kind{owl.ClassKind, owl.ObjectPropertyKind, owl.DataPropertyKind, owl.IndividualKind}

var standings = map[match.Status]Standing{
	match.Candidate: MatchCandidate, match.Selected: MatchProposed, match.Dropped: MatchDropped,
	match.Confirmed: MatchAccepted, match.Rejected: MatchRejected,
}

func (a *Alignment) fill(r *match.Result) {
	a.Threshold, a.GraphWeight, a.Several, a.undecided = r.Threshold, r.GraphWeight, r.Slack > 0, r.Undecided
	entity := func(t match.Term) Entity { return a.ontologies[t.Input].entity(t.IRI) }
	row := func(c match.Correspondence) Correspondence {
		predicate := ExactMatch
		if c.Close {
			predicate = CloseMatch
		}
		return Correspondence{entity(c.Source), predicate, entity(c.Target), c.Confidence, c.Reason, standings[c.Status]}
	}
	for _, c := range r.Correspondences {
		a.add(row(c))
	}
	for _, c := range r.Ranked {
		a.Candidates = append(a.Candidates, row(c))
	}
	for _, t := range r.Unmatched {
		a.Unmatched[t.Input] = append(a.Unmatched[t.Input], entity(t))
	}
}

func (a *Alignment) add(c Correspondence) {
	switch c.Standing {
	case MatchRejected:
		a.Rejected = append(a.Rejected, c)
	case MatchDropped:
		a.Dropped = append(a.Dropped, c)
	default:
		a.Correspondences = append(a.Correspondences, c)
	}
}

// Err wraps [ErrUndecided] if the repair could not tell in time whether some classes are empty.
func (a *Alignment) Err() error { return undecided(a.undecided, "class") }

// With returns an alignment of the same ontologies with other correspondences, such as reviewed ones, to write or score.
func (a *Alignment) With(correspondences []Correspondence) *Alignment {
	next := &Alignment{ontologies: a.ontologies}
	for _, c := range correspondences {
		next.add(c)
	}
	return next
}

// homes returns the first two ontologies that have the terms of a link as one kind. If there are none it reports false.
func (a *Alignment) homes(link match.Link) (source, target int, kind owl.Kind, ok bool) {
	for _, kind := range matchedKinds {
		for source, s := range a.ontologies {
			for target, t := range a.ontologies {
				if source != target && s.model.Has(owl.Entity{Kind: kind, IRI: link[0]}) && t.model.Has(owl.Entity{Kind: kind, IRI: link[1]}) {
					return source, target, kind, true
				}
			}
		}
	}
	return 0, 0, 0, false
}

func (a *Alignment) entity(iri owl.IRI) Entity {
	for _, o := range a.ontologies {
		if e := o.entity(iri); e.Label != "" {
			return e
		}
	}
	return Entity{IRI: string(iri)}
}

func (c Correspondence) link() match.Link {
	return match.Link{owl.IRI(c.Source.IRI), owl.IRI(c.Target.IRI)}
}

// A MatchScore compares an alignment with a reference.
type MatchScore = match.Score

// ScoredCandidates is the least [MatchOptions.Top] at which [Alignment.Score] has all the candidates that it counts.
const ScoredCandidates = 5

// Score compares the correspondences with a reference's equivalences, and the candidates too.
// A pair that the reference marks with the relation "?" counts neither way.
func (a *Alignment) Score(reference []Mapping) (MatchScore, error) {
	stated, err := a.resolve(reference, "reference")
	if err != nil {
		return MatchScore{}, err
	}
	var expected []match.Link
	unsure := map[match.Link]bool{}
	for _, s := range stated {
		if s.Predicate == unsureMatch {
			unsure[s.link] = true
		} else if s.Predicate.equates() && !s.Negated {
			expected = append(expected, s.link)
		}
	}
	links := func(rows []Correspondence) (links []match.Link) {
		for _, c := range rows {
			if c.Predicate.equates() && !unsure[c.link()] {
				links = append(links, c.link())
			}
		}
		return links
	}
	return match.Compare(links(a.Correspondences), links(a.Candidates), expected), nil
}

// LoadApart reads each file as an ontology of its own, for [Match]. A name of [LoadOptions.Ignore] need be in only one of them.
func LoadApart(ctx context.Context, paths []string, options LoadOptions) ([]*Ontology, error) {
	ignore := options.Ignore
	options.Ignore = nil
	ontologies, found := make([]*Ontology, len(paths)), map[string]bool{}
	for i, path := range paths {
		o, err := Load(ctx, []string{path}, options)
		if err != nil {
			return nil, err
		}
		own := slices.DeleteFunc(slices.Clone(ignore), func(name string) bool {
			_, err := o.model.Find(name, matchedKinds...)
			missing, ok := errors.AsType[*NameError](err)
			absent := ok && !missing.Ambiguous
			found[name] = found[name] || !absent
			return absent && (found[name] || i < len(paths)-1)
		})
		if ontologies[i], err = o.ignoring(ctx, own); err != nil {
			return nil, err
		}
	}
	return ontologies, nil
}
