package browse

import (
	"context"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
)

// A Dossier is what a curator needs to judge a proposal.
type Dossier struct {
	Subject Description `json:"subject"`
	Object  Description `json:"object"`
	// Signs speak for the proposal. There may be more than its reason has, or none after a later round.
	Signs []proposal.ShownSign `json:"signs"`
	// Members and NonMembers of the class are proved, and share most features with the individual.
	Members    []proposal.Neighbour `json:"members"`
	NonMembers []proposal.Neighbour `json:"nonMembers"`
	// Siblings are the proved direct subclasses of a suggested parent.
	Siblings display.Part[display.Entity] `json:"siblings"`
	// Clashes are those that a suspect statement takes part in.
	Clashes []Clash `json:"clashes"`
}

// Dossier gathers the evidence about a proposal.
func (b *Browser) Dossier(ctx context.Context, key proposal.Key) (*Dossier, error) {
	row, err := b.review.Row(key)
	if err != nil {
		return nil, err
	}
	p, err := b.proved()
	if err != nil {
		return nil, err
	}
	kind, other, aside := propose.Find(key.Queue), b, p.reasoner.SetAside()
	var subjectKinds, objectKinds []display.EntityKind
	if n := len(kind.Terms); kind.Mapping != nil {
		other, objectKinds = b.Second, []display.EntityKind{b.kindOf(key.Subject)}
	} else if n > 0 {
		subjectKinds, objectKinds = []display.EntityKind{display.KindOf(kind.Terms[0].Kinds[0])}, []display.EntityKind{display.KindOf(kind.Terms[n-1].Kinds[0])}
	}
	d := &Dossier{Signs: []proposal.ShownSign{}, Members: []proposal.Neighbour{}, NonMembers: []proposal.Neighbour{}, Siblings: display.Part[display.Entity]{Rows: []display.Entity{}}}
	if d.Subject = b.describe(b.kindOf(key.Subject, subjectKinds...), key.Subject, aside, few, other != b); other != b {
		aside = nil
	}
	d.Object = other.describe(other.kindOf(key.Object, objectKinds...), key.Object, aside, few, other != b)
	if _, parent, ok := b.o.Inclusion(row.Change.Axiom()); ok {
		d.Siblings = display.PartOf(b.sortedClasses(p.children[parent]), few, itself)
	}
	if d.Clashes, err = b.clashesOf(p, owl.Text(row.Change.Axiom())); err != nil {
		return nil, err
	}
	e, err := b.review.Evidence(ctx, key)
	if e != nil {
		d.Signs, d.Members, d.NonMembers = e.Signs, e.NearestMembers, e.NearestNonMembers
	}
	return d, err
}
