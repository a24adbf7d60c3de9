package lexical

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/text"
)

// lexiconOf takes each text as a term of one source, with "|" between its names.
func lexiconOf(tb testing.TB, terms ...string) *Lexicon {
	var entries []Entry
	groups := make([][]NameID, len(terms))
	for term, names := range terms {
		for text := range strings.SplitSeq(names, "|") {
			groups[term], entries = append(groups[term], NameID(len(entries))), append(entries, Entry{Text: text, Term: int32(term), Source: int32(min(term, 1))})
		}
	}
	l, err := New(tb.Context(), entries)
	if err == nil {
		err = l.Learn(tb.Context(), groups)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

func TestFirstTwoNamesAreAsAlikeAsTheOthersTeach(t *testing.T) {
	for _, c := range []struct {
		terms     []string
		low, high float64
	}{
		{[]string{"arteries of the forelimb", "fore limb artery"}, 1, 1},
		{[]string{"renal vein", "kidney vein"}, 0.3, 0.5},
		{[]string{"renal vein", "kidney vein", "renal pelvis|kidney pelvis", "renal cortex|kidney cortex", "renal duct|kidney duct"}, 0.85, 0.95},
		{[]string{"abductor", "adductor"}, 0.8, 0.9},
		{[]string{"abductor", "adductor", "long abductor", "long adductor", "short abductor", "short adductor"}, 0, 0.3},
		{[]string{"vomer", "vomer bone", "hyoid|hyoid bone", "ulna|ulna bone", "tibia|tibia bone"}, 0.9, 0.99},
		{[]string{"MRI scan", "magnetic resonance imaging scan"}, 0.9, 0.95},
	} {
		if got := lexiconOf(t, c.terms...).Compare(0, 1, nil, nil).Similarity; got < c.low || got > c.high {
			t.Errorf("%q: %.3f, want %v to %v", c.terms, got, c.low, c.high)
		}
	}
}

// The index finds the name that comparing with all of them finds.
func TestIndexAgreesWithAllPairs(t *testing.T) {
	random, terms := rand.New(rand.NewPCG(1, 1)), make([]string, 3000)
	zipf := rand.NewZipf(random, 1.2, 4, 2000)
	for i := range terms {
		for range 2 + random.IntN(4) {
			terms[i] += fmt.Sprint(100+zipf.Uint64(), " ")
		}
	}
	const queries = 200
	l := lexiconOf(t, terms...)
	var indexed []NameID
	for id := queries; id < len(terms); id++ {
		indexed = append(indexed, NameID(id))
	}
	searcher, agreed := l.Index(indexed).Searcher(), 0
	for query := range NameID(queries) {
		best, found := 0.0, 0.0
		for _, id := range indexed {
			best = max(best, l.Compare(query, id, nil, nil).Similarity)
		}
		for _, hit := range searcher.Nearest(query, 16) {
			found = max(found, l.Compare(query, hit.Item, nil, nil).Similarity)
		}
		if found == best {
			agreed++
		}
	}
	if agreed < queries*95/100 {
		t.Errorf("the best name was found for %d of %d", agreed, queries)
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("MRIScan 1st ", "magnetic resonance imaging 心脏-")
	f.Add("00th A", "\xff+ RNAs")
	f.Fuzz(func(t *testing.T, a, b string) {
		text.IsSerial(a)
		l := lexiconOf(t, a, b)
		if s := l.Compare(0, 1, nil, nil).Similarity; !(s >= 0 && s <= 1) {
			t.Errorf("similarity %v", s)
		}
		l.Index([]NameID{1}).Searcher().Nearest(0, 2)
	})
}
