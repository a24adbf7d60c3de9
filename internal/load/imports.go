package load

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
)

// ErrMissingImport marks an import that nothing supplies.
var ErrMissingImport = errors.New("missing import")

type request struct {
	iri  owl.IRI
	by   owl.DocumentID
	miss string // why it has not been read
}

// imports reads the import closure. Everything on disk comes before any download, and an import
// counts as missing only at the end, since a later document may turn out to have its IRI.
func (l *loader) imports() error {
	for _, path := range l.Catalogs {
		if _, err := l.catalog(path); err != nil {
			return err
		}
	}
	var remote, missing []request
	for next := 0; next < len(l.origins) || len(remote) > 0; {
		if next == len(l.origins) {
			r := remote[0]
			remote = remote[1:]
			if err := l.follow(&r, true); err != nil {
				return err
			} else if r.miss != "" {
				missing = append(missing, r)
			}
			continue
		}
		for _, iri := range l.builder.Documents[next].Imports {
			r := request{iri: iri, by: owl.DocumentID(next)}
			if err := l.follow(&r, false); err != nil {
				return err
			} else if r.miss != "" {
				remote = append(remote, r)
			}
		}
		next++
	}
	for _, r := range missing {
		switch by := l.origins[r.by].name; {
		case l.supplied(r.iri):
		case l.SkipMissingImports:
			l.builder.Warn(fmt.Sprintf("skipped the missing import %s, which %s asks for; unknown answers could change once it is supplied", r.iri, by))
		default:
			return source.Errorf(by, 0, 0, "%w %s: %s. Give its file as another FILE or in a --catalog, or use --skip-missing-imports or --fetch-imports",
				ErrMissingImport, r.iri, r.miss)
		}
	}
	return nil
}

// follow reads an import, or says in r.miss why it cannot be had.
func (l *loader) follow(r *request, online bool) error {
	if r.miss = ""; l.supplied(r.iri) {
		return nil
	}
	from, miss, err := l.locate(string(r.iri), r.by, online && l.FetchImports)
	if r.miss = miss; err != nil || miss != "" {
		return err
	}
	return l.file(from, true)
}

// locate finds the file for an IRI that a document asks for, or says why there is none.
func (l *loader) locate(iri string, by owl.DocumentID, online bool) (from origin, miss string, err error) {
	target, err := l.lookUp(iri, by)
	if err != nil {
		return from, "", err
	}
	if target == "" && l.mayName(iri, by) {
		target = iri
	}
	if path, local := localPath(target); local {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return origin{name: shortPath(path), path: path, base: fileIRI(path)}, "", nil
		}
		return from, "it should be in " + shortPath(path) + ", and there is no such file", nil
	}
	if !online || target == "" {
		return from, "no catalog or file supplies it", nil
	}
	path, err := fetch(l.ctx, target, l.Fetch)
	if err != nil {
		return from, "the download failed: " + err.Error(), l.ctx.Err()
	}
	return origin{name: target, path: path, base: target, fetched: true}, "", nil
}

// mayName reports whether a document may ask for an IRI without a catalog. It may not have us open
// files outside its own folder, nor any if it was downloaded.
func (l *loader) mayName(iri string, by owl.DocumentID) bool {
	path, local := localPath(iri)
	if !local {
		return true
	}
	own, onDisk := localPath(l.origins[by].base)
	relative, err := filepath.Rel(filepath.Dir(own), path)
	return onDisk && err == nil && filepath.IsLocal(relative)
}

// context returns the text of a JSON-LD context, which is found as an import is.
func (l *loader) context(iri string, by owl.DocumentID) (string, error) {
	from, miss, err := l.locate(iri, by, l.FetchImports)
	if err != nil {
		return "", err
	} else if miss != "" {
		return "", fmt.Errorf("missing JSON-LD context %s: %s. Give its file in a --catalog, or use --fetch-imports", iri, miss)
	}
	f, err := source.Open(from.path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return source.NewWindow(l.ctx, from.name, f).Text()
}

// supplied reports whether the ontology is built in or has been read.
func (l *loader) supplied(iri owl.IRI) bool {
	same := func(other owl.IRI) bool {
		return other != "" && strings.TrimRight(string(other), "#/") == strings.TrimRight(string(iri), "#/")
	}
	is := func(d owl.Document) bool { return same(d.IRI) || same(d.VersionIRI) }
	if l.Declarations != nil && slices.ContainsFunc(l.Declarations.Documents, is) {
		return true
	}
	return same(owl.OWL) || same(owl.RDF) || same(owl.RDFS) || same(owl.XSD) || slices.ContainsFunc(l.builder.Documents, is)
}

func localPath(iri string) (string, bool) {
	u, err := url.Parse(iri)
	if err != nil || u.Scheme != "file" || u.Host != "" && u.Host != "localhost" {
		return "", false
	}
	path := u.Path + u.Opaque
	if len(path) > 1 && filepath.VolumeName(path[1:]) != "" && !strings.HasPrefix(path, "//") {
		path = path[1:]
	}
	return filepath.FromSlash(path), true
}

// shortPath returns a path relative to the working directory, if it lies within it.
func shortPath(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}
