package review

import (
	"cmp"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/sparse"
)

// An entry is a proposal with what filters ask of it, so that a million of them are filtered in milliseconds.
type entry struct {
	*proposal.Proposal
	// group is the place of its class or property in list.groups. The ids are −1 where a term is something else.
	group                     int32
	subjectClass, objectClass owl.ClassID
	individual                owl.IndividualID
	rival                     Rival
	left                      string
}

// A list holds entries in their usual order. It never changes.
type list struct {
	entries []entry
	groups  []group
	places  func() map[proposal.Key]int32
	// texts holds the names and ids of each entry's terms, folded.
	texts  func() []string
	orders map[Order]func() []int32
}

// A group is a class or property that some entries are about.
type group struct {
	display.Entity
	class owl.ClassID
}

func (r *Review) newList(p *proposal.Proposer, entries []entry) *list {
	o, l, groups := r.Given.Ontology, &list{entries: entries}, map[string]int32{}
	classID := func(e display.Entity) owl.ClassID {
		if c, ok := o.Classes.ID(owl.Class(e.IRI)); ok {
			return c
		}
		return -1
	}
	for i := range entries {
		e, about := &entries[i], entries[i].Object
		e.subjectClass, e.objectClass, e.individual = -1, -1, -1
		if u, ok := o.Individuals.ID(owl.Individual(e.Subject.IRI)); ok {
			e.individual = u
		} else {
			e.subjectClass = classID(e.Subject)
		}
		if e.Property.IRI != "" {
			about = e.Property
		} else if p.Mapping != nil || e.Axiom != "" {
			about = e.Subject
		}
		at, known := groups[about.IRI]
		if !known {
			at, groups[about.IRI] = int32(len(l.groups)), int32(len(l.groups))
			l.groups = append(l.groups, group{about, classID(about)})
		}
		if e.group = at; about.IRI == e.Object.IRI {
			e.objectClass = l.groups[at].class
		}
	}
	l.places = sync.OnceValue(func() map[proposal.Key]int32 {
		places := make(map[proposal.Key]int32, len(entries))
		for i, e := range entries {
			places[e.Key()] = int32(i)
		}
		return places
	})
	l.texts = sync.OnceValue(func() []string {
		texts := make([]string, len(entries))
		for i, e := range entries {
			texts[i] = display.Fold(e.Subject.String() + "\n" + e.Property.Label + " " + e.Object.String() + "\n" + e.Axiom + shortID(e.Subject) + " " + shortID(e.Property) + " " + shortID(e.Object))
		}
		return texts
	})
	sorted := func(compare func(a, b int32) int) func() []int32 {
		return sync.OnceValue(func() []int32 { return sparse.Order(len(entries), compare) })
	}
	l.orders = map[Order]func() []int32{
		"":             sorted(func(_, _ int32) int { return 0 }),
		MostConfident:  sorted(func(a, b int32) int { return cmp.Compare(entries[b].Confidence, entries[a].Confidence) }),
		LeastConfident: sorted(func(a, b int32) int { return cmp.Compare(entries[a].Confidence, entries[b].Confidence) }),
		ByName:         sorted(func(a, b int32) int { texts := l.texts(); return cmp.Compare(texts[a], texts[b]) }),
	}
	l.places()
	return l
}

// shortID returns the id of an OBO term, or the end of an IRI.
func shortID(e display.Entity) string {
	if id := e.ID(); id != e.IRI {
		return id
	}
	return owl.IRI(e.IRI).LocalName()
}

func (l *list) find(key proposal.Key) *entry {
	if at, ok := l.places()[key]; ok {
		return &l.entries[at]
	}
	return nil
}

// A snapshot tells which rows each list of a queue has, for one round and as of one revision of the decisions. While a
// client keeps to both, no row moves.
type snapshot struct {
	snapshotKey
	parts map[List][]part
}

type snapshotKey struct {
	round    *round
	checked  *Checked
	revision int
}

// A part is a list without some of its entries.
type part struct {
	*list
	hidden bitset.Set[int32]
}

func (r *Review) snapshot(q *queue, d *round, c *Checked, revision int) *snapshot {
	key := snapshotKey{d, c, revision}
	q.mutex.Lock()
	s := q.snapshot
	q.mutex.Unlock()
	if s != nil && s.snapshotKey == key {
		return s
	}
	s = &snapshot{key, map[List][]part{}}
	latest := c.latest
	if revision < len(c.history) {
		latest = decision.Latest(c.history[:revision])
	}
	hidden := map[*list]bitset.Set[int32]{}
	if d != nil {
		hidden[d.listed], hidden[d.left] = bitset.New[int32](len(d.listed.entries)), bitset.New[int32](len(d.left.entries))
	}
	lists := map[List][]entry{}
	for at, row := range slices.Backward(c.history[:revision]) {
		key, name := row.Key(), row.Verdict
		if row.Queue != q.Kind || latest[key] != at || c.apart[key] {
			continue
		}
		if name == OpenRows && d != nil && d.listed.find(key) != nil {
			continue
		} else if c.stale[key] != nil && c.latest[key] == at {
			name = StaleRows
		}
		for l, set := range hidden {
			if place, ok := l.places()[key]; ok {
				set.Add(place)
			}
		}
		lists[name] = append(lists[name], entry{Proposal: new(r.relabelled(row.Proposal))})
	}
	for name, entries := range lists { // rows that were opened again come before those of the round
		s.parts[name] = []part{{r.newList(q.Proposer, entries), bitset.New[int32](len(entries))}}
	}
	if d != nil {
		s.parts[OpenRows], s.parts[LeftRows] = append(s.parts[OpenRows], part{d.listed, hidden[d.listed]}), []part{{d.left, hidden[d.left]}}
	}
	q.mutex.Lock()
	q.snapshot = s
	q.mutex.Unlock()
	return s
}

// Counts are the lengths of a queue's lists. Stale rows are decided, but no longer fit the ontology. Left rows were
// open in an earlier round, and the last one did not propose them.
type Counts struct {
	Open     int `json:"open"`
	Accepted int `json:"accepted"`
	Rejected int `json:"rejected"`
	Stale    int `json:"stale"`
	Left     int `json:"left"`
}

func (s *snapshot) counts(keep func(*list, int32) bool) (c Counts) {
	for name, n := range map[List]*int{OpenRows: &c.Open, AcceptedRows: &c.Accepted, RejectedRows: &c.Rejected, StaleRows: &c.Stale, LeftRows: &c.Left} {
		for _, p := range s.parts[name] {
			for i := range int32(len(p.entries)) {
				if !p.hidden.Has(i) && keep(p.list, i) {
					*n++
				}
			}
		}
	}
	return c
}

// relabelled gives the terms of a decided proposal today's labels. One that is gone keeps its old label.
func (r *Review) relabelled(p proposal.Proposal) proposal.Proposal {
	q, _ := r.queue(p.Queue)
	now := r.writer.Proposal(q.Proposer, p.Change)
	now.Subject.Label, now.Object.Label = cmp.Or(now.Subject.Label, p.Subject.Label), cmp.Or(now.Object.Label, p.Object.Label)
	now.Confidence, now.Reason = p.Confidence, p.Reason
	return now
}
