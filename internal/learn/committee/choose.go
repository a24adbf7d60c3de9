package committee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/table"
)

// A Kind names a way to compare individuals.
type Kind string

// The kernels.
const (
	// DLKernel compares answers on a committee of class expressions.
	DLKernel Kind = "dl"
	// ALCKernel compares the structure of most specific concepts.
	ALCKernel Kind = "alc"
	// AssertionsKernel counts common classes, property values and data values.
	AssertionsKernel Kind = "assertions"
)

// An Identity says which individuals the DL kernel's identity feature takes for the same.
type Identity string

// The identity features.
const (
	NoIdentity      Identity = "none"
	IdentityByName  Identity = "name"
	IdentityByProof Identity = "same-as"
)

// Options choose a kernel. The zero value is the paper's: the DL kernel on all named classes, with p = 1.
type Options struct {
	Kind Kind

	// Committee holds the DL kernel's class expressions in the Manchester syntax, in place of the named classes.
	Committee []table.Name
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

func (k Options) check() error {
	for _, x := range []float64{k.P, float64(k.Depth), k.Lambda, k.ClassWeight, k.LinkWeight, k.ValueWeight} {
		if !(x >= 0) || math.IsInf(x, 0) {
			return fmt.Errorf("a kernel's settings must be finite and not negative, unlike %v", x)
		}
	}
	return nil
}

// A Choice is a family of kernels with the knowledge that it was built on.
type Choice struct {
	Family
	Knowledge *learn.Knowledge
	Members   []Member // of the DL kernel
	Undecided int      // cells that it takes for unknown
}

// ErrEmpty is the error for a committee without members.
var ErrEmpty = errors.New("the committee is empty, since the ontology has no classes")

// Choose builds a kernel. It asks for the knowledge only once the options are found to be good.
func Choose(ctx context.Context, o *owl.Ontology, know func(context.Context) (*learn.Knowledge, error), options Options, seed uint64) (c *Choice, err error) {
	c = &Choice{}
	if err := options.check(); err != nil {
		return c, err
	}
	expressions := Classes(o)
	if options.Committee != nil {
		expressions = make([]owl.ClassExpression, len(options.Committee))
		for i, text := range options.Committee {
			if expressions[i], err = parse(o, text); err != nil {
				return c, err
			}
		}
	}
	if c.Knowledge, err = know(ctx); err != nil {
		return c, err
	}
	if err := c.Knowledge.Tabulate(ctx); err != nil {
		return c, err
	}
	c.Undecided = c.Knowledge.Undecided()
	switch cmp.Or(options.Kind, DLKernel) {
	case DLKernel:
		return c, c.chooseDL(ctx, expressions, options, seed)
	case ALCKernel:
		c.Family = ALC(c.Knowledge, cmp.Or(options.Depth, 2), cmp.Or(options.Lambda, 1))
	case AssertionsKernel:
		weights := Weights{Classes: options.ClassWeight, Links: options.LinkWeight, Values: options.ValueWeight}
		c.Family = Assertions(c.Knowledge, cmp.Or(weights, Weights{Classes: 1, Links: 1, Values: 1}))
	default:
		return c, fmt.Errorf("there is no kernel %q", options.Kind)
	}
	return c, nil
}

func (c *Choice) chooseDL(ctx context.Context, expressions []owl.ClassExpression, options Options, seed uint64) (err error) {
	k := c.Knowledge
	var members []Member
	if options.Lookup {
		members, c.Undecided = Stated(k, expressions), 0
	} else if members, c.Undecided, err = Entailed(ctx, k, expressions); err != nil {
		return err
	}
	if options.Grow {
		grown, err := Grown(ctx, k, seed)
		if err != nil {
			return err
		}
		members = slices.Concat(members, grown)
	}
	identity := map[Identity]func(owl.IndividualID) owl.IndividualID{
		IdentityByName: func(u owl.IndividualID) owl.IndividualID { return u }, IdentityByProof: k.Graph.Node,
	}[options.Identity]
	if len(members) == 0 && identity == nil && options.Grow {
		return errors.New("there is nothing to compare individuals on: the ontology has no classes, and its links and values give no features")
	} else if len(members) == 0 && identity == nil {
		return ErrEmpty
	}
	c.Members, c.Family = members, DL(k, members, cmp.Or(options.P, 1), identity)
	return nil
}

// Err wraps [reason.ErrUndecided] if the kernel rests on cells that stayed undecided.
func (c *Choice) Err() error {
	if c.Undecided == 0 {
		return nil
	}
	return fmt.Errorf("the kernel counts as unknown %s that stayed %w", display.Plural(c.Undecided, "cell"), reason.ErrUndecided)
}
