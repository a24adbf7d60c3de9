package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/table"
)

// A kindChoice holds the flags that choose a kind of proposal.
type kindChoice map[string]*bool

// declare adds the flag of each kind, with a text in which %s stands for what the kind lists.
func (c kindChoice) declare(f flagSet, usage string, kinds []*ontokern.Proposer) {
	for _, p := range kinds {
		if p.Flag != "" && c[p.Flag] == nil {
			c[p.Flag] = f.Bool(p.Flag, false, fmt.Sprintf(usage, p.Help))
		}
	}
}

// chosen returns the kind whose flag was given, or else the one without a flag.
func (c kindChoice) chosen(kinds []*ontokern.Proposer) (*ontokern.Proposer, error) {
	var given []string
	for flag, set := range c {
		if *set {
			given = append(given, "--"+flag)
		}
	}
	if slices.Sort(given); len(given) > 1 {
		return nil, fmt.Errorf("%s does not go with %s; one run is about one kind of proposal", given[0], given[1])
	}
	for _, p := range kinds {
		if "--"+p.Flag == cmp.Or(append(given, "--")...) {
			return p, nil
		}
	}
	return nil, fmt.Errorf("%s does not go with --suspects", given[0])
}

// kindsThat returns the kinds that add to one ontology, or those that remove from it.
func kindsThat(remove bool) []*ontokern.Proposer {
	return slices.DeleteFunc(slices.Clone(ontokern.Kinds()), func(p *ontokern.Proposer) bool { return p.Removes != remove || p.Mapping != nil })
}

// proposeFlags are those of suggest and suspect.
type proposeFlags struct {
	kinds                                        []*ontokern.Proposer
	choice                                       kindChoice
	options                                      ontokern.SuggestOptions
	ask, model, saveModel, remove, add, requests string
}

// optionFlags names the flag of each option that only some kinds take.
var optionFlags = []string{
	proposal.TopOption: "top", proposal.ImpliedOption: "implied", proposal.ClassesOption: "class",
	proposal.PropertiesOption: "property", proposal.QuestionsOption: "ask",
}

func (s *proposeFlags) declare(f flagSet) {
	s.choice.declare(f, "list %s", s.kinds)
	minConfidenceVar(f, &s.options.MinConfidence)
	decisionsVar(f)
	f.StringArrayVar(&s.options.Classes, "class", nil, "list only rows of this class `NAME`, or with --parents for it (repeatable)")
	f.StringArrayVar(&s.options.Properties, "property", nil, "list only rows of this property `NAME` (repeatable)")
	f.inputVar(&s.ask, "ask", "answer the questions in `FILE`, whose rows have ? for one end")
	f.IntVar(&s.options.Top, "top", 0, "list at most `N` rows for each subject or question")
	f.BoolVar(&s.options.Implied, "implied", false, "also list the unproved superclasses of what is suggested")
	for option, flag := range optionFlags {
		f.Lookup(flag).Hidden = !slices.ContainsFunc(s.kinds, func(p *ontokern.Proposer) bool { return p.Heeds(proposal.Option(option)) })
	}
	if slices.ContainsFunc(s.kinds, func(p *ontokern.Proposer) bool { return p.Open != nil }) {
		f.StringVar(&s.saveModel, "save-model", "", "also write what was learned to `FILE`")
		f.inputVar(&s.model, "model", "score with the `FILE` of --save-model, and learn nothing")
	}
	if s.kinds[0].Removes {
		f.StringVar(&s.remove, "remove", "", "write the listed statements as axioms to `FILE` (.ttl, .owl, .ofn, .robot.tsv)")
		f.StringVar(&s.add, "add", "", "write the likelier statements as axioms to `FILE`")
	} else {
		f.inputVar(&s.requests, "new", "with --parents, place the requested terms in `FILE`, a list of name, id, definition and synonyms")
	}
}

func minConfidenceVar(f flagSet, least *float64) {
	f.Float64Var(least, "min-confidence", ontokern.DefaultMinConfidence, "leave out guesses below this probability `P`")
}

func suggestCommand() *command {
	s := &proposeFlags{kinds: kindsThat(false), choice: kindChoice{}}
	return &command{
		use:   "suggest FILE...",
		short: "List what an ontology probably lacks: types, parents and more",
		long: `Suggest learns from the ontology itself, and lists the types that individuals
probably lack, most confident first, each with a reason. A flag such as
--parents chooses another kind of suggestion.

A suggestion is a guess about what the ontology neither proves nor refutes.
All listed suggestions together are consistent with it, apart from the
exceptions that --axioms names. "evaluate --hide 0.2" tells how good they are
on this ontology.`,
		example: `  ontokern suggest zoo.ttl
  ontokern suggest zoo.ttl --class Bird --min-confidence 0.9 -o birds.ttl
  ontokern suggest go.obo --parents -o parents.obo
  ontokern suggest graph.ttl --links --property birthPlace
  ontokern suggest graph.ttl --axioms -o shapes.shacl.ttl`,
		learns: true, proposes: true, formats: slices.Concat(axiomFormats, []*format{formatOBO, formatSHACL}), flags: s.declare, run: s.run,
	}
}

