//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/testenv"
)

// capMiB bounds the Java heap of each Spark worker, and all the writable memory of the program that it runs.
const capMiB = 512

// BenchmarkCluster runs suggest on the local cluster, and then as one process, on copies of a LUBM department.
func BenchmarkCluster(b *testing.B) {
	b.Run("lubm-600", func(b *testing.B) { compare(b, 600, nil) })
	b.Run("lubm-6000", func(b *testing.B) { compare(b, 6000, nil) })
	b.Run("scattered-600", func(b *testing.B) { compare(b, 600, scatter) })
}

// scatter starts each individual's IRI with a hash of it, so that neighbours share a bucket only by chance.
func scatter(line string) string {
	const start = "<http://www."
	terms := strings.Split(line, " ")
	for i, term := range terms {
		if rest, ok := strings.CutPrefix(term, start); ok && !strings.Contains(term, "#") {
			terms[i] = fmt.Sprintf("<http://%d.%s", crc32.ChecksumIEEE([]byte(term)), rest)
		}
	}
	return strings.Join(terms, " ")
}

func compare(b *testing.B, departments int, edit func(string) string) {
	folder, events := b.TempDir(), b.TempDir()
	at := func(name string) string { return filepath.Join(folder, name) }
	schema := output(b, exec.Command(testenv.Peer(b, "rapper"), "-qo", "ntriples", testenv.Data(b, testenv.LUBMSchema)))
	must(b, os.WriteFile(at("schema.nt"), []byte(schema), 0o600))
	output(b, exec.Command("go", "build", "-o", folder, "../..."))
	must(b, os.WriteFile(at("capped"), fmt.Appendf(nil, "#!/bin/sh\nulimit -d %d && GOMEMLIMIT=%dMiB exec \"$(dirname \"$0\")/ontokern-spark\" \"$@\"\n", capMiB<<10, capMiB*2/3), 0o700))
	graph, lost := testenv.LUBM(b, departments, edit)
	c := startCluster(b, fmt.Sprintf("--executor-memory %dm -c spark.eventLog.enabled=true -c spark.eventLog.dir=%s "+
		"-c spark.eventLog.compress=false -c spark.eventLog.rolling.enabled=false", capMiB, events))

	// run returns a command's messages.
	run := func(name string, command *exec.Cmd, rows func() string, others func() float64) string {
		start, before := time.Now(), others()
		messages, err := command.CombinedOutput()
		if err != nil {
			b.Fatalf("%v\n%s", err, messages)
		}
		state := command.ProcessState
		b.ReportMetric(time.Since(start).Seconds(), name+"-s")
		b.ReportMetric((state.UserTime()+state.SystemTime()).Seconds()+others()-before, name+"-processor-s")
		b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss>>10), name+"-command-MiB")
		b.ReportMetric(f1(rows(), lost), name+"-F1")
		return string(messages)
	}

	peaks, done := map[string]float64{}, make(chan bool)
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(250 * time.Millisecond):
				usage(c.script, peaks)
			}
		}
	}()
	messages := run("cluster", exec.Command(at("ontokern-spark"), "suggest", at("schema.nt"), graph, "-o", at("cluster"), "--worker-program", at("capped")),
		func() string { return table(b, at("cluster")) }, func() float64 { return usage(c.script, map[string]float64{}) })
	done <- true
	var triples float64
	_, err := fmt.Sscanf(messages, "gathering neighbourhoods; statements: %g", &triples)
	must(b, err)
	b.Log(messages)
	b.ReportMetric(triples, "triples")
	b.ReportMetric(shuffledBytes(b, events)/triples, "shuffled-B/triple")
	for name, peak := range peaks {
		b.ReportMetric(peak, name+"-MiB")
	}
	c.stop()

	run("one", exec.Command(at("ontokern"), "suggest", at("schema.nt"), graph, "-o", at("one.tsv")),
		func() string { return read(b, at("one.tsv")) }, func() float64 { return 0 })
	b.ReportMetric(0, "ns/op")
}

func f1(table string, lost map[string]bool) float64 {
	rows, right := -1, 0 // without the header
	for line := range strings.Lines(table) {
		if rows++; lost[strings.Join(strings.SplitN(line, "\t", 3)[:2], "\t")] {
			right++
		}
	}
	return 2 * float64(right) / float64(rows+len(lost))
}

// usage returns the processor seconds of a process and its descendants, living or ended. It raises the peak memory of
// the cluster's programs to what they have had.
func usage(pid int, peakMiB map[string]float64) (seconds float64) {
	const ticks = 100 // in a second, on every Linux
	file := func(name string) string {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name)) // the process may just have ended
		return string(text)
	}
	if _, stat, _ := strings.Cut(file("stat"), ") "); stat != "" {
		for _, field := range strings.Fields(stat)[11:15] {
			n, _ := strconv.ParseFloat(field, 64)
			seconds += n / ticks
		}
	}
	_, status, _ := strings.Cut(file("status"), "VmHWM:")
	var kiB float64
	_, _ = fmt.Sscan(status, &kiB)
	words := file("cmdline")
	for name, mark := range map[string]string{"executor": "ExecutorBackend", "server": "SparkConnectServer", "program": "ontokern-spark\x00worker"} {
		if strings.Contains(words, mark) {
			peakMiB[name] = max(peakMiB[name], kiB/1024)
		}
	}
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		for child := range strings.FieldsSeq(file("task/" + thread.Name() + "/children")) {
			n, _ := strconv.Atoi(child)
			seconds += usage(n, peakMiB)
		}
	}
	return seconds
}

// shuffledBytes adds up what the tasks in Spark's event log wrote for a shuffle.
func shuffledBytes(b *testing.B, folder string) (sum float64) {
	logs, err := os.ReadDir(folder)
	must(b, err)
	file, err := os.Open(filepath.Join(folder, logs[0].Name()))
	must(b, err)
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		var event struct {
			Task struct {
				Shuffle struct {
					Bytes float64 `json:"Shuffle Bytes Written"`
				} `json:"Shuffle Write Metrics"`
			} `json:"Task Metrics"`
		}
		if strings.HasPrefix(lines.Text(), `{"Event":"SparkListenerTaskEnd"`) {
			must(b, json.Unmarshal(lines.Bytes(), &event))
			sum += event.Task.Shuffle.Bytes
		}
	}
	must(b, lines.Err())
	return sum
}
