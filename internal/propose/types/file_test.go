package types

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/proposal"
)

// kennel has features of every kind, two untyped individuals and a wrong type.
func kennel() string {
	text := learntest.Kin(1, 60) + strings.Join(fleet(map[string]string{"x3": "Van", "x109": "Vehicle"}), "\n")
	return text + pets(40, voice, func(i int) string { return map[bool]string{true: kind(i)}[i > 1] })
}

func saved(t *testing.T, in *proposal.Input, p *proposal.Proposer) []byte {
	var file bytes.Buffer
	if err := in.SaveModel(t.Context(), p, &file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAStoredModelGivesTheSameRows(t *testing.T) {
	for _, p := range []*proposal.Proposer{&Proposer, &Suspects} {
		trained, opened := input(t, kennel()), input(t, kennel())
		if err := opened.OpenModel(t.Context(), p, bytes.NewReader(saved(t, trained, p))); err != nil {
			t.Fatal(err)
		}
		request := proposal.Request{MinConfidence: 0.02}
		if got, want := proposed(t, opened, p, request), proposed(t, trained, p, request); len(want) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", p.Kind, got, want)
		}
	}
}

// The files were saved from a small world of cats and dogs, and must open in every later release.
func TestModelsOfVersion1ScoreNewData(t *testing.T) {
	const text = `:Aardvark a owl:Class . :Cat a owl:Class . :tom :says "miaow" ; :age 3 . :rex :says "woof" . :felix a :Dog ; :says "miaow" .`
	for p, cells := range map[*proposal.Proposer][]string{&Proposer: {"rex Dog", "tom Cat"}, &Suspects: {"felix Dog"}} {
		in, path := input(t, text), filepath.Join("testdata", string(p.Kind)+"-1.model")
		if err := in.OpenModel(t.Context(), p, bytes.NewReader(learntest.Must(os.ReadFile(path))(t))); err != nil {
			t.Fatal(err)
		}
		if got := slices.Sorted(maps.Keys(proposed(t, in, p, proposal.Request{MinConfidence: 0.5}))); !slices.Equal(got, cells) {
			t.Errorf("%s: got %v, want %v", p.Kind, got, cells)
		}
	}
}

func TestBadModelsAreRefused(t *testing.T) {
	in := input(t, pets(40, voice, kind))
	file := saved(t, in, &Proposer)
	flipped := slices.Clone(file)
	flipped[len(file)/2] ^= 1
	for _, c := range []struct {
		file []byte
		in   *proposal.Input
		want string
	}{
		{nil, in, "not a saved model"}, {file[:len(file)-2], in, "damaged"}, {flipped, in, "damaged"},
		{bytes.Replace(file, []byte("version 1"), []byte("version 2"), 1), in, "newer ontokern"},
		{saved(t, in, &Suspects), in, "a model of suspects"}, {file, input(t, ":a a :B ."), "none of the classes"},
	} {
		if err := c.in.OpenModel(t.Context(), &Proposer, bytes.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
