package simd

import (
	"math/rand/v2"
	"testing"
)

func BenchmarkElementwise(b *testing.B) {
	b.Run("float32", benchmarkElementwise[float32])
	b.Run("float64", benchmarkElementwise[float64])
}

func benchmarkElementwise[T Float](b *testing.B) {
	for name, e := range elementwiseKernels[T]() {
		inputs := e.inputs(rand.New(rand.NewPCG(1, 2)), 256)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				e.run(inputs)
			}
		})
	}
}
