package export

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/lex"
	"github.com/ontokern/ontokern/internal/syntax/ntriples"
	"github.com/ontokern/ontokern/internal/syntax/rdfowl"
)

// triplesOf returns the lines of N-Triples for some statements. Blank nodes start with a prefix.
func triplesOf(statements []owl.Statement, prefix string) (lines []string, blank bool, err error) {
	g := rdfowl.Encode(statements)
	for _, t := range g.Triples {
		line, err := ntriples.Spell(g, t, prefix)
		if err != nil {
			return nil, false, err
		}
		lines, blank = append(lines, line+"\n"), blank || g.Kind(t.S) == rdf.Blank || g.Kind(t.O) == rdf.Blank
	}
	return lines, blank, nil
}

// perOperation bounds the axioms of one operation, since stores refuse very long ones.
const perOperation = 50

// WriteUpdate writes a SPARQL Update that removes some statements and then adds others, in the graph from which about
// was read.
func WriteUpdate(w io.Writer, remove, add []owl.Statement, about *owl.Ontology) error {
	within := func(lines []string) string { return "{\n" + strings.Join(lines, "") + "}" }
	if at := slices.IndexFunc(about.Documents, func(d owl.Document) bool { return d.Graph != "" }); at >= 0 {
		graph, plain := about.Documents[at].Graph, within
		if err := lex.CheckIRI(string(graph)); err != nil {
			return err
		}
		within = func(lines []string) string { return "{ GRAPH <" + string(graph) + "> " + plain(lines) + " }" }
	}
	var operations []string
	for part := range slices.Chunk(Reworded(remove, about.Wording), perOperation) {
		lines, blank, err := triplesOf(part, "")
		if err != nil {
			return err
		} else if blank {
			return fmt.Errorf("an update cannot name a blank node to remove, as among %s", owl.Text(part[0].Axiom))
		}
		operations = append(operations, "DELETE DATA "+within(lines))
	}
	find := about.Finder()
	for _, s := range remove { // what annotates an axiom would state it again
		if id, stated := find(s.Axiom); stated && about.Statement(id).Annotations != nil {
			g := rdfowl.Encode(Reworded([]owl.Statement{s}, about.Wording))
			pattern, t := []string{"?axiom ?p ?o .\n"}, g.Triples[0]
			for _, part := range []rdf.Triple{{P: rdf.AnnotatedSource, O: t.S}, {P: rdf.AnnotatedProperty, O: t.P}, {P: rdf.AnnotatedTarget, O: t.O}} {
				line, _ := ntriples.Spell(g, rdf.Triple{S: rdf.Type, P: part.P, O: part.O}, "") // its terms were checked above
				_, rest, _ := strings.Cut(line, " ")
				pattern = append(pattern, "?axiom "+rest+"\n")
			}
			operations = append(operations, "DELETE "+within(pattern[:1])+" WHERE "+within(pattern))
		}
	}
	for part := range slices.Chunk(Reworded(add, about.Wording), perOperation) {
		lines, _, err := triplesOf(part, fmt.Sprintf("n%dx", len(operations)))
		if err != nil {
			return err
		}
		operations = append(operations, "INSERT "+within(lines)+" WHERE { }") // some stores refuse blank nodes in INSERT DATA
	}
	_, err := io.WriteString(w, strings.Join(operations, " ;\n")+"\n")
	return err
}
