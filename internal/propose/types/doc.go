// Package types proposes the types that individuals probably lack, and the removal of those that are probably wrong.
//
// Both rest on one set of linear classifiers, which predict an individual's classes from its features and its other
// types. There is one for each of eight folds, so that nobody is scored by a classifier that trained on it. Their
// scores, with counts, the nearest examples, and hints from names and from the schema, are
// the inputs of a ranker that all classes share.
//
// A ranker learns from simulated faults. For missing types, examples lose all their types, their most specific ones,
// or a single one. For wrong types, a right one is replaced by a sibling, a class that is often confused with it, a
// common class or any class, or a class is added to the right ones. Comparing the scores of these faults with those of
// the real data then shows how often each kind occurs in this ontology, and that turns a score into a confidence.
package types
