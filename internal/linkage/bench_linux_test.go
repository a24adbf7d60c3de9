package linkage

import (
	"fmt"
	"syscall"
	"testing"
	"time"
)

// BenchmarkPeople matches two graphs that share nine tenths of their people. Run one size in each process, since the
// peak memory is that of the process.
func BenchmarkPeople(b *testing.B) {
	usage := func() (u syscall.Rusage) {
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u)
		return u
	}
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			first, second := twoGraphs(n, n*9/10, n)
			before := usage()
			for b.Loop() {
				r, err := Align(b.Context(), first, second, nil, 0, true)
				found, hits, _ := count(b, r, err, func(p Pair) bool { return p.A == p.B && int(p.A) < n*9/10 })
				b.ReportMetric(2*float64(hits)/float64(found+n*9/10), "f1")
			}
			after := usage()
			b.ReportMetric(time.Duration(after.Utime.Nano()-before.Utime.Nano()).Seconds()/float64(b.N), "cpu-s")
			b.ReportMetric(float64(after.Maxrss)/1024, "peak-MiB")
		})
	}
}
