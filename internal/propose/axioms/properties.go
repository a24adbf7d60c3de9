package axioms

import (
	"context"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/link"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
)

// evenChance stands for the share by chance where nothing tells it.
const evenChance = 0.5

func (m *miner) expression(r link.Role) owl.ObjectPropertyExpression {
	p, _ := m.Property(r).(owl.ObjectPropertyExpression)
	return p
}

func (m *miner) findDataAxioms() {
	facts := make([][]int, m.o.DataProperties.Len())
	for i, f := range m.o.Values {
		facts[f.Property] = append(facts[f.Property], i)
	}
	stated := func(i int) owl.Axiom { return m.o.Statement(m.o.ValueID(i)).Axiom }
	datatype := func(i int) owl.Datatype { return m.o.Literals[m.o.Values[i].Value].Datatype }
	for p, property := range m.o.DataProperties.All() {
		single, own, uses := &proposal.Sign{Cases: "subjects", Outcome: "have just one value"}, facts[p], map[owl.Datatype]int{}
		var subjects []owl.IndividualID
		values := map[owl.LiteralID]int{}
		for _, run := range slice.Runs(own, func(i int) owl.IndividualID { return m.o.Values[i].Subject }) {
			subjects = append(subjects, m.o.Values[run[0]].Subject)
			for _, i := range run {
				uses[datatype(i)]++
				values[m.o.Values[i].Value]++
			}
			if single.Such++; len(run) == 1 {
				single.Members++
				continue
			}
			for _, i := range run {
				single.Exceptions = append(single.Exceptions, stated(i))
			}
		}
		m.keep(owl.FunctionalDataProperty{Property: property}, oneValueForm, single, singleness(oneValueForm, single.Members, single.Such, m.population(subjects), values))
		for _, d := range slices.Sorted(maps.Keys(uses)) {
			if 2*uses[d] > len(own) && d.Standard() && d != owl.RDFLangString {
				sign := &proposal.Sign{Such: len(own), Members: uses[d], Cases: "values", Outcome: "have this datatype"}
				for _, i := range own {
					if datatype(i) != d {
						sign.Exceptions = append(sign.Exceptions, stated(i))
					}
				}
				m.add(owl.DataPropertyRange{Property: property, Range: d}, datatypeForm, sign, evenChance)
			}
		}
	}
}

func (m *miner) findPropertyAxioms(ctx context.Context, seed uint64) error {
	paths, err := m.ShortPaths(ctx, fit.SeedFor(seed, "paths of axioms"))
	if err != nil {
		return err
	}
	found := make([][]pattern, m.o.ObjectProperties.Len())
	err = parallel.For(ctx, len(found), func(p int) {
		own, role := *m, link.Role(2*p)
		own.found = nil
		own.addFunctional(role, owl.Functional, "subjects", "have just one value")
		own.addFunctional(role.Inverse(), owl.InverseFunctional, "objects", "have just one subject")
		for _, path := range paths[role] {
			own.addInclusion(path, role)
		}
		found[p] = own.found
	})
	m.found = append(m.found, slices.Concat(found...)...)
	return err
}

func (m *miner) addFunctional(role link.Role, c owl.Characteristic, cases, outcome string) {
	sign := &proposal.Sign{Such: len(m.Sources(role)), Cases: cases, Outcome: outcome}
	several := slices.DeleteFunc(slices.Clone(m.Sources(role)), func(n link.Node) bool { return len(m.To(n, role)) == 1 })
	sign.Members = sign.Such - len(several)
	uses := map[link.Node]int{}
	for _, n := range m.Sources(role.Inverse()) {
		uses[n] = len(m.To(n, role.Inverse()))
	}
	confidence := singleness(functionalForm, sign.Members, sign.Such, m.population(m.sources(role)), uses)
	if m.keep(owl.ObjectPropertyCharacteristic{Characteristic: c, Property: m.expression(role &^ 1)}, functionalForm, sign, confidence) >= leastConfidence {
		for _, n := range several {
			for _, to := range m.To(n, role) {
				sign.Exceptions = append(sign.Exceptions, m.Axiom(link.Link{From: n, Role: role, To: to}))
			}
		}
	}
}

