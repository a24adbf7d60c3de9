package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/annotation"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/similarity"
	"github.com/ontokern/ontokern/internal/sparse"
)

var errNoTerms = errors.New("has no annotation left to compare")

func incomparable(err error) bool {
	return errors.Is(err, errNoTerms) || errors.Is(err, hierarchy.ErrObsolete)
}

// A termSpace holds sets of terms: first each term by itself, then the annotated entities, then the lists to ask with.
type termSpace struct {
	in        Input
	graph     *hierarchy.Graph
	corpus    *annotation.Corpus
	filter    annotation.Filter
	undecided int // classes whose inferred parents may be incomplete

	items            []Item
	direct, closures [][]hierarchy.Term
	ic               []float64
	terms            similarity.Measure // on single terms, for the best matches in reasons
}

// newTermSpace also returns the items of the lists to ask with.
func newTermSpace(ctx context.Context, in Input, options Options) (_ *termSpace, lists []similarity.Item, err error) {
	if options.Committee != nil || options.ClassesOnly {
		return nil, nil, errors.New("a committee compares individuals, not terms or annotated entities")
	}
	t := &termSpace{in: in, corpus: &annotation.Corpus{}, filter: options.Filter}
	if t.graph, err = t.buildGraph(ctx, options); err != nil {
		return nil, nil, err
	}
	for term := range hierarchy.Term(t.graph.Len()) {
		t.add(Item{t.graph.ID(term), in.Ontology.Label(t.graph.IRI(term)), string(t.graph.IRI(term))}, []hierarchy.Term{term})
	}
	if options.Annotations != nil {
		if err := t.readAnnotations(ctx, options.Annotations); err != nil {
			return nil, nil, err
		}
	}
	if lists, err = t.readLists(ctx, options); err != nil {
		return nil, nil, err
	}
	t.closures = make([][]hierarchy.Term, len(t.direct))
	if err := parallel.For(ctx, len(t.direct), func(i int) { t.closures[i] = t.graph.Closure(t.direct[i]) }); err != nil {
		return nil, nil, err
	}
	if t.ic, err = t.information(options); err != nil {
		return nil, nil, err
	}
	t.terms, err = t.plainMeasure(options.Measure)
	return t, lists, err
}

func (t *termSpace) add(item Item, terms []hierarchy.Term) similarity.Item {
	t.items, t.direct = append(t.items, item), append(t.direct, terms)
	return similarity.Item(len(t.items) - 1)
}

func (t *termSpace) isTerm(item similarity.Item) bool { return int(item) < t.graph.Len() }
func (t *termSpace) firstList() int                   { return t.graph.Len() + len(t.corpus.Entities) }

// chooseLinks reads names of relations, each perhaps with a weight.
func chooseLinks(o *owl.Ontology, edges []string) (hierarchy.Options, error) {
	links := hierarchy.Options{Weights: map[owl.ObjectProperty]float64{}}
	if edges == nil {
		edges = []string{"part_of"}
	}
	for _, edge := range edges {
		name, weight := strings.TrimSpace(edge), 0.0
		if parts := weightedEdge().FindStringSubmatch(name); parts != nil {
			name = parts[1]
			if weight, _ = strconv.ParseFloat(parts[2], 64); !(weight > 0 && weight <= 1) {
				return links, fmt.Errorf("the weight of %s must be above 0 and at most 1", name)
			}
		}
		var relations []owl.ObjectProperty
		switch name {
		case "is_a":
			links.IsAWeight = weight
		case "part_of":
			relations = hierarchy.PartOf(o)
		default:
			e, err := o.Resolve(name, owl.ObjectPropertyKind)
			if err != nil {
				return links, err
			}
			relations = append(relations, owl.ObjectProperty(e.IRI))
		}
		for _, relation := range relations {
			links.Relations, links.Weights[relation] = append(links.Relations, relation), weight
		}
	}
	return links, nil
}

var weightedEdge = lazy.Regexp(`^(.*\S)\s*=\s*([\d.]+)$`)

