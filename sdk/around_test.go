package sdk

import (
	"math"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// windSection is 24% thick with a 1% blunt tail, which few known airfoils are.
func windSection(points int) airfoil.Contour {
	c := airfoil.NACA(0.02, 0.4, 0.24, points)
	opening := 0.01 - (c[1] - c[len(c)-1])
	for i := 0; i < len(c); i += 2 {
		c[i+1] += math.Copysign(opening/2, float64(points-1-i)) * c[i]
	}
	contour, _, err := airfoil.Normalize(c)
	return sure(contour, err)
}

var bladeFrame = airfoil.Transform{X: 40, Y: -7, Chord: 202, Angle: 13}

func backwards(xy []float64) []float64 {
	points := slices.Collect(slices.Chunk(xy, 2))
	slices.Reverse(points)
	return slices.Concat(points...)
}

func greatestGap(a, b []float64) (gap float64) {
	for i := range a {
		gap = max(gap, math.Abs(a[i]-b[i]))
	}
	return gap
}

// A symmetric NACA section has the model's own stations, so the two compare point by point.
func TestAroundAddsTheModelsDisplacements(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{})
	design := airfoil.NACA(0, 0.4, 0.15, model.Shape()[0])
	mirrored := bladeFrame
	mirrored.Mirrored = true
	for _, frame := range []airfoil.Transform{bladeFrame, mirrored} {
		mine := sure(model.Around(backwards(frame.Undo(design)), AroundSettings{}))
		z := randomUnit(1, model.LatentDim())
		want := decodeAll(t, model, z)
		simd.Axpy(want, -1, decodeAll(t, model, mine.Start()))
		simd.Axpy(want, 1, design)
		if gap := greatestGap(decodeAll(t, mine, z), backwards(frame.Undo(want))) / frame.Chord; gap > 1e-9 {
			t.Errorf("%+v: the designs differ by %v chords", frame, gap)
		}
	}
}

func TestAroundIsExactSmoothAndSaved(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{})
	design := backwards(bladeFrame.Undo(windSection(140)))
	for _, radius := range []float64{0, 0.1} {
		mine := sure(model.Around(design, AroundSettings{Radius: radius}))
		loaded := sure(Unmarshal(sure(mine.MarshalBinary()), LoadSettings{}))
		unchanged(t, decodeAll(t, mine, mine.Start()), design)
		unchanged(t, decodeAll(t, loaded, loaded.Start()), design)

		z := randomUnit(2, mine.LatentDim())
		moved := decodeAll(t, mine, z)
		unchanged(t, decodeAll(t, loaded, z), moved)
		unchanged(t, slices.Concat(moved[:2], moved[278:]), slices.Concat(design[:2], design[278:]))
		again := sure(mine.Around(moved, AroundSettings{}))
		unchanged(t, decodeAll(t, again, again.Start()), moved)
		checkModel(t, mine)
	}
}

func TestAroundRadius(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{})
	at := func(v float64) []float64 { return slices.Repeat([]float64{v}, model.LatentDim()) }
	mine := sure(model.Around(decodeAll(t, model, at(0.4)), AroundSettings{Radius: 0.15}))
	for u, z := range map[float64]float64{0: 0.25, 1: 0.55} {
		if gap := greatestGap(decodeAll(t, mine, at(u)), decodeAll(t, model, at(z))); gap > 1e-4 {
			t.Errorf("corner %v is %v from the model's design at %v", u, gap, z)
		}
	}
}

func TestAroundTriesTheDesignFirstAndKeepsItsLimits(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{})
	for _, points := range []int{140, 1201} {
		section := windSection(points)
		design, thickness := backwards(bladeFrame.Undo(section)), airfoil.Thickness(nil, section)
		settings := OptimizerSettings{Limits: Limits{MinThickness: thickness}}
		settings.Initial = new(4)
		area := func(t Trial) float64 { return math.Abs(sectionArea(t)) }
		o := sure(NewOptimizer(sure(model.Around(design, AroundSettings{})), settings))
		history := spend(o, 6, area)
		unchanged(t, history[0].X, design)
		for _, trial := range history {
			if h := splined(trial.X); slices.Max(h) < thickness-5e-5 || math.Abs(h[1000]-0.01) > 1e-4 {
				t.Errorf("trial %d is %v thick, with a tail of %v", trial.ID, slices.Max(h), h[1000])
			}
		}
		if o.Result().Best.ID == 1 {
			t.Error("no design has less area than the first")
		}
	}
}

