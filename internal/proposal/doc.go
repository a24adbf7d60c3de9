// Package proposal is the one path that every guess takes.
//
// A missing type, parent, link, duplicate, axiom or match, and a wrong type or link, are each a [Change] to the
// ontology. A [Proposer] describes one kind of them, and trains a [Model] that finds and scores candidates. All the
// rest is shared: [Input.Propose] drops what was decided, admits what holds together, and words the evidence.
package proposal
