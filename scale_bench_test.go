package ontokern

import (
	"flag"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/testenv"
)

var departments = flag.Int("departments", 60, "the size of BenchmarkScale's input; each has 7,700 triples")

// BenchmarkScale runs suggest, stage by stage, on copies of a LUBM department that each lack a tenth of their statements.
func BenchmarkScale(b *testing.B) {
	path, _ := testenv.LUBM(b, *departments, nil)
	for b.Loop() {
		var o *Ontology
		ctx := b.Context()
		stage(b, "1read", func() {
			o = learntest.Must(Load(ctx, []string{testenv.Data(b, testenv.LUBMSchema), path}, LoadOptions{}))(b)
		})
		stage(b, "2reason", func() { learntest.Must(o.reasoner(ctx))(b) })
		stage(b, "3learn", func() { learntest.Must(o.input().Model(ctx, Kinds()[0]))(b) })
		stage(b, "4list", func() {
			found := learntest.Must(o.Suggest(ctx, SuggestOptions{MinConfidence: DefaultMinConfidence}))(b)
			b.ReportMetric(float64(len(found)), "suggestions")
		})
		b.ReportMetric(float64(o.model.NamedIndividuals), "individuals")
	}
}
