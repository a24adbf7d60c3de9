package spark

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func work(t *testing.T, step Step, in string) (rows []row) {
	t.Helper()
	var out strings.Builder
	must(t, Work(t.Context(), step, strings.NewReader(in), &out))
	for line := range strings.Lines(out.String()) {
		var r row
		_, err := fmt.Sscan(line[:min(len(line), 40)], &r.kind, &r.key)
		must(t, err)
		r.text = strings.SplitN(line[:len(line)-1], "\t", 3)[2]
		rows = append(rows, r)
	}
	return rows
}

func ofKind(rows []row, kinds ...kind) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !slices.Contains(kinds, r.kind) })
}

// shuffled runs a step as Spark would in one partition.
func shuffled(t *testing.T, step Step, j *job, rows []row) []row {
	t.Helper()
	pieces, err := j.pieces()
	must(t, err)
	var in strings.Builder
	for _, piece := range pieces {
		fmt.Fprintf(&in, "%s\t-1\t%s\n", jobKind, piece)
	}
	for _, r := range slices.SortedFunc(slices.Values(rows), func(a, b row) int { return a.key - b.key }) {
		fmt.Fprintf(&in, "%s\t%d\t%s\n", r.kind, r.key, r.text)
	}
	return work(t, step, in.String())
}

// gathered returns the rows of the neighbourhoods of some lines, which are read in splits of a given length.
func gathered(t *testing.T, j *job, lines []string, length int) (parsed, rows []row) {
	t.Helper()
	var in strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&in, "0 %d x.nt\t%s\n", i/length, line)
	}
	parsed = work(t, parseStep, in.String())
	first := shuffled(t, gatherStep, j, shuffled(t, routeStep, j, ofKind(parsed, parsedKind)))
	near := shuffled(t, answerStep, j, ofKind(first, ownKind, requestKind))
	far := shuffled(t, answerStep, j, append(ofKind(first, ownKind), ofKind(near, requestKind)...))
	if len(ofKind(far, requestKind)) > 0 {
		t.Error("some requests stay unanswered")
	}
	return parsed, ofKind(slices.Concat(first, near, far), ownKind, replyKind)
}

func linesOf(t *testing.T, rows []row, wanted func(key int) bool) []string {
	t.Helper()
	var g graph
	for _, r := range rows {
		if wanted(r.key) {
			must(t, g.unpack(r.text))
		}
	}
	g.sort()
	var text strings.Builder
	must(t, g.write(&text))
	return strings.FieldsFunc(text.String(), func(r rune) bool { return r == '\n' })
}

