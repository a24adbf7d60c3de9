package spark

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/splitmix"
)

// These bound what one individual adds to a task, for each property and direction. More is closer to the whole graph,
// and costs time.
const (
	ownStatements     = 256 // of an individual that is scored, and the types of anyone
	summaryStatements = 4   // of its neighbours
)

// bounds holds the first term of each bucket but the first, ascending. Buckets are ranges because linked individuals
// often have IRIs that start alike, and a neighbour in the same bucket costs nothing.
type bounds []string

func (b bounds) bucket(individual string) int {
	i, found := slices.BinarySearch(b, individual)
	if found {
		return i + 1
	}
	return i
}

// The sample is sent in parts, so that the driver can take as many as fit. Part i is the bucket −1−i.
const (
	sampleParts = 16
	partRatio   = 0.7 // of the individuals up to one part to those up to the next
)

// shareUpTo returns the share of the individuals that are in a part of the sample or an earlier one.
func (j *job) shareUpTo(part int) float64 {
	return j.Share * math.Pow(partRatio, float64(sampleParts-1-part))
}

// draw returns a number from 0 to 1. The individuals below a share make a sample.
func draw(individual string) float64 { return float64(hash(individual)>>11) / (1 << 53) }

// An end is a statement as seen from its subject, or a link as seen from its object.
type end struct {
	order     uint64
	statement int32
	property  int32 // twice its term, plus 1 from the object
	place     int32 // among the individual's ends of that property, from 0
}

// An index lists the ends of individuals that the limit keeps.
type index struct {
	*graph
	bucketOf []int // by term
	ends     sparse.Rows[end]
}

const everyBucket = math.MinInt

// index lists the ends in a bucket. Their order is that of a hash, so that a cut is a fair sample, and cutting each
// part of a graph first does not change it.
func (t *task) index(g *graph, bucket int) *index {
	x, hashes := &index{graph: g, bucketOf: make([]int, len(g.terms))}, make([]uint64, len(g.terms))
	for i, text := range g.terms {
		x.bucketOf[i], hashes[i] = t.Bounds.bucket(text), hash(text)
	}
	all := sparse.Gather(len(g.terms), func(add func(term, end)) {
		for i, s := range g.statements {
			order := statementHash(hashes[s.s], hashes[s.p], hashes[s.o])
			if bucket == everyBucket || x.bucketOf[s.s] == bucket {
				add(s.s, end{order: order, statement: int32(i), property: int32(2 * s.p)})
			}
			if s.role == linkRole && (bucket == everyBucket || x.bucketOf[s.o] == bucket) {
				add(s.o, end{order: order, statement: int32(i), property: int32(2*s.p + 1)})
			}
		}
	})
	compare := func(a, b end) int {
		if c := cmp.Or(cmp.Compare(a.property, b.property), cmp.Compare(a.order, b.order)); c != 0 {
			return c
		}
		return strings.Compare(g.line(g.statements[a.statement]), g.line(g.statements[b.statement]))
	}
	x.ends.Grow(all.Len(), len(all.Items()))
	for u := range all.Len() {
		ends := all.Row(u)
		slices.SortFunc(ends, compare)
		ends = slices.CompactFunc(ends, func(a, b end) bool { return compare(a, b) == 0 })
		for i := 1; i < len(ends); i++ {
			if ends[i].property == ends[i-1].property {
				ends[i].place = ends[i-1].place + 1
			}
		}
		x.ends.Append(slices.DeleteFunc(ends, func(e end) bool { return e.place >= ownStatements })...)
	}
	return x
}

func statementHash(s, p, o uint64) uint64 { return splitmix.Mix(splitmix.Mix(splitmix.Mix(s)+p) + o) }

// kept returns the statements of the ends, by bucket.
func (x *index) kept() map[int][]statement {
	kept, last := map[int][]statement{}, slices.Repeat([]int{everyBucket}, len(x.statements))
	for u, bucket := range x.bucketOf {
		for _, e := range x.ends.Row(u) {
			if last[e.statement] != bucket {
				kept[bucket], last[e.statement] = append(kept[bucket], x.statements[e.statement]), bucket
			}
		}
	}
	return kept
}

