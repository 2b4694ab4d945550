package neural

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
)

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
