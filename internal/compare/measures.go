package compare

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/similarity"
	"github.com/ontokern/ontokern/internal/table"
)

// plainMeasure returns a measure on all items if it is one on sets, and otherwise on terms.
func (t *termSpace) plainMeasure(name Measure) (similarity.Measure, error) {
	jaccard := func() similarity.Measure {
		return similarity.Jaccard(t.closures, slices.Repeat([]float64{1}, len(t.ic)))
	}
	switch name {
	case Kernel:
		return similarity.Kernel(t.ic, t.closures, t.direct), nil
	case SimGIC:
		return similarity.Jaccard(t.closures, t.ic), nil
	case Jaccard:
		return jaccard(), nil
	case Resnik:
		return similarity.Resnik(t.graph, t.ic), nil
	case Lin:
		return similarity.Lin(t.graph, t.ic), nil
	case JiangConrath:
		return similarity.JiangConrath(t.graph, t.ic), nil
	case JiangConrathLinear:
		return similarity.JiangConrathLinear(t.graph, t.ic), nil
	case Wang:
		return similarity.Wang(t.graph), nil
	case Phenodigm:
		return similarity.GeometricMean(similarity.Resnik(t.graph, t.ic), jaccard()), nil
	}
	return nil, fmt.Errorf("there is no measure %q", name)
}

func (t *termSpace) measure(name Measure, combine similarity.Combination) (similarity.Measure, error) {
	m, err := t.plainMeasure(name)
	if err != nil || (name.onSets() && combine == "") || len(t.items) == t.graph.Len() {
		return m, err
	}
	return similarity.Combine(m, t.direct, cmp.Or(combine, similarity.BestMatchAverage)), nil
}

func (t *termSpace) information(options Options) (ic []float64, err error) {
	switch {
	case options.InformationBits && (options.InformationFile != "" || options.Annotations == nil):
		return nil, errors.New("only information content that is counted from annotations can be given in bits")
	case options.InformationFile != "":
		if ic, err = t.readInformation(options.InformationFile); err != nil {
			return nil, err
		}
	case options.Annotations != nil:
		ic = similarity.CorpusInformation(t.graph, t.closures[t.graph.Len():t.firstList()])
	default:
		ic = similarity.IntrinsicInformation(t.graph)
	}
	for term := 0; term < len(ic) && options.InformationBits; term++ {
		ic[term] /= math.Ln2
	}
	if options.NormaliseInformation {
		similarity.DivideByMaximum(t.graph, ic)
	}
	return ic, nil
}

// readInformation gives a term without a value the greatest of its ancestors', which it has at least.
func (t *termSpace) readInformation(path string) ([]float64, error) {
	records, err := table.ReadRows(path,
		table.Column{Name: "term", Aliases: []string{"id", "go", "go_id", "hpo_id"}},
		table.Column{Name: "ic", Aliases: []string{"information_content", "information"}})
	if err != nil {
		return nil, err
	}
	given, ic := slices.Repeat([]float64{-1}, t.graph.Len()), make([]float64, t.graph.Len())
	var unknown []string
	for _, r := range records {
		name := r.Name(0, path)
		value, err := strconv.ParseFloat(strings.Replace(r.Fields[1], ",", ".", 1), 64)
		if r.Fields[1] == "NA" || math.IsInf(value, 1) || math.IsNaN(value) { // as R writes a term that nothing has
			continue
		}
		if err != nil || value < 0 {
			return nil, name.Locate(fmt.Errorf("%q is no information content: write a number from 0", r.Fields[1]))
		}
		if term, err := t.graph.Find(name.Text); err != nil {
			unknown = append(unknown, name.Text)
		} else if given[term] < 0 || t.items[term].ID == name.Text { // a term's own row counts before its old ids'
			given[term] = value
		}
	}
	if slices.Max(append(given, -1)) < 0 {
		return nil, fmt.Errorf("%s: no term of the ontology has a value", path)
	}
	if unknown != nil {
		t.in.Noticef("%s: left out unknown or obsolete terms: %s", path, display.FirstFew(unknown))
	}
	missing := 0
	for _, term := range t.graph.Live() {
		if ic[term] = given[term]; given[term] >= 0 {
			continue
		}
		missing++
		for _, ancestor := range t.graph.Ancestors(term) {
			ic[term] = max(0, ic[term], given[ancestor])
		}
	}
	if missing > 0 {
		t.in.Noticef("%s has no value for %s; each gets the greatest of its ancestors'", path, display.Plural(missing, "term"))
	}
	return ic, nil
}
