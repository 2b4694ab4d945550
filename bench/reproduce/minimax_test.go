//go:build unix

package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/latentopt/latentopt/internal/kind/neural"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

func TestMinimaxGradientsMatchDifferences(t *testing.T) {
	const n, size, h = 7, 5, 1e-6
	game := minimax[float64]{critic: newCritic[float64](size, 6, 2, rand.New(rand.NewPCG(1, 2)))}
	designs := uniform(2*n, size)
	batch := func() neural.Batch[float64] {
		grad := nn.View(game.critic.Layout, make([]float64, game.critic.Size()))
		return neural.Batch[float64]{
			Z: uniform(n, 3), Fake: designs.Band(0, n), Real: designs.Band(n, 2*n),
			DFake: simd.New[float64](n, size), Grad: []nn.Net[float64]{{}, grad},
		}
	}
	b := batch()
	game.add(b)
	for player, own := range [][2][]float64{{game.critic.Params, b.Grad[1].Params}, {designs.Data[:n*size], b.DFake.Data}} {
		for i, was := range own[0] {
			var above, below [2]float64
			own[0][i] = was + h
			above[0], above[1] = game.losses(batch())
			own[0][i] = was - h
			below[0], below[1] = game.losses(batch())
			own[0][i] = was
			if want := (above[player] - below[player]) / (2 * h); !(math.Abs(own[1][i]-want) < 1e-7) {
				t.Fatalf("player %d, number %d: the gradient is %v, and differences give %v", player, i, own[1][i], want)
			}
		}
	}
}
