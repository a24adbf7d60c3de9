package cli

import (
	"context"
	"errors"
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
)

// errCheckFailed ends a command whose output already tells what failed.
var errCheckFailed = errors.New("the check failed")

// stopGrace is how long a command may take to stop by itself after Ctrl-C. One that waits for input never does.
const stopGrace = 500 * time.Millisecond

// Main runs the command line of the process and returns its exit status.
func Main() int { return execute(commands()) }

func execute(commands []*command) int {
	relaxCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	r := &run{console: console{width: terminalWidth(os.Stderr)}}
	defer r.outputs.discard()
	defer r.console.endProgress()

	done := make(chan error, 1)
	go func() { done <- newRoot(r, commands).ExecuteContext(ctx) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(stopGrace):
		}
	}
	if ctx.Err() != nil {
		return statusInterrupted
	}
	status := exitStatus(err)
	if status != statusDone && status != statusCheckFailed {
		r.console.print(err.Error())
	}
	return status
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
