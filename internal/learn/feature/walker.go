package feature

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// Limits that keep the cost of a vector independent of the size of the hubs near it.
const (
	hubDegree     = 12  // links from which a node's summary is kept
	maxSummary    = 192 // terms that a node passes on
	sparingShare  = 4   // a sparing node passes on what one in so many of a role's fillers has
	maxFarFillers = 16  // fillers up to which a neighbour's role passes on "role value filler"
)

const several owl.IndividualID = -1

// A relayed term holds for a node because of the class of just one neighbour, or else of several.
type relayed struct {
	term term
	by   owl.IndividualID
}

// A tally counts, for each term, the fillers of one role that are in it.
type tally struct {
	cells   []tallyCell
	touched []term
}

type tallyCell struct {
	count int32
	last  owl.IndividualID
}

func (t *tally) add(x term, filler owl.IndividualID) {
	if x == noTerm {
		return
	}
	if int(x) >= len(t.cells) {
		t.cells = append(t.cells, make([]tallyCell, int(x)+1-len(t.cells))...)
	}
	switch cell := &t.cells[x]; {
	case cell.count == 0:
		t.touched = append(t.touched, x)
		*cell = tallyCell{1, filler}
	case cell.last != filler:
		*cell = tallyCell{cell.count + 1, filler}
	}
}

// drain visits the counts and empties the tally.
func (t *tally) drain(visit func(x term, cell tallyCell)) {
	for _, x := range t.touched {
		visit(x, t.cells[x])
		t.cells[x].count = 0
	}
	t.touched = t.touched[:0]
}

// A Walker lists the features of individuals. Each goroutine needs its own.
type Walker struct {
	*Space
	near, far tally
	found     []term
	view      []relayed
}

// NewWalker returns a walker of the space.
func (s *Space) NewWalker() *Walker { return &Walker{Space: s} }

// Vector appends the features of an individual to ids, ascending.
func (w *Walker) Vector(u owl.IndividualID, ids []ID) []ID {
	start := len(ids)
	for _, t := range w.terms(w.graph.Node(u)) {
		if id := w.ids[t]; id >= 0 {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids[start:])
	return ids
}

func (w *Walker) emit(t term) {
	if t != noTerm {
		w.found = append(w.found, t)
	}
}

// terms returns the distinct terms of a node, valid until the next call.
func (w *Walker) terms(u owl.IndividualID) []term {
	g := w.graph
	w.found = w.found[:0]
	w.tallyAtoms(&w.near, u, w.options.OwnTypes)
	g.words(u, func(word Word) { w.near.add(w.wordTerm(word), u) })
	w.near.drain(func(t term, _ tallyCell) { w.emit(t) })

	far := w.options.FarDegree == 0 || g.Degree(u) <= w.options.FarDegree
	for r, fillers := range g.Links(u) {
		back := w.term(recipeOf(someTerm, g.Inverse(r), w.thing))
		for _, v := range fillers {
			w.near.add(w.thing, v)
			w.tallyAtoms(&w.near, v, v != u || w.options.OwnTypes)
			w.emit(w.valueTerm(r, v))
			if w.options.NeighbourWords {
				g.words(v, func(word Word) { w.near.add(w.wordTerm(word), v) })
			}
			if !far {
				continue
			}
			for _, seen := range w.summary(v) {
				if seen.term != back && (seen.by != u || w.options.OwnTypes) {
					w.near.add(seen.term, v)
				}
			}
		}
		w.near.drain(func(t term, cell tallyCell) {
			for i, n := range counts {
				if n > int(cell.count) || i > 0 && t > w.thing {
					break
				}
				w.emit(w.term(recipeOf(someTerm+termKind(i), r, t)))
			}
		})
	}
	return w.found
}

// tallyAtoms counts what holds for a node without regard to its links.
func (w *Walker) tallyAtoms(t *tally, v owl.IndividualID, classes bool) {
	if classes {
		for _, c := range w.graph.Types(v) {
			t.add(term(c), v)
		}
	}
	for _, x := range w.data.Row(int(v)) {
		t.add(x, v)
	}
}

func (w *Walker) valueTerm(r Role, v owl.IndividualID) term {
	// An anonymous individual means nothing in another file.
	if w.growing && (int(v) >= w.graph.Ontology.NamedIndividuals || len(w.graph.Fillers(v, w.graph.Inverse(r))) < min(2, w.options.MinSupport)) {
		return noTerm
	}
	return w.term(recipeOf(valueTerm, r, v))
}

// summary returns what a node passes on to those that link to it: its terms of one step, and its bare paths of two.
func (w *Walker) summary(v owl.IndividualID) []relayed {
	g := w.graph
	if kept := w.hubs[v].Load(); kept != nil {
		return *kept
	}
	w.view = w.view[:0]
	pass := func(t term, by owl.IndividualID) {
		if t != noTerm {
			w.view = append(w.view, relayed{t, by})
		}
	}
	for r, fillers := range g.Links(v) {
		for i, n := range counts {
			if n <= len(fillers) && (n == 1 || !w.options.Sparing) {
				pass(w.term(recipeOf(someTerm+termKind(i), r, w.thing)), several)
			}
		}
		for _, x := range fillers {
			w.tallyAtoms(&w.far, x, true)
			if len(fillers) <= maxFarFillers && !w.options.Sparing {
				pass(w.valueTerm(r, x), several)
			}
			if w.options.Sparing {
				continue
			}
			for _, next := range g.groups.Row(int(x)) {
				if next.role != g.Inverse(r) {
					w.far.add(w.term(recipeOf(someTerm, next.role, w.thing)), x)
				}
			}
		}
		w.far.drain(func(t term, cell tallyCell) {
			if w.options.Sparing && sparingShare*int(cell.count) < len(fillers) {
				return
			}
			if cell.count > 1 || t >= w.thing {
				cell.last = several
			}
			pass(w.term(recipeOf(someTerm, r, t)), cell.last)
		})
	}
	if len(w.view) > maxSummary {
		slices.SortFunc(w.view, func(a, b relayed) int {
			return cmp.Or(cmp.Compare(w.size(a.term), w.size(b.term)), cmp.Compare(a.term, b.term))
		})
		w.view = w.view[:maxSummary]
	}
	if g.Degree(v) >= hubDegree {
		kept := slices.Clone(w.view)
		w.hubs[v].Store(&kept)
	}
	return w.view
}
