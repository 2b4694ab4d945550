package airfoil_test

import (
	"fmt"
	"log"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

func Example() {
	text := `a table in percent, in Lednicer's format
5. 5.

0 0
5 3.555
30 6.002
70 3.664
100 0.126

0 0
5 -3.555
30 -6.002
70 -3.664
100 -0.126`
	c, frame, err := airfoil.Parse("naca0012.dat", []byte(text))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d points, chord %.0f, thickness %.2f\n", len(c)/2, frame.Chord, airfoil.Thickness(nil, c))
	// Output: 9 points, chord 100, thickness 0.12
}
