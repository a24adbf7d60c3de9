package ontokern

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/owl"
)

// An Overview tells what an ontology holds, and what is wrong with it. Each list has its first 200 rows.
type Overview struct {
	Documents []Document `json:"documents"`
	Counts    Counts     `json:"counts"`
	Profiles  []string   `json:"profiles"`
	// Undecided counts the answers that the reasoner left open.
	Undecided int         `json:"undecided"`
	Clashes   Part[Clash] `json:"clashes"`
	// Empty explains the empty classes that are not empty merely because another one is.
	Empty Part[EmptyClass] `json:"empty"`
	// Unused has the first statement for each cause.
	Unused []UnusedCount `json:"unused"`
}

// An UnusedCount counts the statements that take no part in reasoning for one cause.
type UnusedCount struct {
	Cause string `json:"cause"`
	Count int    `json:"count"`
	First Axiom  `json:"first"`
}

// Overview returns [ErrNotReady] until the reasoner is done.
func (r *Review) Overview() (*Overview, error) {
	p, err := r.proved.result()
	if err != nil {
		return nil, err
	}
	return &p.overview, nil
}

func (r *Review) survey(ctx context.Context, p *proved) (Overview, error) {
	report, err := check.Of(ctx, p.reasoner, check.Options{Blame: r.o.chancesWrong})
	if err != nil {
		return Overview{}, err
	}
	contents, clashes := report.Contents, report.Clashes
	return Overview{
		Documents: contents.Documents, Counts: contents.Counts, Profiles: contents.Profiles, Undecided: r.o.countUndecided(p.table...),
		Clashes: partOf(clashes, listedRows, itself), Empty: partOf(report.RootCauses, listedRows, itself),
		Unused: partOf(contents.Unused, listedRows, func(u Unused) UnusedCount { return UnusedCount{u.Cause, len(u.Places), u.Places[0]} }).Rows,
	}, err
}

const maxListed = 200

var listedRows = Range{Limit: maxListed}

func itself[T any](row T) T { return row }

func (r *Review) title() string {
	first := r.o.model.Documents[0]
	for _, a := range first.Annotations {
		if name := owl.IRI(a.Property).LocalName(); (name == "label" || name == "title") && a.Value.Literal.Text != "" {
			return a.Value.Literal.Text
		}
	}
	return cmp.Or(r.o.model.Label(first.IRI), filepath.Base(first.Path))
}

// Quality measures the proposals of a queue as [Ontology.Hide] does. The first call after the queues are
// filled starts that work.
func (r *Review) Quality(queue Queue) (*HideReport, error) {
	if r.quality[queue] == nil || r.queues[queue] == nil {
		return nil, fmt.Errorf("a measure of the queue %q is %w", queue, ErrNotFound)
	}
	if _, err := r.queues[ParentQueue].result(); err != nil {
		return nil, err
	}
	options := HideOptions{Fraction: 0.2, MinConfidence: r.options.MinConfidence, Parents: queue == ParentQueue, Suspects: queue == SuspectQueue}
	if options.Suspects {
		options.Fraction = 0.05
	}
	return r.quality[queue].demand(r, func(o *Ontology) (*HideReport, error) { return o.Hide(r.ctx, options) })
}

// A ClassNode is a class in the tree.
type ClassNode struct {
	Class      Entity `json:"class"`
	Subclasses int    `json:"subclasses"`
	Empty      bool   `json:"empty,omitempty"`
	// Proved counts its members. Suggested counts the further ones that open proposals would give it, and
	// SuggestedSubclasses the open proposals of it, or a class below it, as a parent.
	Proved              int `json:"proved"`
	Suggested           int `json:"suggested"`
	SuggestedSubclasses int `json:"suggestedSubclasses"`
}

// Subclasses lists by name the direct subclasses of the class with an IRI, or for "" the top classes.
func (r *Review) Subclasses(parent string, within Range) (Part[ClassNode], error) {
	p, err := r.proved.result()
	if err != nil {
		return Part[ClassNode]{}, err
	}
	id := noClass
	if parent != "" {
		if id, err = r.classID(parent); err != nil {
			return Part[ClassNode]{}, err
		}
	}
	members, subclasses := r.suggestedCounts(p)
	return partOf(r.sortedClasses(p.children[id]), within, func(class Entity) ClassNode {
		c, _ := r.classID(class.IRI)
		return ClassNode{class, len(p.children[c]), p.hierarchy.Empty(c), len(r.named(p.table[c].Yes)), members[c], subclasses[c]}
	}), nil
}

func (r *Review) suggestedCounts(p *proved) (members, subclasses map[owl.ClassID]int) {
	lineages := map[string][]owl.ClassID{}
	lineage := func(class Entity) []owl.ClassID {
		if c, err := r.classID(class.IRI); err == nil && lineages[class.IRI] == nil {
			lineages[class.IRI] = slices.Concat([]owl.ClassID{c}, p.hierarchy.Equivalents(c), p.hierarchy.Supers(c))
		}
		return lineages[class.IRI]
	}
	ruled, counted := r.ruling.Load(), map[owl.TypeFact]bool{}
	members, subclasses = map[owl.ClassID]int{}, map[owl.ClassID]int{}
	for _, row := range r.undecidedIn(TypeQueue, ruled) {
		f, _ := r.o.typeFact(row.Subject.IRI, row.Object.IRI)
		for _, f.Class = range lineage(row.Object) {
			if !counted[f] && !p.table[f.Class].Yes.Has(f.Individual) {
				counted[f] = true
				members[f.Class]++
			}
		}
	}
	for _, row := range r.undecidedIn(ParentQueue, ruled) {
		for _, c := range lineage(row.Object) {
			subclasses[c]++
		}
	}
	return members, subclasses
}

func (r *Review) classID(iri string) (owl.ClassID, error) {
	id, ok := r.o.model.Classes.ID(owl.Class(iri))
	if !ok {
		return 0, fmt.Errorf("the class %s is %w", iri, ErrNotFound)
	}
	return id, nil
}

func (r *Review) sortedClasses(ids []owl.ClassID) []Entity {
	classes := partOf(ids, Range{}, r.o.classEntity).Rows
	slices.SortFunc(classes, byName)
	return classes
}
