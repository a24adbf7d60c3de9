package mapping

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/alignment"
	"github.com/ontokern/ontokern/internal/syntax/sssom"
	"github.com/ontokern/ontokern/internal/table"
)

var (
	xmlStart    = lazy.Regexp(`^\s*<(\?xml|!|[\w.-]+(:[\w.-]+)?[\s>])`)
	sssomHeader = lazy.Regexp(`(?im)^"?#\s*curie_map:|(^|[\t,;])["\s]*predicate[_ -]?id`)
	// logMapStart matches two identifiers with a bar between them or, as in LogMap's TSV, with a relation after them.
	logMapStart = lazy.Regexp(`^(?:\s*#.*\n)*\s*[^|\s]+:[^|\s]+(?:(\|) *[^|\s]+:|(\t)\S+:\S+\t[=<>?]\s)`)
)

// Read reads a file of pairs. Its content decides the format.
func Read(ctx context.Context, path string) ([]Mapping, error) {
	content, name, err := source.ReadText(ctx, path)
	if err != nil {
		return nil, err
	}
	var external string
	if sssomHeader().MatchString(content) {
		if external, _, err = source.ReadText(ctx, sssom.ExternalPath(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return parse(ctx, content, name, external)
}

func parse(ctx context.Context, content, name, external string) ([]Mapping, error) {
	switch content = source.UnixLines(content); {
	case strings.TrimSpace(content) == "":
		return nil, source.Errorf(name, 0, 0, "the file is empty")
	case xmlStart().MatchString(content):
		return parseAlignment(ctx, content, name)
	case sssomHeader().MatchString(content):
		return parseSSSOM(content, name, external)
	case logMapStart().MatchString(content):
		return parseLogMap(content, name)
	}
	return parseList(content, name)
}

// ReadMetadata reads a YAML file with slots of an SSSOM mapping set, such as license and creator_id.
func ReadMetadata(ctx context.Context, path string) (sssom.Metadata, error) {
	content, name, err := source.ReadText(ctx, path)
	if err != nil {
		return sssom.Metadata{}, err
	}
	return sssom.ParseMetadata(content, name)
}

func newMapping(file string, line int, source, target string, row Row) Mapping {
	return Mapping{Source: table.Name{Text: source, File: file, Line: line}, Target: table.Name{Text: target, File: file, Line: line}, Stated: &row}
}

// scored makes a pair with a confidence a guess: matchers write those, and often write 1.
func scored(m Mapping) Mapping {
	if m.Standing == "" && !math.IsNaN(m.Stated.confidence) {
		m.Standing = Proposed
	}
	return m
}

// relations holds the predicates of the Alignment format's relations, and of the words of a typed list.
var relations = func() map[string]Predicate {
	all := map[string]Predicate{"": ExactMatch, "=": ExactMatch, "equivalence": ExactMatch, "<": BroadMatch, ">": NarrowMatch, "?": unsureMatch}
	for _, p := range []Predicate{ExactMatch, CloseMatch, BroadMatch, NarrowMatch, relatedMatch, unsureMatch, equivalentClass, equivalentProperty, sameAs,
		subClassOf, subPropertyOf, crossSpeciesExact, crossSpeciesClose, crossSpeciesBroad, crossSpeciesNarrow} {
		all[strings.ToLower(owl.IRI(p).LocalName())] = p
	}
	return all
}()

func (m *Mapping) setPredicate(word string) error {
	if m.Predicate = relations[strings.ToLower(word[1+strings.LastIndexAny(word, ":#/"):])]; m.Predicate == "" {
		return m.Source.Locate(fmt.Errorf("%q is no predicate such as skos:exactMatch", word))
	}
	return nil
}

func parseAlignment(ctx context.Context, content, name string) ([]Mapping, error) {
	cells, err := alignment.Read(ctx, name, strings.NewReader(content))
	mappings := make([]Mapping, len(cells))
	for i, c := range cells {
		m := newMapping(name, c.Line, string(c.Entity1), string(c.Entity2), Row{confidence: min(max(c.Measure, 0), 1)})
		if m.Predicate = cmp.Or(relations[strings.ToLower(c.Relation)], relatedMatch); c.Relation == "%" { // disjoint
			m.Predicate, m.Standing = ExactMatch, Rejected
		}
		mappings[i] = scored(m)
	}
	return mappings, err
}

func parseSSSOM(content, name, external string) ([]Mapping, error) {
	set, err := sssom.Parse(content, name, external)
	mappings := make([]Mapping, len(set.Mappings))
	for i, r := range set.Mappings {
		m := newMapping(name, r.Line, string(r.Subject.ID), string(r.Object.ID), Row{r.Confidence, r.Comment, r.Justification, r.Slots, set.Prefixes})
		switch m.Predicate = Predicate(r.Predicate); {
		case r.Subject.ID == "" || r.Object.ID == "":
			m.Standing = unmapped
		case r.Negated:
			m.Standing = Rejected
		case (r.Justification == sssom.ManualCuration || r.Justification == sssom.Review) && r.Confidence != 0:
			m.Standing = Accepted
		case !set.Bare:
			m.Standing = Proposed
		}
		mappings[i] = m
	}
	return mappings, err
}

// parseLogMap reads lines of source|target|relation|confidence|kind, of which the last three may be missing.
func parseLogMap(content, name string) (mappings []Mapping, err error) {
	start := logMapStart().FindStringSubmatch(content)
	for i, line := range strings.Split(content, "\n") {
		if line = strings.TrimSpace(line); strings.Trim(line, "|") == "" || line[0] == '#' {
			continue
		}
		f := append(strings.Split(line, start[1]+start[2]), "", "", "")
		for k := range f {
			f[k] = strings.Trim(f[k], ` "`)
		}
		m := newMapping(name, i+1, f[0], f[1], Row{})
		if f[0] == "" || f[1] == "" {
			return nil, m.Source.Locate(errors.New("expected source|target|relation|confidence, as LogMap writes it"))
		}
		m.Stated.confidence, err = table.ParseFraction("the confidence", f[3])
		if err = cmp.Or(m.setPredicate(f[2]), m.Source.Locate(err)); err != nil {
			return nil, err
		}
		mappings = append(mappings, scored(m))
	}
	return mappings, nil
}

// The places of a list's columns.
const (
	sourceColumn = iota
	targetColumn
	predicateColumn
	verdictColumn
	standingColumn
	confidenceColumn
	commentColumn
	authorColumn
)

var listColumns = []table.Column{
	{Name: "source", Aliases: []string{"subject", "subject_id", "entity1", "SrcEntity", "a"}},
	{Name: "target", Aliases: []string{"object", "object_id", "entity2", "TgtEntity", "b"}},
	{Name: "predicate", Aliases: []string{"relation"}, Optional: true},
	{Name: "decision", Aliases: []string{"verdict", "status", "review", "judgement", "judgment", "accepted", "correct"}, Optional: true},
	{Name: "standing", Optional: true},
	{Name: "confidence", Aliases: []string{"score", "measure"}, Optional: true},
	{Name: "comment", Aliases: []string{"reason", "note", "notes"}, Optional: true},
	{Name: "author", Aliases: []string{"author_label", "curator"}, Optional: true},
}

var verdicts = map[string]Standing{
	"accepted": Accepted, "accept": Accepted, "confirmed": Accepted, "approved": Accepted, "correct": Accepted, "yes": Accepted, "y": Accepted, "true": Accepted,
	"rejected": Rejected, "reject": Rejected, "wrong": Rejected, "incorrect": Rejected, "no": Rejected, "n": Rejected, "false": Rejected,
	"": open, "?": open, "unsure": open, "open": open, "pending": open, string(Proposed): open, string(Candidate): Candidate, string(Dropped): Dropped,
}

func parseList(content, name string) ([]Mapping, error) {
	list, err := table.ParseList(content, name, listColumns...)
	if err != nil {
		return nil, err
	}
	mappings := make([]Mapping, len(list.Records))
	for i, r := range list.Records {
		f := r.Fields
		m := newMapping(name, r.Line, f[sourceColumn], f[targetColumn], Row{comment: f[commentColumn]})
		if f[authorColumn] != "" {
			m.Stated.slots = sssom.Slots{"author_label": {f[authorColumn]}}
		}
		switch word := cmp.Or(f[verdictColumn], f[standingColumn]); {
		case list.Has[verdictColumn] || list.Has[standingColumn]:
			if m.Standing = verdicts[strings.ToLower(word)]; m.Standing == "" {
				return nil, m.Source.Locate(fmt.Errorf(`the decision must be "accepted", "rejected" or empty, not %q`, word))
			}
		case list.Further != nil || slices.Contains(list.Has[confidenceColumn:], true): // any of them may speak against a pair
			m.Standing = Proposed
		}
		m.Stated.confidence, err = table.ParseFraction("the confidence", f[confidenceColumn])
		if err = cmp.Or(m.setPredicate(f[predicateColumn]), m.Source.Locate(err)); err != nil {
			return nil, err
		}
		mappings[i] = m
	}
	return mappings, nil
}
