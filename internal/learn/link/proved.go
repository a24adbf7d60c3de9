package link

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A schema tells which links follow from others.
type schema struct {
	*Data
	reasoner *reason.Reasoner
	implied  [][]Role // by role: those that each of its links is a link of, itself included
}

func newSchema(d *Data, r *reason.Reasoner) *schema {
	s := &schema{d, r, make([][]Role, d.roles())}
	add := func(sub, super Role) {
		s.implied[sub], s.implied[sub+1] = append(s.implied[sub], super), append(s.implied[sub+1], super.Inverse())
	}
	for p := range owl.ObjectPropertyID(d.Ontology.ObjectProperties.Len()) {
		for _, super := range r.Implied(p) {
			add(Role(2*p), Role(super))
		}
	}
	for p := range owl.DataPropertyID(d.Ontology.DataProperties.Len()) {
		for _, super := range r.ImpliedData(p) {
			add(d.dataRole(p), d.dataRole(super))
		}
	}
	return s
}

// Restatements returns the links that are hidden along with some, since each says as much as one of them: by an
// inverse, a symmetric property or a sub-property.
func Restatements(d *Data, r *reason.Reasoner, hidden []Link) map[Link]bool {
	return newSchema(d, r).restatements(hidden)
}

func (s *schema) restatements(hidden []Link) map[Link]bool {
	all := make(map[Link]bool, len(hidden))
	for _, l := range hidden {
		all[l] = true
	}
	var more []Link
	for _, l := range s.Links {
		if supers := s.implied[l.Role]; len(supers) > 1 && slices.ContainsFunc(supers, func(super Role) bool { return all[Link{l.From, super, l.To}.Forward()] }) {
			more = append(more, l)
		}
	}
	for _, l := range more {
		all[l] = true
	}
	return all
}

// split returns the other links than some and their restatements, and the axioms that this leaves out.
func (s *schema) split(hidden []Link) (rest []Link, without []owl.AxiomID) {
	out := s.restatements(hidden)
	for i, l := range s.Links {
		if out[l] {
			without = append(without, s.IDs[i])
		} else {
			rest = append(rest, l)
		}
	}
	return rest, without
}

// A prover returns the answers to a question that are stated or follow without search, sorted.
type prover func(Question) []Node

// prover returns one for the reasoner's ontology without some of its axioms.
func (s *schema) prover(ctx context.Context, without []owl.AxiomID) (prover, error) {
	o := s.reasoner.Ontology()
	if len(o.Axioms) == 0 && len(o.Guesses()) == 0 {
		return func(Question) []Node { return nil }, nil // the graph has them all
	} else if without != nil {
		o = o.Without(without)
	}
	links, err := s.reasoner.Links(ctx, o)
	values := map[Question][]Node{}
	for _, f := range o.Values {
		for _, super := range s.implied[s.dataRole(f.Property)] {
			if n, ok := s.nodeOf[value{owl.DataPropertyID((super - s.dataRole(0)) / 2), f.Value}]; ok {
				forward, back := Question{Node(f.Subject), super}, Question{n, super.Inverse()}
				values[forward], values[back] = append(values[forward], n), append(values[back], forward.From)
			}
		}
	}
	return func(q Question) []Node {
		answers := slices.Clone(values[q])
		if role, ok := s.ObjectRole(q.Role); ok {
			for to := range links.Objects(owl.IndividualID(q.From), role) {
				answers = append(answers, Node(to))
			}
		}
		slices.Sort(answers)
		return answers
	}, err
}
