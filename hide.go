package ontokern

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/evaluate"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

type (
	// HideOptions steer [Ontology.Hide].
	HideOptions = evaluate.Options
	// A HideReport tells how good the proposals of a kind are in one test.
	HideReport = evaluate.Report
	// A Recovery compares proposals with the answers.
	Recovery = evaluate.Recovery
)

// Hide damages the ontology in each way that a kind of proposal has, and measures how well the proposals undo that.
func (o *Ontology) Hide(ctx context.Context, kind Queue, options HideOptions) ([]*HideReport, error) {
	p, err := proposer(kind)
	if err != nil {
		return nil, err
	}
	return evaluate.Damaged(ctx, o.input(), p, options)
}

// TestOptions steer [Ontology.Test].
type TestOptions struct {
	// Answers is the path of a later version of the ontology, or of a list (.tsv, .csv or .txt) with the kind's columns.
	Answers string
	// Match is the second ontology, for matches. Their answers are any file of pairs.
	Match *Ontology
	// MinConfidence is the least confidence of the proposals that are counted.
	MinConfidence float64
}

// Test measures the proposals of a kind against answers that are known.
func (o *Ontology) Test(ctx context.Context, kind Queue, options TestOptions) (*HideReport, error) {
	p, err := proposer(kind)
	if err != nil {
		return nil, err
	}
	t, err := o.answers(ctx, p, options)
	if err != nil {
		return nil, err
	}
	return evaluate.Measure(ctx, p, t, options.MinConfidence)
}

func (o *Ontology) answers(ctx context.Context, p *Proposer, options TestOptions) (t *proposal.Test, err error) {
	t = &proposal.Test{Input: o.input().With(o.model)}
	name := strings.TrimSuffix(strings.ToLower(options.Answers), ".gz")
	switch {
	case p.Mapping != nil && options.Match != nil:
		t.Input.Other = options.Match.input()
		mappings, err := ReadMappings(ctx, options.Answers)
		if err != nil {
			return nil, err
		}
		known, err := between([]*Ontology{o, options.Match}).Known(mappings)
		for _, k := range known {
			if !k.Rejected {
				t.Answers = append(t.Answers, p.Change(p.Axiom(owl.Entity{IRI: k.A}, owl.Entity{}, owl.Entity{IRI: k.B})))
			}
		}
		return t, err
	case p.Mapping != nil:
		return nil, t.Input.Applies(p)
	case slices.Contains([]string{".tsv", ".csv", ".txt"}, filepath.Ext(name)):
		t.Answers, err = t.Input.ReadChanges(p, options.Answers)
		return t, err
	}
	reading := o.options
	reading.Store = Store{}
	later, err := Load(ctx, []string{options.Answers}, reading)
	if err != nil {
		return nil, err
	}
	return evaluate.Later(ctx, t.Input, later.input(), p)
}
