package spark

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/types"
	"github.com/ontokern/ontokern/internal/table"
)

// scope fills the last column: what a row was checked against, and what its reason counts.
const scope = "neighbourhood"

func (j *job) proposer() *proposal.Proposer {
	if j.Suspects {
		return &types.Suspects
	}
	return &types.Proposer
}

func spell(individual owl.IRI) string { return "<" + string(individual) + ">" }

// input reads the schema and some statements as one ontology.
func (j *job) input(ctx context.Context, g *graph, settings proposal.Settings) (*proposal.Input, error) {
	g.sort()
	text, w := io.Pipe()
	go func(g graph) { w.CloseWithError(g.write(w)) }(*g)
	defer text.Close()
	*g = graph{} // frees it
	o, err := load.Reader(ctx, "graph.nt", io.MultiReader(strings.NewReader(j.Schema), text), load.Options{})
	if err != nil {
		return nil, err
	}
	return proposal.NewInput(o, settings, nil), nil
}

// train sets the job's model.
func (j *job) train(ctx context.Context, sample *graph, settings proposal.Settings) error {
	in, err := j.input(ctx, sample, settings)
	if err != nil {
		return err
	}
	var model bytes.Buffer
	err = in.SaveModel(ctx, j.proposer(), &model)
	j.Model = model.Bytes()
	return err
}

func columns(p *proposal.Proposer) []string {
	if p.Removes {
		return []string{"individual", "class", "confidence", "instead", "reason", "scope"}
	}
	return []string{"individual", "class", "confidence", "reason", "scope"}
}

// score writes the proposals about a bucket's own individuals.
func (t *task) score(ctx context.Context, b *bucket) error {
	in, err := t.input(ctx, b.graph, proposal.Settings{})
	p := t.proposer()
	if err != nil || in.Applies(p) != nil {
		return err
	}
	if err := in.OpenModel(ctx, p, bytes.NewReader(t.Model)); err != nil {
		return err
	}
	found, err := in.Propose(ctx, p, proposal.Request{
		MinConfidence: t.MinConfidence, Top: t.Top,
		Subject: func(u owl.IRI) bool { return t.Bounds.bucket(spell(u)) == b.number },
	})
	for _, row := range found {
		cells := []string{row.Subject.IRI, row.Object.IRI, string(table.AppendNumber(nil, row.Confidence))}
		if p.Removes {
			cells = append(cells, cmp.Or(row.Instead, &display.Entity{}).IRI)
		}
		reason := strings.Join(strings.Fields(strings.ReplaceAll(row.Reason, cellSeparator, " ")), " ")
		t.emit(proposalKind, 0, strings.Join(append(cells, table.Inert(reason), scope), cellSeparator))
	}
	return err
}
