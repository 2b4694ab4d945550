//go:build !noasm

package simd

import "golang.org/x/sys/cpu"

// supported lists the levels that this processor runs, best first.
func supported() []level {
	levels := []level{
		{"avx512", [2]*kernels{&kernelsAVX512F32, &kernelsAVX512F64}},
		{"avx2", [2]*kernels{&kernelsAVX2F32, &kernelsAVX2F64}},
		portable,
	}
	switch x := cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return levels[2:]
	case !x.HasAVX512F || !x.HasAVX512DQ || !x.HasAVX512VL || !x.HasBMI2:
		return levels[1:]
	}
	return levels
}
