package testenv

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// LUBMSchema names the ontology of [LUBM], for [Data].
const LUBMSchema = "abox/lubm/univ-bench.owl"

// LUBM writes N-Triples with copies of a LUBM department, of about 7,700 statements each. Every copy has names of its
// own, which edit may change, and lacks a tenth of its statements. It returns the file, and the types that were lost,
// each as an individual and a class with a tab between.
func LUBM(tb testing.TB, departments int, edit func(line string) string) (path string, lost map[string]bool) {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	packed, err := os.Open(Data(tb, "abox/lubm/scale.nt.gz"))
	check(err)
	defer packed.Close()
	department, err := gzip.NewReader(packed)
	check(err)
	text, err := io.ReadAll(department)
	check(err)
	path, lost = filepath.Join(tb.TempDir(), "lubm.nt"), map[string]bool{}
	file, err := os.Create(path)
	check(err)
	out, random := bufio.NewWriterSize(file, 1<<20), rand.New(rand.NewPCG(1, 1))
	for n := range departments {
		for line := range strings.Lines(strings.ReplaceAll(string(text), "Department0.", fmt.Sprintf("Department%d.", n))) {
			if edit != nil {
				line = edit(line)
			}
			if random.IntN(10) > 0 {
				_, _ = out.WriteString(line) // Flush returns the error
			} else if terms := strings.Fields(line); strings.HasSuffix(terms[1], "#type>") {
				lost[strings.Trim(terms[0], "<>")+"\t"+strings.Trim(terms[2], "<>")] = true
			}
		}
	}
	check(errors.Join(out.Flush(), file.Close()))
	return path, lost
}
