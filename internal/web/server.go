// Package web serves the review page and the JSON API behind it. The page is plain HTML, CSS and JavaScript
// modules, embedded as they are written.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/browse"
)

//go:embed page
var embedded embed.FS

// The limits of a request.
const (
	maxHeader    = 64 << 10
	maxBody      = 8 << 20
	maxRows      = 10000
	maxText      = 4000
	readTime     = 30 * time.Second
	workTime     = 2 * time.Minute
	shutdownTime = 300 * time.Millisecond
)

// A Server serves the page and the API of a review to those who have access.
type Server struct {
	Review *ontokern.Review
	// First is the ontology of the review, and Second that of its matches, or nil.
	First, Second *ontokern.Ontology
	// Metadata head an export in SSSOM.
	Metadata ontokern.MappingMetadata
	Access

	browser *browse.Browser
}

// Handler returns the handler of all requests.
func (s Server) Handler() http.Handler {
	s.browser = browse.New(s.Review, s.First, s.Second)
	mux, calls := http.NewServeMux(), http.NewServeMux()
	api := newAPI(calls)
	s.queueCalls(api)
	s.ontologyCalls(api)
	s.exportCalls(api)
	mux.Handle("/api/{call...}", s.authorised(limited(calls)))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, "index.html") })
	mux.HandleFunc("GET /{name}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, r.PathValue("name")) })
	return s.guard(mux)
}

// mediaTypes are fixed because a system's own table may be wrong, and browsers refuse a module of the wrong type.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	content, err := fs.ReadFile(embedded, "page/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	_, _ = w.Write(content)
}

// Serve answers requests until ctx ends.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, BaseContext: func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeader, ReadHeaderTimeout: readTime, ReadTimeout: workTime + readTime,
		WriteTimeout: workTime + 2*readTime, IdleTimeout: workTime,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
