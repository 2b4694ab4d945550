package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/latentopt/latentopt/internal/xfoil"
	"github.com/latentopt/latentopt/sdk"
)

// pointOutputs names what each operating point gives, in order.
var pointOutputs = []string{"cl", "cd", "cm", "alpha"}

// xfoilLabel comes before the list of operating points in a run's label.
const xfoilLabel = "xfoil "

// polar runs XFOIL on each trial, at every operating point.
type polar struct {
	solver xfoil.Solver
	points []xfoil.Point
	warn   func(format string, args ...any)
}

// newXFOIL reads the operating points, and completes the settings with their outputs and the usual objective.
func (a *app) newXFOIL(points []string, timeout time.Duration, settings *sdk.OptimizerSettings) (evaluator, error) {
	p := polar{solver: xfoil.Solver{Timeout: cmp.Or(timeout, 20*time.Second)}, warn: a.warn}
	for _, text := range points {
		point, err := xfoil.ParsePoint(text)
		if err != nil {
			return nil, usageError("--point %s: %w", text, err)
		}
		p.points = append(p.points, point)
	}
	if settings.Outputs != nil || settings.Constraints > 0 {
		return nil, usageError("XFOIL's outputs are fixed: use them in --objective and --subject-to, without --outputs and --constraints")
	}
	if settings.Extra != nil && (len(settings.Extra) != 2 || !slices.ContainsFunc(p.points, givesAngle)) {
		return nil, usageError("with XFOIL, --extra is the low and the high of one angle, which is added to each point's alpha")
	}
	for i := range p.points {
		for _, name := range pointOutputs {
			settings.Outputs = append(settings.Outputs, name+p.suffix(i))
		}
	}
	if settings.Objective == nil {
		if err := p.setObjective(settings); err != nil {
			return nil, err
		}
	}
	described, err := json.Marshal(p.points)
	if err != nil {
		return nil, err
	}
	settings.Label = strings.TrimSpace(settings.Label + " " + xfoilLabel + string(described)) // so that a journal of other points is refused
	if p.solver.Program, err = exec.LookPath("xfoil"); err != nil {
		return nil, fmt.Errorf("install XFOIL (on Debian: apt install xfoil): %w", err)
	}
	return p, nil
}

func givesAngle(point xfoil.Point) bool { return point.Alpha != nil }

func (p polar) suffix(point int) string {
	if len(p.points) == 1 {
		return ""
	}
	return strconv.Itoa(point + 1)
}

// setObjective declares the weighted mean of lift-to-drag, or of drag where every lift is given.
func (p polar) setObjective(settings *sdk.OptimizerSettings) error {
	total, term := 0.0, "%v*cd%s"
	for _, point := range p.points {
		total += *point.Weight
	}
	if total == 0 {
		return usageError("every --point has the weight 0")
	}
	if settings.Maximize = slices.ContainsFunc(p.points, givesAngle); settings.Maximize {
		term = "%v*cl%s/cd%[2]s"
	}
	var terms []string
	for i, point := range p.points {
		if *point.Weight > 0 {
			terms = append(terms, strings.TrimPrefix(fmt.Sprintf(term, *point.Weight/total, p.suffix(i)), "1*"))
		}
	}
	settings.Objective = []string{strings.Join(terms, " + ")}
	return nil
}

func (p polar) objective(optimizer *sdk.Optimizer) (sdk.Objective, error) {
	if model := optimizer.Model(); model == nil || len(model.Shape()) != 2 || model.Shape()[1] != 2 {
		return nil, errors.New("XFOIL needs a model of airfoils")
	}
	return func(ctx context.Context, trial sdk.Trial) (outputs []float64, err error) {
		for i, point := range p.points {
			if givesAngle(point) && trial.Extra != nil {
				point.Alpha = new(*point.Alpha + trial.Extra[0])
			}
			s, err := p.solver.Analyze(ctx, trial.X, point)
			if errors.Is(err, xfoil.ErrNoSolution) {
				err = sdk.Failure(fmt.Sprintf("point %d: %v", i+1, err))
			}
			if err != nil {
				return nil, err
			}
			outputs = append(outputs, s.Lift, s.Drag, s.Moment, s.Alpha)
		}
		return outputs, nil
	}, nil
}

// confirm checks the best designs, and turns each that XFOIL does not repeat into a failed run, until all that are left hold.
func (p polar) confirm(ctx context.Context, optimizer *sdk.Optimizer) error {
	confirmed := map[int]bool{}
	for {
		best := optimizer.Pareto()
		i := slices.IndexFunc(best, func(t sdk.Trial) bool { return !confirmed[t.ID] })
		if i < 0 {
			return nil
		}
		trial := best[i]
		holds, err := p.repeats(ctx, trial)
		if confirmed[trial.ID] = true; err == nil && !holds {
			p.warn("trial %d is struck out: XFOIL does not repeat its result at a nearby angle", trial.ID)
			err = optimizer.Correct(trial.ID, []float64{math.NaN()})
		}
		if err != nil {
			return err
		}
	}
}

func (p polar) repeats(ctx context.Context, trial sdk.Trial) (holds bool, err error) {
	for i, point := range p.points {
		y := trial.Outputs[i*len(pointOutputs):]
		if holds, err = p.solver.Confirm(ctx, trial.X, point, xfoil.Solution{Lift: y[0], Drag: y[1], Moment: y[2], Alpha: y[3]}); !holds {
			break
		}
	}
	return holds, err
}
