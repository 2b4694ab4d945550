package xfoil_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/xfoil"
)

func ExampleParsePoint() {
	p, err := xfoil.ParsePoint("alpha=4,re=1e6")
	fmt.Println(*p.Alpha, p.Reynolds, p.Ncrit, err)
	// Output: 4 1e+06 9 <nil>
}
