// Package link learns which links a graph lacks, and which of its links are wrong.
//
// A question is a node and a role, and its answers are the nodes that the role leads to. Each answer gets evidence of
// four sorts:
//
//	path rules        p(X,Y) ← q(X,Z), r(Z,Y)    up to four steps, over distinct nodes
//	subject rules     p(X,c) ← q(X,d)            what others that are like the subject have
//	object rules      p(c,Y) ← q(Y,d)            what is like the answers that the subject has
//	low-rank models   Re⟨s, p, ō⟩                ComplEx with the N3 penalty
//
// The rules, a short random walk and the role's commonest answers give the candidates, so a question costs the same
// in a graph of any size. The low-rank models only score them.
//
// [Train] hides some links, learns all this from the rest, and fits a network that tells the hidden links from the
// other candidates. Its odds that a candidate was hidden, times the number of missing links for each hidden one, are
// the probability that the candidate is missing.
//
// [Suspect] hides every link once, and fits trees that tell the hidden links from simulated wrong ones, by the evidence
// at both ends. For each kind of fault, the stated links that score like the worst simulated ones give its rate.
// It then hides whole sets of values, and fits a mixture that tells how many of them are surplus.
package link
