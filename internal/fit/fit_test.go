package fit

import (
	"math"
	"slices"
	"testing"
)

func TestPurposesChooseIndependently(t *testing.T) {
	a, b, both := SeedFor(1, "folds"), SeedFor(1, "sample"), 0
	for i := range 10000 {
		if Chance(a, i) < 0.5 && Chance(b, i) < 0.5 {
			both++
		}
	}
	if both < 2350 || both > 2650 || a == SeedFor(2, "folds") {
		t.Errorf("%d of 10000 were chosen for both purposes, want a quarter", both)
	}
}

func TestEachModelLacksItsFold(t *testing.T) {
	dealt := Folds(SeedFor(1, "test"), 30, 3, func(i int) int { return i % 2 })
	models, err := CrossFit(t.Context(), Shuffled(1, 30), 3, func(i int) int { return dealt[i] }, func(_ int, others []int) ([]int, error) { return others, nil })
	if err != nil || len(models) != 3 {
		t.Fatalf("%d models: %v", len(models), err)
	}
	for fold, seen := range models {
		if len(seen) != 20 || slices.ContainsFunc(seen, func(i int) bool { return dealt[i] == fold }) {
			t.Errorf("fold %d saw %v", fold, seen)
		}
	}
}

func TestTreesRecoverAnInteraction(t *testing.T) {
	random, table := Seed(1).Rand(), &Table{Width: 3}
	truth := func(x []float32) float64 {
		if (x[0] > 0.3) == (x[1] > 0.6) {
			return 0.9
		}
		return 0.2
	}
	draw := func() []float32 { return []float32{random.Float32(), random.Float32(), random.Float32()} }
	for range 20000 {
		x := draw()
		table.Add(x, float32(math.Floor(random.Float64()+truth(x))), 1)
	}
	trees, err := FitTrees(t.Context(), table, Boosting{Trees: 60, Depth: 3, Rate: 0.2, Ridge: 5, Share: 0.5})
	if err != nil || !trees.Valid(3) || trees.Valid(1) {
		t.Fatal("the trees do not fit their own width", err)
	}
	off := 0.0
	for range 1000 {
		x := draw()
		off += math.Abs(Expit(trees.LogOdds(x))-truth(x)) / 1000
	}
	if off > 0.035 {
		t.Errorf("the probabilities are off by %.3f on average", off)
	}
}

type list [][]float32

func (l list) Len() int               { return len(l) }
func (l list) Inputs(i int) []float32 { return l[i] }

func TestNetworkPicksTheRightCandidateOrNone(t *testing.T) {
	var choices []Choice
	for i := range 200 {
		c := Choice{list{{0, 1}, {0, 1}, {0, 1}}, i%4 - 1}
		if c.Right >= 0 {
			c.Inputs(c.Right)[0] = 1
		}
		choices = append(choices, c)
	}
	n, err := FitNetwork(t.Context(), choices, 2, 1)
	var p Pass
	if some, none := p.LogOdds(choices[2], n), p.LogOdds(choices[0], n); err != nil || some[1] < 2 || slices.Max(none) > -2 {
		t.Errorf("log odds %v with the second right, and %v with none (%v)", some, none, err)
	}
}

func TestMissingFactsAreCountedAndCalibrated(t *testing.T) {
	random, h := Seed(1).Rand(), Holdout{Damaged: 4000, Intact: 4000}
	for i := range 4000 {
		h.Hidden, h.Found = append(h.Hidden, 2+random.NormFloat64()), append(h.Found, -3+random.NormFloat64())
		if i%5 == 0 {
			h.Found = append(h.Found, 2+random.NormFloat64())
		}
	}
	rate := MissingRate(h, 0.5)
	if curve := FitMissing(h, rate); math.Abs(rate-0.2) > 0.03 || curve.Probability(2) < 0.5 || curve.Probability(-3) > 0.05 {
		t.Errorf("rate %.3f, want 0.2; curve %v", rate, curve)
	}
}

