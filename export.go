package ontokern

import (
	"github.com/ontokern/ontokern/internal/export"
)

// A Syntax is a way to write axioms that ontology tools open.
type Syntax = export.Format

// The syntaxes that can be written. ROBOT is a template for `robot template`. OBO holds what its clauses can say.
// SHACL holds class and property axioms only, as shapes that a validator checks the data against.
const (
	Turtle       Syntax = export.Turtle
	RDFXML       Syntax = export.RDFXML
	Functional   Syntax = export.Functional
	ROBOT        Syntax = export.ROBOT
	OBO          Syntax = export.OBO
	SHACL        Syntax = export.SHACL
	NTriples     Syntax = export.NTriples
	SPARQLUpdate Syntax = export.Update
)
