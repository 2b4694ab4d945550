// Package xfoil runs Mark Drela's XFOIL on an airfoil, and tells its real solutions from its false ones.
package xfoil

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/sdk/airfoil"
	"github.com/latentopt/latentopt/sdk/table"
)

const (
	shapeFile = "shape.dat"
	maxPoints = 365 // that XFOIL's arrays hold
)

// ErrNoSolution marks the errors that are the shape's fault, or the flow's.
var ErrNoSolution = errors.New("XFOIL found no solution")

// Solution holds the coefficients at one operating point, and its angle of attack in degrees.
type Solution struct {
	Lift, Drag, Moment, Alpha float64
}

// Solver says how XFOIL is run.
type Solver struct {
	Program string
	Timeout time.Duration // of one operating point
}

// Analyze solves the viscous flow round a contour, at unit chord and with its own trailing edge.
func (s Solver) Analyze(ctx context.Context, xy []float64, p Point) (Solution, error) {
	shape, err := coordinates(xy)
	if err != nil {
		return Solution{}, fmt.Errorf("%w: %w", ErrNoSolution, err)
	}
	folder, err := os.MkdirTemp("", "latentopt-xfoil-")
	if err != nil {
		return Solution{}, err
	}
	defer os.RemoveAll(folder)
	if err := os.WriteFile(filepath.Join(folder, shapeFile), shape, 0o600); err != nil {
		return Solution{}, err
	}

	// Debian's build traps in its plot code once the solve is done, and takes its buffers
	// with it. So the output is unbuffered, each point has a process, and the exit status means nothing.
	limited, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	command := exec.CommandContext(limited, s.Program)
	command.Dir, command.Stdin, command.WaitDelay = folder, strings.NewReader(p.script()), time.Second
	command.Env = append(os.Environ(), "GFORTRAN_UNBUFFERED_PRECONNECTED=y", "GFORTRAN_ERROR_BACKTRACE=n")
	output, runErr := command.Output()
	solution, err := read(output, p.Reynolds)
	if err == nil {
		return solution, nil
	}
	time.Sleep(20 * time.Millisecond) // Ctrl-C reaches XFOIL too, perhaps first, and that is no fault of the shape
	switch {
	case ctx.Err() != nil:
		return Solution{}, ctx.Err()
	case command.ProcessState == nil:
		return Solution{}, runErr
	case limited.Err() != nil:
		return Solution{}, fmt.Errorf("%w within %v", ErrNoSolution, s.Timeout)
	}
	return Solution{}, err
}

func coordinates(xy []float64) ([]byte, error) {
	contour, _, err := airfoil.Normalize(xy)
	if err == nil && len(contour) > 2*maxPoints {
		contour, err = airfoil.Resample(contour, maxPoints)
	}
	if err != nil {
		return nil, err
	}
	return airfoil.Marshal(contour, airfoil.Selig, "shape")
}

// iteration matches what XFOIL prints of each Newton step.
var iteration = regexp.MustCompile(`^rms:\s*(\S+).*\s+a =\s*(\S+)\s+CL =\s*(\S+)\s+Cm =\s*(\S+)\s+CD =\s*(\S+).*CDp =\s*(\S+)`)

// read returns the last iteration, if it is a solution. XFOIL also converges to
// states that no flow has, and an optimizer finds them: their pressure drag is
// negative, or their drag is below Blasius's 1.328/√Re on both sides of a flat plate.
func read(output []byte, reynolds float64) (Solution, error) {
	found := iteration.FindSubmatch(output[max(0, bytes.LastIndex(output, []byte("rms:"))):])
	if found == nil {
		return Solution{}, fmt.Errorf("%w: it stopped before the end of an iteration", ErrNoSolution)
	}
	var v [6]float64
	for i, word := range found[1:] {
		var ok bool
		if v[i], ok = table.Number(string(word)); !ok || !finite.Is(v[i]) {
			return Solution{}, fmt.Errorf("%w: it diverged", ErrNoSolution)
		}
	}
	residual, pressureDrag, solution := v[0], v[5], Solution{Alpha: v[1], Lift: v[2], Moment: v[3], Drag: v[4]}
	switch {
	case residual >= 1e-4:
		return Solution{}, fmt.Errorf("%w: it did not converge", ErrNoSolution)
	case pressureDrag <= 0:
		return Solution{}, fmt.Errorf("%w but a false one, with no pressure drag", ErrNoSolution)
	case solution.Drag <= 2*1.328/math.Sqrt(reynolds):
		return Solution{}, fmt.Errorf("%w but a false one, with less drag than a laminar plate", ErrNoSolution)
	}
	return solution, nil
}

// Confirm reports whether a solution is more than an accident of the iteration:
// whether, 0.05 degrees to one side or the other, 95% of its lift-to-drag is still there.
func (s Solver) Confirm(ctx context.Context, xy []float64, p Point, claimed Solution) (bool, error) {
	for _, step := range []float64{-0.05, 0.05} {
		p.Alpha = new(claimed.Alpha + step)
		nearby, err := s.Analyze(ctx, xy, p)
		if err == nil && merit(nearby) > 0.95*merit(claimed) {
			return true, nil
		}
		if err != nil && !errors.Is(err, ErrNoSolution) {
			return false, err
		}
	}
	return false, nil
}

// merit is lift-to-drag, but for small lifts, which the step alone changes by more than 5%.
func merit(s Solution) float64 { return max(math.Abs(s.Lift), 0.2) / s.Drag }
