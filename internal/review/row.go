package review

import (
	"fmt"
	"hash/fnv"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/proposal"
)

// A Rival tells where a match stands among those that share one of its terms.
type Rival string

// The places among rivals.
const (
	FirstChoice Rival = "first"
	RunnerUp    Rival = "runner-up"
)

// A Row is a proposal with its verdict.
type Row struct {
	decision.Decision
	// Version changes whenever the row's verdict or its change does.
	Version string `json:"version"`
	// Merged says that the files have taken an accepted change in.
	Merged bool `json:"merged,omitempty"`
	// Conflict says why a decision no longer counts, or why it was refused.
	Conflict *Conflict `json:"conflict,omitempty"`
	Rival    Rival     `json:"rival,omitempty"`
	// Left says why the last round did not propose it.
	Left string `json:"left,omitempty"`
}

// row returns what a key stands for now: its decision, or else its latest proposal. A client decides on just this.
func (r *Review) row(q *queue, c *Checked, key proposal.Key) (row Row, ok bool) {
	last, _ := q.rounds()
	at, decided := c.latest[key]
	e := last.find(key)
	if e != nil {
		row = Row{Decision: decision.Decision{Proposal: *e.Proposal, Verdict: decision.Open}, Rival: e.rival}
		if !decided {
			row.Left = e.left
		}
	}
	if decided && (e == nil || c.history[at].Verdict != decision.Open) {
		row.Decision = c.history[at]
		row.Proposal, row.Merged, row.Conflict = r.relabelled(row.Proposal), c.merged[key], c.stale[key]
	}
	if ok = decided || e != nil; !decided {
		at = -1
	}
	if ok {
		row.Version = version(at, row.Decision)
	}
	return row, ok
}

// version names a row by the place of its decision in the history, and by what it says.
func version(at int, d decision.Decision) string {
	digest := fnv.New32a()
	fmt.Fprintln(digest, d.Verdict, proposal.Text(d.Change.Add), proposal.Text(d.Change.Remove))
	return fmt.Sprintf("%d-%08x", at+1, digest.Sum32())
}

// Row returns the proposal with a key.
func (r *Review) Row(key proposal.Key) (Row, error) {
	q, err := r.ready(key.Queue)
	if err != nil {
		return Row{}, err
	}
	row, ok := r.row(q, r.checked.Load(), key)
	if !ok {
		return row, notFound(key)
	}
	return row, nil
}

func notFound(key proposal.Key) error {
	return fmt.Errorf("the proposal about %s and %s is %w", key.Subject, key.Object, ErrNotFound)
}

func (r *Review) ready(kind proposal.Kind) (*queue, error) {
	if _, err := r.Proofs(); err != nil {
		return nil, err
	}
	return r.queue(kind)
}
