package lanes

import "unsafe"

// Prefetch starts to load some values into the cache, and does not wait for them.
func Prefetch[T any](values []T) {
	const lineBytes = 64
	if len(values) > 0 {
		prefetchLines((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0]))/lineBytes+1)
	}
}
