package sssom

import (
	"io"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
)

const sample = `#curie_map:
#  a: http://a.example/
#license: https://example.org/licence
subject_id	predicate_id	predicate_modifier	object_id	confidence
a:1	skos:exactMatch	Not	a:2	0.5
a:3	skos:exactMatch		sssom:NoTermFound	
`

func TestParseTakesFilesAsTheyAreSaved(t *testing.T) {
	head, rows, _ := strings.Cut(sample, "subject_id")
	for name, c := range map[string][2]string{
		"clean":     {sample},
		"spaced":    {strings.ReplaceAll(sample, "#", "# ")},
		"windows":   {strings.ReplaceAll(sample, "\n", "\r\n")},
		"padded":    {strings.NewReplacer("#curie_map:", "\"#curie_map:\"\t\t", "licence", "licence\t\t").Replace(sample)},
		"semicolon": {strings.NewReplacer("\t", ";", "0.5", "0,5").Replace(sample)},
		"external":  {"subject_id" + rows, strings.ReplaceAll(head, "#", "")},
		"flow list": {"#creator_ids: [a,\n#  b]\n#sssom_version: 1.1\n#extension_definitions:\n#  - slot_name: x\n" + sample},
		"long head": {"#comment: x\n" + strings.Repeat("#  y\n", 500) + sample},
	} {
		set, err := Parse(c[0], name, c[1])
		got := set.Mappings
		if err != nil || len(got) != 2 || got[1].Object.ID != "" {
			t.Fatalf("%s: %v, %v", name, got, err)
		}
		want := Mapping{Subject: End{ID: "http://a.example/1"}, Object: End{ID: "http://a.example/2"}, Predicate: owl.SKOS + "exactMatch", Negated: true, Confidence: 0.5,
			Slots: Slots{"license": {"https://example.org/licence"}}, Line: got[0].Line}
		if !reflect.DeepEqual(got[0], want) {
			t.Errorf("%s: got %+v", name, got[0])
		}
	}
}

func TestFaultsHaveTheirLines(t *testing.T) {
	for _, c := range [][3]string{
		{"a:1", "b:1", `f:5: "b:1" is no CURIE`}, {"Not", "No", "f:5: predicate_modifier"}, {"0.5", "50", "f:5: confidence"},
		{"http://a.example/", "nothing", "f:2: the prefix"}, {"license: ", "license: a: ", "f:3: the metadata is not YAML"}, {"a:2", "", "f:5: no object_id"},
		{"a:2", "a:2, a:3", `f:5: "a:2, a:3" is more than one`}, {"a:1", "http://a/1|http://a/2", `f:5: "http://a/1|http://a/2" is more`},
	} {
		if _, err := Parse(strings.Replace(sample, c[0], c[1], 1), "f", ""); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
	for content, want := range map[string]string{
		"licence: x": "no slot", "license: CC0": "an IRI", "creator_id: [orcid:1]": "curie_map", "mapping_date: 1.2.2024": "a date",
		"curie_map: {skos: 'http://x/'}": "does not allow", "comment: [a]": "one plain value", "#license: http://x": "no metadata",
	} {
		if _, err := ParseMetadata(content, "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", content, err, want)
		}
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	metadata, err := ParseMetadata("curie_map: {orcid: 'https://orcid.org/', unused: 'http://u/'}\ncreator_id: orcid:1\nmapping_set_title: \"a: b\\n#c\"\n"+
		"sssom_version: 1.1\nfunder: x\nextension_definitions: [{slot_name: funder, type_hint: 'xsd:string'}]", "f")
	if err != nil {
		t.Fatal(err)
	}
	mappings := []Mapping{
		{Subject: End{ID: owl.OBO + "GO_1", Label: "a \"b\"\tc\nd"}, Object: End{ID: "http://x.org/v#1"}, Confidence: 0.25},
		{Subject: End{ID: "urn:x:y"}, Object: End{ID: "http://y.org/v/2/"}, Negated: true, Confidence: 1},
	}
	for i := range mappings {
		mappings[i].Predicate, mappings[i].Justification = owl.SKOS+"closeMatch", ManualCuration
		mappings[i].Slots = Slots{"creator_id": {"https://orcid.org/1"}, "license": {namespace + "license/unspecified"}, "author_id": {"https://orcid.org/2", "https://orcid.org/3"}}
	}
	var out strings.Builder
	if err := Write(&out, mappings, metadata, nil); err != nil {
		t.Fatal(err)
	}
	set, err := Parse(out.String(), "f", "")
	got := set.Mappings
	for i := range got {
		got[i].Line = 0
	}
	if err != nil || !reflect.DeepEqual(got, mappings) {
		t.Errorf("got %+v, %v from\n%s", got, err, &out)
	}
	for part, want := range map[string]bool{"\nGO:1\t": true, "#creator_id:\n#  - orcid:1\n": true, "#  orcid: ": true, "unused": false,
		"#funder: x\n#extension_definitions:\n#  - slot_name: funder\n#    type_hint: xsd:string\n": true, "\torcid:2|orcid:3\t": true} {
		if strings.Contains(out.String(), part) != want {
			t.Errorf("want %q to be %v in\n%s", part, want, &out)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, content string) {
		set, _ := Parse(content, "f", "")
		for _, m := range set.Mappings {
			if !math.IsNaN(m.Confidence) && (m.Confidence < 0 || m.Confidence > 1) {
				t.Errorf("accepted %+v", m)
			}
		}
		if err := Write(io.Discard, set.Mappings, Metadata{}, nil); err != nil {
			t.Error(err)
		}
	})
}

// Any metadata that is accepted gives a head that reads back with the same values.
func FuzzMetadata(f *testing.F) {
	f.Add("curie_map:\n  o: http://o/\ncreator_id: [o:1]\ncomment: 'yes: no'\nmapping_date: 2024-01-02\nmapping_set_confidence: 0.5")
	f.Add("extension_definitions: [{slot_name: x, property: 'owl:x'}]\nx: 1")
	f.Fuzz(func(t *testing.T, content string) {
		metadata, err := ParseMetadata(content, "f")
		if err != nil {
			return
		}
		var out strings.Builder
		if err := Write(&out, nil, metadata, nil); err != nil {
			t.Fatal(err)
		}
		head, _, _ := splitBlocks(out.String())
		again, err := ParseMetadata(head, "f")
		for slot, values := range metadata.values {
			if err != nil || !reflect.DeepEqual(again.values[slot], values) {
				t.Errorf("%s: %q became %q, %v", slot, values, again.values[slot], err)
			}
		}
	})
}
