package cli

import "github.com/ontokern/ontokern"

// axiomFormats are the formats of a command whose rows are also axioms.
var axiomFormats = tableFormatsAnd(formatTurtle, formatRDFXML, formatFunctional, formatROBOT)

// syntax returns the syntax of the output, if it is one of axioms and not of rows.
func (r *run) syntax() (syntax ontokern.Syntax, ok bool) {
	syntax, ok = map[*format]ontokern.Syntax{
		formatTurtle: ontokern.Turtle, formatRDFXML: ontokern.RDFXML, formatFunctional: ontokern.Functional, formatROBOT: ontokern.ROBOT,
	}[r.format]
	return syntax, ok
}
