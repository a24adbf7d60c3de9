// Package decision keeps a curator's decisions in a text file that only grows.
//
// Each row is one decision, and the last row about a proposal counts. A writer opens the file by its name, locks
// it, reads what others have added, appends and syncs. So several programs can share a file, and version control
// may replace it at any time.
package decision

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/proposal"
)

// A Verdict is what a curator says of a proposal.
type Verdict string

// The verdicts.
const (
	Accepted Verdict = "accepted"
	Rejected Verdict = "rejected"
	Open     Verdict = "open" // takes an earlier verdict back
)

// Verdicts lists them all.
var Verdicts = []Verdict{Accepted, Rejected, Open}

// A Decision is one row of the file. Its labels are those of the time, for terms that the ontology no longer has.
type Decision struct {
	proposal.Proposal
	Verdict Verdict   `json:"verdict"`
	Time    time.Time `json:"decided,omitzero"`
}

// Latest returns the place in a history of the last row about each proposal.
func Latest(history []Decision) map[proposal.Key]int {
	last := make(map[proposal.Key]int, len(history))
	for i, d := range history {
		last[d.Key()] = i
	}
	return last
}

// Current returns the decisions of a history that no later one replaces or takes back, oldest first.
func Current(history []Decision) (current []Decision) {
	for _, i := range slices.Sorted(maps.Values(Latest(history))) {
		if history[i].Verdict != Open {
			current = append(current, history[i])
		}
	}
	return current
}

// Merge returns the histories of several files as one, in the order of time.
func Merge(histories ...[]Decision) []Decision {
	histories = slices.DeleteFunc(histories, func(h []Decision) bool { return len(h) == 0 })
	var all []Decision
	for len(histories) > 1 {
		first := 0
		for i, h := range histories {
			if h[0].Time.Before(histories[first][0].Time) {
				first = i
			}
		}
		if all, histories[first] = append(all, histories[first][0]), histories[first][1:]; len(histories[first]) == 0 {
			histories = slices.Delete(histories, first, first+1)
		}
	}
	return append(all, slices.Concat(histories...)...)
}

// Path returns where the decisions about an ontology file are kept by default. Those about a folder lie beside it.
func Path(file string) string {
	return strings.TrimRight(file, `/\`) + ".decisions.tsv"
}

var packings = []string{"", ".gz", ".zst", ".bz2", ".zip"}

// Find returns the default decisions files that exist for some ontology files, whether those were packed or not when
// they were reviewed.
func Find(files []string) (paths []string) {
	var found []os.FileInfo
	for _, file := range files {
		names := []string{file}
		if extension := filepath.Ext(file); slices.Contains(packings, strings.ToLower(extension)) {
			file = strings.TrimSuffix(file, extension)
		}
		for _, packing := range packings {
			names = append(names, file+packing)
		}
		for _, name := range names {
			info, err := os.Stat(Path(name))
			if !os.IsNotExist(err) && !slices.ContainsFunc(found, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
				paths, found = append(paths, Path(name)), append(found, info)
			}
			if err != nil && !os.IsNotExist(err) { // reading it will name the cause
				return paths
			}
		}
	}
	return paths
}
