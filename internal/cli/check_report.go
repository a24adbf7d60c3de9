package cli

import (
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/slice"
)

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
		out.linef("  Empty as a result: %s, which 'ontokern classify' lists under owl:Nothing.", display.Plural(n, "more class"))
	}
	if r.UndecidedClasses > 0 {
		out.linef("  Undecided: %s.", display.Plural(r.UndecidedClasses, "class"))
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
	classes := display.Plural(n.Classes-n.ObsoleteClasses, "class")
	if n.ObsoleteClasses > 0 {
		classes += " and " + display.Plural(n.ObsoleteClasses, "obsolete one")
	}
	out.linef("%s, %s, %s, %s", classes, display.Plural(n.ObjectProperties, "object property"),
		display.Plural(n.DataProperties, "data property"), display.Plural(n.Individuals, "individual"))
	out.linef("%s, %s", display.Plural(n.LogicalAxioms-n.Assertions, "class or property axiom"), display.Plural(n.Assertions, "assertion"))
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
	number := 1
	for _, group := range slice.Runs(clashes, func(c ontokern.Clash) int { return c.Group }) {
		out.linef("")
		for _, c := range group {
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
		if shared := group[0].Axioms; len(shared) > 0 {
			out.linef("  because of:")
			out.axioms("    ", shared)
		}
	}
}
