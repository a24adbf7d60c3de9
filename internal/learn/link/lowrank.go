package link

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/lanes"
)

// The shape of a low-rank model and of its batches. A higher rank and more rivals fit better and take longer.
const (
	rank = 64
	// A batch has runs of links of one role each, whose answers compete with the same rivals.
	runLength, runs, rivals = 16, 4, 256
	batchSize               = runLength * runs
)

// stepSize is AdaGrad's. A smaller one needs more epochs, and a larger one leaves more noise.
const stepSize = 0.3

// penalties are the weights of the N3 penalty, one for each model. Dense graphs gain from a light one and sparse ones
// from a heavy one, and the ranker learns which to trust.
var penalties = [...]float32{0.005, 0.02}

// A vector holds rank complex numbers: the real parts, then the imaginary ones.
type vector = [2 * rank]float32

// A lowRank model scores the link s p o as Re Σ sᵢ·pᵢ·ōᵢ. A role and its inverse have separate vectors.
type lowRank struct {
	nodes, roles []vector
	// The sums of squared gradients, for AdaGrad: one for each vector.
	nodeSquares, roleSquares []float32
	penalty                  float32
	random                   *rand.Rand
}

func newLowRank(d *Data, penalty float32, seed fit.Seed) *lowRank {
	m := &lowRank{make([]vector, d.nodes()), make([]vector, d.roles()), make([]float32, d.nodes()), make([]float32, d.roles()), penalty, seed.Rand()}
	for _, vectors := range [][]vector{m.nodes, m.roles} {
		for i := range vectors {
			for j := range vectors[i] {
				vectors[i][j] = (m.random.Float32() - 0.5) / 16
			}
		}
	}
	return m
}

// multiply sets out to a·b, or to a times the conjugate of b if sign is −1. The conversions keep each product's
// rounding the same on every processor.
func multiply(out, a, b *vector, sign float32) {
	for i := range rank {
		re, im := b[i], sign*b[rank+i]
		out[i], out[rank+i] = float32(a[i]*re)-float32(a[rank+i]*im), float32(a[i]*im)+float32(a[rank+i]*re)
	}
}

// addPenalty adds the gradient of weight·Σ|zᵢ|³.
func addPenalty(gradient []float32, z *vector, weight float32) {
	g := (*vector)(gradient)
	for i := range rank {
		size := 3 * weight * float32(math.Sqrt(float64(float32(z[i]*z[i])+float32(z[rank+i]*z[rank+i]))))
		g[i], g[rank+i] = g[i]+float32(size*z[i]), g[rank+i]+float32(size*z[rank+i])
	}
}

func descend(v *vector, squares *float32, gradient []float32) {
	*squares += lanes.Dot(gradient, gradient) / (2 * rank)
	lanes.AddScaled(v[:], gradient, -stepSize/float32(math.Sqrt(float64(*squares+1e-6))))
}

// train goes through a graph's links some times, from both ends.
func (m *lowRank) train(ctx context.Context, g *graph, epochs int) {
	byRole := make([][]Link, g.roles())
	for n := range Node(g.nodes()) {
		for _, own := range g.groups.Row(int(n)) {
			for _, to := range g.of(own) {
				byRole[own.role] = append(byRole[own.role], Link{n, own.role, to})
			}
		}
	}
	byRole[g.typeRole().Inverse()] = nil // the members of a class are too many to tell apart
	var all [][]Link
	for _, links := range byRole {
		all = slices.AppendSeq(all, slices.Chunk(links, runLength))
	}
	b := &batch{lowRank: m, graph: g, byRole: byRole, rivals: newTable[float32](g.nodes())}
	for range epochs {
		for _, links := range byRole {
			m.random.Shuffle(len(links), func(i, j int) { links[i], links[j] = links[j], links[i] })
		}
		m.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		for some := range slices.Chunk(all, runs) {
			if ctx.Err() != nil || deadline.Passed(ctx) {
				return
			}
			b.step(some)
		}
	}
}

// A batch is the scratch space for one step on a sampled softmax.
type batch struct {
	*lowRank
	graph  *graph
	byRole [][]Link
	rivals table[float32] // ln of the chance that each was drawn

	queries, transposed, querySlopes [batchSize * 2 * rank]float32
	answers, answerSlopes            [rivals * 2 * rank]float32
	odds                             [rivals * batchSize]float32
}

