package linkage

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
)

// A person has values by the place of their property.
type person [5]string

func word(random *rand.Rand, kinds int) string {
	letters := rand.New(rand.NewPCG(random.Uint64N(uint64(kinds)), uint64(kinds)))
	text := make([]byte, 5+letters.IntN(4))
	for i := range text {
		text[i] = 'a' + byte(letters.IntN(26))
	}
	return string(text)
}

// people come in families of up to three, who share a surname, a street and a phone.
func people(random *rand.Rand, n int) (all []person) {
	for len(all) < n {
		surname, street, phone := word(random, 1+n/3), word(random, n)+" road", fmt.Sprint(1e8+random.IntN(9e8))
		for range 1 + random.IntN(3) {
			born := fmt.Sprintf("%d-%02d-%02d", 1930+random.IntN(90), 1+random.IntN(12), 1+random.IntN(28))
			all = append(all, person{word(random, 2000), surname, street, phone, born})
		}
	}
	return all[:n]
}

// reentered loses one value of a person, and misspells another.
func reentered(random *rand.Rand, p person) person {
	if at := random.IntN(len(p)); at < 3 {
		p[at] = p[at][:2] + p[at][3:]
	}
	p[random.IntN(len(p))] = ""
	return p
}

func individual(space string, n int) owl.Individual {
	return owl.Individual(fmt.Sprintf("urn:%s/%07d", space, n))
}

func graphOf(space string, all []person, links [][3]int) Graph {
	var b owl.Builder
	for n, p := range all {
		subject := b.Individual(individual(space, n))
		for i, text := range p {
			if text != "" {
				b.AddValue(owl.ValueFact{Subject: subject, Property: b.DataProperty(owl.DataProperty(fmt.Sprintf("urn:%s/%[1]s%d", space, i))), Value: b.Literal(owl.String(text))})
			}
		}
	}
	for _, l := range links {
		property := b.ObjectProperty(owl.ObjectProperty(fmt.Sprintf("urn:%s/link%[1]s%d", space, l[1])))
		b.AddLink(owl.LinkFact{Subject: b.Individual(individual(space, l[0])), Property: property, Object: b.Individual(individual(space, l[2]))})
	}
	return Graph{b.Build(), func(owl.IndividualID) bool { return true }}
}

// count returns the probable pairs, those of them that are right, and their mean confidence.
func count(tb testing.TB, r *Result, err error, right func(Pair) bool) (found, hits int, confidence float64) {
	if err != nil {
		tb.Fatal(err)
	}
	for _, m := range r.Matches {
		if m.LogOdds > 0 {
			if found, confidence = found+1, confidence+fit.Expit(m.LogOdds); right(m.Pair) {
				hits++
			}
		}
	}
	return found, hits, confidence / float64(max(1, found))
}

func TestDuplicatesAreFoundAndFamiliesAreNot(t *testing.T) {
	const n = 3000
	for _, c := range []struct{ twice, thrice int }{{0, 0}, {30, 0}, {600, 100}} {
		random := rand.New(rand.NewPCG(1, 1))
		all, original := people(random, n), map[owl.IndividualID]int{}
		for i := range c.twice + c.thrice {
			original[owl.IndividualID(len(all))], all = i%c.twice*4, append(all, reentered(random, all[i%c.twice*4]))
		}
		r, err := Duplicates(t.Context(), graphOf("a", all, nil), nil, 0)
		found, hits, confidence := count(t, r, err, func(p Pair) bool {
			return p.B >= n && (int(p.A) == original[p.B] || p.A >= n && original[p.A] == original[p.B])
		})
		t.Logf("%+v: %d found, %d right, confidence %.2f", c, found, hits, confidence)
		if want := c.twice + 2*c.thrice; hits < want*2/3 || found-hits > 3+found/20 {
			t.Errorf("%+v: %d found, %d right, want %d", c, found, hits, want)
		}
	}
}

// twoGraphs overlap in some people, who have the same numbers in both. Each has most of the links of one random graph.
func twoGraphs(n, shared, described int) (a, b Graph) {
	random := rand.New(rand.NewPCG(2, 2))
	first, second := people(random, n), people(random, n)
	var links [2][][3]int
	for i := range n {
		if i < shared {
			second[i] = reentered(random, first[i])
		}
		if i >= described {
			first[i], second[i] = person{}, person{}
		}
		for range 3 {
			l := [3]int{i, random.IntN(6), random.IntN(n)}
			for side := range links {
				if max(l[0], l[2]) >= shared {
					l[2] = random.IntN(n)
				}
				if random.IntN(5) > 0 {
					links[side] = append(links[side], l)
				}
			}
		}
	}
	return graphOf("a", first, links[0]), graphOf("b", second, links[1])
}

func TestTwoGraphsAreMatchedByValuesAndThenByLinks(t *testing.T) {
	const n = 2000
	for _, c := range []struct{ shared, described, least int }{{0, n, 0}, {300, n, 270}, {n, 400, 1500}} {
		a, b := twoGraphs(n, c.shared, c.described)
		r, err := Align(t.Context(), a, b, nil, 0, true)
		found, hits, confidence := count(t, r, err, func(p Pair) bool { return p.A == p.B && int(p.A) < c.shared })
		t.Logf("%+v: %d found, %d right, confidence %.2f", c, found, hits, confidence)
		if hits < c.least || found-hits > 3+found/20 {
			t.Errorf("%+v: %d found, %d right", c, found, hits)
		}
		for _, m := range r.Terms {
			if m.A.IRI[len(m.A.IRI)-1] != m.B.IRI[len(m.B.IRI)-1] {
				t.Errorf("%+v: %s is matched with %s", c, m.A.IRI, m.B.IRI)
			}
		}
		if c.shared == n && len(r.Terms) != 11 {
			t.Errorf("%d of 11 properties are matched", len(r.Terms))
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	a, b := twoGraphs(600, 600, 200)
	want, _ := Align(t.Context(), a, b, nil, 0, true)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if got, _ := Align(t.Context(), a, b, nil, 0, true); len(want.Matches) == 0 || !slices.Equal(got.Matches, want.Matches) {
		t.Error("the matches differ")
	}
}

func TestLevels(t *testing.T) {
	for texts, want := range map[[2]string]level{
		{"Connor", "conner"}: near, {"3.141", "3.14"}: near, {"3.1", "4.1"}: different, {"oak", "elm"}: different,
		{"A history of bees, part 1", "A history of bees, part II"}: numbered, {"Ann Lee, Robert Marsh-Hall", "Robert Marsh Hall and Ann Lee"}: near,
	} {
		if got := levelOf(wordsOf(owl.String(texts[0])), wordsOf(owl.String(texts[1]))); got != want {
			t.Errorf("%q: level %d, want %d", texts, got, want)
		}
	}
}

func TestWhenTheTimeIsUpValuesStillGivePairs(t *testing.T) {
	const shared = 400
	a, b := twoGraphs(500, shared, 500)
	ctx, cancel := deadline.After(t.Context(), time.Hour)
	defer cancel()
	r, err := Align(deadline.Share(ctx, 0), a, b, nil, 0, true)
	found, hits, _ := count(t, r, err, func(p Pair) bool { return p.A == p.B })
	if hits < shared*9/10 || found-hits > shared/20 || !deadline.Cut(ctx) {
		t.Errorf("%d found, %d right, want %d; cut: %v", found, hits, shared, deadline.Cut(ctx))
	}
}
