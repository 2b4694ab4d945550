package sdk

import (
	"bytes"
	"fmt"
	"slices"
)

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
