// Package graph classifies between two bounds, with one shared graph for all classes.
//
// The lower bound is ELK's saturation. A context stands for any element with one literal, and all classes share the
// contexts of their successors:
//
//	∃r.C ∈ A        A —r→ B,  ∀r⁻.E ∈ B        A —r→ B,  ⊥ ∈ B
//	─────────       ───────────────────        ───────────────
//	A —r→ C                E ∈ A                    ⊥ ∈ A
//
// The upper bound is a model. A node is a context with further literals, such as the fillers of its parent's ∀
// restrictions. It makes its choices as a SAT solver does, and is shared by all parents that need the same literals.
// A successor with ∀r⁻.E has its parent assume E. If the parent refutes E, it asks for a successor with ¬∀r⁻.E
// instead. An unsatisfiable successor names the literals at fault, and its parent learns a nogood from them. When no
// node changes any more, the graph unravels into a model of each satisfiable node.
//
// A superclass holds in every model, so only those between the bounds need a test: a node with their negations.
//
// Every refutation is sound. The search is complete for SHI with Self and most functional properties. A node is marked
// as doubtful where it meets what only the tableau can settle: number restrictions that force a choice of merges,
// disjoint roles, and data restrictions that clash. Nodes that are nominals are confirmed on a model of the ABox.
package graph
