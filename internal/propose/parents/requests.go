package parents

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/obo"
	"github.com/ontokern/ontokern/internal/table"
)

// A Request asks for a term that the ontology does not have yet.
type Request struct {
	Name string `json:"name"`
	// ID is an IRI or a CURIE. Without one, the term gets a placeholder made of its name.
	ID         string   `json:"id,omitempty"`
	Definition string   `json:"definition,omitempty"`
	Synonyms   []string `json:"synonyms,omitempty"`

	file string
	line int
}

// Placeholder starts the IRI of a requested term that has no id.
const Placeholder = owl.Ontokern + "new/"

// ReadRequests reads a list with the column name, and optionally id, definition and synonyms, which "|" separates.
func ReadRequests(path string) (requests []Request, err error) {
	records, err := table.ReadRows(path,
		table.Column{Name: "name", Aliases: []string{"label", "term"}}, table.Column{Name: "id", Aliases: []string{"iri"}, Optional: true},
		table.Column{Name: "definition", Aliases: []string{"def"}, Optional: true},
		table.Column{Name: "synonyms", Aliases: []string{"synonym", "exact synonyms"}, Optional: true})
	for _, r := range records {
		requests = append(requests, Request{r.Fields[0], r.Fields[1], r.Fields[2], strings.Split(r.Fields[3], "|"), path, r.Line})
	}
	return requests, err
}

func (r Request) fault(err error) error {
	if r.file == "" {
		return err
	}
	return &source.Error{File: r.file, Line: r.line, Cause: err}
}

func (r Request) iri(o *owl.Ontology) (owl.IRI, error) {
	id := strings.Trim(strings.TrimSpace(r.ID), "<>")
	switch expansions := o.Expansions(id); {
	case !strings.ContainsFunc(r.Name, func(c rune) bool { return unicode.In(c, unicode.Letter, unicode.Number) }):
		return "", errors.New("a request needs a name with a letter or a digit")
	case id == "":
		return owl.IRI(Placeholder + url.PathEscape(strings.Join(strings.Fields(r.Name), "_"))), nil
	case strings.ContainsAny(id, " \t\n\"<>{}|\\^`") || expansions == nil:
		return "", fmt.Errorf("the id %q is neither an IRI nor a CURIE such as GO:0000001", id)
	case strings.Contains(id, "://") || strings.HasPrefix(id, "urn:"):
		return owl.IRI(id), nil
	default: // a declared prefix goes before the rule of OBO
		for _, d := range o.Documents {
			if prefix, local, _ := strings.Cut(id, ":"); d.Prefixes[prefix] != "" {
				return d.Prefixes[prefix] + owl.IRI(local), nil
			}
		}
		return expansions[0], nil
	}
}

// axioms declare the term and name it, with the properties of OBO if the ontology has them and else with those of SKOS.
func (r Request) axioms(o *owl.Ontology, iri owl.IRI) []owl.Axiom {
	axioms := []owl.Axiom{owl.Declaration{Entity: owl.Entity{Kind: owl.ClassKind, IRI: iri}}}
	note := func(p owl.AnnotationProperty, text string) {
		if text = strings.Join(strings.Fields(text), " "); text != "" {
			axioms = append(axioms, owl.AnnotationAssertion{Property: p, Subject: iri, Value: owl.AnnotationValue{Literal: owl.String(text)}})
		}
	}
	definition, synonym := owl.AnnotationProperty(owl.SKOS+"definition"), owl.AnnotationProperty(owl.SKOS+"altLabel")
	for p := range o.Entities(owl.AnnotationPropertyKind) {
		if strings.HasPrefix(string(p), owl.OBO) || strings.HasPrefix(string(p), owl.OBOInOWL) {
			definition, synonym = obo.Definition, obo.ExactSynonym
		}
	}
	note(owl.Label, r.Name)
	note(definition, r.Definition)
	for _, text := range r.Synonyms {
		note(synonym, text)
	}
	return axioms
}
