// Command models times each operation of some checkpoints from Go, for operations.py.
// It prints a line for each: microseconds and allocations of a call.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"testing"

	"github.com/latentopt/latentopt/sdk"
)

func main() {
	testing.Init()
	flag.Parse()
	if err := flag.Set("test.benchtime", "50ms"); err != nil {
		log.Fatal(err)
	}
	m, err := sdk.Load(flag.Arg(0), sdk.LoadSettings{Threads: 1})
	if err != nil {
		log.Fatal(err)
	}
	z, other := make([]float64, m.LatentDim()), make([]float64, m.LatentDim())
	for i := range z {
		z[i] = 0.3 + 0.4*rand.Float64()
	}
	x, dx, jacobian := make([]float64, m.Size()), make([]float64, m.Size()), make([]float64, m.Size()*len(z))
	for _, call := range []func() error{
		func() error { return m.Decode(x, z) },
		func() error { return m.Jacobian(jacobian, z) },
		func() error { return m.JVP(dx, z, z) },
		func() error { return m.VJP(other, z, dx) },
		func() error { return m.Encode(other, x) },
	} {
		result := testing.Benchmark(func(b *testing.B) {
			for b.Loop() {
				err = cmp.Or(err, call())
			}
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(float64(result.NsPerOp())/1000, result.AllocsPerOp())
	}
}
