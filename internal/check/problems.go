package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// A Level says how severe a problem is.
type Level string

// The levels.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Info    Level = "info"
)

// Levels lists them, most severe first.
var Levels = []Level{Error, Warning, Info}

// Reaches reports whether a level is at least as severe as another. None reaches the empty one.
func (l Level) Reaches(least Level) bool {
	return slices.Index(Levels, l) <= slices.Index(Levels, least)
}

// A Code names a kind of problem.
type Code string

// The codes.
const (
	ObsoleteReference  Code = "obsolete-reference"
	UndefinedReference Code = "undefined-reference"
	DuplicateID        Code = "duplicate-id"
	DuplicateLabel     Code = "duplicate-label"
	Cycle              Code = "cycle"
	LoneGenus          Code = "lone-genus"
	RedundantLink      Code = "redundant-link"
)

// A Problem is an editing mistake. It need not cause a contradiction.
type Problem struct {
	Code  Code  `json:"code"`
	Level Level `json:"level"`
	// Term is the IRI of the term at fault, and Other that of the second one concerned, if there is one.
	Term    string `json:"term"`
	Other   string `json:"other,omitempty"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type problemFinder struct {
	o        *owl.Ontology
	declared map[owl.IRI]owl.Origin
	shared   map[owl.Origin]int // counts the declarations on each line
	found    []Problem
}

// Problems returns those of the files that were given, without their imports: the most severe first, and then by line.
func Problems(o *owl.Ontology) []Problem {
	f := problemFinder{o: o, declared: map[owl.IRI]owl.Origin{}, shared: map[owl.Origin]int{}, found: []Problem{}}
	f.declarations()
	f.references()
	f.labels()
	f.links()
	for id, d := range o.Documents {
		for line, term := range d.LoneOperands {
			f.report(LoneGenus, Error, owl.Origin{Document: owl.DocumentID(id), Line: line}, term, "",
				"%s has only one intersection_of line, which makes it equivalent to that class or relationship: add the other lines, or write is_a")
		}
	}
	slices.SortFunc(f.found, func(a, b Problem) int {
		return cmp.Or(slices.Index(Levels, a.Level)-slices.Index(Levels, b.Level), cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(f.found)
}

func (f *problemFinder) own(at owl.Origin) bool {
	return at.Line > 0 && !f.o.Documents[at.Document].Imported
}

func (f *problemFinder) name(term owl.IRI) string {
	id, isOBO := term.OBOID()
	if label := f.o.Label(term); label != "" {
		return fmt.Sprintf("%s (%s)", label, cmp.Or(id, term.LocalName()))
	} else if isOBO {
		return id
	}
	return term.LocalName()
}

// report adds a problem. In the message, the first %s is the term and the second the other one.
func (f *problemFinder) report(code Code, level Level, at owl.Origin, term, other owl.IRI, message string) {
	if !f.own(at) {
		return
	}
	parts := append(strings.SplitN(message, "%s", 3), "")
	if message = parts[0] + f.name(term) + parts[1]; len(parts) > 3 {
		message += f.name(other) + parts[2]
	}
	f.found = append(f.found, Problem{code, level, string(term), string(other), f.o.Documents[at.Document].Path, int(at.Line), message})
}

func (f *problemFinder) declarations() {
	for _, s := range f.o.Schema {
		f.shared[s.Origin]++
	}
	for _, s := range f.o.Schema {
		d, ok := s.Axiom.(owl.Declaration)
		if !ok || s.Origin.Line == 0 {
			continue
		}
		if first, again := f.declared[d.Entity.IRI]; !again || first.Document != s.Origin.Document || f.inHeader(first) {
			f.declared[d.Entity.IRI] = s.Origin
		} else if f.o.Documents[first.Document].Syntax == obo.Name && !f.inHeader(s.Origin) && d.Entity.Kind != owl.AnnotationPropertyKind {
			f.report(DuplicateID, Error, s.Origin, d.Entity.IRI, "", fmt.Sprintf("%%s has a second stanza; the first is at line %d", first.Line))
		}
	}
	for term := range f.o.Entities(owl.ClassKind) {
		for _, n := range f.o.Notes(term) {
			if n.Property != obo.AlternativeID {
				continue
			}
			for _, other := range f.o.Expansions(n.Value.Literal.Text) {
				if other != term && f.o.Label(other) != "" && !f.o.Obsolete(other) {
					f.report(DuplicateID, Error, n.Origin, term, other, "%s has as an alt_id the id of %s, which is in use")
				}
			}
		}
	}
}

// inHeader reports whether an OBO declaration is one of the axioms that the header holds, all on one line.
func (f *problemFinder) inHeader(at owl.Origin) bool { return f.shared[at] > 1 }

func (f *problemFinder) defined(term owl.IRI) bool {
	_, declared := f.declared[term]
	return declared || f.o.Label(term) != ""
}

// references reports an undefined term only in a namespace in which most are defined. Else the files just have no habit
// of declaring, or refer to another ontology on purpose.
func (f *problemFinder) references() {
	balance := map[string]int{}
	for _, kind := range []owl.Kind{owl.ClassKind, owl.ObjectPropertyKind} {
		for term := range f.o.Entities(kind) {
			if f.defined(term) {
				balance[term.Namespace()]++
			} else {
				balance[term.Namespace()] -= 3
			}
		}
	}
	undefined, obsolete := map[owl.IRI]bool{}, map[owl.IRI]bool{}
	for _, kind := range []owl.Kind{owl.ClassKind, owl.ObjectPropertyKind} {
		for term := range f.o.Entities(kind) {
			isRelationName := kind == owl.ObjectPropertyKind && strings.HasPrefix(string(term), owl.OBO) && strings.Contains(string(term), "#")
			if !f.defined(term) && !term.Reserved() && (balance[term.Namespace()] > 0 || isRelationName) {
				undefined[term] = true
			} else if f.o.Obsolete(term) {
				obsolete[term] = true
			}
		}
	}
	if len(undefined)+len(obsolete) == 0 {
		return
	}
	for _, s := range f.o.Logical() {
		subject := owl.Subject(s.Axiom)
		owl.Entities(s.Axiom, func(e owl.Entity) {
			switch {
			case e.IRI == subject || obsolete[subject]:
			case undefined[e.IRI]:
				f.report(UndefinedReference, Error, s.Origin, subject, e.IRI, "%s refers to %s, which is defined nowhere")
			case obsolete[e.IRI]:
				f.report(ObsoleteReference, Error, s.Origin, subject, e.IRI, "%s refers to %s, which is obsolete"+f.replacement(e.IRI))
			}
		})
	}
}

func (f *problemFinder) replacement(term owl.IRI) string {
	for _, n := range f.o.Notes(term) {
		if n.Property == obo.ReplacedBy && n.Value.IRI != "" {
			return " and replaced by " + f.name(n.Value.IRI)
		}
	}
	return ""
}

// labels reports classes with one label. Between two ontologies that is no error, since neither can mend it alone.
func (f *problemFinder) labels() {
	type holder struct {
		term owl.IRI
		at   owl.Origin
	}
	first := map[owl.Literal]holder{}
	for term := range f.o.Entities(owl.ClassKind) {
		for _, n := range f.o.Notes(term) {
			if n.Property != owl.Label || f.o.Obsolete(term) {
				continue
			}
			label := owl.Literal{Text: strings.Join(strings.Fields(n.Value.Literal.Text), " "), Language: strings.TrimPrefix(n.Value.Literal.Language, "en")}
			a, b := first[label], holder{term, n.Origin}
			if a.term == "" || a.term == term || label.Text == "" {
				first[label] = b
				continue
			} else if !f.own(b.at) {
				a, b = b, a
			}
			level := Warning
			if a.term.Namespace() == b.term.Namespace() {
				level = Error
			}
			f.report(DuplicateLabel, level, b.at, b.term, a.term, "%s has the same label as %s")
		}
	}
}

// maxAncestors bounds the search above one link, so that a very deep hierarchy costs no more than a usual one.
const maxAncestors = 2000

// links reports the cycles among the stated links, and the links that other stated ones imply.
func (f *problemFinder) links() {
	type link struct {
		parent owl.ClassID
		at     owl.Origin
	}
	links, graph := make([][]link, f.o.Classes.Len()), simple.NewDirectedGraph()
	iri := func(c owl.ClassID) owl.IRI { return owl.IRI(f.o.Classes.At(c)) }
	isParent := make([]bool, len(links))
	for _, s := range f.o.Axioms {
		if sub, super, ok := f.o.Inclusion(s.Axiom); ok && sub != super { // RDFS tools put each class under itself
			links[sub], isParent[super] = append(links[sub], link{super, s.Origin}), true
		} else if ok && f.own(s.Origin) && f.o.Documents[s.Origin.Document].Syntax == obo.Name {
			f.report(Cycle, Error, s.Origin, iri(sub), "", "%s is its own parent")
		}
	}
	for c, own := range links {
		for _, l := range own {
			if isParent[c] {
				graph.SetEdge(simple.Edge{F: simple.Node(c), T: simple.Node(l.parent)})
			}
		}
	}
	cycleOf := map[owl.ClassID]int{}
	for n, members := range topo.TarjanSCC(graph) {
		for _, member := range members[:len(members)*min(1, len(members)-1)] {
			cycleOf[owl.ClassID(member.ID())] = n + 1
		}
	}
	seenBy := make([]int, len(links))
	for c, own := range links {
		class := owl.ClassID(c)
		var above []owl.ClassID
		for _, l := range own {
			if cycleOf[class] != 0 && cycleOf[class] == cycleOf[l.parent] {
				f.report(Cycle, Error, l.at, iri(class), iri(l.parent), "%s is under %s, which is under it again")
			} else if len(own) > 1 && cycleOf[class]+cycleOf[l.parent] == 0 {
				above = append(above, l.parent)
			}
		}
		for i := 0; i < len(above) && i < maxAncestors; i++ {
			for _, l := range links[above[i]] {
				if seenBy[l.parent] != c+1 {
					seenBy[l.parent], above = c+1, append(above, l.parent)
				}
			}
		}
		for _, l := range own {
			if seenBy[l.parent] == c+1 && cycleOf[l.parent] == 0 {
				f.report(RedundantLink, Info, l.at, iri(class), iri(l.parent), "%s is under %s through another parent already")
			}
		}
	}
}

// Place returns the file and the line.
func (p Problem) Place() string { return display.Axiom{File: p.File, Line: p.Line}.Place() }
