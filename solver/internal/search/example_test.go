package search_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/solver/internal/search"
)

// The caller keeps the history and the warm state.
func ExamplePropose() {
	first := search.Goal{Terms: []search.Term{{Weight: 1, Output: 0, Over: -1}}}
	problem := &search.Problem{Dim: 1, Outputs: 1, Objectives: []search.Goal{first}, Gain: search.Gains["logei"]}
	var history search.History
	var warm []float64
	least, at := math.Inf(1), 0.0
	for id := range uint64(12) {
		u, next, err := search.Propose(problem, history, warm, rand.New(rand.NewPCG(0, id)))
		if err != nil {
			log.Fatal(err)
		}
		y := (u[0] - 0.7) * (u[0] - 0.7)
		history.Points, history.Outputs, warm = append(history.Points, u), append(history.Outputs, []float64{y}), next
		if y < least {
			least, at = y, u[0]
		}
	}
	fmt.Printf("%.1f\n", at)
	// Output: 0.7
}
