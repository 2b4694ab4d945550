package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// section is the measures of an airfoil, in chords.
type section struct {
	Name      string             `json:"name"`
	Points    int                `json:"points"`
	Thickness float64            `json:"thickness"`
	Camber    float64            `json:"camber"`
	Area      float64            `json:"area"`
	TEGap     float64            `json:"te_gap"`
	Transform *airfoil.Transform `json:"transform,omitempty"`
}

func measure(name string, c airfoil.Contour) section {
	gap := math.Hypot(c[0]-c[len(c)-2], c[1]-c[len(c)-1])
	return section{name, len(c) / 2, airfoil.Thickness(nil, c), airfoil.Camber(nil, c), airfoil.Area(nil, c), gap, nil}
}

type column struct {
	Name string  `json:"name"`
	Min  float64 `json:"min"`
	Mean float64 `json:"mean"`
	Max  float64 `json:"max"`
}

// summarize describes each column of an array.
func summarize(data sdk.Data) []column {
	columns := make([]column, len(data.Design(0)))
	for j, v := range data.Design(0) {
		if columns[j] = (column{fmt.Sprint("column ", j+1), v, 0, v}); data.Columns != nil {
			columns[j].Name = data.Columns[j]
		}
	}
	share := 1 / float64(data.Len())
	for row := range slices.Chunk(data.Values, len(columns)) {
		for j, v := range row {
			c := &columns[j]
			c.Min, c.Mean, c.Max = min(c.Min, v), c.Mean+v*share, max(c.Max, v)
		}
	}
	return columns
}

func (a *app) inspectData(read sdk.ReadSettings, paths []string) error {
	data, err := a.readData(read, paths...)
	if err != nil {
		return err
	}
	if len(data.Contours) == 0 {
		columns := summarize(data)
		return a.print(map[string]any{"shape": data.Shape, "columns": columns, "notes": data.Notes}, func(w io.Writer) {
			const most = 40
			fmt.Fprintf(w, "%s of shape %v\nname\tleast\tmean\tgreatest\n", counted(data.Len(), "design"), data.Shape[1:])
			for _, c := range columns[:min(most, len(columns))] {
				fmt.Fprintf(w, "%s\t%.6g\t%.6g\t%.6g\n", c.Name, c.Min, c.Mean, c.Max)
			}
			if len(columns) > most {
				fmt.Fprintf(w, "and %d more columns (--json has all)\n", len(columns)-most)
			}
		})
	}
	sections := make([]section, data.Len())
	for i, c := range data.Contours {
		sections[i] = measure(data.Names[i], c)
	}
	if _, frame, err := airfoil.Read(paths[0]); err == nil && data.Len() == 1 && data.Names[0] == paths[0] {
		sections[0].Transform = &frame
	}
	return a.print(map[string]any{"airfoils": sections, "skipped": data.Skipped}, func(w io.Writer) {
		fmt.Fprint(w, "name\tpoints\tthickness\tcamber\tarea\ttail gap\n")
		for _, s := range sections {
			fmt.Fprintf(w, "%s\t%d\t%.5f\t%.5f\t%.5f\t%.5f\n", s.Name, s.Points, s.Thickness, s.Camber, s.Area, s.TEGap)
		}
		if t := sections[0].Transform; t != nil {
			fmt.Fprintf(w, "in the file: chord %.6g, nose at %.6g, %.6g, turned nose up by %.3f degrees, mirrored: %v\n", t.Chord, t.X, t.Y, t.Angle, t.Mirrored)
		} else {
			fmt.Fprintf(w, "%s read, %d skipped\n", counted(data.Len(), "airfoil"), len(data.Skipped))
		}
	})
}
