package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// modelChoice is the flags that say which model to use, and how it draws.
type modelChoice struct {
	path, around string
	settings     sdk.LoadSettings
	near         sdk.AroundSettings
	narrow       struct {
		Given []float64 `option:"given" help:"conditions to narrow a conditional model to"`
	}
}

func modelFlags(cmd *cobra.Command) *modelChoice {
	var choice modelChoice
	cmd.Flags().StringVarP(&choice.path, "model", "m", "", "model file; by default the built-in airfoil model")
	cmd.Flags().StringVar(&choice.around, "around", "", "file of a design that the model is to pass through exactly")
	optionFlags(cmd, &choice.settings)
	optionFlags(cmd, &choice.near)
	optionFlags(cmd, &choice.narrow)
	return &choice
}

func (a *app) load(choice *modelChoice) (*sdk.Model, error) {
	model, err := sdk.Load(choice.path, choice.settings)
	if err == nil && choice.narrow.Given != nil {
		if model, err = model.Given(choice.narrow.Given); err == nil {
			for _, warning := range model.Info().Warnings {
				a.warn("warning: %s", warning)
			}
		}
	}
	if err != nil || choice.around == "" {
		return model, err
	}
	data, err := a.readDesigns(model, sdk.ReadSettings{}, choice.around)
	if err != nil {
		return nil, err
	}
	if data.Len() != 1 {
		return nil, fmt.Errorf("--around needs one design, and %s has %d", choice.around, data.Len())
	}
	return model.Around(data.Design(0), choice.near)
}

// readData reads designs, and warns of what it passes over.
func (a *app) readData(settings sdk.ReadSettings, paths ...string) (sdk.Data, error) {
	data, err := sdk.ReadData(paths, settings)
	if err == nil {
		a.warnOfData(data)
	}
	return data, err
}

func (a *app) warnOfData(data sdk.Data) {
	for _, skipped := range data.Skipped {
		a.warn("skipped %s: %s", skipped.Name, skipped.Reason)
	}
	for _, note := range data.Notes {
		a.warn("%s", note)
	}
}

// readDesigns is readData for designs of a known model. For airfoils any text file
// is one airfoil, and of a table with a header the model's columns are taken by name.
func (a *app) readDesigns(model *sdk.Model, settings sdk.ReadSettings, paths ...string) (sdk.Data, error) {
	info, extension := model.Info(), strings.ToLower(filepath.Ext(paths[0]))
	if info.Airfoil && extension != ".npy" && extension != ".npz" {
		all, err := airfoil.ReadAll(paths...)
		if err != nil {
			return sdk.Data{}, err
		}
		data := sdk.Data{Contours: all.Contours, Names: all.Names, Skipped: all.Skipped}
		a.warnOfData(data)
		return data, nil
	}
	data, err := sdk.ReadData(paths, settings)
	if info.Columns != nil && settings.Table.Columns == nil && (err != nil || data.Columns != nil && !slices.Equal(data.Columns, info.Columns)) {
		settings.Table.Columns = info.Columns
		if named, namedErr := sdk.ReadData(paths, settings); namedErr == nil || err == nil {
			data, err = named, namedErr
		}
	}
	if err != nil {
		return sdk.Data{}, err
	}
	if len(data.Shape) == 2 && (info.Airfoil && data.Shape[1] == 2 || data.Shape[1] == 1 && model.Size() > 1 && data.Shape[0] == model.Size()) {
		data.Shape = append([]int{1}, data.Shape...) // the array is one design
	}
	a.warnOfData(data)
	return data, nil
}

// startsWith says whether path is a regular file that begins with the given bytes.
func startsWith(path, start string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false // whoever reads it says why
	}
	defer file.Close()
	found := make([]byte, len(start))
	_, err = io.ReadFull(file, found)
	return err == nil && string(found) == start
}

func isModel(path string) bool {
	const zstdMagic = "\x28\xb5\x2f\xfd"
	return strings.EqualFold(filepath.Ext(path), ".lopt") || startsWith(path, zstdMagic)
}
