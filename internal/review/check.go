package review

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
)

// Checked tells which decisions of a history are valid for the ontology as it is now. It never changes.
type Checked struct {
	history []decision.Decision
	latest  map[proposal.Key]int
	// current holds the decisions about these ontologies that were not taken back, oldest first.
	current []decision.Decision
	// stale holds those that no longer fit, and merged the accepted ones that the files have taken in.
	stale  map[proposal.Key]*Conflict
	merged map[proposal.Key]bool
	// apart holds the rows of other mappings or unknown kinds, and those that were opened again but are moot by now.
	apart map[proposal.Key]bool
	// undecided says that the search for conflicts did not end within the limits.
	undecided bool
	// Input returns the ontology to learn from. It has the accepted changes, and knows all valid decisions.
	Input func() *proposal.Input
}

// Counts returns the numbers of the decisions about these ontologies, and of the stale ones among them.
func (c *Checked) Counts() (all, stale int) { return len(c.current), len(c.stale) }

func (c *Checked) valid() []decision.Decision {
	return slices.DeleteFunc(slices.Clone(c.current), func(d decision.Decision) bool { return c.stale[d.Key()] != nil })
}

// A Conflict tells why a decision is refused, or no longer counts.
type Conflict struct {
	Message string `json:"message"`
	// Cause is set where the decision may be sent again.
	Cause Cause `json:"cause,omitempty"`
	// Decisions are the other ones that it contradicts, given the Axioms.
	Decisions []decision.Decision `json:"decisions"`
	Axioms    []display.Axiom     `json:"axioms"`
}

// A Cause is a ground for a refusal that is no contradiction.
type Cause string

// The causes.
const (
	Outdated    Cause = "outdated"    // the row has changed since the client saw it
	Unconfirmed Cause = "unconfirmed" // a term would get a second exact match
)

func conflict(message string, others ...decision.Decision) *Conflict {
	return &Conflict{Message: message, Decisions: append([]decision.Decision{}, others...), Axioms: []display.Axiom{}}
}

// A Checker tests decisions, and keeps the reasoners that it needs for that. It serves one goroutine at a time.
type Checker struct {
	Given *proposal.Input

	// base lacks the axioms that were found wrong. union joins the two ontologies of a mapping.
	base, union keptChecker
	namespaces  map[string]bool // of the second ontology's terms
}

// A keptChecker serves for as long as its ontology is made by the same change.
type keptChecker struct {
	*admit.Checker
	change string
}

func (k *keptChecker) update(ctx context.Context, change proposal.Change, derive func() *proposal.Input) error {
	text := proposal.Text(change.Add) + "\n" + proposal.Text(change.Remove)
	if k.Checker != nil && k.change == text {
		return nil
	}
	in := derive()
	r, err := in.Reasoner(ctx)
	if err == nil {
		*k = keptChecker{&admit.Checker{Base: r, Options: in.Reasoning}, text}
	}
	return err
}

// Check tests all decisions of a history together, whatever their queues.
func (k *Checker) Check(ctx context.Context, history []decision.Decision) (*Checked, error) {
	c := &Checked{history: history, latest: decision.Latest(history), stale: map[proposal.Key]*Conflict{}, merged: map[proposal.Key]bool{}, apart: map[proposal.Key]bool{}}
	o := k.Given.Ontology
	for at, d := range history {
		switch key := d.Key(); {
		case c.latest[key] != at:
		case !k.concerns(d):
			c.apart[key] = true
		case d.Verdict == decision.Open:
			c.apart[key] = !k.knows(d)
		default:
			if c.current = append(c.current, d); !k.knows(d) {
				c.stale[key] = conflict("One of its terms is gone from the ontology, or obsolete.")
			}
		}
	}
	var claims []admit.Claim
	for again := true; again; { // a replacement that falls brings the old axiom back
		removal := proposal.Removing(accepted(c.valid()).Remove...)
		err := k.base.update(ctx, removal, func() *proposal.Input { return k.Given.With(o.Apply(nil, removal.Remove)) })
		if err == nil {
			claims, again, err = c.test(ctx, k.base.Checker, claimsOf)
		}
		if err != nil {
			return nil, err
		}
	}
	change := accepted(c.valid())
	c.Input = sync.OnceValue(func() *proposal.Input {
		in := k.Given.With(o.Apply(change.Add, change.Remove))
		in.Decided = slices.DeleteFunc(claims, func(claim admit.Claim) bool {
			a, _ := claim.Axiom.(owl.AnnotationAssertion)
			return slices.ContainsFunc(propose.Kinds, func(p *proposal.Proposer) bool {
				return p.Mapping != nil && c.stale[proposal.Key{Queue: p.Kind, Subject: string(a.Subject), Object: string(a.Value.IRI)}] != nil
			})
		})
		return in
	})
	c.findMerged(o, k.base.Base.Ontology())
	return c, k.checkMatches(ctx, c, change)
}

// accepted returns the sum of the accepted changes.
func accepted(decisions []decision.Decision) (sum proposal.Change) {
	for _, d := range decisions {
		if d.Verdict == decision.Accepted && propose.Find(d.Queue).Mapping == nil {
			sum.Add, sum.Remove = append(sum.Add, d.Change.Add...), append(sum.Remove, d.Change.Remove...)
		}
	}
	return sum
}

// claimsOf returns what a decision says. To reject a change says the opposite of the axiom that it is about.
func claimsOf(d decision.Decision) (claims []admit.Claim) {
	if d.Verdict == decision.Rejected {
		return []admit.Claim{{Axiom: d.Change.Axiom(), Denied: len(d.Change.Remove) == 0}}
	}
	for _, a := range d.Change.Remove {
		claims = append(claims, admit.Claim{Axiom: a, Denied: true})
	}
	for _, a := range d.Change.Add {
		claims = append(claims, admit.Claim{Axiom: a})
	}
	return claims
}

