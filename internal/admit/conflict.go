package admit

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Harm is what a claim would cause.
type Harm uint8

// The harms.
const (
	Clash        Harm = iota // the ontology has no model
	EmptyClass               // Conflict.Class can have no member
	Cycle                    // two classes become equivalent
	ProvesDenied             // a denied axiom follows
)

// A Conflict tells why a claim cannot stand.
type Conflict struct {
	Harm  Harm
	Class owl.Class
	// Claims are the earlier ones that take part, by their places. Axioms are those of the ontology that do.
	Claims []int
	Axioms []owl.Statement
}

// A Checker tests claims on one ontology. It serves one goroutine at a time.
type Checker struct {
	Base    *reason.Reasoner
	Options reason.Options
	// Merging says that the claims are guesses that join ontologies. Classes may then become equivalent, and a claim is
	// at fault if it has a part in any empty class, even in one that the base has too.
	Merging bool

	// last is kept, since a denied parent adds no axiom.
	last  *reason.Reasoner
	added map[string]int // the places of the claims that last adds to the base, by the text of their axioms
}

// Conflicts returns the conflict of each claim that cannot stand, by its place. The other claims stand together.
// The error is [reason.ErrUndecided] if that was not shown within the limits.
func (c *Checker) Conflicts(ctx context.Context, claims []Claim) (map[int]*Conflict, error) {
	for s := c.search(claims, true); ; {
		if complete, err := s.round(ctx); complete || err != nil {
			return s.conflicts, cmp.Or(ctx.Err(), err)
		}
	}
}

// A search adds claims to the ontology, and takes out those at fault until no conflict is left.
type search struct {
	*Checker
	claims    []Claim
	conflicts map[int]*Conflict
	explained bool // the conflicts will be shown
	// aboutClasses says that a class or property axiom is added, and merging that two named classes are meant to be one.
	aboutClasses, merging bool
}

func (c *Checker) search(claims []Claim, explained bool) *search {
	return &search{Checker: c, claims: slices.Clip(claims), conflicts: map[int]*Conflict{}, explained: explained}
}

// round takes out some claims that are at fault, and reports whether none is.
func (s *search) round(ctx context.Context) (complete bool, err error) {
	if err := s.rebuild(ctx); err != nil {
		return false, err
	}
	before := len(s.conflicts)
	if len(s.added) > 0 && s.last.Consistent() != reason.Yes {
		if err = s.findClashes(ctx); err == nil && len(s.conflicts) == before {
			if s.last.Consistent() != reason.Undecided || s.Base.Consistent() != reason.Undecided {
				return false, reason.ErrUndecided
			}
		}
	}
	for _, find := range []func(context.Context) error{s.findClassConflicts, s.findDeniedParents} {
		if err == nil && len(s.conflicts) == before {
			err = find(ctx)
		}
	}
	return err == nil && len(s.conflicts) == before, err
}

// rebuild makes last the reasoner for the base and the claims that still stand.
func (s *search) rebuild(ctx context.Context) (err error) {
	o, earlier := s.Base.Ontology(), s.added
	find := o.Finder()
	var axioms []owl.Axiom
	s.added, s.aboutClasses = map[string]int{}, false
	for n, c := range slices.Backward(s.claims) { // of equal claims the first counts
		a := c.Axiom
		if c.Denied {
			a = owl.Negation(a)
		}
		if a == nil || s.conflicts[n] != nil || !owl.IsLogical(a) {
			continue
		} else if _, stated := find(a); stated {
			continue
		}
		axioms, s.added[owl.Text(owl.Canonical(a))] = append(axioms, a), n
		same, _ := a.(owl.EquivalentClasses)
		s.aboutClasses = s.aboutClasses || !owl.IsAssertion(a)
		s.merging = s.merging || same != nil && !slices.ContainsFunc(same, func(x owl.ClassExpression) bool { _, named := x.(owl.Class); return !named })
	}
	if len(axioms) == 0 {
		s.last = s.Base
	} else if s.last == nil || !maps.EqualFunc(earlier, s.added, func(_, _ int) bool { return true }) {
		s.last, err = reason.New(ctx, o.Apply(axioms, nil), s.Options)
	}
	if refusal, ok := errors.AsType[*reason.ContradictionError](err); ok {
		s.last, err = refusal.Reasoner, nil
	}
	return err
}

func (s *search) findClashes(ctx context.Context) error {
	if !s.explained && !s.aboutClasses { // the assertions tell whom to blame
		for _, clash := range s.last.Clashes() {
			s.blame(Conflict{}, s.last.Given(), clash.Assertions)
		}
		return nil
	}
	explanations, err := s.last.ExplainClashes(ctx)
	for _, e := range explanations {
		s.blame(Conflict{Harm: Clash}, s.last.Given(), e)
	}
	return err
}

