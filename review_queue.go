package ontokern

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/review"
)

// A Queue is a kind of proposal.
type Queue = decision.Queue

// The queues.
const (
	TypeQueue    Queue = decision.Types    // the subject is in the class
	ParentQueue  Queue = decision.Parents  // the subject is a subclass of the object
	SuspectQueue Queue = decision.Suspects // the subject's stated type is wrong
	MatchQueue   Queue = decision.Matches  // the two terms correspond
)

// A Verdict is what a curator says of a proposal.
type Verdict = decision.Verdict

// The verdicts.
const (
	Accepted Verdict = decision.Accepted
	Rejected Verdict = decision.Rejected
	Open     Verdict = decision.Open // none, or taken back
)

// A ProposalKey names a proposal by its queue and the IRIs of its subject and object.
type ProposalKey = decision.Key

// A Proposal is a guess that a curator can accept or reject.
type Proposal struct {
	Queue   Queue  `json:"queue"`
	Subject Entity `json:"subject"`
	Object  Entity `json:"object"`
	// Instead is the class to state in place of a suspect type. Predicate is the IRI that relates a match.
	Instead    *Entity   `json:"instead,omitempty"`
	Predicate  Predicate `json:"predicate,omitempty"`
	Confidence float64   `json:"confidence"`
	Reason     string    `json:"reason"`

	Verdict Verdict   `json:"verdict"`
	Decided time.Time `json:"decided,omitzero"`
	// Merged says that the ontology has taken an accepted change in.
	Merged bool `json:"merged,omitempty"`
	// Conflict says why a decision no longer counts, or why it was refused.
	Conflict *Conflict `json:"conflict,omitempty"`
}

// Key returns the proposal's name.
func (p Proposal) Key() ProposalKey {
	return ProposalKey{Queue: p.Queue, Subject: p.Subject.IRI, Object: p.Object.IRI}
}

func proposalOf(d decision.Decision) Proposal {
	p := Proposal{
		Queue: d.Queue, Subject: Entity{IRI: d.Subject, Label: d.SubjectLabel}, Object: Entity{IRI: d.Object, Label: d.ObjectLabel},
		Confidence: d.Confidence, Reason: d.Reason, Verdict: d.Verdict, Decided: d.Time,
	}
	if d.Queue == MatchQueue {
		p.Predicate = Predicate(d.Detail)
	} else if d.Detail != "" {
		p.Instead = &Entity{IRI: d.Detail}
	}
	return p
}

// A round holds what one run of learning proposes for a queue.
type round struct {
	proposals []Proposal // most confident first
	// earlier is the byKey of the round before, which a page may still show.
	byKey, earlier map[ProposalKey]*Proposal
	notices        []string
	scores         *suggest.Scores // of types
	learner        *Ontology       // holds the models of parents and suspects
}

// Learn starts a round of learning from all decisions so far, unless one is running.
func (r *Review) Learn() {
	if r.claimQueues() {
		r.version.Add(1)
		go r.learn()
	}
}

// order returns the queues as a round fills them. Whoever names a second ontology has come for the matches.
func (r *Review) order() []Queue {
	return slices.DeleteFunc([]Queue{MatchQueue, TypeQueue, SuspectQueue, ParentQueue}, func(q Queue) bool { return r.queues[q] == nil })
}

// claimQueues begins with the queue that is filled last, so that it claims all or none.
func (r *Review) claimQueues() bool {
	for _, queue := range slices.Backward(r.order()) {
		if !r.queues[queue].claim() {
			return false
		}
	}
	return true
}

func (r *Review) learn() {
	r.unlearned.Store(0)
	ruled := r.ruling.Load()
	for _, queue := range r.order() {
		_ = r.queues[queue].run(r, func() (*round, error) { return r.nextRound(ruled, queue) }) // the queue shows the error
	}
}

func (r *Review) nextRound(ruled *ruling, queue Queue) (*round, error) {
	t := r.queues[queue]
	o, err := ruled.learner(r.ctx, t.reports(r.o.options))
	if err != nil {
		return nil, err
	}
	next, err := r.propose(r.ctx, o, queue)
	next.learner, next.notices, next.byKey = o, t.told(), map[ProposalKey]*Proposal{}
	for i := range next.proposals {
		p := &next.proposals[i]
		p.Queue, p.Verdict = queue, Open
		next.byKey[p.Key()] = p
	}
	next.earlier = r.lastRound(queue).byKey
	return next, err
}

