package main

import (
	avo "github.com/mmcloughlin/avo/build"
)

func prefetch() {
	const lineBytes = 64
	begin("prefetchLines", "func(first *byte, lines int)")
	line := pointer("first")
	repeat("line", integer("lines"), func() {
		avo.PREFETCHT0(line)
		advance(line, lineBytes)
	})
	avo.RET()
}