// A tally counts the pairs that a path joins, and those of them that a role joins too.
type tally struct {
	pairs, agree int
	// starts and ends count the distinct nodes at either end, since the pairs of one node are not independent cases.
	starts, ends int
	lacking      []link.Link
}

// count gives up, and returns nothing, once most pairs disagree or the path proves to join nearly everything.
func (m *miner) count(path []link.Role, role link.Role) (t tally) {
	const leastPairs, maxWork = 300, 20_000_000
	var reached []link.Node
	ends, work := map[link.Node]bool{}, 0
	for _, from := range slices.Backward(m.Sources(path[0])) { // those with fewest links first
		reached = append(reached[:0], m.To(from, path[0])...)
		if len(path) == 2 {
			reached = reached[:0]
			for _, middle := range m.To(from, path[0]) {
				reached = append(reached, m.To(middle, path[1])...)
			}
			work += len(reached)
			slices.Sort(reached)
		}
		before := t.pairs
		for _, to := range slices.Compact(reached) {
			if l := (link.Link{From: from, Role: role, To: to}); m.Has(l) {
				t.agree++
			} else {
				t.lacking = append(t.lacking, l)
			}
			t.pairs, ends[to] = t.pairs+1, true
		}
		if t.starts += min(1, t.pairs-before); t.pairs > leastPairs && 4*t.agree < t.pairs || work > maxWork {
			return tally{}
		}
	}
	t.ends = len(ends)
	return t
}

// addInclusion adds the axiom that says that a path of one or two steps implies a role.
func (m *miner) addInclusion(path []link.Role, role link.Role) {
	super, transitive := m.expression(role), slices.Equal(path, []link.Role{role, role})
	t := m.count(path, role)
	if min(t.starts, t.ends) < 3 || 2*t.agree <= t.pairs {
		return
	}
	sign := &proposal.Sign{Cases: "links", Outcome: "are also links of the second property"}
	var a owl.Axiom = owl.SubObjectPropertyOf{Sub: m.expression(path[0]), Super: super}
	f := subpropertyForm
	switch {
	case transitive:
		a, f = owl.ObjectPropertyCharacteristic{Characteristic: owl.Transitive, Property: super}, transitiveForm
		sign.Cases, sign.Outcome = "pairs that two links join", "are joined by one"
	case len(path) == 2:
		a, f = owl.SubPropertyChainOf{Chain: []owl.ObjectPropertyExpression{m.expression(path[0]), m.expression(path[1])}, Super: super}, chainForm
		sign.Cases, sign.Outcome = "pairs that the chain joins", "have the link"
	case path[0] == role.Inverse():
		a, f, sign.Outcome = owl.ObjectPropertyCharacteristic{Characteristic: owl.Symmetric, Property: super}, inverseForm, "go both ways"
	default:
		if back := m.count([]link.Role{role}, path[0]); inverseForm.confidence(back.agree, back.pairs, 0) >= likely && inverseForm.confidence(t.agree, t.pairs, 0) >= likely {
			if path[0] < role {
				return // the other property has it
			}
			t.pairs, t.agree, t.lacking = t.pairs+back.pairs, t.agree+back.agree, append(t.lacking, back.lacking...)
			a, f, sign.Outcome = owl.InverseObjectProperties{First: super, Second: m.expression(path[0] &^ 1)}, inverseForm, "have a link back by the other property"
			if !path[0].Backward() {
				a, f, sign.Outcome = owl.EquivalentObjectProperties{super, m.expression(path[0])}, subpropertyForm, "are also links of the other property"
			}
		}
	}
	links := 0
	for _, n := range m.Sources(role) {
		links += len(m.To(n, role))
	}
	density := float64(links) / float64(len(m.Sources(role))*len(m.Sources(role.Inverse())))
	if sign.Such, sign.Members = t.pairs, t.agree; m.add(a, f, sign, density) >= leastConfidence {
		sign.Absent = true
		for _, l := range t.lacking {
			sign.Exceptions = append(sign.Exceptions, m.Axiom(l))
		}
	}
}
