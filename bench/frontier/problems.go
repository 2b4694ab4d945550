package main

import (
	"math"
	"math/rand/v2"
	"slices"
)

// problem is a family of losses to minimize, one for each set of conditions.
type problem struct {
	name string
	box  []float64
	// loss is 0 or near it at the optimum.
	loss func(x, conditions []float64) float64
	// least returns the loss at the optimum.
	least func(conditions []float64) float64
}

// curve is the paper's x₁(t), moved by offset × (-1, 1).
func curve(t, offset float64) []float64 {
	u := t - 0.7
	return []float64{t - offset, 2.0/3*(10*u*u*u+5*u*u+0.1*u+0.5) + offset}
}

// toy is the paper's loss t g(x | x₁) + (1 - t) g(x | x₂), with g(x | y) = 1 - exp(-20 |x - y|²).
// With an offset, the optimum jumps from x₂ to x₁ at t = 0.5.
func toy(name string, offset float64) problem {
	well := func(x, centre []float64) float64 {
		dx, dy := x[0]-centre[0], x[1]-centre[1]
		return 1 - math.Exp(-20*(dx*dx+dy*dy))
	}
	loss := func(x, c []float64) float64 {
		return c[0]*well(x, curve(c[0], 0)) + (1-c[0])*well(x, curve(c[0], offset))
	}
	// Each well moves the other's bottom by under 4e-5, and lowers it by under 3e-8.
	least := func(c []float64) float64 { return min(loss(curve(c[0], 0), c), loss(curve(c[0], offset), c)) }
	return problem{name, []float64{-0.6, 1.1, -0.5, 1.4}, loss, least}
}

var easy, hard = toy("easy", 0), toy("hard", 0.5)

// family has 30 variables and 2 conditions. Its optimum is a curved sheet, each
// variable a random wave of the conditions, and its loss is a bowl with coupled
// variables, curvatures from 0.1 to 10, and a logarithm that makes it no quadratic.
func family() problem {
	const n = 30
	rng := rand.New(rand.NewPCG(30, 2))
	var waves [n][3]float64
	for j := range waves {
		waves[j] = [3]float64{2 * rng.NormFloat64(), 2 * rng.NormFloat64(), 2 * math.Pi * rng.Float64()}
	}
	loss := func(x, c []float64) float64 {
		sum, before := 0.0, 0.0
		for j, w := range waves {
			gap := x[j] - 0.5 - 0.3*math.Sin(w[0]*c[0]+w[1]*c[1]+w[2])
			coupled := gap + 0.5*before
			sum += math.Pow(10, 2*float64(j*7%n)/(n-1)-1) * (coupled * coupled)
			before = gap
		}
		return math.Log1p(sum)
	}
	return problem{"family", slices.Repeat([]float64{0, 1}, n), loss, func([]float64) float64 { return 0 }}
}

// evenly returns n conditions from 0 to 1.
func evenly(n int) (conditions [][]float64) {
	for i := range n {
		conditions = append(conditions, []float64{float64(i) / float64(n-1)})
	}
	return conditions
}

// unseen returns a random condition from each of n equal parts of a range.
func unseen(n int, low, high float64, seed int) (conditions [][]float64) {
	rng := rand.New(rand.NewPCG(uint64(seed), 1))
	for i := range n {
		conditions = append(conditions, []float64{low + (high-low)*(float64(i)+rng.Float64())/float64(n)})
	}
	return conditions
}
