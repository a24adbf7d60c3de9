package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/mapping"
	"github.com/ontokern/ontokern/internal/table"
)

var formatAlignment = &format{name: "alignment", extensions: []string{".rdf", ".alignment.xml"}}

// namedDrops is how many dropped correspondences are named on standard error.
const namedDrops = 20

type matchFlags struct {
	options                                                          ontokern.MatchOptions
	known, reference, given, metadata, unmatched, dropped, predicate string
}

func matchCommand() *command {
	m := matchFlags{options: ontokern.MatchOptions{Graph: ontokern.GraphSolve, Partners: ontokern.AdaptivePartners}}
	return &command{
		use:   "match FILE FILE...",
		short: "Find the terms of two or more ontologies that mean the same",
		long: `Find the classes, properties and individuals of two or more ontologies that mean
the same, by their names, neighbours, values and links. Each FILE is an ontology
of its own. Correspondences that would make a class empty are dropped. Files of
pairs may be SSSOM, the Alignment format, LogMap's lines, or lists with the
columns source and target.`,
		example: `  ontokern match examples/zoo.ttl examples/wildlife.ttl
  ontokern match mouse.owl human.owl --metadata about.yml -o anatomy.sssom.tsv
  ontokern match mouse.owl human.owl --reference reference.rdf`,
		minFiles: 2,
		learns:   true,
		proposes: true,
		formats:  tableFormatsAnd(formatSSSOM, formatAlignment, formatTurtle, formatRDFXML, formatFunctional, formatNTriples, formatUpdate),
		flags:    m.declare,
		run:      m.run,
	}
}

func (m *matchFlags) declare(f flagSet) {
	f.IntVar(&m.options.Top, "top", 0, "list the best `N` candidates of each source instead")
	f.inputVar(&m.known, "known", "learn from the confirmed and rejected pairs in `FILE`")
	decisionsVar(f)
	f.inputVar(&m.reference, "reference", "print precision, recall, F1 and P@N against the pairs in `FILE` instead")
	f.inputVar(&m.given, "given", "take the pairs in `FILE` instead of matching, to score or convert them")
	f.inputVar(&m.metadata, "metadata", "put the YAML in `FILE`, such as license and creator_id, at the head of SSSOM")
	f.StringVar(&m.unmatched, "unmatched", "", "also write the terms without a partner to `FILE`")
	f.StringVar(&m.dropped, "dropped", "", "also write the pairs that would make a class empty to `FILE`")
	f.Float64Var(&m.options.Threshold, "min-confidence", 0, "keep pairs of at least this confidence `P` (default: adapts to the input)")
	choiceVar(f, &m.options.Partners, "partners", "the `NUMBER` of partners that a term may have", ontokern.AdaptivePartners, ontokern.OnePartner, ontokern.ManyPartners)
	choiceVar(f, &m.options.Graph, "graph", "`FORM` of the graph step", ontokern.GraphSolve, ontokern.GraphEigenvectors, ontokern.GraphNone)
	choiceVar(f, &m.predicate, "predicate", "write an exact match as this `CURIE`", slices.Sorted(maps.Keys(mapping.ExactPredicates))...)
	f.BoolVar(&m.options.NoRepair, "no-repair", false, "keep pairs that make a class empty")
}

func (m *matchFlags) check(r *run) error {
	isTable := slices.Contains(tableFormats, r.format)
	switch {
	case r.flags.Changed("top") && m.options.Top < 1:
		return errors.New("--top must be 1 or more")
	case r.flags.Changed("min-confidence") && !(m.options.Threshold > 0 && m.options.Threshold <= 1):
		return errors.New("--min-confidence must be above 0 and at most 1")
	case m.reference != "" && !isTable:
		return fmt.Errorf("a score is a table, and cannot be written as %s", r.format.name)
	case m.options.Top > 0 && !isTable && r.format != formatSSSOM && r.format != formatAlignment:
		return errors.New("the candidates of --top are no axioms; write a table, SSSOM or the Alignment format")
	case m.metadata != "" && r.format != formatSSSOM:
		return errors.New("--metadata is for SSSOM; add -o FILE.sssom.tsv or --format sssom")
	case r.format == formatAlignment && len(r.inputs()) > 2:
		return errors.New("the Alignment format holds two ontologies; write SSSOM for more")
	}
	for _, flag := range []string{"top", "known", "decisions", "unmatched", "dropped", "min-confidence", "partners", "graph", "no-repair", "predicate"} {
		if m.given != "" && r.flags.Changed(flag) {
			return fmt.Errorf("--%s is for matching, which --given leaves out", flag)
		}
	}
	return nil
}

