package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/latentopt/latentopt/internal/option"
)

// dashed lets a flag be spelled as its option is, with underscores.
func dashed(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
}

// optionFlag sets one named option in each settings struct that has it.
type optionFlag struct {
	spec     option.Spec
	settings []any
	text     string
}

func (f *optionFlag) String() string { return f.text }
func (f *optionFlag) Type() string   { return string(f.spec.Type) }

// Set adds to a list that is given again.
func (f *optionFlag) Set(text string) error {
	if list := f.spec.Type == option.Reals || f.spec.Type == option.Texts; list && f.text != "" {
		text = f.text + "," + text
	}
	f.text = text
	for _, settings := range f.settings {
		if err := option.Set(settings, f.spec.Name, text); err != nil {
			return err
		}
	}
	return nil
}

// optionFlags gives a command a flag for each option of the struct that settings points to, but for those to skip.
func optionFlags(cmd *cobra.Command, settings any, skip ...string) {
	flags := cmd.Flags()
	flags.SetNormalizeFunc(dashed)
	for _, spec := range option.List(settings) {
		if slices.Contains(skip, spec.Name) {
			continue
		}
		if flag := flags.Lookup(spec.Name); flag != nil {
			shared := flag.Value.(*optionFlag)
			shared.settings = append(shared.settings, settings)
			continue
		}
		help := spec.Help
		if len(spec.Choices) > 0 {
			help += ": " + strings.Join(spec.Choices, ", ")
		}
		flag := flags.VarPF(&optionFlag{spec: spec, settings: []any{settings}}, spec.Name, "", help)
		if flag.DefValue = cmp.Or(spec.Default, spec.Zero); spec.Type == option.Bool {
			flag.NoOptDefVal = "true"
		}
		if spec.Type != option.Texts && spec.Type != option.Text || len(spec.Choices) > 0 {
			// This fails only for a flag that is missing or has its completion.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(spec.Choices, cobra.ShellCompDirectiveNoFileComp))
		}
	}
}
