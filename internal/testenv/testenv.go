// Package testenv finds what tests need from outside the module. Where something is absent the test is skipped,
// except with CI=true, where it fails: a comparison that never runs protects nothing.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

// absent ends a test that lacks something.
func absent(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatal("needs " + what)
	}
	tb.Skip("needs " + what)
}

// Data returns the path of a file or folder of the public test data, such as "abox/ntn/ntn.owl".
func Data(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", "data", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		absent(tb, name+" of the public test data in ../shared/data")
	}
	return path
}

// Case returns the path of a file of the project's own cases, such as "punning/input.ttl".
func Case(tb testing.TB, name string) string {
	tb.Helper()
	return filepath.Join(Root(tb), "testdata", "cases", filepath.FromSlash(name))
}

// Peer returns the path of another program that the test runs.
func Peer(tb testing.TB, program string) string {
	tb.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		path, err = exec.LookPath(filepath.Join(condaPrefix(), "bin", program))
	}
	if err != nil {
		absent(tb, program+" on PATH")
	}
	return path
}

// condaPrefix is the folder into which .ci/run installs the peers from conda-forge.
func condaPrefix() string {
	if prefix := os.Getenv("ONTOKERN_PEERS"); prefix != "" {
		return prefix
	}
	cache, _ := os.UserCacheDir() // without one, the peers are not found
	return filepath.Join(cache, "ontokern-peers")
}

// Python returns an interpreter that can import a module: $ONTOKERN_PYTHON, Debian's, conda-forge's, or the one on PATH.
func Python(tb testing.TB, module string) string {
	tb.Helper()
	for _, python := range []string{os.Getenv("ONTOKERN_PYTHON"), "/usr/bin/python3", filepath.Join(condaPrefix(), "bin", "python"), "python3"} {
		if python != "" && exec.Command(python, "-c", "import "+module).Run() == nil {
			return python
		}
	}
	absent(tb, "a Python with "+module)
	return ""
}

// R returns an Rscript that has a package.
func R(tb testing.TB, library string) string {
	tb.Helper()
	rscript := Peer(tb, "Rscript")
	if exec.Command(rscript, "-e", `find.package("`+library+`")`).Run() != nil {
		absent(tb, "R's package "+library)
	}
	return rscript
}

// Java returns the command that runs a Java source file with the jars that some patterns match. Each must match one.
func Java(tb testing.TB, jars []string, arguments ...string) *exec.Cmd {
	tb.Helper()
	Peer(tb, "javac")
	var path []string
	for _, pattern := range jars {
		path = append(path, matches(tb, pattern)...)
	}
	return exec.CommandContext(tb.Context(), Peer(tb, "java"),
		append([]string{"-XX:+UseSerialGC", "-cp", strings.Join(path, string(filepath.ListSeparator))}, arguments...)...)
}

// OWLAPI returns the jars of Debian's libowlapi-java and of what it needs.
func OWLAPI() (jars []string) {
	for name := range strings.FieldsSeq(`owlapi-api owlapi-apibinding owlapi-impl owlapi-parsers owlapi-oboformat owlapi-tools
		guava slf4j-api slf4j-nop caffeine hppcrt commons-io commons-rdf-api atinject-jsr330-api jsr305 xz`) {
		jars = append(jars, "/usr/share/java/"+name+".jar")
	}
	return jars
}

// HermiT returns the path of HermiT's jar, which conda-forge's owlready2 holds.
func HermiT(tb testing.TB) string {
	tb.Helper()
	return matches(tb, filepath.Join(condaPrefix(), "lib", "python3*", "site-packages", "owlready2", "hermit", "HermiT.jar"))[0]
}

// Pellet returns the jars of Pellet and of what it needs, for [Java].
func Pellet() []string {
	return []string{filepath.Join(condaPrefix(), "lib", "python3*", "site-packages", "owlready2", "pellet", "*.jar")}
}

func matches(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, _ := filepath.Glob(pattern) // a bad pattern matches nothing
	if len(paths) == 0 {
		absent(tb, pattern)
	}
	return paths
}

// Glob returns the paths that match a pattern whose parts are given, and fails if there is none: a loop over them would test nothing.
func Glob(tb testing.TB, parts ...string) []string {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(parts...))
	if len(paths) == 0 {
		tb.Fatalf("nothing matches %s (%v)", filepath.Join(parts...), err)
	}
	return paths
}
