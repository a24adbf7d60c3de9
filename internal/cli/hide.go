package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func runHide(ctx context.Context, r *run, options ontokern.HideOptions, plot string) (err error) {
	picture := io.Discard
	if plot != "" {
		if !strings.EqualFold(filepath.Ext(plot), ".svg") {
			return fmt.Errorf("%s: the plot is SVG, so name it with .svg", plot)
		}
		if picture, err = r.create(plot); err != nil {
			return err
		}
	}
	o, err := r.load(ctx)
	if err != nil {
		return err
	}
	report, err := o.Hide(ctx, options)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(picture, reliabilityPlot(report.Bands)); err != nil {
		return err
	}
	if r.format == formatJSON {
		return r.json(report)
	}
	rows := r.table("class", "suggested", "right", "lost", "precision", "recall", "f1", "confidence")
	row := func(scope table.Cell, x ontokern.Recovery) {
		cells := []table.Cell{scope, table.Int(x.Suggested), table.Int(x.Right), table.Int(x.Lost)}
		for _, share := range []*float64{x.Precision, x.Recall, x.F1, x.Confidence} {
			if share == nil {
				share = new(math.NaN())
			}
			cells = append(cells, table.Number(*share))
		}
		_ = rows.Row(cells...)
	}
	row(summaryCell("all"), report.Recovery)
	for _, f := range report.Firsts {
		row(summaryCell(fmt.Sprintf("first %d", f.First)), f.Recovery)
	}
	for _, band := range report.Bands {
		row(summaryCell(fmt.Sprintf("confidence %.1f to %.1f", band.From, band.To)), band.Recovery)
	}
	for _, c := range report.Classes {
		row(entityCell(c.Class), c.Recovery)
	}
	return nil
}

// reliabilityPlot draws each band's precision against its mean confidence. Honest confidences lie on the diagonal.
func reliabilityPlot(bands []ontokern.BandRecovery) string {
	const left, top, side = 60.0, 30.0, 400.0
	x := func(share float64) float64 { return left + share*side }
	y := func(share float64) float64 { return top + (1-share)*side }
	var svg strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" width="500" height="490" font-family="sans-serif" font-size="13" text-anchor="middle">`)
	add(`<title>Reliability of suggestions</title><rect width="100%%" height="100%%" fill="white"/>`)
	for step := range 6 {
		at := float64(step) / 5
		add(`<path d="M%.0f %.0fv%.0f M%.0f %.0fh%.0f" stroke="#ddd"/>`, x(at), top, side, left, y(at), side)
		add(`<text x="%.0f" y="%.0f">%.1f</text><text x="%.0f" y="%.0f">%.1f</text>`, x(at), y(0)+18, at, left-18, y(at)+4, at)
	}
	add(`<path d="M%.0f %.0fL%.0f %.0f" stroke="#777" stroke-dasharray="5 4"/>`, x(0), y(0), x(1), y(1))
	add(`<text x="%.0f" y="%.0f">confidence (each point shows its number of suggestions)</text>`, x(0.5), y(0)+42)
	add(`<text transform="translate(18 %.0f) rotate(-90)">share that is right</text>`, y(0.5))
	for _, b := range bands {
		cx, cy := x(*b.Confidence), y(*b.Precision)
		add(`<circle cx="%.1f" cy="%.1f" r="5" fill="#1f5fa8"/><text x="%.1f" y="%.1f">%d</text>`, cx, cy, cx, cy-10, b.Suggested)
	}
	add(`</svg>`)
	return svg.String()
}
