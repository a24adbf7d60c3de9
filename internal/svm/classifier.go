package svm

import (
	"context"
	"slices"
)

// A Labelled example carries one of any number of labels.
type Labelled struct {
	Row    int32
	Label  int
	Weight float64
}

// A Classifier chooses among labels by the votes of one model for each pair of them.
type Classifier struct {
	// Labels are those that had examples, ascending. The lowest wins a tie.
	Labels []int
	// Models are in the order (0,1), (0,2), …, (1,2), …, and positive for the first of the pair.
	Models []*Model
}

// TrainClassifier trains a model for each pair of labels. With one label, that is always the answer.
func TrainClassifier(ctx context.Context, k Kernel, examples []Labelled, p Parameters) (*Classifier, error) {
	c := &Classifier{}
	for _, e := range examples {
		if e.Weight != 0 && !slices.Contains(c.Labels, e.Label) {
			c.Labels = append(c.Labels, e.Label)
		}
	}
	if len(c.Labels) == 0 {
		return nil, ErrNoExamples
	}
	slices.Sort(c.Labels)
	pair := make([]Example, 0, len(examples))
	for i, first := range c.Labels {
		for _, second := range c.Labels[i+1:] {
			pair = pair[:0]
			for _, e := range examples {
				if e.Label == first || e.Label == second {
					pair = append(pair, Example{Row: e.Row, Positive: e.Label == first, Weight: e.Weight})
				}
			}
			m, err := Train(ctx, k, pair, p)
			if err != nil {
				return nil, err
			}
			c.Models = append(c.Models, m)
		}
	}
	return c, nil
}

// Classify returns the label of one row of the kernel that the classifier was trained with.
func (c *Classifier) Classify(k Kernel, row int32) int {
	votes, models := make([]int, len(c.Labels)), c.Models
	for i := range c.Labels {
		for j := i + 1; j < len(c.Labels); j++ {
			if models[0].Decide(k, row) > 0 {
				votes[i]++
			} else {
				votes[j]++
			}
			models = models[1:]
		}
	}
	return c.Labels[slices.Index(votes, slices.Max(votes))]
}
