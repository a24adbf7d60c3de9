// Package edit writes changes into a user's own files. It follows their style and order, and touches no other line.
//
// Each syntax has an editor, which outlines the text and splices it. An editor is not trusted: the result is read back,
// and counts only if it differs from the old ontology in exactly the axioms that were meant.
package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// A Patch holds the old and the new text of a file.
type Patch struct{ Path, Old, New string }

// String returns the patch as a unified diff.
func (p Patch) String() string {
	return string(diff.Diff(p.Path, []byte(p.Old), p.Path, []byte(p.New)))
}

// Write replaces the file in one step, unless it has changed since it was read.
func (p Patch) Write() error {
	target, err := filepath.EvalSymlinks(p.Path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_RDWR, 0) // a rename would ignore the permission
	if err != nil {
		return err
	}
	file.Close()
	if now, err := os.ReadFile(target); err != nil || string(now) != p.Old {
		return cmp.Or(err, fmt.Errorf("%s has changed since it was read, and is left as it is", p.Path))
	}
	return maybe.WriteFile(target, []byte(p.New), 0o666) // an existing file keeps its mode
}

// Files are those that an ontology is read from.
type Files struct {
	Paths   []string
	Options load.Options
}

var errNoFiles = errors.New("changes are written into files, and the ontology was not read from one")

func (f Files) streamed() bool {
	return slices.Contains(f.Paths, source.Stdin) || f.Options.Store.URL != ""
}

// Read returns the ontology as the files have it now.
func (f Files) Read(ctx context.Context) (*owl.Ontology, error) {
	if f.streamed() {
		return nil, errNoFiles
	}
	return load.Files(ctx, f.Paths, f.Options)
}

// An editor gathers the splices for one document.
type editor interface {
	add(owl.Axiom) error
	// remove is given a statement of the document, with its line.
	remove(owl.Statement) error
	splices() []splice
}

var editors = map[string]func(*document) (editor, error){
	obo.Name: newOBOEditor, "functional syntax": newFunctionalEditor, "Turtle": newTurtleEditor, "N-Triples": newTurtleEditor, "RDF/XML": newXMLEditor,
}

// maxRepeats bounds how often one axiom is stated. The reader tells only its first place, so each takes a pass.
const maxRepeats = 8

// Plan returns the patches that add and remove some axioms, given the ontology that the files hold.
// An axiom goes into the file that has its subject. What is stated already, or is gone, needs no patch.
func (f Files) Plan(ctx context.Context, o *owl.Ontology, add, remove []owl.Axiom) ([]Patch, error) {
	if f.streamed() {
		return nil, errNoFiles
	}
	wanted, patches := statedIn(o), map[string]*Patch{}
	add = slices.DeleteFunc(slices.Clone(add), func(a owl.Axiom) bool {
		known := wanted[owl.Shape(a)]
		wanted[owl.Shape(a)] = true
		return known
	})
	for _, a := range remove {
		delete(wanted, owl.Shape(a))
	}
	f.Options.Contents = map[string]string{}
	for n := range maxRepeats {
		// Additions have the first pass to themselves, so that none lands in a part that goes or moves.
		changed, err := pass(ctx, o, add, remove[:len(remove)*min(n, 1)], patches)
		if err != nil {
			return nil, err
		} else if !changed && n > 0 {
			break
		} else if !changed {
			continue
		}
		for path, p := range patches {
			f.Options.Contents[path] = p.New
		}
		if o, err = f.Read(ctx); err != nil {
			return nil, fmt.Errorf("nothing is written, since the changed text would not be readable: %w", err)
		}
		add = nil
	}
	if err := compare(wanted, statedIn(o)); err != nil {
		return nil, err
	}
	return slice.Map(slices.Sorted(maps.Keys(patches)), func(path string) Patch { return *patches[path] }), nil
}

