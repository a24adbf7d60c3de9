// Package propose lists the kinds of proposal. Each is a package below it.
package propose

import (
	"slices"

	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/axioms"
	"github.com/ontokern/ontokern/internal/propose/links"
	"github.com/ontokern/ontokern/internal/propose/matches"
	"github.com/ontokern/ontokern/internal/propose/parents"
	"github.com/ontokern/ontokern/internal/propose/same"
	"github.com/ontokern/ontokern/internal/propose/types"
	"github.com/ontokern/ontokern/internal/propose/wronglinks"
)

// Kinds is the one list in which the commands, the review page and the exports look kinds up.
var Kinds = []*proposal.Proposer{
	&types.Proposer,
	&parents.Proposer,
	&links.Proposer,
	&axioms.Proposer,
	&same.Proposer,
	&types.Suspects,
	&wronglinks.Proposer,
	&matches.Proposer,
}

// Find returns the proposer of a kind, or nil.
func Find(kind proposal.Kind) *proposal.Proposer {
	if at := slices.IndexFunc(Kinds, func(p *proposal.Proposer) bool { return p.Kind == kind }); at >= 0 {
		return Kinds[at]
	}
	return nil
}
