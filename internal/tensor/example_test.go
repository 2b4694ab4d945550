package tensor_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/tensor"
)

func Example() {
	set := tensor.Set{"weights": tensor.Of([]float64{1, 2, 3, 4, 5, 6}, 2, 3)}
	weights, err := set.Get("weights", -1, 3)
	fmt.Println(tensor.Size(weights.Shape), weights.Single, err)
	_, err = set.Get("weights", 3, 2)
	fmt.Println(err, tensor.Size([]int{1 << 31, 1 << 31, 4}))
	// Output:
	// 6 true <nil>
	// tensor "weights" has shape [2 3], want [3 2] -1
}
