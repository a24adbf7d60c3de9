package parallel

import "sync/atomic"

// Progress is told how much of some work is done. It may be nil.
type Progress func(done, total int)

// Counter returns a function that reports one more of total steps, and that goroutines may share.
func (p Progress) Counter(total int) func() {
	var done atomic.Int64
	return func() {
		if p != nil {
			p(int(done.Add(1)), total)
		}
	}
}
