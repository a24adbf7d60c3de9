package match

import (
	"io"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/testenv"
)

func readData(tb testing.TB, names ...string) (inputs []Input) {
	for _, name := range names {
		o, err := load.Files(tb.Context(), []string{testenv.Data(tb, name)}, load.Options{})
		if err != nil {
			tb.Fatal(err)
		}
		inputs = append(inputs, Input{Ontology: o})
	}
	return inputs
}

func BenchmarkAnatomy(b *testing.B) {
	var reading, matching time.Duration
	for b.Loop() {
		start := time.Now()
		inputs := readData(b, "mapping/anatomy/mouse.owl", "mapping/anatomy/human.owl")
		read := time.Now()
		run(b, inputs, Options{})
		reading, matching = reading+read.Sub(start), matching+time.Since(read)
	}
	b.ReportMetric(matching.Seconds()/float64(b.N), "s-matching")
	b.ReportMetric(matching.Seconds()/reading.Seconds(), "times-reading")
}

// BenchmarkAlteredGO matches a tenth of the Gene Ontology, and then all, with a copy that has other ids and altered names.
func BenchmarkAlteredGO(b *testing.B) {
	file, err := source.Open(testenv.Data(b, "similarity/go-basic.obo.gz"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err != nil {
		b.Fatal(err)
	}
	stanzas := strings.Split(strings.Split(string(content), "[Typedef]")[0], "[Term]\n")[1:]
	var took [2]time.Duration
	right, found, terms := 0, 0, 0
	for b.Loop() {
		for i, part := range [][]string{stanzas[:len(stanzas)/10], stanzas} {
			original := closed(part)
			inputs := parse(b, original, altered(original))
			runtime.GC()
			start := time.Now()
			r := run(b, inputs, Options{})
			took[i] += time.Since(start)
			right, found, terms = 0, len(r.Correspondences), strings.Count(original, "[Term]")-strings.Count(original, "is_obsolete: true")
			for _, c := range r.Correspondences {
				if strings.Replace(string(c.Source.IRI), "GO_", "COPY_", 1) == string(c.Target.IRI) {
					right++
				}
			}
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(took[1].Seconds()/float64(b.N), "s-matching")
	b.ReportMetric(took[1].Seconds()/took[0].Seconds(), "time-for-10x")
	b.ReportMetric(float64(memory.Sys)/(1<<20), "peak-MiB")
	b.ReportMetric(2*float64(right)/float64(found+terms), "f1")
}

var goID = regexp.MustCompile(`GO:\d{7}`)

// closed joins stanzas without their links to other terms than these.
func closed(stanzas []string) string {
	has := map[string]bool{}
	for _, s := range stanzas {
		has[goID.FindString(s)] = true
	}
	var out strings.Builder
	out.WriteString("format-version: 1.2\n\n")
	for _, s := range stanzas {
		for line := range strings.Lines("[Term]\n" + s) {
			if isLink := strings.HasPrefix(line, "is_a:") || strings.HasPrefix(line, "relationship:"); !isLink || has[goID.FindString(line)] {
				out.WriteString(line)
			}
		}
	}
	return out.String()
}

// altered changes one word of every name and synonym: it is misspelt, cut short, moved to the end or left out.
func altered(obo string) string {
	random := rand.New(rand.NewPCG(1, 2))
	return regexp.MustCompile(`(?m)^(name: .*|synonym: "[^"\\]*")`).ReplaceAllStringFunc(strings.ReplaceAll(obo, "GO:", "COPY:"), func(line string) string {
		tag, text, _ := strings.Cut(line, " ")
		words := strings.Fields(strings.Trim(text, `"`))
		i := random.IntN(len(words))
		switch w, kind := words[i], random.IntN(4); {
		case kind == 0 && len(w) > 4:
			at := random.IntN(len(w))
			words[i] = w[:at] + "x" + w[at+1:]
		case kind == 1 && len(w) > 6:
			words[i] = w[:len(w)-2]
		case kind == 2 && len(words) > 3:
			words[i] = ""
		default:
			words = append(words, w)
			words[i] = ""
		}
		if text = strings.Join(strings.Fields(strings.Join(words, " ")), " "); tag == "synonym:" {
			text = `"` + text + `"`
		}
		return tag + " " + text
	})
}