func (r *Review) propose(ctx context.Context, o *Ontology, queue Queue) (*round, error) {
	next, options := &round{}, SuggestOptions{MinConfidence: r.options.MinConfidence}
	switch queue {
	case MatchQueue:
		return next, next.proposeMatches(ctx, o, r.options.Match, options.MinConfidence)
	case ParentQueue:
		found, err := o.SuggestParents(ctx, options)
		for _, s := range found {
			next.proposals = append(next.proposals, Proposal{Subject: s.Class, Object: s.Parent, Confidence: s.Confidence, Reason: s.Reason})
		}
		return next, err
	case SuspectQueue:
		found, err := o.Suspects(ctx, SuspectOptions{MinConfidence: options.MinConfidence})
		for _, s := range found {
			next.proposals = append(next.proposals, Proposal{Subject: s.Individual, Object: s.Class, Instead: s.Instead, Confidence: s.Confidence, Reason: s.Reason})
		}
		return next, err
	}
	return next, next.proposeTypes(ctx, o, options)
}

func (next *round) proposeTypes(ctx context.Context, o *Ontology, options SuggestOptions) error {
	filter, err := o.suggestFilter(options)
	if err != nil {
		return err
	}
	if next.scores, err = o.typeScores(ctx); err != nil {
		return err
	}
	found, err := o.listSuggestions(ctx, next.scores, filter)
	for _, s := range found {
		next.proposals = append(next.proposals, Proposal{Subject: s.Individual, Object: s.Class, Confidence: s.Confidence, Reason: s.Reason})
	}
	return err
}

// lastRound returns an empty round for a queue that has none.
func (r *Review) lastRound(queue Queue) *round {
	if t := r.queues[queue]; t != nil {
		if last, err := t.result(); err == nil {
			return last
		}
	}
	return &round{}
}

// undecidedIn returns the proposals of a queue's last round that have no verdict.
func (r *Review) undecidedIn(queue Queue, ruled *ruling) (open []*Proposal) {
	last := r.lastRound(queue)
	for i := range last.proposals {
		if _, decided := ruled.places[last.proposals[i].Key()]; !decided {
			open = append(open, &last.proposals[i])
		}
	}
	return open
}

func (r *Review) queueStatus(queue Queue) QueueStatus {
	t := r.queues[queue]
	t.mutex.Lock()
	s := QueueStatus{Queue: queue, Round: t.runs, Learning: t.due}
	t.mutex.Unlock()
	ruled := r.ruling.Load()
	if ruled == nil {
		return s
	}
	s.Open = len(r.undecidedIn(queue, ruled))
	for _, d := range ruled.decisions {
		switch {
		case d.Queue != queue:
		case !ruled.stands(d.Key):
			s.Stale++
		case d.Verdict == Accepted:
			s.Accepted++
		default:
			s.Rejected++
		}
	}
	return s
}

// shown returns a decision with what the ontology now says of it.
func (r *Review) shown(d decision.Decision, ruled *ruling) Proposal {
	p := proposalOf(d)
	p.Subject.Label = cmp.Or(r.o.model.Label(owl.IRI(d.Subject)), d.SubjectLabel)
	p.Object.Label = cmp.Or(r.o.model.Label(owl.IRI(d.Object)), d.ObjectLabel)
	if p.Instead != nil {
		p.Instead = new(r.o.entity(owl.IRI(d.Detail)))
	}
	if p.Conflict = ruled.conflicts[d.Key]; ruled.missing[d.Key] {
		p.Conflict = &Conflict{"One of its terms is gone from the ontology, or obsolete.", []Proposal{}, []Axiom{}}
	}
	if d.Verdict == Accepted && p.Conflict == nil {
		fact, _ := r.o.typeFact(d.Subject, d.Object)
		_, stated := review.Stated(r.o.model, fact)
		p.Merged = d.Queue == TypeQueue && stated && !r.setAside(fact) || d.Queue == SuspectQueue && !stated ||
			d.Queue == ParentQueue && r.stated()[[2]owl.Class{owl.Class(d.Subject), owl.Class(d.Object)}]
	}
	return p
}

