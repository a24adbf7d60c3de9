package spark

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/table"
)

// WorkerPrefix starts a worker's error message, by which the driver finds it in Spark's.
const WorkerPrefix = "ontokern-spark worker: "

// scope fills the last column: what a row was checked against, and what its reason counts.
const scope = "neighbourhood"

// A job is what every scoring task needs.
type job struct {
	schema string // N-Triples
	model  []byte
}

// lines returns the job in numbered pieces, which sort in order.
func (j job) lines() (lines []string) {
	const piece = 1 << 18 // bytes; Spark keeps a whole row in memory
	for part := range slices.Chunk(slices.Concat([]byte(j.schema), []byte{0}, j.model), piece) {
		lines = append(lines, fmt.Sprintf("%06d %s", len(lines), base64.StdEncoding.EncodeToString(part)))
	}
	return lines
}

func readJob(lines []string) (job, error) {
	var all []byte
	for i, line := range lines {
		text, ok := strings.CutPrefix(line, fmt.Sprintf("%06d ", i))
		part, err := base64.StdEncoding.DecodeString(text)
		if !ok || err != nil {
			return job{}, errors.New("the model arrived damaged")
		}
		all = append(all, part...)
	}
	schema, model, ok := bytes.Cut(all, []byte{0})
	if !ok {
		return job{}, errors.New("the model did not arrive")
	}
	return job{string(schema), model}, nil
}

// hash is Spark's crc32 of an individual's term.
func hash(individual owl.IRI) uint32 { return crc32.ChecksumIEEE([]byte("<" + individual + ">")) }

// input reads the schema and some statements as one ontology.
func input(ctx context.Context, schema string, statements []string, settings proposal.Settings) (*proposal.Input, error) {
	o, err := load.Reader(ctx, "graph.nt", strings.NewReader(schema+strings.Join(statements, "\n")+"\n"), load.Options{})
	if err != nil {
		return nil, err
	}
	var r parallel.Cached[*reason.Reasoner]
	return proposal.NewInput(o, settings, func(ctx context.Context) (*reason.Reasoner, error) {
		return r.Get(func() (*reason.Reasoner, error) { return reason.New(ctx, o, settings.Reasoning) })
	}), nil
}

func columns(p *proposal.Proposer) []string {
	if p.Removes {
		return []string{"individual", "class", "confidence", "instead", "reason", "scope"}
	}
	return []string{"individual", "class", "confidence", "reason", "scope"}
}

// Score is the worker that reads rows of a bucket and a line: first the job's lines as bucket −1, then the statements
// of each bucket. It writes the proposals about each bucket's own individuals.
func Score(ctx context.Context, in io.Reader, out io.Writer, options Scoring) error {
	rows, w := lines(in), bufio.NewWriter(out)
	var j job
	bucket, batch := -1, []string(nil)
	flush := func() (err error) {
		if bucket < 0 {
			j, err = readJob(batch)
			return err
		}
		return j.score(ctx, w, bucket, batch, options)
	}
	for rows.Scan() {
		number, line, _ := strings.Cut(rows.Text(), "\t")
		next, err := strconv.Atoi(number)
		if err != nil || next < bucket {
			return errors.New("the rows from Spark are not in the order of their buckets")
		}
		if next != bucket {
			if err := flush(); err != nil {
				return err
			}
			bucket, batch = next, batch[:0]
		}
		batch = append(batch, line)
	}
	if rows.Err() != nil || bucket < 0 {
		return rows.Err()
	}
	return errors.Join(flush(), w.Flush())
}

func (j job) score(ctx context.Context, w io.Writer, bucket int, statements []string, options Scoring) error {
	in, err := input(ctx, j.schema, statements, proposal.Settings{})
	p := options.Proposer
	if err != nil || in.Applies(p) != nil {
		return err
	}
	if err := in.OpenModel(ctx, p, bytes.NewReader(j.model)); err != nil {
		return err
	}
	found, err := in.Propose(ctx, p, proposal.Request{
		MinConfidence: options.MinConfidence, Top: options.Top,
		Subject: func(u owl.IRI) bool {
			return int(hash(u)%uint32(options.Buckets)) == bucket
		},
	})
	for _, row := range found {
		cells := []string{row.Subject.IRI, row.Object.IRI, string(table.AppendNumber(nil, row.Confidence))}
		if p.Removes {
			cells = append(cells, cmp.Or(row.Instead, &display.Entity{}).IRI)
		}
		fmt.Fprintln(w, strings.Join(append(cells, table.Inert(strings.Join(strings.Fields(row.Reason), " ")), scope), "\t"))
	}
	return err
}
