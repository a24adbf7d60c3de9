package reason

import (
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// clearByUnion clears the classes whose own model can be glued to an isolated individual's at the root,
// with no rule left to fire. In a large ontology that is most classes, and it spares building their successors.
func (b *backbone) clearByUnion(t *tableau.Tableau, i owl.IndividualID, r *row) {
	if b.classes == nil || r.open.Empty() {
		return
	}
	var literals []rules.Literal
	for l := range t.Literals(i) {
		literals = append(literals, l)
	}
	labels := rules.NewLabels(b.Rules)
	own, roles := labels.AddAll(b.Label[i], literals), bitset.New[rules.Role](len(b.Rules.Supers))
	// The label must be the model's, with nothing added.
	if own.Clash || len(own.Choices) > 0 || slices.ContainsFunc(own.Literals, func(l rules.Literal) bool { return !t.Has(i, l) }) {
		return
	}
	for role := range t.Roles(i) {
		roles.Or(b.Rules.Supers[role])
	}
	for _, a := range own.AtLeasts { // their successors may be the class graph's
		roles.Or(b.Rules.Supers[b.Rules.Atoms[a].Role])
	}
	unites, done := labels.Unites(own)
	defer done()
	var class []rules.Literal
	for p := range r.open.All() {
		c, ok := b.Rules.Class(b.literals[p].Atom())
		if !ok || b.literals[p].Negated() || b.classes[c].Model[0] == nil || !r.open.Has(p) {
			continue
		}
		if class = append(append(class[:0], b.classes[c].Model[0]...), b.classes[c].Model[1]...); b.apart(own, roles, class) && unites(class) {
			for _, l := range class {
				if p := b.probeOf[l]; p >= 0 {
					r.open.Remove(p)
				}
			}
		}
	}
}

// apart reports whether neither side's restrictions reach the other's neighbours. Roles are those of
// the individual's edges, with their super-roles.
func (b *backbone) apart(own *rules.Label, roles bitset.Set[rules.Role], class []rules.Literal) bool {
	r := b.Rules
	for _, l := range class {
		if l.Negated() || own.Has(l) {
			continue
		}
		reaches := func(all rules.Atom) bool {
			return r.Under(r.Atoms[l.Atom()].Role, r.Atoms[all].Role) && !slices.Contains(class, all.Literal())
		}
		switch d := &r.Atoms[l.Atom()]; {
		case r.Effects[l.Atom()].Qualifies != nil,
			(d.Kind == rules.All || d.Kind == rules.AtMost) && roles.Has(d.Role),
			d.Kind == rules.AtLeast && (r.Counted.Has(d.Role) || slices.ContainsFunc(own.Alls, reaches)):
			return false
		}
	}
	return true
}
