package ontokern

import (
	"context"
	"errors"
	"fmt"

	"github.com/ontokern/ontokern/internal/learn/evaluate"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// HideOptions steer [Ontology.Hide].
type HideOptions struct {
	// Fraction is the share of the typed individuals that lose their stated types.
	Fraction float64
	// Coarse leaves the direct superclasses in place of the types.
	Coarse bool
	// MinConfidence is the least confidence of the suggestions that are counted.
	MinConfidence float64
	// Parents measures [Ontology.SuggestParents]: Fraction of the classes with several parents lose one. With
	// Coarse, that of all classes, and the grandparents take its place.
	Parents bool
	// Suspects measures [Ontology.Suspects]: one type of each chosen individual gives way to a wrong one.
	Suspects bool
}

// A Recovery compares suggestions with the cells that hiding lost. A share of nothing is nil.
type Recovery struct {
	Suggested int      `json:"suggested"`
	Right     int      `json:"right"`
	Lost      int      `json:"lost"`
	Precision *float64 `json:"precision"`
	Recall    *float64 `json:"recall"`
	F1        *float64 `json:"f1"`
	// Confidence is the mean confidence, which is near Precision if it is well calibrated.
	Confidence *float64 `json:"confidence"`
}

func recoveryOf(t evaluate.Tally) Recovery {
	share := func(part float64, whole int) *float64 {
		if whole == 0 {
			return nil
		}
		return new(part / float64(whole))
	}
	right := float64(t.Right)
	return Recovery{
		t.Suggested, t.Right, t.Lost,
		share(right, t.Suggested), share(right, t.Lost), share(2*right, t.Suggested+t.Lost), share(t.Confidence, t.Suggested),
	}
}

// ClassRecovery is the recovery of one class.
type ClassRecovery struct {
	Class Entity `json:"class"`
	Recovery
}

// BandRecovery is the recovery by the suggestions with a confidence from From up to To.
type BandRecovery struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	Recovery
}

// FirstRecovery is the recovery by the first rows, whatever their confidence: those for each class that lost a
// parent, or those of all suspects.
type FirstRecovery struct {
	First int `json:"first"`
	Recovery
}

// A HideReport tells how good suggestions are on one ontology.
type HideReport struct {
	// Hidden counts the individuals that lost their types, or the classes that lost a parent.
	Hidden int `json:"hidden"`
	Recovery
	Firsts  []FirstRecovery `json:"firsts,omitempty"`
	Bands   []BandRecovery  `json:"bands"`
	Classes []ClassRecovery `json:"classes"`
}

// Hide removes the stated types of some individuals and measures how well [Ontology.Suggest] puts them back,
// superclasses included. A suggestion that the whole ontology does not prove counts as wrong.
func (o *Ontology) Hide(ctx context.Context, options HideOptions) (*HideReport, error) {
	if !(options.Fraction > 0 && options.Fraction < 1) {
		return nil, fmt.Errorf("the fraction to hide lies between 0 and 1, such as 0.2, and %v does not", options.Fraction)
	}
	if err := checkConfidence(options.MinConfidence); err != nil {
		return nil, err
	}
	if options.Suspects && (options.Parents || options.Coarse) {
		return nil, errors.New("suspects are measured alone, with neither parents nor coarse types")
	}
	r, err := o.hide(ctx, options)
	if err != nil {
		return nil, err
	}
	return o.hideReport(r), nil
}

func (o *Ontology) hide(ctx context.Context, options HideOptions) (*evaluate.Recovery, error) {
	settings := evaluate.HideOptions{
		Fraction: options.Fraction, Coarse: options.Coarse, MinConfidence: options.MinConfidence,
		Seed: o.options.Seed, Reasoning: reason.Options{Timeout: o.options.Timeout}, Progress: o.progress("learning"),
	}
	r, err := o.reasoner(ctx)
	switch {
	case err != nil:
		return nil, err
	case options.Parents:
		return evaluate.HideParents(ctx, r, settings)
	case options.Suspects:
		return evaluate.PlantTypes(ctx, r, settings)
	}
	k, err := o.knowledge(ctx)
	if err != nil {
		return nil, err
	}
	return evaluate.Hide(ctx, k, settings)
}

func (o *Ontology) hideReport(r *evaluate.Recovery) *HideReport {
	report := &HideReport{Hidden: r.Hidden, Recovery: recoveryOf(r.Overall), Bands: []BandRecovery{}, Classes: []ClassRecovery{}}
	for _, f := range r.Firsts {
		report.Firsts = append(report.Firsts, FirstRecovery{f.N, recoveryOf(f.Tally)})
	}
	for band := evaluate.Bands - 1; band >= 0; band-- {
		if t := r.ByBand[band]; t.Suggested > 0 {
			report.Bands = append(report.Bands, BandRecovery{float64(band) / evaluate.Bands, float64(band+1) / evaluate.Bands, recoveryOf(t)})
		}
	}
	for c, t := range r.ByClass {
		if t.Suggested+t.Lost > 0 {
			report.Classes = append(report.Classes, ClassRecovery{o.classEntity(owl.ClassID(c)), recoveryOf(t)})
		}
	}
	return report
}
