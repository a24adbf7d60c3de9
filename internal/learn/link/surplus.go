package link

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/ontokern/ontokern/internal/slice"
)

// The priors of a [mixture].
const (
	// A property's rate has a gamma prior of this shape around the graph's. With a lower one, the unsupported right
	// values of a single property pass for errors. With a higher one, a property's errors are drawn to the mean.
	rateShape = 10
	// The graph's rate starts from usualRate, which weighs as much as priorSets sets.
	usualRate, priorSets = 0.01, 100
	// The chance that a surplus value comes with another starts from usualMore, which weighs as much as priorValues
	// values. Beyond maxMore, they could not be told from the values of hubs.
	usualMore, priorValues, maxMore = 0.3, 20, 0.7
	// The share of further right values that are unsupported starts from a half, which weighs as much as priorFurther
	// of them. With more weight, a property whose further values are all unsupported is sooner taken to be wrong.
	priorFurther = 10
	// Half of the hubs have more than hubValues further values, and a property has priorHubs hubs before any is seen.
	hubValues, priorHubs = 8, 0.1
)

// maxJudged bounds the work for a set, which is cubic. A larger one is a hub's.
const maxJudged = 24

// A mixture explains the sets of values of one property:
//
//   - A set has one main value, and a negative binomial number of further right ones. Some share of these are
//     unsupported, which means that their evidence is like that of a simulated value.
//   - A few sets belong to hubs, which have a number of unsupported right values that follows a power law.
//   - At some rate, a set has a geometric number of surplus values, which are all unsupported.
//
// One unsupported value does not show whether it is right. But further right ones are supported as often in a large set
// as in a small one, and surplus ones come at a like rate in all properties.
type mixture struct {
	sets               []valueSet // those that are judged
	all, single, large float64    // numbers of sets

	mean, shape       float64 // of the number of further right values
	unsupported, hubs float64 // shares
	rate, more        float64 // the chance of a first surplus value, and of each next one
}

// An extra is the chance that a link is a surplus value, with the best supported link of its set.
type extra struct {
	chance float64
	beside Link
}

// surplusChances judges the links of some sets, which are sorted by role.
func surplusChances(sets []valueSet) map[Link]extra {
	var mixtures []*mixture
	for _, own := range slice.Runs(sets, func(set valueSet) Role { return set.role }) {
		mixtures = append(mixtures, newMixture(own))
	}
	fitMixtures(mixtures)
	extras := map[Link]extra{}
	for _, m := range mixtures {
		priors := m.priors()
		for _, set := range m.sets {
			prior := priors[len(set.links)]
			total := floats.Dot(prior, m.evidence(set.ratios))
			for i, l := range set.links {
				chance := 0.0
				for j, others := range m.evidence(slices.Delete(slices.Clone(set.ratios), i, i+1)) {
					chance += set.ratios[i] * others * prior[j+1] * m.wrongShare(j+1) / total
				}
				extras[l] = extra{chance, set.links[floats.MinIdx(set.ratios)]}
			}
		}
	}
	return extras
}

func newMixture(sets []valueSet) *mixture {
	m := &mixture{all: float64(len(sets)), shape: 1, unsupported: 0.5, hubs: usualRate, rate: usualRate, more: usualMore}
	for _, set := range sets {
		switch n := len(set.links); {
		case n == 1:
			m.single++
		case n > maxJudged:
			m.large++
		default:
			m.sets = append(m.sets, set)
		}
	}
	m.mean = (m.all - m.single + 0.5) / (m.single + 1)
	return m
}

// fitMixtures maximises their posterior by expectation maximisation.
func fitMixtures(mixtures []*mixture) {
	const rounds = 200
	rate, surplusSets := usualRate, make([]float64, len(mixtures))
	for range rounds {
		weighted, all := usualRate*priorSets, float64(priorSets)
		firsts, values := (1-usualMore)*priorValues, float64(priorValues)
		for i, m := range mixtures {
			sets, own := m.refit()
			weight := 1 / (1 + m.all*rate/rateShape) // however large a property is, it shows only its own rate
			surplusSets[i], weighted, all = sets, weighted+weight*sets, all+weight*m.all
			firsts, values = firsts+sets, values+own
		}
		rate = weighted / all
		for i, m := range mixtures {
			m.rate, m.more = (surplusSets[i]+rateShape)/(m.all+rateShape/rate), min(maxMore, 1-firsts/values)
		}
	}
}

