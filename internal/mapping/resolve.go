package mapping

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/table"
)

// Between holds the ontologies whose terms the pairs join.
type Between struct {
	Ontologies []*owl.Ontology
	// Noticef is told of each row that is not used.
	Noticef func(format string, args ...any)
}

// Homes returns the first two ontologies that have two terms as one kind. If there are none it reports false.
func (b Between) Homes(a, z owl.IRI) (source, target int, kind owl.Kind, ok bool) {
	for _, kind := range owl.TermKinds {
		for source, s := range b.Ontologies {
			for target, t := range b.Ontologies {
				if source != target && s.Has(owl.Entity{Kind: kind, IRI: a}) && t.Has(owl.Entity{Kind: kind, IRI: z}) {
					return source, target, kind, true
				}
			}
		}
	}
	return 0, 0, 0, false
}

// Entity returns a term with its label in the first ontology that has one.
func (b Between) Entity(iri owl.IRI) display.Entity {
	for _, o := range b.Ontologies {
		if e := display.EntityOf(o, iri); e.Label != "" {
			return e
		}
	}
	return display.Entity{IRI: string(iri)}
}

// A Link is a source and a target.
type Link = [2]owl.IRI

// link returns the terms of a pair, with that of the earlier ontology first.
func (b Between) link(p Pair) Link {
	if source, target, _, _ := b.Homes(p.Source, p.Target); source > target {
		return Link{p.Target, p.Source}
	}
	return Link{p.Source, p.Target}
}

// resolve finds the terms of the mappings that are used, and names the others. Unused says why one is not, or "".
// A whole IRI may be one that the ontologies lack, but not in every row of a file.
func (b Between) resolve(mappings []Mapping, role string, unused func(Mapping) string) (pairs []Pair, err error) {
	var causes []string
	var foreign []Mapping
	left, fromFile := map[string][]string{}, 0
	for _, m := range mappings {
		cause := string(unmapped)
		if m.Standing != unmapped {
			cause = unused(m)
		}
		if cause != "" {
			if left[cause] == nil {
				causes = append(causes, cause)
			}
			left[cause] = append(left[cause], place(m))
			continue
		}
		p, err := b.pairOf(m)
		if err != nil {
			return nil, err
		}
		if pairs = append(pairs, p); m.Source.File == "" {
			continue
		}
		fromFile++
		if _, _, _, ok := b.Homes(p.Source, p.Target); !ok {
			foreign = append(foreign, m)
		}
	}
	if len(foreign) > 0 && len(foreign) == fromFile {
		m := foreign[0]
		return nil, m.Source.Locate(fmt.Errorf("no %s pair joins terms of these ontologies; the first is %s and %s", role, m.Source.Text, m.Target.Text))
	}
	for _, cause := range causes {
		b.Noticef("not used: %s %s (%s)", display.Plural(len(left[cause]), role+" pair"), cause, display.FirstFew(left[cause]))
	}
	return pairs, nil
}

func place(m Mapping) string {
	if m.Source.File == "" {
		return m.Source.Text + " and " + m.Target.Text
	}
	return fmt.Sprintf("%s:%d", m.Source.File, m.Source.Line)
}

func (b Between) pairOf(m Mapping) (p Pair, err error) {
	p = Pair{Predicate: cmp.Or(m.Predicate, ExactMatch), Standing: m.Standing, Stated: cmp.Or(m.Stated, &Row{confidence: math.NaN()})}
	p.Confidence, p.Reason = p.Stated.confidence, p.Stated.comment
	var home int
	if p.Source, home, err = b.find(m.Source, -1); err == nil {
		p.Target, _, err = b.find(m.Target, max(home, 0))
	}
	return p, err
}

