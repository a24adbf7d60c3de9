// Package spark proposes missing and wrong types for a graph that is too large for one computer.
//
// Spark reads, shuffles, schedules and retries; its tasks pipe rows through [Work]. Each individual falls into a bucket
// by its IRI. A bucket is scored as an ontology of its own, made of the schema and its individuals' neighbourhoods, so
// the result depends on the buckets but not on how Spark spreads them over tasks. The driver, [Run], asks for these steps:
//
//	parse   lines become blocks of statements; the driver gets the schema, and chooses the buckets
//	route   each statement goes to the buckets of its ends
//	gather  a bucket cuts its hubs short, and requests the neighbours that lie in other buckets
//	answer  a bucket sends summaries of those, and requests the types of their neighbours; a second round sends these
//	score   with a model that the driver has trained on the neighbourhoods of a sample
package spark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
)

const (
	// DefaultSample is the most statements to train on. It trades the driver's memory for accuracy.
	DefaultSample = 2_000_000
	// leastSpread is how many times an individual's share of the graph its neighbourhood is taken to be, at the least.
	// Less fills the sample of a sparse graph, and sends more that is not used.
	leastSpread = 3
	// bucketStatements is how many statements make a bucket. It trades a task's memory for shuffled bytes.
	bucketStatements = 100_000
	// maxSchema bounds the statements that every bucket repeats.
	maxSchema = 500_000
	// maxJob is what Spark Connect takes in one message by default, less a margin.
	maxJob = 120 << 20
)

// Options describe a run. Paths are as the cluster sees them; those that end in .parquet are Parquet.
type Options struct {
	Remote string
	Inputs []string
	Output string
	// Suspects asks for wrong types in place of missing ones.
	Suspects      bool
	MinConfidence float64
	Top           int
	// Buckets is the most groups of individuals; 0 chooses it by the size of the graph.
	Buckets int
	// Sample is the most statements to train on.
	Sample int
	// Partitions is the number of tasks in a step; 0 takes the cluster's setting.
	Partitions int
	// Command is the words that run [Work] on a worker. They are followed by the step, and a word that it must ignore.
	Command []string
	Notice  func(message string)
}

type driver struct {
	*session
	Options
	cached []string
}

// wildcard matches what has a meaning in a path that Spark reads.
var wildcard = lazy.Regexp(`[\\{}\[\]*?]`)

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
	j := &job{Suspects: d.Suspects, MinConfidence: d.MinConfidence, Top: d.Top}
	if statements > d.Sample {
		j.Share = float64(d.Sample) / float64(statements) / leastSpread
	}
	if j.Bounds, err = d.bounds(ctx, statements); err != nil {
		return err
	}
	if j.Terms, err = d.schema(ctx, termKind, "parsed"); err != nil {
		return err
	}
	d.Buckets = len(j.Bounds) + 1
	d.Notice(fmt.Sprintf("gathering neighbourhoods; statements: %d, buckets: %d", statements, d.Buckets))
	if err := d.send(ctx, "plan", j); err != nil {
		return err
	}
	for _, table := range d.neighbourhoodTables() {
		if err := d.cache(ctx, table[0], table[1], mostlyBlocks); err != nil {
			return err
		}
	}
	if err := d.train(ctx, j); err != nil {
		return err
	}
	j.Terms = nil
	if err := d.send(ctx, "model", j); err != nil {
		return err
	}
	d.Notice("scoring")
	if err := d.cache(ctx, "proposals", d.proposalsQuery(), mostlyLines); err != nil {
		return err
	}
	return d.write(ctx, columns(j.proposer()))
}

// adaptive is the setting by which Spark plans again after each shuffle. That takes long, and our steps gain nothing by it.
const adaptive = "spark.sql.adaptive.enabled"

func (d *driver) configure(ctx context.Context) error {
	const partitions = "spark.sql.shuffle.partitions"
	settings := [][2]string{
		{"spark.sql.variable.substitute", "false"}, {"spark.sql.parser.escapedStringLiterals", "false"}, {"spark.sql.files.ignoreCorruptFiles", "false"},
		{"spark.sql.maxPlanStringLength", "65536"}, // Spark prints a cached table's plan again wherever it is used
		{adaptive, "false"},
	}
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
	if output, err := d.Read().Format("binaryFile").Load(wildcard().ReplaceAllString(d.Output, `\$0`)); err == nil {
		if _, err := output.Schema(ctx); err == nil {
			return fmt.Errorf("%s exists already; name a new folder", d.Output)
		}
	}
	return nil
}

// Spark holds a hundred batches of a cached table in memory while it writes or reads them. These are their rows.
const (
	mostlyBlocks = 1
	mostlyLines  = 100
)

