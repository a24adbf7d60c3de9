package check

import (
	"fmt"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/profile"
	"github.com/ontokern/ontokern/internal/reason"
)

// Contents tells what was read.
type Contents struct {
	Documents []Document `json:"documents"`
	Counts    Counts     `json:"counts"`
	// Profiles names those of DL, EL, QL and RL that the ontology is in, or else Full.
	Profiles []string `json:"profiles"`
	// OutsideDL lists why it is not OWL 2 DL.
	OutsideDL []Violation `json:"outside_dl"`
	// Unused lists what was not understood, and the axioms that the reasoner cannot use.
	Unused []Unused `json:"unused"`
}

// A Document is a file that was read.
type Document struct {
	Path     string `json:"path"`
	Syntax   string `json:"syntax"`
	IRI      string `json:"iri,omitempty"`
	Imported bool   `json:"imported,omitempty"`
}

// Counts are the sizes of an ontology. Classes include the obsolete ones, and axioms the assertions.
type Counts struct {
	Classes          int `json:"classes"`
	ObsoleteClasses  int `json:"obsolete_classes"`
	ObjectProperties int `json:"object_properties"`
	DataProperties   int `json:"data_properties"`
	Individuals      int `json:"individuals"`
	LogicalAxioms    int `json:"logical_axioms"`
	Assertions       int `json:"assertions"`
	Guesses          int `json:"unreviewed_guesses"`
}

// A Violation is one cause that keeps an ontology out of OWL 2 DL.
type Violation struct {
	Cause string `json:"cause"`
	Count int    `json:"count"`
	First string `json:"first,omitempty"` // file:line
}

// ContentsOf counts what a reasoner was given.
func ContentsOf(r *reason.Reasoner) Contents {
	m, verdict := r.Given(), profile.Of(r.Given())
	c := Contents{Profiles: verdict.Names(), OutsideDL: []Violation{}, Unused: []Unused{}, Counts: Counts{
		Classes: m.Classes.Len(), ObjectProperties: m.ObjectProperties.Len(), DataProperties: m.DataProperties.Len(),
		Individuals: m.NamedIndividuals, LogicalAxioms: m.Len(), Assertions: m.Len() - len(m.Axioms), Guesses: len(m.Guesses()),
	}}
	for _, d := range m.Documents {
		c.Documents = append(c.Documents, Document{d.Path, d.Syntax, string(d.IRI), d.Imported})
	}
	for class := range m.Entities(owl.ClassKind) {
		if m.Obsolete(class) {
			c.Counts.ObsoleteClasses++
		}
	}
	for _, s := range m.Axioms {
		if owl.IsAssertion(s.Axiom) {
			c.Counts.Assertions++
		}
	}
	for _, v := range verdict.Violations {
		if v.Profile == profile.DL {
			c.OutsideDL = append(c.OutsideDL, Violation{v.Cause, v.Count, m.Where(v.First)})
		}
	}
	c.Unused = append(append(c.Unused, unread(m, false)...), unusedBy(r)...)
	return c
}

// Unused lists the statements that take no full part in reasoning for one cause.
type Unused struct {
	Cause string `json:"cause"`
	// Partly says that some of their consequences are used.
	Partly bool            `json:"partly,omitempty"`
	Places []display.Axiom `json:"statements"`
}

// Extent says in words how much of the statements is used.
func (u Unused) Extent() string {
	if u.Partly {
		return "used only in part"
	}
	return "not used"
}

func addUnused(all []Unused, cause string, partly bool, a display.Axiom) []Unused {
	for n := range all {
		if all[n].Cause == cause && all[n].Partly == partly {
			all[n].Places = append(all[n].Places, a)
			return all
		}
	}
	return append(all, Unused{cause, partly, []display.Axiom{a}})
}

func unusedBy(r *reason.Reasoner) (all []Unused) {
	o := r.Given()
	for _, u := range r.Unused() {
		all = addUnused(all, u.Cause.Error(), u.Partly, display.Statement(o, o.Statement(u.Axiom)))
	}
	for _, id := range r.Opaque() {
		s := o.Statement(id)
		cause := fmt.Sprintf("value of the unknown datatype <%s>, read as some value", s.Axiom.(owl.DataPropertyAssertion).Value.Datatype)
		all = addUnused(all, cause, true, display.Statement(o, s))
	}
	return all
}

// unread groups what became no axiom.
func unread(o *owl.Ontology, onlyLogical bool) (all []Unused) {
	for _, u := range o.Unread {
		if u.Logical || !onlyLogical {
			all = addUnused(all, u.Cause, false, unreadStatement(o, u))
		}
	}
	return all
}

func unreadStatement(m *owl.Ontology, u owl.Unread) display.Axiom {
	return display.Axiom{Text: u.Text, File: m.Documents[u.Origin.Document].Path, Line: int(u.Origin.Line)}
}
