package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/sdk"
)

//go:generate sh -c "go run . options --markdown > ../../docs/options.md"

func (a *app) optionsCommand() *cobra.Command {
	var markdown bool
	var names []string
	for _, group := range sdk.Options() {
		names = append(names, group.Name)
	}
	cmd := &cobra.Command{
		Use:   "options [GROUP...]",
		Short: "List the named options, which are the same in every language",
		Example: `  latentopt options train
  latentopt options --json`,
		ValidArgs: names,
		Args:      cobra.OnlyValidArgs,
		RunE: func(_ *cobra.Command, wanted []string) error {
			groups := slices.DeleteFunc(sdk.Options(), func(g sdk.OptionGroup) bool { return len(wanted) > 0 && !slices.Contains(wanted, g.Name) })
			return a.print(groups, func(w io.Writer) {
				if markdown {
					optionsPage(w, groups)
					return
				}
				for _, group := range groups {
					fmt.Fprintf(w, "%s\n", group.Name)
					for _, o := range group.Options {
						fmt.Fprintf(w, "  %s\t%s\t%s\t%s\n", o.Name, o.Type, cmp.Or(o.Default, o.Zero), o.Help)
					}
				}
			})
		},
	}
	cmd.Flags().BoolVar(&markdown, "markdown", false, "print the manual's page of options")
	return cmd
}

func optionsPage(w io.Writer, groups []sdk.OptionGroup) {
	fmt.Fprint(w, "# Options\n\n",
		"<!-- Written by `go generate ./cmd/latentopt` from the settings structs. -->\n\n",
		"An option has one name everywhere: a keyword in Python, a string in C and Fortran, a field of a\n",
		"settings struct in Go, and a flag on the command line (`--latent-dim` or `--latent_dim`).\n",
		"The types `reals` and `texts` are lists; as text, commas part their items.\n")
	for i, group := range groups {
		fmt.Fprintf(w, "\n## %s\n\n", group.Name)
		options := group.Options
		for _, earlier := range groups[:i] {
			if n := len(earlier.Options); n > 3 && n < len(options) && fmt.Sprint(options[:n]) == fmt.Sprint(earlier.Options) {
				fmt.Fprintf(w, "Those of [%[1]s](#%[1]s), and:\n\n", earlier.Name)
				options = options[n:]
			}
		}
		fmt.Fprint(w, "| Name | Type | Default | Values | Meaning |\n|---|---|---|---|---|\n")
		escape := strings.NewReplacer("|", `\|`, "*", `\*`).Replace
		for _, o := range options {
			fmt.Fprintf(w, "| `%s` | %s | %s | %s | %s |\n", o.Name, o.Type, cmp.Or(o.Default, o.Zero), allowed(o), escape(o.Help))
		}
	}
}

func allowed(o sdk.Option) string {
	switch {
	case o.Min != "" && o.Max != "":
		return o.Min + " to " + o.Max
	case o.Min != "":
		return o.Min + " or more"
	case o.Max != "":
		return "up to " + o.Max
	default:
		return strings.Join(o.Choices, ", ")
	}
}
