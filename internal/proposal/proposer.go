package proposal

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// A Proposer describes one kind of proposal. The command line, explanations, the review page, the exports and
// evaluation know a kind by this alone.
type Proposer struct {
	Kind Kind
	// Flag chooses the kind on the command line, and Help says what it then lists. The default kind of a command has no flag.
	Flag, Help string
	// Noun names one proposal, such as "missing type", and Title all of them. Verb joins its subject and object.
	Noun, Title, Verb string
	// Terms are the subject and the object, with the property between them if there is one. A kind without terms
	// shows each proposal as one whole axiom.
	Terms []Term
	// Removes marks a kind whose axioms are stated and probably wrong.
	Removes bool
	// Takes lists the parts of a [Request] that the model heeds, besides the confidence and the subjects.
	Takes []Option
	// Mapping, unless nil, marks a kind whose objects are terms of a second ontology.
	Mapping *Mapping

	// Axiom returns what a row with some terms states, or nil if they do not go together.
	Axiom func(subject, property, object owl.Entity) owl.Axiom
	// Lacks, unless nil, returns what an ontology lacks for the kind to apply, or "".
	Lacks func(*Input) string
	Train func(context.Context, *Input) (Model, error)
	// Open, unless nil, reads a model that a [Saver] wrote.
	Open func(context.Context, *Input, io.Reader) (Model, error)

	// Damages are the ways in which the kind tests itself.
	Damages []Damage
	// Compare, unless nil, makes a test of a later version of the ontology. By default the answers are the axioms of
	// this kind that only one of the two states.
	Compare func(ctx context.Context, earlier, later *Input) (*Test, error)
}

// A Term is a column of a kind's rows, with the kinds of entity that it holds.
type Term struct {
	Column string
	Kinds  []owl.Kind
}

// Of returns a term.
func Of(column string, kinds ...owl.Kind) Term { return Term{column, kinds} }

// A Mapping tells how the matches of a kind are judged.
type Mapping struct {
	// Predicates are those that a curator can choose from. The first says that two terms mean the same.
	Predicates []owl.IRI
	// Equivalence returns the axiom that says so in the union of the two ontologies.
	Equivalence func(kind owl.Kind, a, b owl.IRI) owl.Axiom
}

// An Option is a part of a [Request] that only some kinds heed.
type Option uint8

// The options.
const (
	TopOption Option = iota
	ImpliedOption
	ClassesOption
	PropertiesOption
	QuestionsOption
)

// Heeds reports whether the kind takes an option.
func (p *Proposer) Heeds(option Option) bool { return slices.Contains(p.Takes, option) }

// Change returns the proposal of this kind about an axiom.
func (p *Proposer) Change(a owl.Axiom) Change {
	if p.Removes {
		return Removing(a)
	}
	return Adding(a)
}

// ErrNotApplicable is wrapped by the error for an ontology that has nothing to learn a kind from.
var ErrNotApplicable = errors.New("nothing to learn from")

// A Request says which proposals are wanted.
type Request struct {
	// MinConfidence is the least confidence to list.
	MinConfidence float64
	// Top, unless 0, bounds the proposals for each subject, or for each question. With a MinConfidence of 0 they are
	// alternatives, which need not be consistent with each other.
	Top int
	// Implied also lists what follows from other proposals.
	Implied bool
	// Classes and Properties, unless empty, name the only ones to list proposals about.
	Classes, Properties []string
	// Questions are proposals that lack a subject or an object. The alternatives for each are listed in their order.
	Questions []Key
	// Subject, unless nil, chooses among the subjects.
	Subject func(owl.IRI) bool
}

// Alternatives reports whether the proposals are ranked answers, of which most are wrong.
func (r Request) Alternatives() bool {
	return len(r.Questions) > 0 || r.Top > 0 && r.MinConfidence == 0
}

// A Model finds and scores the candidates of one kind in one ontology. Goroutines may share it.
type Model interface {
	// Score leaves out what the ontology proves or refutes. The request's Subject is never nil.
	Score(context.Context, Request) (*Scores, error)
}

// A Saver is a model that can be stored.
type Saver interface {
	Save(io.Writer) error
}

// A Candidate is a change with the calibrated probability that it is right.
type Candidate struct {
	Change
	Confidence float64
	// InsteadConfidence is the probability that both parts are right, where an axiom is replaced by another.
	InsteadConfidence float64
	// Question is the place of the one that it answers.
	Question int
	// Ref is the model's own, to find what it knows about the candidate.
	Ref int
}

// Scores are the candidates for one request. Of those with equal confidence, the earlier is listed first.
type Scores struct {
	Candidates []Candidate
	// Exceptions are stated assertions that the evidence names as going against a candidate. Admission leaves them out.
	Exceptions []owl.Axiom
	// Narrow, unless nil, returns those to list of the candidates that were admitted, such as the most specific.
	Narrow func(ctx context.Context, admitted []Candidate) ([]Candidate, error)
	// Explain returns the evidence for each of some candidates: enough for a reason of one line, or else all of it.
	Explain func(ctx context.Context, listed []Candidate, all bool) ([]Evidence, error)
}

// A Damage is a way in which real ontologies come to need a kind of proposal.
type Damage struct {
	// Name is one word. Description completes "With ...".
	Name, Description string
	// Apply damages a fraction of what it can.
	Apply func(ctx context.Context, in *Input, fraction float64) (*Test, error)
}

// A Test is an ontology with the proposals that it needs.
type Test struct {
	Input   *Input
	Answers []Change
	// Right, unless nil, tells further proposals that are right, though they need not be found.
	Right func(Change) bool
	// Implied says that the answers include those that follow from others.
	Implied bool
	// Subject, unless nil, chooses the subjects whose answers are known.
	Subject func(owl.IRI) bool
}

// Damaged returns the test of undoing a change.
func (in *Input) Damaged(damage Change) *Test {
	t := &Test{Input: in.With(in.Ontology.Apply(damage.Add, damage.Remove))}
	for _, a := range damage.Remove {
		t.Answers = append(t.Answers, Adding(a))
	}
	for _, a := range damage.Add {
		t.Answers = append(t.Answers, Removing(a))
	}
	return t
}
