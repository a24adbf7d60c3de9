package ontokern

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/review"
)

type (
	// A Review is a curator's work on the proposals for an ontology: it lists them, takes decisions, learns from
	// those, and writes what was accepted. Goroutines may share it.
	Review = review.Review
	// A QueueFilter chooses the proposals that a review lists.
	QueueFilter = review.Filter
	// A Choice gives some proposals one verdict.
	Choice = review.Choice
	// A Verdict is what a curator says of a proposal.
	Verdict = decision.Verdict
)

// The verdicts.
const (
	Accepted = decision.Accepted
	Rejected = decision.Rejected
	Open     = decision.Open // none, or taken back
)

// Errors of a [Review].
var (
	ErrNotReady = review.ErrNotReady   // the answer is still being worked out
	ErrNotFound = review.ErrNotFound   // there is no such queue or proposal
	ErrNotSaved = decision.ErrNotSaved // the decisions could not be written, so none of them counts
)

// ReviewOptions set up a [Review].
type ReviewOptions struct {
	// Decisions is the path of the decisions file, which is started if there is none. Further files are only read.
	Decisions string
	Further   []string
	// MinConfidence is the least confidence of the proposals in the queues.
	MinConfidence float64
	// Match, unless nil, is the ontology whose correspondences are reviewed too.
	Match *Ontology
	// Cache, unless empty, is a folder that keeps models, so that the same input is not learned from at each start.
	Cache string
}

// Review opens the decisions file, and starts reasoning and learning in the background. They go on until ctx ends.
func (o *Ontology) Review(ctx context.Context, options ReviewOptions) (*Review, error) {
	in := o.input().With(o.model)
	if options.Match != nil {
		in.Other = options.Match.input()
	}
	settings := o.options
	settings.Notice, settings.Progress, settings.Store = nil, nil, Store{}
	fingerprint := fmt.Sprintf("%+v", settings)
	program, _ := os.Executable()
	for _, path := range append(o.Files(), program) {
		info, err := os.Stat(path)
		if err != nil { // nothing tells whether a stream or a download has changed
			options.Cache = ""
			break
		}
		fingerprint += fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
	}
	return review.New(ctx, in, review.Options{
		Decisions: options.Decisions, Further: options.Further, MinConfidence: options.MinConfidence, Cache: options.Cache, Fingerprint: fingerprint,
		Files: o.files(),
	})
}

// DecisionsPath returns where the decisions about an ontology file are kept by default.
func DecisionsPath(file string) string { return decision.Path(file) }

// FindDecisions returns the default decisions files that exist for some ontology files, packed or unpacked.
func FindDecisions(files []string) []string { return decision.Find(files) }

func (o *Ontology) readDecisions(paths []string) ([]decision.Decision, error) {
	history, err := review.Read(paths)
	if err == nil && len(paths) > 0 {
		o.noticef("read %s from %s", display.Plural(len(decision.Current(history)), "decision"), strings.Join(paths, " and "))
	}
	return history, err
}

// WithDecisions returns the ontology whose guesses heed the decisions in some files. What was accepted or rejected
// becomes an example and is not proposed again. Proofs still come from the ontology's files alone. A decision that
// contradicts the ontology, or is about a term that it lacks, has no effect and is counted in a notice.
func (o *Ontology) WithDecisions(ctx context.Context, paths ...string) (*Ontology, error) {
	history, err := o.readDecisions(paths)
	if err != nil {
		return nil, err
	}
	next := &Ontology{model: o.model, reduced: o.reduced, options: o.options, ignored: o.ignored}
	if !o.options.Strict { // the notices about the files; decisions may have mended what Strict refuses
		if _, err := next.reasoner(ctx); err != nil {
			return nil, err
		}
	}
	checked, err := (&review.Checker{Given: next.input()}).Check(ctx, history)
	if err != nil {
		return nil, err
	}
	if _, stale := checked.Counts(); stale > 0 {
		o.noticef("not used: %s in conflict with the ontology as it is now; the review page shows why", display.Plural(stale, "decision"))
	}
	next.learning.in = checked.Input()
	return next, nil
}

// ReadMatchDecisions returns the matches between some ontologies that a [Review] has accepted or rejected,
// for [MatchOptions.Known].
func ReadMatchDecisions(ontologies []*Ontology, paths ...string) (known []Mapping, err error) {
	history, err := review.Read(paths)
	if err != nil || len(ontologies) == 0 {
		return nil, err
	}
	b := between(ontologies)
	for _, d := range decision.Current(history) {
		if _, _, _, ok := b.Homes(owl.IRI(d.Subject.IRI), owl.IRI(d.Object.IRI)); ok && d.Queue == MatchQueue {
			known = append(known, Mapping{Source: Name{Text: d.Subject.IRI}, Target: Name{Text: d.Object.IRI}, Predicate: Predicate(d.Predicate), Standing: Standing(d.Verdict)})
		}
	}
	ontologies[0].noticef("read %s about these ontologies from %s", display.Plural(len(known), "decision"), strings.Join(paths, " and "))
	return known, nil
}
