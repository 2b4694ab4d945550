package main

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

type decoded struct {
	Z, X    [][]float64
	Columns []string
	Files   []string
}

type encoded struct {
	Designs []fit
	Skipped []airfoil.Skipped
}

func TestPointCountAndGapAreMet(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, points := range []string{"160", "161"} {
		for _, format := range []string{"selig", "lednicer", "csv"} {
			latentopt(t, 0, "decode", "--points", points, "--te_gap", "0.0075", "--format", format, "-o", "a.txt", "--force")
			c, frame, err := airfoil.Read("a.txt")
			if err != nil {
				t.Fatal(err)
			}
			xy := frame.Undo(c)
			if count, gap := counted(len(xy)/2, "point"), xy[1]-xy[len(xy)-1]; count != points+" points" || math.Abs(gap-0.0075) > 1e-10 {
				t.Errorf("%s of %s: %s, gap %v", format, points, count, gap)
			}
		}
	}
}

func TestEncodeUndoesDecode(t *testing.T) {
	t.Chdir(t.TempDir())
	want := result[decoded](t, "decode", "--random", "3", "-o", "shapes.npy")
	latentopt(t, 0, "encode", "shapes.npy", "-o", "z.csv")
	if got := result[decoded](t, "decode", "z.csv"); !cmp.Equal(got.Z, want.Z, cmpopts.EquateApprox(0, 1e-4)) {
		t.Errorf("got %v, want %v", got.Z, want.Z)
	}
	files := result[decoded](t, "decode", "z.csv", "-o", "shapes/").Files
	for _, f := range result[encoded](t, "encode", "shapes").Designs {
		if f.Distance > 1e-3 || len(files) != 3 {
			t.Errorf("%s of %v is %v away", f.Name, files, f.Distance)
		}
	}
}

func TestTrainNamesWhatItSkips(t *testing.T) {
	t.Chdir(t.TempDir())
	putAirfoils(t, "in", 6)
	putFile(t, "in/read\x1b[2Jme.txt", []byte("notes"))
	_, stderr := latentopt(t, 0, "train", "in", "--steps", "5", "--latent-dim", "3", "-o", "m.lopt")
	if !strings.Contains(stderr, "me.txt: no rows of coordinates") || strings.Contains(stderr, "\x1b") {
		t.Errorf("got %q", stderr)
	}
	if info := result[sdk.Info](t, "inspect", "m.lopt"); info.Designs != 6 || info.LatentDim != 3 || len(info.Skipped) != 1 {
		t.Errorf("got %+v", info)
	}
	latentopt(t, exitFile, "train", "in", "-o", "m.lopt")
}

func TestNamesStayTextInSpreadsheets(t *testing.T) {
	t.Chdir(t.TempDir())
	latentopt(t, 0, "decode", "-o", "=1+1.dat")
	latentopt(t, 0, "encode", "=1+1.dat", "-o", "z.csv")
	if text, _ := os.ReadFile("z.csv"); !strings.Contains(string(text), "\n'=1+1.dat,") {
		t.Errorf("got %s", text)
	}
}
