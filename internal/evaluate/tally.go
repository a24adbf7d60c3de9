package evaluate

import (
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/proposal"
)

// A Row is a proposal that is to be counted. AlsoRight marks one that is right though it is no answer.
type Row struct {
	proposal.Key
	Confidence float64
	AlsoRight  bool
}

// A Recovery compares proposals with the answers. A share of nothing is nil.
type Recovery struct {
	Suggested int      `json:"suggested"`
	Right     int      `json:"right"`
	Lost      int      `json:"lost"`
	Precision *float64 `json:"precision"`
	Recall    *float64 `json:"recall"`
	F1        *float64 `json:"f1"`
	// Confidence is the mean confidence, which is near Precision if it is well calibrated.
	Confidence *float64 `json:"confidence"`
}

// ClassRecovery is the recovery of one class or property.
type ClassRecovery struct {
	Class display.Entity `json:"class"`
	Recovery
}

// BandRecovery is the recovery by the proposals with a confidence from From up to To.
type BandRecovery struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	Recovery
}

// FirstRecovery is the recovery by the first rows, whatever their confidence: those for each subject that has an
// answer, or those of the whole list for a kind that ranks no alternatives.
type FirstRecovery struct {
	First int `json:"first"`
	Recovery
}

// A Report tells how good the proposals are in one test.
type Report struct {
	// Damage names the way in which the ontology was damaged. It is empty for answers that the user gave.
	Damage      string `json:"damage"`
	Description string `json:"description"`
	// Hidden counts the subjects that have an answer.
	Hidden int `json:"hidden"`
	Recovery
	// MRR is the mean of 1/rank over the answers, and Hits the share of them within each of [HitRanks]. A rank counts
	// only the wrong rows above an answer, and an answer that is not listed scores 0.
	MRR     float64                `json:"mrr"`
	Hits    [len(HitRanks)]float64 `json:"hits"`
	Firsts  []FirstRecovery        `json:"firsts,omitempty"`
	Bands   []BandRecovery         `json:"bands"`
	Classes []ClassRecovery        `json:"classes"`
}

// HitRanks are the k of Hits@k.
var HitRanks = [...]int{1, 5, 10}

// bands is the number of equal ranges that confidences are counted in.
const bands = 10

type tally struct {
	suggested, right, found, lost int
	confidence                    float64 // the sum
}

func (t *tally) add(r Row, answer bool) {
	t.suggested++
	if t.confidence += r.Confidence; answer || r.AlsoRight {
		t.right++
	}
	if answer {
		t.found++
	}
}

func (t tally) recovery() Recovery {
	share := func(part float64, whole int) *float64 {
		if whole == 0 {
			return nil
		}
		return new(part / float64(whole))
	}
	// F1 = 2PR/(P + R), with P = right/suggested and R = found/lost.
	f1 := share(2*float64(t.right*t.found), t.right*t.lost+t.found*t.suggested)
	if f1 == nil {
		f1 = share(0, t.suggested+t.lost)
	}
	return Recovery{t.suggested, t.right, t.lost, share(float64(t.right), t.suggested), share(float64(t.found), t.lost), f1, share(t.confidence, t.suggested)}
}

func setOf(keys []proposal.Key) map[proposal.Key]bool {
	set := make(map[proposal.Key]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}

// Count compares rows with the answers. The bands also count the rows below the least confidence.
func Count(answers []proposal.Key, listed []Row, least float64) *Report {
	wanted := setOf(answers)
	overall := tally{lost: len(wanted)}
	var byBand [bands]tally
	for _, r := range listed {
		if byBand[min(int(r.Confidence*bands), bands-1)].add(r, wanted[r.Key]); r.Confidence >= least {
			overall.add(r, wanted[r.Key])
		}
	}
	report := &Report{Recovery: overall.recovery(), Bands: []BandRecovery{}}
	for band := bands - 1; band >= 0; band-- {
		if t := byBand[band]; t.suggested > 0 {
			t.lost = len(wanted)
			report.Bands = append(report.Bands, BandRecovery{float64(band) / bands, float64(band+1) / bands, t.recovery()})
		}
	}
	return report
}

// Rank adds the figures of rows that are ranked best first, for each question or else all together.
func (report *Report) Rank(answers []proposal.Key, ranked []Row, byQuestion bool) {
	wanted, firsts := setOf(answers), []int{1, 5}
	if !byQuestion {
		firsts = []int{len(wanted)}
	}
	tallies := make([]tally, len(firsts))
	above, wrongAbove := map[proposal.Key]int{}, map[proposal.Key]int{}
	for _, r := range ranked {
		var question proposal.Key
		if byQuestion {
			question = r.Question()
		}
		for i, n := range firsts {
			if above[question] < n {
				tallies[i].add(r, wanted[r.Key])
			}
		}
		if above[question]++; !wanted[r.Key] && !r.AlsoRight {
			wrongAbove[question]++
		} else if wanted[r.Key] {
			report.MRR += 1 / float64(1+wrongAbove[question])
			for i, k := range HitRanks {
				if wrongAbove[question] < k {
					report.Hits[i]++
				}
			}
		}
	}
	report.MRR /= float64(max(1, len(wanted)))
	for i := range report.Hits {
		report.Hits[i] /= float64(max(1, len(wanted)))
	}
	for i, t := range tallies {
		t.lost = len(wanted)
		report.Firsts = append(report.Firsts, FirstRecovery{firsts[i], t.recovery()})
	}
}
