package edit

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/ntriples"
	"github.com/ontokern/ontokern/internal/syntax/turtle"
)

// A turtleEditor edits N-Triples too.
type turtleEditor struct {
	*document
	statements []*statement
	bySubject  map[term][]*statement
	// spellings holds how the file writes each predicate, such as "a" or "rdf:type".
	spellings map[term]string
	sorted    bool // its lines, as they often are in N-Triples
	removed   removal
	added     []*rdf.Layout
}

func newTurtleEditor(d *document) (editor, error) {
	statements, err := outlineTurtle(d)
	e := &turtleEditor{document: d, statements: statements, bySubject: map[term][]*statement{}, spellings: map[term]string{{iri: owl.RDF + "type"}: "a"}, removed: removal{}}
	for _, st := range statements {
		d.outermost = append(d.outermost, st.span)
		for i, g := range st.groups {
			t := g.objects[0].triple
			if e.spellings[t[1]] = d.of(g.predicate); i == 0 && t[0].iri != "" {
				e.bySubject[t[0]] = append(e.bySubject[t[0]], st)
			}
		}
	}
	e.sorted = len(statements) > 2 && slices.IsSortedFunc(statements, func(a, b *statement) int { return cmp.Compare(d.of(a.span), d.of(b.span)) })
	return e, err
}

func (e *turtleEditor) add(a owl.Axiom) error {
	l := e.encode(a)
	e.added = append(e.added, l)
	for _, t := range l.Triples {
		if _, err := ntriples.Spell(l.Graph, t, ""); err != nil {
			return err
		}
	}
	return nil
}

func (e *turtleEditor) remove(s owl.Statement) error { return e.removed.add(e.document, s) }

func (e *turtleEditor) splices() (splices []splice) {
	for _, st := range e.statements {
		splices = append(splices, e.removeFrom(st)...)
	}
	var whole []splice
	fresh := map[string][]string{} // the predicates and objects of subjects that the file lacks
	var subjects []string
	for _, l := range e.added {
		if e.Syntax != "Turtle" {
			whole = append(whole, e.addLines(l)...)
			continue
		}
		spell := func(t rdf.Term) string { text, _ := turtle.Spell(l, t); return text } // add has checked it
		for _, root := range l.Roots {
			var pairs []string
			for _, t := range l.About(root) {
				own := tripleOf(l.Graph, t)
				pair := cmp.Or(e.spellings[own[1]], spell(t.P)) + " " + spell(t.O)
				if statements := e.bySubject[own[0]]; statements == nil {
					pairs = append(pairs, pair)
				} else if s, ok := e.addTo(statements, own[1], pair); ok {
					splices = append(splices, s)
				} else {
					last := statements[len(statements)-1]
					whole = append(whole, e.after(last.span, e.of(last.subject)+" "+pair+" ."))
				}
			}
			if subject := spell(root); pairs != nil && subject == "[]" {
				whole = append(whole, e.lines(len(e.text), "\n[] "+strings.Join(pairs, " ;\n    ")+" ."))
			} else if pairs != nil {
				if fresh[subject] == nil {
					subjects = append(subjects, subject)
				}
				fresh[subject] = append(fresh[subject], pairs...)
			}
		}
	}
	for _, subject := range subjects {
		whole = append(whole, e.lines(len(e.text), "\n"+subject+" "+strings.Join(fresh[subject], " ;\n    ")+" ."))
	}
	if e.sorted {
		slices.SortStableFunc(whole, func(a, b splice) int { return cmp.Compare(a.text, b.text) })
	}
	return append(splices, whole...)
}

func (e *turtleEditor) kept(g *group) bool {
	return slices.ContainsFunc(g.objects, func(o *object) bool { return !e.removed[o.triple] })
}

// addTo puts a predicate and object on a line of its own within a statement, if that changes no other line. It must
// follow a semicolon that ends a line, best one of the same predicate.
func (e *turtleEditor) addTo(statements []*statement, predicate term, pair string) (s splice, ok bool) {
	for _, st := range statements {
		for i, g := range st.groups[:len(st.groups)-1] {
			next := st.groups[i+1]
			space, first := e.indent(next.from)
			if !first || !e.endsLine(g.closed) {
				continue
			}
			s, ok = e.lines(e.nextLine(g.closed), space+pair+e.text[g.to:g.closed]), true
			if g.objects[0].triple[1] == predicate || next.objects[0].triple[1] == predicate && i+2 == len(st.groups) {
				return s, ok
			}
		}
	}
	return s, ok
}

// addLines adds N-Triples: in order if the lines are sorted, and else after those with the same subject.
func (e *turtleEditor) addLines(l *rdf.Layout) (splices []splice) {
	hash := sha256.New()
	for _, t := range l.Triples {
		fmt.Fprint(hash, tripleOf(l.Graph, t))
	}
	about := e.bySubject[termOf(l.Graph, l.Roots[0])]
	for _, t := range l.Triples {
		line, _ := ntriples.Spell(l.Graph, t, fmt.Sprintf("b%xn", hash.Sum(nil)[:6])) // add has checked it
		n, _ := slices.BinarySearchFunc(e.statements, line, func(st *statement, line string) int { return cmp.Compare(e.of(st.span), line) })
		switch {
		case e.sorted && n < len(e.statements):
			splices = append(splices, e.before(e.statements[n].span, line))
		case !e.sorted && about != nil:
			splices = append(splices, e.after(about[len(about)-1].span, line))
		default:
			splices = append(splices, e.lines(len(e.text), line))
		}
	}
	return splices
}

// removeFrom removes objects with their commas, groups with their semicolons, or the whole statement.
func (e *turtleEditor) removeFrom(st *statement) (splices []splice) {
	if len(e.removed) == 0 || len(st.groups) == 0 {
		return nil
	}
	objects := map[owl.IRI]term{}
	for _, g := range st.groups {
		objects[g.objects[0].triple[1].iri] = g.objects[0].triple[2]
	}
	if !slices.ContainsFunc(st.groups, e.kept) || e.removed.annotates(objects) {
		return []splice{e.deleting(st.span)}
	}
	// An item goes with the separator after it. Those at the end go with the separator before them instead.
	for i, g := range st.groups {
		if !slices.ContainsFunc(st.groups[i:], e.kept) {
			return append(splices, splice{span: span{st.groups[i-1].to, st.groups[len(st.groups)-1].to}})
		} else if !e.kept(g) {
			splices = append(splices, e.dropping(span{g.from, g.closed}))
			continue
		}
		for j, o := range g.objects {
			if !slices.ContainsFunc(g.objects[j:], func(o *object) bool { return !e.removed[o.triple] }) {
				splices = append(splices, splice{span: span{g.objects[j-1].to, g.to}})
				break
			} else if e.removed[o.triple] {
				splices = append(splices, e.dropping(span{o.from, o.closed}))
			}
		}
	}
	return splices
}

// dropping is deleting that leaves no space at the end of a line.
func (e *turtleEditor) dropping(s span) splice {
	if _, first := e.indent(s.from); !first && strings.TrimSpace(e.text[s.to:e.nextLine(s.to)]) == "" {
		s.from = len(strings.TrimRight(e.text[:s.from], " \t"))
	}
	return e.deleting(s)
}