// drawRivals takes the right answers, other answers of the same roles, and any nodes.
func (b *batch) drawRivals(some [][]Link) {
	g := b.graph
	if b.rivals.clear(); g.nodes() <= rivals {
		for n := range Node(g.nodes()) {
			b.rivals.at(n)
		}
		return
	}
	for _, run := range some {
		links, answers := b.byRole[run[0].Role], g.sources.Row(int(run[0].Role.Inverse()))
		for _, l := range run {
			b.rivals.at(l.To)
			b.rivals.at(links[b.random.IntN(len(links))].To)
			b.rivals.at(answers[b.random.IntN(len(answers))])
		}
	}
	draws := 0.0
	for ; len(b.rivals.nodes) < rivals; draws++ {
		b.rivals.at(Node(b.random.IntN(g.nodes())))
	}
	for i, n := range b.rivals.nodes {
		expected := draws / float64(g.nodes())
		for _, run := range some {
			back := run[0].Role.Inverse()
			if uses := len(g.to(n, back)); uses > 0 {
				expected += float64(len(run)) * (2*float64(uses)/float64(g.usage[back].links) + 1/float64(len(g.sources.Row(int(back)))))
			}
		}
		b.rivals.values[i] = float32(math.Log(-math.Expm1(-expected)))
	}
}

func row(matrix []float32, i int) *vector { return (*vector)(matrix[i*2*rank:]) }

func (b *batch) step(some [][]Link) {
	b.drawRivals(some)
	height := (len(b.rivals.nodes) + lanes.TileRows - 1) / lanes.TileRows * lanes.TileRows
	answers, odds := b.answers[:height*2*rank], b.odds[:height*batchSize]
	for j, n := range b.rivals.nodes {
		*row(answers, j) = b.nodes[n]
	}
	each := func(visit func(i int, l Link)) {
		for k, run := range some {
			for i, l := range run {
				visit(k*runLength+i, l)
			}
		}
	}
	clear(b.queries[:])
	each(func(i int, l Link) {
		q := row(b.queries[:], i)
		multiply(q, &b.nodes[l.From], &b.roles[l.Role], 1)
		for j, x := range q {
			b.transposed[j*batchSize+i] = x
		}
	})
	lanes.Multiply(odds, answers, 2*rank, 1, b.transposed[:], batchSize)

	// The odds of each rival against the right answer. The slope of the loss is (odds − total·[right]) / total.
	var right, totals [batchSize]float32
	each(func(i int, l Link) { right[i] = odds[int(b.rivals.place[l.To]-1)*batchSize+i] - *b.rivals.at(l.To) })
	for j, drawn := range b.rivals.values {
		own := odds[j*batchSize:][:batchSize]
		lanes.AddScaled(own, right[:], -1)
		lanes.Exp(own, -drawn)
		lanes.AddScaled(totals[:], own, 1)
	}
	clear(odds[len(b.rivals.nodes)*batchSize:])
	each(func(i int, l Link) {
		odds[int(b.rivals.place[l.To]-1)*batchSize+i] -= totals[i]
		q := row(b.queries[:], i)
		whole := *q
		clear(q[:])
		lanes.AddScaled(q[:], whole[:], 1/totals[i])
	})
	lanes.Multiply(b.querySlopes[:], odds, 1, batchSize, answers, 2*rank)
	lanes.Multiply(b.answerSlopes[:len(answers)], odds, batchSize, 1, b.queries[:], 2*rank)

	for k, run := range some {
		role := run[0].Role
		var roleSlope, part vector
		for i, l := range run {
			var slope vector
			lanes.AddScaled(slope[:], row(b.querySlopes[:], k*runLength+i)[:], 1/totals[k*runLength+i])
			multiply(&part, &slope, &b.nodes[l.From], -1)
			lanes.AddScaled(roleSlope[:], part[:], 1)
			multiply(&part, &slope, &b.roles[role], -1)
			addPenalty(part[:], &b.nodes[l.From], 2*b.penalty) // each link comes from both ends, so this serves its answer too
			descend(&b.nodes[l.From], &b.nodeSquares[l.From], part[:])
		}
		addPenalty(roleSlope[:], &b.roles[role], b.penalty*float32(len(run)))
		descend(&b.roles[role], &b.roleSquares[role], roleSlope[:])
	}
	for j, n := range b.rivals.nodes {
		descend(&b.nodes[n], &b.nodeSquares[n], row(b.answerSlopes[:], j)[:])
	}
}