func (r *Review) setAside(f owl.TypeFact) bool {
	p, err := r.proved.result()
	return err == nil && !p.table[f.Class].Yes.Has(f.Individual)
}

// A QueueFilter chooses proposals.
type QueueFilter struct {
	// Verdict is Open by default. Stale asks instead for the decisions that no longer fit the ontology.
	Verdict Verdict
	Stale   bool
	// Class is an IRI. It keeps the proposals whose class, or source of a match, is this one or below it.
	Class         string
	MinConfidence float64
	// Text must occur in the name of the subject or the object, in any letter case.
	Text string
	Range
}

// A QueuePart is some proposals: open ones most confident first, and decided ones latest first.
type QueuePart struct {
	Part[Proposal]
	// Classes counts the proposals for each class, whatever class the filter names. The most frequent come first.
	Classes []ClassCount `json:"classes"`
	// Notices tell what the round left out, and why.
	Notices []string `json:"notices"`
}

// A ClassCount is a class with a number.
type ClassCount struct {
	Class Entity `json:"class"`
	Count int    `json:"count"`
}

// Proposals lists a queue.
func (r *Review) Proposals(queue Queue, filter QueueFilter) (*QueuePart, error) {
	p, err := r.proved.result()
	if err != nil {
		return nil, err
	}
	all, notices, err := r.withVerdict(queue, filter)
	if err != nil {
		return nil, err
	}
	text, counts := strings.ToLower(filter.Text), map[Entity]int{}
	named := func(e Entity) bool { return strings.Contains(strings.ToLower(e.String()), text) }
	all = slices.DeleteFunc(all, func(row *Proposal) bool {
		if row.Confidence < filter.MinConfidence || text != "" && !named(row.Subject) && !named(row.Object) {
			return true
		} else if queue == MatchQueue {
			return !r.below(p, row.Subject.IRI, filter.Class)
		}
		counts[row.Object]++
		return !r.below(p, row.Object.IRI, filter.Class)
	})
	part := &QueuePart{partOf(all, filter.Range, func(p *Proposal) Proposal { return *p }), []ClassCount{}, notices}
	for class, n := range counts {
		part.Classes = append(part.Classes, ClassCount{class, n})
	}
	slices.SortFunc(part.Classes, func(a, b ClassCount) int { return cmp.Or(b.Count-a.Count, byName(a.Class, b.Class)) })
	part.Classes = part.Classes[:min(len(part.Classes), maxListed)]
	return part, nil
}

func (r *Review) withVerdict(queue Queue, filter QueueFilter) (all []*Proposal, notices []string, err error) {
	t, ruled, verdict := r.queues[queue], r.ruling.Load(), cmp.Or(filter.Verdict, Open)
	if t == nil {
		return nil, nil, fmt.Errorf("the queue %q is %w", queue, ErrNotFound)
	} else if err := checkVerdict(verdict); err != nil {
		return nil, nil, err
	}
	if verdict == Open && !filter.Stale {
		last, err := t.result()
		if err != nil {
			return nil, nil, err
		}
		return r.undecidedIn(queue, ruled), last.notices, nil
	}
	for _, d := range slices.Backward(ruled.decisions) {
		if d.Queue == queue && ruled.stands(d.Key) != filter.Stale && (filter.Stale || d.Verdict == verdict) {
			all = append(all, new(r.shown(d, ruled)))
		}
	}
	return all, []string{}, nil
}

// below reports whether a class is another or a subclass of it. Everything is below "".
func (r *Review) below(p *proved, class, other string) bool {
	if other == "" || class == other {
		return true
	}
	sub, hasSub := r.o.model.Classes.ID(owl.Class(class))
	super, hasSuper := r.o.model.Classes.ID(owl.Class(other))
	return hasSub && hasSuper && p.hierarchy.Subsumes(super, sub)
}

func byName(a, b Entity) int {
	return cmp.Or(strings.Compare(strings.ToLower(a.String()), strings.ToLower(b.String())), strings.Compare(a.IRI, b.IRI))
}
