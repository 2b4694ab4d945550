package search

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
)

type function = func(u []float64) []float64

func output(j int) Goal { return Goal{Terms: []Term{{Weight: 1, Output: j, Over: -1}}} }

// plainProblem has one objective, and the other outputs are constraints.
func plainProblem(dim, outputs int) *Problem {
	p := &Problem{Dim: dim, Outputs: outputs, Objectives: []Goal{output(0)}, Gain: Gains["logei"], Threads: 1}
	for j := 1; j < outputs; j++ {
		p.Constraints = append(p.Constraints, output(j))
	}
	return p
}

// each makes a function of batches.
func each(dim int, f function) func(dst, u []float64) {
	return func(dst, u []float64) {
		for point := range slices.Chunk(u, dim) {
			dst = dst[copy(dst, f(point)):]
		}
	}
}

// propose checks what holds for every point: it is new, in the box, and within the limits.
func propose(t testing.TB, p *Problem, h History, warm []float64, seed uint64) (u, nextWarm []float64) {
	t.Helper()
	u, warm, err := Propose(p, h, warm, rand.New(rand.NewPCG(seed, uint64(len(h.Points)+len(h.Pending)))))
	if err != nil {
		t.Fatal(err)
	}
	if !(slices.Min(u) >= 0 && slices.Max(u) <= 1) || h.holds(u) || p.violation(p.limits(stack([][]float64{u}, p.Dim)).Data) != 0 {
		t.Fatalf("after %d runs, %v is outside the box or the limits, or is not new", len(h.Points), u)
	}
	return u, warm
}

// run goes on from a history, and returns it with the best feasible objective.
func run(t testing.TB, p *Problem, h History, calls int, seed uint64, f function) (History, float64) {
	t.Helper()
	var u, warm []float64
	for range calls {
		u, warm = propose(t, p, h, warm, seed)
		h.Points, h.Outputs = append(h.Points, u), append(h.Outputs, f(u))
	}
	if s := newStanding(p, h); s.front != nil {
		return h, s.objectives[s.front[0]][0]
	}
	return h, math.Inf(1)
}

func bowl(u []float64) []float64 {
	return []float64{square(u[0]-0.7) + square(u[1]-0.5)}
}

func branin(u []float64) []float64 {
	x, y := 15*u[0]-5, 15*u[1]
	return []float64{square(y-5.1*x*x/(4*math.Pi*math.Pi)+5*x/math.Pi-6) + 10*(1-1/(8*math.Pi))*math.Cos(x) + 10}
}

// where is f, but for the points at which the first variable is above a bound.
func where(f function, bound float64, y []float64) function {
	return func(u []float64) []float64 {
		if u[0] > bound {
			return y
		}
		return f(u)
	}
}

func scaled(f function, factor, offset float64) function {
	return func(u []float64) []float64 { return []float64{factor*f(u)[0] + offset} }
}

