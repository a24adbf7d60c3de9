package types

import (
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/text"
)

// hints are evidence that needs no member of the class: the classes that an individual is named after, and those
// that the schema means its properties for.
type hints struct {
	names map[string][]spelling // by first word, the longest first
	// includes holds, by role, the classes of schema:domainIncludes, and of rangeIncludes for an inverse.
	includes     []classes
	dataIncludes []classes
}

type spelling struct {
	words []string
	class owl.ClassID
}

// spellings returns the words and numbers of an entity's label and of its local name.
func spellings(o *owl.Ontology, iri owl.IRI) (all [][]string) {
	for _, name := range []string{o.Label(iri), iri.LocalName()} {
		if words := text.Split(name); len(words) > 0 {
			all = append(all, words)
		}
	}
	return all
}

func newHints(d *data) hints {
	const minLetters = 3 // shorter names turn up by chance
	o := d.graph.Ontology
	h := hints{map[string][]spelling{}, make([]classes, 2*o.ObjectProperties.Len()), make([]classes, o.DataProperties.Len())}
	for c, class := range o.Classes.All() {
		for _, words := range spellings(o, owl.IRI(class)) {
			if len(strings.Join(words, "")) >= minLetters {
				h.names[words[0]] = append(h.names[words[0]], spelling{words, d.first[c]})
			}
		}
	}
	for _, list := range h.names {
		slices.SortStableFunc(list, func(a, b spelling) int { return len(b.words) - len(a.words) })
	}
	for _, p := range o.ObjectProperties.All() {
		role, _ := d.graph.Role(p.Forward())
		h.includes[role] = d.included(h.includes[role], owl.IRI(p), "domainIncludes")
		h.includes[d.graph.Inverse(role)] = d.included(h.includes[d.graph.Inverse(role)], owl.IRI(p), "rangeIncludes")
	}
	for id, p := range o.DataProperties.All() {
		h.dataIncludes[id] = d.included(nil, owl.IRI(p), "domainIncludes")
	}
	return h
}

// included adds to a set the classes that a property of schema.org gives for another property.
func (d *data) included(s classes, property owl.IRI, name string) classes {
	o := d.graph.Ontology
	for _, note := range o.Notes(property) {
		if iri := string(note.Property); iri == "https://schema.org/"+name || iri == "http://schema.org/"+name {
			if c, ok := o.Classes.ID(owl.Class(note.Value.IRI)); ok {
				s = append(s, d.first[c])
			}
		}
	}
	return slice.Set(s)
}

// namesakes returns the classes whose name stands within an individual's. A match inside a longer one does not count.
func (d *data) namesakes(u owl.IndividualID) (found classes) {
	o := d.graph.Ontology
	if int(u) >= o.NamedIndividuals {
		return nil
	}
	for _, words := range spellings(o, owl.IRI(o.Individuals.At(u))) {
		covered := 0
		for at, word := range words {
			for _, s := range d.hints.names[word] {
				if end := at + len(s.words); end > covered && end <= len(words) && slices.Equal(words[at:end], s.words) {
					covered, found = end, append(found, s.class)
				}
			}
		}
	}
	return slice.Set(found)
}

// An inclusion is a property of an individual, with the classes that the schema means it for.
type inclusion struct {
	property owl.Object
	classes  classes
}

func (d *data) inclusions(u owl.IndividualID) (found []inclusion) {
	for role := range d.graph.Links(u) {
		if s := d.hints.includes[role]; s != nil {
			found = append(found, inclusion{d.graph.Property(role), s})
		}
	}
	var seen []owl.DataPropertyID
	for _, v := range d.graph.Values(u) {
		if s := d.hints.dataIncludes[v.Property]; s != nil && !slices.Contains(seen, v.Property) {
			seen, found = append(seen, v.Property), append(found, inclusion{d.graph.Ontology.DataProperties.At(v.Property), s})
		}
	}
	return found
}
