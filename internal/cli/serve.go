package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/web"
)

type serveFlags struct {
	options                  ontokern.ReviewOptions
	hosts                    []string
	address, match, metadata string
}

func serveCommand() *command {
	var s serveFlags
	return &command{
		use:   "serve FILE...",
		short: "Review suggestions in a browser",
		long: `Serve prints the address of a page for reviewing every kind of guess, and for
exploring the ontology. Each decision is on disk before the page confirms it.
The ontology's files change only when you apply the patch under Export.

On any address but loopback the page needs a token, which is part of the
printed address. ONTOKERN_TOKEN sets it; otherwise it is random.`,
		example: `  ontokern serve zoo.ttl
  ontokern serve mouse.owl --match human.owl --min-confidence 0.3`,
		learns: true, proposes: true, endless: true, ownsOutput: true, formats: []*format{{name: "text"}},
		flags: s.declare,
		run:   s.run,
	}
}

func (s *serveFlags) declare(f flagSet) {
	f.StringVar(&s.options.Decisions, "decisions", "", "keep the decisions in `FILE` (default: the first <FILE>.decisions.tsv that exists, or else the first FILE's)")
	minConfidenceVar(f, &s.options.MinConfidence)
	f.inputVar(&s.match, "match", "also review the correspondences with the ontology in `FILE`")
	f.inputVar(&s.metadata, "metadata", "put the YAML in `FILE`, such as license and creator_id, at the head of SSSOM")
	f.StringVar(&s.address, "listen", "127.0.0.1:8417", "listen on `HOST:PORT`; port 0 takes a free one")
	f.StringArrayVar(&s.hosts, "host", nil, "also answer to this host `NAME` (repeatable)")
}

func (s *serveFlags) run(ctx context.Context, r *run) (err error) {
	if err := s.findDecisions(r); err != nil {
		return err
	}
	var server web.Server
	if s.metadata != "" {
		if server.Metadata, err = ontokern.ReadMappingMetadata(ctx, s.metadata); err != nil {
			return err
		}
	}
	listener, access, err := s.listen(r)
	if err != nil {
		return err
	}
	defer listener.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if err := s.review(ctx, r, &server); err != nil {
		return err
	}
	server.Access = access
	go func() { stop(server.Review.Wait()) }()

	address := listener.Addr().(*net.TCPAddr).AddrPort()
	if _, err := fmt.Fprintln(r.out, access.URL(address)); err != nil {
		return err
	}
	r.noticef("open that address in a browser; decisions go to %s, and Ctrl-C stops", s.options.Decisions)
	if !address.Addr().IsLoopback() {
		r.noticef("other machines can connect, and HTTP is not encrypted; on a network that you do not trust, use an SSH tunnel")
	}
	if err := web.Serve(ctx, listener, server.Handler()); err != nil {
		return err
	}
	return context.Cause(ctx)
}

func (s *serveFlags) listen(r *run) (net.Listener, web.Access, error) {
	access := web.Access{Token: os.Getenv("ONTOKERN_TOKEN"), Hosts: s.hosts}
	host, _, err := net.SplitHostPort(s.address)
	if err != nil {
		return nil, access, fmt.Errorf("--listen takes HOST:PORT, such as 127.0.0.1:9000, and not %q", s.address)
	}
	listener, err := net.Listen("tcp", s.address)
	if err != nil && !r.flags.Changed("listen") { // another server has the usual port
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, access, err
	}
	if host != "" && net.ParseIP(host) == nil {
		access.Hosts = append(access.Hosts, host)
	}
	return listener, access.On(listener.Addr().(*net.TCPAddr).AddrPort()), nil
}

// findDecisions keeps the decisions in the first default file that exists, and reads the others too.
func (s *serveFlags) findDecisions(r *run) error {
	if s.options.Decisions != "" {
		return nil
	} else if found := ontokern.FindDecisions(r.files); len(found) > 0 {
		s.options.Decisions, s.options.Further = found[0], found[1:]
	} else if len(r.files) == 0 {
		return errors.New("name the file for the decisions about a store with --decisions")
	} else if s.options.Decisions = ontokern.DecisionsPath(r.files[0]); r.files[0] == "-" {
		return errors.New("standard input has no name to keep the decisions under; give --decisions FILE")
	}
	return nil
}

func (s *serveFlags) review(ctx context.Context, r *run, server *web.Server) (err error) {
	// Once the files are read, the page shows the progress.
	var serving atomic.Bool
	r.options.Progress = func(p ontokern.Progress) {
		if !serving.Load() {
			r.console.progress(p)
		}
	}
	server.First, err = r.load(ctx)
	if err == nil && s.match != "" {
		r.options.Ignore = nil // it names terms of the first ontology
		server.Second, err = r.loadFiles(ctx, s.match)
	}
	if serving.Store(true); err != nil {
		return err
	}
	if cache, err := os.UserCacheDir(); err == nil {
		s.options.Cache = filepath.Join(cache, "ontokern", "models")
	}
	s.options.Match = server.Second
	if server.Review, err = server.First.Review(ctx, s.options); errors.Is(err, ontokern.ErrNotSaved) {
		err = fmt.Errorf("%w\nThe server needs a file for the decisions; --decisions FILE names another", err)
	}
	return err
}
