package web_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ontokern/ontokern/internal/testenv"
)

// A browser fails its test on any error in the console, which is where a breach of the content security policy shows.
type browser struct {
	t         *testing.T
	ctx       context.Context
	downloads string
	expect    atomic.Bool // errors from now on
}

func newBrowser(t *testing.T) *browser {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(testenv.Peer(t, "chromium")), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WindowSize(1280, 900),
	}
	for _, flag := range []string{"quic", "background-networking", "component-update", "sync", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+flag, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	b := &browser{t: t, downloads: t.TempDir()}
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, quit := chromedp.NewContext(allocator)
	var listener sync.WaitGroup
	t.Cleanup(func() {
		quit()
		free()
		listener.Wait()
	})
	b.ctx = ctx
	b.do(chromedp.Navigate("about:blank"))
	must(chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: b.downloads}))
	messages := chromedp.Console(ctx)
	listener.Go(func() {
		for m, err := range messages {
			// Tests stop servers and send faulty queries.
			if err == nil && !b.expect.Load() && !strings.Contains(m.Text, "ERR_CONNECTION") && !strings.Contains(m.Text, "status of 40") {
				t.Errorf("the console says: %s", m.Text)
			}
		}
	})
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) open(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
}

func (b *browser) press(keys string) {
	b.t.Helper()
	for _, r := range keys {
		// chromedp.KeyEvent types the character even where the page has taken the key.
		k := kb.Keys[r]
		down := input.DispatchKeyEventParams{Type: "keyDown", Key: k.Key, Code: k.Code, Text: k.Text, WindowsVirtualKeyCode: k.Windows}
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, down))
	}
}

func (b *browser) value(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b *browser) await(what string, done func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s; the page says:\n%s", what, b.value("document.body.innerText"))
		}
	}
}

// see waits until some element that fits a selector holds a text.
func (b *browser) see(selector, text string) {
	b.t.Helper()
	test := fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q))", selector, text)
	b.await(test, func() bool { return b.value(test) == "true" })
}

// settle waits until nothing on the page is being loaded.
func (b *browser) settle() {
	b.t.Helper()
	b.await("the page", func() bool {
		return b.value("document.querySelector('main h1') && !document.querySelector('[aria-busy], .waiting, progress')") == "true"
	})
}

func (b *browser) downloaded(name string) string {
	b.t.Helper()
	path := filepath.Join(b.downloads, name)
	b.await(name, func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return path
}
