package spark

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/splitmix"
)

// A role is the part that a statement plays in a neighbourhood.
type role uint8

const (
	typeRole role = iota
	linkRole
	valueRole
	schemaRole
	importRole
)

// A term is a place in [graph.terms].
type term int32

type statement struct {
	s, p, o term
	role    role
}

// A graph is some statements, whose terms are spelled as in N-Triples. The zero value is empty.
type graph struct {
	statements []statement
	terms      []string
	ids        map[string]term
}

func (g *graph) intern(text string) term {
	id, ok := g.ids[text]
	if !ok {
		if g.ids == nil {
			g.ids = map[string]term{}
		}
		id, g.terms = term(len(g.terms)), append(g.terms, text)
		g.ids[text] = id
	}
	return id
}

func hash(text string) uint64 { return splitmix.Next(uint64(crc32.ChecksumIEEE([]byte(text)))) }

// blockBytes is about the most that a block holds before it is compressed. Spark keeps a whole row in memory.
const blockBytes = 2 << 20

// A packer writes statements of a graph as blocks. A block is a row's worth of statements: each is a role and the
// numbers of three terms, and the terms follow on lines of their own. Spark's cost is mostly per row, so it moves
// blocks many times faster than it would move statements.
type packer struct {
	*graph
	numbers []uint64 // of the terms in the block that is being written, from 1
}

func (p *packer) pack(statements []statement, emit func(block string)) {
	p.numbers = append(p.numbers, make([]uint64, len(p.terms)-len(p.numbers))...)
	var codes, texts []byte
	var used []term
	for i, s := range statements {
		codes = append(codes, byte(s.role))
		for _, t := range [...]term{s.s, s.p, s.o} {
			if p.numbers[t] == 0 {
				used, texts = append(used, t), append(append(texts, p.terms[t]...), '\n')
				p.numbers[t] = uint64(len(used))
			}
			codes = binary.AppendUvarint(codes, p.numbers[t])
		}
		if len(codes)+len(texts) >= blockBytes || i == len(statements)-1 {
			emit(compress(slices.Concat(binary.AppendUvarint(nil, uint64(len(codes))), codes, texts)))
			for _, t := range used {
				p.numbers[t] = 0
			}
			codes, texts, used = codes[:0], texts[:0], used[:0]
		}
	}
}

var errDamaged = errors.New("a row from Spark arrived damaged; check that every worker has the same version of the program")

// unpack adds the statements of a block.
func (g *graph) unpack(block string) error {
	data, err := expand(block)
	size, n := binary.Uvarint(data)
	if err != nil || n <= 0 || size > uint64(len(data)-n) {
		return errDamaged
	}
	codes, ids := data[n:][:size], []term(nil)
	for line := range strings.Lines(string(data[n:][size:])) {
		ids = append(ids, g.intern(line[:len(line)-1]))
	}
	for len(codes) > 0 {
		s := statement{role: role(codes[0])}
		codes = codes[1:]
		for _, t := range [...]*term{&s.s, &s.p, &s.o} {
			number, n := binary.Uvarint(codes)
			if n <= 0 || number-1 >= uint64(len(ids)) {
				return errDamaged
			}
			*t, codes = ids[number-1], codes[n:]
		}
		g.statements = append(g.statements, s)
	}
	return nil
}

// only returns a graph of some statements that keeps none of g's memory in use.
func (g *graph) only(statements []statement) *graph {
	h := &graph{statements: statements}
	for i := range statements {
		for _, t := range [...]*term{&statements[i].s, &statements[i].p, &statements[i].o} {
			if id, ok := h.ids[g.terms[*t]]; ok {
				*t = id
			} else {
				*t = h.intern(strings.Clone(g.terms[*t]))
			}
		}
	}
	return h
}

// sort puts the statements in the order of their text, and drops repeated ones.
func (g *graph) sort() {
	order := sparse.Order(len(g.terms), func(a, b term) int { return strings.Compare(g.terms[a], g.terms[b]) })
	rank := make([]term, len(order))
	for i, t := range order {
		rank[t] = term(i)
	}
	bySubject := sparse.Gather(len(g.terms), func(add func(term, statement)) {
		for _, s := range g.statements {
			add(rank[s.s], s)
		}
	})
	for i := range bySubject.Len() {
		slices.SortFunc(bySubject.Row(i), func(a, b statement) int { return int(cmp.Or(rank[a.p]-rank[b.p], rank[a.o]-rank[b.o])) })
	}
	g.statements = slices.Compact(bySubject.Items())
}

// line returns a statement in N-Triples.
func (g *graph) line(s statement) string {
	return g.terms[s.s] + " " + g.terms[s.p] + " " + g.terms[s.o] + " ."
}

// write writes N-Triples.
func (g *graph) write(to io.Writer) error {
	w := bufio.NewWriterSize(to, 128<<10)
	for _, s := range g.statements {
		for _, text := range [...]string{g.terms[s.s], " ", g.terms[s.p], " ", g.terms[s.o], " .\n"} {
			_, _ = w.WriteString(text) // Flush returns the error
		}
	}
	return w.Flush()
}
