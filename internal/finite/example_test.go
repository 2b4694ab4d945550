package finite_test

import (
	"fmt"
	"math"

	"github.com/latentopt/latentopt/internal/finite"
)

func Example() {
	fmt.Println(finite.Is(math.MaxFloat64), finite.All(0, math.NaN()), finite.FirstNot([]float64{1, math.Inf(-1)}))
	// Output: true false 1
}
