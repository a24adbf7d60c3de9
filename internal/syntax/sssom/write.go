package sssom

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/table"
)

// A column of the output is left out if it is empty, and moves to the metadata if the set has such a slot and all rows agree.
type column struct {
	name     string
	required bool
	value    func(Mapping) string
}

func outputColumns(c *compactor) []column {
	all := []column{
		{"subject_id", true, func(m Mapping) string { return c.curie(m.Subject.ID) }},
		{"subject_label", false, func(m Mapping) string { return table.Inert(m.Subject.Label) }},
		{"predicate_id", true, func(m Mapping) string { return c.curie(m.Predicate) }},
		{"predicate_modifier", false, func(m Mapping) string {
			if m.Negated {
				return "Not"
			}
			return ""
		}},
		{"object_id", true, func(m Mapping) string { return c.curie(m.Object.ID) }},
		{"object_label", false, func(m Mapping) string { return table.Inert(m.Object.Label) }},
		{"mapping_justification", true, func(m Mapping) string { return c.curie(cmp.Or(m.Justification, Unspecified)) }},
	}
	for _, s := range rowSlots {
		all = append(all, column{s.name, false, func(m Mapping) string { return c.cell(s, m.Slots[s.name]) }})
	}
	return append(all, []column{
		{"confidence", false, func(m Mapping) string {
			if math.IsNaN(m.Confidence) {
				return ""
			}
			return strconv.FormatFloat(math.Round(m.Confidence*1000)/1000, 'f', -1, 64)
		}},
		{"comment", false, func(m Mapping) string { return table.Inert(m.Comment) }},
	}...)
}

func (c *compactor) cell(s slot, values []string) string {
	values = slices.Clone(values)
	for i, value := range values {
		if s.kind == curie && (strings.Contains(value, "://") || strings.HasPrefix(value, "urn:") || strings.HasPrefix(value, "file:")) {
			values[i] = c.curie(owl.IRI(value))
		}
	}
	return table.Inert(strings.Join(values, "|"))
}

// Write writes a mapping set. The metadata's values replace those that the mappings would give. Prefixes
// are used where they fit, and others are made up. A set without an id gets one from its content.
func Write(w io.Writer, mappings []Mapping, metadata Metadata, prefixes map[string]owl.IRI) error {
	c := newCompactor(metadata.prefixes, prefixes)
	values := Slots{"license": {namespace + "license/unspecified"}}
	lines := make([][]string, 1+len(mappings))
	for _, col := range outputColumns(c) {
		cells := slice.Map(mappings, col.value)
		varies := slices.ContainsFunc(cells, func(cell string) bool { return cell != cells[0] })
		switch shared := sharedValues(col.name, cells, c); {
		case !col.required && !varies && (len(cells) == 0 || cells[0] == ""):
		case !varies && shared != nil:
			values[col.name] = shared
		default:
			for i, cell := range append([]string{col.name}, cells...) {
				lines[i] = append(lines[i], quoted(table.WithoutControls(cell)))
			}
		}
	}
	var rows strings.Builder
	for _, line := range lines {
		rows.WriteString(strings.Join(line, "\t") + "\n")
	}
	values["mapping_set_id"] = []string{contentID(rows.String())}
	maps.Copy(values, metadata.values)

	var slots strings.Builder
	for _, s := range slices.Concat(setSlots, metadata.extensionSlots()) {
		for i, value := range values[s.name] {
			if s.kind == curie {
				prefix, _, _ := strings.Cut(value, ":")
				c.used[prefix] = true
			}
			if s.kind != date && s.kind != fraction {
				value = scalar(value)
			}
			switch {
			case !s.many:
				fmt.Fprintf(&slots, "#%s: %s\n", s.name, value)
			case i == 0:
				fmt.Fprintf(&slots, "#%s:\n#  - %s\n", s.name, value)
			default:
				fmt.Fprintf(&slots, "#  - %s\n", value)
			}
		}
	}
	for i, e := range metadata.extensions {
		if i == 0 {
			slots.WriteString("#extension_definitions:\n")
		}
		fmt.Fprintf(&slots, "#  - slot_name: %s\n", scalar(e.Name))
		for _, part := range [][2]string{{"property", e.Property}, {"type_hint", e.TypeHint}} {
			if prefix, _, ok := strings.Cut(part[1], ":"); ok {
				c.used[prefix] = true
				fmt.Fprintf(&slots, "#    %s: %s\n", part[0], scalar(part[1]))
			}
		}
	}
	out := bufio.NewWriter(w)
	maps.DeleteFunc(c.used, func(prefix string, _ bool) bool { return builtin[prefix] != "" })
	if len(c.used) == 0 {
		fmt.Fprint(out, "#curie_map: {}\n")
	} else {
		fmt.Fprint(out, "#curie_map:\n")
	}
	for _, prefix := range sortedKeys(c.used) {
		fmt.Fprintf(out, "#  %s: %s\n", scalar(prefix), scalar(c.namespaces[prefix]))
	}
	fmt.Fprint(out, slots.String())
	fmt.Fprint(out, rows.String())
	return out.Flush()
}

