package link

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// A Node is an individual, by its id, or after those a class or a data value.
type Node int32

// A Role is a property, or its inverse if odd. Object properties come first, then data properties, then rdf:type.
type Role int32

// Inverse returns the role that runs the other way.
func (r Role) Inverse() Role { return r ^ 1 }

// Backward reports whether the role runs from objects to subjects.
func (r Role) Backward() bool { return r&1 != 0 }

// A Link joins two nodes.
type Link struct {
	From Node
	Role Role
	To   Node
}

// Reversed returns the same link as seen from its other end.
func (l Link) Reversed() Link { return Link{l.To, l.Role.Inverse(), l.From} }

// Forward returns the link as it would be stated.
func (l Link) Forward() Link {
	if l.Role.Backward() {
		return l.Reversed()
	}
	return l
}

// A Question asks where a role leads from a node.
type Question struct {
	From Node
	Role Role
}

func (l Link) question() Question { return Question{l.From, l.Role} }

func (q Question) compare(r Question) int {
	return cmp.Or(cmp.Compare(q.Role, r.Role), cmp.Compare(q.From, r.From))
}

// The values of a data property count as links if it has at most maxValues of them, which are used leastUses times
// each on average. Beyond that they are measurements or names, which links cannot predict.
const maxValues, leastUses = 64, 4

// Data are the facts of an ontology as links between nodes. They leave out the guesses that nobody has reviewed.
type Data struct {
	Ontology *owl.Ontology
	// Links are those between individuals and to data values, and IDs their axioms.
	Links []Link
	IDs   []owl.AxiomID

	types  []Link // evidence only
	values []value
	nodeOf map[value]Node
}

type value struct {
	property owl.DataPropertyID
	literal  owl.LiteralID
}

// NewData numbers the nodes and roles of an ontology.
func NewData(o *owl.Ontology) *Data {
	d, guessed := &Data{Ontology: o, nodeOf: map[value]Node{}}, map[owl.AxiomID]bool{}
	for _, id := range o.Guesses() {
		guessed[id] = true
	}
	add := func(l Link, id owl.AxiomID) {
		if !guessed[id] {
			d.Links, d.IDs = append(d.Links, l), append(d.IDs, id)
		}
	}
	for i, f := range o.Links {
		add(Link{Node(f.Subject), Role(2 * f.Property), Node(f.Object)}, o.LinkID(i))
	}
	for i, f := range o.Types {
		if !guessed[o.TypeID(i)] {
			d.types = append(d.types, d.typeLink(f))
		}
	}
	uses, distinct := make([]int, o.DataProperties.Len()), make([][]owl.LiteralID, o.DataProperties.Len())
	for _, f := range o.Values {
		if uses[f.Property]++; len(distinct[f.Property]) <= maxValues && !slices.Contains(distinct[f.Property], f.Value) {
			distinct[f.Property] = append(distinct[f.Property], f.Value)
		}
	}
	for i, f := range o.Values {
		if n := len(distinct[f.Property]); n <= maxValues && uses[f.Property] >= leastUses*n {
			v := value{f.Property, f.Value}
			if _, known := d.nodeOf[v]; !known {
				d.nodeOf[v], d.values = Node(d.nodes()), append(d.values, v)
			}
			add(Link{Node(f.Subject), d.dataRole(f.Property), d.nodeOf[v]}, o.ValueID(i))
		}
	}
	return d
}

// leastLinks is the size below which a graph shows no pattern that could be tested.
const leastLinks = 30

// Lacks returns what an ontology lacks for links to be learned, or "".
func Lacks(o *owl.Ontology) string {
	if len(o.Links) < leastLinks && len(NewData(o).Links) < leastLinks {
		return "the ontology has fewer than 30 links between individuals, which is too few to learn from"
	}
	return ""
}

