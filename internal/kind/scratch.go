package kind

import (
	"sync"

	"github.com/latentopt/latentopt/internal/nn"
)

// Scratch lends matrices to the threads that share a map, so that it decodes
// and differentiates without allocating. The zero value is ready.
type Scratch struct{ pool sync.Pool }

// Get returns a matrix of the shape, with any contents.
func (s *Scratch) Get(rows, cols int) *Matrix {
	m, ok := s.pool.Get().(*Matrix)
	if !ok {
		m = new(Matrix)
	}
	nn.Resize(m, rows, cols)
	return m
}

// Put takes a matrix back.
func (s *Scratch) Put(m *Matrix) { s.pool.Put(m) }
