package frontier

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/kind/columns"
	"github.com/latentopt/latentopt/internal/simd"
)

// Thin returns the indices of the rows that are no near copy of an earlier one.
// A converged run repeats its optimum to within a small scatter, which an
// estimate of dimension would measure in place of the frontier. Rows are near
// copies within 3% of the radius of all, with each column over its deviation.
func Thin(rows []float64, width int) ([]int, error) {
	if width < 1 || len(rows) == 0 || len(rows)%width != 0 {
		return nil, fmt.Errorf("%d numbers are no rows of width %d", len(rows), width)
	}
	if i := finite.FirstNot(rows); i >= 0 {
		return nil, fmt.Errorf("row %d (counting from 0) has %v, which is not a finite number", i/width, rows[i])
	}
	_, standard, err := columns.Fit(simd.View(len(rows)/width, width, rows), nil, false, 1)
	if err != nil {
		return nil, err
	}
	leaders, _ := cloud.Cover(standard, cloud.NearCopy)
	return leaders, nil
}
