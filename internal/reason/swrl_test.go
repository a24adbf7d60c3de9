package reason

import (
	"bufio"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/testenv"
)

var ruleVariable = regexp.MustCompile(`\?(\w+)`)

// withVariables spells out ?x and swrlb: for the functional syntax.
func withVariables(axioms string) string {
	axioms = regexp.MustCompile(`swrlb:(\w+)`).ReplaceAllString(axioms, "<"+owl.SWRLB+"$1>")
	return ruleVariable.ReplaceAllString(axioms, "Variable(<urn:v#$1>)")
}

// provedTypes lists the yes cells as "individual:class", sorted.
func provedTypes(t *testing.T, o *owl.Ontology) string {
	t.Helper()
	r, err := New(t.Context(), o, Options{Strict: true})
	check(t, err)
	types, err := r.Types(t.Context())
	if check(t, err); !r.UsesAll() {
		t.Fatalf("left out %v", r.Unused())
	}
	var cells []string
	for i, name := range o.Individuals.All() {
		for _, c := range types.Of(owl.IndividualID(i)) {
			cells = append(cells, owl.IRI(name).LocalName()+":"+owl.IRI(o.Classes.At(c)).LocalName())
		}
	}
	slices.Sort(cells)
	return strings.Join(cells, " ")
}

// Each call is a built-in's name and arguments, as XPath defines them. Pellet 2.3.1 is not asked those with a star, which are corners.
var builtInCalls = map[string]bool{
	`equal 2 2.0`: true, `equal "a" "b"`: false, `notEqual 1 2`: true, `lessThan 1 1.5`: true, `lessThan 2 2`: false, `lessThan "a" "b"`: true,
	`lessThanOrEqual 2 2`: true, `greaterThan 2.5e0 2`: true, `greaterThanOrEqual 1 2`: false, `*lessThan 1 "2"`: false,
	`lessThan "2020-01-01T00:00:00Z"^^xsd:dateTime "2021-01-01T00:00:00Z"^^xsd:dateTime`: true,
	`add 6 1 2 3`: true, `add 0.3 0.1 0.2`: true, `add 7 1 2`: false, `subtract -1 2 3`: true, `multiply 3.0 1.5 2`: true, `divide 2.5 5.0 2`: true,
	`*divide 0 1 0`: false, `integerDivide 3 7 2`: true, `*integerDivide -3 -7 2`: true, `mod 1 7 2`: true, `*mod -1 -7 2`: true, `pow 8 2 3`: true,
	`*pow 0.25 2 -2`: true, `unaryMinus -2 2`: true, `unaryPlus 2 2`: true, `abs 2 -2`: true, `ceiling 2 1.2`: true, `floor -2 -1.2`: true,
	`round 3 2.5`: true, `*round -2 -2.5`: true, `roundHalfToEven 2 2.5`: true, `sin 0.0e0 0.0e0`: true, `booleanNot "true"^^xsd:boolean "false"^^xsd:boolean`: true,
	`stringEqualIgnoreCase "Ab" "aB"`: true, `stringConcat "abc" "a" "bc"`: true, `*stringConcat "a1.5" "a" 1.5`: true, `*substring "bc" "abcd" 2 2`: true,
	`stringLength 3 "abc"`: true, `normalizeSpace "a_b" "_a__b_"`: true, `upperCase "AB" "aB"`: true, `lowerCase "ab" "aB"`: true,
	`*translate "xc" "abc" "ab" "x"`: true, `contains "abc" "b"`: true, `contains "abc" "B"`: false, `containsIgnoreCase "abc" "B"`: true,
	`startsWith "abc" "ab"`: true, `endsWith "abc" "ab"`: false, `substringBefore "a" "a-b" "-"`: true, `substringAfter "b" "a-b" "-"`: true,
	`matches "abc" "a.c"`: true, `*matches "abc" "b"`: true, `*replace "b-a" "a-b" "(a)-(b)" "$2-$1"`: true, `tokenize "b" "a,b" ","`: true,
}

// callAsOntology proves a:A just if the call holds. Its first argument is a stated value.
func callAsOntology(call string) string {
	words := strings.Fields(strings.TrimPrefix(call, "*"))
	for n, word := range words[1:] {
		switch {
		case word[0] == '"':
			if word = strings.ReplaceAll(word, "_", " "); !strings.Contains(word, "^^") {
				word += "^^xsd:string"
			}
		case strings.Contains(word, "e"):
			word = `"` + word + `"^^xsd:double`
		case strings.Contains(word, "."):
			word = `"` + word + `"^^xsd:decimal`
		default:
			word = `"` + word + `"^^xsd:integer`
		}
		words[n+1] = word
	}
	return fmt.Sprintf(`DataPropertyAssertion(:p :a %s) DLSafeRule(Body(DataPropertyAtom(:p ?x ?v) BuiltInAtom(swrlb:%s ?v %s)) Head(ClassAtom(:A ?x)))`,
		words[1], words[0], strings.Join(words[2:], " "))
}

