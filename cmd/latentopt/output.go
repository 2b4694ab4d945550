package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/latentopt/latentopt/internal/atomicfile"
)

// print shows a result: as JSON if that was asked for, and else as text writes it, with tabs between columns.
func (a *app) print(result any, text func(w io.Writer)) error {
	if a.printed = true; a.json {
		return json.NewEncoder(a.stdout).Encode(result)
	}
	var written bytes.Buffer
	text(&written)
	columns := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(columns, printable(written.String()))
	return errors.Join(err, columns.Flush())
}

// printable keeps names from users' files from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// warn writes a line to standard error.
func (a *app) warn(format string, args ...any) {
	if !a.quiet {
		fmt.Fprintln(a.stderr, printable(fmt.Sprintf(format, args...)))
	}
}

// progress returns a function that draws a bar with the time left, if standard
// error is a terminal, and one that clears the bar away.
func (a *app) progress(label string) (update func(done, total int), finish func()) {
	if file, ok := a.stderr.(*os.File); a.quiet || !ok || !term.IsTerminal(int(file.Fd())) {
		return func(int, int) {}, func() {}
	}
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(true), progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to stop the work.
	return func(done, total int) {
		if total != bar.GetMax() {
			bar.ChangeMax(total)
		}
		_ = bar.Set(done)
	}, func() { _ = bar.Finish() }
}

// mayWrite checks, before the work, that a result can go to path and would overwrite nothing unasked.
func (a *app) mayWrite(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		var probe *os.File
		if probe, err = os.CreateTemp(filepath.Dir(path), ".latentopt"); err == nil {
			return errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	case err != nil:
		return err
	case info.IsDir():
		return codedError{fmt.Errorf("%s is a folder", path), exitFile}
	case info.Mode().IsRegular() && !a.force:
		return codedError{fmt.Errorf("%s exists; add --force to overwrite it", path), exitFile}
	}
	return nil
}

// write saves a result, atomically and never over a file unasked.
func (a *app) write(path string, data []byte) error {
	if err := a.mayWrite(path); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
