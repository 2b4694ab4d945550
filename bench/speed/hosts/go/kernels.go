package main

import (
	"log"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk"
)

// kernel returns a call of a product or a factorization, which leaves one number of its result in out.
func (d *driver) kernel(name string) func() {
	a, work, threads := matrix[float64](d.x, false), matrix[float64](d.x, false), parallel.Threads(0)
	switch name {
	case "float32":
		return product[float32](d)
	case "float64":
		return product[float64](d)
	case "cholesky":
		return func() {
			simd.Copy(work, a)
			check(linalg.Cholesky(work, threads))
			d.out[0] = work.Data[len(work.Data)-1]
		}
	case "inverse":
		return func() { linalg.Inverse(work, a, threads); d.out[0] = work.Data[0] }
	case "eigen":
		return func() { values, _, err := linalg.Eigen(a); d.out[0] = must(values, err)[0] }
	}
	log.Fatalf("no operation %s", name)
	return nil
}

// product multiplies x by y. The option "transposed" names the one that is stored as its transpose.
func product[T simd.Float](d *driver) func() {
	a, b := matrix[T](d.x, d.options["transposed"] == "x"), matrix[T](d.y, d.options["transposed"] == "y")
	c := simd.New[T](a.Rows, b.Cols)
	if b.Cols == 1 {
		return func() { simd.MulVec(c.Data, a, b.Data); d.out[0] = float64(c.Data[0]) }
	}
	return func() { simd.Mul(c, a, b); d.out[0] = float64(c.Data[0]) }
}

func matrix[T simd.Float](data sdk.Data, transposed bool) simd.Matrix[T] {
	m := simd.New[T](data.Len(), width(data))
	for i, v := range data.Values {
		m.Data[i] = T(v)
	}
	if transposed {
		return m.T()
	}
	return m
}
