package fit

// Flag turns a truth value into an input of a model: 1 or 0.
func Flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// Indicator is [Flag] in double precision.
func Indicator(holds bool) float64 { return float64(Flag(holds)) }
