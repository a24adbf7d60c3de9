package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

const (
	redrawEvery = 200 * time.Millisecond // and no sooner after the start, so that a quick run shows no bar
	barWidth    = 20
)

// A console is standard error: notices, and below them one line of progress if it is a terminal.
type console struct {
	quiet bool
	width int // 0 unless it is a terminal

	mu      sync.Mutex
	current ontokern.Progress
	since   time.Time // of the current stage
	timer   *time.Timer
	drawn   bool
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
	c.erase()
	lines := strings.Split(strings.TrimRight(message, "\n"), "\n")
	for i, line := range lines {
		lines[i] = table.Printable(line)
	}
	fmt.Fprintln(os.Stderr, "ontokern:", strings.Join(lines, "\n"))
}

func (c *console) progress(p ontokern.Progress) {
	if c.quiet || c.width == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if p.Stage != c.current.Stage {
		c.since = time.Now()
	}
	if c.current = p; c.timer == nil {
		c.timer = time.AfterFunc(redrawEvery, c.draw)
	}
}

func (c *console) draw() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer == nil {
		return
	}
	line := []rune(progressLine(c.current, time.Since(c.since)))
	fmt.Fprintf(os.Stderr, "\r%s\x1b[K", string(line[:min(len(line), c.width-1)]))
	c.drawn = true
	c.timer.Reset(redrawEvery)
}

func progressLine(p ontokern.Progress, elapsed time.Duration) string {
	line := table.Printable(p.Stage)
	if p.Total > 0 {
		done := min(max(p.Done, 0), p.Total)
		line += fmt.Sprintf(" [%-*s] %d%%", barWidth, strings.Repeat("=", barWidth*done/p.Total), 100*done/p.Total)
	}
	return fmt.Sprintf("%s %s", line, elapsed.Truncate(time.Second))
}

// endProgress removes the line of progress until more is reported.
func (c *console) endProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
	c.erase()
}

func (c *console) erase() {
	if c.drawn {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		c.drawn = false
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
