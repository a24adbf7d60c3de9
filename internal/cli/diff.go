package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/diff"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/table"
)

func diffCommand() *command {
	suggesting := diff.Auto
	return &command{
		use:   "diff OLD NEW",
		short: "Tell what a change does to an ontology, and to all that follows from it",
		long: `Diff lists the terms, axioms, inferred parents and types, empty classes, clashes
and problems that NEW has gained or lost. Each inference comes with the changed
axioms that cause it. Suggestions are added for the new and changed terms only.

Either side may be REVISION:PATH, a file as a git revision has it, with that
revision's imports. A REVISION alone means the other side's file.

The exit status is 1 if there is a new contradiction, empty class or error.`,
		example:  "  ontokern diff old.obo new.obo\n  ontokern diff origin/main edit.obo -o comment.md",
		minFiles: 2, proposes: true, formats: tableFormatsAnd(formatGitHub),
		flags: func(f flagSet) {
			choiceVar(f, &suggesting, "suggest", fmt.Sprintf("`WHEN` to add suggestions; auto does for up to %d changed terms", diff.FewTerms), diff.Auto, diff.Always, diff.Never)
			decisionsVar(f)
		},
		run: func(ctx context.Context, r *run) error {
			if len(r.inputs()) != 2 {
				return errors.New("diff takes two versions, OLD and NEW")
			}
			var versions [2]*ontokern.Ontology
			for i, name := range r.files {
				var err error
				if versions[i], err = r.loadVersion(ctx, name, r.inputs()[1-i]); err != nil {
					return err
				}
			}
			if versions[1] == nil { // the endpoint is the new version
				var err error
				if versions[1], err = r.loadWith(ctx, nil, r.options); err != nil {
					return err
				}
			}
			decisions, err := r.decisions()
			if err != nil {
				return err
			}
			report, err := versions[0].Diff(ctx, versions[1], suggesting, decisions...)
			if err != nil {
				return err
			}
			switch r.format {
			case formatMarkdown:
				err = writeComment(r.prose(), report)
			case formatGitHub:
				err = annotateDifferences(r.prose(), report)
			default:
				writeDifferences(r, report)
			}
			if err == nil && report.Failed() {
				return errCheckFailed
			}
			return cmp.Or(err, report.Err())
		},
	}
}

// loadVersion reads a file, or else what git has under the name.
func (r *run) loadVersion(ctx context.Context, name, other string) (*ontokern.Ontology, error) {
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil || path == "-" }
	if exists(name) {
		return r.loadFiles(ctx, name)
	}
	revision, path, whole := strings.Cut(name, ":")
	if _, theirs, split := strings.Cut(other, ":"); !whole && exists(other) {
		path = other
	} else if !whole && split {
		path = theirs
	} else if !whole {
		return r.loadFiles(ctx, name)
	}
	return ontokern.LoadRevision(ctx, revision, path, r.options)
}

// reasonOf says why a difference is there, if that is not plain.
func reasonOf(row diff.Row, quote func(string) string) string {
	causes := slice.Map(row.Causes, func(a display.Axiom) string { return quote(a.Text) })
	verb := map[diff.Change]string{diff.Gained: "added", diff.Lost: "removed"}[row.Change]
	switch {
	case row.Stated:
		return "stated"
	case row.Kind == diff.Clash:
		return quote(row.Text) + "; " + verb + ": " + strings.Join(causes, "; ")
	case len(causes) > 0:
		return verb + ": " + strings.Join(causes, "; ")
	case row.Level != "":
		return string(row.Level) + ": " + quote(row.Text)
	case row.Change == diff.Suggested:
		return fmt.Sprintf("a guess with a confidence of %.2f; %s", row.Confidence, quote(row.Text))
	}
	return ""
}

func asItIs(text string) string { return text }

func writeDifferences(r *run, report *ontokern.Differences) {
	rows := r.table("change", "kind", "subject", "object", "reason")
	if len(report.Rows) == 0 {
		r.noticef("no differences")
	}
	for _, row := range report.Rows {
		_ = rows.Row(table.Text(string(row.Change)), table.Text(string(row.Kind)), entityCell(row.Subject), entityCell(row.Object), table.Text(reasonOf(row, asItIs)))
	}
}
