package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

// latentopt runs a command line and checks its exit code.
func latentopt(t *testing.T, wantCode int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	if code := run(t.Context(), args, &out, &errs); code != wantCode {
		t.Fatalf("latentopt %s: exit code %d, want %d\n%s%s", strings.Join(args, " "), code, wantCode, &out, &errs)
	}
	return out.String(), errs.String()
}

// result runs a command line with --json and reads what it prints.
func result[T any](t *testing.T, args ...string) (value T) {
	t.Helper()
	stdout, _ := latentopt(t, 0, append(args, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &value); err != nil {
		t.Fatalf("%v in %.200s", err, stdout)
	}
	return value
}

func putFile(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

// putAirfoils fills a folder with NACA sections.
func putAirfoils(t *testing.T, folder string, count int) {
	t.Helper()
	for i := range count {
		c := airfoil.NACA(0.01*float64(i%5)+1e-4*float64(i), 0.3+0.03*float64(i%7), 0.08+0.009*float64(i%11), 41+2*i)
		text, err := airfoil.Marshal(c, airfoil.Selig, "naca")
		if err != nil {
			t.Fatal(err)
		}
		putFile(t, filepath.Join(folder, fmt.Sprintf("n%02d.dat", i)), text)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range new(app).root().Commands() {
		if cmd.Hidden {
			continue
		}
		if help, _ := latentopt(t, 0, cmd.Name(), "--help"); !strings.Contains(help, "Examples:") || !strings.Contains(cmd.Example, "latentopt "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
}

func TestCompletionKnowsChoices(t *testing.T) {
	if stdout, _ := latentopt(t, 0, "__complete", "decode", "--format", ""); !strings.Contains(stdout, "lednicer\n") {
		t.Errorf("got %q", stdout)
	}
	if stdout, _ := latentopt(t, 0, "completion", "bash"); !strings.Contains(stdout, "__start_latentopt") {
		t.Errorf("got %.100q", stdout)
	}
}

func TestExitCodesAndMessages(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "cut.lopt", []byte("\x28\xb5\x2f\xfd\x04"))
	putFile(t, "bad.csv", []byte("a,b\n1,2\n3,x\n5,6\n"))
	for _, test := range []struct {
		line string
		code int
		want string
	}{
		{"trian", exitUsage, "train"},
		{"train", exitUsage, "--help"},
		{"train bad.csv --latent-dim 0.5", exitUsage, "latent_dim"},
		{"decode --colour red", exitUsage, "colour"},
		{"decode 0.5 0.5", exitUsage, "2 numbers"},
		{"decode --random 2", exitUsage, "folder"},
		{"train bad.csv", exitInput, `row 3, column 2 ("b")`},
		{"encode nothing.dat", exitFile, "nothing.dat"},
		{"train bad.csv -o no/where.lopt", exitFile, "where.lopt"},
		{"decode -o bad.csv", exitFile, "--force"},
		{"inspect cut.lopt", exitDamaged, "cut.lopt"},
	} {
		if _, stderr := latentopt(t, test.code, strings.Fields(test.line)...); !strings.Contains(stderr, test.want) {
			t.Errorf("%s: want %q in %q", test.line, test.want, stderr)
		}
	}
	if stdout, _ := latentopt(t, exitFile, "inspect", "none", "--json"); !strings.HasPrefix(stdout, `{"code":3,"error":"`) {
		t.Errorf("got %q", stdout)
	}
	if kept, _ := os.ReadFile("bad.csv"); !bytes.HasPrefix(kept, []byte("a,b")) {
		t.Error("a file was overwritten")
	}
}

func TestInterruptedTrainingSaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	putAirfoils(t, "in", 4)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out bytes.Buffer
	if code := run(ctx, []string{"train", "in"}, &out, &out); code != exitInterrupted {
		t.Errorf("exit code %d: %s", code, &out)
	}
}

func TestOptionsPageIsCurrent(t *testing.T) {
	want, _ := latentopt(t, 0, "options", "--markdown")
	if got, err := os.ReadFile("../../docs/options.md"); err != nil || string(got) != want {
		t.Errorf("docs/options.md is out of date; run go generate ./cmd/latentopt (%v)", err)
	}
}
