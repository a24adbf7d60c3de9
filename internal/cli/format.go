package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/table"
)

// A format is a value of --format, with the extensions that choose it for -o. Formats are compared by address.
type format struct {
	name       string
	extensions []string
	layout     table.Format // of rows written by run.table
}

var (
	formatTSV      = &format{"tsv", []string{".tsv", ".tab"}, table.TSV}
	formatTable    = &format{"table", []string{".txt"}, table.Terminal}
	formatCSV      = &format{"csv", []string{".csv"}, table.CSV}
	formatJSON     = &format{"json", []string{".json"}, table.JSON}
	formatMarkdown = &format{"markdown", []string{".md", ".markdown"}, table.Markdown}

	formatTurtle     = &format{name: "turtle", extensions: []string{".ttl"}}
	formatRDFXML     = &format{name: "rdfxml", extensions: []string{".owl", ".rdf", ".xml"}}
	formatFunctional = &format{name: "functional", extensions: []string{".ofn"}}
	formatNTriples   = &format{name: "ntriples", extensions: []string{".nt"}}
	formatUpdate     = &format{name: "sparql-update", extensions: []string{".ru"}}
	formatROBOT      = &format{name: "robot", extensions: []string{".robot.tsv"}}
	formatOBO        = &format{name: "obo", extensions: []string{".obo"}}
	formatSHACL      = &format{name: "shacl", extensions: []string{".shacl.ttl"}}
	formatSSSOM      = &format{name: "sssom", extensions: []string{".sssom.tsv"}}
	formatNPY        = &format{name: "npy", extensions: []string{".npy"}}

	tableFormats = []*format{formatTSV, formatTable, formatCSV, formatJSON, formatMarkdown}
)

// tableFormatsAnd returns the formats of a command that writes rows, and something else on request.
func tableFormatsAnd(others ...*format) []*format { return slices.Concat(tableFormats, others) }

func formatNames(formats []*format) []string {
	return slice.Map(formats, func(f *format) string { return f.name })
}

// formatOf returns the format that a file's name asks for: the first one if the name has no extension.
func formatOf(path string, formats []*format) (*format, error) {
	if filepath.Ext(path) == "" {
		return formats[0], nil
	}
	var found *format
	longest := 0
	// A name such as x.sssom.tsv promises more than TSV, also where the command cannot keep the promise.
	for _, f := range slices.Concat(formats, []*format{formatROBOT, formatSSSOM, formatSHACL}) {
		for _, extension := range f.extensions {
			if len(extension) > longest && strings.HasSuffix(strings.ToLower(path), extension) {
				found, longest = f, len(extension)
			}
		}
	}
	if slices.Contains(formats, found) {
		return found, nil
	}
	var extensions []string
	for _, f := range formats {
		extensions = append(extensions, f.extensions[:min(1, len(f.extensions))]...)
	}
	return nil, fmt.Errorf("%s: this command writes %s; use one of these extensions, or --format", path, joinOr(extensions))
}
