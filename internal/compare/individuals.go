package compare

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/similarity"
)

// An individualSpace holds the named individuals, by id, as their answers on a committee.
type individualSpace struct {
	in      Input
	types   func(owl.IndividualID) []owl.ClassID
	members []committee.Member
	kinds   []similarity.Item // by individual: the first with the same answers
	// Each feature stands for one answer, yes or no, on a member. The rarest comes first, and noes come last.
	features []sharedFeature
	implies  map[[2]int]bool
	reasons  map[[2]similarity.Item]string // by kinds
}

type sharedFeature struct {
	text    string
	holders feature.Individuals
	size    int
	negated bool
}

// newIndividualSpace also counts the cells that stayed undecided.
func newIndividualSpace(ctx context.Context, in Input, options Options) (space, int, error) {
	if options.Measure != Kernel || options.Combine != "" || options.Annotations != nil || options.Terms != "" || options.Queries != nil {
		return nil, 0, errors.New("individuals are compared by the kernel alone; the other measures, and annotations, are for terms")
	}
	c, err := in.Kernel(ctx, committee.Options{Committee: options.Committee, Grow: options.Committee == nil && !options.ClassesOnly})
	if err != nil {
		return nil, 0, err
	}
	dl, err := c.Without(ctx, nil)
	if err != nil {
		return nil, 0, err
	}
	s := &individualSpace{in: in, types: c.Knowledge.Graph.Types, members: c.Members, kinds: dl.Distinct(), implies: map[[2]int]bool{}, reasons: map[[2]similarity.Item]string{}}
	s.listFeatures()
	return s, c.Undecided, nil
}

func (s *individualSpace) listFeatures() {
	render := display.Renderer(s.in.Ontology)
	var noes []sharedFeature
	for _, m := range s.members {
		s.features = append(s.features, sharedFeature{render(m.Expression), m.In, m.In.Len(), false})
		if m.Out != nil {
			noes = append(noes, sharedFeature{render(owl.ObjectComplementOf{Operand: m.Expression}), m.Out, m.Out.Len(), true})
		}
	}
	bySize := func(a, b sharedFeature) int { return cmp.Compare(a.size, b.size) }
	slices.SortStableFunc(s.features, bySize)
	slices.SortStableFunc(noes, bySize)
	s.features = append(s.features, noes...)
}

func (s *individualSpace) find(name string) (similarity.Item, error) {
	e, err := s.in.Ontology.Find(name, owl.IndividualKind)
	id, _ := s.in.Ontology.Individuals.ID(owl.Individual(e.IRI))
	return similarity.Item(id), err
}

func (s *individualSpace) explain(name string, err error) error {
	_, nearest := s.in.Ontology.Resolve(name, owl.IndividualKind)
	return cmp.Or(nearest, err)
}

func (s *individualSpace) candidates(ItemKind, []similarity.Item) (items []similarity.Item) {
	for id, individual := range s.in.Ontology.Individuals.All()[:s.in.Ontology.NamedIndividuals] {
		if !s.in.Ontology.Obsolete(owl.IRI(individual)) {
			items = append(items, similarity.Item(id))
		}
	}
	return items
}

func (s *individualSpace) item(item similarity.Item) Item {
	e := display.Individual(s.in.Ontology, owl.IndividualID(item))
	return Item{e.IRI, e.Label, e.IRI}
}

// measure returns the cosine of x and y, which is the DL kernel ½ + ⟨x, y⟩/2m without its constant and normalised.
// Otherwise an individual about which much is known would be near to all.
func (s *individualSpace) measure(Measure, similarity.Combination) (similarity.Measure, error) {
	places, values := make([][]int32, len(s.kinds)), make([][]float64, len(s.kinds))
	var known []int32
	for item, kind := range s.kinds {
		if int(kind) < item {
			places[item], values[item] = places[kind], values[kind]
			continue
		}
		u := owl.IndividualID(item)
		known = known[:0]
		for i, m := range s.members {
			if m.In.Has(u) || (m.Out != nil && m.Out.Has(u)) {
				known = append(known, int32(i))
			}
		}
		places[item], values[item] = slices.Clone(known), make([]float64, len(known))
		for k, i := range known {
			if values[item][k] = 1 / math.Sqrt(float64(len(known))); !s.members[i].In.Has(u) {
				values[item][k] *= -1
			}
		}
	}
	return similarity.Dot(places, values), nil
}

func (s *individualSpace) classic() Measure                             { return Kernel }
func (s *individualSpace) same() []similarity.Item                      { return s.kinds }
func (s *individualSpace) links([]similarity.Item) [][2]similarity.Item { return nil }

// groups goes down from the top as long as most individuals stay together, so that the colours tell them apart:
// each gets the largest of its classes that has at most half of them, or else its smallest.
func (s *individualSpace) groups(items []similarity.Item) []string {
	sizes, names := make([]int, s.in.Ontology.Classes.Len()), make([]string, len(items))
	for _, item := range items {
		for _, class := range s.types(owl.IndividualID(item)) {
			sizes[class]++
		}
	}
	rank := func(class owl.ClassID) int {
		if 2*sizes[class] > len(items) {
			return -sizes[class]
		}
		return sizes[class]
	}
	for i, item := range items {
		if types := s.types(owl.IndividualID(item)); len(types) > 0 {
			names[i] = display.Class(s.in.Ontology, slices.MaxFunc(types, func(a, b owl.ClassID) int { return rank(a) - rank(b) })).String()
		}
	}
	return names
}

// reason names the rarest features that both have, but none that an earlier one makes needless.
func (s *individualSpace) reason(a, b similarity.Item) string {
	const remembered = 1 << 16
	key := [2]similarity.Item{s.kinds[a], s.kinds[b]}
	if text, ok := s.reasons[key]; ok {
		return text
	}
	var chosen []int
	var texts []string
	for i, f := range s.features {
		if len(chosen) == reasonParts || (f.negated && chosen != nil) {
			break
		}
		if f.holders.Has(owl.IndividualID(a)) && f.holders.Has(owl.IndividualID(b)) &&
			!slices.ContainsFunc(chosen, func(earlier int) bool { return s.within(earlier, i) }) {
			chosen, texts = append(chosen, i), append(texts, f.text)
		}
	}
	if len(s.reasons) == remembered {
		clear(s.reasons)
	}
	s.reasons[key] = bothReason(texts)
	return s.reasons[key]
}

// within reports whether all holders of one feature have another.
func (s *individualSpace) within(narrow, wide int) bool {
	implied, ok := s.implies[[2]int{narrow, wide}]
	if !ok {
		implied = s.features[narrow].holders.Common(s.features[wide].holders) == s.features[narrow].size
		s.implies[[2]int{narrow, wide}] = implied
	}
	return implied
}
