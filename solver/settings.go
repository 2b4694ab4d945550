package solver

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/latentopt/latentopt/solver/internal/formula"
	"github.com/latentopt/latentopt/solver/internal/search"
)

const maxOutputs = 1000

// Settings declares what is optimized, and how. The zero value minimizes one output.
//
// A tell holds the objectives, or else the outputs that Outputs names, and then
// as many more values as Constraints says.
type Settings struct {
	Objectives  int      `json:"objectives,omitempty" option:"objectives" zero:"auto" min:"1" max:"2" help:"count of objectives; with two, the result is a Pareto set"`
	Maximize    bool     `json:"maximize,omitempty" option:"maximize" help:"maximize the objectives"`
	Constraints int      `json:"constraints,omitempty" option:"constraints" min:"0" max:"1000" help:"count of values that end each result and hold at <= 0"`
	Outputs     []string `json:"outputs,omitempty" option:"outputs" help:"names of the solver's outputs, such as cl,cd,cm"`
	Objective   []string `json:"objective,omitempty" option:"objective" help:"one or two formulas of the outputs, such as cl/cd, 0.7*cd1+0.3*cd2 or max(cd1,cd2)"`
	SubjectTo   []string `json:"subject_to,omitempty" option:"subject_to" help:"inequalities on the outputs, such as cm>=-0.1"`

	Seed        int       `json:"seed" option:"seed" help:"seed of the random choices"`
	Acquisition string    `json:"acquisition" option:"acquisition" default:"logei" help:"what the next point of one objective maximizes; the default is log expected improvement"`
	Initial     *int      `json:"initial,omitempty" option:"initial" zero:"auto" min:"0" help:"size of the initial design, starts and added results included"`
	Start       []float64 `json:"start,omitempty" option:"start" help:"search coordinates of points to try first, one point after another"`

	Journal string `json:"-" option:"journal" help:"file that keeps every trial, and from which the run resumes"`
	Threads int    `json:"-" option:"threads" min:"0" help:"threads to use; 0 is every core"`
}

// Choices lists the values of the option acquisition.
func (Settings) Choices() map[string][]string {
	return map[string][]string{"acquisition": slices.Sorted(maps.Keys(search.Gains))}
}

// goals says how a run is judged.
type goals struct {
	outputs                 int
	objectives, constraints []search.Goal
	sign                    float64 // turns an objective to minimize into the user's, and back
}

func (s Settings) goals() (g goals, err error) {
	if err := checkNames(s.Outputs); err != nil {
		return g, fmt.Errorf("option outputs: %w", err)
	}
	if len(s.Outputs) == 0 && len(s.Objective)+len(s.SubjectTo) > 0 {
		return g, errors.New("options objective and subject_to need option outputs, to name what the solver returns")
	}
	if g.sign = 1; s.Maximize {
		g.sign = -1
	}
	if g.objectives, err = s.objectives(g.sign); err != nil {
		return g, err
	}
	if len(s.SubjectTo) > 0 {
		// Joined, because a list given as text is cut at every comma, those of max(a, b) too.
		if g.constraints, err = formula.Constraints(strings.Join(s.SubjectTo, ", "), s.Outputs); err != nil {
			return g, fmt.Errorf("option subject_to: %w", err)
		}
	}
	if g.outputs = len(s.Outputs); g.outputs == 0 {
		g.outputs = len(g.objectives)
	}
	g.constraints = append(g.constraints, plainGoals(g.outputs, s.Constraints, 1)...)
	g.outputs += s.Constraints
	return g, nil
}

func (s Settings) objectives(sign float64) ([]search.Goal, error) {
	if len(s.Objective) == 0 {
		count := max(1, s.Objectives)
		if len(s.Outputs) > 0 && len(s.Outputs) != count {
			return nil, fmt.Errorf("option objective is needed, to say what to make of the outputs %q", s.Outputs)
		}
		return plainGoals(0, count, sign), nil
	}
	objectives, err := formula.Objectives(strings.Join(s.Objective, ", "), s.Outputs, sign)
	switch {
	case err != nil:
		return nil, fmt.Errorf("option objective: %w", err)
	case len(objectives) > 2:
		return nil, fmt.Errorf("option objective: want one or two formulas, got %d", len(objectives))
	case s.Objectives > 0 && s.Objectives != len(objectives):
		return nil, fmt.Errorf("option objectives is %d, but option objective has %d formulas", s.Objectives, len(objectives))
	}
	return objectives, nil
}

// plainGoals returns a goal for each of count outputs, from the first on.
func plainGoals(first, count int, sign float64) []search.Goal {
	plain := make([]search.Goal, count)
	for i := range plain {
		plain[i].Terms = []search.Term{{Weight: sign, Output: first + i, Over: -1}}
	}
	return plain
}

func checkNames(names []string) error {
	if len(names) > maxOutputs {
		return fmt.Errorf("%d names are above the limit of %d", len(names), maxOutputs)
	}
	for i, name := range names {
		if !formula.IsName(name) {
			return fmt.Errorf("%q is no name: use letters, digits and _, and start with a letter", name)
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("%q stands twice", name)
		}
	}
	return nil
}
