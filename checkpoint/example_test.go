package checkpoint_test

import (
	"fmt"

	"github.com/latentopt/latentopt/checkpoint"
)

func Example() {
	packed, _ := checkpoint.Marshal(checkpoint.File{
		Metadata: map[string]string{"kind": "example"},
		Tensors:  map[string]checkpoint.Tensor{"weights": {Shape: []int{2}, Values: []float64{0.5, 2}}},
	})
	file, _ := checkpoint.Unmarshal(packed)
	fmt.Println(file.Tensors["weights"].Values)
	_, err := checkpoint.Unmarshal(packed[:len(packed)/2])
	fmt.Println(err)
	// Output:
	// [0.5 2]
	// not a usable checkpoint: it is cut short
}
