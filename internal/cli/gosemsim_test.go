package cli

import (
	"math"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/table"
	"github.com/ontokern/ontokern/internal/testenv"
)

// TestGOSemSimRecipe checks the flags that docs/similar.md gives for GOSemSim's values.
func TestGOSemSimRecipe(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	in := func(program string, arguments ...string) string {
		var stderr strings.Builder
		process := exec.CommandContext(t.Context(), program, arguments...)
		process.Dir, process.Stderr = folder, &stderr
		out, err := process.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", program, err, &stderr)
		}
		return string(out)
	}
	in(testenv.R(t, "GOSemSim"), filepath.Join(testenv.Root(t), "internal", "cli", "testdata", "gosemsim.R"))
	const (
		common = "similar --annotations genes.txt --pairs pairs.tsv --aspect BP --exclude-evidence IEA --combine pooled "
		byIC   = "go.obo --edges is_a,part_of,regulates,positively_regulates,negatively_regulates --ic ic.tsv --ic-normalise --measure "
	)
	for column, flags := range map[string]string{
		"Resnik": byIC + "resnik", "Lin": byIC + "lin", "Jiang": byIC + "jiang-conrath-linear",
		"Wang": "wang.obo --measure wang --edges is_a=0.7,part_of=0.7,regulates=0.7,positively_regulates=0.7,negatively_regulates=0.7",
	} {
		got, errGot := table.Parse(in("ontokern", strings.Fields(common+flags)...), "output", table.Column{Name: "similarity"})
		want, errWant := table.ReadFile(filepath.Join(folder, "pairs.tsv"), table.Column{Name: column})
		if errGot != nil || errWant != nil || len(got) != len(want) {
			t.Fatalf("%s: %d values for %d: %v, %v", column, len(got), len(want), errGot, errWant)
		}
		compared, different := 0, 0
		for i := range want {
			if theirs, err := strconv.ParseFloat(want[i].Fields[0], 64); err == nil {
				ours, err := strconv.ParseFloat(got[i].Fields[0], 64)
				if compared++; err != nil || !(math.Abs(ours-theirs) <= 0.0011) { // GOSemSim rounds twice to three decimals
					different++
				}
			}
		}
		if t.Logf("%s: %d pairs", column, compared); different > 0 || compared < 90 {
			t.Errorf("%s: %d of %d pairs differ", column, different, compared)
		}
	}
}
