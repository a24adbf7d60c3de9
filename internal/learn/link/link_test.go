package link

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

func linked(s, p, o string) owl.Axiom {
	return owl.ObjectPropertyAssertion{Subject: owl.Individual("a:" + s), Property: owl.ObjectProperty("a:" + p).Forward(), Object: owl.Individual("a:" + o)}
}

func reasonerOf(t *testing.T, axioms []owl.Axiom) *reason.Reasoner {
	var b owl.Builder
	for _, a := range axioms {
		b.Add(owl.Statement{Axiom: a})
	}
	return learntest.Must(reason.New(t.Context(), b.Build(), reason.Options{}))(t)
}

func noise(seed uint64, nodes, links int) (axioms []owl.Axiom) {
	random := rand.New(rand.NewPCG(seed, 1))
	for range links {
		axioms = append(axioms, linked(fmt.Sprint(random.IntN(nodes)), fmt.Sprint("p", random.IntN(3)), fmt.Sprint(random.IntN(nodes))))
	}
	return axioms
}

// ends is the plain reference for a walker.
func ends(d *Data, path []Node, roles []Role, found map[Node]bool) {
	if len(roles) == 0 {
		found[path[len(path)-1]] = true
		return
	}
	for _, stated := range d.Links {
	next:
		for _, l := range []Link{stated, stated.Reversed()} {
			if l.From != path[len(path)-1] || l.Role != roles[0] {
				continue
			}
			for _, n := range path {
				if n == l.To {
					continue next
				}
			}
			ends(d, append(path[:len(path):len(path)], l.To), roles[1:], found)
		}
	}
}

func TestTheCountsOfRulesAreThoseOfAPlainSearch(t *testing.T) {
	d := NewData(reasonerOf(t, noise(1, 25, 70)).Ontology())
	g, checked := newGraph(d, d.Links), 0
	rules := learntest.Must(countRules(t.Context(), g, learntest.Must(findBodies(t.Context(), g, 1))(t), 1))(t)
	for role, own := range rules {
		for _, rule := range own {
			var such, right int32
			for _, from := range g.sources.Row(role) {
				found := map[Node]bool{}
				ends(d, []Node{from}, rule.roles(), found)
				for to := range found {
					such, right = such+1, right+int32(count(g.Has(Link{from, Role(role), to})))
				}
			}
			if checked++; such != rule.such || right != rule.right {
				t.Fatalf("role %d by %v: %d of %d, and should be %d of %d", role, rule.roles(), rule.right, rule.such, right, such)
			}
		}
	}
	if checked < 50 {
		t.Errorf("only %d rules were found", checked)
	}
}

// town has persons who are citizens of the country of their birthplace. Every tenth lacks that link.
func town() (axioms []owl.Axiom, missing map[string]bool) {
	random, missing := rand.New(rand.NewPCG(2, 2)), map[string]bool{}
	for city := range 40 {
		axioms = append(axioms, linked(fmt.Sprint("city", city), "in", fmt.Sprint("country", city%8)))
	}
	for i := range 300 {
		person, city := fmt.Sprint("person", i), random.IntN(40)
		citizen := linked(person, "citizen", fmt.Sprint("country", city%8))
		if axioms = append(axioms, linked(person, "born", fmt.Sprint("city", city))); i%10 == 0 {
			missing[owl.Text(citizen)] = true
		} else {
			axioms = append(axioms, citizen)
		}
	}
	return axioms, missing
}

func suggested(t *testing.T, axioms []owl.Axiom) map[string]float64 {
	m, all := learntest.Must(Train(t.Context(), reasonerOf(t, axioms), Options{}))(t), map[string]float64{}
	filter := Filter{MinConfidence: 0.5, Allowed: func(Link) bool { return true }}
	for _, guesses := range learntest.Must(m.Answer(t.Context(), m.Questions(func(Role) bool { return true }), filter))(t) {
		for _, g := range guesses {
			all[owl.Text(m.Data().Axiom(g.Link))] = g.Confidence
		}
	}
	return all
}

