package linkage

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// A Comparison is how a pair agrees in one property.
type Comparison struct {
	// Property is that of the first individual. It is rdfs:label for names, and rdf:type for classes.
	Property owl.IRI
	Inverse  bool
	A, B     owl.Object
	// Equal says that the values are the same but for case and punctuation, and Alike that they are near.
	Equal, Alike bool
	// Holders counts the individuals with an equal value.
	Holders int
	// Weight is what it adds to the log odds, taken alone.
	Weight float64
}

// Compare returns the properties that both individuals have, with what speaks most for the pair first.
func (r *Result) Compare(p Pair) (all []Comparison) {
	t := r.table
	for _, o := range t.compare(record(p.A), t.offset()+record(p.B), nil) {
		c := &t.columns[o.field]
		all = append(all, Comparison{c.property, c.inverse, t.values[o.a].shown, t.values[o.b].shown, o.a == o.b, o.level <= similar, int(t.holders(o.a)), r.model.weight(o)})
	}
	slices.SortStableFunc(all, func(a, b Comparison) int { return cmp.Compare(b.Weight, a.Weight) })
	return all
}

// Neighbours returns the pairs that are linked with both individuals of a pair across two graphs.
func (r *Result) Neighbours(p Pair) (pairs []Pair) {
	if r.links.Len() == 0 {
		return nil
	}
	own := r.links.Row(int(p.A))
	for _, e := range own[:min(len(own), maxEdges)] {
		if other := r.partner[e.other]; other != nobody && len(towards(r.links.Row(int(r.table.offset())+int(p.B)), other)) > 0 {
			pairs = append(pairs, Pair{r.table.individual(e.other), r.table.individual(other)})
		}
	}
	return slices.Compact(pairs)
}

// Telling returns the few comparisons that a reason of one line shows: the strongest agreements, and the differences.
func Telling(all []Comparison) (kept []Comparison) {
	const agreements, differences = 3, 2
	var differing []Comparison
	for _, c := range all {
		if !c.Alike && !c.Equal {
			differing = append(differing, c)
		} else if len(kept) < agreements && (c.Weight > 0.5 || kept == nil) {
			kept = append(kept, c)
		}
	}
	return append(kept, differing[max(0, len(differing)-differences):]...)
}

// Wording returns the comparison in words, in which each %s stands for an object.
func (c Comparison) Wording() (format string, objects []owl.Object) {
	switch c.Property {
	case owl.IRI(owl.Label):
		format = "name"
	case owl.RDF + "type":
		format = "class"
	default:
		format, objects = "%s", []owl.Object{owl.ObjectPropertyExpression{Property: owl.ObjectProperty(c.Property), Inverse: c.Inverse}}
	}
	switch {
	case c.Equal && c.Holders == 2:
		return "same " + format + " %s, which no other has", append(objects, c.A)
	case c.Equal:
		return "same " + format + " %s", append(objects, c.A)
	case c.Alike:
		return "similar " + format + " %s and %s", append(objects, c.A, c.B)
	}
	return "different " + format + " %s and %s", append(objects, c.A, c.B)
}
