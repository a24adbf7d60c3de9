package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/diff"
)

// formatGitHub is that of the workflow commands by which GitHub Actions puts a message on a line of a pull request.
var formatGitHub = &format{name: "github"}

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (p prose) annotate(level check.Level, file string, line int, title, message string) {
	command, place := string(level), ""
	if level == check.Info {
		command = "notice"
	}
	if line > 0 {
		place = fmt.Sprintf("file=%s,line=%d,", commandProperty.Replace(filepath.ToSlash(filepath.Clean(file))), line)
	}
	p.linef("::%s %stitle=%s::%s", command, place, commandProperty.Replace(title), commandData.Replace(message))
}

func annotateReport(out prose, r *ontokern.Report) error {
	annotate := func(title, lead string, axioms []ontokern.Axiom) {
		if len(axioms) == 0 {
			return
		}
		for _, a := range axioms {
			lead += "\n" + a.String()
		}
		out.annotate(check.Error, axioms[0].File, axioms[0].Line, title, lead)
	}
	for _, c := range r.Clashes {
		annotate("clash", "These cannot all hold:", append(c.Assertions, c.Axioms...))
	}
	for _, c := range r.RootCauses {
		annotate("empty class", c.Class.String()+" can have no member:", c.Proof)
	}
	for _, e := range r.Equivalences {
		annotate("equivalent classes", fmt.Sprintf("%s and %s have the same members:", e.Classes[0], e.Classes[1]), e.Proof)
	}
	for _, a := range r.NotEntailed {
		annotate("not entailed", "This does not follow:", []ontokern.Axiom{a})
	}
	for _, p := range r.Problems {
		out.annotate(p.Level, p.File, p.Line, string(p.Code), p.Message)
	}
	return out.Flush()
}

// annotateDifferences marks the lines that bring a fault, or an inference that they do not state.
func annotateDifferences(out prose, report *ontokern.Differences) error {
	for _, row := range report.Rows {
		switch message := reasonOf(row, asItIs); {
		case row.Change != diff.Gained:
		case row.Kind == diff.Problem:
			out.annotate(row.Level, row.File, row.Line, row.Object.Label, row.Text)
		case row.Kind == diff.Clash:
			out.annotate(check.Error, row.File, row.Line, "clash", message)
		case row.Kind == diff.Empty:
			out.annotate(check.Error, row.File, row.Line, "empty class", fmt.Sprintf("%s can have no member; %s", row.Subject, message))
		case row.Causes != nil && !row.Stated:
			out.annotate(check.Info, row.File, row.Line, "inferred "+string(row.Kind), fmt.Sprintf("%s gains %s; %s", row.Subject, row.Object, message))
		}
	}
	return out.Flush()
}
