package linkage

import (
	"cmp"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/sparse"
)

// An edge leads to another record. Its role is 2p for the property p and 2p + 1 for its inverse; those of the second graph come last.
type edge struct {
	other record
	role  int32
	// siblings counts the edges that the other record has in this way: the fewer, the better it tells who this one is.
	siblings int32
}

func (t *table) edges() (edges sparse.Rows[edge], roles int) {
	edges = sparse.Gather(t.len(), func(add func(record, edge)) {
		roles = 0
		for side, g := range t.graphs {
			for _, f := range g.Ontology.Links {
				if s, o, role := t.first[side]+record(f.Subject), t.first[side]+record(f.Object), int32(roles)+2*int32(f.Property); s != o {
					add(s, edge{other: o, role: role})
					add(o, edge{other: s, role: role + 1})
				}
			}
			roles += 2 * g.Ontology.ObjectProperties.Len()
		}
	})
	for r := range edges.Len() {
		slices.SortFunc(edges.Row(r), func(a, b edge) int { return cmp.Or(cmp.Compare(a.other, b.other), cmp.Compare(a.role, b.role)) })
	}
	counts := make([]int32, roles)
	for r := range record(edges.Len()) {
		own := edges.Row(int(r))
		for _, e := range own {
			counts[e.role]++
		}
		for _, e := range own {
			back := towards(edges.Row(int(e.other)), r)
			back[slices.IndexFunc(back, func(b edge) bool { return b.role == e.role^1 })].siblings = counts[e.role]
		}
		for _, e := range own {
			counts[e.role] = 0
		}
	}
	return edges, roles
}

// towards returns those of some edges that lead to a record.
func towards(edges []edge, other record) []edge {
	from, _ := slices.BinarySearchFunc(edges, other, func(e edge, r record) int { return int(e.other - r) })
	to := from
	for to < len(edges) && edges[to].other == other {
		to++
	}
	return edges[from:to]
}

type guess struct {
	partner record
	chance  float32
}

// A neighbourhood is two graphs with what is believed about their pairs, and what that shows about their roles.
type neighbourhood struct {
	*table
	links sparse.Rows[edge]
	// guesses holds the two likeliest partners of each record.
	guesses [][2]guess
	// both counts the edges of a pair that lead to another pair, by their two roles. By role, seen counts the edges
	// between records that have partners, and kept those whose partners are linked too.
	both       map[[2]int32]float32
	seen, kept []float32
}

// maxEdges bounds the edges that are read of one record.
const maxEdges = 256

func (n *neighbourhood) edgesOf(r record) []edge {
	own := n.links.Row(int(r))
	return own[:min(len(own), maxEdges)]
}

// believe takes the beliefs of some candidates, and counts the roles afresh.
func (n *neighbourhood) believe(candidates []candidate) {
	const least = 0.1
	n.guesses = make([][2]guess, n.len())
	for _, c := range candidates {
		for _, ends := range [2][2]record{{c.a, c.b}, {c.b, c.a}} {
			if own, g := &n.guesses[ends[0]], (guess{ends[1], float32(c.chance())}); g.chance > max(least, own[0].chance) {
				own[0], own[1] = g, own[0]
			} else if g.chance > max(least, own[1].chance) {
				own[1] = g
			}
		}
	}
	n.both = map[[2]int32]float32{}
	clear(n.seen)
	clear(n.kept)
	for r, own := range n.guesses {
		for _, e := range n.edgesOf(record(r))[:len(n.edgesOf(record(r)))*int(own[0].chance+0.5)] {
			if next := n.guesses[e.other][0]; next.chance > 0.5 {
				found := towards(n.links.Row(int(own[0].partner)), next.partner)
				n.seen[e.role]++
				n.kept[e.role] += float32(min(1, len(found)))
				for _, f := range found {
					if record(r) < own[0].partner {
						n.both[[2]int32{e.role, f.role}]++
					}
				}
			}
		}
	}
}

// fit returns how surely one of two roles means the other. The edge that is asked about may be among the counts.
func (n *neighbourhood) fit(a, b int32) float32 {
	return max(0, n.both[[2]int32{min(a, b), max(a, b)}]-0.8) / (min(n.seen[a], n.seen[b]) + 1)
}

// search adds the records whose neighbours are the partners of a record's.
func (n *neighbourhood) search(r record, s *tally, taken []bool) {
	for _, e := range n.edgesOf(r) {
		for _, g := range n.guesses[e.other] {
			if theirs := n.links.Row(int(g.partner)); g.chance > 0 && len(theirs) <= maxEdges {
				for _, f := range theirs {
					if !taken[f.other] {
						s.add(f.other, float64(g.chance*(0.15+n.fit(e.role, f.role^1)))/math.Sqrt(float64(len(theirs)+int(e.siblings))))
					}
				}
			}
		}
	}
}

