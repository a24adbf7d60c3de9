package evaluate

// A First counts the first N rows of a list, whatever their confidence.
type First struct {
	N int
	Tally
}

func newRecovery(lost int, firsts ...int) *Recovery {
	r := &Recovery{Hidden: lost, Overall: Tally{Lost: lost}}
	for band := range r.ByBand {
		r.ByBand[band].Lost = lost
	}
	for _, n := range firsts {
		r.Firsts = append(r.Firsts, First{n, Tally{Lost: lost}})
	}
	return r
}

func (r *Recovery) add(confidence float64, right bool, least float64) {
	r.ByBand[min(int(confidence*Bands), Bands-1)].Add(confidence, right)
	if confidence >= least {
		r.Overall.Add(confidence, right)
	}
}

// addRanked counts a row whose rank is from 0.
func (r *Recovery) addRanked(rank int, confidence float64, right bool) {
	for i := range r.Firsts {
		if rank < r.Firsts[i].N {
			r.Firsts[i].Add(confidence, right)
		}
	}
}
