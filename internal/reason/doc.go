// Package reason proves what an OWL 2 DL ontology entails. It is built for the three-valued table:
// for every individual and class, yes, no or provably neither.
//
// The ontology is compiled into clauses (package rules) and saturated (abox), which proves most yes
// and no cells. Each remaining cell needs a refutation or a model (tableau). These are found once for
// each kind of individual where they do not reach its neighbours, and otherwise for many individuals
// in one model. Classes are classified in one shared graph (graph), and by the tableau where that is not enough.
package reason
