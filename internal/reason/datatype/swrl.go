package datatype

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
)

// A BuiltIn is one of SWRL's predicates on values, with the meaning of the XPath function that it is named after.
// Arguments of the wrong sort or number make it false.
type BuiltIn struct {
	// Test is set for a plain predicate.
	Test func(arguments []Value) bool
	// Results is set for a function: it returns what the first argument may be, given the others.
	Results func(operands []Value) []Value
}

// LookUpBuiltIn knows the comparisons, and the built-ins on numbers, truth values and strings.
func LookUpBuiltIn(name owl.BuiltIn) (BuiltIn, bool) {
	local, standard := strings.CutPrefix(string(name), owl.SWRLB)
	b, ok := swrlBuiltIns()[local]
	return b, ok && standard
}

// Equal compares as swrlb:equal does: numbers of different datatypes by their size.
func Equal(v, w Value) bool {
	if sign, ok := order(v, w); ok {
		return sign == 0
	}
	return v.Identity == w.Identity && v.float == v.float
}

// Oversized reports whether a computed value has outgrown what a literal may have.
func (v Value) Oversized() bool {
	return v.space == reals && len(v.text) > 2*maxDigits || len(v.text) > 1<<24
}

func (v Value) isNumber() bool { return v.space == reals || v.space == floats || v.space == doubles }
func (v Value) isText() bool   { return v.space == texts || v.space == uris }

// asFloat rounds a number to the precision of a space.
func (v Value) asFloat(s space) float64 {
	f := v.float
	if v.space == reals {
		f, _ = v.number.Float64()
	}
	if s == floats {
		return float64(float32(f))
	}
	return f
}

func order(v, w Value) (sign int, ok bool) {
	switch s := max(v.space, w.space); {
	case v.isNumber() && w.isNumber() && s != reals:
		v, w = floatValue(s, v.asFloat(s)), floatValue(s, w.asFloat(s))
	case v.isText() && w.isText() && v.language == w.language || v.space == booleans && w.space == booleans:
		return strings.Compare(v.text, w.text), true
	case v.space != w.space || v.number == nil:
		return 0, false
	}
	return compare(&v, &w)
}

func comparison(accepts func(sign int) bool) BuiltIn {
	return BuiltIn{Test: func(a []Value) bool {
		if len(a) != 2 {
			return false
		}
		sign, ok := order(a[0], a[1])
		return ok && accepts(sign)
	}}
}

// arithmetic folds n operands, or any number if n is 0, exactly unless one is a float or a double. exact returns nil
// where there is no result, and is itself nil for a function that is never exact. A function of one gets it twice.
func arithmetic(n int, exact func(x, y *big.Rat) *big.Rat, rounded func(x, y float64) float64) BuiltIn {
	return BuiltIn{Results: func(a []Value) []Value {
		if len(a) == 0 || n > 0 && len(a) != n || slices.ContainsFunc(a, func(v Value) bool { return !v.isNumber() }) {
			return nil
		}
		result := a[0]
		if n != 1 {
			a = a[1:]
		}
		for _, v := range a {
			s := max(result.space, v.space)
			if exact == nil && s == reals {
				s = doubles
			}
			if s != reals {
				result = floatValue(s, floatValue(doubles, rounded(result.asFloat(s), v.asFloat(s))).asFloat(s))
			} else if r := exact(result.number, v.number); r != nil {
				result = realValue(r)
			} else {
				return nil
			}
		}
		return []Value{result}
	}}
}

func unary(exact func(*big.Rat) *big.Rat, rounded func(float64) float64) BuiltIn {
	if exact == nil {
		return arithmetic(1, nil, func(x, _ float64) float64 { return rounded(x) })
	}
	return arithmetic(1, func(x, _ *big.Rat) *big.Rat { return exact(x) }, func(x, _ float64) float64 { return rounded(x) })
}

// quotientDigits is the precision of a decimal quotient that does not end. XPath asks for at least 18 digits.
const quotientDigits = 34

func divide(x, y *big.Rat) *big.Rat {
	if y.Sign() == 0 {
		return nil
	}
	q := new(big.Rat).Quo(x, y)
	if !isDecimal(q) {
		q.SetString(new(big.Float).SetPrec(256).SetRat(q).Text('e', quotientDigits-1))
	}
	return q
}

func truncatedQuotient(x, y *big.Rat) *big.Rat {
	if y.Sign() == 0 {
		return nil
	}
	q := new(big.Rat).Quo(x, y)
	return q.SetInt(new(big.Int).Quo(q.Num(), q.Denom()))
}

