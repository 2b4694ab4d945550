package airfoil

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// half is the half thickness of NACA 0012.
func half(x float64) float64 {
	return 0.6 * (0.2969*math.Sqrt(x) - 0.1260*x - 0.3516*x*x + 0.2843*x*x*x - 0.1015*x*x*x*x)
}

// drawn returns a contour with the given surfaces at the given stations.
func drawn(x []float64, upper, lower func(float64) float64) Contour {
	var c Contour
	for _, station := range slices.Backward(x) {
		c = append(c, station, upper(station))
	}
	for _, station := range x[1:] {
		c = append(c, station, lower(station))
	}
	return c
}

func upperSide(x float64) float64 { return 0.2*x*(1-x) + half(x) }
func lowerSide(x float64) float64 { return 0.2*x*(1-x) - half(x) }

// worst returns how far the ordinates of c are from the given surfaces, from 3% of the chord on.
func worst(t *testing.T, c Contour, upper, lower func(float64) float64) float64 {
	t.Helper()
	x := Stations(201)
	above, below, err := Ordinates(c, x)
	if err != nil {
		t.Fatal(err)
	}
	_, frame, _ := Normalize(c)
	most := 0.0
	for i := range x {
		if q := frame.Undo(Contour{x[i], above[i], x[i], below[i]}); x[i] > 0.03 {
			most = max(most, math.Abs(q[1]-upper(q[0])), math.Abs(q[3]-lower(q[2])))
		}
	}
	return most
}

func TestTransformIsReportedAndUndone(t *testing.T) {
	placed := contour(moved(samples()["symmetric"], cmplx.Rect(202, -3*math.Pi/180), 40-7i))
	c, frame, err := Normalize(placed)
	if want := (Transform{X: 40, Y: -7, Chord: 202, Angle: 3}); err != nil || !cmp.Equal(frame, want, within(1e-8)) {
		t.Errorf("got %+v, %v", frame, err)
	}
	if !cmp.Equal(Contour(frame.Undo(c)), placed, within(1e-9)) {
		t.Error("Undo gives other points")
	}
	for i := 0; i < len(placed); i += 2 {
		placed[i] = -placed[i]
	}
	if c, frame, _ = Normalize(placed); !frame.Mirrored || !cmp.Equal(Contour(frame.Undo(c)), placed, within(1e-9)) {
		t.Errorf("mirrored: got %+v", frame)
	}
}