func TestAroundNeverOffersCrossingSurfaces(t *testing.T) {
	const points = 121
	design := airfoil.NACA(0, 0.4, 0.1, points)
	for i := 0; i < len(design); i += 2 { // a waist, which the model cannot follow
		off := (design[i] - 0.6) / 0.04
		design[i+1] *= 1 - 0.93*math.Exp(-off*off)
	}
	mine := sure(loadBuiltin(t, LoadSettings{}).Around(design, AroundSettings{}))
	least := math.Inf(1)
	for _, trial := range spend(sure(NewOptimizer(mine, OptimizerSettings{})), 12, sectionArea) {
		for i := 1; i < points/2; i++ {
			least = min(least, (trial.X[2*i+1]-trial.X[2*(points-1-i)+1])/design[2*i+1])
		}
	}
	if least <= 0 || least > 0.5 {
		t.Errorf("the thinnest place has %v of the design's half thickness, want just above 0", least)
	}
}

// plane is the map (a, b) -> (a, 2b, a + b).
type plane struct{ kind.Map }

func (plane) Dims() (latent, size int)                           { return 2, 3 }
func (plane) Guess(z, _ []float64)                               { z[0], z[1] = 0.5, 0.5 }
func (p plane) Push(dx kind.Matrix, _ []float64, dz kind.Matrix) { p.Decode(dx, dz) }
func (plane) Decode(x, z kind.Matrix)                            { simd.Mul(x, z, simd.View(2, 3, []float64{1, 0, 1, 0, 2, 1})) }

func TestAroundARow(t *testing.T) {
	model := newModel(plane{}, Info{Kind: "pca", Shape: []int{3}}, 0)
	design := []float64{0.25 + 0.2, 1 + 0.1, 0.75 - 0.2} // that of (0.25, 0.5), plus a step at right angles to the plane
	mine := sure(model.Around(design, AroundSettings{}))
	unchanged(t, sure(sure(NewOptimizer(mine, OptimizerSettings{})).Ask()).X, design)
	if got := decodeAll(t, mine, []float64{1, 1}); greatestGap(got, []float64{1.2, 2.1, 1.8}) > 1e-3 {
		t.Errorf("got %v", got)
	}
	_, err := model.Around(design[:2], AroundSettings{})
	requireError(t, err, "want 3")
	_, err = NewOptimizer(mine, OptimizerSettings{Limits: Limits{MinThickness: 0.1}})
	requireError(t, err, "needs a model of airfoils")
}

func TestAroundARowStaysWithinItsBounds(t *testing.T) {
	model := newModel(plane{}, Info{Kind: "pca", Shape: []int{3}, Bounds: []float64{0, 1, 0, 2, -math.MaxFloat64, math.MaxFloat64}}, 0)
	o := sure(NewOptimizer(sure(model.Around([]float64{0.45, 1.1, 0.55}, AroundSettings{})), OptimizerSettings{}))
	for _, trial := range spend(o, 12, func(t Trial) float64 { return -t.X[2] }) {
		if trial.X[0] > 1 || trial.X[1] > 2 {
			t.Errorf("trial %d is %v", trial.ID, trial.X)
		}
	}
	if best := o.Result().Best.X; greatestGap(best[:2], []float64{1, 2}) > 0.01 {
		t.Errorf("the best is %v, want the corner of the bounds", best)
	}
}

func TestAroundEncodesAnotherAirfoil(t *testing.T) {
	mine := airfoil.Transform{X: 2, Y: 1, Chord: 50, Angle: 4}.Undo(airfoil.NACA(0.02, 0.4, 0.12, 101))
	m, err := loadBuiltin(t, LoadSettings{}).Around(mine, AroundSettings{})
	if err != nil {
		t.Fatal(err)
	}
	for _, points := range []int{101, 160} {
		z, other := make([]float64, m.LatentDim()), airfoil.NACA(0.04, 0.4, 0.15, points)
		distance, err := m.Fit(z, other)
		if err != nil || distance > 5e-4 {
			t.Fatal(points, distance, err)
		}
		fitted, _, _ := airfoil.Normalize(decodeAll(t, m, z))
		if got := airfoil.Thickness(nil, fitted); math.Abs(got-0.15) > 1e-3 {
			t.Errorf("%d points: the fit is %v thick", points, got)
		}
	}
}
