package transport

import "github.com/latentopt/latentopt/internal/simd"

// Solver holds the workspace of one thread, which grows to the largest problem
// and is then reused. Its zero value is ready.
type Solver[T simd.Float] struct {
	vectors []T
}

// workspace returns three vectors for the rows and three for the columns.
func (s *Solver[T]) workspace(n, m int) (rows, cols [3][]T) {
	if len(s.vectors) < 3*(n+m) {
		s.vectors = make([]T, 3*(n+m))
	}
	for i := range 3 {
		both := s.vectors[i*(n+m):][:n+m]
		rows[i], cols[i] = both[:n], both[n:]
	}
	return rows, cols
}

// quickFloor is the least exponent of K in a quick plan. It is far above the
// denormals of float32, also in products with the scalings.
const quickFloor = -35

// Plan sets plan, which may be cost itself, to the plan between uniform weights
// after a fixed number of iterations, with ε = blur. Its rows sum to 1/rows.
func (s *Solver[T]) Plan(plan, cost simd.Matrix[T], blur T, iterations int) {
	rows, cols := s.workspace(cost.Rows, cost.Cols)
	u, a, v, b, least := rows[0], rows[1], cols[0], cols[1], cols[2]

	// Less the minima of the rows and then of the columns, each row and column of K holds a 1.
	for i := range cost.Rows {
		simd.Affine(plan.Row(i), 1, cost.Row(i), -simd.Min(cost.Row(i)))
		if i == 0 {
			copy(least, plan.Row(0))
		}
		simd.Lesser(least, least, plan.Row(i))
	}
	for i := range cost.Rows {
		simd.Axpy(plan.Row(i), -1, least)
		simd.Exp(plan.Row(i), -1/blur, plan.Row(i), 0, quickFloor)
	}

	simd.Fill(a, 1/T(len(a)))
	simd.Fill(b, 1/T(len(b)))
	simd.Fill(v, 1)
	balance(u, a, plan, v)
	for range iterations {
		balance(v, b, plan.T(), u)
		balance(u, a, plan, v)
	}
	scale(plan, u, v)
}

// SelfPlan is Plan between a cloud and itself, whose cost is symmetric and least
// on the diagonal. Then u = v, and the mean step u = sqrt(u a / K u) converges in
// a few iterations. The plan sums to 1.
func (s *Solver[T]) SelfPlan(plan, cost simd.Matrix[T], blur T, iterations int) {
	rows, _ := s.workspace(cost.Rows, 0)
	u, a, next := rows[0], rows[1], rows[2]
	least := cost.At(0, 0)
	for i := range cost.Rows {
		simd.Exp(plan.Row(i), -1/blur, cost.Row(i), least/blur, quickFloor)
	}
	simd.Fill(a, 1/T(len(a)))
	simd.Fill(u, 1)
	for range iterations {
		balance(next, a, plan, u)
		simd.Prod(u, u, next)
		simd.Sqrt(u, u, 0)
	}
	simd.MulVec(next, plan, u)
	simd.Affine(next, 1/simd.Dot(next, u), u, 0)
	scale(plan, next, u)
}

// balance sets u = a / (K v), which gives diag(u) K diag(v) the row sums a.
func balance[T simd.Float](u, a []T, kernel simd.Matrix[T], v []T) {
	simd.MulVec(u, kernel, v)
	simd.Quot(u, a, u)
}

// scale sets K = diag(u) K diag(v).
func scale[T simd.Float](kernel simd.Matrix[T], u, v []T) {
	for i, factor := range u {
		row := kernel.Row(i)
		simd.Prod(row, row, v)
		simd.Affine(row, factor, row, 0)
	}
}
