package web_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/cli"
	"github.com/ontokern/ontokern/internal/review"
	"github.com/ontokern/ontokern/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ontokern": func() { os.Exit(cli.Main()) }})
}

const zoo = "http://example.org/zoo#"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(tb testing.TB, name string) string {
	return string(must(os.ReadFile(filepath.Join(testenv.Root(tb), "examples", name))))
}

func write(tb testing.TB, path, text string) string {
	tb.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		tb.Fatal(err)
	}
	return path
}

// zooWith returns the path of a copy of the example, with some more Turtle.
func zooWith(tb testing.TB, turtle string) string {
	return write(tb, filepath.Join(tb.TempDir(), "zoo.ttl"), example(tb, "zoo.ttl")+turtle)
}

// decided starts the decisions about a file. Each row is "verdict queue subject object", by names in the zoo.
func decided(tb testing.TB, file string, rows ...string) {
	text := "# ontokern decisions, version 1\n"
	for _, row := range rows {
		w := strings.Fields(row)
		text += fmt.Sprintf("%s\t%s\t\t\t%s\t%s\t\t0.6\t\t2026-01-01T00:00:00Z\n", w[0], w[1], zoo+w[2], zoo+w[3])
	}
	write(tb, ontokern.DecisionsPath(file), text)
}

// run returns all that a command prints.
func run(tb testing.TB, arguments ...string) string {
	tb.Helper()
	out, err := exec.CommandContext(tb.Context(), "ontokern", arguments...).CombinedOutput()
	if err != nil {
		tb.Fatalf("%v: %v\n%s", arguments, err, out)
	}
	return string(out)
}

// A server is a process of "ontokern serve" on loopback.
type server struct {
	tb         testing.TB
	process    *exec.Cmd
	url, token string
	printed    string
	arguments  []string // without the address
}

func serve(tb testing.TB, arguments ...string) *server {
	tb.Helper()
	var stderr bytes.Buffer
	if !slices.Contains(arguments, "--listen") {
		arguments = append(arguments, "--listen", "127.0.0.1:0")
	}
	s := &server{tb: tb, process: exec.Command("ontokern", append([]string{"serve"}, arguments...)...), arguments: arguments[:len(arguments)-2]}
	s.process.Env = append(os.Environ(), "XDG_CACHE_HOME="+tb.TempDir())
	s.process.Stderr = &stderr
	stdout := must(s.process.StdoutPipe())
	if err := s.process.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(s.kill)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		s.kill()
		tb.Fatalf("the server printed no address: %s", &stderr)
	}
	s.printed = strings.TrimSpace(line)
	s.url, s.token, _ = strings.Cut(s.printed, "#token=")
	return s
}

func (s *server) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

// send makes one request. Headers come as pairs of name and value.
func (s *server) send(method, path, body string, headers ...string) (status int, answer string, err error) {
	request := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+s.token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

// text waits for the answer to a call of the API.
func (s *server) text(path string) string {
	s.tb.Helper()
	for {
		status, answer, err := s.send(http.MethodGet, "api/"+strings.ReplaceAll(path, "#", "%23"), "")
		if err != nil || status != http.StatusOK && status != http.StatusAccepted && status != http.StatusServiceUnavailable {
			s.tb.Fatalf("%s: %d %s %v", path, status, answer, err)
		} else if status == http.StatusOK {
			return answer
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func get[T any](s *server, path string) (value T) {
	s.tb.Helper()
	if err := json.Unmarshal([]byte(s.text(path)), &value); err != nil {
		s.tb.Fatal(err)
	}
	return value
}

func (s *server) proposals(path string) []review.Row {
	s.tb.Helper()
	return get[review.Page](s, "queues/"+path).Rows
}

func choice(verdict ontokern.Verdict, keys ...ontokern.ProposalKey) string {
	return string(must(json.Marshal(ontokern.Choice{Verdict: verdict, Proposals: keys})))
}

func (s *server) decide(verdict ontokern.Verdict, keys ...ontokern.ProposalKey) review.Outcome {
	s.tb.Helper()
	s.text("queues/" + string(keys[0].Queue))
	return s.choose(ontokern.Choice{Verdict: verdict, Proposals: keys})
}

func key(queue ontokern.Queue, subject, object string) ontokern.ProposalKey {
	return ontokern.ProposalKey{Queue: queue, Subject: zoo + subject, Object: zoo + object}
}

func contains(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if want, absent := strings.CutPrefix(part, "!"); strings.Contains(text, want) == absent {
			tb.Errorf("want %q in\n%s", part, text)
		}
	}
}
