package ontokern

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/alignment"
	"github.com/ontokern/ontokern/internal/syntax/sssom"
	"github.com/ontokern/ontokern/internal/table"
)

// A Mapping is a correspondence as a file or a person states it.
type Mapping struct {
	Source, Target Name
	// Predicate is ExactMatch if it is empty.
	Predicate Predicate
	Negated   bool
	// Confidence is 0 or NaN if none is stated.
	Confidence float64
	// Curated marks a mapping that its file credits to a person, and Guess one that it credits to ontokern.
	Curated, Guess bool
}

const (
	broadMatch   Predicate = owl.SKOS + "broadMatch"
	narrowMatch  Predicate = owl.SKOS + "narrowMatch"
	relatedMatch Predicate = owl.SKOS + "relatedMatch"
	// unsureMatch is the relation of the Alignment format for a pair that a reference leaves open.
	unsureMatch Predicate = owl.Ontokern + "unsureMatch"
)

func (p Predicate) equates() bool {
	return slices.Contains([]Predicate{"", ExactMatch, CloseMatch, owl.OWL + "equivalentClass", owl.OWL + "equivalentProperty", owl.OWL + "sameAs"}, p)
}

// relations holds the predicates of the Alignment format's relations, and of the words of a typed list.
var relations = map[string]Predicate{
	"": ExactMatch, "=": ExactMatch, "equivalence": ExactMatch, "<": broadMatch, ">": narrowMatch, "?": unsureMatch,
	"exactmatch": ExactMatch, "closematch": CloseMatch, "broadmatch": broadMatch, "narrowmatch": narrowMatch, "relatedmatch": relatedMatch,
	"equivalentclass": ExactMatch, "equivalentproperty": ExactMatch, "sameas": ExactMatch,
}

var (
	xmlStart    = regexp.MustCompile(`^\s*<(\?xml|!|[\w.-]+(:[\w.-]+)?[\s>])`)
	sssomHeader = regexp.MustCompile(`(?i)subject[_ -]?id`)
)

// ReadMappings reads SSSOM/TSV, the Alignment format, or a list with the columns source and target.
// Such a list may have a column predicate, and a column decision that says "accepted" or "rejected".
func ReadMappings(ctx context.Context, path string) ([]Mapping, error) {
	content, name, err := readText(ctx, path)
	switch {
	case err != nil:
		return nil, err
	case strings.TrimSpace(content) == "":
		return nil, &InputError{File: name, Cause: errors.New("the file is empty")}
	case xmlStart.MatchString(content):
		return alignmentMappings(ctx, content, name)
	case sssomHeader.MatchString(content):
		external, _, err := readText(ctx, sssom.ExternalPath(path))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		return sssomMappings(content, name, external)
	}
	return listedMappings(content, name)
}

func readText(ctx context.Context, path string) (content, name string, err error) {
	file, err := source.Open(path)
	if err != nil {
		return "", "", err
	}
	defer file.Close()
	content, err = source.NewWindow(ctx, file.Name, file).Text()
	return content, file.Name, err
}

func alignmentMappings(ctx context.Context, content, name string) ([]Mapping, error) {
	cells, err := alignment.Read(ctx, name, strings.NewReader(content))
	mappings := make([]Mapping, len(cells))
	for i, c := range cells {
		mappings[i] = Mapping{
			Source: Name{string(c.Entity1), name, c.Line}, Target: Name{string(c.Entity2), name, c.Line}, Confidence: c.Measure,
			Predicate: cmp.Or(relations[strings.ToLower(c.Relation)], relatedMatch),
		}
		if c.Relation == "%" { // disjoint
			mappings[i].Predicate, mappings[i].Negated = ExactMatch, true
		}
	}
	return mappings, err
}

func sssomMappings(content, name, external string) ([]Mapping, error) {
	rows, err := sssom.Parse(content, name, external)
	mappings, ours := make([]Mapping, len(rows)), strings.Contains(content, "mapping_tool: ontokern")
	for i, m := range rows {
		mappings[i] = Mapping{
			Name{string(m.Subject.ID), name, m.Line}, Name{string(m.Object.ID), name, m.Line},
			Predicate(m.Predicate), m.Negated, m.Confidence, m.Justification == sssom.ManualCuration,
			ours && m.Justification == sssom.CompositeMatching && !m.Negated,
		}
	}
	return mappings, err
}

