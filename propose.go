package ontokern

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
)

// DefaultMinConfidence is the least confidence that the command line lists.
const DefaultMinConfidence = 0.5

type (
	// A Queue names a kind of proposal.
	Queue = proposal.Kind
	// A Proposer describes a kind of proposal.
	Proposer = proposal.Proposer
	// A Proposal is a learned guess at a change to the ontology. It is never a proved answer.
	Proposal = proposal.Proposal
	// A ProposalKey names a proposal by its kind and the IRIs of its terms.
	ProposalKey = proposal.Key
	// SuggestOptions say which proposals are wanted.
	SuggestOptions = proposal.Request
)

// Some kinds of proposal. [Kinds] lists all.
const (
	TypeQueue        Queue = "types"         // the subject is in the class
	ParentQueue      Queue = "parents"       // the subject is a subclass of the object
	SuspectQueue     Queue = "suspects"      // the subject's stated type is wrong
	LinkQueue        Queue = "links"         // the property leads from the subject to the object
	SuspectLinkQueue Queue = "suspect-links" // the stated link is wrong
	AxiomQueue       Queue = "axioms"        // the data follow the axiom
	MatchQueue       Queue = "matches"       // the two terms correspond
)

// ErrNotApplicable is wrapped by the error for an ontology that has nothing to learn a kind of proposal from.
var ErrNotApplicable = proposal.ErrNotApplicable

// Kinds lists the kinds of proposal. They must not be changed.
func Kinds() []*Proposer { return propose.Kinds }

// learning holds the ontology as proposers see it, once that is needed.
type learning struct {
	once sync.Once
	in   *proposal.Input
}

func (o *Ontology) input() *proposal.Input {
	o.learning.once.Do(func() {
		if o.learning.in != nil { // with decisions
			return
		}
		o.learning.in = proposal.NewInput(o.model, proposal.Settings{
			Seed: o.options.Seed, Only: o.options.Only, Notice: o.options.Notice,
			Reasoning: reason.Options{Strict: o.options.Strict, Timeout: o.options.Timeout},
			Progress:  func(stage string, done, total int) { o.progress(stage)(done, total) },
		}, o.reasoner)
	})
	return o.learning.in
}

func proposer(kind Queue) (*Proposer, error) {
	if p := propose.Find(kind); p != nil {
		return p, nil
	}
	return nil, fmt.Errorf("%q is no kind of proposal", kind)
}

// Propose returns the proposals of a kind, most confident first. Unless they are ranked alternatives, those that add
// axioms are consistent with the ontology all together.
func (o *Ontology) Propose(ctx context.Context, kind Queue, options SuggestOptions) ([]Proposal, error) {
	p, err := proposer(kind)
	if err != nil {
		return nil, err
	}
	return o.input().Propose(ctx, p, options)
}

// ReadQuestions reads a list with the columns of a kind, in which one end of each row is "?".
func (o *Ontology) ReadQuestions(kind Queue, path string) ([]ProposalKey, error) {
	p, err := proposer(kind)
	if err != nil {
		return nil, err
	}
	return o.input().ReadQuestions(p, path)
}

// WriteAdditions writes the axioms that proposals add, each with its confidence, its reason and the mark of an
// unreviewed guess.
func (o *Ontology) WriteAdditions(w io.Writer, syntax Syntax, proposals []Proposal) error {
	return proposal.WriteAdditions(w, syntax, o.model, proposals, false)
}

// WriteRemovals writes the axioms that proposals remove, as they are stated, so that a tool can subtract them.
func (o *Ontology) WriteRemovals(w io.Writer, syntax Syntax, proposals []Proposal) error {
	return proposal.WriteRemovals(w, syntax, o.model, proposals)
}

// WriteUpdate writes a SPARQL Update that makes the whole change of each proposal, in the graph that was read.
func (o *Ontology) WriteUpdate(w io.Writer, proposals []Proposal) error {
	return proposal.WriteUpdate(w, o.model, proposals, false)
}

// SaveProposer writes what was learned for a kind of proposal, and learns it first if need be.
func (o *Ontology) SaveProposer(ctx context.Context, kind Queue, w io.Writer) error {
	p, err := proposer(kind)
	if err != nil {
		return err
	}
	return o.input().SaveModel(ctx, p, w)
}

// OpenProposer makes a file of [Ontology.SaveProposer] take the place of learning. It may come from other data.
func (o *Ontology) OpenProposer(ctx context.Context, kind Queue, path string) error {
	p, err := proposer(kind)
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := o.input().OpenModel(ctx, p, file); err != nil {
		return &InputError{File: path, Cause: err}
	}
	return nil
}
