package cli

import (
	"bufio"
	"fmt"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

var (
	formatText = &format{name: "text", extensions: []string{".txt"}}
	// reportFormats are those of a command that writes for people, or JSON for programs.
	reportFormats = []*format{formatText, formatJSON}
)

// prose writes a report for people. Flush returns the first error.
type prose struct{ *bufio.Writer }

func (r *run) prose() prose { return prose{bufio.NewWriter(r.out)} }

// linef writes one line, in which nothing from the ontology can steer the terminal.
func (p prose) linef(format string, args ...any) {
	_, _ = p.WriteString(table.Printable(fmt.Sprintf(format, args...)) + "\n")
}

// axioms writes one axiom a line.
func (p prose) axioms(indent string, all []ontokern.Axiom) {
	for _, a := range all {
		p.linef("%s%s", indent, a)
	}
}