// sharedValues returns the first cell of a column as values of the set, or nil if the set cannot have them.
func sharedValues(name string, cells []string, c *compactor) []string {
	at := slices.IndexFunc(setSlots, func(s slot) bool { return s.name == name })
	if at < 0 || name == "comment" || len(cells) == 0 {
		return nil
	}
	values := cells[:1]
	if setSlots[at].many {
		values = strings.Split(cells[0], "|")
	}
	if slices.ContainsFunc(values, func(value string) bool {
		return (Metadata{prefixes: c.namespaces}).check(setSlots[at].kind, value) != ""
	}) {
		return nil
	}
	return values
}

// contentID returns a UUID of version 8, which leaves the bits to us.
func contentID(content string) string {
	h := sha256.Sum256([]byte(content))
	h[6], h[8] = h[6]&0x0f|0x80, h[8]&0x3f|0x80
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", h[:4], h[4:6], h[6:8], h[8:10], h[10:16])
}

func sortedKeys[V string | bool | owl.IRI](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}

func quoted(cell string) string {
	if strings.ContainsAny(cell, "\"\t\n\r") {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}

var (
	plainScalar = lazy.Regexp(`^[A-Za-z](?:[\w./-]|[:#?=&%~+@]+[\w./-]| [\w./-])*#?$`)
	notText     = lazy.Regexp(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

// scalar returns text as YAML. Go's escapes are all YAML's too.
func scalar(s string) string {
	if plainScalar().MatchString(s) && !notText().MatchString(s) {
		return s
	}
	return strconv.Quote(s)
}

// A compactor turns IRIs into CURIEs.
type compactor struct {
	namespaces map[string]string // by prefix
	prefixes   map[string]string // by namespace
	chosen     []string          // the namespaces of the user's metadata, which may end anywhere
	used       map[string]bool
}

func newCompactor(chosen map[string]string, offered map[string]owl.IRI) *compactor {
	c := &compactor{map[string]string{}, map[string]string{}, slices.Collect(maps.Values(chosen)), map[string]bool{}}
	for _, group := range []map[string]string{builtin, chosen} {
		for _, prefix := range sortedKeys(group) {
			c.declare(prefix, group[prefix])
		}
	}
	for _, prefix := range sortedKeys(offered) {
		if prefixName().MatchString(prefix) && c.namespaces[prefix] == "" {
			c.declare(prefix, string(offered[prefix]))
		}
	}
	return c
}

func (c *compactor) declare(prefix, namespace string) {
	c.namespaces[prefix], c.prefixes[namespace] = namespace, cmp.Or(c.prefixes[namespace], prefix)
}

var nameInIRI = lazy.Regexp(`[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*`)

func (c *compactor) curie(iri owl.IRI) string {
	if iri == "" {
		return ""
	}
	s := string(iri)
	namespace := ""
	for _, chosen := range c.chosen {
		if strings.HasPrefix(s, chosen) && len(chosen) > len(namespace) {
			namespace = chosen
		}
	}
	if id, ok := iri.OBOID(); namespace == "" && ok {
		_, local, _ := strings.Cut(id, ":")
		namespace = strings.TrimSuffix(s, local)
	} else if namespace == "" {
		end := strings.LastIndexAny(strings.TrimRight(s, "#/"), "#/")
		namespace = s[:1+max(end, strings.Index(s, ":"))]
	}
	if c.prefixes[namespace] == "" {
		names := slices.DeleteFunc(nameInIRI().FindAllString(namespace, -1), func(name string) bool {
			return slices.Contains([]string{"http", "https", "urn", "www", "org", "com", "owl", "rdf", "ttl", "ontology"}, name)
		})
		base := append([]string{"ns"}, names...)[len(names)]
		prefix := base
		for n := 2; c.namespaces[prefix] != ""; n++ {
			prefix = base + strconv.Itoa(n)
		}
		c.declare(prefix, namespace)
	}
	c.used[c.prefixes[namespace]] = true
	return c.prefixes[namespace] + ":" + s[len(namespace):]
}
