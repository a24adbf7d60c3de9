package feature

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/slice"
)

// A Role is an object property or its inverse.
type Role = owl.Role

// roleClosure returns, for each role, the one that stands for its equivalents, and the stand-ins of all roles
// that it implies. A named property stands in before an inverse, so that features read as their authors wrote.
func roleClosure(reasoner *reason.Reasoner) (standIn []Role, implied [][]Role) {
	n := 2 * reasoner.Ontology().ObjectProperties.Len()
	standIn, implied = make([]Role, n), make([][]Role, n)
	for p := range owl.ObjectPropertyID(n / 2) {
		for _, r := range reasoner.Implied(p) {
			implied[2*p], implied[2*p+1] = append(implied[2*p], r), append(implied[2*p+1], r.Inverse())
		}
	}
	for r := range Role(n) {
		standIn[r] = r
		for _, s := range implied[r] {
			if best := standIn[r]; slices.Contains(implied[s], r) && (s&1 < best&1 || s&1 == best&1 && s < best) {
				standIn[r] = s
			}
		}
	}
	for r, reached := range implied {
		for i, s := range reached {
			reached[i] = standIn[s]
		}
		implied[r] = slice.Set(reached)
	}
	return standIn, implied
}

// Property returns the expression of a role.
func (g *Graph) Property(r Role) owl.ObjectPropertyExpression { return g.Ontology.Property(r) }

// Role returns the role under which the graph files a property's links, if the ontology has the property.
func (g *Graph) Role(p owl.ObjectPropertyExpression) (Role, bool) {
	r, ok := g.Ontology.Role(p)
	if !ok {
		return 0, false
	}
	return g.standIn[r], true
}

// Inverse returns the role of the same links, read backwards.
func (g *Graph) Inverse(r Role) Role { return g.standIn[r.Inverse()] }

// Related returns the properties that imply p or its inverse, and those that p implies.
func (g *Graph) Related(p owl.ObjectProperty) (related []owl.ObjectProperty) {
	r, ok := g.Role(p.Forward())
	for s := range Role(len(g.implied)) {
		if ok && (slices.Contains(g.implied[s], r) || slices.Contains(g.implied[r], g.standIn[s])) {
			related = append(related, g.Property(s).Property)
		}
	}
	return related
}
