package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/table"
)

// terminalRows is how many rows a terminal shows unless a format is asked for.
const terminalRows = 40

// A run is one execution of a command.
type run struct {
	files   []string             // FILE...
	flags   *pflag.FlagSet       // to ask whether a flag was given
	options ontokern.LoadOptions // from the shared flags
	format  *format              // of out
	out     io.Writer            // standard output or the file of -o, unbuffered

	stdout        io.Writer
	outputPath    string
	formatName    string
	decisionsPath string
	inputFlags    []*string
	console       console
	outputs       outputs
	tables        []*table.Writer
	start         start
}

// begin settles the format and opens the output, so that a fault in either shows before the work starts.
func (r *run) begin(c *command) (err error) {
	r.options.Notice, r.options.Progress = r.console.notice, r.console.progress
	r.out = afterProgress{&r.console, r.stdout}
	if r.outputPath == "-" {
		r.outputPath = ""
	}
	if err := r.reads(r.files...); err != nil {
		return err
	}
	for _, path := range r.inputFlags {
		if err := r.reads(*path); err != nil {
			return err
		}
	}
	if r.outputPath != "" {
		if r.out, err = r.create(r.outputPath); err != nil {
			return err
		}
	}
	switch {
	case r.formatName != "":
		r.format = c.formats[slices.Index(formatNames(c.formats), r.formatName)]
	case r.terminalWidth() > 0 && slices.Contains(c.formats, formatTable):
		r.format = formatTable
	default:
		r.format, err = formatOf(r.outputPath, c.formats)
	}
	return err
}

// finish completes the output of a command that came to a result, be it a failed check or an undecided answer.
func (r *run) finish(ctx context.Context, outcome error) error {
	if status := exitStatus(outcome); status != statusDone && status != statusCheckFailed && status != statusUndecided {
		return outcome
	}
	for _, t := range r.tables {
		if err := t.Close(); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if errors.Is(outcome, deadline.ErrExceeded) && len(r.tables) == 0 { // no result must not replace a file
		return outcome
	}
	return cmp.Or(r.outputs.commit(), outcome)
}

// load reads FILE... as one ontology.
func (r *run) load(ctx context.Context) (*ontokern.Ontology, error) {
	return r.loadWith(ctx, r.files, r.options)
}

// loadFiles reads some files as one ontology, under the shared flags but without the endpoint.
func (r *run) loadFiles(ctx context.Context, paths ...string) (*ontokern.Ontology, error) {
	options := r.options
	options.Store = ontokern.Store{}
	return r.loadWith(ctx, paths, options)
}

func (r *run) loadWith(ctx context.Context, paths []string, options ontokern.LoadOptions) (*ontokern.Ontology, error) {
	o, err := ontokern.Load(ctx, paths, options)
	if err != nil {
		return nil, err
	}
	return o, r.reads(o.Files()...)
}

// reads records files that the run reads, and fails if it also writes one of them.
// FILE..., their imports and the flags of inputVar are recorded already.
func (r *run) reads(paths ...string) error { return r.outputs.protect(paths) }

// create opens a further output. It takes the place of the file at path once the command has come to a result.
// Without a path, what is written is dropped.
func (r *run) create(path string) (io.Writer, error) {
	if path == "" {
		return io.Discard, nil
	}
	return r.outputs.create(path)
}

// table starts the rows of the output. The frame closes it, and reports an error that Row has met.
func (r *run) table(columns ...string) *table.Writer {
	options := table.Options{Format: r.format.layout, Width: r.terminalWidth()}
	if options.Width > 0 && r.formatName == "" {
		options.MaxRows, options.Rest = terminalRows, "For the rest, add --format table or -o FILE.tsv."
	}
	return r.track(table.NewWriter(r.out, options, columns...))
}

// tableFile starts rows in a further output, in the format of its extension or else as TSV.
func (r *run) tableFile(path string, columns ...string) (*table.Writer, error) {
	f, err := formatOf(path, tableFormats)
	if err != nil {
		f = formatTSV
	}
	out, err := r.create(path)
	if err != nil {
		return nil, err
	}
	return r.track(table.NewWriter(out, table.Options{Format: f.layout}, columns...)), nil
}

func (r *run) track(t *table.Writer) *table.Writer {
	r.start.begin()
	r.tables = append(r.tables, t)
	return t
}

// json writes a report as the whole output.
func (r *run) json(report any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(report); err != nil {
		return err
	}
	_, err := io.WriteString(r.out, table.WithoutControls(text.String())) // the encoder lets those above 0x7e through
	return err
}

// noticef tells the user something on standard error, below the rows if their table was closed first.
func (r *run) noticef(format string, args ...any) { r.console.noticef(format, args...) }

// terminalWidth returns 0 unless the output goes to a terminal.
func (r *run) terminalWidth() int {
	if r.outputPath != "" {
		return 0
	}
	return terminalWidth(os.Stdout)
}

// entityCell shows an entity to programs by its IRI, and to people by its label.
func entityCell(e ontokern.Entity) table.Cell {
	return table.Entity(owl.IRI(e.IRI).AsWritten(), e.Label)
}
