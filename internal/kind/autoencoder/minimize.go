package autoencoder

import "gonum.org/v1/gonum/optimize"

// minimize takes L-BFGS steps on x until they are used up, none gains, or
// stepped returns false, and returns the least value. It drives gonum's method
// itself, since optimize.Minimize calls f on a goroutine that no host can recover.
func minimize(f func(grad, x []float64) float64, x []float64, steps int, stepped func() bool) float64 {
	at := optimize.Location{X: append([]float64(nil), x...), Gradient: make([]float64, len(x))}
	at.F = f(at.Gradient, at.X)
	least := at.F
	method := optimize.LinesearchMethod{NextDirectioner: &optimize.LBFGS{Store: 20}, Linesearcher: &optimize.MoreThuente{DecreaseFactor: 1e-4}}
	op, err := method.Init(&at)
	for tries := 0; err == nil && steps > 0 && tries < 30; op, err = method.Iterate(&at) {
		if tries++; op != optimize.MajorIteration {
			at.F = f(at.Gradient, at.X)
			continue
		}
		if !(at.F <= least) {
			break
		}
		least, steps, tries = at.F, steps-1, 0
		if copy(x, at.X); !stepped() {
			break
		}
	}
	return least
}
