package owl

import (
	"cmp"
	"iter"
	"slices"
)

// A Builder collects what readers find. The zero value is ready for use, by one goroutine.
type Builder struct {
	// Documents may be appended to and changed until Build.
	Documents []Document

	classes              interner[Class, ClassID]
	datatypes            interner[Datatype, DatatypeID]
	objectProperties     interner[ObjectProperty, ObjectPropertyID]
	dataProperties       interner[DataProperty, DataPropertyID]
	annotationProperties interner[AnnotationProperty, AnnotationPropertyID]
	individuals          interner[Individual, IndividualID]
	literals             interner[Literal, LiteralID]

	axioms, schema []Statement
	types          []TypeFact
	links          []LinkFact
	values         []ValueFact
	annotated      []annotatedFact
	notes          map[IRI][]Note
	unread         []Unread
	warnings       []string
}

type annotatedFact struct {
	column      Kind
	row         int
	annotations []Annotation
}

// Add adds an axiom of any kind, and the entities that it mentions.
func (b *Builder) Add(s Statement) {
	switch a := s.Axiom.(type) {
	case AnnotationAssertion:
		b.AddNotes(a.Subject, Note{Annotation{a.Property, a.Value, s.Annotations}, s.Origin})
		return
	case ClassAssertion:
		if c, ok := CanonicalClass(a.Class).(Class); ok && !IRI(c).Builtin() {
			b.annotate(ClassKind, len(b.types), s.Annotations)
			b.AddType(TypeFact{b.Individual(a.Individual), b.Class(c), s.Origin})
			return
		}
	case ObjectPropertyAssertion:
		if p := a.Property.Property; !IRI(p).Builtin() {
			if a.Property.Inverse {
				a.Subject, a.Object = a.Object, a.Subject
			}
			b.annotate(ObjectPropertyKind, len(b.links), s.Annotations)
			b.AddLink(LinkFact{b.Individual(a.Subject), b.ObjectProperty(p), b.Individual(a.Object), s.Origin})
			return
		}
	case DataPropertyAssertion:
		if !IRI(a.Property).Builtin() {
			b.annotate(DataPropertyKind, len(b.values), s.Annotations)
			b.AddValue(ValueFact{b.Individual(a.Subject), b.DataProperty(a.Property), b.Literal(a.Value), s.Origin})
			return
		}
	}
	Entities(s.Axiom, b.Mention)
	if IsLogical(s.Axiom) {
		s.Axiom = Canonical(s.Axiom)
		b.axioms = append(b.axioms, s)
	} else {
		b.schema = append(b.schema, s)
	}
}

func (b *Builder) annotate(column Kind, row int, annotations []Annotation) {
	if len(annotations) > 0 {
		b.annotated = append(b.annotated, annotatedFact{column, row, annotations})
	}
}

// AddNotes adds annotation assertions on one subject. It may keep the slice.
func (b *Builder) AddNotes(subject IRI, notes ...Note) {
	if b.notes == nil {
		b.notes = map[IRI][]Note{}
	}
	for _, n := range notes {
		b.annotationProperties.intern(n.Property)
	}
	if have := b.notes[subject]; have != nil {
		notes = append(have, notes...)
	}
	b.notes[subject] = notes
}

// Mention makes e part of the ontology without an axiom.
func (b *Builder) Mention(e Entity) {
	if e.IRI.Builtin() {
		return
	}
	switch e.Kind {
	case ClassKind:
		b.classes.intern(Class(e.IRI))
	case DatatypeKind:
		b.datatypes.intern(Datatype(e.IRI))
	case ObjectPropertyKind:
		b.objectProperties.intern(ObjectProperty(e.IRI))
	case DataPropertyKind:
		b.dataProperties.intern(DataProperty(e.IRI))
	case AnnotationPropertyKind:
		b.annotationProperties.intern(AnnotationProperty(e.IRI))
	case IndividualKind:
		b.individuals.intern(Individual(e.IRI))
	}
}

// Has reports whether e has been mentioned so far.
func (b *Builder) Has(e Entity) (ok bool) {
	switch e.Kind {
	case ClassKind:
		ok = b.classes.has(Class(e.IRI))
	case DatatypeKind:
		ok = b.datatypes.has(Datatype(e.IRI))
	case ObjectPropertyKind:
		ok = b.objectProperties.has(ObjectProperty(e.IRI))
	case DataPropertyKind:
		ok = b.dataProperties.has(DataProperty(e.IRI))
	case AnnotationPropertyKind:
		ok = b.annotationProperties.has(AnnotationProperty(e.IRI))
	case IndividualKind:
		ok = b.individuals.has(Individual(e.IRI))
	}
	return ok
}

// Entities yields the entities of one kind that have been mentioned so far.
func (b *Builder) Entities(kind Kind) iter.Seq[IRI] {
	return [...]iter.Seq[IRI]{iris(b.classes.keys), iris(b.datatypes.keys), iris(b.objectProperties.keys),
		iris(b.dataProperties.keys), iris(b.annotationProperties.keys), iris(b.individuals.keys)}[kind]
}

// Class returns a provisional id, for the facts given to this builder. Readers of large files ask
// once for each term and then add facts by id. Built-in entities must go through Add.
func (b *Builder) Class(c Class) ClassID { return b.classes.intern(c) }

// Individual returns a provisional id, as Class does.
func (b *Builder) Individual(i Individual) IndividualID { return b.individuals.intern(i) }

