package neighbor

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
)

func cloud(n, width int, value func(i, j int) float64) Cloud {
	c := Cloud{simd.New[float64](n, width), make([]int, n)}
	for i := range n {
		c.Rows[i] = i
		for j := range width {
			c.Matrix.Row(i)[j] = value(i, j)
		}
	}
	return c
}

func allPairs(c Cloud, i, k int) []Neighbor {
	var all []Neighbor
	for j := range c.Rows {
		if j != i {
			all = append(all, Neighbor{simd.SquaredDistance(c.point(i), c.point(j)), j})
		}
	}
	slices.SortFunc(all, func(a, b Neighbor) int {
		if a.before(b) {
			return -1
		}
		return 1
	})
	return all[:k]
}

func TestNearestEqualsAllPairs(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, value := range map[string]func(i, j int) float64{
		"noise":          func(_, _ int) float64 { return rng.NormFloat64() },
		"curve in order": func(i, j int) float64 { return math.Sin(float64(i*(j%5+1)) / 200) },
		"ties":           func(_, _ int) float64 { return float64(rng.IntN(3)) },
		"all equal":      func(_, _ int) float64 { return 7 },
		"tight clusters": func(i, j int) float64 { return 1e3*float64((i+j)%3) + 1e-6*rng.Float64() },
		"rough bounds":   func(i, j int) float64 { return float64((i+j)%3) + 0.03*rng.Float64() },
		"loose clusters": func(i, j int) float64 { return float64((i+j)%3) + 1e-3*rng.Float64() },
		"all scales":     func(i, _ int) float64 { return math.Pow(0.8, float64(i)) * rng.NormFloat64() },
	} {
		for _, size := range [][3]int{{2, 1, 1}, {33, 2, 32}, {400, 1, 3}, {500, 3, 40}, {401, 20, 5}, {200, 300, 2}} {
			c, k := cloud(size[0], size[1], value), size[2]
			lists, err := Nearest(t.Context(), c, k, 0, func(int) {})
			if err != nil {
				t.Fatal(err)
			}
			for i := 0; i < len(lists); i += 3 {
				if want := allPairs(c, i, k); !slices.Equal(lists[i], want) {
					t.Fatalf("%s %v: point %d has %v, want %v", name, size, i, lists[i], want)
				}
			}
		}
	}
}

func TestNearestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := Nearest(ctx, cloud(500, 2, func(i, _ int) float64 { return float64(i) }), 3, 1, func(int) { calls++; cancel() })
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("error %v after %d reports", err, calls)
	}
}

func TestDistinct(t *testing.T) {
	for name, c := range map[string]struct {
		values []float64
		want   []int
	}{
		"exact":           {[]float64{1, 2, 0, 0, 1, 2, 0, 0, 1, 2}, []int{0, 1}},
		"rounding":        {[]float64{0.3, 0.7, 5, 5, math.Nextafter(0.3, 1), 0.7}, []int{0, 1}},
		"through float32": {[]float64{0.3, 0.7, 5, 5, float64(float32(0.3)), float64(float32(0.7))}, []int{0, 1}},
		"near":            {[]float64{0.3, 0.7, 5, 5, 0.3, 0.7 + 1e-10}, []int{0, 1, 2}},
		"large counts":    {[]float64{1e7, 0, 1e7, 1, 1e7, 2}, []int{0, 1, 2}},
	} {
		if got := Distinct(simd.View(len(c.values)/2, 2, c.values)).Rows; !slices.Equal(got, c.want) {
			t.Errorf("%s: kept %v, want %v", name, got, c.want)
		}
	}
}

func ExampleNearest() {
	points := Distinct(simd.View(4, 1, []float64{0, 3, 3, 4}))
	lists, err := Nearest(context.Background(), points, 1, 1, func(int) {})
	fmt.Println(points.Rows, lists, err)
	// Output: [0 1 3] [[{9 1}] [{1 2}] [{1 1}]] <nil>
}
