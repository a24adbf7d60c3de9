package syntax_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/profile"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/functional"
	"github.com/ontokern/ontokern/internal/syntax/jsonld"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
	"github.com/ontokern/ontokern/internal/syntax/obo"
	"github.com/ontokern/ontokern/internal/syntax/obographs"
	"github.com/ontokern/ontokern/internal/syntax/owlxml"
	"github.com/ontokern/ontokern/internal/syntax/rdfowl"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

// The targets call the readers themselves, so no input can make them open an import.

type reader func(text string, sink syntax.Sink) error

func build(read reader, text string) (*owl.Ontology, error) {
	b := &owl.Builder{Documents: []owl.Document{{Path: "input", Prefixes: map[string]owl.IRI{}}}}
	if err := read(text, syntax.Sink{Context: context.Background(), Builder: b, Base: "http://example.org/base"}); err != nil {
		return nil, err
	}
	return b.Build(), nil
}

func statements(o *owl.Ontology) (all []owl.Statement) {
	for _, s := range o.Logical() {
		all = append(all, s)
	}
	return all
}

// fuzz checks that a reader gives a placed fault, or else axioms that can be written and read back.
func fuzz(f *testing.F, read reader, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	// Most slips of an index show at the end of the text, or where one byte is missing.
	for _, seed := range seeds[max(0, len(seeds)-2):] {
		for i := range len(seed) {
			_, _ = build(read, seed[:i])
			_, _ = build(read, seed[:i]+seed[i+1:])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) { // refused before any reader sees it
			return
		}
		o, err := build(read, text)
		if err != nil {
			if fault, ok := errors.AsType[*source.Error](err); !ok || fault.File != "input" {
				t.Fatalf("a fault without its file: %v", err)
			}
			return
		}
		profile.Of(o)
		for _, s := range statements(o) {
			manchester.Axiom(s.Axiom, manchester.Labels(o))
		}
		_ = export.Write(new(bytes.Buffer), export.ROBOT, statements(o), o) // may refuse, but not panic
		for format, again := range []reader{export.Turtle: viaRDF("turtle"), export.RDFXML: viaRDF("xml"), export.Functional: readFunctional} {
			var out bytes.Buffer
			if export.Write(&out, export.Format(format), statements(o), o) != nil {
				continue
			}
			back, err := build(again, out.String())
			if err != nil || export.Format(format) == export.Functional && back.Len() != o.Len() {
				t.Fatalf("what was written does not read back (%v):\n%s", err, &out)
			}
		}
	})
}

func mapped(g *rdf.Graph, sink syntax.Sink, err error) error {
	if err != nil {
		return err
	}
	return rdfowl.Map(context.Background(), g, []rdfowl.Part{rdfowl.NewPart(g, 0, sink)}, rdfowl.Options{})
}

func viaRDF(name string) reader {
	return func(text string, sink syntax.Sink) error {
		g, err := readTriples(name, text, sink.Base)
		return mapped(g, sink, err)
	}
}

func readFunctional(text string, sink syntax.Sink) error { return functional.Read("input", text, sink) }

func samples(f *testing.F, names ...string) (texts []string) {
	for _, name := range names {
		texts = append(texts, contents(f, "testdata", name))
	}
	return texts
}

func everything(tb testing.TB) *owl.Ontology {
	o, err := build(readFunctional, contents(tb, "testdata/all.ofn"))
	if err != nil {
		tb.Fatal(err)
	}
	return o
}

// written returns each axiom of all.ofn as a document, since a fuzzer does best with small seeds.
func written(f *testing.F, format export.Format) (texts []string) {
	o := everything(f)
	for one := range slices.Chunk(statements(o), 1) {
		var out bytes.Buffer
		if err := export.Write(&out, format, one, o); err != nil {
			f.Fatal(err)
		}
		texts = append(texts, out.String())
	}
	return texts
}

func FuzzNTriples(f *testing.F) {
	fuzz(f, viaRDF("n-quads"), samples(f, "shop.nt", "shop.nq", "quoted.nq")...)
}

func FuzzTurtle(f *testing.F) {
	fuzz(f, viaRDF("trig"), append(written(f, export.Turtle), samples(f, "shape.ttl", "rule.ttl", "shop.ttl", "shop.trig", "quoted.trig")...)...)
}

