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
func Spell(g *rdf.Graph, t rdf.Triple, prefix string) (_ string, err error) {
	var line strings.Builder
	var write func(rdf.Term)
	write = func(t rdf.Term) {
		switch g.Kind(t) {
		case rdf.Blank:
			fmt.Fprintf(&line, "_:%s%d", prefix, t)
		case rdf.Literal:
			line.WriteByte('"')
			for _, r := range g.Text(t) {
				if at := strings.IndexRune("\"\\\n\r\t", r); at >= 0 {
					line.WriteString(`\` + `"\nrt`[at:at+1])
				} else if unicode.IsControl(r) {
					fmt.Fprintf(&line, `\u%04X`, r)
				} else {
					line.WriteRune(r)
				}
			}
			line.WriteByte('"')
			if language := g.Language(t); language != "" {
				err = cmp.Or(err, lex.CheckLanguage(language))
				line.WriteString("@" + language)
			} else if g.Datatype(t) != rdf.XSDString {
				line.WriteString("^^")
				write(g.Datatype(t))
			}
		default:
			err = cmp.Or(err, lex.CheckIRI(g.Text(t)))
			line.WriteString("<" + g.Text(t) + ">")
		}
	}
	for _, term := range []rdf.Term{t.S, t.P, t.O} {
		write(term)
		line.WriteByte(' ')
	}
	return line.String() + ".", err
}