func (t *termSpace) buildGraph(ctx context.Context, options Options) (*hierarchy.Graph, error) {
	links, err := chooseLinks(t.in.Ontology, options.Edges)
	if err != nil {
		return nil, err
	}
	if options.Inferred {
		r, err := t.in.Reasoner(ctx)
		if err != nil {
			return nil, err
		}
		proved, err := r.Hierarchy(ctx)
		if err != nil {
			return nil, err
		}
		links.Inferred = func(c owl.ClassID) []owl.ClassID {
			if proved.Undecided(c) {
				t.undecided++
			}
			return slices.Concat(proved.Parents(c), proved.Equivalents(c))
		}
	}
	return hierarchy.New(ctx, t.in.Ontology, links)
}

func (t *termSpace) readAnnotations(ctx context.Context, paths []string) (err error) {
	t.in.Progress("reading annotations")(0, 0)
	if len(t.filter.Evidence) == 0 {
		t.filter.ExcludeEvidence = append(slices.Clip(t.filter.ExcludeEvidence), "ND")
	}
	if t.corpus, err = annotation.Load(ctx, t.graph, paths, t.filter); err != nil {
		return err
	}
	c, kept := t.corpus, t.corpus.Rows
	for _, e := range c.Entities {
		t.add(Item{ID: e.ID, Label: e.Symbol}, e.Terms)
	}
	var causes []string
	for _, cause := range slices.Sorted(maps.Keys(c.Dropped)) {
		causes, kept = append(causes, fmt.Sprint(c.Dropped[cause], " ", cause)), kept-c.Dropped[cause]
	}
	if causes != nil {
		t.in.Noticef("left out %d of %s: %s", c.Rows-kept, display.Plural(c.Rows, "annotation"), strings.Join(causes, ", "))
	}
	if c.Obsolete != nil {
		t.in.Noticef("obsolete, and not replaced by a single term: %s", display.FirstFew(c.Obsolete))
	}
	if c.Unknown != nil {
		t.in.Noticef("not in the ontology: %s", display.FirstFew(c.Unknown))
	}
	if alike := c.AlikeIDs(); alike != nil {
		t.in.Noticef("kept apart, though their names differ only in letter case or Unicode form: %s", display.FirstFew(alike))
	}
	if kept == 0 {
		return fmt.Errorf("%s: no annotation is left to use", strings.Join(paths, ", "))
	}
	return nil
}

// readLists adds the lists of terms to ask with. A file may well be of another release than the ontology, so its
// unknown terms are only named.
func (t *termSpace) readLists(ctx context.Context, options Options) (lists []similarity.Item, err error) {
	var profiles []annotation.Profile
	if options.Terms != "" {
		profiles = []annotation.Profile{{Name: "query", Terms: annotation.SplitTerms(options.Terms)}}
		for _, name := range profiles[0].Terms {
			if _, err := t.graph.Find(name); err != nil {
				return nil, t.explainTerm(name, err)
			}
		}
	}
	if options.Queries != nil {
		read, err := annotation.ReadProfiles(ctx, options.Queries, func(name string) bool {
			_, err := t.graph.Find(name)
			return err == nil || incomparable(err)
		})
		if err != nil {
			return nil, err
		}
		profiles = append(profiles, read...)
	}
	for _, p := range profiles {
		var terms []hierarchy.Term
		var unknown []string
		for _, name := range p.Terms {
			if term, err := t.graph.Find(name); err != nil {
				unknown = append(unknown, name)
			} else {
				terms = append(terms, term)
			}
		}
		if unknown != nil {
			t.in.Noticef("%s: left out unknown or obsolete terms: %s", p.Name, display.FirstFew(unknown))
		}
		if terms == nil {
			t.in.Noticef("%s has no term to ask with", p.Name)
			continue
		}
		lists = append(lists, t.add(Item{ID: p.Name}, presentSet(terms)))
	}
	if profiles != nil && lists == nil {
		return nil, errors.New("no query has a term of the ontology")
	}
	return lists, nil
}

func (t *termSpace) find(name string) (similarity.Item, error) {
	switch i, err := t.corpus.Find(name); {
	case err != nil:
		return absent, err
	case i < 0:
		return t.graph.Find(name)
	case len(t.corpus.Entities[i].Terms) == 0:
		return absent, fmt.Errorf("%s %w", name, errNoTerms)
	default:
		return similarity.Item(t.graph.Len() + i), nil
	}
}

