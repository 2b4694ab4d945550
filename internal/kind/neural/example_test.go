package neural_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/neural"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

func ExampleNewPlain() {
	layout := nn.Layout{Widths: []int{1, 4, 2}, Activation: nn.SiLU}
	decoder := nn.View(layout, make([]float64, layout.Size()))
	copy(decoder.Skip.Data, []float64{1, 10}) // the network's input is 2z - 1
	x := simd.New[float64](1, 2)
	neural.NewPlain(neural.Weights{Decoder: decoder}).Decode(x, kind.AsRow([]float64{0.75}))
	fmt.Println(x.Data)
	// Output: [0.5 5]
}