// ObjectProperty returns a provisional id, as Class does.
func (b *Builder) ObjectProperty(p ObjectProperty) ObjectPropertyID {
	return b.objectProperties.intern(p)
}

// DataProperty returns a provisional id, as Class does.
func (b *Builder) DataProperty(p DataProperty) DataPropertyID { return b.dataProperties.intern(p) }

// Literal returns a provisional id, as Class does.
func (b *Builder) Literal(l Literal) LiteralID { return b.literals.intern(l) }

// Reserve makes room for about this many more facts of each kind.
func (b *Builder) Reserve(types, links, values int) {
	b.types, b.links, b.values = slices.Grow(b.types, types), slices.Grow(b.links, links), slices.Grow(b.values, values)
}

// AddType adds a fact by provisional ids.
func (b *Builder) AddType(f TypeFact) { b.types = append(b.types, f) }

// AddLink adds a fact by provisional ids.
func (b *Builder) AddLink(f LinkFact) { b.links = append(b.links, f) }

// AddValue adds a fact by provisional ids.
func (b *Builder) AddValue(f ValueFact) { b.values = append(b.values, f) }

// AddUnread records something that became no axiom.
func (b *Builder) AddUnread(u Unread) { b.unread = append(b.unread, u) }

// Warn records a notice for the user, such as a property that was typed by its use.
func (b *Builder) Warn(message string) { b.warnings = append(b.warnings, message) }

// Build returns the ontology, and leaves the builder empty.
func (b *Builder) Build() *Ontology {
	o := &Ontology{Documents: b.Documents, Schema: b.schema, Unread: b.unread, Warnings: b.warnings, notes: b.notes, names: &nameIndex{}}
	b.markGuessedTypes()
	b.renumber(o)
	o.NamedIndividuals, _ = slices.BinarySearchFunc(o.Individuals.All(), "_:", compareNames)
	o.factAnnotations = b.factAnnotations()
	o.Types = sortFacts(b.types, o.Individuals.Len())
	o.Links = sortFacts(b.links, o.Individuals.Len())
	o.Values = sortFacts(b.values, o.Individuals.Len())
	o.Axioms = sortStatements(b.axioms)
	for subject, notes := range o.notes {
		if len(notes) > 1 {
			o.notes[subject] = sortNotes(notes)
		}
	}
	*b = Builder{}
	return o
}

// markGuessedTypes reads the mark that a ROBOT template leaves. ROBOT cannot annotate a class assertion,
// so the individual has the mark, with the class as its value.
func (b *Builder) markGuessedTypes() {
	if !b.annotationProperties.has(UnreviewedGuess) {
		return
	}
	mark := Annotation{Property: UnreviewedGuess, Value: AnnotationValue{Literal: Literal{Text: "true", Datatype: XSDBoolean}}}
	for row, f := range b.types {
		for _, n := range b.notes[IRI(b.individuals.keys[f.Individual])] {
			if n.Property == UnreviewedGuess && n.Value.IRI == IRI(b.classes.keys[f.Class]) && n.Origin.Document == f.Origin.Document {
				b.annotate(ClassKind, row, append(slices.Clip(n.Annotations), mark))
			}
		}
	}
}

// renumber replaces provisional ids by those of o's indexes, which it makes.
func (b *Builder) renumber(o *Ontology) {
	var (
		class      []ClassID
		link       []ObjectPropertyID
		data       []DataPropertyID
		individual []IndividualID
		literal    []LiteralID
	)
	sorted := make(chan struct{})
	go func() {
		o.Literals, literal = sortLiterals(&b.literals)
		close(sorted)
	}()
	o.Classes, class = newIndex(&b.classes)
	o.Datatypes, _ = newIndex(&b.datatypes)
	o.ObjectProperties, link = newIndex(&b.objectProperties)
	o.DataProperties, data = newIndex(&b.dataProperties)
	o.AnnotationProperties, _ = newIndex(&b.annotationProperties)
	o.Individuals, individual = newIndex(&b.individuals)
	<-sorted
	for i, f := range b.types {
		b.types[i] = TypeFact{individual[f.Individual], class[f.Class], f.Origin}
	}
	for i, f := range b.links {
		b.links[i] = LinkFact{individual[f.Subject], link[f.Property], individual[f.Object], f.Origin}
	}
	for i, f := range b.values {
		b.values[i] = ValueFact{individual[f.Subject], data[f.Property], literal[f.Value], f.Origin}
	}
}

func (b *Builder) factAnnotations() map[factKey][]Annotation {
	if len(b.annotated) == 0 {
		return nil
	}
	all, guesses := map[factKey][]Annotation{}, map[factKey]int{}
	for _, f := range b.annotated {
		var key factKey
		switch f.column {
		case ClassKind:
			key = b.types[f.row].key()
		case ObjectPropertyKind:
			key = b.links[f.row].key()
		default:
			key = b.values[f.row].key()
		}
		all[key] = sortAnnotations(slices.Concat(all[key], f.annotations))
		if f.column == ClassKind && slices.ContainsFunc(f.annotations, isGuessMark) {
			guesses[key]++
		}
	}
	// What is also stated without the mark is no guess.
	for _, f := range b.types {
		if n, ok := guesses[f.key()]; ok {
			if guesses[f.key()]--; n == 0 {
				all[f.key()] = slices.DeleteFunc(all[f.key()], isGuessMark)
			}
		}
	}
	return all
}

func (a Origin) compare(b Origin) int {
	return cmp.Or(cmp.Compare(a.Document, b.Document), cmp.Compare(a.Line, b.Line))
}
