package evaluate

import (
	"fmt"
	"testing"

	"github.com/ontokern/ontokern/internal/proposal"
)

func TestFiguresOfAWorkedExample(t *testing.T) {
	key := func(subject, object string) proposal.Key { return proposal.Key{Subject: subject, Object: object} }
	answers := []proposal.Key{key("a", "A"), key("a", "B"), key("b", "A"), key("c", "A")}
	rows := []Row{{key("a", "A"), 0.95, false}, {key("b", "X"), 0.9, false}, {key("a", "Y"), 0.7, true}, {key("a", "B"), 0.6, false}, {key("b", "A"), 0.2, false}}
	r := Count(answers, rows, 0.5)
	r.Rank(answers, rows, true)
	got := fmt.Sprintf("%d %d %.2f %.2f %.2f | %.3f %v | %d %.2f | %.2f", r.Suggested, r.Right, *r.Precision, *r.Recall, *r.F1,
		r.MRR, r.Hits, len(r.Bands), *r.Bands[0].Precision, *r.Firsts[0].Recall)
	if want := "4 3 0.75 0.50 0.60 | 0.625 [0.5 0.75 0.75] | 4 0.50 | 0.25"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	whole := Count(answers, nil, 0.5)
	if whole.Rank(answers, rows, false); whole.Precision != nil || *whole.F1 != 0 || whole.MRR != 0.5 || whole.Firsts[0].Right != 3 {
		t.Errorf("as one list: %+v", whole)
	}
}
