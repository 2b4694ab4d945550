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

// fourDigitFamily returns NACA sections, each with its own count of points.
func fourDigitFamily(seed uint64, n int) (data Data) {
	for i, u := 0, randomUnit(seed, 3*n); i < n; i, u = i+1, u[3:] {
		data.Contours = append(data.Contours, airfoil.NACA(0.06*u[0], 0.3+0.3*u[1], 0.06+0.12*u[2], 61+i%40))
	}
	return data
}

func TestTrainingLearnsAFamily(t *testing.T) {
	if testing.Short() {
		t.Skip("trains for seconds without the vector kernels")
	}
	m, err := Train(t.Context(), fourDigitFamily(1, 150), TrainSettings{LatentDim: 4, Steps: 600})
	if err != nil {
		t.Fatal(err)
	}
	checkModel(t, m)
	mean, unseen := 0.0, fourDigitFamily(2, 20).Contours
	for _, section := range unseen {
		distance, err := m.Fit(make([]float64, 4), section)
		if err != nil {
			t.Fatal(err)
		}
		mean += distance / float64(len(unseen))
	}
	if loss := m.Info().Loss; mean > 3e-4 || loss[len(loss)-1] > loss[0]/5 {
		t.Errorf("mean fit %v; the loss went from %v to %v", mean, loss[0], loss[len(loss)-1])
	}
}

func TestSeedFixesTrainingAtAnyThreadCount(t *testing.T) {
	saved := func(seed, threads int) []byte {
		m, err := Train(t.Context(), fourDigitFamily(1, 20), TrainSettings{Steps: 3, Seed: seed, Threads: threads})
		if err != nil {
			t.Fatal(err)
		}
		m.info.Seed = 0
		data, _ := m.MarshalBinary()
		return data
	}
	if one := saved(1, 1); !bytes.Equal(one, saved(1, 2)) || bytes.Equal(one, saved(2, 1)) {
		t.Error("the result must depend on the seed, and not on the threads")
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Train(ctx, fourDigitFamily(1, 20), TrainSettings{Steps: 1e8, Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestCancelledTrainingKeepsTheModelSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	data := fourDigitFamily(1, 20)
	data.Conditions = randomUnit(1, 20)
	m, err := Train(ctx, data, TrainSettings{Steps: 30, Progress: func(done, _ int) {
		if done == 5 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || m == nil || m.ConditionDim() != 1 || !slices.Equal(m.Info().Warnings, []string{"training was stopped at step 5 of 30"}) {
		t.Error(m, err)
	}
}

func TestBoundsMayBeInfinite(t *testing.T) {
	settings := TrainSettings{Kind: "pca", LatentDim: 2}
	settings.Bounds = []float64{0, math.Inf(1), math.Inf(-1), 1}
	m, err := Train(t.Context(), Data{Values: randomUnit(1, 100), Shape: []int{50, 2}}, settings)
	if err != nil {
		t.Fatal(err)
	}
	for corner := range slices.Chunk(decodeAll(t, m, []float64{0, 0, 0, 1, 1, 0, 1, 1}), 2) {
		if !(corner[0] >= 0 && corner[1] <= 1) {
			t.Errorf("%v leaves the bounds", corner)
		}
	}
}

func TestBadDataIsNamed(t *testing.T) {
	section, holed := airfoil.NACA(0, 0.4, 0.12, 61), fourDigitFamily(1, 5)
	holed.Contours[3][7] = math.NaN()
	for cause, data := range map[string]Data{
		"no designs":      {},
		"at least 2":      fourDigitFamily(1, 1),
		"row 3":           holed,
		"all the same":    {Contours: []airfoil.Contour{section, section, section}},
		"b.dat":           {Contours: []airfoil.Contour{section, section[:6]}, Names: []string{"a.dat", "b.dat"}},
		"has 3 numbers":   {Values: []float64{1, 2, 3}, Shape: []int{2, 2}},
		"the option kind": {Values: []float64{1, 2, 3, 4}, Shape: []int{2, 2}},
		"over the limit":  {Shape: []int{1 << 40, 1 << 40}},
	} {
		_, err := Train(t.Context(), data, TrainSettings{Steps: 1})
		requireError(t, err, cause)
	}
}

func TestAnOptionOfAnotherKindIsRefused(t *testing.T) {
	for name, settings := range map[string]TrainSettings{
		"variation": {Kind: "bezier", Variation: new(0.0)},
		"code_dim":  {Kind: "pca", CodeDim: 1},
		"gamma":     {Kind: "pca", RowSettings: RowSettings{Gamma: []float64{1}}},
		"hidden":    {Kind: "egan", RowSettings: RowSettings{Hidden: 8}},
		"charts":    {Kind: "autoencoder", RowSettings: RowSettings{Charts: 2}},
		"scale":     {RowSettings: RowSettings{Scale: "none"}},
	} {
		_, err := Train(t.Context(), fourDigitFamily(1, 4), settings)
		requireError(t, err, "the option "+name+" does not apply")
	}
	// Defaults that are spelled out are no choice.
	trainRows(t, fourDigitFamily(1, 4), TrainSettings{Kind: "pca", LatentDim: 1, Variation: new(0.3), RowSettings: RowSettings{Gamma: []float64{}}})
}
