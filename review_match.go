package ontokern

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/review"
)

// A mappingCourt rules on matches, in the union of two ontologies.
type mappingCourt struct {
	source, target *Ontology
	union          *Ontology // made for the first accepted match
	judge          *review.Judge
}

func newMappingCourt(source, target *Ontology) *mappingCourt {
	return &mappingCourt{source: source, target: target}
}

// kind returns what both terms of a match are.
func (c *mappingCourt) kind(d decision.Decision) (owl.Kind, bool) {
	for _, kind := range matchedKinds {
		if c.source.model.Has(owl.Entity{Kind: kind, IRI: owl.IRI(d.Subject)}) && c.target.model.Has(owl.Entity{Kind: kind, IRI: owl.IRI(d.Object)}) {
			return kind, true
		}
	}
	return 0, false
}

func (c *mappingCourt) knows(d decision.Decision) bool {
	_, ok := c.kind(d)
	return ok && !c.source.model.Obsolete(owl.IRI(d.Subject)) && !c.target.model.Obsolete(owl.IRI(d.Object))
}

// claim returns the equivalence that an accepted exact match states, or nil.
func (c *mappingCourt) claim(d decision.Decision) owl.Axiom {
	kind, ok := c.kind(d)
	if !ok || d.Queue != MatchQueue || d.Verdict != Accepted || Predicate(d.Detail) != ExactMatch {
		return nil
	}
	return match.Axiom(kind, owl.IRI(d.Subject), owl.IRI(d.Object))
}

func (c *mappingCourt) rule(ctx context.Context, r *ruling) error {
	if !slices.ContainsFunc(r.decisions, func(d decision.Decision) bool { return c.claim(d) != nil }) {
		return nil
	}
	if c.judge == nil {
		if c.union == nil {
			c.union = &Ontology{model: unionOf(c.source.model, c.target.model), options: LoadOptions{Timeout: c.source.options.Timeout}}
		}
		base, err := c.union.reasoner(ctx)
		if errors.Is(err, ErrContradiction) { // then no match is to blame
			return nil
		} else if err != nil {
			return err
		}
		c.judge = c.union.newJudge(base)
	}
	_, err := r.try(ctx, c.judge, c.union.model, c.claim)
	return err
}

// unionOf returns the entities, labels and logical axioms of some ontologies as one.
func unionOf(models ...*owl.Ontology) *owl.Ontology {
	var b owl.Builder
	for _, m := range models {
		first := owl.DocumentID(len(b.Documents))
		b.Documents = append(b.Documents, m.Documents...)
		for _, s := range m.Logical() {
			anonymous := false // blank nodes of two ontologies may share a name
			owl.Entities(s.Axiom, func(e owl.Entity) { anonymous = anonymous || e.IRI.Blank() })
			if s.Origin.Document += first; !anonymous {
				b.Add(s)
			}
		}
		for _, kind := range matchedKinds {
			for iri := range m.Entities(kind) {
				b.Mention(owl.Entity{Kind: kind, IRI: iri})
				if label := m.Label(iri); label != "" {
					b.Add(owl.Statement{Axiom: owl.AnnotationAssertion{Property: owl.Label, Subject: iri, Value: owl.AnnotationValue{Literal: owl.String(label)}}})
				}
			}
		}
	}
	return b.Build()
}

// ReadMatchDecisions returns the matches between some ontologies that a [Review] has accepted or rejected,
// for [MatchOptions.Known].
func ReadMatchDecisions(path string, ontologies []*Ontology) ([]Mapping, error) {
	file, err := decision.Read(path)
	if err != nil || len(ontologies) == 0 {
		return nil, err
	}
	known := knownMatches(decision.Standing(file.History), ontologies)
	ontologies[0].noticef("read %s about these ontologies from %s", display.Plural(len(known), "decision"), path)
	return known, nil
}

func knownMatches(decisions []decision.Decision, ontologies []*Ontology) (known []Mapping) {
	b := between(ontologies)
	for _, d := range decisions {
		if _, _, _, ok := b.Homes(owl.IRI(d.Subject), owl.IRI(d.Object)); ok && d.Queue == MatchQueue {
			known = append(known, Mapping{
				Source: Name{Text: d.Subject}, Target: Name{Text: d.Object}, Predicate: Predicate(d.Detail), Standing: Standing(d.Verdict),
			})
		}
	}
	return known
}

// proposeMatches takes what [Match] proposes, and the runners-up that reach a confidence.
func (next *round) proposeMatches(ctx context.Context, source, target *Ontology, least float64) error {
	both := []*Ontology{source, target}
	a, err := Match(ctx, both, MatchOptions{Known: knownMatches(source.decided.matches, both), Top: 3})
	if err != nil {
		return err
	}
	runnersUp := slices.DeleteFunc(a.Candidates, func(c Correspondence) bool { return c.Standing != MatchCandidate || c.Confidence < least })
	for _, c := range slices.Concat(a.Correspondences, runnersUp) {
		if c.Standing != MatchAccepted {
			next.proposals = append(next.proposals, Proposal{Subject: c.Source, Object: c.Target, Predicate: c.Predicate, Confidence: c.Confidence, Reason: c.Reason})
		}
	}
	slices.SortStableFunc(next.proposals, func(a, b Proposal) int { return cmp.Compare(b.Confidence, a.Confidence) })
	if n := len(a.Dropped); n > 0 {
		source.noticef("left out: %s that would make a class empty", display.Plural(n, "match"))
	}
	return nil
}

// Alignment returns the accepted and the rejected matches, ready to be written.
func (r *Review) Alignment() (*Alignment, error) {
	if r.options.Match == nil {
		return nil, fmt.Errorf("a second ontology is %w", ErrNotFound)
	}
	all, err := r.standing()
	a := &Alignment{ontologies: []*Ontology{r.o, r.options.Match}}
	for _, d := range all {
		if d.Queue == MatchQueue {
			standing := map[Verdict]Standing{Accepted: MatchAccepted, Rejected: MatchRejected}[d.Verdict]
			a.add(Correspondence{r.o.entity(owl.IRI(d.Subject)), Predicate(d.Detail), r.options.Match.entity(owl.IRI(d.Object)), d.Confidence, d.Reason, standing, nil})
		}
	}
	return a, err
}
