package link

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// A Misfit says that one end of a link meets a condition whose other members seldom have a link like it.
type Misfit struct {
	End owl.Individual
	// Of Such others that meet Condition, Right are in Class.
	Condition, Class owl.ClassExpression
	Such, Right      int
}

// Misfits returns the conditions that make either end of a stated link an odd one for its property, oddest first.
func (g *graph) Misfits(l Link) (misfits []Misfit) {
	const leastSuch, maxShare = 5, 0.05
	for _, end := range []Link{l, l.Reversed()} {
		if end.From >= g.firstClass() || len(g.to(end.From, end.Role)) > 1 {
			continue
		}
		marks, counts := g.with.Row(int(end.Role))
		g.eachMark(end.From, func(mark int32) {
			right, such := int(counts[slices.Index(marks, mark)])-1, int(g.marked[mark])-1
			if such >= leastSuch && float64(right) <= maxShare*float64(such) {
				misfits = append(misfits, Misfit{g.Individual(end.From), g.Class(g.condition(mark)), g.Class(end.Role, anyNode), such, right})
			}
		})
	}
	slices.SortStableFunc(misfits, func(a, b Misfit) int { return cmp.Compare((a.Right+1)*(b.Such+2), (b.Right+1)*(a.Such+2)) })
	return misfits
}

// Rivals returns the subject's other links of the property, if most subjects have just one, and how many of how many do.
func (g *graph) Rivals(l Link) (rivals []Link, single, subjects int) {
	const usual = 0.75
	single, subjects = g.usage[l.Role].single, len(g.sources.Row(int(l.Role)))
	if float64(single) >= usual*float64(subjects) {
		for _, to := range g.to(l.From, l.Role) {
			if to != l.To {
				rivals = append(rivals, Link{l.From, l.Role, to})
			}
		}
	}
	return rivals, single, subjects
}
