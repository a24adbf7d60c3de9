package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Choice gives some proposals one verdict, or restores what each had before.
type Choice struct {
	// Verdict is accepted, rejected, or open, which takes a verdict back.
	Verdict   decision.Verdict `json:"verdict,omitempty"`
	Proposals []proposal.Key   `json:"proposals"`
	// Seen, unless empty, holds the version of each row as the client saw it. A row that has changed since is refused.
	Seen []string `json:"seen,omitempty"`
	// Restore takes the place of Verdict. It holds an earlier version of each row, whose whole decision comes back.
	Restore []string `json:"restore,omitempty"`
	// RemoveOnly accepts that a suspect statement is wrong, but not what is proposed in its place.
	RemoveOnly bool `json:"removeOnly" required:"false"`
	// Predicate, unless empty, is the IRI that relates the matches.
	Predicate owl.IRI `json:"predicate,omitempty"`
	// Own allows statements that were not proposed. Their terms may be given by any name.
	Own bool `json:"own,omitempty"`
	// Change, unless empty, holds the axioms to add in the functional syntax. Of the one proposal only the queue counts then.
	Change string `json:"change,omitempty"`
	// Confirmed allows a term to get a second exact match.
	Confirmed bool `json:"confirmed,omitempty"`
}

// An Outcome tells what became of a [Choice]. Each refused row is as it is now, with its Conflict.
type Outcome struct {
	Saved   []Row `json:"saved"`
	Refused []Row `json:"refused"`
	// Before holds the version that each saved row had, for [Choice.Restore].
	Before []string `json:"before"`
}

func (c Choice) check() error {
	switch {
	case c.Restore == nil && !slices.Contains(decision.Verdicts, c.Verdict):
		return fmt.Errorf("the verdict %q is none of %s", c.Verdict, decision.Verdicts)
	case c.Restore != nil && len(c.Restore) != len(c.Proposals), c.Seen != nil && len(c.Seen) != len(c.Proposals):
		return errors.New("seen and restore need one version for each proposal")
	}
	return nil
}

// Decide records verdicts in order, and refuses each that contradicts the ontology or the other decisions. The rest
// are on disk when it returns. After an error nothing is saved.
func (r *Review) Decide(ctx context.Context, choice Choice) (*Outcome, error) {
	if err := choice.check(); err != nil {
		return nil, err
	} else if _, err := r.Proofs(); err != nil {
		return nil, err
	} else if err := r.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer r.endTurn()
	var b *batch
	err := r.file.Append(func() ([]decision.Decision, error) {
		if err := r.checkFile(ctx); err != nil {
			return nil, err
		}
		b = &batch{Review: r, before: r.checked.Load(), refused: map[proposal.Key]*Conflict{}, asked: map[proposal.Key]Row{}}
		b.after = b.before
		wanted, err := b.rows(choice)
		if err == nil {
			err = b.add(ctx, wanted)
		}
		return b.after.history[len(b.before.history):], err
	})
	if err != nil {
		return nil, err
	}
	r.publish(b.after)
	return b.outcome(), nil
}

// A batch adds the rows of one choice to the history.
type batch struct {
	*Review
	before, after *Checked
	keys          []proposal.Key
	asked         map[proposal.Key]Row // as they were
	refused       map[proposal.Key]*Conflict
}

// rows returns the decisions that a choice would add to the file.
func (b *batch) rows(choice Choice) (rows []decision.Decision, err error) {
	now, partners := time.Now().UTC().Truncate(time.Second), b.exactPartners()
	for i, key := range choice.Proposals {
		row, err := b.find(key, choice.Own || choice.Seen != nil) // what a client saw before a restart may be proposed no more
		if choice.Change != "" {
			row, err = b.written(key.Queue, choice.Change)
		}
		if err != nil {
			return nil, err
		}
		key = row.Key()
		if _, repeated := b.asked[key]; repeated {
			continue
		}
		b.keys, b.asked[key] = append(b.keys, key), row
		d, fresh := row.Decision, choice.Seen == nil || choice.Seen[i] == row.Version
		if choice.Restore != nil {
			d, fresh = b.restored(row, choice.Restore[i], fresh)
		} else if d, err = b.judged(d, choice); err != nil {
			return nil, err
		}
		d.Time = now
		rivals := slices.DeleteFunc(slices.Concat(partners[d.Subject.IRI], partners[" "+d.Object.IRI]), func(other decision.Decision) bool { return other.Key() == key })
		switch {
		case !fresh:
			b.refused[key] = conflict("This row has changed since it was shown here.")
			b.refused[key].Cause = Outdated
		case same(d, row.Decision) && row.Conflict == nil: // what holds already needs no row
		case exact(d) && len(rivals) > 0 && !choice.Confirmed && choice.Restore == nil:
			b.refused[key] = conflict("One of these terms has an exact match already.", rivals...)
			b.refused[key].Cause = Unconfirmed
		default:
			if rows = append(rows, d); exact(d) {
				partners.add(d)
			}
		}
	}
	return rows, nil
}

