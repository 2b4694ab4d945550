package option_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/option"
)

type settings struct {
	K      int    `option:"k" default:"10" min:"2" help:"neighbours of each row"`
	Method string `option:"method" default:"mle" help:"estimator"`
}

func (settings) Choices() map[string][]string {
	return map[string][]string{"method": {"mle", "twonn"}}
}

func Example() {
	var s settings
	fmt.Println(option.Set(&s, "method", "pca"))
	fmt.Println(option.Set(&s, "method", "TwoNN"), option.Resolve(&s), s)
	// Output:
	// option method: "pca" is none of mle, twonn
	// <nil> <nil> {10 twonn}
}
