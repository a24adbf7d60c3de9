package load_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/load"
)

func ontology(iri string, imports ...string) string {
	text := fmt.Sprintf("Ontology(<%s> <%[1]s/v1>\n", iri)
	for _, other := range imports {
		text += "Import(<" + other + ">)\n"
	}
	return text + "Declaration(Class(<" + iri + "#C>)))"
}

func catalog(entries string) string {
	return `<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">` + entries + `</catalog>`
}

func TestImports(t *testing.T) {
	dir := files(t, "main.ofn", ontology("x:/main", "x:/late/v1", "x:/a#", "x:/odk/b.ofn", "beside.ofn", "x:/given", "x:/own", "http://www.w3.org/2002/07/owl"),
		"catalog-v001.xml", catalog(`<group xml:base="lib/"><uri id="Imports Wizard Entry" name="x:/a" uri="a.ofn"/></group>
			<uri name="x:/own" uri="absent.ofn"/><rewriteURI uriStartString="x:/odk/" rewritePrefix="imports/"/><nextCatalog catalog="lib/more.xml"/>`),
		"lib/more.xml", catalog(`<uri name="x:/alias" uri="late.ofn"/><nextCatalog catalog="../catalog-v001.xml"/>`),
		"lib/a.ofn", ontology("x:/a", "x:/main", "x:/alias"), "lib/late.ofn", ontology("x:/late", "x:/a"),
		"imports/b.ofn", ontology("x:/b"), "beside.ofn", ontology("x:/beside"), "given.ofn", ontology("x:/given"),
		"mine/catalog.xml", catalog(`<uri name="x:/own" uri="own.ofn"/>`), "mine/own.ofn", ontology("x:/own"))
	paths := []string{filepath.Join(dir, "main.ofn"), filepath.Join(dir, "given.ofn")}
	o := open(t, load.Options{Catalogs: []string{filepath.Join(dir, "mine/catalog.xml")}}, paths...)
	if o.Classes.Len() != 7 || len(o.Documents) != 7 || len(o.ImportedTerms()) != 5 {
		t.Errorf("classes %v, imported %v", o.Classes.All(), o.ImportedTerms())
	}
	_, err := load.Files(t.Context(), paths, load.Options{})
	if refused(t, err, "x:/own", "absent.ofn"); !errors.Is(err, load.ErrMissingImport) {
		t.Errorf("not marked as a missing import: %v", err)
	}
	_, err = load.Files(t.Context(), paths, load.Options{Catalogs: []string{"no-such-catalog.xml"}})
	refused(t, err, "no-such-catalog.xml")
}

func TestFetch(t *testing.T) {
	private := filepath.Join(files(t, "private.ofn", ontology("x:/private")), "private.ofn")
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/a":
			http.Redirect(w, r, "/moved", http.StatusFound)
		case "/moved":
			fmt.Fprint(w, ontology("x:/a", "b"))
		case "/b":
			fmt.Fprint(w, ontology("x:/b"))
		case "/context":
			http.Redirect(w, r, "/v2/context", http.StatusFound)
		case "/v2/context":
			fmt.Fprint(w, `{"@context": ["part"]}`)
		case "/v2/part":
			fmt.Fprint(w, `{"@context": {"@vocab": "x:/"}}`)
		case "/local":
			fmt.Fprint(w, ontology("x:/local", "file://"+filepath.ToSlash(private)))
		case "/busy":
			fmt.Fprint(w, "Too many requests")
		case "/slow":
			<-r.Context().Done()
		case "/large":
			fmt.Fprint(w, strings.Repeat("# padding\n", 10_000))
		case "/cut":
			w.Header().Set("Content-Length", "500")
			fmt.Fprint(w, "<x:a> <x:p> <x:b> .\n")
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	options := load.Options{FetchImports: true, Fetch: load.FetchOptions{Cache: t.TempDir(), MaxBytes: 1000}}
	read := func(text string, options load.Options) (classes int, err error) {
		o, err := load.Reader(t.Context(), "main", strings.NewReader(text), options)
		if err != nil {
			return 0, err
		}
		return o.Classes.Len(), nil
	}
	importing := func(path string) string { return ontology("x:/main", server.URL+path) }
	jsonLD := `{"@context": "` + server.URL + `/context", "@id": "x:/a", "@type": "A"}`
	entity := func(iri string) string {
		return `<!DOCTYPE d SYSTEM "` + iri + `" [<!ENTITY e SYSTEM "` + iri + `">]><d xmlns="x:/"><p>&e;</p></d>`
	}

	for text, want := range map[string]string{importing("/a"): "missing import", jsonLD: "JSON-LD context"} {
		_, err := read(text, load.Options{})
		refused(t, err, want)
	}
	for _, iri := range []string{server.URL + "/b", private} {
		_, err := read(entity(iri), options)
		refused(t, err, "external entity")
	}
	if n := requests.Load(); n != 0 {
		t.Fatalf("%d requests that nobody asked for", n)
	}

	for range 2 { // the second time from the cache
		if classes, err := read(importing("/a"), options); classes != 3 || requests.Load() != 3 {
			t.Errorf("%d classes after %d requests: %v", classes, requests.Load(), err)
		}
	}
	if classes, err := read(jsonLD, options); classes != 1 {
		t.Errorf("%d classes: %v", classes, err)
	}
	for path, want := range map[string]string{"/absent": "404", "/large": "limit of 1000 bytes", "/cut": "EOF", "/local": "private.ofn"} {
		_, err := read(importing(path), options)
		refused(t, err, "missing import", want)
	}
	for _, text := range []string{importing("/busy"), strings.Replace(jsonLD, "/context", "/busy", 1)} {
		_, err := read(text, options)
		refused(t, err, "/busy:1")
	}
	options.Fetch.Timeout = 50 * time.Millisecond
	_, err := read(importing("/slow"), options)
	refused(t, err, "limit of 50ms")
	if kept, _ := os.ReadDir(options.Fetch.Cache); len(kept) != 2*5 {
		t.Errorf("the cache holds %v, want only the five good downloads with their addresses", kept)
	}
}

