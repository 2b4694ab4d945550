package columns

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/latentopt/latentopt/internal/simd"
)

func TestColumnIsSmoothBoundedAndInvertible(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := Column{Centre: 0.2, Scale: 0.05, Low: 0.1, High: 0.3, Bend: rapid.Float64Range(1e-3, 0.0999).Draw(t, "bend")}
		value := func(s float64) (x, slope float64) { return c.bend(c.Centre + c.Scale*s) }
		s := rapid.Float64Range(-5, 5).Draw(t, "s")
		x, slope := value(s)
		above, _ := value(s + 1e-7)
		below, _ := value(s - 1e-7)
		again, _ := value(c.Standard(x))
		if x < c.Low || x > c.High || math.Abs(slope-(above-below)/2e-7) > 1e-6 || math.Abs(again-x) > 1e-15 {
			t.Fatalf("value %v, slope %v, between %v and %v, and again %v", x, slope, below, above, again)
		}
	})
}

func TestBoundsKeepNoiseSmall(t *testing.T) {
	rows := simd.View(2, 2, []float64{0, 500, 1, 500.001})
	_, standard, err := Fit(rows, []float64{-1, 2, 0, 1000}, false, 1)
	if err != nil || math.Abs(standard.At(1, 0)-1) > 1e-9 || math.Abs(standard.At(1, 1)-1.0/mostMuted) > 1e-9 {
		t.Error(standard.Data, err)
	}
}

func ExampleFit() {
	rows := simd.View(2, 2, []float64{1, 5000, 3, 1000})
	columns, standard, err := Fit(rows, nil, false, 1)
	fmt.Println(columns[1].Centre, columns[1].Scale, standard.Data, err)
	// Output: 3000 2000 [-1 1 1 -1] <nil>
}
