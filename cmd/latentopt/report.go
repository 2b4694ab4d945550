package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/cmd/latentopt/internal/page"
	"github.com/latentopt/latentopt/internal/runfolder"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

type reportSettings struct {
	Builtin bool `option:"builtin" help:"report on the built-in model, against DATA if that is given"`
	Seed    int  `option:"seed" min:"0" help:"seed of the samples"`
	Threads int  `option:"threads" min:"0" help:"threads to use; 0 is every core"`
	Cloud   cloudSettings
}

func (a *app) reportCommand() *cobra.Command {
	var settings reportSettings
	var output string
	cmd := &cobra.Command{
		Use:   "report DATA... | MODEL [DATA...] | RUN",
		Short: "Write one HTML page about data, a model or a run",
		Long: `Write one HTML page, which works offline, about:

  DATA          its dimension and its outliers
  MODEL [DATA]  its training, latent slices and sliders; with DATA, its fits and metrics
  RUN           a journal or a run's folder: convergence, failures and the best design`,
		Example: `  latentopt report my-airfoils/ -o data.html
  latentopt report mine.lopt my-airfoils/ -o model.html
  latentopt report run/ -o run.html`,
	}
	cmd.Flags().StringVarP(&output, "output", "o", "report.html", "file for the page")
	optionFlags(cmd, &settings, "runs")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 && !settings.Builtin {
			return usageError("name data, a model or a run, or give --builtin")
		}
		err := a.mayWrite(output)
		var report page.Page
		switch {
		case err != nil:
		case settings.Builtin:
			report, err = a.modelReport(cmd.Context(), "", paths, settings)
		case isModel(paths[0]):
			report, err = a.modelReport(cmd.Context(), paths[0], paths[1:], settings)
		case len(paths) == 1 && startsWith(runfolder.Journal(paths[0]), "{"):
			report, err = runReport(paths[0])
		default:
			report, err = a.dataReport(cmd.Context(), paths, settings)
		}
		if err != nil {
			return err
		}
		text, err := report.HTML()
		if err == nil {
			err = a.write(output, text)
		}
		if err != nil {
			return err
		}
		return a.print(map[string]string{"output": output, "summary": report.Summary}, func(w io.Writer) {
			fmt.Fprintf(w, "%s\nsaved %s\n", report.Summary, output)
		})
	}
	return cmd
}

// shortName names files without the folders that lead to them, since a page is passed on.
func shortName(paths ...string) string {
	if len(paths) > 1 {
		return fmt.Sprintf("%s and %d more", filepath.Base(paths[0]), len(paths)-1)
	}
	return filepath.Base(paths[0])
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

// skippedSection lists the files and lines that were passed over, if there are any.
func skippedSection(skipped []airfoil.Skipped, notes []string) []page.Section {
	rows := [][]string{{"file", "reason"}}
	for _, s := range skipped {
		rows = append(rows, []string{s.Name, s.Reason})
	}
	for _, note := range notes {
		file, reason, _ := strings.Cut(note, ": ")
		rows = append(rows, []string{shortName(file), reason})
	}
	if len(rows) == 1 {
		return nil
	}
	return []page.Section{{Title: "Passed over", Table: rows}}
}
