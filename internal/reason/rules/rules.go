// Package rules turns an ontology into clauses over integer atoms, once, for every engine.
//
// A clause speaks of one element: if all atoms of its body hold there, one atom of its head does. An
// atom is a class, a helper name, or a restriction whose filler is again a literal. Axioms are
// absorbed as far as they can be, so that a clause fires only where its body is derived:
//
//	A ⊓ ∃r.B ⊑ C   becomes   B → ∀r⁻.X   and   A ∧ X → C
//
// Both directions of a definition become clauses. In a finished model an atom is therefore false
// wherever it was not derived, and a class can be read from the labels. [Lazy] is the exception.
package rules

import (
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
)

// An Atom is a property of one element. Top comes first, then the ontology's classes by id.
type Atom int32

// A Literal is an atom or its negation. A negated atom only forbids the atom.
type Literal int32

// Top holds everywhere, and Bottom nowhere.
const (
	Top    Atom    = 0
	Bottom Literal = 1
)

// ClassAtom returns the atom of a named class.
func ClassAtom(c owl.ClassID) Atom { return Atom(c + 1) }

// Literal returns the positive literal.
func (a Atom) Literal() Literal { return Literal(a << 1) }

// Atom returns the literal without its sign.
func (l Literal) Atom() Atom { return Atom(l >> 1) }

// Not returns the opposite literal.
func (l Literal) Not() Literal { return l ^ 1 }

// Negated reports whether l is a negation.
func (l Literal) Negated() bool { return l&1 != 0 }

// A Kind says what an atom demands of the element that has it.
type Kind uint8

// The kinds of atom. Roles are read on single edges: chains are compiled into further atoms.
const (
	Plain   Kind = iota
	All          // each Role neighbour has Filler
	AtLeast      // N different Role neighbours have Filler
	AtMost       // no more than N Role neighbours have Filler, which is positive
	Nominal      // the element is the individual Nominals[N]
	Self         // the element is its own Role neighbour; it is derived from such a loop too
	Data         // Bounds[N] holds
	Keyed        // Keys[N] applies
	Ruled        // the element can stand for a term of SafeRules[N]
)

// A Definition is the meaning of an atom.
type Definition struct {
	Kind   Kind
	N      int32
	Role   Role
	Filler Literal
}

// A ClauseID is a place in [Rules.Clauses].
type ClauseID int32

// A Clause says that the atoms of Body together imply one of Head.
type Clause struct {
	Body, Head []Atom
	// Capacity, unless it is 0, bounds the number of elements that have one of Head, because each is one of so many names.
	Capacity int32
}

// Effects lists what to look at when an atom is derived.
type Effects struct {
	Implies []Literal
	// Excludes are the atoms that cannot hold with it, and Groups number the long lists of disjoint atoms that it is in.
	Excludes []Atom
	Groups   []int32
	// Clauses have the atom in a body of several, or have it as their body and several heads.
	Clauses []ClauseID
	// Frequent marks an atom that is in very many bodies, as the genus of many definitions is. Clauses
	// then leaves out those that a rarer atom lists: look at the clauses of the element's other atoms.
	Frequent bool
	// Options are the clauses that have the atom as one of several heads.
	Options []ClauseID
	// Qualifies lists the AtMost atoms that count neighbours with this atom.
	Qualifies []Atom
}

// A Key makes named individuals equal that have its atom and share a value of each property.
type Key struct {
	Atom       Atom
	Roles      []Role
	Properties []owl.DataPropertyID
}

// An Assertion is what an axiom about individuals says, where it is not a plain fact.
type Assertion struct {
	Literals        []Membership
	Same, Different []owl.IndividualID // Different is sorted
}

// A Membership gives an individual a literal.
type Membership struct {
	Individual owl.IndividualID
	Literal    Literal
}

// Rules is a compiled ontology, without its columns of facts. It never changes.
type Rules struct {
	Classes int
	Atoms   []Definition
	Effects []Effects // by atom
	Clauses []Clause
	Roles
	Lazy     []Lazy
	lazyAt   map[owl.ClassID]int
	lazyWith map[Literal][]owl.ClassID

	// Individuals counts the ontology's and two more: Anyone, about which nothing is known, and the
	// one that stands for the universal role.
	Individuals int
	Anyone      owl.IndividualID
	// Nominals pairs each individual that occurs in a class expression with its atom.
	Nominals []Membership
	// Assertions is indexed by the ids of the ontology's Axioms. It is nil for class and property axioms.
	Assertions []*Assertion

	Keys      []Key
	SafeRules []SafeRule
	// Joining lists the Keyed and Ruled atoms: any two individuals that have one may meet.
	Joining []Atom
	Named   Atom // holds of named individuals, if there are keys or rules, and is Top otherwise

	// BareIsInert says that an individual plays no part if it is no nominal, and all that is known is what it differs from.
	BareIsInert bool

	Properties datatype.Properties
	Families   []*Family // by data property
	Bounds     []datatype.Bound

	// Universal is the label of an element about which nothing is known. Its restrictions in Filed
	// are kept under the roles and families that they apply to, and left out of every label's lists.
	Universal *Label
	Filed     bitset.Set[Atom]
	Range     [][]Literal // by role: what the target of an edge gets
	Limits    [][]Atom    // by role: the universal AtMost atoms that count its edges
	Loops     [][]Atom    // by role: the Self atoms that its loop gives
	// Fillers holds, by role, the atoms that some restriction tests a neighbour for. It is nil for a
	// role that no restriction looks along.
	Fillers []bitset.Set[Atom]
	// Counted holds the roles whose edges some AtMost atom counts, from either end.
	Counted   bitset.Set[Role]
	MaxAtMost int // the largest N of an AtMost atom

	// Probes holds a literal for each class expression given to Compile. Where the literal holds, the
	// expression does, and the literal can hold wherever the expression can.
	Probes []Literal
	Unused []Unused
	// paths holds the automata of some roles: each literal stands for ∀role.target.
	paths  map[Role]Literal
	target Atom
}

// Class returns the named class that an atom stands for.
func (r *Rules) Class(a Atom) (owl.ClassID, bool) {
	return owl.ClassID(a - 1), a > 0 && int(a) <= r.Classes
}

// AppendClasses appends the named classes that the literals assert.
func (r *Rules) AppendClasses(classes []owl.ClassID, literals []Literal) []owl.ClassID {
	for _, l := range literals {
		if c, ok := r.Class(l.Atom()); ok && !l.Negated() {
			classes = append(classes, c)
		}
	}
	return classes
}

// Value returns the individual o if the atom is ∃r.{o}.
func (r *Rules) Value(d Definition) (nominal int32, ok bool) {
	filler := r.Atoms[d.Filler.Atom()]
	return filler.N, d.Kind == AtLeast && d.N == 1 && !d.Filler.Negated() && filler.Kind == Nominal
}

// Excluder returns an atom of an element that cannot hold with a. The element's literals may come in several lists.
func (r *Rules) Excluder(a Atom, holds func(Atom) bool, label ...[]Literal) (Atom, bool) {
	e := &r.Effects[a]
	if at := slices.IndexFunc(e.Excludes, holds); at >= 0 {
		return e.Excludes[at], true
	}
	for _, literals := range label {
		for n := 0; n < len(literals) && e.Groups != nil; n++ {
			l := literals[n]
			if !l.Negated() && l.Atom() != a && slices.ContainsFunc(r.Effects[l.Atom()].Groups, func(g int32) bool { return slices.Contains(e.Groups, g) }) {
				return l.Atom(), true
			}
		}
	}
	return 0, false
}
