package transport

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
)

// lineCost returns the squared distances between random points of [0, 1] and of [shift, shift+1].
// The points of both start alike, so shift 0 and n = m give a symmetric cost.
func lineCost[T simd.Float](n, m int, shift float64) simd.Matrix[T] {
	rng := rand.New(rand.NewPCG(1, 2))
	x := make([]float64, max(n, m))
	for i := range x {
		x[i] = rng.Float64()
	}
	cost := simd.New[T](n, m)
	for i := range cost.Data {
		d := x[i/m] - x[i%m] - shift
		cost.Data[i] = T(d * d)
	}
	return cost
}

// Between two pairs with the cost 0 on the diagonal and c off it, the plan's
// diagonal is 1 / (2 + 2 exp(-c/ε)). A cost added to a row or column changes nothing.
func TestPairsInClosedForm(t *testing.T) {
	var s Solver[float64]
	plan, want := simd.New[float64](2, 2), 1/(2+2*math.Exp(-3/2.0))
	s.Plan(plan, simd.View(2, 2, []float64{1000, 1010, 3, 7}), 2, 50)
	cross := plan.At(1, 1)
	s.SelfPlan(plan, simd.View(2, 2, []float64{0, 3, 3, 0}), 2, 5)
	if self := plan.At(1, 1); !(math.Abs(cross-want)+math.Abs(self-want) < 1e-12) {
		t.Errorf("got %v and %v, want %v", cross, self, want)
	}
}

func TestQuickPlansAreSafeAtAnyBlur(t *testing.T) {
	var s Solver[float32]
	for _, blur := range []float32{1e-12, 1e-4, 0.1, 1e6} {
		cross, self := lineCost[float32](37, 50, 3), lineCost[float32](37, 37, 0)
		s.Plan(cross, cross, blur, 100)
		s.SelfPlan(self, self, blur, 10)
		for _, plan := range []simd.Matrix[float32]{cross, self} {
			for i := range plan.Rows {
				if sum := simd.Sum(plan.Row(i)); !(math.Abs(float64(sum)*37-1) < 1e-2) || simd.Min(plan.Row(i)) < 0 {
					t.Fatalf("blur %v: row %d sums to %v", blur, i, sum)
				}
			}
		}
	}
}

func TestQuickPlansDoNotAllocate(t *testing.T) {
	var s Solver[float32]
	cost, plan := lineCost[float32](20, 20, 0), simd.New[float32](20, 20)
	if n := testing.AllocsPerRun(2, func() { s.Plan(plan, cost, 1, 3); s.SelfPlan(plan, cost, 1, 3) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// Given enough iterations, a quick plan is the converged one, and the value is that of the plan.
func TestQuickAndConvergedPlansAgree(t *testing.T) {
	const n, epsilon = 30, 0.05
	weights := slices.Repeat([]float64{1.0 / n}, n)
	var s Solver[float64]
	for _, self := range []bool{false, true} {
		quick, solve, cost := s.Plan, Solve, lineCost[float64](n, n, 0.3)
		if self {
			quick, solve, cost = s.SelfPlan, SolveSelf, lineCost[float64](n, n, 0)
		}
		want, got := simd.New[float64](n, n), simd.New[float64](n, n)
		quick(want, cost, epsilon, 500)
		report, err := solve(t.Context(), got, Problem{cost, weights, weights, epsilon, 1e-12, 1000, 1, false})
		primal := 0.0
		for i, p := range want.Data {
			primal += p * (cost.Data[i] + epsilon*math.Log(p*n*n))
		}
		if gap := simd.Manhattan(got.Data, want.Data); err != nil || !(gap+math.Abs(report.Value-primal) < 1e-10) {
			t.Errorf("self %v: %+v, %v; the plans differ by %v, and the primal value is %v", self, report, err, gap, primal)
		}
	}
}

func ExampleSolve() {
	half, plan := []float64{0.5, 0.5}, simd.New[float64](2, 2)
	report, err := Solve(context.Background(), plan, Problem{
		Cost: simd.View(2, 2, []float64{1, 5, 5, 1}), A: half, B: half, Epsilon: 0.01, Tolerance: 1e-9, Iterations: 100,
	})
	fmt.Printf("%.2f %.2f %v\n", plan.Data, report.Value, err)
	// Output: [0.50 0.00 0.00 0.50] 1.01 <nil>
}
