package table

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var examples = []Column{{Name: "individual", Aliases: []string{"entity"}}, {Name: "label"}}

func fields(t *testing.T, content string, columns ...Column) string {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("list", []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	records, err := ReadFile("list", columns...)
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, r := range records {
		rows = append(rows, strings.Join(r.Fields, "|"))
	}
	return fmt.Sprintf("%q", rows)
}

func TestReadAsSaved(t *testing.T) {
	const clean = "individual\tlabel\nZoë\ta, b\nx\ty\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"clean":           clean,
		"utf-16":          utf16,
		"byte order mark": "\ufeff" + clean,
		"crlf":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr":              strings.ReplaceAll(clean, "\n", "\r"),
		"commas":          "individual, label\nZoë, \"a, b\"\n\"x\",y",
		"semicolons":      "sep=;\nINDIVIDUAL;Label;\nZoë;a, b;\n;;\nx;y;\n",
		"title":           "Each individual with its label\n\n" + clean + "\n\n",
		"other columns":   "note,label,entity\n\"two\nlines\",\"a, b\",Zoë\n5\" tall,y,x\n",
		"no header":       "Zoë;a, b\n# a comment\nx;y\n",
		"two headers":     "individual\tlabel\nZoë\ta, b\nindividual\tlabel\nx\ty\n",
	} {
		if got, want := fields(t, content, examples...), `["Zoë|a, b" "x|y"]`; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestReadNames(t *testing.T) {
	for _, content := range []string{"'a, b'\nx\n", "Individual\n\"'a, b'\"\n\nx", "individual,n\n\"'a, b'\",1\nx,2\n"} {
		if got, want := fields(t, content, examples[0]), `["'a, b'" "x"]`; got != want {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestNameIsNotTakenForHeader(t *testing.T) {
	if got, want := fields(t, "x\nentity\ny\n", examples[0]), `["x" "entity" "y"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for content, want := range map[string]string{
		"individual,label\nx,y\nZo\xeb,y\n": "list:3:",
		"individual,label\nx,a, b\n":        "list:2: 3 cells under a header of 2",
		"individual,label\n\nx,\n":          "list:3: no label in this row",
		"individual,label\nx,\"y\nz,y\n":    "list:2: a quotation mark is not closed",
		"who,what,why\n":                    `list:1: 3 cells, and no header that names the columns "individual", "label"`,
	} {
		if got := fields(t, content, examples...); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title\nindividual,label\n\"a\"\"b\",c\n")
	f.Fuzz(func(t *testing.T, content string) {
		records, _ := Parse(content, "list", examples...)
		for _, r := range records {
			if len(r.Fields) != 2 || r.Fields[0] == "" || r.Fields[1] == "" {
				t.Errorf("incomplete record %q", r.Fields)
			}
		}
	})
}
