package rules

import (
	"encoding/binary"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Label is a set of literals that is closed under the clauses that leave no choice. It never changes.
type Label struct {
	ID       int32
	Literals []Literal // sorted
	Clash    bool
	// Alls, AtMosts and Data leave out the universal atoms, which are filed by role and by family.
	// Data keeps the universal ones that ask for a value.
	Alls, AtMosts, AtLeasts, Data []Atom
	Others                        []Atom     // Nominal, Self, Keyed and Ruled atoms
	Choices                       []ClauseID // clauses whose body holds and none of whose heads does

	dense bitset.Set[Literal] // nil where it would be large
}

// maxDense bounds the bit set of a label at 2 KiB.
const maxDense = 1 << 14

// Has reports whether the label holds l.
func (b *Label) Has(l Literal) bool {
	if b.dense != nil {
		return b.dense.Has(l)
	}
	return sparse.Has(b.Literals, l)
}

// Labels makes labels and shares equal ones, so that each step of reasoning is done once for all
// the individuals that take it. It serves one goroutine.
type Labels struct {
	rules     *Rules
	all       []*Label
	byKey     map[string]*Label
	steps     map[[2]int32]*Label
	longSteps map[string]*Label
	clash     *Label
	has       bitset.Set[Literal]
	list      []Literal
	open      []ClauseID
	buffer    []byte
	rescan    bool // a frequent atom has come, whose clauses are listed under other atoms
}

// NewLabels returns a store that holds only the universal label.
func NewLabels(r *Rules) *Labels {
	s := &Labels{rules: r, byKey: map[string]*Label{}, steps: map[[2]int32]*Label{}, longSteps: map[string]*Label{}, has: bitset.New[Literal](2 * len(r.Atoms))}
	s.clash = &Label{ID: 1, Clash: true, Literals: []Literal{Top.Literal(), Bottom}}
	s.all = []*Label{r.Universal, s.clash}
	return s
}

// Len returns a bound on the ids of the labels made so far.
func (s *Labels) Len() int { return len(s.all) }

// Add returns the closure of a label and a literal.
func (s *Labels) Add(b *Label, l Literal) *Label {
	if b.Has(l) {
		return b
	}
	step := [2]int32{b.ID, int32(l)}
	next, ok := s.steps[step]
	if !ok {
		next = s.AddAll(b, []Literal{l})
		s.steps[step] = next
	}
	return next
}

// AddSorted is [Labels.AddAll] that remembers the step, for those who take it with the same list.
func (s *Labels) AddSorted(b *Label, literals []Literal) *Label {
	s.buffer = AppendKey(AppendKey(s.buffer[:0], literals), []int32{b.ID})
	next, ok := s.longSteps[string(s.buffer)]
	if !ok {
		key := string(s.buffer)
		next = s.AddAll(b, literals)
		s.longSteps[key] = next
	}
	return next
}

// AddAll returns the closure of a label and several literals.
func (s *Labels) AddAll(b *Label, literals []Literal) *Label {
	defer s.forget()
	if !s.derive(b, literals) {
		return s.clash
	}
	if len(s.list) == len(b.Literals) {
		return b
	}
	slices.Sort(s.list)
	s.buffer = AppendKey(s.buffer[:0], s.list)
	next, ok := s.byKey[string(s.buffer)]
	if !ok {
		next = s.freeze()
		next.ID = int32(len(s.all))
		s.all, s.byKey[string(s.buffer)] = append(s.all, next), next
	}
	return next
}

// Refuted calls visit for each probe that clashes with the label without any choice.
func (s *Labels) Refuted(b *Label, probes []Literal, visit func(probe int)) {
	defer s.forget()
	s.derive(b, nil)
	for i, l := range probes {
		if !s.propagate([]Literal{l}) {
			visit(i)
		}
		s.backTo(b)
	}
}

// Unites returns a test of whether the union of b and another label is closed already: free of clashes,
// with no clause left to fire. The store can do nothing else until done is called.
func (s *Labels) Unites(b *Label) (test func([]Literal) bool, done func()) {
	s.derive(b, nil)
	return func(other []Literal) bool {
		defer s.backTo(b)
		size := len(s.list)
		for _, l := range other {
			if !s.has.Has(l) {
				size++
			}
		}
		return s.propagate(other) && len(s.list) == size && len(s.open) == 0
	}, s.forget
}

func (s *Labels) backTo(b *Label) {
	for _, l := range s.list[len(b.Literals):] {
		s.has.Remove(l)
	}
	s.list, s.open = s.list[:len(b.Literals)], append(s.open[:0], b.Choices...)
}

// AppendKey appends numbers to a key for a map.
func AppendKey[T ~int32](key []byte, numbers []T) []byte {
	for _, n := range numbers {
		key = binary.LittleEndian.AppendUint32(key, uint32(n))
	}
	return key
}

// universal makes the universal label, which no store owns.
func (s *Labels) universal() *Label {
	consistent := s.propagate([]Literal{Top.Literal()})
	slices.Sort(s.list)
	label := s.freeze()
	label.Clash = !consistent
	return label
}

func (s *Labels) forget() {
	for _, l := range s.list {
		s.has.Remove(l)
	}
	s.list, s.open = s.list[:0], s.open[:0]
}

func (s *Labels) derive(b *Label, literals []Literal) bool {
	s.list, s.open = append(s.list, b.Literals...), append(s.open, b.Choices...)
	for _, l := range b.Literals {
		s.has.Add(l)
	}
	return !b.Clash && s.propagate(literals)
}

func (s *Labels) push(l Literal) {
	if !s.has.Has(l) {
		s.has.Add(l)
		s.list = append(s.list, l)
	}
}

func (s *Labels) holds(a Atom) bool { return s.has.Has(a.Literal()) }

// forbidden reports whether the atom would clash at once.
func (s *Labels) forbidden(a Atom) bool {
	_, excluded := s.rules.Excluder(a, s.holds, s.list)
	return excluded || s.has.Has(a.Literal().Not())
}

// propagate adds literals and all that follows from them, and reports whether that is free of clashes.
func (s *Labels) propagate(literals []Literal) bool {
	next := len(s.list)
	for _, l := range literals {
		s.push(l)
	}
	for next < len(s.list) {
		for ; next < len(s.list); next++ {
			l := s.list[next]
			if s.has.Has(l.Not()) || !l.Negated() && !s.fire(l.Atom()) {
				return false
			}
		}
		for i := 0; s.rescan && i < next; i++ {
			if e := &s.rules.Effects[s.list[i].Atom()]; !e.Frequent {
				s.fireClauses(e.Clauses)
			}
		}
		if s.rescan = false; !s.narrowChoices() {
			return false
		}
	}
	return true
}

func (s *Labels) fire(a Atom) bool {
	effects := &s.rules.Effects[a]
	for _, l := range effects.Implies {
		s.push(l)
	}
	s.fireClauses(effects.Clauses)
	s.rescan = s.rescan || effects.Frequent
	return !s.forbidden(a)
}

func (s *Labels) fireClauses(ids []ClauseID) {
clauses:
	for _, id := range ids {
		clause := &s.rules.Clauses[id]
		for _, b := range clause.Body {
			if !s.holds(b) {
				continue clauses
			}
		}
		if len(clause.Head) == 1 {
			s.push(clause.Head[0].Literal())
		} else if !slices.Contains(s.open, id) {
			s.open = append(s.open, id)
		}
	}
}

// narrowChoices drops the open clauses that are met, and derives the head where only one is left.
func (s *Labels) narrowChoices() (consistent bool) {
	consistent = true
	s.open = slices.DeleteFunc(s.open, func(id ClauseID) bool {
		head := s.rules.Clauses[id].Head
		if slices.ContainsFunc(head, s.holds) {
			return true
		}
		options, option := 0, Top
		for i := 0; i < len(head) && options < 2; i++ {
			if !s.forbidden(head[i]) {
				options, option = options+1, head[i]
			}
		}
		if options == 1 {
			s.push(option.Literal())
		}
		consistent = consistent && options > 0
		return options < 2
	})
	return consistent
}

func (s *Labels) freeze() *Label {
	r := s.rules
	b := &Label{Literals: slices.Clone(s.list), Choices: slices.Sorted(slices.Values(s.open))}
	if 2*len(r.Atoms) <= maxDense {
		b.dense = s.has.Clone()
	}
	for _, l := range b.Literals {
		a := l.Atom()
		d := r.Atoms[a]
		if l.Negated() || d.Kind == Plain {
			continue
		}
		filed := r.Filed.Has(a)
		switch {
		case d.Kind == AtLeast:
			b.AtLeasts = append(b.AtLeasts, a)
		case d.Kind == Data && (!filed || !r.Bounds[d.N].AtMost):
			b.Data = append(b.Data, a)
		case d.Kind == All && !filed:
			b.Alls = append(b.Alls, a)
		case d.Kind == AtMost && !filed:
			b.AtMosts = append(b.AtMosts, a)
		case d.Kind == Nominal || d.Kind == Self || d.Kind == Keyed || d.Kind == Ruled:
			b.Others = append(b.Others, a)
		}
	}
	return b
}
