package web_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/review"
)

func (s *server) choose(c ontokern.Choice) (outcome review.Outcome) {
	s.tb.Helper()
	status, answer, err := s.send(http.MethodPost, "api/decisions", string(must(json.Marshal(c))))
	if err != nil || status != http.StatusOK || json.Unmarshal([]byte(answer), &outcome) != nil {
		s.tb.Fatalf("deciding: %d %s %v", status, answer, err)
	}
	return outcome
}

// whole is all that a decision says.
func whole(row review.Row) string {
	if row.Verdict == ontokern.Open {
		return ""
	}
	return fmt.Sprint(row.Verdict, row.Instead != nil, row.Predicate)
}

// A client sees rows as they were when it last looked, and knows how often each had changed by then.
type client struct {
	rows    []review.Row
	changes map[ontokern.ProposalKey]int
	undos   []undo
}

type undo struct {
	choice  ontokern.Choice
	before  string
	changes int
}

// The plain model is a map of whole decisions. One is taken just if its row has not changed since the client saw it.
func TestRandomWorkOfTwoClientsLosesNothing(t *testing.T) {
	for seed := range uint64(3) {
		random, s := rand.New(rand.NewPCG(seed, 0)), serve(t, withSuspect(t, "Bird"), "--match", wildlifeFile(t))
		model, changes, touched := map[ontokern.ProposalKey]string{}, map[ontokern.ProposalKey]int{}, map[ontokern.ProposalKey]bool{}
		look := func() (rows []review.Row) {
			for _, queue := range []string{"matches", "types", "suspects"} {
				for _, verdict := range []string{"open", "accepted", "rejected"} {
					rows = append(rows, s.proposals(queue+"?verdict="+verdict)...)
				}
			}
			return rows
		}
		clients, saved := [2]client{}, 0
		for step := range 120 {
			c, action := &clients[random.IntN(2)], random.IntN(20)
			var choice ontokern.Choice
			var want string
			var seen int
			switch {
			case c.rows == nil || action < 3:
				c.rows, c.changes = look(), map[ontokern.ProposalKey]int{}
				for _, row := range c.rows {
					if c.changes[row.Key()] = changes[row.Key()]; whole(row) != model[row.Key()] {
						t.Fatalf("seed %d, step %d: %v is %q, want %q", seed, step, row.Key(), whole(row), model[row.Key()])
					}
				}
				for key := range touched {
					if _, listed := c.changes[key]; !listed {
						t.Fatalf("seed %d, step %d: %v is in no list", seed, step, key)
					}
				}
				continue
			case action == 3:
				_, _, _ = s.send(http.MethodPost, "api/learn?queue=types,suspects,matches", "")
				continue
			case action == 4 && step%3 == 0:
				s = s.restart()
				look()
				continue
			case action < 10 && len(c.undos) > 0:
				last := c.undos[len(c.undos)-1]
				c.undos, choice, want, seen = c.undos[:len(c.undos)-1], last.choice, last.before, last.changes
			default:
				row := c.rows[random.IntN(len(c.rows))]
				choice = ontokern.Choice{
					Verdict: []ontokern.Verdict{ontokern.Accepted, ontokern.Rejected, ontokern.Open}[random.IntN(3)], RemoveOnly: random.IntN(3) == 0,
					Proposals: []ontokern.ProposalKey{row.Key()}, Seen: []string{row.Version}, Confirmed: true,
				}
				if row.Verdict, seen = choice.Verdict, c.changes[row.Key()]; choice.RemoveOnly {
					row.Instead = nil
				}
				if row.Predicate != "" && random.IntN(2) == 0 {
					choice.Predicate, row.Predicate = owl.SKOS+"broadMatch", owl.SKOS+"broadMatch"
				}
				want = whole(row)
			}
			key, outcome := choice.Proposals[0], s.choose(choice)
			if len(outcome.Saved) == 0 { // also for a contradiction, or for a row that a round has changed
				if seen == changes[key] && choice.Restore != nil && outcome.Refused[0].Conflict.Cause != "" && want != "" && model[key] != "" {
					t.Fatalf("seed %d, step %d: the undo of %v is refused: %+v", seed, step, key, outcome.Refused[0].Conflict)
				}
				continue
			} else if seen != changes[key] || whole(outcome.Saved[0]) != want {
				t.Fatalf("seed %d, step %d: %v became %q, want %q; seen %d of %d changes", seed, step, key, whole(outcome.Saved[0]), want, seen, changes[key])
			} else if want == model[key] {
				continue
			}
			if changes[key]++; choice.Restore == nil {
				back := ontokern.Choice{Proposals: choice.Proposals, Seen: []string{outcome.Saved[0].Version}, Restore: outcome.Before}
				c.undos = append(c.undos, undo{back, model[key], changes[key]})
			}
			model[key], touched[key], saved = want, true, saved+1
			if at := slices.IndexFunc(c.rows, func(row review.Row) bool { return row.Key() == key }); at >= 0 {
				c.rows[at], c.changes[key] = outcome.Saved[0], changes[key]
			}
		}
		s = s.restart()
		for _, row := range look() {
			if whole(row) == model[row.Key()] {
				delete(touched, row.Key())
			}
		}
		if len(touched) > 0 || saved < 30 {
			t.Errorf("seed %d: after %d decisions, these are lost or changed: %v", seed, saved, touched)
		}
	}
}

