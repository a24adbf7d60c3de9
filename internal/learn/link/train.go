package link

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/sparse"
)

// Options steer the learning.
type Options struct {
	Seed uint64
	// Progress may be nil.
	Progress parallel.Progress
}

// The ranker learns from about wantedHidden hidden links. Hiding a smaller share at once keeps the graph more like
// the whole, and takes more folds, each of which is learned anew.
const (
	wantedHidden, maxHidden = 3000, 16_000
	hiddenShare             = 0.1
	maxFolds, maxSmallFolds = 4, 10
	leastIntact             = 300  // questions without a hidden answer, in each fold
	smallGraph              = 1000 // links
)

// epochs is how often the low-rank models go through the links of a graph. A large graph teaches more in each.
func epochs(edges int) int { return min(20, max(12, 2_000_000/(edges+1))) }

// A Model answers questions about one graph. Goroutines may share it.
type Model struct {
	*view
	*schema
	proved prover
	seed   fit.Seed
	folds  int
	// Each ranker learned from half of the examples, so that the other half could calibrate it.
	rankers []*fit.Network
	// calibration turns the ranker's score into ln of the probability that a link is missing.
	calibration fit.Curve
}

// Data returns the links that the model learned from.
func (m *Model) Data() *Data { return m.schema.Data }

// learn counts the rules on a graph, and trains some low-rank models further.
func learn(ctx context.Context, g *graph, bodies [][]pathRule, models []*lowRank, epochs int, seed fit.Seed) (*view, error) {
	rules, err := countRules(ctx, g, bodies, seed)
	if err != nil {
		return nil, err
	}
	return &view{g, rules, models}, parallel.For(ctx, len(models), func(k int) { models[k].train(ctx, g, epochs) })
}

func newModels(d *Data, seed fit.Seed) (models []*lowRank) {
	for k, penalty := range penalties {
		models = append(models, newLowRank(d, penalty, seed.At(k)))
	}
	return models
}

// Train learns from the reasoner's ontology, which has some links.
func Train(ctx context.Context, r *reason.Reasoner, options Options) (*Model, error) {
	d, seed := NewData(r.Ontology()), fit.SeedFor(options.Seed, "missing links")
	m, whole := &Model{schema: newSchema(d, r), seed: seed}, newGraph(d, d.Links)
	size := max(1, min(maxHidden, int(hiddenShare*float64(len(d.Links)))))
	folds := min(maxFolds, (wantedHidden+size-1)/size)
	if m.small() {
		folds = min(maxSmallFolds, len(d.Links))
	}
	m.folds = folds
	advance := options.Progress.Counter(folds + 3)
	bodies, err := findBodies(ctx, whole, seed)
	if err == nil {
		m.proved, err = m.prover(ctx, nil)
	}
	if err != nil {
		return nil, err
	}
	advance()
	order, models := fit.Shuffled(seed, len(d.Links)), []*lowRank(nil)
	var examples examples
	for fold := 0; fold < folds && (fold == 0 || !deadline.Passed(ctx)); fold++ {
		var hidden []Link
		for _, i := range order[fold*size:][:size] {
			hidden = append(hidden, d.Links[i])
		}
		models = newModels(d, seed.At(fold))
		if err := m.addExamples(ctx, &examples, fold, hidden, bodies, models, seed.At(fold)); err != nil {
			return nil, err
		}
		advance()
	}
	if m.view, err = learn(ctx, whole, bodies, models, epochs(whole.edges)/4, seed); err != nil {
		return nil, err
	}
	advance()
	if slices.ContainsFunc(examples.lists, func(e example) bool { return e.half != examples.lists[0].half }) {
		m.rankers, err = fit.CrossFit(ctx, examples.lists, 2, func(e example) int { return e.half }, func(half int, others []example) (*fit.Network, error) {
			lists := make([]fit.Selection, len(others))
			for i, e := range others {
				lists[i] = e.Selection
			}
			return fit.FitSelections(ctx, lists, examples.kept, width, seed.At(half))
		})
		if err != nil {
			return nil, err
		}
		m.calibrate(&examples, float64(len(d.Links))/float64(size))
	}
	advance()
	return m, nil
}

// examples are shortlists with the hidden links marked. Of the questions that have none, the share kept is here.
type examples struct {
	lists []example
	kept  float64
}

type example struct {
	fit.Selection
	half int
}

// halfOf returns the half that a question's examples go to. The examples of a fold stay together where they can, since
// each hidden link is in two. But a small graph asks each question in every fold, and a ranker that saw it would have
// learned that its missing answers are never hidden.
func (m *Model) halfOf(q Question, fold int) int {
	if m.folds%2 == 0 && !m.small() {
		return fold % 2
	}
	return count(fit.Chance(m.seed.At(int(q.Role)), q.From) < 0.5)
}

func (m *Model) small() bool { return len(m.Data().Links) <= smallGraph }

