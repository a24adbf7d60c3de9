package datatype

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/ontokern/ontokern/internal/slice"
)

// Limits on the automaton that runs all patterns of one property at once. They allow a repeat count of 65,535, and
// keep building the automaton and counting its texts within about a second each.
const (
	maxStates      = 100_000
	maxPatternWork = 100_000_000
)

// ErrPatterns says that the patterns on one data property are past a limit.
var ErrPatterns = errors.New("the patterns and lengths on one data property need more than 100,000 states, or 100 million steps")

// A step leads to another state by any of count runes.
type step struct {
	to    int
	count Size
}

// A state is where some texts lead. One of the shortest ends in the rune last, after the state previous.
type state struct {
	steps    []step
	accepted string // the same for states that match the same patterns
	previous int
	last     rune
}

// productAutomaton runs the patterns side by side, deterministically. State 0 is the start.
func productAutomaton(patterns []*pattern) ([]state, error) {
	var code []syntax.Inst
	var starts []uint32
	isCut := map[rune]bool{}
	cuts := []rune{0, 1, 0xD800, 0xE000, 0xFFFE, 0x10000, unicode.MaxRune + 1}
	for _, p := range patterns {
		offset := uint32(len(code))
		starts = append(starts, offset+uint32(p.program.Start))
		for _, inst := range p.program.Inst {
			inst.Out += offset
			if inst.Op == syntax.InstAlt || inst.Op == syntax.InstAltMatch {
				inst.Arg += offset
			}
			for n, r := range inst.Rune {
				if r += rune(n % 2); !isCut[r] { // the first rune of a span, or the one after its last
					isCut[r], cuts = true, append(cuts, r, r+1)
				}
			}
			code = append(code, inst)
		}
	}
	cuts = slice.Set(cuts)

	m, ids := newMatcher(code), map[string]int{}
	var states []state
	var sets [][]uint32
	intern := func(set []uint32, previous int, last rune) int {
		set = slices.Sorted(slices.Values(set))
		key := fmt.Sprint(set)
		if _, ok := ids[key]; !ok {
			accepted := fmt.Sprint(slices.DeleteFunc(slices.Clone(set), func(pc uint32) bool { return !m.accepts(pc) }))
			ids[key], sets, states = len(states), append(sets, set), append(states, state{accepted: accepted, previous: previous, last: last})
		}
		return ids[key]
	}
	var next, before []uint32
	for _, pc := range starts {
		next = m.follow(next, pc)
	}
	intern(next, 0, 0)
	for at, work := 0, 0; at < len(states); at++ {
		if work += len(cuts) * len(sets[at]); at > maxStates || work > maxPatternWork {
			return nil, ErrPatterns
		}
		var out []step
		to := -1
		for i, r := range cuts[:len(cuts)-1] {
			if r == 0 || r >= 0xD800 && r < 0xE000 || r == 0xFFFE || r == 0xFFFF || r > unicode.MaxRune { // no XML characters
				continue
			}
			if next, before = m.read(before[:0], sets[at], r), next; to < 0 || !slices.Equal(next, before) {
				to = intern(next, at, r)
			}
			same := slices.IndexFunc(out, func(s step) bool { return s.to == to })
			if same < 0 {
				same, out = len(out), append(out, step{to: to})
			}
			out[same].count += Size(cuts[i+1] - r)
		}
		states[at].steps = out
	}
	return states, nil
}

// sample returns one of the shortest texts that lead to a state.
func sample(states []state, at int) string {
	var runes []rune
	for ; at != 0; at = states[at].previous {
		runes = append(runes, states[at].last)
	}
	slices.Reverse(runes)
	return string(runes)
}

// textRegions gathers the texts that match the same patterns and that no length facet tells apart. A region's sample
// matches those patterns too, but need not have the region's length.
func (m boundaries) textRegions(emit func(text string, length int, size Size)) error {
	if len(m.patterns) == 0 {
		const xmlCharacters = 1_112_061
		m.lengthRegions(xmlCharacters, func(length int, size Size) { emit("", length, size) })
		return nil
	}
	patterns := slices.SortedFunc(slices.Values(m.patterns), func(a, b *pattern) int { return strings.Compare(a.source, b.source) })
	states, err := productAutomaton(slices.CompactFunc(patterns, func(a, b *pattern) bool { return a.source == b.source }))
	if err != nil {
		return err
	}
	var samples []string
	regionOf, regions := make([]int, len(states)), map[string]int{}
	for at, s := range states {
		if _, ok := regions[s.accepted]; !ok {
			regions[s.accepted], samples = len(samples), append(samples, sample(states, at))
		}
		regionOf[at] = regions[s.accepted]
	}
	count, next, sizes := make([]Size, len(states)), make([]Size, len(states)), make([]Size, len(samples))
	count[0] = 1
	longest := slices.Max(append([]int{0}, m.lengths...))
	last := longest + 2*len(states) + 1
	for length, work, reached := 0, 0, []int{0}; length <= last; length++ {
		if work += len(reached); work > maxPatternWork {
			return ErrPatterns
		}
		from := len(reached)
		for _, at := range reached[:from] {
			size := &sizes[regionOf[at]]
			if *size = size.plus(count[at]); length > longest+len(states) {
				*size = Infinite // a text this long went round a cycle
			}
			for _, s := range states[at].steps {
				if next[s.to] == 0 {
					reached = append(reached, s.to)
				}
				next[s.to] = next[s.to].plus(count[at].times(s.count))
			}
			count[at] = 0
		}
		count, next, reached = next, count, slices.Delete(reached, 0, from)
		if length == last || slices.Contains(m.lengths, length) || slices.Contains(m.lengths, length+1) {
			for region, size := range sizes {
				if size > 0 {
					emit(samples[region], length, size)
				}
			}
			clear(sizes)
		}
	}
	return nil
}
