package link

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/sparse"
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
	share := func(m Misfit) float64 {
		_, named := m.Condition.(owl.Class) // which is easier to read
		return float64(m.Right+1) / float64((m.Such+2)*(1+count(named)))
	}
	slices.SortStableFunc(misfits, func(a, b Misfit) int { return cmp.Compare(share(a), share(b)) })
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

// A Companion is a role that joins the ends of so many of a role's links.
type Companion struct {
	Role        Role
	Such, Right int
}

// Companions returns, by role, the role that most often joins the ends of its links too, if nearly all are so joined.
func (g *graph) Companions() map[Role]Companion {
	const usual = 0.8
	counts, companions := map[[2]Role]int{}, map[Role]Companion{}
	for _, l := range g.Links {
		if u := g.usage[l.Role]; float64(u.parallel) < usual*float64(u.links) {
			continue
		}
		for _, own := range g.groups.Row(int(l.From)) {
			if pair := [2]Role{l.Role, own.role}; own.role != l.Role && sparse.Has(g.of(own), l.To) {
				if counts[pair]++; counts[pair] > companions[l.Role].Right {
					companions[l.Role] = Companion{own.role, g.usage[l.Role].links, counts[pair]}
				}
			}
		}
	}
	maps.DeleteFunc(companions, func(_ Role, c Companion) bool { return float64(c.Right) < usual*float64(c.Such) })
	return companions
}
