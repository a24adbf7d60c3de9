package axioms

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/link"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// likely is the confidence from which a candidate stands in for the weaker ones that follow from it.
const likely = 0.5

// A taxonomy is the proved hierarchy with the likely subclasses.
type taxonomy struct {
	*reason.Hierarchy
	supers [][]owl.ClassID // the likely ones
}

// below reports whether one class is strictly below another. Of equivalent classes, the first counts as below.
func (t taxonomy) below(sub, super owl.ClassID) bool {
	if t.Subsumes(sub, super) {
		return sub < super && t.Subsumes(super, sub)
	}
	return t.Subsumes(super, sub) || slices.Contains(t.supers[sub], super)
}

func (m *miner) findClassAxioms(h *reason.Hierarchy) {
	m.members = make([][]owl.IndividualID, m.o.Classes.Len())
	for u := range owl.IndividualID(m.o.Individuals.Len()) {
		if classes := m.types.Of(u); len(classes) > 0 && m.same(link.Node(u)) == link.Node(u) {
			m.typed++
			for _, c := range classes {
				m.members[c] = append(m.members[c], u)
			}
		}
	}
	t, shared := taxonomy{h, make([][]owl.ClassID, len(m.members))}, make([]map[owl.ClassID]int, len(m.members))
	for c, members := range m.members {
		shared[c] = m.countTypes(members)
		maps.DeleteFunc(shared[c], func(d owl.ClassID, _ int) bool { return len(m.members[d]) < leastCases })
	}
	supersOf := func(c owl.ClassID) (supers map[owl.ClassID]int) {
		supers = maps.Clone(shared[c])
		maps.DeleteFunc(supers, func(d owl.ClassID, _ int) bool {
			return len(m.members[d]) <= len(m.members[c]) && !h.Subsumes(d, c) || d == c
		})
		return supers
	}
	for c := range owl.ClassID(len(m.members)) {
		for d, n := range supersOf(c) {
			if subclassForm.confidence(n, len(m.members[c]), m.share(d)) >= likely {
				t.supers[c] = append(t.supers[c], d)
			}
		}
	}
	for c := range owl.ClassID(len(m.members)) {
		m.addCovers(t, subclassForm, m.members[c], supersOf(c), "members", func(d owl.ClassID) owl.Axiom {
			if h.Subsumes(d, c) {
				return nil
			}
			return owl.SubClassOf{Sub: m.o.Classes.At(c), Super: m.o.Classes.At(d)}
		})
	}
	m.findDisjointness(t, shared)
	m.findDomains(t)
}

func (m *miner) share(c owl.ClassID) float64 { return float64(len(m.members[c])) / float64(m.typed) }

// countTypes counts the individuals in each class.
func (m *miner) countTypes(individuals []owl.IndividualID) map[owl.ClassID]int {
	counts := map[owl.ClassID]int{}
	for _, u := range individuals {
		for _, c := range m.types.Of(u) {
			counts[c]++
		}
	}
	return counts
}

// population returns the size of the smallest class that holds some individuals, or else the number of all.
func (m *miner) population(individuals []owl.IndividualID) int {
	size := m.o.Individuals.Len()
	for c, n := range m.countTypes(individuals) {
		if n == len(individuals) {
			size = min(size, max(n, len(m.members[c])))
		}
	}
	return size
}

// sources returns the individuals that have a role, sorted.
func (m *miner) sources(role link.Role) (individuals []owl.IndividualID) {
	for _, n := range m.Sources(role) {
		individuals = append(individuals, owl.IndividualID(n))
	}
	slices.Sort(individuals)
	return individuals
}

// addCovers adds an axiom for each most specific class that holds nearly all of some individuals that have a type.
func (m *miner) addCovers(t taxonomy, f form, individuals []owl.IndividualID, counts map[owl.ClassID]int, cases string, axiom func(owl.ClassID) owl.Axiom) {
	individuals = slices.DeleteFunc(slices.Clone(individuals), func(u owl.IndividualID) bool { return len(m.types.Of(u)) == 0 })
	covers, confidence := slices.Sorted(maps.Keys(counts)), map[owl.ClassID]float64{}
	for _, c := range covers {
		var shares []float64
		for _, parent := range t.Parents(c) {
			shares = append(shares, m.share(c)/m.share(parent))
		}
		confidence[c] = f.confidence(counts[c], len(individuals), m.share(c)) * narrowness(len(individuals), shares)
	}
	covers = slices.DeleteFunc(covers, func(c owl.ClassID) bool { return confidence[c] < leastConfidence })
	// A narrower class wins only if it has no more exceptions: otherwise these are likelier to be right than the class is.
	// One that is doubtful leaves a likely wider class standing beside it.
	beats := func(d, c owl.ClassID) bool {
		return t.below(d, c) && counts[d] >= counts[c] && (confidence[d] >= likely || confidence[c] < likely) || t.below(c, d) && counts[d] > counts[c]
	}
	for _, c := range covers {
		a := axiom(c)
		if a == nil || slices.ContainsFunc(covers, func(d owl.ClassID) bool { return beats(d, c) }) {
			continue
		}
		sign := &proposal.Sign{Such: len(individuals), Members: counts[c], Cases: cases, Class: m.o.Classes.At(c)}
		for _, u := range individuals {
			if !m.types.Has(u, c) {
				sign.Exceptions = append(sign.Exceptions, m.typing(u, t.MostSpecific(m.types.Of(u))[0]))
			}
		}
		m.keep(a, f, sign, confidence[c])
	}
}

