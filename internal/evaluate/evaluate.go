// Package evaluate measures a kind of proposal on the user's own ontology: damage it, propose, and count what comes
// back. Answers that the user knows can take the place of the damage.
package evaluate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// Options steer [Damaged].
type Options struct {
	// Fraction is the share to damage of what can be.
	Fraction float64
	// Damage names the only way to damage the ontology. By default each of the kind's ways is measured.
	Damage string
	// MinConfidence is the least confidence of the proposals that are counted.
	MinConfidence float64
}

// Damaged returns a report for each way to damage the ontology that applies to it.
func Damaged(ctx context.Context, in *proposal.Input, p *proposal.Proposer, options Options) (reports []*Report, err error) {
	if !(options.Fraction > 0 && options.Fraction < 1) {
		return nil, fmt.Errorf("the fraction to hide lies between 0 and 1, such as 0.2, and %v does not", options.Fraction)
	}
	var names []string
	var skipped error
	for _, d := range p.Damages {
		if names = append(names, d.Name); options.Damage != "" && options.Damage != d.Name {
			continue
		}
		var report *Report
		t, err := d.Apply(ctx, in, options.Fraction)
		if err == nil {
			report, err = Measure(ctx, p, t, options.MinConfidence)
		}
		if errors.Is(err, proposal.ErrNotApplicable) {
			skipped = errors.Join(skipped, fmt.Errorf("not measured with the damage %q, since %w", d.Name, err))
			continue
		} else if err != nil {
			return nil, err
		}
		report.Damage, report.Description = d.Name, d.Description
		reports = append(reports, report)
	}
	switch {
	case reports == nil && skipped == nil:
		return nil, fmt.Errorf("the damage %q is none of %s", options.Damage, names)
	case reports == nil:
		return nil, skipped
	case skipped != nil:
		in.Noticef("%v", skipped)
	}
	return reports, nil
}

// Later returns the test of what a later version of the ontology has changed.
func Later(ctx context.Context, earlier, later *proposal.Input, p *proposal.Proposer) (*proposal.Test, error) {
	if p.Compare != nil {
		return p.Compare(ctx, earlier, later)
	}
	t, with, without := &proposal.Test{Input: earlier}, later.Ontology, earlier.Ontology
	if p.Removes {
		with, without = without, with
	}
	find := without.Finder()
	for _, s := range with.Logical() {
		if _, stated := find(s.Axiom); !stated && earlier.States(p, s.Axiom) {
			t.Answers = append(t.Answers, p.Change(s.Axiom))
		}
	}
	return t, nil
}

// Measure compares what is proposed for a test with its answers.
func Measure(ctx context.Context, p *proposal.Proposer, t *proposal.Test, least float64) (*Report, error) {
	if err := proposal.CheckConfidence(least); err != nil {
		return nil, err
	}
	var answers, questions []proposal.Key
	subjects, asked := map[owl.IRI]bool{}, map[proposal.Key]bool{}
	for _, c := range t.Answers {
		if key := c.Key(p.Kind); (len(c.Remove) > 0) == p.Removes {
			if answers, subjects[owl.IRI(key.Subject)] = append(answers, key), true; !asked[key.Question()] && p.Heeds(proposal.QuestionsOption) {
				questions, asked[key.Question()] = append(questions, key.Question()), true
			}
		}
	}
	if answers == nil {
		return nil, proposal.Lacking(fmt.Sprintf("there is no %s to find", p.Noun))
	}
	rows := func(request proposal.Request) (rows []Row, err error) {
		request.Implied = t.Implied
		found, err := t.Input.List(ctx, p, request)
		for _, c := range found {
			rows = append(rows, Row{c.Key(p.Kind), c.Confidence, t.Right != nil && t.Right(c.Change)})
		}
		return rows, err
	}
	ranking := proposal.Request{Subject: t.Subject}
	if p.Heeds(proposal.TopOption) {
		ranking = proposal.Request{Top: rankedRows, Questions: questions, Subject: func(term owl.IRI) bool { return subjects[term] }}
	}
	listed, err := rows(proposal.Request{MinConfidence: min(least, 1.0/bands), Subject: t.Subject})
	if err != nil {
		return nil, err
	}
	ranked, err := rows(ranking)
	if err != nil {
		return nil, err
	}
	report := Count(answers, listed, least)
	report.Hidden = len(subjects)
	report.Rank(answers, ranked, ranking.Top > 0)
	report.Classes = byGroup(t.Input.Ontology, p, answers, slices.DeleteFunc(listed, func(r Row) bool { return r.Confidence < least }))
	return report, nil
}

// rankedRows is how many alternatives are ranked for a subject. Its other right answers do not count against one,
// so this leaves room for ten wrong rows among them.
const rankedRows = 30

// byGroup counts for each property, or for each class of individuals.
func byGroup(o *owl.Ontology, p *proposal.Proposer, answers []proposal.Key, listed []Row) []ClassRecovery {
	groups := []ClassRecovery{}
	if p.Mapping != nil || len(p.Terms) == 0 || len(p.Terms) == 2 && slices.Equal(p.Terms[0].Kinds, p.Terms[1].Kinds) {
		return groups
	}
	group := func(key proposal.Key) string {
		if len(p.Terms) == 3 {
			return key.Property
		}
		return key.Object
	}
	wanted, tallies := setOf(answers), map[string]*tally{}
	of := func(key proposal.Key) *tally {
		if tallies[group(key)] == nil {
			tallies[group(key)] = new(tally)
		}
		return tallies[group(key)]
	}
	for key := range wanted {
		of(key).lost++
	}
	for _, r := range listed {
		of(r.Key).add(r, wanted[r.Key])
	}
	for _, iri := range slices.Sorted(maps.Keys(tallies)) {
		groups = append(groups, ClassRecovery{display.EntityOf(o, owl.IRI(iri)), tallies[iri].recovery()})
	}
	return groups
}
