// Package fit holds the statistics that all learners share. It knows nothing of ontologies.
//
//   - [SeedFor] gives each random choice a seed of its own. [Sample] and [Folds] choose with it.
//   - [CrossFit] trains one model without each fold, so that no example is scored by a model that saw it.
//   - [FitLogistic], [FitTrees] and [FitNetwork] turn a few numbers about a candidate into its log odds: by a
//     weighted sum, by boosted trees, or by a softmax over a list of candidates of which at most one is right. [FitSelections]
//     trains the same network where any number can be right.
//   - [FitSigmoid] calibrates held-out scores against known answers. [FitMissing] calibrates them where the only
//     known answers are facts that were hidden on purpose, and [MissingRate] says how many more are missing.
//     [Stratify] does both without a fixed shape, and gives confidences near 1 where real and hidden facts score alike.
//
// Every result is the same for any number of threads.
package fit
