package ontokern

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/mapping"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/propose/matches"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Predicate is the IRI of the relation between the terms of a correspondence.
type Predicate = mapping.Predicate

// The predicates that [Match] gives.
const (
	ExactMatch  = mapping.ExactMatch
	CloseMatch  = mapping.CloseMatch // rests on broad, narrow or related synonyms
	BroadMatch  = mapping.BroadMatch // the target is broader
	NarrowMatch = mapping.NarrowMatch
)

// A Standing says who stands behind a correspondence.
type Standing = mapping.Standing

// The standings.
const (
	MatchProposed  = mapping.Proposed  // a guess that nobody has reviewed
	MatchCandidate = mapping.Candidate // ranked, but not proposed
	MatchDropped   = mapping.Dropped   // it would make a class empty
	MatchAccepted  = mapping.Accepted  // by a person
	MatchRejected  = mapping.Rejected  // by a person
)

// A Correspondence says that terms of two ontologies mean the same.
type Correspondence struct {
	Source     Entity    `json:"source"`
	Predicate  Predicate `json:"predicate"`
	Target     Entity    `json:"target"`
	Confidence float64   `json:"confidence"`
	Reason     string    `json:"reason"`
	Standing   Standing  `json:"standing"`

	stated *mapping.Row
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
	// Known are pairs that a person has confirmed or rejected. Of two on one pair, the later holds.
	Known []Mapping
	// Top is how many candidates [Alignment.Candidates] holds for each source, in each other ontology.
	Top      int
	Graph    GraphForm
	Partners Partners
	// Threshold is the least confidence of a correspondence; 0 chooses the one with the best expected F1.
	Threshold float64
	NoRepair  bool
	// Exact, unless empty, is what an exact match is given as.
	Exact Predicate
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
	undecided  bool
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
	known, err := between(ontologies).Known(options.Known)
	if err != nil {
		return nil, err
	}
	settings := match.Options{
		Known: known, Top: options.Top, Form: options.Graph, Partners: options.Partners, Threshold: options.Threshold, NoRepair: options.NoRepair,
		Seed: first.options.Seed, Reasoner: reason.Options{Timeout: first.options.Timeout}, Progress: first.progress("matching"),
	}
	inputs := make([]match.Input, len(ontologies))
	for i, o := range ontologies {
		inputs[i] = match.Input{Ontology: o.model, Matchable: matches.Matchable(o.input())}
	}
	result, err := match.Match(ctx, inputs, settings)
	if err != nil {
		return nil, err
	}
	a.fill(result, options.Exact)
	if n := len(result.Unplaced); n > 0 {
		k := settings.Known[result.Unplaced[0]]
		first.noticef("not used: %s that join no two live terms of one kind, first %s and %s", display.Plural(n, "known pair"), k.A, k.B)
	}
	if result.Shared > 0 {
		first.noticef("not listed: %s with the same IRI in two ontologies", display.Plural(result.Shared, "term"))
	}
	for _, class := range result.Empty {
		first.noticef("the confirmed pairs make '%s' empty", between(ontologies).Entity(owl.IRI(class)))
	}
	return a, nil
}

var standings = map[match.Status]Standing{
	match.Candidate: MatchCandidate, match.Selected: MatchProposed, match.Dropped: MatchDropped,
	match.Confirmed: MatchAccepted, match.Rejected: MatchRejected,
}

func (a *Alignment) fill(r *match.Result, exact Predicate) {
	a.Threshold, a.GraphWeight, a.Several, a.undecided = r.Threshold, r.GraphWeight, r.Slack > 0, r.Undecided
	entity := func(t match.Term) Entity { return a.ontologies[t.Input].entity(t.IRI) }
	writer, explainer := a.ontologies[0].input().Writer(), matches.NewExplainer(between(a.ontologies).Ontologies...)
	row := func(c match.Correspondence) Correspondence {
		predicate := Predicate(c.Predicate)
		if predicate == ExactMatch && exact != "" {
			predicate = exact.For(c.Source.Kind)
		}
		return Correspondence{entity(c.Source), predicate, entity(c.Target), c.Confidence, writer.Reason(explainer.Explain(c)), standings[c.Status], nil}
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
func (a *Alignment) Err() error {
	if a.undecided {
		return fmt.Errorf("whether the correspondences make a class empty stayed %w", ErrUndecided)
	}
	return nil
}

// With returns an alignment of the same ontologies with other correspondences, such as reviewed ones, to write or score.
func (a *Alignment) With(correspondences []Correspondence) *Alignment {
	next := &Alignment{ontologies: a.ontologies}
	for _, c := range correspondences {
		next.add(c)
	}
	return next
}

// LoadApart reads each file, and then the store, as an ontology of its own, for [Match]. A name of [LoadOptions.Ignore] need be in only one of them.
func LoadApart(ctx context.Context, paths []string, options LoadOptions) ([]*Ontology, error) {
	ignore, store := options.Ignore, options.Store
	if options.Ignore, options.Store = nil, (Store{}); store.URL != "" {
		paths = append(slices.Clip(paths), "")
	}
	ontologies, found := make([]*Ontology, len(paths)), map[string]bool{}
	for i, path := range paths {
		files := []string{path}
		if store.URL != "" && i == len(paths)-1 {
			files, options.Store = nil, store
		}
		o, err := Load(ctx, files, options)
		if err != nil {
			return nil, err
		}
		own := slices.DeleteFunc(slices.Clone(ignore), func(name string) bool {
			_, err := o.model.Find(name, owl.TermKinds...)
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
