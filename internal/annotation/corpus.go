package annotation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/slice"
)

// An Entity is something annotated. It has no terms if all its rows were dropped.
type Entity struct {
	ID, Symbol string
	Terms      []hierarchy.Term // distinct and in order
}

// A Corpus is the entities of some files, in the order of their ids.
type Corpus struct {
	Entities []Entity
	// Rows counts all that were read, and Dropped those that add nothing, by cause.
	Rows    int
	Dropped map[string]int
	// Unknown and Obsolete are the ids, in order, for which the ontology has no live term.
	Unknown, Obsolete []string

	byName map[string][]int
}

// Load reads annotations, and gives each row the live term that its id stands for.
func Load(ctx context.Context, g *hierarchy.Graph, paths []string, filter Filter) (*Corpus, error) {
	c := &Corpus{Dropped: map[string]int{}}
	entities, terms := map[string]*Entity{}, map[string]lookup{}
	look := func(name string) lookup {
		found, ok := terms[name]
		if !ok {
			name = strings.Clone(name)
			found = c.look(g, name)
			terms[name] = found
		}
		return found
	}
	visit := func(row Row) {
		if row.Entity == "" || row.Term == "" { // as BioMart and org.db list a gene without annotations
			c.Rows++
			c.Dropped["without an entity or a term"]++
		}
		if row.Entity == "" {
			return
		}
		e := entities[row.Entity]
		if e == nil {
			e = &Entity{ID: strings.Clone(row.Entity)}
			entities[e.ID] = e
		}
		if row.Symbol != "" && (e.Symbol == "" || row.Symbol < e.Symbol) { // whichever row comes first
			e.Symbol = strings.Clone(row.Symbol)
		}
		for _, name := range termsIn(g, row.Term) {
			c.Rows++
			found := look(name)
			if cause := cmp.Or(found.cause, filter.refuses(row, found.namespace)); cause != "" {
				c.Dropped[cause]++
			} else {
				e.Terms = append(e.Terms, found.term)
			}
		}
	}
	for _, path := range paths {
		if err := Read(ctx, path, visit); err != nil {
			return nil, err
		}
	}
	slices.Sort(c.Unknown)
	slices.Sort(c.Obsolete)
	for _, id := range slices.Sorted(maps.Keys(entities)) {
		e := entities[id]
		c.Entities = append(c.Entities, Entity{id, e.Symbol, slice.Set(e.Terms)})
	}
	c.indexNames()
	return c, nil
}

// termsIn splits a cell that holds a list of terms. A label stays whole, whatever is in it.
func termsIn(g *hierarchy.Graph, cell string) []string {
	if cell != "" && !strings.ContainsAny(cell, ",;| \t") {
		return []string{cell}
	}
	if _, err := g.Find(cell); cell != "" && (err == nil || errors.Is(err, hierarchy.ErrObsolete)) {
		return []string{cell}
	}
	return SplitTerms(cell)
}

// AlikeIDs returns each group of ids that differ only in letter case or Unicode form, and so may be one entity.
func (c *Corpus) AlikeIDs() (groups []string) {
	fold, alike := cases.Fold(), map[string][]string{}
	for _, e := range c.Entities {
		key := fold.String(norm.NFKC.String(e.ID))
		alike[key] = append(alike[key], e.ID)
	}
	for _, ids := range alike {
		if len(ids) > 1 {
			groups = append(groups, strings.Join(ids, " and "))
		}
	}
	slices.Sort(groups)
	return groups
}

type lookup struct {
	term             hierarchy.Term
	namespace, cause string
}

func (c *Corpus) look(g *hierarchy.Graph, id string) lookup {
	switch term, err := g.Find(id); {
	case errors.Is(err, hierarchy.ErrObsolete):
		c.Obsolete = append(c.Obsolete, id)
		return lookup{cause: "with an obsolete term"}
	case err != nil:
		c.Unknown = append(c.Unknown, id)
		return lookup{cause: "with an unknown term"}
	default:
		return lookup{term: term, namespace: g.Namespace(term)}
	}
}

func (c *Corpus) indexNames() {
	c.byName = map[string][]int{}
	for i, e := range c.Entities {
		_, local, _ := strings.Cut(e.ID, ":")
		for _, name := range slices.Compact([]string{local, e.Symbol}) {
			c.byName[name] = append(c.byName[name], i)
		}
	}
}

// Find returns the place of the entity with an id, an id without its prefix, or a symbol, and −1 if there is none.
// A name that fits several is an error.
func (c *Corpus) Find(name string) (int, error) {
	if i, ok := slices.BinarySearchFunc(c.Entities, name, func(e Entity, id string) int { return strings.Compare(e.ID, id) }); ok {
		return i, nil
	}
	found := c.byName[name]
	if len(name) > 2 && name[0] == '\'' && len(found) == 0 {
		found = c.byName[strings.TrimSuffix(name[1:], "'")]
	}
	if len(found) == 0 || name == "" {
		return -1, nil
	}
	if len(found) == 1 {
		return found[0], nil
	}
	ids := slice.Map(found, func(i int) string { return c.Entities[i].ID })
	return -1, fmt.Errorf("%q fits more than one entity: %s", name, strings.Join(ids, ", "))
}

// Names returns the ids and symbols of the entities, in order.
func (c *Corpus) Names() (names []string) {
	for _, e := range c.Entities {
		names = append(names, e.ID, e.Symbol)
	}
	return names
}