func TestMissingLinksAreFoundAlikeOnAnyNumberOfThreads(t *testing.T) {
	axioms, missing := town()
	found, right := suggested(t, axioms), 0
	for text := range found {
		right += count(missing[text])
	}
	if right < 27 || len(found) > right+2 {
		t.Errorf("%d of %d suggestions are among the 30 missing links", right, len(found))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !maps.Equal(found, suggested(t, axioms)) {
		t.Error("one thread gives other suggestions")
	}
}

func TestRandomLinksGiveHardlyAGuess(t *testing.T) {
	for _, axioms := range [][]owl.Axiom{noise(3, 150, 500), noise(7, 150, 500)} { // in each, a hidden link scores best by chance
		if found := suggested(t, axioms); len(found) > 0 {
			t.Errorf("suggested: %v", found)
		}
	}
	suspected := 0
	for seed := range uint64(3) {
		for _, d := range learntest.Must(Suspect(t.Context(), reasonerOf(t, noise(3+seed, 150, 500)), Options{}))(t).All {
			suspected += count(d.Wrong >= 0.5)
		}
	}
	if suspected > 2 {
		t.Errorf("%d of 1500 links are suspected", suspected)
	}
}

func TestWrongLinksAreFoundWithTheirRightObjects(t *testing.T) {
	axioms, _ := town()
	want := map[string]string{}
	for i := range 5 {
		person, country := fmt.Sprint("stranger", i), fmt.Sprint("country", i)
		wrong := linked(person, "citizen", fmt.Sprint("country", i+1))
		axioms = append(axioms, wrong, linked(person, "born", fmt.Sprint("city", i)), linked(person, "lives", fmt.Sprint("city", i+8)))
		want[owl.Text(wrong)] = "a:" + country
	}
	doubts, got := learntest.Must(Suspect(t.Context(), reasonerOf(t, axioms), Options{}))(t), map[string]string{}
	citizen, _ := doubts.Role("a:citizen")
	for _, d := range doubts.All {
		if d.Wrong >= 0.3 && d.Role == citizen && d.InsteadChance >= 0.5 {
			got[owl.Text(doubts.Axiom(d.Link))] = string(doubts.Individual(d.Instead))
		}
	}
	if maps.DeleteFunc(want, func(text, _ string) bool { return got[text] == "" }); len(got) < 4 || !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// register has persons whose citizenship, language and employer mostly go with their birthplace. With surplus, an eighth
// of the persons have three more values of each. With inverse, these links lead to the persons.
func register(surplus, inverse bool) (axioms []owl.Axiom, wrong map[string]bool) {
	random, wrong := rand.New(rand.NewPCG(4, 4)), map[string]bool{}
	properties := []string{"citizen", "speaks", "worksAt"}
	for i := range 600 {
		person, city := fmt.Sprint("person", i), random.IntN(40)
		value := func(property string, n int) owl.Axiom {
			if inverse {
				return linked(fmt.Sprint(property, n%10), property, person)
			}
			return linked(person, property, fmt.Sprint(property, n%10))
		}
		axioms = append(axioms, linked(person, "born", fmt.Sprint("city", city)))
		for k, property := range properties {
			own := city
			if random.IntN(10) == 0 {
				own = random.IntN(10)
			}
			axioms = append(axioms, value(property, own))
			for n := range 3 * count(surplus && i%8 == k) {
				extra := value(property, own+1+3*n+random.IntN(3))
				axioms, wrong[owl.Text(extra)] = append(axioms, extra), true
			}
		}
	}
	return axioms, wrong
}

func TestSurplusValuesAreListedBesideTheBetterOne(t *testing.T) {
	for _, c := range []struct{ surplus, inverse bool }{{true, false}, {true, true}, {false, false}} {
		axioms, wrong := register(c.surplus, c.inverse)
		doubts := learntest.Must(Suspect(t.Context(), reasonerOf(t, axioms), Options{}))(t)
		listed, right := 0, 0
		for _, d := range doubts.All {
			if d.Wrong >= 0.5 && d.Beside != d.Link {
				listed, right = listed+1, right+count(wrong[owl.Text(doubts.Axiom(d.Link))] && !wrong[owl.Text(doubts.Axiom(d.Beside))])
			}
		}
		if 10*right < 7*len(wrong) || 10*right < 8*listed {
			t.Errorf("%+v: %d of %d rows are among the %d surplus values", c, right, listed, len(wrong))
		}
	}
}

func TestAWrongPropertyOrDirectionIsFoundWithTheRightOne(t *testing.T) {
	properties := []owl.ObjectProperty{"a:born", "a:citizen", "a:speaks", "a:worksAt"}
	for _, backward := range []bool{false, true} {
		axioms, _ := register(false, false)
		want := map[string]owl.Object{}
		for i := 0; i < len(axioms); i += 81 {
			a := axioms[i].(owl.ObjectPropertyAssertion)
			right := a.Property
			if right.Inverse = backward; backward {
				a.Subject, a.Object = a.Object, a.Subject
			} else {
				a.Property = properties[(i+1+i/81%3)%4].Forward()
			}
			axioms[i], want[owl.Text(a)] = a, right
		}
		doubts, listed, found, named := learntest.Must(Suspect(t.Context(), reasonerOf(t, axioms), Options{}))(t), 0, 0, 0
		for _, d := range doubts.All {
			if right := want[owl.Text(doubts.Axiom(d.Link))]; d.Wrong >= 0.5 {
				listed, found, named = listed+1, found+count(right != nil), named+count(doubts.Property(d.OtherRole) == right)
			}
		}
		if 3*named < len(want) || 4*found < 3*listed {
			t.Errorf("backward %v: %d of %d rows are among the %d wrong links, and %d name the right property", backward, found, listed, len(want), named)
		}
	}
}
