package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/ontokern/ontokern"
)

type api struct {
	review   *ontokern.Review
	metadata ontokern.MappingMetadata
}

func (a api) routes() map[string]endpoint {
	return map[string]endpoint{
		"GET /api/status":   inJSON(func(context.Context, request) (ontokern.Status, error) { return a.review.Status(), nil }),
		"GET /api/overview": inJSON(func(context.Context, request) (*ontokern.Overview, error) { return a.review.Overview() }),
		"GET /api/classes":  inJSON(a.classes),

		"GET /api/queues/{queue}":         inJSON(a.proposals),
		"GET /api/queues/{queue}/dossier": inJSON(a.dossier),
		"GET /api/queues/{queue}/quality": inJSON(a.quality),
		"POST /api/decisions":             inJSON(a.decide),
		"POST /api/learn":                 inJSON(a.learn),
		"GET /api/exports/{name}":         a.export,

		"GET /api/entity":   inJSON(a.entity),
		"GET /api/members":  inJSON(a.members),
		"GET /api/proof":    inJSON(a.proof),
		"GET /api/similar":  inJSON(a.similar),
		"GET /api/search":   inJSON(a.search),
		"GET /api/complete": inJSON(a.complete),
		"GET /api/query":    inJSON(a.query),
		"GET /api/map":      inJSON(func(_ context.Context, r request) ([]ontokern.Place, error) { return a.review.Map(r.kind()) }),
	}
}

func (a api) classes(_ context.Context, r request) (part ontokern.Part[ontokern.ClassNode], err error) {
	rows, err := r.rows()
	if err != nil {
		return part, err
	}
	return a.review.Subclasses(r.query.Get("parent"), rows)
}

func (a api) proposals(_ context.Context, r request) (_ *ontokern.QueuePart, err error) {
	filter := ontokern.QueueFilter{Class: r.query.Get("class"), Text: r.query.Get("text")}
	if verdict := r.query.Get("verdict"); verdict == "stale" {
		filter.Stale = true
	} else {
		filter.Verdict = ontokern.Verdict(verdict)
	}
	filter.MinConfidence, err = strconv.ParseFloat(cmp.Or(r.query.Get("min"), "0"), 64)
	if err != nil || !(filter.MinConfidence >= 0 && filter.MinConfidence <= 1) {
		return nil, errors.New("min must be a number from 0 to 1")
	}
	if filter.Range, err = r.rows(); err != nil {
		return nil, err
	}
	return a.review.Proposals(ontokern.Queue(r.PathValue("queue")), filter)
}

func (a api) dossier(ctx context.Context, r request) (*ontokern.Dossier, error) {
	return a.review.Dossier(ctx, ontokern.ProposalKey{
		Queue: ontokern.Queue(r.PathValue("queue")), Subject: r.query.Get("subject"), Object: r.query.Get("object"),
	})
}

func (a api) quality(_ context.Context, r request) (*ontokern.HideReport, error) {
	return a.review.Quality(ontokern.Queue(r.PathValue("queue")))
}

func (a api) decide(ctx context.Context, r request) (*ontokern.Outcome, error) {
	choice, err := r.choice()
	if err != nil {
		return nil, err
	}
	outcome, err := a.review.Decide(ctx, choice)
	if errors.Is(err, ontokern.ErrNotReady) { // 202 would read as a promise to save
		err = refusal{http.StatusServiceUnavailable, err}
	}
	return outcome, err
}

func (a api) learn(context.Context, request) (ontokern.Status, error) {
	a.review.Learn()
	return a.review.Status(), nil
}

func (a api) entity(_ context.Context, r request) (*ontokern.EntityPage, error) {
	return a.review.Page(r.kind(), r.query.Get("iri"))
}

func (a api) members(_ context.Context, r request) (part ontokern.Part[ontokern.Entity], err error) {
	rows, err := r.rows()
	if err != nil {
		return part, err
	}
	return a.review.Members(r.query.Get("iri"), rows)
}

