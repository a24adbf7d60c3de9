package cli

import (
	"io"

	"github.com/ontokern/ontokern"
)

var (
	ontologyFormats = []*format{formatTurtle, formatRDFXML, formatFunctional, formatROBOT, formatNTriples, formatUpdate}
	// axiomFormats are the formats of a command whose rows are also axioms.
	axiomFormats = tableFormatsAnd(ontologyFormats...)

	syntaxes = map[*format]ontokern.Syntax{
		formatTurtle: ontokern.Turtle, formatRDFXML: ontokern.RDFXML, formatFunctional: ontokern.Functional,
		formatNTriples: ontokern.NTriples, formatUpdate: ontokern.SPARQLUpdate,
		formatROBOT: ontokern.ROBOT, formatOBO: ontokern.OBO, formatSHACL: ontokern.SHACL,
	}
)

// syntax returns the syntax of the output, if it is one of axioms and not of rows.
func (r *run) syntax() (syntax ontokern.Syntax, ok bool) {
	syntax, ok = syntaxes[r.format]
	return syntax, ok
}

// An axiomFile is a further output that takes axioms.
type axiomFile struct {
	io.Writer
	syntax ontokern.Syntax
}

// axiomFile opens one in the syntax of its extension. No path gives nil.
func (r *run) axiomFile(path string) (*axiomFile, error) {
	if path == "" {
		return nil, nil
	}
	f, err := formatOf(path, ontologyFormats)
	if err != nil {
		return nil, err
	}
	out, err := r.create(path)
	return &axiomFile{out, syntaxes[f]}, err
}