func FuzzRDFXML(f *testing.F) {
	fuzz(f, viaRDF("xml"), append(written(f, export.RDFXML), samples(f, "shop.rdf", "quoted.rdf")...)...)
}

func FuzzFunctional(f *testing.F) {
	fuzz(f, readFunctional, append(written(f, export.Functional), samples(f, "rule.ofn", "shop.ofn")...)...)
}

func FuzzOWLXML(f *testing.F) {
	fuzz(f, func(text string, sink syntax.Sink) error { return owlxml.Read(xmlscan.New(window(text)), sink) }, samples(f, "rule.owx", "shop.owx")...)
}

func FuzzManchester(f *testing.F) {
	fuzz(f, func(text string, sink syntax.Sink) error {
		d, err := manchester.Open("input", text, sink)
		if err != nil {
			return err
		}
		return d.Read(sink.Builder.Has)
	}, samples(f, "rule.omn", "all.omn", "shop.omn")...)
}

func FuzzOBO(f *testing.F) {
	fuzz(f, func(text string, sink syntax.Sink) error {
		d, err := obo.Open("input", text, sink)
		if err != nil {
			return err
		}
		return obo.Read(d)
	}, samples(f, "shop.obo")...)
}

func FuzzOBOGraphs(f *testing.F) {
	fuzz(f, func(text string, sink syntax.Sink) error {
		return obographs.Read("input", text, sink)
	}, samples(f, "shop.json")...)
}

func FuzzJSONLD(f *testing.F) {
	fuzz(f, func(text string, sink syntax.Sink) error {
		g := rdf.NewGraph()
		return mapped(g, sink, jsonld.Read("input", text, g, sink, func(iri string) (string, string, error) {
			return text, iri, nil // it serves as its own context
		}))
	}, append(samples(f, "shop.jsonld"), `{"@context": ["c", {"@import": "d"}], "@id": "a"}`)...)
}

// FuzzMapping draws triples from the built-in terms and a few others, to reach shapes that no mutation of text would.
func FuzzMapping(f *testing.F) {
	fuzz(f, func(text string, sink syntax.Sink) error {
		g := rdf.NewGraph()
		nodes := []rdf.Term{g.Named("a:a"), g.Named("a:b"), g.Named("a:c"), g.NewBlank(), g.NewBlank(), g.NewBlank(), g.Blank([]byte("x")), rdf.Nil}
		values := append(slices.Clone(nodes), g.Typed([]byte("1"), rdf.XSDInteger), rdf.XSDInteger, rdf.Thing)
		for b := range slices.Chunk([]byte(text[:len(text)/3*3]), 3) {
			p, o := rdf.Term(b[1]), values[int(b[2])%len(values)]
			if p == rdf.None || p >= rdf.Builtins {
				p = nodes[p%3]
			} else if p == rdf.Type && b[2] > 0 && rdf.Term(b[2]) < rdf.Builtins {
				o = rdf.Term(b[2])
			}
			g.Add(nodes[int(b[0])%len(nodes)], p, o, 1)
		}
		return mapped(g, sink, nil)
	}, string([]byte{0, byte(rdf.SubClassOf), 3, 3, byte(rdf.OnProperty), 1, 3, byte(rdf.SomeValuesFrom), 2}),
		string([]byte{0, byte(rdf.UnionOf), 4, 4, byte(rdf.First), 1, 4, byte(rdf.Rest), 7}))
}

// FuzzClassExpression checks that whatever parses is rendered as text that parses to the same.
func FuzzClassExpression(f *testing.F) {
	o := everything(f)
	for _, s := range o.Axioms {
		if a, ok := s.Axiom.(owl.SubClassOf); ok {
			f.Add(manchester.Class(a.Super, manchester.Labels(o)))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := manchester.ParseClass(text, o)
		if err != nil {
			return
		}
		for _, name := range []manchester.Namer{manchester.IRIs, manchester.Labels(o)} {
			rendered := manchester.Class(c, name)
			if back, err := manchester.ParseClass(rendered, o); err != nil || owl.Text(back) != owl.Text(c) {
				t.Fatalf("%q is rendered as %q, which does not parse back: %v", text, rendered, err)
			}
		}
	})
}
