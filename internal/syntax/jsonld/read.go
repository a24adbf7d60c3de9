// Package jsonld reads JSON-LD 1.1. The library expands a document; the triples are made here, so
// that each has a line and none is dropped without a word.
package jsonld

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/piprate/json-gold/ld"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/jsonscan"
)

// JSON values are untyped in the library, and so here.
type object = map[string]any

// undefined is the vocabulary of the keys that no context defines, which expansion would drop.
const undefined = "urn:ontokern:undefined:"

// Contexts returns the text of the context with an IRI, and the address that it came from in the end. It is the only
// way to anything outside the document.
type Contexts func(iri string) (text, base string, err error)

// Read adds the triples of all the document's graphs to g.
func Read(file, text string, g *rdf.Graph, sink syntax.Sink, contexts Contexts) (err error) {
	defer source.Catch(&err)
	ctx := sink.Context
	r := reader{ctx: ctx, g: g, sink: sink, contexts: contexts, pointers: map[string]int{}, lines: map[unsafe.Pointer]int{}}
	s := jsonscan.New(ctx, file, text)
	document := r.parse(s, "")
	s.End()
	expanded, err := r.expand(document)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return &source.Error{File: file, Cause: err}
	}
	start := len(g.Triples)
	for _, node := range expanded {
		r.term(node, 1)
	}
	if len(g.Triples) == start {
		return source.Errorf(file, 0, 0, "this JSON says nothing as JSON-LD, and is not OBO Graphs: is its @context missing?")
	}
	return nil
}

type reader struct {
	ctx      context.Context
	g        *rdf.Graph
	sink     syntax.Sink
	contexts Contexts
	pointers map[string]int         // the line of each object, by JSON pointer
	lines    map[unsafe.Pointer]int // the same, by expanded object
	// relativeVocabulary means that a context would build on the undefined vocabulary.
	relativeVocabulary bool
	fault              error // of a context
	loads              int   // of contexts, since the last element
}

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// maxPointer bounds the pointers kept, whose total length could be quadratic. Deeper objects get an outer line.
const maxPointer = 1024

func (r *reader) parse(s *jsonscan.Scanner, pointer string) any {
	child := func(token string) string { return pointer[:min(len(pointer), maxPointer)] + "/" + token }
	switch s.Peek() {
	case '{':
		members := object{}
		if len(pointer) < maxPointer {
			r.pointers[pointer] = s.Line()
		}
		s.Object(func(key string) {
			value := r.parse(s, child(pointerEscaper.Replace(key)))
			text, isText := value.(string)
			if number, ok := value.(json.Number); ok && key == "@version" {
				value, _ = number.Float64()
			} else if key == "@vocab" && isText && !rdf.IsAbsolute(text) {
				r.relativeVocabulary = true
			} else if pointer == "/@context" && key[:min(1, len(key))] != "@" && (strings.HasSuffix(text, "#") || strings.HasSuffix(text, "/")) {
				r.g.Prefixes = append(r.g.Prefixes, rdf.Prefix{Name: key, IRI: text})
			}
			members[key] = value
		})
		return members
	case '[':
		items := []any{}
		s.Array(func() { items = append(items, r.parse(s, child(strconv.Itoa(len(items))))) })
		return items
	}
	return jsonscan.Decode[any](s)
}

// LoadDocument takes the place of the library's loader, which would use the network.
func (r *reader) LoadDocument(iri string) (document *ld.RemoteDocument, err error) {
	defer func() { r.fault = err }()
	defer source.Catch(&err)
	if r.loads++; r.loads > source.MaxDepth { // the library does not notice a cycle
		return nil, fmt.Errorf("the context %s includes itself, or more than the limit of %d others", iri, source.MaxDepth)
	}
	text, base, err := r.contexts(iri)
	if err != nil {
		return nil, err
	}
	apart := reader{g: r.g, pointers: map[string]int{}}
	return &ld.RemoteDocument{DocumentURL: iri, Document: anchored(apart.parse(jsonscan.New(r.ctx, iri, text), ""), base, false)}, nil
}

// anchored resolves the addresses of the contexts that a context names against its own. The library would take the document's.
func anchored(value any, base string, isContext bool) any {
	switch value := value.(type) {
	case string:
		if isContext {
			return rdf.Resolve(base, value)
		}
	case []any:
		for i := range value {
			value[i] = anchored(value[i], base, isContext)
		}
	case object:
		for key := range value {
			value[key] = anchored(value[key], base, key == "@context" || key == "@import")
		}
	}
	return value
}

