package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

var (
	formatWord2vec = &format{name: "word2vec", extensions: []string{".vec", ".w2v", ".txt"}}
	formatSVG      = &format{name: "svg", extensions: []string{".svg"}}
)

func embedCommand() *command {
	var s similarFlags
	var dimensions int
	return &command{
		use:   "embed FILE...",
		short: "Give terms, individuals or annotated entities coordinates",
		long: `Give terms, individuals or annotated entities coordinates whose dot products
come close to the values of "ontokern similar", or draw them on a map.`,
		example: `  ontokern embed examples/zoo.ttl -o zoo.svg
  ontokern embed go-basic.obo --annotations goa_human.gaf --labels families.tsv -o genes.vec`,
		learns:  true,
		formats: []*format{formatTSV, formatWord2vec, formatNPY, formatSVG, formatCSV, formatJSON, formatTable, formatMarkdown},
		flags: func(f flagSet) {
			f.IntVar(&dimensions, "dimensions", 128, "at most `N` coordinates for each item")
			s.declare(f)
		},
		run: func(ctx context.Context, r *run) error {
			similarity, err := s.prepare(ctx, r)
			if err != nil {
				return err
			}
			e, err := similarity.Embed(ctx, dimensions)
			if err != nil {
				return err
			}
			if err := writeRowNames(r, s.rowNames, "id", e.Items, itemCell); err != nil {
				return err
			}
			return cmp.Or(writeEmbedding(ctx, r, e), similarity.Undecided())
		},
	}
}

func writeEmbedding(ctx context.Context, r *run, e *ontokern.Embedding) error {
	switch r.format {
	case formatSVG:
		points, err := e.Map(ctx)
		if err != nil {
			return err
		}
		return writeMap(r.out, points)
	case formatWord2vec:
		return writeVectors(r.out, e, fmt.Appendln(nil, len(e.Items), e.Dimensions), func(b []byte, i int) []byte {
			b = append(b, strings.Join(strings.Fields(table.Printable(e.Items[i].ID)), "_")...)
			for _, x := range e.Vector(i) {
				b = table.AppendNumber(append(b, ' '), x)
			}
			return append(b, '\n')
		})
	case formatNPY:
		return writeVectors(r.out, e, table.AppendNPYHeader(nil, len(e.Items), e.Dimensions), func(b []byte, i int) []byte {
			return table.AppendNPYRow(b, e.Vector(i))
		})
	}
	columns, shown := []string{"id"}, e.Dimensions
	if r.terminalWidth() > 0 && r.formatName == "" && shown > 6 {
		shown = 6
		r.noticef("showing %d of %d dimensions; -o FILE writes them all", shown, e.Dimensions)
	}
	for d := range shown {
		columns = append(columns, fmt.Sprint("x", d+1))
	}
	t := r.table(columns...)
	for i, item := range e.Items {
		if err := t.Row(appendNumbers([]table.Cell{itemCell(item)}, e.Vector(i)[:shown])...); err != nil {
			return err
		}
	}
	return nil
}

func writeVectors(w io.Writer, e *ontokern.Embedding, header []byte, appendRow func(b []byte, i int) []byte) error {
	out := bufio.NewWriterSize(w, 1<<16)
	_, err := out.Write(header)
	for i := 0; i < len(e.Items) && err == nil; i++ {
		_, err = out.Write(appendRow(out.AvailableBuffer(), i))
	}
	return out.Flush() // which repeats an error
}
