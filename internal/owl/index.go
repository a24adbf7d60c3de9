package owl

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"slices"
	"sync"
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

// sort returns the keys in order, and the place there of each provisional id. The order of compare must go by
// lead first, and then by text.
func (t *interner[K, ID]) sort(lead func(K) uint64, text func(K) string, compare func(a, b K) int) (keys []K, rank []ID) {
	t.slots = nil
	// Comparing the texts themselves misses the cache at each step once there are millions. So each key is read once
	// for every eight bytes that it shares with many others, and these are sorted beside its id.
	const fewKeys, deepest = 8, 256
	type entry struct {
		chunk uint64
		id    ID
	}
	var byChunk func(entries []entry, depth int)
	byChunk = func(entries []entry, depth int) {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.chunk, b.chunk) })
		for len(entries) > 0 {
			n, longer := 1, false
			for n < len(entries) && entries[n].chunk == entries[0].chunk {
				n++
			}
			for i := 0; i < n && n > fewKeys && depth < deepest; i++ {
				var chunk [8]byte
				if s := text(t.keys[entries[i].id]); len(s) > depth {
					copy(chunk[:], s[depth:])
					longer = true
				}
				entries[i].chunk = binary.BigEndian.Uint64(chunk[:])
			}
			if longer {
				byChunk(entries[:n], depth+8)
			} else if n > 1 {
				slices.SortFunc(entries[:n], func(a, b entry) int { return compare(t.keys[a.id], t.keys[b.id]) })
			}
			entries = entries[n:]
		}
	}
	entries := make([]entry, len(t.keys))
	for i, key := range t.keys {
		entries[i] = entry{lead(key), ID(i)}
	}
	byChunk(entries, 0)
	keys, rank = make([]K, len(entries)), make([]ID, len(entries))
	for at, e := range entries {
		keys[at], rank[e.id] = t.keys[e.id], ID(at)
	}
	return keys, rank
}

func sortLiterals(t *interner[Literal, LiteralID]) ([]Literal, []LiteralID) {
	return t.sort(func(Literal) uint64 { return 0 }, func(l Literal) string { return l.Text }, Literal.Compare)
}

func newIndex[E ~string, ID ~int32](t *interner[E, ID]) (*Index[E, ID], []ID) {
	blankLast := func(name E) uint64 {
		if IRI(name).Blank() {
			return 1
		}
		return 0
	}
	names, rank := t.sort(blankLast, func(name E) string { return string(name) }, compareNames)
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
