package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A command describes one subcommand. The frame adds the shared flags, opens the output and sets the exit status.
type command struct {
	use, short, long, example string

	learns   bool // takes --ignore
	proposes bool // takes --only
	endless  bool // runs until it is stopped, so --timeout limits only its proofs
	minFiles int  // if more than one FILE is needed

	// formats are those of the output, with the default for a pipe first. The default is tableFormats.
	// On a terminal the default is formatTable, if it is among them.
	formats []*format
	// ownsOutput marks a command whose -o is not what it prints, such as a model.
	// It declares the flag itself and calls run.create.
	ownsOutput bool

	flags func(f flagSet)
	run   func(ctx context.Context, r *run) error
}

// A flagSet declares a command's own flags.
type flagSet struct {
	*pflag.FlagSet
	command *cobra.Command
	run     *run
}

// inputVar declares a flag that names a file to read, which no output may then replace.
func (f flagSet) inputVar(path *string, name, usage string) {
	f.StringVar(path, name, "", usage)
	f.run.inputFlags = append(f.run.inputFlags, path)
}

// choiceVar declares a flag that takes one of some words. The value at the time of the call is the default.
func choiceVar[T ~string](f flagSet, value *T, name, usage string, choices ...T) {
	c := choice[T]{value, choices}
	f.Var(c, name, usage+": "+joinOr(c.words()))
	_ = f.command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words(), cobra.ShellCompDirectiveNoFileComp))
}

// require makes flags mandatory.
func (f flagSet) require(names ...string) {
	for _, name := range names {
		_ = f.command.MarkFlagRequired(name)
	}
}

func (c *command) bind(r *run, arguments []string) *cobra.Command {
	if c.formats == nil {
		c.formats = tableFormats
	}
	bound := &cobra.Command{Use: c.use, Short: c.short, Long: c.long, Example: c.example}
	bound.Args = func(_ *cobra.Command, files []string) error {
		if r.options.Store.URL != "" {
			files = append(slices.Clip(files), "")
		}
		switch {
		case len(files) == 0:
			return usageError(bound, errors.New("name an ontology file, or - for standard input"))
		case len(files) < c.minFiles:
			return usageError(bound, fmt.Errorf("name at least %d ontology files", c.minFiles))
		}
		return nil
	}
	bound.RunE = func(_ *cobra.Command, files []string) error {
		r.files, r.flags = files, bound.Flags()
		if err := r.begin(c); err != nil {
			return err
		} else if err := r.openStore(bound.Context()); err != nil {
			return err
		}
		return r.finish(bound.Context(), c.runInTime(bound.Context(), r))
	}
	// Declaring the flags of all commands would take a twentieth of a short run.
	if slices.Contains(arguments, bound.Name()) {
		c.declare(flagSet{bound.Flags(), bound, r})
	}
	return bound
}

func (c *command) declare(f flagSet) {
	f.SortFlags = false
	if c.flags != nil {
		c.flags(f)
	}
	c.sharedFlags(f)
	f.VisitAll(func(flag *pflag.Flag) {
		if _, addsUp := flag.Value.(pflag.SliceValue); !addsUp {
			flag.Value = &single{Value: flag.Value}
		}
	})
}

func (c *command) sharedFlags(f flagSet) {
	r, options := f.run, &f.run.options
	if !c.ownsOutput {
		f.StringVarP(&r.outputPath, "output", "o", "", "write to `FILE`, in the format of its extension")
	}
	choiceVar(f, &r.formatName, "format", "output `FORMAT`", formatNames(c.formats)...)
	f.Lookup("format").Hidden = len(c.formats) == 1
	if c.proposes {
		f.StringArrayVar(&options.Only, "only", nil, "propose changes only to terms that start with `PREFIX` (repeatable)")
	}
	if c.learns {
		f.StringArrayVar(&options.Ignore, "ignore", nil, "remove the assertions of this property or class `NAME` first (repeatable)")
	}
	f.Uint64Var(&options.Seed, "seed", 0, "seed `N` of the random choices")
	f.Var((*timeLimit)(&options.Timeout), "timeout", "stop after `TIME`, such as 30s or 5m, with the results so far")
	f.BoolVar(&options.Strict, "strict", false, "refuse contradictory data and unusable axioms instead of setting them aside")

	r.storeFlags(f)
	f.inputVar(&options.Catalog, "catalog", "resolve imports through this XML catalog `FILE`")
	f.BoolVar(&options.SkipMissingImports, "skip-missing-imports", false, "go on without imports that are not found")
	f.BoolVar(&options.FetchImports, "fetch-imports", false, "download imports that are not found")
	f.BoolVar(&options.SkipBadLines, "skip-bad-lines", false, "skip and name malformed lines of N-Triples and N-Quads")
	f.StringArrayVar(&options.TypeProperties, "type-property", nil, "read this property `IRI` as rdf:type (repeatable)")
	f.StringArrayVar(&options.SubclassProperties, "subclass-property", nil, "read this property `IRI` as rdfs:subClassOf (repeatable)")
	f.BoolVar(&r.console.quiet, "quiet", false, "show no notices and no progress")
}

func usageError(c *cobra.Command, err error) error {
	return fmt.Errorf("%w\nSee '%s --help'", err, c.CommandPath())
}
