package linkage

import (
	"cmp"
	"context"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/text"
)

// A record is an individual of the first graph, or after those one of the second.
type record = int32

type columnKind uint8

const (
	valueColumn columnKind = iota
	nameColumn
	typeColumn
	linkColumn // its values are individuals that both ends of a pair can be linked with
)

// A column is a property of one graph, or the names or the types of its individuals.
type column struct {
	side     int
	kind     columnKind
	property owl.IRI
	inverse  bool
	// key says that the ontology declares the property a key.
	key bool
	// records counts those with a value, and repeats those whose value another record of the graph has too.
	records, repeats int32
	// field is the column with which it is compared, the first of the two. It is noField if there is none.
	field int32
}

const noField = -1

// A value is a text in a form that ignores case, accents and punctuation, or else a class or an individual.
type value struct {
	words string
	// measure marks a number with a fraction.
	measure bool
	// shown is how one record has it.
	shown   owl.Object
	holders [2]int32 // by side
}

type cell struct{ column, value int32 }

// A table holds what is said about each record, as cells that are sorted by column.
type table struct {
	graphs   []Graph
	first    []record // by side, and then the end
	pairable []bool
	columns  []column
	values   []value
	cells    sparse.Rows[cell]
	// shared holds the individuals that have one IRI in both graphs.
	shared [][2]record
}

func (t *table) len() int { return int(t.first[len(t.graphs)]) }

// offset returns the first record of the last graph.
func (t *table) offset() record { return t.first[len(t.graphs)-1] }

func (t *table) side(r record) int { return min(len(t.graphs)-1, int(min(1, r/max(1, t.first[1])))) }

func (t *table) individual(r record) owl.IndividualID {
	return owl.IndividualID(r - t.first[t.side(r)])
}