func TestDecisionsAreTestedTogetherAcrossQueues(t *testing.T) {
	own := func(s *server, verdict ontokern.Verdict, k ontokern.ProposalKey) string {
		s.text("queues/types")
		if outcome := s.choose(ontokern.Choice{Verdict: verdict, Proposals: []ontokern.ProposalKey{k}, Own: true}); len(outcome.Refused) > 0 {
			return outcome.Refused[0].Conflict.Message
		}
		return "saved"
	}
	file := zooWith(t, ":rover a :Enclosure . :otter a :Reptile . :Otterlike owl:equivalentClass [ owl:intersectionOf ( :Mammal [ owl:oneOf ( :otter ) ] ) ] .")
	s := serve(t, file)
	for _, c := range []struct {
		verdict ontokern.Verdict
		key     ontokern.ProposalKey
		want    string
	}{
		{"accepted", key("suspects", "rover", "Enclosure"), "saved"},
		{"accepted", key("types", "rover", "Aviary"), "found wrong"},
		{"rejected", key("types", "otter", "Otterlike"), "saved"},
		// The otter's other type would come back from the clash, and prove what was rejected.
		{"accepted", key("suspects", "otter", "Reptile"), "Another decision would then no longer hold"},
	} {
		contains(t, own(s, c.verdict, c.key), c.want)
	}
	contains(t, s.text("queues/types?verdict=stale"), `"total":0`)
}

func TestRowsThatLeaveAreListedWithTheCause(t *testing.T) {
	s := serve(t, zooWith(t, ""))
	s.text("queues/types")
	s.choose(ontokern.Choice{Verdict: ontokern.Accepted, Proposals: []ontokern.ProposalKey{key("types", "gharial", "Bird")}, Own: true})
	_, _, _ = s.send(http.MethodPost, "api/learn?queue=types", "")
	eventually(t, "the round", func() bool { return get[review.Page](s, "queues/types").Round == 2 })
	contains(t, s.text("queues/types"), "!gharial")
	contains(t, s.text("queues/types?round=1"), "gharial")
	contains(t, s.text("queues/types?verdict=left"), "gharial", `"left":"the decisions settle it`)
}

func TestTheAPIDescribesItself(t *testing.T) {
	contains(t, serve(t, zooWith(t, "")).text("openapi.json"), `"openapi":"3.1`, `"/api/queues/{queue}/dossier"`, `"removeOnly"`, `"bearer"`)
}