func (m *miner) typing(u owl.IndividualID, c owl.ClassID) owl.Axiom {
	return owl.ClassAssertion{Class: m.o.Classes.At(c), Individual: m.o.Individuals.At(u)}
}

func (m *miner) findDomains(t taxonomy) {
	add := func(individuals []owl.IndividualID, cases string, axiom func(owl.Class) owl.Axiom) {
		counts := m.countTypes(individuals)
		m.addCovers(t, domainForm, individuals, counts, cases, func(c owl.ClassID) owl.Axiom { return axiom(m.o.Classes.At(c)) })
	}
	for p, property := range m.o.ObjectProperties.All() {
		role := link.Role(2 * p)
		add(m.sources(role), "subjects with a type", func(c owl.Class) owl.Axiom { return owl.ObjectPropertyDomain{Property: property.Forward(), Domain: c} })
		add(m.sources(role.Inverse()), "objects with a type", func(c owl.Class) owl.Axiom { return owl.ObjectPropertyRange{Property: property.Forward(), Range: c} })
	}
	subjects := make([][]owl.IndividualID, m.o.DataProperties.Len())
	for _, f := range m.o.Values {
		subjects[f.Property] = append(subjects[f.Property], f.Subject)
	}
	for p, property := range m.o.DataProperties.All() {
		add(slices.Compact(subjects[p]), "subjects with a type", func(c owl.Class) owl.Axiom { return owl.DataPropertyDomain{Property: property, Domain: c} })
	}
}

// findDisjointness adds the most general pairs of large classes that would overlap by chance and hardly do.
func (m *miner) findDisjointness(t taxonomy, shared []map[owl.ClassID]int) {
	const maxClasses, leastExpected = 100, 5 // the pairs grow as the square of the classes
	classes := make([]owl.ClassID, len(m.members))
	for c := range classes {
		classes[c] = owl.ClassID(c)
	}
	slices.SortStableFunc(classes, func(a, b owl.ClassID) int {
		return cmp.Or(len(m.members[b])-len(m.members[a]), len(t.Supers(a))-len(t.Supers(b)))
	})
	classes = classes[:min(len(classes), maxClasses)]
	var apart [][2]owl.ClassID
	within := func(c, d owl.ClassID) bool { return c == d || t.Subsumes(d, c) || t.below(c, d) }
	for i, small := range classes {
		for _, large := range classes[:i] {
			n := len(m.members[small])
			if float64(n)*m.share(large) < leastExpected || slices.ContainsFunc(apart, func(p [2]owl.ClassID) bool {
				return within(small, p[0]) && within(large, p[1]) || within(small, p[1]) && within(large, p[0])
			}) {
				continue
			}
			sign := &proposal.Sign{
				Condition: proposal.Say("%s", m.o.Classes.At(small)), Such: n, Members: n - shared[small][large],
				Cases: "members", Outcome: "are not known to be", Class: m.o.Classes.At(large),
			}
			confidence := m.add(owl.DisjointClasses{m.o.Classes.At(small), m.o.Classes.At(large)}, disjointForm, sign, 1-m.share(large))
			if confidence >= likely {
				apart = append(apart, [2]owl.ClassID{small, large})
			}
			if confidence >= leastConfidence && sign.Members < n {
				sign.Exceptions = m.overlap(t, small, large)
			}
		}
	}
}

// overlap returns the stated types that put an individual in both of two classes.
func (m *miner) overlap(t taxonomy, a, b owl.ClassID) (types []owl.Axiom) {
	for _, f := range m.o.Types {
		if m.types.Has(f.Individual, a) && m.types.Has(f.Individual, b) && (t.Subsumes(a, f.Class) || t.Subsumes(b, f.Class)) {
			types = append(types, m.typing(f.Individual, f.Class))
		}
	}
	return types
}
