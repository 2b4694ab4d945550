package sdk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/latentopt/latentopt/sdk/airfoil"
	"github.com/latentopt/latentopt/sdk/table"
)

// ReadSettings says how files become Data.
type ReadSettings struct {
	Table      table.Settings
	Conditions []string `option:"conditions" help:"columns that hold each design's conditions, or a file with a row of them for each design; for airfoil files, its column \"file\" names the airfoil"`
	Runs       string   `option:"runs" help:"column that names the run each design came from"`
}

// ReadData reads designs: folders, zip files or a list of airfoil coordinate
// files, or tables (.npy, .npz, CSV or other text) with a design in each row.
// One text file is a table, unless it is a .dat file that holds an airfoil.
// Several tables are joined if their columns agree.
func ReadData(paths []string, settings ReadSettings) (Data, error) {
	if len(paths) == 0 {
		return Data{}, errors.New("no file or folder to read")
	}
	var conditionsFile string
	if len(settings.Conditions) == 1 {
		if info, err := os.Stat(settings.Conditions[0]); err == nil && !info.IsDir() {
			conditionsFile, settings.Conditions = settings.Conditions[0], nil
		}
	}
	data, err := settings.designs(paths)
	if err == nil && conditionsFile != "" {
		err = data.readConditions(conditionsFile)
	}
	if err != nil {
		return Data{}, err
	}
	return data, nil
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

func (s ReadSettings) designs(paths []string) (Data, error) {
	folders := slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir() || hasExtension(path, ".zip")
	})
	if !folders && (hasExtension(paths[0], ".npy", ".npz") || len(paths) == 1 && !hasExtension(paths[0], ".dat")) {
		return s.tables(paths)
	}
	all, err := airfoil.ReadAll(paths...)
	if err != nil && !folders && len(all.Skipped) > 0 {
		data, tableErr := s.tables(paths)
		if tableErr != nil && hasExtension(paths[0], ".dat") {
			return Data{}, fmt.Errorf("as airfoils, %w; as a table, %w", err, tableErr)
		}
		return data, tableErr
	}
	if err == nil && (len(s.Conditions) > 0 || s.Runs != "") {
		err = fmt.Errorf("airfoil files have no column %q, and there is no such file", append(s.Conditions, s.Runs)[0])
	}
	return Data{Contours: all.Contours, Names: all.Names, Skipped: all.Skipped}, err
}

// tables joins the tables, and takes the conditions and runs out of their columns.
func (s ReadSettings) tables(paths []string) (Data, error) {
	aside := slices.Clone(s.Conditions)
	if s.Runs != "" {
		aside, s.Table.Labels = append(aside, s.Runs), []string{s.Runs}
	}
	chosen := len(s.Table.Columns) > 0
	if chosen {
		s.Table.Columns = slices.Concat(s.Table.Columns, aside)
	}
	var data Data
	for i, path := range paths {
		t, err := s.Table.Read(path)
		if err != nil {
			return Data{}, err
		}
		for _, note := range t.Notes {
			data.Notes = append(data.Notes, path+": "+note)
		}
		if len(aside) > 0 {
			if t, err = s.setAside(&data, t, aside, chosen); err != nil {
				return Data{}, fmt.Errorf("%s: %w", path, err)
			}
		}
		if len(t.Shape) == 1 {
			t.Shape = append(t.Shape, 1)
		}
		switch {
		case i == 0:
			data.Values, data.Shape, data.Columns = t.Values, t.Shape, t.Columns
		case !slices.Equal(t.Shape[1:], data.Shape[1:]) || !slices.Equal(t.Columns, data.Columns):
			return Data{}, fmt.Errorf("%s has other columns than %s", path, paths[0])
		default:
			data.Values, data.Shape[0] = append(data.Values, t.Values...), data.Shape[0]+t.Shape[0]
		}
	}
	return data, nil
}

// setAside moves the columns of conditions and runs to data, and returns the
// rest. If the designs' columns were chosen, those others come right after them.
func (s ReadSettings) setAside(data *Data, t table.Table, aside []string, chosen bool) (table.Table, error) {
	columns := make([]int, len(aside))
	for k, name := range aside {
		if columns[k] = t.Width() - len(aside) + k; chosen && columns[k] >= 0 {
			continue
		}
		if len(s.Table.Ignore) > 0 && !slices.Contains(t.Columns, name) && strings.Trim(name, "0123456789") == "" {
			return t, errors.New("with the option ignore, give conditions and runs by name, or list the designs' columns in the option columns")
		}
		var err error
		if columns[k], err = t.Find(name); err != nil {
			return t, err
		}
	}
	if k := len(s.Conditions); k > 0 {
		conditions := t.Keep(columns[:k])
		data.Conditions, data.ConditionNames = append(data.Conditions, conditions.Values...), conditions.Columns
	}
	if s.Runs != "" {
		next, numbers := slices.Max(append([]int{-1}, data.Runs...))+1, map[float64]int{}
		for _, id := range t.Keep(columns[len(s.Conditions):]).Values {
			if _, seen := numbers[id]; !seen {
				numbers[id] = next + len(numbers)
			}
			data.Runs = append(data.Runs, numbers[id])
		}
	}
	var rest []int
	for j := range t.Width() {
		if !slices.Contains(columns, j) {
			rest = append(rest, j)
		}
	}
	if len(rest) == 0 {
		return t, errors.New("no column is left for the designs")
	}
	return t.Keep(rest), nil
}

// readConditions gives each design its row of a table: in order, or for airfoil files by name.
func (d *Data) readConditions(path string) error {
	const key = "file"
	var settings table.Settings
	if len(d.Contours) > 0 {
		settings.Labels = []string{key}
	}
	t, err := settings.Read(path)
	if err != nil {
		return err
	}
	if len(d.Contours) == 0 {
		if t.Shape[0] != d.Len() {
			return fmt.Errorf("%s has %d rows of conditions for %d designs", path, t.Shape[0], d.Len())
		}
		d.Conditions, d.ConditionNames = t.Values, t.Columns
		return nil
	}
	j, err := t.Find(key)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	rows := map[string][]float64{}
	for row := range slices.Chunk(t.Values, t.Width()) {
		name := t.Labels[key][int(row[j])]
		if rows[name] != nil {
			return fmt.Errorf("%s has two rows for %s", path, name)
		}
		rows[name] = slices.Concat(row[:j], row[j+1:])
	}
	d.ConditionNames = slices.Delete(t.Columns, j, j+1)
	for _, name := range d.Names {
		base := filepath.Base(name)
		known := []string{name, base, strings.TrimSuffix(base, filepath.Ext(base))}
		i := slices.IndexFunc(known, func(name string) bool { return rows[name] != nil })
		if i < 0 {
			return fmt.Errorf("%s has no row of conditions for %s", path, name)
		}
		d.Conditions = append(d.Conditions, rows[known[i]]...)
	}
	return nil
}
