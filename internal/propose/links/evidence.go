package links

import (
	"strings"

	"github.com/ontokern/ontokern/internal/learn/link"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// rulesOfEachSort is how many path rules an explanation shows, and how many about either end.
const rulesOfEachSort = 3

func (m *model) signs(g link.Guess, all bool) (signs []*proposal.Sign) {
	d, rules := m.Data(), []link.Rule{g.Rule}
	if all {
		rules = m.Rules(g.Link, rulesOfEachSort)
	}
	for _, rule := range rules {
		if sign := RuleSign(d, g.Link, rule); sign != nil {
			signs = append(signs, sign)
		}
	}
	if uses, links := m.Uses(g.Link); signs == nil {
		sign := &proposal.Sign{Condition: proposal.Say("no rule, but the low-rank model"), Such: links, Members: uses, Cases: "links of this property", Outcome: "have this object"}
		if g.Role.Backward() {
			sign.Outcome = "have this subject"
		}
		signs = append(signs, sign)
	}
	return signs
}

// RuleSign returns a rule that fires for a link as evidence, or nil if it cannot be shown.
func RuleSign(d *link.Data, l link.Link, rule link.Rule) *proposal.Sign {
	r, ok := d.Read(l, rule)
	if !ok {
		return nil
	}
	sign := &proposal.Sign{Such: int(rule.Such), Members: int(rule.Right), Facts: r.Facts}
	if r.Path != nil {
		sign.Condition, sign.Cases, sign.Outcome = path(r.Path), "counted pairs", "have the link"
		return sign
	}
	sign.Condition, sign.Cases, sign.Class, sign.Facts = proposal.Say("%s", r.Condition), "counted others", r.Class, nil
	if r.About != d.Individual(l.Forward().From) {
		sign.About = owl.IRI(r.About)
	}
	return sign
}

// A path is the condition that some steps lead from the subject to the object.
type path []link.Step

func (p path) Text(render func(owl.Object) string) string {
	steps := make([]string, len(p))
	for i, step := range p {
		if steps[i] = "type"; step.Property != nil {
			steps[i] = render(step.Property)
		}
		if step.Inverse {
			steps[i] = "inverse " + steps[i]
		}
	}
	return "joined by " + strings.Join(steps, ", then ")
}
