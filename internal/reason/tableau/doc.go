// Package tableau decides SROIQ(D) by building models, and learns from each clash as a SAT solver does.
//
// Every fact is a propositional variable: a node has an atom, two nodes are joined by a role, or they
// are equal. A node is an individual or a Skolem term, named by the node and the restriction that made
// it, so it is the same node after backtracking. A learned clause is therefore a consequence of the
// ontology, and serves every later question.
//
// Individuals come from a saturated ABox and are left alone until a fact reaches them. A question
// about one individual thus costs the same in a large ontology as in a small one. This is sound
// because the others are known to have models that fit: see [Components] and [Tableau.Isolate].
//
// The calculus is the hypertableau of Motik, Shearer and Horrocks: merging prunes successors, blocking
// is against any earlier node, and a counted node that is no successor of the counting root becomes a root.
package tableau
