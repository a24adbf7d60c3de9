package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

var formatMatrix = &format{name: "matrix", extensions: []string{".matrix.tsv"}}

func similarCommand() *command {
	var s similarFlags
	var top int
	var distance bool
	return &command{
		use:   "similar FILE...",
		short: "Rank the nearest terms, individuals or annotated entities",
		long: `Rank the nearest terms, individuals or annotated entities, best first, with
what they share. With --labels, a metric is learned from them where
cross-validation shows that it ranks better.`,
		example: `  ontokern similar examples/zoo.ttl --to okapi
  ontokern similar go-basic.obo --annotations goa_human.gaf --to TP53 --measure lin
  ontokern similar hp.obo --annotations phenotype.hpoa --terms HP:0001250,HP:0001263`,
		learns:  true,
		formats: tableFormatsAnd(formatMatrix, formatNPY),
		flags: func(f flagSet) {
			f.StringArrayVar(&s.to, "to", nil, "rank the neighbours of this `NAME` only (repeatable)")
			f.StringVar(&s.options.Terms, "terms", "", "rank by likeness to this `LIST` of terms, separated by commas")
			f.StringArrayVar(&s.options.Queries, "queries", nil, "rank by likeness to each list of terms or Phenopacket in this `FILE` or folder (repeatable)")
			f.inputVar(&s.pairs, "pairs", "compare just the pairs in `FILE`, with the columns a and b")
			f.IntVar(&top, "top", 10, "`N` neighbours for each item")
			f.BoolVar(&s.options.Exact, "exact", false, "compare all pairs of individuals, even where they are billions")
			f.BoolVar(&distance, "distance", false, "add the squared distance, or fill the matrix with it")
			f.inputVar(&s.testLabels, "test-labels", "print P@N by the held-out labels in `FILE`")
			f.inputVar(&s.expert, "expert", "print P@N by the ranked lists in `FILE`, with the columns a and b")
			s.declare(f)
		},
		run: func(ctx context.Context, r *run) error {
			scores, matrix := s.testLabels != "" || s.expert != "", r.format == formatMatrix || r.format == formatNPY
			if scores && matrix {
				return fmt.Errorf("a score is a table, and cannot be written as %s", r.format.name)
			} else if s.rowNames != "" && !matrix {
				return errors.New("--row-names names the rows of a matrix; add -o FILE.npy or --format matrix")
			}
			similarity, err := s.prepare(ctx, r)
			switch {
			case err != nil:
				return err
			case scores:
				err = writeScores(ctx, r, similarity)
			case matrix:
				err = cmp.Or(writeSimilarityMatrix(ctx, r, similarity, distance), writeRowNames(r, s.rowNames, "id", similarity.Queries(), itemCell))
			default:
				err = writeLikenesses(ctx, r, similarity, top, distance)
			}
			return cmp.Or(err, similarity.Undecided())
		},
	}
}

func itemCell(item ontokern.Item) table.Cell { return table.Entity(item.ID, item.Label) }

func writeLikenesses(ctx context.Context, r *run, s *ontokern.Similarity, top int, distance bool) error {
	columns := []string{"a", "b", "similarity"}
	if distance {
		columns = append(columns, "distance")
	}
	if r.format == formatTSV { // the other formats show labels anyway
		columns = append(columns, "name")
	}
	t, cells := r.table(append(columns, "reason")...), []table.Cell{}
	forPeople := r.format == formatTable || r.format == formatMarkdown
	return s.Each(ctx, top, func(l ontokern.Likeness) error {
		if forPeople && l.B.Label != "" && table.LocalName(l.B.ID) == l.B.ID { // a CURIE is short, and is what people look up
			l.B.Label += " (" + l.B.ID + ")"
		}
		cells = append(cells[:0], itemCell(l.A), itemCell(l.B), table.Number(l.Similarity))
		if distance {
			cells = append(cells, table.Number(l.Distance()))
		}
		if r.format == formatTSV {
			cells = append(cells, table.Text(l.B.Label))
		}
		cells = append(cells, table.Text(l.Reason))
		return t.Row(cells...)
	})
}

func writeScores(ctx context.Context, r *run, s *ontokern.Similarity) error {
	scores, err := s.Score(ctx)
	columns := []string{"measure", "queries"}
	for _, n := range ontokern.PrecisionRanks() {
		columns = append(columns, fmt.Sprint("p@", n))
	}
	t := r.table(columns...)
	for i := 0; i < len(scores) && err == nil; i++ {
		err = t.Row(appendNumbers([]table.Cell{table.Text(scores[i].Measure), table.Int(scores[i].Queries)}, scores[i].At[:])...)
	}
	return err
}

func appendNumbers(cells []table.Cell, values []float64) []table.Cell {
	for _, x := range values {
		cells = append(cells, table.Number(x))
	}
	return cells
}

func writeSimilarityMatrix(ctx context.Context, r *run, s *ontokern.Similarity, distances bool) error {
	candidates := s.Candidates()
	if r.format == formatNPY {
		out := bufio.NewWriter(r.out)
		_, _ = out.Write(table.AppendNPYHeader(nil, len(s.Queries()), len(candidates))) // Flush repeats an error
		err := s.Matrix(ctx, distances, func(_ ontokern.Item, row []float64) error {
			_, err := out.Write(table.AppendNPYRow(out.AvailableBuffer(), row))
			return err
		})
		if err != nil {
			return err
		}
		return out.Flush()
	}
	columns := []string{"id"}
	for _, item := range candidates {
		columns = append(columns, item.ID)
	}
	t, cells := r.table(columns...), []table.Cell{}
	return s.Matrix(ctx, distances, func(query ontokern.Item, row []float64) error {
		cells = appendNumbers(append(cells[:0], itemCell(query)), row)
		return t.Row(cells...)
	})
}
