//go:build !amd64 || purego

package lanes

var widest = portable

var (
	multiplyAVX2             = multiplyPortable
	multiplyAVX512           = multiplyPortable
	addScaledAVX2            = addScaledPortable
	dotAVX2                  = dotPortable
	expAVX2                  = expPortable
	sumNarrowAVX2            = sumNarrowPortable
	sumAVX2, sumAVX512       = sumPortable, sumPortable
	maxAVX2, maxAVX512       = maxPortable, maxPortable
	addMaxAVX2, addMaxAVX512 = addMaxPortable, addMaxPortable
	raiseAVX2, raiseAVX512   = raisePortable, raisePortable
	countAVX2, countAVX512   = countPortable, countPortable
	ratioAVX2                = ratioPortable
	aboveAVX2                = abovePortable
	scatterAVX2              = scatterPortable
	descendAVX2              = descendPortable
	logisticAVX2             = logisticPortable
	prefetchLines            = func(*byte, int) {}
	mulTileAVX2              = mulTilePortable
)
