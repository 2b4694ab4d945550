package nn

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

const (
	maxDepth = 16
	maxWidth = 1 << 20
)

// Blocks returns the network's matrices in the order of its parameters.
func (n Net[T]) Blocks() []simd.Matrix[T] { return append(slices.Clone(n.Layers), n.Skip) }

func blockName(prefix string, l Layout, i int) string {
	if i == len(l.Widths)-1 {
		return prefix + "skip"
	}
	return prefix + "layer" + strconv.Itoa(i)
}

// Store adds a network's matrices to the set.
func Store(set tensor.Set, prefix string, n Net[float64]) {
	for i, block := range n.Blocks() {
		set[blockName(prefix, n.Layout, i)] = tensor.Of(block.Data, block.Rows, block.Cols)
	}
}

// Restore undoes Store, and checks the layout and the tensors.
func Restore(set tensor.Set, prefix string, l Layout) (Net[float64], error) {
	depth := len(l.Widths) - 1
	if depth < 1 || depth > maxDepth || slices.Min(l.Widths) < 1 || slices.Max(l.Widths) > maxWidth || l.Activation != SiLU && l.Activation != ELU {
		return Net[float64]{}, fmt.Errorf("no network has widths %v and activation %q", l.Widths, l.Activation)
	}
	var params []float64
	for i := range depth + 1 {
		rows, cols := l.Inputs(), l.Outputs()
		if i < depth {
			rows, cols = l.Widths[i]+1, l.Widths[i+1]
		}
		t, err := set.Get(blockName(prefix, l, i), rows, cols)
		if err != nil {
			return Net[float64]{}, err
		}
		params = append(params, t.Values...)
	}
	return View(l, params), nil
}
