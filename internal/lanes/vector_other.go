//go:build !amd64 || purego

package lanes

const vectors = false

var (
	sumNarrowVector = sumNarrowPortable
	sumVector       = sumPortable
	maxVector       = maxPortable
	addMaxVector    = addMaxPortable
	raiseVector     = raisePortable
	ratioVector     = ratioPortable
	aboveVector     = abovePortable
	mulTileVector   = mulTilePortable
)
