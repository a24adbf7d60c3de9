package suggest

import (
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A standing is what is known of an individual towards a target.
type standing uint8

const (
	member  standing = iota
	outside          // proved so, or in a class that is apart from the target
	aside            // nothing speaks against the target, but below each of the target's parents it has another stated type
	open             // its types stop at one of the target's parents
	bare             // it has no stated type
	standings
	unusable = standings // undecided
)

// noClass is the class of a target that is a class expression.
const noClass owl.ClassID = -1

// A target is a class, or a class expression, with what has been learned about it.
type target struct {
	class      owl.ClassID
	expression owl.ClassExpression
	reason.Column
	size int
	// telling are the properties that would give an expression's members away.
	telling            map[owl.IRI]bool
	parents, ancestors []*target
	// population holds the proved members of all parents.
	population feature.Individuals
	// apart holds the classes that hardly share a member with the target.
	apart bitset.Set[owl.ClassID]
	// possible holds the open and bare individuals.
	possible feature.Individuals

	examples []example
	machine  *machine // nil where the features carry no signal
	calibration
}

// An example is an individual of a target's population that was drawn to learn from.
type example struct {
	node     owl.IndividualID
	standing standing
	// evident says that its standing follows from links and values alone, so that hiding its types would not
	// turn it into a case that needs a suggestion.
	evident bool
	// exposed holds the standings that a member, or one outside, would fall into if it lost types.
	exposed [standings]bool
	fold    uint8
	weight  float64 // how many individuals it stands for
	score   float64 // by a machine that did not train on it
	belief  float64 // that it is in the target
}

const (
	folds      = 5
	minMembers = 2
	// maxExamples bounds the examples of each standing.
	maxExamples = 1200
	// Two classes are apart if they share less than this part of the smaller one.
	apartShare = 0.1
	// evidentWeight is what an evident example counts for.
	evidentWeight = 0.1
)

func (e example) worth() float64 {
	if e.evident {
		return evidentWeight
	}
	return 1
}

func (m *Model) standing(t *target, u owl.IndividualID) standing {
	switch {
	case t.Yes.Has(u):
		return member
	case t.No.Has(u):
		return outside
	case t.Undecided.Has(u):
		return unusable
	case !t.possible.Has(u):
		return outside
	case t.class == noClass:
		return aside
	case m.isBare(u):
		return bare
	case m.branches(t, u):
		return aside
	}
	return open
}

// statedTypes returns the classes that an individual is stated to be in, under any of its names.
func (m *Model) statedTypes(u owl.IndividualID) (classes []owl.ClassID) {
	facts := m.Ontology.Types
	for _, name := range m.Graph.Names(u) {
		at, _ := slices.BinarySearchFunc(facts, name, func(f owl.TypeFact, u owl.IndividualID) int { return int(f.Individual - u) })
		for ; at < len(facts) && facts[at].Individual == name; at++ {
			classes = append(classes, facts[at].Class)
		}
	}
	return classes
}

// branches reports whether u has, below each of a target's parents, a stated type that is not the target or
// below it. A class that is only derived does not show that anyone typed it further.
func (m *Model) branches(t *target, u owl.IndividualID) bool {
	stated := m.statedTypes(u)
	beside := func(parent *target) bool {
		return slices.ContainsFunc(stated, func(c owl.ClassID) bool {
			other := m.byClass[c]
			return other != nil && other != t && !slices.Contains(other.ancestors, t) && !slices.Contains(t.ancestors, other) &&
				(parent == nil || slices.Contains(other.ancestors, parent))
		})
	}
	for _, parent := range t.parents {
		if !beside(parent) {
			return false
		}
	}
	return beside(nil)
}

func (m *Model) isBare(u owl.IndividualID) bool { return !m.stated.Has(m.Graph.Node(u)) }

// survey finds a target's population, the classes apart from it, and who could still be in it.
func (m *Model) survey(t *target) {
	n := m.Graph.Len()
	t.population = bitset.Full[owl.IndividualID](n)
	for _, parent := range t.parents {
		t.population.And(parent.Yes)
	}
	shared := make([]int, len(m.sizes))
	for u := range t.Yes.All() {
		t.size++
		for _, c := range m.Graph.Types(u) {
			shared[c]++
		}
	}
	t.apart = bitset.New[owl.ClassID](len(m.sizes))
	t.possible = bitset.Full[owl.IndividualID](n)
	for c, other := range m.sizes {
		if float64(shared[c]) < apartShare*float64(min(t.size, other)) {
			t.apart.Add(owl.ClassID(c))
			t.possible.AndNot(m.Graph.Members[c])
		}
	}
	t.possible.AndNot(t.Yes)
	t.possible.AndNot(t.No)
	t.possible.AndNot(t.Undecided)
}

// draw chooses a target's examples. The same individuals come first for every target, so that few need a vector.
func (m *Model) draw(t *target) {
	usable := t.population.Clone()
	usable.And(m.teachers)
	usable.AndNot(t.Undecided)
	var sizes, drawn [standings]int
	for u := range usable.All() {
		sizes[m.standing(t, u)]++
	}
	if sizes[member] < minMembers {
		return
	}
	for u := range usable.All() {
		s := m.standing(t, u)
		if sizes[s] <= maxExamples || fit.Chance(fit.Seed(m.options.Seed), u)*float64(sizes[s]) < maxExamples {
			drawn[s]++
			e := example{node: u, standing: s, evident: m.evident(t, u, s)}
			if s <= outside && !e.evident {
				e.exposed = m.exposure(t, u, s)
			}
			t.examples = append(t.examples, e)
		}
	}
	dealt := fit.Folds(fit.Seed(m.options.Seed+1), len(t.examples), folds, func(i int) int { return int(t.examples[i].standing) })
	for i := range t.examples {
		e := &t.examples[i]
		e.fold, e.weight = uint8(dealt[i]), float64(sizes[e.standing])/float64(drawn[e.standing])
	}
}

func (m *Model) evident(t *target, u owl.IndividualID, s standing) bool {
	switch {
	case t.class == noClass:
		return false
	case s == member:
		return slices.Contains(m.untyped.Types(u), t.class)
	case s == outside:
		return m.untyped.Excludes(u, t.class) || slices.ContainsFunc(m.untyped.Types(u), t.apart.Has)
	}
	return false
}

// exposure tells where u would stand if it lost the target alone, if its most specific stated types gave way
// to their parents, and if it lost all.
func (m *Model) exposure(t *target, u owl.IndividualID, s standing) (exposed [standings]bool) {
	exposed[aside] = s == member && (t.class == noClass || m.branches(t, u))
	if t.class == noClass {
		return exposed
	}
	stated, derived := m.statedTypes(u), m.untyped.Types(u)
	remains := func(c owl.ClassID) bool {
		return slices.Contains(derived, c) || slices.ContainsFunc(stated, func(sub owl.ClassID) bool { return m.strictlyAbove(c, sub) })
	}
	exposed[open] = len(t.parents) > 0 && !remains(t.class) &&
		!slices.ContainsFunc(t.parents, func(p *target) bool { return !remains(p.class) }) &&
		!slices.ContainsFunc(m.Graph.Types(u), func(c owl.ClassID) bool { return t.apart.Has(c) && remains(c) })
	exposed[bare] = !slices.ContainsFunc(t.parents, func(p *target) bool { return !slices.Contains(derived, p.class) })
	return exposed
}

func (m *Model) strictlyAbove(super, sub owl.ClassID) bool {
	return m.hierarchy.Subsumes(super, sub) && !m.hierarchy.Subsumes(sub, super)
}

// example returns the target's example for a node, if it has one.
func (t *target) example(node owl.IndividualID) (*example, bool) {
	at, ok := slices.BinarySearchFunc(t.examples, node, func(e example, u owl.IndividualID) int { return int(e.node - u) })
	if !ok {
		return nil, false
	}
	return &t.examples[at], true
}
