package simd

import "unsafe"

// kernels is the assembly for one instruction set and one float type.
type kernels struct {
	lanes int // elements of a vector

	dot, sum, min, max, squaredDistance, manhattan, below func(*stream)
	axpy, affine, combine, prod, prodAdd, quot            func(*stream)
	addSign, addDistance, lesser, rotate                  func(*stream)
	sqrt, exp, log, silu, elu, softplus, adam, matern52   func(*stream)

	dots, pack, transpose, substitute func(*block)
	tiles                             []tileKernels // tallest first, down to one row
	row8, row4                        func(*block)  // tiles of one row and that many vectors
}

// tileKernels are the product tiles of one height: two whole vectors wide, and
// two or one of which the last is partly filled.
type tileKernels struct {
	rows              int
	full, wide, small func(*block)
}

// level is an instruction set, with its kernels for float32 and float64. Those
// of the portable level are all nil.
type level struct {
	name  string
	types [2]*kernels
}

var (
	portable = level{"portable", [2]*kernels{{}, {}}}
	active   = supported()[0] // only tests change it
)

func sizeOf[T Float]() int { return int(unsafe.Sizeof(T(0))) }

func kernelsOf[T Float]() *kernels { return active.types[unsafe.Sizeof(T(0))/8] }

// stream is the argument of a kernel that passes once over n elements of its slices.
type stream struct {
	n       int
	slices  pointers
	scalars numbers
	result  float64
}

type (
	pointers [4]unsafe.Pointer
	numbers  [4]float64
)

// block is the argument of a matrix kernel, which runs count down and moves the
// pointers to its last tile. Strides lead to the next row, and aStep to the next
// column, in bytes.
type block struct {
	a, b, c                          unsafe.Pointer
	aStride, aStep, bStride, cStride int
	count, depth, lanes              int
	alpha                            float64
	add                              bool
}

// longest is the most elements that one call of a stream kernel handles.
const longest = 1 << 15

// first returns the start of x, which must have n elements.
func first[T Float](x []T, n int) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(x[:n:len(x)]))
}

// hide keeps the target of p, and what that points to, on the stack. The compiler
// assumes that a function value retains its arguments, and no kernel does.
func hide[A any](p *A) *A { return (*A)(launder(unsafe.Pointer(p))) }

// launder must make no call while the address is a number, since the stack could
// move and leave it stale. The directives keep out those that -race would add.
//
//go:nosplit
//go:nocheckptr
//go:norace
func launder(p unsafe.Pointer) unsafe.Pointer {
	address := uintptr(p)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

// apply runs an element-wise kernel.
func (s *stream) apply(kernel func(*stream), size int) {
	for s.n > longest {
		hide(s).bite(kernel, size)
	}
	kernel(hide(s))
}

// total runs a kernel that sums.
func (s *stream) total(kernel func(*stream), size int) (sum float64) {
	for s.n > longest {
		hide(s).bite(kernel, size)
		sum, s.result = sum+s.result, 0
	}
	kernel(hide(s))
	return sum + s.result
}

// The next two are never inlined: the stack check at their start is where a
// goroutine that spends its time in assembly lets the garbage collector in.

// bite runs the kernel on the next stretch of the slices, and moves them on.
//
//go:noinline
func (s *stream) bite(kernel func(*stream), size int) {
	left := s.n - longest
	s.n = longest
	kernel(s)
	s.n = left
	for i, p := range s.slices {
		if p != nil {
			s.slices[i] = unsafe.Add(p, longest*size)
		}
	}
}

//go:noinline
func (b *block) run(kernel func(*block)) { kernel(hide(b)) }
