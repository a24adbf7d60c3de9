package cli

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/evaluate"
	"github.com/ontokern/ontokern/internal/table"
)

// The map's measures, in pixels.
const (
	mapSize     = 900
	mapMargin   = 40
	legendWidth = 320
	letterWidth = 6
	lineHeight  = 12
)

const (
	maxNamedPoints = 300
	otherColour    = "#c8c8c8"
)

var groupColours = []string{
	"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#7b3294", "#8c6d31", "#b5bd00", "#202020", "#a50f15", "#00c2c2",
}

// writeMap draws the points as SVG. The largest groups get a colour, and a point shows its name under the pointer.
func writeMap(w io.Writer, points []ontokern.Point) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="11">`+"\n", mapSize+legendWidth, mapSize)
	fmt.Fprintln(out, `<rect width="100%" height="100%" fill="white"/>`)
	points = fitted(points)
	colours := writeLegend(out, points)
	radius := min(5, max(1.5, 120/math.Sqrt(float64(len(points)))))
	for _, coloured := range []bool{false, true} { // grey points lie underneath
		for _, p := range points {
			if colour, ok := colours[p.Group]; ok == coloured {
				title := strings.Join(slices.DeleteFunc([]string{p.Label, p.ID, p.Group}, func(s string) bool { return s == "" }), " · ")
				fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s" fill-opacity="0.8"><title>%s</title></circle>`+"\n",
					p.X, p.Y, radius, cmp.Or(colour, otherColour), xmlText(title))
			}
		}
	}
	if len(points) <= maxNamedPoints {
		writeNames(out, points, radius)
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

// fitted scales the points into the square of the map.
func fitted(points []ontokern.Point) []ontokern.Point {
	left, top, extent := math.Inf(1), math.Inf(1), 1e-9
	for _, p := range points {
		left, top = min(left, p.X), min(top, p.Y)
	}
	for _, p := range points {
		extent = max(extent, p.X-left, p.Y-top)
	}
	points, scale := slices.Clone(points), (mapSize-3*mapMargin)/extent
	for i, p := range points {
		points[i].X, points[i].Y = mapMargin+scale*(p.X-left), mapMargin+scale*(p.Y-top)
	}
	return points
}

func writeLegend(out io.Writer, points []ontokern.Point) (colours map[string]string) {
	sizes, others := map[string]int{}, len(points)
	for _, p := range points {
		sizes[p.Group]++
	}
	delete(sizes, "")
	groups := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) })
	colours = map[string]string{}
	entry := func(colour, name string, size int) {
		y := mapMargin + 2*lineHeight*len(colours)
		fmt.Fprintf(out, `<rect x="%d" y="%d" width="12" height="12" fill="%s"/><text x="%d" y="%d" font-size="13">%s (%d)</text>`+"\n",
			mapSize, y, colour, mapSize+20, y+11, xmlText(fmt.Sprintf("%.36s", name)), size)
	}
	for i, group := range groups[:min(len(groups), len(groupColours))] {
		entry(groupColours[i], group, sizes[group])
		colours[group], others = groupColours[i], others-sizes[group]
	}
	if others > 0 {
		entry(otherColour, "others", others)
	}
	return colours
}

// writeNames writes each name that covers no earlier one.
func writeNames(out io.Writer, points []ontokern.Point, radius float64) {
	type box struct{ left, right, y float64 }
	var taken []box
	for _, p := range points {
		name := fmt.Sprintf("%.30s", cmp.Or(p.Label, table.LocalName(p.ID)))
		b := box{p.X + radius + 1, p.X + radius + 1 + letterWidth*float64(len([]rune(name))), p.Y + 4}
		if !slices.ContainsFunc(taken, func(t box) bool { return t.left < b.right && b.left < t.right && math.Abs(t.y-b.y) < lineHeight }) {
			taken = append(taken, b)
			fmt.Fprintf(out, `<text x="%.1f" y="%.1f">%s</text>`+"\n", b.left, b.y, xmlText(name))
		}
	}
}

func xmlText(s string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(s)) // a Builder cannot fail
	return escaped.String()
}

// reliabilityPlot draws each band's precision against its mean confidence. Honest confidences lie on the diagonal.
func reliabilityPlot(bands []evaluate.BandRecovery) string {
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
