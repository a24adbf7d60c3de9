// Package decision keeps a curator's decisions in a text file that only grows.
//
// Each row is one decision, and the last row about a proposal counts. A writer opens the file by its name, locks
// it, reads what others have added, appends and syncs. So several programs can share a file, and version control
// may replace it at any time.
package decision

import (
	"maps"
	"slices"
	"time"
)

// A Queue is a kind of proposal.
type Queue string

// The queues.
const (
	Types    Queue = "types"    // the subject is in the class
	Parents  Queue = "parents"  // the subject is a subclass of the object
	Suspects Queue = "suspects" // the subject's stated type is wrong
	Matches  Queue = "matches"  // the two terms correspond
)

// Queues lists them all.
var Queues = []Queue{Types, Parents, Suspects, Matches}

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

// A Key names a proposal by IRIs, which outlast edits to the ontology.
type Key struct {
	Queue   Queue  `json:"queue"`
	Subject string `json:"subject"`
	Object  string `json:"object"`
}

// A Decision is one row of the file.
type Decision struct {
	Key
	Verdict Verdict
	// Detail is the IRI of the class to state in place of a suspect type, or the predicate of a match.
	Detail string
	// The labels are for people who read the file, and for terms that the ontology no longer has.
	SubjectLabel, ObjectLabel string
	Confidence                float64
	Reason                    string
	Time                      time.Time
}

// Standing returns the decisions of a history that no later one replaces or takes back, oldest first.
func Standing(history []Decision) []Decision {
	last := make(map[Key]int, len(history))
	for i, d := range history {
		if last[d.Key] = i; d.Verdict == Open {
			delete(last, d.Key)
		}
	}
	standing := make([]Decision, 0, len(last))
	for _, i := range slices.Sorted(maps.Values(last)) {
		standing = append(standing, history[i])
	}
	return standing
}
