package load_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/testenv"
)

// Each reading is a process of its own, like its peer's, so that start-up and peak memory count.

const readVariable = "ONTOKERN_BENCH_READ"

// TestReadOnly is the body of that process.
func TestReadOnly(t *testing.T) {
	path := os.Getenv(readVariable)
	if path == "" {
		t.Skip("run by the benchmarks")
	}
	if o := open(t, offline, path); o.Len() == 0 {
		t.Fatal("no axioms")
	}
	// The kernel's count for a child includes its parent's memory at the fork, and this one does not.
	status, _ := os.ReadFile("/proc/self/status")
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	fmt.Println(peak)
}

type cost struct {
	wall, cpu time.Duration
	mib       float64
}

// measure runs a command, and keeps the lower of each figure, since noise only adds.
func (c *cost) measure(b *testing.B, command *exec.Cmd) {
	var out strings.Builder
	if command.Env != nil {
		command.Stdout = &out
	}
	start := time.Now()
	if err := command.Run(); err != nil {
		b.Fatalf("%v: %v\n%s", command, err, &out)
	}
	now := cost{time.Since(start), command.ProcessState.UserTime() + command.ProcessState.SystemTime(), 0}
	if _, err := fmt.Sscan(out.String(), &now.mib); err == nil {
		now.mib /= 1024
	}
	if c.wall == 0 {
		*c = now
	}
	*c = cost{min(c.wall, now.wall), min(c.cpu, now.cpu), min(c.mib, now.mib)}
}

func reading(path string) *exec.Cmd {
	command := exec.Command(os.Args[0], "-test.run=^TestReadOnly$")
	command.Env = append(os.Environ(), readVariable+"="+path)
	return command
}

func (c cost) report(b *testing.B, peer cost) {
	b.ReportMetric(float64(c.wall), "ns/op")
	b.ReportMetric(c.mib, "peak-MiB")
	b.ReportMetric(peer.wall.Seconds()/c.wall.Seconds(), "peer/ours")
	if peer.cpu > 0 {
		b.ReportMetric(peer.cpu.Seconds()/c.cpu.Seconds(), "peer/ours-cpu")
	}
}

// departments writes copies of one LUBM department under new names, in N-Triples or, by rapper, another syntax.
func departments(b *testing.B, copies int, syntax string) string {
	text, path := unpacked(b, testenv.Data(b, "abox/lubm/scale.nt.gz")), filepath.Join(b.TempDir(), "lubm")
	f, err := os.Create(path)
	for n := 0; n < copies && err == nil; n++ {
		_, err = f.WriteString(strings.ReplaceAll(text, "Department0.", fmt.Sprintf("Department%d.", n)))
	}
	if f.Close(); err != nil {
		b.Fatal(err)
	}
	if syntax == "ntriples" {
		return path
	}
	converted, err := exec.Command(testenv.Peer(b, "rapper"), "-q", "-i", "ntriples", "-o", syntax,
		"-f", `xmlns:ub="http://www.lehigh.edu/~zhp2/2004/0401/univ-bench.owl#"`, path).Output()
	if err != nil {
		b.Fatal(err)
	}
	return filepath.Join(files(b, "lubm", string(converted)), "lubm")
}

// BenchmarkPeers compares loading, with the mapping to OWL and the sorting, with peers that only parse.
func BenchmarkPeers(b *testing.B) {
	rapper, serdi := []string{"rapper", "-q", "-c", "-i", "rdfxml"}, []string{"serdi", "-b", "-f", "-i"}
	for _, c := range []struct {
		name string
		path func(*testing.B) string
		peer []string
	}{
		{"rdfxml-ntn", func(b *testing.B) string { return testenv.Data(b, "abox/ntn/ntn.owl") }, rapper},
		{"rdfxml-anatomy", func(b *testing.B) string { return testenv.Data(b, "mapping/anatomy/human.owl") }, rapper},
		{"rdfxml-lubm60", func(b *testing.B) string { return departments(b, 60, "rdfxml") }, rapper},
		{"turtle-lubm60", func(b *testing.B) string { return departments(b, 60, "turtle") }, append(serdi[:4:4], "turtle")},
		{"ntriples-lubm60", func(b *testing.B) string { return departments(b, 60, "ntriples") }, append(serdi[:4:4], "ntriples")},
	} {
		b.Run(c.name, func(b *testing.B) {
			program, path := testenv.Peer(b, c.peer[0]), c.path(b)
			var ours, peer cost
			for b.Loop() {
				ours.measure(b, reading(path))
				peer.measure(b, exec.Command(program, append(c.peer[1:], path)...))
			}
			ours.report(b, peer)
		})
	}
	b.Run("obo-go", func(b *testing.B) {
		path := filepath.Join(files(b, "go.obo", unpacked(b, testenv.Data(b, "similarity/go-basic.obo.gz"))), "go.obo")
		var ours cost
		fastest := time.Hour
		for b.Loop() {
			ours.measure(b, reading(path))
			nanoseconds, err := strconv.Atoi(owlapi(b, "time", path)[0]) // without the start of the JVM
			if err != nil {
				b.Fatal(err)
			}
			fastest = min(fastest, time.Duration(nanoseconds))
		}
		ours.report(b, cost{wall: fastest})
	})
}

// BenchmarkGrowth gives the cost of ten times the input, as a multiple.
func BenchmarkGrowth(b *testing.B) {
	obo := func(b *testing.B, copies int) string {
		text := unpacked(b, testenv.Data(b, "similarity/hp.obo.gz"))
		at := strings.Index(text, "[Term]")
		all := text[:at]
		for n := range copies {
			all += strings.ReplaceAll(text[at:], "HP:", fmt.Sprintf("HP%d:", n))
		}
		return filepath.Join(files(b, "hp.obo", all), "hp.obo")
	}
	for _, c := range []struct {
		syntax string
		copies int
	}{{"ntriples", 60}, {"turtle", 20}, {"rdfxml", 20}, {"obo", 1}} {
		b.Run(c.syntax, func(b *testing.B) {
			var paths [2]string
			for i, copies := range []int{c.copies, 10 * c.copies} {
				if c.syntax == "obo" {
					paths[i] = obo(b, copies)
				} else {
					paths[i] = departments(b, copies, c.syntax)
				}
			}
			runtime.GC()
			var small, large cost
			for b.Loop() {
				small.measure(b, reading(paths[0]))
				large.measure(b, reading(paths[1]))
			}
			b.ReportMetric(float64(large.wall), "ns/op")
			b.ReportMetric(large.mib, "peak-MiB")
			b.ReportMetric(large.cpu.Seconds()/small.cpu.Seconds(), "cpu-for-10x")
			b.ReportMetric(large.mib/small.mib, "memory-for-10x")
		})
	}
}
