package sdk

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

// shuffled returns the points in a random order, and where each came from.
func shuffled(xy []float64, seed uint64) (nodes []float64, from []int) {
	from = rand.New(rand.NewPCG(seed, 0)).Perm(len(xy) / 2)
	return pick(xy, from), from
}

func pick(xy []float64, indices []int) []float64 {
	picked := []float64{}
	for _, i := range indices {
		picked = append(picked, xy[2*i:][:2]...)
	}
	return picked
}

// withBase appends nodes on the straight line that closes a blunt tail.
func withBase(c []float64, count int) []float64 {
	a, b := c[len(c)-2:], c[:2]
	for k := range count {
		s := float64(k+1) / float64(count+1)
		c = append(c, a[0]+s*(b[0]-a[0]), a[1]+s*(b[1]-a[1]))
	}
	return c
}

// cusped is thin and much cambered, with a closed tail. Its surfaces have their nodes at different x.
func cusped(upper, lower int) (c []float64) {
	add := func(x, side float64) {
		c = append(c, x, 0.3*x*(1-x)+side*0.09*math.Sqrt(x)*math.Pow(1-x, 1.5))
	}
	for _, x := range slices.Backward(airfoil.Stations(upper)) {
		add(x, 1)
	}
	for _, x := range airfoil.Stations(lower)[1:] {
		add(x, -1)
	}
	return c
}

func TestEmbedMovesShuffledNodesAsAroundMovesTheContour(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{})
	z := randomUnit(1, model.LatentDim())
	frames := []airfoil.Transform{{Chord: 1}, bladeFrame, {X: 3, Chord: 0.02, Angle: -65}, {Chord: 5, Angle: 20, Mirrored: true}}
	for name, c := range map[string]struct {
		contour []float64
		base    int
	}{
		"blunt":      {windSection(140), 0},
		"base nodes": {windSection(140), 31},
		"symmetric":  {airfoil.NACA(0, 0.4, 0.12, 129), 8},
		"cusped":     {cusped(90, 47), 0},
		"fine":       {cusped(3000, 4100), 0},
	} {
		for _, frame := range frames {
			contour, wall := frame.Undo(c.contour), frame.Undo(withBase(c.contour, c.base))
			nodes, from := shuffled(wall, 1)
			mesh, err := model.Embed(nodes, AroundSettings{Radius: 0.3})
			if err != nil {
				t.Fatalf("%s in %+v: %v", name, frame, err)
			}
			unchanged(t, decodeAll(t, mesh, mesh.Start()), nodes)
			want := decodeAll(t, sure(model.Around(contour, AroundSettings{Radius: 0.3})), z)
			want = pick(append(want, wall[len(contour):]...), from) // the base stays
			if gap := greatestGap(decodeAll(t, mesh, z), want) / frame.Chord; gap > 1e-6 {
				t.Errorf("%s in %+v: off by %v chords", name, frame, gap)
			}
		}
	}
}

func TestEmbedTakesNodesRoundedToSinglePrecision(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{})
	exact, _ := shuffled(withBase(airfoil.NACA(0.02, 0.4, 0.12, 801), 60), 2)
	rounded := slices.Clone(exact)
	for i, v := range rounded {
		rounded[i] = float64(float32(v))
	}
	z := randomUnit(1, model.LatentDim())
	a, b := sure(model.Embed(exact, AroundSettings{Radius: 0.1})), sure(model.Embed(rounded, AroundSettings{Radius: 0.1}))
	if gap := greatestGap(decodeAll(t, a, z), decodeAll(t, b, z)); gap > 1e-4 {
		t.Errorf("rounding moved a node by %v", gap)
	}
}

func TestEmbedDoesNotDependOnTheSplit(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{})
	wall := bladeFrame.Undo(withBase(windSection(301), 9))
	whole := sure(model.Embed(wall, AroundSettings{}))
	z, sensitivity := randomUnit(1, model.LatentDim()), randomUnit(2, len(wall))
	moved, gradient := decodeAll(t, whole, z), make([]float64, len(z))
	sure(0, whole.VJP(gradient, z, sensitivity))

	gathered, from := shuffled(wall, 3)
	other := sure(model.Embed(append(gathered, gathered[:20]...), AroundSettings{})) // with halo nodes
	sum, part := make([]float64, len(z)), make([]float64, len(z))
	for _, share := range [][]int{from[:1], nil, from[1:8], from[8:200], from[200:]} {
		rank := sure(other.Embed(pick(wall, share), AroundSettings{}))
		unchanged(t, decodeAll(t, rank, z), pick(moved, share))
		unchanged(t, decodeAll(t, sure(Unmarshal(sure(rank.MarshalBinary()), LoadSettings{})), z), pick(moved, share))
		sure(0, rank.VJP(part, z, pick(sensitivity, share)))
		for i, v := range part {
			sum[i] += v
		}
	}
	if gap := greatestGap(sum, gradient); gap > 1e-9 {
		t.Errorf("the shares' gradients add up to %v from the whole's", gap)
	}
}