func TestParse(t *testing.T) {
	rows := work(t, parseStep, "0 0 x.nt\t<a:\\u0061>\t<a:p>  \"b\tc\"@EN . # note\n"+
		"0 0 x.nt\t\n"+
		"0 0 x.nt\t_:b <"+rdf.RDF+"type> <a:C> .\n"+
		"0 0 y.nt\t_:b <a:p> <a:a> <a:graph> .\n"+
		"0 0 y.nt\t<a:C> <"+rdf.RDFS+"subClassOf> <a:D> .\n"+
		"0 99 y.nt\t# note\n"+
		"0 99 y.nt\t<a:a> <a:p> oops .\n"+
		"0 99 y.nt\tworse\n"+
		"1 0 z.nt\t"+notUTF8+"\n")
	got := linesOf(t, ofKind(rows, parsedKind), func(int) bool { return true })
	if len(got) != 3 || got[0] != `<a:a> <a:p> "b\tc"@en .` || strings.Fields(got[1])[0] == strings.Fields(got[2])[0] {
		t.Errorf("want one spelling of a term, and other blank nodes in each file: %q", got)
	}
	want := []row{
		{schemaKind, 0, "<a:C> <" + rdf.RDF + "type> <" + rdf.OWL + "Class> ."}, {linesKind, 3, "0 0 x.nt"},
		{schemaKind, 0, "<a:C> <" + rdf.RDFS + "subClassOf> <a:D> ."}, {linesKind, 2, "0 0 y.nt"},
		{faultKind, 2, "0 99 y.nt" + cellSeparator + `expected an object, found "oops .", in the line "<a:a> <a:p> oops ."`}, {linesKind, 3, "0 99 y.nt"},
		{faultKind, 1, "1 0 z.nt" + cellSeparator + "invalid UTF-8: save the file as UTF-8"}, {linesKind, 1, "1 0 z.nt"},
	}
	if got := ofKind(rows, schemaKind, linesKind, faultKind); !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

// plainNeighbourhoods follows the definition of a neighbourhood.
func plainNeighbourhoods(triples [][3]string, individuals []string) []string {
	type side struct {
		individual, property string
		back                 bool
	}
	sides := map[side][][3]string{}
	isLink := func(s [3]string) bool { return strings.HasPrefix(s[2], "<a:i") }
	for _, s := range triples {
		sides[side{s[0], s[1], false}] = append(sides[side{s[0], s[1], false}], s)
		if isLink(s) {
			sides[side{s[2], s[1], true}] = append(sides[side{s[2], s[1], true}], s)
		}
	}
	order := func(s [3]string) uint64 { return statementHash(hash(s[0]), hash(s[1]), hash(s[2])) }
	found, wanted := map[string]bool{}, map[string]bool{}
	for _, u := range individuals {
		wanted[u] = true
	}
	for _, limit := range []int{ownStatements, summaryStatements, 0} {
		next := map[string]bool{}
		for at, list := range sides {
			if !wanted[at.individual] {
				continue
			}
			list = slices.Compact(slices.SortedFunc(slices.Values(list), func(a, b [3]string) int { return cmp.Compare(order(a), order(b)) }))
			for i, s := range list {
				if i < limit || at.property == "<"+rdf.RDF+"type>" {
					if found[strings.Join(s[:], " ")+" ."] = true; isLink(s) {
						next[s[0]], next[s[2]] = true, true
					}
				}
			}
		}
		wanted = next
	}
	return slices.Sorted(maps.Keys(found))
}

func TestNeighbourhoodsAreAsDefined(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var individuals, lines []string
	for i := range 3000 {
		individuals = append(individuals, fmt.Sprintf("<a:i%04d>", i))
	}
	var triples [][3]string
	for i, u := range individuals {
		triples = append(triples, [3]string{u, "<" + rdf.RDF + "type>", fmt.Sprintf("<a:C%d>", random.IntN(3))},
			[3]string{u, "<a:value>", fmt.Sprintf(`"%d"`, random.IntN(9))},
			[3]string{u, "<a:near>", individuals[max(0, i-random.IntN(9))]},
			[3]string{individuals[random.IntN(len(individuals))], "<a:any>", individuals[random.IntN(1+i)]})
		if i%3 == 0 {
			triples = append(triples, [3]string{u, "<a:hub>", individuals[7]}, [3]string{individuals[2900], "<a:hub>", u})
		}
	}
	for _, s := range append(triples, triples[:900]...) {
		lines = append(lines, strings.Join(s[:], " ")+" .")
	}
	j := &job{Bounds: bounds{individuals[5], individuals[40], individuals[41], individuals[2000], individuals[2890]}, Share: 0.05}
	for _, length := range []int{500, len(lines)} {
		_, rows := gathered(t, j, lines, length)
		check := func(name string, key func(int) bool, member func(string) bool) {
			members := slices.DeleteFunc(slices.Clone(individuals), func(u string) bool { return !member(u) })
			if got, want := linesOf(t, rows, key), plainNeighbourhoods(triples, members); len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("%s, in splits of %d: got %d statements, want %d", name, length, len(got), len(want))
			}
		}
		for b := range len(j.Bounds) + 1 {
			check(fmt.Sprint("bucket ", b), func(key int) bool { return key == b }, func(u string) bool { return j.Bounds.bucket(u) == b })
		}
		for _, part := range []int{10, sampleParts - 1} {
			check(fmt.Sprint("part ", part), func(key int) bool { return key < 0 && key >= -1-part }, func(u string) bool { return draw(u) < j.shareUpTo(part) })
		}
	}
}

func TestAHubTakesBoundedMemory(t *testing.T) {
	g := &graph{}
	hub, p := g.intern("<a:hub>"), g.intern("<a:p>")
	for i := range 300 {
		g.statements = append(g.statements, statement{g.intern(fmt.Sprintf("<b:%d>", i)), p, hub, linkRole})
	}
	var in, out strings.Builder
	pieces, err := (&job{Bounds: bounds{"<b:"}}).pieces()
	must(t, err)
	fmt.Fprintf(&in, "%s\t-1\t%s\n", jobKind, pieces[0])
	(&packer{graph: g}).pack(g.statements, func(block string) {
		in.WriteString(strings.Repeat(fmt.Sprintf("%s\t0\t%s\n", routedKind, block), uncut/300+9))
	})
	task := newTask(strings.NewReader(in.String()), &out)
	must(t, task.eachBucket(func(b *bucket) error {
		if held, kept := len(b.statements), len(task.index(b.graph, 0).kept()[0]); held > 9*300+ownStatements || kept != ownStatements {
			t.Errorf("%d statements are held, and %d kept", held, kept)
		}
		return nil
	}))
}

func TestBucketsShareOutTheProposals(t *testing.T) {
	zoo, err := os.ReadFile(filepath.Join(testenv.Root(t), "examples", "zoo.nt"))
	must(t, err)
	lines := strings.Split(strings.TrimSpace(string(zoo)), "\n")
	for _, suspects := range []bool{false, true} {
		j := &job{Suspects: suspects, Schema: string(zoo)} // so that every bucket sees the whole graph
		must(t, j.train(t.Context(), &graph{}, proposal.Settings{}))
		score := func(b bounds) (found []string) {
			j.Bounds = b
			_, rows := gathered(t, j, lines, len(lines))
			for _, r := range shuffled(t, scoreStep, j, rows) {
				found = append(found, r.text)
			}
			return slices.Sorted(slices.Values(found))
		}
		one, three := score(nil), score(bounds{"<http://example.org/zoo#h", "<http://example.org/zoo#p"})
		if len(one) == 0 || !slices.Equal(one, three) || strings.Count(one[0], cellSeparator) != len(columns(j.proposer()))-1 {
			t.Errorf("%s in one bucket:\n%q\nin three:\n%q", j.proposer().Kind, one, three)
		}
	}
}
