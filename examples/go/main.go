// This program finds the airfoil of best lift-to-drag that is at least 12% thick
// and whose pitching moment is no worse than -0.08. A few lines of theory stand
// in for the flow solver: replace analyze with a call to your own.
package main

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// analyze returns the lift, drag and moment at an angle of attack in degrees.
// Lift and moment are those of thin-airfoil theory; drag is skin friction with
// a form factor, and rises away from the angle that suits the camber line.
func analyze(section airfoil.Contour, degrees float64) (cl, cd, cm float64) {
	const panels = 40
	var a [3]float64 // Fourier coefficients of the camber line's slope
	for i := range panels {
		from, to := math.Pi*float64(i)/panels, math.Pi*float64(i+1)/panels
		x0, x1 := (1-math.Cos(from))/2, (1-math.Cos(to))/2
		slope := (airfoil.CamberAt(nil, section, x1) - airfoil.CamberAt(nil, section, x0)) / (x1 - x0)
		for n := range a {
			a[n] += 2 * slope * math.Cos(float64(n)*(from+to)/2) / panels
		}
	}
	offDesign, t := degrees*math.Pi/180-a[0]/2, airfoil.Thickness(nil, section)
	cl = math.Pi * (2*offDesign + a[1])
	cd = 0.006*(1+2*t+60*t*t*t*t) + 0.004*cl*cl + 2*offDesign*offDesign
	return cl, cd, math.Pi / 4 * (a[2] - a[1])
}

func main() {
	model, err := sdk.Load("", sdk.LoadSettings{}) // the built-in airfoil model
	if err != nil {
		log.Fatal(err)
	}

	var settings sdk.MinimizeSettings
	settings.Outputs = []string{"cl", "cd", "cm"}
	settings.Objective, settings.Maximize = []string{"cl/cd"}, true
	settings.SubjectTo = []string{"cm >= -0.08"}
	settings.MinThickness = 0.12
	settings.Extra = []float64{0, 8} // the angle of attack is searched too
	settings.MaxFev = 40
	// With settings.Journal = "run.jsonl", a run that is killed goes on where it stopped.

	result, err := sdk.Minimize(context.Background(), func(_ context.Context, trial sdk.Trial) ([]float64, error) {
		cl, cd, cm := analyze(trial.X, trial.Extra[0])
		return []float64{cl, cd, cm}, nil
	}, model, settings)
	if err != nil {
		log.Fatal(err)
	}
	if !result.Success {
		log.Fatal(result.Message)
	}

	best := result.Best
	cl, cd, _ := analyze(airfoil.NACA(0.02, 0.4, 0.12, 161), 3)
	fmt.Println(result.Message)
	fmt.Printf("lift-to-drag %.1f at %.1f degrees, thickness %.3f, moment %.3f; NACA 2412 has %.1f at 3 degrees\n",
		best.Values[0], best.Extra[0], airfoil.Thickness(nil, best.X), best.Outputs[2], cl/cd)
	if best.Values[0] <= cl/cd {
		log.Fatal("the optimization did not beat NACA 2412")
	}
}
