//go:build unix

package main

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/testenv"
)

// A cluster is the process ids of scripts/spark-local and of its workers.
type cluster struct {
	script  int
	workers [2]int
	stop    func()
}

// startCluster sets $SPARK_REMOTE. The options are those of spark-submit.
func startCluster(tb testing.TB, options string) (c cluster) {
	tb.Helper()
	testenv.Peer(tb, "java")
	bin := filepath.Dir(testenv.Peer(tb, "spark-class"))
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(tb, err)
	_, port, _ := net.SplitHostPort(free.Addr().String())
	must(tb, free.Close())
	script := exec.Command(filepath.Join(testenv.Root(tb), "scripts", "spark-local"), "sh", "-c", `echo "$SPARK_REMOTE $SPARK_WORKER_PIDS"; cat`)
	script.Env = append(os.Environ(), "SPARK_LOCAL_PORT="+port, "SPARK_LOCAL_OPTIONS="+options, "PATH="+os.Getenv("PATH")+":"+bin)
	script.Stderr = os.Stderr
	in, err := script.StdinPipe()
	must(tb, err)
	out, err := script.StdoutPipe()
	must(tb, err)
	must(tb, script.Start())
	c.script, c.stop = script.Process.Pid, sync.OnceFunc(func() { _, _ = in.Close(), script.Wait() })
	tb.Cleanup(c.stop)
	var remote string
	_, err = fmt.Fscanln(bufio.NewReader(out), &remote, &c.workers[0], &c.workers[1])
	must(tb, err)
	tb.Setenv("SPARK_REMOTE", remote)
	return c
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func output(tb testing.TB, c *exec.Cmd) string {
	tb.Helper()
	var messages strings.Builder
	c.Stderr = &messages
	out, err := c.Output()
	if err != nil {
		tb.Fatalf("%v\n%s", err, &messages)
	}
	return string(out)
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	must(tb, err)
	return string(text)
}

// table joins the parts in a folder.
func table(tb testing.TB, folder string) (rows string) {
	tb.Helper()
	parts, err := os.ReadDir(folder)
	must(tb, err)
	for _, part := range parts {
		if strings.HasPrefix(part.Name(), "part-") {
			rows += read(tb, filepath.Join(folder, part.Name()))
		}
	}
	return rows
}

// These convert N-Triples to Parquet, with bare IRIs as subjects and predicates, and Parquet to TSV.
const (
	toParquet = `import sys, pyarrow, pyarrow.parquet
s, p, o = zip(*(line.rstrip(" .\n").split(" ", 2) for line in open(sys.argv[1])))
bare = lambda terms: [term.strip("<>") for term in terms]
pyarrow.parquet.write_table(pyarrow.table(dict(object=o, subject=bare(s), predicate=bare(p))), sys.argv[2])`
	fromParquet = `import sys, pyarrow.parquet
table = pyarrow.parquet.read_table(sys.argv[1])
assert table["confidence"].type == "double"
for row in [table.column_names, *(row.values() for row in table.to_pylist())]: print(*row, sep="\t")`
)

func TestCluster(t *testing.T) {
	c := startCluster(t, "-c spark.sql.files.maxPartitionBytes=30000") // so that the example has several splits
	folder := filepath.Join(t.TempDir(), `it's ${a} "b"`)
	at := func(name string) string { return filepath.Join(folder, name) }
	program, zoo := at("ontokern-spark"), filepath.Join(testenv.Root(t), "examples", "zoo.nt")
	output(t, exec.Command("go", "build", "-o", program, "."))
	suggest := func(input, output, worker, partitions string) *exec.Cmd {
		return exec.CommandContext(t.Context(), program, "suggest", input, "-o", at(output), "--worker-program", worker, "--partitions", partitions, "--buckets", "3")
	}
	// before returns a worker program that first runs a line of shell.
	before := func(name, line string) string {
		must(t, os.WriteFile(at(name), []byte("#!/bin/sh\n"+line+"\n"+`exec "$(dirname "$0")/ontokern-spark" "$@"`), 0o700))
		return at(name)
	}
	fails := func(t *testing.T, c *exec.Cmd, want string) {
		t.Helper()
		if out, err := c.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("got %v, want an error with %q:\n%s", err, want, out)
		}
	}

	output(t, suggest(zoo, "one", program, "1"))
	want := table(t, at("one"))
	if !strings.HasPrefix(want, "individual\tclass\tconfidence\t") || !strings.Contains(want, "#gharial\thttp://example.org/zoo#Reptile\t") {
		t.Errorf("the gharial is no reptile in\n%s", want)
	}
	t.Run("Parquet", func(t *testing.T) {
		python, input := testenv.Python(t, "pyarrow"), filepath.Join(t.TempDir(), "zoo.parquet")
		output(t, exec.Command(python, "-c", toParquet, zoo, input))
		output(t, suggest(input, "out.parquet", program, "2"))
		if got := output(t, exec.Command(python, "-c", fromParquet, at("out.parquet"))); got != want {
			t.Errorf("from and to Parquet:\n%s\nas text:\n%s", got, want)
		}
	})
	t.Run("suspects from a sample", func(t *testing.T) {
		output(t, exec.Command(program, "suspect", zoo, "-o", at("suspects"), "--worker-program", program, "--sample", "530", "--buckets", "2", "--min-confidence", "0"))
		if got := table(t, at("suspects")); !strings.HasPrefix(got, "individual\tclass\tconfidence\tinstead\treason\tscope\nhttp://example.org/zoo#") {
			t.Errorf("got\n%s", got)
		}
	})
	t.Run("bad lines", func(t *testing.T) {
		good := read(t, zoo) + "\n# note\r\n"
		for name, bad := range map[string][2]string{"a b": {"<a:a> <a:b> oops .", "expected an object"}, "latin": {"<a:a> <a:b> \"caf\xe9\" .", "invalid UTF-8"}} {
			path := filepath.Join(t.TempDir(), name+".nt")
			must(t, os.WriteFile(path, []byte(good+bad[0]+"\n"+good+"worse\n"), 0o600))
			fails(t, suggest(path, "bad", program, "1"), fmt.Sprintf(" %s:%d: %s", path, 1+strings.Count(good, "\n"), bad[1]))
		}
	})
	t.Run("no worker program", func(t *testing.T) {
		fails(t, suggest(zoo, "absent", at("absent"), "1"), "a Spark worker cannot run the program")
	})
	t.Run("old output", func(t *testing.T) { fails(t, suggest(zoo, "one", program, "1"), "exists already") })
	t.Run("lost worker", func(t *testing.T) {
		// The first scoring task kills its own process group: a worker, its executor and itself.
		output(t, suggest(zoo, "three", before("fatal", `if [ "$2" = score ] && mkdir "$0.done" 2>/dev/null; then kill -KILL 0; fi`), "3"))
		if got := table(t, at("three")); got != want {
			t.Errorf("with three partitions and a lost worker:\n%s\nwith one partition:\n%s", got, want)
		}
		if (syscall.Kill(c.workers[0], 0) == nil) == (syscall.Kill(c.workers[1], 0) == nil) {
			t.Error("exactly one worker should have been killed")
		}
	})
	t.Run("lost connection", func(t *testing.T) {
		go func() { // once a task runs
			for _, err := os.Stat(at("slow.started")); err != nil && t.Context().Err() == nil; _, err = os.Stat(at("slow.started")) {
				time.Sleep(50 * time.Millisecond)
			}
			c.stop()
		}()
		fails(t, suggest(zoo, "lost", before("slow", `touch "$0.started"; sleep 600`), "1"), "no connection to the Spark Connect server")
		fails(t, suggest(zoo, "none", program, "1"), "no connection to the Spark Connect server")
	})
}
