package review

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// A QueueStatus describes a queue, and counts its rows.
type QueueStatus struct {
	Queue proposal.Kind `json:"queue"`
	// Title, Noun and Verb word the queue and its rows. Terms are the columns, and Removes marks suspect statements.
	Title   string `json:"title"`
	Noun    string `json:"noun"`
	Verb    string `json:"verb"`
	Terms   []Term `json:"terms"`
	Removes bool   `json:"removes"`
	// Predicates are those that a match can have.
	Predicates []owl.IRI `json:"predicates,omitempty"`
	Counts
	// Round counts the rounds of learning that have ended, and Learning says that another is due. Unlearned counts
	// the decisions that differ from those of the last round.
	Round     int  `json:"round"`
	Learning  bool `json:"learning"`
	Unlearned int  `json:"unlearned"`
}

// A Term is a column of a queue, with the kinds of entity that it holds.
type Term struct {
	Column string               `json:"column"`
	Kinds  []display.EntityKind `json:"kinds"`
}

func (r *Review) queueStatus(q *queue, c *Checked) QueueStatus {
	q.mutex.Lock()
	s, last, known, learning := q.status, q.last, q.statusOf, q.due || q.running
	q.mutex.Unlock()
	if key := (snapshotKey{round: last, checked: c}); s.Queue == "" || key != known {
		s = QueueStatus{Queue: q.Kind, Title: q.Title, Noun: q.Noun, Verb: q.Verb, Terms: []Term{}, Removes: q.Removes}
		for _, t := range q.Terms {
			term := Term{Column: t.Column}
			for _, kind := range t.Kinds {
				term.Kinds = slices.Compact(append(term.Kinds, display.KindOf(kind)))
			}
			s.Terms = append(s.Terms, term)
		}
		if q.Mapping != nil {
			s.Predicates = q.Mapping.Predicates
		}
		if c != nil {
			s.Counts = r.snapshot(q, last, c, len(c.history)).counts(func(*list, int32) bool { return true })
		}
		if last != nil {
			s.Round, s.Unlearned = last.number, c.differences(last.checked)
		}
		q.mutex.Lock()
		q.status, q.statusOf = s, key
		q.mutex.Unlock()
	}
	s.Learning = learning
	return s
}

func (c *Checked) verdict(key proposal.Key) decision.Verdict {
	if at, ok := c.latest[key]; ok {
		return c.history[at].Verdict
	}
	return decision.Open
}

// differences counts the proposals on which two sets of decisions disagree.
func (c *Checked) differences(earlier *Checked) (n int) {
	for _, d := range c.current {
		if at, ok := earlier.latest[d.Key()]; !ok || !same(d, earlier.history[at]) {
			n++
		}
	}
	for _, d := range earlier.current {
		if c.verdict(d.Key()) == decision.Open {
			n++
		}
	}
	return n
}

func same(a, b decision.Decision) bool {
	return a.Verdict == b.Verdict && (a.Verdict == decision.Open ||
		a.Predicate == b.Predicate && len(a.Change.Add) == len(b.Change.Add) && (a.Instead == nil || a.Instead.IRI == b.Instead.IRI))
}

// A Status tells how far a review has come.
type Status struct {
	// Version changes whenever some answer may have. Revision is the number of rows in the history of decisions.
	Version  int64 `json:"version"`
	Revision int   `json:"revision"`
	// Decisions is the path of the file, and Fault says why it cannot be read now.
	Decisions string `json:"decisions"`
	Fault     string `json:"fault,omitempty"`
	// Unlearned is the most decisions that a queue has not learned from.
	Unlearned     int           `json:"unlearned"`
	MinConfidence float64       `json:"minConfidence"`
	Queues        []QueueStatus `json:"queues"`
	// Work lists the tasks that are running.
	Work []Work `json:"work"`
}

// Status returns at once.
func (r *Review) Status() Status {
	s := Status{Version: r.version.Load(), Decisions: r.options.Decisions, MinConfidence: r.options.MinConfidence, Queues: []QueueStatus{}, Work: []Work{}}
	if fault := r.fault.Load(); fault != nil {
		s.Fault = *fault
	}
	c := r.checked.Load()
	if c != nil {
		s.Revision = len(c.history)
	}
	for _, q := range r.queues {
		own := r.queueStatus(q, c)
		s.Queues, s.Unlearned = append(s.Queues, own), max(s.Unlearned, own.Unlearned)
	}
	for j := range r.jobs.Range {
		s.Work = append(s.Work, j.(*job).state())
	}
	slices.SortFunc(s.Work, func(a, b Work) int { return cmp.Compare(a.Task, b.Task) })
	return s
}
