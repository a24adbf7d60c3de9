// Package parents finds the superclasses that classes probably lack.
//
// It learns from the ontology's own links. In each of several rounds some links are hidden, every statistic is
// counted afresh on the rest, and each class that lost a link becomes an example: a list of candidates, of which
// one is right. Candidates come from indexes of names, definitions and relations, from the classes nearby, and
// from rewrites, which are the differences in wording that existing links show. No wording is built in.
//
// A linear ranking SVM cuts each list to a shortlist. Small networks then score it on further features, trained
// on the softmax over the shortlist and "none of these". Scores of examples that a network never trained on,
// set against those of classes that lost nothing, give the confidence.
package parents
