package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// A List names one of the lists of a queue.
type List = decision.Verdict

// The lists. See [Counts].
const (
	OpenRows     = decision.Open
	AcceptedRows = decision.Accepted
	RejectedRows = decision.Rejected
	StaleRows    = List("stale")
	LeftRows     = List("left")
)

// An Order sorts a list. By default open rows come most confident first, and decided ones latest first.
type Order string

// The other orders.
const (
	MostConfident  Order = "most"
	LeastConfident Order = "least"
	ByName         Order = "name"
)

// A Filter chooses proposals.
type Filter struct {
	// Verdict is OpenRows by default.
	Verdict List
	// Class is an IRI. It keeps the proposals whose class is this one or below it, or whose property is this one.
	Class string
	// Branch is the IRI of a class. It keeps the proposals with a term that is in it or below it.
	Branch string
	// Term is an IRI. It keeps the proposals that name it, besides those of Branch.
	Term          string
	MinConfidence float64
	// Each word of Text must occur in a name or id of the proposal's terms, in any letter case.
	Text  string
	Order Order
	// Round and Since keep to an earlier round, and to the lists as they were at an earlier [Status.Revision]. The
	// rows still show their verdicts of now.
	Round int
	Since *int
	// At asks for the place of a proposal.
	At *proposal.Key
	display.Range
}

// A Page is some rows of a queue.
type Page struct {
	display.Part[Row]
	// Round and Since keep a further call to the same list.
	Round int `json:"round"`
	Since int `json:"since"`
	// At is the place of [Filter.At] in the list or, if it is not there, of the row that would follow it.
	At int `json:"at"`
	// Counts are the lengths of the lists of now under this filter. Classes are those of this list for each class or
	// property in place of the filter's, the longest first.
	Counts  Counts       `json:"counts"`
	Classes []ClassCount `json:"classes"`
	// Notices tell what the round left out, and why.
	Notices []string `json:"notices"`
}

// A ClassCount is a class or property with a number.
type ClassCount struct {
	Class display.Entity `json:"class"`
	Count int            `json:"count"`
}

// Proposals lists a queue.
func (r *Review) Proposals(kind proposal.Kind, f Filter) (*Page, error) {
	q, err := r.ready(kind)
	if err != nil {
		return nil, err
	}
	lists, orders := []List{OpenRows, AcceptedRows, RejectedRows, StaleRows, LeftRows}, []Order{MostConfident, LeastConfident, ByName}
	if f.Verdict = cmp.Or(f.Verdict, OpenRows); !slices.Contains(lists, f.Verdict) {
		return nil, fmt.Errorf("the verdict %q is none of %s", f.Verdict, lists)
	} else if f.Order != "" && !slices.Contains(orders, f.Order) {
		return nil, fmt.Errorf("the order %q is none of %s", f.Order, orders)
	}
	last, previous := q.rounds()
	c, shown := r.checked.Load(), last
	page := &Page{Since: len(c.history), Notices: []string{}}
	if previous != nil && previous.number == f.Round {
		shown = previous
	}
	if f.Since != nil {
		page.Since = max(0, min(page.Since, *f.Since))
	}
	if shown != nil {
		page.Round = shown.number
	}
	if f.Verdict == OpenRows && shown == nil {
		return nil, ErrNotReady
	} else if f.Verdict == OpenRows {
		if page.Notices = shown.notices; shown.err != nil {
			return nil, shown.err
		}
	}
	t := r.newTest(f)
	page.Counts = r.snapshot(q, last, c, len(c.history)).counts(func(l *list, i int32) bool { return t.passes(l, i) && t.inClass(l)[l.entries[i].group] })
	var found []*entry
	counts := map[group]int{}
	for _, p := range r.snapshot(q, shown, c, page.Since).parts[f.Verdict] {
		inClass, byGroup := t.inClass(p.list), make([]int, len(p.groups))
		for _, i := range p.orders[f.Order]() {
			if e := &p.entries[i]; !p.hidden.Has(i) && t.passes(p.list, i) {
				if byGroup[e.group]++; inClass[e.group] {
					found = append(found, e)
				}
			}
		}
		for g, n := range byGroup {
			counts[p.groups[g]] += n
		}
	}
	if page.Classes = []ClassCount{}; q.Mapping == nil {
		page.Classes = t.withSubclasses(counts)
	}
	if f.At != nil {
		page.At = placeOf(found, *f.At, cmp.Or(previous.findListed(*f.At), last.find(*f.At)), f.Order)
	}
	page.Part = display.PartOf(found, f.Range, func(e *entry) Row {
		row, _ := r.row(q, c, e.Key())
		return row
	})
	return page, nil
}

func (d *round) findListed(key proposal.Key) *entry {
	if d == nil {
		return nil
	}
	return d.listed.find(key)
}

