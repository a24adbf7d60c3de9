package cli

import (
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
)

// relaxCollector lets the heap grow by headroom or double, whichever is more, unless the user has set GOGC.
func relaxCollector() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

func pace(live uint64) {
	debug.SetGCPercent(int(max(100, 100*headroom/max(live, runtimeMinimum))))
	runtime.AddCleanup(new([64]byte), func(struct{}) { // runs after the next collection
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
