package matches

import (
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

func unnamed(string, fit.Seed) string { return "" }

func misspelt(name string, seed fit.Seed) string {
	letters := []rune(name)
	if len(letters) < 2 {
		return name
	}
	at := seed.Rand().IntN(len(letters))
	return string(slices.Delete(letters, at, at+1))
}

// copying matches the classes with those of a copy that has other IRIs, the same named parents and relations, and one
// name for each class, of which some are altered.
func copying(alter func(name string, seed fit.Seed) string) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(_ context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		o, altered := in.Ontology, map[owl.Class]bool{}
		live := slices.DeleteFunc(slices.Clone(o.Classes.All()), func(c owl.Class) bool { return o.Obsolete(owl.IRI(c)) })
		for _, c := range proposal.Sample(in, live, fraction) {
			altered[c] = true
		}
		b, copies, t := new(owl.Builder), map[owl.Class]owl.Class{}, &proposal.Test{Input: in.With(o)}
		for n, at := range fit.Shuffled(fit.SeedFor(in.Seed, "copied classes"), len(live)) {
			c := live[at]
			copies[c] = owl.Class(fmt.Sprintf("%scopy/%07d", owl.Ontokern, n))
			b.Mention(owl.Entity{Kind: owl.ClassKind, IRI: owl.IRI(copies[c])})
			name := o.Display(owl.IRI(c))
			if altered[c] {
				name = alter(name, fit.SeedFor(in.Seed, "altered names").At(at))
				t.Answers = append(t.Answers, proposal.Adding(axiom(owl.IRI(c), match.Exact, owl.IRI(copies[c]))))
			}
			if name != "" {
				b.Add(owl.Statement{Axiom: owl.AnnotationAssertion{Property: owl.Label, Subject: owl.IRI(copies[c]), Value: owl.AnnotationValue{Literal: owl.String(name)}}})
			}
		}
		copied := func(x owl.ClassExpression) owl.Class {
			class, _ := x.(owl.Class)
			return copies[class]
		}
		for _, s := range o.Axioms {
			a, _ := s.Axiom.(owl.SubClassOf)
			some, _ := a.Super.(owl.ObjectSomeValuesFrom)
			if sub := copied(a.Sub); sub != "" && copied(a.Super) != "" {
				b.Add(owl.Statement{Axiom: owl.SubClassOf{Sub: sub, Super: copied(a.Super)}})
			} else if sub != "" && copied(some.Filler) != "" {
				b.Add(owl.Statement{Axiom: owl.SubClassOf{Sub: sub, Super: owl.ObjectSomeValuesFrom{Property: some.Property, Filler: copied(some.Filler)}}})
			}
		}
		t.Input.Other, t.Subject = in.With(b.Build()), func(term owl.IRI) bool { return altered[owl.Class(term)] }
		return t, nil
	}
}
