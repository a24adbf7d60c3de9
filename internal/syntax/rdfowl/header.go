package rdfowl

import (
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/syntax"
)

// A Part is the run of a graph's triples that one document gave.
type Part struct {
	syntax.Sink
	start, end int
	ontology   rdf.Term
}

// NewPart takes the triples of g from start on as the sink's document, and fills in its IRIs,
// imports and prefixes. That is all that can be read before the imports are.
func NewPart(g *rdf.Graph, start int, sink syntax.Sink) Part {
	part, document := Part{Sink: sink, start: start, end: len(g.Triples)}, sink.Document()
	for _, p := range g.Prefixes {
		document.Prefixes[p.Name] = owl.IRI(p.IRI)
	}
	g.Prefixes = nil
	var headers, versions []rdf.Triple
	rank := map[rdf.Term]int{} // a header that another refers to is not this document's
	for _, t := range g.Triples[start:] {
		switch t.P {
		case rdf.Type:
			if t.O == rdf.Ontology {
				headers = append(headers, t)
			}
		case rdf.VersionIRI:
			versions = append(versions, t)
		case rdf.Imports, rdf.PriorVersion, rdf.BackwardCompatibleWith, rdf.IncompatibleWith:
			if t.P == rdf.Imports && g.Kind(t.O) == rdf.IRI {
				document.Imports = append(document.Imports, owl.IRI(g.Text(t.O)))
			}
			if t.S != t.O {
				rank[t.S], rank[t.O] = min(rank[t.S], 0)|1, -2
			}
		}
	}
	document.Imports = slice.Set(document.Imports)
	for _, t := range headers {
		if best := part.ontology; best == rdf.None || rank[t.S] > rank[best] || rank[t.S] == rank[best] && g.Text(t.S) < g.Text(best) {
			part.ontology = t.S
		}
	}
	if g.Kind(part.ontology) == rdf.IRI {
		document.IRI = owl.IRI(g.Text(part.ontology))
	}
	for _, t := range versions {
		if t.S == part.ontology {
			document.VersionIRI = max(document.VersionIRI, owl.IRI(g.Text(t.O)))
		}
	}
	return part
}
