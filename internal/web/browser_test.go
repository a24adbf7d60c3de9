package web_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/testenv"
)

// Keys that have no character, as WebDriver names them.
const (
	enter, tab, escape = "\ue007", "\ue004", "\ue00c"
	end, left          = "\ue010", "\ue012"
)

type object = map[string]any

// A browser is a WebDriver session. It fails its test on any error in a script, and on a breach of the content
// security policy.
type browser struct {
	t                        *testing.T
	name, session, downloads string
}

// inBrowsers runs some tests in Chromium and in Firefox. Each server has an origin of its own, so they share a session.
func inBrowsers(t *testing.T, tests map[string]func(*testing.T, *browser)) {
	for _, name := range []string{"chromium", "firefox"} {
		t.Run(name, func(t *testing.T) {
			b := startBrowser(t, name)
			for title, test := range tests {
				t.Run(title, func(t *testing.T) {
					b.t = t
					b.resize(1280, 900)
					test(t, b)
				})
			}
			b.t = t
		})
	}
}

func startBrowser(t *testing.T, name string) *browser {
	b := &browser{t: t, name: name, downloads: t.TempDir()}
	driver, capabilities := "chromedriver", object{"unhandledPromptBehavior": "accept"}
	if name == "firefox" {
		driver, capabilities["moz:firefoxOptions"] = "geckodriver", object{
			"binary": testenv.Peer(t, "firefox-esr"), "args": []string{"-headless"},
			"prefs": object{"network.dns.disabled": true, "browser.download.folderList": 2, "browser.download.dir": b.downloads, "browser.download.alwaysOpenPanel": false},
		}
	} else {
		arguments := strings.Fields("--headless --no-first-run --disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync --disable-dev-shm-usage")
		if arguments = append(arguments, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"); os.Geteuid() == 0 {
			arguments = append(arguments, "--no-sandbox")
		}
		capabilities["goog:chromeOptions"] = object{"binary": testenv.Peer(t, "chromium"), "args": arguments, "prefs": object{"download.default_directory": b.downloads}}
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().(*net.TCPAddr)
	listener.Close()
	process := exec.Command(testenv.Peer(t, driver), fmt.Sprintf("--port=%d", address.Port))
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
	eventually(t, driver, func() bool {
		connection, err := net.Dial("tcp", address.String())
		return err == nil && connection.Close() == nil
	})
	b.session = "http://" + address.String() + "/session"
	b.session += "/" + call[struct{ SessionID string }](b, "POST ", object{"capabilities": object{"alwaysMatch": capabilities}}).SessionID
	t.Cleanup(func() { call[any](b, "DELETE ", nil) })
	return b
}

// call sends a command, such as "POST /url", and returns its value.
func call[T any](b *browser, command string, parameters object) T {
	b.t.Helper()
	method, path, _ := strings.Cut(command, " ")
	var body []byte
	if parameters != nil {
		body = must(json.Marshal(parameters))
	}
	response, err := http.DefaultClient.Do(must(http.NewRequest(method, b.session+path, bytes.NewReader(body))))
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	var value T
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || response.StatusCode != http.StatusOK || json.Unmarshal(answer.Value, &value) != nil {
		b.t.Fatalf("%s %.200s: %.500s %v", command, body, answer.Value, err)
	}
	return value
}

func (b *browser) open(url string) {
	b.t.Helper()
	call[any](b, "POST /url", object{"url": "about:blank"})
	call[any](b, "POST /url", object{"url": url})
}

func (b *browser) reload() { call[any](b, "POST /refresh", object{}) }
func (b *browser) back()   { call[any](b, "POST /back", object{}) }

func (b *browser) resize(width, height int) {
	call[any](b, "POST /window/rect", object{"width": width, "height": height})
}

// newTab opens an address in a further tab, and returns the function that changes between the two.
func (b *browser) newTab(url string) (other func()) {
	b.t.Helper()
	first, second := call[string](b, "GET /window", nil), call[struct{ Handle string }](b, "POST /window/new", object{"type": "tab"}).Handle
	handles := []string{first, second}
	other = func() {
		handles[0], handles[1] = handles[1], handles[0]
		call[any](b, "POST /window", object{"handle": handles[0]})
	}
	b.t.Cleanup(func() {
		call[any](b, "POST /window", object{"handle": second})
		call[any](b, "DELETE /window", nil)
		call[any](b, "POST /window", object{"handle": first})
	})
	other()
	b.open(url)
	return other
}

func (b *browser) press(keys string) {
	b.t.Helper()
	actions := []object{}
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	call[any](b, "POST /actions", object{"actions": []object{{"type": "key", "id": "keys", "actions": actions}}})
}

// click presses the mouse, once or more in a row, on the first element that fits a selector and holds a text.
func (b *browser) click(selector, text string, times int) {
	b.t.Helper()
	b.see(selector, text)
	point := must(parsePoint(b.value(fmt.Sprintf(`(e => (e.scrollIntoView({block: 'nearest'}), (r => [r.x + r.width / 2, r.y + r.height / 2].map(Math.round))(e.getClientRects()[0])))
		([...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q)))`, selector, text))))
	actions := []object{{"type": "pointerMove", "x": point[0], "y": point[1]}}
	for range times {
		actions = append(actions, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}, object{"type": "pause", "duration": 100})
	}
	call[any](b, "POST /actions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": actions}}})
}

