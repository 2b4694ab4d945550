package spectral

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// sheet returns the job of two variables for centred rows of waves along a sheet, with some noise.
func sheet(count, width int, noise float64) kind.Job {
	rng, rows := rand.New(rand.NewPCG(1, 2)), simd.New[float64](count, width)
	for i := range count {
		a, b := rng.Float64(), rng.Float64()
		for j := range width {
			rows.Row(i)[j] = math.Sin(3*a*math.Sin(float64(j))+2*b*math.Cos(float64(j*j))) + noise*rng.NormFloat64()
		}
	}
	linalg.Subtract(rows, rows, linalg.Mean(rows), 1)
	return kind.Job{Rows: rows, LatentDim: 2, Threads: 1, Progress: func(int, int) {}, Chose: func(string, float64) {}}
}

func trainKernel(t *testing.T, job kind.Job, gamma float64, ridges ...float64) kind.Map {
	t.Helper()
	m, err := TrainKernel(t.Context(), job, []float64{gamma}, ridges)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func decode(m kind.Map, z ...float64) []float64 {
	_, size := m.Dims()
	x := make([]float64, size)
	m.Decode(kind.AsRow(x), kind.AsRow(z))
	return x
}

func kernelOf(rows *mat.Dense, gamma float64) *mat.Dense {
	n, _ := rows.Dims()
	k := mat.NewDense(n, n, nil)
	k.Apply(func(i, j int, _ float64) float64 {
		return math.Exp(-gamma * math.Pow(floats.Distance(rows.RawRowView(i), rows.RawRowView(j), 2), 2))
	}, k)
	return k
}

// The rows are wide enough for the search to start on a sketch.
func TestKernelMapHoldsTheRidgeFitOfEachRow(t *testing.T) {
	const n, width, gamma, ridge = 40, 1100, 1e-3, 1e-2
	job := sheet(n, width, 0.05)
	m, rows := trainKernel(t, job, gamma, ridge), mat.NewDense(n, width, job.Rows.Data)

	centring := mat.NewDense(n, n, kind.Identity(n).Data)
	floats.AddConst(-1.0/n, centring.RawMatrix().Data)
	var centred, u, scores, ridged, weights, want mat.Dense
	centred.Product(centring, kernelOf(rows, gamma), centring)
	var svd mat.SVD
	svd.Factorize(&centred, mat.SVDThinU)
	svd.UTo(&u)
	values := svd.Values(nil)
	scores.Apply(func(_, j int, v float64) float64 { return v * math.Sqrt(values[j]) }, u.Slice(0, n, 0, 2))
	k := kernelOf(&scores, gamma)
	ridged.Scale(ridge, mat.NewDense(n, n, kind.Identity(n).Data))
	ridged.Add(&ridged, k)
	if err := weights.Solve(&ridged, rows); err != nil {
		t.Fatal(err)
	}
	want.Mul(k, &weights)
	for i := range n {
		if square := kind.Nearest(m, make([]float64, 2), want.RawRowView(i)); !(square < 1e-16) {
			t.Errorf("the fit of row %d is %v from the map", i, math.Sqrt(square))
		}
	}
}

func TestKernelMapDropsOnlyNegligibleAxes(t *testing.T) {
	for noise, drops := range map[float64]bool{1e-5: true, 0.1: false} {
		job := sheet(200, 400, noise)
		// Two equal ridges make a search, which changes nothing but what is dropped.
		m, whole := trainKernel(t, job, 1e-2, 1e-3, 1e-3), trainKernel(t, job, 1e-2, 1e-3)
		if _, dropped := m.(*linear); dropped != drops {
			t.Errorf("noise %v: dropped axes: %v", noise, dropped)
		}
		want, z := decode(whole, 0.3, 0.6), make([]float64, 2)
		if gap := floats.Distance(decode(m, 0.3, 0.6), want, math.Inf(1)); !(gap < 1e-5) {
			t.Errorf("noise %v: the design moved by %v", noise, gap)
		}
		if kind.Nearest(m, z, want); !floats.EqualApprox(z, []float64{0.3, 0.6}, 1e-6) {
			t.Errorf("noise %v: the design is encoded as %v", noise, z)
		}
	}
}

func TestNoSearchImprovesOnTheLinearGuess(t *testing.T) {
	job := sheet(30, 9, 0.1)
	job.LatentDim = 4
	m, err := TrainLinear(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	simd.Affine(job.Rows.Data, 2, job.Rows.Data, 0) // so that most lie beyond the box
	for i := range job.Rows.Rows {
		got, want := make([]float64, 4), []float64{0.5, 0.5, 0.5, 0.5}
		square, least := kind.Nearest(m, got, job.Rows.Row(i)), kind.Descend(m, want, job.Rows.Row(i))
		if !floats.EqualApprox(got, want, 1e-6) || math.Abs(square-least) > 1e-9 {
			t.Errorf("row %d: %v at %v, and a search finds %v at %v", i, square, got, least, want)
		}
	}
}

func ExampleTrainLinear() {
	rows := simd.View(3, 2, []float64{1, 1, 4, 5, 7, 9})
	m, err := TrainLinear(context.Background(), kind.Job{Rows: rows, LatentDim: 1})
	ends := simd.New[float64](2, 2)
	m.Decode(ends, simd.View(2, 1, []float64{0, 1}))
	fmt.Printf("%.1f to %.1f, %v\n", ends.Row(0), ends.Row(1), err)
	// Output: [1.0 1.0] to [7.0 9.0], <nil>
}