// placeOf finds a key, or else the first row that its former entry would come before.
func placeOf(rows []*entry, key proposal.Key, former *entry, order Order) int {
	at := slices.IndexFunc(rows, func(e *entry) bool { return e.Subject.IRI == key.Subject && e.Key() == key })
	if at >= 0 || former == nil {
		return max(at, 0)
	}
	at = slices.IndexFunc(rows, func(e *entry) bool {
		switch order {
		case ByName:
			return display.ByName(e.Subject, former.Subject) >= 0
		case LeastConfident:
			return e.Confidence >= former.Confidence
		}
		return e.rival != RunnerUp && (e.Confidence < former.Confidence || e.Confidence == former.Confidence && e.Subject.IRI >= key.Subject)
	})
	if at < 0 {
		return max(len(rows)-1, 0)
	}
	return at
}

// A test is a filter that is ready for many entries.
type test struct {
	Filter
	*Proofs
	o     *owl.Ontology
	words []string

	below   []bool // by class: it is at or below the branch
	classes map[*list][]bool
}

func (r *Review) newTest(f Filter) *test {
	t := &test{Filter: f, Proofs: r.proofs.Load(), o: r.Given.Ontology, words: strings.Fields(display.Fold(f.Text)), classes: map[*list][]bool{}}
	if iri := strings.Trim(f.Text, " <>"); strings.Contains(iri, "://") {
		t.words = strings.Fields(display.Fold(shortID(display.Entity{IRI: iri})))
	}
	if branch, ok := t.o.Classes.ID(owl.Class(f.Branch)); f.Branch != "" {
		t.below = make([]bool, t.o.Classes.Len())
		for c := range t.below {
			t.below[c] = ok && t.Hierarchy.Subsumes(branch, owl.ClassID(c))
		}
	}
	return t
}

func (t *test) passes(l *list, i int32) bool {
	e := &l.entries[i]
	if t.MinConfidence > 0 && e.Confidence < t.MinConfidence {
		return false
	}
	if t.below != nil || t.Term != "" {
		below := func(c owl.ClassID) bool { return c >= 0 && t.below != nil && t.below[c] }
		named := t.Term != "" && (e.Subject.IRI == t.Term || e.Object.IRI == t.Term)
		if !named && !below(e.subjectClass) && !below(e.objectClass) && (e.individual < 0 || !slices.ContainsFunc(t.Derived.Types(e.individual), below)) {
			return false
		}
	}
	for _, word := range t.words {
		if !strings.Contains(l.texts()[i], word) {
			return false
		}
	}
	return true
}

// inClass tells of each group of a list whether the filter's class keeps it.
func (t *test) inClass(l *list) []bool {
	if t.classes[l] == nil {
		class, ok := t.o.Classes.ID(owl.Class(t.Class))
		t.classes[l] = make([]bool, len(l.groups))
		for i, g := range l.groups {
			t.classes[l][i] = t.Class == "" || t.Class == g.IRI || ok && g.class >= 0 && t.Hierarchy.Subsumes(class, g.class)
		}
	}
	return t.classes[l]
}

// withSubclasses adds the rows of each class to those of the classes above it, as the filter does.
func (t *test) withSubclasses(counts map[group]int) []ClassCount {
	below := map[owl.ClassID]int{}
	for g, n := range counts {
		if g.class >= 0 {
			for _, c := range slices.Concat(t.Hierarchy.Supers(g.class), t.Hierarchy.Equivalents(g.class)) {
				below[c] += n
			}
		}
	}
	all := []ClassCount{}
	for g, n := range counts {
		if n > 0 || g.IRI == t.Class {
			all = append(all, ClassCount{g.Entity, n + below[g.class]})
		}
	}
	slices.SortFunc(all, func(a, b ClassCount) int { return cmp.Or(b.Count-a.Count, display.ByName(a.Class, b.Class)) })
	return all[:min(len(all), display.FirstRows.Limit)]
}

// Open visits the proposals that have no verdict, in all queues.
func (r *Review) Open(visit func(*proposal.Proposal)) {
	c := r.checked.Load()
	for _, q := range r.queues {
		last, _ := q.rounds()
		for _, p := range r.snapshot(q, last, c, len(c.history)).parts[OpenRows] {
			for i, e := range p.entries {
				if !p.hidden.Has(int32(i)) {
					visit(e.Proposal)
				}
			}
		}
	}
}

// Decided returns the valid decisions that the files have not taken in, in the order of their keys, so that an export
// reads well in a diff.
func (r *Review) Decided() (all []decision.Decision, err error) {
	if _, err := r.Proofs(); err != nil {
		return nil, err
	}
	c := r.checked.Load()
	for _, d := range c.valid() {
		if q, err := r.queue(d.Queue); err == nil && (!c.merged[d.Key()] || q.Mapping != nil) {
			d.Proposal = r.relabelled(d.Proposal)
			all = append(all, d)
		}
	}
	slices.SortFunc(all, func(a, b decision.Decision) int {
		return cmp.Or(cmp.Compare(a.Queue, b.Queue), cmp.Compare(a.Subject.IRI, b.Subject.IRI), cmp.Compare(a.Property.IRI, b.Property.IRI), cmp.Compare(a.Object.IRI, b.Object.IRI))
	})
	return all, nil
}
