package suggest

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/svm"
)

// allFolds selects the mean of the folds' machines, for an individual that none of them trained on.
const allFolds = folds

// A machine is a linear classifier for each fold, trained on the other folds, and their mean.
type machine struct {
	features []feature.ID // ascending
	weights  [][folds + 1]float32
	bias     [folds + 1]float64
}

func (m *machine) score(vector []feature.ID, fold uint8) float64 {
	sum, at := m.bias[fold], 0
	for _, id := range vector {
		for at < len(m.features) && m.features[at] < id {
			at++
		}
		if at == len(m.features) {
			break
		}
		if m.features[at] == id {
			sum += float64(m.weights[at][fold])
		}
	}
	return sum
}

// A setting says how a machine is trained.
type setting struct {
	// sharpness is the power of its correlation with the class that a feature is scaled by.
	sharpness float64
	features  int
	cost      float64
}

// The first setting pools many weak signs; the second suits a class that a few features decide.
var settings = []setting{{0.75, 1500, 1}, {2, 60, 5}}

const (
	// openWeight is what an open example counts for as a negative one.
	openWeight = 0.3
	// minChiSquared is the association with the class that a feature needs to be used.
	minChiSquared = 2
	// minSignal is the number of standard errors by which held-out members must outrank the others.
	minSignal = 2.1
)

// A lesson is a target's training data, on columns of its own.
type lesson struct {
	features []feature.ID // by column
	rows     []lessonRow
	matrix   *sparse.Matrix[float32] // scratch space of train
}

type lessonRow struct {
	columns  []int32
	positive bool
	fold     uint8
	weight   float64
}

func (m *Model) lesson(t *target) lesson {
	l := lesson{matrix: &sparse.Matrix[float32]{}}
	var vectors [][]feature.ID
	for _, e := range t.examples {
		if e.standing == bare {
			continue
		}
		row := lessonRow{positive: e.standing == member, fold: e.fold, weight: e.worth()}
		if e.standing == open {
			row.weight = openWeight
		}
		l.rows, vectors = append(l.rows, row), append(vectors, m.vectors[e.node])
	}
	// Features that agree on all labelled examples are not the same if they differ on those to be labelled.
	l.features = slices.DeleteFunc(feature.Varied(slices.Concat(vectors, m.unlabelled(t)), m.space.Len()), func(id feature.ID) bool { return m.givesAway(t, id) })
	for i, columns := range feature.Project(vectors, l.features, m.space.Len()) {
		l.rows[i].columns = columns
	}
	return l
}

// unlabelled returns the vectors of some individuals that the target's machine will score but not train on.
func (m *Model) unlabelled(t *target) (vectors [][]feature.ID) {
	for _, step := range t.lineage() {
		for i := range step.examples {
			e := &step.examples[i] // not a copy, since its own target writes the score meanwhile
			if t.possible.Has(e.node) && (e.standing == bare || e.standing == open && step != t) && len(vectors) < maxExamples {
				vectors = append(vectors, m.vectors[e.node])
			}
		}
	}
	return vectors
}

// A relevant column correlates with the class.
type relevant struct {
	column   int32
	strength float64
}

// relevant ranks the columns without a look at one fold.
func (l lesson) relevant(fold uint8) []relevant {
	var all [2]float64
	with, n := make([][2]float64, len(l.features)), 0.0
	for _, row := range l.rows {
		if row.fold == fold {
			continue
		}
		side := 0
		if row.positive {
			side = 1
		}
		all[side] += row.weight
		n++
		for _, c := range row.columns {
			with[c][side] += row.weight
		}
	}
	var ranked []relevant
	for c := range with {
		if phi := fit.Correlation(all, with[c]); n*phi*phi >= minChiSquared {
			ranked = append(ranked, relevant{int32(c), math.Abs(phi)})
		}
	}
	slices.SortFunc(ranked, func(a, b relevant) int {
		return cmp.Or(cmp.Compare(b.strength, a.strength), cmp.Compare(a.column, b.column))
	})
	return ranked
}

