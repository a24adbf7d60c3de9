package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func wantStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// probeCommand writes one row and ends as it is told to, to test the frame without an engine.
func probeCommand() *command {
	var list, second string
	end := "done"
	return &command{
		use: "probe FILE...",
		flags: func(f flagSet) {
			f.inputVar(&list, "list", "a file to read")
			f.StringVar(&second, "second", "", "a second output")
			choiceVar(f, &end, "end", "how to end", "done", "failed", "bad", "undecided", "never", "stuck")
		},
		run: func(_ context.Context, r *run) error {
			if end == "stuck" {
				r.options.Progress(ontokern.Progress{Stage: "indexing"})
				time.Sleep(time.Hour)
			}
			_ = r.table("individual", "confidence").Row(entityCell(ontokern.Entity{IRI: "http://x/a", Label: "Ann"}), table.Number(0.5))
			r.noticef("one \x1b[31mrow")
			if second != "" {
				if _, err := r.tableFile(second, "other"); err != nil {
					return err
				}
			}
			if end == "never" {
				time.Sleep(time.Hour)
			}
			return map[string]error{
				"failed": errCheckFailed, "bad": errors.New("bad input"), "undecided": fmt.Errorf("1 cell is %w", ontokern.ErrUndecided),
			}[end]
		},
	}
}

func TestInterruptLeavesNoFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	for _, signal := range stopSignals() {
		interrupt(t, signal)
	}
}

func interrupt(t *testing.T, signal os.Signal) {
	probe := exec.Command("frame", "probe", "in.ttl", "--end", "never", "-o", "out.tsv")
	probe.Dir = t.TempDir()
	stderr, err := probe.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := probe.Start(); err != nil {
		t.Fatal(err)
	}
	bufio.NewScanner(stderr).Scan() // the notice: the output is open
	if err := probe.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	_ = probe.Wait()
	if left, _ := os.ReadDir(probe.Dir); probe.ProcessState.ExitCode() != statusInterrupted || len(left) > 0 {
		t.Errorf("%v, and left %v", probe.ProcessState, left)
	}
}

func TestNoticesOutlastTheProgressBar(t *testing.T) {
	var shown strings.Builder
	c := console{out: &shown, terminal: true}
	c.progress(ontokern.Progress{Stage: "ranking", Done: 1, Total: 4})
	c.notice("during")
	c.endProgress()
	c.notice("after")
	for _, want := range []string{"ontokern: during\n", "ranking [====>---------------]", "ontokern: after\n"} {
		if !strings.Contains(shown.String(), want) {
			t.Errorf("%q lacks %q", shown.String(), want)
		}
	}
}
