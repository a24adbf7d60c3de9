// Package similarity says how alike two items are: by the classic measures on a term graph, by a kernel, or by a
// metric learned from labels.
//
// Every [Measure] has two forms. Pair is the formula as published. A [Scorer] compares 32 queries at once, one in
// each lane of a row, with every target: the queries are spread out into a table by term, and each target then only
// adds up, or takes the greatest of, the rows of its own terms. [Nearest] ranks with it on all cores.
//
// The learned metric is that of Gao, Liang and Gao (2014), after Li, Yang and Wang (2007). Labels give a loss matrix
// W that pulls neighbours of one label together, a penalty P keeps the result smooth, and by Proposition 1
//
//	Σ aᵢⱼ ‖vᵢ − vⱼ‖² = Tr(Vᵀ A′ V), with A′ = 2(diag(Ae) − A),
//
// so the best coordinates V are the lowest eigenvectors of W′ + λP′, but for the constant one.
package similarity