func pass(ctx context.Context, o *owl.Ontology, add, remove []owl.Axiom, patches map[string]*Patch) (changed bool, err error) {
	documents, open := make([]*document, len(o.Documents)), make([]editor, len(o.Documents))
	edit := func(id owl.DocumentID, line int, change func(editor) error) (err error) {
		d := o.Documents[id]
		switch {
		case d.Imported:
			err = errors.New("a statement to remove is in this import: name the file too, if it is yours to change")
		case editors[d.Syntax] == nil:
			err = fmt.Errorf("changes are written into OBO, functional syntax, Turtle, N-Triples and RDF/XML, but not into %s", d.Syntax)
		case open[id] == nil:
			if documents[id], err = openDocument(ctx, o, id, patches); err == nil {
				open[id], err = editors[d.Syntax](documents[id])
			}
		}
		if err == nil {
			err = change(open[id])
		}
		if _, placed := errors.AsType[*source.Error](err); err != nil && !placed {
			return &source.Error{File: d.Path, Line: line, Cause: err}
		}
		return cmp.Or(err, ctx.Err())
	}
	find, done := o.Finder(), map[owl.AxiomID]bool{}
	for _, a := range remove {
		if id, stated := find(a); stated && !done[id] {
			s := o.Statement(id)
			done[id] = true
			if err := edit(s.Origin.Document, int(s.Origin.Line), func(e editor) error { return e.remove(s) }); err != nil {
				return false, err
			}
		}
	}
	homes := homesOf(o, add)
	for _, a := range add {
		if err := edit(homes[owl.Subject(a)], 0, func(e editor) error { return e.add(a) }); err != nil {
			return false, err
		}
	}
	for id, e := range open {
		if e != nil {
			d := documents[id]
			patches[d.Path].New, changed = d.mark+d.spliced(e.splices()), true
		}
	}
	return changed, nil
}

// homesOf returns for the subject of each axiom the first given file that says something about it. The others have the
// first file of all.
func homesOf(o *owl.Ontology, axioms []owl.Axiom) map[owl.IRI]owl.DocumentID {
	homes := map[owl.IRI]owl.DocumentID{}
	if len(o.Documents) == 1 || len(axioms) == 0 {
		return homes
	}
	eachStatement(o, func(s owl.Statement) {
		subject := owl.Subject(s.Axiom)
		if home, known := homes[subject]; s.Origin.Line > 0 && !o.Documents[s.Origin.Document].Imported && (!known || s.Origin.Document < home) {
			homes[subject] = s.Origin.Document
		}
	})
	return homes
}

func eachStatement(o *owl.Ontology, visit func(owl.Statement)) {
	for _, s := range o.Logical() {
		visit(s)
	}
	for _, s := range o.Schema {
		visit(s)
	}
	for _, subject := range o.NoteSubjects() {
		for _, n := range o.Notes(subject) {
			visit(owl.Statement{Axiom: owl.AnnotationAssertion{Property: n.Property, Subject: subject, Value: n.Value}, Origin: n.Origin})
		}
	}
}

func statedIn(o *owl.Ontology) map[string]bool {
	stated := make(map[string]bool, o.Len())
	eachStatement(o, func(s owl.Statement) {
		// The reader of OBO gives each stanza these by itself.
		if note, _ := s.Axiom.(owl.AnnotationAssertion); note.Property != obo.ID && note.Property != obo.Namespace {
			stated[owl.Shape(s.Axiom)] = true
		}
	})
	for _, u := range o.Unread {
		stated[u.Cause] = true
	}
	return stated
}

// compare allows a declaration to appear, since a stanza of OBO is one.
func compare(wanted, got map[string]bool) error {
	var faults []string
	for key := range wanted {
		if !got[key] {
			faults = append(faults, "lack "+key)
		}
	}
	for key := range got {
		if !wanted[key] && !strings.HasPrefix(key, "Declaration(") {
			faults = append(faults, "state "+key)
		}
	}
	if faults != nil {
		return fmt.Errorf("nothing is written, since the changed files would %s", slices.Min(faults))
	}
	return nil
}
