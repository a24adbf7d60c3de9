package owl

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/sparse"
)

// Dense ids. Each kind counts from 0 in IRI order; anonymous individuals follow the named ones.
type (
	ClassID              int32
	DatatypeID           int32
	ObjectPropertyID     int32
	DataPropertyID       int32
	AnnotationPropertyID int32
	IndividualID         int32
	LiteralID            int32
)

// An Index numbers the entities of one kind. Built-in classes and properties, such as owl:Thing,
// are in none.
type Index[E ~string, ID ~int32] struct {
	names []E
	ids   func() map[E]ID
}

// Len returns the number of entities.
func (x *Index[E, ID]) Len() int { return len(x.names) }

// At returns the entity with an id.
func (x *Index[E, ID]) At(id ID) E { return x.names[id] }

// All returns the entities by id. The caller must not change the slice.
func (x *Index[E, ID]) All() []E { return x.names }

// ID returns the id of e, if the ontology mentions it.
func (x *Index[E, ID]) ID(e E) (ID, bool) {
	if len(x.names) > 1<<18 { // a map of this size costs more than it saves
		at, ok := slices.BinarySearchFunc(x.names, e, compareNames)
		return ID(at), ok
	}
	id, ok := x.ids()[e]
	return id, ok
}

// Has reports whether the ontology mentions e.
func (x *Index[E, ID]) Has(e E) bool {
	_, ok := x.ID(e)
	return ok
}

func compareNames[E ~string](a, b E) int {
	if blank := IRI(a).Blank(); blank != IRI(b).Blank() {
		if blank {
			return 1
		}
		return -1
	}
	return cmp.Compare(a, b)
}

// An interner numbers keys in the order that it first sees them.
// Its table keeps each key's hash, so unlike a map it grows without reading the keys again.
type interner[K comparable, ID ~int32] struct {
	keys  []K
	slots []internSlot[ID] // open addressing, at most half full
	last  ID               // statements about one subject come together
}

type internSlot[ID ~int32] struct {
	hash uint32
	next ID // the id plus 1
}

var internSeed = maphash.MakeSeed()

func (t *interner[K, ID]) probe(key K) (*internSlot[ID], uint32) {
	hash, mask := uint32(maphash.Comparable(internSeed, key)), uint32(len(t.slots)-1)
	for i := hash & mask; ; i = (i + 1) & mask {
		if s := &t.slots[i]; s.next == 0 || s.hash == hash && t.keys[s.next-1] == key {
			return s, hash
		}
	}
}

func (t *interner[K, ID]) has(key K) bool {
	if len(t.keys) == 0 {
		return false
	}
	s, _ := t.probe(key)
	return s.next != 0
}

func (t *interner[K, ID]) intern(key K) ID {
	if len(t.keys) > 0 && t.keys[t.last] == key {
		return t.last
	}
	if 2*len(t.keys) >= len(t.slots) {
		t.grow()
	}
	s, hash := t.probe(key)
	if s.next == 0 {
		t.keys = append(t.keys, key)
		*s = internSlot[ID]{hash, ID(len(t.keys))}
	}
	t.last = s.next - 1
	return t.last
}

func (t *interner[K, ID]) grow() {
	old := t.slots
	t.slots = make([]internSlot[ID], max(16, 2*len(old)))
	t.keys = slices.Grow(t.keys, len(t.slots)/2-len(t.keys))
	mask := uint32(len(t.slots) - 1)
	for _, s := range old {
		if s.next == 0 {
			continue
		}
		i := s.hash & mask
		for t.slots[i].next != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = s
	}
}

// sort returns the keys in order, and the place there of each provisional id.
func (t *interner[K, ID]) sort(compare func(a, b K) int) (keys []K, rank []ID) {
	t.slots = nil
	order := sparse.UpTo[ID](len(t.keys))
	slices.SortFunc(order, func(a, b ID) int { return compare(t.keys[a], t.keys[b]) })
	keys, rank = make([]K, len(order)), make([]ID, len(order))
	for at, id := range order {
		keys[at], rank[id] = t.keys[id], ID(at)
	}
	return keys, rank
}

func newIndex[E ~string, ID ~int32](t *interner[E, ID]) (*Index[E, ID], []ID) {
	names, rank := t.sort(compareNames)
	return indexOf[E, ID](names), rank
}

func indexOf[E ~string, ID ~int32](names []E) *Index[E, ID] {
	return &Index[E, ID]{names, sync.OnceValue(func() map[E]ID {
		ids := make(map[E]ID, len(names))
		for id, name := range names {
			ids[name] = ID(id)
		}
		return ids
	})}
}
