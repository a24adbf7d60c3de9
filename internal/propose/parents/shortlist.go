package parents

import (
	"cmp"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/sparse"
)

// listed is the length of a shortlist.
const listed = 32

// A shortlist holds the best candidates of a term by the linear ranker, with all their features.
type shortlist struct {
	term       term
	candidates []term
	rows       []row
}

// Len implements [fit.Candidates].
func (s *shortlist) Len() int { return len(s.rows) }

// Inputs implements [fit.Candidates].
func (s *shortlist) Inputs(i int) []float32 { return s.rows[i][:] }

// quickWeights are the linear ranker's.
type quickWeights [quickFeatures]float32

func (f *finder) shortlist(t term, weights *quickWeights) shortlist {
	f.find(t)
	f.top.Reset(listed)
	for i := range f.rows {
		r := &f.rows[i]
		for j, w := range weights {
			r[quickScore] += w * r[j]
		}
		const plainlyNamed, always = 0.2, 1000
		f.top.Offer(int32(i), float64(r[quickScore]+always*fit.Flag(r.named() > plainlyNamed)))
	}
	best := f.top.Best()
	slices.SortStableFunc(best, func(a, b sparse.Scored[term]) int {
		return cmp.Compare(f.rows[b.Item][quickScore], f.rows[a.Item][quickScore])
	})
	s := shortlist{t, make([]term, len(best)), make([]row, len(best))}
	for i, e := range best {
		s.candidates[i], s.rows[i] = f.candidates[e.Item], f.rows[e.Item]
	}
	for i, c := range s.candidates {
		r := &s.rows[i]
		f.compareTexts(c, r)
		f.compareSiblings(c, r)
		f.compareEdges(c, r)
		f.compareWording(c, r)
		f.compareTraits(c, r)
		f.describeTerm(r)
		r[candidateParents] = log1p(len(f.Parents[c]))
		r[behindBest] = s.rows[0][quickScore] - r[quickScore]
		for _, a := range f.Ancestors[c] {
			if f.slots[a] <= 0 {
				continue
			}
			if j := slices.Index(s.candidates, a); j >= 0 {
				compareWithAncestor(r, &s.rows[j])
			}
		}
	}
	return s
}

// compareWithAncestor tells two candidates of one shortlist of each other.
func compareWithAncestor(lower, upper *row) {
	upper.raise(bestBelow, 2+lower[quickScore]-upper[quickScore])
	upper.raise(coveredBelow, fit.Flag(lower[coveredByTexts] == 1))
	upper.raise(namedBelow, max(lower[labelCue], lower[definitionCue]))
	lower.raise(bestAbove, 2+upper[quickScore]-lower[quickScore])
	lower.raise(namedAbove, max(upper[labelCue], upper[definitionCue]))
}

func (f *finder) describeTerm(r *row) {
	own := &f.texts[f.term]
	r[parentCount], r[isOrphan] = log1p(len(f.Parents[f.term])), fit.Flag(len(f.Parents[f.term]) == 0)
	r[termInformation], r[hasDefinition] = f.information[f.term], fit.Flag(len(own.definition) > 0)
	r[unexplained] = 1 - f.covered(own.label, parentName)
}

func (f *finder) compareTexts(c term, r *row) {
	own, theirs := &f.texts[f.term], &f.texts[c]
	grams := sparse.Common(own.grams, theirs.grams)
	r[gramsOfCandidate], r[gramsOfTerm] = share(grams, len(theirs.grams)), share(grams, len(own.grams))
	r[definitionCosine] = f.byDefinition.dot(c)
	r[synonymCovered] = r[coveredByTexts]
	for _, synonym := range theirs.exact {
		r.raise(synonymCovered, f.covered(synonym, ownLabel|ownSynonym|ownDefinition))
	}
	r[definitionCovered] = f.covered(theirs.definition, math.MaxUint8)
	for _, word := range own.label {
		if slices.Contains(theirs.definition, word) {
			r[labelInTheirDefinition] += f.idf[word]
		}
	}
	r[labelInTheirDefinition] = share(r[labelInTheirDefinition], f.weight(own.label))
}

