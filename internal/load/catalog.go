package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

// A catalog is an OASIS XML catalog, with every target made absolute.
type catalog struct {
	exact, rewrites map[string]string
	next            []string
}

// lookUp returns where the catalogs put an IRI, or "". It asks those that the user named, the one
// beside the importing document, and then those beside the other documents.
func (l *loader) lookUp(iri string, by owl.DocumentID) (string, error) {
	paths := slices.Clone(l.Catalogs)
	for _, from := range slices.Concat(l.origins[by:by+1], l.origins) {
		if from.path != "" && !from.fetched {
			paths = append(paths, filepath.Join(filepath.Dir(from.path), "catalog-v001.xml"))
		}
	}
	asked := map[string]bool{}
	for i := 0; i < len(paths); i++ {
		if asked[paths[i]] {
			continue
		}
		asked[paths[i]] = true
		if info, err := os.Stat(paths[i]); i >= len(l.Catalogs) && (err != nil || !info.Mode().IsRegular()) {
			continue
		}
		c, err := l.catalog(paths[i])
		if err != nil {
			return "", err
		}
		if target := c.find(iri); target != "" {
			return target, nil
		}
		paths = append(paths, c.next...)
	}
	return "", nil
}

func (c *catalog) find(iri string) string {
	for _, name := range []string{iri, strings.TrimRight(iri, "#/"), iri + "#", iri + "/"} {
		if target, ok := c.exact[name]; ok {
			return target
		}
	}
	longest := ""
	for start := range c.rewrites {
		if len(start) > len(longest) && strings.HasPrefix(iri, start) {
			longest = start
		}
	}
	if longest == "" {
		return ""
	}
	return c.rewrites[longest] + iri[len(longest):]
}

func (l *loader) catalog(path string) (c *catalog, err error) {
	if c := l.catalogs[path]; c != nil {
		return c, nil
	}
	f, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	defer source.Catch(&err)
	s := xmlscan.New(source.NewWindow(l.ctx, path, f))
	if s.NextTag(); s.Name.Local != "catalog" {
		s.Fail("expected an XML <catalog>, found <%s>", s.Name)
	}
	c = &catalog{exact: map[string]string{}, rewrites: map[string]string{}}
	c.read(s, fileIRI(path))
	l.catalogs[path] = c
	return c, nil
}

// read takes in the current element and all within it.
func (c *catalog) read(s *xmlscan.Scanner, base string) {
	if own, ok := s.Attr(xmlscan.XML, "base"); ok {
		base = s.Namespace(rdf.Resolve(base, own))
	}
	target := func(attribute string) string {
		ref, _ := s.Attr("", attribute)
		return rdf.Resolve(base, strings.ReplaceAll(ref, `\`, "/"))
	}
	entry := func(table map[string]string, key, attribute string) {
		if name, ok := s.Attr("", key); ok && table[name] == "" { // the first entry wins
			table[name] = target(attribute)
		}
	}
	switch s.Name.Local {
	case "uri":
		entry(c.exact, "name", "uri")
	case "system":
		entry(c.exact, "systemId", "uri")
	case "rewriteURI":
		entry(c.rewrites, "uriStartString", "rewritePrefix")
	case "rewriteSystem":
		entry(c.rewrites, "systemIdStartString", "rewritePrefix")
	case "nextCatalog":
		if path, local := localPath(target("catalog")); local {
			c.next = append(c.next, path)
		}
	}
	for token := s.Next(); token != xmlscan.End; token = s.Next() {
		if token == xmlscan.Start {
			c.read(s, base)
		}
	}
}
