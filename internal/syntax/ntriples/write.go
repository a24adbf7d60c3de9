package ntriples

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Spell returns a triple as a line without its end. The label of each blank node starts with a prefix.
func Spell(g *rdf.Graph, t rdf.Triple, prefix string) (line string, err error) {
	for _, term := range []rdf.Term{t.S, t.P, t.O} {
		text, fault := SpellTerm(g, term, prefix)
		line, err = line+text+" ", cmp.Or(err, fault)
	}
	return line + ".", err
}

// SpellTerm is [Spell] for one term.
func SpellTerm(g *rdf.Graph, t rdf.Term, prefix string) (string, error) {
	if g.Kind(t) == rdf.Blank {
		return fmt.Sprintf("_:%s%d", prefix, t), nil
	} else if g.Kind(t) != rdf.Literal {
		return "<" + g.Text(t) + ">", lex.CheckIRI(g.Text(t))
	}
	var text strings.Builder
	text.Grow(len(g.Text(t)) + 2)
	text.WriteByte('"')
	for _, r := range g.Text(t) {
		if at := strings.IndexRune("\"\\\n\r\t", r); at >= 0 {
			text.WriteString(`\` + `"\nrt`[at:at+1])
		} else if unicode.IsControl(r) {
			fmt.Fprintf(&text, `\u%04X`, r)
		} else {
			text.WriteRune(r)
		}
	}
	text.WriteByte('"')
	if language := g.Language(t); language != "" {
		return text.String() + "@" + language, lex.CheckLanguage(language)
	} else if g.Datatype(t) == rdf.XSDString {
		return text.String(), nil
	}
	datatype, err := SpellTerm(g, g.Datatype(t), prefix)
	return text.String() + "^^" + datatype, err
}
