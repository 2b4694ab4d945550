package sdk

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/tensor"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// nodeTolerance is how far from its section a node may lie, in chords. It allows
// for a mesher that joined the points of a coarse file by straight lines.
const nodeTolerance = 2e-3

// Embed returns a model whose designs are the wall nodes of a mesh, as x, y pairs
// in the order and the frame given. Decode moves them, and VJP turns an adjoint's
// sensitivities into a latent gradient. At Start they are the nodes, bit for bit.
// An optimizer's limits hold on the section that they lie on.
//
// With a plain model of the airfoil kind, the nodes are a whole section in any
// order, and the model is put around it. With a model from Around or Embed, they are any
// nodes on its section, or none: one MPI rank's share, say. A node's motion does
// not depend on the other nodes of its share.
func (m *Model) Embed(nodes []float64, settings AroundSettings) (*Model, error) {
	if n := len(nodes); n%2 != 0 || n/2 > kind.MaxStations {
		return nil, fmt.Errorf("the nodes are %d numbers; want up to %d x, y pairs", n, kind.MaxStations)
	}
	if err := checkInput("the array of nodes", nodes, len(nodes)); err != nil {
		return nil, err
	}
	whole := m.whole()
	if _, plain := whole.manifold.(kind.Section); plain {
		wall := tour(nodes)
		err := checkWall(wall)
		if err != nil {
			return nil, fmt.Errorf("the nodes are not the whole wall of one airfoil (to embed a part, start from a model around the whole): %w", err)
		}
		if whole, err = whole.Around(wall, settings); err != nil {
			return nil, err
		}
	} else if settings != (AroundSettings{}) {
		return nil, errors.New("option radius: the model is around its section already, and keeps the radius it got then")
	}
	embedded, err := newMesh(whole.manifold, slices.Clone(nodes))
	if err != nil {
		return nil, err
	}
	info := whole.Info()
	info.Shape, info.Airfoil = []int{len(nodes) / 2, 2}, false
	return newModel(embedded, info, m.threads), nil
}

// checkWall refuses ordered nodes that are no airfoil, or only a part of one, which a long edge then closes.
func checkWall(wall []float64) error {
	const longest = 0.2 // chords
	c, _, err := airfoil.Normalize(wall)
	for i := 2; err == nil && i < len(c); i += 2 {
		if edge := math.Hypot(c[i]-c[i-2], c[i+1]-c[i-1]); edge > longest {
			err = fmt.Errorf("two neighbours are %.2g chords apart", edge)
		}
	}
	return err
}

// Outline returns a model with the same latent variables whose designs are this
// one's sections in Selig order and at unit chord. Package airfoil measures those,
// and Outline's VJP turns the gradient of a measure into a latent one.
func (m *Model) Outline() (*Model, error) {
	if !m.whole().info.Airfoil {
		return nil, errors.New("only a model of airfoils has an outline")
	}
	return m.outline()
}

// whole returns the model of the section that m's nodes lie on, or m if it is not from Embed.
func (m *Model) whole() *Model {
	embedded, ok := m.manifold.(*mesh)
	if !ok {
		return m
	}
	info := m.info
	info.Shape, info.Airfoil = []int{len(embedded.section.design) / 2, 2}, true
	return newModel(embedded.section, info, m.threads)
}

// mesh is a section's map, drawn at other nodes.
type mesh struct {
	*around
	section *around
}

func newMesh(whole kind.Map, nodes []float64) (*mesh, error) {
	section := aroundAirfoil(whole)
	if section == nil {
		return nil, errors.New("only a model of the airfoil kind can move the nodes of a mesh")
	}
	contour, frame, err := airfoil.Normalize(section.design)
	if err != nil {
		return nil, err
	}
	upper, lower, err := splinedSurfaces(contour)
	if err != nil {
		return nil, err
	}
	local := inChords(nodes, frame)
	stations := stationsOn(contour, local)
	base := [][]float64{upper[len(upper)-1], lower[len(lower)-1]}
	for i := range stations {
		p := local[2*i:][:2]
		if !isNear(upper, p) && !isNear(lower, p) && !(toSegment(base[0], base[1], p) <= nodeTolerance) {
			return nil, fmt.Errorf("node %d (counting from 0) at %v, %v is not on the section: it lies at %.4g, %.4g in chords, over %v from the surface",
				i, nodes[2*i], nodes[2*i+1], p[0], p[1], nodeTolerance)
		}
		// Near a cusp, the straight lines of a coarse contour stray by more than the thickness.
		stations[i].Upper = 2*p[1] >= heightOn(upper, p[0])+heightOn(lower, p[0])
	}
	drawn := section.base.(kind.Section).Draw(stations, 0)
	return &mesh{newAround(drawn, nodes, section.aroundParams), section}, nil
}

// splinedSurfaces returns the surfaces of a normalized contour as fine polylines from the nose.
func splinedSurfaces(c airfoil.Contour) (upper, lower [][]float64, err error) {
	x := airfoil.Stations(513)
	above, below, err := airfoil.Ordinates(c, x)
	if err != nil {
		return nil, nil, err
	}
	surface := func(y, end []float64) (line [][]float64) {
		for i := 0; i < len(x) && x[i] < end[0]; i++ {
			line = append(line, []float64{x[i], y[i]})
		}
		return append(line, end)
	}
	return surface(above, c[:2]), surface(below, c[len(c)-2:]), nil
}

// isNear reports whether p is within nodeTolerance of a polyline of rising x.
func isNear(line [][]float64, p []float64) bool {
	i := sort.Search(len(line)-1, func(i int) bool { return line[i+1][0] >= p[0]-nodeTolerance })
	for ; i+1 < len(line) && line[i][0] <= p[0]+nodeTolerance; i++ {
		if toSegment(line[i], line[i+1], p) <= nodeTolerance {
			return true
		}
	}
	return false
}

// toSegment returns the distance of p from the segment between a and b.
func toSegment(a, b, p []float64) float64 {
	ux, uy, px, py := b[0]-a[0], b[1]-a[1], p[0]-a[0], p[1]-a[1]
	t := min(1, max(0, (px*ux+py*uy)/(ux*ux+uy*uy+1e-300)))
	return math.Hypot(px-t*ux, py-t*uy)
}

func (m *mesh) Store(set tensor.Set, prefix string) kind.Stored {
	set[prefix+"nodes"] = tensor.Of(m.design, len(m.design)/2, 2)
	return kind.Describe("mesh", nil, set, prefix, m.section)
}

func restoreMesh(_ json.RawMessage, parts []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	nodes, err := set.Get(prefix+"nodes", -1, 2)
	if err != nil {
		return nil, err
	}
	if len(parts) != 1 || nodes.Shape[0] > kind.MaxStations {
		return nil, errors.New("a mesh needs one model inside it, and a count of nodes that is in range")
	}
	return newMesh(parts[0], nodes.Values)
}
