package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is how far a small heap may grow between collections. Most runs on small files then need none.
	headroom = 64 << 20
	// runtimeMinimum is the heap size at which the runtime first collects when GOGC is 100.
	runtimeMinimum = 4 << 20
	// leastGrowth is how far a large heap may grow, in percent.
	leastGrowth = 10
	large       = 4 * headroom
)

// paceCollector sets how far the heap grows between collections, unless the user has set GOGC or GOMEMLIMIT.
func paceCollector() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		pace(0, 0)
	}
}

// pace allows as much growth as there is memory with pointers, since only that makes a collection slow. A large graph
// is mostly numbers, so its heap need not double.
func pace(live, scanned uint64) {
	percent := max(leastGrowth, 100*max(headroom, min(live, scanned))/max(live, runtimeMinimum))
	debug.SetGCPercent(int(percent))
	if live > large { // the limit makes the runtime give back the pages that it has freed
		debug.SetMemoryLimit(int64(live + live*percent/100 + live/8 + headroom/2))
	} else {
		debug.SetMemoryLimit(math.MaxInt64)
	}
	runtime.AddCleanup(new([64]byte), func(struct{}) { // runs after the next collection
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
		metrics.Read(samples)
		pace(samples[0].Value.Uint64(), samples[1].Value.Uint64())
	}, struct{}{})
}
