// Package spark proposes missing and wrong types for a graph that is too large for one computer.
//
// Spark reads, shuffles, schedules and retries; its tasks pipe rows through [Parse] and [Score]. The driver, [Run],
// collects the schema and the neighbourhoods of a sample of individuals, and trains on them. Each individual then falls
// into a bucket by a hash of its IRI. A bucket is scored as an ontology of its own, made of the schema and its
// individuals' neighbourhoods, so the result depends on the buckets but not on how Spark spreads them over tasks.
package spark

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

const (
	// DefaultSample is the most statements to train on. It trades the driver's memory for accuracy.
	DefaultSample = 2_000_000
	// bucketStatements is how many statements make a bucket. It trades a task's memory for shuffled bytes.
	bucketStatements = 100_000
	// maxSchema bounds the statements that every bucket repeats.
	maxSchema = 500_000
	// maxJob is what Spark Connect takes in one message by default, less a margin.
	maxJob = 120 << 20
)

// Scoring is what [Score] must know.
type Scoring struct {
	Proposer      *proposal.Proposer
	MinConfidence float64
	Top           int
	// Buckets is the number of groups of individuals. For [Run], 0 chooses it by the size of the graph.
	Buckets int
}

// Options describe a run. Paths are as the cluster sees them; those that end in .parquet are Parquet.
type Options struct {
	Scoring
	Remote string
	Inputs []string
	Output string
	// Sample is the most statements to train on.
	Sample int
	// Partitions is the number of tasks in a step; 0 takes the cluster's setting.
	Partitions int
	// ParseCommand and ScoreCommand are the words that run [Parse] and [Score] on a worker. The first gets one more,
	// which it must ignore.
	ParseCommand []string
	ScoreCommand func(Scoring) []string
	Notice       func(message string)
}

type driver struct {
	*session
	Options
	cached []string
}

// wildcard matches what has a meaning in a path that Spark reads.
var wildcard = regexp.MustCompile(`[\\{}\[\]*?]`)

func isParquet(path string) bool { return strings.HasSuffix(strings.TrimRight(path, "/"), ".parquet") }

// Run reads the inputs, and writes the proposals to a new folder.
func Run(ctx context.Context, options Options) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s, err := connect(ctx, options.Remote, cancel)
	if err != nil {
		return plain(err)
	}
	d := &driver{session: s, Options: options}
	if err = d.run(ctx); err != nil {
		err = cmp.Or(context.Cause(ctx), plain(err))
	}
	// The server keeps cached tables beyond the session.
	cleaning, stop := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer stop()
	for i := len(d.cached) - 1; i >= 0 && !errors.Is(err, ErrConnection); i-- {
		_ = d.exec(cleaning, "UNCACHE TABLE IF EXISTS "+d.cached[i]) // the result stands either way
	}
	_ = s.conn.Close()
	return err
}

func (d *driver) run(ctx context.Context) error {
	if err := d.configure(ctx); err != nil {
		return err
	}
	statements, err := d.read(ctx)
	if err != nil {
		return err
	}
	if d.Buckets == 0 {
		d.Buckets = 1 + statements/bucketStatements
	}
	j, err := d.train(ctx, statements)
	if err != nil {
		return err
	}
	lines := j.lines()
	if size := len(lines) * len(lines[0]); size > maxJob {
		return fmt.Errorf("the model and the schema take %d MiB, and at most %d can be sent; train on a smaller sample", size>>20, maxJob>>20)
	}
	if err := d.upload(ctx, "job", lines); err != nil {
		return err
	}
	d.Notice(fmt.Sprintf("scoring; buckets: %d", d.Buckets))
	names := columns(d.Proposer)
	if err := d.cache(ctx, "proposals", proposalsQuery(d.Buckets, d.Partitions, command(d.ScoreCommand(d.Scoring)...), strings.Join(names, ", "))); err != nil {
		return err
	}
	return d.write(ctx, names)
}

func (d *driver) configure(ctx context.Context) error {
	const partitions = "spark.sql.shuffle.partitions"
	settings := [][2]string{{"spark.sql.variable.substitute", "false"}, {"spark.sql.parser.escapedStringLiterals", "false"}, {"spark.sql.files.ignoreCorruptFiles", "false"}}
	if d.Partitions > 0 {
		settings = append(settings, [2]string{partitions, strconv.Itoa(d.Partitions)})
	}
	for _, setting := range settings {
		if err := d.Config().Set(ctx, setting[0], setting[1]); err != nil {
			return err
		}
	}
	text, err := d.Config().Get(ctx, partitions)
	if err != nil {
		return err
	}
	if d.Partitions, err = strconv.Atoi(text); err != nil {
		return err
	}
	// Spark would refuse this too, but only after all the work.
	if output, err := d.Read().Format("binaryFile").Load(wildcard.ReplaceAllString(d.Output, `\$0`)); err == nil {
		if _, err := output.Schema(ctx); err == nil {
			return fmt.Errorf("%s exists already; name a new folder", d.Output)
		}
	}
	return nil
}

