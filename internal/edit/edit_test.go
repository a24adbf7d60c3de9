package edit

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/functional"
	"github.com/ontokern/ontokern/internal/testenv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// apply writes a change into a file, and returns the new text.
func apply(t *testing.T, path string, add, remove []owl.Axiom) (string, error) {
	t.Helper()
	files := Files{Paths: []string{path}, Options: load.Options{SkipMissingImports: true}}
	o, err := files.Read(t.Context())
	check(t, err)
	patches, fault := files.Plan(t.Context(), o, add, remove)
	for _, p := range patches {
		check(t, p.Write())
	}
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text), fault
}

// TestStyle gives each archive's change to its file, also as Windows saves it. UPDATE_SCRIPTS=1 rewrites what is wanted.
func TestStyle(t *testing.T) {
	for _, path := range testenv.Glob(t, "testdata/*.txtar") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			check(t, err)
			old, want := archive.Files[0], &archive.Files[3]
			var change [2][]owl.Axiom
			for i := range change {
				change[i], err = functional.Axioms(t.Context(), string(archive.Files[1+i].Data))
				check(t, err)
			}
			windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
			for i, saved := range []func(string) string{func(text string) string { return text }, windows} {
				file := filepath.Join(t.TempDir(), old.Name)
				check(t, os.WriteFile(file, []byte(saved(string(old.Data))), 0o600))
				for run := range 2 {
					got, err := apply(t, file, change[0], change[1])
					check(t, err)
					if i+run == 0 && os.Getenv("UPDATE_SCRIPTS") != "" {
						want.Data = []byte(got)
						check(t, os.WriteFile(path, txtar.Format(archive), 0o600))
					} else if got != saved(string(want.Data)) {
						t.Fatalf("run %d:\n%s", run, Patch{file, saved(string(want.Data)), got})
					}
				}
			}
		})
	}
}

func randomChange(random *rand.Rand, o *owl.Ontology) (add, remove []owl.Axiom) {
	named := func(kind owl.Kind) owl.IRI {
		all := slices.DeleteFunc(slices.Collect(o.Entities(kind)), func(iri owl.IRI) bool { return iri.Blank() || iri.Reserved() })
		if len(all) == 0 {
			return ""
		}
		return all[random.IntN(len(all))]
	}
	class := func() owl.Class { return owl.Class(named(owl.ClassKind)) }
	for range 1 + random.IntN(5) {
		a, b, i, j := class(), class(), owl.Individual(named(owl.IndividualKind)), owl.Individual(named(owl.IndividualKind))
		p, fresh := owl.ObjectProperty(named(owl.ObjectPropertyKind)).Forward(), owl.Class(fmt.Sprintf("%sNEW_%07d", owl.OBO, random.IntN(1e7)))
		some := owl.ObjectSomeValuesFrom{Property: p, Filler: b}
		switch n := random.IntN(7); {
		case n == 0:
			name := owl.AnnotationValue{Literal: owl.String(`a "new" <term> & {more} ! \ é`)}
			add = append(add, owl.Declaration{Entity: owl.Entity{Kind: owl.ClassKind, IRI: owl.IRI(fresh)}},
				owl.AnnotationAssertion{Property: owl.Label, Subject: owl.IRI(fresh), Value: name}, owl.SubClassOf{Sub: fresh, Super: a})
			if p.Property != "" {
				add = append(add, owl.EquivalentClasses{fresh, owl.ObjectIntersectionOf{a, some}})
			}
		case n == 1 && i != "":
			add = append(add, owl.ClassAssertion{Class: a, Individual: i})
		case n == 2 && i != "" && p.Property != "":
			add = append(add, owl.ObjectPropertyAssertion{Property: p, Subject: i, Object: j})
		case n == 3 && p.Property != "":
			add = append(add, owl.SubClassOf{Sub: a, Super: some}, owl.ObjectPropertyDomain{Property: p, Domain: a})
		case a != b:
			add = append(add, owl.SubClassOf{Sub: a, Super: b})
		}
	}
	for _, s := range o.Logical() {
		_, _, isLink := o.Inclusion(s.Axiom)
		_, isType := o.TypeFact(s.Axiom)
		_, isFact := o.LinkFact(s.Axiom)
		_, isValue := s.Axiom.(owl.DataPropertyAssertion)
		text := owl.Shape(s.Axiom)
		if (isLink || isType || isFact || isValue) && random.IntN(5) == 0 && !strings.Contains(text, "[]") &&
			!slices.ContainsFunc(add, func(a owl.Axiom) bool { return owl.Shape(a) == text }) {
			remove = append(remove, s.Axiom)
		}
	}
	return add, remove
}

