package link

import (
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/lanes"
)

// width is the number of inputs that describe a candidate.
const width = 66

// A summary holds what the candidates of one question are compared with.
type summary struct {
	// open lists the places in found of the candidates: the nodes that could be answers and are not known to be.
	open []int32
	// By model: the query of the role and of its inverse, ln Σ exp score over all nodes and over the open ones, and
	// the mean score of the known answers.
	forward, backward       [len(penalties)]vector
	total, openTotal, known [len(penalties)]float32
	best                    [ruleSorts]votes   // the greatest of each number
	rival                   [ruleSorts]float32 // the greatest sum of votes for a known answer
	inputs                  []float32          // those that all candidates share
}

func log(x float32) float32 { return float32(math.Log(float64(x))) }

// logOdds keeps the confidence 0 finite.
func logOdds(c float32) float32 { return log((c + 0.002) / (1.002 - c)) }

// fits reports whether a node is of the sort that the role leads to.
func (s *search) fits(n Node) bool {
	if _, between := s.ObjectRole(s.Role); between || s.Role.Backward() {
		return n < s.firstClass() && (n != s.From || s.usage[s.Role].loops > 0)
	}
	return n >= s.firstValue() && s.dataRole(s.values[n-s.firstValue()].property) == s.Role
}

// summarise scores all that was found by the low-rank models. Candidates are those that are not left out.
func (s *search) summarise(leftOut func(Node) bool) {
	sum := &s.summary
	sum.open, sum.best = sum.open[:0], [ruleSorts]votes{}
	s.counts.clear()
	clear(sum.rival[:])
	for _, n := range s.known() {
		s.counts.at(n)
		for sort, v := range &s.found.at(n).votes {
			sum.rival[sort] = max(sum.rival[sort], v.sum)
		}
	}
	for i, n := range s.found.nodes {
		if s.fits(n) && !s.counts.has(n) && (leftOut == nil || !leftOut(n)) {
			sum.open = append(sum.open, int32(i))
			for sort := range sum.best {
				b, v := &sum.best[sort], &s.found.values[i].votes[sort]
				b.best[0], b.sum = max(b.best[0], v.best[0]), max(b.sum, v.sum)
			}
		}
	}
	for k, m := range s.models {
		multiply(&sum.forward[k], &m.nodes[s.From], &m.roles[s.Role], 1)
		multiply(&sum.backward[k], &m.nodes[s.From], &m.roles[s.Role.Inverse()], -1)
		var open, known logSum
		for _, i := range sum.open {
			s.found.values[i].scores[k] = lanes.Dot(sum.forward[k][:], m.nodes[s.found.nodes[i]][:])
			open.add(s.found.values[i].scores[k])
		}
		sum.openTotal[k], sum.known[k] = open.value(), 0
		for _, n := range s.known() {
			score := lanes.Dot(sum.forward[k][:], m.nodes[n][:])
			known.add(score)
			sum.known[k] += score / float32(len(s.known()))
		}
		known.add(open.value())
		if sum.total[k] = known.value(); len(s.known()) == 0 {
			sum.known[k] = sum.total[k]
		}
	}
	u := s.usage[s.Role]
	sum.inputs = s.describeEnd(sum.inputs[:0], s.From, s.Role, s.with[0])
	sum.inputs = append(sum.inputs, log(float32(u.links+1)), float32(u.parallel)/float32(u.links+1), fit.Flag(s.Role.Backward()))
}

// A logSum is ln Σ exp x, which skips the terms that are too small to matter.
type logSum struct{ top, sum float32 }

func (l *logSum) add(x float32) {
	switch {
	case l.sum == 0:
		*l = logSum{x, 1}
	case x > l.top:
		*l = logSum{x, 1 + l.sum*float32(math.Exp(float64(l.top-x)))}
	case x > l.top-8:
		l.sum += float32(math.Exp(float64(x - l.top)))
	}
}

func (l *logSum) value() float32 { return l.top + log(max(l.sum, 1)) }

// markShares returns the greatest and the least share, over a node's marks, of the other nodes with the mark that have a role.
func (s *search) markShares(n Node, role Role, with []float32) (most, least float32) {
	own, base := int32(count(len(s.to(n, role)) > 0)), float32(len(s.sources.Row(int(role)))+1)/float32(s.nodes()+1)
	least = 1
	s.eachMark(n, func(mark int32) {
		if right, such := int32(with[mark])-own, s.marked[mark]-1; mark != int32(role) {
			most, least = max(most, confidence(right, such)), min(least, (float32(right)+base)/float32(such+1))
		}
	})
	return most, least
}

