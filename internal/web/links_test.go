package web_test

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/review"
	"github.com/ontokern/ontokern/internal/testenv"
)

func TestLinksValuesAndAxiomsAreReviewed(t *testing.T) {
	text := must(os.ReadFile(filepath.Join(testenv.Root(t), "examples", "films.ttl")))
	file := write(t, filepath.Join(t.TempDir(), "films.ttl"), string(text))
	s := serve(t, file)
	s.text("queues/suspect-links") // the last to be learned, so that all rounds come before the decisions
	accept := func(queue ontokern.Queue, subject, object string) {
		t.Helper()
		rows := s.proposals(string(queue))
		at := slices.IndexFunc(rows, func(r review.Row) bool {
			return strings.HasSuffix(r.Key().Subject, subject) && strings.Contains(r.Key().Object, object)
		})
		if at < 0 {
			t.Fatalf("%s has no row about %s and %s", queue, subject, object)
		}
		key := rows[at].Key()
		contains(t, s.text("queues/"+string(queue)+"/dossier?"+url.Values{"subject": {key.Subject}, "property": {key.Property}, "object": {key.Object}}.Encode()), `"such":`)
		s.decide("accepted", key)
	}
	accept(ontokern.LinkQueue, "Igor", "DistantTrain")
	accept(ontokern.LinkQueue, "WinterGarden", "Italian")
	accept(ontokern.SuspectLinkQueue, "Nino", "Rome")
	accept(ontokern.AxiomQueue, "marriedTo", "Symmetric")
	contains(t, s.text("exports/additions.ofn"), ":actedIn :Igor :DistantTrain", `:language :WinterGarden "Italian"`, ":citizenOf :Nino :Italy", "SymmetricObjectProperty")
	contains(t, s.text("exports/removals.ofn"), ":citizenOf :Nino :Rome")
	contains(t, s.text("exports/axioms.shacl.ttl"), "sh:equals :marriedTo")
	contains(t, run(t, "suggest", "--links", file), "Chiara", "!#Igor\t", "!#Diego\t")
}
