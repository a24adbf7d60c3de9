package parents

// The features of a term and a candidate. Those before quickFeatures are found for every candidate, the rest for
// the shortlist alone.
const (
	// Votes: the weighted share of some terms that have the candidate as a parent, and as an ancestor.
	nameVotes = iota
	nameVotesAbove
	definitionVotes
	definitionVotesAbove
	openingVotes
	openingVotesAbove
	restVotes
	restVotesAbove
	siblingVotes
	siblingVotesAbove
	childVotes
	childVotesAbove
	bestVoter

	// Analogies.
	rewriteRate
	rewriteDirectRate
	rewriteSupport
	rewriteMisses
	rewriteOfParent
	frameRate
	frameDirectRate
	pathRate
	pathDirectRate
	pathCount

	// The candidate's name as a phrase of the term's texts.
	inLabel
	endsLabel
	inSynonym
	inDefinition
	earlyInDefinition
	wholeInLabel
	wholeInDefinition
	literalMention
	headsLabel
	labelCue
	definitionCue

	// The likeliest genus in the definition, then in the label: the candidate is it, below it, above it, or elsewhere.
	definitionGenus
	_
	_
	_
	_
	_
	_
	_

	// Words.
	nameCosine
	restCosine
	coveredByLabel
	coveredByNames
	coveredByTexts
	coveredByLineage
	coveredByAll
	strangestWord
	labelCovered
	allCovered
	sameFirstWord
	sameLastWord
	lengthGap

	// Places.
	isSibling
	isUncle
	isRelated
	parentsShared
	allParentsShared
	newAncestors
	ancestorsShared
	parentsReplaced
	childCount
	isLeaf
	candidateInformation
	candidateIsNew
	candidateIsForeign
	quickFeatures
)

const genusFeatures = 4

const (
	definitionCosine = quickFeatures + iota
	gramsOfCandidate
	gramsOfTerm
	synonymCovered
	definitionCovered
	labelInTheirDefinition
	metric
	nearestChild
	meanChild
	nearestChildByDefinition
	meanChildByDefinition
	nearestChildByOpening
	nearestChildByMetric
	childHeads
	oppositePairs
	oppositeChild
	parentCosine
	parentCovers
	edgesMatched
	edgesUnmatched
	leastBrought
	meanBrought
	addedOdds
	droppedOdds
	leastDropped
	droppedCount
	addedCount
	// By kind of trait: the best and second-best share of its holders that are below the candidate, how much of
	// what is typical there the term has, and the worthiest that it lacks.
	bestTrait
	secondTrait    = bestTrait + int(traitKinds)
	typicalShared  = secondTrait + int(traitKinds)
	typicalMissing = typicalShared + int(traitKinds)
)

const (
	// The term alone.
	parentCount = typicalMissing + int(traitKinds) + iota
	isOrphan
	termInformation
	unexplained
	hasDefinition
	candidateParents

	// The candidate within its shortlist, by the linear ranker.
	quickScore
	behindBest
	bestBelow
	bestAbove
	coveredBelow
	namedBelow
	namedAbove
	features
)

// A row holds the features of one candidate.
type row [features]float32

func (r *row) raise(feature int, value float32) { r[feature] = max(r[feature], value) }

// named says how plainly the term's own text names a candidate of its branch, from 0 to 1.
func (r *row) named() float32 {
	return max(r[wholeInLabel], r[definitionGenus], r[allCovered]/2, r[wholeInDefinition]/4) * r[ancestorsShared] * r[ancestorsShared]
}
