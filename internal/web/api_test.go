package web_test

import (
	"net/http"
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/web"
)

func TestForeignHostsAndOriginsAreRefused(t *testing.T) {
	s := serve(t, zooWith(t, ""), "--host", "review.example")
	s.text("queues/types")
	for _, c := range []struct {
		header, value string
		want          int
	}{
		{"Host", "other.example", 403}, {"Host", "localhost.other.example:80", 403}, {"Host", "192.0.2.1", 403},
		{"Origin", "http://other.example", 403}, {"Origin", "null", 403}, {"Origin", "http://127.0.0.1:1", 403},
		{"Sec-Fetch-Site", "cross-site", 403}, {"Sec-Fetch-Site", "same-site", 403},
		{"Host", "localhost:9000", 200}, {"Host", "[::1]:9000", 200}, {"Host", "Review.example", 200}, {"Origin", strings.TrimSuffix(s.url, "/"), 200},
	} {
		verdict := map[int]ontokern.Verdict{403: ontokern.Accepted, 200: ontokern.Rejected}[c.want]
		read, _, _ := s.send(http.MethodGet, "api/queues/types", "", c.header, c.value)
		written, answer, _ := s.send(http.MethodPost, "api/decisions", choice(verdict, key("types", "okapi", "Mammal")), c.header, c.value)
		if read != c.want || written != c.want || len(s.proposals("types?verdict=accepted")) > 0 {
			t.Errorf("%s: %s gives %d and %d, want %d: %s", c.header, c.value, read, written, c.want, answer)
		}
	}
}

func TestAnyOtherAddressNeedsAToken(t *testing.T) {
	for address, want := range map[string]bool{"127.0.0.1:1": false, "[::1]:1": false, "0.0.0.0:1": true, "[::]:1": true, "192.0.2.1:1": true} {
		at := netip.MustParseAddrPort(address)
		if link := (web.Access{}).On(at).URL(at); strings.Contains(link, "#token=") != want {
			t.Errorf("on %s the address is %s", address, link)
		}
	}
	t.Setenv("ONTOKERN_TOKEN", "sesame")
	s := serve(t, zooWith(t, ""))
	for authorization, want := range map[string]int{"": 401, "Bearer ": 401, "Bearer sesam": 401, "Bearer sesame": 200} {
		if status, _, _ := s.send(http.MethodGet, "api/status", "", "Authorization", authorization); status != want {
			t.Errorf("%q gives %d, want %d", authorization, status, want)
		}
	}
}

func TestFaultyRequests(t *testing.T) {
	s, okapi := serve(t, zooWith(t, "")), key("types", "okapi", "Mammal")
	s.text("classes")
	s.text("queues/types")
	for _, c := range []struct {
		path, body string
		status     int
		text       string
	}{
		{"queues/nothing", "", 404, "not found"},
		{"queues/matches", "", 404, "not found"},
		{"queues/types?limit=0", "", 400, "limit"},
		{"queues/types?offset=-1", "", 400, "offset"},
		{"queues/types?offset=9999", "", 200, `"rows":[]`},
		{"queues/types?min=NaN", "", 400, "min must be"},
		{"queues/types?verdict=maybe", "", 400, "none of"},
		{"queues/types/dossier?subject=a&object=b", "", 404, "not found"},
		{"entity?kind=class&iri=x", "", 404, "not found"},
		{"similar?kind=other", "", 404, "not found"},
		{"map", "", 404, "not found"},
		{"classes?parent=x", "", 404, "not found"},
		{"query?q=Bird+and+Mamal", "", 400, `nearest: Mammal","column":10`},
		{"query?q=", "", 400, `"column":1`},
		{"query?q=Bird&basis=hunch", "", 400, "basis"},
		{"query?q=" + strings.Repeat("(", 3000), "", 400, "error"},
		{"search?q=" + strings.Repeat("x", 5000), "", 414, "longer than"},
		{"search?q=" + strings.Repeat("x", 100<<10), "", 431, ""},
		{"exports/additions.doc", "", 404, "additions.ttl"},
		{"exports/matches.sssom.tsv", "", 404, "second ontology"},
		{"decisions", "{", 400, "JSON"},
		{"decisions", `{"verdict": "accepted", "rows": []}`, 400, "rows: unexpected"},
		{"decisions", choice("accepted", okapi) + "{}", 400, "after top-level"},
		{"decisions", choice("yes", okapi), 400, "none of"},
		{"decisions", choice("accepted", okapi, key("types", "okapi", "Plant")), 404, "not found"},
		{"decisions", choice("accepted", slices.Repeat([]ontokern.ProposalKey{okapi}, 10001)...), 413, "at most"},
		{"decisions", strings.Repeat(" ", 8<<20+1), 413, "too large"},
	} {
		method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[c.body == ""]
		if status, answer, err := s.send(method, "api/"+c.path, c.body); status != c.status || !strings.Contains(answer, c.text) {
			t.Errorf("%.50s %.50s: got %d %s %v, want %d %s", c.path, c.body, status, answer, err, c.status, c.text)
		}
	}
	if status, _, _ := s.send(http.MethodPost, "api/decisions", choice("accepted", okapi), "Content-Type", "text/plain"); status != 415 {
		t.Errorf("a form's type gives %d", status)
	}
	if rows := s.proposals("types?verdict=accepted"); len(rows) > 0 {
		t.Errorf("saved: %v", rows)
	}
}