func (t *termSpace) explainTerm(name string, err error) error {
	if _, missing := errors.AsType[*owl.NameError](err); missing {
		_, nearest := t.in.Ontology.Resolve(name, owl.ClassKind)
		return cmp.Or(nearest, err)
	}
	return err
}

func (t *termSpace) explain(name string, err error) error {
	err = t.explainTerm(name, err)
	missing, ok := errors.AsType[*owl.NameError](err)
	if !ok || missing.Ambiguous || t.corpus.Entities == nil {
		return err
	}
	missing.Candidates = append(owl.NearestNames(name, t.corpus.Names()), missing.Candidates...)
	return fmt.Errorf("no annotated entity and %w", missing)
}

func (t *termSpace) candidates(kind ItemKind, queries []similarity.Item) (items []similarity.Item) {
	if kind == TermItems || t.corpus.Entities == nil || (kind == "" && len(queries) > 0 && t.isTerm(queries[0])) {
		return slices.DeleteFunc(t.graph.Live(), func(term hierarchy.Term) bool {
			return t.graph.Namespace(term) != "" && !t.filter.KeepsAspect(t.graph.Namespace(term))
		})
	}
	for item := t.graph.Len(); item < t.firstList(); item++ {
		if len(t.direct[item]) > 0 {
			items = append(items, similarity.Item(item))
		}
	}
	return items
}

func (t *termSpace) item(item similarity.Item) Item { return t.items[item] }
func (t *termSpace) classic() Measure               { return SimGIC }
func (t *termSpace) same() []similarity.Item        { return nil }

// links is the term graph itself if all the items are terms. It takes in every namespace that one of them is in.
func (t *termSpace) links(items []similarity.Item) (links [][2]similarity.Item) {
	branches := map[hierarchy.Term]bool{}
	for _, item := range items {
		if !t.isTerm(item) {
			return nil
		}
		branches[t.graph.Branch(item)] = true
	}
	for _, term := range t.graph.Live() {
		for _, link := range t.graph.Parents(term) {
			if branches[t.graph.Branch(term)] {
				links = append(links, [2]similarity.Item{term, link.Parent})
			}
		}
	}
	return links
}

// groups puts an entity where its most informative term is.
func (t *termSpace) groups(items []similarity.Item) []string {
	terms, names := make([]hierarchy.Term, len(items)), make([]string, len(items))
	for i, item := range items {
		terms[i] = slices.MaxFunc(t.direct[item], t.compareInformation)
	}
	for i, top := range t.graph.TopLevel(terms) {
		names[i] = t.display(top)
	}
	return names
}

// compareInformation orders terms by information content, and equals by depth.
func (t *termSpace) compareInformation(a, b hierarchy.Term) int {
	return cmp.Or(cmp.Compare(t.ic[a], t.ic[b]), len(t.closures[a])-len(t.closures[b]))
}

func (t *termSpace) display(term hierarchy.Term) string {
	if label := t.items[term].Label; label != "" {
		return label
	}
	return t.in.Ontology.Display(t.graph.IRI(term))
}

// reason names the most informative terms that two items share or, for a list, each term's best match.
func (t *termSpace) reason(a, b similarity.Item) string {
	var parts []string
	if int(a) >= t.firstList() {
		for _, term := range t.direct[a] {
			best, value := term, math.Inf(-1)
			for _, other := range t.direct[b] {
				if v := t.terms.Pair(term, other); v > value || other == term && v == value {
					best, value = other, v
				}
			}
			if value > 0 {
				parts = append(parts, fmt.Sprintf("%s ~ %s (%.2f)", t.display(term), t.display(best), value))
			} else {
				parts = append(parts, t.display(term)+": no match")
			}
		}
		return strings.Join(parts, "; ")
	}
	for shared := sparse.Shared(t.closures[a], t.closures[b]); len(shared) > 0 && len(parts) < reasonParts; {
		best := slices.MaxFunc(shared, t.compareInformation)
		parts, shared = append(parts, t.display(best)), sparse.Without(shared, t.closures[best])
	}
	return bothReason(parts)
}
