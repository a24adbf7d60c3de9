package browse

import (
	"context"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/review"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// A Query asks for the individuals with one answer for a class expression.
type Query struct {
	Expression string
	// Suggested asks for guesses in place of proved answers. Answer is Yes, No or, for proofs, Undecided.
	Suggested bool
	Answer    reason.Answer
	display.Range
}

// A QueryRow is an individual in a list of answers. Only a guess has a Confidence and a Reason.
type QueryRow struct {
	display.Entity
	Confidence float64 `json:"confidence,omitempty"`
	Reason     string  `json:"reason,omitempty"`
}

// answered is the last query, whose further lists and rows are likely to be asked for.
type answered struct {
	expression string
	x          owl.ClassExpression
	proved     reason.Column
	decisions  *review.Checked // nil without guesses
	guesses    []propose.Member
}

// Query lists individuals. Guesses heed the decisions so far.
func (b *Browser) Query(ctx context.Context, q Query) (part display.Part[QueryRow], err error) {
	a, err := b.answer(ctx, q)
	if err != nil {
		return part, err
	}
	var rows []QueryRow
	for u := range owl.IndividualID(b.o.NamedIndividuals) {
		if !q.Suggested && a.proved.Answer(u) == q.Answer {
			rows = append(rows, QueryRow{Entity: display.Individual(b.o, u)})
		}
	}
	for _, m := range a.guesses {
		if q.Suggested && (m.Member && q.Answer == reason.Yes || !m.Member && q.Answer == reason.No) {
			rows = append(rows, QueryRow{m.Individual, m.Confidence, m.Reason})
		}
	}
	return display.PartOf(rows, q.Range, itself), nil
}

func (b *Browser) answer(ctx context.Context, q Query) (a answered, err error) {
	p, err := b.review.Proofs()
	if err != nil {
		return a, err
	}
	if last := b.asked.Load(); last != nil && last.expression == q.Expression {
		a = *last
	} else {
		if a.x, err = manchester.ParseClass(q.Expression, b.o); err != nil {
			return a, err
		}
		columns, err := p.Reasoner.Query(ctx, a.x)
		if err != nil {
			return a, err
		}
		a.expression, a.proved = q.Expression, columns[0]
	}
	if now := b.review.Checked(); q.Suggested && a.decisions != now {
		if a.guesses, err = propose.Members(ctx, now.Input(), a.x, a.proved, b.review.Status().MinConfidence); err != nil {
			return a, err
		}
		a.decisions = now
	}
	b.asked.Store(&a)
	return a, nil
}