func (d *Data) firstClass() Node { return Node(d.Ontology.Individuals.Len()) }
func (d *Data) firstValue() Node { return d.firstClass() + Node(d.Ontology.Classes.Len()) }
func (d *Data) nodes() int       { return int(d.firstValue()) + len(d.values) }
func (d *Data) roles() int       { return int(d.typeRole()) + 2 }
func (d *Data) typeRole() Role {
	return d.dataRole(owl.DataPropertyID(d.Ontology.DataProperties.Len()))
}

func (d *Data) typeLink(f owl.TypeFact) Link {
	return Link{Node(f.Individual), d.typeRole(), d.firstClass() + Node(f.Class)}
}

func (d *Data) dataRole(p owl.DataPropertyID) Role {
	return Role(2 * (d.Ontology.ObjectProperties.Len() + int(p)))
}

// Named reports whether a node can be written in a suggestion, which an anonymous individual cannot.
func (d *Data) Named(n Node) bool {
	return int(n) < d.Ontology.NamedIndividuals || n >= d.firstValue()
}

// ObjectRole returns the reasoner's form of a role between individuals.
func (d *Data) ObjectRole(r Role) (role owl.Role, ok bool) {
	return owl.Role(r), r < d.dataRole(0)
}

// Role returns the role of an object or data property.
func (d *Data) Role(property owl.IRI) (Role, bool) {
	if p, ok := d.Ontology.ObjectProperties.ID(owl.ObjectProperty(property)); ok {
		return Role(2 * p), true
	}
	p, ok := d.Ontology.DataProperties.ID(owl.DataProperty(property))
	return d.dataRole(p), ok
}

// Value returns the node of a data role's value, given as [owl.Text] writes it.
func (d *Data) Value(r Role, text string) (Node, bool) {
	at := slices.IndexFunc(d.values, func(v value) bool {
		return d.dataRole(v.property) == r && owl.Text(d.Ontology.Literals[v.literal]) == text
	})
	return d.firstValue() + Node(at), at >= 0
}

// Individual returns the name of a node that is one.
func (d *Data) Individual(n Node) owl.Individual {
	return d.Ontology.Individuals.At(owl.IndividualID(n))
}

// Property returns the expression of a role between individuals, or else the data property, or nil for rdf:type.
func (d *Data) Property(r Role) owl.Object {
	if role, ok := d.ObjectRole(r); ok {
		return d.Ontology.Property(role)
	} else if r >= d.typeRole() {
		return nil
	}
	return d.Ontology.DataProperties.At(owl.DataPropertyID((r - d.dataRole(0)) / 2))
}

// Axiom returns the assertion of a link.
func (d *Data) Axiom(l Link) owl.Axiom {
	l = l.Forward()
	switch x := d.Class(l.Role, l.To).(type) {
	case owl.ObjectHasValue:
		return owl.ObjectPropertyAssertion{Property: x.Property, Subject: d.Individual(l.From), Object: x.Value}
	case owl.DataHasValue:
		return owl.DataPropertyAssertion{Property: x.Property, Subject: d.Individual(l.From), Value: x.Value}
	default:
		return owl.ClassAssertion{Class: x, Individual: d.Individual(l.From)}
	}
}

// anyNode stands for "some value" in a condition.
const anyNode Node = -1

// Class returns the class of the individuals from which a role leads to a node.
func (d *Data) Class(r Role, to Node) owl.ClassExpression {
	switch p := d.Property(r).(type) {
	case owl.ObjectPropertyExpression:
		if to == anyNode {
			return owl.ObjectSomeValuesFrom{Property: p, Filler: owl.Thing}
		}
		return owl.ObjectHasValue{Property: p, Value: d.Individual(to)}
	case owl.DataProperty:
		if to == anyNode {
			return owl.DataSomeValuesFrom{Property: p, Filler: owl.RDFSLiteral}
		}
		return owl.DataHasValue{Property: p, Value: d.Ontology.Literals[d.values[to-d.firstValue()].literal]}
	}
	return d.Ontology.Classes.At(owl.ClassID(to - d.firstClass()))
}
