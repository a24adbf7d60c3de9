// Package testenv finds what tests need from outside the module, and skips the test where it is absent.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Root returns the folder that holds the module's go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			tb.Fatal("no go.mod above the test's folder")
		}
		dir = parent
	}
}

// Data returns the path of a file or folder of the public test data, such as "abox/ntn/ntn.owl".
func Data(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", "data", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs the public test data in ../shared/data: %s is absent", name)
	}
	return path
}

// Case returns the path of a file of the project's own cases, such as "punning/input.ttl".
func Case(tb testing.TB, name string) string {
	tb.Helper()
	return filepath.Join(Root(tb), "testdata", "cases", filepath.FromSlash(name))
}

// Peer returns the path of another tool that the test compares with.
func Peer(tb testing.TB, program string) string {
	tb.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		tb.Skipf("needs the peer %s on PATH", program)
	}
	return path
}

// Python returns an interpreter that can import a module: $ONTOKERN_PYTHON, Debian's, or the one on PATH.
func Python(tb testing.TB, module string) string {
	tb.Helper()
	for _, python := range []string{os.Getenv("ONTOKERN_PYTHON"), "/usr/bin/python3", "python3"} {
		if python != "" && exec.Command(python, "-c", "import "+module).Run() == nil {
			return python
		}
	}
	tb.Skipf("needs a Python with %s", module)
	return ""
}
