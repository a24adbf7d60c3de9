package parents

import (
	"math"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/sparse"
)

// Where a word occurs, for the term in hand.
const (
	ownLabel uint8 = 1 << iota
	ownSynonym
	ownDefinition
	parentName
	ancestorName
	relatedName
)

// A finder lists the candidates of one term at a time. Each goroutine needs its own.
type finder struct {
	*view
	term       term
	candidates []term
	rows       []row
	top        sparse.Top[term]

	// byRest asks for the words of the label that no parent's name has.
	byName, byDefinition, byOpening, byRest *query
	// The likeliest genus in the definition and in the label, and how often such a mention is one.
	genus     [2]term
	genusRate [2]float32

	slots   []int32 // by term: its place among the candidates plus one, or barred
	ties    []tie   // by term
	touched []term
	occurs  []uint8 // by word
	marked  []token
	spare   row
	buffers [2][]token
}

const barred = -1

// A tie says how a term stands to the one in hand.
type tie uint8

const (
	isAncestor tie = 1 << iota
	isParent
)

func (v *view) newFinder() *finder {
	return &finder{
		view: v, byName: v.names.newQuery(), byDefinition: v.definitions.newQuery(), byOpening: v.openings.newQuery(), byRest: v.names.newQuery(),
		slots: make([]int32, len(v.Parents)), ties: make([]tie, len(v.Parents)), occurs: make([]uint8, v.words),
	}
}

// comparable reports whether another term says something about the place of the one in hand. A new term goes under
// one that has a place, so that its row holds whatever becomes of the other new terms.
func (f *finder) comparable(other term) bool {
	return other != f.term && (!f.Isolated(f.term) || !f.Isolated(other))
}

// row makes a term a candidate, unless it is above or below the term in hand.
func (f *finder) row(c term) *row {
	if f.slots[c] == 0 {
		f.touched, f.slots[c] = append(f.touched, c), barred
		if (len(f.Children[f.term]) == 0 || !f.Below(c, f.term)) && f.comparable(c) {
			f.candidates, f.rows = append(f.candidates, c), append(f.rows, row{})
			f.slots[c] = int32(len(f.rows))
		}
	}
	if f.slots[c] == barred {
		return &f.spare
	}
	return &f.rows[f.slots[c]-1]
}

// turnTo makes t the term in hand, with no candidates.
func (f *finder) turnTo(t term) {
	for _, c := range f.touched {
		f.slots[c], f.ties[c] = 0, 0
	}
	for _, word := range f.marked {
		f.occurs[word] = 0
	}
	f.term, f.candidates, f.rows, f.marked = t, f.candidates[:0], f.rows[:0], f.marked[:0]
	f.touched = append(append(f.touched[:0], f.Ancestors[t]...), t)
	for _, a := range f.touched {
		f.slots[a] = barred
	}
	for _, a := range f.Ancestors[t] {
		f.ties[a] = isAncestor
	}
	for _, p := range f.Parents[t] {
		f.ties[p] |= isParent
	}
	f.markWords()
	f.byName.set(f.names.vectors[t])
	f.byDefinition.set(f.definitions.vectors[t])
	f.byOpening.set(f.openings.vectors[t])
	var rest vector
	var square float64
	for _, e := range f.names.vectors[t] {
		if int(e.id) < f.words && f.occurs[e.id]&parentName == 0 {
			rest, square = append(rest, e), square+float64(e.weight*e.weight)
		}
	}
	for i := range rest {
		rest[i].weight /= float32(math.Sqrt(square))
	}
	f.byRest.set(rest)
}

