package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

// similarFlags are the flags that similar and embed share, and the lists that they name.
type similarFlags struct {
	options                                  ontokern.SimilarOptions
	to                                       []string
	among, pairs, labels, testLabels, expert string
	rowNames, committee                      string
	weight                                   float64
}

func (s *similarFlags) declare(f flagSet) {
	o := &s.options
	o.Measure = ontokern.MeasureKernel
	f.inputVar(&s.among, "among", "take the items from this list `FILE`, one name a line")
	choiceVar(f, &o.Items, "items", "`KIND` of item, if the input leaves it open", ontokern.TermItems, ontokern.EntityItems, ontokern.IndividualItems)
	f.BoolVar(&o.SkipUnknown, "skip-unknown", false, "leave out the names in lists that fit nothing")
	f.StringVar(&s.rowNames, "row-names", "", "also write the item of each row to `FILE`, since .npy has no names")

	f.StringArrayVar(&o.Annotations, "annotations", nil, "GAF, GPAD, HPOA or table `FILE` of entities and their terms (repeatable)")
	f.StringSliceVar(&o.Filter.Evidence, "evidence", nil, "keep only annotations with these evidence `CODES`")
	f.StringSliceVar(&o.Filter.ExcludeEvidence, "exclude-evidence", nil, "drop annotations with these evidence `CODES`, besides ND")
	f.StringSliceVar(&o.Filter.Aspects, "aspect", nil, "keep only these `ASPECTS` or namespaces, such as P or BP")
	f.StringSliceVar(&o.Filter.Relations, "relation", nil, "keep only annotations with these `RELATIONS`, such as enables")
	f.StringSliceVar(&o.Edges, "edges", nil, "`RELATIONS` that lead up the term graph (default is_a,part_of); regulates=0.7 adds a weight for wang")
	f.BoolVar(&o.Inferred, "inferred", false, "add the superclasses that the reasoner proves to the term graph")

	choiceVar(f, &o.Measure, "measure", "`MEASURE` of similarity", ontokern.MeasureKernel, ontokern.MeasureResnik, ontokern.MeasureLin,
		ontokern.MeasureJiangConrath, ontokern.MeasureJiangConrathLinear, ontokern.MeasureWang, ontokern.MeasureJaccard,
		ontokern.MeasureSimGIC, ontokern.MeasurePhenodigm)
	choiceVar(f, &o.Combine, "combine", "`WAY` to combine the best matches of entities' terms", ontokern.CombineAverage, ontokern.CombinePooled,
		ontokern.CombineBestDirection, ontokern.CombineQuery, ontokern.CombineMax, ontokern.CombineAllPairs)
	f.inputVar(&o.InformationFile, "ic", "take information content from this `FILE`, with the columns term and ic")
	f.BoolVar(&o.InformationBits, "ic-bits", false, "count information content in bits, not nats")
	f.BoolVar(&o.NormaliseInformation, "ic-normalise", false, "divide information content by its maximum in each namespace")

	f.StringVar(&s.committee, "committee", "auto", "`FEATURES` of individuals: auto, classes, or a file with one class expression a line")

	m := &o.Metric
	f.inputVar(&s.labels, "labels", "learn a metric from this `FILE`, with the columns entity and label")
	choiceVar(f, &m.Form, "form", "`FORM` of the learned metric, which is cross-validated by default", ontokern.FormRidge, ontokern.FormKernel, ontokern.FormGraph)
	choiceVar(f, &m.Penalty, "penalty", "`PENALTY` of the learned metric, which is cross-validated by default", ontokern.PenaltyKernel, ontokern.PenaltyGaussian,
		ontokern.PenaltyLaplacian, ontokern.PenaltySum)
	f.Float64Var(&s.weight, "weight", 0, "`WEIGHT` of the learned metric against the plain measure, from 0 to 1 (default: cross-validated)")
	f.Float64Var(&m.Ridge, "ridge", 0, "`NUMBER` added to the kernel's diagonal (default: cross-validated)")
	f.Float64Var(&m.Smoothness, "smoothness", 0, "`WEIGHT` of the penalty (default 0.01, and 0.1 in the graph form)")
	f.Float64Var(&m.Push, "push", 0, "`WEIGHT` of the loss between items without a common label")
	f.IntVar(&m.Neighbours, "neighbours", 0, "`N` neighbours of each item in the loss (default 20)")
	f.IntVar(&m.Eigenvectors, "eigenvectors", 0, "keep `N` eigenvectors (default one a label, and 128 in the graph form)")
}

// prepare reads the lists before the ontology, so that a fault in one shows at once.
func (s *similarFlags) prepare(ctx context.Context, r *run) (*ontokern.Similarity, error) {
	o := &s.options
	if s.to != nil {
		o.To = ontokern.Names(s.to...)
	}
	if r.flags.Changed("weight") {
		o.Metric.Weight = &s.weight
	}
	if o.ClassesOnly = s.committee == "classes"; o.ClassesOnly || s.committee == "auto" {
		s.committee = ""
	}
	if err := cmp.Or(
		r.reads(slices.Concat(o.Annotations, o.Queries, []string{s.committee})...),
		readIfNamed(&o.Committee, s.committee, ontokern.ReadCommittee),
		readIfNamed(&o.Among, s.among, ontokern.ReadNames),
		readIfNamed(&o.Pairs, s.pairs, ontokern.ReadPairs),
		readIfNamed(&o.Expert, s.expert, ontokern.ReadPairs),
		readIfNamed(&o.Labels, s.labels, ontokern.ReadLabelled),
		readIfNamed(&o.TestLabels, s.testLabels, ontokern.ReadLabelled),
	); err != nil {
		return nil, err
	}
	ontology, err := r.load(ctx)
	if err != nil {
		return nil, err
	}
	return ontology.Similar(ctx, *o)
}

func readIfNamed[T ontokern.Name | [2]ontokern.Name | ontokern.Labelled](rows *[]T, path string, read func(string) ([]T, error)) (err error) {
	if path != "" {
		*rows, err = read(path)
	}
	return err
}

// writeRowNames writes the names of a matrix's rows to a file, if one is named.
func writeRowNames[T any](r *run, path, column string, rows []T, cell func(T) table.Cell) error {
	if path == "" {
		return nil
	}
	t, err := r.tableFile(path, column)
	for i := 0; i < len(rows) && err == nil; i++ {
		err = t.Row(cell(rows[i]))
	}
	return err
}
