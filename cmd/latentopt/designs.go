package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
	"github.com/latentopt/latentopt/sdk/table"
)

// formatOf returns the format that a file's name asks for, or the usual one for the model's designs.
func formatOf(path string, info sdk.Info) string {
	if extension := strings.ToLower(filepath.Ext(path)); slices.Contains([]string{".csv", ".svg", ".npy"}, extension) {
		return extension[1:]
	}
	if info.Airfoil {
		return string(airfoil.Selig)
	}
	return "csv"
}

// marshalDesigns returns one airfoil in one of its formats, or any designs as an array or a table.
func marshalDesigns(x []float64, info sdk.Info, format, title string) ([]byte, error) {
	t := table.Table{Values: x, Shape: append([]int{1}, info.Shape...), Columns: info.Columns}
	t.Shape[0] = len(x) / t.Width()
	switch {
	case format == "npy":
		return t.MarshalNPY(), nil
	case info.Airfoil && t.Shape[0] == 1:
		return airfoil.Marshal(x, airfoil.Format(format), title)
	case info.Airfoil:
		return nil, usageError("a %s file holds one airfoil, and there are %d: give a folder (-o shapes/) or an .npy file", format, t.Shape[0])
	case format == "csv":
		return t.MarshalCSV(), nil
	default:
		return nil, usageError("the format %s is for airfoils; this model's designs go to csv or npy", format)
	}
}

// writeDesigns saves designs to one file or, if path is a folder or ends as one, to a numbered file each.
func (a *app) writeDesigns(path string, x []float64, model *sdk.Model, format string) (files []string, err error) {
	info, size := model.Info(), len(x)
	format, files = cmp.Or(format, formatOf(path, info)), []string{path}
	if stat, err := os.Stat(path); os.IsPathSeparator(path[len(path)-1]) || err == nil && stat.IsDir() {
		if err := os.MkdirAll(path, 0o777); err != nil {
			return nil, err
		}
		size, files = model.Size(), make([]string, len(x)/model.Size())
		extension := strings.NewReplacer("selig", "dat", "lednicer", "dat").Replace(format)
		for i := range files {
			files[i] = filepath.Join(path, fmt.Sprintf("design-%0*d.%s", len(strconv.Itoa(len(files))), i+1, extension))
			if err := a.mayWrite(files[i]); err != nil {
				return nil, err
			}
		}
	}
	for i, file := range files {
		text, err := marshalDesigns(x[i*size:][:size], info, format, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
		if err == nil {
			err = a.write(file, text)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// latentNames returns z1, z2 and so on.
func latentNames(count int) []string {
	names := make([]string, count)
	for j := range names {
		names[j] = "z" + strconv.Itoa(j+1)
	}
	return names
}
