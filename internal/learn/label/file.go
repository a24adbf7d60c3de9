package label

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/svm"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// The format of a model's file. Raise the version whenever an older reader would misread a new file.
const (
	formatName    = "ontokern model"
	formatVersion = 1
)

type envelope struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Checksum is the SHA-256 of the model's JSON without white space.
	Checksum string          `json:"checksum"`
	Model    json.RawMessage `json:"model"`
}

type storedModel struct {
	Labels      []string             `json:"labels"`
	Examples    []int                `json:"examples"`
	Ignored     map[string][]owl.IRI `json:"ignored"`
	Kinds       []owl.Class          `json:"kinds"`
	Properties  map[string][]owl.IRI `json:"properties"`
	Features    []storedFeature      `json:"features"`
	Searched    int                  `json:"searched"`
	Definitions int                  `json:"definitions"`
	Defined     bool                 `json:"defined"`
	Rows        [][]int32            `json:"rows"`
	Ensemble    []storedClassifier   `json:"voters"`
}

// A storedFeature is a class expression, or a word at the end of the path that the expression spells.
type storedFeature struct {
	Expression string  `json:"expression"`
	Word       string  `json:"word,omitempty"`
	In         owl.IRI `json:"in,omitempty"`
	Ending     bool    `json:"ending,omitempty"`
	Examples   []int   `json:"examples"`
}

type storedClassifier struct {
	shape
	Share  float64     `json:"share"`
	Slope  float64     `json:"slope"`
	Offset float64     `json:"offset"`
	Models []storedSVM `json:"machines"`
}

type storedSVM struct {
	Rows         []int32   `json:"rows"`
	Coefficients []float64 `json:"coefficients"`
	Bias         float64   `json:"bias"`
}

// Write stores the model as JSON.
func (m *Model) Write(w io.Writer) error {
	s := storedModel{
		Labels: m.Labels, Examples: m.totals, Kinds: m.Kinds, Searched: m.searched, Definitions: m.definitions, Defined: m.defined, Rows: m.rows,
		Ignored: map[string][]owl.IRI{}, Properties: map[string][]owl.IRI{},
	}
	for _, e := range m.Ignored {
		s.Ignored[e.Kind.Keyword()] = append(s.Ignored[e.Kind.Keyword()], e.IRI)
	}
	for id, f := range m.features {
		if f.End == nil {
			f.End = owl.Thing
		}
		owl.Entities(f.Expression(), func(e owl.Entity) {
			if list := s.Properties[e.Kind.Keyword()]; isProperty(e.Kind) && !slices.Contains(list, e.IRI) {
				s.Properties[e.Kind.Keyword()] = append(list, e.IRI)
			}
		})
		s.Features = append(s.Features, storedFeature{manchester.Class(f.Expression(), manchester.IRIs), f.Word.Text, f.Word.In, f.Word.Ending, m.counts[id]})
	}
	for _, v := range m.ensemble {
		stored := storedClassifier{shape: v.shape, Share: v.share, Slope: v.curve.Slope, Offset: v.curve.Offset}
		for _, model := range v.models {
			stored.Models = append(stored.Models, storedSVM{model.Support, model.Coefficients, model.Bias})
		}
		s.Ensemble = append(s.Ensemble, stored)
	}
	var body bytes.Buffer
	if err := encode(&body, s); err != nil {
		return err
	}
	return encode(w, envelope{formatName, formatVersion, checksum(body.Bytes()), body.Bytes()})
}

func encode[T storedModel | envelope](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func checksum(body []byte) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, body) // what is no JSON gets the wrong sum
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

func isProperty(k owl.Kind) bool { return k == owl.ObjectPropertyKind || k == owl.DataPropertyKind }

var errDamaged = errors.New("the model is damaged; learn it again")

