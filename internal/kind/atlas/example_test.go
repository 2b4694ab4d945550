package atlas_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/atlas"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/simd"
)

func ExampleJoin() {
	piece := func(from float64) kind.Map { return spectral.Linear([]float64{from}, kind.Identity(1), nil) }
	x := simd.New[float64](2, 1)
	atlas.Join([]kind.Map{piece(0), piece(10)}).Decode(x, simd.View(2, 1, []float64{0.25, 0.75}))
	fmt.Println(x.Data)
	// Output: [0.5 10.5]
}
