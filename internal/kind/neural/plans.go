package neural

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
)

type planner[T simd.Float] struct{}

func (planner[T]) Plan(plan, cost simd.Matrix[T], blur T, iterations int) {
	u, v := make([]T, cost.Rows), make([]T, cost.Cols)
	for i := range u {
		simd.Exp(plan.Row(i), -1/blur, cost.Row(i), simd.Min(cost.Row(i))/blur, -40)
	}
	simd.Affine(v, 0, v, 1)
	for range iterations {
		for i := range u {
			u[i] = 1 / (T(len(u)) * simd.Dot(plan.Row(i), v))
		}
		simd.Mul(simd.View(1, len(v), v), simd.View(1, len(u), u), plan)
		for j := range v {
			v[j] = 1 / (T(len(v)) * v[j])
		}
	}
	for i := range u {
		simd.Prod(plan.Row(i), plan.Row(i), v)
		simd.Affine(plan.Row(i), u[i], plan.Row(i), 0)
	}
}

func (p planner[T]) SelfPlan(plan, cost simd.Matrix[T], blur T, iterations int) {
	p.Plan(plan, cost, blur, iterations)
}

func principal(rows kind.Matrix, n int) (mean []float64, axes kind.Matrix, deviations []float64) {
	var pc stat.PC
	var vectors mat.Dense
	pc.PrincipalComponents(mat.NewDense(rows.Rows, rows.Cols, rows.Data), nil)
	pc.VectorsTo(&vectors)
	variances := pc.VarsTo(nil)
	n = min(n, len(variances))
	mean, axes = make([]float64, rows.Cols), simd.New[float64](n, rows.Cols)
	for i := range rows.Rows {
		simd.Axpy(mean, 1/float64(rows.Rows), rows.Row(i))
	}
	for k := range n {
		mat.Col(axes.Row(k), k, &vectors)
		deviations = append(deviations, math.Sqrt(variances[k]))
	}
	return mean, axes, deviations
}
