package match

import (
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/match/lexical"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/text"
)

// A termID is a vertex of the union of the ontologies' graphs.
type termID int32

type term struct {
	owl.Entity
	source    int32
	matchable bool
	names     []text.Name
	firstName lexical.NameID

	parents    []termID // its stated superclasses, superproperties or types
	uses       []termID // the other terms of its own axioms, such as the whole that it is part of
	neighbours []termID // all that an axiom joins it with, either way
	// ends are the classes of a property's domain and range.
	ends [2][]termID
}

// A union holds the terms of all the ontologies.
type union struct {
	inputs []Input
	terms  []term
	ids    []map[owl.Entity]termID // by source
	// described says that individuals are matched by their values and links. They then have no names and no edges here.
	described bool
	disjoint  [][]termID // sets of classes that share no member
}

func newUnion(ctx context.Context, inputs []Input) (*union, error) {
	u := &union{inputs: inputs, described: allDescribed(inputs)}
	for source, input := range inputs {
		if err := u.addTerms(ctx, int32(source), input); err != nil {
			return nil, err
		}
		u.addEdges(input.Ontology, u.ids[source])
	}
	for i := range u.terms {
		t := &u.terms[i]
		for _, list := range []*[]termID{&t.parents, &t.uses, &t.neighbours} {
			*list = slice.Set(*list)
		}
	}
	return u, ctx.Err()
}

func (u *union) addTerms(ctx context.Context, source int32, input Input) error {
	o, ids := input.Ontology, map[owl.Entity]termID{}
	namer := text.NewNamer(o)
	for _, kind := range owl.TermKinds {
		for iri := range o.Entities(kind) {
			if err := ctx.Err(); err != nil {
				return err
			}
			isVocabulary := iri.Reserved() || strings.HasPrefix(string(iri), owl.OBOInOWL) || strings.HasPrefix(string(iri), owl.SKOS)
			isPun := kind == owl.IndividualKind && o.Classes.Has(owl.Class(iri))
			if isVocabulary || isPun || o.Obsolete(iri) || kind == owl.IndividualKind && namer.HoldsName(iri) {
				continue
			}
			t := term{Entity: owl.Entity{Kind: kind, IRI: iri}, source: source}
			if kind != owl.IndividualKind || !u.described {
				t.names = namer.Names(iri)
			}
			t.matchable = input.Matchable == nil || input.Matchable(iri)
			ids[t.Entity], u.terms = termID(len(u.terms)), append(u.terms, t)
		}
	}
	u.ids = append(u.ids, ids)
	return nil
}

// ancestors returns the terms up to some steps above t, nearest first, but no more than maxAncestors.
func (u *union) ancestors(t termID, steps int) []termID {
	found := []termID{t}
	for from := 0; steps > 0 && from < len(found); steps-- {
		level := found[from:]
		from = len(found)
		for _, below := range level {
			for _, p := range u.terms[below].parents {
				if len(found) <= maxAncestors && !slices.Contains(found, p) {
					found = append(found, p)
				}
			}
		}
	}
	return found[1:]
}

const maxAncestors = 64
