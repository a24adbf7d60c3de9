package alignment

import (
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
)

func document(cell string) string {
	return `<rdf:RDF xmlns="` + namespace + `" xmlns:rdf="` + owl.RDF + `" xmlns:e="http://ns.inria.org/edoal/1.0/" xml:base="http://a">
<Alignment><map><Cell>` + cell + `</Cell></map></Alignment></rdf:RDF>`
}

const dialects = `<entity1><e:Class rdf:about="#x"/></entity1><entity2> http://b#y </entity2><note><a/></note><measure> 0.5 </measure><relation>&lt;</relation>`

func TestReadAndWrite(t *testing.T) {
	text := document(dialects)
	for range 2 {
		cells, err := Read(t.Context(), "f", strings.NewReader(text))
		if err != nil || len(cells) != 1 || cells[0] != (Cell{"http://a#x", "http://b#y", "<", 0.5, cells[0].Line}) {
			t.Fatalf("got %v, %v from %s", cells, err, text)
		}
		var out strings.Builder
		if err := Write(&out, [2]owl.IRI{`http://a?x="1"&y`}, cells); err != nil {
			t.Fatal(err)
		}
		text = out.String()
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"<html/>":                                  "no Alignment",
		document(`<entity1>x</entity1>`):           "needs an entity1 and an entity2",
		document(`<measure>high</measure>`):        "no number",
		document(`<entity1><a><b/></a></entity1>`): "expression",
		document(dialects)[:260]:                   "f:2",
	} {
		if _, err := Read(t.Context(), "f", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(document(dialects))
	f.Fuzz(func(t *testing.T, text string) {
		cells, _ := Read(t.Context(), "f", strings.NewReader(text))
		for _, c := range cells {
			if c.Entity1 == "" || c.Entity2 == "" {
				t.Errorf("accepted %+v", c)
			}
		}
	})
}
