package sssom

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/table"
)

// The places of the columns. Those of rowSlots follow.
const (
	subjectID = iota
	predicateID
	objectID
	modifier
	subjectLabel
	objectLabel
	justification
	confidence
	comment
	matchType // the justification before version 1.0
	firstSlot
)

var columns = func() []table.Column {
	all := []table.Column{{Name: "subject_id", Sparse: true}, {Name: "predicate_id"}, {Name: "object_id", Sparse: true}}
	for name := range strings.FieldsSeq("predicate_modifier subject_label object_label mapping_justification confidence comment match_type") {
		all = append(all, table.Column{Name: name, Optional: true})
	}
	for _, s := range rowSlots {
		all = append(all, table.Column{Name: s.name, Optional: true})
	}
	return all
}()

// Parse reads a mapping set, also as a spreadsheet saves it. External is the content of the metadata file
// that goes with it, if any.
func Parse(content, name, external string) (set Set, err error) {
	head, rows, skipped := splitBlocks(content)
	metadataName := name
	if strings.TrimSpace(head) == "" && external != "" {
		head, metadataName = external, ExternalPath(name)
	}
	all, err := entries(head, metadataName)
	if err != nil {
		return set, err
	}
	if set.Prefixes, err = curieMap(all, metadataName); err != nil {
		return set, err
	}
	list, err := table.ParseList(rows, name, columns...)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		fault.Line += skipped
	}
	if err != nil {
		return set, err
	}
	inherited := setValues(all)
	set.Bare = list.Further == nil && !slices.Contains(list.Has[subjectLabel:], true) && inherited["mapping_tool"] == nil
	for _, r := range list.Records {
		r.Line += skipped
		m, err := set.mappingOf(r, inherited)
		if err != nil {
			return Set{}, &source.Error{File: name, Line: r.Line, Cause: err}
		}
		set.Mappings = append(set.Mappings, m)
	}
	return set, nil
}

// setValues returns the plain values of a set's metadata.
func setValues(entries []*yaml.Node) Slots {
	values := Slots{}
	for entry := range slices.Chunk(entries, 2) {
		for _, item := range append([]*yaml.Node{entry[1]}, entry[1].Content...) {
			if item.Kind == yaml.ScalarNode && item.Tag != "!!null" && item.Value != "" && entry[1].Kind != yaml.MappingNode {
				values[entry[0].Value] = append(values[entry[0].Value], item.Value)
			}
		}
	}
	return values
}

// ExternalPath returns where the metadata of a file without its own is kept.
func ExternalPath(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path, ".tsv"), ".sssom") + ".sssom.yml"
}

// splitBlocks returns the YAML and the table, and how many lines stand above that. A spreadsheet
// pads the lines of YAML with empty cells, and may quote them.
func splitBlocks(content string) (head, rows string, skipped int) {
	var lines []string
	for rows = source.UnixLines(content); rows != ""; {
		line, rest, _ := strings.Cut(rows, "\n")
		if start := strings.TrimLeft(line, "\t,; \""); start != "" && start[0] != '#' {
			break
		}
		lines, rows = append(lines, line), rest
	}
	padding := "\t "
	if header, _, _ := strings.Cut(rows, "\n"); !strings.Contains(header, "\t") { // otherwise a comma is the YAML's own
		padding += ",;"
	}
	for i, line := range lines {
		if line = strings.TrimRight(line, padding); len(line) > 2 && strings.HasPrefix(line, `"#`) && strings.HasSuffix(line, `"`) {
			line = strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
		}
		lines[i] = strings.TrimPrefix(line, "#") + "\n"
	}
	return strings.Join(lines, ""), rows, len(lines)
}

var furtherID = lazy.Regexp(`[\s,;]([\w.-]+):`)

// expand returns the IRI of a cell that may hold one identifier.
func (s Set) expand(id string) (owl.IRI, error) {
	namespace := func(prefix string) string { return cmp.Or(builtin[prefix], s.Prefixes[prefix]) }
	prefix, local, ok := strings.Cut(id, ":")
	second := furtherID().FindStringSubmatch(id)
	switch {
	case strings.ContainsAny(id, "|\t\n") || second != nil && (namespace(second[1]) != "" || second[1] == prefix):
		return "", fmt.Errorf("%q is more than one identifier; give each mapping a row of its own", id)
	case id == "" || strings.HasPrefix(local, "//"): // older files have whole IRIs
		return owl.IRI(id), nil
	case !ok || namespace(prefix) == "":
		return "", fmt.Errorf("%q is no CURIE with a prefix of the curie_map", id)
	}
	return owl.IRI(namespace(prefix) + local), nil
}

func (s Set) mappingOf(r table.Record, inherited Slots) (m Mapping, err error) {
	f := r.Fields
	expand := func(column int) owl.IRI {
		iri, fault := s.expand(f[column])
		if err = cmp.Or(err, fault); iri == namespace+"NoTermFound" {
			return ""
		}
		return iri
	}
	m = Mapping{
		Subject: End{expand(subjectID), f[subjectLabel]}, Predicate: expand(predicateID), Object: End{expand(objectID), f[objectLabel]},
		Negated: f[modifier] != "", Justification: expand(justification), Confidence: math.NaN(), Comment: f[comment],
		Slots: s.slotsOf(f[firstSlot:], inherited), Line: r.Line,
	}
	if m.Justification == "" && strings.HasSuffix(f[matchType], "HumanCurated") {
		m.Justification = ManualCuration
	}
	for _, end := range []struct{ name, id string }{{"subject", f[subjectID]}, {"object", f[objectID]}} {
		if end.id == "" && !slices.Contains(m.Slots[end.name+"_type"], "rdfs literal") {
			return m, fmt.Errorf(`no %s_id in this row, which only the %[1]s_type "rdfs literal" allows`, end.name)
		}
	}
	if m.Negated && !strings.EqualFold(f[modifier], "Not") {
		return m, fmt.Errorf(`predicate_modifier must be "Not" or empty, not %q`, f[modifier])
	}
	if err == nil {
		m.Confidence, err = table.ParseFraction("confidence", f[confidence])
	}
	return m, err
}

// slotsOf reads the cells of rowSlots. They do not change what a row means, so a value that is malformed stays as it is.
func (s Set) slotsOf(cells []string, inherited Slots) Slots {
	slots := Slots{}
	for i, slot := range rowSlots {
		values := inherited[slot.name]
		if cells[i] != "" && slot.many {
			values = strings.Split(cells[i], "|")
		} else if cells[i] != "" {
			values = cells[i : i+1]
		}
		for _, value := range values {
			if value = strings.TrimSpace(value); slot.kind == curie {
				iri, _ := s.expand(value)
				value = cmp.Or(string(iri), value)
			}
			slots[slot.name] = append(slots[slot.name], value)
		}
	}
	return slots
}
