package owl

import (
	"fmt"
	"iter"
	"slices"
)

// A DocumentID is a place in [Ontology.Documents].
type DocumentID int32

// A Document is one file that was read.
type Document struct {
	Path            string
	Syntax          string // as shown to users, such as "RDF/XML"
	IRI, VersionIRI IRI
	Imports         []IRI
	Annotations     []Annotation
	Prefixes        map[string]IRI // by prefix, without the colon
	Imported        bool           // reached only through an import
	// Graph is the named graph of a store that it was read from.
	Graph IRI
	// LoneOperands holds by their lines the OBO terms with just one intersection_of, which reads as an equivalence.
	LoneOperands map[int32]IRI
}

// An Origin is where something was stated. Line counts from 1, and is 0 for what no file states.
type Origin struct {
	Document DocumentID
	Line     int32
}

// A Statement is an axiom as a file has it.
type Statement struct {
	Axiom       Axiom
	Annotations []Annotation
	Origin      Origin
}

// IsGuess reports whether the statement is a suggestion that nobody has reviewed.
func (s Statement) IsGuess() bool { return slices.ContainsFunc(s.Annotations, isGuessMark) }

// GuessQualifier is the name of [UnreviewedGuess] in OBO.
const GuessQualifier = "ontokern_unreviewed_guess"

// isGuessMark also knows the mark after OWLAPI has read it in OBO: that puts the name of any qualifier, be it a
// whole IRI, in the namespace oboInOwl.
func isGuessMark(a Annotation) bool {
	return a.isTrue(UnreviewedGuess) || a.isTrue(OBOInOWL+GuessQualifier) || a.isTrue(OBOInOWL+UnreviewedGuess)
}

// A TypeFact is a class assertion with a named class.
type TypeFact struct {
	Individual IndividualID
	Class      ClassID
	Origin     Origin
}

// A LinkFact is an object property assertion.
type LinkFact struct {
	Subject  IndividualID
	Property ObjectPropertyID
	Object   IndividualID
	Origin   Origin
}

// A ValueFact is a data property assertion.
type ValueFact struct {
	Subject  IndividualID
	Property DataPropertyID
	Value    LiteralID
	Origin   Origin
}

// Unread is something in a file that became no axiom.
type Unread struct {
	Cause  string // one phrase for all of a kind, such as "SWRL rule"
	Text   string
	Origin Origin
	// OutsideDL tells a statement that OWL 2 DL does not allow from a fault of the syntax, such as a bad line.
	OutsideDL bool
	// Logical marks what may constrain the models, so that a proof of consistency without it is no proof.
	Logical bool
}

// An Ontology is the merged content of some documents. It never changes, so goroutines may share it.
type Ontology struct {
	Documents []Document
	// Consulted holds the paths of the catalogs and JSON-LD contexts that were read with them.
	Consulted []string
	Wording   Wording

	Classes              *Index[Class, ClassID]
	Datatypes            *Index[Datatype, DatatypeID]
	ObjectProperties     *Index[ObjectProperty, ObjectPropertyID]
	DataProperties       *Index[DataProperty, DataPropertyID]
	AnnotationProperties *Index[AnnotationProperty, AnnotationPropertyID]
	Individuals          *Index[Individual, IndividualID]
	// NamedIndividuals is how many of the Individuals have an IRI. They come first.
	NamedIndividuals int
	Literals         []Literal // by LiteralID, sorted

	// The logical axioms, without repeats. Axioms holds those that fit none of the three columns of
	// facts, canonical and sorted. Each column is sorted by its fields, in order.
	Axioms []Statement
	Types  []TypeFact
	Links  []LinkFact
	Values []ValueFact

	// Schema holds the declarations and the axioms on annotation properties, in the order read.
	Schema   []Statement
	Unread   []Unread
	Warnings []string

	notes           map[IRI][]Note
	factAnnotations map[factKey][]Annotation
	names           *nameIndex
}

// A factKey identifies a fact in every ontology that shares the ids.
type factKey struct {
	column  Kind
	a, b, c int32
}

func (f TypeFact) key() factKey { return factKey{ClassKind, int32(f.Individual), int32(f.Class), 0} }
func (f LinkFact) key() factKey {
	return factKey{ObjectPropertyKind, int32(f.Subject), int32(f.Property), int32(f.Object)}
}
func (f ValueFact) key() factKey {
	return factKey{DataPropertyKind, int32(f.Subject), int32(f.Property), int32(f.Value)}
}

// An AxiomID numbers the logical axioms of one Ontology: Axioms, then Types, Links and Values.
type AxiomID int32