// isSubsequence reports whether all lines of one text stand in the other, in their order.
func isSubsequence(part, whole string) bool {
	rest := slices.Collect(strings.Lines(part))
	for line := range strings.Lines(whole) {
		if len(rest) > 0 && line == rest[0] {
			rest = rest[1:]
		}
	}
	return len(rest) == 0
}

// editedAtRandom returns the paths of some files after a few random changes each.
func editedAtRandom(t *testing.T, seeds int, adapt *strings.Replacer) (results []string) {
	sources := map[string][]byte{}
	for _, path := range testenv.Glob(t, "testdata/*.txtar") {
		archive, err := txtar.ParseFile(path)
		check(t, err)
		sources[archive.Files[0].Name] = []byte(adapt.Replace(string(archive.Files[0].Data)))
	}
	for _, path := range []string{"../../examples/zoo.ttl", "../../examples/lesions.obo", "../syntax/testdata/all.ofn", "../syntax/testdata/shop.ofn", "../syntax/testdata/shop.nt", "../syntax/testdata/shop.rdf", "../syntax/testdata/shop.ttl", "../syntax/testdata/shop.obo"} {
		text, err := os.ReadFile(path)
		check(t, err)
		sources[filepath.Base(path)] = text
	}
	folder := t.TempDir()
	for name, text := range sources {
		for seed := range seeds {
			random, path := rand.New(rand.NewPCG(uint64(seed), 19)), filepath.Join(folder, fmt.Sprint(seed, name))
			check(t, os.WriteFile(path, text, 0o600))
			for old := string(text); random.IntN(4) > 0 || old == string(text); {
				o, err := load.Files(t.Context(), []string{path}, load.Options{SkipMissingImports: true})
				check(t, err)
				add, remove := randomChange(random, o)
				got, err := apply(t, path, add, nil)
				if err != nil || !isSubsequence(old, got) {
					t.Fatalf("%s: %v\n%s", path, err, Patch{path, old, got})
				}
				if old, err = apply(t, path, add, remove); err != nil {
					t.Fatalf("%s: removing %v: %v", path, remove, err)
				}
				after, err := load.Files(t.Context(), []string{path}, load.Options{SkipMissingImports: true})
				check(t, err)
				for _, a := range slices.Concat(add, remove) {
					_, stated := after.Finder()(a)
					if owl.IsLogical(a) && stated == slices.ContainsFunc(remove, func(b owl.Axiom) bool { return owl.Shape(a) == owl.Shape(b) }) {
						t.Fatalf("%s: %s is stated: %v", path, owl.Text(a), stated)
					}
				}
				if again, err := apply(t, path, add, remove); err != nil || again != old {
					t.Fatalf("%s: a second run changes it: %v", path, err)
				}
			}
			results = append(results, path)
		}
	}
	return results
}

func TestRandomChangesTouchNoOtherLine(t *testing.T) { editedAtRandom(t, 6, strings.NewReplacer()) }

func TestOWLAPIReadsTheChangedFilesAsWeDo(t *testing.T) {
	jars := testenv.OWLAPI()
	testenv.Java(t, jars)
	paths := editedAtRandom(t, 2, strings.NewReplacer("\\\n", "")) // it cannot read a continued line of OBO
	// Nor can it read these samples of our own readers before any change.
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(filepath.Base(path), "shop.") })
	var stderr bytes.Buffer
	command := testenv.Java(t, jars, append([]string{"../load/testdata/OwlApi.java", "axioms"}, paths...)...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%.3000s", err, &stderr)
	}
	for i, text := range strings.Split(string(out), "\x00")[:len(paths)] {
		theirs, err := load.Reader(t.Context(), "OWLAPI", strings.NewReader(text), load.Options{})
		check(t, err)
		ours, err := load.Files(t.Context(), paths[i:i+1], load.Options{SkipMissingImports: true})
		check(t, err)
		links := func(o *owl.Ontology) (all []string) {
			for _, s := range o.Axioms {
				if _, _, named := o.Inclusion(s.Axiom); named || strings.Contains(owl.Text(s.Axiom), "NEW_") {
					all = append(all, owl.Text(s.Axiom))
				}
			}
			return all
		}
		if !slices.Equal(links(theirs), links(ours)) {
			t.Errorf("%s: OWLAPI reads\n%v\nand we\n%v", paths[i], links(theirs), links(ours))
		}
	}
}

