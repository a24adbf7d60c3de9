//go:build linux

package match

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/evaluate"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/testenv"
	"github.com/ontokern/ontokern/internal/text"
)

// usage returns the CPU time of the process so far, which other load disturbs less than wall time, and its peak memory.
func usage() (cpu time.Duration, peakMiB float64) {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u)
	return time.Duration(u.Utime.Nano() + u.Stime.Nano()), float64(u.Maxrss) / 1024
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
		for i, part := range [][]string{tenth(stanzas), stanzas} {
			original := "format-version: 1.2\n\n[Term]\n" + strings.Join(part, "[Term]\n")
			inputs := parse(b, original, altered(original))
			runtime.GC()
			start, _ := usage()
			r := run(b, inputs, Options{})
			end, _ := usage()
			took[i] += end - start
			right, found, terms = 0, len(r.Correspondences), strings.Count(original, "[Term]")-strings.Count(original, "is_obsolete: true")
			for _, c := range r.Correspondences {
				if strings.Replace(string(c.Source.IRI), "GO_", "COPY_", 1) == string(c.Target.IRI) {
					right++
				}
			}
		}
	}
	_, peak := usage()
	b.ReportMetric(took[1].Seconds()/float64(b.N), "cpu-s")
	b.ReportMetric(took[1].Seconds()/took[0].Seconds(), "time-for-10x")
	b.ReportMetric(peak, "peak-MiB")
	b.ReportMetric(2*float64(right)/float64(found+terms), "f1")
}

// BenchmarkHalvedHPO matches two random parts of the Human Phenotype Ontology, which share no name of a
// term that has several. Nothing was tuned on it.
func BenchmarkHalvedHPO(b *testing.B) {
	o := readData(b, "similarity/hp.obo.gz")[0]
	u, err := newUnion(b.Context(), []Input{o})
	if err != nil {
		b.Fatal(err)
	}
	for _, share := range []float64{0.95, 0.6} {
		random := rand.New(rand.NewPCG(1, 1))
		var parts [2]owl.Builder
		var reference []link
		has := make([][2]bool, len(u.terms))
		for t := range has {
			has[t] = [2]bool{random.Float64() < share, random.Float64() < share}
		}
		iri := func(t termID, side int) owl.IRI { return owl.IRI(fmt.Sprintf("http://part%d/%06d", side, t)) }
		var attach func(t, above termID, side int)
		attach = func(t, above termID, side int) {
			for _, p := range u.terms[above].parents {
				if has[p][side] {
					parts[side].Add(owl.Statement{Axiom: owl.SubClassOf{Sub: owl.Class(iri(t, side)), Super: owl.Class(iri(p, side))}})
				} else {
					attach(t, p, side)
				}
			}
		}
		for i, term := range u.terms {
			t, names := termID(i), slices.DeleteFunc(slices.Clone(term.names), func(n text.Name) bool { return n.Scope == text.LooseSynonym })
			random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
			for side, own := range [][]text.Name{names[:(len(names)+1)/2], names[min((len(names)+1)/2, max(0, len(names)-1)):]} {
				for n, name := range own {
					property := [...]owl.AnnotationProperty{owl.Label, owl.SKOS + "altLabel"}[min(n, 1)]
					if has[t][side] {
						parts[side].Class(owl.Class(iri(t, side)))
						parts[side].AddNotes(iri(t, side), owl.Note{Annotation: owl.Annotation{Property: property, Value: owl.AnnotationValue{Literal: owl.String(name.Text)}}})
						attach(t, t, side)
					}
				}
			}
			if has[t][0] && has[t][1] {
				reference = append(reference, link{iri(t, 0), iri(t, 1)})
			}
		}
		inputs := []Input{{Ontology: parts[0].Build()}, {Ontology: parts[1].Build()}}
		b.Run(fmt.Sprintf("share=%v", share), func(b *testing.B) {
			var r *Result
			for b.Loop() {
				r = run(b, inputs, Options{})
			}
			report(b, evaluate.Pairs(kept(r), nil, reference))
			for _, band := range [][2]float64{{0.5, 0.7}, {0.7, 0.9}, {0.9, 1.1}} {
				within := slices.DeleteFunc(slices.Clone(r.Correspondences), func(c Correspondence) bool { return c.Confidence < band[0] || c.Confidence >= band[1] })
				b.ReportMetric(evaluate.Pairs(kept(&Result{Correspondences: within}), nil, reference).Precision, fmt.Sprintf("precision-from-%v", band[0]))
			}
		})
	}
}

var goID = regexp.MustCompile(`GO:\d{7}`)

// tenth returns random terms with all that they link to, so that they are as densely linked as the whole.
func tenth(stanzas []string) (part []string) {
	left := map[string]string{}
	for _, s := range stanzas {
		left[goID.FindString(s)] = s
	}
	var take func(id string)
	take = func(id string) {
		s, ok := left[id]
		if !ok {
			return
		}
		delete(left, id)
		part = append(part, s)
		for line := range strings.Lines(s) {
			if strings.HasPrefix(line, "is_a:") || strings.HasPrefix(line, "relationship:") {
				take(goID.FindString(line))
			}
		}
	}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(stanzas)) {
		if len(part) < len(stanzas)/10 {
			take(goID.FindString(stanzas[i]))
		}
	}
	return part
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
