// Package suggest finds the types that individuals probably lack.
//
// Each class C gets a linear machine on grown features, trained among the members of all its parents. The
// confidence of a cell is the product, over C and each of its unproved superclasses A, of
//
//	P(in A | in A's parents, features).
//
// An unknown cell is no negative example as such. Each individual has a standing towards a class: a member;
// outside, by proof or by a type that hardly ever goes with the class; aside, in a sibling class; open, typed
// down to a parent; or bare, with no stated type.
// Machines are cross-fitted, so that no individual is scored by one that trained on it. These held-out scores
// calibrate the probabilities, and they show how many of the last three that look like members
// are short of a type, and how many are simply of another kind.
package suggest
