package spark

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/gob"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/ontokern/ontokern/internal/source"
)

// WorkerPrefix starts a worker's error message, by which the driver finds it in Spark's.
const WorkerPrefix = "ontokern-spark worker: "

// A Step is what the tasks of one query do with their rows.
type Step string

const (
	parseStep  Step = "parse"
	routeStep  Step = "route"
	gatherStep Step = "gather"
	answerStep Step = "answer"
	scoreStep  Step = "score"
)

// A kind says what a row holds. A row is a kind, a number called its key, and a text.
type kind string

const (
	jobKind kind = "job" // a piece of the job, with the key −1

	// The text of these is a block, and the key is the bucket that it is for. Negative buckets are parts of the sample.
	parsedKind  kind = "parsed" // any statements, under any key
	routedKind  kind = "routed" // statements about the bucket's individuals
	ownKind     kind = "own"    // those of them that the limit keeps
	requestKind kind = "request"
	replyKind   kind = "reply"

	// These are for the driver.
	schemaKind   kind = "schema"   // a line of N-Triples
	termKind     kind = "term"     // a term of the schema
	importKind   kind = "import"   // an imported IRI
	endKind      kind = "end"      // an individual at the end of a statement, with a hash of the statement
	countKind    kind = "count"    // a number of statements
	linesKind    kind = "lines"    // a split, with its number of lines
	faultKind    kind = "fault"    // a split and a message, with the line in that split
	proposalKind kind = "proposal" // the cells of a result
)

// cellSeparator stands between the parts of a row's text, where a tab would end it.
const cellSeparator = "\x1f"

// A job is what every task of a step must know.
type job struct {
	Bounds bounds
	// For gather.
	Terms []string
	Share float64 // of the individuals, in the largest sample
	// For score.
	Suspects      bool
	MinConfidence float64
	Top           int
	Schema        string // N-Triples
	Model         []byte
}

// pieces returns the job in numbered pieces, which sort in order.
func (j *job) pieces() (pieces []string, err error) {
	const piece = 1 << 18 // bytes; Spark keeps a whole row in memory
	var data bytes.Buffer
	err = gob.NewEncoder(&data).Encode(j)
	for part := range slices.Chunk([]byte(compress(data.Bytes())), piece) {
		pieces = append(pieces, fmt.Sprintf("%06d %s", len(pieces), part))
	}
	return pieces, err
}

func (j *job) read(pieces []string) error {
	var text strings.Builder
	for _, piece := range pieces {
		_, part, _ := strings.Cut(piece, " ")
		text.WriteString(part)
	}
	if data, err := expand(text.String()); err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(j) != nil {
		return errDamaged
	}
	return nil
}

var codec = sync.OnceValues(func() (*zstd.Encoder, *zstd.Decoder) { // the options are valid
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	return encoder, decoder
})

// compress returns data as the text of a row.
func compress(data []byte) string {
	encoder, _ := codec()
	return base64.StdEncoding.EncodeToString(encoder.EncodeAll(data, nil))
}

func expand(text string) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, err
	}
	_, decoder := codec()
	return decoder.DecodeAll(data, nil)
}

// A task is one run of a step.
type task struct {
	job
	in  *bufio.Scanner
	out *bufio.Writer
}

func newTask(in io.Reader, out io.Writer) *task {
	t := &task{in: bufio.NewScanner(in), out: bufio.NewWriter(out)}
	t.in.Buffer(make([]byte, 1<<20), 2*source.MaxToken)
	return t
}

// Work runs a step on the rows that Spark pipes through it.
func Work(ctx context.Context, step Step, in io.Reader, out io.Writer) (err error) {
	t := newTask(in, out)
	switch step {
	case parseStep:
		err = t.parse(ctx)
	case routeStep:
		err = t.eachRow(t.route)
	case gatherStep:
		err = t.eachBucket(t.gather)
	case answerStep:
		err = t.eachBucket(t.answer)
	case scoreStep:
		err = t.eachBucket(func(b *bucket) error { return t.score(ctx, b) })
	default:
		err = fmt.Errorf("there is no step %q; check that every worker has the same version of the program", step)
	}
	return cmp.Or(err, t.in.Err(), t.out.Flush())
}

func (t *task) emit(k kind, key int, text string) { fmt.Fprintf(t.out, "%s\t%d\t%s\n", k, key, text) }

type row struct {
	kind kind
	key  int
	text string
}

// eachRow reads the job, which comes first, and visits the other rows.
func (t *task) eachRow(visit func(row) error) error {
	var pieces []string
	for started := false; t.in.Scan(); {
		name, rest, _ := strings.Cut(t.in.Text(), "\t")
		number, text, _ := strings.Cut(rest, "\t")
		key, err := strconv.Atoi(number)
		if err != nil {
			return errDamaged
		} else if kind(name) == jobKind {
			pieces = append(pieces, text)
			continue
		}
		if !started {
			if err := t.read(pieces); err != nil {
				return err
			}
			started, pieces = true, nil
		}
		if err := visit(row{kind(name), key, text}); err != nil {
			return err
		}
	}
	return nil
}

// A bucket is the content of the rows that have one key.
type bucket struct {
	*graph
	number   int
	requests graph
}

// uncut is how many statements a bucket collects before it cuts its hubs short again. Each block has them cut, but
// there may be any number of blocks.
const uncut = 5 * bucketStatements

// eachBucket is [task.eachRow] for rows that are sorted by key.
func (t *task) eachBucket(visit func(*bucket) error) error {
	var b *bucket
	var kept int
	err := t.eachRow(func(r row) error {
		if b != nil && r.key != b.number {
			if r.key < b.number {
				return errDamaged
			} else if err := visit(b); err != nil {
				return err
			}
			b = nil
		}
		if b == nil {
			b, kept = &bucket{graph: &graph{}, number: r.key}, 0
		}
		if r.kind == requestKind {
			return b.requests.unpack(r.text)
		}
		if r.kind == routedKind && len(b.statements) > 2*kept+uncut {
			b.graph = b.only(t.index(b.graph, b.number).kept()[b.number])
			kept = len(b.statements)
		}
		return b.unpack(r.text)
	})
	if err != nil || b == nil {
		return err
	}
	return visit(b)
}