func TestEmbedKeepsTheModelContract(t *testing.T) {
	nodes, _ := shuffled(bladeFrame.Undo(withBase(windSection(90), 5)), 4)
	checkModel(t, sure(loadBuiltin(t, LoadSettings{}).Embed(nodes, AroundSettings{Radius: 0.2})))
}

func TestEmbedPutsFineNodesOnTheRightSideOfACoarseContour(t *testing.T) {
	model, nodes := loadBuiltin(t, LoadSettings{}), cusped(200, 200)
	coarse := sure(model.Around(cusped(24, 17), AroundSettings{}))
	z := randomUnit(5, model.LatentDim())
	moved := decodeAll(t, sure(coarse.Embed(nodes, AroundSettings{})), z)
	for i := 12; i < 100; i++ { // two nodes that were taken for one side would move alike
		above, below := 2*i+1, 2*(398-i)+1
		if change := moved[above] - moved[below] - (nodes[above] - nodes[below]); math.Abs(change) < 1e-4*(1-nodes[2*i]) {
			t.Fatalf("both nodes at x = %v move alike", nodes[2*i])
		}
	}
}

func TestLimitsHoldOnTheMesh(t *testing.T) {
	const thickness = 0.15
	nodes, from := shuffled(bladeFrame.Undo(airfoil.NACA(0.02, 0.4, thickness+0.001, 201)), 5)
	mesh := sure(loadBuiltin(t, LoadSettings{}).Embed(nodes, AroundSettings{}))
	outline := sure(mesh.Outline())
	contour := func(trial Trial) []float64 {
		xy := make([]float64, len(nodes))
		for i, place := range from {
			copy(xy[2*place:], trial.X[2*i:][:2])
		}
		return inChords(xy, bladeFrame)
	}
	o := sure(NewOptimizer(mesh, OptimizerSettings{Limits: Limits{MinThickness: thickness}}))
	history := spend(o, 8, func(trial Trial) float64 { return airfoil.Area(nil, contour(trial)) })
	unchanged(t, history[0].X, nodes)
	for _, trial := range history {
		got, measured := airfoil.Thickness(nil, contour(trial)), airfoil.Thickness(nil, decodeAll(t, outline, trial.Z))
		if got < thickness-1e-4 || math.Abs(got-measured) > 1e-4 {
			t.Errorf("trial %d: the mesh is %v thick, and its outline %v", trial.ID, got, measured)
		}
	}
}

func TestEmbedRefuses(t *testing.T) {
	model, wall := loadBuiltin(t, LoadSettings{}), []float64(airfoil.NACA(0.02, 0.4, 0.12, 101))
	whole := sure(model.Embed(wall, AroundSettings{}))
	flap := airfoil.Transform{X: 0.95, Y: -0.05, Chord: 0.3, Angle: 25}.Undo(wall)
	for _, c := range []struct {
		model  *Model
		nodes  []float64
		radius float64
		want   string
	}{
		{whole, []float64{0, 0, 0.3, 0.09}, 0, "node 1 (counting from 0) at 0.3, 0.09 is not on the section"},
		{whole, []float64{0.3, 0.02}, 0, "not on the section"},
		{whole, []float64{1.01, 0}, 0, "not on the section"},
		{whole, []float64{-1e308, 1e308}, 0, "not on the section"},
		{whole, []float64{0, math.NaN()}, 0, "not a finite number"},
		{whole, wall[:3], 0, "x, y pairs"},
		{whole, wall, 0.1, "radius"},
		{model, nil, 0, "whole wall"},
		{model, wall[:100], 0, "whole wall"},
		{model, wall[:150], 0, "whole wall"},
		{model, append(slices.Clone(wall), 0.3, 0.2), 0, "not on the section"},
		{model, append(slices.Clone(wall), 20, 0), 0, "whole wall"},
		{model, slices.Concat(wall, flap), 0, "not on the section"},
		{model, randomUnit(1, 400), 0, "whole wall"},
		{newModel(plane{}, Info{Shape: []int{3}}, 0), wall, 0, "airfoil kind"},
	} {
		_, err := c.model.Embed(c.nodes, AroundSettings{Radius: c.radius})
		requireError(t, err, c.want)
	}
}