func (r *reader) expand(document any) (expanded []any, err error) {
	defer func() {
		if recover() != nil { // the library asserts types without checking them; the handler below stops it too
			err = errors.New("this is not valid JSON-LD: a keyword has a value of the wrong type")
		}
	}()
	options := ld.NewJsonLdOptions(r.sink.Base)
	options.DocumentLoader, options.ProcessingMode = r, ld.JsonLd_1_1
	if !r.relativeVocabulary {
		options.ExpandContext = object{"@vocab": undefined}
	}
	options.ExpandedElementHandler = func(pointer string, node any) {
		if err := r.ctx.Err(); err != nil {
			source.Raise(err)
		}
		r.lines[reflect.ValueOf(node).UnsafePointer()], r.loads = r.pointers[pointer], 0
	}
	if expanded, err = ld.NewJsonLdProcessor().Expand(document, options); r.fault != nil {
		return nil, r.fault
	} else if err != nil {
		return nil, fmt.Errorf("this is not valid JSON-LD: %w", err)
	}
	return expanded, nil
}

func items(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

func (r *reader) name(value any) rdf.Term {
	id, _ := value.(string)
	if label, blank := strings.CutPrefix(id, "_:"); blank {
		return r.g.Blank([]byte(strings.ReplaceAll(label, "@", "%40")))
	}
	return r.g.Resolve(r.sink.Base, []byte(strings.TrimPrefix(id, undefined)))
}

// term returns the term of an expanded object, and adds its triples.
func (r *reader) term(value any, line int) rdf.Term {
	node, _ := value.(object)
	line = max(r.lines[reflect.ValueOf(node).UnsafePointer()], line)
	if _, ok := node["@value"]; ok {
		return r.literal(node)
	}
	if list, ok := node["@list"]; ok {
		head := rdf.Nil
		for _, item := range slices.Backward(items(list)) {
			cell := r.g.NewBlank()
			r.g.Add(cell, rdf.First, r.term(item, line), line)
			r.g.Add(cell, rdf.Rest, head, line)
			head = cell
		}
		return head
	}
	var subject rdf.Term
	if id, ok := node["@id"]; ok {
		subject = r.name(id)
	} else {
		subject = r.g.NewBlank()
	}
	for _, class := range items(node["@type"]) {
		r.g.Add(subject, rdf.Type, r.name(class), line)
	}
	for _, inner := range slices.Concat(items(node["@graph"]), items(node["@included"])) {
		r.term(inner, line)
	}
	r.properties(node, line, func(p, o rdf.Term) { r.g.Add(subject, p, o, line) })
	reverse, _ := node["@reverse"].(object)
	r.properties(reverse, line, func(p, s rdf.Term) {
		if r.g.Kind(s) != rdf.Literal {
			r.g.Add(s, p, subject, line)
		}
	})
	return subject
}

func (r *reader) properties(node object, line int, add func(p, value rdf.Term)) {
	for _, key := range slices.Sorted(maps.Keys(node)) {
		switch {
		case strings.HasPrefix(key, "@"):
		case strings.HasPrefix(key, undefined), !rdf.IsAbsolute(key):
			r.sink.Unread("JSON-LD key that no context defines", strings.TrimPrefix(key, undefined), line)
		default:
			for _, value := range items(node[key]) {
				add(r.g.Named(key), r.term(value, line))
			}
		}
	}
}

func (r *reader) literal(node object) rdf.Term {
	text, datatype := "", rdf.XSDString
	stated, _ := node["@type"].(string)
	if stated == "@json" {
		encoded, _ := json.Marshal(node["@value"]) // it was JSON a moment ago
		return r.g.Typed(encoded, r.g.Named(rdf.RDF+"JSON"))
	}
	switch value := node["@value"].(type) {
	case string:
		text = value
	case bool:
		text, datatype = strconv.FormatBool(value), rdf.XSDBoolean
	case json.Number:
		text, datatype = numeral(value, stated == rdf.XSD+"double")
	}
	if stated != "" {
		datatype = r.name(stated)
	} else if language, ok := node["@language"].(string); ok {
		return r.g.Tagged([]byte(text), []byte(language))
	}
	return r.g.Typed([]byte(text), datatype)
}

// numeral follows section 8.6 of the JSON-LD API: a whole number below 10²¹ is an integer, and any other a double.
func numeral(n json.Number, double bool) (string, rdf.Term) {
	value, _ := n.Float64()
	whole := strconv.FormatFloat(value, 'f', -1, 64)
	switch {
	case double || strings.Contains(whole, ".") || value >= 1e21 || value <= -1e21:
		return ld.GetCanonicalDouble(value), rdf.XSDDouble
	case !strings.ContainsAny(string(n), ".eE"):
		return string(n), rdf.XSDInteger // exact, where a float64 is not
	}
	return whole, rdf.XSDInteger
}
