package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

const chunk = 128 << 10

// Window is a view that slides over a file. It holds valid UTF-8 and always ends at the end of a
// line or of the file, so a parser needs to ask for More only where a token may span lines.
type Window struct {
	// Name is what messages call the file.
	Name string
	// Buf is the text in view, and Pos the parser's place in it.
	Buf []byte
	Pos int
	// Breaks are the bytes after which the window may end: line ends, unless a parser allows more.
	Breaks string

	ctx     context.Context
	r       io.Reader
	store   []byte // Buf, then the start of the next line
	eof     bool
	passed  int64 // bytes before Buf
	column  int   // characters of Buf's first line that lie before Buf
	line    int   // the line at counted
	counted int
}

// NewWindow returns an empty window on r. It fails with the context's error once that is done.
func NewWindow(ctx context.Context, name string, r io.Reader) *Window {
	return &Window{Name: name, Breaks: "\n\r", ctx: ctx, r: r, line: 1}
}

// More drops Buf[:Pos], sets Pos to 0 and adds at least a line. It reports false at the end of the
// file, and calls Raise on a fault. Slices of the old Buf are void.
func (w *Window) More() bool {
	if err := w.ctx.Err(); err != nil {
		Raise(err)
	}
	w.drop()
	kept := len(w.Buf)
	for searched := kept; ; w.fill() {
		if w.eof {
			w.Buf = w.store
			break
		}
		if i := bytes.LastIndexAny(w.store[searched:], w.Breaks); i >= 0 {
			w.Buf = w.store[:searched+i+1]
			break
		}
		if searched = len(w.store); searched > MaxToken {
			Raise(w.Errorf(0, "a line or token is longer than the limit of %d MiB", MaxToken>>20))
		}
		// Room in proportion to what is kept makes rescanning a long token linear overall.
		if room := max(chunk, searched); cap(w.store)-searched < room/2 {
			w.store = append(make([]byte, 0, min(searched+room, MaxToken+chunk)), w.store...)
		}
	}
	if !utf8.Valid(w.Buf[kept:]) {
		Raise(w.invalid(kept))
	}
	return len(w.Buf) > kept
}

func (w *Window) drop() {
	if w.Pos == 0 {
		return
	}
	w.column = w.columnAt(w.Pos) - 1
	w.Line(w.Pos)
	w.passed += int64(w.Pos)
	w.store = w.store[:copy(w.store, w.store[w.Pos:])]
	w.Buf = w.store[:len(w.Buf)-w.Pos]
	w.Pos, w.counted = 0, 0
}

func (w *Window) fill() {
	for len(w.store) < cap(w.store) {
		n, err := w.r.Read(w.store[len(w.store):cap(w.store)])
		w.store = w.store[:len(w.store)+n]
		if errors.Is(err, io.EOF) {
			w.eof = true
			return
		} else if err != nil {
			Raise(err)
		}
	}
}

func (w *Window) invalid(i int) error {
	for {
		r, size := utf8.DecodeRune(w.Buf[i:])
		if r == utf8.RuneError && size == 1 {
			return w.Errorf(i, "invalid UTF-8 (byte 0x%02X): save the file as UTF-8", w.Buf[i])
		}
		i += size
	}
}

// Head returns the first bytes of the file, unchecked, without consuming them.
func (w *Window) Head() (head []byte, err error) {
	defer Catch(&err)
	if w.store == nil {
		w.store = make([]byte, 0, chunk)
		w.fill()
	}
	return w.store, nil
}

// Text returns the whole of a file of which nothing has been consumed. Its lines may have any length.
func (w *Window) Text() (text string, err error) {
	defer Catch(&err)
	if _, err := w.Head(); err != nil {
		return "", err
	}
	parts, size := []string{string(w.store)}, len(w.store)
	for !w.eof && w.ctx.Err() == nil {
		w.store = w.store[:0]
		w.fill()
		if parts, size = append(parts, string(w.store)), size+len(w.store); size > MaxText {
			return "", Errorf(w.Name, 0, 0, "larger than the limit of %d GiB for this syntax", MaxText>>30)
		}
	}
	if text = strings.Join(parts, ""); w.ctx.Err() == nil && !utf8.ValidString(text) {
		w.Buf = []byte(text)
		return "", w.invalid(0)
	}
	return text, w.ctx.Err()
}

// Offset returns how many bytes of the file lie before Pos.
func (w *Window) Offset() int64 { return w.passed + int64(w.Pos) }

// Line returns the line of Buf[i]. It costs the distance from the last call.
func (w *Window) Line(i int) int {
	if i >= w.counted {
		w.line += bytes.Count(w.Buf[w.counted:i], []byte{'\n'})
	} else {
		w.line -= bytes.Count(w.Buf[i:w.counted], []byte{'\n'})
	}
	w.counted = i
	return w.line
}

func (w *Window) columnAt(i int) int {
	if start := bytes.LastIndexByte(w.Buf[:i], '\n'); start >= 0 {
		return utf8.RuneCount(w.Buf[start:i])
	}
	return w.column + utf8.RuneCount(w.Buf[:i]) + 1
}

// Errorf returns a fault at Buf[i].
func (w *Window) Errorf(i int, format string, args ...any) *Error {
	i = min(i, len(w.Buf))
	return Errorf(w.Name, w.Line(i), w.columnAt(i), format, args...)
}

// Lines calls visit with each line, without its LF, CR LF or CR, until visit returns an error.
// The text is valid only during the call.
func (w *Window) Lines(visit func(number int, text []byte) error) (err error) {
	defer Catch(&err)
	afterCR := false
	for number := w.Line(w.Pos); w.Pos < len(w.Buf) || w.More(); {
		rest := w.Buf[w.Pos:]
		end := bytes.IndexAny(rest, "\r\n")
		if end < 0 {
			end = len(rest) // the window ends where a line does
		}
		if !afterCR || rest[0] != '\n' {
			if err := visit(number, rest[:end]); err != nil {
				return err
			}
			number++
		}
		afterCR = end < len(rest) && rest[end] == '\r'
		w.Pos = min(w.Pos+end+1, len(w.Buf))
	}
	return nil
}

// ReadText returns the whole text of a file, and what messages call it.
func ReadText(ctx context.Context, path string) (text, name string, err error) {
	file, err := Open(path)
	if err != nil {
		return "", "", err
	}
	defer file.Close()
	text, err = NewWindow(ctx, file.Name, file).Text()
	return text, file.Name, err
}

// UnixLines ends each line with LF.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
