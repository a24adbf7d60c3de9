package ontokern

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/testenv"
)

var departments = flag.Int("departments", 60, "the size of BenchmarkScale's input; each has 7,700 triples")

// BenchmarkScale runs suggest, stage by stage, on copies of a LUBM department that each lack a tenth of their statements.
func BenchmarkScale(b *testing.B) {
	department := learntest.Must(source.Open(testenv.Data(b, "abox/lubm/scale.nt.gz")))(b)
	defer department.Close()
	text, path := string(learntest.Must(io.ReadAll(department))(b)), filepath.Join(b.TempDir(), "big.nt")
	file, random := learntest.Must(os.Create(path))(b), rand.New(rand.NewPCG(1, 1))
	defer file.Close()
	out := bufio.NewWriter(file)
	for n := range *departments {
		for line := range strings.Lines(strings.ReplaceAll(text, "Department0.", fmt.Sprintf("Department%d.", n))) {
			if random.IntN(10) > 0 {
				_, _ = out.WriteString(line)
			}
		}
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		var o *Ontology
		ctx := b.Context()
		stage(b, "1read", func() {
			o = learntest.Must(Load(ctx, []string{testenv.Data(b, "abox/lubm/univ-bench.owl"), path}, LoadOptions{}))(b)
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
