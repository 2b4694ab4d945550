package solver_test

import (
	"fmt"
	"log"

	"github.com/latentopt/latentopt/solver"
)

// The wing of least drag for its lift, with its pitching moment held.
func Example() {
	run := func(x []float64) []float64 {
		camber, angle := x[0], x[1]
		lift := 0.11*angle + 10*camber
		return []float64{lift, 0.008 + 0.02*lift*lift + 2e-4*angle*angle, -2.5 * camber}
	}
	optimizer, err := solver.New(solver.Space{Bounds: []float64{0, 0.08, 0, 10}}, solver.Settings{
		Outputs:   []string{"cl", "cd", "cm"},
		Objective: []string{"cl/cd"},
		Maximize:  true,
		SubjectTo: []string{"cm >= -0.1"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for range 30 {
		trial, err := optimizer.Ask()
		if err != nil {
			log.Fatal(err)
		}
		if err := optimizer.Tell(trial.ID, run(trial.X)); err != nil {
			log.Fatal(err)
		}
	}
	best, _ := optimizer.Best()
	fmt.Printf("lift-to-drag %.0f at a camber of %.2f\n", best.Values[0], best.X[0])
	// Output: lift-to-drag 38 at a camber of 0.04
}
