package main

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/sdk"
)

func (a *app) inspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "inspect [MODEL]",
		Short: "Check a model file and describe it",
		Long:  "Check a model file and describe it. With no file, describe the built-in airfoil model.",
		Example: `  latentopt inspect
  latentopt inspect mine.lopt --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			model, err := sdk.Load(append(args, "")[0], sdk.LoadSettings{})
			if err != nil {
				return err
			}
			info := model.Info()
			return a.print(info, func(w io.Writer) { describe(w, facts(info)) })
		},
	}
}

type fact struct{ Name, Value string }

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
			all = append(all, fact{name, fmt.Sprintf("from %.4g to %.4g", info.Loss[0], info.Loss[len(info.Loss)-1])})
		case name == "skipped":
			for _, skipped := range info.Skipped {
				all = append(all, fact{name, skipped.Name + ": " + skipped.Reason})
			}
		default:
			all = append(all, fact{strings.ReplaceAll(name, "_", " "), brief(value.Interface())})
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
