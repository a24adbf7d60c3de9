package evaluate

import (
	"math"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
)

func TestPairs(t *testing.T) {
	reference := [][2]owl.IRI{{"a", "x"}, {"a", "y"}, {"b", "z"}, {"b", "z"}}
	s := Pairs([][2]owl.IRI{{"x", "a"}, {"b", "w"}}, [][2]owl.IRI{{"a", "x"}, {"a", "w"}, {"a", "v"}, {"a", "y"}, {"b", "w"}, {"b", "z"}}, reference)
	if want := (PairScore{2, 3, 1, 0.5, 1.0 / 3, 0.4, [3]float64{0.5, 0.75, 1}}); s != want {
		t.Errorf("got %+v, want %+v", s, want)
	}
	if s := Pairs(nil, nil, reference); !math.IsNaN(s.Precision) || s.F1 != 0 {
		t.Errorf("with nothing found: %+v", s)
	}
}
