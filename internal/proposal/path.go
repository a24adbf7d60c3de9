package proposal

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
)

// CheckConfidence refuses a least confidence that is no probability.
func CheckConfidence(least float64) error {
	if !(least >= 0 && least <= 1) {
		return fmt.Errorf("a confidence lies between 0 and 1, and %v does not", least)
	}
	return nil
}

// Propose lists the proposals of a kind, most confident first. Unless they are alternatives, they all hold together
// with the ontology and the decisions.
func (in *Input) Propose(ctx context.Context, p *Proposer, request Request) ([]Proposal, error) {
	scores, listed, err := in.list(ctx, p, request)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		in.Noticef("no %s reaches a confidence of %v", p.Noun, request.MinConfidence)
		return nil, nil
	}
	in.Stage("finding reasons")
	evidence, err := scores.Explain(ctx, listed, false)
	if err != nil {
		return nil, err
	}
	rows, w := make([]Proposal, len(listed)), in.Writer()
	for i, c := range listed {
		rows[i] = w.Proposal(p, c.Change)
		rows[i].Confidence, rows[i].InsteadConfidence, rows[i].Question = c.Confidence, c.InsteadConfidence, c.Question
		rows[i].Reason = w.Reason(evidence[i])
	}
	return rows, ctx.Err()
}

// List is [Input.Propose] without the reasons.
func (in *Input) List(ctx context.Context, p *Proposer, request Request) ([]Candidate, error) {
	_, listed, err := in.list(ctx, p, request)
	return listed, err
}

func (in *Input) list(ctx context.Context, p *Proposer, request Request) (*Scores, []Candidate, error) {
	scores, err := in.score(ctx, p, request)
	if err != nil {
		return nil, nil, err
	}
	listed := in.undecided(scores.Candidates)
	if !request.Alternatives() && !p.Removes && p.Mapping == nil {
		if listed, err = in.admit(ctx, listed, scores.Exceptions); err != nil {
			return nil, nil, err
		}
	}
	if scores.Narrow != nil {
		if listed, err = scores.Narrow(ctx, listed); err != nil {
			return nil, nil, err
		}
	}
	if request.Top > 0 {
		listed = firstOfEach(listed, request)
	}
	return scores, listed, nil
}

// score returns the candidates that a request asks for, most confident first.
func (in *Input) score(ctx context.Context, p *Proposer, request Request) (*Scores, error) {
	if err := CheckConfidence(request.MinConfidence); err != nil {
		return nil, err
	} else if request.Top < 0 {
		return nil, fmt.Errorf("the number of proposals for each subject cannot be %d", request.Top)
	}
	model, err := in.Model(ctx, p)
	if err != nil {
		return nil, err
	}
	changeable, chosen := in.Changeable(), request.Subject
	request.Subject = func(term owl.IRI) bool { return (chosen == nil || chosen(term)) && changeable(term) }
	scores, err := model.Score(ctx, request)
	if err != nil {
		return nil, err
	}
	scores.Candidates = slices.DeleteFunc(scores.Candidates, func(c Candidate) bool {
		return c.Confidence < request.MinConfidence || len(request.Questions) == 0 && p.Mapping == nil && !isAbout(c.Axiom(), request.Subject)
	})
	slices.SortStableFunc(scores.Candidates, func(a, b Candidate) int {
		return cmp.Or(a.Question-b.Question, cmp.Compare(b.Confidence, a.Confidence))
	})
	return scores, nil
}

// isAbout reports whether the subject of an axiom is a chosen term. Either end of an identity is its subject.
func isAbout(a owl.Axiom, chosen func(owl.IRI) bool) bool {
	t := tripleOf(a)
	_, identity := a.(owl.SameIndividual)
	return chosen(t.subject) || identity && t.object != "" && chosen(t.object)
}

// undecided drops the candidates about an axiom that a curator has affirmed or denied.
func (in *Input) undecided(candidates []Candidate) []Candidate {
	if len(in.Decided) == 0 {
		return candidates
	}
	decided := make(map[Key]bool, len(in.Decided))
	for _, c := range in.Decided {
		decided[Adding(c.Axiom).Key("")] = true
	}
	return slices.DeleteFunc(candidates, func(c Candidate) bool { return decided[c.Key("")] })
}

