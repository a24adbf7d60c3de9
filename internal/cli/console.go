package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

const barWidth = 22

// A console is standard error: notices, and below them a progress bar if it is a terminal.
type console struct {
	out             io.Writer
	quiet, terminal bool
	stage           atomic.Pointer[string] // the latest

	mu   sync.Mutex
	bars *mpb.Progress // nil while no bar is shown
	bar  *mpb.Bar
}

func terminalWidth(f *os.File) int {
	if !term.IsTerminal(int(f.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func (c *console) notice(message string) {
	if !c.quiet {
		c.print(message)
	}
}

func (c *console) noticef(format string, args ...any) { c.notice(fmt.Sprintf(format, args...)) }

// print writes a message that may quote the user's files, and so must not steer the terminal.
func (c *console) print(message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	lines := strings.Split(strings.TrimRight(message, "\n"), "\n")
	for i, line := range lines {
		lines[i] = table.Printable(line)
	}
	text := []byte("ontokern: " + strings.Join(lines, "\n") + "\n")
	if c.bars != nil {
		if _, err := c.bars.Write(text); err == nil { // it goes above the bar
			return
		}
	}
	_, _ = c.out.Write(text)
}

func (c *console) progress(p ontokern.Progress) {
	if last := c.stage.Load(); last == nil || *last != p.Stage {
		c.stage.Store(new(p.Stage))
	}
	if c.quiet || !c.terminal {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bars == nil {
		c.bars = mpb.New(mpb.WithOutput(c.out), mpb.WithAutoRefresh())
		c.bar = c.bars.AddBar(0, mpb.BarWidth(barWidth), mpb.BarFillerMiddleware(whereTotalIsKnown), mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO)),
			mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return *c.stage.Load() })))
	}
	c.bar.SetTotal(int64(p.Total), false)
	c.bar.SetCurrent(int64(p.Done))
}

func whereTotalIsKnown(bar mpb.BarFiller) mpb.BarFiller {
	return mpb.BarFillerFunc(func(w io.Writer, s decor.Statistics) error {
		if s.Total == 0 {
			return nil
		}
		return bar.Fill(w, s)
	})
}

// endProgress removes the bar until more progress is reported.
func (c *console) endProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bars != nil {
		c.bar.Abort(true)
		c.bars.Wait()
		c.bars = nil
	}
}

// afterProgress keeps data from landing in the line of progress, when both go to one terminal.
type afterProgress struct {
	console *console
	out     io.Writer
}

func (a afterProgress) Write(b []byte) (int, error) {
	a.console.endProgress()
	return a.out.Write(b)
}
