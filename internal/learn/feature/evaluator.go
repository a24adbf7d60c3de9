package feature

import (
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// An Evaluator finds the individuals that have a feature. Each goroutine needs its own. The sets that it
// returns must not be changed.
type Evaluator struct {
	graph    *Graph
	known    map[string]Individuals
	byWord   map[Word][]owl.IndividualID
	byData   [][]holder
	counters []int32
}

type holder struct {
	node    owl.IndividualID
	literal owl.LiteralID
	number  float64 // NaN for what is none
}

// maxKnownBytes bounds the extensions that an evaluator remembers.
const maxKnownBytes = 64 << 20

// NewEvaluator returns an evaluator on the graph.
func (g *Graph) NewEvaluator() *Evaluator {
	return &Evaluator{graph: g, known: map[string]Individuals{}, byWord: map[Word][]owl.IndividualID{}}
}

// Expect announces the features that will be asked for, so that all their words are found in one pass.
func (e *Evaluator) Expect(features []Feature) {
	wanted := map[Word]bool{}
	for _, f := range features {
		if _, found := e.byWord[f.Word]; f.End == nil && !found {
			wanted[f.Word], e.byWord[f.Word] = true, nil
		}
	}
	if len(wanted) == 0 {
		return
	}
	for v := range owl.IndividualID(e.graph.Len()) {
		if e.graph.node[v] == v {
			e.graph.words(v, func(w Word) {
				if wanted[w] {
					e.byWord[w] = append(e.byWord[w], v)
				}
			})
		}
	}
}

// Holders returns the individuals that have a feature.
func (e *Evaluator) Holders(f Feature) Individuals {
	if f.End != nil && !f.Elsewhere {
		return e.Extension(f.Expression())
	}
	if f.End != nil {
		return e.elsewhere(f.Path, e.Extension(f.End))
	}
	e.Expect([]Feature{f})
	set := e.none()
	for _, v := range e.byWord[f.Word] {
		set.Add(v)
	}
	e.withAliases(set)
	for _, p := range slices.Backward(f.Path) {
		set = e.AtLeast(1, p, set)
	}
	return set
}

// Extension returns the individuals that are in a class expression by look-up, which reads "not", "only" and
// "max" as if nothing were missing. Of data ranges it knows thresholds and rdfs:Literal.
func (e *Evaluator) Extension(c owl.ClassExpression) Individuals {
	if class, ok := c.(owl.Class); ok {
		if id, ok := e.graph.Ontology.Classes.ID(class); ok {
			return e.graph.Members(id)
		}
	}
	key := owl.Text(c)
	set, ok := e.known[key]
	if !ok {
		set = e.evaluate(c)
		if len(e.known)*(8*len(set)+len(key)) > maxKnownBytes {
			clear(e.known)
		}
		e.known[key] = set
	}
	return set
}

func (e *Evaluator) evaluate(c owl.ClassExpression) Individuals {
	o, set := e.graph.Ontology, e.none()
	switch c := c.(type) {
	case owl.Class:
		if c == owl.Thing {
			return e.Complement(set)
		}
	case owl.ObjectIntersectionOf:
		set = e.Complement(set)
		for _, operand := range c {
			set.And(e.Extension(operand))
		}
	case owl.ObjectUnionOf:
		for _, operand := range c {
			set.Or(e.Extension(operand))
		}
	case owl.ObjectComplementOf:
		return e.Complement(e.Extension(c.Operand))
	case owl.ObjectOneOf:
		for _, individual := range c {
			if u, ok := o.Individuals.ID(individual); ok {
				set.Add(e.graph.node[u])
			}
		}
		e.withAliases(set)
	case owl.ObjectHasValue:
		return e.AtLeast(1, c.Property, e.evaluate(owl.ObjectOneOf{c.Value}))
	case owl.ObjectSomeValuesFrom:
		return e.AtLeast(1, c.Property, e.Extension(c.Filler))
	case owl.ObjectAllValuesFrom:
		return e.Complement(e.AtLeast(1, c.Property, e.Complement(e.Extension(c.Filler))))
	case owl.ObjectMinCardinality:
		return e.AtLeast(c.N, c.Property, e.Extension(c.Filler))
	case owl.ObjectMaxCardinality:
		return e.Complement(e.AtLeast(c.N+1, c.Property, e.Extension(c.Filler)))
	case owl.DataHasValue:
		return e.withValue(c.Property, func(h holder) bool { return o.Literals[h.literal] == c.Value })
	case owl.DataSomeValuesFrom:
		return e.withValue(c.Property, within(c.Filler))
	}
	return set
}

func within(r owl.DataRange) func(holder) bool {
	restriction, ok := r.(owl.DatatypeRestriction)
	if !ok || len(restriction.Facets) != 1 {
		return func(holder) bool { return r == owl.DataRange(owl.RDFSLiteral) }
	}
	facet := restriction.Facets[0]
	threshold, valid := Number(facet.Value)
	return func(h holder) bool {
		return valid && (facet.Facet == minInclusive && h.number >= threshold || facet.Facet == maxExclusive && h.number < threshold)
	}
}

func (e *Evaluator) none() Individuals { return bitset.New[owl.IndividualID](e.graph.Len()) }

// Complement returns all other individuals.
func (e *Evaluator) Complement(set Individuals) Individuals {
	others := bitset.Full[owl.IndividualID](e.graph.Len())
	others.AndNot(set)
	return others
}

// withAliases adds to a set of nodes the individuals that are the same as them.
func (e *Evaluator) withAliases(set Individuals) Individuals {
	for v, aliases := range e.graph.aliases {
		if set.Has(v) {
			for _, u := range aliases {
				set.Add(u)
			}
		}
	}
	return set
}

func (e *Evaluator) withValue(property owl.DataProperty, accepts func(holder) bool) Individuals {
	g, set := e.graph, e.none()
	if e.byData == nil {
		e.byData = make([][]holder, g.Ontology.DataProperties.Len())
		for v := range owl.IndividualID(g.Len()) {
			for _, value := range g.values.Row(int(v)) {
				x, ok := Number(g.Ontology.Literals[value.Literal])
				if !ok {
					x = math.NaN()
				}
				e.byData[value.Property] = append(e.byData[value.Property], holder{v, value.Literal, x})
			}
		}
	}
	if p, ok := g.Ontology.DataProperties.ID(property); ok {
		for _, h := range e.byData[p] {
			if accepts(h) {
				set.Add(h.node)
			}
		}
	}
	return e.withAliases(set)
}

// backwards visits each link by p whose target is in a set.
func (e *Evaluator) backwards(p owl.ObjectPropertyExpression, targets Individuals, visit func(from, to owl.IndividualID)) {
	r, ok := e.graph.Role(p.Inverted())
	if !ok {
		return
	}
	for v := range targets.All() {
		if e.graph.node[v] == v {
			for _, u := range e.graph.Fillers(v, r) {
				visit(u, v)
			}
		}
	}
}

func (e *Evaluator) zeroCounters() []int32 {
	e.counters = slice.Resized(e.counters, e.graph.Len())
	clear(e.counters)
	return e.counters
}

// AtLeast returns the individuals that p links to n or more of a set.
func (e *Evaluator) AtLeast(n int, p owl.ObjectPropertyExpression, fillers Individuals) Individuals {
	set := e.none()
	switch {
	case n <= 0:
		return e.Complement(set)
	case n == 1:
		e.backwards(p, fillers, func(u, _ owl.IndividualID) { set.Add(u) })
	default:
		seen := e.zeroCounters()
		e.backwards(p, fillers, func(u, _ owl.IndividualID) {
			if seen[u]++; int(seen[u]) == n {
				set.Add(u)
			}
		})
	}
	return e.withAliases(set)
}

// elsewhere returns the individuals from which a path of one or two steps leads to another one in a set.
func (e *Evaluator) elsewhere(path []owl.ObjectPropertyExpression, ends Individuals) Individuals {
	set, middle := e.none(), e.none()
	if len(path) == 1 {
		e.backwards(path[0], ends, func(u, v owl.IndividualID) {
			if u != v {
				set.Add(u)
			}
		})
		return e.withAliases(set)
	}
	soleEnd := e.zeroCounters()
	e.backwards(path[1], ends, func(v, end owl.IndividualID) {
		if middle.Has(v) {
			end = several
		}
		middle.Add(v)
		soleEnd[v] = int32(end)
	})
	e.backwards(path[0], middle, func(u, v owl.IndividualID) {
		if soleEnd[v] != int32(u) {
			set.Add(u)
		}
	})
	return e.withAliases(set)
}

// Monotone reports whether look-up can only find true members of an expression, whatever is missing.
func Monotone(c owl.ClassExpression) bool {
	all := func(operands []owl.ClassExpression) bool {
		return !slices.ContainsFunc(operands, func(c owl.ClassExpression) bool { return !Monotone(c) })
	}
	switch c := c.(type) {
	case owl.Class, owl.ObjectOneOf, owl.ObjectHasValue, owl.DataHasValue, owl.DataSomeValuesFrom:
		return true
	case owl.ObjectIntersectionOf:
		return all(c)
	case owl.ObjectUnionOf:
		return all(c)
	case owl.ObjectSomeValuesFrom:
		return Monotone(c.Filler)
	case owl.ObjectMinCardinality: // if different names are different individuals
		return Monotone(c.Filler)
	}
	return false
}
