package label

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/table"
)

// Resolve returns the individual of each example.
func Resolve(o *owl.Ontology, examples []table.Labelled) ([]owl.IndividualID, error) {
	ids := make([]owl.IndividualID, len(examples))
	var faults learn.Faults
	for i, e := range examples {
		var err error
		if ids[i], err = learn.Individual(o, e.Name); faults.Add(err) {
			break
		}
	}
	return ids, faults.Err
}

// Distinct merges repeats, sorts the examples so that their order has no effect, and numbers the labels.
func Distinct(g *feature.Graph, examples []table.Labelled, ids []owl.IndividualID) (individuals []owl.IndividualID, labels []int, names []string, err error) {
	first, byLabel := map[owl.IndividualID]table.Labelled{}, map[string][]string{}
	var faults learn.Faults
	for i, e := range examples {
		other, seen := first[g.Node(ids[i])]
		if !seen {
			first[g.Node(ids[i])], byLabel[e.Label] = e, append(byLabel[e.Label], e.Name.Text)
		} else if other.Label != e.Label {
			conflict := fmt.Errorf("%s has the label %q, but the same individual has %q as %s on line %d", e.Name.Text, e.Label, other.Label, other.Name.Text, other.Name.Line)
			if faults.Add(e.Name.Locate(conflict)) {
				break
			}
		}
	}
	if faults.Err != nil {
		return nil, nil, nil, faults.Err
	}
	switch names = slices.Sorted(maps.Keys(byLabel)); len(names) {
	case 0:
		return nil, nil, nil, errors.New("there are no examples")
	case 1:
		return nil, nil, nil, fmt.Errorf("learning needs two labels or more, and every example has the label %q", names[0])
	}
	for i, name := range names {
		if at := slices.IndexFunc(names[:i], func(other string) bool { return strings.EqualFold(name, other) }); at >= 0 {
			err = fmt.Errorf("the labels %q and %q differ only in letter case; spell them alike, or further apart", names[at], name)
		} else if few := byLabel[name]; len(few) < MinExamples {
			err = fmt.Errorf("the label %q needs at least %d examples, and has only %s", name, MinExamples, strings.Join(few, " and "))
		} else {
			continue
		}
		if faults.Add(err) {
			break
		}
	}
	individuals = slices.Sorted(maps.Keys(first))
	for _, u := range individuals {
		at, _ := slices.BinarySearch(names, first[u].Label)
		labels = append(labels, at)
	}
	return individuals, labels, names, faults.Err
}