func TestCalibrationRecoversTheTrueCurve(t *testing.T) {
	r, truth := Seed(1).Rand(), Sigmoid{Slope: 2, Offset: -1}
	outcomes := make([]Outcome, 20000)
	for i := range outcomes {
		score := math.Round(r.NormFloat64()*20) / 20
		outcomes[i] = Outcome{Score: score, Positive: r.Float64() < truth.Probability(score), Weight: 1}
	}
	sigmoid := FitSigmoid(outcomes)
	for score := -2.0; score <= 2; score += 0.25 {
		want := truth.Probability(score)
		if got := sigmoid.Probability(score); math.Abs(got-want) > 0.02 {
			t.Errorf("at %v: got %v, want %v", score, got, want)
		}
	}
	if p := FitSigmoid([]Outcome{{1, true, 1}, {-1, false, 1}}).Probability(1); math.Abs(p-2.0/3) > 1e-3 {
		t.Errorf("one example a side gives %v", p)
	}
}

func TestSelectionsGiveTheOddsOfAllListsThoughFewEmptyOnesAreKept(t *testing.T) {
	const kept = 0.1
	random, truth := Seed(3).Rand(), Sigmoid{Slope: 3, Offset: -5}
	var lists []Selection
	for range 20000 {
		own := make(list, 5)
		s := Selection{Candidates: own}
		for i := range own {
			if own[i] = []float32{random.Float32()}; random.Float64() < truth.Probability(float64(own[i][0])) {
				s.Right = append(s.Right, i)
			}
		}
		if s.Right != nil || random.Float64() < kept {
			lists = append(lists, s)
		}
	}
	n, err := FitSelections(t.Context(), lists, kept, 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	if got := n.Scores(&Pass{}, list{{0.3}, {0.9}}); math.Abs(got[0]+4.1) > 0.3 || math.Abs(got[1]+2.3) > 0.3 {
		t.Errorf("the log odds are %v, and should be -4.1 and -2.3", got)
	}
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	random, c := Seed(2).Rand(), Choice{make(list, 7), 2}
	for i := range c.Len() {
		c.Candidates.(list)[i] = []float32{random.Float32(), random.Float32(), random.Float32()}
	}
	n, p := newTrainer([]Choice{c}, 3, random), &Pass{}
	slopes := n.Scores(p, c)
	c.toSlopes(slopes)
	n.add(p, slopes)
	n.finishBatch()
	lossAfter := func(i int, step float32) float64 {
		n.scaled[i] += step
		n.fold()
		scores := n.Scores(p, c)
		return logTotal(scores) - scores[c.Right]
	}
	for i := len(n.gradient) - 1; i >= 0; i -= 7 {
		const step = 1e-4
		above, below := lossAfter(i, step), lossAfter(i, -2*step)
		if slope := (above - below) / (2 * step); math.Abs(slope-float64(n.gradient[i])) > 1e-3 {
			t.Errorf("value %d: slope %v, gradient %v", i, slope, n.gradient[i])
		}
		n.scaled[i] += step
	}
}

func TestStrataFindTheShareOfRealFaults(t *testing.T) {
	random := Seed(1).Rand()
	var outcomes []Outcome
	for i := range 5000 {
		outcomes = append(outcomes, Outcome{2 + random.NormFloat64(), true, 1}, Outcome{-2 + random.NormFloat64(), false, 1})
		if i%5 == 0 {
			outcomes = append(outcomes, Outcome{2 + random.NormFloat64(), false, 1})
		}
	}
	strata := Stratify(outcomes)
	rate := strata.Rate(0.5)
	for _, score := range []float64{-1, 0, 0.5, 3} {
		want := Expit(4*score + math.Log(0.2))
		if got := math.Exp(strata.LogShares(rate, 0, 0).At(score)); math.Abs(rate-0.2) > 0.02 || math.Abs(got-want) > 0.15 {
			t.Errorf("rate %.3f, and at %v the share %.2f, want 0.2 and %.2f", rate, score, got, want)
		}
	}
}

func TestBinOfAgreesWithBinarySearch(t *testing.T) {
	var cuts []float32
	for n := range bins {
		for x := float32(-1); x <= float32(n); x += 0.5 {
			if want, _ := slices.BinarySearch(cuts, x); int(binOf(cuts, x)) != want {
				t.Fatalf("%v among %d cuts has the bin %d, want %d", x, n, binOf(cuts, x), want)
			}
		}
		cuts = append(cuts, float32(n))
	}
}
