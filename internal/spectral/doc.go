// Package spectral solves symmetric linear systems and eigenproblems. It knows nothing of ontologies.
//
// [Solve] is conjugate gradients with the diagonal as preconditioner, on many right-hand sides at once.
//
// [Largest] is block Lanczos with full orthogonalisation and thick restarts. A block of b vectors finds at most b
// copies of an eigenvalue, so where it finds b it starts again from fresh vectors, until nothing changes.
//
// [Smallest] applies it to f(A), for a falling function f that spreads the low end of the spectrum. That is
// (A + σI)⁻¹ where elimination by minimum degree leaves a small dense core, as it does for hierarchies, and a
// Chebyshev polynomial where it does not, as for graphs of nearest neighbours.
//
// Work is split between cores so that each sum keeps its order: results do not depend on the number of threads.
package spectral

import "errors"

// ErrNotConverged is wrapped by the error of a solve that ran out of steps.
var ErrNotConverged = errors.New("did not converge")

// ErrNotPositive says that a matrix is not positive definite.
var ErrNotPositive = errors.New("the matrix is not positive definite")
