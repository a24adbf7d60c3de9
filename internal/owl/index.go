package owl

import (
	"cmp"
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
type interner[K comparable, ID ~int32] struct {
	keys []K
	ids  map[K]ID
	last ID // statements about one subject come together
}

func (t *interner[K, ID]) intern(key K) ID {
	if len(t.keys) > 0 && t.keys[t.last] == key {
		return t.last
	}
	id, ok := t.ids[key]
	if !ok {
		if t.ids == nil {
			t.ids = map[K]ID{}
		}
		id = ID(len(t.keys))
		t.ids[key] = id
		t.keys = append(t.keys, key)
	}
	t.last = id
	return id
}

// sort returns the keys in order, and the place there of each provisional id.
func (t *interner[K, ID]) sort(compare func(a, b K) int) (keys []K, rank []ID) {
	t.ids = nil
	order := make([]ID, len(t.keys))
	for i := range order {
		order[i] = ID(i)
	}
	slices.SortFunc(order, func(a, b ID) int { return compare(t.keys[a], t.keys[b]) })
	keys, rank = make([]K, len(order)), make([]ID, len(order))
	for at, id := range order {
		keys[at], rank[id] = t.keys[id], ID(at)
	}
	return keys, rank
}

func newIndex[E ~string, ID ~int32](t *interner[E, ID]) (*Index[E, ID], []ID) {
	names, rank := t.sort(compareNames)
	return &Index[E, ID]{names, sync.OnceValue(func() map[E]ID {
		ids := make(map[E]ID, len(names))
		for id, name := range names {
			ids[name] = ID(id)
		}
		return ids
	})}, rank
}
