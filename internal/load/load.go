// Package load turns users' files into one ontology. It tells their syntaxes from their content,
// follows imports, and merges everything.
package load

import (
	"context"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/ontokern/ontokern/internal/endpoint"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/obo"
	"github.com/ontokern/ontokern/internal/syntax/rdfowl"
)

// Options change how files are read. The zero value is the default, and never uses the network.
type Options struct {
	// Catalogs are consulted before the catalog-v001.xml beside each file.
	Catalogs []string
	// SkipMissingImports turns a missing import from an error into a warning.
	SkipMissingImports bool
	// FetchImports downloads the imports and JSON-LD contexts that no file supplies.
	FetchImports bool
	// Fetch bounds those downloads.
	Fetch FetchOptions
	// SkipBadLines records the bad lines of N-Triples and N-Quads as unread, and goes on.
	SkipBadLines bool
	// TypeProperties and SubClassProperties are read as rdf:type and rdfs:subClassOf in RDF files.
	// Each is an IRI, a CURIE or a local name.
	TypeProperties, SubClassProperties []string
	// Declarations is an ontology whose entities count as declared, as a premise's do for a conclusion.
	// The result shares no anonymous individual with it, and need not import what it has read.
	Declarations *owl.Ontology
	// Store, if it has an address, is read after the files.
	Store endpoint.Store
	// Contents holds by their paths the texts that are read in place of some files.
	Contents map[string]string
}

// Files reads and merges the files and all that they import. The path "-" is standard input, and a folder stands for its files.
// A fault in a file is a *source.Error.
func Files(ctx context.Context, paths []string, options Options) (*owl.Ontology, error) {
	if len(paths) == 0 && options.Store.URL == "" {
		return nil, errors.New("no file to read")
	}
	l := newLoader(ctx, options)
	for _, path := range paths {
		read := func(path string) error { return l.file(origin{name: path, path: path, base: FileIRI(path)}, false) }
		if isFolder(path) {
			read = l.folder
		}
		if err := read(path); err != nil {
			return nil, err
		}
	}
	if options.Store.URL != "" {
		if err := l.store(); err != nil {
			return nil, err
		}
	}
	return l.finish()
}

// Reader is Files for one document that is not in a file. Its name appears in messages.
func Reader(ctx context.Context, name string, r io.Reader, options Options) (*owl.Ontology, error) {
	f, err := source.FromReader(name, r)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	l := newLoader(ctx, options)
	if err := l.document(f, origin{name: name, base: FileIRI(name)}, false); err != nil {
		return nil, err
	}
	return l.finish()
}

// An origin is where a document came from.
type origin struct {
	name    string // in messages
	path    string // on disk
	base    string
	fetched bool
}

type loader struct {
	Options
	ctx       context.Context
	builder   owl.Builder
	graph     *rdf.Graph
	parts     []rdfowl.Part
	origins   []origin // by document
	opened    map[string]owl.DocumentID
	catalogs  map[string]*catalog
	obo       []*obo.Document
	downloads map[string]cached // by the address asked for
	consulted []string          // the paths of catalogs and contexts
	// sharedScope is the scope of blank nodes, plus one, while the parts of a folder are read.
	sharedScope int
	header      header // of the last table
	// deferred holds the readers that need to know the kinds of all other documents' entities.
	deferred []func(known func(owl.Entity) bool) error
}

func newLoader(ctx context.Context, options Options) *loader {
	return &loader{Options: options, ctx: ctx, graph: rdf.NewGraph(), opened: map[string]owl.DocumentID{}, catalogs: map[string]*catalog{},
		downloads: map[string]cached{}}
}

// file reads a file, unless it has been read.
func (l *loader) file(from origin, imported bool) error {
	if _, done := l.opened[from.base]; done {
		return nil
	}
	open := source.Open
	if text, ok := l.Contents[from.path]; ok {
		open = func(path string) (*source.File, error) { return source.FromReader(path, strings.NewReader(text)) }
	}
	f, err := open(from.path)
	if err != nil {
		return err
	}
	defer f.Close()
	if from.path == source.Stdin {
		from.name, from.path = f.Name, ""
	}
	return l.document(f, from, imported)
}

func (l *loader) document(f *source.File, from origin, imported bool) error {
	return l.read(source.NewWindow(l.ctx, from.name, f), l.newDocument(from, imported))
}

func (l *loader) newDocument(from origin, imported bool) syntax.Sink {
	id := owl.DocumentID(len(l.origins))
	l.origins, l.opened[from.base] = append(l.origins, from), id
	l.builder.Documents = append(l.builder.Documents, owl.Document{Path: from.name, Imported: imported, Prefixes: map[string]owl.IRI{}})
	sink := syntax.Sink{Context: l.ctx, Builder: &l.builder, ID: id, Base: from.base, Scope: int(id)}
	if l.sharedScope > 0 {
		sink.Scope = l.sharedScope - 1
	}
	if l.Declarations != nil {
		sink.Scope += len(l.Declarations.Documents)
	}
	return sink
}

func (l *loader) finish() (_ *owl.Ontology, err error) {
	defer func() { l.evictFaulty(err) }()
	if err := l.imports(); err != nil {
		return nil, err
	}
	if err := obo.Read(l.obo...); err != nil {
		return nil, err
	}
	wording, err := l.replaceStandIns()
	if err != nil {
		return nil, err
	}
	if err := rdfowl.Map(l.ctx, l.graph, l.parts, rdfowl.Options{Known: l.known()}); err != nil {
		return nil, err
	}
	l.graph = nil // its tables are as large as the ontology that is about to be built
	for _, read := range l.deferred {
		if err := read(func(e owl.Entity) bool { return l.builder.Has(e) || l.Declarations != nil && l.Declarations.Has(e) }); err != nil {
			return nil, err
		}
	}
	o := l.builder.Build()
	o.Consulted, o.Wording = l.consulted, wording
	return o, l.ctx.Err()
}

// known yields the entities whose kinds the RDF documents can take for granted.
func (l *loader) known() iter.Seq[owl.Entity] {
	return func(yield func(owl.Entity) bool) {
		for kind := range owl.IndividualKind + 1 {
			sources := []iter.Seq[owl.IRI]{l.builder.Entities(kind)}
			if l.Declarations != nil {
				sources = append(sources, l.Declarations.Entities(kind))
			}
			for _, entities := range sources {
				for iri := range entities {
					if !yield(owl.Entity{Kind: kind, IRI: iri}) {
						return
					}
				}
			}
		}
	}
}
