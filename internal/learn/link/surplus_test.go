package link

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
)

func TestTheEvidenceOfASetIsThatOfAPlainSum(t *testing.T) {
	m, ratios := &mixture{unsupported: 0.3}, []float64{0.1, 4, 1.5, 0.02, 9}
	want := make([]float64, len(ratios))
	for main := range ratios {
		for wrong := range uint(1 << len(ratios)) {
			if wrong>>main&1 == 1 {
				continue
			}
			product := 1.0
			for i, ratio := range ratios {
				if wrong>>i&1 == 1 {
					product *= ratio
				} else if i != main {
					product *= 0.7 + 0.3*ratio
				}
			}
			want[bits.OnesCount(wrong)] += product
		}
	}
	for j, got := range m.evidence(ratios) {
		if math.Abs(got/want[j]-1) > 1e-9 {
			t.Errorf("with %d surplus values: %g, want %g", j, got, want[j])
		}
	}
}

// madeSets returns 600 sets for each of six properties, with a main value and sometimes a supported second one. odd gives
// the number of unsupported values that are added.
func madeSets(odd func(random *rand.Rand, property int) int) (sets []valueSet, unsupported map[Link]bool) {
	random, unsupported := rand.New(rand.NewPCG(5, 5)), map[Link]bool{}
	for property := range 6 {
		for subject := range Node(600) {
			set, right := valueSet{role: Role(2 * property)}, 1+count(random.Float64() < 0.05*float64(property))
			for value := range right + odd(random, property) {
				// The log ratio of two normal densities whose means are 2.5 apart.
				l, logRatio := Link{subject, set.role, Node(value)}, 2.5*random.NormFloat64()-3.125
				if unsupported[l] = value >= right; unsupported[l] {
					logRatio = -logRatio
				}
				set.links, set.ratios = append(set.links, l), append(set.ratios, math.Exp(logRatio))
			}
			sets = append(sets, set)
		}
	}
	return sets, unsupported
}

func geometric(random *rand.Rand, first, next float64) (n int) {
	for chance := first; random.Float64() < chance; chance = next {
		n++
	}
	return n
}

func TestSurplusValuesInManyPropertiesGetCalibratedChances(t *testing.T) {
	sets, wrong := madeSets(func(random *rand.Rand, _ int) int { return geometric(random, 0.06, 0.5) })
	var listed, right, sum, all float64
	for l, e := range surplusChances(sets) {
		if all += float64(count(wrong[l])); e.chance >= 0.5 {
			listed, right, sum = listed+1, right+float64(count(wrong[l])), sum+e.chance
		}
	}
	if right < 0.7*all || sum > right+0.05*listed {
		t.Errorf("%.0f of %.0f are found among %.0f rows, whose chances add up to %.0f", right, all, listed, sum)
	}
}

func TestUnsupportedValuesThatMayBeRightAreNotSurplus(t *testing.T) {
	for name, odd := range map[string]func(*rand.Rand, int) int{
		"none": func(*rand.Rand, int) int { return 0 },
		"those of one property": func(random *rand.Rand, property int) int {
			return count(property == 3) * geometric(random, 0.25, 0.4)
		},
		"those of hubs": func(random *rand.Rand, _ int) int { return geometric(random, 0.02, 0.93) },
	} {
		sets, _ := madeSets(odd)
		listed := 0
		for _, e := range surplusChances(sets) {
			listed += count(e.chance >= 0.5)
		}
		if listed > 3 {
			t.Errorf("%s: %d values are taken for surplus", name, listed)
		}
	}
}
