package ontokern

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/learn/label"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// A Model labels individuals. It names entities by IRI, so it applies to any ontology with the same vocabulary.
type Model struct{ model *label.Model }

// ReadModel opens a file that [Model.Write] wrote.
func ReadModel(path string) (*Model, error) {
	file, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	m, err := label.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Model{m}, nil
}

// Write stores the model, with a format version and a checksum.
func (m *Model) Write(w io.Writer) error { return m.model.Write(w) }

// WriteCommittee writes the class expressions that the search found, as [ReadCommittee] reads them.
func (m *Model) WriteCommittee(w io.Writer) error {
	text := committeeHeader + committeeVersion + "\n"
	for _, c := range m.model.Searched() {
		text += manchester.Class(c, manchester.IRIs) + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

// LearnOptions steer [Ontology.Learn].
type LearnOptions struct {
	// SearchSteps is the length of each search for class expressions. By default it suits the size of the
	// ontology. A negative number turns the search off.
	SearchSteps int
}

// A LabelScore says how well one label was predicted in cross-validation.
type LabelScore struct {
	Label     string  `json:"label"`
	Examples  int     `json:"examples"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// A LearnReport is the outcome of five-fold cross-validation, in which neither the search nor the choice of
// settings saw the examples that they are scored on.
type LearnReport struct {
	Examples int     `json:"examples"`
	Accuracy float64 `json:"accuracy"`
	// Baseline is the accuracy of always giving the most frequent label.
	Baseline float64      `json:"baseline"`
	Labels   []LabelScore `json:"labels"`
	// Definitions are the best class expressions that the search found on all examples, if such
	// expressions alone did about as well as the model.
	Definitions []string `json:"definitions"`
}

// Learn trains a model on individuals with two labels or more.
func (o *Ontology) Learn(ctx context.Context, examples []Labelled, options LearnOptions) (*Model, *LearnReport, error) {
	ids := make([]owl.IndividualID, len(examples))
	var faults faultList
	for i, e := range examples {
		var err error
		if ids[i], err = o.individualID(e.Name); faults.add(err) {
			break
		}
	}
	if faults.err != nil {
		return nil, nil, faults.err
	}
	k, err := o.knowledge(ctx)
	if err != nil {
		return nil, nil, err
	}
	individuals, labels, names, err := distinctExamples(k.Graph, examples, ids)
	if err != nil {
		return nil, nil, err
	}
	m, score, err := label.Train(ctx, k.Graph, individuals, labels, names, label.Options{Steps: options.SearchSteps, Seed: o.options.Seed, Progress: o.progress("learning")})
	if err != nil {
		return nil, nil, err
	}
	m.Ignored = o.ignored
	report, render := learnReport(names, score), display.Renderer(o.model)
	for _, c := range m.Definitions() {
		report.Definitions = append(report.Definitions, render(c))
	}
	return &Model{m}, report, nil
}

// distinctExamples merges repeats, sorts the examples so that their order has no effect, and numbers the labels.
func distinctExamples(g *feature.Graph, examples []Labelled, ids []owl.IndividualID) (individuals []owl.IndividualID, labels []int, names []string, err error) {
	first, byLabel := map[owl.IndividualID]Labelled{}, map[string][]string{}
	var faults faultList
	for i, e := range examples {
		other, seen := first[g.Node(ids[i])]
		if !seen {
			first[g.Node(ids[i])], byLabel[e.Label] = e, append(byLabel[e.Label], e.Name.Text)
		} else if other.Label != e.Label {
			conflict := fmt.Errorf("%s has the label %q, but the same individual has %q as %s on line %d", e.Name.Text, e.Label, other.Label, other.Name.Text, other.Name.Line)
			if faults.add(e.Name.Locate(conflict)) {
				break
			}
		}
	}
	if faults.err != nil {
		return nil, nil, nil, faults.err
	}
	switch names = slices.Sorted(maps.Keys(byLabel)); len(names) {
	case 0:
		return nil, nil, nil, errors.New("there are no examples")
	case 1:
		return nil, nil, nil, fmt.Errorf("learning needs two labels or more, and every example has the label %q", names[0])
	}
	for i, name := range names {
		if at := slices.IndexFunc(names[:i], func(other string) bool { return strings.EqualFold(name, other) }); at >= 0 {
			err = fmt.Errorf("the labels %q and %q differ only in letter case; spell them alike, or further apart", names[at], name)
		} else if few := byLabel[name]; len(few) < label.MinExamples {
			err = fmt.Errorf("the label %q needs at least %d examples, and has only %s", name, label.MinExamples, strings.Join(few, " and "))
		} else {
			continue
		}
		if faults.add(err) {
			break
		}
	}
	individuals = slices.Sorted(maps.Keys(first))
	for _, u := range individuals {
		at, _ := slices.BinarySearch(names, first[u].Label)
		labels = append(labels, at)
	}
	return individuals, labels, names, faults.err
}

func learnReport(names []string, score label.Score) *LearnReport {
	r := &LearnReport{Accuracy: score.Accuracy(), Definitions: []string{}}
	for l, name := range names {
		right, examples, predicted := float64(score.Confusion[l][l]), 0, 0
		for other := range names {
			examples, predicted = examples+score.Confusion[l][other], predicted+score.Confusion[other][l]
		}
		r.Examples, r.Baseline = r.Examples+examples, max(r.Baseline, float64(examples))
		r.Labels = append(r.Labels, LabelScore{
			name, examples, right / float64(max(predicted, 1)), right / float64(max(examples, 1)), 2 * right / float64(max(examples+predicted, 1)),
		})
	}
	r.Baseline /= float64(r.Examples)
	return r
}

// A Prediction is the likeliest label of an individual.
type Prediction struct {
	Individual Entity  `json:"individual"`
	Label      string  `json:"label"`
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason"`
}

// Predict labels some individuals, in IRI order. With no list it labels all named ones, except those whose
// classes are all foreign to the model's examples. What the model ignored is ignored here too.
func (o *Ontology) Predict(ctx context.Context, m *Model, among []Name) ([]Prediction, error) {
	individuals, err := o.individualIDs(among)
	if err != nil {
		return nil, err
	}
	o, err = o.ignoringEntities(ctx, m.model.Ignored)
	if err != nil {
		return nil, err
	}
	k, err := o.knowledge(ctx)
	if err != nil {
		return nil, err
	}
	if !m.model.Fits(o.model) {
		return nil, errors.New("the ontology has none of the classes and properties that the model was learned on")
	}
	if all := len(individuals); among == nil {
		individuals = slices.DeleteFunc(individuals, func(u owl.IndividualID) bool { return !m.model.Concerns(k.Graph, u) })
		if n := all - len(individuals); n > 0 {
			o.noticef("not labelled: %s with no class in common with any example; --among lists them anyway", display.Plural(n, "individual"))
		}
	}
	o.progress("predicting")(0, 0)
	found, err := m.model.Predict(ctx, k.Graph, individuals)
	if err != nil {
		return nil, err
	}
	predictions, render, texts := make([]Prediction, len(found)), display.Renderer(o.model), map[*label.Sign]string{}
	for i, p := range found {
		name := m.model.Labels[p.Label]
		var reasons []string
		for _, sign := range p.Signs {
			if texts[sign] == "" {
				texts[sign] = sign.Text(o.model.Display(owl.IRI(name)), render)
			}
			reasons = append(reasons, texts[sign])
		}
		if reasons == nil {
			reasons = []string{"no single feature stands out"}
		}
		predictions[i] = Prediction{o.individualEntity(individuals[i]), name, p.Confidence, strings.Join(reasons, "; ")}
	}
	return predictions, nil
}
