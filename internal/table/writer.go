package table

import (
	"fmt"
	"io"
)

// A Format is a way to write rows.
type Format uint8

// The formats. CSV and JSON follow the given columns with a column NAME_label for each column of entities.
const (
	TSV      Format = iota // a header, then one unquoted row a line, with cells that are [Inert]
	CSV                    // RFC 4180, with cells that are [Inert]
	JSON                   // an array with one object a row
	Markdown               // a GitHub table with labels
	Terminal               // aligned columns with labels
)

// Options say how a Writer lays rows out.
type Options struct {
	Format Format
	// Width is the number of characters on a line of the Terminal format; 0 sets no limit.
	Width int
	// MaxRows cuts the Terminal format short; 0 shows every row.
	MaxRows int
	// Rest follows the count of the rows that were cut, and says how to get them.
	Rest string
}

// An encoder appends the parts of one format to a buffer.
type encoder interface {
	// begin is given the first row, or nil if there is none, to see which columns hold entities and numbers.
	begin(b []byte, columns []string, first []Cell) []byte
	row(b []byte, cells []Cell) []byte
	end(b []byte) []byte
}

// flushSize fits the second-level cache, and is large enough to make the cost of a system call vanish.
const flushSize = 128 << 10

// A Writer streams rows. Each column must hold one kind of cell.
type Writer struct {
	out     io.Writer
	columns []string
	encoder encoder
	buffer  []byte
	cells   []Cell
	rows    int
	err     error
}

// NewWriter returns a Writer of rows with the given columns. Close completes the output.
func NewWriter(out io.Writer, options Options, columns ...string) *Writer {
	w := &Writer{out: out, columns: columns, buffer: make([]byte, 0, flushSize+flushSize/8)}
	switch options.Format {
	case TSV:
		w.encoder = tsvEncoder{}
	case CSV:
		w.encoder = &csvEncoder{}
	case JSON:
		w.encoder = &jsonEncoder{}
	case Markdown:
		w.encoder = markdownEncoder{}
	case Terminal:
		w.encoder = &terminalEncoder{Options: options}
	}
	return w
}

// Row writes one cell for each column. After an error it does nothing, and Close returns that error too.
func (w *Writer) Row(cells ...Cell) error {
	if w.err == nil && len(cells) != len(w.columns) {
		w.err = fmt.Errorf("a row of %d cells in a table of %d columns", len(cells), len(w.columns))
	}
	if w.err != nil {
		return w.err
	}
	// Only a copy goes through the interface, so that the caller's cells stay on its stack.
	w.cells = append(w.cells[:0], cells...)
	if w.rows == 0 {
		w.buffer = w.encoder.begin(w.buffer, w.columns, w.cells)
	}
	w.rows++
	w.buffer = w.encoder.row(w.buffer, w.cells)
	if len(w.buffer) >= flushSize {
		w.flush()
	}
	return w.err
}

// Close writes what is left. It does not close the underlying writer, and a second call does nothing.
func (w *Writer) Close() error {
	if w.err != nil || w.encoder == nil {
		return w.err
	}
	if w.rows == 0 {
		w.buffer = w.encoder.begin(w.buffer, w.columns, nil)
	}
	w.buffer = w.encoder.end(w.buffer)
	w.encoder = nil
	w.flush()
	return w.err
}

func (w *Writer) flush() {
	_, w.err = w.out.Write(w.buffer)
	w.buffer = w.buffer[:0]
}
