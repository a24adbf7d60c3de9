package parents

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A record counts the pairs of terms that fit a pattern: all, those of which the first is below the second, and
// those of which it is directly so.
type record struct{ such, below, direct int32 }

func (r *record) add(g *hierarchy.Taxonomy, t, super term) {
	if r.such++; g.Below(t, super) {
		if r.below++; sparse.Has(g.Parents[t], super) {
			r.direct++
		}
	}
}

// rate estimates how often the pattern holds, for a pair that is itself counted and does not hold.
func (r record) rate() float32 { return share(r.below, r.such) }

// A rewrite drops some words from a label and adds others, as between a term and one of its ancestors.
type rewrite struct {
	dropped, added key
	example        [2]term
	merit          float32
	record
}

// A rewriting is a rewrite that turns a term's label into the name of another.
type rewriting struct {
	rewrite int32
	result  term
}

// A path leads from a term along one role to X, up from X to Y, and back along a role to a term.
type path struct {
	out, back role
	rise      rise
}

type rise uint8

const (
	level rise = iota
	toParent
	toAncestor
)

// A pathInstance is a path with the terms on it.
type pathInstance struct {
	path
	x, y, result term
}

// analogies hold the patterns that links follow, by wording and by relations.
type analogies struct {
	rewrites   []rewrite
	rewritings [][]rewriting // by term
	// frames holds, by the words that a rewrite keeps, how well rewrites carry over into them.
	frames map[key]record
	paths  map[path]record
}

// Bounds on rewrites: the words that one changes, those that it drops if they are apart, and the rewrites that
// drop the same words.
const maxChanged, maxScattered, maxAlike = 6, 3, 32

func (v *view) findAnalogies(ctx context.Context) error {
	byDropped, err := v.listRewrites(ctx)
	if err != nil {
		return err
	}
	v.rewritings = make([][]rewriting, len(v.Parents))
	err = parallel.Workers(ctx, len(v.live), func() func(int) {
		var parts []key
		return func(i int) {
			t := v.live[i]
			parts = v.partsOf(v.texts[t].label, parts[:0])
			for _, part := range parts {
				span := byDropped[part]
				for id := span[0]; id < span[1]; id++ {
					for _, result := range v.termsNamed(v.texts[t].key - part + v.rewrites[id].added) {
						if result != t && !v.texts[t].reordered && !v.texts[result].reordered {
							v.rewritings[t] = append(v.rewritings[t], rewriting{id, result})
						}
					}
				}
			}
		}
	})
	if err != nil {
		return err
	}
	v.frames, v.paths = map[key]record{}, map[path]record{}
	for _, t := range v.live {
		for _, r := range v.rewritings[t] {
			v.rewrites[r.rewrite].add(v.Taxonomy, t, r.result)
		}
	}
	for _, t := range v.live {
		if err := ctx.Err(); err != nil {
			return err
		}
		v.countFrames(t)
		v.followPaths(t, func(c pathInstance) {
			r := v.paths[c.path]
			r.add(v.Taxonomy, t, c.result)
			v.paths[c.path] = r
		})
	}
	return nil
}

// countFrames counts the rewritings whose rewrite mostly holds for the other pairs.
func (v *view) countFrames(t term) {
	for _, r := range v.rewritings[t] {
		w := &v.rewrites[r.rewrite]
		if others := w.below - int32(fit.Flag(v.Below(t, r.result))); 2*others >= w.such {
			frame := v.frames[v.texts[t].key-w.dropped]
			frame.add(v.Taxonomy, t, r.result)
			v.frames[v.texts[t].key-w.dropped] = frame
		}
	}
}

// listRewrites returns, for the words that rewrites drop, where they start and end in v.rewrites.
func (v *view) listRewrites(ctx context.Context) (map[key][2]int32, error) {
	var dropped, added []token
	ids := map[[2]key]int{}
	for _, t := range v.live {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, a := range v.Ancestors[t] {
			dropped, added = difference(v.texts[t].bag, v.texts[a].bag, dropped[:0], added[:0])
			if len(dropped) > maxChanged || len(added) > maxChanged || v.texts[t].key == 0 || v.texts[a].key == 0 {
				continue
			}
			change := [2]key{v.keyOf(dropped), v.keyOf(added)}
			id, known := ids[change]
			if !known {
				id, ids[change] = len(v.rewrites), len(v.rewrites)
				v.rewrites = append(v.rewrites, rewrite{dropped: change[0], added: change[1], example: [2]term{t, a}})
			}
			w := &v.rewrites[id]
			if w.merit += 0.1 * v.information[a]; sparse.Has(v.Parents[t], a) {
				if w.merit++; !sparse.Has(v.Parents[w.example[0]], w.example[1]) || len(v.texts[t].bag) < len(v.texts[w.example[0]].bag) {
					w.example = [2]term{t, a}
				}
			}
		}
	}
	slices.SortFunc(v.rewrites, func(a, b rewrite) int {
		if a.dropped != b.dropped {
			return cmp.Compare(a.dropped, b.dropped)
		}
		return cmp.Or(cmp.Compare(b.merit, a.merit), cmp.Compare(a.added, b.added))
	})
	byDropped := map[key][2]int32{}
	for from, run := range slice.Runs(v.rewrites, func(w rewrite) key { return w.dropped }) {
		byDropped[run[0].dropped] = [2]int32{int32(from), int32(from + min(len(run), maxAlike))}
	}
	return byDropped, ctx.Err()
}

// partsOf appends the keys of what a rewrite may drop from a label: a few words from anywhere, or a longer run.
func (l *lexicon) partsOf(label []token, parts []key) []key {
	var choose func(from, left int, k key)
	choose = func(from, left int, k key) {
		parts = append(parts, k)
		for i := from; i < len(label) && left > 0; i++ {
			choose(i+1, left-1, k+l.keys[label[i]])
		}
	}
	choose(0, maxScattered, 0)
	for size := maxScattered + 1; size <= maxChanged; size++ {
		for from := 0; from+size <= len(label); from++ {
			parts = append(parts, l.keyOf(label[from:from+size]))
		}
	}
	return slice.Set(parts)
}

// followPaths visits the terms that are related to the same as t is, or to something above that.
func (v *view) followPaths(t term, visit func(pathInstance)) {
	const maxOwn, maxTheirs = 8, 16
	for _, out := range spread(v.edges[t], maxOwn) {
		descend := func(y term, r rise) {
			for _, back := range spread(v.edges[y], maxTheirs) {
				if back.role&1 != out.role&1 && back.other != t {
					visit(pathInstance{path{out.role, back.role, r}, out.other, y, back.other})
				}
			}
		}
		descend(out.other, level)
		for _, y := range v.Ancestors[out.other] {
			if sparse.Has(v.Parents[out.other], y) {
				descend(y, toParent)
			} else {
				descend(y, toAncestor)
			}
		}
	}
}
