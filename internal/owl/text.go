package owl

import (
	"strconv"
	"strings"
)

// Text returns x in the functional syntax, with full IRIs. Canonical objects are equal just if
// their texts are, so it also serves as a map key.
func Text(x Object) string {
	t := textVisitor{text: make([]byte, 0, 192)}
	x.Walk(&t)
	return string(t.text)
}

type textVisitor struct{ text []byte }

func (t *textVisitor) token(parts ...string) {
	if n := len(t.text); n > 0 && t.text[n-1] != '(' {
		t.text = append(t.text, ' ')
	}
	for _, part := range parts {
		t.text = append(t.text, part...)
	}
}

func (t *textVisitor) Open(keyword string) { t.token(keyword, "(") }
func (t *textVisitor) Close()              { t.text = append(t.text, ')') }
func (t *textVisitor) Entity(e Entity)     { t.IRI(e.IRI) }
func (t *textVisitor) Cardinality(n int)   { t.token(strconv.Itoa(n)) }

func (t *textVisitor) IRI(i IRI) {
	if i.Blank() {
		t.token(string(i))
	} else {
		t.token("<", string(i), ">")
	}
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (t *textVisitor) Literal(l Literal) {
	text := quoteEscaper.Replace(l.Text)
	switch {
	case l.Language != "":
		t.token(`"`, text, `"@`, l.Language)
	case l.Datatype == XSDString:
		t.token(`"`, text, `"`)
	default:
		t.token(`"`, text, `"^^<`, string(l.Datatype), ">")
	}
}
