// Package simd holds the dense kernels of the hot paths: matrix products,
// reductions and element-wise functions, in float32 and float64.
//
// Each kernel is a plain Go loop, which documents it, and on amd64 also AVX2 and
// AVX-512 assembly, chosen when the program starts. The build tag noasm leaves
// the assembly out, and GODEBUG=cpu.avx512f=off or cpu.avx2=off steps down one
// run. The assembly is written by _generate; run make kernels after changing it.
//
// Kernels run on the caller's thread and never allocate. Assembly cannot be
// preempted, so long work is cut into calls that the garbage collector does not
// wait long for. Shapes that do not fit are a bug in the caller, and panic.
package simd
