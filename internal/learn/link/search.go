package link

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/sparse"
)

// A view is all that was learned from one graph.
type view struct {
	*graph
	rules  [][]pathRule // by role
	models []*lowRank
}

// The limits on the work for one question. Higher ones see more of a hub, and take longer.
const (
	maxConditions = 96   // of the subject, and again of its answers
	maxMembers    = 1000 // of a condition
	maxAnswers    = 48   // of a subject rule
	commonest     = 160  // answers of the role, which are always candidates
)

// A Rule is one that fires for a candidate. Of the such cases in which it fires, right have the link.
type Rule struct {
	Such, Right int32
	sort        ruleSort
	// A path rule has the roles and nodes of its walk. The others have one role, and the node that it leads to.
	body  body
	nodes [maxSteps]Node
}

type ruleSort uint8

const (
	byPath ruleSort = iota
	bySubject
	byObject
	ruleSorts
)

func (r Rule) confidence() float32 { return confidence(r.Right, r.Such) }

// merit orders rules as reasons: of two that are about as confident, the shorter is easier to check.
func (r Rule) merit() float32 { return r.confidence() * (1 - 0.04*float32(r.body.n)) }

func conditionRule(sort ruleSort, role Role, to Node, right, such int32) Rule {
	return Rule{such, right, sort, body{}.then(role), [maxSteps]Node{to}}
}

// votes sum up the rules of one sort that fire for a candidate.
type votes struct {
	best   [3]float32
	sum, n float32
}

func (v *votes) add(c float32) {
	v.sum, v.n = v.sum+c, v.n+1
	if b := &v.best; c > b[2] {
		b[0], b[1], b[2] = max(b[0], c), max(b[1], min(b[0], c)), min(b[1], c)
	}
}

// evidence is what speaks for one candidate.
type evidence struct {
	votes    [ruleSorts]votes
	byLength [3]float32 // the best path rule with one step, two, and more
	walked   float32    // Σ confidence × chance over the walks of path rules
	repeated float32    // Σ confidence over those walks
	alike    float32    // Σ confidence / members over subject rules, which favours rare conditions
	near     [2]float32 // the chance that a random walk arrives in two steps, and in three or four
	joined   [2]float32 // the links from the subject, and to it
	lastRule int32      // plus one
	scores   [len(penalties)]float32
	best     Rule
	merit    float32
}

// A search gathers the evidence for the answers to one question after another. It serves one goroutine, and is
// fastest if the questions of a role come together.
type search struct {
	*view
	Question
	found  table[evidence]
	counts table[int32]
	mass   [2]table[float32]
	walker walker
	// trace, unless nil, is told of every rule that fires.
	trace func(Node, Rule)

	// These hold for the role: the rules of each condition by its group, and how many nodes with a mark have the role or its inverse.
	subjectRules map[int32]subjectRules
	with         [2][]float32

	conditions []condition
	tally      map[int32]int32
	top        sparse.Top[int32]
	summary    summary
}

func (v *view) newSearch() *search {
	n := v.nodes()
	return &search{
		view: v, Question: Question{Role: -1}, found: newTable[evidence](n), counts: newTable[int32](n),
		mass: [2]table[float32]{newTable[float32](n), newTable[float32](n)}, subjectRules: map[int32]subjectRules{},
		with: [2][]float32{make([]float32, len(v.marked)), make([]float32, len(v.marked))}, tally: map[int32]int32{},
	}
}

func (s *search) turnTo(role Role) {
	if role == s.Role {
		return
	}
	clear(s.subjectRules)
	for side, r := range []Role{role, role.Inverse()} {
		clear(s.with[side])
		marks, counts := s.graph.with.Row(int(r))
		for i, mark := range marks {
			s.with[side][mark] = counts[i]
		}
	}
	s.Role = role
}

// ask fills found with the candidates of a question, its known answers, and some further nodes.
func (s *search) ask(q Question, further ...Node) {
	s.turnTo(q.Role)
	s.From = q.From
	s.found.clear()
	s.applyPathRules()
	s.applySubjectRules()
	s.applyObjectRules()
	s.wander()
	answers := s.sources.Row(int(q.Role.Inverse()))
	for _, nodes := range [][]Node{answers[:min(len(answers), commonest)], s.known(), further} {
		for _, n := range nodes {
			s.found.at(n)
		}
	}
	if s.usage[q.Role].loops > 0 {
		s.found.at(q.From)
	}
}

func (s *search) known() []Node { return s.to(s.From, s.Role) }

func (s *search) vote(n Node, rule *Rule, c float32) *evidence {
	e := s.found.at(n)
	if e.votes[rule.sort].add(c); rule.merit() > e.merit {
		e.best, e.merit = *rule, rule.merit()
	}
	if s.trace != nil {
		s.trace(n, *rule)
	}
	return e
}

func (s *search) applyPathRules() {
	rules := s.rules[s.Role]
	s.walker.follow(s.graph, s.From, rules, func(at int, walks []walk) {
		rule := Rule{Such: rules[at].such, Right: rules[at].right, body: rules[at].body}
		c, length := rule.confidence(), min(rule.body.n, 3)-1
		for i := range walks {
			end := walks[i].nodes[rule.body.n-1]
			e := s.found.at(end)
			if e.lastRule != int32(at+1) {
				rule.nodes = walks[i].nodes
				s.vote(end, &rule, c)
				e.lastRule, e.byLength[length] = int32(at+1), max(e.byLength[length], c)
			}
			e.walked, e.repeated = e.walked+c*walks[i].chance, e.repeated+c
		}
	})
}

