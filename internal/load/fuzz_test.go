package load

import (
	"archive/zip"
	"bytes"
	"errors"
	"net/http"
	"net/url"
	"testing"

	"github.com/ontokern/ontokern/internal/source"
)

// FuzzContainers covers what stands around a document: an archive, its lines, a catalog and a Link header.
// It opens no file that the input names.
func FuzzContainers(f *testing.F) {
	const entries = `<catalog><group xml:base="a/"><uri name="x:a" uri="a"/><uriSuffix uriSuffix="b" uri="b"/></group>
		<delegateURI uriStartString="x:" catalog="c"/><rewriteURI uriStartString="y:" rewritePrefix="d/"/></catalog>`
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	member, _ := archive.Create("a.xml") // a buffer takes all
	_, _ = member.Write([]byte(entries))
	archive.Close()
	for _, seed := range []string{entries, packed.String(), "a\r\nb\rc\n\nd", `</a>; rel="next alternate"; type="application/ld+json", <b>`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		alternate(&http.Response{StatusCode: http.StatusOK, Header: http.Header{"Link": {string(content)}}, Request: &http.Request{URL: &url.URL{}}}, contextTypes)
		var text string
		var c *catalog
		file, err := source.FromReader("input", bytes.NewReader(content))
		if err == nil {
			defer file.Close()
			text, err = source.NewWindow(t.Context(), "input", file).Text()
		}
		if err == nil {
			c, err = parseCatalog(t.Context(), "/input", text)
		}
		if _, placed := errors.AsType[*source.Error](err); err != nil && !placed {
			t.Fatalf("a fault without its file: %v", err)
		} else if err == nil {
			c.find("y:b")
		}
		var joined []byte
		err = source.NewWindow(t.Context(), "input", bytes.NewReader(content)).Lines(func(_ int, line []byte) error {
			joined = append(append(joined, line...), '\n')
			return nil
		})
		if want := source.UnixLines(string(content)); err == nil && string(joined) != want && string(joined) != want+"\n" {
			t.Errorf("got the lines %q", joined)
		}
	})
}
