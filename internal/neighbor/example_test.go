package neighbor_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/latentopt/latentopt/internal/neighbor"
	"github.com/latentopt/latentopt/internal/simd"
)

// Repeated rows count once.
func Example() {
	cloud := neighbor.Distinct(simd.View(4, 1, []float64{0, 0, 1, 4}))
	nearest, err := neighbor.Nearest(context.Background(), cloud, 1, 1, func(int) {})
	if err != nil {
		log.Fatal(err)
	}
	for point, row := range cloud.Rows {
		near := nearest[point][0]
		fmt.Println("row", row, "is", math.Sqrt(near.Square), "from row", cloud.Rows[near.Point])
	}
	// Output:
	// row 0 is 1 from row 2
	// row 2 is 1 from row 0
	// row 3 is 3 from row 2
}
