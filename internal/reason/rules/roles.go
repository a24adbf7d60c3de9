package rules

import (
	"errors"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// A Role is an object property or its inverse. Those past the ontology's own are auxiliary.
type Role = owl.Role

// Roles is the hierarchy of roles.
type Roles struct {
	// Supers holds each role's super-roles, itself included.
	Supers []bitset.Set[Role]
	// Disjoint holds the roles that share no pair with each role, or nil. It is closed under sub-roles.
	Disjoint []bitset.Set[Role]
}

// Under reports whether an edge with the role sub is one with the role super too.
func (h *Roles) Under(sub, super Role) bool { return h.Supers[sub].Has(super) }

func (h *Roles) equivalent(r, s Role) bool { return h.Under(r, s) && h.Under(s, r) }

// Causes for leaving out an axiom on roles.
var (
	ErrNotSimple = errors.New("a property that is transitive or has a chain is counted, or used with Self or disjointness")
	ErrIrregular = errors.New("property chains that depend on each other in a circle")
)

// closure returns what each of n things reaches, itself included.
func closure[ID ~int32](direct [][]ID) []bitset.Set[ID] {
	reach := make([]bitset.Set[ID], len(direct))
	for start := range direct {
		reach[start] = bitset.New[ID](len(direct))
		for todo := []ID{ID(start)}; len(todo) > 0; {
			at := todo[len(todo)-1]
			if todo = todo[:len(todo)-1]; !reach[start].Has(at) {
				reach[start].Add(at)
				todo = append(todo, direct[at]...)
			}
		}
	}
	return reach
}

// disjointBelow marks every pair of things that lie under a and b as disjoint.
func disjointBelow[ID ~int32](supers, disjoint []bitset.Set[ID], a, b ID) {
	for _, pair := range [][2]ID{{a, b}, {b, a}} {
		below := bitset.New[ID](len(supers))
		for sub, above := range supers {
			if above.Has(pair[1]) {
				below.Add(ID(sub))
			}
		}
		for sub, above := range supers {
			if above.Has(pair[0]) {
				if disjoint[sub] == nil {
					disjoint[sub] = bitset.New[ID](len(supers))
				}
				disjoint[sub].Or(below)
			}
		}
	}
}

// compileRoles reads the inclusions of roles and data properties, which all other axioms depend on.
func (c *compiler) compileRoles() {
	properties := Role(2 * c.o.ObjectProperties.Len())
	c.top, c.bottom, c.hub = properties, properties+2, properties+4
	direct := make([][]Role, properties+6)
	data := make([][]owl.DataPropertyID, c.o.DataProperties.Len()+1)
	include := func(sub, super Role) {
		direct[sub], direct[sub.Inverse()] = append(direct[sub], super), append(direct[sub.Inverse()], super.Inverse())
	}
	// Every element has a hub edge to one individual, so hub∘hub⁻ joins all pairs.
	chains := []chain{{[]Role{c.hub, c.hub.Inverse()}, c.top, -1}}
	for i, s := range c.o.Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubObjectPropertyOf:
			if a.Super.Property != owl.TopObjectProperty {
				include(c.role(a.Sub), c.role(a.Super))
			}
		case owl.EquivalentObjectProperties:
			for j, p := range a {
				include(c.role(p), c.role(a[(j+1)%len(a)]))
			}
		case owl.InverseObjectProperties:
			include(c.role(a.First), c.role(a.Second).Inverse())
			include(c.role(a.Second).Inverse(), c.role(a.First))
		case owl.ObjectPropertyCharacteristic:
			if r := c.role(a.Property); a.Characteristic == owl.Symmetric {
				include(r, r.Inverse())
			} else if a.Characteristic == owl.Transitive {
				chains = append(chains, chain{[]Role{r, r}, r, owl.AxiomID(i)})
			}
		case owl.SubPropertyChainOf:
			if len(a.Chain) == 1 {
				include(c.role(a.Chain[0]), c.role(a.Super))
			} else if len(a.Chain) > 1 && a.Super.Property != owl.TopObjectProperty {
				chains = append(chains, chain{slice.Map(a.Chain, c.role), c.role(a.Super), owl.AxiomID(i)})
			}
		case owl.SubDataPropertyOf:
			if a.Super != owl.TopDataProperty {
				if sub, super := c.property(a.Sub), c.property(a.Super); c.err == nil {
					data[sub] = append(data[sub], super)
				}
			}
		case owl.EquivalentDataProperties:
			if all := slice.Map(a, c.property); c.err == nil {
				for j, p := range all {
					data[p] = append(data[p], all[(j+1)%len(all)])
				}
			}
		}
		c.leaveOutIfFailed(owl.AxiomID(i))
	}
	c.Supers, c.Disjoint = closure(direct), make([]bitset.Set[Role], len(direct))
	c.Properties.Supers, c.Properties.Disjoint = closure(data), make([]bitset.Set[owl.DataPropertyID], len(data))
	c.keepRegular(chains)
}