// refit returns the expected number of sets with surplus values, and of those values, and fits the right ones anew.
func (m *mixture) refit() (sets, values float64) {
	priors, hubs := m.priors(), m.large
	m.unsupported = climb(m.unsupported, 0.05, 0.1, 0.95, func(share float64) float64 {
		m.unsupported = share
		sum := priorFurther / 2 * math.Log(share*(1-share))
		for _, set := range m.sets {
			sum += math.Log(floats.Dot(priors[len(set.links)], m.evidence(set.ratios)))
		}
		return sum
	})
	var right, other [maxJudged]float64 // the sets by their number of further right values, and of the others
	right[0] = m.single
	for _, set := range m.sets {
		chances := m.evidence(set.ratios)
		floats.Mul(chances, priors[len(set.links)])
		floats.Scale(1/floats.Sum(chances), chances)
		for j, p := range chances {
			right[len(chances)-1-j] += p
			other[j] += p
		}
	}
	m.mean = 0.5 / (m.all + 1)
	for n := 1; n < maxJudged; n++ {
		wrong := other[n] * m.wrongShare(n)
		sets, values, hubs = sets+wrong, values+float64(n)*wrong, hubs+other[n]-wrong
		m.mean += float64(n) * right[n] / (m.all + 1)
	}
	m.hubs = (hubs + priorHubs) / (m.all + 1)
	m.shape = math.Exp(climb(math.Log(m.shape), 0.25, -4, 4, func(logShape float64) float64 {
		sum := -logShape * logShape / 2 // a standard normal prior
		for n, such := range right {
			sum += such * m.logCount(n, math.Exp(logShape))
		}
		return sum
	}))
	return sets, values
}

// climb returns whichever of x and its two neighbours within some bounds has the greatest value.
func climb(x, step, least, most float64, value func(float64) float64) float64 {
	tried := []float64{x, max(least, x-step), min(most, x+step)}
	return tried[floats.MaxIdx([]float64{value(tried[0]), value(tried[1]), value(tried[2])})]
}

// logCount is ln of the chance of n further right values.
func (m *mixture) logCount(n int, shape float64) float64 {
	x := float64(n)
	return x*math.Log(m.mean/(m.mean+shape)) + shape*math.Log(shape/(m.mean+shape)) - mathext.Lbeta(x+1, shape) - math.Log(x+shape)
}

// others returns the chance that a set has n > 0 surplus values, and that it is a hub's with n values.
func (m *mixture) others(n int) (surplus, hub float64) {
	x := float64(n)
	return (1 - m.hubs) * m.rate * (1 - m.more) * math.Pow(m.more, x-1), m.hubs * hubValues / (x + hubValues - 1) / (x + hubValues)
}

// wrongShare is the chance that n values which are not among the main and further right ones are surplus.
func (m *mixture) wrongShare(n int) float64 {
	surplus, hub := m.others(n)
	return surplus / (surplus + hub)
}

// priors returns, by the size of a set and then by j, the chance that it has that size, a given main value and j given
// values that are surplus or a hub's, up to a factor for each size.
func (m *mixture) priors() (priors [maxJudged + 1][]float64) {
	var right, other [maxJudged]float64
	for n := range right {
		surplus, hub := m.others(n)
		right[n], other[n] = math.Exp(m.logCount(n, m.shape)), surplus+hub
	}
	other[0] = (1 - m.hubs) * (1 - m.rate)
	for size := range priors {
		for j := range size {
			priors[size] = append(priors[size], right[size-1-j]*other[j]/float64(combin.Binomial(size-1, j)))
		}
	}
	return priors
}

// evidence returns, by j, the likelihood ratio of some values, summed over all ways to choose a main one and j that are
// surplus or a hub's.
func (m *mixture) evidence(ratios []float64) []float64 {
	without, with := make([]float64, len(ratios)+1), make([]float64, len(ratios)+1) // a main value so far
	without[0] = 1
	for i, ratio := range ratios {
		further := 1 - m.unsupported + m.unsupported*ratio
		for j := i + 1; j > 0; j-- {
			with[j] = with[j]*further + with[j-1]*ratio + without[j]
			without[j] = without[j]*further + without[j-1]*ratio
		}
		with[0], without[0] = with[0]*further+without[0], without[0]*further
	}
	return with[:len(ratios)]
}