func parsePoint(text string) (point [2]int, err error) {
	_, err = fmt.Sscanf(text, "%d,%d", &point[0], &point[1])
	return point, err
}

// choose picks the option of a menu that starts with a text.
func (b *browser) choose(menu, text string) {
	b.t.Helper()
	b.see(menu+" option", text)
	b.value(fmt.Sprintf(`(e => (e.value = [...e.options].find(o => o.text.startsWith(%q)).value, e.focus(), e.dispatchEvent(new Event('change'))))(document.querySelector(%q))`, text, menu))
}

const watchFaults = `window.faults ??= (['error', 'unhandledrejection', 'securitypolicyviolation'].forEach(name =>
	addEventListener(name, e => /ResizeObserver/.test(e.message) || window.faults.push(e.message ?? e.reason?.stack ?? e.violatedDirective))), []);`

func (b *browser) value(expression string) string {
	b.t.Helper()
	answer := call[[2]string](b, "POST /execute/sync", object{"script": watchFaults + "return [String(" + expression + "), window.faults.splice(0).join()]", "args": []int{}})
	if answer[1] != "" {
		b.t.Errorf("the page has a fault: %s", answer[1])
	}
	return answer[0]
}

// await waits until an expression has a value.
func (b *browser) await(expression, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(*patience); b.value(expression) != want; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q, want %q; the page says:\n%.1500s", expression, b.value(expression), want, b.value("document.body.innerText.replaceAll('\\n', ' | ')"))
		}
	}
}

// see waits until some element that fits a selector holds a text.
func (b *browser) see(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q))", selector, text), "true")
}

// settle waits until nothing on the page is being loaded.
func (b *browser) settle() {
	b.t.Helper()
	b.await("document.querySelector('main h1') && !document.querySelector('[aria-busy], .waiting, progress')", "true")
}

func (b *browser) downloaded(name string) string {
	b.t.Helper()
	path := filepath.Join(b.downloads, name)
	eventually(b.t, name, func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return path
}

var (
	screenshots = flag.String("screenshots", "", "save every view, wide and narrow, in this `folder`")
	patience    = flag.Duration("patience", time.Minute, "how long to wait for the page")
)

func (b *browser) save(name string) {
	if *screenshots != "" {
		write(b.t, filepath.Join(*screenshots, b.name+"-"+name+".png"), string(call[[]byte](b, "GET /screenshot", nil)))
	}
}
