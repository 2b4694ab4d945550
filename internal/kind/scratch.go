package kind

import (
	"sync"

	"github.com/latentopt/latentopt/internal/simd"
)

// Scratch lends matrices of one shape to the threads that share a map, so that Decode and Push do not allocate.
type Scratch struct{ pool sync.Pool }

// NewScratch returns a lender of matrices of the given shape.
func NewScratch(rows, cols int) *Scratch {
	return &Scratch{sync.Pool{New: func() any { return new(simd.New[float64](rows, cols)) }}}
}

// Get returns a matrix with any contents.
func (s *Scratch) Get() *Matrix { return s.pool.Get().(*Matrix) }

// Put takes a matrix back.
func (s *Scratch) Put(m *Matrix) { s.pool.Put(m) }
