package parents

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/similarity"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A view is a corpus with some links, and all that is counted on them. A hidden link leaves no trace in it.
type view struct {
	*corpus
	*hierarchy.Taxonomy
	edges [][]edge
	sizes []int32 // of each term's subtree, itself included
	// information is 1 for a leaf, and 0 for a root of everything.
	information []float32
	// kernel is that of the learned metric, on ancestors and on parents and related terms.
	kernel similarity.Measure
	// commonParents have the most children, and so are candidates where nothing else speaks for one.
	commonParents []term
	profiles
	wording
	analogies
	cues      cues
	contrasts map[contrast]record
}

const maxCommonParents = 12

func newView(ctx context.Context, c *corpus, g *hierarchy.Taxonomy, edges [][]edge) (*view, error) {
	v := &view{corpus: c, Taxonomy: g, edges: edges, sizes: make([]int32, len(g.Parents))}
	for _, t := range c.live {
		v.sizes[t]++
		for _, a := range g.Ancestors[t] {
			v.sizes[a]++
		}
	}
	var top sparse.Top[term]
	top.Reset(maxCommonParents)
	v.information = make([]float32, len(v.sizes))
	for _, t := range c.live {
		v.information[t] = 1 - float32(math.Log(float64(v.sizes[t]))/math.Log(float64(len(v.live)+1)))
		top.Offer(t, float64(len(g.Children[t])))
	}
	for _, e := range top.Best() {
		v.commonParents = append(v.commonParents, e.Item)
	}
	steps := []func(){v.buildKernel, v.countWording, v.countCues, v.countContrasts}
	if err := parallel.For(ctx, len(steps), func(i int) { steps[i]() }); err != nil {
		return nil, err
	}
	if err := v.countProfiles(ctx); err != nil {
		return nil, err
	}
	return v, v.findAnalogies(ctx)
}

// treeOrder returns the place of each term in a depth-first walk. Terms that are near in it have the same candidates,
// so they are the fastest to score in a row.
func (v *view) treeOrder() []int {
	places, next := make([]int, len(v.Parents)), 0
	stack := slices.DeleteFunc(slices.Clone(v.live), func(t term) bool { return len(v.Parents[t]) > 0 })
	for len(stack) > 0 {
		t := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; places[t] == 0 {
			next++
			places[t], stack = next, append(stack, v.Children[t]...)
		}
	}
	return places
}

func (v *view) buildKernel() {
	n := len(v.Parents)
	weight, direct := make([]float64, n), make([][]term, n)
	for _, t := range v.live {
		weight[t], direct[t] = float64(v.information[t]), slices.Clone(v.Parents[t])
		for _, e := range v.edges[t] {
			if e.role&1 == 0 {
				direct[t] = append(direct[t], e.other)
			}
		}
		direct[t] = slice.Set(direct[t])
	}
	v.kernel = similarity.Kernel(weight, v.Ancestors, direct)
}

// A trait is something that a term has: a token of its names, an ancestor, or a relation to something at or
// below a term. They are numbered in that order.
type trait = int32

type traitKind int

const (
	tokenTrait traitKind = iota
	ancestorTrait
	relationTrait
	traitKinds
)

// profiles say which traits go with being at or below each term.
type profiles struct {
	traits  [][]trait // by term
	holders []int32   // by trait
	// telling holds, by trait, the counts in a subtree that are a fair share of the trait's holders.
	telling []vector
	// typical holds the traits that most of a subtree has and its root's place does not give, by their worth.
	typical []vector
}

func (v *view) kindOf(x trait) traitKind {
	if int(x) < len(v.idf) {
		return tokenTrait
	}
	return ancestorTrait + traitKind((int(x)-len(v.idf))/len(v.Parents))
}

func (v *view) traitsOf(t term) (traits []trait) {
	for _, e := range v.names.vectors[t] {
		traits = append(traits, e.id)
	}
	first := trait(len(v.idf))
	for _, a := range v.Ancestors[t] {
		traits = append(traits, first+a)
	}
	first += trait(len(v.Parents))
	for _, e := range v.edges[t] {
		if e.role&1 == 0 {
			traits = append(traits, first+e.other)
			for _, a := range v.Ancestors[e.other] {
				traits = append(traits, first+a)
			}
		}
	}
	return slice.Set(traits)
}

func (v *view) countProfiles(ctx context.Context) error {
	n := len(v.Parents)
	v.profiles = profiles{make([][]trait, n), make([]int32, len(v.idf)+2*n), make([]vector, n), make([]vector, n)}
	subtrees := make([][]term, n)
	for _, t := range v.live {
		subtrees[t] = append(make([]term, 0, v.sizes[t]), t)
	}
	for _, t := range v.live {
		v.traits[t] = v.traitsOf(t)
		for _, x := range v.traits[t] {
			v.holders[x]++
		}
		for _, a := range v.Ancestors[t] {
			subtrees[a] = append(subtrees[a], t)
		}
	}
	return parallel.Workers(ctx, len(v.live), func() func(int) {
		counts := make([]int32, len(v.holders))
		var touched []trait
		return func(i int) {
			root := v.live[i]
			touched = touched[:0]
			for _, t := range subtrees[root] {
				for _, x := range v.traits[t] {
					if counts[x]++; counts[x] == 1 {
						touched = append(touched, x)
					}
				}
			}
			for _, x := range touched {
				v.enter(root, x, counts[x])
				counts[x] = 0
			}
			slices.SortFunc(v.telling[root], func(a, b entry) int { return cmp.Compare(a.id, b.id) })
		}
	})
}

// A trait is telling if a subtree has one in tellingEvery of its holders, and typical if typicalShare of the subtree has
// it. Looser bounds keep more traits, which costs memory and time.
const tellingEvery, typicalShare = 20, 0.4

func (v *view) enter(root term, x trait, count int32) {
	if a := x - trait(len(v.idf)); v.kindOf(x) == ancestorTrait && (a == root || v.Below(root, a)) {
		return
	}
	if tellingEvery*count >= v.holders[x] && v.holders[x] > 1 {
		v.telling[root] = append(v.telling[root], entry{x, float32(count)})
	}
	if part := share(count, v.sizes[root]); part >= typicalShare {
		rarity := float32(math.Log(float64(len(v.live)+1) / float64(v.holders[x])))
		v.typical[root] = append(v.typical[root], entry{x, part * part * rarity})
	}
}

// wording says how the words of a label change on the way to a parent's.
type wording struct {
	// By word: the links from a label with it, those that drop it, the links to a label with it, those that add it.
	from, dropped, to, added []int32
	// brings counts the links from a label with the first word that add the second.
	brings map[[2]token]int32
}

func (v *view) countWording() {
	count := func() []int32 { return make([]int32, v.words) }
	v.wording = wording{count(), count(), count(), count(), map[[2]token]int32{}}
	var dropped, added []token
	for _, t := range v.live {
		for _, p := range v.Parents[t] {
			own, theirs := v.texts[t].bag, v.texts[p].bag
			dropped, added = difference(own, theirs, dropped[:0], added[:0])
			increment(v.from, own)
			increment(v.dropped, dropped)
			increment(v.to, theirs)
			increment(v.added, added)
			for _, a := range own {
				for _, b := range added {
					v.brings[[2]token{a, b}]++
				}
			}
		}
	}
}

func increment(counts []int32, words []token) {
	for _, word := range words {
		counts[word]++
	}
}
