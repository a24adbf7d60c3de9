package load

import (
	"bytes"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// A family is a group of syntaxes that the first token tells from the others.
type family uint8

const (
	empty family = iota
	triples
	xml
	jsonLD
	oboGraphs
	functionalSyntax
	manchesterSyntax
	oboSyntax
)

var graphsKey = lazy.Regexp(`"graphs"\s*:\s*\[`)

var oboLine = lazy.Regexp(`(?m)^[ \t]*(format-version:|\[(Term|Typedef|Instance)\]\s*(!|$))`)

func sniff(head []byte) family {
	text := skipComments(head)
	if len(text) == 0 {
		return empty
	}
	switch next := skipComments(text[1:]); text[0] {
	case '<':
		// An IRI has no spaces, while a root element that declares a namespace has.
		end := lex.Span(lex.IRIBytes, text, 1)
		name := text[1:end]
		if bytes.ContainsAny(text[1:min(2, len(text))], "?!") || string(name) == "html" || string(name) == "Ontology" ||
			end < len(text) && lex.Space[text[end]] && !bytes.ContainsAny(name, "/#") {
			return xml
		}
		return triples
	case '{':
		if len(next) == 0 || next[0] == '"' || next[0] == '}' {
			if graphsKey().Match(head) {
				return oboGraphs
			}
			return jsonLD
		}
	case '[':
		if len(next) == 0 || next[0] == '{' || string(bytes.TrimSpace(next)) == "]" {
			return jsonLD
		}
	case '@':
		return triples
	}
	end := lex.Span(lex.NameASCII, text, 0)
	word, after := string(text[:end]), skipComments(text[end:])
	switch {
	case (word == "Prefix" || word == "Ontology") && bytes.HasPrefix(after, []byte("(")):
		return functionalSyntax
	case strings.Contains(" Prefix Ontology Class ObjectProperty DataProperty AnnotationProperty Datatype Individual ", " "+word+" ") &&
		bytes.HasPrefix(text[end:], []byte(":")):
		return manchesterSyntax
	case !strings.EqualFold(word, "prefix") && !strings.EqualFold(word, "base") && oboLine().Match(head):
		return oboSyntax
	}
	return triples
}

func skipComments(text []byte) []byte {
	for {
		if text = text[lex.Span(lex.Space, text, 0):]; len(text) == 0 || text[0] != '#' {
			return text
		}
		end := bytes.IndexAny(text, "\r\n")
		if end < 0 {
			return nil
		}
		text = text[end:]
	}
}
