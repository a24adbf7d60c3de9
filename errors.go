package ontokern

import (
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/source"
)

// ErrUndecided is wrapped by the error of work that ended with something unsettled, for lack of time or of support.
var ErrUndecided = reason.ErrUndecided

// A NameError says that a name fits nothing, and lists the nearest ones, or that it fits several things.
type NameError = owl.NameError

// An InputError is a fault in a file, with its line and column where they are known.
type InputError = source.Error
