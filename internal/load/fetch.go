package load

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/source"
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

// mediaTypes are those that a download may have, the best first.
type mediaTypes []string

var (
	ontologyTypes = mediaTypes{"application/rdf+xml", "text/turtle", "application/owl+xml", "application/n-triples", "application/ld+json"}
	contextTypes  = mediaTypes{"application/ld+json", "application/json"}
)

func (types mediaTypes) header() (accept string) {
	for i, name := range types {
		accept += fmt.Sprintf("%s;q=%.1f, ", name, 1-float64(i)/10)
	}
	return accept + "text/plain;q=0.2, */*;q=0.1"
}

// A cached download is two files: its content, and beside that its last address.
type cached struct {
	path    string
	address string // after redirects, which makes it the base of relative IRIs (RFC 3986, section 5.1.3)
}

func (c cached) addressPath() string { return c.path + ".address" }

// evict removes a download from the cache if it could not be read, since a server may send its error as a success.
func (l *loader) evict(address string, err error) {
	if copied, ok := l.downloads[address]; ok && err != nil && l.ctx.Err() == nil && !errors.Is(err, ErrMissingImport) {
		os.Remove(copied.addressPath())
		os.Remove(copied.path)
	}
}

// evictFaulty is evict for the document that an error names.
func (l *loader) evictFaulty(err error) {
	if fault, ok := errors.AsType[*source.Error](err); ok {
		l.evict(fault.File, err)
		for address, copied := range l.downloads {
			if copied.path == fault.File {
				l.evict(address, err)
			}
		}
	}
}

// fetch returns the cached copy of a URL, which it downloads if there is none.
func fetch(ctx context.Context, url string, types mediaTypes, options FetchOptions) (cached, error) {
	if options.Cache == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return cached{}, err
		}
		options.Cache = filepath.Join(dir, "ontokern", "imports")
	}
	url, _, _ = strings.Cut(url, "#")
	c := cached{path: filepath.Join(options.Cache, fmt.Sprintf("%x", sha256.Sum256([]byte(types[0]+" "+url))))}
	if address, err := os.ReadFile(c.addressPath()); err == nil && len(address) > 0 && isFile(c.path) {
		c.address = string(address)
		return c, nil
	}
	if err := os.MkdirAll(options.Cache, 0o700); err != nil {
		return c, err
	}
	partial, err := os.CreateTemp(options.Cache, "partial-")
	if err != nil {
		return c, err
	}
	defer os.Remove(partial.Name())
	timeout := cmp.Or(options.Timeout, 5*time.Minute)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	c.address, err = download(ctx, url, types, partial, cmp.Or(options.MaxBytes, 1<<30))
	if err = errors.Join(err, partial.Close()); errors.Is(err, context.DeadlineExceeded) {
		return c, fmt.Errorf("it took longer than the limit of %v", timeout)
	} else if err != nil {
		return c, err
	}
	return c, cmp.Or(os.Rename(partial.Name(), c.path), os.WriteFile(c.addressPath(), []byte(c.address), 0o600))
}

// download returns the address that the content came from in the end.
func download(ctx context.Context, url string, types mediaTypes, to io.Writer, limit int64) (string, error) {
	response, err := get(ctx, url, types)
	if err != nil {
		return "", err
	}
	if other := alternate(response, types); other != "" {
		response.Body.Close()
		if response, err = get(ctx, other, types); err != nil {
			return "", err
		}
	}
	defer response.Body.Close()
	tooLarge := fmt.Errorf("it is larger than the limit of %d bytes", limit)
	switch {
	case response.StatusCode != http.StatusOK:
		return "", fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	case isPage(response):
		return "", errors.New("the server sent a web page")
	case response.ContentLength > limit:
		return "", tooLarge
	}
	n, err := io.Copy(to, io.LimitReader(response.Body, limit+1))
	if n > limit {
		return "", tooLarge
	}
	return response.Request.URL.String(), err
}

func get(ctx context.Context, url string, types mediaTypes) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", types.header())
	request.Header.Set("User-Agent", "ontokern")
	return http.DefaultClient.Do(request)
}

func mediaType(value string) string {
	name, _, _ := mime.ParseMediaType(value) // a malformed one is none that we want
	return name
}

func isPage(response *http.Response) bool {
	name := mediaType(response.Header.Get("Content-Type"))
	return name == "text/html" || name == "application/xhtml+xml"
}

// webLink matches a link of RFC 8288: its target, and its parameters.
var (
	webLink       = lazy.Regexp(`<([^>]*)>((?:[^,"]|"[^"]*")*)`)
	linkParameter = lazy.Regexp(`;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;]*))`)
)

// alternate returns the address that a Link header offers in place of a response of the wrong type, as section 9.4.1
// of the JSON-LD 1.1 API has it, or "".
func alternate(response *http.Response, types mediaTypes) string {
	sent := mediaType(response.Header.Get("Content-Type"))
	if response.StatusCode != http.StatusOK || slices.Contains(types, sent) || strings.HasSuffix(sent, "+json") {
		return ""
	}
	for _, link := range webLink().FindAllStringSubmatch(strings.Join(response.Header.Values("Link"), ","), -1) {
		parameters := map[string]string{}
		for _, p := range linkParameter().FindAllStringSubmatch(strings.ToLower(link[2]), -1) {
			parameters[p[1]] = p[2] + p[3]
		}
		target, err := response.Request.URL.Parse(link[1])
		if err == nil && slices.Contains(strings.Fields(parameters["rel"]), "alternate") && slices.Contains(types, mediaType(parameters["type"])) {
			return target.String()
		}
	}
	return ""
}
