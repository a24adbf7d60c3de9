package table

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func render(options Options, rows ...[]Cell) string {
	var out strings.Builder
	w := NewWriter(&out, options, "individual", "confidence", "reason")
	for _, row := range rows {
		_ = w.Row(row...)
	}
	if err := w.Close(); err != nil {
		return err.Error()
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	rows := [][]Cell{
		{Entity("http://x/a", "=SUM(A1)"), Number(2.0 / 3), Text("one\ttwo\n\"3\" | <b>")},
		{Entity("http://x#b", ""), Number(math.NaN()), Text("-1")},
	}
	for format, want := range map[Format]string{
		TSV: "individual\tconfidence\treason\nhttp://x/a\t0.666666667\tone\\ttwo\\n\"3\" | <b>\nhttp://x#b\t\t-1\n",
		CSV: "individual,confidence,reason,individual_label\n" +
			"http://x/a,0.666666667,\"one\ttwo\n\"\"3\"\" | <b>\",'=SUM(A1)\nhttp://x#b,,-1,\n",
		JSON: `[
  {"individual": "http://x/a", "confidence": 0.666666667, "reason": "one\ttwo\n\"3\" | \u003cb\u003e", "individual_label": "=SUM(A1)"},
  {"individual": "http://x#b", "confidence": null, "reason": "-1"}
]
`,
		Markdown: "| individual | confidence | reason |\n| --- | ---: | --- |\n" +
			"| =SUM(A1) | 0.667 | one two \"3\" \\| \\<b\\> |\n| b |  | -1 |\n",
		Terminal: "individual  confidence  reason\n=SUM(A1)         0.667  one two \"3\" | <b>\nb                       -1\n",
	} {
		if got := render(Options{Format: format}, rows...); got != want {
			t.Errorf("format %d:\n%s\nwant:\n%s", format, got, want)
		}
	}
}

func TestNoRows(t *testing.T) {
	for format, want := range map[Format]string{TSV: "individual\tconfidence\treason\n", JSON: "[]\n"} {
		if got := render(Options{Format: format}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTerminalWrapsAndCuts(t *testing.T) {
	row := []Cell{Entity("x", "猫\x1b[2J"), Number(1), Text("teaches some Course: 34 of 36 are Faculty")}
	got := render(Options{Format: Terminal, Width: 46, MaxRows: 1, Rest: "Use -o."}, row, row, row)
	want := `individual  confidence  reason
猫 [2J           1.000  teaches some Course:
                        34 of 36 are Faculty
… 1 of 3 rows shown. Use -o.
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestAnyTextStaysOneCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.String().Draw(t, "text")
		row := []Cell{Text(s), Int(1), Text("end")}
		if got := render(Options{}, row); strings.Count(got, "\t") != 4 || strings.Count(got, "\n") != 2 || strings.Contains(got, "\r") {
			t.Fatalf("TSV: %q", got)
		}
		var objects []struct{ Individual string }
		if err := json.Unmarshal([]byte(render(Options{Format: JSON}, row)), &objects); err != nil || objects[0].Individual != s {
			t.Fatalf("JSON: %v, %v", objects, err)
		}
		records, err := csv.NewReader(strings.NewReader(render(Options{Format: CSV}, row))).ReadAll()
		if err != nil || records[1][0] != strings.ReplaceAll(Inert(s), "\r\n", "\n") {
			t.Fatalf("CSV: %q, %v", records, err)
		}
	})
}

func TestWriteErrorIsKept(t *testing.T) {
	reader, pipe := io.Pipe()
	reader.Close()
	w := NewWriter(pipe, Options{}, "a")
	_ = w.Row(Text(strings.Repeat("x", flushSize)))
	if err := w.Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkTSVRow(b *testing.B) {
	w := NewWriter(io.Discard, Options{}, "individual", "class", "answer")
	b.ReportAllocs()
	for b.Loop() {
		_ = w.Row(Entity("http://example.org/carcinogenesis#d100_12", ""), Entity("http://example.org/carcinogenesis#Carbon-22", ""), Text("no"))
	}
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", ` "@x"`: `' "@x"`, "-1.5": "-1.5", "+": "+", "é": "é", "a\x1b[2J": `a\u001b[2J`, "long enough\u009b\x7f": `long enough\u009b\u007f`,
	} {
		var out strings.Builder
		w := NewWriter(&out, Options{Format: TSV}, "a")
		if err := cmp.Or(w.Row(Text(text)), w.Close()); err != nil || out.String() != "a\n"+want+"\n" {
			t.Errorf("%q became %q: %v", text, &out, err)
		}
	}
	if got, err := Parse("a\n'=1+1\n'-ve strand'\n", "f", Column{Name: "a"}); err != nil || got[0].Fields[0] != "=1+1" || got[1].Fields[0] != "'-ve strand'" {
		t.Errorf("read %v: %v", got, err)
	}
}