// describeEnd appends how well a node suits a role, and how the role is used.
func (s *search) describeEnd(x []float32, n Node, role Role, with []float32) []float32 {
	links, sources, u := float32(len(s.to(n, role))), float32(len(s.sources.Row(int(role)))+1), s.usage[role]
	most, least := s.markShares(n, role, with)
	return append(x, log(links+0.5), fit.Flag(links == 0), log(float32(s.degree[n]+1)), logOdds(most), log(least),
		log(float32(u.links+1)/sources), float32(u.single)/sources)
}

// describe appends the inputs of the candidate at a place in found.
func (s *search) describe(x []float32, at int32) []float32 {
	const floor = -12 // below this a low-rank score tells no more
	n, e, sum := s.found.nodes[at], &s.found.values[at], &s.summary
	for k := range penalties {
		var score, back float32
		if k < len(s.models) {
			own := s.models[k].nodes[n][:]
			score, back = lanes.Dot(sum.forward[k][:], own), lanes.Dot(sum.backward[k][:], own)
		}
		x = append(x, max(floor, score-sum.openTotal[k]), max(2*floor, score-sum.total[k]), max(floor, score-sum.known[k]), score, back)
	}
	for sort, v := range &e.votes {
		best := sum.best[sort]
		x = append(x, v.best[0], logOdds(v.best[0]), logOdds(v.best[1]), logOdds(v.best[2]), log(v.sum+0.01), log(v.n+1),
			(v.best[0]+0.001)/(best.best[0]+0.001), (v.sum+0.001)/(best.sum+0.001), log((v.sum+0.01)/(sum.rival[sort]+0.01)))
	}
	x = append(x, logOdds(e.byLength[0]), logOdds(e.byLength[1]), logOdds(e.byLength[2]), log(e.walked+1e-4), log(e.repeated+0.01),
		log(e.alike+1e-4), log(e.near[0]+1e-4), log(e.near[1]+1e-4), min(e.joined[0], 2), min(e.joined[1], 2),
		fit.Flag(n == s.From)*log(1+1000*float32(s.usage[s.Role].loops)/float32(s.usage[s.Role].links+1)))
	x = s.describeEnd(append(x, s.likeKnown(n)), n, s.Role.Inverse(), s.with[1])
	return append(x, sum.inputs...)
}

// likeKnown returns the greatest cosine between a node and some of the known answers.
func (s *search) likeKnown(n Node) (most float32) {
	const compared = 8
	if s.models == nil {
		return 0
	}
	vectors, known := s.models[len(s.models)-1].nodes, s.known()
	own := lanes.Dot(vectors[n][:], vectors[n][:])
	for step, i := stride(len(known), compared), 0; i < len(known); i += step {
		other := vectors[known[i]][:]
		most = max(most, lanes.Dot(vectors[n][:], other)/float32(math.Sqrt(float64(own*lanes.Dot(other, other)))))
	}
	return most
}

// A shortlist holds the candidates of a question that the ranker sees.
type shortlist struct {
	nodes  []Node
	inputs []float32
}

func (l *shortlist) Len() int               { return len(l.nodes) }
func (l *shortlist) Inputs(i int) []float32 { return l.inputs[i*width:][:width] }

// shortlist takes the best candidates by the low-rank models and by the rules, at least so many by each, and the wanted ones.
func (s *search) shortlist(into *shortlist, least int, wanted ...Node) {
	const usual, longest = 24, 200
	var chosen []int32
	for _, by := range []func(*evidence) float32{
		func(e *evidence) float32 { return e.scores[0] + e.scores[1] },
		func(e *evidence) float32 {
			p, a, b := &e.votes[byPath], &e.votes[bySubject], &e.votes[byObject]
			return p.best[0] + a.best[0] + b.best[0] + (p.best[1]+a.best[1]+b.best[1])/2 + e.near[0] + e.near[1]
		},
	} {
		s.top.Reset(max(least, min(usual+len(s.known())/4, longest))) // a node with many answers lacks many
		for _, i := range s.summary.open {
			s.top.Offer(i, float64(by(&s.found.values[i])))
		}
		for _, best := range s.top.Best() {
			chosen = append(chosen, best.Item)
		}
	}
	for _, n := range wanted {
		if _, open := slices.BinarySearch(s.summary.open, s.found.place[n]-1); open {
			chosen = append(chosen, s.found.place[n]-1)
		}
	}
	slices.Sort(chosen)
	chosen = slices.Compact(chosen)
	into.nodes, into.inputs = into.nodes[:0], slices.Grow(into.inputs[:0], len(chosen)*width)
	for _, i := range chosen {
		into.nodes, into.inputs = append(into.nodes, s.found.nodes[i]), s.describe(into.inputs, i)
	}
}
