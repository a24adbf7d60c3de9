package ontokern

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ontokern/ontokern/internal/decision"
)

// A Choice gives some proposals one verdict. [Open] takes their verdicts back.
type Choice struct {
	Verdict   Verdict       `json:"verdict"`
	Proposals []ProposalKey `json:"proposals"`
	// RemoveOnly accepts that a suspect type is wrong, but not the class that is proposed in its place.
	RemoveOnly bool `json:"removeOnly"`
}

// An Outcome tells what became of a [Choice]. Each refused proposal has its Conflict.
type Outcome struct {
	Saved   []Proposal `json:"saved"`
	Refused []Proposal `json:"refused"`
}

// Decide records verdicts in order, and refuses each that contradicts the ontology or the decisions before it.
// The others are on disk when it returns. After an error nothing is saved.
func (r *Review) Decide(ctx context.Context, choice Choice) (outcome *Outcome, err error) {
	if err := checkVerdict(choice.Verdict); err != nil {
		return nil, err
	}
	if _, err := r.proved.result(); err != nil {
		return nil, err
	}
	if err := r.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer r.endTurn()
	var ruled *ruling
	var rows []decision.Decision
	err = r.file.Append(func() (_ []decision.Decision, err error) {
		if err := r.ruleOnFile(ctx); err != nil {
			return nil, err
		}
		if rows, err = r.rowsOf(choice); err != nil {
			return nil, err
		}
		rows, ruled, outcome, err = r.sift(ctx, rows)
		return rows, err
	})
	if err != nil {
		return nil, err
	}
	r.unlearned.Add(int64(len(rows)))
	r.publish(ruled)
	return outcome, nil
}

func checkVerdict(v Verdict) error {
	if !slices.Contains(decision.Verdicts, v) {
		return fmt.Errorf("the verdict %q is none of %s", v, decision.Verdicts)
	}
	return nil
}

// rowsOf returns the rows that a choice would add to the file.
func (r *Review) rowsOf(choice Choice) (rows []decision.Decision, err error) {
	now, seen := time.Now().UTC().Truncate(time.Second), map[ProposalKey]bool{}
	earlier := make(map[ProposalKey]decision.Decision, len(r.file.History))
	for _, d := range r.file.History {
		earlier[d.Key] = d
	}
	for _, key := range choice.Proposals {
		d, known := earlier[key]
		if p := r.proposed(key); p != nil {
			d = decision.Decision{Key: key, SubjectLabel: p.Subject.Label, ObjectLabel: p.Object.Label, Detail: string(p.Predicate), Confidence: p.Confidence, Reason: p.Reason}
			if p.Instead != nil {
				d.Detail = p.Instead.IRI
			}
		} else if !known {
			return nil, fmt.Errorf("the proposal about %s and %s is %w", key.Subject, key.Object, ErrNotFound)
		}
		if d.Verdict, d.Time = choice.Verdict, now; choice.RemoveOnly && key.Queue == SuspectQueue {
			d.Detail = ""
		}
		if !seen[key] {
			seen[key], rows = true, append(rows, d)
		}
	}
	return rows, nil
}

func (r *Review) proposed(key ProposalKey) *Proposal {
	last := r.lastRound(key.Queue)
	return cmp.Or(last.byKey[key], last.earlier[key])
}

// sift drops the rows that cannot stand, and returns the ruling that holds once the others are added.
func (r *Review) sift(ctx context.Context, rows []decision.Decision) ([]decision.Decision, *ruling, *Outcome, error) {
	outcome, before := &Outcome{[]Proposal{}, []Proposal{}}, r.ruling.Load()
	rows = slices.DeleteFunc(rows, func(d decision.Decision) bool { // what holds already needs no row
		at, decided := before.places[d.Key]
		if decided && before.stands(d.Key) && before.decisions[at].Verdict == d.Verdict && before.decisions[at].Detail == d.Detail {
			d = before.decisions[at]
		} else if decided || d.Verdict != Open {
			return false
		}
		outcome.Saved = append(outcome.Saved, r.shown(d, before))
		return true
	})
	for len(rows) > 0 {
		ruled, err := r.court.rule(ctx, decision.Standing(slices.Concat(before.decisions, rows)))
		if err != nil {
			return nil, nil, nil, err
		}
		n := len(rows)
		rows = slices.DeleteFunc(rows, func(d decision.Decision) bool {
			if ruled.stands(d.Key) {
				return false
			}
			refused := r.shown(d, ruled)
			refused.Verdict, refused.Decided = Open, time.Time{}
			if at, ok := before.places[d.Key]; ok {
				refused.Verdict, refused.Decided = before.decisions[at].Verdict, before.decisions[at].Time
			}
			outcome.Refused = append(outcome.Refused, refused)
			return true
		})
		switch {
		case len(rows) < n:
			continue
		case ruled.undecided && rows[0].Verdict == Accepted:
			return nil, nil, nil, fmt.Errorf("whether this contradicts anything stayed %w, so nothing was saved", ErrUndecided)
		}
		for _, d := range rows {
			outcome.Saved = append(outcome.Saved, r.shown(d, ruled))
		}
		return rows, ruled, outcome, nil
	}
	return nil, before, outcome, nil
}

func (r *Review) takeTurn(ctx context.Context) error {
	select {
	case r.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *Review) endTurn() { <-r.turn }

// refresh takes in what other programs have done to the file.
func (r *Review) refresh(ctx context.Context) error {
	if err := r.takeTurn(ctx); err != nil {
		return err
	}
	defer r.endTurn()
	if err := r.file.Refresh(); err != nil {
		r.fault.Store(new(err.Error()))
		return err
	}
	r.fault.Store(nil)
	return r.ruleOnFile(ctx)
}

func (r *Review) ruleOnFile(ctx context.Context) error {
	if r.revision == r.file.Revision {
		return nil
	}
	ruled, err := r.court.rule(ctx, decision.Standing(r.file.History))
	if err == nil {
		r.publish(ruled)
	}
	return err
}

func (r *Review) publish(ruled *ruling) {
	r.revision = r.file.Revision
	r.ruling.Store(ruled)
	r.version.Add(1)
}