// blame takes out the latest claim of a proof, or of the further ones. A proof with a claim that is out shows nothing.
func (s *search) blame(c Conflict, o *owl.Ontology, proof reason.Explanation, further ...int) {
	for _, id := range proof {
		statement := o.Statement(id)
		if n, ok := s.added[owl.Text(statement.Axiom)]; ok && statement.Origin.Line == 0 {
			further = append(further, n)
		} else if s.explained {
			c.Axioms = append(c.Axioms, statement)
		}
	}
	further = slices.Compact(slices.Sorted(slices.Values(further)))
	if c.Harm == Clash && slices.ContainsFunc(further, func(n int) bool { return s.claims[n].Denied }) {
		c.Harm = ProvesDenied
	}
	if last := len(further) - 1; last >= 0 && !slices.ContainsFunc(further, func(n int) bool { return s.conflicts[n] != nil }) {
		c.Claims = further[:last]
		s.conflicts[further[last]] = &c
	}
}

// maxProofs bounds the explanations of one round. More of them save rounds, but many will show the same conflict.
const maxProofs = 64

// findEmptied looks for empty classes alone, which costs less than a classification.
func (s *search) findEmptied(ctx context.Context) error {
	found, err := s.last.Emptiness(ctx)
	if err != nil {
		return err
	}
	o, before, undecided := s.last.Ontology(), len(s.conflicts), found.Undecided.Len() > 0
	for _, root := range found.RootCauses {
		s.blame(Conflict{Harm: EmptyClass, Class: o.Classes.At(root.Class)}, o, root.Explanation)
		undecided = undecided || root.Explanation == nil
	}
	if len(s.conflicts) > before {
		return nil
	}
	for n, c := range s.claims { // a class that is empty in its own ontology would pass that on
		class := owl.Class(owl.Subject(c.Axiom))
		if id, ok := o.Classes.ID(class); ok && found.Empty.Has(id) {
			s.blame(Conflict{Harm: EmptyClass, Class: class}, o, nil, n)
		}
	}
	if undecided && len(s.conflicts) == before {
		return reason.ErrUndecided
	}
	return nil
}

func (s *search) findClassConflicts(ctx context.Context) error {
	if !s.aboutClasses {
		return nil
	} else if s.Merging {
		return s.findEmptied(ctx)
	}
	old, err := s.Base.Hierarchy(ctx)
	if err != nil {
		return err
	}
	h, err := s.last.Hierarchy(ctx)
	if err != nil {
		return err
	}
	o, before, undecided := s.last.Ontology(), len(s.conflicts), false
	var harmed []owl.ClassID
	partner := map[owl.ClassID]owl.ClassID{}
	for c := range owl.ClassID(o.Classes.Len()) {
		undecided = undecided || h.Undecided(c) && !old.Undecided(c)
		same := h.Equivalents(c)
		if at := slices.IndexFunc(same, func(d owl.ClassID) bool { return d < c && (!old.Subsumes(c, d) || !old.Subsumes(d, c)) }); at >= 0 && !s.merging {
			harmed, partner[c] = append(harmed, c), same[at]
		} else if h.Empty(c) && !old.Empty(c) {
			harmed = append(harmed, c)
		}
	}
	// The most general classes have the shortest proofs, and those below them mostly the same ones.
	slices.SortStableFunc(harmed, func(a, b owl.ClassID) int { return len(old.Supers(a)) - len(old.Supers(b)) })
	var done []owl.ClassID
	proving := deadline.Share(ctx, proofsShare)
	for _, c := range harmed {
		if len(done) == maxProofs || len(s.conflicts) > before && deadline.Passed(proving) {
			break
		} else if slices.ContainsFunc(done, func(d owl.ClassID) bool { return old.Subsumes(d, c) }) {
			continue
		}
		done = append(done, c)
		conflict, class := Conflict{Harm: EmptyClass, Class: o.Classes.At(c)}, o.Classes.At(c)
		var sub, super owl.ClassExpression = class, owl.Nothing
		if d, joined := partner[c]; joined {
			conflict, sub, super = Conflict{Harm: Cycle}, owl.ObjectUnionOf{class, o.Classes.At(d)}, owl.ObjectIntersectionOf{class, o.Classes.At(d)}
		}
		proof, _, err := s.last.ExplainSubClass(ctx, sub, super)
		if err != nil && !errors.Is(err, reason.ErrUndecided) {
			return err
		}
		s.blame(conflict, o, proof)
	}
	if len(s.conflicts) == before && (undecided || harmed != nil) {
		return reason.ErrUndecided
	}
	return nil
}

func (s *search) findDeniedParents(ctx context.Context) error {
	o := s.last.Ontology()
	for n, c := range s.claims {
		sub, super, ok := o.Inclusion(c.Axiom)
		if !ok || !c.Denied || s.conflicts[n] != nil {
			continue
		}
		h, err := s.last.Hierarchy(ctx)
		if err != nil {
			return err
		} else if !h.Subsumes(super, sub) {
			continue
		}
		proof, _, err := s.last.ExplainSubClass(ctx, o.Classes.At(sub), o.Classes.At(super))
		if err != nil {
			return err
		}
		s.blame(Conflict{Harm: ProvesDenied}, o, proof, n)
	}
	return nil
}
