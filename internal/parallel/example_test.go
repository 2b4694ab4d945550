package parallel_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/parallel"
)

// Each block has its own partial sum, so the order of the additions is the same on any count of threads.
func ExampleBlocks() {
	const n, size = 1000, 250
	sums := make([]int, n/size)
	parallel.Blocks(0, n, size, func(_, from, to int) {
		for i := from; i < to; i++ {
			sums[from/size] += i
		}
	})
	fmt.Println(sums)
	// Output: [31125 93625 156125 218625]
}
