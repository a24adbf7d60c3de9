package browse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
	"github.com/ontokern/ontokern/internal/text"
)

// A Hit is an entity that a search has found. Synonym is the name that fitted, unless that is its own.
type Hit struct {
	display.Entity
	Kind    display.EntityKind `json:"kind"`
	Synonym string             `json:"synonym,omitempty"`
}

type searchEntry struct {
	entity  owl.Entity
	folded  string
	synonym string
}

func (b *Browser) indexNames() (entries []searchEntry) {
	m, namer := b.o, text.NewNamer(b.o)
	for _, kind := range owl.TermKinds {
		for iri := range m.Entities(kind) {
			if m.Obsolete(iri) {
				continue
			}
			id, isOBO := iri.OBOID()
			if !isOBO {
				id = iri.LocalName()
			}
			first := len(entries)
			add := func(name, synonym string) {
				e := searchEntry{owl.Entity{Kind: kind, IRI: iri}, display.Fold(name), synonym}
				if !slices.ContainsFunc(entries[first:], func(other searchEntry) bool { return other.folded == e.folded }) {
					entries = append(entries, e)
				}
			}
			add(m.Display(iri), "")
			add(id, id)
			for _, name := range namer.Names(iri) {
				add(name.Text, name.Text)
			}
		}
	}
	return entries
}

// Search finds up to limit entities by IRI, or by the words of a label, synonym or id. Whole names come first, and
// then those that start with the text. By default they are classes or individuals.
func (b *Browser) Search(text string, limit int, kinds ...display.EntityKind) []Hit {
	if len(kinds) == 0 {
		kinds = []display.EntityKind{display.ClassKind, display.IndividualKind}
	}
	hits := []Hit{}
	for _, kind := range kinds {
		if iri := strings.Trim(text, " <>"); b.has(kind, iri) {
			hits = append(hits, Hit{Entity: b.entity(owl.IRI(iri)), Kind: kind})
		}
	}
	if len(hits) > 0 || strings.TrimSpace(text) == "" {
		return hits
	}
	return slice.Map(b.find(text, limit, kinds...), b.hit)
}

func (b *Browser) hit(e *searchEntry) Hit {
	return Hit{b.entity(e.entity.IRI), display.KindOf(e.entity.Kind), e.synonym}
}

func (b *Browser) find(text string, limit int, kinds ...display.EntityKind) []*searchEntry {
	type match struct {
		*searchEntry
		rank int
	}
	words := strings.Fields(display.Fold(text))
	text = strings.Join(words, " ")
	order := func(a, b match) int {
		return cmp.Or(a.rank-b.rank, len(a.folded)-len(b.folded), strings.Compare(a.folded, b.folded))
	}
	var best []match // in order, one for each entity
	for i, entries := 0, b.names(); i < len(entries); i++ {
		m := match{searchEntry: &entries[i]}
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(m.folded, word) }) || !slices.Contains(kinds, display.KindOf(m.entity.Kind)) {
			continue
		}
		for _, worse := range []bool{m.folded != text, !strings.HasPrefix(m.folded, text), !strings.Contains(" "+m.folded, " "+text), m.synonym != ""} {
			if m.rank *= 2; worse {
				m.rank++
			}
		}
		at, _ := slices.BinarySearchFunc(best, m, order)
		same := func(other match) bool { return other.entity == m.entity }
		if at < limit && !slices.ContainsFunc(best[:at], same) {
			best = slices.Insert(slices.DeleteFunc(best, same), at, m)
			best = best[:min(len(best), limit)]
		}
	}
	return slice.Map(best, func(m match) *searchEntry { return m.searchEntry })
}

// Completions are the ways to go on with a class expression. Each replaces Typed, the end of its text.
type Completions struct {
	Typed   string       `json:"typed"`
	Options []Completion `json:"options"`
}

// A Completion is a name, quoted as it must be, or a keyword, which has no Kind.
type Completion struct {
	Text string             `json:"text"`
	Kind display.EntityKind `json:"kind,omitempty"`
}

// expressionToken matches a token of the Manchester syntax, or the start of one.
var expressionToken = lazy.Regexp(`'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|<[^\s<>]*>?|[^\s(){}\[\],'"]+|\S`)

// Complete offers up to limit names, and the keywords, that can end or follow the start of a class expression.
func (b *Browser) Complete(start string, limit int) Completions {
	c, tokens, previous := Completions{Options: []Completion{}}, expressionToken().FindAllString(start, -1), ""
	if n := len(tokens); n > 0 && strings.HasSuffix(start, tokens[n-1]) && !strings.Contains("(){}[],", tokens[n-1]) {
		c.Typed, tokens = tokens[n-1], tokens[:n-1]
	}
	if len(tokens) > 0 {
		previous = tokens[len(tokens)-1]
	}
	keywords, kinds := b.expected(previous)
	for _, keyword := range keywords {
		if strings.HasPrefix(strings.ToLower(keyword), strings.ToLower(c.Typed)) {
			c.Options = append(c.Options, Completion{Text: keyword})
		}
	}
	if kinds != nil {
		names := slice.Map(b.find(strings.Trim(c.Typed, "'"), limit, kinds...), func(e *searchEntry) Completion {
			return Completion{manchester.Labels(b.o)(e.entity), display.KindOf(e.entity.Kind)}
		})
		c.Options = append(names, c.Options...)
	}
	return c
}

// expected returns what can follow a token.
func (b *Browser) expected(token string) (keywords []string, kinds []display.EntityKind) {
	switch token {
	case "", "(", "and", "or", "not", "that", "some", "only":
		return []string{"not", "inverse"}, []display.EntityKind{display.ClassKind, display.PropertyKind}
	case "inverse":
		return nil, []display.EntityKind{display.PropertyKind}
	case "value", "{", ",":
		return nil, []display.EntityKind{display.IndividualKind}
	case "min", "max", "exactly":
		return nil, nil
	}
	if strings.Trim(token, "0123456789") == "" {
		return []string{"and", "or"}, []display.EntityKind{display.ClassKind}
	}
	if _, err := b.o.Find(token, owl.ObjectPropertyKind, owl.DataPropertyKind); err == nil {
		return []string{"some", "only", "value", "min", "max", "exactly", "Self"}, nil
	}
	return []string{"and", "or"}, nil
}
