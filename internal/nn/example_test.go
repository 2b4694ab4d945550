package nn_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

func ExamplePass() {
	layout := nn.Layout{Widths: []int{1, 1, 1}, Activation: nn.ELU}
	net := nn.View(layout, []float64{2, 1, 3, 0, 0.5}) // 3 elu(2x + 1) + x / 2
	var pass nn.Pass[float64]
	y, slope, one := simd.New[float64](1, 1), simd.New[float64](1, 1), simd.View(1, 1, []float64{1})
	pass.Forward(net, y, one)
	pass.Tangent(slope, one)
	fmt.Println(y.Data, slope.Data)
	// Output: [9.5] [6.5]
}
