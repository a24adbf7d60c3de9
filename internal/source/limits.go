package source

import "fmt"

// The limits on input. Each is far above what real files need; docs/formats.md states them.
const (
	// MaxDepth bounds the nesting of brackets and class expressions.
	MaxDepth = 2000
	// MaxElements bounds the nesting of XML, where each item of a list of literals is two levels.
	MaxElements = 50_000
	// MaxNamespace bounds the IRI of a prefix or base, which every name under it repeats.
	MaxNamespace = 1024
	// MaxToken bounds a line, literal or tag of a syntax that is read as a stream.
	MaxToken = 64 << 20
	// MaxText bounds a file whose text is held whole.
	MaxText = 1 << 30
	// MaxRatio bounds how many times its size a compressed file may unpack to, once past FreeUnpacked bytes.
	MaxRatio     = 500
	FreeUnpacked = 64 << 20
	// MaxWindow bounds the history that a zstd stream may ask us to keep.
	MaxWindow = 128 << 20
	// MaxEntity bounds the text of one XML entity. All references together may add MaxEntityRatio
	// times the size of the file, and MaxToken.
	MaxEntity      = 1 << 20
	MaxEntityRatio = 20
)

// ErrNamespace is the cause given for an IRI past MaxNamespace.
var ErrNamespace = fmt.Errorf("a namespace or base is longer than the limit of %d bytes", MaxNamespace)