func TestKnownOptima(t *testing.T) {
	with := func(p *Problem, change func(*Problem)) *Problem { change(p); return p }
	twoBowls := func(u []float64) []float64 { return []float64{bowl(u)[0], u[0]*u[0] + square(u[1]-0.5)} }
	both := []Term{output(0).Terms[0], output(1).Terms[0]}
	composite := func(g Goal) *Problem {
		return &Problem{Dim: 2, Outputs: 2, Objectives: []Goal{g}, Gain: Gains["logei"]}
	}
	for _, c := range []struct {
		name  string
		p     *Problem
		calls int
		below float64
		f     function
	}{
		{"Branin", plainProblem(2, 1), 35, 0.41, branin},
		{"confidence bound", with(plainProblem(2, 1), func(p *Problem) { p.Gain = Gains["ucb"] }), 35, 0.42, branin},
		{"huge outliers", plainProblem(2, 1), 60, 0.5, where(branin, 0.8, []float64{1e12})},
		{"the largest number", plainProblem(2, 1), 60, 0.5, where(branin, 0.6, []float64{math.MaxFloat64})},
		{"failures beside the optimum", plainProblem(2, 1), 60, 0.015, where(bowl, 0.6, nil)},
		{"tiny values", plainProblem(2, 1), 15, 1e-18, scaled(bowl, 1e-12, 0)},
		{"huge values", plainProblem(2, 1), 15, 1e194, scaled(bowl, 1e200, 0)},
		{"large offset", plainProblem(2, 1), 15, 1e9 + 1e-4, scaled(bowl, 1, 1e9)},
		{"one variable", plainProblem(1, 1), 20, -0.999, func(u []float64) []float64 { return []float64{math.Sin(9 * u[0])} }},
		{"active constraint", plainProblem(2, 2), 25, 0.201, func(u []float64) []float64 { return []float64{u[0] + u[1], 0.2 - u[0]} }},
		{"constant constraint", plainProblem(2, 2), 15, 1e-6, func(u []float64) []float64 { return append(bowl(u), -1) }},
		{"small feasible set", plainProblem(2, 2), 25, 0.69, func(u []float64) []float64 { return []float64{u[0], bowl(u)[0] - 4e-4} }},
		{"sum", composite(Goal{Terms: both}), 15, 0.2451, twoBowls},
		{"worst case", composite(Goal{Terms: both, Worst: true}), 20, 0.123, twoBowls},
		{"ratio", composite(Goal{Terms: []Term{{-1, 0, 0, 1}}}), 25, -4.99, func(u []float64) []float64 {
			return []float64{u[0], 0.01 + u[0]*u[0] + square(u[1]-0.3)}
		}},
		{"curved equality", with(plainProblem(3, 1), func(p *Problem) {
			p.LimitCount, p.Equalities = 2, 1
			p.Limits = each(3, func(u []float64) []float64 { return []float64{u[0]*u[0] + u[1]*u[1] - 0.25, 0.8 - u[2]} })
		}), 20, 0.9305, func(u []float64) []float64 { return []float64{bowl(u)[0] + u[2]} }}, // (√0.74 - 0.5)² + 0.8 = 0.92977
		{"charts", with(plainProblem(2, 1), func(p *Problem) { p.Charts = 3 }), 30, 1e-3, func(u []float64) []float64 {
			chart, t := math.Modf(3 * u[0])
			return []float64{bowl([]float64{t, u[1]})[0] + []float64{0.2, 0.4, 0, 1}[int(chart)]}
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for seed := range uint64(2) {
				if seed > 0 && testing.Short() {
					break
				}
				if _, best := run(t, c.p, History{}, c.calls, seed, c.f); !(best < c.below) {
					t.Errorf("seed %d: best %v, want below %v", seed, best, c.below)
				}
			}
		})
	}
}

func TestRotatedValley(t *testing.T) {
	_, best := run(t, plainProblem(5, 1), History{}, 45, 1, func(u []float64) []float64 {
		sum, partial := 0.0, 0.0
		for j, v := range u {
			partial += v - 0.3
			sum += math.Pow(4, float64(j)) * partial * partial
		}
		return []float64{sum}
	})
	if best > 1e-3 {
		t.Errorf("best %v, want below 1e-3", best)
	}
}

func TestFailuresAreAvoided(t *testing.T) {
	h, _ := run(t, plainProblem(2, 1), History{}, 40, 1, where(branin, 0.6, nil))
	if failed := 40 - len(newStanding(plainProblem(2, 1), h).order); failed > 8 {
		t.Errorf("%d of 40 runs failed, and 40%% of the box fails", failed)
	}
}

func closestPair(points [][]float64) float64 {
	least := math.Inf(1)
	for i, u := range points {
		for _, v := range points[:i] {
			least = min(least, math.Sqrt(simd.SquaredDistance(u, v)))
		}
	}
	return least
}

func TestPointsSpreadWhenNothingIsLearned(t *testing.T) {
	for name, y := range map[string][]float64{"all fail": nil, "constant": {3, -1}, "never feasible": {3, 1}} {
		h, _ := run(t, plainProblem(2, 2), History{}, 20, 1, func([]float64) []float64 { return y })
		if least := closestPair(h.Points); least < 0.04 {
			t.Errorf("%s: two points are %v apart", name, least)
		}
	}
}

func TestPendingPointsAreKeptApart(t *testing.T) {
	p := plainProblem(2, 1)
	h, _ := run(t, p, History{}, 8, 1, branin)
	for range 8 {
		u, _ := propose(t, p, h, nil, 1)
		h.Pending = append(h.Pending, u)
	}
	if least := closestPair(h.Pending); least < 0.005 {
		t.Errorf("two pending points are %v apart", least)
	}
}

func TestCrowdedHistory(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	h := History{Points: slices.Repeat([][]float64{{0.1, 0.1}}, 3), Outputs: [][]float64{{0.52}, {0.52}, {0.53}}}
	for i := range 210 {
		u := []float64{rng.Float64(), rng.Float64()}
		if i >= 10 {
			u = []float64{0.6 + 1e-9*u[0], 0.4 + 1e-9*u[1]}
		}
		h.Points, h.Outputs = append(h.Points, u), append(h.Outputs, bowl(u))
	}
	if _, best := run(t, plainProblem(2, 1), h, 8, 1, bowl); best > 0.01 {
		t.Errorf("best %v, want half of the crowd's 0.02", best)
	}
}

