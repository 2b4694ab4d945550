package sdk

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
)

// Margin is how far outside the unit box a latent point may lie, so that finite differences work at a face.
const Margin = 1e-3

// Model maps the unit box to designs. It is immutable and may be shared by threads.
type Model struct {
	manifold kind.Map
	info     Info
	threads  int
	identity kind.Matrix
	scratch  kind.Scratch
	// standard is the manifold at the stations where airfoils are encoded, or nil if it is no kind.Section.
	standard func() kind.Map
}

// newModel takes the latent size from the map, and the rest of the description from info.
func newModel(manifold kind.Map, info Info, threads int) *Model {
	info.LatentDim, _ = manifold.Dims()
	m := &Model{manifold: manifold, info: info, threads: threads, identity: kind.Identity(info.LatentDim)}
	if section, ok := manifold.(kind.Section); ok {
		m.standard = sync.OnceValue(func() kind.Map { return section.Draw(kind.Stations(kind.Points), 0) })
	}
	return m
}

// Kind returns the name of the model's kind.
func (m *Model) Kind() string { return m.info.Kind }

// LatentDim returns the count of latent variables.
func (m *Model) LatentDim() int { return m.info.LatentDim }

// Shape returns the shape of one design, such as [193 2] for an airfoil.
func (m *Model) Shape() []int { return slices.Clone(m.info.Shape) }

// Size returns the count of numbers in one design.
func (m *Model) Size() int {
	_, size := m.manifold.Dims()
	return size
}

// String describes the model in a line.
func (m *Model) String() string {
	return fmt.Sprintf("%s model: %d latent variables to designs of shape %v", m.info.Kind, m.info.LatentDim, m.info.Shape)
}

// checkLatent returns the count of points in z.
func (m *Model) checkLatent(z []float64) (int, error) {
	d := m.info.LatentDim
	if len(z)%d != 0 {
		return 0, fmt.Errorf("z has length %d, and the model has %d latent variables", len(z), d)
	}
	for i, v := range z {
		if !(v >= -Margin && v <= 1+Margin) {
			cause := "outside the unit box"
			if !finite.Is(v) {
				cause = "not a finite number"
			}
			return 0, fmt.Errorf("latent variable %d of point %d is %v, which is %s (both count from 0)", i%d, i/d, v, cause)
		}
	}
	return len(z) / d, nil
}

func checkLength(name string, values []float64, want int) error {
	if len(values) != want {
		return fmt.Errorf("%s has length %d, want %d", name, len(values), want)
	}
	return nil
}

// checkInput is checkLength for values that must also be finite.
func checkInput(name string, values []float64, want int) error {
	if !finite.Is(simd.Sum(values)) { // far quicker than looking at each
		if i := finite.FirstNot(values); i >= 0 {
			return fmt.Errorf("%s has %v at index %d, which is not a finite number", name, values[i], i)
		}
	}
	return checkLength(name, values, want)
}

// Decode sets x to the designs of the latent points z. A point gives the same bits alone or in a batch.
func (m *Model) Decode(x, z []float64) error {
	n, err := m.checkLatent(z)
	if err == nil {
		err = checkLength("the array for the designs", x, n*m.Size())
	}
	if err == nil {
		m.apply(decode, max(kind.Batch*kind.Charts(m.manifold), m.pointsInTask(1)), x, z, nil)
	}
	return err
}

// Jacobian sets jacobian to the Size by LatentDim matrix of derivatives at each latent point of z.
func (m *Model) Jacobian(jacobian, z []float64) error {
	_, err := m.checkLatent(z)
	if err == nil {
		err = checkLength("the array for the Jacobian", jacobian, len(z)*m.Size())
	}
	if err == nil {
		m.apply(differentiate, m.pointsInTask(m.info.LatentDim), jacobian, z, nil)
	}
	return err
}

// JVP sets dx to the Jacobian times dz, for each latent point of z: the design's change along dz.
func (m *Model) JVP(dx, z, dz []float64) error {
	n, err := m.checkLatent(z)
	if err == nil {
		err = cmp.Or(checkInput("the latent direction", dz, len(z)), checkLength("the array for the product", dx, n*m.Size()))
	}
	if err == nil {
		m.apply(push, m.pointsInTask(1), dx, z, dz)
	}
	return err
}

// VJP sets dz to the transposed Jacobian times dx, for each latent point of z.
// It turns a sensitivity to the design's numbers into a latent gradient.
func (m *Model) VJP(dz, z, dx []float64) error {
	n, err := m.checkLatent(z)
	if err == nil {
		err = cmp.Or(checkInput("the sensitivity", dx, n*m.Size()), checkLength("the array for the product", dz, len(z)))
	}
	if err == nil {
		m.apply(pull, m.pointsInTask(1), dz, z, dx)
	}
	return err
}