// train fits one fold's machine, and returns its weights by column. Rows that look alike become one example.
func (l lesson) train(ctx context.Context, fold uint8, ranked []relevant, s setting) ([]float64, float64, error) {
	scale, total := make([]float64, len(l.features)), 0.0
	ranked = ranked[:min(len(ranked), s.features)]
	for _, r := range ranked {
		scale[r.column] = math.Pow(r.strength, s.sharpness)
	}
	for _, row := range l.rows {
		for _, c := range row.columns {
			total += scale[c] * scale[c]
		}
	}
	// Vectors have a mean square length of 1, but no one feature is longer than that.
	for _, r := range ranked {
		scale[r.column] /= max(math.Sqrt(total/float64(len(l.rows))), math.Pow(ranked[0].strength, s.sharpness))
	}
	var (
		examples []svm.Example
		columns  []int32
		values   []float32
		key      []byte
	)
	x, merged := l.matrix, map[string]int{}
	x.Reset()
	for _, row := range l.rows {
		if row.fold == fold {
			continue
		}
		columns, values, key = columns[:0], values[:0], key[:0]
		for _, c := range row.columns {
			if scale[c] > 0 {
				columns, values, key = append(columns, c), append(values, float32(scale[c])), binary.AppendUvarint(key, uint64(c))
			}
		}
		at, ok := merged[string(key)]
		if !ok {
			id := x.Append(columns, values)
			at, merged[string(key)] = len(examples), len(examples)
			examples = append(examples, svm.Example{Row: id}, svm.Example{Row: id, Positive: true})
		}
		if row.positive {
			at++
		}
		examples[at].Weight += row.weight
	}
	linear, err := svm.TrainLinear(ctx, x, examples, svm.LinearParameters{C: s.cost, Bias: 1, MaxPasses: 15})
	if err != nil {
		return nil, 0, err
	}
	for c, w := range linear.Weights {
		scale[c] *= w
	}
	clear(scale[len(linear.Weights):])
	return scale, linear.Bias, nil
}

// fit trains a machine under each setting, and keeps the one whose held-out scores predict best, if any does.
func (m *Model) fit(ctx context.Context, t *target) error {
	if !slices.ContainsFunc(t.examples, func(e example) bool { return e.standing != member && e.standing != bare }) {
		return nil
	}
	l := m.lesson(t)
	var ranked [folds][]relevant
	for fold := range uint8(folds) {
		ranked[fold] = l.relevant(fold)
	}
	best := math.Inf(1)
	for _, s := range settings {
		candidate, err := l.crossFit(ctx, ranked, s)
		if err != nil {
			return err
		}
		scores := make([]float64, len(t.examples))
		var outcomes []fit.Outcome
		for i, e := range t.examples {
			scores[i] = candidate.score(m.vectors[e.node], e.fold)
			if e.standing != bare {
				outcomes = append(outcomes, fit.Outcome{Score: scores[i], Positive: e.standing == member, Weight: l.rows[len(outcomes)].weight})
			}
		}
		if loss := logLoss(outcomes); loss < best && signal(outcomes) >= minSignal {
			best, t.machine = loss, candidate
			for i, score := range scores {
				t.examples[i].score = score
			}
		}
	}
	return nil
}

func (l lesson) crossFit(ctx context.Context, ranked [folds][]relevant, s setting) (*machine, error) {
	m, weights := &machine{}, make([][folds + 1]float32, len(l.features))
	for fold := range uint8(folds) {
		learned, bias, err := l.train(ctx, fold, ranked[fold], s)
		if err != nil {
			return nil, err
		}
		m.bias[fold] = bias
		m.bias[allFolds] += bias / folds
		for c, w := range learned {
			weights[c][fold] = float32(w)
			weights[c][allFolds] += float32(w / folds)
		}
	}
	for c, w := range weights {
		if w != [folds + 1]float32{} {
			m.features, m.weights = append(m.features, l.features[c]), append(m.weights, w)
		}
	}
	return m, nil
}

func logLoss(outcomes []fit.Outcome) (loss float64) {
	curve := fit.FitSigmoid(outcomes)
	for _, o := range outcomes {
		p := curve.Probability(o.Score)
		if !o.Positive {
			p = 1 - p
		}
		loss -= o.Weight * math.Log(max(p, 1e-9))
	}
	return loss
}

// signal returns the Mann–Whitney statistic in standard errors. It sorts the outcomes.
func signal(outcomes []fit.Outcome) float64 {
	slices.SortStableFunc(outcomes, func(a, b fit.Outcome) int { return cmp.Compare(a.Score, b.Score) })
	var positives, rankSum float64
	for from, to := 0, 0; from < len(outcomes); from = to {
		for to < len(outcomes) && outcomes[to].Score == outcomes[from].Score {
			to++
		}
		for _, o := range outcomes[from:to] {
			if o.Positive {
				positives++
				rankSum += float64(from+to+1) / 2
			}
		}
	}
	n := float64(len(outcomes))
	return (rankSum - positives*(n+1)/2) / math.Sqrt(positives*(n-positives)*(n+1)/12)
}
