package compare

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/similarity"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/table"
)

// A labelling gives items the numbers of their labels, ascending.
type labelling struct {
	labels map[similarity.Item][]int32
	names  []string
}

func (l labelling) items() []similarity.Item { return slices.Sorted(maps.Keys(l.labels)) }

func (s *Similarity) findLabelled(rows []table.Labelled) (labelling, error) {
	l, names := labelling{labels: map[similarity.Item][]int32{}}, make([]table.Name, len(rows))
	for i, row := range rows {
		names[i], l.names = row.Name, append(l.names, row.Label)
	}
	l.names = slice.Set(l.names)
	items, err := s.findAll(names)
	for i, item := range items {
		label, _ := slices.BinarySearch(l.names, rows[i].Label)
		if at, has := slices.BinarySearch(l.labels[item], int32(label)); !has && item != absent {
			l.labels[item] = slices.Insert(l.labels[item], at, int32(label))
		}
	}
	return l, err
}

// learn replaces the measure by a learned metric.
func (s *Similarity) learn(ctx context.Context) error {
	if s.options.Labels != nil && len(s.examples.names) < 2 {
		return errors.New("learning needs at least two different labels")
	}
	stand := func(item similarity.Item) similarity.Item { return item }
	if same := s.space.same(); same != nil {
		stand = func(item similarity.Item) similarity.Item { return same[item] }
	}
	p := similarity.Problem{Kernel: s.measure}
	for _, item := range presentSet(slices.Concat(s.queries, s.targets)) {
		p.Items = append(p.Items, stand(item))
	}
	for _, item := range s.examples.items() {
		p.Examples = append(p.Examples, similarity.Example{Item: stand(item), Labels: s.examples.labels[item]})
	}
	if len(p.Examples) > similarity.MaxDense {
		s.in.Noticef("learning from a random %d of the %d labelled items", similarity.MaxDense, len(p.Examples))
		p.Examples = fit.Sample(fit.SeedFor(s.in.Seed, "labelled examples"), p.Examples, similarity.MaxDense)
	}
	m := s.options.Metric
	if m.Form == similarity.GraphForm {
		p.Links = s.space.links(slices.Concat(p.Items, s.examples.items()))
	}
	options := similarity.LearnOptions{Seed: s.in.Seed, Progress: s.in.Progress("learning the metric"), Settings: similarity.Settings{
		Form: m.Form, Penalty: m.Penalty, Ridge: m.Ridge, Smoothness: m.Smoothness, Push: m.Push, Neighbours: m.Neighbours, Dimensions: m.Eigenvectors,
	}}
	if options.FixedWeight = m.Weight != nil; options.FixedWeight {
		options.Weight = *m.Weight
	}
	metric, validation, err := similarity.Learn(ctx, p, options)
	if err != nil {
		return err
	}
	metric.Represent(s.space.same())
	s.measure = metric
	s.reportMetric(metric.Settings, validation)
	return nil
}

func (s *Similarity) reportMetric(chosen similarity.Settings, v similarity.Validation) {
	switch {
	case s.options.Labels == nil:
	case chosen.Weight == 0 && s.options.Metric.Weight == nil && !v.Done:
		s.in.Noticef("the labels are too few to test whether they help, so the plain measure is used")
	case chosen.Weight == 0 && s.options.Metric.Weight == nil:
		s.in.Noticef("the labels do not improve the ranking of held-out examples, so the plain measure is used")
	default:
		message := fmt.Sprintf("learned from %s: form %s, penalty %s, ridge %g, weight %g",
			display.Plural(len(s.examples.labels), "item"), chosen.Form, chosen.Penalty, chosen.Ridge, chosen.Weight)
		if v.Done {
			message += fmt.Sprintf("; cross-validated precision %.3f, against %.3f without labels", v.Learned, v.Kernel)
		}
		s.in.Noticef("%s", message)
	}
}
