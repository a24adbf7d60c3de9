package ontokern

import (
	"context"
	"fmt"
	"time"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/endpoint"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/slice"
)

// LoadOptions say how files are read, and hold the settings that all work on the ontology shares.
// The zero value reads local files only, and reports nothing.
type LoadOptions struct {
	// Catalog is an XML catalog that resolves imports, besides catalog-v001.xml beside each file.
	Catalog string
	// SkipMissingImports goes on without an import that is not found.
	SkipMissingImports bool
	// Store, if it has an address, is a triple store that is read after the files. It is never written to.
	Store Store
	// FetchImports downloads an import that is not found. Only this and Store use the network.
	FetchImports bool
	// SkipBadLines skips and names the malformed lines of N-Triples and N-Quads.
	SkipBadLines bool
	// TypeProperties and SubclassProperties are read as rdf:type and rdfs:subClassOf.
	TypeProperties, SubclassProperties []string

	// Strict refuses contradictory data and axioms that cannot be used whole. The default is to set them aside.
	Strict bool
	// Ignore names properties and classes whose assertions are removed before any reasoning, with those
	// of their inverses, equivalents and descendants.
	Ignore []string
	// Only holds prefixes of IRIs or CURIEs: changes are proposed to these terms alone. By default they
	// are proposed to every term that no import defines.
	Only []string
	// Seed changes the random choices.
	Seed uint64
	// Timeout limits the search for proofs; what is open by then is undecided. Zero sets no limit.
	Timeout time.Duration

	// Notice receives what the user should know but that is no result, such as what was set aside.
	Notice func(message string)
	// Progress is told how far long work has come. Several goroutines may call it at once.
	Progress func(Progress)
}

// A Store is a SPARQL endpoint, with what to read from it.
type Store = endpoint.Store

// Progress is the state of one stage of long work. Total is 0 where the end is not known.
type Progress struct {
	Stage       string
	Done, Total int
}

// An Ontology is the merged content of some files and their imports.
type Ontology struct {
	model    *owl.Ontology // without the ignored assertions
	reduced  bool          // model lacks some statements of the files
	options  LoadOptions
	ignored  []owl.Entity // what options.Ignore names
	proofs   parallel.Cached[*reason.Reasoner]
	learning learning
}

// Errors that [Load] wraps.
var (
	ErrMissingImport = load.ErrMissingImport   // no file supplies an import or a JSON-LD context
	ErrBadLine       = load.ErrBadLine         // SkipBadLines would pass over the fault
	ErrCredentials   = endpoint.ErrCredentials // the store refuses those that were given
	ErrCatalog       = load.ErrCatalog         // a path is that of a catalog
)

// Load reads the files at paths, and their imports, as one ontology. The content of a file decides its
// syntax, and "-" is standard input.
func Load(ctx context.Context, paths []string, options LoadOptions) (*Ontology, error) {
	o := &Ontology{options: options}
	o.progress("reading")(0, 0)
	model, err := load.Files(ctx, paths, options.reading())
	if err != nil {
		return nil, err
	}
	o.model = model
	o.reportReading()
	return o.ignoring(ctx, options.Ignore)
}

func (options LoadOptions) reading() load.Options {
	reading := load.Options{
		SkipMissingImports: options.SkipMissingImports,
		FetchImports:       options.FetchImports,
		Store:              options.Store,
		SkipBadLines:       options.SkipBadLines,
		TypeProperties:     options.TypeProperties,
		SubClassProperties: options.SubclassProperties,
	}
	if options.Catalog != "" {
		reading.Catalogs = []string{options.Catalog}
	}
	return reading
}

// Files returns the path of every file that was read, imports and catalogs included.
func (o *Ontology) Files() []string {
	return append(slice.Map(o.model.Documents, func(d owl.Document) string { return d.Path }), o.model.Consulted...)
}

// reportReading names what was not understood, once for each cause.
func (o *Ontology) reportReading() {
	for _, warning := range o.model.Warnings {
		o.noticef("%s", warning)
	}
	var firsts []owl.Unread
	counts := map[string]int{}
	for _, u := range o.model.Unread {
		if counts[u.Cause]++; counts[u.Cause] == 1 {
			firsts = append(firsts, u)
		}
	}
	for _, u := range firsts {
		o.noticef("not used: %d × %s, first at %s", counts[u.Cause], u.Cause, o.model.Where(u.Origin))
	}
	if n := len(o.model.Guesses()); n > 0 {
		o.noticef("the input holds %s that nobody has reviewed", display.Plural(n, "merged suggestion"))
	}
}

func (o *Ontology) noticef(format string, args ...any) {
	if o.options.Notice != nil {
		o.options.Notice(fmt.Sprintf(format, args...))
	}
}

// progress returns the callback that an engine reports a stage to.
func (o *Ontology) progress(stage string) func(done, total int) {
	return func(done, total int) {
		if o.options.Progress != nil {
			o.options.Progress(Progress{stage, done, total})
		}
	}
}
