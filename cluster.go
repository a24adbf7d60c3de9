package ontokern

import (
	"context"
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/cluster"
)

// ClusterOptions steer [Ontology.Cluster].
type ClusterOptions struct {
	// Groups is the greatest number of groups. By default it is chosen from the data.
	Groups int
	// Among lists the individuals to group; all named ones by default.
	Among []Name
}

// A Cluster is a group of individuals that are alike.
type Cluster struct {
	Members []Entity `json:"members"`
	// Description names the features that set the group apart, with counts.
	Description string `json:"description"`
}

// Cluster groups individuals by their classes, links, values and words. The largest group is the first.
func (o *Ontology) Cluster(ctx context.Context, options ClusterOptions) ([]Cluster, error) {
	individuals, err := learn.Individuals(o.model, options.Among)
	switch {
	case err != nil:
		return nil, err
	case len(individuals) < 2:
		return nil, fmt.Errorf("there is nothing to group: %s", display.Plural(len(individuals), "named individual"))
	case options.Groups < 0 || options.Groups > min(len(individuals), cluster.MaxGroups):
		return nil, fmt.Errorf("the number of groups must be from 1 to %d, not %d", min(len(individuals), cluster.MaxGroups), options.Groups)
	}
	k, err := o.knowledge(ctx)
	if err != nil {
		return nil, err
	}
	grouping, err := cluster.Cluster(ctx, k.Graph, individuals, options.Groups, o.options.Seed, o.progress("clustering"))
	if err != nil {
		return nil, err
	}
	clusters, render := make([]Cluster, len(grouping.Groups)), display.Renderer(o.model)
	for i, at := range grouping.Of {
		clusters[at].Members = append(clusters[at].Members, o.individualEntity(individuals[i]))
	}
	for at, group := range grouping.Groups {
		var parts []string
		for _, t := range group.Traits {
			parts = append(parts, fmt.Sprintf("%s: %d of %d here, %d elsewhere", t.Feature.Stated(t.Absent, render), t.Inside, group.Size, t.Outside))
		}
		clusters[at].Description = strings.Join(parts, "; ")
	}
	o.noticef("%s, with a mean silhouette of %.2f", display.Plural(len(clusters), "group"), grouping.Silhouette)
	return clusters, nil
}