func TestADocumentCannotOpenFilesOutsideItsFolder(t *testing.T) {
	dir := files(t, "in/main.ofn", ontology("x:/main", "../private.ofn"), "private.ofn", ontology("x:/private"))
	_, err := load.Files(t.Context(), []string{filepath.Join(dir, "in/main.ofn")}, load.Options{})
	refused(t, err, "missing import", "private.ofn")
}

func TestAFoundCatalogStaysInItsRepository(t *testing.T) {
	const inside, outside = `<uri name="x:/other" uri="../other.ofn"/>`, `<uri name="x:/other" uri="../../private.ofn"/>`
	for entries, allowed := range map[string]bool{
		inside: true, outside: false, `<uri name="x:/other" uri="link.ofn"/>`: false, `<nextCatalog catalog="../../far.xml"/>`: false,
		`<uriSuffix uriSuffix="/other" uri="../other.ofn"/>`: true, `<delegateURI uriStartString="x:" catalog="near.xml"/>`: false,
	} {
		dir := files(t, "repo/.git/HEAD", "", "repo/src/main.ofn", ontology("x:/main", "x:/other"), "repo/src/catalog-v001.xml", catalog(entries),
			"repo/src/near.xml", catalog(outside), "far.xml", catalog(`<uri name="x:/other" uri="private.ofn"/>`),
			"repo/other.ofn", ontology("x:/other"), "private.ofn", ontology("x:/other"))
		main, own := filepath.Join(dir, "repo/src/main.ofn"), filepath.Join(dir, "repo/src/catalog-v001.xml")
		if err := os.Symlink("../../private.ofn", filepath.Join(dir, "repo/src/link.ofn")); err != nil {
			t.Skip("needs symbolic links: ", err)
		}
		if _, err := load.Files(t.Context(), []string{main}, load.Options{}); allowed != (err == nil) || !allowed && !errors.Is(err, load.ErrMissingImport) {
			t.Errorf("%s: %v", entries, err)
		}
		if o := open(t, load.Options{Catalogs: []string{own}}, main); len(o.Documents) != 2 || o.Consulted[0] != own {
			t.Errorf("%s, named by the user: read %v and %v", entries, o.Documents, o.Consulted)
		}
	}
}

func TestARewriteStaysInItsFolder(t *testing.T) {
	for _, iri := range []string{"x:/lib/../private.ofn", "x:/lib/%2e%2e/private.ofn"} {
		dir := files(t, "main.ofn", ontology("x:/main", iri), "lib/a", "", "private.ofn", ontology("x:/private"),
			"named.xml", catalog(`<rewriteURI uriStartString="x:/lib/" rewritePrefix="lib/"/>`))
		_, err := load.Files(t.Context(), []string{filepath.Join(dir, "main.ofn")}, load.Options{Catalogs: []string{filepath.Join(dir, "named.xml")}})
		refused(t, err, "missing import")
	}
}

func TestAnEmptyCatalogListsNothing(t *testing.T) {
	for _, content := range []string{"", "\n", `<?xml version="1.0"?>`, "<catalog/>"} {
		dir := files(t, "main.ofn", ontology("x:/main", "a.ofn"), "a.ofn", ontology("x:/a"), "catalog-v001.xml", content)
		if o := open(t, load.Options{}, filepath.Join(dir, "main.ofn")); len(o.Documents) != 2 {
			t.Errorf("%q: read %v", content, o.Documents)
		}
	}
}

func TestOBORelationsComeFromImports(t *testing.T) {
	dir := files(t, "main.obo", oboHeader+"import: relations.obo\n[Term]\nid: X:1\nrelationship: part_of X:2\n",
		"relations.obo", "[Typedef]\nid: part_of\nxref: BFO:0000050\n")
	if got := outcome(open(t, load.Options{}, filepath.Join(dir, "main.obo")), false); got != "SubClassOf(X_1 ObjectSomeValuesFrom(BFO_0000050 X_2))" {
		t.Error(got)
	}
}
