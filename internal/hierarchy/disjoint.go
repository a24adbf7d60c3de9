package hierarchy

import "slices"

// A Disjointness refuses the links that would put a term below two disjoint classes. That is the cause of most empty
// classes, and costs far less to find than a call of the reasoner for each link.
type Disjointness[T ~int32] struct {
	// Children holds the terms directly below each, with the links that were added.
	Children [][]T
	// marks holds, by term and sorted, the disjoint classes that it lies below.
	marks [][]mark
	// broken tells the terms that clash from the start, and which no link is blamed for.
	broken []bool
}

// A mark stands for one member of a set of disjoint classes.
type mark struct{ set, member int32 }

// NewDisjointness takes the children of each term, which it keeps, and some sets of terms that share no member.
func NewDisjointness[T ~int32](children, sets [][]T) *Disjointness[T] {
	d := &Disjointness[T]{children, make([][]mark, len(children)), make([]bool, len(children))}
	for set, members := range sets {
		for member, t := range members {
			d.spread(t, mark{int32(set), int32(member)}, func(t T, clash bool) bool {
				d.broken[t] = d.broken[t] || clash
				return true
			})
		}
	}
	return d
}

func (d *Disjointness[T]) place(t T, set int32) (int, bool) {
	return slices.BinarySearchFunc(d.marks[t], set, func(m mark, set int32) int { return int(m.set - set) })
}

// spread gives a mark to all terms at or below one. It tells visit of each that gains the mark or has another of the
// same set, and stops once that returns false.
func (d *Disjointness[T]) spread(from T, m mark, visit func(t T, clash bool) bool) bool {
	for todo := []T{from}; len(todo) > 0; {
		t := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		at, found := d.place(t, m.set)
		if !found {
			d.marks[t], todo = slices.Insert(d.marks[t], at, m), append(todo, d.Children[t]...)
		}
		if (!found || d.marks[t][at] != m) && !visit(t, found) {
			return false
		}
	}
	return true
}

// Add adds some links, each of a child and its parent. If they make a term clash it adds none, and returns that term.
func (d *Disjointness[T]) Add(links ...[2]T) (clashing T, ok bool) {
	type gain struct {
		term T
		set  int32
	}
	var gains []gain
	for _, l := range links {
		for _, m := range slices.Clone(d.marks[l[1]]) {
			fits := d.spread(l[0], m, func(t T, clash bool) bool {
				if clashing = t; !clash {
					gains = append(gains, gain{t, m.set})
				}
				return !clash || d.broken[t]
			})
			if fits {
				continue
			}
			for _, x := range gains {
				at, _ := d.place(x.term, x.set)
				d.marks[x.term] = slices.Delete(d.marks[x.term], at, at+1)
			}
			return clashing, false
		}
	}
	for _, l := range links {
		d.Children[l[1]] = append(d.Children[l[1]], l[0])
	}
	return 0, true
}
