// Package learn holds what all learning on an ontology shares: the proved knowledge to learn from, seeded
// choices, and parallel loops whose result does not depend on the number of threads.
//
// Its subpackages do the jobs: feature grows features, committee builds the kernels, evaluate compares a
// classifier with the reasoner, suggest finds missing types, search finds class expressions, label learns
// from the user's labels, and cluster groups individuals.
package learn
