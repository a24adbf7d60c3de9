package export_test

import (
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/functional"
)

func TestAxiomsBecomeShapes(t *testing.T) {
	for axiom, want := range map[string]string{
		"ObjectPropertyRange(<a:p> <a:C>)":                            "sh:targetObjectsOf <a:p> ; sh:class <a:C>",
		"DisjointClasses(<a:C> <a:D>)":                                "sh:targetClass <a:C> ; sh:not [ sh:class <a:D> ]",
		"InverseFunctionalObjectProperty(<a:p>)":                      "sh:targetObjectsOf <a:p> ; sh:path [ sh:inversePath <a:p> ] ; sh:maxCount",
		"SubObjectPropertyOf(<a:p> ObjectInverseOf(<a:q>))":           "sh:targetObjectsOf <a:p> ; sh:path [ sh:alternativePath ( [ sh:inversePath <a:p> ] <a:q> ) ] ; sh:equals <a:q>",
		"SubObjectPropertyOf(ObjectPropertyChain(<a:p> <a:q>) <a:r>)": "sh:targetSubjectsOf <a:p> ; sh:path [ sh:alternativePath ( ( <a:p> <a:q> ) <a:r> ) ] ; sh:equals <a:r>",
		"SubClassOf(<a:C> ObjectComplementOf(<a:D>))":                 "SHACL has no shape",
		"ClassAssertion(<a:C> <a:i>)":                                 "SHACL has no shape",
	} {
		axioms, err := functional.Axioms(t.Context(), axiom)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := export.Write(&out, export.SHACL, []owl.Statement{{Axiom: axioms[0]}}, nil); err != nil {
			out.WriteString(err.Error())
		}
		if got := strings.Join(strings.Fields(out.String()), " "); !strings.Contains(got, want) {
			t.Errorf("%s: want %s in %s", axiom, want, got)
		}
	}
}
