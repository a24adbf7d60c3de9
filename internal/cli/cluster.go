package cli

import (
	"context"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func clusterCommand() *command {
	var (
		options   ontokern.ClusterOptions
		amongPath string
		summary   bool
	)
	return &command{
		use:   "cluster FILE...",
		short: "Group individuals that are alike",
		long: `Cluster groups individuals by their classes, links, values and words, and
describes each group by the features that set it apart. The groups are
numbered from the largest.`,
		example: `  ontokern cluster zoo.ttl --summary
  ontokern cluster zoo.ttl --clusters 3 --among animals.txt`,
		learns: true,
		flags: func(f flagSet) {
			f.IntVar(&options.Groups, "clusters", 0, "make `N` groups (default: chosen from the data)")
			f.inputVar(&amongPath, "among", "group only the individuals in `FILE`, one name a line")
			f.BoolVar(&summary, "summary", false, "list the groups, not their members")
		},
		run: func(ctx context.Context, r *run) error {
			if err := r.positive("clusters"); err != nil {
				return err
			}
			if err := readIfNamed(&options.Among, amongPath, ontokern.ReadNames); err != nil {
				return err
			}
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			clusters, err := o.Cluster(ctx, options)
			if err != nil {
				return err
			}
			if summary {
				rows := r.table("cluster", "size", "description")
				for at, c := range clusters {
					_ = rows.Row(table.Int(at+1), table.Int(len(c.Members)), table.Text(c.Description))
				}
				return nil
			}
			rows := r.table("individual", "cluster", "description")
			for at, c := range clusters {
				for _, member := range c.Members {
					_ = rows.Row(entityCell(member), table.Int(at+1), table.Text(c.Description))
				}
			}
			return nil
		},
	}
}
