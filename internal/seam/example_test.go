package seam_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/seam"
)

func ExampleChart() {
	low, high := seam.Span(1, 4)
	fmt.Printf("%d %.2f %.2f\n", seam.Chart(0.3, 4), low, high)
	// Output: 1 0.25 0.50
}
