package linkage

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/text"
)

// A level says how well two values agree.
type level uint8

const (
	equal   level = iota
	near          // a typing error apart, or of one size
	similar       // mostly the same
	partial
	numbered // alike but for a number, as two parts of a series are
	different
	levels
)

// An outcome is how two records agree in one field, by the values that agree best.
type outcome struct {
	field, a, b int32
	level       level
}

// compare appends an outcome for each field that both records have.
func (t *table) compare(a, b record, outcomes []outcome) []outcome {
	t.eachColumn(a, func(own []cell) {
		field := t.columns[own[0].column].field
		if field == noField {
			return
		}
		t.eachColumn(b, func(theirs []cell) {
			if t.columns[theirs[0].column].field == field {
				outcomes = append(outcomes, t.compareRuns(field, own, theirs))
			}
		})
	})
	return outcomes
}

func (t *table) compareRuns(field int32, own, theirs []cell) outcome {
	best, shared, kind := outcome{field, own[0].value, theirs[0].value, different}, 0, t.columns[field].kind
	for _, x := range own {
		if slices.ContainsFunc(theirs, func(y cell) bool { return y.value == x.value }) {
			if shared++; shared == 1 || t.holders(x.value) < t.holders(best.a) {
				best = outcome{field, x.value, x.value, equal}
			}
		}
	}
	if shared > 0 && kind != nameColumn && 2*shared < max(len(own), len(theirs)) {
		best.level = partial
	}
	const compared = 4 // of each record, for texts that are not equal
	for _, x := range own[:min(len(own), compared)] {
		for _, y := range theirs[:min(len(theirs), compared)] {
			if shared > 0 || kind >= typeColumn {
				return best
			} else if l := levelOf(t.values[x.value].words, t.values[y.value].words); l < best.level {
				best = outcome{field, x.value, y.value, l}
			}
		}
	}
	return best
}

// shortText is the length up to which texts are compared letter by letter. In longer ones the words may move.
const shortText = 20

// The least likeness of two texts at each level, and the share by which two near measures may differ. The fit weighs
// each level, so these only need to keep unlike cases apart.
const leastPartial, leastSimilar, leastNear, nearMeasure = 0.3, 0.55, 0.85, 0.01

// levelOf compares two texts that are not equal.
func levelOf(a, b string) level {
	if a == "" || b == "" {
		return different
	} else if strings.Contains(a, ".") || strings.Contains(b, ".") { // only a measure keeps its point
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		if errX == nil && errY == nil && math.Abs(x-y) <= nearMeasure*math.Abs(x) {
			return near
		}
		return different
	}
	var likeness float64
	if longest := max(len(a), len(b)); longest <= shortText {
		const shortestMistyped = 5
		edits := levenshtein.ComputeDistance(a, b)
		if likeness = 1 - float64(edits)/float64(longest); edits == 1 && longest >= shortestMistyped {
			likeness = 1
		}
		likeness = max(likeness*likeness, trigramLikeness(a, b))
	} else {
		likeness = trigramLikeness(a, b)
	}
	switch {
	case likeness < leastPartial:
		return different
	case likeness >= leastSimilar && differInNumber(a, b):
		return numbered
	case likeness >= leastNear:
		return near
	case likeness >= leastSimilar:
		return similar
	}
	return partial
}

// differInNumber reports whether two texts with words each have a number that the other lacks.
func differInNumber(a, b string) bool {
	lacks := func(text, other string) bool {
		words := strings.Fields(other)
		return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return isNumber(word) && !slices.Contains(words, word) })
	}
	return strings.ContainsFunc(a, func(r rune) bool { return r > '9' }) && lacks(a, b) && lacks(b, a)
}

func isNumber(word string) bool { return text.IsNumber(text.Singular(word)) }

// trigramLikeness is the mean of the share of both texts that is common, and that of the shorter, which may be cut off.
func trigramLikeness(a, b string) float64 {
	var buffers [2][128]uint32
	x, y := text.Trigrams(buffers[0][:0], a, true), text.Trigrams(buffers[1][:0], b, true)
	common := float64(sparse.Common(x, y))
	return common/float64(len(x)+len(y)) + common/float64(2*min(len(x), len(y)))
}
