package ontokern_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
	"github.com/ontokern/ontokern/internal/testenv"
)

func TestSimilarOnGeneOntology(t *testing.T) {
	ctx, data := t.Context(), func(name string) string { return testenv.Data(t, "similarity/"+name) }
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	o, err := ontokern.Load(ctx, []string{data("go-basic.obo.gz")}, ontokern.LoadOptions{})
	check(err)

	// A pair of genes takes the term measure through its best matches, so these cover the terms too.
	path := data("reference/gene_pairs.tsv")
	pairs, err := ontokern.ReadPairs(path)
	check(err)
	for _, column := range []string{"simgic", "jaccard", "resnik_bma", "lin_bma", "wang_bma"} {
		reference, err := table.ReadFile(path, table.Column{Name: column})
		check(err)
		s, err := o.Similar(ctx, ontokern.SimilarOptions{
			Annotations: []string{data("human.gaf.gz")}, Pairs: pairs, Measure: ontokern.SimilarityMeasure(strings.TrimSuffix(column, "_bma")),
		})
		check(err)
		compared := 0
		check(s.Each(ctx, 1, func(l ontokern.Likeness) error {
			want, err := strconv.ParseFloat(reference[compared].Fields[0], 64)
			if compared++; !(math.Abs(l.Similarity-want) < 1e-9) {
				t.Errorf("%s of %s and %s: got %v, want %v", column, l.A.ID, l.B.ID, l.Similarity, want)
			}
			return err
		}))
		if compared == 0 || compared != len(reference) {
			t.Errorf("%s: compared %d of %d pairs", column, compared, len(reference))
		}
	}

	var options ontokern.SimilarOptions
	options.Labels, err = ontokern.ReadLabelled(data("tasks/term-funcat/train.tsv"))
	check(err)
	options.TestLabels, err = ontokern.ReadLabelled(data("tasks/term-funcat/test.tsv"))
	check(err)
	s, err := o.Similar(ctx, options)
	check(err)
	scores, err := s.Score(ctx)
	if check(err); scores[0].At[2] < 0.675 || math.Abs(scores[2].At[2]-0.595) > 0.001 {
		t.Errorf("got %+v; want a P@10 of 0.675 from labels, and 0.595 from SimGIC", scores)
	}
}