// wordsOf returns a literal in the form in which it is compared.
func wordsOf(l owl.Literal) string {
	written := strings.TrimSpace(l.Text)
	isText := l.Datatype == owl.XSDString || l.Language != ""
	if number, err := strconv.ParseFloat(written, 64); err == nil && (!isText || strings.ContainsAny(written, ".-")) {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	if day, time, isMoment := strings.Cut(written, "T"); isMoment && strings.HasPrefix(time, "00:00:00") {
		written = day
	}
	return strings.Join(text.Split(html.UnescapeString(written)), " ")
}

// maxCells bounds the values of one record in one column. More say little about who it is.
const maxCells = 16

func newTable(ctx context.Context, graphs []Graph) (*table, error) {
	t := &table{graphs: graphs, first: []record{0}}
	for _, g := range graphs {
		t.first = append(t.first, t.first[len(t.first)-1]+record(g.Ontology.Individuals.Len()))
		for i := range owl.IndividualID(g.Ontology.Individuals.Len()) {
			t.pairable = append(t.pairable, int(i) < g.Ontology.NamedIndividuals && g.Pairable(i))
		}
	}
	b := builder{table: t, ids: map[string]int32{}, asValue: make([]int32, t.len())}
	b.findShared()
	for side := range graphs {
		if b.read(side); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	all := sparse.Gather(t.len(), func(add func(record, cell)) {
		for i, r := range b.owners {
			add(r, b.cells[i])
		}
	})
	for r := range record(t.len()) {
		row := all.Row(int(r))
		slices.SortFunc(row, func(a, b cell) int { return cmp.Or(cmp.Compare(a.column, b.column), cmp.Compare(a.value, b.value)) })
		kept := row[:0]
		for _, c := range slices.Compact(row) {
			if n := len(kept); n < maxCells || kept[n-maxCells].column != c.column {
				if n == 0 || kept[n-1].column != c.column {
					t.columns[c.column].records++
				}
				kept = append(kept, c)
				t.values[c.value].holders[t.side(r)]++
			}
		}
		t.cells.Append(kept...)
	}
	for _, c := range t.cells.Items() {
		if own := &t.columns[c.column]; t.values[c.value].holders[own.side] > 1 {
			own.repeats++
		}
	}
	return t, nil
}

type builder struct {
	*table
	ids map[string]int32
	// asValue holds the value that stands for a record as the end of a link, plus one.
	asValue []int32
	owners  []record
	cells   []cell
}

func (b *builder) add(r record, column, value int32) {
	if value >= 0 {
		b.owners, b.cells = append(b.owners, r), append(b.cells, cell{column, value})
	}
}

func (b *builder) newValue(words string, shown owl.Object) int32 {
	b.values = append(b.values, value{words: words, measure: strings.Contains(words, "."), shown: shown})
	return int32(len(b.values) - 1)
}

// text returns the value of some words, or −1 for none. Where the spaces stand does not count, as in dates and phone numbers.
func (b *builder) text(words string, shown owl.Object) int32 {
	key := strings.ReplaceAll(words, " ", "")
	if _, known := b.ids[key]; !known && key != "" {
		b.ids[key] = b.newValue(words, shown)
	} else if !known {
		return -1
	}
	return b.ids[key]
}

func (b *builder) findShared() {
	first, last := b.graphs[0].Ontology, b.graphs[len(b.graphs)-1].Ontology
	for i, individual := range first.Individuals.All() {
		if j, both := last.Individuals.ID(individual); both && (len(b.graphs) == 1 || i < first.NamedIndividuals) {
			other := b.offset() + record(j)
			b.asValue[i] = b.newValue("", individual) + 1
			if b.asValue[other] = b.asValue[i]; len(b.graphs) > 1 {
				b.shared, b.pairable[i], b.pairable[other] = append(b.shared, [2]record{record(i), other}), false, false
			}
		}
	}
}

func (b *builder) read(side int) {
	o, first, keys := b.graphs[side].Ontology, b.first[side], keysOf(b.graphs[side].Ontology)
	newColumn := func(kind columnKind, property owl.IRI, inverse bool) int32 {
		b.columns = append(b.columns, column{side: side, kind: kind, property: property, inverse: inverse, key: keys[property] && !inverse})
		return int32(len(b.columns) - 1)
	}
	names, types, namer := newColumn(nameColumn, owl.IRI(owl.Label), false), newColumn(typeColumn, owl.RDF+"type", false), text.NewNamer(o)
	for i := range owl.IndividualID(o.NamedIndividuals) {
		for _, name := range namer.Names(owl.IRI(o.Individuals.At(i))) {
			if name.Scope == text.Label {
				b.add(first+record(i), names, b.text(wordsOf(owl.String(name.Text)), owl.String(name.Text)))
			}
		}
	}
	classes := make([]int32, o.Classes.Len())
	for c, class := range o.Classes.All() {
		classes[c] = b.text("class "+strings.Join(text.Split(o.Display(owl.IRI(class))), " "), class)
	}
	for _, f := range o.Types {
		b.add(first+record(f.Individual), types, classes[f.Class])
	}
	literals, values := make([]int32, len(o.Literals)), int32(len(b.columns))
	for i, l := range o.Literals {
		literals[i] = b.text(wordsOf(l), owl.String(l.Text))
	}
	for _, p := range o.DataProperties.All() {
		newColumn(valueColumn, owl.IRI(p), false)
	}
	for _, f := range o.Values {
		if !namer.GivesLabel(owl.IRI(o.DataProperties.At(f.Property))) { // it would count twice
			b.add(first+record(f.Subject), values+int32(f.Property), literals[f.Value])
		}
	}
	links := int32(len(b.columns))
	for _, p := range o.ObjectProperties.All() {
		newColumn(linkColumn, owl.IRI(p), false)
		newColumn(linkColumn, owl.IRI(p), true)
	}
	for _, f := range o.Links {
		subject, object := first+record(f.Subject), first+record(f.Object)
		b.add(subject, links+2*int32(f.Property), b.asValue[object]-1)
		b.add(object, links+2*int32(f.Property)+1, b.asValue[subject]-1)
	}
}

// keysOf returns the properties that identify an individual alone.
func keysOf(o *owl.Ontology) map[owl.IRI]bool {
	keys := map[owl.IRI]bool{}
	for _, s := range o.Axioms {
		switch a := s.Axiom.(type) {
		case owl.HasKey:
			if len(a.ObjectProperties) == 0 && len(a.DataProperties) == 1 {
				keys[owl.IRI(a.DataProperties[0])] = true
			}
		case owl.ObjectPropertyCharacteristic:
			if a.Characteristic == owl.InverseFunctional && !a.Property.Inverse {
				keys[owl.IRI(a.Property.Property)] = true
			}
		}
	}
	return keys
}

// eachColumn visits the runs of a record's cells that are of one column.
func (t *table) eachColumn(r record, visit func(run []cell)) {
	for row := t.cells.Row(int(r)); len(row) > 0; {
		n := 1
		for n < len(row) && row[n].column == row[0].column {
			n++
		}
		visit(row[:n])
		row = row[n:]
	}
}

func (t *table) holders(v int32) int32 { return t.values[v].holders[0] + t.values[v].holders[1] }
