package job_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/job"
)

func ExampleNumbers() {
	fmt.Println(job.Numbers([]byte("0.71 6.5D-03 # lift and drag")))
	// Output: [0.71 0.0065] <nil>
}
