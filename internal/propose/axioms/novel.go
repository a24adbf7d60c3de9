package axioms

import (
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

func ontologyOf(axioms ...owl.Axiom) *owl.Ontology {
	var b owl.Builder
	for _, a := range axioms {
		b.Add(owl.Statement{Axiom: a})
	}
	return b.Build()
}

// schemaOf returns the class and property axioms of an ontology that pass a test.
func schemaOf(o *owl.Ontology, keep func(owl.Axiom) bool) (axioms []owl.Axiom) {
	for _, s := range o.Axioms {
		if !owl.IsAssertion(s.Axiom) && keep(s.Axiom) {
			axioms = append(axioms, s.Axiom)
		}
	}
	return axioms
}

func anyAxiom(owl.Axiom) bool { return true }

// entailed reports of each axiom whether some premises are shown to entail it.
func entailed(ctx context.Context, in *proposal.Input, premises []owl.Axiom, axioms ...owl.Axiom) ([]bool, error) {
	r, err := reason.New(ctx, ontologyOf(premises...), in.Reasoning)
	if err != nil {
		return nil, err
	}
	conclusion := ontologyOf(axioms...)
	answers, err := r.Entails(ctx, conclusion)
	if err != nil {
		return nil, err
	}
	find, follows := conclusion.Finder(), make([]bool, len(axioms))
	for i, a := range axioms {
		id, ok := find(a)
		follows[i] = ok && answers[id] == reason.Yes
	}
	return follows, nil
}

// aboutRoles reports whether an axiom relates object properties, or depends on how they are related.
func aboutRoles(a owl.Axiom) bool {
	switch a.(type) {
	case owl.SubObjectPropertyOf, owl.SubPropertyChainOf, owl.EquivalentObjectProperties, owl.InverseObjectProperties, owl.ObjectPropertyCharacteristic:
		return true
	}
	return false
}

// novel keeps those of some patterns, most confident first, that the schema does not entail. Those about roles must
// also add something to the earlier ones, and stay within OWL 2 DL together with them.
func novel(ctx context.Context, in *proposal.Input, patterns []pattern) (kept []pattern, err error) {
	schema, axioms := schemaOf(in.Ontology, anyAxiom), make([]owl.Axiom, len(patterns))
	for i, p := range patterns {
		axioms[i] = p.axiom
	}
	known, err := entailed(ctx, in, schema, axioms...)
	if err != nil {
		return nil, err
	}
	box, chained := newRoleBox(schema), map[owl.ObjectProperty]bool{}
	for i, p := range patterns {
		if known[i] {
			continue
		} else if !aboutRoles(p.axiom) {
			kept = append(kept, p)
			continue
		}
		// One chain for each property is enough to review: most others are rewordings of it.
		chain, isChain := p.axiom.(owl.SubPropertyChainOf)
		if isChain && chained[chain.Super.Property] || deadline.Passed(ctx) {
			continue
		}
		if taken, err := box.add(ctx, in, p.axiom); err != nil {
			return nil, err
		} else if taken {
			kept, chained[chain.Super.Property] = append(kept, p), true
		}
	}
	return kept, nil
}

// A roleBox holds the axioms that decide what follows for roles, and which of them may be counted.
type roleBox struct {
	about map[owl.IRI][]int // the places of the axioms that mention each property
	all   []owl.Axiom
}

func newRoleBox(schema []owl.Axiom) *roleBox {
	b := &roleBox{about: map[owl.IRI][]int{}}
	for _, a := range schema {
		if aboutRoles(a) || needsSimpleRoles(a) {
			b.put(a)
		}
	}
	return b
}

// needsSimpleRoles reports whether OWL 2 DL may forbid an axiom once a property of it has a chain.
func needsSimpleRoles(a owl.Axiom) bool {
	text := owl.Text(a)
	return slices.ContainsFunc([]string{"Cardinality(", "ObjectHasSelf(", "DisjointObjectProperties("}, func(word string) bool { return strings.Contains(text, word) })
}

func eachProperty(a owl.Axiom, visit func(owl.IRI)) {
	owl.Entities(a, func(e owl.Entity) {
		if e.Kind == owl.ObjectPropertyKind {
			visit(e.IRI)
		}
	})
}

func (b *roleBox) put(a owl.Axiom) {
	eachProperty(a, func(p owl.IRI) { b.about[p] = append(b.about[p], len(b.all)) })
	b.all = append(b.all, a)
}

// related returns the axioms that are joined to one by shared properties.
func (b *roleBox) related(a owl.Axiom) []owl.Axiom {
	found, seen := []owl.Axiom{a}, map[int]bool{}
	for i := 0; i < len(found); i++ {
		eachProperty(found[i], func(p owl.IRI) {
			for _, at := range b.about[p] {
				if !seen[at] {
					seen[at], found = true, append(found, b.all[at])
				}
			}
		})
	}
	return found[1:]
}

func (b *roleBox) add(ctx context.Context, in *proposal.Input, a owl.Axiom) (bool, error) {
	related := b.related(a)
	var unused [2]int
	for i, axioms := range [][]owl.Axiom{related, append(slices.Clip(related), a)} {
		r, err := reason.NewIfConsistent(ctx, ontologyOf(axioms...), in.Reasoning)
		if r == nil {
			return false, err
		}
		unused[i] = len(r.Unused())
	}
	if unused[1] > unused[0] {
		return false, nil
	}
	follows, err := entailed(ctx, in, slices.DeleteFunc(related, func(a owl.Axiom) bool { return !aboutRoles(a) }), a)
	if err != nil || follows[0] {
		return false, err
	}
	b.put(a)
	return true, nil
}
