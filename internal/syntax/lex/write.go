package lex

import (
	"fmt"
	"strings"
)

// IsPlainName reports whether every syntax, and every tool, reads a name as a prefix or a local name.
func IsPlainName(name string) bool {
	return name != "" && Span(NameASCII, name, 0) == len(name) && IsNameStart(rune(name[0]))
}

// SafeLabel turns a blank node's label into one that every syntax accepts. Different labels stay
// different, and none starts with "_n".
func SafeLabel(label string) string {
	var out strings.Builder
	for i := range len(label) {
		if c := label[i]; letters[c] || i > 0 && (IsDigit(c) || c == '-') {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "_%02X", c)
		}
	}
	return out.String()
}

// CheckLanguage refuses a language tag that cannot be written after an "@".
func CheckLanguage(tag string) error {
	if LanguageTag(tag, 0) != len(tag) {
		return fmt.Errorf("the language tag %q is not valid, so only RDF/XML can hold it", tag)
	}
	return nil
}

// CheckIRI refuses an IRI that cannot be written between angle brackets. An escaped one would name something else.
func CheckIRI(iri string) error {
	if end := Span(IRIBytes, iri, 0); end < len(iri) {
		return fmt.Errorf("the IRI %q has a %q, so only RDF/XML can hold it", iri, iri[end])
	}
	return nil
}