func remainder(x, y *big.Rat) *big.Rat {
	q := truncatedQuotient(x, y)
	if q == nil {
		return nil
	}
	return q.Sub(x, q.Mul(q, y))
}

// power is exact for a whole exponent of moderate size.
func power(x, y *big.Rat) *big.Rat {
	if e := new(big.Int).Abs(y.Num()); y.IsInt() && e.IsInt64() && e.Int64() <= 8*maxDigits/int64(1+x.Num().BitLen()+x.Denom().BitLen()) {
		p := new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), e, nil), new(big.Int).Exp(x.Denom(), e, nil))
		if y.Sign() < 0 {
			return divide(big.NewRat(1, 1), p)
		}
		return p
	}
	base, _ := x.Float64()
	exponent, _ := y.Float64()
	p, _ := new(big.Rat).SetString(strconv.FormatFloat(math.Pow(base, exponent), 'g', -1, 64))
	return p
}

func roundDown(x *big.Rat) *big.Rat   { return new(big.Rat).SetInt(floor(x)) }
func negate(x *big.Rat) *big.Rat      { return new(big.Rat).Neg(x) }
func roundHalfUp(x *big.Rat) *big.Rat { return roundDown(new(big.Rat).Add(x, big.NewRat(1, 2))) }

func roundHalfToEven(x *big.Rat) *big.Rat {
	r := roundHalfUp(x)
	if x.Denom().Cmp(big.NewInt(2)) == 0 && r.Num().Bit(0) == 1 {
		r.Sub(r, big.NewRat(1, 1))
	}
	return r
}

// textsOf returns the texts of n strings, or nil.
func textsOf(a []Value, n int) (all []string) {
	for _, v := range a {
		if !v.isText() || len(a) != n {
			return nil
		}
		all = append(all, v.text)
	}
	return all
}

func textTest(test func(s, t string) bool) BuiltIn {
	return BuiltIn{Test: func(a []Value) bool { s := textsOf(a, 2); return s != nil && test(s[0], s[1]) }}
}

func textFunction(n int, f func(s []string) []string) BuiltIn {
	return BuiltIn{Results: func(a []Value) (results []Value) {
		if s := textsOf(a, n); s != nil {
			for _, text := range f(s) {
				results = append(results, textValue(texts, text, ""))
			}
		}
		return results
	}}
}

func textMap(n int, f func(s []string) string) BuiltIn {
	return textFunction(n, func(s []string) []string { return []string{f(s)} })
}

// withPattern takes the second string as a regular expression.
func withPattern(n int, f func(p *regexp.Regexp, s []string) []string) BuiltIn {
	return textFunction(n, func(s []string) []string {
		if p, err := regexp.Compile(s[1]); err == nil {
			return f(p, s)
		}
		return nil
	})
}

// concatenate also takes numbers and truth values, as fn:concat does.
func concatenate(a []Value) []Value {
	var text strings.Builder
	for _, v := range a {
		switch {
		case v.isText() || v.space == booleans:
			text.WriteString(v.text)
		case v.space == reals:
			digits, _ := v.number.FloatPrec()
			text.WriteString(v.number.FloatString(digits))
		case v.isNumber():
			text.WriteString(strconv.FormatFloat(v.float, 'f', -1, map[space]int{floats: 32, doubles: 64}[v.space]))
		default:
			return nil
		}
	}
	return []Value{textValue(texts, text.String(), "")}
}

// substring counts characters from 1.
func substring(a []Value) []Value {
	if len(a) < 2 || len(a) > 3 || !a[0].isText() || !a[1].isNumber() || !a[len(a)-1].isNumber() {
		return nil
	}
	from, to := math.Floor(a[1].asFloat(doubles)+0.5), math.Inf(1)
	if len(a) == 3 {
		to = from + math.Floor(a[2].asFloat(doubles)+0.5)
	}
	var kept []rune
	for n, r := range []rune(a[0].text) {
		if position := float64(n + 1); position >= from && position < to {
			kept = append(kept, r)
		}
	}
	return []Value{textValue(texts, string(kept), "")}
}

func translate(s []string) string {
	from, to := []rune(s[1]), []rune(s[2])
	return strings.Map(func(r rune) rune {
		if at := slices.Index(from, r); at >= len(to) {
			return -1
		} else if at >= 0 {
			return to[at]
		}
		return r
	}, s[0])
}

var groupReference = lazy.Regexp(`\$(\d)`)