func (f *finder) markWords() {
	mark := func(where uint8, texts ...[]token) {
		for _, words := range texts {
			for _, word := range words {
				if f.occurs[word] == 0 {
					f.marked = append(f.marked, word)
				}
				f.occurs[word] |= where
			}
		}
	}
	own := &f.texts[f.term]
	mark(ownLabel, own.label)
	mark(ownSynonym, own.exact...)
	mark(ownSynonym, own.loose...)
	mark(ownSynonym, f.bases(own.label))
	mark(ownDefinition, own.definition)
	for _, p := range f.Parents[f.term] {
		mark(parentName, f.texts[p].label)
	}
	for _, a := range f.Ancestors[f.term] {
		mark(ancestorName, f.texts[a].label)
	}
	for _, e := range f.edges[f.term] {
		if e.role&1 == 0 {
			mark(relatedName, f.texts[e.other].label)
		}
	}
}

// How many terms of each kind are looked at.
const (
	nearNames       = 30
	nearDefinitions = 15
	nearRests       = 12
	maxSiblings     = 60
	maxVoters       = 24
)

// kinship is what a sibling or child counts for in a vote even if its name is not alike at all.
const kinship = 0.3

// A path of which fewer than one in holdsEvery instances are links gives no candidates: they would be many, and wrong.
const holdsEvery = 20

// find lists the candidates of a term with their quick features.
func (f *finder) find(t term) {
	f.turnTo(t)
	f.vote(f.byName.nearest(nearNames, f.comparable), nameVotes)
	f.vote(f.byDefinition.nearest(nearDefinitions, f.comparable), definitionVotes)
	f.vote(f.byOpening.nearest(nearDefinitions, f.comparable), openingVotes)
	if len(f.Parents[t]) > 0 {
		f.vote(f.byRest.nearest(nearRests, f.comparable), restVotes)
	}
	for _, c := range f.commonParents {
		f.row(c)
	}
	f.askSiblings()
	f.applyAnalogies()
	f.findMentioned()
	for i, c := range f.candidates {
		f.compareWords(c, &f.rows[i])
		f.comparePlaces(c, &f.rows[i])
		f.compareGenus(c, &f.rows[i])
	}
}

// vote makes candidates of some terms, and of their parents and ancestors, which gain more from a nearer term.
func (f *finder) vote(voters vector, feature int) {
	total := float32(0.01)
	for _, e := range voters {
		total += e.weight * e.weight * e.weight
	}
	for _, e := range voters {
		f.row(e.id)
		vote := e.weight * e.weight * e.weight / total
		for _, p := range f.Parents[e.id] {
			r := f.row(p)
			r[feature] += vote
			if feature == nameVotes {
				r.raise(bestVoter, e.weight)
			}
		}
		for _, a := range f.Ancestors[e.id] {
			f.row(a)[feature+1] += vote
		}
	}
}

func (f *finder) askSiblings() {
	var children vector
	f.top.Reset(maxVoters)
	for _, p := range spread(f.Parents[f.term], maxVoters) {
		for _, s := range spread(f.Children[p], maxSiblings) {
			if s != f.term {
				f.top.Offer(s, float64(kinship+f.byName.dot(s)))
			}
		}
		for _, grandparent := range spread(f.Parents[p], maxVoters) {
			for _, uncle := range spread(f.Children[grandparent], maxSiblings) {
				f.row(uncle)[isUncle] = 1
			}
		}
	}
	for _, child := range spread(f.Children[f.term], maxVoters) {
		children = append(children, entry{child, kinship + f.byName.dot(child)})
	}
	f.vote(appendBest(nil, &f.top), siblingVotes)
	f.vote(children, childVotes)
	for _, e := range spread(f.edges[f.term], maxVoters) {
		f.row(e.other)[isRelated] = 1
	}
}

