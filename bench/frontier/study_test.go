package main

import (
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/plot"
)

// One small cell of the sweeps, from the trajectories to the figures.
func TestAutoencoderBeatsALineOnTheEasyProblem(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes a dozen runs")
	}
	s := study{t.TempDir(), 1}
	if err := os.Mkdir(filepath.Join(s.folder, "runs"), 0o700); err != nil {
		t.Fatal(err)
	}
	curved, straight := s.cell(easy, 6, 2, 0.25, "autoencoder", 1), s.cell(easy, 6, 2, 0.25, "pca", 1)
	if curved.median(sweepCalls) > 1e-2 || straight.median(sweepCalls) < 0.05 {
		t.Errorf("gaps: autoencoder %v, pca %v", curved.median(sweepCalls), straight.median(sweepCalls))
	}
	panel := convergence("easy")
	curved.draw(panel, "autoencoder", 0)
	s.save("figure.png", [][]*plot.Plot{{panel, s.frontier(easy, 6, "pca")}})
}
