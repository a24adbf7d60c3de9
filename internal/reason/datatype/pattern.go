package datatype

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
)

// A pattern is an XML Schema regular expression. Go's own parser will not do: XML Schema has no anchors, other
// classes, subtraction, and no bound on a repeat count.
type pattern struct {
	source  string
	program *syntax.Prog
}

// Limits that keep a pattern's program in a few megabytes.
const (
	maxInstructions = 200_000
	maxNesting      = 1000
)

var errPattern = errors.New("malformed or oversized pattern")

func compilePattern(source string) (*pattern, error) {
	in := scanner{rest: []rune(source)}
	parsed, _, err := in.alternatives(0)
	if err != nil || len(in.rest) > 0 {
		return nil, errPattern
	}
	program, err := syntax.Compile(parsed.Simplify())
	return &pattern{source, program}, err
}

// alternatives reads up to a closing bracket or the end. The size counts the operands once repeats are written out.
func (s *scanner) alternatives(depth int) (all *syntax.Regexp, size int, err error) {
	all = &syntax.Regexp{Op: syntax.OpAlternate}
	for more := true; more; more = s.skip("|") {
		branch := &syntax.Regexp{Op: syntax.OpConcat}
		for len(s.rest) > 0 && s.rest[0] != '|' && s.rest[0] != ')' {
			piece, n, err := s.piece(depth)
			if size += n; err != nil || size > maxInstructions {
				return nil, 0, errPattern
			}
			branch.Sub = append(branch.Sub, piece)
		}
		all.Sub = append(all.Sub, branch)
	}
	return all, size + 1, nil
}

// piece reads a character, class or bracket, with its quantifier.
func (s *scanner) piece(depth int) (atom *syntax.Regexp, size int, err error) {
	if s.skip("(") {
		if depth == maxNesting {
			return nil, 0, errPattern
		}
		if atom, size, err = s.alternatives(depth + 1); err != nil || !s.skip(")") {
			return nil, 0, errPattern
		}
	} else {
		if strings.ContainsRune("?*+", s.rest[0]) {
			return nil, 0, errPattern
		}
		class, err := s.class()
		if err != nil {
			return nil, 0, err
		}
		atom, size = &syntax.Regexp{Op: syntax.OpCharClass, Rune: class.sorted()}, 1
	}
	repeat := &syntax.Regexp{Op: syntax.OpRepeat, Sub: []*syntax.Regexp{atom}, Max: -1}
	switch end := slices.Index(s.rest, '}'); {
	case s.skip("*"):
	case s.skip("+"):
		repeat.Min = 1
	case s.skip("?"):
		repeat.Max = 1
	case end > 0 && s.rest[0] == '{':
		if repeat.Min, repeat.Max, err = repeatCounts(string(s.rest[1:end])); err != nil {
			return nil, 0, err
		}
		s.rest = s.rest[end+1:]
	default:
		return atom, size, nil
	}
	return repeat, min(size*max(repeat.Min, repeat.Max, 1), maxInstructions+1), nil
}

// repeatCounts reads "n", "n," or "n,m". No upper bound is −1.
func repeatCounts(text string) (least, most int, err error) {
	low, high, ranged := strings.Cut(text, ",")
	if !ranged {
		high = low
	}
	least, err = strconv.Atoi(low)
	if most = -1; err == nil && high != "" {
		most, err = strconv.Atoi(high)
	}
	if err != nil || !digits(low+high) || high != "" && most < least || max(least, most) > maxInstructions {
		return 0, 0, errPattern
	}
	return least, most, nil
}

func (p *pattern) matches(text string) bool {
	m := newMatcher(p.program.Inst)
	state, next := m.follow(nil, uint32(p.program.Start)), []uint32(nil)
	for _, r := range text {
		state, next = m.read(next[:0], state, r), state
	}
	return slices.ContainsFunc(state, m.accepts)
}

// A matcher runs a program on sets of instructions: those that read a rune or accept.
type matcher struct {
	code []syntax.Inst
	seen []uint32 // by instruction: the last step that reached it
	step uint32
}

func newMatcher(code []syntax.Inst) *matcher { return &matcher{code, make([]uint32, len(code)), 1} }

func (m *matcher) accepts(pc uint32) bool { return m.code[pc].Op == syntax.InstMatch }

// read appends the state that a rune leads to.
func (m *matcher) read(next, state []uint32, r rune) []uint32 {
	m.step++
	for _, pc := range state {
		if !m.accepts(pc) && m.code[pc].MatchRune(r) {
			next = m.follow(next, m.code[pc].Out)
		}
	}
	return next
}

// follow appends what an instruction reaches without reading.
func (m *matcher) follow(state []uint32, pc uint32) []uint32 {
	if m.seen[pc] == m.step {
		return state
	}
	switch m.seen[pc] = m.step; m.code[pc].Op {
	case syntax.InstAlt, syntax.InstAltMatch:
		return m.follow(m.follow(state, m.code[pc].Out), m.code[pc].Arg)
	case syntax.InstNop:
		return m.follow(state, m.code[pc].Out)
	case syntax.InstFail:
		return state
	}
	return append(state, pc)
}
