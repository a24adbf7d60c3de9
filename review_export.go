package ontokern

import (
	"cmp"
	"io"
	"slices"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
)

// standing returns the decisions that count, in the order of their keys, so that an export reads well in a diff.
func (r *Review) standing() ([]decision.Decision, error) {
	if _, err := r.proved.result(); err != nil {
		return nil, err
	}
	ruled := r.ruling.Load()
	all := slices.DeleteFunc(slices.Clone(ruled.decisions), func(d decision.Decision) bool { return !ruled.stands(d.Key) })
	slices.SortFunc(all, func(a, b decision.Decision) int {
		return cmp.Or(cmp.Compare(a.Queue, b.Queue), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Object, b.Object))
	})
	return all, nil
}

// WriteAdditions writes the accepted types and parents, and the types that take the place of wrong ones.
// None has the mark of a guess.
func (r *Review) WriteAdditions(w io.Writer, syntax Syntax) error {
	return r.writeAccepted(export.Write, w, syntax, func(d decision.Decision) owl.Statement {
		if d.Queue == SuspectQueue { // its confidence and reason are about the old type
			return owl.Statement{Axiom: claimOf(d)}
		}
		return export.Reviewed(claimOf(d), d.Confidence, d.Reason)
	})
}

// WriteParents is WriteAdditions for the parents alone.
func (r *Review) WriteParents(w io.Writer, syntax Syntax) error {
	return r.writeAccepted(export.Write, w, syntax, func(d decision.Decision) owl.Statement {
		if d.Queue != ParentQueue {
			return owl.Statement{}
		}
		return export.Reviewed(claimOf(d), d.Confidence, d.Reason)
	})
}

// WriteRemovals writes the types that were found wrong, so that a tool can subtract them.
func (r *Review) WriteRemovals(w io.Writer, syntax Syntax) error {
	return r.writeAccepted(export.WriteExactly, w, syntax, func(d decision.Decision) owl.Statement {
		if d.Queue != SuspectQueue {
			return owl.Statement{}
		}
		return owl.Statement{Axiom: owl.ClassAssertion{Class: owl.Class(d.Object), Individual: owl.Individual(d.Subject)}}
	})
}

// writeAccepted leaves out the decisions whose statement has no axiom.
func (r *Review) writeAccepted(write func(io.Writer, Syntax, []owl.Statement, *owl.Ontology) error, w io.Writer, syntax Syntax,
	statement func(decision.Decision) owl.Statement,
) error {
	all, err := r.standing()
	if err != nil {
		return err
	}
	var statements []owl.Statement
	for _, d := range all {
		if s := statement(d); d.Verdict == Accepted && s.Axiom != nil {
			statements = append(statements, s)
		}
	}
	return write(w, syntax, statements, r.o.model)
}