func (f *finder) compareSiblings(c term, r *row) {
	const sample = 16
	r[metric] = float32(f.kernel.Pair(f.term, c))
	children, nearest := spread(f.Children[c], sample), noTerm
	for _, child := range children {
		cosine := f.byName.dot(child)
		if r[meanChild] += cosine / float32(len(children)); nearest == noTerm || cosine > r[nearestChild] {
			nearest, r[nearestChild] = child, cosine
		}
		cosine = f.byDefinition.dot(child)
		r[meanChildByDefinition] += cosine / float32(len(children))
		r.raise(nearestChildByDefinition, cosine)
		r.raise(nearestChildByOpening, f.byOpening.dot(child))
		if own, theirs := f.texts[f.term].label, f.texts[child].label; wordAt(own, len(own)-1) == wordAt(theirs, len(theirs)-1) {
			r[childHeads] += 1 / float32(len(children))
		}
	}
	if nearest != noTerm {
		r[nearestChildByMetric], r[oppositeChild] = float32(f.kernel.Pair(f.term, nearest)), log1p(f.opposition(f.term, nearest))
	}
	r[oppositePairs] = log1p(f.opposition(f.term, c))
	theirs := f.texts[c].bag
	r[parentCovers] = f.covered(theirs, parentName)
	for _, p := range f.Parents[f.term] {
		r.raise(parentCosine, share(2*sparse.Common(f.texts[p].bag, theirs), len(f.texts[p].bag)+len(theirs)))
	}
}

// compareEdges counts the candidate's relations that the term has too, to the same or something below it.
func (f *finder) compareEdges(c term, r *row) {
	for _, theirs := range spread(f.edges[c], maxVoters) {
		switch {
		case theirs.role&1 != 0:
		case sparse.Has(f.traits[f.term], trait(len(f.idf)+len(f.Parents))+theirs.other):
			r[edgesMatched] = 1
		default:
			r[edgesUnmatched] = 1
		}
	}
}

// compareWording asks how usual it is for a link to drop and add these words.
func (f *finder) compareWording(c term, r *row) {
	own := f.texts[f.term].bag
	dropped, added := difference(own, f.texts[c].bag, f.buffers[0][:0], f.buffers[1][:0])
	f.buffers = [2][]token{dropped, added}
	r[droppedCount], r[addedCount] = log1p(len(dropped)), log1p(len(added))
	r[leastBrought], r[meanBrought], r[leastDropped] = 1, fit.Flag(len(added) == 0), 1
	for _, word := range added {
		var brought float32
		for _, from := range own {
			brought = max(brought, share(f.brings[[2]token{from, word}], f.from[from]+1))
		}
		brought = sqrt(brought)
		r[leastBrought] = min(r[leastBrought], brought)
		r[meanBrought] += brought / float32(len(added))
		r[addedOdds] += log1p(f.added[word]) - log1p(f.to[word]+1)
	}
	for _, word := range dropped {
		r[droppedOdds] += log1p(f.dropped[word]) - log1p(f.from[word]+1)
		r[leastDropped] = min(r[leastDropped], share(f.dropped[word]+1, f.from[word]+2))
	}
}

func (f *finder) compareTraits(c term, r *row) {
	own, telling := f.traits[f.term], f.telling[c]
	for _, x := range own {
		at, found := slices.BinarySearchFunc(telling, x, func(e entry, x trait) int { return cmp.Compare(e.id, x) })
		if telling = telling[at:]; found {
			kind, rate := int(f.kindOf(x)), telling[0].weight/float32(f.holders[x]+1)
			r.raise(secondTrait+kind, min(rate, r[bestTrait+kind]))
			r.raise(bestTrait+kind, rate)
		}
	}
	var whole [traitKinds]float32
	for _, e := range f.typical[c] {
		kind := int(f.kindOf(e.id))
		if whole[kind] += e.weight; sparse.Has(own, e.id) {
			r[typicalShared+kind] += e.weight
		} else {
			r.raise(typicalMissing+kind, e.weight)
		}
	}
	for kind, sum := range whole {
		r[typicalShared+kind] = share(r[typicalShared+kind], sum)
	}
}