// score returns the log odds that each candidate of a question would have been hidden.
func (m *Model) score(scores []float64, pass *fit.Pass, q Question, list *shortlist) []float64 {
	own := m.halfOf(q, 0)
	if scores = append(scores[:0], m.rankers[own].Scores(pass, list)...); !m.small() {
		for i, score := range m.rankers[1-own].Scores(pass, list) {
			scores[i] = (scores[i] + score) / 2
		}
	}
	return scores
}

func (m *Model) addExamples(ctx context.Context, e *examples, fold int, hidden []Link, bodies [][]pathRule, models []*lowRank, seed fit.Seed) error {
	rest, without := m.split(hidden)
	g := newGraph(m.Data(), rest)
	v, err := learn(ctx, g, bodies, models, epochs(g.edges), seed)
	if err != nil {
		return err
	}
	proved, err := m.prover(ctx, without)
	if err != nil {
		return err
	}
	answers := map[Question][]Node{}
	for _, l := range hidden {
		for _, l := range []Link{l, l.Reversed()} {
			answers[l.question()] = append(answers[l.question()], l.To)
		}
	}
	plausible := g.questions(func(Role) bool { return true })
	if e.kept == 0 {
		e.kept = min(1, float64(max(len(hidden), leastIntact))/float64(len(plausible)+1))
	}
	kept := func(q Question) bool { return fit.Chance(seed.At(int(q.Role)), q.From) < e.kept }
	questions := slices.AppendSeq(slices.DeleteFunc(plausible, func(q Question) bool { return !kept(q) || answers[q] != nil }), maps.Keys(answers))
	slices.SortFunc(questions, Question.compare)
	lists := make([]example, len(questions))
	err = parallel.Workers(ctx, len(questions), func() func(int) {
		s := v.newSearch()
		return func(i int) {
			q, list := questions[i], new(shortlist)
			before, after := proved(q), m.proved(q)
			s.ask(q)
			s.summarise(func(n Node) bool {
				return sparse.Has(before, n) || sparse.Has(after, n) && !slices.Contains(answers[q], n)
			})
			s.shortlist(list, 0)
			selection := fit.Selection{Candidates: list}
			for at, n := range list.nodes {
				if slices.Contains(answers[q], n) {
					selection.Right = append(selection.Right, at)
				}
			}
			if list.Len() > 0 && (selection.Right != nil || kept(q)) {
				lists[i] = example{selection, m.halfOf(q, fold)}
			}
		}
	})
	e.lists = append(e.lists, slices.DeleteFunc(lists, func(s example) bool { return s.Candidates == nil })...)
	return err
}

// questions returns those worth asking of some roles: of each node that has the role, or a mark that goes with it.
func (g *graph) questions(wanted func(Role) bool) (questions []Question) {
	const leastShare = 0.25
	goesWith := make([][]Role, len(g.marked))
	for role := range g.typeRole() {
		marks, counts := g.with.Row(int(role))
		for i, mark := range marks {
			if wanted(role) && (mark == int32(role) || confidence(int32(counts[i]), g.marked[mark]) >= leastShare) {
				goesWith[mark] = append(goesWith[mark], role)
			}
		}
	}
	asked := slices.Repeat([]Node{anyNode}, g.roles())
	for n := range Node(g.nodes()) {
		g.eachMark(n, func(mark int32) {
			for _, role := range goesWith[mark] {
				if asked[role] != n {
					asked[role], questions = n, append(questions, Question{n, role})
				}
			}
		})
	}
	slices.SortFunc(questions, Question.compare)
	return questions
}

// calibrate compares the hidden links with the other candidates. stated is the number of links for each hidden one.
func (m *Model) calibrate(e *examples, stated float64) {
	const (
		surest       = 0.25 // the share of the hidden links whose likes are all taken to be missing
		usualMissing = 0.1  // for each stated link: some properties lack this many, however complete the others are
		maxMissing   = 0.5  // for each stated link: beyond this, nothing is sure and the estimate is only a bound
		leastSurest  = 5    // hidden links, counted at each end, in the top stratum: one or two get there by chance
	)
	var outcomes []fit.Outcome
	var pass fit.Pass
	for _, list := range e.lists {
		weight := 1.0
		if list.Right == nil {
			weight = 1 / e.kept
		}
		for i, score := range m.rankers[list.half].Scores(&pass, list) {
			outcomes = append(outcomes, fit.Outcome{Score: score, Positive: slices.Contains(list.Right, i), Weight: weight})
		}
	}
	strata := fit.Stratify(outcomes)
	for n := len(strata) - 1; n > 0 && strata[n].Simulated < leastSurest; n-- {
		strata[n-1].Simulated, strata[n-1].Real = strata[n-1].Simulated+strata[n].Simulated, strata[n-1].Real+strata[n].Real
		strata = strata[:n]
	}
	rate := min(strata.Rate(surest), maxMissing*stated)
	m.calibration = strata.LogShares(rate, 1, usualMissing*stated)
}

// probability rises with the score, also where the calibration is level, so that it keeps the ranker's order.
func probability(logShares fit.Curve, score float64) float64 {
	const slack = 0.03
	lowest := min(0, score-logShares.X[0])
	return math.Exp(min(0, logShares.At(score))+lowest) * (1 - slack*fit.Expit(-score/4))
}
