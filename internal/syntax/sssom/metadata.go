package sssom

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
)

// Metadata describes a mapping set. The zero value says nothing.
type Metadata struct {
	prefixes   map[string]string
	values     Slots
	extensions []extension
}

// An extension defines a slot that the standard lacks.
type extension struct {
	Name     string `yaml:"slot_name"`
	Property string `yaml:"property"`
	TypeHint string `yaml:"type_hint"`
}

func (m Metadata) extensionSlots() (slots []slot) {
	for _, e := range m.extensions {
		slots = append(slots, slot{e.Name, text, false})
	}
	return slots
}

type valueKind uint8

const (
	text valueKind = iota
	uri
	curie
	date
	fraction
)

type slot struct {
	name string
	kind valueKind
	many bool
}

// setSlots are the slots of a mapping set, in the order of the specification.
var setSlots = []slot{
	{"sssom_version", text, false}, {"mapping_set_id", uri, false}, {"mapping_set_version", text, false}, {"mapping_set_source", uri, true},
	{"mapping_set_title", text, false}, {"mapping_set_description", text, false}, {"mapping_set_confidence", fraction, false},
	{"creator_id", curie, true}, {"creator_label", text, true}, {"license", uri, false},
	{"subject_type", text, false}, {"subject_source", curie, false}, {"subject_source_version", text, false},
	{"object_type", text, false}, {"object_source", curie, false}, {"object_source_version", text, false},
	{"mapping_provider", uri, false}, {"mapping_tool", text, false}, {"mapping_tool_id", curie, false}, {"mapping_tool_version", text, false},
	{"predicate_type", text, false}, {"cardinality_scope", text, true}, {"similarity_measure", text, false},
	{"curation_rule", curie, true}, {"curation_rule_text", text, true},
	{"mapping_date", date, false}, {"publication_date", date, false},
	{"subject_match_field", curie, true}, {"object_match_field", curie, true},
	{"subject_preprocessing", curie, true}, {"object_preprocessing", curie, true},
	{"see_also", uri, true}, {"issue_tracker", uri, false}, {"other", text, false}, {"comment", text, false},
}

var (
	prefixName = lazy.Regexp(`^[A-Za-z_][\w.-]*$`)
	yamlPlace  = lazy.Regexp(`^yaml: (?:line (\d+): )?`)
)

// entries returns the keys and values, in turn, of a document that is a YAML mapping.
func entries(content, name string) ([]*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(content), &document); err != nil {
		line, message := 0, err.Error()
		if place := yamlPlace().FindStringSubmatch(message); place != nil {
			line, _ = strconv.Atoi(place[1])
			message = message[len(place[0]):]
		}
		return nil, source.Errorf(name, line, 0, "the metadata is not YAML: %s", message)
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, source.Errorf(name, root.Line, 0, `the metadata must be lines of the form "slot: value"`)
	}
	return root.Content, nil
}

func curieMap(entries []*yaml.Node, name string) (map[string]string, error) {
	prefixes := map[string]string{}
	for entry := range slices.Chunk(entries, 2) {
		if entry[0].Value != "curie_map" || entry[1].Tag == "!!null" {
			continue
		}
		if entry[1].Kind != yaml.MappingNode {
			return nil, source.Errorf(name, entry[0].Line, 0, `curie_map must hold indented lines of the form "prefix: IRI"`)
		}
		for p := range slices.Chunk(entry[1].Content, 2) {
			prefix, iri := p[0].Value, p[1].Value
			if !rdf.IsAbsolute(iri) || len(iri) > source.MaxNamespace {
				return nil, source.Errorf(name, p[0].Line, 0, "the prefix %q must stand for an IRI of at most %d bytes", prefix, source.MaxNamespace)
			}
			if old, ok := prefixes[prefix]; ok && old != iri {
				return nil, source.Errorf(name, p[0].Line, 0, "the prefix %q is declared twice", prefix)
			}
			prefixes[prefix] = iri
		}
	}
	return prefixes, nil
}

