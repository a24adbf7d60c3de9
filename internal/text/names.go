package text

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// A Scope says how surely a name means just its term.
type Scope uint8

// The scopes, surest first.
const (
	Label        Scope = iota // a label, or the end of the IRI
	Synonym                   // an exact synonym
	LooseSynonym              // a broad, narrow or related synonym
	noName
)

// A Name is one of the names of a term.
type Name struct {
	Text  string
	Scope Scope
	// Broader and Narrower say so of a loose synonym, beside its term.
	Broader, Narrower bool
}

// maxNames bounds the names of one term that are compared.
const maxNames = 64

const skosXL = "http://www.w3.org/2008/05/skos-xl#"

var standardScopes = map[owl.IRI]Scope{
	owl.IRI(owl.Label): Label, owl.IRI(owl.PrefLabel): Label, skosXL + "prefLabel": Label,
	owl.SKOS + "altLabel": Synonym, skosXL + "altLabel": Synonym, owl.IRI(obo.ExactSynonym): Synonym,
	owl.OBO + "IAO_0000111": Synonym, owl.OBO + "IAO_0000118": Synonym, owl.OBO + "IAO_0000589": Synonym,
	owl.SKOS + "hiddenLabel": LooseSynonym, skosXL + "hiddenLabel": LooseSynonym,
	owl.IRI(obo.BroadSynonym): LooseSynonym, owl.IRI(obo.NarrowSynonym): LooseSynonym, owl.IRI(obo.RelatedSynonym): LooseSynonym,
	owl.IRI(obo.SynonymType): noName,
}

// A Namer finds the names of the terms of one ontology.
type Namer struct {
	o      *owl.Ontology
	scopes map[owl.IRI]Scope
	supers map[owl.IRI]owl.IRI
	// facts holds the assertions that give names, since a file may declare such a property as a data or object property.
	facts map[owl.IRI][]owl.Annotation
	// holders are the resources that stand for a name or a definition, and so are no terms.
	holders map[owl.IRI]bool
}

// NewNamer returns a namer for one goroutine.
func NewNamer(o *owl.Ontology) *Namer {
	n := &Namer{o, map[owl.IRI]Scope{}, map[owl.IRI]owl.IRI{}, map[owl.IRI][]owl.Annotation{}, map[owl.IRI]bool{}}
	for _, s := range o.Schema {
		if a, ok := s.Axiom.(owl.SubAnnotationPropertyOf); ok {
			if old, ok := n.supers[owl.IRI(a.Sub)]; !ok || owl.IRI(a.Super) < old {
				n.supers[owl.IRI(a.Sub)] = owl.IRI(a.Super)
			}
		}
	}
	add := func(subject owl.IndividualID, property owl.IRI, value owl.AnnotationValue) {
		if n.scope(property) != noName || property == skosXL+"literalForm" {
			iri := owl.IRI(o.Individuals.At(subject))
			n.facts[iri] = append(n.facts[iri], owl.Annotation{Property: owl.AnnotationProperty(property), Value: value})
		}
	}
	for _, f := range o.Values {
		add(f.Subject, owl.IRI(o.DataProperties.At(f.Property)), owl.AnnotationValue{Literal: o.Literals[f.Value]})
	}
	for _, f := range o.Links {
		if p := owl.IRI(o.ObjectProperties.At(f.Property)); strings.HasPrefix(string(p), skosXL) {
			add(f.Subject, p, owl.AnnotationValue{IRI: owl.IRI(o.Individuals.At(f.Object))})
		}
	}
	for _, f := range o.Types {
		if class := string(o.Classes.At(f.Class)); strings.HasPrefix(class, owl.OBOInOWL) || class == skosXL+"Label" {
			n.holders[owl.IRI(o.Individuals.At(f.Individual))] = true
		}
	}
	return n
}

