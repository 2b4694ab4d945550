package sdk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/solver"
)

// runDescription is what a journal needs, beside the solver's own settings, to go on by itself.
type runDescription struct {
	Limits
	Labels
	Model []byte `json:"model,omitempty"` // a checkpoint
}

func describeRun(space Space, settings OptimizerSettings) ([]byte, error) {
	described := runDescription{Limits: settings.Limits, Labels: settings.Labels}
	if model, ok := space.(*Model); ok && settings.Journal != "" {
		var err error
		if described.Model, err = model.MarshalBinary(); err != nil {
			return nil, err
		}
	}
	return json.Marshal(described)
}

// Run is the content of a journal.
type Run struct {
	Space    Space // a *Model or a Box
	Settings OptimizerSettings
	Trials   []Trial
	Result   Result
}

// ReadJournal reads a journal without changing it, also while a run is writing to it.
func ReadJournal(path string) (Run, error) {
	run, read, err := readProblem(path, 0)
	if err != nil {
		return Run{}, err
	}
	if model, ok := run.Space.(*Model); ok {
		read.Space.Design, read.Space.DesignSize = model.decodeOne, model.Size()
	}
	run.Trials, run.Result = read.History(), read.Result()
	return run, nil
}

// Resume goes on with the run in a journal, with the model and the settings that it holds.
func Resume(journal string, threads int) (*Optimizer, error) {
	run, read, err := readProblem(journal, threads)
	if err != nil {
		return nil, err
	}
	return newOptimizer(run.Space, run.Settings, read.Space.Description)
}

// readProblem returns a run's space and settings, and what the solver read of it.
func readProblem(path string, threads int) (Run, *solver.Run, error) {
	read, err := solver.ReadJournal(path)
	if err != nil {
		return Run{}, nil, err
	}
	var described runDescription
	if len(read.Space.Description) > 0 {
		if err := json.Unmarshal(read.Space.Description, &described); err != nil {
			return Run{}, nil, fmt.Errorf("journal %s: line 1: %w", path, err)
		}
	}
	bounds := read.Space.Bounds
	own := len(bounds) - 2*read.Space.Extra
	run := Run{Space: Box(bounds[:own:own]), Settings: OptimizerSettings{
		Settings: read.Settings, Limits: described.Limits, Labels: described.Labels, Extra: bounds[own:],
	}}
	if run.Settings.Threads = threads; described.Model == nil {
		return run, read, nil
	}
	model, err := Unmarshal(described.Model, LoadSettings{Threads: threads})
	if err == nil && !slices.Equal(bounds[:own], slices.Repeat([]float64{0, 1}, model.LatentDim())) {
		err = errors.New("the bounds are not the model's")
	}
	if err != nil {
		return Run{}, nil, fmt.Errorf("journal %s: line 1: %w", path, err)
	}
	run.Space = model
	return run, read, nil
}

// readEarlier returns the results in the journals that settings.Earlier names.
func readEarlier(space Space, settings OptimizerSettings) (results []Trial, err error) {
	for _, path := range settings.Earlier {
		run, read, err := readProblem(path, settings.Threads)
		switch {
		case err != nil:
			return nil, fmt.Errorf("option earlier: %w", err)
		case !sameModel(run.Space, space):
			return nil, fmt.Errorf("option earlier: %s searched another model, so its coordinates mean other designs", path)
		case !slices.Equal(run.Settings.Outputs, settings.Outputs):
			return nil, fmt.Errorf("option earlier: %s has the outputs %q, and this run has %q", path, run.Settings.Outputs, settings.Outputs)
		case run.Settings.Label != settings.Label || !slices.Equal(run.Settings.Conditions, settings.Conditions):
			return nil, fmt.Errorf("option earlier: %s has the conditions %v and the label %q, and this run has %v and %q, so its results do not hold here",
				path, run.Settings.Conditions, run.Settings.Label, settings.Conditions, settings.Label)
		}
		results = append(results, slices.DeleteFunc(read.History(), func(t Trial) bool { return !t.Finished() })...)
	}
	return results, nil
}

// sameModel reports whether two spaces have the same checkpoint, or both have none.
func sameModel(a, b Space) bool {
	var saved [2][]byte
	for i, space := range []Space{a, b} {
		if model, ok := space.(*Model); ok {
			saved[i], _ = model.MarshalBinary()
		}
	}
	return bytes.Equal(saved[0], saved[1])
}

// addMissing adds the results that the run does not hold yet, so that resuming adds none twice.
func (o *Optimizer) addMissing(results []Trial) error {
	if len(results) == 0 {
		return nil
	}
	held := map[string]int{}
	for _, t := range o.Outcomes() {
		held[fmt.Sprint(t.Z)]++
	}
	for _, t := range results {
		if point := fmt.Sprint(t.Z); held[point] > 0 {
			held[point]--
		} else if _, err := o.Add(t.Z, t.Outputs); err != nil {
			return fmt.Errorf("option earlier: trial %d: %w", t.ID, err)
		}
	}
	return nil
}