// A condition is to have a link of some role to a node. Its members are the group that leads back from there.
type condition struct {
	to      Node
	members group
}

func (c condition) size() int32 { return c.members.end - c.members.start }

// eachCondition visits those that a node meets, or so many of each role.
func (s *search) eachCondition(n Node, limit int, visit func(condition)) {
	for _, own := range s.groups.Row(int(n)) {
		targets := s.of(own)
		for step, i := stride(len(targets), limit), 0; i < len(targets); i += step {
			visit(condition{targets[i], s.group(targets[i], own.role.Inverse())})
		}
	}
}

// subjectRules are those of one condition: of the such members that have the role, so many have each answer.
type subjectRules struct {
	such    int32
	answers []sparse.Scored[int32]
}

func (s *search) countAnswers(c condition) subjectRules {
	const worthKeeping, maxEach = 16, 64
	rules, kept := s.subjectRules[c.members.start]
	if kept {
		return rules
	}
	s.counts.clear()
	members := s.of(c.members)
	for step, i := stride(len(members), maxMembers), 0; i < len(members); i += step {
		answers := s.to(members[i], s.Role)
		rules.such += int32(count(len(answers) > 0))
		for step, j := stride(len(answers), maxEach), 0; j < len(answers); j += step {
			*s.counts.at(answers[j])++
		}
	}
	s.top.Reset(maxAnswers + 1)
	for i, n := range s.counts.nodes {
		if n != c.to || c.members.role != s.Role.Inverse() { // else the rule would say what its condition says
			s.top.Offer(int32(n), float64(s.counts.values[i]))
		}
	}
	if rules.answers = s.top.Best(); len(members) >= worthKeeping {
		rules.answers = slices.Clone(rules.answers)
		s.subjectRules[c.members.start] = rules
	}
	return rules
}

// applySubjectRules proposes the answers of the nodes that meet a condition with the subject.
func (s *search) applySubjectRules() {
	s.conditions = s.conditions[:0]
	s.eachCondition(s.From, maxConditions/2, func(c condition) {
		if c.size() > 1 {
			s.conditions = append(s.conditions, c)
		}
	})
	for step, i := stride(len(s.conditions), maxConditions), 0; i < len(s.conditions); i += step {
		c := s.conditions[i]
		rules := s.countAnswers(c)
		rule := conditionRule(bySubject, c.members.role.Inverse(), c.to, 0, rules.such)
		if at, _ := slices.BinarySearch(s.of(c.members), s.From); len(s.known()) > 0 && at%stride(int(c.size()), maxMembers) == 0 {
			rule.Such-- // the subject is no evidence for itself
		}
		for _, answer := range rules.answers {
			rule.Right = int32(answer.Score)
			confidence := rule.confidence()
			s.vote(Node(answer.Item), &rule, confidence).alike += confidence / float32(rule.Such+1)
		}
	}
}

// applyObjectRules proposes the nodes that meet a condition with the subject's known answers.
func (s *search) applyObjectRules() {
	const maxKnown, maxEach, maxWork = 128, 16, 4000
	known := s.known()
	clear(s.tally)
	s.conditions = s.conditions[:0]
	sampled := stride(len(known), maxKnown)
	for i := 0; i < len(known); i += sampled {
		s.eachCondition(known[i], maxEach, func(c condition) {
			if c.size() > 1 && c.size() <= maxMembers && c.to != s.From {
				if s.tally[c.members.start]++; s.tally[c.members.start] == 1 {
					s.conditions = append(s.conditions, c)
				}
			}
		})
	}
	s.top.Reset(maxConditions)
	for i, c := range s.conditions {
		n := s.tally[c.members.start]
		s.top.Offer(int32(i), float64(confidence(min(n*int32(sampled), c.size()), c.size()+doubt*int32(count(n == 1)*sampled))))
	}
	work := 0
	for _, best := range s.top.Best() {
		c := s.conditions[best.Item]
		members := s.of(c.members)
		if work += len(members); work > maxWork {
			break
		}
		rule := conditionRule(byObject, c.members.role.Inverse(), c.to, 0, c.size()-1) // without the candidate
		for _, n := range members {
			_, right := slices.BinarySearchFunc(known, n, cmp.Compare)
			rule.Right += int32(count(right))
		}
		for _, n := range members {
			s.vote(n, &rule, rule.confidence())
		}
	}
}

// wander spreads a random walk over links of any role, as far as its chances stay worth following.
func (s *search) wander() {
	const leastChance = 0.001
	now, next := &s.mass[0], &s.mass[1]
	now.clear()
	*now.at(s.From) = 1
	for step := range maxSteps {
		next.clear()
		for i, n := range now.nodes {
			chance := now.values[i] / float32(s.degree[n])
			if chance < leastChance || step > 0 && n == s.From {
				continue
			}
			for _, own := range s.groups.Row(int(n)) {
				for _, to := range s.of(own) {
					*next.at(to) += chance
				}
			}
		}
		for i, n := range next.nodes {
			if step > 0 {
				s.found.at(n).near[min(step, 2)-1] += next.values[i]
			}
		}
		now, next = next, now
	}
	for _, own := range s.groups.Row(int(s.From)) {
		for _, to := range s.of(own) {
			if s.found.has(to) || own.end-own.start <= maxAnswers {
				s.found.at(to).joined[count(own.role.Backward() != s.Role.Backward())]++
			}
		}
	}
}
