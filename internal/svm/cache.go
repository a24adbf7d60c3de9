package svm

// rowCache keeps the leading parts of kernel rows, in the solver's current order of examples, and
// drops the least recently used ones when its budget is spent.
type rowCache struct {
	kernel Kernel
	rows   []int32 // the kernel's row at each position; the solver permutes it through swap
	slotOf []int32 // position → slot
	slots  []cacheSlot
	free   int // values that may still be stored
}

// Slots form a ring in order of use, through the last one, which holds no row.
type cacheSlot struct {
	values     []float32
	prev, next int32
}

func newRowCache(kernel Kernel, rows []int32, bytes int) *rowCache {
	n := len(rows)
	c := &rowCache{kernel: kernel, rows: rows, slotOf: make([]int32, n), slots: make([]cacheSlot, n+1)}
	c.free = max(bytes/4, 2*n) // a step needs two whole rows at once
	for i := range c.slotOf {
		c.slotOf[i] = int32(i)
	}
	c.slots[n].prev, c.slots[n].next = int32(n), int32(n)
	return c
}

// row returns k(i, 0), …, k(i, length−1). It stays valid over one further call.
func (c *rowCache) row(i, length int) []float32 {
	ring, at := int32(len(c.rows)), c.slotOf[i]
	s := &c.slots[at]
	if s.values != nil {
		c.unlink(at)
	}
	if cap(s.values) < length {
		c.free += cap(s.values)
		var spare []float32
		for c.free < length {
			oldest := c.slots[ring].next
			spare = c.slots[oldest].values
			c.unlink(oldest)
			c.free += cap(spare)
			c.slots[oldest].values = nil
		}
		if cap(spare) != length {
			spare = make([]float32, 0, length)
		}
		s.values = append(spare[:0], s.values...)
		c.free -= length
	}
	if have := len(s.values); have < length {
		s.values = s.values[:length]
		c.kernel.Values(c.rows[i], c.rows[have:length], s.values[have:])
	}
	s.prev, s.next = c.slots[ring].prev, ring
	c.slots[s.prev].next, c.slots[ring].prev = at, at
	return s.values[:length]
}

func (c *rowCache) unlink(at int32) {
	s := c.slots[at]
	c.slots[s.prev].next, c.slots[s.next].prev = s.next, s.prev
}

// swap exchanges the positions of each pair, whose first is the lower. All pairs are applied to one
// row before the next, so that each row passes through the processor's cache once.
func (c *rowCache) swap(pairs [][2]int32) {
	for _, p := range pairs {
		c.rows[p[0]], c.rows[p[1]] = c.rows[p[1]], c.rows[p[0]]
		c.slotOf[p[0]], c.slotOf[p[1]] = c.slotOf[p[1]], c.slotOf[p[0]]
	}
	ring := int32(len(c.rows))
	for at := c.slots[ring].next; at != ring; at = c.slots[at].next {
		values := c.slots[at].values
		for _, p := range pairs {
			if int(p[1]) < len(values) {
				values[p[0]], values[p[1]] = values[p[1]], values[p[0]]
			} else if int(p[0]) < len(values) {
				values = values[:p[0]]
			}
		}
		c.slots[at].values = values
	}
}