func (d *driver) cache(ctx context.Context, view, query string) error {
	d.cached = append(d.cached, view)
	return d.exec(ctx, "CACHE TABLE "+view+" OPTIONS ('storageLevel' 'DISK_ONLY') AS "+query)
}

// read makes the view "statements", and counts them.
func (d *driver) read(ctx context.Context) (int, error) {
	var parts []string
	for i, path := range d.Inputs {
		view, format, lines := fmt.Sprintf("input%d", i), "text", textLines
		if isParquet(path) {
			format, lines = "parquet", parquetLines
		}
		frame, err := d.Read().Format(format).Load(path)
		if err != nil {
			return 0, err
		}
		if frame, err = frame.SelectExpr(ctx, "*", "_metadata"); err != nil {
			return 0, err
		}
		if err := frame.CreateTempView(ctx, view, true, false); err != nil {
			return 0, err
		}
		parts = append(parts, lines(view))
	}
	// Spark shares cached tables between equal queries. The random word keeps out what an earlier run read.
	worker := command(append(slices.Clone(d.ParseCommand), rand.Text())...)
	if err := d.cache(ctx, "statements", statementsQuery(strings.Join(parts, " UNION ALL "), worker)); err != nil {
		return 0, err
	}
	unusable, err := d.texts(ctx, `SELECT concat(role, min(if(role = '!', concat(s, ': ', o, ', in the line ', p), o))) FROM statements WHERE role IN ('!', 'i') GROUP BY role`)
	if err != nil {
		return 0, err
	}
	for _, text := range unusable {
		if fault, bad := strings.CutPrefix(text, string(faultRole)); bad {
			return 0, errors.New(fault)
		}
		d.Notice("imports, such as " + text[1:] + ", are not followed; give them as inputs")
	}
	return d.count(ctx, "statements")
}

func (d *driver) train(ctx context.Context, statements int) (job, error) {
	schema, err := d.texts(ctx, fmt.Sprintf("%s LIMIT %d", schemaQuery, maxSchema+1))
	if err != nil {
		return job{}, err
	} else if len(schema) > maxSchema {
		return job{}, fmt.Errorf("the schema has more than the limit of %d statements", maxSchema)
	}
	if err := d.cache(ctx, "ends", endsQuery); err != nil {
		return job{}, err
	}
	sample, below, err := d.sample(ctx, statements)
	if err != nil {
		return job{}, err
	}
	d.Notice(fmt.Sprintf("training on %d of %d statements, with %.3g%% of the individuals as examples", len(sample), statements, 100*float64(below)/hashes))
	slices.Sort(schema)
	slices.Sort(sample)
	j := job{schema: strings.Join(schema, "\n") + "\n"}
	// The others in the sample lack most of their statements.
	in, err := input(ctx, j.schema, sample, proposal.Settings{Notice: d.Notice, Example: func(u owl.IRI) bool { return int64(hash(u)) < below }})
	if err != nil {
		return job{}, err
	}
	var model bytes.Buffer
	err = in.SaveModel(ctx, d.Proposer, &model)
	j.model = model.Bytes()
	return j, err
}

// hashes is the number of values of [hash].
const hashes = 1 << 32

// sample returns the neighbourhoods of the individuals whose hash is below a bound, which it lowers until they fit.
func (d *driver) sample(ctx context.Context, statements int) (sample []string, below int64, err error) {
	if statements <= d.Sample {
		sample, err = d.texts(ctx, "SELECT "+statementText+" FROM statements WHERE role IN ('t', 'l', 'v')")
		return sample, hashes, err
	}
	for share := float64(d.Sample) / float64(statements) / 2; ; {
		below = int64(share * hashes)
		query := neighbourhoodsQuery(fmt.Sprintf("if(crc32(node) < %d, 0, NULL)", below))
		size, err := d.count(ctx, "("+query+")")
		if err != nil {
			return nil, 0, err
		} else if size == 0 {
			return nil, 0, fmt.Errorf("a sample of %d statements is too small to hold a neighbourhood", d.Sample)
		} else if size <= d.Sample {
			sample, err = d.texts(ctx, "SELECT line FROM ("+query+")")
			return sample, below, err
		}
		// Neighbourhoods overlap, so their size falls more slowly than their number.
		share *= 0.7 * float64(d.Sample) / float64(size)
	}
}

// write sorts the rows, most confident first. As TSV, the parts in the order of their names make one table.
func (d *driver) write(ctx context.Context, names []string) error {
	const order = " ORDER BY certainty DESC, individual, class"
	list := strings.Join(names, ", ")
	format, query := "text", fmt.Sprintf(`SELECT line FROM (SELECT concat_ws('\t', %s) AS line, double(confidence) AS certainty, individual, class FROM proposals
		UNION ALL SELECT %s, 2, '', '')`, list, quote(strings.Join(names, "\t")))
	if isParquet(d.Output) {
		format, query = "parquet", "SELECT "+strings.Replace(list, "confidence", "certainty AS confidence", 1)+" FROM (SELECT *, double(confidence) AS certainty FROM proposals)"
	}
	frame, err := d.Sql(ctx, query+order)
	if err != nil {
		return err
	}
	return frame.Writer().Format(format).Mode("errorifexists").Save(ctx, d.Output)
}
