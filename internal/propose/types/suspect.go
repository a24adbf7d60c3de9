package types

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// wrong is the model of wrong types. It judges those in clashes too.
type wrong struct {
	*model
	wrongFit
	reasoner  *reason.Reasoner
	given     *owl.Ontology
	confirmed map[owl.AxiomID]bool // by a curator
}

// newWrong puts back the facts that the reasoner set aside, since the links around a wrong type are the evidence
// against it. Such facts may have no model, so it uses only what follows without a search.
func newWrong(ctx context.Context, in *proposal.Input, r *reason.Reasoner) (*wrong, *data, error) {
	w, facts := &wrong{reasoner: r, given: r.Given(), confirmed: map[owl.AxiomID]bool{}}, *r.Ontology()
	facts.Types, facts.Links, facts.Values = w.given.Types, w.given.Links, w.given.Values
	derived, err := r.Derive(ctx, &facts)
	if err != nil {
		return nil, nil, err
	}
	g, guessed := feature.NewGraph(r, &facts, derived.Types, derived.Same), bitset.New[owl.IndividualID](facts.Individuals.Len())
	for _, id := range w.given.Guesses() {
		if f, ok := w.typeFact(id); ok {
			guessed.Add(g.Node(f.Individual))
		}
	}
	for i, find := 0, w.given.Finder(); i < len(in.Decided); i++ {
		if id, ok := find(in.Decided[i].Axiom); ok && !in.Decided[i].Denied {
			w.confirmed[id] = true
		}
	}
	d, err := newData(ctx, in, r, g, guessed)
	if err != nil {
		return nil, nil, err
	}
	return w, d, nil
}

func (w *wrong) typeFact(id owl.AxiomID) (owl.TypeFact, bool) {
	if id < w.given.TypeID(0) || id >= w.given.LinkID(0) {
		return owl.TypeFact{}, false
	}
	return w.given.Types[id-w.given.TypeID(0)], true
}

func trainWrong(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return learnWrong(ctx, in, r, maxExamples)
}

func learnWrong(ctx context.Context, in *proposal.Input, r *reason.Reasoner, examples int) (*wrong, error) {
	w, d, err := newWrong(ctx, in, r)
	if err != nil {
		return nil, err
	}
	if w.model, err = train(ctx, d, examples); err != nil {
		return nil, err
	}
	return w, w.fit(ctx)
}

// A suspect is a stated type with the chance that it is wrong.
type suspect struct {
	claim
	confidence float64
	// insteadChance is that of the likelier class, if the type is wrong.
	insteadChance float64
	opponents     []owl.AxiomID
}

// Score implements [proposal.Model].
func (w *wrong) Score(ctx context.Context, request proposal.Request) (*proposal.Scores, error) {
	o := w.given
	blames, err := w.blame(ctx)
	if err != nil {
		return nil, err
	}
	individuals := slices.DeleteFunc(w.chosen(request.Subject), func(u owl.IndividualID) bool { return len(w.stated.Row(int(w.graph.Node(u)))) == 0 })
	found, err := eachNode(ctx, w.model, "scoring", individuals, func(s *scorer, i int) (found []suspect) {
		u, doubts := individuals[i], w.doubts(s)
		at, _ := slices.BinarySearchFunc(o.Types, u, func(f owl.TypeFact, u owl.IndividualID) int { return int(f.Individual - u) })
		for ; at < len(o.Types) && o.Types[at].Individual == u; at++ {
			c := o.Types[at].Class
			one := suspect{claim: claim{individual: u, class: c, against: true, stated: true}, confidence: maxConfidence * doubts[slices.Index(s.stated, w.first[c])]}
			if b, clashes := blames[o.TypeID(at)]; clashes {
				one.confidence, one.opponents = b.chance, b.opponents
			}
			if one.confidence >= request.MinConfidence {
				one.rival, one.insteadChance = s.likelier(w.first[c])
				found = append(found, one)
			}
		}
		return found
	})
	scores := &proposal.Scores{Candidates: make([]proposal.Candidate, len(found))}
	for i, s := range found {
		c := proposal.Candidate{Change: proposal.Removing(assertion(o, s.individual, s.class)), Confidence: s.confidence, Ref: i}
		if s.rival != noClass {
			c.Add, c.InsteadConfidence = []owl.Axiom{assertion(o, s.individual, w.names[s.rival][0])}, s.confidence*s.insteadChance
		}
		scores.Candidates[i] = c
	}
	scores.Narrow = w.dropRefutedReplacements
	scores.Explain = func(ctx context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
		claims := make([]claim, len(listed))
		for i, c := range listed {
			claims[i] = found[c.Ref].claim
		}
		evidence, err := w.explain(ctx, claims, all)
		for i := range evidence {
			if opponents, signs := found[listed[i].Ref].opponents, evidence[i].Signs; len(opponents) > 0 {
				clash := &proposal.Sign{Condition: proposal.Say("clashes with")}
				for _, id := range opponents {
					clash.Facts = append(clash.Facts, o.Statement(id).Axiom)
				}
				evidence[i].Signs = append([]*proposal.Sign{clash}, signs[:min(len(signs), signLimit(all)-1)]...)
			}
		}
		return evidence, err
	}
	return scores, err
}

// dropRefutedReplacements takes the likelier class from each probable suspect where that would clash in turn, once all
// of them are removed.
func (w *wrong) dropRefutedReplacements(ctx context.Context, listed []proposal.Candidate) ([]proposal.Candidate, error) {
	const probable = 0.5
	var removed, replacements []owl.Axiom
	var replacing []*proposal.Candidate
	for i, c := range listed {
		if c.Confidence >= probable {
			if removed, replacements = append(removed, c.Remove...), append(replacements, c.Add...); c.Add != nil {
				replacing = append(replacing, &listed[i])
			}
		}
	}
	if replacing == nil || len(w.given.Axioms) == 0 {
		return listed, nil
	}
	options := w.in.Reasoning
	options.Strict = false
	mended, err := reason.New(ctx, w.given.Apply(nil, removed), options)
	if err != nil {
		return nil, err
	}
	admitted, err := (&admit.Checker{Base: mended, Options: options}).Ranked(ctx, nil, replacements)
	for i, ok := range admitted {
		if !ok {
			replacing[i].Add, replacing[i].InsteadConfidence = nil, 0
		}
	}
	return listed, err
}
