package mapping

import (
	"errors"
	"io"
	"testing"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/sssom"
)

const (
	sssomStart = "#curie_map: {x: 'http://x/'}\nsubject_id\tpredicate_id\tobject_id"
	sssomRow   = "\nx:a\tskos:exactMatch\tx:b"
	cellStart  = `<Alignment><Cell><entity1 resource="http://x/a"/><entity2 resource="http://x/b"/>`
)

// standings holds files of one pair each.
var standings = map[string]Standing{
	"a\tb\nc\td":                                                                         "",
	"source,predicate,target\na,=,b":                                                     "",
	"source,target,ok?\na,b,no":                                                          Proposed,
	"source,target,comment\na,b,not the same":                                            Proposed,
	"source;target;score\na;b;1,0":                                                       Proposed,
	"source,target,Status\na,b,Rejected":                                                 Rejected,
	"source,target,decision\na,b,":                                                       open,
	"source,target,standing,verdict\na,b,dropped,yes":                                    Accepted,
	"source,target,standing,verdict\na,b,candidate,":                                     Candidate,
	"http://x/a|http://x/b":                                                              "",
	"http://x/a|http://x/b|=|1.0|CLS\r":                                                  Proposed,
	"http://x/a\thttp://x/b\t=\t0.7\tCLS":                                                Proposed,
	cellStart + "</Cell></Alignment>":                                                    "",
	cellStart + "<measure>1</measure></Cell></Alignment>":                                Proposed,
	sssomStart + sssomRow:                                                                "",
	sssomStart + "\tmapping_justification" + sssomRow + "\tsemapv:LexicalMatching":       Proposed,
	sssomStart + "\tmapping_justification" + sssomRow + "\tsemapv:UnspecifiedMatching":   Proposed,
	sssomStart + "\tmapping_justification" + sssomRow + "\tsemapv:ManualMappingCuration": Accepted,
	sssomStart + "\tmatch_type\tconfidence" + sssomRow + "\tHumanCurated\t0":             Proposed,
	sssomStart + "\tpredicate_modifier" + sssomRow + "\tNot":                             Rejected,
}

func TestOnlyAVerdictOrABareListConfirms(t *testing.T) {
	for content, want := range standings {
		if got, err := parse(t.Context(), content, "f", ""); err != nil || len(got) != 1 || got[0].Standing != want {
			t.Errorf("%q: got %+v, %v; want the standing %q", content, got, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for content := range standings {
		f.Add(content)
	}
	var first, second owl.Builder
	first.Class("http://x/a")
	second.Class("http://x/b")
	b := Between{[]*owl.Ontology{first.Build(), second.Build()}, func(string, ...any) {}}
	f.Fuzz(func(t *testing.T, content string) {
		mappings, err := parse(t.Context(), content, "f", "")
		var pairs []Pair
		if err == nil {
			pairs, err = b.Given(mappings)
		}
		if _, placed := errors.AsType[*source.Error](err); err != nil && !placed {
			t.Fatalf("a fault without its file: %v", err)
		}
		if err := errors.Join(b.WriteSSSOM(io.Discard, pairs, sssom.Metadata{}), b.WriteAlignment(io.Discard, pairs)); err != nil {
			t.Error(err)
		}
		_ = b.WriteAxioms(io.Discard, pairs, export.Turtle) // may refuse, but not panic
	})
}
