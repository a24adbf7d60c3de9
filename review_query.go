package ontokern

import "context"

// A ReviewQuery asks for one of the lists that [Ontology.Query] makes.
type ReviewQuery struct {
	Expression string
	// Suggested asks for guesses in place of proved answers. Answer is Yes, No or, for proofs, Undecided.
	Suggested bool
	Answer    Answer
	Range
}

// A QueryRow is an individual in a list of answers. Only a guess has a Confidence and a Reason.
type QueryRow struct {
	Entity
	Confidence float64 `json:"confidence,omitempty"`
	Reason     string  `json:"reason,omitempty"`
}

// answered is the last query, whose further lists and rows are likely to be asked for.
type answered struct {
	expression string
	ruling     *ruling // nil without guesses
	members    *Members
}

// Query lists the individuals with one answer for a class expression. Guesses learn from the decisions so far.
func (r *Review) Query(ctx context.Context, q ReviewQuery) (Part[QueryRow], error) {
	if _, err := r.proved.result(); err != nil {
		return Part[QueryRow]{}, err
	}
	last, ruled := r.asked.Load(), r.ruling.Load()
	if last == nil || last.expression != q.Expression || q.Suggested && last.ruling != ruled {
		o, next := r.o, &answered{expression: q.Expression}
		if q.Suggested {
			o, next.ruling = r.o.reporting(r.o.options), ruled
			o.decided = ruled.decided()
		}
		var err error
		if next.members, err = o.Query(ctx, q.Expression, QueryOptions{Proved: !q.Suggested, MinConfidence: r.options.MinConfidence}); err != nil {
			return Part[QueryRow]{}, err
		}
		last = next
		r.asked.Store(last)
	}
	var rows []QueryRow
	for _, m := range last.members.Proved {
		if !q.Suggested && m.Answer == q.Answer {
			rows = append(rows, QueryRow{Entity: m.Individual})
		}
	}
	for _, m := range last.members.Suggested {
		if q.Suggested && (m.Member && q.Answer == Yes || !m.Member && q.Answer == No) {
			rows = append(rows, QueryRow{m.Individual, m.Confidence, m.Reason})
		}
	}
	return partOf(rows, q.Range, itself), nil
}
