package cloud_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/simd"
)

func ExampleCover() {
	rows := simd.View(4, 1, []float64{0, 0.001, 5, 5.001})
	fmt.Println(cloud.Cover(rows, cloud.NearCopy))
	// Output: [0 2] [0 0 1 1]
}