func (in *Input) admit(ctx context.Context, ranked []Candidate, exceptions []owl.Axiom) ([]Candidate, error) {
	in.Stage("checking consistency")
	base, err := in.Reasoner(ctx)
	if err == nil && exceptions != nil {
		base, err = in.With(base.Ontology().Apply(nil, exceptions)).Reasoner(ctx)
	}
	if err != nil {
		return nil, err
	}
	axioms := make([]owl.Axiom, 0, len(ranked))
	for _, c := range ranked {
		axioms = append(axioms, c.Add...)
	}
	admitted, err := (&admit.Checker{Base: base, Options: in.Reasoning}).Ranked(ctx, in.Denied(), axioms)
	if err != nil {
		return nil, err
	}
	kept := ranked[:0]
	for _, c := range ranked {
		if !slices.Contains(admitted[:len(c.Add)], false) {
			kept = append(kept, c)
		}
		admitted = admitted[len(c.Add):]
	}
	if n := len(ranked) - len(kept); n > 0 {
		in.Noticef("left out: %s that may contradict the ontology or more confident suggestions", display.Plural(n, "suggestion"))
	}
	return kept, nil
}

// Denied returns the claims of a curator that something does not hold.
func (in *Input) Denied() []admit.Claim {
	return slices.DeleteFunc(slices.Clone(in.Decided), func(c admit.Claim) bool { return !c.Denied })
}

func firstOfEach(candidates []Candidate, request Request) []Candidate {
	type group struct {
		subject  owl.IRI
		question int
	}
	counts := map[group]int{}
	return slices.DeleteFunc(candidates, func(c Candidate) bool {
		g := group{question: c.Question}
		if len(request.Questions) == 0 {
			g.subject = tripleOf(c.Axiom()).subject
		}
		counts[g]++
		return counts[g] > request.Top
	})
}

// allAlternatives is more than any kind ranks for one subject or question.
const allAlternatives = 1000

// Rescore returns the candidates with some keys, however unlikely they are. Those that the model lacks are left out.
func (in *Input) Rescore(ctx context.Context, p *Proposer, keys ...Key) (*Scores, error) {
	wanted, subjects := map[Key]bool{}, map[owl.IRI]bool{}
	request := Request{Top: allAlternatives, Implied: true, Subject: func(term owl.IRI) bool { return subjects[term] }}
	for _, key := range keys {
		wanted[key], subjects[owl.IRI(key.Subject)] = true, true
		if p.Heeds(QuestionsOption) {
			request.Questions = append(request.Questions, key.Question())
		}
	}
	scores, err := in.score(ctx, p, request)
	if err == nil && scores.Narrow != nil {
		scores.Candidates, err = scores.Narrow(ctx, scores.Candidates)
	}
	if err != nil {
		return nil, err
	}
	scores.Candidates = slices.DeleteFunc(scores.Candidates, func(c Candidate) bool { return !wanted[c.Key(p.Kind)] })
	return scores, nil
}

// Question returns the key without its object.
func (k Key) Question() Key { return Key{Queue: k.Queue, Subject: k.Subject, Property: k.Property} }

// Examine returns all the evidence for the proposal with a key, or nil if the model has none.
func (in *Input) Examine(ctx context.Context, p *Proposer, key Key) (*ShownEvidence, error) {
	scores, err := in.Rescore(ctx, p, key)
	if err != nil || len(scores.Candidates) == 0 {
		return nil, err
	}
	evidence, err := scores.Explain(ctx, scores.Candidates[:1], true)
	if err != nil {
		return nil, err
	}
	w, c := in.Writer(), scores.Candidates[0]
	row := w.Proposal(p, c.Change)
	shown := w.Show(row.Subject, !p.Removes, c.Confidence, evidence[0])
	shown.Instead = row.Instead
	return shown, nil
}