// Read opens a stored model.
func Read(r io.Reader) (*Model, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	var e envelope
	err = json.Unmarshal(data, &e)
	switch {
	case err != nil && bytes.Contains(data[:min(len(data), 64)], []byte(formatName)):
		return nil, errDamaged
	case err != nil || e.Format != formatName:
		return nil, errors.New("this is not a model that `ontokern learn` wrote")
	case e.Version > formatVersion:
		return nil, fmt.Errorf("the model has format version %d, and this ontokern reads version %d; use a newer ontokern", e.Version, formatVersion)
	}
	var s storedModel
	if e.Checksum != checksum(e.Model) || json.Unmarshal(e.Model, &s) != nil || !s.sound() {
		return nil, errDamaged
	}
	return s.model()
}

// sound checks all that prediction relies on.
func (s *storedModel) sound() bool {
	labels := len(s.Labels)
	within := func(ids []int32, n int) bool {
		return !slices.ContainsFunc(ids, func(id int32) bool { return id < 0 || int(id) >= n })
	}
	ok := labels >= 2 && len(s.Examples) == labels && len(s.Ensemble) > 0 && 0 <= s.Definitions && s.Definitions <= s.Searched && s.Searched <= len(s.Features)
	for _, f := range s.Features {
		ok = ok && len(f.Examples) == labels
	}
	for _, row := range s.Rows {
		ok = ok && within(row, len(s.Features))
	}
	for _, v := range s.Ensemble {
		ok = ok && v.Share > 0 && len(v.Models) == labels-firstScored(labels)
		for _, m := range v.Models {
			ok = ok && len(m.Rows) == len(m.Coefficients) && within(m.Rows, len(s.Rows))
		}
	}
	return ok
}

func (s *storedModel) model() (*Model, error) {
	m := &Model{Labels: s.Labels, Kinds: s.Kinds, rows: s.Rows, defined: s.Defined, committee: committee{searched: s.Searched, definitions: s.Definitions, totals: s.Examples}}
	for _, kind := range []owl.Kind{owl.ClassKind, owl.ObjectPropertyKind, owl.DataPropertyKind} {
		for _, iri := range s.Ignored[kind.Keyword()] {
			m.Ignored = append(m.Ignored, owl.Entity{Kind: kind, IRI: iri})
		}
	}
	for _, stored := range s.Features {
		c, err := manchester.ParseClass(stored.Expression, s)
		if err != nil {
			return nil, fmt.Errorf("%w (%w)", errDamaged, err)
		}
		f := feature.Of(c)
		if stored.Word != "" {
			f = feature.Feature{Word: feature.Word{In: stored.In, Text: stored.Word, Ending: stored.Ending}}
			for step, ok := c.(owl.ObjectSomeValuesFrom); ok; step, ok = step.Filler.(owl.ObjectSomeValuesFrom) {
				f.Path = append(f.Path, step.Property)
			}
		}
		m.features, m.counts = append(m.features, f), append(m.counts, stored.Examples)
	}
	for _, stored := range s.Ensemble {
		v := classifier{shape: stored.shape, share: stored.Share, curve: fit.Sigmoid{Slope: stored.Slope, Offset: stored.Offset}}
		for _, model := range stored.Models {
			v.models = append(v.models, &svm.Model{Support: model.Rows, Coefficients: model.Coefficients, Bias: model.Bias})
		}
		m.ensemble = append(m.ensemble, v)
	}
	return m, nil
}

var standardPrefixes = map[string]owl.IRI{"owl": owl.OWL, "rdf": owl.RDF, "rdfs": owl.RDFS, "xsd": owl.XSD}

// Resolve reads the IRIs of a stored expression, which the ontology at hand need not have.
func (s *storedModel) Resolve(name string, kinds ...owl.Kind) (owl.Entity, error) {
	iri := owl.IRI(strings.TrimSuffix(strings.TrimPrefix(name, "<"), ">"))
	if prefix, local, ok := strings.Cut(name, ":"); ok && standardPrefixes[prefix] != "" {
		iri = standardPrefixes[prefix] + owl.IRI(local)
	}
	for _, listed := range []bool{true, false} {
		for _, kind := range kinds {
			if listed && slices.Contains(s.Properties[kind.Keyword()], iri) || !listed && !isProperty(kind) {
				return owl.Entity{Kind: kind, IRI: iri}, nil
			}
		}
	}
	return owl.Entity{}, fmt.Errorf("%s is not among its properties", name)
}
