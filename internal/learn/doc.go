// Package learn holds the proved knowledge that all learning on an ontology starts from.
//
// Its subpackages do the jobs: feature grows features, committee builds the kernels, crossvalidate compares
// a classifier with the reasoner, search finds class expressions, label learns from the user's labels, link learns
// links, and cluster groups individuals.
package learn
