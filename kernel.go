package ontokern

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/kernel"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// A KernelKind names a way to compare individuals.
type KernelKind string

// The kernels.
const (
	// DLKernel compares answers on a committee of class expressions.
	DLKernel KernelKind = "dl"
	// ALCKernel compares the structure of most specific concepts.
	ALCKernel KernelKind = "alc"
	// AssertionsKernel counts common classes, property values and data values.
	AssertionsKernel KernelKind = "assertions"
)

// An Identity says which individuals the DL kernel's identity feature takes for the same.
type Identity string

// The identity features.
const (
	NoIdentity      Identity = "none"
	IdentityByName  Identity = "name"
	IdentityByProof Identity = "same-as"
)

// KernelOptions choose a kernel. The zero value is the paper's: the DL kernel on all named classes, with p = 1.
type KernelOptions struct {
	Kind KernelKind

	// Committee holds the DL kernel's class expressions in the Manchester syntax, in place of the named classes.
	Committee []Name
	// Grow adds features that are grown from the data to the committee.
	Grow bool
	// Lookup evaluates the committee on what is stated, not on what is proved.
	Lookup   bool
	Identity Identity
	// P is the DL kernel's power; 1 by default.
	P float64

	// Depth is where the ALC kernel cuts concepts, 2 by default, and Lambda its weight of a deeper level, 1 by default.
	Depth  int
	Lambda float64

	// ClassWeight, LinkWeight and ValueWeight are those of the assertions kernel. If all are 0, each is 1.
	ClassWeight, LinkWeight, ValueWeight float64
}

func (k KernelOptions) check() error {
	for _, x := range []float64{k.P, float64(k.Depth), k.Lambda, k.ClassWeight, k.LinkWeight, k.ValueWeight} {
		if !(x >= 0) || math.IsInf(x, 0) {
			return fmt.Errorf("a kernel's settings must be finite and not negative, unlike %v", x)
		}
	}
	return nil
}

// A saved committee starts with a comment that gives the version of its format.
const (
	committeeHeader  = "# ontokern committee, version "
	committeeVersion = "1"
)

// ReadCommittee reads one class expression a line. Empty lines and those that start with # are skipped.
func ReadCommittee(path string) (expressions []Name, err error) {
	file, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	whole, err := source.NewWindow(context.Background(), path, file).Text()
	if err != nil {
		return nil, err
	}
	for at, typed := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(whole), "\n") {
		line, text := at+1, strings.TrimSpace(typed)
		if version, saved := strings.CutPrefix(text, committeeHeader); saved && version != committeeVersion {
			return nil, source.Errorf(path, line, 0, "the committee has format version %s, and this ontokern reads version %s", version, committeeVersion)
		}
		if text != "" && text[0] != '#' {
			expressions = append(expressions, Name{Text: typed, File: path, Line: line})
		}
	}
	if expressions == nil {
		return nil, fmt.Errorf("%s: the committee has no class expression", path)
	}
	return expressions, nil
}

// classExpression parses the Manchester syntax against the ontology's names.
func (o *Ontology) classExpression(text Name) (owl.ClassExpression, error) {
	c, err := manchester.ParseClass(text.Text, o.model)
	if at, ok := errors.AsType[*source.Error](err); ok && text.File != "" {
		at.File, at.Line = text.File, text.Line
	}
	return c, err
}

// A chosenKernel is a family of kernels with the knowledge that it was built on.
type chosenKernel struct {
	committee.Family
	knowledge *learn.Knowledge
	members   []committee.Member // of the DL kernel
	undecided int                // cells that it takes for unknown
}

func (o *Ontology) chooseKernel(ctx context.Context, options KernelOptions) (c chosenKernel, err error) {
	if err := options.check(); err != nil {
		return c, err
	}
	expressions := committee.Classes(o.model)
	if options.Committee != nil {
		expressions = make([]owl.ClassExpression, len(options.Committee))
		for i, text := range options.Committee {
			if expressions[i], err = o.classExpression(text); err != nil {
				return c, err
			}
		}
	}
	if c.knowledge, err = o.knowledge(ctx); err != nil {
		return c, err
	}
	c.undecided = undecidedCells(c.knowledge)
	switch cmp.Or(options.Kind, DLKernel) {
	case DLKernel:
		return c, o.chooseDL(ctx, &c, expressions, options)
	case ALCKernel:
		c.Family = committee.ALC(c.knowledge, cmp.Or(options.Depth, 2), cmp.Or(options.Lambda, 1))
	case AssertionsKernel:
		weights := committee.Weights{Classes: options.ClassWeight, Links: options.LinkWeight, Values: options.ValueWeight}
		c.Family = committee.Assertions(c.knowledge, cmp.Or(weights, committee.Weights{Classes: 1, Links: 1, Values: 1}))
	default:
		return c, fmt.Errorf("there is no kernel %q", options.Kind)
	}
	return c, nil
}

func (o *Ontology) chooseDL(ctx context.Context, c *chosenKernel, expressions []owl.ClassExpression, options KernelOptions) (err error) {
	k := c.knowledge
	var members []committee.Member
	if options.Lookup {
		members, c.undecided = committee.Stated(k, expressions), 0
	} else if members, c.undecided, err = committee.Entailed(ctx, k, expressions); err != nil {
		return err
	}
	if options.Grow {
		grown, err := committee.Grown(ctx, k, o.options.Seed)
		if err != nil {
			return err
		}
		members = slices.Concat(members, grown)
	}
	identity := map[Identity]func(owl.IndividualID) owl.IndividualID{
		IdentityByName: func(u owl.IndividualID) owl.IndividualID { return u }, IdentityByProof: k.Graph.Node,
	}[options.Identity]
	if len(members) == 0 && identity == nil {
		return errors.New("the committee is empty, since the ontology has no classes; grow one with `--committee auto`")
	}
	c.members, c.Family = members, committee.DL(k, members, cmp.Or(options.P, 1), identity)
	return nil
}

func undecidedError(cells int) error {
	if cells == 0 {
		return nil
	}
	return fmt.Errorf("the kernel counts as unknown %s that stayed %w", display.Plural(cells, "cell"), ErrUndecided)
}

// A Gram matrix holds a kernel's value for each pair of individuals, and computes them on demand.
// Goroutines may share it.
type Gram struct {
	// Individuals are the named ones, in the byte order of their IRIs.
	Individuals []Entity
	kernel      kernel.Kernel
}

// At returns the value for two places in Individuals.
func (g *Gram) At(a, b int) float64 { return g.kernel.Value(int32(a), int32(b)) }

// Rows calls visit with each row in turn, which is much faster than At. The slice is used again.
func (g *Gram) Rows(ctx context.Context, visit func(a int, row []float64) error) error {
	return kernel.Rows(ctx, g.kernel, len(g.Individuals), visit)
}

// Kernel returns the Gram matrix of the named individuals. If it rests on cells that stayed undecided, it
// comes with an error that wraps [ErrUndecided].
func (o *Ontology) Kernel(ctx context.Context, options KernelOptions) (*Gram, error) {
	chosen, err := o.chooseKernel(ctx, options)
	if err != nil {
		return nil, err
	}
	g := &Gram{Individuals: make([]Entity, o.model.NamedIndividuals)}
	for u := range g.Individuals {
		g.Individuals[u] = o.individualEntity(owl.IndividualID(u))
	}
	if g.kernel, err = chosen.Without(ctx, nil); err != nil {
		return nil, err
	}
	return g, undecidedError(chosen.undecided)
}
