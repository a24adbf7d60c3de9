// Package svm trains support vector machines. It knows nothing of ontologies.
//
// For examples with signs yᵢ = ±1 and weights wᵢ, both solvers minimise the dual
//
//	½ Σᵢⱼ αᵢαⱼ yᵢyⱼ k(i, j) − Σᵢ αᵢ,   0 ≤ αᵢ ≤ C·wᵢ.
//
// [Train] takes any kernel and adds the constraint Σ yᵢαᵢ = 0 of a free bias. It is sequential minimal
// optimisation with second-order working-set selection, shrinking and a row cache. [TrainLinear] takes
// sparse vectors, treats the bias as one more coordinate, and is dual coordinate descent with shrinking.
// An example of weight 2 gives the same model as two copies of it, so equal examples can be merged.
//
// [TrainClassifier] handles any number of labels, such as the three answers +1, −1 and 0, by voting among
// one model for each pair.
package svm
