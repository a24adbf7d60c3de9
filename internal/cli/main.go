package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/ontokern/ontokern"
)

const (
	statusDone        = 0
	statusCheckFailed = 1
	statusBadInput    = 2
	statusUndecided   = 3
	statusInterrupted = 130 // 128 + SIGINT, as shells report it
	statusClosedPipe  = 141 // 128 + SIGPIPE
)

// errCheckFailed ends a command whose output already tells what failed.
var errCheckFailed = errors.New("the check failed")

// stopGrace is how long a command may take to stop by itself after Ctrl-C. One that waits for input never does.
const stopGrace = 500 * time.Millisecond

// Main runs the command line of the process and returns its exit status.
func Main() int { return execute(commands()) }

func execute(commands []*command) int {
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	// Otherwise a write to a closed pipe ends the process at once, and leaves its temporary files behind.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r := &run{console: console{out: os.Stderr, terminal: terminalWidth(os.Stderr) > 0}, stdout: stoppingWriter{os.Stdout, cancel}}
	defer r.outputs.discard()
	defer r.console.endProgress()

	done := make(chan error, 1)
	go func() { done <- newRoot(r, commands, os.Args[1:]).ExecuteContext(ctx) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(stopGrace):
		}
	}
	if errors.Is(context.Cause(ctx), syscall.EPIPE) {
		return statusClosedPipe
	} else if ctx.Err() != nil {
		return statusInterrupted
	}
	status := exitStatus(err)
	if status != statusDone && status != statusCheckFailed {
		r.console.endProgress()
		r.console.print(withHint(err))
	}
	return status
}

func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// A stoppingWriter stops the run once nobody reads its output, as after "| head".
type stoppingWriter struct {
	out  io.Writer
	stop context.CancelCauseFunc
}

func (w stoppingWriter) Write(p []byte) (int, error) {
	n, err := w.out.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		w.stop(err)
	}
	return n, err
}

func exitStatus(err error) int {
	switch {
	case err == nil:
		return statusDone
	case errors.Is(err, errCheckFailed):
		return statusCheckFailed
	case errors.Is(err, ontokern.ErrUndecided):
		return statusUndecided
	}
	return statusBadInput
}
