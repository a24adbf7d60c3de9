// Package profile tells which of OWL 2 DL, EL, QL and RL an ontology is in, and why not.
package profile

import (
	"iter"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

// A Profile is a sublanguage of OWL 2.
type Profile uint8

// The profiles. The last three lie within DL.
const (
	DL Profile = iota
	EL
	QL
	RL
)

func (p Profile) String() string { return [...]string{"DL", "EL", "QL", "RL"}[p] }

// A Violation is one cause that keeps an ontology out of a profile.
type Violation struct {
	Profile Profile
	Cause   string
	Count   int
	First   owl.Origin // its Line is 0 where the cause lies in no one axiom
}

// A Report is the verdict on one ontology.
type Report struct {
	// Violations are sorted by profile and cause. Those of DL are not repeated for the others.
	Violations []Violation
}

// In reports whether the ontology is in a profile.
func (r Report) In(p Profile) bool {
	return !slices.ContainsFunc(r.Violations, func(v Violation) bool { return v.Profile == p || v.Profile == DL })
}

// Names returns the profiles that hold, such as DL and EL, or just Full.
func (r Report) Names() (names []string) {
	if !r.In(DL) {
		return []string{"Full"}
	}
	for p := range RL + 1 {
		if r.In(p) {
			names = append(names, p.String())
		}
	}
	return names
}

// Of checks an ontology.
func Of(o *owl.Ontology) Report {
	c := checker{o: o, found: map[Violation]*Violation{}}
	c.properties()
	for _, s := range o.Axioms {
		c.at = s.Origin
		if _, rule := s.Axiom.(owl.DLSafeRule); rule {
			c.violate("SWRL rule", DL)
			continue
		}
		s.Axiom.Walk(&visitor{checker: &c})
		c.ql(s.Axiom)
		c.rl(s.Axiom)
	}
	c.facts()
	c.definitions()
	for _, u := range o.Unread {
		if c.at = u.Origin; u.OutsideDL {
			c.violate(u.Cause, DL)
		}
	}
	c.at = owl.Origin{}
	c.entities()
	var report Report
	for _, v := range c.found {
		report.Violations = append(report.Violations, *v)
	}
	slices.SortFunc(report.Violations, func(a, b Violation) int {
		if a.Profile != b.Profile {
			return int(a.Profile) - int(b.Profile)
		}
		return strings.Compare(a.Cause, b.Cause)
	})
	return report
}

type checker struct {
	o         *owl.Ontology
	at        owl.Origin
	found     map[Violation]*Violation // by profile and cause
	composite map[owl.ObjectProperty]bool
	defined   map[owl.Datatype]bool
}

func (c *checker) violate(cause string, profiles ...Profile) {
	for _, p := range profiles {
		key := Violation{Profile: p, Cause: cause}
		if c.found[key] == nil {
			c.found[key] = &Violation{Profile: p, Cause: cause, First: c.at}
		}
		c.found[key].Count++
	}
}

// entities checks the typing constraints. The W3C also asks for declarations, but their lack changes no answer, so it
// counts as no violation.
func (c *checker) entities() {
	clashes := map[owl.Kind][]owl.Kind{
		owl.ClassKind:          {owl.DatatypeKind},
		owl.ObjectPropertyKind: {owl.DataPropertyKind, owl.AnnotationPropertyKind},
		owl.DataPropertyKind:   {owl.AnnotationPropertyKind},
	}
	for kind := range owl.AnnotationPropertyKind {
		for iri := range c.o.Entities(kind) {
			for _, other := range clashes[kind] {
				if c.o.Has(owl.Entity{Kind: other, IRI: iri}) {
					c.violate("one IRI as both "+kind.String()+" and "+other.String(), DL)
				}
			}
			if iri.Reserved() && kind != owl.DatatypeKind {
				c.violate("reserved vocabulary as "+kind.String(), DL)
			}
		}
	}
}

// facts checks the columns of plain assertions, which only their datatypes and anonymous individuals can fault.
func (c *checker) facts() {
	anonymous := func(i owl.IndividualID) bool { return int(i) >= c.o.NamedIndividuals }
	for _, f := range c.o.Types {
		if c.at = f.Origin; anonymous(f.Individual) {
			c.violate("anonymous individual", EL, QL)
		}
	}
	tree := map[owl.IndividualID]owl.IndividualID{} // union-find over anonymous individuals
	root := func(i owl.IndividualID) owl.IndividualID {
		for up, ok := tree[i]; ok; up, ok = tree[i] {
			if above, ok := tree[up]; ok {
				tree[i] = above
			}
			i = up
		}
		return i
	}
	for _, f := range c.o.Links {
		if c.at = f.Origin; anonymous(f.Subject) || anonymous(f.Object) {
			c.violate("anonymous individual", EL, QL)
		}
		if !anonymous(f.Subject) || !anonymous(f.Object) {
			continue
		}
		if a, b := root(f.Subject), root(f.Object); a == b {
			c.violate("anonymous individuals that form a cycle", DL)
		} else {
			tree[a] = b
		}
	}
	for _, f := range c.o.Values {
		if c.at = f.Origin; anonymous(f.Subject) {
			c.violate("anonymous individual", EL, QL)
		}
		c.datatype(c.o.Literals[f.Value].Datatype)
	}
}

// OutsideEL yields the axioms with a construct that OWL 2 EL lacks, each with one such construct.
func OutsideEL(o *owl.Ontology) iter.Seq2[owl.AxiomID, string] {
	return func(yield func(owl.AxiomID, string) bool) {
		c := checker{o: o, found: map[Violation]*Violation{}}
		for id, s := range o.Axioms {
			clear(c.found)
			s.Axiom.Walk(&visitor{checker: &c})
			var causes []string
			for v := range c.found {
				if v.Profile == EL {
					causes = append(causes, v.Cause)
				}
			}
			if causes != nil && !yield(owl.AxiomID(id), slices.Min(causes)) {
				return
			}
		}
	}
}
