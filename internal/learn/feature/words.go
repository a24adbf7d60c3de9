package feature

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/text"
)

// A Word is a run of letters in lower case, found in an individual's name or in one of its texts.
type Word struct {
	// In is the annotation or data property of the text, and empty for the last part of the IRI.
	In   owl.IRI
	Text string
	// Ending says that Text is no whole word, but the last letters of a name or label.
	Ending bool
}

// maxWords bounds what is read of one text, so that an essay does not outweigh all else.
const maxWords = 60

// words visits the words of a node, with repeats.
func (g *Graph) words(v owl.IndividualID, visit func(Word)) {
	o := g.Ontology
	named := func(u owl.IndividualID) {
		iri := owl.IRI(o.Individuals.At(u))
		if !iri.Blank() {
			visitText("", iri.LocalName(), o.Label(iri) == "", visit)
		}
		for _, note := range o.Notes(iri) {
			if !strings.HasPrefix(string(note.Property), owl.Ontokern) && isText(note.Value.Literal) {
				visitText(owl.IRI(note.Property), note.Value.Literal.Text, note.Property == owl.Label || note.Property == owl.PrefLabel, visit)
			}
		}
	}
	named(v)
	for _, alias := range g.aliases[v] {
		named(alias)
	}
	for _, value := range g.values.Row(int(v)) {
		if l := o.Literals[value.Literal]; isText(l) {
			visitText(owl.IRI(o.DataProperties.At(value.Property)), l.Text, false, visit)
		}
	}
}

func isText(l owl.Literal) bool {
	return l.Datatype == owl.XSDString || l.Datatype == owl.RDFLangString
}

func visitText(in owl.IRI, written string, ending bool, visit func(Word)) {
	last, count := "", 0
	for word := range text.Letters(written) {
		if count++; count > maxWords {
			return
		}
		visit(Word{In: in, Text: word})
		last = word
	}
	if ending && utf8.RuneCountInString(last) > 4 && strings.HasSuffix(strings.ToLower(written), last) {
		letters := []rune(last)
		visit(Word{In: in, Text: string(letters[len(letters)-2:]), Ending: true})
	}
}

// Number returns the value of a finite numeric literal.
func Number(l owl.Literal) (float64, bool) {
	switch name, _ := strings.CutPrefix(string(l.Datatype), owl.XSD); name {
	case "double", "float", "decimal", "integer", "int", "long", "short", "byte", "nonNegativeInteger", "positiveInteger",
		"negativeInteger", "nonPositiveInteger", "unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte":
		x, err := strconv.ParseFloat(strings.TrimSpace(l.Text), 64)
		return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
	}
	return 0, false
}
