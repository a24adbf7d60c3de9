// Package wronglinks proposes to remove the stated links that the other data speak against. Package link holds the method.
package wronglinks

import (
	"context"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/link"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/links"
	"github.com/ontokern/ontokern/internal/propose/types"
	"github.com/ontokern/ontokern/internal/reason"
)

// Proposer proposes that a stated link is wrong, with a likelier object where one stands out.
var Proposer = proposal.Proposer{
	Kind: "suspect-links", Flag: "links", Help: "the stated links that are probably wrong",
	Noun: "suspect link", Title: "Suspect links",
	Terms: links.Proposer.Terms, Axiom: links.Proposer.Axiom, Lacks: links.Proposer.Lacks, Removes: true,
	Takes: []proposal.Option{proposal.PropertiesOption},
	Train: train,
	Damages: []proposal.Damage{
		{Name: "random", Description: "the object of some links replaced by any individual", Apply: replacing(link.AnyEnd)},
		{Name: "usual", Description: "the object of some links replaced by another object of the property", Apply: replacing(link.UsualEnd)},
		{Name: "swapped", Description: "the objects of some pairs of links exchanged", Apply: swapping},
		{Name: "property", Description: "the property of some links replaced by that of any link", Apply: damaging(func(s *link.Simulator, l link.Link) (link.Link, bool) { return s.Misname(l, false) })},
	},
}

type model struct {
	*link.Doubts
	// opponents are the assertions that a link of a clash cannot hold with.
	opponents  map[owl.AxiomID][]owl.AxiomID
	companions map[link.Role]link.Companion
}

func train(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	doubts, err := link.Suspect(ctx, r, link.Options{Seed: in.Seed, Progress: in.Stage("learning")})
	if err != nil {
		return nil, err
	}
	blame, err := types.Blame(ctx, in, r)
	m := &model{doubts, opponents(r.Clashes()), doubts.Companions()}
	for i, d := range m.All {
		if chance, shared := blame[d.ID]; shared {
			m.All[i].Wrong = chance
		} else if others, clashes := m.opponents[d.ID]; clashes && len(others) == 0 { // it contradicts the schema alone
			m.All[i].Wrong = 1
		}
	}
	return m, err
}

func opponents(clashes []reason.Clash) map[owl.AxiomID][]owl.AxiomID {
	all := map[owl.AxiomID][]owl.AxiomID{}
	for _, c := range clashes {
		maps.Copy(all, c.Opponents())
	}
	return all
}

// leastInstead is the chance from which another object is named, given that the link is wrong.
const leastInstead = 0.5

func (m *model) Score(_ context.Context, request proposal.Request) (*proposal.Scores, error) {
	wanted, err := links.Wanted(m.Data, request)
	if err != nil {
		return nil, err
	}
	scores := &proposal.Scores{}
	for i, d := range m.All {
		if d.Wrong < request.MinConfidence || !wanted(d.Role) || !m.Named(d.From) || !m.Named(d.To) || !request.Subject(owl.IRI(m.Individual(d.From))) {
			continue
		}
		c := proposal.Candidate{Change: proposal.Removing(m.Axiom(d.Link)), Confidence: d.Wrong, Ref: i}
		if other, ok := m.instead(d); ok {
			c.Add, c.InsteadConfidence = []owl.Axiom{m.Axiom(other)}, d.Wrong*d.InsteadChance
		}
		scores.Candidates = append(scores.Candidates, c)
	}
	scores.Explain = func(_ context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
		evidence := make([]proposal.Evidence, len(listed))
		for i, c := range listed {
			evidence[i].Signs = m.signs(m.All[c.Ref], all)
		}
		return evidence, nil
	}
	return scores, nil
}

// instead returns the link to state in place of a wrong one, unless that would only repeat a value that is there,
// or the fault lies in the property.
func (m *model) instead(d link.Doubt) (link.Link, bool) {
	rivals, _, _ := m.Rivals(d.Link)
	return link.Link{From: d.From, Role: d.Role, To: d.Instead}, d.InsteadChance >= leastInstead && rivals == nil && d.Beside == d.Link && d.OtherRole == d.Role
}

