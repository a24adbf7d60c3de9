package text

import (
	"slices"
	"testing"
)

func TestSplitWords(t *testing.T) {
	got := slices.Collect(Letters("fullProfessor12b of-GÖTTINGEN’s école"))
	if want := []string{"full", "professor", "b", "of", "göttingen", "s", "école"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
