package types

import (
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
)

// usage counts the untyped and the typed individuals with each role, with each data property, and with neither.
type usage struct {
	all        [2]float64
	byProperty [][2]float64
}

// eachProperty visits the places of a node's properties in a usage.
func eachProperty(g *feature.Graph, u owl.IndividualID, visit func(place int)) {
	roles, last := 2*g.Ontology.ObjectProperties.Len(), owl.DataPropertyID(-1)
	for role := range g.Links(u) {
		visit(1 + int(role))
	}
	for _, v := range g.Values(u) {
		if v.Property != last {
			visit(1 + roles + int(v.Property))
		}
		last = v.Property
	}
	if last < 0 && g.Degree(u) == 0 {
		visit(0)
	}
}

func newUsage(d *data) (n usage) {
	g := d.graph
	n.byProperty = make([][2]float64, 1+2*g.Ontology.ObjectProperties.Len()+g.Ontology.DataProperties.Len())
	for u := range owl.IndividualID(g.Len()) {
		if typed := min(1, len(d.stated.Row(int(u)))); g.Node(u) == u {
			n.all[typed]++
			eachProperty(g, u, func(place int) { n.byProperty[place][typed]++ })
		}
	}
	return n
}

// familiarity is the chance that an untyped individual is of a kind that the typed ones show. It is low where its
// properties are all but unknown among those, as for the nodes that stand for dates or addresses.
func (n *usage) familiarity(g *feature.Graph, u owl.IndividualID) float64 {
	// One typed individual vouches for so many untyped ones, or more where most are untyped.
	const vouched = 10
	if n.all[1] == 0 {
		return 1
	}
	var strange, properties float64
	eachProperty(g, u, func(place int) {
		if count := n.byProperty[place]; count[0] > 1 {
			strange += max(0, 1-vouched*max(1, n.all[0]/n.all[1])*count[1]/count[0])
		}
		properties++
	})
	return 1 - 0.99*strange*strange/(properties*properties)
}
