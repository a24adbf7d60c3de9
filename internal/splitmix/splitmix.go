// Package splitmix has the functions of SplitMix64, for hashes and choices that must be the same in every run.
package splitmix

// Mix is the finaliser: it spreads each bit of x over the result, and keeps 0.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Next is the generator's output from the state x.
func Next(x uint64) uint64 { return Mix(x + 0x9e3779b97f4a7c15) }
