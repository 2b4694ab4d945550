package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/latentopt/latentopt/internal/atomicfile"
	"github.com/latentopt/latentopt/sdk"
)

// The files that a trial's folder starts with.
const (
	airfoilFile = "design.dat"
	rowFile     = "design.txt"
	extraFile   = "extra.txt"
	trialFile   = "trial.json"
)

// infoOf describes the designs of a model, or with none those of a box.
func infoOf(model *sdk.Model, size int) sdk.Info {
	if model == nil {
		return sdk.Info{Shape: []int{size}}
	}
	return model.Info()
}

func designFile(info sdk.Info) string {
	if info.Airfoil {
		return airfoilFile
	}
	return rowFile
}

// spaced returns numbers in full precision, as a shell's read and Fortran's take them.
func spaced(numbers []float64) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

// marshalTrial returns a trial's design in the format that a file's name asks for. That of a row is by default one line of numbers.
func marshalTrial(trial sdk.Trial, info sdk.Info, path string) ([]byte, error) {
	format := formatOf(path, info)
	if !info.Airfoil && !strings.EqualFold(filepath.Ext(path), "."+format) {
		return []byte(spaced(trial.X) + "\n"), nil
	}
	return marshalDesigns(trial.X, info, format, fmt.Sprint("latentopt trial ", trial.ID))
}

// describes reports whether a trial file is this trial's. Another kind of processor may decode it to other last bits.
func describes(text []byte, trial sdk.Trial) bool {
	var held struct{ X, Z []float64 }
	return json.Unmarshal(text, &held) == nil && floats.Equal(held.Z, trial.Z) && floats.EqualApprox(held.X, trial.X, 1e-9)
}

// writeTrial makes a trial's folder inside the parent, and returns it. A folder that holds another trial is refused.
func writeTrial(parent string, trial sdk.Trial, info sdk.Info) (string, error) {
	folder := filepath.Join(parent, fmt.Sprintf("trial-%04d", trial.ID))
	described, err := json.Marshal(map[string]any{"id": trial.ID, "x": trial.X, "z": trial.Z, "extra": append([]float64{}, trial.Extra...)})
	if err != nil {
		return "", err
	}
	if held, err := os.ReadFile(filepath.Join(folder, trialFile)); err == nil {
		if !describes(held, trial) {
			return "", codedError{fmt.Errorf("%s holds a trial of another run: name a new folder", folder), exitFile}
		}
		return folder, nil
	}
	design, err := marshalTrial(trial, info, designFile(info))
	if err == nil {
		err = os.MkdirAll(folder, 0o777)
	}
	if err == nil {
		err = atomicfile.Write(filepath.Join(folder, designFile(info)), design)
	}
	if err == nil && trial.Extra != nil {
		err = atomicfile.Write(filepath.Join(folder, extraFile), []byte(spaced(trial.Extra)+"\n"))
	}
	if err == nil { // last, since it stands for them all
		err = atomicfile.Write(filepath.Join(folder, trialFile), described)
	}
	return folder, err
}