// The inputs for a pair, each about the neighbours that are partners unless its name says otherwise.
const (
	sharedCount = iota
	sharedRare
	sharedFitting
	sharedIdentifying
	bestIdentifying
	bestFit
	sharedShare
	sharedOfFewer
	unshared // of the first record, and then of the second
	_
	expectedYetUnshared
	_
	degree
	_
	degreeRatio
	nearlyShared
	rolesFitting
	strength
	leadInFirst
	leadInSecond
	linkInputs
)

func (n *neighbourhood) describe(a, b record, in []float32) {
	clear(in)
	var matched [2]float32
	for side, ends := range [2][2]record{{a, b}, {b, a}} {
		theirs, last := n.links.Row(int(ends[1])), nobody
		in[degree+side] = float32(math.Log1p(float64(len(n.links.Row(int(ends[0]))))))
		for _, e := range n.edgesOf(ends[0]) {
			again := e.other == last
			last = e.other
			for _, g := range n.guesses[e.other] {
				if g.chance == 0 || g.partner == ends[1] {
					continue
				}
				found := towards(theirs, g.partner)
				if !again {
					matched[side] += g.chance
				}
				if len(found) == 0 {
					in[unshared+side] += g.chance
					in[expectedYetUnshared+side] -= g.chance * float32(math.Log(float64(1-(n.kept[e.role]+1)/(n.seen[e.role]+3))))
					in[nearlyShared] += g.chance * n.twoStepsApart(theirs, g.partner)
					continue
				}
				var fit, identifying float32
				for _, f := range found {
					fit, identifying = max(fit, n.fit(e.role, f.role)), max(identifying, n.fit(e.role, f.role)/float32(max(e.siblings, f.siblings)))
				}
				if !again {
					in[sharedCount] += g.chance / 2
					in[sharedRare] += g.chance / float32(math.Sqrt(float64(len(n.links.Row(int(e.other)))*len(n.links.Row(int(g.partner))))))
				}
				in[sharedFitting] += g.chance * fit
				in[sharedIdentifying] += g.chance * identifying
				in[bestIdentifying], in[bestFit] = max(in[bestIdentifying], g.chance*identifying), max(in[bestFit], g.chance*fit)
			}
		}
	}
	in[sharedShare], in[sharedOfFewer] = in[sharedCount]/(matched[0]+matched[1]-in[sharedCount]+0.5), in[sharedCount]/(min(matched[0], matched[1])+0.2)
	in[degreeRatio] = in[degree] - in[degree+1]
	in[rolesFitting] = (n.rolesFit(a, b) + n.rolesFit(b, a)) / 2
	in[strength] = in[sharedShare] + in[sharedOfFewer]/2 + in[sharedRare] + in[sharedIdentifying] + in[sharedFitting]/8 + in[rolesFitting]/2
}

// fewEdges bounds those that are compared each with each.
const fewEdges = 12

// twoStepsApart says how telling the rarest record is that lies between some edges' owner and another record.
func (n *neighbourhood) twoStepsApart(edges []edge, other record) (best float32) {
	for _, e := range edges[:min(len(edges), fewEdges)] {
		if between := n.links.Row(int(e.other)); len(towards(between, other)) > 0 {
			best = max(best, 1/float32(math.Sqrt(float64(len(between)))))
		}
	}
	return best
}

// rolesFit returns how well a record's roles are matched by another's, wherever the edges lead.
func (n *neighbourhood) rolesFit(a, b record) (mean float32) {
	own, theirs := n.edgesOf(a), n.edgesOf(b)
	own = own[:min(len(own), fewEdges)]
	for _, e := range own {
		var best float32
		for _, f := range theirs[:min(len(theirs), fewEdges)] {
			best = max(best, n.fit(e.role, f.role))
		}
		mean += best / float32(len(own))
	}
	return mean
}

// matchedProperties returns the object properties whose links join the same pairs.
func (n *neighbourhood) matchedProperties() (terms []TermMatch) {
	counts, first := map[[2]int32]int{}, 2*int32(n.graphs[0].Ontology.ObjectProperties.Len())
	for roles, count := range n.both {
		if roles[0]&1 == 0 && roles[1]&1 == 0 {
			counts[roles] = int(count)
		}
	}
	for _, p := range strongestFirst(counts) {
		property := func(side int, role int32) owl.Entity {
			return owl.Entity{Kind: owl.ObjectPropertyKind, IRI: owl.IRI(n.graphs[side].Ontology.ObjectProperties.At(owl.ObjectPropertyID(role / 2)))}
		}
		terms = append(terms, TermMatch{property(0, p[0]), property(1, p[1]-first), counts[p], max(counts[p], int(n.kept[p[0]]), int(n.kept[p[1]]))})
	}
	return terms
}
