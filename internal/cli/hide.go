package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

// measureFlags are those of evaluate for measuring a kind of proposal.
type measureFlags struct {
	choice            kindChoice
	hide              ontokern.HideOptions
	coarse, suspects  bool
	test, match, plot string
}

func (m *measureFlags) declare(f flagSet) {
	f.Float64Var(&m.hide.Fraction, "hide", 0, "measure proposals, by damaging this `FRACTION` of the ontology")
	f.inputVar(&m.test, "test", "measure proposals against the answers in `FILE`: a list, or a later version of the ontology")
	m.choice.declare(f, "measure %s", ontokern.Kinds())
	f.BoolVar(&m.suspects, "suspects", false, "measure suspect in place of suggest")
	f.inputVar(&m.match, "match", "with --matches and --test: the second ontology `FILE`")
	f.StringVar(&m.hide.Damage, "damage", "", "with --hide: measure only the damage with this `NAME`")
	f.BoolVar(&m.coarse, "coarse", false, "the same as --damage coarse")
	minConfidenceVar(f, &m.hide.MinConfidence)
	f.StringVar(&m.plot, "plot", "", "draw precision against confidence, for the first damage, into an SVG `FILE`")
}

// names returns the flags that need --hide or --test.
func (m *measureFlags) names() []string {
	return slices.AppendSeq([]string{"suspects", "match", "damage", "coarse", "min-confidence", "plot"}, maps.Keys(m.choice))
}

func (m *measureFlags) run(ctx context.Context, r *run) error {
	if m.plot != "" && !strings.EqualFold(filepath.Ext(m.plot), ".svg") {
		return fmt.Errorf("%s: the plot is SVG, so name it with .svg", m.plot)
	}
	picture, err := r.create(m.plot)
	if err != nil {
		return err
	}
	reports, err := m.measure(ctx, r)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(picture, reliabilityPlot(reports[0].Bands)); err != nil {
		return err
	}
	if r.format == formatJSON {
		return r.json(struct {
			*ontokern.HideReport
			Damages []*ontokern.HideReport `json:"damages"`
		}{reports[0], reports})
	}
	writeReports(r, reports)
	return nil
}

func (m *measureFlags) measure(ctx context.Context, r *run) ([]*ontokern.HideReport, error) {
	p, err := m.choice.chosen(slices.DeleteFunc(slices.Clone(ontokern.Kinds()), func(p *ontokern.Proposer) bool { return p.Removes != m.suspects }))
	if err != nil {
		return nil, err
	} else if m.test != "" && slices.ContainsFunc([]string{"hide", "damage", "coarse"}, r.flags.Changed) {
		return nil, errors.New("--test damages nothing, so it does not go with --hide, --damage or --coarse")
	} else if m.coarse && m.hide.Damage != "" && m.hide.Damage != "coarse" {
		return nil, errors.New("--coarse is short for --damage coarse, and one run takes one --damage")
	} else if (m.match != "") != (m.test != "" && p.Mapping != nil) {
		return nil, errors.New("--matches with --test needs --match FILE, and nothing else takes it")
	}
	o, err := r.load(ctx)
	if err != nil {
		return nil, err
	}
	if m.coarse {
		m.hide.Damage = "coarse"
	}
	if m.test == "" {
		return o.Hide(ctx, p.Kind, m.hide)
	}
	options := ontokern.TestOptions{Answers: m.test, MinConfidence: m.hide.MinConfidence}
	if m.match != "" {
		if options.Match, err = r.loadFiles(ctx, m.match); err != nil {
			return nil, err
		}
	}
	report, err := o.Test(ctx, p.Kind, options)
	return []*ontokern.HideReport{report}, err
}

// writeReports lists the overall figures of each damage first, and then the finer ones.
func writeReports(r *run, reports []*ontokern.HideReport) {
	rows := r.table("class", "suggested", "right", "lost", "precision", "recall", "f1", "confidence", "mrr", "hits@1", "hits@5", "hits@10", "damage")
	row := func(report *ontokern.HideReport, scope table.Cell, x ontokern.Recovery, ranks ...float64) {
		cells := []table.Cell{scope, table.Int(x.Suggested), table.Int(x.Right), table.Int(x.Lost)}
		for _, share := range []*float64{x.Precision, x.Recall, x.F1, x.Confidence} {
			cells = append(cells, table.Number(*cmp.Or(share, new(math.NaN()))))
		}
		if ranks == nil {
			ranks = slices.Repeat([]float64{math.NaN()}, 1+len(report.Hits))
		}
		_ = rows.Row(append(appendNumbers(cells, ranks), table.Text(report.Damage))...)
	}
	for _, report := range reports {
		row(report, summaryCell("all"), report.Recovery, append([]float64{report.MRR}, report.Hits[:]...)...)
	}
	for _, report := range reports {
		for _, f := range report.Firsts {
			row(report, summaryCell(fmt.Sprintf("first %d", f.First)), f.Recovery)
		}
		for _, band := range report.Bands {
			row(report, summaryCell(fmt.Sprintf("confidence %.1f to %.1f", band.From, band.To)), band.Recovery)
		}
	}
	for _, report := range reports {
		for _, c := range report.Classes {
			row(report, entityCell(c.Class), c.Recovery)
		}
	}
}