// find returns the row with a key, or else the curator's own statement as an open one.
func (b *batch) find(key proposal.Key, own bool) (Row, error) {
	q, err := b.queue(key.Queue)
	if err != nil {
		return Row{}, err
	}
	if row, ok := b.row(q, b.before, key); ok {
		return row, nil
	} else if !own {
		return row, notFound(key)
	}
	change, err := b.Given.Named(q.Proposer, key)
	if err != nil {
		return Row{}, err
	} else if row, ok := b.row(q, b.before, change.Key(q.Kind)); ok {
		return row, nil
	} else if _, stated := b.Given.Ontology.Finder()(change.Axiom()); stated && !q.Removes {
		return row, errors.New("the ontology states that already")
	} else if !stated && q.Removes {
		return row, errors.New("the ontology does not state that")
	}
	d := decision.Decision{Proposal: b.writer.Proposal(q.Proposer, change), Verdict: decision.Open}
	return Row{Decision: d, Version: version(-1, d)}, nil
}

// judged gives a row the verdict of a choice.
func (b *batch) judged(d decision.Decision, choice Choice) (decision.Decision, error) {
	q, _ := b.queue(d.Queue)
	if d.Verdict = choice.Verdict; choice.RemoveOnly && len(d.Change.Remove) > 0 {
		d.Change.Add, d.Instead = nil, nil
	}
	if note, ok := d.Change.Axiom().(owl.AnnotationAssertion); ok && q.Mapping != nil && choice.Predicate != "" {
		if !slices.Contains(q.Mapping.Predicates, choice.Predicate) {
			return d, fmt.Errorf("the predicate %s is none of %s", choice.Predicate, q.Mapping.Predicates)
		}
		note.Property = owl.AnnotationProperty(choice.Predicate)
		d.Change, d.Predicate = proposal.Adding(note), string(choice.Predicate)
	}
	return d, nil
}

// restored returns the decision of an earlier version. It reports false if the history no longer has that one.
func (b *batch) restored(row Row, earlier string, fresh bool) (decision.Decision, bool) {
	place, _, _ := strings.Cut(earlier, "-")
	at, err := strconv.Atoi(place)
	if err != nil || at < 0 || at > len(b.before.history) || at > 0 && b.before.history[at-1].Key() != row.Key() {
		return row.Decision, false
	} else if at == 0 {
		row.Verdict = decision.Open
		return row.Decision, fresh
	}
	d := b.before.history[at-1]
	return d, fresh && (d.Verdict == decision.Open || version(at-1, d) == earlier)
}

// add appends the rows that are valid, and that leave the other decisions so.
func (b *batch) add(ctx context.Context, rows []decision.Decision) error {
	for len(rows) > 0 {
		next, err := b.checker.Check(ctx, slices.Concat(b.after.history, rows))
		if err != nil {
			return err
		}
		n := len(rows)
		rows = slices.DeleteFunc(rows, func(d decision.Decision) bool {
			if c := next.stale[d.Key()]; c != nil {
				b.refused[d.Key()] = c
			}
			return next.stale[d.Key()] != nil
		})
		fallen := slices.DeleteFunc(b.after.valid(), func(d decision.Decision) bool { return next.stale[d.Key()] == nil })
		switch {
		case len(rows) < n:
			continue
		case len(fallen) > 0 && n > 1:
			if err := b.add(ctx, slices.Clone(rows[:n/2])); err != nil {
				return err
			}
			return b.add(ctx, rows[n/2:])
		case len(fallen) > 0:
			b.refused[rows[0].Key()] = conflict("Another decision would then no longer hold. Take that one back first.", fallen...)
			b.refused[rows[0].Key()].Axioms = next.stale[fallen[0].Key()].Axioms
		case next.undecided && slices.ContainsFunc(rows, func(d decision.Decision) bool { return d.Verdict == decision.Accepted }):
			return fmt.Errorf("whether this contradicts anything was %w, so nothing was saved", reason.ErrUndecided)
		default:
			b.after = next
		}
		break
	}
	return nil
}

func (b *batch) outcome() *Outcome {
	outcome := &Outcome{[]Row{}, []Row{}, []string{}}
	for _, key := range b.keys {
		q, _ := b.queue(key.Queue)
		row, ok := b.row(q, b.after, key)
		if !ok {
			row = b.asked[key]
		}
		if c := b.refused[key]; c != nil {
			row.Conflict = c
			outcome.Refused = append(outcome.Refused, row)
		} else {
			outcome.Saved, outcome.Before = append(outcome.Saved, row), append(outcome.Before, b.asked[key].Version)
		}
	}
	return outcome
}
