package cluster

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
)

func TestFindsPlantedGroupsAndTheirNumber(t *testing.T) {
	for groups := 2; groups <= 5; groups++ {
		r := rand.New(rand.NewPCG(1, 1))
		var text strings.Builder
		for i := range 30 * groups {
			fmt.Fprintf(&text, ":i%d :noise %q .\n", i, fmt.Sprint(r.IntN(3)))
			for trait := range 6 {
				if r.IntN(8) > 0 {
					fmt.Fprintf(&text, ":i%d :trait%d_%d true .\n", i, i%groups, trait)
				}
			}
		}
		w := learntest.Know(t, text.String())
		var individuals []owl.IndividualID
		for i := range 30 * groups {
			individuals = append(individuals, w.Individual(fmt.Sprint("i", i)))
		}
		got := learntest.Must(Cluster(t.Context(), w.Graph, individuals, 0, 0, nil))(t)
		if len(got.Groups) != groups {
			t.Fatalf("%d groups, want %d", len(got.Groups), groups)
		}
		for i, group := range got.Of {
			trait := got.Groups[group].Traits[0]
			if text := trait.Feature.Text(owl.Text); group != got.Of[i%groups] || !strings.Contains(text, fmt.Sprint("trait", i%groups)) || trait.Outside > 0 {
				t.Fatalf("%d groups: i%d is in group %d, described by %s", groups, i, group, text)
			}
		}
	}
}

func TestIdenticalIndividualsMakeOneGroup(t *testing.T) {
	w := learntest.Know(t, ":1 a :A . :2 a :A . :3 a :A .")
	if got := learntest.Must(Cluster(t.Context(), w.Graph, []owl.IndividualID{0, 1, 2}, 3, 0, nil))(t); len(got.Groups) != 1 {
		t.Errorf("%d groups", len(got.Groups))
	}
}
