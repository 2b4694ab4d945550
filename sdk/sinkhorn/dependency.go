package sinkhorn

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/simd"
)

// Dependency returns the Sinkhorn dependency measure of paired rows x[i] and
// codes[i]: the divergence between their joint distribution and the product of
// their own, S(p(x, c), p(x) p(c)). The product is sampled by giving each row of x
// the code of another, chosen by the seed. A pair is one point, x then its code,
// so the scale of the codes sets how much they count. The clouds have no weights.
//
// Unless dx is nil, it is set to the derivative by the points of x.
func Dependency(ctx context.Context, dx []float64, x, codes Cloud, s Settings) (Result, error) {
	if err := errors.Join(x.check("x", dx), codes.check("codes", nil)); err != nil {
		return Result{}, err
	}
	n, width := len(x.Points)/x.Width, x.Width+codes.Width
	switch count := len(codes.Points) / codes.Width; {
	case count != n || n < 2:
		return Result{}, fmt.Errorf("x has %d rows and codes has %d: they need the same count, of at least 2", n, count)
	case x.Weights != nil || codes.Weights != nil:
		return Result{}, errors.New("the dependency measure takes no weights")
	}
	rows, code := simd.View(n, x.Width, x.Points), simd.View(n, codes.Width, codes.Points)
	joint, product := simd.New[float64](n, width), simd.New[float64](n, width)
	cycle := rand.New(rand.NewPCG(uint64(s.Seed), 0)).Perm(n)
	for place, i := range cycle {
		copy(joint.Row(i), rows.Row(i))
		copy(product.Row(i), rows.Row(i))
		copy(joint.Row(i)[x.Width:], code.Row(i))
		copy(product.Row(i)[x.Width:], code.Row(cycle[(place+1)%n]))
	}
	var dJoint, dProduct []float64
	if dx != nil {
		dJoint, dProduct = make([]float64, n*width), make([]float64, n*width)
	}
	result, err := Gradient(ctx, dJoint, dProduct, Cloud{Points: joint.Data, Width: width}, Cloud{Points: product.Data, Width: width}, s)
	if err == nil && dx != nil {
		simd.Axpy(dJoint, 1, dProduct)
		simd.Copy(simd.View(n, x.Width, dx), simd.View(n, width, dJoint).Slice(0, n, 0, x.Width))
	}
	return result, err
}
