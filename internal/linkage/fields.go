package linkage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// minAgreements is the number of pairs from which two properties or classes are taken to correspond.
const minAgreements = 3

// agreements counts for each two columns the candidates that have a value in both. Before any is weighed, those with
// a value that no third record has count. Afterwards the probable ones do.
func (t *table) agreements(candidates []candidate, weighed bool) map[[2]int32]int {
	counts := map[[2]int32]int{}
	for _, c := range candidates {
		if weighed && c.belief <= 1 {
			continue
		}
		var last [2]int32
		for _, x := range t.cells.Row(int(c.a)) {
			for _, y := range t.cells.Row(int(c.b)) {
				if both := [2]int32{x.column, y.column}; x.value == y.value && both != last && (weighed || t.holders(x.value) == 2) {
					counts[both]++
					last = both
				}
			}
		}
	}
	return counts
}

// strongestFirst returns the keys of some counts, of which each end is used once.
func strongestFirst(counts map[[2]int32]int) (kept [][2]int32) {
	used := [2]map[int32]bool{{}, {}}
	for _, p := range slices.SortedFunc(maps.Keys(counts), func(p, q [2]int32) int { return cmp.Or(counts[q]-counts[p], slices.Compare(p[:], q[:])) }) {
		if counts[p] >= minAgreements && !used[0][p[0]] && !used[1][p[1]] {
			kept, used[0][p[0]], used[1][p[1]] = append(kept, p), true, true
		}
	}
	return kept
}

// alignFields says which columns are compared: those of one property, then those that agree most, and then those of one name.
func (t *table) alignFields(candidates []candidate, weighed bool) {
	for i := range t.columns {
		if t.columns[i].field = noField; len(t.graphs) == 1 {
			t.columns[i].field = int32(i)
		}
	}
	if len(t.graphs) == 1 {
		return
	}
	join := func(a, b int32) {
		if x, y := &t.columns[a], &t.columns[b]; x.field == noField && y.field == noField && x.records > 0 && y.records > 0 {
			x.field, y.field = a, a
		}
	}
	joinBy := func(name func(column) string) {
		first := map[string]int32{}
		for i, c := range t.columns {
			key := name(c) + map[bool]string{true: " inverse"}[c.inverse]
			if a, known := first[key]; known && c.side == 1 {
				join(a, int32(i))
			} else if c.side == 0 {
				first[key] = int32(i)
			}
		}
	}
	counts := t.agreements(candidates, weighed)
	joinBy(func(c column) string {
		if c.kind == nameColumn { // what one graph has as a label, the other may have as a value
			return string(rune(c.side))
		}
		return string(c.property)
	})
	probable := 0
	for _, c := range candidates {
		if c.belief > 1 {
			probable++
		}
	}
	for _, p := range strongestFirst(counts) {
		// Two columns of small numbers agree now and then by chance.
		const leastShare = 20
		if most := min(int(t.columns[p[0]].records), int(t.columns[p[1]].records)); counts[p]*leastShare >= min(most, probable) {
			join(p[0], p[1])
		}
	}
	joinBy(func(c column) string { return wordsOf(owl.String(t.graphs[c.side].Ontology.Display(c.property))) })
}

// matchedFields returns the data properties that are compared with each other.
func (t *table) matchedFields(candidates []candidate) (terms []TermMatch) {
	such, agree := make([]int, len(t.columns)), make([]int, len(t.columns))
	var outcomes []outcome
	for _, c := range candidates {
		if c.belief > 1 {
			outcomes = t.compare(c.a, c.b, outcomes[:0])
			for _, o := range outcomes {
				if such[o.field]++; o.level <= near {
					agree[o.field]++
				}
			}
		}
	}
	for _, c := range t.columns {
		if c.side == 1 && c.field != noField && c.kind == valueColumn && t.columns[c.field].kind == valueColumn && agree[c.field] >= minAgreements {
			entity := func(c column) owl.Entity { return owl.Entity{Kind: owl.DataPropertyKind, IRI: c.property} }
			terms = append(terms, TermMatch{entity(t.columns[c.field]), entity(c), agree[c.field], such[c.field]})
		}
	}
	return terms
}

// matchedClasses returns the classes whose stated members are partners.
func (t *table) matchedClasses(partner []record) (terms []TermMatch) {
	a, b := t.graphs[0].Ontology, t.graphs[1].Ontology
	typesOf, sizes := map[record][]int32{}, [2][]int{make([]int, a.Classes.Len()), make([]int, b.Classes.Len())}
	for _, f := range b.Types {
		if other := partner[t.offset()+record(f.Individual)]; other != nobody {
			typesOf[other] = append(typesOf[other], int32(f.Class))
			sizes[1][f.Class]++
		}
	}
	counts := map[[2]int32]int{}
	for _, f := range a.Types {
		if partner[f.Individual] != nobody {
			sizes[0][f.Class]++
		}
		for _, c := range typesOf[record(f.Individual)] {
			counts[[2]int32{int32(f.Class), c}]++
		}
	}
	for _, p := range strongestFirst(counts) {
		class := func(o *owl.Ontology, c int32) owl.Entity {
			return owl.Entity{Kind: owl.ClassKind, IRI: owl.IRI(o.Classes.At(owl.ClassID(c)))}
		}
		terms = append(terms, TermMatch{class(a, p[0]), class(b, p[1]), counts[p], sizes[0][p[0]] + sizes[1][p[1]] - counts[p]})
	}
	return terms
}
