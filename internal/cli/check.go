package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/check"
)

func checkCommand() *command {
	var options ontokern.CheckOptions
	return &command{
		use:   "check FILE...",
		short: "Tell what was read, and explain every contradiction and empty class",
		long: `Tell what was read and what was not understood. Then find every contradiction
and every class that can have no member, and explain them. The exit status is 1
if there is one, or if a further test fails. It is 3 if consistency could not be
proved for all logical axioms.

Slips such as an obsolete parent or a duplicate label are listed as problems.
They fail the check only with --fail-on.`,
		example: "  ontokern check examples/zoo.ttl\n  ontokern check edit.owl --entails release.owl --fail-on-equivalence",
		formats: append(slices.Clone(reportFormats), formatGitHub),
		flags: func(f flagSet) {
			f.inputVar(&options.Entails, "entails", "test that the logical axioms of `FILE` follow")
			f.BoolVar(&options.Equivalences, "fail-on-equivalence", false, "fail if two classes are equivalent and no equivalence axiom states it")
			choiceVar(f, &options.FailOn, "fail-on", "fail if a problem is of this `LEVEL` or a more severe one", check.Levels...)
			f.BoolVar(&options.AllowUnused, "allow-unused", false, "pass although some axioms outside OWL 2 DL could not be checked")
		},
		run: func(ctx context.Context, r *run) error {
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			report, err := o.Check(ctx, options)
			if err != nil {
				return err
			}
			if err := r.reads(report.Files...); err != nil {
				return err
			}
			switch r.format {
			case formatJSON:
				err = r.json(report)
			case formatGitHub:
				err = annotateReport(r.prose(), report)
			default:
				err = writeReport(r.prose(), report, options)
			}
			switch {
			case err != nil:
				return err
			case report.Failed():
				return errCheckFailed
			}
			return report.Err()
		},
	}
}

// fewPlaces is how many places of one kind the text names. JSON has them all.
const fewPlaces = 5

func writeReport(out prose, r *ontokern.Report, options ontokern.CheckOptions) error {
	writeContents(out, r.Contents)
	out.linef("")
	out.linef("Consistent: %s", word(r.Consistent))
	if len(r.Unchecked) > 0 {
		out.linef("  The other axioms are consistent, but these could not be checked:")
		writeFew(out, "    ", r.Unchecked)
	}
	writeClashes(out, r.Clashes)
	if len(r.Unsatisfiable) > 0 {
		out.linef("")
	}
	out.linef("Empty classes: %d", len(r.Unsatisfiable))
	for _, empty := range r.RootCauses {
		out.linef("  %s can have no member:", empty.Class)
		out.axioms("    ", empty.Proof)
	}
	if n := len(r.Unsatisfiable) - len(r.RootCauses); n > 0 {
		out.linef("  %s empty as a result; 'ontokern classify' lists them under owl:Nothing.", count(n, "more class is", "more classes are"))
	}
	if r.UndecidedClasses > 0 {
		out.linef("  %s undecided.", count(r.UndecidedClasses, "class is", "classes are"))
	}
	if options.Equivalences {
		out.linef("Inferred equivalences: %d", len(r.Equivalences))
		for _, e := range r.Equivalences {
			out.linef("  %s and %s have the same members:", e.Classes[0], e.Classes[1])
			out.axioms("    ", e.Proof)
		}
	}
	if options.Entails != "" {
		out.linef("Entails %s: %s", options.Entails, word(r.Entails))
		out.axioms("  does not follow: ", r.NotEntailed)
		out.axioms("  undecided: ", r.Open)
	}
	writeProblems(out, r.Problems)
	return out.Flush()
}

func writeProblems(out prose, problems []check.Problem) {
	const shownOfEach = 20
	if len(problems) > 0 {
		out.linef("Problems: %d", len(problems))
	}
	counts, hidden := map[check.Code]int{}, 0
	for _, p := range problems {
		if counts[p.Code]++; counts[p.Code] <= shownOfEach {
			out.linef("  %s: %s %s: %s", p.Place(), p.Level, p.Code, p.Message)
		} else {
			hidden++
		}
	}
	if hidden > 0 {
		out.linef("  and %d more; --format json lists them", hidden)
	}
}

func word(verdict *bool) ontokern.Answer {
	switch {
	case verdict == nil:
		return ontokern.Undecided
	case *verdict:
		return ontokern.Yes
	}
	return ontokern.No
}

func writeContents(out prose, c ontokern.Contents) {
	for _, d := range c.Documents {
		verb := "Read"
		if d.Imported {
			verb = "Imported"
		}
		out.linef("%s %s (%s)", verb, d.Path, d.Syntax)
	}
	n := c.Counts
	classes := count(n.Classes-n.ObsoleteClasses, "class", "classes")
	if n.ObsoleteClasses > 0 {
		classes += " and " + count(n.ObsoleteClasses, "obsolete one", "obsolete ones")
	}
	out.linef("%s, %s, %s, %s", classes, count(n.ObjectProperties, "object property", "object properties"),
		count(n.DataProperties, "data property", "data properties"), count(n.Individuals, "individual", "individuals"))
	out.linef("%s, %s", count(n.LogicalAxioms-n.Assertions, "class or property axiom", "class and property axioms"), count(n.Assertions, "assertion", "assertions"))
	out.linef("Profile: OWL 2 %s", strings.Join(c.Profiles, ", "))
	for _, v := range c.OutsideDL {
		if v.First != "" {
			v.Cause += ", first at " + v.First
		}
		out.linef("  not DL: %d × %s", v.Count, v.Cause)
	}
	for _, u := range c.Unused {
		out.linef("%s%s: %d × %s", strings.ToUpper(u.Extent()[:1]), u.Extent()[1:], len(u.Places), u.Cause)
		writeFew(out, "  ", u.Places)
	}
}

func writeFew(out prose, indent string, all []ontokern.Axiom) {
	out.axioms(indent, all[:min(len(all), fewPlaces)])
	if len(all) > fewPlaces {
		out.linef("%sand %d more; --format json lists them", indent, len(all)-fewPlaces)
	}
}

// writeClashes states each group's class axioms once, after the assertions that break them.
func writeClashes(out prose, clashes []ontokern.Clash) {
	for number := 1; len(clashes) > 0; {
		size := slices.IndexFunc(clashes, func(c ontokern.Clash) bool { return c.Group != clashes[0].Group })
		if size < 0 {
			size = len(clashes)
		}
		out.linef("")
		for _, c := range clashes[:size] {
			switch {
			case c.IllTyped:
				out.linef("  Clash %d, an ill-typed literal:", number)
			case len(c.Assertions) == 0:
				out.linef("  Clash %d, whatever the data say,", number)
			default:
				out.linef("  Clash %d:", number)
			}
			out.axioms("    ", c.Assertions)
			writeFew(out, "    also against these: ", c.Related)
			number++
		}
		if shared := clashes[0].Axioms; len(shared) > 0 {
			out.linef("  because of:")
			out.axioms("    ", shared)
		}
		clashes = clashes[size:]
	}
}
