package sdk

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

func loadBuiltin(t testing.TB, settings LoadSettings) *Model {
	t.Helper()
	m, err := Load("", settings)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func randomUnit(seed uint64, n int) []float64 {
	rng, values := rand.New(rand.NewPCG(seed, 0)), make([]float64, n)
	for i := range values {
		values[i] = rng.Float64()
	}
	return values
}

func decodeAll(t testing.TB, m *Model, z []float64) []float64 {
	t.Helper()
	x := make([]float64, len(z)/m.LatentDim()*m.Size())
	if err := m.Decode(x, z); err != nil {
		t.Fatal(err)
	}
	return x
}

func requireError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("want an error with %q, got %v", cause, err)
	}
}

// checkModel tests what every model promises: the same bits alone, in a batch
// and after saving, and derivatives that match finite differences.
func checkModel(t *testing.T, m *Model) {
	t.Helper()
	d, size := m.LatentDim(), m.Size()
	z := randomUnit(1, 401*d)
	x := decodeAll(t, m, z)
	for _, i := range []int{0, 47, 200, 400} {
		if !slices.Equal(decodeAll(t, m, z[i*d:][:d]), x[i*size:][:size]) {
			t.Errorf("point %d differs alone and in a batch", i)
		}
	}
	saved, err := m.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	if loaded, err := Unmarshal(saved, LoadSettings{Threads: 1}); err != nil || !slices.Equal(decodeAll(t, loaded, z), x) {
		t.Error("saving changed the model:", err)
	}

	const h = 1e-6
	z = z[:2*d]
	z[2*d-1] = 1 // differences must work at a face
	jacobian, dz, dx := make([]float64, 2*size*d), randomUnit(2, 2*d), randomUnit(3, 2*size)
	jvp, vjp := make([]float64, 2*size), make([]float64, 2*d)
	for _, err := range []error{m.Jacobian(jacobian, z), m.JVP(jvp, z, dz), m.VJP(vjp, z, dx)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	above, below := slices.Clone(z), slices.Clone(z)
	simd.Axpy(above, h, dz)
	simd.Axpy(below, -h, dz)
	above, below = decodeAll(t, m, above), decodeAll(t, m, below)
	for i := range jvp {
		want := (above[i] - below[i]) / (2 * h)
		product := simd.Dot(jacobian[i*d:][:d], dz[i/size*d:][:d])
		if tolerance := 1e-6 * (1 + math.Abs(want) + math.Abs(above[i])); !(math.Abs(jvp[i]-want) <= tolerance && math.Abs(product-want) <= tolerance) {
			t.Fatalf("number %d: JVP %v, Jacobian %v, differences %v", i, jvp[i], product, want)
		}
	}
	if a, b := simd.Dot(dx, jvp), simd.Dot(vjp, dz); !(math.Abs(a-b) <= 1e-9*(1+math.Abs(a))) {
		t.Errorf("JVP and VJP are not transposes: %v and %v", a, b)
	}
	for i, got := range vjp {
		want, scale := 0.0, 0.0
		for j, v := range dx[i/d*size:][:size] {
			term := v * jacobian[(i/d*size+j)*d+i%d]
			want, scale = want+term, scale+math.Abs(term)
		}
		if !(math.Abs(got-want) <= 1e-9*(1+scale)) {
			t.Errorf("variable %d: VJP %v, and by the Jacobian %v", i%d, got, want)
		}
	}
}

func TestBuiltinKeepsTheModelContract(t *testing.T) {
	checkModel(t, loadBuiltin(t, LoadSettings{}))
	checkModel(t, loadBuiltin(t, LoadSettings{Points: 40, TEGap: new(0.01)}))
	if len(builtin) >= 1e6 {
		t.Errorf("the built-in checkpoint has %d bytes", len(builtin))
	}
}

func TestDerivativesOfManyPointsAreThoseOfEach(t *testing.T) {
	const n = 450
	m := loadBuiltin(t, LoadSettings{Threads: 2})
	d, size := m.LatentDim(), m.Size()
	z, dx := randomUnit(1, n*d), randomUnit(2, n*size)
	derivatives := func(from, to int) [3][]float64 {
		count, at := to-from, z[from*d:to*d]
		all := [3][]float64{make([]float64, count*size*d), make([]float64, count*size), make([]float64, count*d)}
		if err := errors.Join(m.Jacobian(all[0], at), m.JVP(all[1], at, at), m.VJP(all[2], at, dx[from*size:to*size])); err != nil {
			t.Fatal(err)
		}
		return all
	}
	together := derivatives(0, n)
	for _, i := range []int{0, 191, 192, n - 1} {
		for k, alone := range derivatives(i, i+1) {
			if !slices.Equal(alone, together[k][i*len(alone):][:len(alone)]) {
				t.Errorf("derivative %d of point %d differs alone and in a batch", k, i)
			}
		}
	}
}

func TestEveryCornerIsAnAirfoil(t *testing.T) {
	m := loadBuiltin(t, LoadSettings{TEGap: new(0.0)})
	z := make([]float64, m.LatentDim())
	for corner := range 1 << len(z) {
		if testing.Short() && corner%17 != 0 {
			continue
		}
		for i := range z {
			z[i] = float64(corner >> i & 1)
		}
		xy := decodeAll(t, m, z)
		for j := 1; j < 96; j++ {
			if upper, lower := xy[2*(96-j)+1], xy[2*(96+j)+1]; !(upper > lower && upper < 1 && lower > -1) {
				t.Fatalf("corner %b has surfaces at %v and %v", corner, upper, lower)
			}
		}
	}
}

func TestDrawingKeepsTheManifold(t *testing.T) {
	standard := loadBuiltin(t, LoadSettings{TEGap: new(0.0)})
	z := randomUnit(4, standard.LatentDim())
	want := airfoil.ThicknessAt(nil, decodeAll(t, standard, z), 0.4) + 0.4*0.01
	for _, points := range []int{160, 161, 1001} {
		xy := decodeAll(t, loadBuiltin(t, LoadSettings{Points: points, TEGap: new(0.01)}), z)
		if len(xy) != 2*points || xy[0] != 1 || xy[1] != 0.005 || xy[len(xy)-1] != -0.005 || xy[points/2*2] != 0 {
			t.Errorf("%d points: %d numbers from %v to %v", points, len(xy), xy[:2], xy[len(xy)-2:])
		}
		if got := airfoil.ThicknessAt(nil, xy, 0.4); math.Abs(got-want) > 1e-6 {
			t.Errorf("%d points: thickness %v, want %v", points, got, want)
		}
	}
}

func TestEncodeUndoesDecode(t *testing.T) {
	for _, points := range []int{193, 120, 161} {
		m := loadBuiltin(t, LoadSettings{Points: points})
		want := randomUnit(5, 30*m.LatentDim())
		got := make([]float64, len(want))
		if err := m.Encode(got, decodeAll(t, m, want)); err != nil {
			t.Fatal(err)
		}
		for i := range got {
			if math.Abs(got[i]-want[i]) > 1e-6 {
				t.Fatalf("%d points: variable %d is %v, want %v", points, i, got[i], want[i])
			}
		}
	}
}

func TestBuiltinFitsAFormulaSectionInAnyFrame(t *testing.T) {
	m, section := loadBuiltin(t, LoadSettings{}), airfoil.NACA(0.031, 0.43, 0.137, 101)
	z, moved := make([]float64, m.LatentDim()), make([]float64, m.LatentDim())
	distance, err := m.Fit(z, section)
	if err != nil || distance > 3e-4 {
		t.Fatal(distance, err)
	}
	if _, err := m.Fit(moved, airfoil.Transform{X: 3, Y: -1, Chord: 202, Angle: 3}.Undo(section)); err != nil {
		t.Fatal(err)
	}
	for i := range z {
		if math.Abs(z[i]-moved[i]) > 1e-4 {
			t.Fatalf("in another frame %v became %v", z, moved)
		}
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	m := loadBuiltin(t, LoadSettings{})
	d := m.LatentDim()
	x, z := make([]float64, m.Size()), randomUnit(6, d)
	with := func(values []float64, v float64) []float64 { return append([]float64{v}, values[1:]...) }
	requireError(t, m.Decode(x, z[1:]), "latent variables")
	requireError(t, m.Decode(x[1:], z), "has length 385, want 386")
	requireError(t, m.Decode(x, with(z, math.NaN())), "NaN")
	requireError(t, m.Decode(x, with(z, 1.002)), "outside the unit box")
	requireError(t, m.Jacobian(x, z), "Jacobian has length")
	requireError(t, m.JVP(x, z, with(z, math.Inf(1))), "not a finite number")
	requireError(t, m.VJP(z, z, x[1:]), "sensitivity has length")
	requireError(t, m.Encode(z, with(x, math.NaN())), "NaN")
	requireError(t, m.Encode(z[1:], x), "latent variables")
	requireError(t, m.Encode(z, x), "point")
	_, err := Load("", LoadSettings{Points: 3})
	requireError(t, err, "option points")
	if err := m.Decode(x, with(z, -Margin)); err != nil {
		t.Error("the margin was refused:", err)
	}
}
