// Package figure draws the small figures of the experiments.
package figure

import (
	"bytes"
	"image/color"
	"os"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Panel returns an empty plot with a title.
func Panel(title string) *plot.Plot {
	panel := plot.New()
	panel.Title.Text = title
	return panel
}

func points(xy []float64) (all plotter.XYs) {
	for pair := range slices.Chunk(xy, 2) {
		all = append(all, plotter.XY{X: pair[0], Y: pair[1]})
	}
	return all
}

// Dots adds x, y pairs to a panel as dots.
func Dots(panel *plot.Plot, xy []float64, colour color.Color) {
	panel.Add(&plotter.Scatter{XYs: points(xy), GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 1, Shape: draw.BoxGlyph{}}})
}

// Line adds x, y pairs to a panel as a line, and to its legend if it has a name.
func Line(panel *plot.Plot, name string, xy []float64, colour color.Color) {
	line := &plotter.Line{XYs: points(xy), LineStyle: draw.LineStyle{Color: colour, Width: 0.75}}
	if panel.Add(line); name != "" {
		panel.Legend.Add(name, line)
	}
}

// Save writes rows of panels to a PNG file. Each panel has the given size in inches.
func Save(path string, width, height float64, panels ...[]*plot.Plot) error {
	tiles := draw.Tiles{Rows: len(panels), Cols: len(panels[0]), PadX: 8, PadY: 8, PadTop: 4, PadRight: 8}
	image := vgimg.New(vg.Length(width*float64(tiles.Cols))*vg.Inch, vg.Length(height*float64(tiles.Rows))*vg.Inch)
	for i, row := range plot.Align(panels, tiles, draw.New(image)) {
		for j, canvas := range row {
			panels[i][j].Draw(canvas)
		}
	}
	var file bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: image}).WriteTo(&file); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
