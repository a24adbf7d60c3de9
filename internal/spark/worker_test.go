package spark

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/types"
	"github.com/ontokern/ontokern/internal/testenv"
)

func TestParseSpellsTermsInOneWay(t *testing.T) {
	in := "1\tx.nt\t<a:\\u0061>\t<a:p>  \"b\tc\"@EN . # note\n" +
		"1\tx.nt\t\n" +
		"1\tx.nt\t_:b <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <a:C> .\n" +
		"2\ty.nt\t<a:a> <a:p> oops .\n" +
		"2\ty.nt\t_:b <a:p> <a:a> <a:graph> .\n" +
		"2\ty.nt\t<a:C> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <a:D> .\n"
	want := "v\t<a:a>\t<a:p>\t\"b\\tc\"@en\n" +
		"t\t_:f1-b\t<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>\t<a:C>\n" +
		"!\ty.nt\t\"<a:a> <a:p> oops .\"\texpected an object, found \"oops .\"\n" +
		"l\t_:f2-b\t<a:p>\t<a:a>\n" +
		"s\t<a:C>\t<http://www.w3.org/2000/01/rdf-schema#subClassOf>\t<a:D>\n"
	var out strings.Builder
	if err := Parse(t.Context(), strings.NewReader(in), &out); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, &out, want)
	}
}

func TestBucketsShareOutTheProposals(t *testing.T) {
	zoo, err := os.ReadFile(filepath.Join(testenv.Root(t), "examples", "zoo.nt"))
	if err != nil {
		t.Fatal(err)
	}
	statements := strings.Split(strings.TrimSpace(string(zoo)), "\n")
	for _, p := range []*proposal.Proposer{&types.Proposer, &types.Suspects} {
		var model bytes.Buffer
		in, err := input(t.Context(), "", statements, proposal.Settings{})
		if err != nil || in.SaveModel(t.Context(), p, &model) != nil {
			t.Fatal("cannot train: ", err)
		}
		score := func(buckets int) []string {
			var rows, out strings.Builder
			for bucket, lines := range append([][]string{job{model: model.Bytes()}.lines()}, slices.Repeat([][]string{statements}, buckets)...) {
				for _, line := range lines {
					fmt.Fprintf(&rows, "%d\t%s\n", bucket-1, line)
				}
			}
			if err := Score(t.Context(), strings.NewReader(rows.String()), &out, Scoring{Proposer: p, Buckets: buckets}); err != nil {
				t.Fatal(err)
			}
			return slices.Sorted(strings.Lines(out.String()))
		}
		one, four := score(1), score(4)
		if len(one) == 0 || !slices.Equal(one, four) || strings.Count(one[0], "\t") != len(columns(p))-1 {
			t.Errorf("%s in one bucket:\n%s\nin four:\n%s", p.Kind, one, four)
		}
	}
}
