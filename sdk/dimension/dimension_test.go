package dimension

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
)

var names = []string{"mle", "twonn", "geomle"}

func cube(n, d int) []float64 {
	rng, rows := rand.New(rand.NewPCG(uint64(n), uint64(d))), make([]float64, n*d)
	for i := range rows {
		rows[i] = rng.Float64()
	}
	return rows
}

// sphere has d+1 columns.
func sphere(n, d int) []float64 {
	rng, rows := rand.New(rand.NewPCG(uint64(n), uint64(d))), make([]float64, n*(d+1))
	for row := range slices.Chunk(rows, d+1) {
		for j := range row {
			row[j] = rng.NormFloat64()
		}
		simd.Affine(row, 1/math.Sqrt(simd.Dot(row, row)), row, 0)
	}
	return rows
}

// plane has 10 columns.
func plane(n int) []float64 {
	rows := simd.New[float64](n, 10)
	simd.Mul(rows, simd.View(n, 2, cube(n, 2)), simd.View(2, 10, sphere(2, 9)))
	return rows.Data
}

func grid(side int) (rows []float64) {
	for i := range side * side {
		rows = append(rows, 0.1*float64(i/side), 0.1*float64(i%side))
	}
	return rows
}

func estimate(t *testing.T, rows []float64, width int, s Settings) Result {
	t.Helper()
	r, err := Estimate(t.Context(), rows, width, s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSpheresAndCubes(t *testing.T) {
	for d := 2; d <= 6 && (d == 2 || !testing.Short()); d++ {
		for _, method := range names {
			for shape, rows := range map[string][]float64{"cube": cube(2000, d), "sphere": sphere(2000, d)} {
				r := estimate(t, rows, len(rows)/2000, Settings{Method: method})
				if math.Abs(r.Dimension/float64(d)-1) > 0.15 || !r.Reliable {
					t.Errorf("%s of %d: %+v", shape, d, r)
				}
			}
		}
	}
}

// The ratios T_2 / T_1 of these points are 3, 2, 3/2, 3/2 and 3/2.
func TestFivePointsOnALine(t *testing.T) {
	line := []float64{0, 1, 3, 7, 15}
	if r := estimate(t, line, 1, Settings{Method: "twonn"}); math.Abs(r.Dimension-1.833) > 5e-4 || r.Reliable {
		t.Errorf("%+v", r)
	}
	if r := estimate(t, line, 1, Settings{K: 2}); math.Abs(r.Dimension-5/math.Log(6*1.5*1.5*1.5)) > 1e-12 {
		t.Errorf("%+v", r)
	}
}

func TestRepeatsAndUnitsDoNotMatter(t *testing.T) {
	rows := plane(500)
	thrice := slices.Concat(rows, rows, rows)
	simd.Affine(thrice[:len(rows)], 1+0x1p-51, rows, 1e-16)
	for _, method := range names {
		s := Settings{Method: method}
		want := estimate(t, rows, 10, s).Dimension
		if r := estimate(t, thrice, 10, s); math.Abs(r.Dimension-want) > 1e-8 || r.Repeats != 1000 || r.Rows != 500 {
			t.Errorf("with repeats: %+v, want %v", r, want)
		}
		for _, unit := range []float64{1e-200, 1e-3, 1e3, 1e200} {
			scaled := slices.Clone(rows)
			simd.Affine(scaled, unit, scaled, 0)
			if r := estimate(t, scaled, 10, s); math.Abs(r.Dimension-want) > 1e-8 {
				t.Errorf("in units of %v: %+v, want %v", unit, r, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	holed := plane(30)
	holed[73] = math.NaN()
	for _, c := range []struct {
		rows  []float64
		width int
		s     Settings
		want  string
	}{
		{nil, 3, Settings{}, "no data"},
		{plane(30), 0, Settings{}, "no data"},
		{plane(30)[:297], 10, Settings{}, "row 29 has 7 values"},
		{holed, 10, Settings{}, "row 7, column 3"},
		{slices.Repeat([]float64{1, 2}, 50), 2, Settings{}, "has 1 among its 50"},
		{make([]float64, 100), 2, Settings{Method: "twonn"}, "has 1 among its 50"},
		{plane(30), 10, Settings{K: 30}, "at least 31 distinct rows"},
		{plane(30), 10, Settings{Method: "geomle"}, "at least 51 distinct rows"},
		{plane(30), 10, Settings{Method: "geomle", K: 2}, "option k"},
		{plane(30), 10, Settings{Method: "pca"}, "option method"},
		{grid(20), 2, Settings{Method: "twonn"}, "regular grid"},
		{grid(20), 2, Settings{K: 3}, "regular grid"},
	} {
		if _, err := Estimate(t.Context(), c.rows, c.width, c.s); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Estimate(ctx, plane(30), 10, Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestTooLittleData(t *testing.T) {
	for _, method := range names {
		r := estimate(t, cube(300, 30), 30, Settings{Method: method})
		if r.Reliable || !strings.Contains(r.Warnings[0], "too little data") {
			t.Errorf("%+v", r)
		}
	}
}

// Noise across a plane shows only once the rows lie close, so the estimate drifts upwards.
func TestStudy(t *testing.T) {
	rows := plane(800)
	var done, total int
	s := Settings{Study: true, Threads: 1, Progress: func(d, all int) {
		if d < done || d > all {
			t.Errorf("progress went from %d to %d of %d", done, d, all)
		}
		done, total = d, all
	}}
	r := estimate(t, rows, 10, s)
	if done != total || !r.Reliable || len(r.Study) != 18 || r.Study[16] != (Sample{800, 10, r.Dimension, 0}) || r.Study[0].Deviation == 0 {
		t.Errorf("%d of %d, %+v", done, total, r)
	}
	if other := estimate(t, rows, 10, Settings{Study: true, Threads: 2}); !reflect.DeepEqual(r, other) {
		t.Errorf("two threads give %+v", other)
	}
	simd.Axpy(rows, 0.04, cube(800, 10))
	if r := estimate(t, rows, 10, Settings{Study: true}); r.Reliable || !strings.Contains(r.Warnings[0], "not converged") {
		t.Errorf("with noise: %+v", r)
	}
}
