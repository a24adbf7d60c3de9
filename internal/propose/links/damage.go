package links

import (
	"context"

	"github.com/ontokern/ontokern/internal/learn/link"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// hiding removes some groups of links, where the links with one key are a group. What restates a hidden link goes too.
func hiding(key func(link.Link) link.Link) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		r, err := in.Reasoner(ctx)
		if err != nil {
			return nil, err
		}
		d := link.NewData(r.Ontology())
		var groups [][]link.Link
		for _, l := range d.Links {
			if !d.Named(l.From) || !d.Named(l.To) {
				continue
			} else if len(groups) == 0 || key(groups[len(groups)-1][0]) != key(l) {
				groups = append(groups, nil)
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], l)
		}
		var chosen []link.Link
		for _, group := range proposal.Sample(in, groups, fraction) {
			chosen = append(chosen, group...)
		}
		var lost []owl.Axiom
		hidden := link.Restatements(d, r, chosen)
		for _, l := range d.Links {
			if hidden[l] {
				lost = append(lost, d.Axiom(l))
			}
		}
		return in.With(d.Ontology).Damaged(proposal.Removing(lost...)), nil
	}
}
