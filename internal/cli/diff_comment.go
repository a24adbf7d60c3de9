package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/diff"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/table"
)

var diffTitles = map[diff.Kind]string{
	diff.Clash: "Contradictions", diff.Empty: "Classes that can have no member", diff.Problem: "Problems", diff.Equivalent: "Equivalent classes",
	diff.Term: "Terms", diff.Obsolete: "Obsolete terms", diff.Parent: "Parents", diff.Type: "Types", diff.Axiom: "Stated axioms", diff.Annotation: "Annotations",
}

// GitHub refuses a comment of more than 65,536 characters, so each section shows a part of this length.
const sectionBytes, longestText = 5000, 400

// writeComment writes Markdown for a pull request. All text of the ontology is code, so that it neither formats nor
// mentions anyone.
func writeComment(out prose, report *ontokern.Differences) error {
	code := func(text string) string {
		if letters := []rune(text); len(letters) > longestText {
			text = string(letters[:longestText]) + "…"
		}
		return "`" + strings.ReplaceAll(text, "`", "'") + "`"
	}
	name := func(e ontokern.Entity) string {
		if id := table.LocalName(e.IRI); e.Label != "" && e.Label != id {
			return code(e.Label) + " (" + code(id) + ")"
		}
		return code(table.LocalName(e.IRI))
	}
	out.linef("## What this change does to the ontology")
	out.linef("")
	switch {
	case len(report.Rows) == 0:
		out.linef("Nothing: both versions say the same.")
	case report.Failed():
		out.linef("**It brings a new contradiction, empty class or error.**")
	default:
		out.linef("It brings no new contradiction, empty class or error.")
	}
	section := func(row diff.Row) diff.Kind {
		if row.Change == diff.Suggested {
			return ""
		}
		return row.Kind
	}
	for _, run := range slice.Runs(report.Rows, section) {
		first, rows, counts := run[0], slices.Clone(run), map[diff.Change]int{}
		for _, row := range rows {
			counts[row.Change]++
		}
		title := fmt.Sprintf("%s: %d gained, %d lost", diffTitles[first.Kind], counts[diff.Gained], counts[diff.Lost])
		if first.Change == diff.Suggested {
			title = fmt.Sprintf("Suggestions, which are guesses: %d", len(rows))
		}
		out.linef("")
		out.linef("### %s", title)
		out.linef("")
		// What was only inferred is what a reviewer cannot see in the patch.
		slices.SortStableFunc(rows, func(a, b diff.Row) int { return cmp.Compare(fmt.Sprint(a.Stated), fmt.Sprint(b.Stated)) })
		for written := 0; len(rows) > 0 && written < sectionBytes; rows = rows[1:] {
			row := rows[0]
			parts := []string{name(row.Subject)}
			switch row.Kind {
			case diff.Axiom, diff.Annotation:
				parts = []string{code(row.Object.Label)}
			case diff.Parent, diff.Type, diff.Equivalent:
				parts[0] += map[diff.Kind]string{diff.Parent: " is a kind of ", diff.Type: " is a ", diff.Equivalent: " is the same as "}[row.Kind] + name(row.Object)
			}
			if reason := reasonOf(row, code); row.Text != "" {
				parts = []string{reason}
			} else if reason != "" {
				parts = append(parts, reason)
			}
			line := "- " + string(row.Change) + ": " + strings.Join(parts, " — ")
			if len(line) > sectionBytes/5 {
				line = "- " + string(row.Change) + ": " + name(row.Subject) + " — see the rows of `ontokern diff`"
			}
			out.linef("%s", line)
			written += len(line)
		}
		if len(rows) > 0 {
			out.linef("- and %d more", len(rows))
		}
	}
	return out.Flush()
}
