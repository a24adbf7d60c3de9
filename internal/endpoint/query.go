package endpoint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/turtle"
)

// A construct is a CONSTRUCT query in parts. A store does not say when it cuts a graph short, but it can count the
// solutions of a pattern. So the solutions are fetched, and the template is filled in here.
type construct struct {
	prologue, dataset string
	// pattern is a group with the solutions, after the query's own LIMIT or GROUP BY.
	pattern   string
	variables []string
	// template holds triples in which an IRI that starts with variablePrefix is a variable.
	template *rdf.Graph
}

const (
	wholeGraph     = "CONSTRUCT WHERE { ?s ?p ?o }"
	variablePrefix = "urn:ontokern:variable:"
)

// token matches a comment, a string, an IRI, a variable, a word or one other sign.
var token = lazy.Regexp(`(?s)#[^\r\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|<[^<>"{}\s]*>|[?$][\pL\pN_]+|(?:[\pL\pN_:%-]|\\.)+|\S`)

var errNoConstruct = errors.New("the query is not of the form CONSTRUCT { … } WHERE { … }")

func parseConstruct(ctx context.Context, query string) (*construct, error) {
	c, depth := &construct{}, 0
	var groups [][2]int // the outermost ones
	keyword, where := -1, -1
	for _, at := range token().FindAllStringIndex(query, -1) {
		switch text := query[at[0]:at[1]]; {
		case text == "{":
			if depth++; depth == 1 {
				groups = append(groups, [2]int{at[0], len(query)})
			}
		case text == "}" && depth > 0:
			if depth--; depth == 0 {
				groups[len(groups)-1][1] = at[1]
			}
		case depth == 0 && keyword < 0 && groups == nil && strings.EqualFold(text, "CONSTRUCT"):
			keyword = at[0]
		case depth == 0 && where < 0 && strings.EqualFold(text, "WHERE"):
			where = at[0]
		}
	}
	if keyword < 0 || groups == nil || depth > 0 {
		return nil, errNoConstruct
	}
	template, pattern, dataset := groups[0], groups[0], [2]int{keyword + len("CONSTRUCT"), where}
	if where < 0 || where > template[0] {
		if len(groups) < 2 {
			return nil, errNoConstruct
		}
		if pattern, dataset[0] = groups[1], template[1]; where < 0 {
			dataset[1] = pattern[0]
		}
	}
	c.prologue, c.dataset, c.pattern = query[:keyword], query[dataset[0]:max(dataset[0], dataset[1])], query[pattern[0]:pattern[1]]
	if modifiers := query[pattern[1]:]; strings.TrimSpace(modifiers) != "" {
		c.pattern = "{ { SELECT * WHERE " + c.pattern + modifiers + "\n} }"
	}
	last := "."
	triples := token().ReplaceAllStringFunc(query[template[0]+1:template[1]-1], func(text string) string {
		if text[0] != '#' {
			last = text
		}
		if len(text) == 1 || text[0] != '?' && text[0] != '$' {
			return text
		} else if !slices.Contains(c.variables, text[1:]) {
			c.variables = append(c.variables, text[1:])
		}
		return "<" + variablePrefix + text[1:] + ">"
	})
	if last != "." {
		triples += "\n."
	}
	c.template = rdf.NewGraph()
	_, err := turtle.Read(source.NewWindow(ctx, "the query's template", strings.NewReader(c.prologue+triples)), c.template, turtle.Options{})
	if err == nil && c.variables == nil {
		err = errors.New("the query's template has no variable")
	}
	return c, err
}

func (c *construct) solutions() string {
	return fmt.Sprintf("SELECT DISTINCT ?%s", strings.Join(c.variables, " ?"))
}

// count asks for the number of solutions, or of the blank nodes that a variable has in them.
func (c *construct) count(blanksOf string) string {
	inner := c.solutions() + " WHERE " + c.pattern
	if blanksOf != "" {
		inner = fmt.Sprintf("SELECT DISTINCT ?%s WHERE { %s FILTER (isBlank(?%[1]s)) }", blanksOf, c.pattern)
	}
	return fmt.Sprintf("%sSELECT (COUNT(*) AS ?count) %s WHERE { { %s } }", c.prologue, c.dataset, inner)
}

// page asks for some solutions. The order stands in a subquery, since stores refuse to sort far for an OFFSET.
func (c *construct) page(offset, limit int, ordered bool) string {
	if !ordered {
		return fmt.Sprintf("%s%s %s WHERE %s LIMIT %d OFFSET %d", c.prologue, c.solutions(), c.dataset, c.pattern, limit, offset)
	}
	all := "?" + strings.Join(c.variables, " ?")
	return fmt.Sprintf("%sSELECT %s %s WHERE { { %s WHERE %s ORDER BY %[2]s } } LIMIT %[6]d OFFSET %[7]d", c.prologue, all, c.dataset, c.solutions(), c.pattern, limit, offset)
}