// scope tells what kind of name a property gives: by a standard, by its own name, or by its superproperty.
func (n *Namer) scope(property owl.IRI) Scope {
	if scope, ok := standardScopes[property]; ok {
		return scope
	}
	if scope, ok := n.scopes[property]; ok {
		return scope
	}
	n.scopes[property] = noName // ends a cycle of superproperties
	scope := scopeByName(Split(n.o.Display(property)))
	if super, ok := n.supers[property]; ok && scope == noName {
		scope = max(Synonym, n.scope(super))
	}
	n.scopes[property] = scope
	return scope
}

func scopeByName(words []string) Scope {
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(some, w) })
	}
	switch text := strings.TrimPrefix(strings.Join(words, " "), "has "); {
	case slices.Contains([]string{"name", "label", "title", "full name", "preferred name", "preferred term", "preferred label", "pref label"}, text):
		return Label
	case has("type", "source", "category", "id", "code"):
		return noName
	case has("synonym", "synonyms", "syn") && has("broad", "narrow", "related"), has("abbreviation", "acronym"):
		return LooseSynonym
	case has("synonym", "synonyms", "syn"), has("alternative", "alternate", "alt", "display") && has("name", "term", "label"):
		return Synonym
	}
	return noName
}

func (n *Namer) annotations(subject owl.IRI) []owl.Annotation {
	all := slices.Clip(n.facts[subject])
	for _, note := range n.o.Notes(subject) {
		all = append(all, note.Annotation)
	}
	return all
}

// Names returns the names of a term, surest first. The end of its IRI is one unless it is a code.
func (n *Namer) Names(term owl.IRI) []Name {
	var names []Name
	for _, a := range n.annotations(term) {
		scope := n.scope(owl.IRI(a.Property))
		name := func(text string) Name {
			return Name{text, scope, a.Property == obo.BroadSynonym, a.Property == obo.NarrowSynonym}
		}
		switch {
		case scope == noName:
		case a.Value.IRI == "":
			names = append(names, name(a.Value.Literal.Text))
		default:
			n.holders[a.Value.IRI] = n.holders[a.Value.IRI] || !n.o.Classes.Has(owl.Class(a.Value.IRI))
			for _, inner := range n.annotations(a.Value.IRI) {
				if inner.Property == owl.Label || inner.Property == skosXL+"literalForm" || inner.Property == owl.RDF+"value" {
					names = append(names, name(inner.Value.Literal.Text))
				}
			}
		}
	}
	local := term.LocalName()
	if text, err := url.PathUnescape(local); err == nil {
		local = text
	}
	// Some tools copy the code into the label.
	names = slices.DeleteFunc(names, func(name Name) bool {
		return strings.TrimSpace(name.Text) == "" || name.Text == local && IsSerial(local)
	})
	if labelled := slices.ContainsFunc(names, func(name Name) bool { return name.Scope == Label }); !labelled && !IsSerial(local) {
		names = append(names, Name{Text: local})
	} else if labelled && !strings.ContainsAny(local, "0123456789") && len(local) > 2 {
		names = append(names, Name{Text: local, Scope: Synonym})
	}
	slices.SortFunc(names, func(a, b Name) int { return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Text, b.Text)) })
	seen := make(map[string]bool, len(names))
	names = slices.DeleteFunc(names, func(name Name) bool {
		key := strings.ToLower(strings.ReplaceAll(name.Text, "_", " "))
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
	return names[:min(len(names), maxNames)]
}

// HoldsName reports whether an individual only stands for a name or definition. That is known once the names of
// the terms that use it have been read.
func (n *Namer) HoldsName(individual owl.IRI) bool { return n.holders[individual] }

// Definition returns what defines a term, or else its comments.
func (n *Namer) Definition(term owl.IRI) string {
	var definitions, comments []string
	for _, note := range n.o.Notes(term) {
		switch note.Property {
		case obo.Definition, owl.SKOS + "definition":
			definitions = append(definitions, note.Value.Literal.Text)
		case owl.Comment:
			comments = append(comments, note.Value.Literal.Text)
		}
	}
	return cmp.Or(strings.Join(definitions, " "), strings.Join(comments, " "))
}

// GivesLabel reports whether the values of a property are labels.
func (n *Namer) GivesLabel(property owl.IRI) bool { return n.scope(property) == Label }