func suspectCommand() *command {
	s := &proposeFlags{kinds: kindsThat(true), choice: kindChoice{}}
	return &command{
		use:   "suspect FILE...",
		short: "List the statements that are probably wrong",
		long: `Suspect scores each stated type as if it were not stated, and lists those that
the other data speak against, most surely wrong first, each with the likelier
class and a reason. Within a clash it picks the assertion that is probably at
fault. With --links it does the same for the stated links.

"evaluate --hide 0.05 --suspects" tells how good it is on this ontology.`,
		example: `  ontokern suspect zoo.ttl
  ontokern suspect zoo.ttl --min-confidence 0.9 --remove wrong.ttl --add right.ttl`,
		learns: true, proposes: true, formats: tableFormatsAnd(formatUpdate), flags: s.declare, run: s.run,
	}
}

func (s *proposeFlags) check(r *run, p *ontokern.Proposer) error {
	for option, flag := range optionFlags {
		if r.flags.Changed(flag) && !p.Heeds(proposal.Option(option)) {
			return fmt.Errorf("--%s does not apply to %s", flag, p.Help)
		}
	}
	if s.model+s.saveModel != "" && p.Open == nil {
		return fmt.Errorf("there is no stored model for %s", p.Help)
	} else if r.format == formatOBO && p.Kind == ontokern.TypeQueue {
		return errors.New("OBO stanzas hold no types of individuals; add --parents, or choose another format")
	} else if r.format == formatSHACL && len(p.Terms) > 0 {
		return errors.New("SHACL shapes hold class and property axioms; add --axioms, or choose another format")
	}
	return nil
}

func (s *proposeFlags) run(ctx context.Context, r *run) error {
	p, err := s.choice.chosen(s.kinds)
	if err != nil {
		return err
	} else if err := s.check(r, p); err != nil {
		return err
	} else if s.requests != "" {
		return s.place(ctx, r, p)
	}
	removals, err := r.axiomFile(s.remove)
	if err != nil {
		return err
	}
	additions, err := r.axiomFile(s.add)
	if err != nil {
		return err
	}
	o, found, err := s.propose(ctx, r, p)
	switch lacking := errors.Is(err, ontokern.ErrNotApplicable); {
	case lacking && p.Kind == ontokern.TypeQueue:
		r.noticef("%v; `suggest --parents` finds missing superclasses", err)
	case lacking:
		r.noticef("%v", err)
	case err != nil:
		return err
	}
	if syntax, ok := r.syntax(); ok && r.format != formatUpdate {
		return o.WriteAdditions(r.out, syntax, found)
	}
	if removals != nil {
		if err := o.WriteRemovals(removals, removals.syntax, found); err != nil {
			return err
		}
	}
	if additions != nil {
		if err := o.WriteAdditions(additions, additions.syntax, found); err != nil {
			return err
		}
	}
	if r.format == formatUpdate {
		return o.WriteUpdate(r.out, found)
	}
	return writeProposals(r, p, found, s.options.Questions)
}

func (s *proposeFlags) propose(ctx context.Context, r *run, p *ontokern.Proposer) (o *ontokern.Ontology, found []ontokern.Proposal, err error) {
	stored, err := r.create(s.saveModel)
	if err != nil {
		return nil, nil, err
	}
	o, err = r.loadDecided(ctx)
	if err == nil && s.model != "" {
		err = o.OpenProposer(ctx, p.Kind, s.model)
	}
	if err == nil && s.ask != "" {
		s.options.Questions, err = o.ReadQuestions(p.Kind, s.ask)
	}
	if err == nil && s.saveModel != "" {
		if err = o.SaveProposer(ctx, p.Kind, stored); err != nil {
			return nil, nil, fmt.Errorf("no model was saved: %s", err.Error()) // a fault, even where no rows would be none
		}
	}
	if err == nil {
		found, err = o.Propose(ctx, p.Kind, s.options)
	}
	return o, found, err
}

// writeProposals writes the terms, or the whole axiom, and then the confidence and the reason.
func writeProposals(r *run, p *ontokern.Proposer, found []ontokern.Proposal, questions []ontokern.ProposalKey) error {
	columns := slice.Map(p.Terms, func(term proposal.Term) string { return term.Column })
	if len(columns) == 0 {
		columns = []string{"axiom"}
	}
	if columns = append(columns, "confidence"); p.Removes {
		columns = append(columns, "instead")
	}
	if columns = append(columns, "reason"); questions != nil {
		columns = append(columns, "asked")
	}
	rows := r.table(columns...)
	var cells []table.Cell
	for _, row := range found {
		switch cells = cells[:0]; len(p.Terms) {
		case 0:
			cells = append(cells, table.Text(row.Axiom))
		case 2:
			cells = append(cells, entityCell(row.Subject), entityCell(row.Object))
		default:
			cells = append(cells, entityCell(row.Subject), entityCell(row.Property), entityCell(row.Object))
		}
		if cells = append(cells, table.Number(row.Confidence)); p.Removes {
			cells = append(cells, entityCell(*cmp.Or(row.Instead, &ontokern.Entity{})))
		}
		if cells = append(cells, table.Text(row.Reason)); questions != nil {
			cells = append(cells, table.Text(map[bool]string{true: "subject", false: "object"}[questions[row.Question].Subject == ""]))
		}
		_ = rows.Row(cells...)
	}
	return nil
}
