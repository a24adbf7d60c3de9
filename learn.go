package ontokern

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/learn/label"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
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
func (m *Model) WriteCommittee(w io.Writer) error { return committee.Write(w, m.model.Searched()) }

// LearnOptions steer [Ontology.Learn].
type LearnOptions struct {
	// SearchSteps is the length of each search for class expressions. By default it suits the size of the
	// ontology. A negative number turns the search off.
	SearchSteps int
}

// A LearnReport is the outcome of five-fold cross-validation, and a LabelScore its part for one label.
type (
	LearnReport = label.Report
	LabelScore  = label.Quality
)

// Learn trains a model on individuals with two labels or more.
func (o *Ontology) Learn(ctx context.Context, examples []Labelled, options LearnOptions) (*Model, *LearnReport, error) {
	ids, err := label.Resolve(o.model, examples)
	if err != nil {
		return nil, nil, err
	}
	k, err := o.knowledge(ctx)
	if err != nil {
		return nil, nil, err
	}
	individuals, labels, names, err := label.Distinct(k.Graph, examples, ids)
	if err != nil {
		return nil, nil, err
	}
	m, score, err := label.Train(ctx, k.Graph, individuals, labels, names, label.Options{Steps: options.SearchSteps, Seed: o.options.Seed, Progress: o.progress("learning")})
	if err != nil {
		return nil, nil, err
	}
	m.Ignored = o.ignored
	return &Model{m}, label.NewReport(m, score, display.Renderer(o.model)), nil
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
	individuals, err := learn.Individuals(o.model, among)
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
			o.noticef("not labelled: %s with no class in common with any example; name them in a list to have them labelled", display.Plural(n, "individual"))
		}
	}
	o.progress("predicting")(0, 0)
	found, err := m.model.Predict(ctx, k.Graph, individuals)
	if err != nil {
		return nil, err
	}
	predictions, w, signs := make([]Prediction, len(found)), o.input().Writer(), map[*label.Sign]*proposal.Sign{}
	for i, p := range found {
		name := m.model.Labels[p.Label]
		evidence := proposal.Evidence{Signs: slice.Map(p.Signs, func(s *label.Sign) *proposal.Sign {
			if signs[s] == nil {
				signs[s] = &proposal.Sign{Condition: s, Such: s.Such, Members: s.Members, Cases: "such examples", Outcome: "are " + o.model.Display(owl.IRI(name))}
			}
			return signs[s]
		})}
		predictions[i] = Prediction{o.individualEntity(individuals[i]), name, p.Confidence, cmp.Or(w.Reason(evidence), "no single feature stands out")}
	}
	return predictions, nil
}
