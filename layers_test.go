package ontokern

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top down, as docs/architecture.md does. A name stands for its subpackages too.
var layers = [][]string{
	{"cmd", "cli", "web", "browse"},
	{"ontokern", "spark"},
	{"review", "decision", "diff"},
	{"propose", "evaluate", "proposal"},
	{"load", "edit", "learn", "match", "linkage", "mapping", "compare", "check", "proof", "admit"},
	{"reason", "similarity", "kernel", "profile"},
	{"syntax", "endpoint", "export", "annotation", "hierarchy", "text", "table", "display"},
	{"owl", "rdf", "source", "fit", "sparse", "svm", "spectral", "lanes", "bitset", "parallel", "splitmix", "slice", "deadline", "lazy", "testenv"},
}

// numerics know nothing of ontologies.
var numerics = []string{"kernel", "fit", "sparse", "svm", "spectral", "lanes", "bitset", "parallel", "splitmix", "slice", "deadline"}

func TestImportsPointDownTheLayers(t *testing.T) {
	const module = "github.com/ontokern/ontokern"
	group := func(path string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, "/"), "internal/"), "/")
		if name == "" || name == "." {
			return "ontokern"
		}
		return name
	}
	layer := func(name string) int {
		return slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, name) })
	}
	checked := 0
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" || path != "." && entry.Name()[0] == '.' {
			return filepath.SkipDir
		}
		p, _ := build.ImportDir(path, 0) // a folder without Go files has no imports
		from := group(filepath.ToSlash(path))
		for _, imported := range p.Imports {
			rest, ours := strings.CutPrefix(imported, module)
			if !ours {
				continue
			}
			checked++
			switch to := group(rest); {
			case layer(from) < 0 || layer(to) < 0:
				t.Errorf("%s imports %s, and one of them is in no layer", path, imported)
			case layer(to) < layer(from):
				t.Errorf("%s imports %s, which is above it", path, imported)
			case slices.Contains(numerics, from) && !slices.Contains(numerics, to):
				t.Errorf("%s imports %s, but should know nothing of ontologies", path, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}
