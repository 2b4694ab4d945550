package sdk

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

func evaluate(t *testing.T, m *Model, data Data) Evaluation {
	t.Helper()
	e, err := m.Evaluate(t.Context(), data, EvaluateSettings{Samples: 400})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// ellipses returns contours of 24 points, far from the origin and a thousand units across.
func ellipses(n int) Data {
	data := sampled(n, func(u func() float64) (xy []float64) {
		a, b := 500+300*u(), 200+200*u()
		for j := range 24 {
			sin, cos := math.Sincos(2 * math.Pi * float64(j) / 23)
			xy = append(xy, 1e8+a*cos, b*sin)
		}
		return xy
	})
	data.Shape = []int{n, 24, 2}
	return data
}

// saddle returns rows on a surface, in columns of very different units, with one constant and one that is a sum.
func saddle(n int) Data {
	return sampled(n, func(u func() float64) []float64 {
		a, b := 2*u()-1, 2*u()-1
		return []float64{1e5 + 1e4*a, 1e-3 * b, a * b, 7, a + b}
	})
}

func TestBezierLearnsAirfoilsFromTheirOwnPoints(t *testing.T) {
	if testing.Short() {
		t.Skip("trains for seconds without the vector kernels")
	}
	m := trainRows(t, fourDigitFamily(1, 100), TrainSettings{Kind: "bezier", Steps: 250})
	if info := m.Info(); info.LatentDim != 13 || info.CodeDim != 3 || !info.Airfoil || !slices.Equal(info.Shape, []int{192, 2}) {
		t.Fatalf("%+v", info)
	}
	keepsContract(t, m)
	unseen := fourDigitFamily(2, 40)
	if e := evaluate(t, m, unseen); e.MMD > 0.12 || e.Consistency < 0.98 || math.Abs(e.Diversity-1) > 0.5 || *e.Valid < 0.99 || e.FitMedian > 1e-3 {
		t.Errorf("%+v, valid %v", e, *e.Valid)
	}
	section := airfoil.Transform{X: 3, Chord: 20}.Undo(unseen.Contours[0])
	if distance, err := m.Fit(make([]float64, 13), section); err != nil || distance > 2e-3 {
		t.Error("a section with other points:", distance, err)
	}
	_, err := m.Around(section, AroundSettings{})
	requireError(t, err, "192")
}

func TestBezierTakesAnyContoursAsGiven(t *testing.T) {
	if testing.Short() {
		t.Skip("trains for seconds without the vector kernels")
	}
	data := ellipses(60)
	m := trainRows(t, data, TrainSettings{Kind: "bezier", LatentDim: 2, Steps: 300})
	if e := evaluate(t, m, data); m.Info().Airfoil || m.Info().CodeDim != 2 || e.Valid != nil || e.FitMedian > 10 || math.Abs(*e.RVOD-1) > 0.2 {
		t.Errorf("%+v", e)
	}
}

func TestEGANCoversASurface(t *testing.T) {
	if testing.Short() {
		t.Skip("trains for seconds without the vector kernels")
	}
	data := saddle(400)
	m := trainRows(t, data, TrainSettings{Kind: "egan", Steps: 400})
	if info := m.Info(); info.LatentDim > 3 || info.CodeDim != 2 || info.Sizing.CodeDim != 2 {
		t.Fatalf("%+v", info.Sizing)
	}
	if e := evaluate(t, m, data); e.MMD > 0.1 || math.Abs(e.Diversity-1) > 0.25 || e.FitMedian > 0.03 || e.RVOD != nil {
		t.Errorf("%+v", e)
	}
	off := 0.0
	for x := range slices.Chunk(decodeAll(t, m, randomUnit(1, 200*m.LatentDim())), 5) {
		a, b := (x[0]-1e5)/1e4, x[1]/1e-3
		if off += math.Abs(x[2]-a*b) / 200; x[3] != 7 || math.Abs(x[4]-a-b) > 1e-9 {
			t.Fatalf("%v breaks a law that every row keeps", x)
		}
	}
	if off > 0.04 {
		t.Errorf("the box lies %v off the surface", off)
	}
}

func TestEntropicKindsKeepTheContract(t *testing.T) {
	rows := saddle(30)
	for i := range 30 {
		rows.Conditions = append(rows.Conditions, rows.Design(i)[4])
	}
	for name, data := range map[string]Data{"bezier": fourDigitFamily(1, 6), "egan": rows} {
		settings := TrainSettings{Kind: name, LatentDim: 6, CodeDim: 2, Steps: 4, Threads: 1}
		m := trainRows(t, data, settings)
		keepsContract(t, m)
		if settings.Threads = 2; !bytes.Equal(marshalled(t, m), marshalled(t, trainRows(t, data, settings))) {
			t.Errorf("%s depends on the threads", name)
		}
		if settings.Seed = 1; slices.Equal(m.Info().Loss, trainRows(t, data, settings).Info().Loss) {
			t.Errorf("%s does not depend on the seed", name)
		}
	}
}

func TestEntropicKindsRefuseBadInput(t *testing.T) {
	bezier, same, huge := TrainSettings{Kind: "bezier"}, ellipses(1), ellipses(3)
	same.Values, same.Shape[0] = slices.Repeat(same.Values, 3), 3
	huge.Values[0] = 1e200
	for cause, c := range map[string]struct {
		Data
		TrainSettings
	}{
		"egan kind":                 {saddle(9), bezier},
		"all the same":              {same, bezier},
		"too large":                 {huge, bezier},
		"have 2 points":             {Data{Values: randomUnit(1, 12), Shape: []int{3, 2, 2}}, bezier},
		"not apply to the kind pca": {saddle(9), TrainSettings{Kind: "pca", CodeDim: 1}},
		"code_dim is 3":             {saddle(9), TrainSettings{Kind: "egan", LatentDim: 2, CodeDim: 3}},
	} {
		_, err := Train(t.Context(), c.Data, c.TrainSettings)
		requireError(t, err, cause)
	}
}

func TestEvaluateKnowsAModelsOwnDesigns(t *testing.T) {
	m := loadBuiltin(t, LoadSettings{Points: 161})
	own := Data{Values: decodeAll(t, loadBuiltin(t, LoadSettings{}), randomUnit(1, 60*m.LatentDim())), Shape: []int{60, 193, 2}}
	e := evaluate(t, m, own)
	if e.FitP90 > 1e-6 || *e.Valid != 1 || e.MMD > 0.1 || math.Abs(e.Diversity-1) > 0.5 || e.Designs != 60 || e.Samples != 400 {
		t.Errorf("%+v", e)
	}
	if other := evaluate(t, m, fourDigitFamily(1, 20)); other.MMD < e.MMD || other.FitMedian < 1e-5 {
		t.Errorf("other airfoils give %+v", other)
	}

	_, err := m.Evaluate(t.Context(), saddle(5), EvaluateSettings{})
	requireError(t, err, "row 0")
	_, err = m.Evaluate(t.Context(), fourDigitFamily(1, 1), EvaluateSettings{})
	requireError(t, err, "at least 2")
	ctx, cancel := context.WithCancel(t.Context())
	if _, err = m.Evaluate(ctx, own, EvaluateSettings{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestRowKindsRedrawAirfoilsAsInTraining(t *testing.T) {
	m := trainRows(t, fourDigitFamily(1, 40), TrainSettings{Kind: "pca", LatentDim: 6})
	if e := evaluate(t, m, fourDigitFamily(2, 10)); e.FitMedian > 1e-3 || e.Valid == nil {
		t.Errorf("%+v", e)
	}
}
