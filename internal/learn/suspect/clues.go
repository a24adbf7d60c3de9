package suspect

import (
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
)

// The clues to whether a class is the one to expect.
const (
	chanceClue    = iota // ln of the factor by which the machines raise its chance above its share of the individuals
	shareClue            // ln of that share
	frequencyClue        // ln of how often it is stated of others
	unusedClue           // it is stated of no one else
	statedClue           // ln of the share of its members that are stated to be in it
	excludedClue         // the links rule it out
	unprovedClue         // how much of what the links prove is not above it
	worstCompany         // ln of its lift among those with another of the individual's types: the least
	meanCompany          // and the mean
	clueCount
)

type clues [clueCount]float64

// priorWeights are those that little data leave in place.
var priorWeights = clues{chanceClue: 2, shareClue: 1, statedClue: 1, excludedClue: -4, unprovedClue: -1, worstCompany: 0.5, meanCompany: 0.5}

func (w *clues) dot(x *clues) (sum float64) {
	for i := range w {
		sum += w[i] * x[i]
	}
	return sum
}

// A trial is one stated type beside the classes that could have stood in its place.
type trial struct {
	stated  int // its place among the options
	options []option
}

type option struct {
	class owl.ClassID
	clues clues
	// narrower says that the option is strictly below the stated class, which is then true but coarse.
	narrower bool
	chance   float64
}

// A judge tries the types of one individual at a time. Each goroutine needs its own.
type judge struct {
	*Model
	scorer *suggest.Scorer
	own    []owl.ClassID
	self   float64   // what the individual adds to the census
	steps  []float64 // by class: ln of the chance of being in it for one in its parents
	trial  trial
	masses []float64 // by class
	solo   []clues   // by place in classes: those that do not depend on the other types
}

func (m *Model) newJudge() *judge {
	n := len(m.counts)
	j := &judge{Model: m, steps: make([]float64, n), masses: make([]float64, n), solo: make([]clues, len(m.classes))}
	if m.machines != nil {
		j.scorer = m.machines.NewScorer()
	}
	return j
}

func (j *judge) turnTo(u owl.IndividualID) {
	_, j.own = j.stated(u)
	j.self = 1 - indicator(j.muted.Has(u))
	for c := range j.steps {
		j.steps[c] = math.NaN()
	}
	if j.scorer != nil {
		for _, p := range j.scorer.Plausibilities(u) {
			j.steps[p.Class] = math.Log(max(p.Step, 1e-4))
		}
	}
	proved := j.untyped.Types(u)
	for i, c := range j.classes {
		others := j.counts[c] - j.self*indicator(has(j.own, c))
		members := j.sizes[c] - j.self*indicator(j.graph.Members[c].Has(u))
		share := math.Log((members + 0.5) / (max(members, float64(len(j.typed))) + 1))
		x := clues{
			chanceClue: j.logChance(u, c) - share, shareClue: share, frequencyClue: math.Log(others + 0.5), unusedClue: indicator(others == 0),
			statedClue: math.Log((others + 0.5) / (max(others, members) + 0.5)), excludedClue: indicator(j.untyped.Excludes(u, c)),
		}
		for _, d := range proved {
			if !has(j.lineage[c], d) && !j.hierarchy.Subsumes(c, d) {
				x[unprovedClue] = 1
			}
		}
		j.solo[i] = x
	}
}

// logChance adds the steps down to a class. A class that is too small for a machine gets its share of the
// smallest class above it.
func (j *judge) logChance(u owl.IndividualID, c owl.ClassID) (sum float64) {
	others := func(c owl.ClassID) float64 { return j.sizes[c] - j.self*indicator(j.graph.Members[c].Has(u)) }
	smallest, learned := float64(len(j.typed)), false
	for _, a := range j.lineageOf(c) {
		if !math.IsNaN(j.steps[a]) {
			sum, smallest = sum+j.steps[a], min(smallest, others(a))
			learned = learned || j.hierarchy.Subsumes(c, a)
		}
	}
	if !learned {
		sum += math.Log((others(c) + 0.5) / (max(smallest, others(c)) + 1))
	}
	return sum
}

// try lists the options for one of the individual's types, given some of its others.
func (j *judge) try(stated owl.ClassID, company []owl.ClassID, t *trial) {
	t.options = t.options[:0]
	company = slices.DeleteFunc(slices.Clone(company), func(d owl.ClassID) bool { return d == stated })
	for i, c := range j.classes {
		if c == stated {
			t.stated = len(t.options)
		} else if has(company, c) {
			continue
		}
		o := option{class: c, clues: j.solo[i], narrower: has(j.lineage[c], stated) && !has(j.lineage[stated], c)}
		for n, d := range company[:min(len(company), maxCompany)] {
			lift := j.logLift(c, d)
			if o.clues[meanCompany] += lift / float64(min(len(company), maxCompany)); n == 0 || lift < o.clues[worstCompany] {
				o.clues[worstCompany] = lift
			}
		}
		t.options = append(t.options, o)
	}
}

// logLift compares how often c is stated of the others with the type d, and how often of anyone.
func (j *judge) logLift(c, d owl.ClassID) float64 {
	self := j.self * indicator(has(j.own, c))
	expected := (j.counts[c] - self) * (j.counts[d] - j.self) / float64(len(j.typed))
	// Where few were expected, that there are none says little.
	return math.Log((max(0, j.together[[2]owl.ClassID{c, d}]-self) + 0.5) / (expected + 0.5))
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
