// Package learn holds the proved knowledge that all learning on an ontology starts from.
//
// Its subpackages do the jobs: feature grows features, committee builds the kernels, evaluate compares a
// classifier with the reasoner, suggest finds missing types, search finds class expressions, label learns
// from the user's labels, and cluster groups individuals.
package learn
