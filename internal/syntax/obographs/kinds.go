package obographs

import (
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

// A builtin is a predicate whose meaning the format fixes.
type builtin uint8

const (
	isA builtin = iota + 1
	instanceOf
	inverseOf
	subPropertyOf
)

var builtins = map[string]builtin{
	"is_a": isA, "rdfs:subClassOf": isA, owl.RDFS + "subClassOf": isA,
	"type": instanceOf, "rdf:type": instanceOf, owl.RDF + "type": instanceOf,
	"inverseOf": inverseOf, "owl:inverseOf": inverseOf, owl.OWL + "inverseOf": inverseOf,
	"subPropertyOf": subPropertyOf, "rdfs:subPropertyOf": subPropertyOf, owl.RDFS + "subPropertyOf": subPropertyOf,
}

// precedence decides for a node that is used as several kinds.
var precedence = []owl.Kind{owl.IndividualKind, owl.AnnotationPropertyKind, owl.DataPropertyKind, owl.ObjectPropertyKind, owl.ClassKind}

func (r *reader) key(id string) owl.IRI { return r.ids.IRI(strings.TrimPrefix(id, "_:")) }

func (r *reader) mark(kind owl.Kind, ids ...string) {
	for _, id := range ids {
		r.known[owl.Entity{Kind: kind, IRI: r.key(id)}] = true
	}
}

func (r *reader) knownKind(iri owl.IRI) (owl.Kind, bool) {
	for _, kind := range precedence {
		if r.known[owl.Entity{Kind: kind, IRI: iri}] {
			return kind, true
		}
	}
	return owl.ClassKind, false
}

// kind returns what a node is. One of which nothing is known is a class.
func (r *reader) kind(id string) owl.Kind {
	kind, _ := r.knownKind(r.key(id))
	return kind
}

func (r *reader) surveyEdge(e edge) {
	switch builtins[e.Pred] {
	case isA:
		r.mark(owl.ClassKind, e.Sub, e.Obj)
	case instanceOf:
		r.mark(owl.IndividualKind, e.Sub)
		r.mark(owl.ClassKind, e.Obj)
	case inverseOf:
		r.mark(owl.ObjectPropertyKind, e.Sub, e.Obj)
	case subPropertyOf:
		r.peers = append(r.peers, []string{e.Sub, e.Obj})
	default:
		r.links = append(r.links, e)
	}
}

func (r *reader) surveyEquivalence(e equivalentNodes) { r.peers = append(r.peers, e.NodeIDs) }

func (r *reader) surveyDefinition(d logicalDefinition) {
	r.mark(owl.ClassKind, d.DefinedClassID)
	r.mark(owl.ClassKind, d.GenusIDs...)
	for _, x := range d.Restrictions {
		r.mark(owl.ClassKind, x.FillerID)
	}
}

func (r *reader) surveyDomainRange(d domainRange) {
	r.mark(owl.ClassKind, d.DomainClassIDs...)
	r.mark(owl.ClassKind, d.RangeClassIDs...)
}

// inferKinds gives a node without a type the kind of its equivalents, subproperties and superproperties, and makes it
// an individual if an individual links to it. The result does not depend on the order of the edges.
func (r *reader) inferKinds() {
	peers, objects := map[owl.IRI][]owl.IRI{}, map[owl.IRI][]owl.IRI{}
	for _, ids := range r.peers {
		for _, id := range ids {
			first, other := r.key(ids[0]), r.key(id)
			peers[first], peers[other] = append(peers[first], other), append(peers[other], first)
		}
	}
	for _, e := range r.links {
		if r.kind(e.Pred) != owl.AnnotationPropertyKind {
			objects[r.key(e.Sub)] = append(objects[r.key(e.Sub)], r.key(e.Obj))
		}
	}
	for _, kind := range precedence[:len(precedence)-1] {
		var todo []owl.IRI
		for e := range r.known {
			if e.Kind == kind {
				todo = append(todo, e.IRI)
			}
		}
		for i := 0; i < len(todo); i++ {
			next := peers[todo[i]]
			if kind == owl.IndividualKind {
				next = append(next, objects[todo[i]]...)
			}
			for _, iri := range next {
				if _, ok := r.knownKind(iri); !ok {
					r.known[owl.Entity{Kind: kind, IRI: iri}], todo = true, append(todo, iri)
				}
			}
		}
	}
}