// Len returns the number of logical axioms.
func (o *Ontology) Len() int { return int(o.ValueID(len(o.Values))) }

// TypeID returns the id of Types[i].
func (o *Ontology) TypeID(i int) AxiomID { return AxiomID(len(o.Axioms) + i) }

// LinkID returns the id of Links[i].
func (o *Ontology) LinkID(i int) AxiomID { return o.TypeID(len(o.Types) + i) }

// ValueID returns the id of Values[i].
func (o *Ontology) ValueID(i int) AxiomID { return o.LinkID(len(o.Links) + i) }

// Statement returns a logical axiom.
func (o *Ontology) Statement(id AxiomID) Statement {
	switch {
	case id < o.TypeID(0):
		return o.Axioms[id]
	case id < o.LinkID(0):
		f := o.Types[id-o.TypeID(0)]
		return Statement{ClassAssertion{o.Classes.At(f.Class), o.Individuals.At(f.Individual)}, o.factAnnotations[f.key()], f.Origin}
	case id < o.ValueID(0):
		f := o.Links[id-o.LinkID(0)]
		a := ObjectPropertyAssertion{o.ObjectProperties.At(f.Property).Forward(), o.Individuals.At(f.Subject), o.Individuals.At(f.Object)}
		return Statement{a, o.factAnnotations[f.key()], f.Origin}
	}
	f := o.Values[id-o.ValueID(0)]
	a := DataPropertyAssertion{o.DataProperties.At(f.Property), o.Individuals.At(f.Subject), o.Literals[f.Value]}
	return Statement{a, o.factAnnotations[f.key()], f.Origin}
}

// Logical yields the logical axioms by id.
func (o *Ontology) Logical() iter.Seq2[AxiomID, Statement] {
	return func(yield func(AxiomID, Statement) bool) {
		for id := range AxiomID(o.Len()) {
			if !yield(id, o.Statement(id)) {
				return
			}
		}
	}
}

// Guesses returns the logical axioms that carry the mark of an unreviewed guess.
func (o *Ontology) Guesses() []AxiomID {
	var ids []AxiomID
	for id, s := range o.Axioms {
		if s.IsGuess() {
			ids = append(ids, AxiomID(id))
		}
	}
	if len(o.factAnnotations) > 0 {
		for i, f := range o.Types {
			if slices.ContainsFunc(o.factAnnotations[f.key()], isGuessMark) {
				ids = append(ids, o.TypeID(i))
			}
		}
		for i, f := range o.Links {
			if slices.ContainsFunc(o.factAnnotations[f.key()], isGuessMark) {
				ids = append(ids, o.LinkID(i))
			}
		}
		for i, f := range o.Values {
			if slices.ContainsFunc(o.factAnnotations[f.key()], isGuessMark) {
				ids = append(ids, o.ValueID(i))
			}
		}
	}
	return ids
}

// Where returns an origin as "file:line", or "" for what no file states.
func (o *Ontology) Where(at Origin) string {
	if at.Line == 0 || int(at.Document) >= len(o.Documents) {
		return ""
	}
	return fmt.Sprintf("%s:%d", o.Documents[at.Document].Path, at.Line)
}

// Has reports whether the ontology mentions e.
func (o *Ontology) Has(e Entity) bool {
	switch e.Kind {
	case ClassKind:
		return o.Classes.Has(Class(e.IRI))
	case DatatypeKind:
		return o.Datatypes.Has(Datatype(e.IRI))
	case ObjectPropertyKind:
		return o.ObjectProperties.Has(ObjectProperty(e.IRI))
	case DataPropertyKind:
		return o.DataProperties.Has(DataProperty(e.IRI))
	case AnnotationPropertyKind:
		return o.AnnotationProperties.Has(AnnotationProperty(e.IRI))
	}
	return o.Individuals.Has(Individual(e.IRI))
}

// Entities yields the entities of one kind in IRI order, without anonymous individuals.
func (o *Ontology) Entities(kind Kind) iter.Seq[IRI] {
	switch kind {
	case ClassKind:
		return iris(o.Classes.All())
	case DatatypeKind:
		return iris(o.Datatypes.All())
	case ObjectPropertyKind:
		return iris(o.ObjectProperties.All())
	case DataPropertyKind:
		return iris(o.DataProperties.All())
	case AnnotationPropertyKind:
		return iris(o.AnnotationProperties.All())
	}
	return iris(o.Individuals.All()[:o.NamedIndividuals])
}

func iris[E ~string](names []E) iter.Seq[IRI] {
	return func(yield func(IRI) bool) {
		for _, name := range names {
			if !yield(IRI(name)) {
				return
			}
		}
	}
}
