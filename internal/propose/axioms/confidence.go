package axioms

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// A form is a kind of axiom, with what is believed of such axioms before the data are seen. One ontology has too few
// axioms to fit these numbers on, so they follow what the authors of some public ontologies stated.
type form struct {
	// prior is the chance that a candidate holds. It is low where many are tried.
	prior float64
	// strictness is the number of cases for each exception where the axiom holds and the data are faulty.
	strictness float64
	// ceiling is the chance that what holds of any amount of such data is meant to hold always.
	ceiling float64
	// contradicted marks a form whose exceptions are wrong statements. Those of the others are missing ones, which are commoner.
	contradicted bool
}

var (
	domainForm      = form{prior: 0.4, strictness: 30, ceiling: 0.95}
	datatypeForm    = form{prior: 0.5, strictness: 100, ceiling: 0.95, contradicted: true}
	functionalForm  = form{prior: 0.15, strictness: 100, ceiling: 0.6, contradicted: true}
	oneValueForm    = form{prior: 0.15, strictness: 100, ceiling: 0.7, contradicted: true} // a functional data property
	disjointForm    = form{prior: 0.1, strictness: 200, ceiling: 0.8, contradicted: true}
	subclassForm    = form{prior: 0.05, strictness: 40, ceiling: 0.75}
	inverseForm     = form{prior: 0.5, strictness: 8, ceiling: 0.97} // and symmetry
	transitiveForm  = form{prior: 0.2, strictness: 12, ceiling: 0.9}
	subpropertyForm = form{prior: 0.1, strictness: 25, ceiling: 0.85}
	chainForm       = form{prior: 0.02, strictness: 25, ceiling: 0.7}
)

const (
	leastCases      = 5
	leastConfidence = 0.1
)

// confidence is P(the axiom holds | agree of the cases agree). If it holds, the share that agrees is as likely to be
// all but 1 as Beta(strictness, 1). If not, it is as likely to be anything as to be near the share by chance.
func (f form) confidence(agree, cases int, chance float64) float64 {
	return f.weighted(float64(agree), float64(cases), chance)
}

// weighted is the confidence where cases may count in part.
func (f form) weighted(agree, cases, chance float64) float64 {
	const faultless, nearChance = 1000, 20
	if cases < leastCases || 2*agree <= cases {
		return 0
	}
	// The likelihood under Beta(a, b), relative to that under Beta(1, 1).
	likelihood := func(a, b float64) float64 {
		k, rest := agree, cases-agree
		return math.Exp(mathext.Lbeta(a+k, b+rest) - mathext.Lbeta(a, b) - mathext.Lbeta(1+k, 1+rest))
	}
	holds := f.prior * (likelihood(faultless, 1) + likelihood(f.strictness, 1))
	fails := (1 - f.prior) * (1 + likelihood(1+nearChance*chance, 1+nearChance*(1-chance)))
	return f.ceiling * holds / (holds + fails)
}

// singleness is the confidence that a property is functional, where of some subjects so many have one value. A subject
// counts for less where a second value would seldom show: if most of the subjects' class lack even a first one, or if
// two of the values, which have these uses, are mostly the same.
func singleness[Value comparable](f form, single, subjects, population int, uses map[Value]int) float64 {
	var all, same int
	for _, n := range uses {
		all, same = all+n, same+n*n
	}
	covered, varied := float64(subjects)/float64(max(1, population)), 1-float64(same)/float64(max(1, all*all))
	weight := min(1, covered/evenChance) * min(1, varied/evenChance)
	return f.weighted(weight*float64(single), weight*float64(subjects), evenChance)
}

// narrowness is the chance that a class which holds some cases is meant, and not one of its parents, of whose members
// it has these shares. If a parent is meant, each case falls within the class with that share. The cases of one data
// set are much alike, so n of them count as 2 ln n.
func narrowness(cases int, shares []float64) float64 {
	odds := 0.0
	for _, share := range shares {
		odds = max(odds, math.Pow(share, 2*math.Log(float64(cases))))
	}
	return 1 / (1 + odds)
}
