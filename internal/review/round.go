package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/proposal"
)

// A queue holds the rounds of one kind.
type queue struct {
	*proposal.Proposer

	mutex sync.Mutex
	// A client may still show the previous round.
	last, previous *round
	due, running   bool
	// status is that of one round under one set of decisions.
	status   QueueStatus
	statusOf snapshotKey
	snapshot *snapshot
}

// A round holds what one run of learning proposes. It never changes.
type round struct {
	number int
	// listed is most confident first. left holds the rows of earlier rounds that this one lacks.
	listed, left *list
	notices      []string
	err          error
	checked      *Checked
	learner      *proposal.Input
}

func (q *queue) rounds() (last, previous *round) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.last, q.previous
}

// find returns the latest proposal with a key, or nil.
func (d *round) find(key proposal.Key) *entry {
	if d == nil {
		return nil
	}
	return cmp.Or(d.listed.find(key), d.left.find(key))
}

func (r *Review) queue(kind proposal.Kind) (*queue, error) {
	if at := slices.IndexFunc(r.queues, func(q *queue) bool { return q.Kind == kind }); at >= 0 {
		return r.queues[at], nil
	}
	return nil, fmt.Errorf("the queue %q is %w", kind, ErrNotFound)
}

// learnFirst fills one queue after another. Whoever names a second ontology has come for the matches.
func (r *Review) learnFirst() {
	for _, mappings := range []bool{true, false} {
		for _, q := range r.queues {
			if (q.Mapping != nil) == mappings {
				r.learn(q)
			}
		}
	}
}

// Learn starts a round of learning from all decisions so far, for some queues or else for all. A queue that is
// learning now begins again once it is done.
func (r *Review) Learn(kinds ...proposal.Kind) {
	chosen := slices.DeleteFunc(slices.Clone(r.queues), func(q *queue) bool { return len(kinds) > 0 && !slices.Contains(kinds, q.Kind) })
	for _, q := range chosen {
		q.mutex.Lock()
		q.due = true
		q.mutex.Unlock()
	}
	if r.version.Add(1); r.proofs.Load() != nil {
		go func() {
			for _, q := range chosen {
				r.learn(q)
			}
		}()
	}
}

// learn runs the rounds that are due, unless another goroutine does.
func (r *Review) learn(q *queue) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for q.due && !q.running {
		last := q.last
		q.due, q.running = false, true
		q.mutex.Unlock()
		var next *round
		r.run(string(q.Kind), func(j *job) { next = r.nextRound(r.ctx, q.Proposer, last, j) })
		q.mutex.Lock()
		q.last, q.previous, q.running = next, last, false
		r.version.Add(1)
	}
}

func (r *Review) nextRound(ctx context.Context, p *proposal.Proposer, last *round, j *job) *round {
	next := &round{number: 1, checked: r.checked.Load()}
	next.learner = j.reporting(next.checked.Input())
	keep := r.recall(ctx, p, next)
	found, err := next.learner.Propose(ctx, p, proposal.Request{MinConfidence: r.options.MinConfidence})
	if errors.Is(err, proposal.ErrNotApplicable) {
		next.learner.Noticef("%v", err)
	} else if next.err = err; err == nil {
		keep()
	}
	j.mutex.Lock()
	next.notices = slices.Clone(j.notices)
	j.mutex.Unlock()
	entries := make([]entry, len(found))
	for i := range found {
		entries[i].Proposal = &found[i]
	}
	if p.Mapping != nil {
		entries = rivalsTogether(entries)
	}
	next.listed, next.left = r.newList(p, entries), r.newList(p, nil)
	if last != nil {
		next.number, next.left = last.number+1, r.newList(p, r.whatLeft(ctx, p, last, next))
	}
	return next
}

// maxRescored bounds the rows whose new confidence is asked for, to say why they left.
const maxRescored = 5000

// whatLeft returns the rows of earlier rounds that the next one lacks, each with the cause.
func (r *Review) whatLeft(ctx context.Context, p *proposal.Proposer, last, next *round) (left []entry) {
	var keys []proposal.Key
	for _, e := range slices.Concat(last.listed.entries, last.left.entries) {
		if next.listed.find(e.Key()) != nil {
			continue
		}
		e.left, e.rival = "the decisions settle it, or there is no evidence for it any more", ""
		if left = append(left, e); next.checked.verdict(e.Key()) == decision.Open && len(keys) < maxRescored {
			keys = append(keys, e.Key())
		} else {
			left[len(left)-1].left = "the last round did not propose it"
		}
	}
	if keys == nil || next.err != nil {
		return left
	}
	scores, err := next.learner.Rescore(ctx, p, keys...)
	if err != nil {
		return left
	}
	causes := map[proposal.Key]string{}
	for _, c := range scores.Candidates {
		if causes[c.Key(p.Kind)] = fmt.Sprintf("its confidence fell to %.0f%%", 100*c.Confidence); c.Confidence >= r.options.MinConfidence {
			causes[c.Key(p.Kind)] = "it conflicts with a decision or a more confident row, or follows from one"
		}
	}
	for i := range left {
		left[i].left = cmp.Or(causes[left[i].Key()], left[i].left)
	}
	return left
}

// Evidence returns all that the latest round has for a proposal, or nil.
func (r *Review) Evidence(ctx context.Context, key proposal.Key) (*proposal.ShownEvidence, error) {
	q, err := r.queue(key.Queue)
	if err != nil {
		return nil, err
	}
	if last, _ := q.rounds(); last.find(key) != nil && last.err == nil {
		if e, err := last.learner.Examine(ctx, q.Proposer, key); !errors.Is(err, proposal.ErrNotApplicable) {
			return e, err
		}
	}
	return nil, nil
}
