package obo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

// other reads a clause that has no logical meaning.
func (r *reader) other(c *clause) {
	if a := r.annotation(c); a.Property != owl.Deprecated || a.Value.Literal.Text == "true" {
		r.note(a, c.line)
	}
}

func (r *reader) propertyOf(tag string) owl.AnnotationProperty {
	p, ok := tags[tag]
	if !ok {
		if p, ok = r.properties[tag]; !ok {
			if p = owl.AnnotationProperty(owl.OBOInOWL + tag); strings.Contains(tag, ":") {
				p = owl.AnnotationProperty(r.IRI(tag))
			}
			r.properties[tag] = p
		}
	}
	return p
}

func (r *reader) annotation(c *clause) owl.Annotation {
	r.checkTag(c)
	a, notes := owl.Annotation{Property: r.propertyOf(c.tag)}, r.reserve()
	switch {
	case a.Property == Definition, strings.HasSuffix(c.tag, "synonym"), strings.HasPrefix(c.tag, "expand_"):
		a.Value.Literal = owl.String(c.quoted())
		for scoped := c.tag != "synonym"; c.peek() != '[' && c.peek() != '{' && c.peek() != '!' && a.Property != Definition; scoped = true {
			if word := c.run(synonymBytes); scopes[word] != "" {
				a.Property = scopes[word]
			} else if scope := scopes[strings.ToUpper(word)]; scope != "" && !scoped {
				a.Property = scope
			} else if word != "" {
				notes = append(notes, owl.Annotation{Property: SynonymType, Value: owl.AnnotationValue{IRI: r.IRI(word)}})
			} else {
				break
			}
		}
		r.xrefs = c.xrefs(r.xrefs[:0])
		for _, x := range r.xrefs {
			note := owl.TextNote(Xref, x.id)
			if x.description != "" {
				note.Annotations = []owl.Annotation{owl.TextNote(owl.Label, x.description)}
			}
			notes = append(notes, note)
		}
	case a.Property == Xref:
		a.Value.Literal, notes = r.xref(c, notes)
	case a.Property == InSubset, a.Property == ReplacedBy:
		a.Value.IRI = r.IRI(c.id())
	case c.tag == "property_value", c.tag == "relationship":
		a.Property = owl.AnnotationProperty(r.relation(c.id()).iri)
		a.Value = r.propertyValue(c)
	case strings.HasPrefix(c.tag, "is_") && c.tag != "is_a" && (a.Property == owl.Deprecated || isTruthValue(*c)):
		a.Value.Literal = owl.Literal{Text: strconv.FormatBool(c.boolean()), Datatype: owl.XSDBoolean}
	default:
		a.Value.Literal = owl.String(c.text())
	}
	a.Annotations = r.keep(r.qualified(notes, c.finish()))
	return a
}

func isTruthValue(c clause) bool {
	word := c.text()
	return word == "true" || word == "false"
}

// xref reads `id "description"`. Real ids hold spaces and quotes, so what does not fit is all id.
func (r *reader) xref(c *clause, notes []owl.Annotation) (owl.Literal, []owl.Annotation) {
	ahead := *c
	id := ahead.run(inQuotes)
	if description, ok := ahead.tryQuoted(); ok && !strings.Contains(id, " !") && !strings.Contains(id, " {") && (ahead.peek() == '!' || ahead.peek() == '{') {
		*c = ahead
		return owl.String(id), append(notes, owl.TextNote(owl.Label, description))
	}
	return owl.String(c.text()), notes
}

func (r *reader) propertyValue(c *clause) owl.AnnotationValue {
	var text string
	quoted := c.peek() == '"'
	if quoted {
		text = c.quoted()
	} else {
		text = c.id()
	}
	if datatype := c.run(idBytes); datatype != "" {
		return owl.AnnotationValue{Literal: owl.NewLiteral(text, owl.Datatype(r.IRI(datatype)), "")}
	} else if quoted {
		return owl.AnnotationValue{Literal: owl.String(text)}
	}
	return owl.AnnotationValue{IRI: r.relation(text).iri}
}

// qualified appends the qualifiers that are only notes.
func (r *reader) qualified(notes []owl.Annotation, qualifiers []qualifier) []owl.Annotation {
	for _, q := range qualifiers {
		if !slices.Contains(logicalQualifiers, q.name) {
			r.checkQualifier(q)
			notes = append(notes, owl.TextNote(r.propertyOf(q.name), q.value))
		}
	}
	return notes
}

// reserve returns an empty list in a shared block, since most clauses have one or two annotations.
func (r *reader) reserve() []owl.Annotation {
	if len(r.block) < 8 {
		r.block = make([]owl.Annotation, 256)
	}
	return r.block[:0]
}

// keep takes a list that reserve began out of the block.
func (r *reader) keep(notes []owl.Annotation) []owl.Annotation {
	if len(notes) == 0 {
		return nil
	}
	r.block = r.block[min(len(notes), len(r.block)):]
	return slices.Clip(notes)
}
