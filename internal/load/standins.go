package load

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// replaceStandIns puts rdf:type and rdfs:subClassOf in the place of the properties that the user named for them,
// and returns how the files had it.
func (l *loader) replaceStandIns() (wording owl.Wording, err error) {
	if len(l.TypeProperties)+len(l.SubClassProperties) == 0 {
		return wording, nil
	}
	predicates := l.predicates()
	if wording.Type, err = l.replace(predicates, l.TypeProperties, rdf.Type); err != nil {
		return wording, fmt.Errorf("the property to read as rdf:type: %w", err)
	}
	if wording.SubClassOf, err = l.replace(predicates, l.SubClassProperties, rdf.SubClassOf); err != nil {
		return wording, fmt.Errorf("the property to read as rdfs:subClassOf: %w", err)
	}
	return wording, nil
}

// predicates returns the predicates of the RDF files, with their labels and OBO ids, to look names up in.
func (l *loader) predicates() *owl.Ontology {
	g, b := l.graph, owl.Builder{Documents: l.builder.Documents}
	used := make([]bool, g.Terms())
	for _, t := range g.Triples {
		if !used[t.P] {
			used[t.P] = true
			b.ObjectProperty(owl.ObjectProperty(g.Text(t.P)))
		}
	}
	for _, t := range g.Triples {
		if !used[t.S] || g.Kind(t.O) != rdf.Literal {
			continue
		}
		if p := owl.AnnotationProperty(g.Text(t.P)); p == owl.Label || p == obo.Shorthand || p == obo.ID {
			b.AddNotes(owl.IRI(g.Text(t.S)), owl.Note{Annotation: owl.TextNote(p, g.Text(t.O))})
		}
	}
	return b.Build()
}

func (l *loader) replace(predicates *owl.Ontology, names []string, standard rdf.Term) (*owl.Predicates, error) {
	if len(names) == 0 {
		return nil, nil
	}
	g := l.graph
	var standIns []rdf.Term
	for _, name := range names {
		e, err := predicates.Resolve(name, owl.ObjectPropertyKind)
		if err != nil {
			return nil, err
		}
		standIns = append(standIns, g.Named(string(e.IRI)))
	}
	used := usage(g, append(standIns, standard))
	for i, t := range g.Triples {
		if slices.Contains(standIns, t.P) && g.Kind(t.O) == rdf.IRI {
			g.Triples[i].P = standard
		} else if t.P == rdf.AnnotatedProperty && slices.Contains(standIns, t.O) {
			g.Triples[i].O = standard
		}
	}
	return used, nil
}

// usage notes which of some properties of one meaning the graph uses where. The first is the usual one if none is used.
func usage(g *rdf.Graph, properties []rdf.Term) *owl.Predicates {
	iri := func(t rdf.Term) owl.IRI { return owl.IRI(g.Text(t)) }
	each := func(visit func(t rdf.Triple, property int)) {
		for _, t := range g.Triples {
			if i := slices.Index(properties, t.P); i >= 0 && g.Kind(t.O) == rdf.IRI && t.O >= rdf.Builtins {
				visit(t, i)
			}
		}
	}
	totals, counts := make([]int, len(properties)), map[rdf.Term][]int{}
	each(func(t rdf.Triple, property int) {
		if counts[t.O] == nil {
			counts[t.O] = make([]int, len(properties))
		}
		counts[t.O][property]++
		totals[property]++
	})
	commonest := func(counts []int) rdf.Term { return properties[slices.Index(counts, slices.Max(counts))] }
	totals[len(totals)-1] = 0 // the user named a property of their own
	p := &owl.Predicates{Usual: iri(commonest(totals)), ByClass: map[owl.IRI]owl.IRI{}, Exceptions: map[[2]owl.IRI][]owl.IRI{}}
	for class, counts := range counts {
		p.ByClass[iri(class)] = iri(commonest(counts))
	}
	exceptions := map[[2]rdf.Term]map[rdf.Term]bool{}
	each(func(t rdf.Triple, _ int) {
		if t.P != commonest(counts[t.O]) {
			exceptions[[2]rdf.Term{t.S, t.O}] = map[rdf.Term]bool{}
		}
	})
	each(func(t rdf.Triple, _ int) {
		if stated := exceptions[[2]rdf.Term{t.S, t.O}]; stated != nil {
			stated[t.P] = true
		}
	})
	for pair, stated := range exceptions {
		key := [2]owl.IRI{iri(pair[0]), iri(pair[1])}
		for _, property := range slices.SortedFunc(maps.Keys(stated), func(a, b rdf.Term) int { return cmp.Compare(iri(a), iri(b)) }) {
			p.Exceptions[key] = append(p.Exceptions[key], iri(property))
		}
	}
	return p
}
