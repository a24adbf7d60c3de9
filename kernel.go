package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/kernel"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// KernelOptions choose a kernel. The zero value is the paper's: the DL kernel on all named classes, with p = 1.
type KernelOptions = committee.Options

// A KernelKind names a way to compare individuals.
type KernelKind = committee.Kind

// The kernels compare answers on a committee of class expressions, the structure of most specific concepts, or
// common classes, property values and data values.
const (
	DLKernel         = committee.DLKernel
	ALCKernel        = committee.ALCKernel
	AssertionsKernel = committee.AssertionsKernel
)

// An Identity says which individuals the DL kernel's identity feature takes for the same.
type Identity = committee.Identity

// The identity features.
const (
	NoIdentity      = committee.NoIdentity
	IdentityByName  = committee.IdentityByName
	IdentityByProof = committee.IdentityByProof
)

// ErrEmptyCommittee is the error for a DL kernel on the classes of an ontology that has none.
var ErrEmptyCommittee = committee.ErrEmpty

// ReadCommittee reads one class expression a line. Empty lines and those that start with # are skipped.
func ReadCommittee(path string) ([]Name, error) { return committee.Read(path) }

// knowledge returns what the ontology proves, in the forms that learning needs.
func (o *Ontology) knowledge(ctx context.Context) (*learn.Knowledge, error) {
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return learn.Know(ctx, r)
}

func (o *Ontology) chooseKernel(ctx context.Context, options KernelOptions) (*committee.Choice, error) {
	return committee.Choose(ctx, o.model, o.knowledge, options, o.options.Seed)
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
	g := &Gram{Individuals: slice.Map(sparse.UpTo[owl.IndividualID](o.model.NamedIndividuals), o.individualEntity)}
	if g.kernel, err = chosen.Without(ctx, nil); err != nil {
		return nil, err
	}
	return g, chosen.Err()
}
