package linalg_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

func ExamplePCA() {
	rows := simd.View(3, 2, []float64{1, 1, 4, 5, 7, 9}) // on a line, 5 apart
	c, err := linalg.PCA(rows, 1, 1)
	fmt.Printf("%.1f %.1f %.1f %v\n", c.Mean, c.Axes.Row(0), c.Variances, err)
	// Output: [4.0 5.0] [0.6 0.8] [25.0] <nil>
}
