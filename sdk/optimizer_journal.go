package sdk

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/internal/runfolder"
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

// restateRun packs a description's model again, since another release may pack the same model into other bytes.
func restateRun(stored json.RawMessage) (json.RawMessage, error) {
	var described runDescription
	if err := json.Unmarshal(stored, &described); err != nil || described.Model == nil {
		return stored, err
	}
	model, err := Unmarshal(described.Model, LoadSettings{})
	if err != nil {
		return nil, err
	}
	if described.Model, err = model.MarshalBinary(); err != nil {
		return nil, err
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
// Here and wherever else an existing run is named, the folder that the command line made for it will do.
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
	path = runfolder.Journal(path)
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
