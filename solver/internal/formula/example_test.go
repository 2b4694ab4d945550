package formula_test

import (
	"fmt"
	"log"

	"github.com/latentopt/latentopt/solver/internal/formula"
)

// A constraint becomes a goal that holds at <= 0.
func ExampleConstraints() {
	goals, err := formula.Constraints("cl/cd >= 80, cm >= -0.1", []string{"cl", "cd", "cm"})
	if err != nil {
		log.Fatal(err)
	}
	outputs := []float64{0.9, 0.01, -0.15}
	fmt.Printf("%.2f %.2f\n", goals[0].Value(outputs), goals[1].Value(outputs))
	// Output: -10.00 0.05
}
