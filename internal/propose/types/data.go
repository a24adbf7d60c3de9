package types

import (
	"context"
	"hash/fnv"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// noClass stands where no class applies.
const noClass owl.ClassID = -1

// classes is a set of classes, ascending. Of equivalent classes it holds only the first.
type classes []owl.ClassID

func (s classes) has(c owl.ClassID) bool { return sparse.Has(s, c) }

// data is what one ontology says about the types of its individuals.
type data struct {
	in    *proposal.Input
	graph *feature.Graph
	// fromLinks is what follows once all stated types are hidden.
	fromLinks *reason.Derived
	first     []owl.ClassID // by class: the first of its equivalents
	names     []classes     // by first class: its equivalents and itself, but those that are obsolete
	bySize    []owl.ClassID // the first classes that have members, the largest first
	above     []classes     // by class: its strict superclasses
	children  []classes     // by class: its direct subclasses
	// stated and rejected are by node. The guessed have a type that rests on an unreviewed guess, and are no examples.
	stated, rejected sparse.Rows[owl.ClassID]
	guessed          feature.Individuals
	inUse            classes // those that are stated of anyone, here or where a stored model was trained
	hints            hints
	seed             uint64
}

func newData(ctx context.Context, in *proposal.Input, r *reason.Reasoner, g *feature.Graph, guessed feature.Individuals) (*data, error) {
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	untyped, n := *g.Ontology, g.Ontology.Classes.Len()
	untyped.Types = nil
	d := &data{in: in, graph: g, guessed: guessed, seed: in.Seed, names: make([]classes, n), first: make([]owl.ClassID, n), above: make([]classes, n), children: make([]classes, n)}
	if d.fromLinks, err = r.Derive(ctx, &untyped); err != nil {
		return nil, err
	}
	for c := range owl.ClassID(n) {
		if d.first[c] = slices.Min(append(h.Equivalents(c), c)); !g.Ontology.Obsolete(owl.IRI(g.Ontology.Classes.At(c))) {
			d.names[d.first[c]] = append(d.names[d.first[c]], c)
		}
		if d.first[c] == c && g.Size(c) > 0 {
			d.bySize = append(d.bySize, c)
		}
	}
	for c := range owl.ClassID(n) {
		d.above[c] = d.set(h.Supers(c))
	}
	for c := range owl.ClassID(n) {
		for _, parent := range d.leaves(d.above[c]) {
			if d.first[c] == c {
				d.children[parent] = append(d.children[parent], c)
			}
		}
	}
	byNode := func(facts []owl.TypeFact) sparse.Rows[owl.ClassID] {
		return sparse.Gather(g.Len(), func(add func(owl.IndividualID, owl.ClassID)) {
			for _, f := range facts {
				add(g.Node(f.Individual), d.first[f.Class])
			}
		})
	}
	var rejected []owl.TypeFact
	for _, c := range in.Denied() {
		if f, ok := g.Ontology.TypeFact(c.Axiom); ok {
			rejected = append(rejected, f)
		}
	}
	slices.SortStableFunc(d.bySize, func(a, b owl.ClassID) int { return g.Size(b) - g.Size(a) })
	d.stated, d.rejected = byNode(g.Ontology.Types), byNode(rejected)
	d.inUse = d.set(d.stated.Items())
	d.hints = newHints(d)
	return d, nil
}

// set returns the set of some classes.
func (d *data) set(list []owl.ClassID) classes {
	s := make(classes, len(list))
	for i, c := range list {
		s[i] = d.first[c]
	}
	return slice.Set(s)
}

// closure returns the set of some classes, their superclasses and some more classes.
func (d *data) closure(s classes, more []owl.ClassID) classes {
	all := append(make(classes, 0, 2*len(s)+len(more)), s...)
	for _, c := range s {
		all = append(all, d.above[c]...)
	}
	for _, c := range more {
		all = append(all, d.first[c])
	}
	return slice.Set(all)
}

// leaves returns the most specific of some classes.
func (d *data) leaves(s classes) classes {
	if len(s) < 2 {
		return s
	}
	var inner classes
	for _, c := range s {
		inner = append(inner, d.above[c]...)
	}
	return slices.DeleteFunc(slices.Clone(s), slice.Set(inner).has)
}

// related reports whether one of two classes lies within the other.
func (d *data) related(a, b owl.ClassID) bool {
	return a == b || d.above[a].has(b) || d.above[b].has(a)
}

// folds is the number of linear classifiers, each of which never sees the individuals of one fold.
const folds = 8

// key depends on the name alone, so that a stored model scores no individual by what it learned from that individual.
func (d *data) key(u owl.IndividualID) fit.Seed {
	name := fnv.New64a()
	_, _ = name.Write([]byte(d.graph.Ontology.Individuals.At(u)))
	return fit.SeedFor(d.seed^name.Sum64(), "type folds")
}

func foldOf(key fit.Seed) int { return int(fit.Chance(key, 0) * folds) }

// A subject is an individual with all that is known of it.
type subject struct {
	node     owl.IndividualID
	key      fit.Seed
	fold     int
	features []feature.ID
	stated   classes
	types    classes // stated or proved
}

func (d *data) subject(u owl.IndividualID, features []feature.ID) subject {
	key, stated := d.key(u), d.set(d.stated.Row(int(u)))
	return subject{u, key, foldOf(key), features, stated, d.closure(stated, d.graph.Types(u))}
}

func (s *subject) has(id feature.ID) bool { return sparse.Has(s.features, id) }

// ahead returns the feature whose weights are fetched while those at a place are in use. They lie far apart, in tables
// that no cache holds.
func (s *subject) ahead(place int) int {
	const distance = 3
	return int(s.features[min(place+distance, len(s.features)-1)])
}

// A view is an individual's types as they are, or as they would be after some loss.
type view struct {
	leaves classes // the most specific of the stated types
	known  classes // all that follow from those and from the links
}

func (d *data) view(s *subject, stated classes) view {
	return view{d.leaves(stated), d.closure(stated, d.fromLinks.Types(s.node))}
}

// without returns the view in which a class and those below it are not stated.
func (d *data) without(s *subject, c owl.ClassID) view {
	return d.view(s, slices.DeleteFunc(slices.Clone(s.stated), func(own owl.ClassID) bool { return own == c || d.above[own].has(c) }))
}

// coarsened returns the view in which their parents stand for the most specific types, if any has one. One time in
// three it also returns the view one level further up, and so on.
func (d *data) coarsened(s *subject, seed fit.Seed) (views []view) {
	for leaves := d.leaves(s.stated); len(views) == 0 || fit.Chance(seed, len(views)) < 1.0/3; {
		var coarse classes
		for _, c := range leaves {
			if coarse = append(coarse, d.above[c]...); len(d.above[c]) == 0 {
				coarse = append(coarse, c)
			}
		}
		if coarse = d.leaves(slice.Set(coarse)); slices.Equal(coarse, leaves) {
			break
		}
		leaves, views = coarse, append(views, d.view(s, coarse))
	}
	return views
}

// pick returns one of some items, if there are any.
func pick[T any](seed fit.Seed, items []T) (item T, ok bool) {
	if len(items) == 0 {
		return item, false
	}
	return items[int(fit.Chance(seed, 0)*float64(len(items)))], true
}

// A loss is a way in which a type can have gone missing.
type loss uint8

const (
	allLost    loss = iota // the individual has no stated type
	coarseLoss             // its types stop at a superclass of the missing one
	singleLoss             // it has other types
)

// lossOf returns how a class would have been lost from a view.
func (d *data) lossOf(v view, c owl.ClassID) loss {
	switch {
	case len(v.leaves) == 0:
		return allLost
	case slices.ContainsFunc(d.above[c], v.leaves.has):
		return coarseLoss
	}
	return singleLoss
}

// refinable reports whether a view's types stop at a class that has subclasses.
func (d *data) refinable(v view) bool {
	return slices.ContainsFunc(v.leaves, func(c owl.ClassID) bool { return len(d.children[c]) > 0 })
}