func listedMappings(content, name string) ([]Mapping, error) {
	records, err := table.Parse(content, name,
		table.Column{Name: "source", Aliases: []string{"subject", "entity1", "SrcEntity", "a"}},
		table.Column{Name: "target", Aliases: []string{"object", "entity2", "TgtEntity", "b"}},
		table.Column{Name: "predicate", Aliases: []string{"relation"}, Optional: true},
		table.Column{Name: "decision", Aliases: []string{"verdict", "standing"}, Optional: true})
	if err != nil {
		return nil, err
	}
	var mappings []Mapping
	for _, r := range records {
		m := Mapping{Source: Name{r.Fields[0], name, r.Line}, Target: Name{r.Fields[1], name, r.Line}}
		word := strings.ToLower(r.Fields[2][1+strings.LastIndexAny(r.Fields[2], ":#"):])
		if m.Predicate = relations[word]; m.Predicate == "" {
			return nil, m.Source.Locate(fmt.Errorf("%q is no predicate such as skos:exactMatch", r.Fields[2]))
		}
		switch strings.ToLower(r.Fields[3]) {
		case "":
		case "accepted", "accept", "confirmed", "yes", "true":
			m.Curated = true
		case "rejected", "reject", "no", "false":
			m.Curated, m.Negated = true, true
		case string(MatchProposed), string(MatchCandidate), string(MatchDropped): // rows of a list of candidates that nobody has judged
			continue
		default:
			return nil, m.Source.Locate(fmt.Errorf(`the decision must be "accepted" or "rejected", not %q`, r.Fields[3]))
		}
		mappings = append(mappings, m)
	}
	return mappings, nil
}

// A linkedMapping has IRIs for its names, with the term of the earlier ontology first if the order does not matter.
type linkedMapping struct {
	Mapping
	link match.Link
}

// resolve finds the terms of some mappings. A whole IRI may be one that the ontologies lack, but not in all of them.
func (a *Alignment) resolve(mappings []Mapping, role string) ([]linkedMapping, error) {
	linked := make([]linkedMapping, len(mappings))
	var strangers, others []Mapping
	for i, m := range mappings {
		source, home, err := a.find(m.Source, -1)
		if err != nil {
			return nil, err
		}
		target, _, err := a.find(m.Target, max(home, 0))
		if err != nil {
			return nil, err
		}
		linked[i] = linkedMapping{m, match.Link{source, target}}
		from, to, _, ok := a.homes(linked[i].link)
		symmetric := m.Predicate.equates() || m.Predicate == unsureMatch
		if !ok {
			strangers = append(strangers, m)
		} else if from > to && symmetric {
			linked[i].link = match.Link{target, source}
		}
		if !symmetric {
			others = append(others, m)
		}
	}
	if len(strangers) > 0 && len(strangers) == len(mappings) && strangers[0].Source.File != "" {
		m := strangers[0]
		return nil, m.Source.Locate(fmt.Errorf("no %s pair joins terms of these ontologies; the first is %s and %s", role, m.Source.Text, m.Target.Text))
	}
	if len(others) > 0 {
		a.ontologies[0].noticef("not counted: %s with a predicate such as %s, which is no equivalence", display.Plural(len(others), role+" pair"), others[0].Predicate)
	}
	return linked, nil
}

// find looks a name up in the ontologies, from the one after a given one on.
func (a *Alignment) find(name Name, after int) (iri owl.IRI, home int, err error) {
	for i := range a.ontologies {
		home = (after + 1 + i) % len(a.ontologies)
		e, err := a.ontologies[home].model.Find(name.Text, matchedKinds...)
		if err == nil {
			return e.IRI, home, nil
		}
		if missing, ok := errors.AsType[*NameError](err); !ok || missing.Ambiguous {
			return "", 0, name.Locate(err)
		}
	}
	if strings.Contains(name.Text, "://") || strings.HasPrefix(name.Text, "urn:") {
		return owl.IRI(strings.Trim(name.Text, "<>")), -1, nil
	}
	_, err = a.ontologies[(after+1)%len(a.ontologies)].model.Resolve(name.Text, matchedKinds...)
	return "", 0, name.Locate(err)
}

// NewAlignment returns the alignment that some mappings state, to score it or to write it in another format.
func NewAlignment(ontologies []*Ontology, mappings []Mapping) (*Alignment, error) {
	if len(ontologies) < 2 {
		return nil, errors.New("an alignment needs two ontologies or more")
	}
	a := &Alignment{ontologies: ontologies, Unmatched: make([][]Entity, len(ontologies))}
	linked, err := a.resolve(mappings, "given")
	if err != nil {
		return nil, err
	}
	for _, m := range linked {
		c := Correspondence{a.entity(m.link[0]), cmp.Or(m.Predicate, ExactMatch), a.entity(m.link[1]), min(m.Confidence, 1), "", MatchProposed}
		if math.IsNaN(c.Confidence) || c.Confidence <= 0 {
			c.Confidence = 1
		}
		if m.Guess {
			c.Reason = "proposed in " + filepath.Base(m.Source.File)
		}
		if m.Negated {
			c.Standing = MatchRejected
		} else if m.Curated {
			c.Standing = MatchAccepted
		}
		a.add(c)
	}
	slices.SortStableFunc(a.Correspondences, func(c, d Correspondence) int { return cmp.Compare(d.Confidence, c.Confidence) })
	a.Candidates = a.Correspondences
	return a, nil
}
