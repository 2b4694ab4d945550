package metrics

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

func near(t *testing.T, name string, got float64, err error, want, tolerance float64) {
	t.Helper()
	if err != nil || !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v (error %v), want %v", name, got, err, want)
	}
}

func TestMMDEqualsItsDefinition(t *testing.T) {
	const size = 3
	rng, values := rand.New(rand.NewPCG(1, 2)), make([]float64, 650*size)
	for i := range values {
		values[i] = 1e4 + rng.NormFloat64() + float64(i)/1000
	}
	kernel := func(a, b []float64) (mean float64) {
		for x := range slices.Chunk(a, size) {
			for y := range slices.Chunk(b, size) {
				mean += math.Exp(-floats.Distance(x, y, 2)/2) * size * size / float64(len(a)*len(b))
			}
		}
		return mean
	}
	a, b := values[:430*size], values[430*size:]
	got, err := MMD(a, b, size, 1)
	near(t, "MMD", got, err, math.Sqrt(kernel(a, a)-2*kernel(a, b)+kernel(b, b)), 1e-9)
	other, err := MMD(a, b, size, 2)
	near(t, "MMD on two threads", other, err, got, 0)
	got, err = MMD(a, a, size, 1)
	near(t, "MMD from itself", got, err, 0, 1e-7)
}

func TestRatiosOfAScaledCopy(t *testing.T) {
	data := slices.Concat(airfoil.NACA(0.02, 0.4, 0.12, 41), airfoil.NACA(0, 0.4, 0.2, 41), airfoil.NACA(0.05, 0.3, 0.08, 41))
	scaled := slices.Clone(data)
	floats.Scale(3, scaled)
	floats.AddConst(7, scaled)
	got, err := Diversity(scaled, data, 82)
	near(t, "diversity", got, err, 9, 1e-9)
	got, err = RVOD(scaled, data, 82)
	near(t, "RVOD", got, err, 1.0/9, 1e-9)
	got, err = RVOD([]float64{0, 0, 1, 0, 2, 4}, []float64{0, 0, 0, 5, 2, 10}, 6) // the steps' variances are 0 and 8, and 2 and 0
	near(t, "RVOD of three points", got, err, 0.25, 1e-12)
}

func TestConsistencyOfKnownMaps(t *testing.T) {
	// For uniform t, the correlation of t with t² is √15 / 4.
	for power, want := range map[float64]float64{0: 0, 1: 1, 2: math.Sqrt(15) / 4} {
		got, err := Consistency(func(designs, codes []float64) error {
			for i, code := range codes {
				designs[i] = math.Pow(code, power)
			}
			return nil
		}, 3, 3, 0, rand.New(rand.NewPCG(1, 2)))
		near(t, "consistency", got, err, want, 2e-3)
	}
}

func TestValidFindsCrossingAndTurningBack(t *testing.T) {
	good := airfoil.NACA(0.04, 0.4, 0.1, 81)
	with := func(i int, v float64) []float64 { return slices.Replace(slices.Clone(good), i, i+1, v) }
	mirrored := slices.Clone(good)
	for point := range slices.Chunk(mirrored, 2) {
		point[1] = -point[1]
	}
	if !Valid(good) {
		t.Error("a NACA section is not valid")
	}
	for name, xy := range map[string][]float64{
		"crossing": with(21, -0.1), "turning back above": with(20, 0.1), "turning back below": with(120, 0.9),
		"NaN": with(21, math.NaN()), "lower surface first": mirrored, "empty": nil,
	} {
		if Valid(xy) {
			t.Errorf("%s counts as valid", name)
		}
	}
}

func TestOrdinateGapOfWedges(t *testing.T) {
	wedge := []float64{1, 0.1, 0, 0, 1, -0.1}
	near(t, "the gap from the same shape", OrdinateGap(wedge, []float64{1, 0.1, 0.3, 0.03, 0, 0, 0.8, -0.08, 1, -0.1}), nil, 0, 1e-15)
	near(t, "the gap from a raised copy", OrdinateGap(wedge, []float64{1, 0.12, 0, 0.02, 1, -0.08}), nil, 0.02, 1e-15)
	// The mean of x² over the stations is 1/4 + 0.49² (101/200).
	near(t, "the gap from a thicker wedge", OrdinateGap(wedge, []float64{1, 1.1, 0, 0, 1, -1.1}), nil, math.Sqrt(0.25+0.49*0.49*0.505), 1e-14)
}

func TestBadSetsAreNamed(t *testing.T) {
	good, second := []float64{0, 1, 2, 4}, func(_ float64, err error) error { return err }
	for cause, err := range map[string]error{
		"have 3 numbers":   second(MMD(good[:3], good, 2, 1)),
		"designs of 0":     second(MMD(good, good, 0, 1)),
		"design 1":         second(MMD(good, []float64{0, 0, math.NaN(), 0}, 2, 1)),
		"2 or more":        second(Diversity(good[:2], good, 2)),
		"all the same":     second(Diversity(good, []float64{0.1, 0.1, 0.1}, 1)),
		"3 or more points": second(RVOD(good, good, 4)),
		"at least 1":       second(Consistency(nil, 0, 1, 0, nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want an error with %q, got %v", cause, err)
		}
	}
}
