package ontokern

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
)

// SuspectOptions say which suspects are wanted.
type SuspectOptions struct {
	// MinConfidence is the least confidence to list.
	MinConfidence float64
}

// A Suspect is a stated type that the other data speak against. That it is wrong is a guess.
type Suspect struct {
	Individual Entity `json:"individual"`
	Class      Entity `json:"class"`
	// Confidence is the estimated probability that the type is wrong.
	Confidence float64 `json:"confidence"`
	// Instead is the likelier class, or nil if none stands out. InsteadConfidence is the probability that
	// the type is wrong and Instead is right.
	Instead           *Entity `json:"instead"`
	InsteadConfidence float64 `json:"insteadConfidence"`
	Reason            string  `json:"reason"`
}

// removal is the axiom that is probably wrong.
func (s Suspect) removal() owl.Axiom {
	return owl.ClassAssertion{Class: owl.Class(s.Class.IRI), Individual: owl.Individual(s.Individual.IRI)}
}

// addition is the axiom to put in its place, or nil.
func (s Suspect) addition() owl.Axiom {
	if s.Instead == nil {
		return nil
	}
	return owl.ClassAssertion{Class: owl.Class(s.Instead.IRI), Individual: owl.Individual(s.Individual.IRI)}
}

// Suspects returns the stated types that the other data speak against, most surely wrong first.
func (o *Ontology) Suspects(ctx context.Context, options SuspectOptions) ([]Suspect, error) {
	k, err := o.knowledge(ctx)
	if err != nil {
		return nil, err
	}
	model, err := suggest.Train(ctx, k, o.suggestOptions())
	if err != nil {
		return nil, err
	}
	var rows []Suspect
	scorer := model.NewScorer()
	for _, f := range o.model.Types {
		all := scorer.Plausibilities(f.Individual)
		at := slices.IndexFunc(all, func(p suggest.Plausibility) bool { return p.Class == f.Class })
		if at < 0 {
			continue
		}
		const rate = 0.02
		best := slices.MaxFunc(all, func(a, b suggest.Plausibility) int { return cmp.Compare(a.Chance, b.Chance) })
		if wrong := rate / (rate + all[at].Chance); wrong >= options.MinConfidence {
			s := Suspect{Individual: o.individualEntity(f.Individual), Class: o.classEntity(f.Class), Confidence: wrong,
				Reason: fmt.Sprintf("its links and values give the class a chance of %.2g", all[at].Chance)}
			if best.Class != f.Class {
				s.Instead, s.InsteadConfidence = new(o.classEntity(best.Class)), wrong*best.Chance
			}
			rows = append(rows, s)
		}
	}
	slices.SortStableFunc(rows, func(a, b Suspect) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return rows, nil
}

// WriteRemovals writes the suspects' stated types, as they are stated, so that a tool can subtract them.
func (o *Ontology) WriteRemovals(w io.Writer, syntax Syntax, suspects []Suspect) error {
	statements := make([]owl.Statement, len(suspects))
	for i, s := range suspects {
		statements[i] = owl.Statement{Axiom: s.removal()}
	}
	return o.writeAxioms(w, syntax, statements)
}

// WriteAdditions writes the likelier types, each with its confidence, its reason and the mark of an unreviewed guess.
func (o *Ontology) WriteAdditions(w io.Writer, syntax Syntax, suspects []Suspect) error {
	var statements []owl.Statement
	for _, s := range suspects {
		if a := s.addition(); a != nil {
			statements = append(statements, export.Guess(a, s.InsteadConfidence, s.Reason))
		}
	}
	return o.writeAxioms(w, syntax, statements)
}
