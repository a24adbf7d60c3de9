package edit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// tagOrder is that of the OBO 1.4 guide, for the three kinds of stanza at once.
var tagOrder = strings.Fields(`id is_anonymous name namespace alt_id def comment subset synonym xref builtin instance_of domain range
	holds_over_chain is_anti_symmetric is_cyclic is_reflexive is_symmetric is_asymmetric is_transitive is_functional is_inverse_functional
	is_a intersection_of union_of equivalent_to disjoint_from inverse_of transitive_over equivalent_to_chain disjoint_over relationship
	property_value is_obsolete replaced_by consider created_by creation_date`)

type oboClause struct {
	span
	tag string
}

type stanza struct {
	span
	header, id string
	clauses    []oboClause
	// added holds the lines to add. A stanza with no span is new.
	added []string
}

type oboEditor struct {
	*document
	speller *obo.Speller
	stanzas []*stanza
	byID    map[[2]string]*stanza
	changed []*stanza
	removed []splice
}

func tagOf(line string) string {
	tag, _, _ := strings.Cut(line, ":")
	return strings.TrimSpace(tag)
}

func newOBOEditor(d *document) (editor, error) {
	e := &oboEditor{document: d, speller: obo.NewSpeller(d.o, true), byID: map[[2]string]*stanza{}}
	s, continued := &stanza{}, false
	for i, from := range d.starts[:len(d.starts)-1] {
		at := span{from, d.starts[i+1]}
		line := strings.TrimSpace(d.of(at))
		switch {
		case continued:
			s.clauses[len(s.clauses)-1].to, s.to = at.to, at.to
		case line == "" || line[0] == '!':
			continue
		case line[0] == '[':
			s = &stanza{span: at, header: line[:strings.IndexByte(line, ']')+1]}
			e.stanzas = append(e.stanzas, s)
			continue
		default:
			s.clauses, s.to = append(s.clauses, oboClause{at, tagOf(line)}), at.to
			if _, value, _ := strings.Cut(line, ":"); tagOf(line) == "id" && strings.TrimSpace(value) != "" {
				s.id = strings.Fields(value)[0]
				e.byID[[2]string{s.header, s.id}] = cmp.Or(e.byID[[2]string{s.header, s.id}], s)
			}
		}
		continued = (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 && !strings.Contains(line, " ! ")
	}
	return e, nil
}

func (e *oboEditor) add(a owl.Axiom) error {
	subject, lines, err := e.speller.Clauses(owl.Statement{Axiom: a})
	if err != nil {
		return err
	}
	key := [2]string{obo.Header(subject.Kind), e.speller.ID(subject.IRI)}
	if e.byID[key] == nil {
		e.byID[key] = &stanza{header: key[0], id: key[1]}
	}
	s := e.byID[key]
	if !slices.Contains(e.changed, s) {
		e.changed = append(e.changed, s)
	}
	s.added = append(s.added, lines...)
	return nil
}

func (e *oboEditor) remove(statement owl.Statement) error {
	from := e.starts[statement.Origin.Line-1]
	at, _ := slices.BinarySearchFunc(e.stanzas, from, func(s *stanza, from int) int { return s.from - from })
	if at == 0 {
		return errors.New("a statement to remove is in the header, which is not changed")
	}
	clauses := e.stanzas[at-1].clauses
	own := clauses[slices.IndexFunc(clauses, func(c oboClause) bool { return c.to > from })]
	for _, c := range clauses {
		if c == own || c.tag == own.tag && (c.tag == "intersection_of" || c.tag == "union_of") {
			e.removed = append(e.removed, splice{span: c.span})
		}
	}
	return nil
}

// sortKey puts the genus of a definition before its relationships.
func sortKey(line string) string {
	line, _, _ = strings.Cut(line, " !")
	line, _, _ = strings.Cut(line, " {")
	if words := strings.Fields(line); tagOf(line) == "intersection_of" && len(words) == 2 {
		return words[0] + " "
	}
	return strings.TrimSpace(line)
}

func (e *oboEditor) splices() []splice {
	splices := e.removed
	rank := func(tag string) int { return slices.Index(tagOrder, tag) }
	slices.SortFunc(e.changed, func(a, b *stanza) int { return cmp.Or(cmp.Compare(b.header, a.header), cmp.Compare(a.id, b.id)) })
	var whole []splice
	for _, s := range e.changed {
		slices.SortFunc(s.added, func(a, b string) int {
			return cmp.Or(rank(tagOf(a))-rank(tagOf(b)), cmp.Compare(sortKey(a), sortKey(b)))
		})
		if s.to == 0 {
			whole = append(whole, e.newStanza(s))
			continue
		}
		for _, line := range s.added {
			at, tag := s.clauses[0].to, tagOf(line)
			var alike []oboClause
			for _, c := range s.clauses {
				if c.tag == tag {
					alike = append(alike, c)
				} else if rank(c.tag) >= 0 && rank(c.tag) < rank(tag) && c.tag != "property_value" { // whose place differs between tools
					at = c.to
				}
			}
			if n := place(alike, func(c oboClause) string { return sortKey(e.of(c.span)) }, sortKey(line)); n > 0 {
				at = alike[n-1].to
			} else if alike != nil {
				at = alike[0].from
			}
			splices = append(splices, e.lines(at, line))
		}
	}
	return append(splices, whole...)
}

func (e *oboEditor) newStanza(s *stanza) splice {
	text := strings.Join(append([]string{s.header, "id: " + s.id}, s.added...), "\n")
	alike := slices.DeleteFunc(slices.Clone(e.stanzas), func(other *stanza) bool { return other.header != s.header })
	switch n := place(alike, func(other *stanza) string { return other.id }, s.id); {
	case n > 0:
		return e.lines(alike[n-1].to, "\n"+text)
	case len(alike) > 0:
		return e.lines(alike[0].from, text+"\n")
	}
	return e.lines(len(e.text), "\n"+text)
}
