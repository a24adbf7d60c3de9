package owl

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"github.com/ontokern/ontokern/internal/slice"
)

// OBOID returns the id of an OBO term, such as GO:0008150. By section 5.9.2 of OBO 1.4 the prefix may hold
// underscores, and a local part that does follows "#_".
func (i IRI) OBOID() (string, bool) {
	rest, ok := strings.CutPrefix(string(i), OBO)
	if !ok {
		return "", false
	}
	prefix, local, marked := strings.Cut(rest, "#_")
	if at := strings.LastIndexByte(rest, '_'); !marked && at >= 0 {
		prefix, local = rest[:at], rest[at+1:]
	}
	isWord := strings.Contains(prefix, "_") && !strings.ContainsAny(local, "0123456789") // the end of a name such as REL_part_of
	if prefix == "" || local == "" || strings.ContainsAny(prefix+local, "/#") || marked != strings.Contains(local, "_") || !marked && isWord {
		return "", false
	}
	return prefix + ":" + local, true
}

// A NameError says that a typed name fits nothing, or more than one thing.
type NameError struct {
	Name      string
	Kinds     []Kind
	Ambiguous bool
	// Candidates are all that fit an ambiguous name, or else the nearest names.
	Candidates []string
}

func (e *NameError) Error() string {
	kinds := slice.Map(e.Kinds, Kind.String)
	if e.Ambiguous {
		return fmt.Sprintf("%q fits more than one %s: %s", e.Name, strings.Join(kinds, " or "), strings.Join(e.Candidates, ", "))
	}
	message := fmt.Sprintf("no %s is named %q", strings.Join(kinds, " or "), e.Name)
	if len(e.Candidates) > 0 {
		message += "; nearest: " + strings.Join(e.Candidates, ", ")
	}
	return message
}

// A nameIndex finds entities by local name and label. Each kind is indexed on first use.
type nameIndex [IndividualKind + 1]struct {
	once          sync.Once
	local, labels map[string][]IRI
	ids           map[string][]IRI // of relations in OBO, such as part_of
}

func (o *Ontology) namesOf(kind Kind) (local, labels map[string][]IRI) {
	x := &o.names[kind]
	x.once.Do(func() {
		x.local, x.labels, x.ids = map[string][]IRI{}, map[string][]IRI{}, map[string][]IRI{}
		for iri := range o.Entities(kind) {
			x.local[iri.LocalName()] = append(x.local[iri.LocalName()], iri)
			for _, n := range o.notes[iri] {
				if text := n.Value.Literal.Text; (n.Property == Label || n.Property == PrefLabel) && !slices.Contains(x.labels[text], iri) {
					x.labels[text] = append(x.labels[text], iri)
				} else if (n.Property == OBOInOWL+"shorthand" || n.Property == OBOInOWL+"id") && !strings.Contains(text, ":") {
					x.ids[text] = append(x.ids[text], iri)
				}
			}
		}
	})
	return x.local, x.labels
}

var standardPrefixes = map[string]IRI{"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": XSD, "skos": SKOS, "obo": OBO}

// Resolve finds the entity of one of the kinds that a user means by <IRI>, an IRI, a CURIE, a local
// name, a label, quoted or not, or the id that OBO gives a relation. The error is a [*NameError].
func (o *Ontology) Resolve(name string, kinds ...Kind) (Entity, error) {
	e, err := o.Find(name, kinds...)
	if missing, ok := errors.AsType[*NameError](err); ok && !missing.Ambiguous {
		label, _ := unquote(missing.Name)
		missing.Candidates = o.nearest(label, kinds)
	}
	return e, err
}

