package annotation

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/testenv"
)

func graph(tb testing.TB) *hierarchy.Graph {
	o, err := load.Files(tb.Context(), []string{testenv.Case(tb, "alt-id-obsolete/input.obo")}, load.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	g, err := hierarchy.New(tb.Context(), o, hierarchy.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// file writes content with a tab for each "¦".
func file(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, "¦", "\t")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func summary(t *testing.T, g *hierarchy.Graph, content string, filter Filter) string {
	c, err := Load(t.Context(), g, []string{file(t, content)}, filter)
	if err != nil {
		return err.Error()
	}
	var pairs []string
	for _, e := range c.Entities {
		for _, term := range e.Terms {
			pairs = append(pairs, e.ID+"="+g.ID(term))
		}
	}
	return strings.Join(pairs, " ")
}

var dialects = map[string]string{
	"GAF": `!gaf-version: 2.2
DB¦1¦A¦enables¦EX:30¦R:1¦IDA¦¦F¦5" name¦¦protein¦taxon:1¦20240101¦X¦¦
DB¦1¦A¦NOT|enables¦EX:4¦R:1¦IDA¦¦F¦¦¦protein¦taxon:1¦20240101¦X¦¦
DB¦DB:2¦B¦involved_in¦EX:5¦R:1¦IEA¦¦P¦¦¦protein¦taxon:1¦20240101¦X
`,
	"GPAD 1": `DB¦1¦enables¦EX:3¦R:1¦ECO:0000314¦¦¦20240101¦X¦¦
DB¦1¦NOT|enables¦EX:4¦R:1¦ECO:0000314¦¦¦20240101¦X¦¦
DB¦2¦involved_in¦EX:5¦R:1¦ECO:0000501¦¦¦20240101¦X¦¦
`,
	"GPAD 2": `!gpad-version: 2.0
DB:1¦¦RO:0002327¦EX:3¦R:1¦ECO:0000314¦¦¦2024-01-01¦X¦¦
DB:1¦NOT¦RO:0002327¦EX:4¦R:1¦ECO:0000314¦¦¦2024-01-01¦X¦¦
DB:2¦¦RO:0002331¦EX:5¦R:1¦ECO:0007669¦¦¦2024-01-01¦X¦¦
`,
	"HPOA": `#DatabaseID¦DiseaseName¦Qualifier¦HPO_ID¦Reference¦Evidence¦Onset¦Frequency¦Sex¦Modifier¦Aspect¦Biocuration
DB:1¦a¦¦EX:3¦R:1¦PCS¦¦0.5%¦¦¦P¦X
DB:1¦a¦¦EX:4¦R:1¦PCS¦¦0/12¦¦¦P¦X
DB:1¦a¦¦EX:2¦R:1¦PCS¦¦HP:0040285¦¦¦P¦X
DB:1¦a¦¦EX:1¦R:1¦PCS¦¦0%¦¦¦P¦X
DB:2¦b¦¦EX:5¦R:1¦IEA¦¦10/10¦¦¦P¦X
`,
	"table":   "hpo_id,frequency,Gene,evidence\nEX:3,,DB:1,\nEX:4,0/3,DB:1,\ngrowth,-,DB:2,IEA\n",
	"BioMart": "Gene stable ID,GO term accession,GO term name,GO term evidence code\nDB:1,EX:3,a,IDA\nDB:3,,,\nDB:2,EX:5,b,IEA\n",
	"org.db, by write.table": "\"ENTREZID\" \"GO\" \"EVIDENCE\" \"ONTOLOGY\"\n\"1\" \"DB:1\" \"EX:3\" \"IDA\" \"BP\"\n" +
		"\"2\" \"DB:3\" NA NA NA\n\"3\" \"DB:2\" \"EX:5\" \"IEA\" \"BP\"\n",
	"org.db, by write.csv": "\"\",\"SYMBOL\",\"GOALL\"\n\"1\",\"DB:1\",\"EX:3\"\n\"2\",\"DB:2\",\"EX:5\"\n",
	"QuickGO": "GENE PRODUCT DB¦GENE PRODUCT ID¦SYMBOL¦QUALIFIER¦GO TERM¦ECO ID¦GO EVIDENCE CODE¦REFERENCE¦WITH/FROM¦TAXON ID\n" +
		"DB¦DB:1¦A¦enables¦EX:3¦ECO:1¦IDA¦R:1¦¦1\nDB¦DB:1¦A¦NOT|enables¦EX:4¦ECO:1¦IDA¦R:1¦¦1\nDB¦DB:2¦A¦enables¦EX:5¦ECO:1¦IDA¦R:1¦¦1\n",
	"negations":          "gene;term;qualifier;negated\nDB:1;EX:3;;FALSE\nDB:1;EX:4;;TRUE\nDB:1;EX:2;not_involved_in;\nDB:1;EX:1;enables, NOT;\nDB:2;EX:5;notable;\n",
	"list after a space": "DB:1 EX:3;EX:30\nDB:2 EX:5\n",
	"list after a comma": "DB:1,EX:3;EX:30\nDB:2,EX:5;\n",
	"quoted list":        "DB:1,\"EX:3; EX:30\"\nDB:2,\"EX:5; growth\"\n",
	"no header":          "DB:1¦EX:3\nDB:2¦EX:5\n",
}

func TestEveryFormatGivesTheSame(t *testing.T) {
	g := graph(t)
	for name, content := range dialects {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			if got, want := summary(t, g, strings.ReplaceAll(content, "\n", end), Filter{}), "DB:1=EX:3 DB:2=EX:5"; got != want {
				t.Errorf("%s with %q: got %s, want %s", name, end, got, want)
			}
		}
	}
}

func TestGene2GOWithoutItsHeader(t *testing.T) {
	const rows = "9606¦1¦EX:3¦IDA¦involved_in¦a¦-¦Process\n9606¦1¦EX:4¦IDA¦NOT involved_in¦b¦1|2¦Process\n9606¦2¦EX:5¦IDA¦enables¦c¦-¦Function\n"
	if got := summary(t, graph(t), rows, Filter{Aspects: []string{"BP"}}); got != "1=EX:3" {
		t.Errorf("got %s", got)
	}
}

func TestAlikeIDs(t *testing.T) {
	c := Corpus{Entities: []Entity{{ID: "TP53"}, {ID: "Tp53"}, {ID: "TP63"}, {ID: "e\u0301"}, {ID: "\u00e9"}}}
	if got, want := c.AlikeIDs(), []string{"TP53 and Tp53", "e\u0301 and \u00e9"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFilters(t *testing.T) {
	g := graph(t)
	for _, filter := range []Filter{{ExcludeEvidence: []string{"iea"}}, {Evidence: []string{"ECO:0000314"}}, {Relations: []string{"enables"}}} {
		for _, name := range []string{"GAF", "GPAD 1", "GPAD 2"} {
			if got := summary(t, g, dialects[name], filter); got != "DB:1=EX:3" {
				t.Errorf("%s, %+v: got %s", name, filter, got)
			}
		}
	}
	for aspect, want := range map[string]string{"BP": "DB:2=EX:5", "F": "DB:1=EX:3", "example": "DB:1=EX:3 DB:2=EX:5"} {
		if got := summary(t, g, dialects["GAF"], Filter{Aspects: []string{aspect}}); got != want {
			t.Errorf("aspect %s: got %s, want %s", aspect, got, want)
		}
	}
}

func TestCutOffRowIsAnError(t *testing.T) {
	if got := summary(t, graph(t), dialects["GAF"]+"DB¦3¦C¦enables¦EX:", Filter{}); !strings.Contains(got, "in:5: 5 columns, where GAF has") {
		t.Errorf("got %s", got)
	}
}

func TestFindEntity(t *testing.T) {
	c := &Corpus{Entities: []Entity{{ID: "DB:1", Symbol: "A"}, {ID: "DB:2", Symbol: "B"}, {ID: "DB:3", Symbol: "B"}}}
	c.indexNames()
	for name, want := range map[string]int{"DB:2": 1, "3": 2, "A": 0, "'A'": 0, "C": -1} {
		if got, err := c.Find(name); got != want || err != nil {
			t.Errorf("%s: got %d, %v", name, got, err)
		}
	}
	if _, err := c.Find("B"); err == nil || !strings.Contains(err.Error(), "DB:2, DB:3") {
		t.Errorf("got %v", err)
	}
}

func TestSplitTerms(t *testing.T) {
	got := SplitTerms(" HP:1,HP:2 HP:3; 'short, stiff neck' | low set ears,")
	if want := []string{"HP:1", "HP:2", "HP:3", "'short, stiff neck'", "low set ears"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPhenopacketContainers(t *testing.T) {
	const p = `{"id": "p", "phenotypic_features": [{"type": {"id": "HP:1"}}, {"type": {"id": "HP:2"}, "negated": true}]}`
	for _, content := range []string{p + "\n" + p, "[" + p + "," + p + "]", `{"id": "cohort", "members": [` + p + `, {"proband": ` + p + `}]}`} {
		profiles, err := ReadProfiles(t.Context(), []string{file(t, content)}, nil)
		if got := fmt.Sprint(profiles); err != nil || got != "[{p [HP:1]} {p [HP:1]}]" {
			t.Errorf("%s: got %s, %v", content, got, err)
		}
	}
}

func FuzzReaders(f *testing.F) {
	for _, content := range dialects {
		f.Add(content)
	}
	f.Add(`{"members": [{"subject": {"id": "a"}}]}`)
	g := graph(f)
	f.Fuzz(func(t *testing.T, content string) {
		content = strings.ReplaceAll(content, "¦", "\t")
		err := read(source.NewWindow(t.Context(), "in", strings.NewReader(content)), func(row Row) { termsIn(g, row.Term) })
		if _, placed := errors.AsType[*source.Error](err); err != nil && !placed {
			t.Errorf("a fault without its file: %v", err)
		}
		if profiles, err := parseProfiles(content, "in", func(s string) bool { return len(s) == 4 }); err == nil && len(profiles) == 0 {
			t.Error("neither a profile nor an error")
		}
	})
}
