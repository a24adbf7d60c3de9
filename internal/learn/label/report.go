package label

import "github.com/ontokern/ontokern/internal/owl"

// A Quality says how well one label was predicted in cross-validation.
type Quality struct {
	Label     string  `json:"label"`
	Examples  int     `json:"examples"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// A Report is the outcome of five-fold cross-validation, in which neither the search nor the choice of
// settings saw the examples that they are scored on.
type Report struct {
	Examples int     `json:"examples"`
	Accuracy float64 `json:"accuracy"`
	// Baseline is the accuracy of always giving the most frequent label.
	Baseline float64   `json:"baseline"`
	Labels   []Quality `json:"labels"`
	// Definitions are the best class expressions that the search found on all examples, if such
	// expressions alone did about as well as the model.
	Definitions []string `json:"definitions"`
}

// NewReport sums up a model and its score.
func NewReport(m *Model, score Score, render func(owl.Object) string) *Report {
	names := m.Labels
	r := &Report{Accuracy: score.Accuracy(), Definitions: []string{}}
	for l, name := range names {
		right, examples, predicted := float64(score.Confusion[l][l]), 0, 0
		for other := range names {
			examples, predicted = examples+score.Confusion[l][other], predicted+score.Confusion[other][l]
		}
		r.Examples, r.Baseline = r.Examples+examples, max(r.Baseline, float64(examples))
		r.Labels = append(r.Labels, Quality{
			name, examples, right / float64(max(predicted, 1)), right / float64(max(examples, 1)), 2 * right / float64(max(examples+predicted, 1)),
		})
	}
	r.Baseline /= float64(r.Examples)
	for _, c := range m.Definitions() {
		r.Definitions = append(r.Definitions, render(c))
	}
	return r
}
