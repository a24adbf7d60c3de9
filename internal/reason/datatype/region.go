package datatype

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// A Size counts values, up to Infinite.
type Size int64

// Infinite stands for more values than any cardinality can ask for.
const Infinite Size = 1 << 40

func (s Size) plus(t Size) Size { return min(s+t, Infinite) }

func (s Size) times(t Size) Size {
	if t != 0 && s > Infinite/t {
		return Infinite
	}
	return s * t
}

// regions calls emit with a sample and the size of each part of a partition of all values, so fine
// that no boundary falls inside a part. Enumerated values are not cut out here.
func (m boundaries) regions(emit func(Value, Size)) error {
	m.realRegions(emit)
	m.floatRegions(floats, emit)
	m.floatRegions(doubles, emit)
	for _, s := range []space{dateTimes, dates, years} {
		m.instantRegions(s, emit)
	}
	emit(Value{Identity: Identity{space: booleans}}, 2)
	emit(Value{Identity: Identity{space: xmlLiterals}}, Infinite)
	emit(Value{Identity: Identity{space: others}}, Infinite)
	for _, s := range []space{hexBinaries, base64Binaries} {
		m.lengthRegions(256, func(length int, size Size) { emit(Value{Identity: Identity{space: s}, length: length}, size) })
	}
	return m.textRegions(func(text string, length int, size Size) {
		emit(Value{Identity: Identity{space: uris, text: text}, length: length}, size)
		emit(Value{Identity: Identity{space: texts, text: text}, length: length}, size)
		for _, tag := range append([]string{"?"}, m.languages...) {
			emit(Value{Identity: Identity{space: texts, text: text, language: tag + "-?"}, length: length}, Infinite)
		}
	})
}

// cuts returns the bounds in a space, each moved by every shift, between two further points.
func (m boundaries) cuts(s space, shifts ...int64) []*big.Rat {
	points := []*big.Rat{new(big.Rat)}
	for _, v := range m.bounds {
		for _, shift := range shifts {
			if v.space == s {
				points = append(points, new(big.Rat).Add(v.number, big.NewRat(shift, 1)))
			}
		}
	}
	slices.SortFunc(points, (*big.Rat).Cmp)
	points = slices.CompactFunc(points, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
	far := big.NewRat(int64(Infinite)+2, 1)
	return slices.Concat([]*big.Rat{new(big.Rat).Sub(points[0], far)}, points, []*big.Rat{new(big.Rat).Add(points[len(points)-1], far)})
}

func floor(n *big.Rat) *big.Int { return new(big.Int).Div(n.Num(), n.Denom()) }

// above returns the least multiple of 1/scale that is greater than n.
func above(n *big.Rat, scale *big.Int) *big.Rat {
	units := floor(new(big.Rat).Mul(n, new(big.Rat).SetInt(scale)))
	return new(big.Rat).SetFrac(units.Add(units, big.NewInt(1)), scale)
}

// fractionBetween returns a number inside (low, high) whose denominator is a power of base, above 1.
func fractionBetween(low, high *big.Rat, base int64) *big.Rat {
	for scale := big.NewInt(base); ; scale.Mul(scale, big.NewInt(base)) {
		if n := above(low, scale); !n.IsInt() && n.Cmp(high) < 0 {
			return n
		}
	}
}

func (m boundaries) realRegions(emit func(Value, Size)) {
	points := m.cuts(reals, 0)
	for i, high := range points[1:] {
		low := points[i]
		emit(realValue(high), 1)
		first := above(low, big.NewInt(1))
		// The integers in (low, high) number ⌈high⌉ − first = −⌊first − high⌋.
		if count := floor(new(big.Rat).Sub(first, high)); count.Neg(count).Sign() > 0 {
			size := Infinite
			if count.IsInt64() {
				size = min(size, Size(count.Int64()))
			}
			emit(realValue(first), size)
		}
		emit(realValue(fractionBetween(low, high, 2)), Infinite)
		third := realValue(fractionBetween(low, high, 3))
		emit(third, Infinite)
		third.irrational = true
		emit(third, Infinite)
	}
}

func (m boundaries) instantRegions(s space, emit func(Value, Size)) {
	points := m.cuts(s, -zoneReach, 0, zoneReach)
	for i, high := range points[1:] {
		between := fractionBetween(points[i], high, 2)
		emit(Value{Identity: Identity{space: s}, number: high}, 1)
		emit(Value{Identity: Identity{space: s}, number: high, zoned: true}, zones)
		emit(Value{Identity: Identity{space: s}, number: between}, Infinite)
		emit(Value{Identity: Identity{space: s}, number: between, zoned: true}, Infinite)
	}
}

// floatRegions counts by ordinals: consecutive floating-point numbers, −0 and +0 included, differ by one.
func (m boundaries) floatRegions(s space, emit func(Value, Size)) {
	ordinal := func(f float64) int64 {
		n := int64(math.Float64bits(math.Abs(f)))
		if s == floats {
			n = int64(math.Float32bits(float32(math.Abs(f))))
		}
		if math.Signbit(f) {
			return -n - 1
		}
		return n
	}
	points := []float64{math.Inf(-1), math.Copysign(0, -1), 0, math.Inf(1)}
	for _, v := range m.bounds {
		if v.space == s && !math.IsNaN(v.float) {
			points = append(points, v.float)
		}
	}
	slices.SortFunc(points, func(a, b float64) int { return cmp.Compare(ordinal(a), ordinal(b)) })
	points = slices.CompactFunc(points, func(a, b float64) bool { return ordinal(a) == ordinal(b) })
	emit(floatValue(s, math.NaN()), 1)
	for i, f := range points {
		emit(floatValue(s, f), 1)
		if i+1 < len(points) {
			next := math.Nextafter(f, math.Inf(1))
			if s == floats {
				next = float64(math.Nextafter32(float32(f), float32(math.Inf(1))))
			}
			emit(floatValue(s, next), min(Infinite, Size(ordinal(points[i+1])-ordinal(f)-1)))
		}
	}
}

// lengthRegions partitions the words over an alphabet. From 6 letters on there are Infinite of each length.
func (m boundaries) lengthRegions(alphabet Size, emit func(length int, size Size)) {
	size := Size(1)
	for length := range 7 {
		emit(length, size)
		size = size.times(alphabet)
	}
	for _, length := range m.lengths {
		if length > 5 {
			emit(length, Infinite)
			emit(length+1, Infinite)
		}
	}
}
