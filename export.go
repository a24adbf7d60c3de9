package ontokern

import (
	"io"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
)

// A Syntax is a way to write axioms that ontology tools open.
type Syntax = export.Format

// The syntaxes that can be written. ROBOT is a template for `robot template`. OBO holds subclass links only.
const (
	Turtle     Syntax = export.Turtle
	RDFXML     Syntax = export.RDFXML
	Functional Syntax = export.Functional
	ROBOT      Syntax = export.ROBOT
	OBO        Syntax = export.OBO
)

// writeAxioms writes statements with the ontology's prefixes and labels.
func (o *Ontology) writeAxioms(w io.Writer, syntax Syntax, statements []owl.Statement) error {
	return export.Write(w, syntax, statements, o.model)
}
