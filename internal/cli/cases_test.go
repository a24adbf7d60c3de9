package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/table"
	"github.com/ontokern/ontokern/internal/testenv"
)

// TestCases runs each folder of testdata/cases. Its expect.md says what is right. A memberships.tsv holds
// answers that "types" must give, and check is a Python script that calls ontokern in a copy of the folder.
func TestCases(t *testing.T) {
	for marker, run := range map[string]func(*testing.T, string){"memberships.tsv": wantMemberships, "check": runCheck} {
		for _, path := range testenv.Glob(t, testenv.Case(t, "*/"+marker)) {
			t.Run(filepath.Base(filepath.Dir(path))+"/"+marker, func(t *testing.T) {
				t.Parallel()
				run(t, filepath.Dir(path))
			})
		}
	}
}

func wantMemberships(t *testing.T, folder string) {
	inputs, _ := filepath.Glob(filepath.Join(folder, "input.*"))
	want, err := table.ReadFile(filepath.Join(folder, "memberships.tsv"), table.Column{Name: "individual"}, table.Column{Name: "class"}, table.Column{Name: "answer"})
	if err != nil || len(inputs) != 1 || len(want) == 0 {
		t.Fatalf("inputs %q, %d answers: %v", inputs, len(want), err)
	}
	process := exec.CommandContext(t.Context(), "ontokern", "types", inputs[0], "--unknown", "--format", "tsv")
	if filepath.Base(folder) == "missing-import" {
		process.Args = append(process.Args, "--skip-missing-imports")
	}
	var stderr strings.Builder
	process.Stderr = &stderr
	got, err := process.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	for _, row := range want {
		if !strings.Contains(string(got), "\n"+strings.Join(row.Fields, "\t")+"\n") {
			t.Errorf("no row %q", row.Fields)
		}
	}
}

func runCheck(t *testing.T, folder string) {
	python, home := testenv.Peer(t, "python3"), t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // ends a run that hangs
	defer cancel()
	process := exec.CommandContext(ctx, python, "check")
	process.Dir, process.WaitDelay = filepath.Join(home, "case"), time.Second
	process.Env = append(os.Environ(), "XDG_CACHE_HOME="+filepath.Join(home, "cache"))
	if err := os.CopyFS(process.Dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	if out, err := process.CombinedOutput(); err != nil {
		expected, _ := os.ReadFile(filepath.Join(folder, "expect.md"))
		t.Errorf("%v\n%s\n%s", err, out, expected)
	}
}
