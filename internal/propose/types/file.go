package types

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
)

// A model's file is this line, and then a [stored] value in gob, compressed by zstd. The names of the fields, and the
// meaning of the rankers' inputs, are part of the format: raise the version when they change, and keep reading the old.
const (
	fileHeader  = "ontokern model of %s version %d\n"
	fileVersion = 1
)

// stored names its classes and features, so that it applies to any ontology.
type stored struct {
	Seed     uint64
	Widest   int
	Classes  []owl.Class
	InUse    classes
	Features feature.Stored
	// Lengths has the number of outputs of each input.
	Lengths, Outputs          []int32
	Weights, Biases, Recalled []lanes.Octet
	Shared, Holders           []tally
	// Examples, and by feature Squares and Holding, are the index of nearest examples.
	Examples []indexed
	Squares  []float32
	Holding  [][]exampleID
	Missing  missingFit
	Wrong    wrongFit
}

// Save implements [proposal.Saver].
func (m *missing) Save(w io.Writer) error {
	return m.save(w, missingKind, stored{Missing: m.missingFit})
}

// Save implements [proposal.Saver].
func (w *wrong) Save(to io.Writer) error { return w.save(to, wrongKind, stored{Wrong: w.wrongFit}) }

func (m *model) save(w io.Writer, kind proposal.Kind, s stored) error {
	l := m.linear
	s.Seed, s.Classes, s.Features = m.seed, m.graph.Ontology.Classes.All(), m.space.Store()
	s.Widest, s.InUse = l.widest, m.inUse
	s.Outputs, s.Weights, s.Biases, s.Recalled, s.Shared, s.Holders = l.outputs.Items(), l.weights, l.biases, l.recalled, l.shared, l.holders
	for input := range l.holders {
		s.Lengths = append(s.Lengths, int32(len(l.outputs.Row(input))))
	}
	s.Examples, s.Squares = m.index.examples, m.index.squares
	for id := range s.Squares {
		s.Holding = append(s.Holding, m.index.holders.Row(id))
	}
	if _, err := fmt.Fprintf(w, fileHeader, kind, fileVersion); err != nil {
		return err
	}
	packed, err := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return err
	}
	return errors.Join(gob.NewEncoder(packed).Encode(s), packed.Close())
}

var errDamaged = errors.New("the model is damaged; save it again")

func read(r io.Reader, want proposal.Kind) (s *stored, err error) {
	var kind proposal.Kind
	var version int
	buffered := bufio.NewReader(r)
	line, _ := buffered.ReadSlice('\n')
	switch _, err := fmt.Sscanf(string(line), fileHeader, &kind, &version); {
	case err != nil:
		return nil, fmt.Errorf("this is not a saved model of %s", want)
	case kind != want:
		return nil, fmt.Errorf("this is a model of %s, not of %s", kind, want)
	case version > fileVersion:
		return nil, fmt.Errorf("the model has format version %d, and this ontokern reads version %d; use a newer ontokern", version, fileVersion)
	}
	packed, err := zstd.NewReader(buffered)
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	if gob.NewDecoder(packed).Decode(&s) != nil || !s.sound(kind) {
		return nil, errDamaged
	}
	if _, err := io.Copy(io.Discard, packed); err != nil { // the checksum comes last
		return nil, errDamaged
	}
	return s, nil
}

// sound checks all that scoring relies on.
func (s *stored) sound(kind proposal.Kind) bool {
	n, pairs := len(s.Classes), 0
	for _, length := range s.Lengths {
		if pairs += int(length); length < 0 {
			return false
		}
	}
	badCurve := func(c fit.Curve) bool { return len(c.X) != len(c.Y) }
	badRanker := func(r ranker) bool {
		return len(r) == 0 || slices.ContainsFunc(r, func(p rankerPart) bool { return !p.Trees.Valid(width) })
	}
	badClass := func(c owl.ClassID) bool { return c < 0 || int(c) >= n }
	fits := len(s.Missing.Coarse) == n && len(s.Missing.Uneven) == n && !badRanker(s.Missing.Ranker) && !badCurve(s.Missing.Single) && !slices.ContainsFunc(s.Missing.Coarse, badCurve)
	if kind == wrongKind {
		fits = len(s.Wrong.Confused) == n && len(s.Wrong.Priors) == len(s.Wrong.Degrees)+1 && !badCurve(s.Wrong.Ceiling) && !slices.ContainsFunc(s.Wrong.Rankers[:], badRanker) && !slices.ContainsFunc(slices.Concat(s.Wrong.Confused...), badClass)
	}
	fits = fits && !slices.ContainsFunc(s.InUse, badClass) && len(s.Squares) == s.Features.Len && len(s.Holding) == s.Features.Len && len(s.Examples) <= maxExamples &&
		!slices.ContainsFunc(slices.Concat(s.Holding...), func(e exampleID) bool { return int(e) >= len(s.Examples) }) &&
		!slices.ContainsFunc(s.Examples, func(e indexed) bool { return slices.ContainsFunc(e.Types, badClass) })
	return fits && len(s.Lengths) == s.Features.Len+2*n+1 && s.Features.Len >= 0 && len(s.Holders) == len(s.Lengths) && len(s.Biases) == n+1 && len(s.Recalled) == n &&
		len(s.Outputs) == pairs && len(s.Weights) == pairs && len(s.Shared) == pairs && !slices.ContainsFunc(s.Outputs, func(c int32) bool { return c < 0 || int(c) > n })
}