// test marks the valid decisions that conflict as stale. It returns the claims that hold together, and whether a
// decision fell that has further effects.
func (c *Checked) test(ctx context.Context, checker *admit.Checker, claimsOf func(decision.Decision) []admit.Claim) (held []admit.Claim, again bool, err error) {
	var claims []admit.Claim
	var sources []decision.Decision
	for _, d := range c.valid() {
		for _, claim := range claimsOf(d) {
			claims, sources = append(claims, claim), append(sources, d)
		}
	}
	found, err := checker.Conflicts(ctx, claims)
	if errors.Is(err, reason.ErrUndecided) {
		c.undecided, err = true, nil
	}
	o := checker.Base.Ontology()
	for n, d := range sources {
		f := found[n]
		if f == nil {
			held = append(held, claims[n])
		}
		// A wrong axiom can be removed even while others in the files prove it, since those may be next.
		if f == nil || d.Verdict == decision.Accepted && claims[n].Denied && len(f.Claims) == 0 {
			continue
		}
		shown := conflict(harmText(o, f, claims[n]))
		for _, earlier := range f.Claims {
			if sources[earlier].Key() != d.Key() {
				shown.Decisions = append(shown.Decisions, sources[earlier])
			}
		}
		for _, s := range f.Axioms {
			shown.Axioms = append(shown.Axioms, display.Statement(o, s))
		}
		c.stale[d.Key()], again = shown, again || len(d.Change.Remove) > 0 || len(d.Change.Add) > 1
	}
	return held, again, err
}

func harmText(o *owl.Ontology, c *admit.Conflict, claim admit.Claim) string {
	switch {
	case c.Harm == admit.EmptyClass:
		return "It would leave " + o.Display(owl.IRI(c.Class)) + " without any possible member."
	case c.Harm == admit.Cycle:
		return "It would close a cycle of classes."
	case c.Harm == admit.ProvesDenied && !claim.Denied:
		return "It would prove something that was rejected or found wrong."
	case c.Harm == admit.ProvesDenied && len(c.Claims) > 0:
		return "It follows from the other decisions."
	case c.Harm == admit.ProvesDenied:
		return "The ontology proves it."
	case len(c.Claims) > 0:
		return "It contradicts an earlier decision."
	}
	return "It contradicts the ontology."
}

// findMerged takes an added assertion that is set aside in a clash for one that has yet to take effect.
func (c *Checked) findMerged(given, consistent *owl.Ontology) {
	stated, holds := given.Finder(), consistent.Finder()
	for key, at := range c.latest {
		d := c.history[at]
		if d.Verdict == decision.Rejected || c.stale[key] != nil || c.apart[key] {
			continue
		}
		merged := !slices.ContainsFunc(d.Change.Remove, func(a owl.Axiom) bool { _, ok := stated(a); return ok }) &&
			!slices.ContainsFunc(d.Change.Add, func(a owl.Axiom) bool {
				if note, ok := a.(owl.AnnotationAssertion); ok {
					return !slices.ContainsFunc(given.Notes(note.Subject), func(n owl.Note) bool { return n.Property == note.Property && n.Value == note.Value })
				} else if declared, ok := a.(owl.Declaration); ok {
					return !given.Has(declared.Entity)
				}
				_, ok := holds(a)
				return !ok
			})
		c.merged[key], c.apart[key] = merged && d.Verdict == decision.Accepted, merged && d.Verdict == decision.Open
	}
}

// concerns reports whether a decision is of a known kind and, if it is a match, one with this second ontology.
func (k *Checker) concerns(d decision.Decision) bool {
	p := propose.Find(d.Queue)
	if p == nil || p.Mapping == nil || k.Given.Other == nil {
		return p != nil && p.Mapping == nil
	}
	if k.namespaces == nil {
		k.namespaces = map[string]bool{}
		for _, kind := range p.Terms[1].Kinds {
			for iri := range k.Given.Other.Ontology.Entities(kind) {
				k.namespaces[iri.Namespace()] = true
			}
		}
	}
	return k.namespaces[owl.IRI(d.Object.IRI).Namespace()]
}

// knows reports whether the terms of a decision are still there. Those that it declares need not be.
func (k *Checker) knows(d decision.Decision) bool {
	o := k.Given.Ontology
	if p := propose.Find(d.Queue); p.Mapping != nil {
		_, ok := k.matchedKind(p, d)
		return ok && !o.Obsolete(owl.IRI(d.Subject.IRI)) && !k.Given.Other.Ontology.Obsolete(owl.IRI(d.Object.IRI))
	}
	known, declared := true, map[owl.Entity]bool{}
	for _, a := range d.Change.Add {
		if declaration, ok := a.(owl.Declaration); ok {
			declared[declaration.Entity] = true
		}
	}
	for _, claim := range claimsOf(d) {
		owl.Entities(claim.Axiom, func(e owl.Entity) {
			needed := !e.IRI.Reserved() && e.Kind != owl.AnnotationPropertyKind && e.Kind != owl.DatatypeKind && !declared[e]
			known = known && (!needed || o.Has(e) && !o.Obsolete(e.IRI))
		})
	}
	return known
}

// Read returns the history of some decisions files, as one.
func Read(paths []string) ([]decision.Decision, error) {
	histories := make([][]decision.Decision, len(paths))
	for i, path := range paths {
		file, err := decision.Read(path)
		if err != nil {
			return nil, err
		}
		histories[i] = file.History
	}
	return decision.Merge(histories...), nil
}
