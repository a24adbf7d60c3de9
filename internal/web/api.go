package web

import (
	"context"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/browse"
	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/review"
)

// The parameters that several calls share. The library that reads them sees only exported types.
type (
	// Rows chooses a part of a list.
	Rows struct {
		Offset int `query:"offset" minimum:"0" maximum:"2147483647"`
		Limit  int `query:"limit" minimum:"1" maximum:"10000" default:"100"`
	}
	// Side chooses an ontology.
	Side struct {
		Side string `query:"side" enum:"first,second" default:"first" doc:"second is the other ontology of a mapping"`
	}
	// Term names an entity.
	Term struct {
		Side
		Kind display.EntityKind `query:"kind" doc:"class, individual or property"`
		IRI  string             `query:"iri"`
	}
	// Queue names a queue.
	Queue struct {
		Queue proposal.Kind `path:"queue"`
	}
	// Key names a proposal.
	Key struct {
		Queue
		Subject  string `query:"subject"`
		Property string `query:"property"`
		Object   string `query:"object"`
	}
	// Text is what was typed so far.
	Text struct {
		Q     string `query:"q"`
		Limit int    `query:"limit" minimum:"1" maximum:"100" default:"12"`
	}
)

func (r Rows) within() display.Range { return display.Range{Offset: r.Offset, Limit: r.Limit} }

func (k Key) key() proposal.Key {
	return proposal.Key{Queue: k.Queue.Queue, Subject: k.Subject, Property: k.Property, Object: k.Object}
}

// A Status is that of the review, with the titles of its ontologies.
type Status struct {
	review.Status
	Title  string `json:"title"`
	Second string `json:"second,omitempty"`
}

type listInput struct {
	Key
	Rows
	Verdict review.List  `query:"verdict" doc:"open (the default), accepted, rejected, stale or left"`
	Class   string       `query:"class" doc:"keeps the rows whose class is this one or below it, or whose property is this one"`
	Branch  string       `query:"branch" doc:"keeps the rows with a term that is in this class or below it"`
	Min     float64      `query:"min" doc:"the least confidence"`
	Text    string       `query:"text" doc:"words of a name or id"`
	Order   review.Order `query:"order" doc:"most, least or name"`
	Round   int          `query:"round" doc:"with since, keeps to the list of an earlier answer"`
	Since   int          `query:"since" default:"-1"`
}

func (s Server) status() Status {
	status := Status{Status: s.Review.Status(), Title: s.browser.Title()}
	if s.browser.Second != nil {
		status.Second = s.browser.Second.Title()
	}
	return status
}

func (s Server) queueCalls(api huma.API) {
	handle(api, "GET status", "The queues with their counts, and the work that is running", func(context.Context, *struct{}) (Status, error) {
		return s.status(), nil
	})
	handle(api, "GET queues/{queue}", "Rows of a queue; subject and object ask for the place of one", func(_ context.Context, in *listInput) (*review.Page, error) {
		f := review.Filter{Verdict: in.Verdict, Class: in.Class, Branch: in.Branch, MinConfidence: in.Min, Text: in.Text, Order: in.Order, Round: in.Round, Range: in.within()}
		if proposal.CheckConfidence(in.Min) != nil {
			return nil, refusal(http.StatusBadRequest, "min must be a number from 0 to 1")
		} else if in.Since >= 0 {
			f.Since = &in.Since
		}
		if in.Subject != "" {
			f.At = new(in.key())
		}
		return s.Review.Proposals(in.Queue.Queue, f)
	})
	handle(api, "GET queues/{queue}/dossier", "The evidence about a proposal", func(ctx context.Context, in *Key) (*browse.Dossier, error) {
		return s.browser.Dossier(ctx, in.key())
	})
	handle(api, "GET queues/{queue}/quality", "How well the queue's kind undoes damage to this ontology", func(_ context.Context, in *Queue) (*browse.Quality, error) {
		return s.browser.Quality(in.Queue)
	})
	handle(api, "POST decisions", "Decide on proposals, or restore earlier decisions", func(ctx context.Context, in *struct{ Body review.Choice }) (*review.Outcome, error) {
		if len(in.Body.Proposals) > maxRows {
			return nil, refusal(http.StatusRequestEntityTooLarge, "send at most %d proposals", maxRows)
		}
		outcome, err := s.Review.Decide(ctx, in.Body)
		return outcome, atOnce(err)
	})
	handle(api, "POST place", "Guess the place of a term that the ontology lacks", func(ctx context.Context, in *struct{ Body ontokern.TermRequest }) (*review.Placement, error) {
		placement, err := s.Review.Place(ctx, in.Body)
		return placement, atOnce(err)
	})
	handle(api, "POST learn", "Start a round of learning", func(_ context.Context, in *struct {
		Queues []proposal.Kind `query:"queue" doc:"by default all"`
	}) (Status, error) {
		s.Review.Learn(in.Queues...)
		return s.status(), nil
	})
}

