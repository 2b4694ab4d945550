package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/internal/runfolder"
	"github.com/latentopt/latentopt/sdk/frontier"
)

// FrontierSettings says how the files of past runs become Data.
type FrontierSettings struct {
	Epsilon *float64 `option:"epsilon" default:"0.25" help:"share of each run's usable rows to keep, above 0 and at most 1"`
	frontier.CSVSettings
	FileConditions []float64 `option:"file_conditions" help:"the conditions of one file after another, for files that hold none"`
	Unconditional  bool      `option:"unconditional" help:"leave out the runs' conditions"`
}

// ReadFrontier returns the best share of each run in some files, ready for Train.
// A file named .jsonl or a run's folder is one of our journals, and so is any other
// unless the settings name CSV columns. The Data has each design's run, the runs' bounds if
// they had any, and their conditions if they differ.
func ReadFrontier(paths []string, settings FrontierSettings) (Data, error) {
	if err := option.Resolve(&settings); err != nil {
		return Data{}, err
	}
	if len(paths) == 0 {
		return Data{}, errors.New("no journal or history to read")
	}
	each := len(settings.FileConditions) / len(paths)
	if len(settings.FileConditions) != each*len(paths) {
		return Data{}, fmt.Errorf("file_conditions has %d numbers, which is no equal count for each of %d files", len(settings.FileConditions), len(paths))
	}
	var data Data
	var runs []frontier.Run
	for i, path := range paths {
		read, err := settings.read(runfolder.Journal(path), &data)
		if err != nil {
			return Data{}, err
		}
		for _, run := range read {
			if settings.Unconditional {
				run.Conditions, run.ConditionNames = nil, nil
			} else if each > 0 {
				run.Conditions, run.ConditionNames = settings.FileConditions[i*each:][:each], nil
			}
			runs = append(runs, run)
		}
	}
	t, err := frontier.Gather(runs, *settings.Epsilon)
	if err != nil {
		return Data{}, err
	}
	data.Values, data.Shape, data.Columns, data.Runs, data.Bounds = t.Designs, t.Shape, t.Columns, t.Runs, t.Bounds
	if slices.ContainsFunc(runs, func(r frontier.Run) bool { return !slices.Equal(r.Conditions, runs[0].Conditions) }) {
		data.Conditions, data.ConditionNames = t.Conditions, t.ConditionNames
	}
	return data, nil
}

// read returns the runs in a file, and notes in data what it leaves out.
func (s FrontierSettings) read(path string, data *Data) ([]frontier.Run, error) {
	named := s.Maximize != "" || s.Minimize != "" || len(s.Variables) > 0
	if !hasExtension(path, ".jsonl") && (named || hasExtension(path, ".csv", ".tsv")) {
		return frontier.ReadCSV(path, s.CSVSettings)
	}
	journal, err := ReadJournal(path)
	if err != nil {
		return nil, err
	}
	if len(journal.Settings.Extra) > 0 {
		data.Notes = append(data.Notes, path+": the extra variables are no part of the designs, and are left out")
	}
	run, err := journal.history(path)
	return []frontier.Run{run}, err
}

// history returns a journal's results. Airfoils are drawn at the standard stations, so that runs on any models can be joined.
func (r Run) history(name string) (frontier.Run, error) {
	run := frontier.Run{Name: name, Conditions: r.Settings.Conditions}
	redraw := false
	switch space := r.Space.(type) {
	case Box:
		run.Shape, run.Bounds = []int{len(space) / 2}, space
	case *Model:
		run.Shape, run.Columns, run.Bounds = space.info.Shape, space.info.Columns, space.info.Bounds
		if redraw = space.standard != nil || space.info.Airfoil && run.Bounds == nil; redraw {
			run.Shape, run.Columns = []int{kind.Points, 2}, nil
		}
	}
	trials := slices.DeleteFunc(r.Trials, func(t Trial) bool { return !t.Finished() })
	for _, t := range trials {
		design := t.X
		if redraw {
			var err error
			if design, err = standardContour(t.X); err != nil {
				return run, fmt.Errorf("%s: trial %d: %w", name, t.ID, err)
			}
		}
		run.Designs, run.Losses = append(run.Designs, design...), append(run.Losses, r.beaten(t, trials))
	}
	return run, nil
}

// beaten returns the count of feasible trials that are better than t in some objective
// and worse in none, which ranks one objective or two. It is NaN unless t is feasible.
func (r Run) beaten(t Trial, trials []Trial) (count float64) {
	if !t.Feasible {
		return math.NaN()
	}
	for _, other := range trials {
		if !other.Feasible {
			continue
		}
		better, worse := false, false
		for j, v := range other.Values {
			order := cmp.Compare(v, t.Values[j])
			if r.Settings.Maximize {
				order = -order
			}
			better, worse = better || order < 0, worse || order > 0
		}
		if better && !worse {
			count++
		}
	}
	return count
}
