package cli

import (
	"context"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func predictCommand() *command {
	var modelPath, amongPath string
	return &command{
		use:   "predict FILE... --model MODEL",
		short: "Label individuals with a model",
		long: `Predict gives each individual its likeliest label, by a model from "learn".
The ontology may be another one with the same vocabulary. What the model was
told to ignore is ignored again.`,
		example: `  ontokern predict family.owl --model aunts.model --among people.txt`,
		learns:  true,
		flags: func(f flagSet) {
			f.inputVar(&modelPath, "model", "the model's `FILE`")
			f.inputVar(&amongPath, "among", "label only the individuals in `FILE`, one name a line")
			f.require("model")
		},
		run: func(ctx context.Context, r *run) error {
			model, err := ontokern.ReadModel(modelPath)
			if err != nil {
				return err
			}
			var among []ontokern.Name
			if err := readIfNamed(&among, amongPath, ontokern.ReadNames); err != nil {
				return err
			}
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			predictions, err := o.Predict(ctx, model, among)
			if err != nil {
				return err
			}
			rows := r.table("individual", "label", "confidence", "reason")
			for _, p := range predictions {
				_ = rows.Row(entityCell(p.Individual), table.Text(p.Label), table.Number(p.Confidence), table.Text(p.Reason))
			}
			return nil
		},
	}
}
