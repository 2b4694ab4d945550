package figure_test

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"path/filepath"

	"gonum.org/v1/plot"

	"github.com/latentopt/latentopt/bench/internal/figure"
)

func ExampleSave() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	path, panel := filepath.Join(folder, "line.png"), figure.Panel("A line")
	figure.Line(panel, "y = x", []float64{0, 0, 1, 1}, color.Black)
	err = figure.Save(path, 2, 2, []*plot.Plot{panel})
	saved, _ := os.ReadFile(path)
	fmt.Println(err, bytes.HasPrefix(saved, []byte("\x89PNG")))
	// Output: <nil> true
}
