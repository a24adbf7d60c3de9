package owl

import "cmp"

// A Wording says with which properties a graph states types and superclasses. A field is nil where that is the standard one.
type Wording struct{ Type, SubClassOf *Predicates }

// Predicates are the properties that a graph uses with one meaning, such as Wikidata's P31 and P106 for rdf:type.
type Predicates struct {
	Usual IRI
	// ByClass holds the property that most often has a class as its object.
	ByClass map[IRI]IRI
	// Exceptions holds the properties of each subject and class that are not stated with that one alone.
	Exceptions map[[2]IRI][]IRI
}

// Of returns the properties with which the graph joins a subject to a class, or would.
func (p *Predicates) Of(subject, class IRI) []IRI {
	if stated := p.Exceptions[[2]IRI{subject, class}]; stated != nil {
		return stated
	}
	return []IRI{cmp.Or(p.ByClass[class], p.Usual)}
}
