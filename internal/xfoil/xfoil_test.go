package xfoil

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

func point(t *testing.T, text string) Point {
	t.Helper()
	p, err := ParsePoint(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRealXFOIL(t *testing.T) {
	program, err := exec.LookPath("xfoil")
	if err != nil {
		t.Skip("xfoil is not installed")
	}
	solver, naca := Solver{program, time.Minute}, airfoil.NACA(0, 0.4, 0.12, 161)
	solve := func(xy []float64, text string) Solution {
		solution, err := solver.Analyze(t.Context(), xy, point(t, text))
		if err != nil {
			t.Fatal(text, err)
		}
		return solution
	}
	free := solve(naca, "alpha=4,re=3e6")
	if theory := 2 * math.Pi * 4 * math.Pi / 180; math.Abs(free.Lift/theory-1) > 0.05 || free.Drag < 0.005 || free.Drag > 0.008 || math.Abs(free.Moment) > 0.005 {
		t.Errorf("NACA 0012 gives %+v", free)
	}
	placed := airfoil.Transform{X: 3, Chord: 202, Angle: 5}.Undo(airfoil.NACA(0, 0.4, 0.12, 1001))
	if held := solve(placed, "cl=0.44,re=3e6"); held.Lift != 0.44 || math.Abs(held.Alpha/4*free.Lift/0.44-1) > 0.01 {
		t.Errorf("at a given lift, and in another frame: %+v against %+v", held, free)
	}
	for _, text := range []string{"ncrit=2", "trip_upper=0.02", "trip_lower=0.05", "re=1e6"} {
		if other := solve(naca, "alpha=4,re=3e6,"+text); other.Drag < 1.05*free.Drag {
			t.Errorf("%s gives a drag of %v, against %v without", text, other.Drag, free.Drag)
		}
	}
	if fast := solve(naca, "alpha=4,re=3e6,mach=0.4"); math.Abs(fast.Lift/free.Lift*math.Sqrt(1-0.4*0.4)-1) > 0.04 {
		t.Errorf("the lift at Mach 0.4 is %v, against %v", fast.Lift, free.Lift)
	}
	for share, want := range map[float64]bool{1: true, 0.9: false} {
		claimed := free
		claimed.Drag *= share
		if got, err := solver.Confirm(t.Context(), naca, point(t, "cl=0.44,re=3e6"), claimed); got != want || err != nil {
			t.Errorf("confirming %v of the drag: %v, %v", share, got, err)
		}
	}
}

func TestFalseSolutionsAreRejected(t *testing.T) {
	const printed = `   5   rms: 0.2322E-04   max: 0.1756E-03   D at   79  2
       a =  3.904      CL =  0.7000
      Cm = -0.0563     CD =  0.00759   =>   CDf =  0.00516    CDp =  0.00243
`
	if got, err := read([]byte(printed), 1e6); got != (Solution{0.7, 0.00759, -0.0563, 3.904}) || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	for want, last := range map[string]string{
		"did not converge": strings.Replace(printed, "0.2322E-04", "0.2322E-03", 1),
		"diverged":         strings.Replace(printed, " 0.00759", "********", 1),
		"no pressure drag": strings.Replace(printed, " 0.00243", "-0.00012", 1),
		"laminar plate":    strings.Replace(printed, "0.00759", "0.00259", 1),
		"stopped":          printed[:70],
	} {
		if _, err := read([]byte(printed+last), 1e6); !errors.Is(err, ErrNoSolution) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAHangIsAFailureAndAMissingProgramIsNot(t *testing.T) {
	program := filepath.Join(t.TempDir(), "xfoil")
	analyze := func() error {
		_, err := Solver{program, 50 * time.Millisecond}.Analyze(t.Context(), airfoil.NACA(0, 0.4, 0.12, 61), point(t, "alpha=0,re=1e6"))
		return err
	}
	if err := analyze(); !errors.Is(err, os.ErrNotExist) || errors.Is(err, ErrNoSolution) {
		t.Errorf("with no program: %v", err)
	}
	if err := os.WriteFile(program, []byte("#!/bin/sh\nexec sleep 600\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := analyze(); !errors.Is(err, ErrNoSolution) {
		t.Errorf("with a program that hangs: %v", err)
	}
}

func TestBadPoints(t *testing.T) {
	for text, want := range map[string]string{
		"re=1e6": "one of alpha and cl", "alpha=0,cl=1,re=1e6": "one of alpha and cl", "alpha=0": "Reynolds",
		"4": "name=value", "alpha=0,re=1e6,mach=2": "option mach", "alfa=0": `unknown option "alfa"`,
	} {
		if _, err := ParsePoint(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
