package fit

import "math"

// Correlation returns the φ coefficient between a feature and a class. all is the weight outside and inside
// the class, and with is the part of each that has the feature. Its square is the alignment between the
// centred kernels of the feature and of the class.
func Correlation(all, with [2]float64) float64 {
	n, holders := all[0]+all[1], with[0]+with[1]
	spread := all[0] * all[1] * holders * (n - holders)
	if spread < 1e-9 {
		return 0
	}
	return (with[1]*all[0] - with[0]*all[1]) / math.Sqrt(spread)
}
