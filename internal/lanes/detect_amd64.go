//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

var widest = detect()

func detect() isa {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return portable
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VPOPCNTDQ:
		return avx512
	}
	return avx2
}
