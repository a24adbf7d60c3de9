package suggest

import (
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
)

// A class with few members, or none, teaches no machine. But where individuals that are named after such a
// class are mostly in it, that habit of the ontology carries over from one class to the next.

// smallClass is the number of members below which a class learns from the names of the others.
const smallClass = 30

// namesakes hold who is named after which small class, and how often that is right.
type namesakes struct {
	classes map[owl.IndividualID][]owl.ClassID // by node
	all     record
	byClass map[owl.ClassID]record
}

// A record counts typed namesakes whose place is settled, and the members among them.
type record struct{ such, members int }

// spellings returns the words and numbers of an entity's label and of its local name.
func spellings(o *owl.Ontology, iri owl.IRI) (all [][]string) {
	for _, name := range []string{o.Label(iri), iri.LocalName()} {
		if words := slices.Collect(feature.SplitWords(name, true)); len(words) > 0 {
			all = append(all, words)
		}
	}
	return all
}

// findNamesakes matches class names within the names of individuals. A match inside a longer one does not count.
func (m *Model) findNamesakes(ctx context.Context) error {
	type spelling struct {
		words []string
		class owl.ClassID
	}
	byFirstWord := map[string][]spelling{}
	for c, class := range m.Ontology.Classes.All() {
		for _, words := range spellings(m.Ontology, owl.IRI(class)) {
			if len(strings.Join(words, "")) >= 3 {
				byFirstWord[words[0]] = append(byFirstWord[words[0]], spelling{words, owl.ClassID(c)})
			}
		}
	}
	for _, list := range byFirstWord {
		slices.SortStableFunc(list, func(a, b spelling) int { return len(b.words) - len(a.words) })
	}
	found := make([][]owl.ClassID, m.Ontology.NamedIndividuals)
	err := parallel.For(ctx, len(found), func(u int) {
		for _, words := range spellings(m.Ontology, owl.IRI(m.Ontology.Individuals.At(owl.IndividualID(u)))) {
			covered := 0
			for at, word := range words {
				for _, s := range byFirstWord[word] {
					if end := at + len(s.words); end > covered && end <= len(words) && slices.Equal(words[at:end], s.words) {
						if covered = end; m.sizes[s.class] < smallClass {
							found[u] = append(found[u], s.class)
						}
					}
				}
			}
		}
	})
	m.namesakes = namesakes{classes: map[owl.IndividualID][]owl.ClassID{}, byClass: map[owl.ClassID]record{}}
	for u, classes := range found {
		for _, c := range classes {
			if node := m.Graph.Node(owl.IndividualID(u)); !slices.Contains(m.namesakes.classes[node], c) {
				m.namesakes.classes[node] = append(m.namesakes.classes[node], c)
			}
		}
	}
	return err
}

// namesakeStanding is [Model.standing], where one that cannot be in a superclass is outside.
func (m *Model) namesakeStanding(t *target, u owl.IndividualID) standing {
	if !t.Yes.Has(u) && slices.ContainsFunc(t.ancestors, func(a *target) bool { return m.standing(a, u) == outside }) {
		return outside
	}
	return m.standing(t, u)
}

func (m *Model) countNamesakes() {
	n := &m.namesakes
	for u, classes := range n.classes {
		for _, c := range classes {
			// Whoever the axioms rule out needs no guess, and so is no case against guessing.
			t := m.byClass[c]
			if s := m.namesakeStanding(t, u); s <= aside && m.teachers.Has(u) && !m.untyped.Excludes(u, c) {
				own := n.byClass[t.class]
				own.such, n.all.such = own.such+1, n.all.such+1
				if s == member {
					own.members, n.all.members = own.members+1, n.all.members+1
				}
				n.byClass[t.class] = own
			}
		}
	}
}

// namedAfter visits the classes that u is named after and has no rival for, with the chance that it is in each.
func (m *Model) namedAfter(u owl.IndividualID, visit func(t *target, chance float64)) {
	n := &m.namesakes
	if n.all.members < 3 {
		return
	}
	habit := float64(n.all.members) / float64(n.all.such+2)
	for _, c := range n.classes[m.Graph.Node(u)] {
		t := m.byClass[c]
		if s := m.namesakeStanding(t, u); s == open || s == bare {
			own := n.byClass[t.class]
			visit(t, (float64(own.members)+2*habit)/(float64(own.such)+2.25))
		}
	}
}
