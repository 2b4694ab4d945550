package main

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/cmd/latentopt/internal/page"
	"github.com/latentopt/latentopt/sdk"
)

func (a *app) inspectCommand() *cobra.Command {
	var read sdk.ReadSettings
	cmd := &cobra.Command{
		Use:   "inspect [MODEL | DATA...]",
		Short: "Check and describe a model, or show how data is read",
		Long: `Check and describe a model, or show how airfoil files or a table are read.
With no file, describe the built-in airfoil model.`,
		Example: `  latentopt inspect mine.lopt
  latentopt inspect my-airfoils/
  latentopt inspect designs.csv --json`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) > 1 || len(paths) == 1 && !isModel(paths[0]) {
				return a.inspectData(read, paths)
			}
			model, err := sdk.Load(append(paths, "")[0], sdk.LoadSettings{})
			if err != nil {
				return err
			}
			info := model.Info()
			return a.print(info, func(w io.Writer) { describe(w, facts(info)) })
		},
	}
	optionFlags(cmd, &read.Table)
	return cmd
}

type fact = page.Fact

func describe(w io.Writer, facts []fact) {
	for _, f := range facts {
		fmt.Fprintf(w, "%s\t%s\n", f.Name, f.Value)
	}
}

// facts lists the fields of a model's description that are set, under their JSON names.
func facts(info sdk.Info) []fact {
	var all []fact
	for field, value := range reflect.ValueOf(info).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case value.IsZero() && name != "seed", value.Kind() == reflect.Slice && value.Len() == 0, name == "airfoil":
		case name == "loss":
			all = append(all, fact{Name: name, Value: fmt.Sprintf("from %.4g to %.4g", info.Loss[0], info.Loss[len(info.Loss)-1])})
		case name == "skipped":
			for _, skipped := range info.Skipped {
				all = append(all, fact{Name: name, Value: skipped.Name + ": " + skipped.Reason})
			}
		default:
			all = append(all, fact{Name: strings.ReplaceAll(name, "_", " "), Value: brief(value.Interface())})
		}
	}
	return all
}

func brief(value any) string {
	text := fmt.Sprint(value)
	switch v := value.(type) {
	case string:
		return v
	case []string:
		return strings.Join(v, ", ")
	case []float64, float64:
		text = fmt.Sprintf("%.6g", v)
	case fmt.Stringer, int, []int:
	default:
		if encoded, err := json.Marshal(v); err == nil {
			text = string(encoded)
		}
	}
	if len(text) > 200 {
		return text[:200] + " ... (--json has all)"
	}
	return text
}