// model returns the classifiers on other data, without the classes and features that those lack. It also returns
// the new id of each stored class, or noClass.
func (s *stored) model(d *data) (*model, []owl.ClassID, error) {
	space, kept, err := s.Features.On(d.graph)
	if err != nil {
		return nil, nil, errDamaged
	}
	old, l := &linear{features: s.Features.Len, classes: len(s.Classes)}, newLinear(len(kept), len(d.first))
	d.seed, l.widest = s.Seed, s.Widest
	from, ids := slices.Repeat([]int{-1}, len(l.holders)), make([]owl.ClassID, len(s.Classes))
	for input, id := range kept {
		from[input] = int(id)
	}
	from[l.constant()], l.biases[l.realOutput()] = old.constant(), s.Biases[old.realOutput()]
	for c := range l.classes {
		for fold, all := range s.Holders[old.constant()] {
			l.biases[c][fold] = baseRate(0, float32(all))
		}
	}
	for was, class := range s.Classes {
		c, ok := d.graph.Ontology.Classes.ID(class)
		if ids[was] = noClass; ok && from[l.typeInput(d.first[c])] < 0 && s.Holders[old.typeInput(owl.ClassID(was))].total() > 0 {
			c = d.first[c]
			ids[was], l.biases[c], l.recalled[c] = c, s.Biases[was], s.Recalled[was]
			from[l.typeInput(c)], from[l.stopInput(c)] = old.typeInput(owl.ClassID(was)), old.stopInput(owl.ClassID(was))
		}
	}
	if !slices.ContainsFunc(ids, func(c owl.ClassID) bool { return c != noClass }) && s.Holders[old.constant()].total() > 0 {
		return nil, nil, errors.New("the ontology has none of the classes that the model has learned")
	}
	starts, outputs := []int{0}, append(slices.Clone(ids), owl.ClassID(l.realOutput()))
	for input, length := range s.Lengths {
		starts = append(starts, starts[input]+int(length))
	}
	var row []int32
	for input, was := range from {
		if row = row[:0]; was >= 0 {
			l.holders[input] = s.Holders[was]
			for k := starts[was]; k < starts[was+1]; k++ {
				if c := outputs[s.Outputs[k]]; c != noClass {
					row, l.weights, l.shared = append(row, int32(c)), append(l.weights, s.Weights[k]), append(l.shared, s.Shared[k])
				}
			}
		}
		l.outputs.Append(row...)
	}
	d.inUse = slice.Set(slices.Concat(d.inUse, s.InUse.renumbered(ids)))
	return newModel(d, space, l, s.index(kept, ids, l.classes), nil), ids, nil
}

// index returns the index of the examples on the features that are kept, with the classes' new ids.
func (s *stored) index(kept []feature.ID, ids []owl.ClassID, classes int) *exampleIndex {
	x := &exampleIndex{examples: s.Examples}
	for i, e := range x.examples {
		x.examples[i].Types = e.Types.renumbered(ids)
	}
	for _, id := range kept {
		x.squares = append(x.squares, s.Squares[id])
		x.holders.Append(s.Holding[id]...)
	}
	x.listMembers(classes)
	return x
}

// renumbered returns the new ids of those stored classes that have one.
func (s classes) renumbered(ids []owl.ClassID) (kept classes) {
	for _, was := range s {
		if ids[was] != noClass {
			kept = append(kept, ids[was])
		}
	}
	return slice.Set(kept)
}

// byNewID moves values that are listed by stored class to the classes' new ids.
func byNewID[T any](values []T, ids []owl.ClassID, classes int) []T {
	moved := make([]T, classes)
	for was, c := range ids {
		if c != noClass {
			moved[c] = values[was]
		}
	}
	return moved
}

func openMissing(ctx context.Context, in *proposal.Input, r io.Reader) (proposal.Model, error) {
	s, err := read(r, missingKind)
	if err != nil {
		return nil, err
	}
	m, d, err := newMissing(ctx, in)
	if err != nil {
		return nil, err
	}
	var ids []owl.ClassID
	m.model, ids, err = s.model(d)
	m.missingFit = s.Missing
	m.Coarse, m.Uneven = byNewID(m.Coarse, ids, len(d.first)), byNewID(m.Uneven, ids, len(d.first))
	return m, err
}

func openWrong(ctx context.Context, in *proposal.Input, r io.Reader) (proposal.Model, error) {
	s, err := read(r, wrongKind)
	if err != nil {
		return nil, err
	}
	reasoner, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	w, d, err := newWrong(ctx, in, reasoner)
	if err != nil {
		return nil, err
	}
	var ids []owl.ClassID
	w.model, ids, err = s.model(d)
	w.wrongFit = s.Wrong
	w.Confused = byNewID(w.Confused, ids, len(d.first))
	for _, confused := range w.Confused {
		for i, was := range confused {
			confused[i] = ids[was]
		}
	}
	return w, err
}
