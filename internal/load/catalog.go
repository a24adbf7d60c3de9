package load

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

// A catalog is an OASIS XML catalog. Each list has the longest key first, and is otherwise in the file's order.
type catalog struct {
	exact                         map[string]string
	rewrites, suffixes, delegates []entry
	next                          []string
}

// An entry leads from the start or the end of an IRI to an absolute target.
type entry struct{ key, target string }

// A catalogFile is a catalog to ask.
type catalogFile struct {
	path string
	// within is the folder that it and its targets must lie in. It is empty for what the user named.
	within string
}

// lookUp returns where the catalogs put an IRI, or "", and the folder that this must lie in. It asks the catalogs that
// the user named, the one beside the importing document, and then those beside the other documents.
func (l *loader) lookUp(iri string, by owl.DocumentID) (target, within string, err error) {
	files := slice.Map(l.Catalogs, func(path string) catalogFile { return catalogFile{path: path} })
	for _, from := range slices.Concat(l.origins[by:by+1], l.origins) {
		if path := filepath.Join(filepath.Dir(from.path), "catalog-v001.xml"); from.path != "" && !from.fetched && isFile(path) {
			files = append(files, catalogFile{path, repository(filepath.Dir(path))})
		}
	}
	asked := map[catalogFile]bool{}
	for i := 0; i < len(files); i++ {
		file := files[i]
		named := file.within == "" && slices.Contains(l.Catalogs, file.path)
		if asked[file] || !named && !isFile(file.path) || file.within != "" && !liesIn(file.path, file.within) {
			continue
		}
		asked[file] = true
		c, err := l.catalog(file.path)
		if err != nil {
			return "", "", err
		}
		target, further := c.find(iri)
		if target != "" {
			return target, file.within, nil
		}
		for k, address := range further {
			path, _ := localPath(address) // no catalog is downloaded
			files = slices.Insert(files, i+1+k, catalogFile{path, file.within})
		}
	}
	return "", "", nil
}

// find follows section 7.2.2 of XML Catalogs 1.1. Without a target, it returns the catalogs to ask next.
func (c *catalog) find(iri string) (target string, further []string) {
	for _, name := range []string{iri, strings.TrimRight(iri, "#/"), iri + "#", iri + "/"} {
		if target, ok := c.exact[name]; ok {
			return target, nil
		}
	}
	for _, e := range c.rewrites {
		if rest, ok := strings.CutPrefix(iri, e.key); ok && !climbs(rest) {
			return e.target + rest, nil
		}
	}
	for _, e := range c.suffixes {
		if strings.HasSuffix(iri, e.key) {
			return e.target, nil
		}
	}
	for _, e := range c.delegates {
		if strings.HasPrefix(iri, e.key) {
			further = append(further, e.target)
		}
	}
	if further == nil {
		further = c.next
	}
	return "", further
}

// climbs reports whether the rest of an IRI could lead out of the folder that its start is rewritten to.
func climbs(rest string) bool {
	plain, err := url.PathUnescape(rest)
	return err != nil || slices.Contains(strings.FieldsFunc(plain, func(r rune) bool { return strings.ContainsRune(`/\?#`, r) }), "..")
}

// noElement matches a file that an editor has created and not filled.
var noElement = lazy.Regexp(`(?s)^\s*(<\?xml[^>]*>)?\s*$`)

func (l *loader) catalog(path string) (*catalog, error) {
	if c := l.catalogs[path]; c != nil {
		return c, nil
	}
	text, _, err := source.ReadText(l.ctx, path)
	if err != nil {
		return nil, err
	}
	c, err := parseCatalog(l.ctx, path, text)
	if err == nil {
		l.catalogs[path], l.consulted = c, append(l.consulted, path)
	}
	return c, err
}

func parseCatalog(ctx context.Context, path, text string) (c *catalog, err error) {
	defer source.Catch(&err)
	c = &catalog{exact: map[string]string{}}
	if !noElement().MatchString(text) {
		s := xmlscan.New(source.NewWindow(ctx, path, strings.NewReader(text)))
		if s.NextTag(); s.Name.Local != "catalog" {
			s.Fail("expected an XML <catalog>, found <%s>", s.Name)
		}
		c.read(s, FileIRI(path))
	}
	for _, entries := range [][]entry{c.rewrites, c.suffixes, c.delegates} {
		slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(len(b.key), len(a.key)) })
	}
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
	exact := func(key string) {
		if name, ok := s.Attr("", key); ok && c.exact[name] == "" { // the first entry wins
			c.exact[name] = target("uri")
		}
	}
	add := func(entries *[]entry, key, attribute string) {
		if name, ok := s.Attr("", key); ok {
			*entries = append(*entries, entry{name, target(attribute)})
		}
	}
	switch s.Name.Local {
	case "uri":
		exact("name")
	case "system":
		exact("systemId")
	case "rewriteURI":
		add(&c.rewrites, "uriStartString", "rewritePrefix")
	case "rewriteSystem":
		add(&c.rewrites, "systemIdStartString", "rewritePrefix")
	case "uriSuffix":
		add(&c.suffixes, "uriSuffix", "uri")
	case "systemSuffix":
		add(&c.suffixes, "systemIdSuffix", "uri")
	case "delegateURI":
		add(&c.delegates, "uriStartString", "catalog")
	case "delegateSystem":
		add(&c.delegates, "systemIdStartString", "catalog")
	case "nextCatalog":
		c.next = append(c.next, target("catalog"))
	}
	for token := s.Next(); token != xmlscan.End; token = s.Next() {
		if token == xmlscan.Start {
			c.read(s, base)
		}
	}
}
