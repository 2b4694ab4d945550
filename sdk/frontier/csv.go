package frontier

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/sdk/table"
)

// CSVSettings say what the columns of a history hold. A column is given as in [table.Settings].
type CSVSettings struct {
	Maximize    string   `option:"maximize" help:"CSV: the objective's column, if larger is better"`
	Minimize    string   `option:"minimize" help:"CSV: the objective's column, if smaller is better"`
	Variables   []string `option:"variables" help:"CSV: the design's columns"`
	Constraints []string `option:"constraint_columns" help:"CSV: columns that are at most 0 in a feasible row"`
	Feasible    string   `option:"feasible_column" help:"CSV: a column that is 1, true, yes, ok, complete or done in a usable row"`
	Run         string   `option:"run_column" help:"CSV: a column that names each row's run, if a file holds several"`
	Conditions  []string `option:"condition_columns" help:"CSV: columns of the conditions; rows that differ in them are different runs"`
}

var affirmations = []string{"1", "1.0", "true", "t", "yes", "ok", "complete", "completed", "done"}

// ReadCSV reads the runs in another optimizer's history, which is any text table that
// package table reads. A row whose objective or constraint is empty or not finite has failed.
func ReadCSV(path string, s CSVSettings) ([]Run, error) {
	switch {
	case (s.Maximize == "") == (s.Minimize == ""):
		return nil, fmt.Errorf("%s: say whether the objective is maximized or minimized: name its column in just one of the options maximize and minimize", path)
	case len(s.Variables) == 0:
		return nil, fmt.Errorf("%s: name the design's columns in the option variables", path)
	}
	labels := slices.DeleteFunc([]string{s.Feasible, s.Run}, func(name string) bool { return name == "" })
	aside := slices.Concat([]string{s.Maximize + s.Minimize}, s.Constraints, s.Conditions, labels)
	t, err := table.Settings{Columns: slices.Concat(aside, s.Variables), Labels: labels, Missing: true}.Read(path)
	if err != nil {
		return nil, err
	}
	runs, err := s.runs(path, t, len(aside))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return runs, nil
}

// runs sorts the rows of a table whose columns are as ReadCSV lists them, with the design's from the given one on.
func (s CSVSettings) runs(path string, t table.Table, design int) (runs []Run, err error) {
	given, labelled := 1+len(s.Constraints), 1+len(s.Constraints)+len(s.Conditions)
	template := Run{Shape: []int{t.Width() - design}}
	if t.Columns != nil {
		template.Columns, template.ConditionNames = t.Columns[design:], t.Columns[given:labelled]
		if i := slices.IndexFunc(template.Columns, func(name string) bool { return slices.Contains(t.Columns[:design], name) }); i >= 0 {
			return nil, fmt.Errorf("column %q is among the variables, and has another use too", template.Columns[i])
		}
	}
	index := map[string]int{}
	for i := range t.Shape[0] {
		row := t.Values[i*t.Width():][:t.Width()]
		rowLoss, conditions := loss(row[0], s.Maximize != "", row[1:given]), row[given:labelled]
		if s.Feasible != "" && !slices.Contains(affirmations, strings.ToLower(word(t, s.Feasible, row[labelled]))) {
			rowLoss = math.NaN()
		}
		switch {
		case finite.Is(rowLoss) && (!finite.All(conditions...) || !finite.All(row[design:]...)):
			return nil, fmt.Errorf("row %d under the header has a result, but a variable or a condition that is no finite number", i+1)
		case !finite.All(conditions...): // a failed row that belongs to no run
			continue
		}
		name := path
		if s.Run != "" {
			name += fmt.Sprintf(", run %q,", word(t, s.Run, row[design-1]))
		}
		if len(conditions) > 0 {
			name += fmt.Sprintf(" at conditions %v", conditions)
		}
		if _, known := index[name]; !known {
			template.Name, template.Conditions = name, conditions
			index[name], runs = len(runs), append(runs, template)
		}
		run := &runs[index[name]]
		run.Designs, run.Losses = append(run.Designs, row[design:]...), append(run.Losses, rowLoss)
	}
	if len(runs) == 0 {
		return nil, errors.New("it has no usable row")
	}
	return runs, nil
}

func word(t table.Table, column string, cell float64) string {
	if words := t.Labels[column]; cell >= 0 && cell < float64(len(words)) {
		return words[int(cell)]
	}
	return fmt.Sprint(cell) // a NumPy file has numbers alone
}
