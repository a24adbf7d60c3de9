package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

var formatLIBSVM = &format{name: "libsvm", extensions: []string{".libsvm", ".svm"}}

// kernelFlags choose a kernel.
type kernelFlags struct {
	ontokern.KernelOptions
	committee string
	weights   []float64
}

// kernelFlagOwners maps each flag that only one kernel takes to that kernel.
var kernelFlagOwners = []struct {
	name string
	kind ontokern.KernelKind
}{
	{"committee", ontokern.DLKernel}, {"p", ontokern.DLKernel}, {"lookup", ontokern.DLKernel}, {"identity", ontokern.DLKernel},
	{"depth", ontokern.ALCKernel}, {"lambda", ontokern.ALCKernel}, {"weights", ontokern.AssertionsKernel},
}

func (k *kernelFlags) declare(f flagSet) {
	k.Kind, k.Identity = ontokern.DLKernel, ontokern.NoIdentity
	choiceVar(f, &k.Kind, "kernel", "the `KERNEL`", ontokern.DLKernel, ontokern.ALCKernel, ontokern.AssertionsKernel)
	f.StringVar(&k.committee, "committee", "classes", "dl: the `FEATURES`: classes, auto, or a file with one class expression a line")
	f.Float64Var(&k.P, "p", 1, "dl: the power `P`")
	f.BoolVar(&k.Lookup, "lookup", false, "dl: evaluate features on what is stated, not on what is proved")
	choiceVar(f, &k.Identity, "identity", "dl: add a feature that is 1 for one individual, by this `TEST` of identity", ontokern.NoIdentity, ontokern.IdentityByName, ontokern.IdentityByProof)
	f.IntVar(&k.Depth, "depth", 2, "alc: cut concepts at `N` links")
	f.Float64Var(&k.Lambda, "lambda", 1, "alc: the weight `W` of each deeper level")
	f.Float64SliceVar(&k.weights, "weights", nil, "assertions: the `WEIGHTS` of classes, links and values (default 1,1,1)")
}

func (k *kernelFlags) options(r *run) (options ontokern.KernelOptions, err error) {
	options = k.KernelOptions
	for _, flag := range kernelFlagOwners {
		if given := r.flags.Lookup(flag.name); given.Value.String() != given.DefValue && flag.kind != k.Kind {
			return options, fmt.Errorf("--%s belongs to --kernel %s", flag.name, flag.kind)
		}
	}
	if err := r.positive("p", "depth", "lambda"); err != nil {
		return options, err
	}
	if w := k.weights; len(w) == 3 && max(w[0], w[1], w[2]) > 0 {
		options.ClassWeight, options.LinkWeight, options.ValueWeight = w[0], w[1], w[2]
	} else if w != nil {
		return options, errors.New("--weights takes three numbers, not all 0, such as 1,0.5,0")
	}
	if options.Grow = k.committee == "auto"; options.Grow || k.committee == "classes" {
		return options, nil
	}
	if err := r.reads(k.committee); err != nil {
		return options, err
	}
	options.Committee, err = ontokern.ReadCommittee(k.committee)
	return options, err
}

func kernelCommand() *command {
	var flags kernelFlags
	var rowNames string
	return &command{
		use:   "kernel FILE...",
		short: "Write the Gram matrix of the individuals",
		long: `Kernel writes a semantic kernel's value for each pair of named individuals.

Tables have each pair once. The formats npy and libsvm hold the whole matrix,
with the individuals in the byte order of their IRIs; --row-names lists them.`,
		example: `  ontokern kernel zoo.ttl --p 2
  ontokern kernel zoo.ttl --committee auto -o gram.npy --row-names rows.tsv`,
		learns:  true,
		formats: tableFormatsAnd(formatNPY, formatLIBSVM),
		flags: func(f flagSet) {
			flags.declare(f)
			f.StringVar(&rowNames, "row-names", "", "also write the individuals, in the order of the matrix, to `FILE`")
		},
		run: func(ctx context.Context, r *run) error {
			options, err := flags.options(r)
			if err != nil {
				return err
			}
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			gram, outcome := o.Kernel(ctx, options)
			if gram == nil {
				return outcome
			}
			return cmp.Or(writeRowNames(r, rowNames, "individual", gram.Individuals, entityCell), writeGram(ctx, r, gram), outcome)
		},
	}
}

func writeGram(ctx context.Context, r *run, gram *ontokern.Gram) error {
	var encoded []byte
	write := func() error {
		_, err := r.out.Write(encoded)
		encoded = encoded[:0]
		return err
	}
	switch n := len(gram.Individuals); r.format {
	case formatNPY:
		encoded = table.AppendNPYHeader(nil, n, n)
		return cmp.Or(write(), gram.Rows(ctx, func(_ int, row []float64) error {
			encoded = table.AppendNPYRow(encoded, row)
			return write()
		}))
	case formatLIBSVM:
		// A row is a label, which is left at 0, then the row's number as feature 0, then its values.
		return gram.Rows(ctx, func(a int, row []float64) error {
			encoded = strconv.AppendInt(append(encoded, "0 0:"...), int64(a+1), 10)
			for b, value := range row {
				encoded = table.AppendNumber(append(strconv.AppendInt(append(encoded, ' '), int64(b+1), 10), ':'), value)
			}
			encoded = append(encoded, '\n')
			return write()
		})
	}
	rows := r.table("a", "b", "value")
	return gram.Rows(ctx, func(a int, row []float64) (err error) {
		for b := a; b < len(row) && err == nil; b++ {
			err = rows.Row(entityCell(gram.Individuals[a]), entityCell(gram.Individuals[b]), table.Number(row[b]))
		}
		return err
	})
}
