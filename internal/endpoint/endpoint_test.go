package endpoint

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/rdf"
)

// A mock is a store with 25 triples, which gives ten at a time. Its fields are the ways in which stores fall short.
type mock struct {
	end                                       int // no offset reaches further
	grows, unordered, blank, renames, cutsOff bool
	counted                                   int
}

var offsetOf = regexp.MustCompile(`OFFSET (\d+)`)

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	query := r.PostFormValue("query")
	if strings.Contains(query, "COUNT") {
		fmt.Fprintf(w, `{"results": {"bindings": [{"count": {"type": "literal", "value": "%d"}}]}}`, 25+m.counted)
		if m.grows {
			m.counted++
		}
		return
	}
	offset, _ := strconv.Atoi(offsetOf.FindStringSubmatch(query)[1])
	if m.unordered && !strings.Contains(query, "ORDER BY") {
		offset = offset / 2
	}
	var rows []string
	for n := offset; n < min(offset+10, m.end); n++ {
		subject := fmt.Sprintf(`{"type": "uri", "value": "urn:s%d"}`, n)
		if m.blank {
			subject = fmt.Sprintf(`{"type": "bnode", "value": "b%d"}`, map[bool]int{true: n - offset, false: n}[m.renames])
		}
		rows = append(rows, fmt.Sprintf(`{"s": %s, "p": {"type": "uri", "value": "urn:p"}, "o": {"type": "literal", "value": "%d", "xml:lang": "en"}}`, subject, n))
	}
	fmt.Fprintf(w, `{"results": {"bindings": [%s%s`, strings.Join(rows, ","), map[bool]string{false: "]}}"}[m.cutsOff])
}

func TestAPartialGraphIsNeverUsed(t *testing.T) {
	for store, want := range map[mock]string{
		{end: 25}: "", {end: 25, unordered: true}: "", {end: 25, blank: true}: "",
		{end: 20}: "counts 25 solutions, and gave 20", {end: 25, grows: true}: "changed while",
		{end: 25, blank: true, renames: true}: "blank nodes anew", {end: 25, cutsOff: true}: "cut off",
	} {
		server, g := httptest.NewServer(&store), rdf.NewGraph()
		err := Store{URL: server.URL}.Read(t.Context(), g)
		if server.Close(); want == "" && (err != nil || len(g.Triples) != 25) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%+v: %d triples, %v", store, len(g.Triples), err)
		}
	}
}

func TestCredentialsAppearInNoMessage(t *testing.T) {
	inner := &mock{end: 25}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch _, password, _ := r.BasicAuth(); {
		case r.URL.Path == "/echo":
			http.Error(w, r.URL.String()+r.Header.Get("Authorization"), http.StatusBadRequest)
		case r.URL.Path == "/moved":
			http.Redirect(w, r, "/", http.StatusTemporaryRedirect)
		case password == "sesame" || r.Header.Get("Authorization") == "Bearer sesame":
			inner.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", `Basic realm="store"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	for store, want := range map[Store]string{
		{URL: server.URL, Token: "sesame"}: "<nil>", {URL: server.URL, User: "u", Password: "sesame"}: "<nil>",
		{URL: server.URL, User: "u", Password: "secret"}: "401", {URL: server.URL + "/echo", Token: "secret"}: "400",
		{URL: server.URL + "/echo?key=secret"}: "400", {URL: server.URL + "/moved", Token: "secret"}: "307",
		{URL: strings.Replace(server.URL, "//", "//u:secret@", 1)}: "holds credentials",
	} {
		if got := fmt.Sprint(store.Name(), store.Read(t.Context(), rdf.NewGraph())); !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%+v: %s", store, got)
		}
	}
	if _, err := (Store{URL: "http://store.example/", Token: "secret"}).client(); err == nil {
		t.Error("a token would go over plain http")
	}
}

func TestQueriesAreTakenApart(t *testing.T) {
	for query, want := range map[string]string{
		"construct where { ?s a ?o }": "[s o] 1  { ?s a ?o }",
		"PREFIX : <urn:x#> # {\nCONSTRUCT { $a :p [ :q \"} ?no\" ] . } FROM <urn:g> { $a :r ?b } LIMIT 5": "[a] 2 FROM <urn:g> { { SELECT * WHERE { $a :r ?b } LIMIT 5\n} }",
		"SELECT * { ?s ?p ?o }": "not of the form", "CONSTRUCT { ?s ?p ?o } WHERE {": "not of the form", "CONSTRUCT { ?s x:p ?o } WHERE { }": "template",
	} {
		c, err := parseConstruct(t.Context(), query)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%v %d %s %s", c.variables, len(c.template.Triples), strings.TrimSpace(c.dataset), c.pattern)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s", query, got)
		}
	}
}

func FuzzConstruct(f *testing.F) {
	f.Add("PREFIX : <urn:> CONSTRUCT { ?a :p [ :q '''x''' ] } FROM <urn:g> WHERE { ?a :r ?b } LIMIT 5")
	f.Fuzz(func(t *testing.T, query string) {
		if c, err := parseConstruct(t.Context(), query); err == nil && !strings.Contains(c.page(0, 1, true), c.variables[0]) {
			t.Error("the page lacks a variable")
		}
	})
}
