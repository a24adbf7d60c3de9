package load

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
)

// ErrMissingImport marks an import or a JSON-LD context that nothing supplies.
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
			return source.Errorf(by, 0, 0, "%w %s: %s", ErrMissingImport, r.iri, r.miss)
		}
	}
	return nil
}

// follow reads an import, or says in r.miss why it cannot be had.
func (l *loader) follow(r *request, online bool) error {
	if r.miss = ""; l.supplied(r.iri) {
		return nil
	}
	from, miss, err := l.locate(string(r.iri), r.by, online && l.FetchImports, ontologyTypes)
	if r.miss = miss; err != nil || miss != "" {
		return err
	}
	return l.file(from, true)
}

// locate finds the file for an IRI that a document asks for, or says why there is none.
func (l *loader) locate(iri string, by owl.DocumentID, online bool, types mediaTypes) (from origin, miss string, err error) {
	target, within, err := l.lookUp(iri, by)
	if err != nil {
		return from, "", err
	}
	listed := target != ""
	target = cmp.Or(target, iri)
	switch path, local := localPath(target); {
	case local && !listed && !l.mayOpen(path, by):
		return from, "it lies outside the importing file's folder", nil
	case local && !isFile(path):
		return from, "it should be in " + shortPath(path) + ", and there is no such file", nil
	case local && within != "" && !liesIn(path, within):
		return from, "catalog-v001.xml puts it in " + shortPath(path) + ", which lies outside the catalog's folder and repository", nil
	case local:
		return origin{name: shortPath(path), path: path, base: FileIRI(path)}, "", nil
	case !online:
		return from, "no catalog or file supplies it", nil
	}
	copied, err := fetch(l.ctx, target, types, l.Fetch)
	if err != nil {
		return from, "the download failed: " + err.Error(), l.ctx.Err()
	}
	l.downloads[target] = copied
	return origin{name: target, path: copied.path, base: copied.address, fetched: true}, "", nil
}

// mayOpen reports whether a document may ask for a file without a catalog. It may not have us open files outside its
// own folder, nor any if it was downloaded. A document that is a symbolic link has two folders.
func (l *loader) mayOpen(path string, by owl.DocumentID) bool {
	own, onDisk := localPath(l.origins[by].base)
	if !isFile(path) { // there is no link to follow, and the name decides what the message says
		relative, err := filepath.Rel(filepath.Dir(own), path)
		return onDisk && err == nil && filepath.IsLocal(relative)
	}
	return onDisk && (liesIn(path, filepath.Dir(own)) || liesIn(path, filepath.Dir(realPath(own))))
}

// context returns the text of a JSON-LD context, which is found as an import is.
func (l *loader) context(iri string, by owl.DocumentID) (text string, from origin, err error) {
	from, miss, err := l.locate(iri, by, l.FetchImports, contextTypes)
	if err != nil {
		return "", from, err
	} else if miss != "" {
		return "", from, fmt.Errorf("%w of the JSON-LD context %s: %s", ErrMissingImport, iri, miss)
	}
	if !slices.Contains(l.consulted, from.path) {
		l.consulted = append(l.consulted, from.path)
	}
	text, _, err = source.ReadText(l.ctx, from.path)
	return text, from, err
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
