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

	"github.com/ontokern/ontokern/internal/testenv"
)

// startCluster sets $SPARK_REMOTE, and returns the workers' process ids.
func startCluster(t *testing.T) (workers [2]int, stop func()) {
	t.Helper()
	testenv.Peer(t, "java")
	bin := filepath.Dir(testenv.Peer(t, "spark-class"))
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	_, port, _ := net.SplitHostPort(free.Addr().String())
	must(t, free.Close())
	cluster := exec.Command(filepath.Join(testenv.Root(t), "scripts", "spark-local"), "sh", "-c", `echo "$SPARK_REMOTE $SPARK_WORKER_PIDS"; cat`)
	cluster.Env, cluster.Stderr = append(os.Environ(), "SPARK_LOCAL_PORT="+port, "PATH="+os.Getenv("PATH")+":"+bin), os.Stderr
	in, err := cluster.StdinPipe()
	must(t, err)
	out, err := cluster.StdoutPipe()
	must(t, err)
	must(t, cluster.Start())
	stop = sync.OnceFunc(func() { _, _ = in.Close(), cluster.Wait() })
	t.Cleanup(stop)
	var remote string
	_, err = fmt.Fscanln(bufio.NewReader(out), &remote, &workers[0], &workers[1])
	must(t, err)
	t.Setenv("SPARK_REMOTE", remote)
	return workers, stop
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCluster(t *testing.T) {
	workers, stop := startCluster(t)
	folder := filepath.Join(t.TempDir(), `it's ${a} "b"`)
	program, zoo := filepath.Join(folder, "ontokern-spark"), filepath.Join(testenv.Root(t), "examples", "zoo.nt")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	suggest := func(input, output, worker, partitions string) *exec.Cmd {
		return exec.CommandContext(t.Context(), program, "suggest", input, "-o", filepath.Join(folder, output), "--worker-program", worker, "--partitions", partitions, "--buckets", "3")
	}
	rows := func(output, worker, partitions string) (rows string) {
		if out, err := suggest(zoo, output, worker, partitions).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		parts, err := os.ReadDir(filepath.Join(folder, output))
		must(t, err)
		for _, part := range parts {
			if strings.HasPrefix(part.Name(), "part-") {
				text, err := os.ReadFile(filepath.Join(folder, output, part.Name()))
				must(t, err)
				rows += string(text)
			}
		}
		return rows
	}
	fails := func(c *exec.Cmd, want string) {
		t.Helper()
		if out, err := c.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("got %v, want an error with %q:\n%s", err, want, out)
		}
	}

	want := rows("one", program, "1")
	if !strings.HasPrefix(want, "individual\tclass\tconfidence\t") || !strings.Contains(want, "#gharial\thttp://example.org/zoo#Reptile\t") {
		t.Errorf("the gharial is no reptile in\n%s", want)
	}
	bad := filepath.Join(t.TempDir(), "bad.nt")
	must(t, os.WriteFile(bad, []byte("<a:a> <a:b> <a:c> .\n<a:a> <a:b> oops .\n"), 0o600))
	fails(suggest(bad, "bad", program, "1"), `bad.nt: expected an object`)
	fails(suggest(zoo, "absent", filepath.Join(folder, "absent"), "1"), "a Spark worker cannot run the program")
	fails(suggest(zoo, "one", program, "1"), "exists already")

	// The first scoring task kills its own process group: a worker, its executor and itself.
	fatal := filepath.Join(folder, "fatal")
	must(t, os.WriteFile(fatal, []byte(`#!/bin/sh
if [ "$2" = suggest ] && mkdir "$0.done" 2>/dev/null; then kill -KILL 0; fi
exec "$(dirname "$0")/ontokern-spark" "$@"
`), 0o700))
	if got := rows("three", fatal, "3"); got != want {
		t.Errorf("with three partitions and a lost worker:\n%s\nwith one partition:\n%s", got, want)
	}
	if (syscall.Kill(workers[0], 0) == nil) == (syscall.Kill(workers[1], 0) == nil) {
		t.Error("exactly one worker should have been killed")
	}

	stop()
	fails(suggest(zoo, "lost", program, "1"), "no connection to the Spark Connect server")
}