func TestNoisyObjective(t *testing.T) {
	p, rng := plainProblem(2, 1), rand.New(rand.NewPCG(1, 1))
	h, _ := run(t, p, History{}, 50, 1, func(u []float64) []float64 { return []float64{bowl(u)[0] + 0.02*rng.NormFloat64()} })
	mean, deviation, err := Predict(p, h, nil, []float64{0.7, 0.5, 0.4, 0.5})
	if err != nil || math.Abs(mean[0]) > 0.02 || math.Abs(mean[1]-0.09) > 0.04 || !(deviation[0] > 0 && deviation[0] < 0.02) {
		t.Errorf("predicted %v ± %v (%v), want 0 and 0.09", mean, deviation, err)
	}
	if _, _, err := Predict(p, History{}, nil, []float64{0, 0}); !errors.Is(err, errNoResult) {
		t.Errorf("with no history: %v", err)
	}
}

func TestTwoObjectives(t *testing.T) {
	p := &Problem{Dim: 3, Outputs: 2, Objectives: []Goal{output(0), output(1)}}
	h, _ := run(t, p, History{}, 35, 1, func(u []float64) []float64 {
		g := 1 + square(u[1]-0.3) + u[2]
		return []float64{u[0], g - u[0]*u[0]/g}
	})
	if got := hypervolume(newStanding(p, h).objectives, [2]float64{1, 1}); got < 0.3 {
		t.Errorf("hypervolume %v, of 1/3 for the whole front", got)
	}
}

func TestStarts(t *testing.T) {
	p := plainProblem(2, 1)
	p.Starts, p.Initial = [][]float64{{0.9, 0.6}, {0.1, 0.2}}, new(int)
	p.LimitCount, p.Limits = 1, each(2, func(u []float64) []float64 { return []float64{0.3 - u[0]} })
	h, best := run(t, p, History{}, 12, 1, bowl)
	if !slices.Equal(h.Points[0], p.Starts[0]) || stride(h.Points[1], []float64{0.3, 0.2}) > 1e-6 || best > 1e-4 {
		t.Errorf("began with %v, and reached %v", h.Points[:2], best)
	}
}

func TestImpossibleLimitIsNamed(t *testing.T) {
	p := &Problem{Dim: 2, LimitCount: 3, Limits: each(2, func(u []float64) []float64 { return []float64{0.5 - u[0], 1.1 - u[1], u[0] - 9} })}
	var limit *LimitError
	if _, err := Feasible(p, rand.New(rand.NewPCG(1, 1))); !errors.As(err, &limit) || limit.Index != 1 {
		t.Errorf("got %v, want limit 1", err)
	}
}

func TestThreadsDoNotChangeThePoints(t *testing.T) {
	var all [2][]float64
	for k := range all {
		p := plainProblem(2, 2)
		p.Threads = 1 + 3*k
		h, _ := run(t, p, History{}, 15, 1, func(u []float64) []float64 { return append(branin(u), bowl(u)[0]-0.1) })
		all[k] = slices.Concat(h.Points...)
	}
	if !slices.Equal(all[0], all[1]) {
		t.Errorf("one thread gives %v, and four %v", all[0], all[1])
	}
}

// randomHistory returns runs of a wavy bowl, and its function.
func randomHistory(n, dim int) (h History, f function) {
	f = func(u []float64) []float64 {
		return []float64{simd.SquaredDistance(u, slices.Repeat([]float64{0.3}, dim)) + 0.1*math.Sin(9*u[0]*u[1])}
	}
	points := wholeBox(dim).sample(n, rand.New(rand.NewPCG(1, 1)))
	for i := range n {
		h.Points, h.Outputs = append(h.Points, points.Row(i)), append(h.Outputs, f(points.Row(i)))
	}
	return h, f
}

func TestLongHistory(t *testing.T) {
	if testing.Short() {
		t.Skip("heavy")
	}
	h, f := randomHistory(5000, 30)
	if _, best := run(t, plainProblem(30, 1), h, 3, 1, f); best > 0.3 {
		t.Errorf("best %v; the random runs alone reach about 1.3", best)
	}
}

func BenchmarkPropose(b *testing.B) {
	for name, size := range map[string][2]int{"100x12": {100, 12}, "300x12": {300, 12}, "1000x12": {1000, 12}, "5000x30": {5000, 30}} {
		b.Run(name, func(b *testing.B) {
			h, f := randomHistory(size[0], size[1])
			for b.Loop() {
				run(b, plainProblem(size[1], 1), h, 10, 1, f)
			}
		})
	}
}