func (f *finder) applyAnalogies() {
	for _, found := range f.rewritings[f.term] {
		r, w := f.row(found.result), &f.rewrites[found.rewrite]
		frame := f.frames[f.texts[f.term].key-w.dropped]
		r.raise(rewriteRate, w.rate())
		r.raise(rewriteDirectRate, share(w.direct, w.such))
		r.raise(rewriteSupport, log1p(w.below))
		r.raise(rewriteMisses, log1p(w.such-w.below))
		r.raise(frameRate, share(frame.below, frame.such+1))
		r.raise(frameDirectRate, share(frame.direct, frame.such+1))
	}
	// A candidate that a parent may lack too is a matter for that parent.
	for _, p := range f.Parents[f.term] {
		for _, found := range f.rewritings[p] {
			if w := &f.rewrites[found.rewrite]; f.slots[found.result] > 0 {
				f.row(found.result).raise(rewriteOfParent, w.rate())
			}
		}
	}
	f.followPaths(f.term, func(c pathInstance) {
		if b := f.paths[c.path]; holdsEvery*b.below >= b.such {
			r := f.row(c.result)
			r.raise(pathRate, b.rate())
			r.raise(pathDirectRate, share(b.direct, b.such))
			r[pathCount] = min(3, r[pathCount]+b.rate())
		}
	})
}

// covered returns the weighted share of some words that occur in one of some places.
func (f *finder) covered(words []token, places uint8) float32 {
	var part, whole float32
	for _, word := range words {
		if whole += f.idf[word]; f.occurs[word]&places != 0 {
			part += f.idf[word]
		}
	}
	return share(part, whole)
}

// coverings are the places that count for the features from coveredByLabel on.
var coverings = [...]uint8{ownLabel, ownLabel | ownSynonym, ownLabel | ownSynonym | ownDefinition, ownLabel | ancestorName, math.MaxUint8}

func (f *finder) compareWords(c term, r *row) {
	own, theirs := f.texts[f.term].label, f.texts[c].label
	if len(own) == 0 || len(theirs) == 0 {
		return
	}
	r[nameCosine], r[restCosine] = f.byName.dot(c), f.byRest.dot(c)
	var whole float32
	for _, word := range theirs {
		weight, places := f.idf[word], f.occurs[word]
		if whole += weight; places == 0 {
			r.raise(strangestWord, weight/8)
			continue
		}
		for i, wanted := range &coverings {
			r[coveredByLabel+i] += weight * fit.Flag(places&wanted != 0)
		}
	}
	for i := range coverings {
		r[coveredByLabel+i] = share(r[coveredByLabel+i], whole)
	}
	r[labelCovered] = min(1, share(r[coveredByLabel]*whole, f.weight(own)))
	r[allCovered] = fit.Flag(r[coveredByLabel] == 1)
	r[sameFirstWord], r[sameLastWord] = fit.Flag(own[0] == theirs[0]), fit.Flag(own[len(own)-1] == theirs[len(theirs)-1])
	r[lengthGap] = share(len(own)-len(theirs), len(own)+len(theirs))
}

// countTies returns how many of some terms are ancestors of the one in hand, and how many are its parents.
func (f *finder) countTies(terms []term) (ancestors, parents int) {
	for _, t := range terms {
		ancestors, parents = ancestors+int(f.ties[t]&isAncestor), parents+int(f.ties[t]/isParent)
	}
	return ancestors, parents
}

func (f *finder) comparePlaces(c term, r *row) {
	shared, replaced := f.countTies(f.Ancestors[c])
	nearShared, sameParents := f.countTies(f.Parents[c])
	r[isSibling], r[parentsShared] = fit.Flag(sameParents > 0), share(nearShared, len(f.Parents[c]))
	r[allParentsShared] = fit.Flag(shared == len(f.Ancestors[c]))
	r[newAncestors] = log1p(len(f.Ancestors[c]) - shared)
	r[ancestorsShared] = share(shared, len(f.Ancestors[c]))
	if len(f.Ancestors[f.term]) == 0 { // every branch is open to a term without a place
		r[ancestorsShared] = 1
	}
	r[parentsReplaced] = share(replaced, len(f.Parents[f.term]))
	r[childCount], r[isLeaf] = log1p(len(f.Children[c]))/3, fit.Flag(len(f.Children[c]) == 0)
	r[candidateInformation], r[candidateIsNew], r[candidateIsForeign] = f.information[c], fit.Flag(f.Isolated(c)), fit.Flag(f.foreign[c])
}
