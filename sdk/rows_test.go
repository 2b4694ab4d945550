package sdk

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

var rowKinds = []string{"pca", "kpca", "autoencoder", "atlas"}

// sampled returns n rows that a function makes of uniform numbers.
func sampled(n int, row func(u func() float64) []float64) Data {
	rng := rand.New(rand.NewPCG(1, 2))
	var values []float64
	for range n {
		values = append(values, row(rng.Float64)...)
	}
	return Data{Values: values, Shape: []int{n, len(values) / n}}
}

func trainRows(t *testing.T, data Data, settings TrainSettings) *Model {
	t.Helper()
	m, err := Train(t.Context(), data, settings)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func decodeAt(t *testing.T, m *Model, z ...float64) []float64 { return decodeAll(t, m, z) }

// rebuilt returns the design of the model that is nearest to x.
func rebuilt(t *testing.T, m *Model, x []float64) []float64 {
	t.Helper()
	z := make([]float64, m.LatentDim())
	if _, err := m.Fit(z, x); err != nil {
		t.Fatal(err)
	}
	return decodeAt(t, m, z...)
}

// keepsContract is checkModel, and also counts allocations.
func keepsContract(t *testing.T, m *Model) {
	t.Helper()
	checkModel(t, m)
	z, x := randomUnit(1, 70*m.LatentDim()), make([]float64, 70*m.Size())
	decode := func() { _, _ = m.Decode(x, z), m.JVP(x, z, z) }
	if !testing.Short() && testing.AllocsPerRun(20, decode) > 0 { // the race detector empties pools
		t.Error("decoding allocates")
	}
}

func marshalled(t *testing.T, m *Model) []byte {
	t.Helper()
	saved, err := m.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func reloaded(t *testing.T, m *Model) *Model {
	t.Helper()
	loaded, err := Unmarshal(marshalled(t, m), LoadSettings{})
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// twoSheets has two pieces, and a third column that is often on its bound of 0.2.
func twoSheets(u func() float64) []float64 {
	a, b, side := u(), u(), 4*math.Round(u())
	return []float64{a + side, b, max(a*b, 0.2), 7}
}

func TestRowKindsKeepTheContractAndTheBounds(t *testing.T) {
	data := sampled(300, twoSheets)
	data.Bounds = []float64{0, 5, 0, 1, 0.2, math.Inf(1), 7, 7}
	for _, name := range rowKinds {
		t.Run(name, func(t *testing.T) {
			settings := TrainSettings{Kind: name, LatentDim: 2, Steps: 60, Threads: 1}
			if name == "kpca" {
				settings.Ridge = []float64{1e-3, 1e-2} // a smaller one rounds too coarsely for differences to six digits
			}
			m := trainRows(t, data, settings)
			keepsContract(t, m)
			for z := range slices.Chunk([]float64{-Margin, -Margin, 1 + Margin, 0, 0, 1, 1, 1, 0.49, 1, 0.51, 0}, 2) {
				for j, v := range decodeAt(t, m, z...) {
					if !(v >= data.Bounds[2*j] && v <= data.Bounds[2*j+1]) {
						t.Errorf("column %d is %v at %v", j, v, z)
					}
				}
			}
			if settings.Threads = 3; !bytes.Equal(marshalled(t, m), marshalled(t, trainRows(t, data, settings))) {
				t.Error("three threads train another model than one")
			}
		})
	}
}

func TestUnitsDoNotMatter(t *testing.T) {
	units := []float64{1e-6, 1, 1e7}
	curve := func(s float64) []float64 { return []float64{s, s * s, math.Sin(3 * s)} }
	data := sampled(120, func(u func() float64) []float64 { return floats.MulTo(make([]float64, 3), curve(u()), units) })
	for _, name := range rowKinds {
		m := trainRows(t, data, TrainSettings{Kind: name, Steps: 300})
		if want := map[bool]int{true: 2, false: 1}[name == "pca"]; m.LatentDim() < want || m.LatentDim() > want+1 {
			t.Errorf("%s: %s", name, m.Info().Sizing.Summary)
		}
		for _, s := range []float64{0.1, 0.5, 0.9} {
			got := rebuilt(t, m, floats.MulTo(make([]float64, 3), curve(s), units))
			if floats.Div(got, units); floats.Distance(got, curve(s), 2) > 0.03 {
				t.Errorf("%s rebuilds %v as %v", name, curve(s), got)
			}
		}
	}
}

func TestPCAProjectsAsTheSVDDoesAndSpansTheData(t *testing.T) {
	for _, width := range []int{6, 10000} {
		data := sampled(30, func(u func() float64) []float64 {
			row, a, b := make([]float64, width), u(), u()
			for j := range row {
				row[j] = 5*a*math.Sin(float64(j)) + 2*b*math.Cos(float64(2*j)) + 0.3*u()
			}
			return row
		})
		m := trainRows(t, data, TrainSettings{Kind: "pca", LatentDim: 2, RowSettings: RowSettings{Scale: "none"}})
		centred, mean := mat.NewDense(30, width, slices.Clone(data.Values)), make([]float64, width)
		for j := range mean {
			mean[j] = stat.Mean(mat.Col(nil, j, centred), nil)
		}
		centred.Apply(func(_, j int, v float64) float64 { return v - mean[j] }, centred)
		var svd mat.SVD
		var u, hat, projected mat.Dense
		svd.Factorize(centred, mat.SVDThinU)
		svd.UTo(&u)
		hat.Mul(u.Slice(0, 30, 0, 2), u.Slice(0, 30, 0, 2).T())
		projected.Mul(&hat, centred)
		z := make([]float64, 60)
		if err := m.Encode(z, data.Values); err != nil {
			t.Fatal(err)
		}
		for i, got := range decodeAt(t, m, z...) {
			if want := projected.At(i/width, i%width) + mean[i%width]; math.Abs(got-want) > 1e-6 {
				t.Fatalf("width %d: number %d is %v, want %v", width, i, got, want)
			}
		}
		if floats.Min(z) > 1e-9 || floats.Max(z) < 1-1e-9 {
			t.Errorf("the rows span only %v to %v of the box", floats.Min(z), floats.Max(z))
		}
	}
}

func TestAutoencoderFollowsACurveThatTurnsBack(t *testing.T) {
	arc := func(s float64) []float64 { return []float64{math.Cos(5 * s), math.Sin(5 * s)} }
	m := trainRows(t, sampled(150, func(u func() float64) []float64 { return arc(u()) }), TrainSettings{Kind: "autoencoder", LatentDim: 1})
	for z := 0.1; z < 0.9; z += 0.02 {
		if x := decodeAt(t, m, z); math.Abs(floats.Norm(x, 2)-1) > 0.02 {
			t.Fatalf("%v decodes to %v, off the circle", z, x)
		}
	}
	for s := 0.02; s < 1; s += 0.08 {
		if got := rebuilt(t, m, arc(s)); floats.Distance(got, arc(s), 2) > 0.02 {
			t.Errorf("%v is rebuilt as %v", arc(s), got)
		}
	}
}

func TestAtlasLeavesOutTheGaps(t *testing.T) {
	data := sampled(240, func(u func() float64) []float64 {
		s, piece := u(), math.Floor(3*u())
		return []float64{s + 2*piece, s*s - piece*piece}
	})
	m := trainRows(t, data, TrainSettings{Kind: "atlas", Steps: 300})
	if info := m.Info(); info.LatentDim != 1 || info.Chosen["charts"] != 3 {
		t.Fatalf("chose %v and %s", info.Chosen, info.Sizing.Summary)
	}
	for z := 0.0; z <= 1; z += 0.01 {
		x := decodeAt(t, m, z)
		piece := math.Round((x[0] - 0.5) / 2)
		if s := x[0] - 2*piece; s < -0.15 || s > 1.15 || math.Abs(x[1]-s*s+piece*piece) > 0.1 {
			t.Errorf("%v decodes to %v, on no piece", z, x)
		}
	}
}

func TestAutoSizeSeesThroughNoiseAndNearCopies(t *testing.T) {
	for _, dim := range []int{2, 5} {
		data, centre := Data{Shape: []int{1200, 20}}, make([]float64, 20)
		rng := rand.New(rand.NewPCG(5, 6))
		for i := range 1200 {
			for k := 0; k <= dim && i%10 == 0; k++ {
				weight := rng.Float64()
				for j := range centre {
					if centre[j] += weight * math.Cos(float64(k*j)*math.Pi/20); k == 0 {
						centre[j] = 0.04 * rng.NormFloat64()
					}
				}
			}
			for _, v := range centre {
				data.Values = append(data.Values, v+1e-4*rng.NormFloat64())
			}
			data.Runs = append(data.Runs, i/10)
		}
		sizing := trainRows(t, data, TrainSettings{Kind: "pca"}).Info().Sizing
		if sizing.LatentDim != dim || sizing.Distinct != 120 || sizing.HeldOut%10 != 0 || sizing.HeldOut == 0 || sizing.CodeDim < dim-1 {
			t.Errorf("%d dimensions: %+v", dim, sizing)
		}
	}
	square := sampled(200, func(u func() float64) []float64 { return []float64{u(), u()} })
	if m := trainRows(t, square, TrainSettings{Kind: "pca"}); m.LatentDim() != 2 {
		t.Errorf("a square: %s", m.Info().Sizing.Summary)
	}
}

func TestRowKindsTakeTinyData(t *testing.T) {
	for _, name := range rowKinds {
		for _, data := range []Data{
			{Values: []float64{0, 1, 2, 5}, Shape: []int{2, 2}},
			{Values: []float64{1, 2, 2, 3, 9}, Shape: []int{5, 1}},
			{Values: slices.Repeat([]float64{0, 1, 2, 5}, 20), Shape: []int{40, 2}},
		} {
			m := trainRows(t, data, TrainSettings{Kind: name, Steps: 50})
			if got := rebuilt(t, m, data.Design(0)); floats.Distance(got, data.Design(0), 2) > 0.5 {
				t.Errorf("%s rebuilds %v as %v", name, data.Design(0), got)
			}
		}
	}
}

func TestRowKindsNameWhatIsWrong(t *testing.T) {
	good := sampled(20, twoSheets)
	with := func(change func(*Data)) Data {
		data := good
		change(&data)
		return data
	}
	for want, c := range map[string]struct {
		data     Data
		settings TrainSettings
	}{
		"span at most 4":          {good, TrainSettings{Kind: "pca", LatentDim: 5}},
		"bounds has 2 numbers":    {good, TrainSettings{Kind: "pca", RowSettings: RowSettings{Bounds: []float64{0, 1}}}},
		"bounds of column 1":      {with(func(d *Data) { d.Bounds = []float64{0, 1, 2, 1, 0, 1, 0, 9} }), TrainSettings{Kind: "atlas"}},
		"from 2 to 4, wholly out": {Data{Values: []float64{0, 2, 1, 4}, Shape: []int{2, 2}, Bounds: []float64{0, 1, 0, 1}}, TrainSettings{Kind: "pca"}},
		"same design":             {Data{Values: []float64{1, 2, 1, 2}, Shape: []int{2, 2}}, TrainSettings{Kind: "kpca"}},
		"too large":               {Data{Values: []float64{1e300, -1e300}, Shape: []int{2, 1}}, TrainSettings{Kind: "pca"}},
		"each gamma":              {good, TrainSettings{Kind: "kpca", RowSettings: RowSettings{Gamma: []float64{-1}}}},
		"runs has 1 ids":          {with(func(d *Data) { d.Runs = []int{0} }), TrainSettings{Kind: "pca"}},
		"conditions has 3":        {with(func(d *Data) { d.Conditions = []float64{1, 2, 3} }), TrainSettings{Kind: "pca"}},
		"same conditions":         {with(func(d *Data) { d.Conditions = make([]float64, 20) }), TrainSettings{Kind: "pca"}},
		"conditions of row 19 (c": {with(func(d *Data) { d.Conditions = append(make([]float64, 19), math.NaN()) }), TrainSettings{Kind: "pca"}},
	} {
		if _, err := Train(t.Context(), c.data, c.settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range rowKinds {
		if _, err := Train(ctx, good, TrainSettings{Kind: name, LatentDim: 1}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", name, err)
		}
	}
}
