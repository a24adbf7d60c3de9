package cli

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/testenv"
)

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// startVirtuoso returns the endpoint of an empty store on loopback, which gives at most 100 rows and takes updates.
func startVirtuoso(t *testing.T, setup string) string {
	server, client, folder, sql, web := testenv.Peer(t, "virtuoso-t"), testenv.Peer(t, "isql-vt"), t.TempDir(), freeAddress(t), freeAddress(t)
	settings := fmt.Sprintf("[Database]\nDatabaseFile = store.db\nTransactionFile = store.trx\n[Parameters]\nServerPort = %s\nDisableUnixSocket = 1\n"+
		"[HTTPServer]\nServerPort = %s\n[SPARQL]\nResultSetMaxRows = 100\n", sql, web)
	if err := os.WriteFile(filepath.Join(folder, "virtuoso.ini"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	process := exec.Command(server, "+foreground", "+configfile", "virtuoso.ini")
	if process.Dir = folder; process.Start() != nil {
		t.Fatal("cannot start Virtuoso")
	}
	t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
	for tries := 0; ; tries++ {
		out, err := exec.CommandContext(t.Context(), client, sql, "dba", "dba", `exec=GRANT SPARQL_UPDATE TO "SPARQL"; `+setup).CombinedOutput()
		if err == nil && !strings.Contains(string(out), "Error") {
			return "http://" + web + "/sparql"
		} else if tries == 600 {
			t.Fatalf("Virtuoso does not answer: %v\n%s", err, out)
		}
		time.Sleep(300 * time.Millisecond)
	}
}

func TestASuggestionGoesFromVirtuosoBackIntoIt(t *testing.T) {
	t.Parallel()
	const graph = "http://example.org/graph"
	zoo := filepath.Join(testenv.Root(t), "examples", "zoo.ttl")
	text, err := os.ReadFile(zoo)
	if err != nil {
		t.Fatal(err)
	}
	address := startVirtuoso(t, "DB.DBA.USER_CREATE('reader', 'sesame'); GRANT SPARQL_SELECT TO \"reader\";")
	update := func(text string) {
		t.Helper()
		response, err := http.PostForm(address, url.Values{"query": {text}})
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if answer, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
			t.Fatalf("%.500s", answer)
		}
	}
	run := func(environment []string, arguments ...string) string {
		process := exec.CommandContext(t.Context(), "ontokern", arguments...)
		process.Env = append(os.Environ(), environment...)
		out, _ := process.CombinedOutput() // a fault shows in the text
		return string(out)
	}
	store := func(arguments ...string) string {
		return run(nil, append(arguments, "--quiet", "--endpoint", address, "--graph", graph)...)
	}
	var prologue, triples string
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, "@prefix"); ok {
			prologue += "PREFIX " + strings.TrimSuffix(strings.TrimSpace(rest), ".") + "\n"
		} else {
			triples += line
		}
	}
	update(prologue + "INSERT { GRAPH <" + graph + "> {\n" + triples + ":ostrich a :Reptile .\n} } WHERE { }")

	// The graph is several pages long, and has blank nodes.
	if got := store("diff", zoo, "--suggest", "never"); strings.Count(got, "\taxiom\t") != 1 || !strings.Contains(got, "#Reptile> <http://example.org/zoo#ostrich>") {
		t.Fatalf("the store differs from the file:\n%s", got)
	}
	if got := store("types", "--construct", "PREFIX : <http://example.org/zoo#> CONSTRUCT { ?x a :Biped } WHERE { ?x :legs 2 } ORDER BY ?x LIMIT 3"); strings.Count(got, "#Biped\tyes") != 3 {
		t.Errorf("a query gives:\n%s", got)
	}
	update(store("suspect", "--format", "sparql-update"))
	update(store("suggest", "--format", "sparql-update"))
	if got := store("check"); !strings.Contains(got, "Consistent: yes") {
		t.Errorf("the wrong type stays:\n%s", got)
	}
	if got := store("explain", "-q", "Reptile", "--individual", "tuatara"); !strings.HasPrefix(got, "yes") || !strings.Contains(got, "unreviewed guess") {
		t.Errorf("the suggestion did not arrive as a guess:\n%s", got)
	}
	for password, want := range map[string]string{"sesame": "Consistent: yes", "secret": "ONTOKERN_ENDPOINT_USER"} {
		got := run([]string{"ONTOKERN_ENDPOINT_USER=reader", "ONTOKERN_ENDPOINT_PASSWORD=" + password}, "check", "--endpoint", address+"-auth", "--graph", graph)
		if !strings.Contains(got, want) || strings.Contains(got, password) {
			t.Errorf("with the password %s:\n%s", password, got)
		}
	}
}

func TestALaterVersionIsReadWithoutTheStore(t *testing.T) {
	var reads atomic.Int32
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if reads.Add(1); strings.Contains(r.PostFormValue("query"), "COUNT") {
			fmt.Fprint(w, `{"results": {"bindings": [{"count": {"type": "literal", "value": "1"}}]}}`)
			return
		}
		fmt.Fprint(w, `{"results": {"bindings": [{"s": {"type": "uri", "value": "urn:a"}, "p": {"type": "uri", "value": "urn:p"}, "o": {"type": "uri", "value": "urn:b"}}]}}`)
	}))
	defer store.Close()
	zoo := filepath.Join(testenv.Root(t), "examples", "zoo.ttl")
	o, err := ontokern.Load(t.Context(), []string{zoo}, ontokern.LoadOptions{Store: ontokern.Store{URL: store.URL}})
	if err != nil {
		t.Fatal(err)
	}
	before := reads.Load()
	report, err := o.Test(t.Context(), ontokern.SuspectLinkQueue, ontokern.TestOptions{Answers: zoo})
	if err != nil || report.Lost != 1 || reads.Load() != before {
		t.Errorf("the store's link should be the one that the file has lost: %+v, %v", report, err)
	}
}