func TestAPrefixMayTouchItsKeyword(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, []byte("@prefix:<urn:>.\n:a a :b .\n"), 0o600))
	if got, err := apply(t, path, []owl.Axiom{owl.ClassAssertion{Class: owl.Class("urn:c"), Individual: "urn:a"}}, nil); err != nil || !strings.HasSuffix(got, ":a a :c .\n") {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestWhatCannotBeWrittenLeavesTheFile(t *testing.T) {
	link := []owl.Axiom{owl.SubClassOf{Sub: owl.Class("urn:a"), Super: owl.Class("urn:b")}}
	for _, c := range []struct {
		text, want string
		add        []owl.Axiom
	}{
		{"Class: <urn:a>\n", "not into Manchester", link},
		{"\xff\xfe<\x00u\x00:\x00a\x00>\x00 \x00a\x00 \x00<\x00u\x00:\x00b\x00>\x00.\x00", "plain text in UTF-8", link},
		{"<urn:c> a <urn:b> .\r", "these end in CR", link},
		{"[Term]\nid: X:1\n", "OBO has no clause", []owl.Axiom{owl.SameIndividual{"urn:a", "urn:b"}}},
		{"@prefix : <urn:> .\n:a a :c .\n@prefix : <urn:x> .\n", "would", []owl.Axiom{link[0], owl.ClassAssertion{Class: owl.Class("urn:xc"), Individual: "urn:a"}}},
	} {
		path := filepath.Join(t.TempDir(), "file")
		check(t, os.WriteFile(path, []byte(c.text), 0o600))
		if got, err := apply(t, path, c.add, nil); got != c.text || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %v\n%s", c.text, err, got)
		}
	}
}

func TestWriteKeepsLinksModesAndLaterEdits(t *testing.T) {
	file, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	check(t, os.WriteFile(file, []byte("old"), 0o600))
	check(t, os.Symlink(file, link))
	check(t, Patch{link, "old", "new"}.Write())
	if info, _ := os.Lstat(file); info.Mode() != 0o600 || (Patch{link, "old", "other"}).Write() == nil {
		t.Error("the mode changed, or an outdated patch was written")
	}
	if text, _ := os.ReadFile(file); string(text) != "new" {
		t.Errorf("the file has %q", text)
	}
}

func TestAKillLeavesTheOldFileOrTheNew(t *testing.T) {
	texts := [2]string{strings.Repeat("old\n", 1<<16), strings.Repeat("newer\n", 1<<16)}
	if path := os.Getenv("REWRITE_FOREVER"); path != "" {
		for i := 0; ; i++ {
			check(t, Patch{path, texts[i%2], texts[1-i%2]}.Write())
			fmt.Println()
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		path := filepath.Join(t.TempDir(), "file")
		check(t, os.WriteFile(path, []byte(texts[0]), 0o600))
		writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		writer.Env = append(os.Environ(), "REWRITE_FOREVER="+path, "TMPDIR="+filepath.Dir(path))
		out, err := writer.StdoutPipe()
		check(t, err)
		check(t, writer.Start())
		_, err = out.Read(make([]byte, 1))
		check(t, err)
		time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
		check(t, writer.Process.Kill())
		_ = writer.Wait() // it was killed
		if text, _ := os.ReadFile(path); !bytes.Equal(text, []byte(texts[0])) && !bytes.Equal(text, []byte(texts[1])) {
			t.Fatalf("the file has %d bytes", len(text))
		}
	}
}

// FuzzPlan wants a patch or a refusal for any file that can be read, and never a panic.
func FuzzPlan(f *testing.F) {
	for _, path := range testenv.Glob(f, "testdata/*.txtar") {
		archive, _ := txtar.ParseFile(path)
		f.Add(archive.Files[0].Data, uint64(1))
	}
	f.Add([]byte("PREFIX : <urn:>\nBASE <urn:b>\n:a a :B, :C ~ :r {| :p 1.5 |} ; :q ( :x [ :y 'z' ] ), << :a :p :c >> ;; . [] :p :a ."), uint64(2))
	f.Fuzz(func(t *testing.T, text []byte, seed uint64) {
		files := Files{Paths: []string{filepath.Join(t.TempDir(), "file")}, Options: load.Options{SkipMissingImports: true}}
		check(t, os.WriteFile(files.Paths[0], text, 0o600))
		if o, err := files.Read(t.Context()); err == nil && o.Classes.Len() > 0 {
			add, remove := randomChange(rand.New(rand.NewPCG(seed, 0)), o)
			if patches, err := files.Plan(t.Context(), o, add, remove); err == nil && len(patches) == 1 && patches[0].Old != string(text) {
				t.Error("the patch is for another text")
			}
		}
	})
}