// cache keeps the rows of a step on the workers' disks, for [rowsOf].
func (d *driver) cache(ctx context.Context, view, query string, batch int) error {
	if err := d.Config().Set(ctx, "spark.sql.inMemoryColumnarStorage.batchSize", strconv.Itoa(batch)); err != nil {
		return err
	}
	// Of strings, each batch would also keep the least and the greatest.
	frame, err := d.Sql(ctx, "SELECT kind, key, binary(text) AS text FROM ("+query+")")
	if err != nil {
		return err
	}
	// Unlike a view that SQL makes, this one is not analysed again wherever it is used.
	if err := frame.CreateTempView(ctx, view, true, false); err != nil {
		return err
	}
	d.cached = append(d.cached, view)
	return d.exec(ctx, "CACHE TABLE "+view+" OPTIONS ('storageLevel' 'DISK_ONLY')")
}

// send makes a view of a job.
func (d *driver) send(ctx context.Context, view string, j *job) error {
	pieces, err := j.pieces()
	if err != nil {
		return err
	} else if size := len(pieces) * len(pieces[0]); size > maxJob {
		return fmt.Errorf("the model and the schema take %d MiB, and at most %d can be sent; train on a smaller sample", size>>20, maxJob>>20)
	}
	return d.upload(ctx, view, pieces)
}

// bounds chooses buckets that have about the same number of ends.
func (d *driver) bounds(ctx context.Context, statements int) (bounds, error) {
	const perBucket = 400 // sampled statements; more make the buckets more even
	buckets := cmp.Or(d.Buckets, 1+statements/bucketStatements)
	if buckets == 1 {
		return nil, nil
	}
	firsts, err := d.texts(ctx, boundsQuery(min(buckets, statements+1), min(1, float64(buckets)*perBucket*endRate/float64(statements))))
	return slice.Set(firsts), err
}

// schema returns the distinct texts of one kind in some tables, ascending.
func (d *driver) schema(ctx context.Context, k kind, tables ...string) ([]string, error) {
	texts, err := d.texts(ctx, fmt.Sprintf("SELECT DISTINCT text FROM (%s) LIMIT %d", rowsOf([]kind{k}, tables...), maxSchema+1))
	if len(texts) > maxSchema {
		return nil, fmt.Errorf("the schema has more than the limit of %d statements or terms", maxSchema)
	}
	slices.Sort(texts)
	return texts, err
}

// train adds the schema and the model to a job.
func (d *driver) train(ctx context.Context, j *job) error {
	schema, err := d.schema(ctx, schemaKind, "parsed", "gathered")
	if err != nil {
		return err
	}
	j.Schema = strings.Join(schema, "\n") + "\n"
	sample, share, err := d.sample(ctx, j)
	if err != nil {
		return err
	}
	d.Notice(fmt.Sprintf("training on %d statements, with %.3g%% of the individuals as examples", len(sample.statements), 100*share))
	// The others in the sample lack most of their statements.
	return j.train(ctx, sample, proposal.Settings{Notice: d.Notice, Example: func(u owl.IRI) bool { return draw(spell(u)) < share }})
}

// sample returns the neighbourhoods of as large a share of the individuals as fits.
func (d *driver) sample(ctx context.Context, j *job) (g *graph, share float64, err error) {
	g = &graph{}
	add := func(blocks []string) (err error) {
		for _, block := range blocks {
			err = cmp.Or(err, g.unpack(block))
		}
		g.sort()
		return err
	}
	if j.Share == 0 {
		blocks, err := d.texts(ctx, "SELECT text FROM ("+rowsOf([]kind{parsedKind}, "parsed")+")")
		return g, 1, cmp.Or(err, add(blocks))
	}
	const atOnce = 4 // parts; trades queries for blocks that are fetched and not used
	var rows []string
	for part := range sampleParts {
		if part%atOnce == 0 {
			if rows, err = d.texts(ctx, sampleQuery(-part-atOnce, -1-part)); err != nil {
				return nil, 0, err
			}
		}
		var blocks []string
		for _, row := range rows {
			if key, block, _ := strings.Cut(row, " "); key == strconv.Itoa(-1-part) {
				blocks = append(blocks, block)
			}
		}
		before := slices.Clone(g.statements)
		if err := add(blocks); err != nil {
			return nil, 0, err
		} else if len(g.statements) > d.Sample {
			g.statements = before
			break
		}
		share = j.shareUpTo(part)
	}
	if len(g.statements) == 0 {
		return nil, 0, fmt.Errorf("a sample of %d statements is too small for the neighbourhoods of this graph", d.Sample)
	}
	return g, share, nil
}

// write sorts the rows, most confident first. As TSV, the parts in the order of their names make one table.
func (d *driver) write(ctx context.Context, names []string) error {
	format, query := "text", tsvQuery(names)
	if isParquet(d.Output) {
		format, query = "parquet", parquetQuery(names)
	}
	if err := d.Config().Set(ctx, adaptive, "true"); err != nil { // so that a small result is one file
		return err
	}
	frame, err := d.Sql(ctx, query)
	if err != nil {
		return err
	}
	return frame.Writer().Format(format).Mode("errorifexists").Save(ctx, d.Output)
}
