package datatype

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"
)

// Limits on the automaton that runs all patterns of one property at once.
const (
	maxStates        = 2000
	maxPatternLength = 10_000
)

// ErrPatterns says that the patterns on one data property are past a limit.
var ErrPatterns = errors.New("the patterns on one data property need more than 2,000 states, or lengths above 10,000")

// A step leads to another state by any of count runes, such as sample.
type step struct {
	to     int
	sample rune
	count  Size
}

// productAutomaton runs the patterns side by side, deterministically. State 0 is the start. Texts
// that end in the same state match the same patterns.
func productAutomaton(patterns []*pattern) ([][]step, error) {
	var code []syntax.Inst
	var start []uint32
	cuts := []rune{0, 1, 0xD800, 0xE000, 0xFFFE, 0x10000, unicode.MaxRune + 1}
	for _, p := range patterns {
		parsed, err := syntax.Parse(p.source, syntax.Perl)
		if err != nil {
			return nil, err
		}
		program, err := syntax.Compile(parsed.Simplify())
		if err != nil {
			return nil, err
		}
		offset := uint32(len(code))
		start = append(start, offset+uint32(program.Start))
		for _, inst := range program.Inst {
			inst.Out += offset
			if inst.Op == syntax.InstAlt || inst.Op == syntax.InstAltMatch {
				inst.Arg += offset
			}
			for _, r := range inst.Rune {
				cuts = append(cuts, r, r+1, unicode.SimpleFold(r), unicode.SimpleFold(r)+1)
			}
			code = append(code, inst)
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)

	var states [][]uint32
	ids := map[string]int{}
	state := func(from []uint32) int {
		set := epsilonClosure(code, from)
		key := fmt.Sprint(set)
		if _, ok := ids[key]; !ok {
			ids[key] = len(states)
			states = append(states, set)
		}
		return ids[key]
	}
	state(start)
	var steps [][]step
	for len(steps) < len(states) {
		at := len(steps)
		if at > maxStates {
			return nil, ErrPatterns
		}
		var out []step
		for i, r := range cuts[:len(cuts)-1] {
			if r == 0 || r >= 0xD800 && r < 0xE000 || r == 0xFFFE || r == 0xFFFF { // no XML characters
				continue
			}
			var next []uint32
			for _, pc := range states[at] {
				if code[pc].Op != syntax.InstMatch && code[pc].MatchRune(r) {
					next = append(next, code[pc].Out)
				}
			}
			to, count := state(next), Size(cuts[i+1]-r)
			if same := slices.IndexFunc(out, func(s step) bool { return s.to == to }); same >= 0 {
				out[same].count += count
			} else {
				out = append(out, step{to, r, count})
			}
		}
		steps = append(steps, out)
	}
	return steps, nil
}

// epsilonClosure returns the instructions that read a rune or accept, reachable without reading.
func epsilonClosure(code []syntax.Inst, todo []uint32) []uint32 {
	var set []uint32
	seen := map[uint32]bool{}
	for len(todo) > 0 {
		pc := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := code[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstNop, syntax.InstCapture, syntax.InstEmptyWidth:
			todo = append(todo, inst.Out)
		case syntax.InstFail:
		default:
			set = append(set, pc)
		}
	}
	slices.Sort(set)
	return set
}
