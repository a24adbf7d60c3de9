// Package search looks for a class expression whose members are the positive examples, by simulated annealing.
//
// A step refines the current expression at a random place. New parts are read off a random walk from an
// individual that the expression gets wrong, so that they hold for someone. An expression scores
// higher the better its kernel aligns with the labels: −n·ln(1 − 0.7φ²) for n examples, which is close to a
// likelihood ratio, less a price for its length.
package search

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
)

// An Example is an individual that the expression should hold for, or should not.
type Example struct {
	Individual owl.IndividualID
	Positive   bool
}

// A Result is an expression with its score.
type Result struct {
	Expression owl.ClassExpression
	Score      float64
}

const (
	maxLength = 26
	// stepsPerRun is the length of one cooling.
	stepsPerRun = 2500
)

type searcher struct {
	graph     *feature.Graph
	evaluator *feature.Evaluator
	random    *rand.Rand
	examples  []Example
	all       [2]float64
	price     float64
}

// Anneal spends a number of steps on several runs, and returns the best expression of each, which has a positive
// score. Every other run sets out from the best so far.
func Anneal(ctx context.Context, g *feature.Graph, examples []Example, steps int, seed fit.Seed) ([]Result, error) {
	s := &searcher{graph: g, evaluator: g.NewEvaluator(), random: seed.Rand(), examples: examples}
	for _, e := range examples {
		s.all[int(fit.Flag(e.Positive))]++
	}
	s.price = max(1.3, math.Sqrt(float64(len(examples)))/8)
	var results []Result
	best := Result{Expression: owl.Thing}
	for run := 0; run*stepsPerRun < steps; run++ {
		start := Result{Expression: owl.Thing}
		if run%2 == 1 {
			start = best
		}
		found, err := s.cool(ctx, start, min(steps, stepsPerRun))
		if err != nil {
			return nil, err
		}
		found.Expression = s.useNames(found.Expression)
		found.Score = s.score(found.Expression)
		if found.Score > start.Score {
			results = append(results, found)
		}
		if found.Score > best.Score {
			best = found
		}
	}
	return results, nil
}

func (s *searcher) cool(ctx context.Context, current Result, steps int) (Result, error) {
	best, wrong := current, s.mistakes(current.Expression)
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return best, err
		}
		temperature := 2 * s.price * math.Pow(0.05, float64(step)/float64(steps))
		next := s.refine(current.Expression, wrong[s.random.IntN(len(wrong))])
		if length(next) > maxLength {
			continue
		}
		score := s.score(next)
		if score < current.Score && s.random.Float64() >= math.Exp((score-current.Score)/temperature) {
			continue
		}
		if current, wrong = (Result{next, score}), s.mistakes(next); score > best.Score {
			best = current
		}
	}
	return best, nil
}

func (s *searcher) score(c owl.ClassExpression) float64 {
	members := s.evaluator.Extension(c)
	var with [2]float64
	for _, e := range s.examples {
		if members.Has(e.Individual) {
			with[int(fit.Flag(e.Positive))]++
		}
	}
	phi := fit.Correlation(s.all, with)
	return -float64(len(s.examples))*math.Log1p(-0.7*phi*math.Abs(phi)) - s.price*length(c)
}

// mistakes returns the examples that an expression gets wrong, or all if there is none.
func (s *searcher) mistakes(c owl.ClassExpression) (wrong []Example) {
	members := s.evaluator.Extension(c)
	for _, e := range s.examples {
		if members.Has(e.Individual) != e.Positive {
			wrong = append(wrong, e)
		}
	}
	if wrong == nil {
		return s.examples
	}
	return wrong
}

// Unwieldy reports whether an expression is too long to read as a definition.
func Unwieldy(c owl.ClassExpression) bool { return length(c) > 15 }

// length prices an expression by how hard it is to read, and how easily it fits by chance.
func length(c owl.ClassExpression) float64 {
	step := func(p owl.ObjectPropertyExpression) float64 {
		if p.Inverse {
			return 1.2
		}
		return 1
	}
	sum := func(operands []owl.ClassExpression, each float64) float64 {
		total := each * float64(len(operands)-1)
		for _, operand := range operands {
			total += length(operand)
		}
		return total
	}
	switch c := c.(type) {
	case owl.Class:
		if c == owl.Thing {
			return 0.5
		}
		return 1
	case owl.ObjectIntersectionOf:
		return sum(c, 0.5)
	case owl.ObjectUnionOf:
		return sum(c, 1)
	case owl.ObjectComplementOf:
		return 1.5 + length(c.Operand)
	case owl.ObjectSomeValuesFrom:
		return step(c.Property) + length(c.Filler)
	case owl.ObjectMinCardinality:
		return 1.5 + step(c.Property) + length(c.Filler)
	case owl.ObjectHasValue:
		return step(c.Property) + 3
	}
	return 2.5
}
