// Package bitset has dense sets of small integers.
package bitset

import (
	"iter"
	"math/bits"
	"slices"
)

// A Set holds ids of one type below a fixed size. Sets that meet in an operation have the same size.
type Set[ID ~int32 | ~int] []uint64

// New returns an empty set for ids below n.
func New[ID ~int32 | ~int](n int) Set[ID] { return make(Set[ID], (n+63)/64) }

// Full returns the set of all ids below n.
func Full[ID ~int32 | ~int](n int) Set[ID] {
	s := New[ID](n)
	for i := range s {
		s[i] = ^uint64(0)
	}
	if n%64 != 0 {
		s[len(s)-1] = 1<<(n%64) - 1
	}
	return s
}

// Has reports whether id is in s. Ids past the size are not.
func (s Set[ID]) Has(id ID) bool {
	word := uint(id) >> 6
	return word < uint(len(s)) && s[word]&(1<<(id&63)) != 0
}

// Add puts id in s.
func (s Set[ID]) Add(id ID) { s[id>>6] |= 1 << (id & 63) }

// Remove takes id out of s.
func (s Set[ID]) Remove(id ID) { s[id>>6] &^= 1 << (id & 63) }

// Clone returns a copy.
func (s Set[ID]) Clone() Set[ID] { return slices.Clone(s) }

// Len returns the number of members.
func (s Set[ID]) Len() int { return s.Common(s) }

// Empty reports whether s has no member.
func (s Set[ID]) Empty() bool { return !s.Meets(s) }

// Common returns the size of the intersection.
func (s Set[ID]) Common(t Set[ID]) int {
	n := 0
	for i, w := range t {
		n += bits.OnesCount64(s[i] & w)
	}
	return n
}

// Meets reports whether the sets share a member.
func (s Set[ID]) Meets(t Set[ID]) bool {
	for i, w := range t {
		if s[i]&w != 0 {
			return true
		}
	}
	return false
}

// Or adds the members of t to s.
func (s Set[ID]) Or(t Set[ID]) {
	for i, w := range t {
		s[i] |= w
	}
}

// And keeps in s only the members of t.
func (s Set[ID]) And(t Set[ID]) {
	for i, w := range t {
		s[i] &= w
	}
}

// AndNot takes the members of t out of s.
func (s Set[ID]) AndNot(t Set[ID]) {
	for i, w := range t {
		s[i] &^= w
	}
}

// All yields the members in rising order.
func (s Set[ID]) All() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for i, w := range s {
			for ; w != 0; w &= w - 1 {
				if !yield(ID(i<<6 + bits.TrailingZeros64(w))) {
					return
				}
			}
		}
	}
}
