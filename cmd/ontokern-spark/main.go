// Command ontokern-spark lists missing and wrong types of a large graph, on a Spark cluster.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/types"
	"github.com/ontokern/ontokern/internal/spark"
)

// version is set by the linker in a release.
var version string

func main() {
	root := &cobra.Command{Use: "ontokern-spark", Short: "List missing and wrong types of a large graph, on a Spark cluster", SilenceErrors: true, SilenceUsage: true}
	if info, ok := debug.ReadBuildInfo(); ok {
		root.Version = cmp.Or(version, info.Main.Version)
	}
	root.CompletionOptions.DisableDefaultCmd = true
	worker := &cobra.Command{Use: "worker STEP", Hidden: true, Args: cobra.MinimumNArgs(1), RunE: func(c *cobra.Command, words []string) error {
		return spark.Work(c.Context(), spark.Step(words[0]), os.Stdin, os.Stdout)
	}}
	root.AddCommand(driverCommand("suggest", &types.Proposer), driverCommand("suspect", &types.Suspects), worker)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	ran, err := root.ExecuteContextC(ctx)
	if stop(); err == nil {
		return
	}
	prefix, hint := "ontokern-spark: ", ""
	switch {
	case ran == worker:
		prefix = spark.WorkerPrefix
	case errors.Is(err, spark.ErrNoWorker):
		hint = "\nInstall ontokern-spark on every worker, and give its path with --worker-program if it is not on their PATH."
	case errors.Is(err, spark.ErrConnection):
		hint = "\nCheck that the server runs, and that --remote or $SPARK_REMOTE names it."
	}
	fmt.Fprintf(os.Stderr, "%s%v%s\n", prefix, err, hint)
	os.Exit(2)
}

func driverCommand(name string, p *proposal.Proposer) *cobra.Command {
	o, program := spark.Options{Suspects: p.Removes}, ""
	c := &cobra.Command{Use: name + " PATH... -o FOLDER", Short: "List " + p.Help, Args: cobra.MinimumNArgs(1)}
	f := c.Flags()
	f.Float64Var(&o.MinConfidence, "min-confidence", 0.5, "leave out what is less likely than `P`")
	f.IntVar(&o.Buckets, "buckets", 0, "score the individuals in up to `N` groups; more need less memory (default: one for 100,000 statements)")
	if !o.Suspects {
		f.IntVar(&o.Top, "top", 0, "list at most `N` rows for each individual")
	}
	f.StringVarP(&o.Output, "output", "o", "", "write to this new `FOLDER`: Parquet if it ends in .parquet, or else TSV")
	f.StringVar(&o.Remote, "remote", "", "the Spark Connect server, as `sc://HOST:PORT` (default $SPARK_REMOTE)")
	f.StringVar(&program, "worker-program", "ontokern-spark", "the `PATH` of this program on the workers")
	f.IntVar(&o.Sample, "sample", spark.DefaultSample, "train on at most `N` statements")
	f.IntVar(&o.Partitions, "partitions", 0, "split each step into `N` tasks, which never changes the result (default: the cluster's setting)")
	c.RunE = func(c *cobra.Command, paths []string) (err error) {
		if o.Remote == "" {
			o.Remote = os.Getenv("SPARK_REMOTE")
		}
		switch {
		case o.Remote == "":
			return errors.New("name the Spark Connect server with --remote or $SPARK_REMOTE")
		case o.Output == "":
			return errors.New("name a new folder for the result with -o")
		case !(o.MinConfidence >= 0 && o.MinConfidence <= 1):
			return errors.New("--min-confidence must be from 0 to 1")
		case min(o.Top, o.Buckets, o.Partitions, o.Sample-1) < 0:
			return errors.New("--top, --buckets and --partitions cannot be negative, and --sample must be above 0")
		}
		// The server has a working folder of its own.
		paths = append(paths, o.Output)
		for i, path := range paths {
			if !strings.Contains(path, ":/") && !strings.HasPrefix(path, "/") {
				if paths[i], err = filepath.Abs(path); err != nil {
					return err
				}
			}
		}
		o.Inputs, o.Output = paths[:len(paths)-1], paths[len(paths)-1]
		o.Notice = func(message string) { fmt.Fprintln(os.Stderr, message) }
		o.Command = []string{program, "worker"}
		return spark.Run(c.Context(), o)
	}
	return c
}
