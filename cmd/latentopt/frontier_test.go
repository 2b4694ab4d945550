package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/latentopt/latentopt/sdk"
)

func TestFrontierLearnsTheBestRowsOfAHistory(t *testing.T) {
	history := "mach,x1,x2,lift\n"
	for run := range 6 {
		mach := float64(run) / 5
		history += fmt.Sprintf("%v,%v,%v,1\n%v,9,9,0\n%v,8,8,\n", mach, mach, 2*mach, mach, mach)
	}
	folder := t.TempDir()
	path, output := filepath.Join(folder, "history.csv"), filepath.Join(folder, "m.lopt")
	if err := os.WriteFile(path, []byte(history), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{"frontier", path, "--variables", "x*", "--condition-columns", "mach", "--steps", "50", "-o", output}
	if _, stderr := latentopt(t, exitInput, args...); !strings.Contains(stderr, "maximized or minimized") {
		t.Error("with no direction:", stderr)
	}
	if stdout, _ := latentopt(t, 0, append(args, "--maximize", "lift")...); !strings.Contains(stdout, "chose latent_dim 1") {
		t.Error("it does not say what it chose:", stdout)
	}
	model, err := sdk.Load(output, sdk.LoadSettings{})
	if err != nil {
		t.Fatal(err)
	}
	x := make([]float64, 2)
	if _, err := model.Predict(x, []float64{0.5}); err != nil || model.Kind() != "atlas" || math.Hypot(x[0]-0.5, x[1]-1) > 0.01 {
		t.Errorf("%v predicts %v, %v", model, x, err)
	}
}
