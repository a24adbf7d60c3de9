package link

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
)

// The limits on path rules. Higher ones find weaker rules and count them more exactly, and take longer.
const (
	maxSteps = 4
	// A rule does not fire for a node from which more than maxWalks walks follow it: it would say little.
	maxWalks = 400
	// So many short bodies and as many long ones are counted for a role, and maxRules of them are kept.
	maxBodies, maxRules = 200, 160
	// doubt is added to the cases of each rule, so that few of them never give a high confidence.
	doubt = 4
	// leastConfidence is that of a rule that is kept.
	leastConfidence = 0.002
)

// effort is the number of steps to spend on finding the rules of a role, and again on counting them.
func effort(links int) int { return min(200_000+1000*links, 20_000_000) }

// shownEffort is added for the whole graph, whose counts are shown, so that they are exact in a small one.
const shownEffort = 1_000_000

// A body is the roles along a path.
type body struct {
	steps [maxSteps]Role
	n     int32
}

func (b body) roles() []Role { return b.steps[:b.n] }

func (b body) then(r Role) body {
	b.steps[b.n] = r
	b.n++
	return b
}

// back returns b followed by the way back along c.
func (b body) back(c body) body {
	for i := c.n - 1; i >= 0; i-- {
		b = b.then(c.steps[i].Inverse())
	}
	return b
}

// A pathRule says that a path joins what a role joins. Of the pairs that it joins and whose first node has the role,
// such were counted, and right of them have the link.
type pathRule struct {
	body
	such, right int32
}

func confidence(right, such int32) float32 { return float32(right) / float32(such+doubt) }

// sortRules puts rules with a common start next to each other, so that they share its walks.
func sortRules(rules []pathRule) {
	slices.SortFunc(rules, func(a, b pathRule) int { return slices.Compare(a.steps[:a.n], b.steps[:b.n]) })
}

// findBodies returns, for each role, the paths that most often run beside its links.
func findBodies(ctx context.Context, g *graph, seed fit.Seed) ([][]pathRule, error) {
	rules := make([][]pathRule, g.roles())
	return rules, parallel.For(ctx, int(g.typeRole())/2, func(p int) {
		role, support := Role(2*p), map[body]int32{}
		var links []Link
		for _, from := range g.sources.Row(int(role)) {
			for _, to := range g.to(from, role) {
				links = append(links, Link{from, role, to})
			}
		}
		m, steps := meeting{graph: g, ends: map[Node]int32{}, found: map[body]bool{}}, effort(len(links))/4
		for _, i := range fit.Shuffled(seed.At(p), len(links)) {
			if steps -= m.join(links[i], i); links[i].From != links[i].To {
				for b := range m.found {
					support[b]++
				}
			}
			if steps < 0 {
				break
			}
		}
		delete(support, body{}.then(role))
		maps.DeleteFunc(support, func(_ body, n int32) bool { return n < 2 })
		var taken [2]int
		for _, b := range slices.SortedFunc(maps.Keys(support), func(a, b body) int {
			return cmp.Or(cmp.Compare(support[b], support[a]), slices.Compare(a.steps[:a.n], b.steps[:b.n]))
		}) {
			if long := count(b.n > 2); taken[long] < maxBodies {
				taken[long]++
				rules[role], rules[role+1] = append(rules[role], pathRule{body: b}), append(rules[role+1], pathRule{body: body{}.back(b)})
			}
		}
		sortRules(rules[role])
		sortRules(rules[role+1])
	})
}

// A meeting finds the paths between two nodes from the walks of up to two steps that start at each.
type meeting struct {
	*graph
	out, in []halfPath
	ends    map[Node]int32 // the last of in that ends at each node, plus one
	found   map[body]bool
}

type halfPath struct {
	body
	middle, end Node
	previous    int32 // with the same end, plus one
}

// join fills found, and returns the work that it took. turn varies the walks that are taken from a hub.
func (m *meeting) join(l Link, turn int) int {
	const fewWalks = 150 // four steps are tried only where they are few
	clear(m.ends)
	clear(m.found)
	m.out, m.in = m.walks(m.out[:0], l.From, l.To, turn), m.walks(m.in[:0], l.To, l.From, turn)
	for i := range m.in {
		h := &m.in[i]
		h.previous, m.ends[h.end] = m.ends[h.end], int32(i+1)
	}
	work, longest := len(m.out)+len(m.in), int32(3+count(len(m.out) < fewWalks && len(m.in) < fewWalks))
	for _, own := range m.groups.Row(int(l.From)) {
		if m.Has(Link{l.From, own.role, l.To}) {
			m.found[body{}.then(own.role)] = true
		}
	}
	for _, a := range m.out {
		for at := m.ends[a.end]; at > 0; at = m.in[at-1].previous {
			if b := m.in[at-1]; a.n+b.n <= longest && (a.n == 1 || a.middle != b.middle) {
				m.found[a.back(b.body)] = true
				work++
			}
		}
	}
	return work
}

