package spectral

import (
	"encoding/json"
	"errors"
	"math"
	"sync"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// InverseType names the inverse map of kernel PCA in a checkpoint.
const InverseType = "kernel"

// leastExponent keeps denormals out of the products with a kernel.
const leastExponent = -200

// inverse is x = Σ_i exp(-Σ_j sharpness_j (z_j - centre_ij)²) weights_i.
type inverse struct {
	centres   kind.Matrix // transposed: a row for each latent variable
	sharpness []float64
	weights   kind.Matrix
	scratch   kind.Scratch
	guesser   func() *guesser
}

func newInverse(centres kind.Matrix, sharpness []float64, weights kind.Matrix) *inverse {
	m := &inverse{centres: centres, sharpness: sharpness, weights: weights}
	m.guesser = sync.OnceValue(func() *guesser { return newGuesser(m) })
	return m
}

func (m *inverse) Dims() (latent, size int) { return m.centres.Rows, m.weights.Cols }

// kernel sets k to the kernel between z and each centre, and overwrites gap.
func (m *inverse) kernel(k, gap, z []float64) {
	clear(k)
	for j, v := range z {
		simd.Affine(gap, 1, m.centres.Row(j), -v)
		simd.Prod(gap, gap, gap)
		simd.Axpy(k, m.sharpness[j], gap)
	}
	simd.Exp(k, -1, k, 0, leastExponent)
}

func (m *inverse) Decode(x, z kind.Matrix) {
	k := m.scratch.Get(min(z.Rows, kind.Batch)+1, m.weights.Rows)
	defer m.scratch.Put(k)
	for from := 0; from < z.Rows; from += kind.Batch {
		to := min(from+kind.Batch, z.Rows)
		for i := from; i < to; i++ {
			m.kernel(k.Row(i-from), k.Row(k.Rows-1), z.Row(i))
		}
		simd.Mul(x.Band(from, to), k.Band(0, to-from), m.weights)
	}
}

func (m *inverse) Push(dx kind.Matrix, z []float64, dz kind.Matrix) {
	dk := m.scratch.Get(min(dz.Rows, kind.Batch)+1, m.weights.Rows)
	defer m.scratch.Put(dk)
	k := dk.Row(dk.Rows - 1)
	m.kernel(k, dk.Row(0), z)
	for from := 0; from < dz.Rows; from += kind.Batch {
		to := min(from+kind.Batch, dz.Rows)
		for i := from; i < to; i++ {
			row, shift := dk.Row(i-from), 0.0
			clear(row)
			for j, step := range dz.Row(i) {
				if step != 0 {
					simd.Axpy(row, 2*m.sharpness[j]*step, m.centres.Row(j))
					shift -= 2 * m.sharpness[j] * step * z[j]
				}
			}
			simd.Affine(row, 1, row, shift)
			simd.Prod(row, row, k)
		}
		simd.Mul(dx.Band(from, to), dk.Band(0, to-from), m.weights)
	}
}

func (m *inverse) Pull(dz, z, dx []float64) {
	held := m.scratch.Get(2, m.weights.Rows)
	defer m.scratch.Put(held)
	k, dk := held.Row(0), held.Row(1)
	m.kernel(k, dk, z)
	simd.MulVec(dk, m.weights, dx)
	simd.Prod(dk, dk, k)
	simd.MulVec(dz, m.centres, dk)
	total := simd.Sum(dk)
	for j, v := range z {
		dz[j] = 2 * m.sharpness[j] * (dz[j] - total*v)
	}
}

func (m *inverse) Guess(z, x []float64) { m.guesser().guess(z, x) }

func (m *inverse) Store(set tensor.Set, prefix string) kind.Stored {
	kind.Put(set, prefix+"centres", m.centres)
	kind.Put(set, prefix+"sharpness", simd.View(1, len(m.sharpness), m.sharpness))
	kind.Put(set, prefix+"weights", m.weights)
	return kind.Describe(InverseType, nil, set, prefix)
}

// RestoreInverse is the kind.Restore of InverseType.
func RestoreInverse(_ json.RawMessage, _ []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	centres, err := kind.Get(set, prefix+"centres", -1, -1)
	if err != nil {
		return nil, err
	}
	sharpness, err := kind.Get(set, prefix+"sharpness", 1, centres.Rows)
	if err != nil {
		return nil, err
	}
	weights, err := kind.Get(set, prefix+"weights", centres.Cols, -1)
	if err != nil {
		return nil, err
	}
	if centres.Cols > mostCentres || simd.Min(sharpness.Data) < 0 || math.IsInf(simd.Sum(sharpness.Data), 0) {
		return nil, errors.New("a kernel map has too many centres or an impossible width")
	}
	return newInverse(centres, sharpness.Data, weights), nil
}