var ruleExamples = map[string]string{
	// A computed value meets a definition and a further rule.
	`DataPropertyAssertion(:w :a "3"^^xsd:integer) DataPropertyAssertion(:h :a "4"^^xsd:integer) DataPropertyAssertion(:w :b "1"^^xsd:integer) DataPropertyAssertion(:h :b "2"^^xsd:integer)
	DLSafeRule(Body(DataPropertyAtom(:w ?x ?w) DataPropertyAtom(:h ?x ?h) BuiltInAtom(swrlb:multiply ?s ?w ?h)) Head(DataPropertyAtom(:area ?x ?s)))
	DLSafeRule(Body(DataPropertyAtom(:area ?x ?s) DataPropertyAtom(:area ?y ?t) BuiltInAtom(swrlb:lessThan ?s ?t)) Head(ClassAtom(:Smaller ?x)))
	SubClassOf(DataSomeValuesFrom(:area DatatypeRestriction(xsd:integer xsd:minInclusive "10"^^xsd:integer)) :Big)`: "a:Big b:Smaller",
	// Only a proved difference counts.
	`ObjectPropertyAssertion(:r :a :m) ObjectPropertyAssertion(:r :b :m) ObjectPropertyAssertion(:r :c :m) DifferentIndividuals(:a :b)
	DLSafeRule(Body(ObjectPropertyAtom(:r ?x ?m) ObjectPropertyAtom(:r ?y ?m) DifferentIndividualsAtom(?x ?y)) Head(ClassAtom(:Sibling ?x)))`: "a:Sibling b:Sibling c:Sibling",
	// A body follows transitive links, and a head makes links.
	`TransitiveObjectProperty(:t) ObjectPropertyAssertion(:t :a :b) ObjectPropertyAssertion(:t :b :c) ObjectPropertyRange(:r :R)
	DLSafeRule(Body(ObjectPropertyAtom(:t ?x :c)) Head(ObjectPropertyAtom(:r :c ?x)))`: "a:R b:R",
	// Unnamed elements are out of reach, and a value of the class axioms is not.
	`ClassAssertion(ObjectSomeValuesFrom(:r owl:Thing) :a) ClassAssertion(:B :b) SubClassOf(:B DataHasValue(:p "5"^^xsd:integer))
	DLSafeRule(Body(ObjectPropertyAtom(:r ?x ?y)) Head(ClassAtom(:A ?x)))
	DLSafeRule(Body(DataPropertyAtom(:p ?x ?v) DataRangeAtom(xsd:integer ?v)) Head(ClassAtom(:C ?x)))`: "b:B b:C",
}

func examplesOfRules(forPellet bool) map[string]string {
	all := map[string]string{}
	for axioms, want := range ruleExamples {
		if !forPellet || !strings.Contains(axioms, "Sibling") { // Pellet does not reason by cases on identity
			all[withVariables(axioms)] = want
		}
	}
	for call, holds := range builtInCalls {
		if !forPellet || call[0] != '*' {
			all[withVariables(callAsOntology(call))] = map[bool]string{true: "a:A"}[holds]
		}
	}
	return all
}

func TestRules(t *testing.T) {
	for axioms, want := range examplesOfRules(false) {
		if got := provedTypes(t, parse(t, axioms)); got != want {
			t.Errorf("got %q, want %q, from %s", got, want, brief(axioms))
		}
	}
}

func TestARuleThatCountsWithoutEndIsUndecided(t *testing.T) {
	o := parse(t, withVariables(`DataPropertyAssertion(:p :a "2"^^xsd:integer)
		DLSafeRule(Body(DataPropertyAtom(:p ?x ?v) BuiltInAtom(swrlb:multiply ?w ?v ?v)) Head(DataPropertyAtom(:p ?x ?w)))`))
	if got := provedConsistent(t, o); got != Undecided {
		t.Errorf("got %s", got)
	}
}

func TestRulesAgreeWithPellet(t *testing.T) {
	peer := testenv.Java(t, testenv.Pellet(), "testdata/Realise.java")
	in, err := peer.StdinPipe()
	check(t, err)
	out, err := peer.StdoutPipe()
	check(t, err)
	check(t, peer.Start())
	answers := bufio.NewScanner(out)
	for axioms := range examplesOfRules(true) {
		o := parse(t, axioms)
		fmt.Fprintf(in, "Prefix(:=<%s>) Prefix(xsd:=<%s>) Prefix(owl:=<%s>) Ontology(%s)\n", ex, owl.XSD, owl.OWL, strings.ReplaceAll(axioms, "\n", " "))
		if !answers.Scan() {
			t.Fatalf("Pellet has stopped at %s", brief(axioms))
		}
		if got := provedTypes(t, o); got != answers.Text() {
			t.Errorf("got %q, and Pellet %q, from %s", got, answers.Text(), brief(axioms))
		}
	}
}
