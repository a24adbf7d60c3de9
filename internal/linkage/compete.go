package linkage

import (
	"slices"

	"github.com/ontokern/ontokern/internal/sparse"
)

// A rivalry lets the candidates of each record compete. A rival counts as far as it has no better partner itself.
type rivalry struct {
	candidates []candidate
	of         sparse.Rows[int32] // by record
	// groups says that a record may have several partners, which are then partners of each other.
	groups bool
	// free holds for each end of a candidate the chance that no rival takes it.
	free [][2]float64
}

func newRivalry(candidates []candidate, records int, groups bool) *rivalry {
	of := sparse.Gather(records, func(add func(record, int32)) {
		for i, c := range candidates {
			add(c.a, int32(i))
			add(c.b, int32(i))
		}
	})
	return &rivalry{candidates, of, groups, slices.Repeat([][2]float64{{1, 1}}, len(candidates))}
}

// inGroup is how far a rival stops being one if it is a partner of the other end too. It is below 1, since three
// entries for one thing are rarer than three like things.
const inGroup = 0.7

// sweeps is how often the messages are passed. They settle quickly, since each record has few strong candidates.
const sweeps = 4

// compete sets the beliefs by belief propagation for a matching: free(r, c) = 1 / (1 + Σ odds(d) · free(other end, d))
// over the other candidates d of r.
func (v *rivalry) compete() {
	var pulls []float64
	for range sweeps {
		for r := range record(v.of.Len()) {
			own, total := v.of.Row(int(r)), 1.0
			pulls = pulls[:0]
			for _, i := range own {
				end, _ := v.ends(i, r)
				pulls = append(pulls, v.candidates[i].odds*v.free[i][1-end])
				total += pulls[len(pulls)-1]
			}
			for n, i := range own {
				end, other := v.ends(i, r)
				rest := total - pulls[n]
				for k := 0; v.groups && pulls[n] > leastOdds && k < min(len(own), maxBlock); k++ {
					if _, rival := v.ends(own[k], r); k != n && pulls[k] > leastOdds {
						rest -= inGroup * pulls[k] * v.plainChance(other, rival)
					}
				}
				v.free[i][end] = 1 / max(1, rest)
			}
		}
	}
	for i := range v.candidates {
		if c := &v.candidates[i]; c.odds < certain {
			c.belief = c.odds * v.free[i][0] * v.free[i][1]
		} else {
			c.belief = certain
		}
	}
}

// ends returns which end of a candidate a record is, and the other one.
func (v *rivalry) ends(i int32, r record) (end int, other record) {
	if c := &v.candidates[i]; c.a != r {
		return 1, c.a
	}
	return 0, v.candidates[i].b
}

func (v *rivalry) plainChance(a, b record) float64 {
	at, found := slices.BinarySearchFunc(v.candidates, candidate{a: min(a, b), b: max(a, b)}, candidate.compare)
	if !found {
		return 0
	}
	return v.candidates[at].odds / (1 + v.candidates[at].odds)
}