// Find is Resolve without the slow search for the nearest names.
func (o *Ontology) Find(name string, kinds ...Kind) (Entity, error) {
	name = strings.TrimSpace(name)
	label, quoted := unquote(name)
	var steps []func(Kind) []IRI
	if !quoted {
		steps = append(steps,
			func(k Kind) []IRI { return o.known(k, IRI(strings.TrimSuffix(strings.TrimPrefix(name, "<"), ">"))) },
			func(k Kind) []IRI { return o.known(k, o.Expansions(name)...) })
	}
	byLocal := func(k Kind) []IRI { local, _ := o.namesOf(k); return local[label] }
	byLabel := func(k Kind) []IRI { _, labels := o.namesOf(k); return o.preferLive(labels[label]) }
	byID := func(k Kind) []IRI { o.namesOf(k); return o.names[k].ids[label] }
	// An OWL file may lack a relation's id, which is its label with underscores.
	byUnderscores := func(k Kind) []IRI {
		if _, labels := o.namesOf(k); k == ObjectPropertyKind {
			return o.preferLive(labels[strings.ReplaceAll(label, "_", " ")])
		}
		return nil
	}
	if quoted {
		steps = append(steps, byLabel, byLocal, byID, byUnderscores)
	} else {
		steps = append(steps, byLocal, byLabel, byID, byUnderscores)
	}
	for _, step := range steps {
		var found []Entity
		for _, k := range kinds {
			for _, iri := range step(k) {
				if !slices.ContainsFunc(found, func(e Entity) bool { return e.IRI == iri }) {
					found = append(found, Entity{k, iri})
				}
			}
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			err := &NameError{Name: name, Kinds: kinds, Ambiguous: true}
			for _, e := range found {
				err.Candidates = append(err.Candidates, "<"+string(e.IRI)+">")
			}
			return Entity{}, err
		}
	}
	for _, k := range kinds {
		if found := o.known(k, IRI(OWL+name), IRI(XSD+name), IRI(RDFS+name), IRI(RDF+name)); len(found) > 0 {
			return Entity{k, found[0]}, nil
		}
	}
	return Entity{}, &NameError{Name: name, Kinds: kinds}
}

func unquote(name string) (string, bool) {
	if n := len(name); n >= 2 && name[0] == '\'' && name[n-1] == '\'' {
		return strings.NewReplacer(`\'`, `'`, `\\`, `\`).Replace(name[1 : n-1]), true
	}
	return name, false
}

// preferLive drops obsolete terms where a live one has the same label.
func (o *Ontology) preferLive(found []IRI) []IRI {
	if live := slices.DeleteFunc(slices.Clone(found), o.Obsolete); len(live) > 0 {
		return live
	}
	return found
}

func (o *Ontology) known(kind Kind, candidates ...IRI) []IRI {
	return slices.DeleteFunc(candidates, func(iri IRI) bool { return !builtinOf(kind, iri) && !o.Has(Entity{kind, iri}) })
}

func builtinOf(kind Kind, iri IRI) bool {
	switch kind {
	case ClassKind:
		return Class(iri) == Thing || Class(iri) == Nothing
	case ObjectPropertyKind:
		return ObjectProperty(iri) == TopObjectProperty || ObjectProperty(iri) == BottomObjectProperty
	case DataPropertyKind:
		return DataProperty(iri) == TopDataProperty || DataProperty(iri) == BottomDataProperty
	case DatatypeKind:
		return Datatype(iri).Standard()
	}
	return false
}

// Expansions returns what a CURIE can stand for.
func (o *Ontology) Expansions(curie string) []IRI {
	prefix, local, ok := strings.Cut(curie, ":")
	if !ok {
		return nil
	}
	found := []IRI{IRI(OBO + prefix + "_" + local)}
	if strings.Contains(local, "_") {
		found = append(found, IRI(OBO+prefix+"#_"+local))
	}
	for _, d := range o.Documents {
		if namespace, ok := d.Prefixes[prefix]; ok {
			found = append(found, namespace+IRI(local))
		}
	}
	if namespace, ok := standardPrefixes[prefix]; ok {
		found = append(found, namespace+IRI(local))
	}
	return found
}

func (o *Ontology) nearest(name string, kinds []Kind) []string {
	want := IRI(strings.Trim(name, "<>")).LocalName()
	if strings.Contains(name, ":") && !strings.Contains(name, "/") {
		want = strings.Replace(name, ":", "_", 1)
	}
	var names []string
	for _, k := range kinds {
		local, labels := o.namesOf(k)
		names = slices.AppendSeq(names, maps.Keys(local))
		for text := range labels {
			if local[text] == nil {
				names = append(names, "'"+text+"'")
			}
		}
	}
	return NearestNames(want, names)
}

// NearestNames returns up to three of some names, quoted or not, that are within a few edits of want or hold it.
func NearestNames(want string, names []string) []string {
	type near struct {
		distance int
		name     string
	}
	var found []near
	want = strings.ToLower(want)
	limit := 1 + len(want)/3
	for _, name := range names {
		lower := strings.ToLower(strings.Trim(name, "'"))
		if gap := len(lower) - len(want); gap >= -limit && gap <= limit {
			if d := levenshtein.ComputeDistance(want, lower); d <= limit && name != "" {
				found = append(found, near{d, name})
			}
		} else if len(want) >= 3 && strings.Contains(lower, want) {
			found = append(found, near{gap, name})
		}
	}
	slices.SortFunc(found, func(a, b near) int { return cmp.Or(a.distance-b.distance, cmp.Compare(a.name, b.name)) })
	var nearest []string
	for _, n := range slices.Compact(found) {
		if len(nearest) < 3 {
			nearest = append(nearest, n.name)
		}
	}
	return nearest
}
