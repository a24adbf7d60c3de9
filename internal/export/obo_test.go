package export_test

import (
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
)

func TestOBOStanzasReadBack(t *testing.T) {
	const source = "format-version: 1.2\nidspace: ex http://example.org/\nidspace: GO http://example.org/other/\n[Term]\nid: ex:a\nname: two\\nlines \\\\\n"
	about, err := load.Reader(t.Context(), "about.obo", strings.NewReader(source), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const reason = "\"quoted\", {braced} ! \\ and\n[Term]"
	for _, class := range []owl.Class{"http://example.org/a", "http://example.org/other/1", "http://x/a!b,c", owl.OBO + "GO_1", owl.OBO + "A_b_c", "urn:x:y"} {
		var text strings.Builder
		link := owl.SubClassOf{Sub: class, Super: owl.Class(owl.OBO + "HP_2")}
		if err := export.Write(&text, export.OBO, []owl.Statement{export.Guess(link, 0.5, reason)}, about); err != nil {
			t.Fatal(err)
		}
		o, err := load.Reader(t.Context(), "out.obo", strings.NewReader(text.String()), load.Options{})
		if err != nil || len(o.Axioms) != 1 {
			t.Fatalf("%v:\n%s", err, &text)
		}
		s, kept := o.Axioms[0], false
		for _, a := range s.Annotations {
			kept = kept || a.Property == owl.Reason && a.Value.Literal.Text == reason
		}
		if s.Axiom != owl.Axiom(link) || !s.IsGuess() || !kept {
			t.Errorf("read %v from\n%s", s, &text)
		}
	}
	var text strings.Builder
	assertion := owl.Statement{Axiom: owl.SameIndividual{"http://x/a", "http://x/b"}}
	if err := export.Write(&text, export.OBO, []owl.Statement{assertion}, nil); err == nil || text.Len() > 0 {
		t.Errorf("wrote %q with the error %v", &text, err)
	}
}
