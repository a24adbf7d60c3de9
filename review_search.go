package ontokern

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// A Hit is an entity that a search has found. Synonym is the name that fitted, unless that is its own.
type Hit struct {
	Entity
	Kind    EntityKind `json:"kind"`
	Synonym string     `json:"synonym,omitempty"`
}

type searchEntry struct {
	entity  owl.Entity
	folded  string
	synonym string
}

var entityKinds = map[owl.Kind]EntityKind{
	owl.ClassKind: ClassKind, owl.IndividualKind: IndividualKind, owl.ObjectPropertyKind: PropertyKind, owl.DataPropertyKind: PropertyKind,
}

// foldName drops letter case and accents, and reads underscores as spaces.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		} else if r == '_' {
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
}

func (r *Review) indexNames() (entries []searchEntry) {
	m := r.o.model
	for _, kind := range matchedKinds {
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
				e := searchEntry{owl.Entity{Kind: kind, IRI: iri}, foldName(name), synonym}
				if !slices.ContainsFunc(entries[first:], func(other searchEntry) bool { return other.folded == e.folded }) {
					entries = append(entries, e)
				}
			}
			add(m.Display(iri), "")
			add(id, id)
			for _, n := range m.Notes(iri) {
				property, text := strings.ToLower(string(n.Property)), n.Value.Literal.Text
				if text != "" && (strings.HasSuffix(property, "label") || strings.HasSuffix(property, "synonym")) {
					add(text, text)
				}
			}
		}
	}
	return entries
}

// Search finds up to limit classes and individuals by IRI, or by the words of a label, synonym or id.
// Whole names come first, and then those that start with the text.
func (r *Review) Search(text string, limit int) []Hit {
	hits := []Hit{}
	for _, kind := range []EntityKind{ClassKind, IndividualKind} {
		if iri := strings.Trim(text, " <>"); r.o.has(kind, iri) {
			hits = append(hits, Hit{Entity: r.o.entity(owl.IRI(iri)), Kind: kind})
		}
	}
	if len(hits) > 0 || strings.TrimSpace(text) == "" {
		return hits
	}
	return partOf(r.find(text, limit, ClassKind, IndividualKind), Range{}, r.hit).Rows
}

func (r *Review) hit(e *searchEntry) Hit {
	return Hit{r.o.entity(e.entity.IRI), entityKinds[e.entity.Kind], e.synonym}
}

func (r *Review) find(text string, limit int, kinds ...EntityKind) []*searchEntry {
	type match struct {
		*searchEntry
		rank int
	}
	words := strings.Fields(foldName(text))
	text = strings.Join(words, " ")
	order := func(a, b match) int {
		return cmp.Or(a.rank-b.rank, len(a.folded)-len(b.folded), strings.Compare(a.folded, b.folded))
	}
	var best []match // in order, one for each entity
	for i, entries := 0, r.names(); i < len(entries); i++ {
		m := match{searchEntry: &entries[i]}
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(m.folded, word) }) || !slices.Contains(kinds, entityKinds[m.entity.Kind]) {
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
	return partOf(best, Range{}, func(m match) *searchEntry { return m.searchEntry }).Rows
}

// Completions are the ways to go on with a class expression. Each replaces Typed, the end of its text.
type Completions struct {
	Typed   string       `json:"typed"`
	Options []Completion `json:"options"`
}

// A Completion is a name, quoted as it must be, or a keyword, which has no Kind.
type Completion struct {
	Text string     `json:"text"`
	Kind EntityKind `json:"kind,omitempty"`
}

// expressionToken matches a token of the Manchester syntax, or the start of one.
var expressionToken = regexp.MustCompile(`'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|<[^\s<>]*>?|[^\s(){}\[\],'"]+|\S`)

// Complete offers up to limit names, and the keywords, that can end or follow the start of a class expression.
func (r *Review) Complete(start string, limit int) Completions {
	c, tokens, previous := Completions{Options: []Completion{}}, expressionToken.FindAllString(start, -1), ""
	if n := len(tokens); n > 0 && strings.HasSuffix(start, tokens[n-1]) && !strings.Contains("(){}[],", tokens[n-1]) {
		c.Typed, tokens = tokens[n-1], tokens[:n-1]
	}
	if len(tokens) > 0 {
		previous = tokens[len(tokens)-1]
	}
	keywords, kinds := r.expected(previous)
	for _, keyword := range keywords {
		if strings.HasPrefix(strings.ToLower(keyword), strings.ToLower(c.Typed)) {
			c.Options = append(c.Options, Completion{Text: keyword})
		}
	}
	if kinds != nil {
		names := partOf(r.find(strings.Trim(c.Typed, "'"), limit, kinds...), Range{}, func(e *searchEntry) Completion {
			return Completion{manchester.Labels(r.o.model)(e.entity), entityKinds[e.entity.Kind]}
		})
		c.Options = append(names.Rows, c.Options...)
	}
	return c
}

// expected returns what can follow a token.
func (r *Review) expected(token string) (keywords []string, kinds []EntityKind) {
	switch token {
	case "", "(", "and", "or", "not", "that", "some", "only":
		return []string{"not", "inverse"}, []EntityKind{ClassKind, PropertyKind}
	case "inverse":
		return nil, []EntityKind{PropertyKind}
	case "value", "{", ",":
		return nil, []EntityKind{IndividualKind}
	case "min", "max", "exactly":
		return nil, nil
	}
	if strings.Trim(token, "0123456789") == "" {
		return []string{"and", "or"}, []EntityKind{ClassKind}
	}
	if _, err := r.o.model.Find(token, owl.ObjectPropertyKind, owl.DataPropertyKind); err == nil {
		return []string{"some", "only", "value", "min", "max", "exactly", "Self"}, nil
	}
	return []string{"and", "or"}, nil
}