// send writes statements to their buckets.
func (t *task) send(k kind, g *graph, byBucket map[int][]statement) {
	p := packer{graph: g}
	for _, bucket := range slices.Sorted(maps.Keys(byBucket)) {
		p.pack(byBucket[bucket], func(block string) { t.emit(k, bucket, block) })
	}
}

// route sends each statement of a block to the buckets of its ends.
func (t *task) route(r row) error {
	g := &graph{}
	if err := g.unpack(r.text); err != nil {
		return err
	}
	t.send(routedKind, g, t.index(g, everyBucket).kept())
	return nil
}

// A depth says how much is wanted of an individual. Its neighbours are wanted at the next lower one.
type depth uint8

const (
	typesOnly depth = iota
	summary
	whole
)

// A request asks for an individual on behalf of a bucket. It travels as a statement whose subject is the individual,
// whose property and object are the bucket's number, and whose role is the depth.
type request struct {
	individual term
	depth      depth
}

// gather writes a bucket's own statements, and starts the neighbourhoods of the bucket and of the sample.
func (t *task) gather(b *bucket) error {
	x, requests := t.index(b.graph, b.number), map[int][]request{}
	for u, text := range b.terms {
		if len(x.ends.Row(u)) == 0 {
			continue
		}
		requests[b.number] = append(requests[b.number], request{term(u), whole})
		if drawn := draw(text); drawn < t.Share {
			part := 0
			for drawn >= t.shareUpTo(part) {
				part++
			}
			requests[-1-part] = append(requests[-1-part], request{term(u), whole})
		}
		if sparse.Has(t.Terms, text) {
			for _, e := range x.ends.Row(u) {
				if s := b.statements[e.statement]; s.role != typeRole && s.s == term(u) {
					t.emit(schemaKind, 0, b.line(s))
				}
			}
		}
	}
	t.reply(x, b.number, requests)
	return nil
}

// answer replies to the requests of other buckets.
func (t *task) answer(b *bucket) error {
	requests := map[int][]request{}
	for _, s := range b.requests.statements {
		from, err := strconv.Atoi(b.requests.terms[s.p])
		if err != nil {
			return errDamaged
		} else if u, ok := b.ids[b.requests.terms[s.s]]; ok {
			requests[from] = append(requests[from], request{u, depth(s.role)})
		}
	}
	if len(requests) > 0 {
		t.reply(t.index(b.graph, b.number), b.number, requests)
	}
	return nil
}

// reply sends each bucket what it requests of this one, and passes on the requests for neighbours that lie elsewhere.
func (t *task) reply(x *index, bucket int, requests map[int][]request) {
	p, passed := packer{graph: x.graph}, map[int][]statement{}
	// These hold the last bucket that had a statement, and that asked for an individual at each depth.
	sent := slices.Repeat([]int{everyBucket}, len(x.statements))
	asked := slices.Repeat([][whole + 1]int{{everyBucket, everyBucket, everyBucket}}, len(x.terms))
	for _, from := range slices.Sorted(maps.Keys(requests)) {
		var found []statement
		number := x.intern(strconv.Itoa(from))
		// The deepest come first, since they make the others needless.
		var queues [whole + 1][]term
		for _, r := range requests[from] {
			queues[r.depth] = append(queues[r.depth], r.individual)
		}
		for d := whole; d <= whole; d-- {
			for _, u := range queues[d] {
				if slices.Contains(asked[u][d:], from) {
					continue
				}
				if asked[u][d] = from; x.bucketOf[u] != bucket {
					passed[x.bucketOf[u]] = append(passed[x.bucketOf[u]], statement{u, number, number, role(d)})
					continue
				}
				for _, e := range x.ends.Row(int(u)) {
					s := x.statements[e.statement]
					if s.role != typeRole && (d == typesOnly || d == summary && e.place >= summaryStatements) {
						continue
					}
					if sent[e.statement] != from {
						found, sent[e.statement] = append(found, s), from
					}
					if other := s.s + s.o - u; s.role == linkRole && x.bucketOf[other] != from {
						queues[d-1] = append(queues[d-1], other)
					}
				}
			}
		}
		k := replyKind
		if from == bucket {
			k = ownKind
		}
		p.pack(found, func(block string) { t.emit(k, from, block) })
	}
	t.send(requestKind, x.graph, passed)
}