// ParseMetadata reads the YAML that a user wants in the head of a mapping set, and refuses what would make that invalid.
func ParseMetadata(content, name string) (Metadata, error) {
	all, err := entries(content, name)
	if err != nil {
		return Metadata{}, err
	}
	m := Metadata{values: Slots{}}
	if m.prefixes, err = curieMap(all, name); err != nil {
		return Metadata{}, err
	}
	for _, prefix := range sortedKeys(m.prefixes) {
		if fixed, ok := builtin[prefix]; ok && fixed != m.prefixes[prefix] || !prefixName().MatchString(prefix) {
			return Metadata{}, source.Errorf(name, 0, 0, "SSSOM does not allow the prefix %q for %s", prefix, m.prefixes[prefix])
		}
	}
	for entry := range slices.Chunk(all, 2) {
		if entry[0].Value != "extension_definitions" {
			continue
		}
		if err := m.define(entry[1]); err != nil {
			return Metadata{}, &source.Error{File: name, Line: entry[0].Line, Cause: err}
		}
	}
	for entry := range slices.Chunk(all, 2) {
		if entry[0].Value == "curie_map" || entry[0].Value == "extension_definitions" || entry[1].Tag == "!!null" {
			continue
		}
		if err := m.set(entry[0].Value, entry[1]); err != nil {
			return Metadata{}, &source.Error{File: name, Line: entry[0].Line, Cause: err}
		}
	}
	if len(all) == 0 {
		return Metadata{}, source.Errorf(name, 0, 0, `no metadata; write lines such as "license: IRI", without "#"`)
	}
	return m, nil
}

func (m *Metadata) define(list *yaml.Node) error {
	var extensions []extension
	if list.Decode(&extensions) != nil {
		return errors.New("extension_definitions must be a list, each item with a slot_name and perhaps a property and a type_hint")
	}
	for _, e := range extensions {
		taken := slices.ContainsFunc(slices.Concat(setSlots, m.extensionSlots()), func(s slot) bool { return s.name == e.Name })
		if taken || !prefixName().MatchString(e.Name) || e.Name == "curie_map" || e.Name == "extension_definitions" {
			return fmt.Errorf("%q cannot be the slot_name of an extension", e.Name)
		}
		for _, id := range []string{e.Property, e.TypeHint} {
			if want := m.check(curie, id); want != "" && id != "" {
				return fmt.Errorf("%q in the extension %s must be %s", id, e.Name, want)
			}
		}
		m.extensions = append(m.extensions, e)
	}
	return nil
}

func (m Metadata) set(key string, value *yaml.Node) error {
	slots := slices.Concat(setSlots, m.extensionSlots())
	i := slices.IndexFunc(slots, func(s slot) bool { return s.name == key })
	if i < 0 {
		return fmt.Errorf("%q is no slot of an SSSOM mapping set", key)
	}
	items := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode && slots[i].many {
		items = value.Content
	}
	for _, item := range items {
		if item.Kind != yaml.ScalarNode || !slots[i].many && m.values[key] != nil {
			return fmt.Errorf("%s takes one plain value here", key)
		}
		if want := m.check(slots[i].kind, item.Value); want != "" {
			return fmt.Errorf("%s must be %s, not %q", key, want, item.Value)
		}
		m.values[key] = append(m.values[key], item.Value)
	}
	return nil
}

// check returns what a value should have been, or "".
func (m Metadata) check(kind valueKind, value string) string {
	switch kind {
	case uri:
		if !rdf.IsAbsolute(value) || strings.ContainsAny(value, " \t\n") {
			return "an IRI"
		}
	case curie:
		if prefix, _, ok := strings.Cut(value, ":"); !ok || m.prefixes[prefix] == "" && builtin[prefix] == "" {
			return "a CURIE whose prefix is in curie_map"
		}
	case date:
		if _, err := time.Parse(time.DateOnly, value); err != nil {
			return "a date such as 2024-12-31"
		}
	case fraction:
		if x, err := strconv.ParseFloat(value, 64); err != nil || !(x >= 0 && x <= 1) {
			return "a number from 0 to 1"
		}
	}
	return ""
}
