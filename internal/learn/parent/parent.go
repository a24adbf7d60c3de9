// Package parent finds the superclasses that classes probably lack.
package parent

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Link says that Class is below Parent.
type Link struct{ Class, Parent owl.ClassID }

// A Suggestion is a guessed link. Of Such links between names that differ in the same word, Hold are proved.
type Suggestion struct {
	Link
	Confidence float64
	Word       string
	Such, Hold int
}

// Suggest proposes the class whose name is one word shorter, as often as that holds for the word.
func Suggest(ctx context.Context, r *reason.Reasoner) ([]Suggestion, error) {
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	o, named := r.Ontology(), map[string]owl.ClassID{}
	name := func(c owl.Class) string { return strings.ToLower(o.Display(owl.IRI(c))) }
	for c, class := range o.Classes.All() {
		if !o.Obsolete(owl.IRI(class)) {
			named[name(class)] = owl.ClassID(c)
		}
	}
	var found []Suggestion
	such, hold := map[string]int{}, map[string]int{}
	for c, class := range o.Classes.All() {
		word, rest, _ := strings.Cut(name(class), " ")
		if p, ok := named[rest]; ok && !h.Subsumes(owl.ClassID(c), p) {
			if such[word]++; h.Subsumes(p, owl.ClassID(c)) {
				hold[word]++
			} else {
				found = append(found, Suggestion{Link: Link{owl.ClassID(c), p}, Word: word})
			}
		}
	}
	for i := range found {
		s := &found[i]
		s.Such, s.Hold = such[s.Word], hold[s.Word]
		s.Confidence = float64(s.Hold) / float64(s.Such+1)
	}
	slices.SortStableFunc(found, func(a, b Suggestion) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return found, nil
}
