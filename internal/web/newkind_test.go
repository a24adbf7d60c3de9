package web_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
)

// returned is a whole kind of proposal: where most links of a property go both ways, so should the others.
var returned = proposal.Proposer{
	Kind: "returned", Flag: "returned", Help: "links back", Noun: "link back", Title: "Links back",
	Terms: []proposal.Term{proposal.Of("from", owl.IndividualKind), proposal.Of("by", owl.ObjectPropertyKind), proposal.Of("to", owl.IndividualKind)},
	Axiom: func(from, by, to owl.Entity) owl.Axiom {
		return owl.ObjectPropertyAssertion{Subject: owl.Individual(from.IRI), Property: owl.ObjectProperty(by.IRI).Forward(), Object: owl.Individual(to.IRI)}
	},
	Train: func(_ context.Context, in *proposal.Input) (proposal.Model, error) {
		return linksBack{in.Ontology}, nil
	},
	Damages: []proposal.Damage{{Name: "lost", Apply: func(_ context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		var lost []owl.Axiom
		for i := range in.Ontology.Links {
			lost = append(lost, in.Ontology.Statement(in.Ontology.LinkID(i)).Axiom)
		}
		return in.Damaged(proposal.Removing(proposal.Sample(in, lost, fraction)...)), nil
	}}},
}

type linksBack struct{ *owl.Ontology }

func (o linksBack) Score(context.Context, proposal.Request) (*proposal.Scores, error) {
	find, signs, scores := o.Finder(), make([]proposal.Sign, o.ObjectProperties.Len()), &proposal.Scores{}
	for i, f := range o.Links {
		back := o.Statement(o.LinkID(i)).Axiom.(owl.ObjectPropertyAssertion)
		back.Subject, back.Object = back.Object, back.Subject
		sign := &signs[f.Property]
		sign.Condition, sign.Such, sign.Cases, sign.Outcome = proposal.Say("by %s", back.Property), sign.Such+1, "links", "go both ways"
		if _, stated := find(back); stated {
			sign.Members++
		} else {
			scores.Candidates = append(scores.Candidates, proposal.Candidate{Change: proposal.Adding(back), Ref: int(f.Property)})
		}
	}
	for i, c := range scores.Candidates {
		scores.Candidates[i].Confidence = float64(signs[c.Ref].Members) / float64(signs[c.Ref].Such)
	}
	scores.Explain = func(_ context.Context, listed []proposal.Candidate, _ bool) (all []proposal.Evidence, _ error) {
		for _, c := range listed {
			all = append(all, proposal.Evidence{Signs: []*proposal.Sign{&signs[c.Ref]}})
		}
		return all, nil
	}
	return scores, nil
}

func init() {
	if os.Getenv("WITH_A_NEW_KIND") != "" {
		propose.Kinds = slices.Insert(propose.Kinds, 0, &returned)
	}
}

func TestANewKindNeedsNoOtherEdit(t *testing.T) {
	t.Setenv("WITH_A_NEW_KIND", "1")
	friends := strings.NewReplacer("~", " :likes ").Replace(":lion~:lynx , :elk , :otter , :dingo . :lynx~:lion . :elk~:lion . :otter~:lion .")
	file, reason := zooWith(t, friends), "by likes: 6 of 7 links go both ways"
	contains(t, run(t, "suggest", "--returned", file), "from\tby\tto\tconfidence\treason\n"+zoo+"dingo\t"+zoo+"likes\t"+zoo+"lion\t0.857142857\t"+reason)
	contains(t, run(t, "suggest", "--returned", file, "--format=functional"), "unreviewedGuess", ":likes :dingo :lion")
	contains(t, run(t, "explain", file, "--individual=dingo", "-q", "likes value lion"), reason)
	contains(t, run(t, "evaluate", "--returned", "--hide=0.1", file), "(all)", "\tlost\n")
	answers := write(t, filepath.Join(t.TempDir(), "answers.tsv"), "from\tby\tto\ndingo\tlikes\tlion\nelk\tlikes\tlynx\n")
	contains(t, run(t, "evaluate", "--returned", "--test", answers, file), "(all)\t1\t1\t2\t1\t0.5\t")

	s := serve(t, file)
	contains(t, s.text("status")+s.text("queues/returned"), `"title":"Links back"`, reason)
	contains(t, s.text("queues/returned/dossier?subject="+zoo+"dingo&property="+zoo+"likes&object="+zoo+"lion"), `"such":7`)
	s.decide("accepted", s.proposals("returned")[0].Key())
	contains(t, string(must(os.ReadFile(ontokern.DecisionsPath(file)))), "accepted\treturned\tdingo\tlion\t")
	contains(t, s.text("exports/additions.ofn"), ":likes :dingo :lion", "!unreviewedGuess")
	contains(t, run(t, "suggest", "--returned", file), "!dingo")
}