func (a api) proof(ctx context.Context, r request) (*ontokern.Explanation, error) {
	return a.review.Proof(ctx, r.kind(), r.query.Get("iri"), r.query.Get("q"))
}

func (a api) similar(ctx context.Context, r request) ([]ontokern.Lookalike, error) {
	return a.review.Similar(ctx, r.kind(), r.query.Get("iri"))
}

func (a api) search(_ context.Context, r request) ([]ontokern.Hit, error) {
	limit, err := r.count("limit", 12, 1, 100)
	if err != nil {
		return nil, err
	}
	return a.review.Search(r.query.Get("q"), limit), nil
}

func (a api) complete(_ context.Context, r request) (c ontokern.Completions, err error) {
	limit, err := r.count("limit", 12, 1, 100)
	if err != nil {
		return c, err
	}
	return a.review.Complete(r.query.Get("q"), limit), nil
}

func (a api) query(ctx context.Context, r request) (part ontokern.Part[ontokern.QueryRow], err error) {
	answer, knownAnswer := map[string]ontokern.Answer{"": ontokern.Yes, "yes": ontokern.Yes, "no": ontokern.No, "undecided": ontokern.Undecided}[r.query.Get("answer")]
	suggested, knownBasis := map[string]bool{"": false, "proved": false, "suggested": true}[r.query.Get("basis")]
	if !knownAnswer || !knownBasis {
		return part, errors.New("answer must be yes, no or undecided, and basis proved or suggested")
	}
	rows, err := r.rows()
	if err != nil {
		return part, err
	}
	return a.review.Query(ctx, ontokern.ReviewQuery{Expression: r.query.Get("q"), Suggested: suggested, Answer: answer, Range: rows})
}

var syntaxes = map[string]ontokern.Syntax{".ttl": ontokern.Turtle, ".owl": ontokern.RDFXML, ".ofn": ontokern.Functional, ".robot.tsv": ontokern.ROBOT}

// exports returns the writer of each file by its name.
func (a api) exports() map[string]func(io.Writer) error {
	files := map[string]func(io.Writer) error{}
	matches := func(write func(*ontokern.Alignment, io.Writer) error) func(io.Writer) error {
		return func(w io.Writer) error {
			alignment, err := a.review.Alignment()
			if err != nil {
				return err
			}
			return write(alignment, w)
		}
	}
	files["parents.obo"] = func(w io.Writer) error { return a.review.WriteParents(w, ontokern.OBO) }
	files["matches.rdf"] = matches((*ontokern.Alignment).WriteAlignment)
	files["matches.sssom.tsv"] = matches(func(m *ontokern.Alignment, w io.Writer) error { return m.WriteSSSOM(w, a.metadata) })
	for extension, syntax := range syntaxes {
		files["additions"+extension] = func(w io.Writer) error { return a.review.WriteAdditions(w, syntax) }
		files["removals"+extension] = func(w io.Writer) error { return a.review.WriteRemovals(w, syntax) }
		files["matches"+extension] = matches(func(m *ontokern.Alignment, w io.Writer) error { return m.WriteAxioms(w, syntax) })
	}
	return files
}

func (a api) export(_ context.Context, r request) error {
	name, files := r.PathValue("name"), a.exports()
	if files[name] == nil {
		return fmt.Errorf("the export %q is %w; there are %s", name, ontokern.ErrNotFound, slices.Sorted(maps.Keys(files)))
	}
	var content bytes.Buffer
	if err := files[name](&content); errors.Is(err, ontokern.ErrNotReady) { // a download would save the body of a 202
		return refusal{http.StatusServiceUnavailable, err}
	} else if err != nil {
		return err
	}
	r.writer.Header().Set("Content-Type", "text/plain; charset=utf-8")
	r.writer.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	_, _ = content.WriteTo(r.writer)
	return nil
}