// sided adds a call that can be about either ontology.
func sided[In interface{ second() bool }, Out any](s Server, api huma.API, call, summary string, respond func(context.Context, *browse.Browser, *In) (Out, error)) {
	handle(api, call, summary, func(ctx context.Context, in *In) (out Out, err error) {
		if !(*in).second() {
			return respond(ctx, s.browser, in)
		} else if s.browser.Second == nil {
			return out, fmt.Errorf("a second ontology is %w", ontokern.ErrNotFound)
		}
		return respond(ctx, s.browser.Second, in)
	})
}

func (s Side) second() bool { return s.Side == "second" }

type (
	rowsInput struct {
		Side
		Rows
	}
	classesInput struct {
		Side
		Rows
		Parent string `query:"parent" doc:"by default the top classes are listed"`
	}
	membersInput struct {
		Side
		Rows
		IRI string `query:"iri"`
	}
	proofInput struct {
		Term
		Q string `query:"q" doc:"a class expression"`
	}
	searchInput struct {
		Side
		Text
		Kinds []display.EntityKind `query:"kind" doc:"by default class and individual"`
	}
	queryInput struct {
		Rows
		Q      string `query:"q" doc:"a class expression"`
		Basis  string `query:"basis" enum:"proved,suggested" default:"proved"`
		Answer string `query:"answer" enum:"yes,no,undecided" default:"yes"`
	}
)

func (s Server) ontologyCalls(api huma.API) {
	type browser = *browse.Browser
	sided(s, api, "GET overview", "Files, counts, clashes and empty classes", func(_ context.Context, b browser, _ *Side) (*browse.Overview, error) {
		return b.Overview()
	})
	sided(s, api, "GET clashes", "The contradictions", func(_ context.Context, b browser, in *rowsInput) (display.Part[browse.Clash], error) {
		return b.Clashes(in.within())
	})
	sided(s, api, "GET classes", "The direct subclasses of a class", func(_ context.Context, b browser, in *classesInput) (display.Part[browse.ClassNode], error) {
		return b.Subclasses(in.Parent, in.within())
	})
	sided(s, api, "GET unmatched", "The terms without an open or accepted match", func(_ context.Context, b browser, in *rowsInput) (display.Part[browse.Hit], error) {
		return b.Unmatched(in.within())
	})
	sided(s, api, "GET entity", "What is stated, proved and proposed about an entity", func(ctx context.Context, b browser, in *Term) (*browse.EntityPage, error) {
		return b.Page(ctx, in.Kind, in.IRI)
	})
	sided(s, api, "GET members", "The proved members of a class", func(_ context.Context, b browser, in *membersInput) (display.Part[display.Entity], error) {
		return b.Members(in.IRI, in.within())
	})
	sided(s, api, "GET proof", "Why an entity is in a class expression, or is not", func(ctx context.Context, b browser, in *proofInput) (check.Explanation, error) {
		return b.Proof(ctx, in.Kind, in.IRI, in.Q)
	})
	sided(s, api, "GET similar", "What is most like an entity", func(ctx context.Context, b browser, in *Term) ([]browse.Lookalike, error) {
		return b.Similar(ctx, in.Kind, in.IRI)
	})
	sided(s, api, "GET search", "Entities by label, synonym or id", func(_ context.Context, b browser, in *searchInput) ([]browse.Hit, error) {
		return b.Search(in.Q, in.Limit, in.Kinds...), nil
	})
	sided(s, api, "GET map", "Classes or individuals in the plane", func(_ context.Context, b browser, in *Term) ([]browse.Place, error) {
		return b.Map(in.Kind)
	})
	handle(api, "GET complete", "The ways to go on with a class expression", func(_ context.Context, in *Text) (browse.Completions, error) {
		return s.browser.Complete(in.Q, in.Limit), nil
	})
	handle(api, "GET query", "The individuals with one answer for a class expression", func(ctx context.Context, in *queryInput) (display.Part[browse.QueryRow], error) {
		answer := map[string]ontokern.Answer{"yes": ontokern.Yes, "no": ontokern.No, "undecided": ontokern.Undecided}[in.Answer]
		return s.browser.Query(ctx, browse.Query{Expression: in.Q, Suggested: in.Basis == "suggested", Answer: answer, Range: in.within()})
	})
}