func TestAnswers(t *testing.T) {
	s := serve(t, zooWith(t, `:otter a :Reptile . :Bird <http://www.w3.org/2004/02/skos/core#altLabel> "Vögel" .`))
	s.text("queues/types")
	for path, want := range map[string][]string{
		"overview":                                                                  {`"individuals":80`, `"clashes":{"total":1`, "otter Type Reptile"},
		"queues/types/quality":                                                      {`"precision":`},
		"classes?parent=" + zoo + "Animal":                                          {`"label":"Bird"},"subclasses":0,"proved":15,"suggested":2`, "!Food"},
		"members?limit=1&iri=" + zoo + "Bird":                                       {`"total":15`, "cockatoo", "!eagle"},
		"queues/types?class=" + zoo + "Bird":                                        {`"total":2`, "shoebill", `"label":"Reptile"},"count":2`},
		"queues/types?text=GHAR":                                                    {`"total":1`},
		"queues/types?min=1":                                                        {`"total":0`},
		"entity?kind=class&iri=" + zoo + "Prey":                                     {"Predator EquivalentTo", `"label":"Food"},"answer":"yes","basis":"stated"`},
		"entity?kind=individual&iri=" + zoo + "otter":                               {`"label":"Reptile"},"kind":"class","aside":true`, `"label":"Predator"},"answer":"yes","basis":"inferred"`},
		"entity?kind=individual&iri=" + zoo + "fur":                                 {`"inverse":true`, `"label":"Animal"},"answer":"no"`, `!"label":"Bird"},"answer"`},
		"proof?kind=individual&q=Herbivore&iri=" + zoo + "lion":                     {`"answer":"no"`, "lion eats meat"},
		"proof?kind=individual&q=Mammal&iri=" + zoo + "okapi":                       {`"answer":"unknown"`},
		"similar?kind=individual&iri=" + zoo + "fossa":                              {`[{"iri":"` + zoo + `lynx"`},
		"queues/types/dossier?subject=" + zoo + "gharial&object=" + zoo + "Reptile": {"crocodile", "swamp house", `"such":`},
		"query?q=Bird&limit=1":                                                      {`"total":15`, "!confidence"},
		"query?q=Bird&basis=suggested":                                              {`"total":2`, "turaco", "confidence"},
		"search?q=vogel":                                                            {`"label":"Bird","kind":"class","synonym":"Vögel"`},
		"search?q=aviary&limit=1":                                                   {`"label":"Aviary"`, "!cliff"},
		"search?q=" + zoo + "owl":                                                   {`"label":"owl"`},
		"complete?q=eats+":                                                          {`"some"`, "!Bird"},
		"complete?q=(Bird)+":                                                        {`"and"`, "!some"},
		"complete?q=" + url.QueryEscape("{'snow l"):                                 {`"typed":"'snow l"`, `"'snow leopard'"`},
		"map?kind=class":                                                            {zoo + "Mammal"},
	} {
		contains(t, s.text(path), want...)
	}
}

func TestSearchKnowsTheNamesThatMatchingDoes(t *testing.T) {
	s := serve(t, write(t, filepath.Join(t.TempDir(), "names.ttl"), `
<urn:p1> a <urn:C1> ; <http://xmlns.com/foaf/0.1/name> "Greta Brandt" .
<urn:C1> <http://purl.obolibrary.org/obo/IAO_0000118> "warden" .`))
	contains(t, s.text("search?q=greta"), `"iri":"urn:p1"`)
	contains(t, s.text("search?q=warden"), `"iri":"urn:C1"`)
}