var swrlBuiltIns = sync.OnceValue(func() map[string]BuiltIn {
	exactly := func(op func(z, x, y *big.Rat) *big.Rat) func(x, y *big.Rat) *big.Rat {
		return func(x, y *big.Rat) *big.Rat { return op(new(big.Rat), x, y) }
	}
	isSpace := func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }
	return map[string]BuiltIn{
		"equal": {Results: func(a []Value) []Value {
			if len(a) != 1 {
				return nil
			}
			return a
		}},
		"notEqual":           {Test: func(a []Value) bool { return len(a) == 2 && !Equal(a[0], a[1]) }},
		"lessThan":           comparison(func(sign int) bool { return sign < 0 }),
		"lessThanOrEqual":    comparison(func(sign int) bool { return sign <= 0 }),
		"greaterThan":        comparison(func(sign int) bool { return sign > 0 }),
		"greaterThanOrEqual": comparison(func(sign int) bool { return sign >= 0 }),

		"add":             arithmetic(0, exactly((*big.Rat).Add), func(x, y float64) float64 { return x + y }),
		"subtract":        arithmetic(2, exactly((*big.Rat).Sub), func(x, y float64) float64 { return x - y }),
		"multiply":        arithmetic(0, exactly((*big.Rat).Mul), func(x, y float64) float64 { return x * y }),
		"divide":          arithmetic(2, divide, func(x, y float64) float64 { return x / y }),
		"integerDivide":   arithmetic(2, truncatedQuotient, func(x, y float64) float64 { return math.Trunc(x / y) }),
		"mod":             arithmetic(2, remainder, math.Mod),
		"pow":             arithmetic(2, power, math.Pow),
		"unaryPlus":       unary(func(x *big.Rat) *big.Rat { return x }, func(x float64) float64 { return x }),
		"unaryMinus":      unary(negate, func(x float64) float64 { return -x }),
		"abs":             unary(func(x *big.Rat) *big.Rat { return new(big.Rat).Abs(x) }, math.Abs),
		"ceiling":         unary(func(x *big.Rat) *big.Rat { return negate(roundDown(negate(x))) }, math.Ceil),
		"floor":           unary(roundDown, math.Floor),
		"round":           unary(roundHalfUp, func(x float64) float64 { return math.Floor(x + 0.5) }),
		"roundHalfToEven": unary(roundHalfToEven, math.RoundToEven),
		"sin":             unary(nil, math.Sin),
		"cos":             unary(nil, math.Cos),
		"tan":             unary(nil, math.Tan),

		"booleanNot": {Results: func(a []Value) []Value {
			if len(a) != 1 || a[0].space != booleans {
				return nil
			}
			return []Value{{Identity: Identity{space: booleans, text: strconv.FormatBool(a[0].text == "false")}}}
		}},

		"stringEqualIgnoreCase": textTest(strings.EqualFold),
		"contains":              textTest(strings.Contains),
		"containsIgnoreCase":    textTest(func(s, t string) bool { return strings.Contains(strings.ToLower(s), strings.ToLower(t)) }),
		"startsWith":            textTest(strings.HasPrefix),
		"endsWith":              textTest(strings.HasSuffix),
		"matches":               textTest(func(s, pattern string) bool { found, _ := regexp.MatchString(pattern, s); return found }),
		"stringConcat":          {Results: concatenate},
		"substring":             {Results: substring},
		"stringLength": {Results: func(a []Value) []Value {
			if textsOf(a, 1) == nil {
				return nil
			}
			return []Value{realValue(big.NewRat(int64(utf8.RuneCountInString(a[0].text)), 1))}
		}},
		"normalizeSpace":  textMap(1, func(s []string) string { return strings.Join(strings.FieldsFunc(s[0], isSpace), " ") }),
		"upperCase":       textMap(1, func(s []string) string { return strings.ToUpper(s[0]) }),
		"lowerCase":       textMap(1, func(s []string) string { return strings.ToLower(s[0]) }),
		"translate":       textMap(3, translate),
		"substringBefore": textMap(2, func(s []string) string { return s[0][:max(0, strings.Index(s[0], s[1]))] }),
		"substringAfter":  textMap(2, func(s []string) string { _, after, _ := strings.Cut(s[0], s[1]); return after }),
		"tokenize":        withPattern(2, func(p *regexp.Regexp, s []string) []string { return p.Split(s[0], -1) }),
		"replace": withPattern(3, func(p *regexp.Regexp, s []string) []string {
			return []string{p.ReplaceAllString(s[0], groupReference().ReplaceAllString(s[2], "$${$1}"))}
		}),
	}
})
