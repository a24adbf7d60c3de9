// Package endpoint reads a graph from a triple store by the SPARQL 1.1 protocol. It never writes to one.
//
// Stores cut long answers short without an error. So the solutions are counted, fetched in pages and counted again, and
// a graph is given only if all of them came.
package endpoint

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/rdf"
)

// A Store is a SPARQL endpoint, with what to read from it.
type Store struct {
	URL string
	// Graph, unless empty, is the IRI of the graph to query. Construct, unless empty, is a query that chooses the triples.
	Graph, Construct string
	// Token is for bearer authentication, and User and Password for the basic or the digest kind. No message has them.
	Token, User, Password string
}

// Name returns the address without the parts that may hold a secret.
func (s Store) Name() string {
	name, _, _ := strings.Cut(s.URL, "?")
	if at := strings.LastIndexByte(name, '@'); at >= 0 {
		return name[at+1:]
	}
	return name
}

// Errors that [Store.Read] wraps.
var (
	ErrPartial     = errors.New("the store gave only a part of the graph")
	ErrCredentials = errors.New("it wants other credentials")
)

// pageSize is the most solutions that are asked for at once.
const pageSize = 200_000

// Read adds the triples to a graph. Their lines count the solutions.
func (s Store) Read(ctx context.Context, g *rdf.Graph) error {
	c, err := s.client()
	if err != nil {
		return err
	}
	query, err := parseConstruct(ctx, cmp.Or(s.Construct, wholeGraph))
	if err != nil {
		return err
	}
	total, err := c.count(ctx, query.count(""))
	if err != nil {
		return err
	} else if total == 0 {
		return errors.New("the store has no such triples")
	}
	r := &reader{construct: query, g: g, seen: map[string]bool{}, blanks: map[string]map[rdf.Term]bool{}}
	pages := 0
	// Pages without an order are the cheapest, and mostly fit together.
	for _, ordered := range []bool{false, true} {
		for offset := 0; offset < total && len(r.seen) < total; pages++ {
			solutions, err := c.ask(ctx, query.page(offset, pageSize, ordered))
			if err == nil {
				err = r.add(solutions)
			}
			if err != nil {
				return err
			} else if offset += len(solutions); len(solutions) == 0 {
				break
			}
		}
	}
	if now, err := c.count(ctx, query.count("")); err != nil {
		return err
	} else if now != total {
		return fmt.Errorf("%w: the store changed while it was read", ErrPartial)
	} else if len(r.seen) != total {
		return fmt.Errorf("%w: the store counts %d solutions, and gave %d", ErrPartial, total, len(r.seen))
	}
	for _, variable := range query.variables {
		if pages == 1 || r.blanks[variable] == nil {
			continue
		}
		if n, err := c.count(ctx, query.count(variable)); err != nil {
			return err
		} else if n != len(r.blanks[variable]) {
			return fmt.Errorf("%w: the store names blank nodes anew on each page; raise its limit on rows, or read a dump", ErrPartial)
		}
	}
	return nil
}

// A reader fills in the template with each new solution.
type reader struct {
	*construct
	g      *rdf.Graph
	seen   map[string]bool
	blanks map[string]map[rdf.Term]bool // by variable
}

func (r *reader) term(b binding) (rdf.Term, error) {
	switch text := []byte(b.Value); {
	case b.Type == "":
		return rdf.None, nil
	case b.Type == "uri":
		return r.g.IRI(text), nil
	case b.Type == "bnode":
		return r.g.Blank(fmt.Appendf(nil, "b%x", text)), nil
	case b.Type != "literal" && b.Type != "typed-literal":
		return rdf.None, fmt.Errorf("the store gave a term of the unknown type %q", b.Type)
	case b.Datatype != "" && b.Language == "":
		return r.g.Typed(text, r.g.Named(b.Datatype)), nil
	default:
		return r.g.Tagged(text, []byte(b.Language)), nil
	}
}

func (r *reader) add(solutions []solution) (err error) {
	values, fresh := map[string]rdf.Term{}, map[rdf.Term]rdf.Term{}
	filled := func(t rdf.Term) rdf.Term {
		switch text := r.template.Text(t); r.template.Kind(t) {
		case rdf.Blank:
			if fresh[t] == rdf.None {
				fresh[t] = r.g.NewBlank()
			}
			return fresh[t]
		case rdf.Literal:
			literal, _ := r.term(binding{"literal", text, r.template.Text(r.template.Datatype(t)), r.template.Language(t)})
			return literal
		default:
			if variable, ok := strings.CutPrefix(text, variablePrefix); ok {
				return values[variable]
			}
			return r.g.Named(text)
		}
	}
	var key []byte
	for _, s := range solutions {
		key = key[:0]
		for _, variable := range r.variables {
			if values[variable], err = r.term(s[variable]); err != nil {
				return err
			}
			if key = binary.LittleEndian.AppendUint32(key, uint32(values[variable])); s[variable].Type == "bnode" {
				if r.blanks[variable] == nil {
					r.blanks[variable] = map[rdf.Term]bool{}
				}
				r.blanks[variable][values[variable]] = true
			}
		}
		if r.seen[string(key)] {
			continue
		}
		r.seen[string(key)] = true
		clear(fresh)
		for _, t := range r.template.Triples {
			// As the standard says, a triple with an unbound variable or a misplaced literal is left out.
			if s, p, o := filled(t.S), filled(t.P), filled(t.O); s != rdf.None && o != rdf.None && r.g.Kind(s) != rdf.Literal && r.g.Kind(p) == rdf.IRI {
				r.g.Add(s, p, o, len(r.seen))
			}
		}
	}
	return nil
}
