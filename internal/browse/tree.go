package browse

import (
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/review"
	"github.com/ontokern/ontokern/internal/slice"
)

// A ClassNode is a class in the tree.
type ClassNode struct {
	Class      display.Entity `json:"class"`
	Subclasses int            `json:"subclasses"`
	Empty      bool           `json:"empty,omitempty"`
	// Proved counts its members. Suggested counts the further ones that open proposals would give it, and
	// SuggestedSubclasses the open proposals of it, or a class below it, as a parent.
	Proved              int `json:"proved"`
	Suggested           int `json:"suggested"`
	SuggestedSubclasses int `json:"suggestedSubclasses"`
}

// Subclasses lists by name the direct subclasses of the class with an IRI, or for "" the top classes.
func (b *Browser) Subclasses(parent string, within display.Range) (part display.Part[ClassNode], err error) {
	p, err := b.proved()
	if err != nil {
		return part, err
	}
	id := noClass
	if parent != "" {
		if id, err = b.classID(parent); err != nil {
			return part, err
		}
	}
	counts := b.countSuggested(p)
	return display.PartOf(b.sortedClasses(p.children[id]), within, func(class display.Entity) ClassNode {
		c, _ := b.classID(class.IRI)
		return ClassNode{class, len(p.children[c]), p.hierarchy.Empty(c), len(p.members[c]), counts.members[c], counts.subclasses[c]}
	}), nil
}

// suggestedCounts holds for one version of the review.
type suggestedCounts struct {
	version             int64
	members, subclasses []int
}

func (b *Browser) countSuggested(p *proved) *suggestedCounts {
	n, version := b.o.Classes.Len(), b.review.Status().Version
	if last := b.suggests.Load(); last != nil && last.version == version {
		return last
	}
	counts, lineages := &suggestedCounts{version, make([]int, n), make([]int, n)}, make([][]owl.ClassID, n)
	lineage := func(c owl.ClassID) []owl.ClassID {
		if lineages[c] == nil {
			lineages[c] = slices.Concat([]owl.ClassID{c}, p.hierarchy.Equivalents(c), p.hierarchy.Supers(c))
		}
		return lineages[c]
	}
	types := make([][]owl.ClassID, b.o.Individuals.Len())
	b.review.Open(func(row *proposal.Proposal) {
		if b.isSecond || len(row.Change.Remove) > 0 {
			return
		} else if f, ok := b.o.TypeFact(row.Change.Axiom()); ok {
			for _, c := range lineage(f.Class) {
				if !p.types.Has(f.Individual, c) && !slices.Contains(types[f.Individual], c) {
					types[f.Individual] = append(types[f.Individual], c)
					counts.members[c]++
				}
			}
		} else if _, parent, ok := b.o.Inclusion(row.Change.Axiom()); ok {
			for _, c := range lineage(parent) {
				counts.subclasses[c]++
			}
		}
	})
	b.suggests.Store(counts)
	return counts
}

func (b *Browser) sortedClasses(ids []owl.ClassID) []display.Entity {
	classes := slice.Map(ids, func(c owl.ClassID) display.Entity { return display.Class(b.o, c) })
	slices.SortFunc(classes, display.ByName)
	return classes
}

// Members lists the proved members of the class with an IRI, in the order of their IRIs.
func (b *Browser) Members(class string, within display.Range) (part display.Part[display.Entity], err error) {
	p, err := b.proved()
	if err != nil {
		return part, err
	}
	c, err := b.classID(class)
	if err != nil {
		return part, err
	}
	return display.PartOf(p.members[c], within, func(u owl.IndividualID) display.Entity { return display.Individual(b.o, u) }), nil
}

// Unmatched lists by name the live terms that have neither an accepted match nor an open one.
func (b *Browser) Unmatched(within display.Range) (part display.Part[Hit], err error) {
	at := slices.IndexFunc(propose.Kinds, func(p *proposal.Proposer) bool { return p.Mapping != nil })
	if b.review.Given.Other == nil {
		return part, fmt.Errorf("a second ontology is %w", review.ErrNotFound)
	}
	matched := map[string]bool{}
	for _, verdict := range []review.List{decision.Open, decision.Accepted} {
		page, err := b.review.Proposals(propose.Kinds[at].Kind, review.Filter{Verdict: verdict})
		if err != nil {
			return part, err
		}
		for _, row := range page.Rows {
			matched[row.Subject.IRI], matched[row.Object.IRI] = true, true
		}
	}
	var hits []Hit
	for _, kind := range owl.TermKinds {
		for iri := range b.o.Entities(kind) {
			if !matched[string(iri)] && !b.o.Obsolete(iri) {
				hits = append(hits, Hit{Entity: b.entity(iri), Kind: display.KindOf(kind)})
			}
		}
	}
	slices.SortStableFunc(hits, func(x, y Hit) int { return display.ByName(x.Entity, y.Entity) })
	return display.PartOf(hits, within, itself), nil
}
