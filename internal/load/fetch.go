package load

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// FetchOptions bound downloads. Each zero field has a default.
type FetchOptions struct {
	// Cache is the folder that keeps downloads: by default, ontokern/imports in the user's cache folder.
	Cache string
	// Timeout bounds each download: by default, 5 minutes.
	Timeout time.Duration
	// MaxBytes bounds each download: by default, 1 GiB.
	MaxBytes int64
}

const accepted = "application/rdf+xml, text/turtle, application/owl+xml;q=0.9, application/n-triples;q=0.9, " +
	"application/ld+json;q=0.8, text/plain;q=0.5, */*;q=0.1"

// fetch returns the path of the cached copy of a URL, which it downloads if there is none.
func fetch(ctx context.Context, url string, options FetchOptions) (string, error) {
	if options.Cache == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		options.Cache = filepath.Join(dir, "ontokern", "imports")
	}
	url, _, _ = strings.Cut(url, "#")
	path := filepath.Join(options.Cache, fmt.Sprintf("%x", sha256.Sum256([]byte(url))))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(options.Cache, 0o700); err != nil {
		return "", err
	}
	partial, err := os.CreateTemp(options.Cache, "partial-")
	if err != nil {
		return "", err
	}
	defer os.Remove(partial.Name())
	timeout := cmp.Or(options.Timeout, 5*time.Minute)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err = errors.Join(download(ctx, url, partial, cmp.Or(options.MaxBytes, 1<<30)), partial.Close())
	if errors.Is(err, context.DeadlineExceeded) {
		return "", fmt.Errorf("it took longer than the limit of %v", timeout)
	} else if err != nil {
		return "", err
	}
	return path, os.Rename(partial.Name(), path)
}

func download(ctx context.Context, url string, to io.Writer, limit int64) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", accepted)
	request.Header.Set("User-Agent", "ontokern")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	tooLarge := fmt.Errorf("it is larger than the limit of %d bytes", limit)
	switch {
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	case strings.HasPrefix(response.Header.Get("Content-Type"), "text/html"):
		return errors.New("the server sent a web page")
	case response.ContentLength > limit:
		return tooLarge
	}
	n, err := io.Copy(to, io.LimitReader(response.Body, limit+1))
	if n > limit {
		return tooLarge
	}
	return err
}
