//go:build unix

package simd

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// guarded returns a page of ones that is followed by a page that must not be touched.
func guarded[T Float](t *testing.T) []T {
	page := os.Getpagesize()
	memory, err := unix.Mmap(-1, 0, 2*page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	if err := unix.Mprotect(memory[page:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	x := unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), page/sizeOf[T]())
	Fill(x, 1)
	return x
}

// A host's array may end where its mapping does. A kernel that reads past it crashes this test.
func TestKernelsStayWithinTheirSlices(t *testing.T) {
	atEachLevel(t, testKernelsStayWithin[float32], testKernelsStayWithin[float64])
}

func testKernelsStayWithin[T Float](t *testing.T) {
	pages := [4][]T{guarded[T](t), guarded[T](t), guarded[T](t), guarded[T](t)}
	last := func(page, n int) []T { return pages[page][len(pages[page])-n:] }
	for n := 1; n <= 35; n++ {
		for _, e := range elementwiseKernels[T]() {
			e.run([4][]T{last(0, n), last(1, n), last(2, n), last(3, n)})
		}
		x := last(3, n)
		if Dot(x, x)+Sum(x)+Min(x)+Max(x)+SquaredDistance(x, x)+Manhattan(x, x) != T(2*n+2) || Below(x, 0, 1) != n {
			t.Fatalf("wrong reduction of %d ones", n)
		}
		for _, rows := range []int{1, 8, 14} {
			c, a := View(rows, n, last(0, rows*n)), View(rows, 9, last(3, rows*9))
			for _, b := range []Matrix[T]{View(9, n, last(3, 9*n)), View(n, 9, last(3, 9*n)).T()} {
				Mul(c, a, b)
				MulAdd(c, 1, a, b)
			}
			MulVec(last(1, rows), c, x)
			Substitute(a.Slice(0, 1, 0, 1), c.Band(rows-1, rows), false)
		}
	}
}
