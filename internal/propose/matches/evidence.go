package matches

import (
	"fmt"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/mapping"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/text"
)

// An Explainer turns the evidence of correspondences into signs.
type Explainer struct {
	between   mapping.Between
	renderers []func(owl.Object) string
}

// NewExplainer takes the ontologies that were matched, in their order.
func NewExplainer(ontologies ...*owl.Ontology) *Explainer {
	x := &Explainer{between: mapping.Between{Ontologies: ontologies}}
	for _, o := range ontologies {
		x.renderers = append(x.renderers, display.Renderer(o))
	}
	return x
}

var (
	scopeWords  = [...]string{text.Label: "", text.Synonym: "synonym ", text.LooseSynonym: "loose synonym "}
	sharedCases = map[owl.Kind]string{
		owl.ClassKind: "matched members", owl.DataPropertyKind: "values of matched individuals", owl.ObjectPropertyKind: "links between matched individuals",
	}
)

// Explain returns the signs of a correspondence. Each names a term as its own ontology does.
func (x *Explainer) Explain(c match.Correspondence) (e proposal.Evidence) {
	say := func(format string, args ...any) {
		e.Signs = append(e.Signs, &proposal.Sign{Condition: proposal.Say(fmt.Sprintf(format, args...))})
	}
	switch {
	case c.Status == match.Confirmed:
		say("confirmed")
	case c.Status == match.Rejected:
		say("rejected")
	case c.Status == match.Dropped && c.Emptied.Kind == owl.IndividualKind:
		say("would put '%s' in disjoint classes", x.between.Entity(c.Emptied.IRI))
	case c.Status == match.Dropped && c.Emptied.IRI == owl.IRI(owl.Thing):
		say("would make the merged ontology inconsistent")
	case c.Status == match.Dropped:
		say("would make '%s' empty", x.between.Entity(c.Emptied.IRI))
	}
	if a, b, relation := c.Names[0], c.Names[1], "~"; a.Text != "" {
		if c.SameWords {
			relation = "="
		}
		say("%s'%s' %s %s'%s'", scopeWords[a.Scope], a.Text, relation, scopeWords[b.Scope], b.Text)
	}
	if c.Such > 0 {
		e.Signs = append(e.Signs, &proposal.Sign{Such: c.Such, Members: c.Agree, Cases: sharedCases[c.Source.Kind], Outcome: "agree"})
	}
	for _, comparison := range c.Values {
		format, objects := comparison.Wording()
		say("%s", display.Fill(format, objects, x.renderers[c.ValuesOf]))
	}
	if c.MatchedNeighbours > 0 {
		pairs := slice.Map(c.Neighbours, func(n [2]match.Term) string { return "'" + x.name(n[0]) + "' = '" + x.name(n[1]) + "'" })
		say("neighbours matched: %s", display.SomeOf(pairs, c.MatchedNeighbours))
	}
	return e
}

func (x *Explainer) name(t match.Term) string { return x.between.Ontologies[t.Input].Display(t.IRI) }
