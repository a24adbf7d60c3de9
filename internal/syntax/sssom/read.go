package sssom

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/table"
)

var columns = []table.Column{
	{Name: "subject_id"}, {Name: "predicate_id"}, {Name: "object_id"},
	{Name: "predicate_modifier", Optional: true}, {Name: "mapping_justification", Optional: true}, {Name: "confidence", Optional: true},
	{Name: "subject_label", Optional: true}, {Name: "object_label", Optional: true}, {Name: "comment", Optional: true},
}

// Parse reads a mapping set, also as a spreadsheet saves it. External is the content of the metadata file
// that goes with it, if any. Rows that say that no term was found are left out.
func Parse(content, name, external string) ([]Mapping, error) {
	head, rows, skipped := splitBlocks(content)
	metadataName := name
	if strings.TrimSpace(head) == "" && external != "" {
		head, metadataName = external, ExternalPath(name)
	}
	all, err := entries(head, metadataName)
	if err != nil {
		return nil, err
	}
	prefixes, err := curieMap(all, metadataName)
	if err != nil {
		return nil, err
	}
	records, err := table.Parse(rows, name, columns...)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		fault.Line += skipped
	}
	if err != nil {
		return nil, err
	}
	mappings := make([]Mapping, 0, len(records))
	for _, r := range records {
		r.Line += skipped
		m, err := mappingOf(r, prefixes)
		if err != nil {
			return nil, &source.Error{File: name, Line: r.Line, Cause: err}
		}
		if m.Subject.ID != namespace+"NoTermFound" && m.Object.ID != namespace+"NoTermFound" {
			mappings = append(mappings, m)
		}
	}
	return mappings, nil
}

// ExternalPath returns where the metadata of a file without its own is kept.
func ExternalPath(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path, ".tsv"), ".sssom") + ".sssom.yml"
}

// splitBlocks returns the YAML and the table, and how many lines stand above that. A spreadsheet
// pads the lines of YAML with empty cells, and may quote them.
func splitBlocks(content string) (head, rows string, skipped int) {
	var yaml strings.Builder
	rows = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
	for rows != "" {
		line, rest, _ := strings.Cut(rows, "\n")
		if line = strings.TrimRight(line, "\t,; "); len(line) > 2 && strings.HasPrefix(line, `"#`) && strings.HasSuffix(line, `"`) {
			line = strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
		}
		if line != "" && line[0] != '#' {
			break
		}
		yaml.WriteString(strings.TrimPrefix(line, "#") + "\n")
		rows, skipped = rest, skipped+1
	}
	return yaml.String(), rows, skipped
}

func mappingOf(r table.Record, prefixes map[string]string) (m Mapping, err error) {
	expand := func(id string) owl.IRI {
		prefix, local, ok := strings.Cut(id, ":")
		switch iri := cmp.Or(builtin[prefix], prefixes[prefix]); {
		case strings.ContainsAny(id, "\t\n"):
		case id == "" || strings.HasPrefix(local, "//"): // older files have whole IRIs
			return owl.IRI(id)
		case ok && iri != "":
			return owl.IRI(iri + local)
		}
		err = cmp.Or(err, fmt.Errorf("%q is no CURIE with a prefix of the curie_map", id))
		return ""
	}
	f := r.Fields
	m = Mapping{
		Subject: End{ID: expand(f[0]), Label: f[6]}, Predicate: expand(f[1]), Object: End{ID: expand(f[2]), Label: f[7]},
		Negated: f[3] != "", Justification: expand(f[4]), Confidence: math.NaN(), Comment: f[8], Line: r.Line,
	}
	if m.Negated && !strings.EqualFold(f[3], "Not") {
		return m, fmt.Errorf(`predicate_modifier must be "Not" or empty, not %q`, f[3])
	}
	if f[5] != "" {
		var bad error
		if m.Confidence, bad = strconv.ParseFloat(strings.Replace(f[5], ",", ".", 1), 64); bad != nil || !(m.Confidence >= 0 && m.Confidence <= 1) {
			return m, fmt.Errorf("confidence must be a number from 0 to 1, not %q", f[5])
		}
	}
	return m, err
}
