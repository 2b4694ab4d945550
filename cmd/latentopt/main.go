// Latentopt learns a small latent space from designs or past runs, and optimizes in it.
//
// Each command is a method of app in a file of its own. Results go to standard
// output, and progress, warnings and errors to standard error.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/checkpoint"
)

// version is that of the header, which make gives to the linker. A plain go build has the module's.
var version string

// The exit codes.
const (
	exitInput       = 1
	exitUsage       = 2
	exitFile        = 3
	exitDamaged     = 4
	exitNoResult    = 5
	exitInterrupted = 130
)

// codedError ends the program with an exit code of its own.
type codedError struct {
	error
	code int
}

func (e codedError) Unwrap() error { return e.error }

func usageError(format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), exitUsage}
}

// app is what all commands share.
type app struct {
	stdout, stderr     io.Writer
	json, force, quiet bool
	printed            bool // a result, so that JSON output stays one value
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "latentopt",
		Short: "Learn a small latent space from designs or past runs, and optimize in it",
		Long: `Latentopt learns a box of about a dozen numbers in which every point is a
sensible design, and finds the best point with few runs of your solver.

Exit codes: 0 done, 1 bad input, 2 wrong usage, 3 a file cannot be read or
written, 4 damaged model, 5 no result, 130 interrupted.`,
		Example: `  latentopt train my-airfoils/ -o mine.lopt
  latentopt report mine.lopt my-airfoils/ -o mine.html`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		root.Version = cmp.Or(version, build.Main.Version)
	}
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print the result, or the error, as JSON")
	flags.BoolVarP(&a.force, "force", "f", false, "overwrite files that exist")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "show no progress and no warnings")
	root.AddCommand(
		a.estimateCommand(),
		a.trainCommand(),
		a.frontierCommand(),
		a.widenCommand(),
		a.decodeCommand(),
		a.encodeCommand(),
		a.evaluateCommand(),
		a.inspectCommand(),
		a.optimizeCommand(),
		a.askCommand(),
		a.tellCommand(),
		a.statusCommand(),
		a.watchCommand(),
		a.reportCommand(),
		a.optionsCommand(),
	)
	root.SetGlobalNormalizationFunc(dashed)
	return root
}

// run carries out a command line and returns its exit code.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	root, started := a.root(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	code, message := exitCode(err), err.Error()
	if !started {
		code = exitUsage
	}
	if err == context.Canceled { //nolint:errorlint // a wrapped one says more
		message = "interrupted"
	}
	fmt.Fprintln(stderr, "latentopt:", printable(message))
	if code == exitUsage {
		fmt.Fprintf(stderr, "Usage: %s\nSee '%s --help'.\n", cmd.UseLine(), cmd.CommandPath())
	}
	if a.json && !a.printed {
		_ = a.print(map[string]any{"error": message, "code": code}, nil) // the code already tells of failure
	}
	return code
}

func exitCode(err error) int {
	var coded codedError
	var path *fs.PathError
	switch {
	case errors.As(err, &coded):
		return coded.code
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, checkpoint.ErrDamaged):
		return exitDamaged
	case errors.As(err, &path):
		return exitFile
	default:
		return exitInput
	}
}