// walks appends some of those with one or two steps from a node that avoid another.
func (m *meeting) walks(walks []halfPath, from, avoid Node, turn int) []halfPath {
	const firstSteps, fan, limit = 32, 24, 600
	for _, own := range m.groups.Row(int(from)) {
		targets := m.of(own)
		for step, i := stride(len(targets), firstSteps), 0; i < len(targets); i += step {
			if to := targets[(i+turn)%len(targets)]; to != from && to != avoid {
				walks = append(walks, halfPath{body{}.then(own.role), to, to, 0})
			}
		}
	}
	for i, n := 0, len(walks); i < n && len(walks) < n+limit; i++ {
		first := walks[(i+turn)%n]
		for _, own := range m.groups.Row(int(first.end)) {
			for _, to := range m.of(own)[:min(fan, own.end-own.start)] {
				if to != from && to != avoid && to != first.end {
					walks = append(walks, halfPath{first.then(own.role), first.end, to, 0})
				}
			}
		}
	}
	return walks
}

// A walk is a path from the start through distinct nodes, with the chance that a random walker on its roles takes it.
type walk struct {
	nodes  [maxSteps]Node
	chance float32
}

// A walker follows the bodies of rules from one node.
type walker struct {
	levels [maxSteps + 1][]walk
	work   int
}

// follow visits each of some sorted rules that fires, with its walks.
func (w *walker) follow(g *graph, from Node, rules []pathRule, visit func(rule int, walks []walk)) {
	w.levels[0] = append(w.levels[0][:0], walk{[maxSteps]Node{from, from, from, from}, 1})
	var last body
	for i := range rules {
		b, shared := &rules[i].body, int32(0)
		for shared < min(b.n, last.n) && b.steps[shared] == last.steps[shared] {
			shared++
		}
		for step := shared; step < b.n; step++ {
			w.extend(g, from, step, b.steps[step])
		}
		if last = *b; len(w.levels[b.n]) > 0 {
			visit(i, w.levels[b.n])
		}
	}
	w.work += len(rules)
}

func (w *walker) extend(g *graph, from Node, step int32, role Role) {
	next := w.levels[step+1][:0]
	for _, old := range w.levels[step] {
		targets := g.to(old.nodes[max(0, step-1)], role)
		if w.work++; len(next)+len(targets) > maxWalks {
			next = next[:0]
			break
		}
		old.chance /= float32(max(1, len(targets)))
		for _, to := range targets {
			if to != from && to != old.nodes[0] && to != old.nodes[1] && to != old.nodes[2] {
				next = append(next, old)
				next[len(next)-1].nodes[step] = to
			}
		}
		w.work += len(targets)
	}
	w.levels[step+1] = next
}

// countRules counts how often each body is right, on a sample where a role has many nodes, and keeps the best.
// A walk never returns to a node, so no link counts as evidence for itself.
func countRules(ctx context.Context, g *graph, bodies [][]pathRule, seed fit.Seed) ([][]pathRule, error) {
	counted := make([][]pathRule, len(bodies))
	return counted, parallel.Workers(ctx, len(bodies), func() func(int) {
		var w walker
		seen, right, stamp := make([]int32, g.nodes()), make([]bool, g.nodes()), int32(0)
		return func(r int) {
			steps := effort(g.usage[r].links)
			if g.edges == 2*(len(g.Links)+len(g.types)) {
				steps += shownEffort
			}
			rules, sources := slices.Clone(bodies[r]), g.sources.Row(r)
			w.work = 0
			for _, i := range fit.Shuffled(seed.At(r), len(sources)) {
				if w.work > steps {
					break
				}
				answers := g.to(sources[i], Role(r))
				for _, n := range answers {
					right[n] = true
				}
				w.follow(g, sources[i], rules, func(at int, walks []walk) {
					rule := &rules[at]
					stamp++
					for i := range walks {
						if end := walks[i].nodes[rule.n-1]; seen[end] != stamp {
							seen[end], rule.such, rule.right = stamp, rule.such+1, rule.right+int32(count(right[end]))
						}
					}
				})
				for _, n := range answers {
					right[n] = false
				}
			}
			counted[r] = bestRules(rules)
		}
	})
}

// bestRules keeps those that are right most often and most surely.
func bestRules(rules []pathRule) []pathRule {
	rules = slices.DeleteFunc(rules, func(r pathRule) bool { return r.right < 2 || confidence(r.right, r.such) < leastConfidence })
	worth := func(r pathRule) float32 { c := confidence(r.right, r.such); return float32(r.right) * c * c }
	slices.SortStableFunc(rules, func(a, b pathRule) int { return cmp.Compare(worth(b), worth(a)) })
	rules = slices.Clone(rules[:min(len(rules), maxRules)])
	sortRules(rules)
	return rules
}
