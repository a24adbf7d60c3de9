// Package parents finds the superclasses that classes probably lack, and places requested terms.
//
// It learns from the ontology's own links. In each of several rounds some terms get a gap, every statistic is counted
// afresh on the rest, and each such term becomes an example: a list of candidates, with the lost parents among them.
// Candidates come from indexes of names and definitions, from the terms that these mention, from the classes nearby,
// and from rewrites, which are the differences in wording that existing links show.
//
// A linear ranking SVM cuts each list to a shortlist, which small networks and boosted trees score on further features.
// Terms that have a place and terms that have none get a ranker each. Held-out scores give the confidence.
package parents