// find looks a name up in the ontologies, from the one after a given one on.
func (b Between) find(name table.Name, after int) (iri owl.IRI, home int, err error) {
	for i := range b.Ontologies {
		home = (after + 1 + i) % len(b.Ontologies)
		e, err := b.Ontologies[home].Find(name.Text, owl.TermKinds...)
		if err == nil {
			return e.IRI, home, nil
		}
		if missing, ok := errors.AsType[*owl.NameError](err); !ok || missing.Ambiguous {
			return "", 0, name.Locate(err)
		}
	}
	switch isIRI := strings.Contains(name.Text, "://") || strings.HasPrefix(name.Text, "urn:"); {
	case isIRI && (strings.Contains(name.Text, "|") || severalIRIs().MatchString(name.Text)):
		return "", 0, name.Locate(fmt.Errorf("%q is more than one identifier; give each pair a row of its own", name.Text))
	case isIRI:
		return owl.IRI(strings.Trim(name.Text, "<>")), -1, nil
	}
	_, err = b.Ontologies[(after+1)%len(b.Ontologies)].Resolve(name.Text, owl.TermKinds...)
	return "", 0, name.Locate(err)
}

var severalIRIs = lazy.Regexp(`[\s,;]<?(https?|urn):`)

func otherPredicate(m Mapping) string {
	if m.Predicate.pairsUp() {
		return ""
	}
	return "with a predicate that is no equivalence"
}

// Known returns the pairs that a person has confirmed or rejected.
func (b Between) Known(mappings []Mapping) (known []match.Known, err error) {
	pairs, err := b.resolve(mappings, "known", func(m Mapping) string {
		if m.Standing != "" && m.Standing != Accepted && m.Standing != Rejected {
			return `that nobody has confirmed; to confirm one, write "accepted" in a column "decision" or, in SSSOM, the justification semapv:ManualMappingCuration`
		} else if slices.Contains(match.Relations, owl.IRI(m.Predicate)) {
			return ""
		}
		return otherPredicate(m)
	})
	for _, p := range pairs {
		link := b.link(p)
		k := match.Known{A: link[0], B: link[1], Rejected: p.Standing == Rejected}
		if link[0] != p.Source {
			p.Predicate = cmp.Or(map[Predicate]Predicate{BroadMatch: NarrowMatch, NarrowMatch: BroadMatch}[p.Predicate], p.Predicate)
		}
		if !p.Predicate.identifies() { // who confirms a close match has not confirmed an equivalence
			k.Predicate = owl.IRI(p.Predicate)
		}
		known = append(known, k)
	}
	return known, err
}

// Given returns the pairs that some mappings state, each as it is stated, most confident first.
func (b Between) Given(mappings []Mapping) ([]Pair, error) {
	pairs, err := b.resolve(mappings, "given", func(m Mapping) string {
		if m.Standing == Candidate || m.Standing == Dropped {
			return "with the standing " + string(m.Standing)
		}
		return ""
	})
	for i, p := range pairs {
		if p.Standing != Accepted && p.Standing != Rejected {
			pairs[i].Standing = Proposed
		}
	}
	slices.SortStableFunc(pairs, func(p, q Pair) int { return cmp.Compare(q.Confidence, p.Confidence) })
	return pairs, err
}

// Scored returns the links that count in a score: of the pairs that were found, of those that were ranked, and of a
// reference's equivalences. A pair that the reference leaves open, by the relation "?" or an empty verdict, counts neither way.
func (b Between) Scored(found, ranked []Pair, reference []Mapping) (_, _, expected []Link, err error) {
	stated, err := b.resolve(reference, "reference", func(m Mapping) string {
		if m.Predicate == unsureMatch {
			return ""
		}
		return otherPredicate(m)
	})
	unsure := map[Link]bool{}
	for _, p := range stated {
		switch {
		case p.Standing == Rejected || p.Standing == Candidate || p.Standing == Dropped:
		case p.Predicate == unsureMatch || p.Standing == open:
			unsure[b.link(p)] = true
		default:
			expected = append(expected, b.link(p))
		}
	}
	if len(unsure) > 0 {
		b.Noticef("counted neither way: %s that the reference leaves open", display.Plural(len(unsure), "pair"))
	}
	links := func(pairs []Pair) (links []Link) {
		for _, p := range pairs {
			if link := b.link(p); p.Predicate.pairsUp() && !unsure[link] {
				links = append(links, link)
			}
		}
		return links
	}
	return links(found), links(ranked), slices.DeleteFunc(expected, func(l Link) bool { return unsure[l] }), err
}