func TestSymmetricStaysSymmetric(t *testing.T) {
	sharp := func(x float64) float64 { return half(x) - x*half(1) }
	for _, c := range []Contour{NACA(0, 0, 0.12, 35), NACA(0, 0, 0.12, 36), drawn(Stations(20), sharp, func(x float64) float64 { return -sharp(x) })} {
		upper, lower, err := Ordinates(c, Stations(50))
		resampled, _ := Resample(c, 192)
		for i := range upper {
			if math.Abs(upper[i]+lower[i]) > 1e-9 || math.Abs(resampled[2*i+1]+resampled[383-2*i]) > 1e-9 {
				t.Fatalf("%d points: not symmetric at %d", len(c)/2, i)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestOrdinatesAtOwnStationsAreUnchanged(t *testing.T) {
	x := Stations(97)
	upper, lower, err := Ordinates(drawn(x, upperSide, lowerSide), x)
	if err != nil {
		t.Fatal(err)
	}
	for i := range x {
		if off := max(math.Abs(upper[i]-upperSide(x[i])), math.Abs(lower[i]-lowerSide(x[i]))); off > 2e-6 {
			t.Errorf("station %d moved by %g", i, off)
		}
	}
}

func TestSplineIsNeverWild(t *testing.T) {
	printed := []float64{0, 0.0125, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1}
	flat := func(x float64) float64 { return -half(min(x, 0.02)) * (1 - x) }
	sparse := drawn(Stations(41), upperSide, flat)
	sparse = append(sparse[:2*45], 1, 0) // the flat bottom is one step
	wedge := func(x float64) float64 { return 0.1 * min(x, 1-x) }
	stepped := func(rise float64) Contour {
		c := drawn(Stations(31), upperSide, lowerSide)
		return slices.Insert(c, 32, c[30], c[31]+rise)
	}
	for _, test := range []struct {
		name         string
		c            Contour
		upper, lower func(float64) float64
		most         float64
	}{
		{"printed table", drawn(printed, upperSide, lowerSide), upperSide, lowerSide, 1e-4},
		{"flat bottom", sparse, upperSide, flat, 1e-3},
		{"diamond", drawn([]float64{0, 0.1, 0.3, 0.5, 0.7, 0.9, 1}, wedge, func(x float64) float64 { return -wedge(x) }), wedge, func(x float64) float64 { return -wedge(x) }, mostNoseSwing},
		{"two neighbours with one x", stepped(1e-5), upperSide, lowerSide, 2e-5},
		{"a step", stepped(1e-3), upperSide, lowerSide, 1.5e-3},
	} {
		if off := worst(t, test.c, test.upper, test.lower); !(off < test.most) {
			t.Errorf("%s: off by %g", test.name, off)
		}
	}
}

func TestUnevenRoundedPointsStayFaithful(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		x := []float64{0, 0.005, 0.02, 0.06, 0.15, 0.3, 0.5, 0.75, 1}
		for range 8 {
			near := 0.03 + 0.9*random.Float64()
			x = append(x, near, near+math.Pow(10, -1.5-3*random.Float64()))
		}
		slices.Sort(x)
		c := drawn(x, upperSide, lowerSide)
		for i := range c {
			c[i] = math.Round(c[i]*1e4) / 1e4
		}
		straight := 0.0 // how far straight lines between the points are off
		for i, to := range x[1:] {
			straight = max(straight, upperSide((x[i]+to)/2)-(upperSide(x[i])+upperSide(to))/2)
		}
		if off := worst(t, c, upperSide, lowerSide); !(off < straight+2e-3) {
			t.Fatalf("off by %g with the stations %v", off, x)
		}
	}
}

// On an ellipse the density's integral is known: the angle turned plus 20 times the length.
func TestResampleSpreadsByCurvature(t *testing.T) {
	var ellipse Contour
	for i := range 301 {
		sin, cos := math.Sincos(0.5 + (2*math.Pi-1)*float64(i)/300)
		ellipse = append(ellipse, cos, 0.2*sin)
	}
	c, err := Resample(ellipse, 192)
	if err != nil || len(c) != 384 {
		t.Fatal(len(c), err)
	}
	_, frame, _ := Normalize(ellipse)
	p := points(frame.Undo(c))
	normal := func(q complex128) complex128 { return complex(real(q), imag(q)/0.04) }
	var shares []float64
	for i, q := range p[1:] {
		if off := math.Hypot(real(q), imag(q)/0.2) - 1; math.Abs(off) > 1e-3 {
			t.Errorf("point %d is off the ellipse by %g", i+1, off)
		}
		shares = append(shares, cmplx.Phase(normal(q)/normal(p[i]))+20*length(q-p[i])/frame.Chord)
	}
	if spread := slices.Max(shares) / slices.Min(shares); spread > 1.03 {
		t.Errorf("the steps differ by a factor of %g", spread)
	}
}

func TestResampleSmoothsRounding(t *testing.T) {
	c := drawn(Stations(100), upperSide, lowerSide)
	for i := 1; i < len(c); i += 2 {
		c[i] = math.Round(c[i]*1e4) / 1e4
	}
	p, rough, smooth := points(c), 0.0, 0.0
	for i, q := range smoothed(p)[:90] {
		rough += math.Pow(imag(p[i])-upperSide(real(p[i])), 2)
		smooth += math.Pow(imag(q)-upperSide(real(q)), 2)
	}
	if smooth > rough/2 {
		t.Errorf("the squared error went from %g to %g", rough, smooth)
	}
}

var measures = map[string]struct {
	of         func(gradient []float64, c Contour) float64
	want, near float64 // for upperSide and lowerSide
}{
	"thickness":    {Thickness, 2 * half(0.2998), 1e-6},
	"thickness at": {func(g []float64, c Contour) float64 { return ThicknessAt(g, c, 0.007) }, 2 * half(0.007), 1e-6},
	"camber":       {Camber, 0.05, 1e-6},
	"camber at":    {func(g []float64, c Contour) float64 { return CamberAt(g, c, 0.8) }, 0.032, 1e-6},
	"area":         {Area, 1.2 * (0.2969*2/3 - 0.1260/2 - 0.3516/3 + 0.2843/4 - 0.1015/5), 2e-5},
	"nose radius":  {NoseRadius, 1.1019 * 0.12 * 0.12, 3e-4},
}

func TestMeasuresMatchClosedForms(t *testing.T) {
	c := drawn(Stations(97), upperSide, lowerSide)
	gradient := make([]float64, len(c))
	for name, m := range measures {
		if got := m.of(nil, c); !(math.Abs(got-m.want) < m.near) {
			t.Errorf("%s: got %v, want %v", name, got, m.want)
		}
		if n := testing.AllocsPerRun(3, func() { m.of(gradient, c) }); n > 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
		if !math.IsNaN(m.of(nil, nil)) {
			t.Errorf("%s of no points is a number", name)
		}
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	c := NACA(0.05, 0.33, 0.14, 60)
	for name, m := range measures {
		gradient := slices.Repeat([]float64{7}, len(c))
		m.of(gradient, c)
		for i, v := range c {
			const h = 1e-7
			c[i] = v + h
			above := m.of(nil, c)
			c[i] = v - h
			want := (above - m.of(nil, c)) / (2 * h)
			c[i] = v
			if !(math.Abs(gradient[i]-want) < 1e-6*(1+math.Abs(want))) {
				t.Errorf("%s by coordinate %d: got %v, want %v", name, i, gradient[i], want)
			}
		}
	}
}
