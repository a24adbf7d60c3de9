// Package learntest makes the knowledge that tests of learning need.
package learntest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

const prefixes = `@prefix : <http://x/> . @prefix owl: <` + owl.OWL + `> . @prefix rdfs: <` + owl.RDFS + `> .
@prefix xsd: <` + owl.XSD + `> . @prefix ontokern: <` + owl.Ontokern + "> .\n"

// Must ends the test on an error: Must(f())(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

// A World is knowledge whose entities can be looked up by name.
type World struct {
	*learn.Knowledge
	tb testing.TB
}

// Know reasons on Turtle, which may use the usual prefixes and the empty one.
func Know(tb testing.TB, turtle string) World {
	tb.Helper()
	o := Must(load.Reader(tb.Context(), "test.ttl", strings.NewReader(prefixes+turtle), load.Options{}))(tb)
	r := Must(reason.New(tb.Context(), o, reason.Options{}))(tb)
	k := Must(learn.Know(tb.Context(), r))(tb)
	return World{Must(k, k.Tabulate(tb.Context()))(tb), tb}
}

// Individual returns the id of a local name.
func (w World) Individual(name string) owl.IndividualID {
	id, ok := w.Ontology.Individuals.ID(owl.Individual("http://x/" + name))
	if !ok {
		w.tb.Fatalf("no individual %s", name)
	}
	return id
}

// Class returns the id of a local name.
func (w World) Class(name string) owl.ClassID {
	id, ok := w.Ontology.Classes.ID(owl.Class("http://x/" + name))
	if !ok {
		w.tb.Fatalf("no class %s", name)
	}
	return id
}

// Parse reads the Manchester syntax.
func (w World) Parse(expression string) owl.ClassExpression {
	return Must(manchester.ParseClass(expression, w.Ontology))(w.tb)
}

// Kin returns a random family of people p0, p1, …, who are Male or Female, and a Parent if they have a child.
// They have parents, siblings, a spouse, an age and a motto.
func Kin(seed uint64, people int) string {
	r := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	text.WriteString(":hasChild owl:inverseOf :hasParent . :married a owl:SymmetricProperty . :hasSibling a owl:SymmetricProperty .\n")
	count := 0
	person := func(male bool) int {
		sex, mottos := map[bool]string{true: "Male", false: "Female"}[male], []string{"festina lente", "carpe diem", "carpe noctem"}
		fmt.Fprintf(&text, ":p%d a :%s ; :age %d ; :motto %q .\n", count, sex, r.IntN(90), mottos[r.IntN(3)])
		count++
		return count - 1
	}
	var single []int
	males := map[int]bool{}
	for count < people {
		if len(single) == 0 {
			single = append(single, person(false))
		}
		one := single[0]
		if single = single[1:]; r.IntN(4) == 0 {
			continue
		}
		spouse := person(!males[one])
		fmt.Fprintf(&text, ":p%d :married :p%d .\n", one, spouse)
		for first, children := count, r.IntN(4); count < first+children; {
			male := r.IntN(2) == 0
			child := person(male)
			males[child], single = male, append(single, child)
			fmt.Fprintf(&text, ":p%d a :Parent ; :hasChild :p%d . :p%d a :Parent ; :hasChild :p%d .\n", one, child, spouse, child)
			for sibling := first; sibling < child; sibling++ {
				fmt.Fprintf(&text, ":p%d :hasSibling :p%d .\n", sibling, child)
			}
		}
	}
	return text.String()
}
