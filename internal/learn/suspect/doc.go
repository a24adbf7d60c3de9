// Package suspect finds the stated types that the other data speak against.
//
// For each class assertion it asks which class one would have expected in its place. The answer is a softmax over
// the classes in use, on a few clues: what the machines of package suggest make of the individual, which they never
// trained on; how each class goes with the individual's other types; and what its links alone prove or rule out.
// The stated class is taken to be the true one, or else at the rate ε a stray one:
//
//	P(stated c) = (1 − ε) p(c) + ε q(c).
//
// The weights of the clues, ε and q are fitted together by expectation maximisation, so that clean data give an ε
// near 0. The confidence is the share of the second term. In a clash, it is further conditioned on the fact that
// one of the assertions is wrong.
package suspect
