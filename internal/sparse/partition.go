package sparse

// A Partition groups things numbered from 0, by union and find. The least member stands for its group.
type Partition[ID ~int32] []ID

// NewPartition returns n groups of one.
func NewPartition[ID ~int32](n int) Partition[ID] { return UpTo[ID](n) }

// Find returns the member that stands for i's group.
func (p Partition[ID]) Find(i ID) ID {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

// Join unites two groups, and reports whether they were two.
func (p Partition[ID]) Join(i, j ID) bool {
	i, j = p.Find(i), p.Find(j)
	p[max(i, j)] = min(i, j)
	return i != j
}

// Flatten makes p[i] equal to Find(i), so that goroutines can read p together.
func (p Partition[ID]) Flatten() {
	for i := range p {
		p[i] = p[p[i]]
	}
}
