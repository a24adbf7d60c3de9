package load_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
)

const (
	prefixes = `@prefix : <http://example.org/#> . @prefix owl: <` + owl.OWL + `> . @prefix rdf: <` + owl.RDF + `> . @prefix rdfs: <` + owl.RDFS +
		`> . @prefix xsd: <` + owl.XSD + `> . @prefix swrl: <http://www.w3.org/2003/11/swrl#> . `
	oboHeader = "format-version: 1.2\nontology: x\n"
)

// outcome spells all that was read: axioms, annotation assertions if wanted, and the causes of what was not.
func outcome(o *owl.Ontology, annotations bool) string {
	all := statements(o)
	if annotations {
		all = append(all, notes(o)...)
	}
	lines := short(all)
	for _, u := range o.Unread {
		lines = append(lines, "unread: "+u.Cause)
	}
	return strings.Join(lines, "; ")
}

func TestLooseAndLegacyRDF(t *testing.T) {
	for text, want := range map[string]string{
		`:a :p :b, "x" .`:                                                            `DataPropertyAssertion(p a "x"); ObjectPropertyAssertion(p a b)`,
		`:A a owl:Class ; :p "x" . :a :p 1 .`:                                        `AnnotationAssertion(p A "x"); DataPropertyAssertion(p a "1"^^integer)`,
		`:p rdfs:subPropertyOf :q . :a :p 1 .`:                                       `DataPropertyAssertion(p a "1"^^integer); SubDataPropertyOf(p q)`,
		`:p rdfs:subPropertyOf rdfs:label . :a :p "x" .`:                             `AnnotationAssertion(p a "x")`,
		`:p a owl:FunctionalProperty ; rdfs:range xsd:date .`:                        `DataPropertyRange(p date); FunctionalDataProperty(p)`,
		`:p rdfs:range :Money . :a :p "1"^^:Money .`:                                 `DataPropertyAssertion(p a "1"^^Money); DataPropertyRange(p Money)`,
		`:p a rdf:Property ; rdfs:domain rdfs:Resource .`:                            `ObjectPropertyDomain(p Thing)`,
		`:A owl:complementOf :B ; owl:oneOf () .`:                                    `EquivalentClasses(A Nothing); EquivalentClasses(A ObjectComplementOf(B))`,
		`:p rdfs:range [ a owl:DataRange ; owl:oneOf (1) ] .`:                        `DataPropertyRange(p DataOneOf("1"^^integer))`,
		`[ a owl:AllDifferent ; owl:distinctMembers (:a :b :c) ] .`:                  `DifferentIndividuals(a b c)`,
		`:A a owl:DeprecatedClass .`:                                                 `AnnotationAssertion(deprecated A "true"^^boolean)`,
		`[ owl:inverseOf :p, :q ] .`:                                                 `InverseObjectProperties(q ObjectInverseOf(p))`,
		`[ a owl:Class ; owl:unionOf (:A :B) ] .`:                                    ``,
		`:A rdfs:subClassOf [ owl:onProperty :p ] .`:                                 `unread: class expression that is incomplete`,
		`:A rdfs:subClassOf _:x . _:x owl:complementOf _:x .`:                        `unread: expression that contains itself`,
		`:A owl:unionOf _:l . _:l rdf:first :B ; rdf:rest _:l .`:                     `unread: list that is broken or circular`,
		`:a a [ owl:onProperty :p ; owl:minCardinality 1 ; owl:maxCardinality 2 ] .`: `unread: expression with two definitions`,
		`:p a owl:ObjectProperty . :a :p "x" .`:                                      `unread: object property with a literal as its value`,
		`:p a owl:DatatypeProperty, owl:InverseFunctionalProperty .`:                 `unread: data property in the place of an object property`,
		`:A owl:subClassOf :B .`:                                                     `unread: RDF or OWL vocabulary used in a way that OWL 2 DL lacks`,
		`:a :p (:b) .`:                                                               `ObjectPropertyAssertion(p a _:x); unread: list that no axiom uses`,
		`:x a swrl:Variable . [ a swrl:Imp ; rdfs:label "r" ; swrl:head () ; swrl:body
			( [ a swrl:ClassAtom ; swrl:classPredicate :A ; swrl:argument1 :x ] ) ] .`: `DLSafeRule(Body(ClassAtom(A Variable(x))) Head())`,
	} {
		if got := outcome(parse(t, prefixes+text), true); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOtherSyntaxesInDetail(t *testing.T) {
	for text, want := range map[string]string{
		oboHeader + "[Term]\nid: X:1\nrelationship: r X:2 {cardinality=2}\nrelationship: s X:2 {all_only=\"true\"}": "SubClassOf(X_1 ObjectAllValuesFrom(s X_2)); SubClassOf(X_1 ObjectExactCardinality(2 r X_2))",
		oboHeader + "[Typedef]\nid: r\nholds_over_chain: s t\nis_symmetric: false\nunion_of: s":                     "SubObjectPropertyOf(ObjectPropertyChain(s t) r); unread: intersection or union of relations, which OWL lacks",
		oboHeader + `owl-axioms: Prefix(:=<a:/>)\nOntology(\nSubClassOf(:A :B))`:                                    "SubClassOf(A B)",
		"[Instance]\nid: X:1\nrelationship: r \\\n X:2":                                                             "ObjectPropertyAssertion(r X_1 X_2)",
		"Prefix: : <a:/>\nClass: A SubClassOf: p some xsd:int, q min 1\nDataProperty: q":                            "SubClassOf(A DataMinCardinality(1 q Literal)); SubClassOf(A DataSomeValuesFrom(p int))",
		"Ontology(DLSafeRule(Body(ClassAtom(<a:/A> Variable(<a:/x>))) Head()))":                                     "DLSafeRule(Body(ClassAtom(A Variable(x))) Head())",
		`{"@id": "a:/a", "a:/p": [1, 2.5, true, {"@value": "x", "@language": "EN"}], "name": "x"}`: `DataPropertyAssertion(p a "1"^^integer); DataPropertyAssertion(p a "2.5E0"^^double); ` +
			`DataPropertyAssertion(p a "true"^^boolean); DataPropertyAssertion(p a "x"@en); unread: JSON-LD key that no context defines`,
		`{"graphs": [{"edges": [{"sub": "X:1", "pred": "R:1", "obj": "X:2"}, {"sub": "X:3", "pred": "R:1", "obj": "X:4"}], "nodes": [{"id": "X:3", "type": "INDIVIDUAL"}]}]}`: "ObjectPropertyAssertion(R_1 X_3 X_4); SubClassOf(X_1 ObjectSomeValuesFrom(R_1 X_2))",
		"<a:/a> <a:/p> <a:/b> .\n<a:/a> a <a:/A> ; <a:/p> <a:/b> .": "ClassAssertion(A a); ObjectPropertyAssertion(p a b)",
	} {
		if got := outcome(parse(t, text), false); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFilesShareDeclarationsButNotBlankNodes(t *testing.T) {
	dir := files(t, "a.ttl", prefixes+`_:x a [ owl:onProperty :d ; owl:maxCardinality 1 ] .`, "b.ttl", prefixes+`_:x a :B . :e a owl:DatatypeProperty .`,
		"c.omn", "Prefix: : <http://example.org/#>\nDataProperty: d\nIndividual: _:x Types: e max 1")
	o := open(t, offline, filepath.Join(dir, "a.ttl"), filepath.Join(dir, "b.ttl"), filepath.Join(dir, "c.omn"), filepath.Join(dir, "a.ttl"))
	if o.Individuals.Len() != 3 || o.DataProperties.Len() != 2 || o.ObjectProperties.Len() != 0 {
		t.Errorf("%v: %s", o.Individuals.All(), outcome(o, false))
	}
	conclusion := open(t, load.Options{Declarations: o}, filepath.Join(dir, "a.ttl"))
	if conclusion.DataProperties.Len() != 1 || o.Individuals.Has(conclusion.Individuals.At(0)) {
		t.Errorf("%v: %s", conclusion.Individuals.All(), outcome(conclusion, false))
	}
}

func TestStatementOrderChangesNothing(t *testing.T) {
	lines := []string{`:a :p [ a :A ] .`, `:a :p [ a :B ; :q [ :d 1 ] ] .`, `:b :p [ a :A ] .`, `:q rdfs:subPropertyOf :s .`, `:s rdfs:range :A .`, `:A :d "note" .`}
	spell := func() (all []string) {
		for _, s := range parse(t, prefixes+strings.Join(lines, "\n")).Logical() {
			all = append(all, owl.Text(s.Axiom))
		}
		return all
	}
	want, random := spell(), rand.New(rand.NewPCG(1, 2))
	for range 20 {
		random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		if got := spell(); !slices.Equal(got, want) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	}
}

func TestAGuessThatAnotherFileStatesIsNoGuess(t *testing.T) {
	dir := files(t, "plain.ttl", prefixes+`:a a :A .`, "guess.ttl", prefixes+`:a a :A . [ a owl:Axiom ; owl:annotatedSource :a ;
		owl:annotatedProperty rdf:type ; owl:annotatedTarget :A ; <`+string(owl.UnreviewedGuess)+`> true ] .`)
	guess, plain := filepath.Join(dir, "guess.ttl"), filepath.Join(dir, "plain.ttl")
	if alone, both := open(t, offline, guess).Guesses(), open(t, offline, guess, plain).Guesses(); len(alone) != 1 || both != nil {
		t.Errorf("guesses: %v alone, %v with the plain statement", alone, both)
	}
}

func TestPublicDumps(t *testing.T) {
	const dump = "not a triple\n<a:/Q1> <a:/P31> <a:/Q5> .\n<a:/Q 2> <a:/P31> <a:/Q5> .\n<a:/Q5> <a:/P279> <a:/Q9> <a:/g> .\n<a:/Q3> <a:/P31> <a:/Q5> .\n"
	options := load.Options{SkipBadLines: true, TypeProperties: []string{"P31"}, SubClassProperties: []string{"<a:/P279>"}}
	read := func(text string) (*owl.Ontology, error) {
		return load.Reader(t.Context(), "dump", strings.NewReader(text), options)
	}
	o, err := read(dump)
	if err != nil {
		t.Fatal(err)
	}
	if got := outcome(o, true); got != "ClassAssertion(Q5 Q1); ClassAssertion(Q5 Q3); SubClassOf(Q5 Q9); unread: bad line; unread: bad line" || o.Where(o.Unread[1].Origin) != "dump:3" {
		t.Errorf("%s; unread %v", got, o.Unread)
	}
	_, err = read(dump + "<a:/Q4> <a:/P3")
	refused(t, err, "dump:6:")
	_, err = read(strings.ReplaceAll(dump, "P31", "P32"))
	refused(t, err, "rdf:type", `"P31"`, "P32")
	// Turtle has no lines to skip.
	if o, err = read("<a:/a> <a:/P31> <a:/A> .\n<a:/b> <a:/P31> <a:/A> ;\n <a:/P279> <a:/B> .\n"); err != nil || o.Len() != 3 {
		t.Errorf("Turtle: %v", err)
	}
	options = load.Options{}
	_, err = read(dump[13:])
	refused(t, err, "dump:2:6", "bad line")
}
