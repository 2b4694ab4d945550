package main

import (
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/cmd/latentopt/internal/page"
	"github.com/latentopt/latentopt/internal/tensor"
	"github.com/latentopt/latentopt/sdk"
)

// pen draws designs: contours as they are, and other rows as a line over their
// columns, each of which is scaled to the range that it has in a set of designs.
type pen struct {
	contours  bool
	columns   []string
	low, high []float64
}

func newPen(shape []int, columns []string, designs []float64) pen {
	p := pen{contours: len(shape) == 2 && shape[1] == 2 && shape[0] > 2, columns: columns}
	size := tensor.Size(shape)
	for _, c := range summarize(sdk.Data{Values: designs, Shape: []int{len(designs) / size, size}}) {
		p.low, p.high = append(p.low, c.Min), append(p.high, c.Max)
	}
	return p
}

// mostPoints is as many as a drawing can show.
const mostPoints = 400

func (p pen) series(name string, design []float64, color page.Color) page.Series {
	s := page.Series{Name: name, Color: color, Style: page.Line}
	if p.contours {
		s.Style, s.XY = page.Outline, design
	} else {
		for j, v := range design {
			share := 0.5
			if p.high[j] > p.low[j] {
				share = (v - p.low[j]) / (p.high[j] - p.low[j])
			}
			s.XY = append(s.XY, float64(j+1), share)
		}
	}
	if len(s.XY) == 2 {
		s.Style = page.Dots
	}
	if count := len(s.XY) / 2; count > mostPoints {
		var kept []float64
		for _, i := range spread(count, mostPoints) {
			kept = append(kept, s.XY[2*i:][:2]...)
		}
		s.XY = kept
	}
	return s
}

// chart draws one design over another, which may be nil.
func (p pen) chart(title, note string, under, over []float64) page.Chart {
	c := page.Chart{Title: title, Note: note, Shape: p.contours, Bare: true}
	if !p.contours {
		c.Include = []float64{1, 0, 1, 1}
	}
	if under != nil {
		c.Series = append(c.Series, p.series("", under, page.Orange))
		if p.contours {
			c.Series[0].Style = page.Dashed
		}
	}
	c.Series = append(c.Series, p.series("", over, page.Blue))
	return c
}

// explain says how to read the drawings, where that needs saying.
func (p pen) explain() string {
	if p.contours {
		return ""
	}
	return " A design is drawn as a line over its columns, each scaled to its own range."
}

// name returns what column j is called.
func (p pen) name(j int) string {
	if p.columns != nil {
		return p.columns[j]
	}
	return fmt.Sprint("x", j+1)
}

// spread returns up to most indices below count, evenly spaced from the first to the last.
func spread(count, most int) []int {
	picked := make([]int, min(count, most))
	for k := range picked {
		picked[k] = k * (count - 1) / max(len(picked)-1, 1)
	}
	return picked
}

// ranked returns the values in rising order over their share of the whole, in percent.
func ranked(values []float64) (xy []float64) {
	values = slices.Sorted(slices.Values(values))
	for _, i := range spread(len(values), mostPoints) {
		xy = append(xy, 100*float64(i+1)/float64(len(values)), values[i])
	}
	return xy
}