func (m *matchFlags) run(ctx context.Context, r *run) (err error) {
	if err := m.check(r); err != nil {
		return err
	}
	var metadata ontokern.MappingMetadata
	if m.metadata != "" {
		if metadata, err = ontokern.ReadMappingMetadata(ctx, m.metadata); err != nil {
			return err
		}
	}
	reference, err := readMappings(ctx, m.reference)
	if err != nil {
		return err
	}
	a, err := m.align(ctx, r)
	if err != nil {
		return err
	}
	if err := m.writeLeftovers(r, a); err != nil {
		return err
	}
	shown := a
	if m.options.Top > 0 {
		shown = a.With(slices.DeleteFunc(slices.Clone(a.Candidates), func(c ontokern.Correspondence) bool { return c.Standing == ontokern.MatchDropped }))
	}
	syntax, isAxioms := r.syntax()
	switch {
	case m.reference != "":
		err = writeMatchScore(r, a, reference)
	case isAxioms:
		err = a.WriteAxioms(r.out, syntax)
	case r.format == formatSSSOM:
		err = shown.WriteSSSOM(r.out, metadata)
	case r.format == formatAlignment:
		err = shown.WriteAlignment(r.out)
	case m.options.Top > 0:
		err = writeCorrespondences(r.table(append(correspondenceColumns, "standing")...), a.Candidates, true)
	default:
		err = writeCorrespondences(r.table(correspondenceColumns...), a.Correspondences, false)
	}
	m.summarise(r, a)
	return cmp.Or(err, a.Err())
}

func readMappings(ctx context.Context, path string) ([]ontokern.Mapping, error) {
	if path == "" {
		return nil, nil
	}
	return ontokern.ReadMappings(ctx, path)
}

func (m *matchFlags) align(ctx context.Context, r *run) (*ontokern.Alignment, error) {
	pairs, err := readMappings(ctx, cmp.Or(m.given, m.known))
	if err != nil {
		return nil, err
	}
	ontologies, err := r.loadApart(ctx)
	if err != nil {
		return nil, err
	}
	if m.given != "" {
		return ontokern.NewAlignment(ontologies, pairs)
	}
	decided, err := r.decidedMatches(ontologies)
	if err != nil {
		return nil, err
	}
	options := m.options
	options.Exact = mapping.ExactPredicates[m.predicate]
	if options.Known = append(decided, pairs...); m.reference != "" {
		options.Top = max(options.Top, ontokern.ScoredCandidates)
	}
	return ontokern.Match(ctx, ontologies, options)
}

// loadApart reads each of FILE... as an ontology of its own.
func (r *run) loadApart(ctx context.Context) ([]*ontokern.Ontology, error) {
	ontologies, err := ontokern.LoadApart(ctx, r.files, r.options)
	for _, o := range ontologies {
		err = cmp.Or(err, r.reads(o.Files()...))
	}
	return ontologies, err
}

var correspondenceColumns = []string{"source", "predicate", "target", "confidence", "reason"}

func writeCorrespondences(rows *table.Writer, correspondences []ontokern.Correspondence, withStanding bool) error {
	for _, c := range correspondences {
		cells := []table.Cell{entityCell(c.Source), table.Text(c.Predicate.String()), entityCell(c.Target), table.Number(c.Confidence), table.Text(c.Reason)}
		if withStanding {
			cells = append(cells, table.Text(string(c.Standing)))
		}
		_ = rows.Row(cells...)
	}
	return rows.Close()
}

func writeMatchScore(r *run, a *ontokern.Alignment, reference []ontokern.Mapping) error {
	s, err := a.Score(reference)
	if err != nil {
		return err
	}
	rows := r.table("precision", "recall", "f1", "p@1", "p@3", "p@5", "found", "expected", "right")
	_ = rows.Row(table.Number(s.Precision), table.Number(s.Recall), table.Number(s.F1),
		table.Number(s.PrecisionAt[0]), table.Number(s.PrecisionAt[1]), table.Number(s.PrecisionAt[2]),
		table.Int(s.Found), table.Int(s.Expected), table.Int(s.Right))
	return rows.Close()
}

func (m *matchFlags) writeLeftovers(r *run, a *ontokern.Alignment) error {
	if m.unmatched != "" {
		rows, err := r.tableFile(m.unmatched, "term", "ontology")
		if err != nil {
			return err
		}
		for i, terms := range a.Unmatched {
			for _, term := range terms {
				_ = rows.Row(entityCell(term), table.Text(r.inputs()[i]))
			}
		}
	}
	if m.dropped == "" {
		return nil
	}
	rows, err := r.tableFile(m.dropped, correspondenceColumns...)
	if err != nil {
		return err
	}
	return writeCorrespondences(rows, a.Dropped, false)
}

func (m *matchFlags) summarise(r *run, a *ontokern.Alignment) {
	if m.given != "" {
		for i := 0; i < len(a.Rejected) && r.format != formatSSSOM && m.reference == ""; i++ {
			r.noticef("left out '%s' = '%s': the file rejects it, which only SSSOM can say", a.Rejected[i].Source, a.Rejected[i].Target)
		}
		return
	}
	for _, c := range a.Dropped[:min(len(a.Dropped), namedDrops)] {
		r.noticef("dropped '%s' = '%s': %s", c.Source, c.Target, c.Reason)
	}
	if more := len(a.Dropped) - namedDrops; more > 0 {
		r.noticef("dropped %d more; --dropped FILE lists all", more)
	}
	partners := "one partner"
	if a.Several {
		partners = "several partners"
	}
	r.noticef("correspondences: %d (least confidence %.2f, graph weight %.2f, %s for a term)", len(a.Correspondences), a.Threshold, a.GraphWeight, partners)
}
