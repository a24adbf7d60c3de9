package linkage

import (
	"context"
	"math"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A valueModel weighs each outcome by ln(m/u): its chance among pairs that are one thing, against that among any two.
type valueModel struct {
	*table
	m, u [][levels]float64 // by field
	// together holds the expected number of pairs with two common values in a field, and with the first at all.
	together map[[3]int32]float64
	// size is the number of records among which a partner is sought, and paired the share that have one.
	size, paired float64
	caution      caution
}

// A caution keeps the model from taking a family for one thing. Its members share several rare values, which are not
// independent, and each such group would teach that the other values need not agree.
type caution struct {
	// slope is what counts of the agreement beyond that which singles one record out.
	slope float64
	// disagreeing bounds the share of pairs that may disagree in a field whose values are mostly rare.
	disagreeing float64
	// paired bounds the share of the records that are expected to have a partner.
	paired float64
}

// Within one graph there may be no duplicates at all, while two graphs are matched because they overlap.
var cautions = [...]caution{{0.25, 0.08, 0.5}, {0.4, 0.3, 0.98}}

// usual holds the chances of the levels that are expected of a field, with the weight of a few pairs.
var usual = [levels]float64{equal: 0.7, near: 0.12, similar: 0.07, partial: 0.03, numbered: 0.01, different: 0.07}

const (
	usualWeight = 10
	// commonValue is the number of records from which it is learned which values a value goes with.
	commonValue = 20
	anyValue    = -1
	// fitRounds let the weights settle. A time limit can cut them to fewestFitRounds.
	fitRounds, fewestFitRounds = 12, 2
	randomPairs                = 20000
)

// fitValues fits the model by expectation maximisation, and gives each candidate its odds and belief.
func fitValues(ctx context.Context, t *table, candidates []candidate, given verdicts, seed fit.Seed) (*valueModel, error) {
	v := &valueModel{table: t, m: make([][levels]float64, len(t.columns)), u: make([][levels]float64, len(t.columns)), paired: 0.2, caution: cautions[len(t.graphs)-1]}
	var records [2][]record
	for r := range record(t.len()) {
		if t.pairable[r] && len(t.cells.Row(int(r))) > 0 {
			records[t.side(r)] = append(records[t.side(r)], r)
		}
	}
	a, b := records[0], records[len(t.graphs)-1]
	v.size = float64(max(len(a), len(b), 1))
	v.sampleChance(a, b, seed)
	const part = 4096
	outcomes := make([]sparse.Rows[outcome], (len(candidates)+part-1)/part)
	each := func(visit func(c *candidate, rows *sparse.Rows[outcome], i int)) error {
		return parallel.For(ctx, len(outcomes), func(n int) {
			for i := range min(part, len(candidates)-n*part) {
				visit(&candidates[n*part+i], &outcomes[n], i)
			}
		})
	}
	err := each(func(c *candidate, rows *sparse.Rows[outcome], _ int) {
		var own [16]outcome
		rows.Append(t.compare(c.a, c.b, own[:0])...)
	})
	rivals := newRivalry(candidates, t.len(), len(t.graphs) == 1)
	v.learn(nil, nil)
	for round := 0; err == nil; round++ {
		err = each(func(c *candidate, rows *sparse.Rows[outcome], i int) {
			c.odds = v.odds(rows.Row(i))
			given.override(c)
		})
		if rivals.compete(); round == fitRounds || round >= fewestFitRounds && deadline.Passed(ctx) {
			break
		}
		expected := v.learn(candidates, func(i int) []outcome { return outcomes[i/part].Row(i % part) })
		v.paired = min(v.caution.paired, (expected*float64(3-len(t.graphs))+2)/(v.size+10))
	}
	return v, err
}

// sampleChance estimates u from random pairs.
func (v *valueModel) sampleChance(a, b []record, seed fit.Seed) {
	random := seed.Rand()
	var outcomes []outcome
	for range min(randomPairs, len(a)*len(b)) {
		if x, y := a[random.IntN(len(a))], b[random.IntN(len(b))]; x != y {
			outcomes = v.compare(x, y, outcomes[:0])
			for _, o := range outcomes {
				v.u[o.field][o.level]++
			}
		}
	}
	for f := range v.u {
		u, total := &v.u[f], 1.0
		u[different]++
		for _, n := range u {
			total += n
		}
		// An inexact agreement is never surer than one that singles a record out.
		for l, unseen := range [levels]float64{near: 1, similar: 4, partial: 16, numbered: 4} {
			u[l] = min(1, max(u[l]/total, unseen/float64(v.columns[f].records+2)))
		}
	}
}

// learn sets m to what the probable candidates show, and returns how many pairs are expected.
func (v *valueModel) learn(candidates []candidate, outcomes func(int) []outcome) (expected float64) {
	v.together = map[[3]int32]float64{}
	for f := range v.m {
		for l, chance := range usual {
			v.m[f][l] = usualWeight * chance
		}
	}
	for i, c := range candidates {
		p := c.chance()
		if !v.pairable[c.a] || p < leastOdds/10 {
			continue
		}
		expected += p
		for _, o := range outcomes(i) {
			if v.m[o.field][o.level] += p; v.isCommon(o) {
				for _, key := range [...][3]int32{{o.field, o.a, o.b}, {o.field, o.b, o.a}, {o.field, o.a, anyValue}, {o.field, o.b, anyValue}} {
					v.together[key] += p
				}
			}
		}
	}
	for f := range v.m {
		m, total := &v.m[f], 0.0
		for _, n := range m {
			total += n
		}
		const identifying = 0.02 // the chance that any two agree
		for l := range m {
			if m[l] /= total; level(l) >= partial && v.u[f][equal] < identifying {
				m[l] = min(m[l], v.caution.disagreeing*usual[l]/usual[different])
			}
		}
	}
	return expected
}

func (v *valueModel) isCommon(o outcome) bool {
	return min(v.holders(o.a), v.holders(o.b)) >= commonValue && (o.level == equal || o.a != o.b)
}

// weight returns ln(m/u).
func (v *valueModel) weight(o outcome) float64 {
	c, m := &v.columns[o.field], &v.m[o.field]
	records := float64(c.records + 1)
	share := func(value int32) float64 { return min(1, float64(v.holders(value))/float64(len(v.graphs))/records) }
	switch {
	case v.isCommon(o):
		ratio := func(from, to int32) float64 {
			expected := m[equal]
			if from != to {
				expected = (1 - m[equal]) * share(to)
			}
			seen, all := v.together[[3]int32{o.field, from, to}], v.together[[3]int32{o.field, from, anyValue}]
			return (seen + usualWeight*expected) / (all + usualWeight) / share(to)
		}
		return math.Log(ratio(o.a, o.b)*ratio(o.b, o.a)) / 2
	case o.level != equal:
		return math.Log(m[o.level] / v.u[o.field][o.level])
	}
	// The chance that another record has the value is that of its further holders, and of one that happens to repeat it.
	repeat := 0.5
	if c.key {
		repeat = 0.01 / records
	} else if len(v.graphs) > 1 {
		repeat = min(1, float64(c.repeats+1)/records)
	}
	return math.Log(m[equal] * records / (float64(v.holders(o.a)-2)/float64(len(v.graphs)) + repeat))
}

// weigh returns what speaks for a pair and what against it, as log odds.
func (v *valueModel) weigh(outcomes []outcome) (pro, contra float64) {
	var strongest, weak, singling float64
	unique := math.Log(v.size)
	for _, o := range outcomes {
		switch w, c := v.weight(o), &v.columns[o.field]; {
		case w < 0:
			contra += w
		case !c.key && (c.kind >= typeColumn || len(v.graphs) == 1 && v.values[o.a].measure):
			weak += w
		default:
			if pro, strongest = pro+w, max(strongest, w); w > unique-2 {
				singling++
			}
		}
	}
	// Like things share many links, classes and measures, so these alone do not quite single a record out.
	pro += min(weak, max(0, unique-2))
	// A few records cannot show how rare a value is, so each further one that singles a record out counts as among more.
	const enough = 1000
	pro += max(0, singling-1) * max(0, math.Log(enough)-unique)
	return max(strongest, min(pro, unique)+v.caution.slope*max(0, pro-unique)), contra
}

func (v *valueModel) odds(outcomes []outcome) float64 {
	pro, contra := v.weigh(outcomes)
	return min(certain/10, v.paired/(1-v.paired)/v.size*math.Exp(pro+contra))
}