func (m *model) signs(d link.Doubt, all bool) (signs []*proposal.Sign) {
	if opponents, clashes := m.opponents[d.ID]; clashes && len(opponents) == 0 {
		signs = append(signs, &proposal.Sign{Condition: proposal.Say("contradicts the schema")})
	} else if clashes {
		signs = append(signs, &proposal.Sign{Condition: proposal.Say("clashes with")})
		for _, id := range opponents {
			signs[0].Facts = append(signs[0].Facts, m.Ontology.Statement(id).Axiom)
		}
	}
	misfits, shown := m.Misfits(d.Link), 1
	if all {
		shown = 4
	}
	for _, f := range misfits[:min(len(misfits), shown)] {
		sign := &proposal.Sign{Condition: proposal.Say("%s", f.Condition), Such: f.Such, Members: f.Right, Cases: "others", Class: f.Class}
		if f.End != m.Individual(d.From) {
			sign.About = owl.IRI(f.End)
		}
		signs = append(signs, sign)
	}
	if rivals, single, subjects := m.Rivals(d.Link); rivals != nil {
		sign := &proposal.Sign{Such: subjects, Members: single, Cases: "subjects of this property", Outcome: "have just one value"}
		for _, l := range rivals {
			sign.Facts = append(sign.Facts, m.Axiom(l))
		}
		signs = append(signs, sign)
	} else if d.Beside != d.Link {
		signs = append(signs, &proposal.Sign{Condition: proposal.Say("has less support than"), Facts: []owl.Axiom{m.Axiom(d.Beside)}})
	}
	if c, ok := m.companions[d.Role]; ok && signs == nil {
		if partner := (link.Link{From: d.From, Role: c.Role, To: d.To}); !m.Has(partner) {
			signs = append(signs, &proposal.Sign{
				Such: c.Such, Members: c.Right, Cases: "links of this property", Outcome: "come with a second link between their ends",
				Exceptions: []owl.Axiom{m.Axiom(partner)}, Absent: true,
			})
		}
	}
	if signs == nil || all {
		if own := links.RuleSign(m.Data, d.Link, d.Rule); own != nil {
			signs = append(signs, introduced("by the best rule for it, ", own))
		} else {
			signs = append(signs, &proposal.Sign{Condition: proposal.Say("no rule speaks for it")})
		}
	}
	if d.OtherRole == d.Role.Inverse() {
		signs = append(signs, &proposal.Sign{Condition: proposal.Say("it is likelier the other way round")})
	} else if d.OtherRole != d.Role {
		signs = append(signs, &proposal.Sign{Condition: proposal.Say("the property %s is likelier", m.Property(d.OtherRole))})
	}
	if other, ok := m.instead(d); ok {
		if sign := links.RuleSign(m.Data, other, d.InsteadRule); sign != nil {
			signs = append(signs, introduced("for the other object, ", sign))
		}
	}
	return signs
}

// An introduction says what a rule is shown for.
type introduction struct {
	words string
	proposal.Condition
}

func introduced(words string, sign *proposal.Sign) *proposal.Sign {
	sign.Condition = introduction{words, sign.Condition}
	return sign
}

func (i introduction) Text(render func(owl.Object) string) string {
	return i.words + i.Condition.Text(render)
}

// sample returns the data, and a fraction of its links between named nodes.
func sample(in *proposal.Input, fraction float64) (*link.Data, []link.Link) {
	d := link.NewData(in.Ontology)
	named := slices.DeleteFunc(slices.Clone(d.Links), func(l link.Link) bool { return !d.Named(l.From) || !d.Named(l.To) })
	return d, proposal.Sample(in, named, fraction)
}

// replaced returns the test with some links in place of others.
func replaced(in *proposal.Input, d *link.Data, old, wrong []link.Link) *proposal.Test {
	var damage proposal.Change
	for i := range old {
		damage.Remove, damage.Add = append(damage.Remove, d.Axiom(old[i])), append(damage.Add, d.Axiom(wrong[i]))
	}
	return in.Damaged(damage)
}

func replacing(end link.WrongEnd) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return damaging(func(s *link.Simulator, l link.Link) (link.Link, bool) { return s.Corrupt(l, end) })
}

func damaging(change func(*link.Simulator, link.Link) (link.Link, bool)) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(_ context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		d, chosen := sample(in, fraction)
		simulator := link.NewSimulator(d, fit.SeedFor(in.Seed, "wrong objects").Rand())
		var old, wrong []link.Link
		for _, l := range chosen {
			if other, ok := change(simulator, l); ok && d.Named(other.To) {
				old, wrong = append(old, l), append(wrong, other)
			}
		}
		return replaced(in, d, old, wrong), nil
	}
}

// swapping exchanges the objects of two links of one property, as when the rows of a table slip.
func swapping(_ context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
	d, chosen := sample(in, fraction)
	find, waiting := in.Ontology.Finder(), map[link.Role]link.Link{}
	fresh := func(l link.Link) bool { _, stated := find(d.Axiom(l)); return !stated }
	var old, wrong []link.Link
	for _, i := range fit.Shuffled(fit.SeedFor(in.Seed, "swapped links"), len(chosen)) {
		a := chosen[i]
		b, paired := waiting[a.Role]
		x, y := link.Link{From: a.From, Role: a.Role, To: b.To}, link.Link{From: b.From, Role: a.Role, To: a.To}
		if waiting[a.Role] = a; paired && fresh(x) && fresh(y) {
			old, wrong = append(old, a, b), append(wrong, x, y)
			delete(waiting, a.Role)
		}
	}
	return replaced(in, d, old, wrong), nil
}
