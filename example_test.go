package ontokern_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/ontokern/ontokern"
)

func zoo(further ...string) *ontokern.Ontology {
	o, err := ontokern.Load(context.Background(), append([]string{"examples/zoo.ttl"}, further...), ontokern.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	return o
}

func Example() {
	ctx := context.Background()
	o, err := ontokern.Load(ctx, []string{"examples/zoo.ttl"}, ontokern.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	suggestions, err := o.Suggest(ctx, ontokern.SuggestOptions{MinConfidence: 0.5, Classes: []string{"Reptile"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range suggestions {
		fmt.Printf("%s is probably a %s (%.2f)\n", s.Individual, s.Class, s.Confidence)
	}
	// Unordered output:
	// gharial is probably a Reptile (0.96)
	// tuatara is probably a Reptile (0.95)
}

func ExampleOntology_Types() {
	types, err := zoo().Types(context.Background(), ontokern.TypesOptions{Answers: []ontokern.Answer{ontokern.Yes}, Direct: true})
	if err != nil {
		log.Fatal(err)
	}
	for m := range types.All() {
		if m.Individual.Label == "lion" {
			fmt.Println(m.Class)
		}
	}
	// Output:
	// Mammal
	// Predator
}

func ExampleOntology_Classify() {
	hierarchy, err := zoo().Classify(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	first := hierarchy.Parents[0]
	fmt.Println(first.Class, "is under", first.Parent, "as", first.Basis)
	// Output: Aviary is under Enclosure as stated
}

func ExampleOntology_Query() {
	members, err := zoo().Query(context.Background(), "Reptile and eats value fish", ontokern.QueryOptions{Proved: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(members.Proved[0].Individual, members.Proved[0].Answer)
	// Output: alligator yes
}

func ExampleOntology_ExplainIndividual() {
	e, err := zoo().ExplainIndividual(context.Background(), "lion", "Predator")
	if err != nil {
		log.Fatal(err)
	}
	for _, axiom := range e.Proof {
		fmt.Println(axiom.Text)
	}
	// Output:
	// lion eats meat
	// meat Type Prey
	// Predator EquivalentTo Animal and (eats some Prey)
	// eats Domain Animal
}

func ExampleOntology_Check() {
	report, err := zoo("examples/keepers-notes.ttl").Check(context.Background(), ontokern.CheckOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Failed(), len(report.Clashes), report.Clashes[0].Axioms[0])
	// Output: true 2 DisjointClasses: Bird, Mammal, Reptile  (examples/zoo.ttl:28)
}

func ExampleOntology_Learn() {
	ctx, o := context.Background(), zoo()
	examples, err := ontokern.ReadLabelled("examples/feeding-show.tsv")
	if err != nil {
		log.Fatal(err)
	}
	model, _, err := o.Learn(ctx, examples, ontokern.LearnOptions{})
	if err != nil {
		log.Fatal(err)
	}
	predictions, err := o.Predict(ctx, model, ontokern.Names("okapi", "shoebill"))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range predictions {
		fmt.Println(p.Individual, p.Label)
	}
	// Output:
	// okapi no
	// shoebill yes
}

func ExampleOntology_Similar() {
	ctx := context.Background()
	o, err := ontokern.Load(ctx, []string{"examples/signs.obo"}, ontokern.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	s, err := o.Similar(ctx, ontokern.SimilarOptions{Annotations: []string{"examples/diseases.tsv"}, To: ontokern.Names("mange")})
	if err == nil {
		err = s.Each(ctx, 1, func(l ontokern.Likeness) error {
			_, err := fmt.Println(l.A.ID, "is most like", l.B.ID)
			return err
		})
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output: mange is most like mites
}

func ExampleNameError() {
	_, err := zoo().Resolve("Mamal")
	if missing, ok := errors.AsType[*ontokern.NameError](err); ok {
		fmt.Println("did you mean", missing.Candidates[0])
	}
	// Output: did you mean Mammal
}

func ExampleOntology_Review() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	folder, _ := os.MkdirTemp("", "review")
	defer os.RemoveAll(folder)
	review, err := zoo().Review(ctx, ontokern.ReviewOptions{Decisions: filepath.Join(folder, "zoo.decisions.tsv"), MinConfidence: 0.8})
	if err != nil {
		log.Fatal(err)
	}
	filter := ontokern.QueueFilter{Text: "gharial"}
	open, err := review.Proposals(ontokern.TypeQueue, filter)
	for ; errors.Is(err, ontokern.ErrNotReady); time.Sleep(10 * time.Millisecond) {
		open, err = review.Proposals(ontokern.TypeQueue, filter)
	}
	if err != nil {
		log.Fatal(err)
	}
	outcome, err := review.Decide(ctx, ontokern.Choice{Verdict: ontokern.Accepted, Proposals: []ontokern.ProposalKey{open.Rows[0].Key()}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Saved[0].Verdict, outcome.Saved[0].Subject, outcome.Saved[0].Object)
	// Output: accepted gharial Reptile
}

func ExampleMatch() {
	ctx := context.Background()
	ontologies, err := ontokern.LoadApart(ctx, []string{"examples/zoo.ttl", "examples/wildlife.ttl"}, ontokern.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	a, err := ontokern.Match(ctx, ontologies, ontokern.MatchOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Correspondences[0].Source, a.Correspondences[0].Predicate, a.Correspondences[0].Target)
	fmt.Println(a.Dropped[0].Reason)
	// Output:
	// Plant skos:exactMatch Plants
	// would make 'Prey' empty; 'Prey' = 'Prey'
}

func ExampleOntology_SuggestParents() {
	ctx := context.Background()
	o, err := ontokern.Load(ctx, []string{"examples/lesions.obo"}, ontokern.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	suggestions, err := o.SuggestParents(ctx, ontokern.SuggestOptions{Top: 1, Classes: []string{"fracture of wing"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(suggestions[0].Parent)
	// Output: fracture of limb
}

func ExampleOntology_Suspects() {
	suspects, err := zoo("examples/arrivals.ttl").Suspects(context.Background(), ontokern.SuspectOptions{MinConfidence: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range suspects {
		fmt.Printf("%s is probably no %s, but a %s\n", s.Individual, s.Class, s.Instead)
	}
	// Output: kiwi is probably no Mammal, but a Bird
}
