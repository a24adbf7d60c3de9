package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
)

func explainCommand() *command {
	var expression, individual, class string
	return &command{
		use:   "explain FILE... -q EXPR (--individual NAME | --class NAME)",
		short: "Show why an individual or class is, or is not, in a class expression",
		long: `Show a minimal set of axioms that proves the answer, with file and line.
Without any one of them the answer no longer follows from the rest of the set.

Where nothing is proved, show the evidence for a guess. For a stated type
that looks wrong, show what speaks against it.`,
		example: "  ontokern explain examples/zoo.ttl -q Animal --class Bird",
		learns:  true,
		formats: reportFormats,
		flags: func(f flagSet) {
			f.StringVarP(&expression, "query", "q", "", "a class expression `EXPR` in the Manchester syntax")
			f.StringVar(&individual, "individual", "", "explain the answer for this individual `NAME`")
			f.StringVar(&class, "class", "", "explain the answer for every member of this class `NAME`")
			decisionsVar(f)
			f.require("query")
			f.command.MarkFlagsOneRequired("individual", "class")
			f.command.MarkFlagsMutuallyExclusive("individual", "class")
		},
		run: func(ctx context.Context, r *run) error {
			o, err := r.loadDecided(ctx)
			if err != nil {
				return err
			}
			explain := o.ExplainIndividual
			if class != "" {
				explain = o.ExplainClass
			}
			e, err := explain(ctx, individual+class, expression)
			if err != nil {
				return err
			}
			if r.format == formatJSON {
				return cmp.Or(r.json(e), e.Err())
			}
			out := r.prose()
			writeExplanation(out, e, class != "")
			return cmp.Or(out.Flush(), e.Err())
		},
	}
}

func writeExplanation(out prose, e *ontokern.Explanation, ofClass bool) {
	is, isNot := "is in", "is not in"
	if ofClass {
		is, isNot = "is a subclass of", "is disjoint with"
	}
	switch e.Answer {
	case ontokern.Yes, ontokern.No:
		if e.Answer == ontokern.No {
			is = isNot
		}
		out.linef("%s: %s %s %s. This follows from %s:", e.Answer, e.Subject, is, e.Expression, display.Plural(len(e.Proof), "axiom"))
		out.axioms("  ", e.Proof)
	case ontokern.Unknown:
		out.linef("unknown: the ontology proves neither that %s %s %s, nor that it %s it.", e.Subject, is, e.Expression, isNot)
		if e.Evidence != nil {
			writeEvidence(out, fmt.Sprintf("suggested, not proved: %s, with a confidence of %.2f.", verdict(e.Evidence.Member), e.Evidence.Confidence), e.Evidence)
		}
	default:
		out.linef("undecided: whether %s %s %s was not settled within the limits of the search.", e.Subject, is, e.Expression)
	}
	if d := e.Doubt; d != nil {
		title := fmt.Sprintf("suspected, not proved: the statement is wrong, with a confidence of %.2f.", d.Confidence)
		if d.Confidence < ontokern.DefaultMinConfidence {
			title = fmt.Sprintf("estimated, not proved: the statement has a chance of %.2f to be wrong.", d.Confidence)
		} else if d.Instead != nil {
			title += fmt.Sprintf(" %s is likelier.", d.Instead)
		}
		writeEvidence(out, title, d)
	}
}

func writeEvidence(out prose, title string, e *ontokern.Evidence) {
	out.linef("")
	out.linef("%s", title)
	for _, sign := range e.Signs {
		if sign.Such == 0 && sign.Facts != nil { // each with its place
			writeFew(out, "  "+sign.Condition+": ", sign.Facts)
		} else {
			out.linef("  %s", sign.Text)
		}
	}
	nearest := func(title string, neighbours []proposal.Neighbour) {
		names := slice.Map(neighbours, func(n proposal.Neighbour) string { return fmt.Sprintf("%s (%.2f)", n.Individual, n.Similarity) })
		if len(names) > 0 {
			out.linef("nearest proved %s: %s", title, strings.Join(names, ", "))
		}
	}
	nearest("members", e.NearestMembers)
	nearest("non-members", e.NearestNonMembers)
}
